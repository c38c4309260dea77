// Opening and saving.

import { find, swap, toast } from "../web/web.js";
import { changed, doc, keep } from "./draft.js";
import { replace } from "./editor.js";
import { ask, deed, source } from "./request.js";

const shelf = find("#shelf", HTMLElement);
const nameDialog = find("#name-dialog", HTMLDialogElement);
const newName = find("#new-name", HTMLInputElement);

/**
 * Shows a question from Fray.
 * @param {string} html
 * @returns {Promise<string>} the value of the button that was chosen, or ""
 */
export function choose(html) {
  const dialog = find("#question", HTMLDialogElement);
  find("form", HTMLFormElement, dialog).innerHTML = html;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/** @param {string} refusal why the last name would not do, or "" */
function askForName(refusal) {
  const refused = find("#refused", HTMLElement);
  refused.textContent = refusal;
  refused.hidden = !refusal;
  if (!nameDialog.open) {
    newName.value = doc.name;
    nameDialog.showModal();
  }
  newName.focus();
  newName.setSelectionRange(0, newName.value.replace(/\.fray$/i, "").length);
}

/** @param {string} as a new file's name, or "" */
async function save(as) {
  const { text } = doc;
  const reply = await ask("save", { ...doc, as });
  if (reply.refused) return askForName(reply.refused);
  nameDialog.close();
  if (reply.conflict) return settle(reply, text);
  const moved = reply.saved !== doc.name;
  Object.assign(doc, { name: reply.saved, onDisk: true, example: "", base: text });
  await changed();
  if (moved) window.dispatchEvent(new Event("fray-renamed"));
  toast(`Saved ${reply.saved}`, "good");
}

/**
 * @param {{conflict: string, theirs: string, combined: string | null}} reply
 * @param {string} text that was to be saved
 */
async function settle(reply, text) {
  const choice = await choose(reply.conflict);
  if (choice === "copy") {
    askForName("");
  } else if (choice === "open") {
    await keep();
    location.assign(`bench?${new URLSearchParams({ file: doc.name })}`);
  } else if (choice === "combine" && reply.combined !== null) {
    if (doc.text === text) { // else more was typed meanwhile, and the question is asked again
      doc.base = reply.theirs;
      replace(reply.combined);
    }
    await save("");
  }
}

/** Follows a change made in another editor, if there is none here. */
export async function reread() {
  const { name, base } = doc;
  if (!doc.onDisk || doc.text !== base) return;
  const text = await ask("reread", { name });
  const untouched = doc.name === name && doc.text === base && doc.base === base;
  if (text === null || text === base || !untouched) return;
  doc.base = text;
  replace(text);
  toast(`${name} was changed elsewhere. This is the file as it now is.`);
}

const open = deed(async () => {
  await keep();
  shelf.innerHTML = await ask("shelf", {});
  find("#shelf-dialog", HTMLDialogElement).showModal();
});

const saveHere = deed(async () => (doc.onDisk ? save("") : askForName("")));
const saveNamed = deed(() => save(newName.value.trim() || doc.name));

const discard = deed(async (event) => {
  const button = source(event, "[data-draft]");
  if (!button) return;
  if (!button.dataset.sure) {
    button.dataset.sure = "true";
    button.textContent = "Discard for good?";
    return;
  }
  if (event instanceof MouseEvent && event.detail > 1) return; // a double click is no second thought
  const { draft, seen } = button.dataset;
  await ask("discard", { draft, seen });
  if (draft === doc.draft) replace(doc.base);
  await keep();
  swap(shelf, await ask("shelf", {}));
  find("#new", HTMLElement).focus();
});

find("#open", HTMLElement).addEventListener("click", open);
find("#save", HTMLElement).addEventListener("click", saveHere);
find("#save-as", HTMLElement).addEventListener("click", () => askForName(""));
find("#name-cancel", HTMLElement).addEventListener("click", () => nameDialog.close());
shelf.addEventListener("click", discard);

find("#name-form", HTMLElement).addEventListener("submit", (event) => {
  event.preventDefault();
  saveNamed(event);
});

document.addEventListener("keydown", (event) => {
  const action = event.key === "s" ? saveHere : event.key === "o" ? open : null;
  if (!action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  event.preventDefault();
  if (!document.querySelector("dialog[open]")) action(event);
});
