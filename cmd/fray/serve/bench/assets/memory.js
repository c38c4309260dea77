// What a tab remembers across a reload.

import { doc, folder } from "./draft.js";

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
export const memory = JSON.parse(sessionStorage.getItem(key) ?? "null") ?? { seed: "1", pin: null };

if (memory.name !== doc.name) Object.assign(memory, { set: {}, sweeps: [], view: "figures", run: "1", tale: "" });

// A param may be called anything, such as "constructor".
Object.setPrototypeOf(memory.set, null);

window.addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify({ ...memory, name: doc.name })));
