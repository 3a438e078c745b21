// Ties the page together: every change to the form updates the address and asks again.

import { abandon, ask, refuse, stop } from "./answer.js";
import { watchChart } from "./chart.js";
import { watchCounter } from "./counter.js";
import { all, one, post, reason, TAB } from "./dom.js";
import { defaults, form, fragment, refresh, set, setFromAddress, values } from "./form.js";

/** How long to wait for the next keystroke, and for a slider to move on, in milliseconds. */
const TYPING_PAUSE = 250;
const SLIDING_PAUSE = 20;
/** Browsers refuse to change an address more often. */
const ADDRESS_PAUSE = 350;

let asking = 0;
let addressing = 0;
let lastAddressed = -ADDRESS_PAUSE;

/** @param {number} [pause] */
function changed(pause = 0) {
  refresh();
  abandon();
  clearTimeout(asking);
  asking = window.setTimeout(ask, pause);
  clearTimeout(addressing);
  addressing = window.setTimeout(updateAddress, lastAddressed + ADDRESS_PAUSE - performance.now());
  one("#saved", HTMLElement).textContent = "";
}

function updateAddress() {
  lastAddressed = performance.now();
  history.replaceState(null, "", location.pathname + (fragment() && `#${fragment()}`));
  for (const link of all("[data-takes-rules]", HTMLAnchorElement)) link.hash = fragment("rules.");
}

/**
 * Sets a field as the user would, which empties any field that depends on it.
 * @param {string} name
 * @param {string} value
 */
function enter(name, value) {
  const { clears } = one(`[name="${name}"]`, HTMLElement).dataset;
  set({ [name]: value, ...(clears && { [clears]: "" }) });
}

/** @param {HTMLInputElement} input */
async function upload(input) {
  const [field, file] = [input.dataset.readsInto ?? "", input.files?.[0]];
  if (!file) return;
  const notes = one("#upload-notes", HTMLElement);
  notes.textContent = "";
  try {
    const read = /** @type {{chart: string, notes: string}} */ (
      await (await post("/read-chart", file)).json()
    );
    enter(field, read.chart);
    notes.textContent = `Read ${file.name}. ${read.notes}`;
    changed();
  } catch (error) {
    abandon();
    refuse({ message: `${file.name}: ${reason(error)}`, field });
  }
  input.value = "";
}

form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLSelectElement) {
    if (target.id === "game") set(JSON.parse(target.value));
    if (target.id) changed();
  } else if (target instanceof HTMLTextAreaElement) {
    if (target.dataset.clears) set({ [target.dataset.clears]: "" });
    changed(TYPING_PAUSE);
  } else if (target instanceof HTMLInputElement && target.type === "file") {
    void upload(target);
  } else if (target instanceof HTMLInputElement) {
    const { slides, suffix } = target.dataset;
    if (slides) set({ [slides]: target.value + suffix });
    changed(target.type === "text" ? TYPING_PAUSE : SLIDING_PAUSE);
  }
});

form.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const { example, addsTo } = target.dataset;
  if (example) set({ ...defaults, ...JSON.parse(example) });
  if (addsTo && target.previousElementSibling instanceof HTMLSelectElement) {
    enter(addsTo, `${values()[addsTo]?.trimEnd()}\n${target.previousElementSibling.value}`.trimStart());
  }
  changed();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  changed();
});

one("#save", HTMLFormElement).addEventListener("submit", async (event) => {
  event.preventDefault();
  const saved = one("#saved", HTMLElement);
  try {
    const reply = await post(`${TAB}/save`, JSON.stringify(one("#folder", HTMLInputElement).value));
    [saved.textContent, saved.className] = [await reply.text(), ""];
  } catch (error) {
    [saved.textContent, saved.className] = [reason(error), "problem"];
  }
});

one("#stop", HTMLElement).addEventListener("click", stop);
one("#again", HTMLElement).addEventListener("click", () => changed());
one("#skip", HTMLElement).addEventListener("click", () => one("#result", HTMLElement).focus());
watchChart(changed);
watchCounter(changed);

for (const event of ["pageshow", "hashchange"]) {
  window.addEventListener(event, () => {
    setFromAddress();
    changed();
  });
}
window.addEventListener("pagehide", () => {
  abandon();
  navigator.sendBeacon(`${TAB}/close`);
});
