// What a tab remembers across a reload. Fray keeps the params and the pin too, for the next tab.

import { Refusal } from "../web/web.js";
import { doc, folder, settings } from "./draft.js";
import { ask, oneAtATime } from "./request.js";

/**
 * @typedef {object} Memory
 * @property {string} name of the document that the set params and the sweeps are for
 * @property {Record<string, {value: string, usual: string}>} set each param that the GM has set, and the default that it then had
 * @property {{name: string, values: string}[]} sweeps
 * @property {string} seed
 * @property {object | null} pin as Fray gave it
 * @property {string} view
 * @property {string} run
 * @property {string} tale the kind of telling run that is being followed, or ""
 */

const key = `fray-bench ${folder}`;

/** @type {Memory} */
export const memory = JSON.parse(sessionStorage.getItem(key) ?? "null") ?? { seed: "1", pin: settings.pin };

if (memory.name !== doc.name) {
  Object.assign(memory, { set: settings.set ?? {}, sweeps: [], view: "figures", run: "1", tale: "" });
}

// A param may be called anything, such as "constructor".
Object.setPrototypeOf(memory.set, null);

window.addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify({ ...memory, name: doc.name })));

/** @param {string} what @param {() => object} request */
function keeper(what, request) {
  return oneAtATime(async () => {
    try {
      await ask(what, request());
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // the tab still has them
    }
  });
}

export const keepParams = keeper("keep-params", () => ({ name: doc.name, set: memory.set }));
export const keepPin = keeper("keep-pin", () => ({ pin: memory.pin }));
