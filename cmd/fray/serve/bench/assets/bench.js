// The bench: a script, its params, and what comes of them.

import { find, Refusal, swap, toast } from "../web/web.js";
import { changed, doc, keep, recover } from "./draft.js";
import * as editor from "./editor.js";
import { choose, reread } from "./files.js";
import { keepParams, keepPin, memory } from "./memory.js";
import * as params from "./params.js";
import { ask, deed, oneAtATime, source } from "./request.js";
import * as results from "./results.js";
import * as sweep from "./sweep.js";

const tabs = [...document.querySelectorAll("[role=tab]")].filter((tab) => tab instanceof HTMLElement);
const seed = find("#seed", HTMLInputElement);
const run = find("#run", HTMLInputElement);
const pin = find("#pin", HTMLElement);
const unpin = find("#unpin", HTMLElement);

/** The pause in typing after which errors are shown and the figures follow. Colours come at once. */
const typingPause = 250;
let typedAt = 0;
let settling = 0;

const check = oneAtATime(async () => {
  const { name, text } = doc;
  let reply;
  try {
    reply = await ask("check", { name, text });
  } catch (error) {
    if (error instanceof Refusal) return; // keeping the draft fails too, and says so
    throw error;
  }
  if (text !== doc.text) return;
  editor.colour(reply.lines ?? []);
  clearTimeout(settling);
  settling = setTimeout(settle, Math.max(0, typedAt + typingPause - Date.now()), reply);
});

/** @param {{problems: string, sound: boolean, controls: string}} checked */
function settle(checked) {
  swap(find("#problems", HTMLElement), checked.problems);
  editor.field.ariaInvalid = String(!checked.sound);
  if (checked.sound) {
    params.rebuild(checked.controls);
    sweep.offer();
  }
  results.checked(checked.sound);
}

/** @param {string} view */
function showView(view) {
  memory.view = view;
  for (const tab of tabs) {
    const chosen = tab.dataset.view === view;
    tab.ariaSelected = String(chosen);
    tab.tabIndex = chosen ? 0 : -1;
  }
  find("#panel", HTMLElement).setAttribute("aria-labelledby", `tab-${view}`);
  find("#sweep-form", HTMLElement).hidden = view !== "sweep";
  find("#replay-form", HTMLElement).hidden = view !== "replay";
  find("#replay", HTMLElement).hidden = view !== "replay";
  find("#results", HTMLElement).hidden = view === "replay";
  results.refresh();
}

function showPin() {
  pin.textContent = memory.pin ? "Pin again" : "Pin";
  unpin.hidden = !memory.pin;
  results.refresh();
}

/** @param {object | null} pinned */
async function changePin(pinned) {
  memory.pin = pinned;
  await keepPin();
  showPin();
}

async function takeToTable() {
  await keep();
  let reply = await ask("table", results.setup());
  while (reply.question) {
    if ((await choose(reply.question)) !== "begin") return;
    reply = await ask("table", { ...results.setup(), leaving: reply.leaving });
  }
  location.assign("./");
  await new Promise(() => {}); // no second click, while the table loads
}

/** Follows a button or a cell in the results. @param {Event} event */
function pick(event) {
  const place = source(event, "[data-from]")?.dataset;
  if (place) editor.select(Number(place.from), Number(place.to));

  const picked = source(event, "[data-setting], [data-run]")?.dataset;
  if (!picked) return;
  if (picked.setting) params.set(JSON.parse(picked.setting));
  if (picked.run) Object.assign(memory, { run: picked.run, tale: picked.tale ?? "" });
  if (picked.tale) {
    results.showReplay();
    return;
  }
  const view = picked.run ? "replay" : "figures";
  showView(view);
  find(`#tab-${view}`, HTMLElement).focus();
  find("#panel", HTMLElement).scrollTop = 0;
}

function listen() {
  editor.field.addEventListener("input", () => {
    doc.text = editor.field.value;
    typedAt = Date.now();
    clearTimeout(settling);
    results.stop();
    check();
    changed();
  });
  params.watch(results.refresh);
  sweep.watch(results.refresh);
  seed.addEventListener("input", () => {
    memory.seed = seed.value;
    results.refresh();
  });
  run.addEventListener("input", () => {
    Object.assign(memory, { run: run.value, tale: "" });
    results.showReplay();
  });
  pin.addEventListener("click", deed(async () => changePin(await ask("pin", results.setup()))));
  unpin.addEventListener("click", () => {
    changePin(null);
    pin.focus();
  });
  find("#to-table", HTMLElement).addEventListener("click", deed(takeToTable));
  find("#main", HTMLElement).addEventListener("click", pick);

  tabs.forEach((tab, i) => {
    tab.addEventListener("click", () => showView(tab.dataset.view ?? ""));
    tab.addEventListener("keydown", (event) => {
      const step = event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : 0;
      if (step === 0) return;
      const next = tabs[(i + step + tabs.length) % tabs.length];
      next.focus();
      next.click();
    });
  });

  window.addEventListener("fray-back", check);
  window.addEventListener("fray-renamed", check);
  window.addEventListener("fray-renamed", keepParams);
  // Another editor may have changed the file, or one that it uses.
  window.addEventListener("focus", () => reread().then(check, (error) => toast(error.message, "danger")));
}

editor.field.value = doc.text;
editor.field.setSelectionRange(0, 0);
editor.field.readOnly = true;
editor.redraw();
await recover();
editor.field.readOnly = false;
seed.value = memory.seed;
listen();
showView(memory.view);
showPin();
keep();
check();
