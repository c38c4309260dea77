// How the bench talks to Fray.

import { linesOf, post, Refusal, toast } from "../web/web.js";

/** @typedef {{name: string, text: string, params: Record<string, string>}} Setup */

/**
 * @param {string} what
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(what, request, signal = undefined) {
  const response = await post(`bench/${what}`, { request: JSON.stringify(request) }, signal);
  return response.json();
}

/**
 * Yields each line of an answer as it comes.
 * @param {string} what
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<any>}
 */
export async function* follow(what, request, signal) {
  const response = await post(`bench/${what}`, { request: JSON.stringify(request) }, signal);
  yield* linesOf(response);
}

/**
 * Returns a function that does a task, and once more afterwards if it is called meanwhile.
 * @param {() => Promise<void>} task
 * @returns {() => Promise<void>} settles when the task has caught up
 */
export function oneAtATime(task) {
  /** @type {Promise<void> | undefined} */
  let running;
  let wanted = false;
  async function catchUp() {
    try {
      while (wanted) {
        wanted = false;
        await task();
      }
    } finally {
      running = undefined;
    }
  }
  return () => {
    wanted = true;
    running ??= catchUp();
    return running;
  };
}

/**
 * Returns a listener that shows why its action was refused. A second click does nothing while the first is at work.
 * @param {(event: Event) => Promise<void>} action
 * @returns {(event: Event) => Promise<void>}
 */
export function deed(action) {
  let busy = false;
  return async (event) => {
    if (busy) return;
    busy = true;
    try {
      await action(event);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      toast(error.message, "danger");
    } finally {
      busy = false;
    }
  };
}

/**
 * Returns the element that an event happened in, if it matches.
 * @param {Event} event
 * @param {string} selector
 */
export function source(event, selector) {
  const element = event.target instanceof Element ? event.target.closest(selector) : null;
  return element instanceof HTMLElement ? element : null;
}
