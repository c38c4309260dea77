// The params' sliders and fields. One that the GM has not set follows the script.

import { find, swap } from "../web/web.js";
import { keepParams, memory } from "./memory.js";
import { source } from "./request.js";

const holder = find("#controls", HTMLElement);
const reset = find("#reset", HTMLButtonElement);

/** @type {Map<string, string>} what the script gives each param, as one default may follow from another's value */
let given = new Map();

/** Returns each param's control, with what Fray says of it. */
export function controls() {
  return [...holder.querySelectorAll(".control")].map((element) => {
    const { dataset } = /** @type {HTMLElement} */ (element);
    const { name = "", default: usual = "", kind = "", sweep = "", low = "", high = "" } = dataset;
    return { element, name, usual, kind, sweep, low: Number(low), high: Number(high), suggested: "suggested" in dataset };
  });
}

/** Returns the params that the GM has set. */
export function params() {
  return Object.fromEntries(Object.entries(memory.set).map(([name, { value }]) => [name, value]));
}

/** Takes the controls of a new text. A param whose default has been edited goes back to it. @param {string} html */
export function rebuild(html) {
  swap(holder, html);
  const defaults = new Map(controls().map((control) => [control.name, control.usual]));
  for (const [name, { usual }] of Object.entries(memory.set)) {
    if (defaults.get(name) === usual) continue;
    delete memory.set[name];
    keepParams();
  }
  given = defaults;
  show();
}

/** @param {Record<string, string>} values of every param, in the latest figures */
export function showGiven(values) {
  for (const [name, value] of Object.entries(values)) {
    if (!(name in memory.set)) given.set(name, value);
  }
  show();
}

/** @param {Record<string, string>} values */
export function set(values) {
  for (const { name, usual } of controls()) {
    if (Object.hasOwn(values, name)) memory.set[name] = { value: values[name], usual };
  }
  keepParams();
  show();
}

/** @type {EventTarget | null} a field that is being typed in, and may be half written */
let typing = null;

function show() {
  for (const control of controls()) {
    const value = memory.set[control.name]?.value ?? given.get(control.name) ?? control.usual;
    control.element.classList.toggle("set", control.name in memory.set && value !== control.usual);
    for (const input of control.element.querySelectorAll("input")) {
      if (input.type === "range") {
        const held = input.matches(":active"); // its ends must not move under the pointer
        if (!held) input.min = String(Math.min(control.low, Number(value)));
        if (!held) input.max = String(Math.max(control.high, Number(value)));
      }
      if (input.type === "checkbox") input.checked = value === "true";
      else if (input !== typing) input.value = value;
    }
  }
  reset.disabled = Object.keys(memory.set).length === 0;
}

/** @param {() => void} changed is called when the GM has changed a param */
export function watch(changed) {
  holder.addEventListener("input", (event) => {
    const input = event.target;
    const name = source(event, ".control")?.dataset.name;
    if (!(input instanceof HTMLInputElement) || name === undefined) return;
    typing = input.type === "range" ? null : input;
    if (input.type === "number" && !/^-?\d+$/.test(input.value)) return;
    set({ [name]: input.type === "checkbox" ? String(input.checked) : input.value });
    changed();
  });
  holder.addEventListener("focusout", () => {
    typing = null;
    show();
  });
  reset.addEventListener("click", () => {
    memory.set = Object.create(null);
    given.clear();
    keepParams();
    show();
    changed();
  });
}
