// The form: its values, the address that holds them, and the marks on a bad one.

import { all, one } from "./dom.js";

/** @typedef {Record<string, string>} Values */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {{message: string, field?: string | null, line?: number | null}} Problem */

export const form = one("#question", HTMLFormElement);
const controls = new Map(
  /** @type {Control[]} */ (all("[name]", HTMLElement, form)).map((control) => [control.name, control]),
);
export const defaults = values();

/** @returns {Values} */
export function values() {
  /** @param {Control} control */
  const text = (control) => (isSwitch(control) ? String(control.checked) : control.value);
  return Object.fromEntries([...controls].map(([name, control]) => [name, text(control)]));
}

/**
 * Sets these fields, and leaves the others.
 * @param {Values} changes
 */
export function set(changes) {
  for (const [name, value] of Object.entries(changes)) {
    const control = controls.get(name);
    if (!control) continue;
    if (isSwitch(control)) control.checked = value === "true";
    else control.value = value;
    // A menu must not drop a value that it lacks: the server says what is wrong with it.
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0 && value) {
      control.add(new Option(value, value, false, true));
    }
  }
}

/**
 * The part of an address after `#`, which holds the values that are not at their default.
 * @param {string} [prefix] Only fields whose names start so.
 */
export function fragment(prefix = "") {
  const changed = Object.entries(values()).filter(([name, value]) => value !== defaults[name]);
  return new URLSearchParams(changed.filter(([name]) => name.startsWith(prefix))).toString();
}

export function setFromAddress() {
  set({ ...defaults, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) });
}

/** Brings everything that only mirrors the values into line with them. */
export function refresh() {
  const now = values();
  /** @param {Values} wanted */
  const holds = (wanted) => Object.entries(wanted).every(([name, value]) => now[name] === value);
  for (const button of all("[data-example]", HTMLElement, form)) {
    button.ariaPressed = String(holds({ ...defaults, ...JSON.parse(button.dataset.example ?? "") }));
  }
  for (const games of all("#game", HTMLSelectElement, form)) {
    games.selectedIndex = [...games.options].findIndex((game) => holds(JSON.parse(game.value)));
  }
  for (const slider of all("[data-slides]", HTMLInputElement, form)) {
    const typed = (now[slider.dataset.slides ?? ""] ?? "").replace(/[$, ]/g, "");
    const scale = slider.dataset.suffix === "%" && !typed.endsWith("%") ? 100 : 1;
    const number = scale * Number(typed.replace("%", ""));
    if (typed && Number.isFinite(number)) slider.value = String(number);
  }
  for (const field of all("[data-needs]", HTMLElement, form)) {
    field.hidden = now[field.dataset.needs ?? ""] !== "true";
  }
  for (const box of all(".lines", HTMLElement, form)) numberLines(box);
}

/**
 * Marks the field that a problem is about, and clears all other marks.
 * @param {Problem | null} problem
 * @returns {boolean} Whether a field was marked.
 */
export function mark(problem) {
  for (const line of all(".numbers .bad", HTMLElement, form)) line.classList.remove("bad");
  for (const [name, control] of controls) {
    const isBad = name === problem?.field;
    control.ariaInvalid = isBad ? "true" : null;
    say(name, isBad ? problem.message : "");
    if (!isBad) continue;
    control.closest("details")?.setAttribute("open", "");
    const numbers = control.closest(".lines")?.querySelector(".numbers");
    if (problem.line) numbers?.children[problem.line - 1]?.classList.add("bad");
  }
  return controls.has(problem?.field ?? "");
}

/**
 * Writes a message under a field.
 * @param {string} name
 * @param {string} message
 */
function say(name, message) {
  const place = one(`[id="${name}-problem"]`, HTMLElement);
  place.textContent = message;
  place.classList.toggle("excerpt", /-->|Usage:/.test(message));
}

/** @param {HTMLElement} box */
function numberLines(box) {
  const [text, numbers] = [one("textarea", HTMLTextAreaElement, box), one(".numbers", HTMLElement, box)];
  text.rows = Math.max(3, text.value.split("\n").length);
  while (numbers.children.length > text.rows) numbers.lastElementChild?.remove();
  for (let count = numbers.children.length; count < text.rows; count++) {
    numbers.append(document.createElement("span"));
  }
}

/**
 * @param {Control} control
 * @returns {control is HTMLInputElement & {type: "checkbox"}}
 */
function isSwitch(control) {
  return control.type === "checkbox";
}
