// The figures, the sweep and the replay, which follow each change.

import { find, Refusal, swap } from "../web/web.js";
import { doc } from "./draft.js";
import { memory } from "./memory.js";
import { params, showGiven } from "./params.js";
import { ask, follow, oneAtATime } from "./request.js";

/** @typedef {{done: boolean, status: string, results: string, tales: string, values: Record<string, string> | null}} Update */

const panel = find("#panel", HTMLElement);
const results = find("#results", HTMLElement);
const status = find("#status", HTMLElement);
const tales = find("#tales", HTMLElement);

/** While a slider is dragged, a simulation has this long to give its first figures before the next one replaces it. */
const patience = 200;

let simulation = new AbortController();
let replaying = new AbortController();
let sound = false;
let finished = false;

/** @returns {import("./request.js").Setup} */
export function setup() {
  return { name: doc.name, text: doc.text, params: params() };
}

/** Stops what is now stale. */
export function stop() {
  simulation.abort();
  finished = false;
  panel.dataset.state = "stale";
}

/** Starts again, or holds back for a script with errors. @param {boolean} isSound */
export function checked(isSound) {
  sound = isSound;
  find("#held", HTMLElement).hidden = sound;
  panel.classList.toggle("held", !sound);
  if (!sound) status.textContent = "";
  refresh();
}

const simulateSoon = oneAtATime(() => new Promise((goOn) => {
  setTimeout(goOn, patience);
  simulate(goOn);
}));

/** Follows a change. */
export function refresh() {
  panel.dataset.state = "stale";
  simulateSoon();
  showReplay();
}

/** @param {() => void} begun is called at the first figures */
async function simulate(begun) {
  stop();
  if (!sound || document.hidden) return begun();
  simulation = new AbortController();
  const { signal } = simulation;
  const sweeping = memory.view === "sweep";
  if (sweeping && memory.sweeps.length === 0) {
    results.textContent = "A sweep tries a param at each of its values, and this script has no param.";
    status.textContent = "";
    return begun();
  }
  const request = { ...setup(), seed: memory.seed, sweeps: sweeping ? memory.sweeps : [], pin: memory.pin };
  const slow = setTimeout(() => signal.aborted || (status.textContent = "Working…"), patience);
  try {
    for await (const update of follow("simulate", request, signal)) {
      if (signal.aborted) break;
      clearTimeout(slow);
      show(update);
      begun();
    }
  } catch (error) {
    if (!signal.aborted) status.textContent = error instanceof Refusal ? error.message : "Out of touch with Fray.";
  }
  clearTimeout(slow);
  begun();
}

/** @param {Update} update */
function show(update) {
  swap(results, update.results);
  status.textContent = update.status;
  finished = update.done;
  panel.dataset.state = finished ? "done" : "sharpening";
  if (update.values) showGiven(update.values);
  if (memory.view !== "sweep") {
    swap(tales, update.tales);
    followTale();
  }
  if (finished) {
    const headline = results.querySelector(".headline");
    find("#announced", HTMLElement).textContent = `${update.status}. ${headline instanceof HTMLElement ? headline.innerText : ""}`;
  }
}

/** Keeps the replay on the kind of run that was chosen, such as a defeat, as the figures change. */
function followTale() {
  const run = document.getElementById(`tale-${memory.tale}`)?.dataset.run;
  if (run && run !== memory.run) {
    memory.run = run;
    showReplay();
  }
  markTale();
}

function markTale() {
  for (const button of tales.querySelectorAll("button")) button.ariaPressed = String(button.dataset.tale === memory.tale);
}

export async function showReplay() {
  replaying.abort();
  if (memory.view !== "replay" || !sound) return;
  const field = find("#run", HTMLInputElement);
  if (field.value !== memory.run) field.value = memory.run;
  markTale();
  replaying = new AbortController();
  const { signal } = replaying;
  try {
    swap(find("#replay", HTMLElement), await ask("replay", { ...setup(), seed: memory.seed, run: memory.run }, signal));
  } catch (error) {
    if (!signal.aborted) status.textContent = error instanceof Refusal ? error.message : "Out of touch with Fray.";
  }
}

// A tab that nobody is looking at leaves the cores to the table.
document.addEventListener("visibilitychange", () => finished || simulateSoon());
