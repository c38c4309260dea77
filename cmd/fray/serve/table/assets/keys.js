// Single keys, each of which presses the button that has it as its data-key.

import { commandLine } from "./command.js";
import { isInDialog } from "./dialog.js";
import { focusAction } from "./view.js";

/** @param {EventTarget | null} target */
function takesText(target) {
  // A dialog that has just closed may keep the focus for a moment.
  if (!(target instanceof Element) || target.closest("dialog")) return false;
  return target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
}

/** @param {Element | null} card @param {1 | -1} step */
function moveAmongCards(card, step) {
  const cards = [...document.querySelectorAll(".combatant")];
  const first = document.querySelector(".combatant.up") ?? cards[0];
  const next = card ? cards.at((cards.indexOf(card) + step) % cards.length) : first;
  if (next instanceof HTMLElement) next.focus();
}

/** @param {string} key @param {Element | null} card @returns {boolean} whether the key means anything */
function press(key, card) {
  const marked = `[data-key="${CSS.escape(key)}"]`;
  const button = card?.querySelector(marked) ?? document.querySelector(`${marked}:not(.combatant *)`);
  if (button instanceof HTMLElement) button.click();
  else if (key === "j" || key === "k") moveAmongCards(card, key === "j" ? 1 : -1);
  else if (key === "a") focusAction();
  else if (key === "/") commandLine.focus();
  else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key?.toLowerCase(); // a datalist's choice has none
  if (key === "enter" && event.repeat) event.preventDefault();
  if (!key || isInDialog() || event.ctrlKey || event.metaKey || event.altKey) return;
  if (takesText(target)) {
    if (key === "escape" && target instanceof HTMLElement) target.blur();
    return;
  }
  if (event.repeat && key !== "j" && key !== "k") return;
  if (press(key, target instanceof Element ? target.closest(".combatant") : null)) event.preventDefault();
});
