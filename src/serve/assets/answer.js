// Asking the server, and showing what it sends. Only the newest question may change the page.

import { one, post, reason, TAB } from "./dom.js";
import { mark, values } from "./form.js";

/**
 * One line of the server's reply. The parts of an answer are HTML that the server has escaped.
 * @typedef {object} Line
 * @property {Record<string, string>} [answer]
 * @property {{text: string, share: number | null}} [status]
 * @property {import("./form.js").Problem} [problem]
 * @property {{stopped: boolean}} [done]
 */

const progress = one("#progress", HTMLProgressElement);
/** The HTML in each part of the answer, by its id. */
const shown = /** @type {Map<string, string>} */ (new Map());
let question = new AbortController();
let number = 0;
/** Whether the answer on the page is to the form as it now stands. */
let isCurrent = false;

/** The form has changed, so the question in flight is of no more use. */
export function abandon() {
  question.abort();
  isCurrent = false;
  setState("working", "Working");
}

export async function ask() {
  abandon();
  question = new AbortController();
  const { signal } = question;
  const body = JSON.stringify({ number: ++number, values: values() });
  try {
    for await (const line of lines(await post(`${TAB}/ask/${document.body.dataset.view}`, body, signal))) {
      if (signal.aborted) return;
      take(line);
      if (line.done || line.problem) return;
    }
    throw new Error("The answer broke off. The terminal that runs `cutcard serve` may say why.");
  } catch (error) {
    if (!signal.aborted) refuse({ message: reason(error) });
  }
}

/** A simulation that is stopped still sends what it has. */
export function stop() {
  post(`${TAB}/stop`, "").catch((error) => refuse({ message: reason(error) }));
}

/** @param {import("./form.js").Problem} problem */
export function refuse(problem) {
  isCurrent = false;
  const isMarked = mark(problem);
  one("#problem", HTMLElement).textContent = isMarked ? "" : problem.message;
  const remedy = isMarked ? "Mend the marked field." : "";
  setState("refused", shown.size ? `This is the last good answer. ${remedy}` : remedy);
}

/** @param {Line} line */
function take({ answer, status, problem, done }) {
  if (answer) show(answer);
  if (status) setState("working", status.text, status.share);
  if (problem) refuse(problem);
  if (done) setState(done.stopped ? "stopped" : "done", done.stopped ? "Stopped." : "");
}

/** @param {Record<string, string>} parts */
function show(parts) {
  isCurrent = true;
  mark(null);
  one("#problem", HTMLElement).textContent = "";
  document.dispatchEvent(new Event("beforeanswer"));
  for (const [id, html] of Object.entries(parts)) {
    // A part that has not changed keeps its scroll position and its selection.
    if (shown.get(id) !== html || id === "details") one(`#${id}`, HTMLElement).innerHTML = html;
    shown.set(id, html);
  }
  document.dispatchEvent(new Event("answer"));
  setState("working", one("#status", HTMLElement).textContent, progress.hidden ? null : progress.value);
}

/**
 * @param {"working" | "done" | "stopped" | "refused"} state
 * @param {string} status
 * @param {number | null} [share] How much of the work is done, if that is known.
 */
function setState(state, status, share = null) {
  const [stopButton, again] = [one("#stop", HTMLElement), one("#again", HTMLElement)];
  const hadFocus = document.activeElement === stopButton || document.activeElement === again;
  document.body.dataset.state = state;
  document.body.dataset.answer = isCurrent ? "current" : shown.size ? "stale" : "none";
  one("#lead", HTMLElement).ariaBusy = String(state === "working");
  one("#status", HTMLElement).textContent = status;
  one("#stale", HTMLElement).hidden = document.body.dataset.answer !== "stale";
  one("#keeping", HTMLElement).inert = !isCurrent;
  progress.hidden = share === null;
  progress.value = share ?? 0;
  stopButton.hidden = state !== "working";
  again.hidden = state !== "stopped" && !(state === "refused" && one("#problem", HTMLElement).textContent);
  if (hadFocus) (again.hidden ? stopButton : again).focus();
}

/**
 * @param {Response} reply
 * @returns {AsyncGenerator<Line>}
 */
async function* lines(reply) {
  const reader = reply.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader?.read(); read?.value !== undefined; read = await reader?.read()) {
    const whole = (unfinished + read.value).split("\n");
    unfinished = whole.pop() ?? "";
    for (const line of whole) yield JSON.parse(line);
  }
}
