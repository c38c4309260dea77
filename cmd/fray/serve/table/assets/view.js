// Keeps the page in step with the game, and sends it what the GM does.

import { find, listen, post, Refusal, swap } from "../web/web.js";
import { lookAhead } from "./ahead.js";

/** @typedef {{text: string, field?: string, stale?: boolean, span?: [number, number]}} Problem */
/** @typedef {{revision: string, parts: Record<string, string>, problem?: Problem}} Screen */

const main = find("#main", HTMLElement);
const log = find("#log", HTMLElement);
const action = find("#action", HTMLElement);

let announced = revision();
/** @type {Screen["parts"]} */
let parts = {};
let logPages = 1;
let latestRequest = 0;
let requestsOpen = 0;
let mayBeBehind = false;

function revision() {
  return main.dataset.revision ?? "";
}

export function actionForm() {
  const form = action.querySelector("form.act");
  return form instanceof HTMLFormElement ? form : null;
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} [submitter] */
export function fieldsOf(form, submitter = null) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form, submitter)) fields.append(name, String(value));
  return fields;
}

/** Returns the choices made so far in the action. */
function choices() {
  const form = actionForm();
  return form ? fieldsOf(form) : new URLSearchParams();
}

/** Returns what Fray must know to draw this page. @param {URLSearchParams} chosen */
function pageState(chosen) {
  const entries = log.querySelectorAll(".logged");
  const state = new URLSearchParams(chosen);
  state.set("turn", find("#turn", HTMLInputElement).value);
  state.set("pages", String(logPages));
  state.set("first", entries[0]?.id ?? "");
  state.set("last", entries[entries.length - 1]?.id ?? "");
  return state;
}

/**
 * Shows the answer to a request, unless a later one has been made.
 * @param {Promise<Response>} request
 * @returns {Promise<Screen>}
 */
async function follow(request) {
  const mine = ++latestRequest;
  requestsOpen++;
  main.setAttribute("aria-busy", "true");
  try {
    /** @type {Screen} */
    const screen = await (await request).json();
    if (mine === latestRequest) show(screen);
    return screen;
  } finally {
    if (--requestsOpen === 0) settle();
  }
}

function settle() {
  main.removeAttribute("aria-busy");
  if (mayBeBehind && announced !== revision()) refresh();
  mayBeBehind = false;
}

/** @param {Screen} screen */
function show(screen) {
  const moved = screen.revision !== revision();
  const turn = find("#turn", HTMLInputElement).value;
  const wasActing = action.contains(document.activeElement);
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  for (const [id, html] of Object.entries(screen.parts)) {
    if (html !== parts[id]) swap(find(`#${id}`, HTMLElement), html);
  }
  parts = screen.parts;
  main.dataset.revision = screen.revision;
  for (const choice of action.querySelectorAll(".option input")) {
    if (choice instanceof HTMLInputElement) choice.checked = choice.defaultChecked;
  }
  if (moved && wasAtEnd) scrollLogToEnd();
  if (turn !== find("#turn", HTMLInputElement).value) revealTurn();
  if (wasActing && !action.contains(document.activeElement)) focusAction();
  foresee(moved);
}

export function scrollLogToEnd() {
  log.scrollTop = log.scrollHeight;
}

/** Scrolls the order and the cards to whose turn it is, but never the page. */
function revealTurn() {
  const order = find("#order", HTMLElement);
  const place = order.querySelector("[aria-current]");
  if (place instanceof HTMLElement) order.scrollLeft = place.offsetLeft - order.clientWidth / 3;
  const cards = find("#cards", HTMLElement);
  if (cards.scrollHeight > cards.clientHeight) cards.querySelector(".up")?.scrollIntoView({ block: "nearest" });
}

/** Puts the focus on the open question, or else on the chosen move. */
export function focusAction() {
  const first = action.querySelector("[data-first]") ?? action.querySelector("[name=move]:checked");
  if (first instanceof HTMLElement) first.focus();
}

/** Asks for the odds of the choices and, if the game has moved, the chances of winning. @param {boolean} moved */
export function foresee(moved) {
  const chosen = choices();
  chosen.set("revision", revision());
  for (const element of action.querySelectorAll(".ahead")) element.classList.add("stale");
  if (actionForm()) lookAhead("odds", chosen);
  if (moved) {
    find("#chances", HTMLElement).classList.add("stale");
    lookAhead("chances", new URLSearchParams({ revision: revision() }));
  }
}

/** Draws the page afresh. @param {URLSearchParams} [chosen] */
export async function refresh(chosen = choices()) {
  // If Fray cannot be reached, the stream of events says so, and calls for another try once it is back.
  await follow(fetch(`table/view?${pageState(chosen)}`)).catch(() => {});
}

export async function showEarlier() {
  const fromEnd = log.scrollHeight - log.scrollTop;
  logPages++;
  await refresh();
  log.scrollTop = log.scrollHeight - fromEnd;
}

/**
 * Sends a click or a form, as made on the revision that the page shows.
 * @param {string} name
 * @param {URLSearchParams} fields
 * @returns {Promise<Problem | undefined>}
 */
export async function send(name, fields) {
  fields.set("revision", revision());
  logPages = 1;
  try {
    const { problem } = await follow(post(`table/do/${name}?${pageState(choices())}`, fields));
    scrollLogToEnd();
    if (action.querySelector("[data-first]")) focusAction();
    return problem;
  } catch (error) {
    if (error instanceof Refusal) return { text: error.message };
    throw error;
  }
}

export function start() {
  scrollLogToEnd();
  revealTurn();
  foresee(true);
  listen("table/events", {
    revision(latest) {
      announced = latest;
      if (requestsOpen > 0) mayBeBehind = true;
      else if (latest !== revision()) refresh();
    },
    running(running) {
      find("#running", HTMLElement).hidden = running !== "true";
    },
  });
}
