// Fetches what Fray works out in the background, and shows each part as it comes.

import { linesOf, swap } from "../web/web.js";

/** @type {Map<string, AbortController>} */
const running = new Map();

/**
 * Starts some work in place of the last of its name, which Fray then drops.
 * @param {"odds" | "chances"} name
 * @param {URLSearchParams} fields
 */
export async function lookAhead(name, fields) {
  running.get(name)?.abort();
  const controller = new AbortController();
  running.set(name, controller);
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))); // the click's own result comes first
  try {
    const response = await fetch(`table/${name}?${fields}`, { signal: controller.signal });
    if (!response.ok) return;
    for await (const part of linesOf(response)) show(part);
  } catch {
    // It has been replaced, or Fray has gone. What it would have filled stays marked as stale.
  }
}

/** @param {{id: string, html: string}} part */
function show({ id, html }) {
  const element = document.getElementById(id);
  if (!element) return;
  swap(element, html);
  element.classList.remove("stale");
}
