// The open document. Fray keeps each change on disk, and the browser holds it until Fray says so.

import { find, Refusal, toast } from "../web/web.js";
import { ask, oneAtATime } from "./request.js";

/** @typedef {{draft: string, name: string, onDisk: boolean, example: string, base: string, text: string}} Document */
/** @typedef {Document & {writer: string, serial: number, seen: string}} Change */

/** @type {{document: Document, seen: string, folder: string, settings: {set: object | null, pin: object | null}}} */
const opening = JSON.parse(find("#main", HTMLElement).dataset.opening ?? "");

export const doc = opening.document;
export const folder = opening.folder;
export const settings = opening.settings;

const writer = crypto.randomUUID();
const heldPrefix = `fray-draft ${folder} `;
let seen = opening.seen;
let serial = 0;
let keptSerial = 0;
let retry = 0;
let troubled = false;
let leaving = false; // the next page may already have been made, from an older text

/** @returns {Change} */
function latest() {
  return { ...doc, writer, serial, seen };
}

/** Notes a change to doc. */
export function changed() {
  serial++;
  leaving = false;
  show();
  const keeping = keep();
  localStorage.setItem(heldPrefix + writer, JSON.stringify(latest()));
  return keeping;
}

export const keep = oneAtATime(async () => {
  clearTimeout(retry);
  const change = latest();
  try {
    const reply = await ask("keep", change);
    if (reply.draft !== doc.draft) {
      toast("Another tab has changed this draft, so yours goes on as a copy. Both are under Open.", "warning");
    }
    doc.draft = reply.draft;
    seen = reply.seen;
    keptSerial = change.serial;
    if (!location.href.endsWith(reply.address)) history.replaceState(null, "", reply.address);
    if (keptSerial === serial && !leaving) localStorage.removeItem(heldPrefix + writer);
    showTrouble("");
  } catch (error) {
    showTrouble(error instanceof Refusal && error.status !== 403 ? error.message : "Fray is no longer at this address.");
    retry = setTimeout(keep, 1000);
  }
});

/** @param {string} reason "" once all is well */
function showTrouble(reason) {
  const notice = find("#unkept", HTMLElement);
  const advice = keptSerial < serial ? "Your latest changes are only in this browser: copy them before you close it." : "";
  if (troubled && !reason) window.dispatchEvent(new Event("fray-back"));
  troubled = Boolean(reason);
  notice.hidden = !troubled;
  const words = `${reason} ${advice}`;
  if (notice.textContent !== words) notice.textContent = words;
  show();
}

function show() {
  const unsaved = doc.text !== doc.base;
  const state = find("#state", HTMLElement);
  state.hidden = false;
  state.className = `chip ${unsaved ? "warning" : "neutral"}`;
  state.textContent = unsaved ? "Unsaved draft" : doc.onDisk ? "Saved" : doc.example ? "Example" : "New";
  state.dataset.kept = String(keptSerial === serial);
  find("#name", HTMLElement).textContent = doc.name;
  document.title = `${unsaved ? "• " : ""}${doc.name} · Bench · Fray`;
}

/** Sends what closed pages still held. If that is of this page's draft, the page loads again, and this never settles. */
export async function recover() {
  // A page holds this lock for as long as it is open.
  navigator.locks.request(writer, () => new Promise(() => {}));
  const earlier = sessionStorage.getItem("fray-writer"); // this tab's last page, whose lock may be slow to go
  sessionStorage.setItem("fray-writer", writer);
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(heldPrefix))) {
    const holder = key.slice(heldPrefix.length);
    const patience = { signal: AbortSignal.timeout(500) };
    const closed = holder === earlier ? send(key, wasReloaded()) : navigator.locks.request(holder, patience, () => send(key, false));
    const address = await closed.catch(() => ""); // it is still held, for the next page to send
    if (address) {
      location.replace(address);
      await new Promise(() => {});
    }
  }
  show();
}

function wasReloaded() {
  return performance.getEntriesByType("navigation").some((entry) => entry instanceof PerformanceNavigationTiming && entry.type === "reload");
}

/**
 * @param {string} key
 * @param {boolean} isOurs it is this page's draft, though Fray had not heard of it when it made the page
 * @returns {Promise<string>} where to find it, if it is of this page's draft
 */
async function send(key, isOurs) {
  /** @type {Change | null} */
  const change = JSON.parse(localStorage.getItem(key) ?? "null");
  if (!change) return "";
  const reply = await ask("keep", change);
  localStorage.removeItem(key);
  if (isOurs || change.draft === doc.draft) return reply.address;
  toast(`Changes to ${change.name} have been recovered. They are under Open.`);
  return "";
}

window.addEventListener("beforeunload", (event) => {
  leaving = true;
  if (troubled && keptSerial < serial) event.preventDefault();
});

// A page that is come back to must not show an older text than its draft.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
