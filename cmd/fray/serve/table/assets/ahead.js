// Fetches what Fray works out in the background, and shows each part as it comes.

import { swap } from "../web/web.js";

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
    if (response.ok && response.body) await readLines(response.body, show);
  } catch {
    // It has been replaced, or Fray has gone. What it would have filled stays marked as stale.
  }
}

/** @param {NonNullable<Response["body"]>} body @param {(line: string) => void} take */
async function readLines(body, take) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop() ?? "";
    lines.forEach(take);
  }
}

/** @param {string} line */
function show(line) {
  /** @type {{id: string, html: string}} */
  const { id, html } = JSON.parse(line);
  const element = document.getElementById(id);
  if (!element) return;
  swap(element, html);
  element.classList.remove("stale");
}
