// The dialog that holds whichever form Fray has drawn.

import { find, swap, toast } from "../web/web.js";

export const dialog = find("#dialog", HTMLDialogElement);

let isOpening = false;

/** Reports whether what is typed is meant for a dialog, even one that is still on its way. */
export function isInDialog() {
  return isOpening || document.querySelector("dialog[open]") !== null;
}

/** @param {string} name @param {URLSearchParams} fields @returns {Promise<string>} "" if it is refused */
async function fetchForm(name, fields) {
  const response = await fetch(`table/form/${name}?${fields}`).catch(() => null);
  const text = response ? await response.text() : "Fray cannot be reached. Is it still running?";
  if (response?.ok) return text;
  toast(text, "danger");
  return "";
}

/** @param {string} name @param {URLSearchParams} fields */
export async function openForm(name, fields) {
  isOpening = true;
  const html = await fetchForm(name, fields).finally(() => (isOpening = false));
  if (!html) return;
  dialog.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  const first = dialog.querySelector(".fields :is(input, select, textarea)");
  if (first instanceof HTMLElement) first.focus();
  if (first instanceof HTMLInputElement) first.select(); // so that typing replaces a suggestion
}

/** Changes to the form that a menu has chosen. What the two share stays as it was typed. @param {HTMLSelectElement} menu */
export async function switchForm(menu) {
  const { name, value } = menu;
  const html = await fetchForm(menu.form?.dataset.post ?? "", new URLSearchParams({ [name]: value }));
  if (html && menu.value === value) swap(dialog, html);
}

/** Adds an empty row to a field that repeats, once its last has been filled. @param {Element} row */
export function growField(row) {
  if (row.nextElementSibling?.matches("[data-repeats]")) return;
  const empty = /** @type {Element} */ (row.cloneNode(true));
  for (const control of empty.querySelectorAll("input, select")) {
    /** @type {HTMLInputElement} */ (control).value = "";
  }
  row.after(empty);
}

/**
 * Shows why a form was refused, or with no problem clears that.
 * @param {Element} form
 * @param {import("./view.js").Problem} [problem]
 * @returns {boolean} whether the form has a place for it
 */
export function showProblem(form, problem) {
  const place = form.querySelector(".problem");
  if (!(place instanceof HTMLElement) || !form.isConnected) return false;
  place.textContent = problem?.text ?? "";
  place.hidden = !problem;
  for (const control of form.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
  const faulty = problem?.field && form.querySelector(`[name="${CSS.escape(problem.field)}"]`);
  if (faulty instanceof HTMLElement) {
    faulty.setAttribute("aria-invalid", "true");
    faulty.closest("details")?.setAttribute("open", "");
    faulty.focus();
  }
  if (problem) place.scrollIntoView({ block: "nearest" });
  return true;
}
