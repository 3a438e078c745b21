// Typing over a counter's ramp, and printing the card.

import { all, one } from "./dom.js";
import { set } from "./form.js";

/** @param {(pause?: number) => void} changed Called after each change. */
export function watchCounter(changed) {
  const details = one("#details", HTMLElement);
  const boxes = () => all("[data-count]", HTMLInputElement);
  /** @type {HTMLInputElement | undefined} */
  let typedIn;

  details.addEventListener("input", () => {
    const filled = boxes().filter((box) => box.value.trim());
    set({ "money.ramp": filled.map((box) => `${box.dataset.count} = ${box.value.trim()}`).join(", ") });
    // A box that is emptied is about to get its new bet.
    if (filled.length === boxes().length) changed(250);
  });
  details.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    if (target.id === "best-ramp") {
      set({ "money.ramp": "" });
      boxes()[0]?.focus();
      changed();
    } else if (target.id === "print-card") {
      document.body.classList.add("printing-card");
      print();
    }
  });
  window.addEventListener("afterprint", () => document.body.classList.remove("printing-card"));

  // Each answer draws the boxes anew, but the one being typed in must keep its text and its caret.
  document.addEventListener("beforeanswer", () => {
    typedIn = boxes().find((box) => box === document.activeElement);
  });
  document.addEventListener("answer", () => {
    const drawn = boxes().find((box) => box.dataset.count === typedIn?.dataset.count);
    const keepsText = document.getElementById("best-ramp") !== null;
    if (drawn && typedIn && keepsText) drawn.replaceWith(typedIn);
    (keepsText ? typedIn : drawn)?.focus({ preventScroll: true });
  });
}
