// Changing a chart's cells by click or key. Each change becomes a line of the field `changes`.

import { all, one } from "./dom.js";
import { set, values } from "./form.js";

/** The cell that Tab reaches. It is remembered by name, since each answer draws the chart anew. */
let current = "";
let hadFocus = false;

/** @param {() => void} changed Called after each change. */
export function watchChart(changed) {
  const details = one("#details", HTMLElement);
  /** @type {(cell: HTMLButtonElement, play: string | undefined) => void} */
  const change = (cell, play) => {
    if (!play) return;
    cell.textContent = cell.dataset.play = play;
    const name = `${cell.dataset.cell}: `;
    const others = (values().changes ?? "").split("\n").filter((line) => line && !line.startsWith(name));
    set({ changes: [...others, name + play].join("\n") });
    changed();
  };

  details.addEventListener("click", ({ target }) => {
    if (!isCell(target)) return;
    moveTo(target);
    change(target, nextPlay(target, ""));
  });
  details.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!isCell(target) || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 }[key];
    if (step) {
      event.preventDefault();
      moveTo(cells()[cells().indexOf(target) + step] ?? target);
    } else if (key.length === 1) {
      change(target, nextPlay(target, key.toUpperCase()));
    }
  });
  document.addEventListener("beforeanswer", () => {
    hadFocus = isCell(document.activeElement);
  });
  document.addEventListener("answer", () => {
    const cell = cells().find((cell) => cell.dataset.cell === current) ?? cells()[0];
    if (cell) cell.tabIndex = 0;
    if (hadFocus) cell?.focus({ preventScroll: true });
  });
}

/**
 * The play after the cell's own, among those that start with `letter`.
 * @param {HTMLButtonElement} cell
 * @param {string} letter
 */
function nextPlay(cell, letter) {
  const plays = (cell.dataset.plays ?? "").split(" ").filter((play) => play.startsWith(letter));
  return plays[(plays.indexOf(cell.dataset.play ?? "") + 1) % plays.length];
}

/** @param {HTMLButtonElement} cell */
function moveTo(cell) {
  for (const other of cells()) other.tabIndex = other === cell ? 0 : -1;
  current = cell.dataset.cell ?? "";
  cell.focus();
}

function cells() {
  return all("[data-cell]", HTMLButtonElement);
}

/**
 * @param {unknown} target
 * @returns {target is HTMLButtonElement}
 */
function isCell(target) {
  return target instanceof HTMLButtonElement && "cell" in target.dataset;
}
