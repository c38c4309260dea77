// The GM's table. Buttons and forms say in their data- attributes what they do; Fray writes the statements.

import { find, post, toast } from "../web/web.js";
import { dialog, growField, openForm, showProblem, switchForm } from "./dialog.js";
import "./keys.js";
import { actionForm, fieldsOf, focusAction, foresee, refresh, send, showEarlier, start } from "./view.js";

/**
 * Reads an address such as "hand?verb=heal", and adds whose card the button is on.
 * @param {string} address
 * @param {HTMLElement} button
 * @returns {[string, URLSearchParams]}
 */
function request(address, button) {
  const [name, query] = address.split("?");
  const fields = new URLSearchParams(query);
  const who = button.closest("[data-who]")?.getAttribute("data-who");
  if (who) fields.set("who", who);
  return [name, fields];
}

/** @param {string} name @param {URLSearchParams} fields @param {Element} from */
async function carryOut(name, fields, from) {
  const isInDialog = dialog.contains(from);
  const problem = await send(name, fields);
  if (isInDialog && !problem) dialog.close();
  if (name === "act" && !problem) {
    actionForm()?.reset();
    foresee(false);
  }
  if (!problem && document.querySelector(".question")) focusAction();
  const shown = showProblem(isInDialog ? dialog : from, problem);
  if (problem && !shown) toast(problem.text, problem.stale ? "warning" : "danger");
}

/** @param {HTMLElement} button */
async function onButton(button) {
  const { dataset } = button;
  if (dataset.do) {
    await carryOut(...request(dataset.do, button), button);
  } else if (dataset.open) {
    await openForm(...request(dataset.open, button));
  } else if ("act" in dataset) {
    await refresh(new URLSearchParams({ actor: request("", button)[1].get("who") ?? "" }));
    focusAction();
  } else if ("close" in dataset) {
    dialog.close();
  } else if (button.id === "earlier") {
    await showEarlier();
  } else if (button.id === "open-keys") {
    find("#keys", HTMLDialogElement).showModal();
  } else if (button.id === "stop") {
    await post("table/stop");
  }
}

document.addEventListener("click", (event) => {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (!button) return;
  // Fray answers within a double click, so its second half would find a fresh page and act again.
  if (event.detail > 1) event.preventDefault();
  else onButton(button);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.dataset.post) return;
  event.preventDefault();
  carryOut(form.dataset.post, fieldsOf(form, event.submitter), form);
});

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof Element)) return;
  const row = target.closest("[data-repeats]");
  if (row) growField(row);
  if (target instanceof HTMLSelectElement && target.closest("[data-switch]")) switchForm(target);
  else if (target.matches(".option input, [name=several]")) refresh();
  else if (target.closest("form.act")) foresee(false);
});

start();
