// The fields that choose a sweep.

import { find } from "../web/web.js";
import { memory } from "./memory.js";
import { controls } from "./params.js";

const rows = [0, 1].map((i) => ({ choice: find(`#swept-${i}`, HTMLSelectElement), values: find(`#values-${i}`, HTMLInputElement) }));

/** Offers the script's params, and drops a sweep of one that has gone. */
export function offer() {
  const all = controls();
  memory.sweeps = memory.sweeps.filter((sweep) => all.some((control) => control.name === sweep.name));
  const first = all.find((control) => control.suggested) ?? all.find((control) => control.kind === "slider") ?? all[0];
  if (memory.sweeps.length === 0 && first) memory.sweeps = [{ name: first.name, values: first.sweep }];

  rows.forEach(({ choice, values }, i) => {
    const sweep = memory.sweeps[i];
    const others = all.filter((control) => i === 0 || control.name !== memory.sweeps[0].name);
    choice.replaceChildren(...others.map((control) => new Option(control.name)));
    if (i > 0 || !first) choice.prepend(new Option("nothing", ""));
    choice.value = sweep?.name ?? "";
    choice.disabled = others.length === 0;
    values.value = sweep?.values ?? "";
    values.disabled = !sweep;
  });
}

/** @param {() => void} changed is called when the GM has changed the sweep */
export function watch(changed) {
  rows.forEach(({ choice, values }, i) => {
    choice.addEventListener("change", () => {
      const control = controls().find(({ name }) => name === choice.value);
      if (control) memory.sweeps[i] = { name: control.name, values: control.sweep };
      const [first, second] = memory.sweeps;
      if (!control || first.name === second?.name) memory.sweeps = [first];
      offer();
      changed();
    });
    values.addEventListener("input", () => {
      memory.sweeps[i].values = values.value;
      changed();
    });
  });
}
