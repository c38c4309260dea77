// The command line: entries, completion, and errors at their place.

import { find, post } from "../web/web.js";
import { scrollLogToEnd, send } from "./view.js";

/** @typedef {{start: number, candidates: {text: string, detail: string}[]}} Completion */

const form = find("#command", HTMLFormElement);
export const commandLine = find("#text", HTMLTextAreaElement);
const list = find("#candidates", HTMLElement);
const problemLine = find("#command-problem", HTMLElement);

/** @type {Completion} */
let offered = { start: 0, candidates: [] };
let picked = -1;
/** The text that the list is for, or null if there is no list. @type {string | null} */
let offeredFor = null;

/** @type {string[]} */
const history = [];
let recalled = 0;

function beforeCursor() {
  return commandLine.value.slice(0, commandLine.selectionStart);
}

function isInWord() {
  return /[^\s;,{}]$/.test(beforeCursor());
}

/** @returns {Promise<boolean>} whether the list is for the text as it now is */
async function offer() {
  const text = beforeCursor();
  const response = await post("table/complete", { text }).catch(() => null);
  /** @type {Completion | undefined} */
  const completion = await response?.json();
  if (!completion || text !== beforeCursor() || document.activeElement !== commandLine) return false;
  offered = completion;
  offeredFor = text;
  list.replaceChildren(...offered.candidates.map(optionFor));
  list.hidden = offered.candidates.length === 0;
  pick(-1);
  return true;
}

/** @param {Completion["candidates"][number]} candidate @param {number} index */
function optionFor({ text, detail }, index) {
  const option = document.createElement("li");
  option.id = `candidate-${index}`;
  option.role = "option";
  option.appendChild(document.createElement("code")).textContent = text;
  option.appendChild(document.createElement("span")).textContent = detail;
  option.addEventListener("mousedown", (event) => {
    event.preventDefault();
    accept(index);
  });
  return option;
}

/** @param {number} index -1 for none */
function pick(index) {
  picked = index;
  [...list.children].forEach((option, i) => option.setAttribute("aria-selected", String(i === index)));
  list.children[index]?.scrollIntoView({ block: "nearest" });
  if (index < 0) commandLine.removeAttribute("aria-activedescendant");
  else commandLine.setAttribute("aria-activedescendant", `candidate-${index}`);
}

function closeList() {
  list.hidden = true;
  offeredFor = null;
  pick(-1);
}

/** @param {number} index */
function accept(index) {
  const { text } = offered.candidates[index];
  const goesOn = /[/(.]$/.test(text);
  commandLine.setRangeText(goesOn ? text : `${text} `, offered.start, commandLine.selectionStart, "end");
  closeList();
}

/** Tab completes a word. Where there is nothing to complete, it moves the focus as usual. @param {KeyboardEvent} event */
async function complete(event) {
  const isCurrent = offeredFor === beforeCursor();
  if (isCurrent ? list.hidden : !isInWord()) return;
  event.preventDefault();
  if ((isCurrent || (await offer())) && !list.hidden) accept(Math.max(0, picked));
}

/** @param {string} text */
function setText(text) {
  commandLine.value = text;
  commandLine.rows = Math.min(8, text.split("\n").length);
}

/** @param {KeyboardEvent} event @param {1 | -1} step */
function move(event, step) {
  const count = offered.candidates.length;
  if (!list.hidden) {
    pick(picked < 0 && step < 0 ? count - 1 : (picked + step + count) % count);
  } else if (commandLine.value === (history[recalled] ?? "")) {
    recalled = Math.min(history.length, Math.max(0, recalled + step));
    setText(history[recalled] ?? "");
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {import("./view.js").Problem} [problem] */
function showProblem(problem) {
  problemLine.textContent = problem?.text ?? "";
  problemLine.hidden = !problem;
  commandLine.setAttribute("aria-invalid", String(Boolean(problem)));
  if (problem) scrollLogToEnd();
  if (problem?.span) commandLine.setSelectionRange(...problem.span);
}

async function enter() {
  const text = commandLine.value;
  if (!text.trim()) return;
  closeList();
  setText("");
  if (history.at(-1) !== text) history.push(text);
  recalled = history.length;
  const problem = await send("enter", new URLSearchParams({ text }));
  const isUntouched = commandLine.value === "";
  if (problem && isUntouched) setText(text);
  showProblem(problem && !isUntouched ? { text: problem.text } : problem);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.isComposing) return;
  if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    if (picked >= 0) accept(picked);
    else enter();
  } else if (event.key === "Tab" && !event.shiftKey) {
    complete(event);
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    move(event, event.key === "ArrowDown" ? 1 : -1);
  } else if (event.key === " " && event.ctrlKey) {
    event.preventDefault();
    offer();
  } else if (event.key === "Escape" && !list.hidden) {
    event.stopPropagation();
    closeList();
  }
}

commandLine.addEventListener("keydown", onKey);
commandLine.addEventListener("blur", closeList);
commandLine.addEventListener("input", () => {
  commandLine.rows = Math.min(8, commandLine.value.split("\n").length);
  showProblem();
  pick(-1);
  if (isInWord()) offer();
  else closeList();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  enter();
});
