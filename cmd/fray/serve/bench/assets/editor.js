// The editor is a see-through textarea over the same lines, coloured by Fray.

import { find } from "../web/web.js";

export const field = find("#script", HTMLTextAreaElement);
const drawn = find("#drawn", HTMLElement);

/** @type {string[]} the text of each drawn line */
let lines = [];

/** @type {WeakMap<Element, string>} */
const colouring = new WeakMap();

/** Draws the lines that have changed, in plain, until Fray has coloured them. */
export function redraw() {
  const now = field.value.split("\n");
  const fewer = Math.min(now.length, lines.length);
  let head = 0;
  while (head < fewer && now[head] === lines[head]) head++;
  let tail = 0;
  while (tail < fewer - head && now.at(-1 - tail) === lines.at(-1 - tail)) tail++;

  const rows = [...drawn.children];
  for (const row of rows.slice(head, lines.length - tail)) row.remove();
  const fresh = document.createDocumentFragment();
  for (const text of now.slice(head, now.length - tail)) {
    fresh.appendChild(document.createElement("div")).textContent = text;
  }
  drawn.insertBefore(fresh, rows[lines.length - tail] ?? null);
  lines = now;
}

/** @param {string[]} coloured the HTML of each line of the present text */
export function colour(coloured) {
  [...drawn.children].forEach((row, i) => {
    if (i < coloured.length && colouring.get(row) !== coloured[i]) {
      row.innerHTML = coloured[i];
      colouring.set(row, coloured[i]);
    }
  });
}

/** Replaces the text, as if it had been typed. @param {string} text */
export function replace(text) {
  field.value = text;
  field.dispatchEvent(new Event("input"));
}

/** @param {number} from @param {number} to */
export function select(from, to) {
  field.focus({ preventScroll: true });
  field.setSelectionRange(from, to);
  revealCaret();
}

function revealCaret() {
  const line = field.value.slice(0, field.selectionStart).split("\n").length - 1;
  drawn.children[line]?.scrollIntoView({ block: "nearest" });
}

// A list of errors takes its room from the editor, and must not hide the line that is being typed.
new ResizeObserver(() => field === document.activeElement && revealCaret()).observe(find(".editor", HTMLElement));

field.addEventListener("input", redraw);

field.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.ctrlKey || event.metaKey) return;
  const before = field.value.slice(0, field.selectionStart);
  const indent = /^[ \t]*/.exec(before.slice(before.lastIndexOf("\n") + 1))?.[0];
  if (!indent) return;
  event.preventDefault();
  document.execCommand("insertText", false, `\n${indent}`); // the one way to type that can be undone
});
