// What every screen needs to talk to Fray, and to show its answers.

/** A request that Fray would not carry out, or never got. Its message is for the GM. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status 0 if Fray was not reached */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * Posts a form's fields. It throws a Refusal unless all went well.
 * @param {string} address
 * @param {Record<string, string> | URLSearchParams | FormData} [fields]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function post(address, fields = {}, signal = undefined) {
  const body = new URLSearchParams(/** @type {Record<string, string>} */ (fields));
  let response;
  try {
    response = await fetch(address, { method: "POST", body, signal });
  } catch (error) {
    throw signal?.aborted ? error : new Refusal("Fray cannot be reached. Is it still running?", 0);
  }
  if (!response.ok) {
    const words = (await response.text()).trim();
    throw new Refusal(words.charAt(0).toUpperCase() + words.slice(1), response.status);
  }
  return response;
}

/**
 * Yields each line of JSON in a response as it comes.
 * @param {Response} response
 * @returns {AsyncGenerator<any>}
 */
export async function* linesOf(response) {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

/**
 * Returns an element that the page must have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

let toastTimer = 0;

/**
 * Shows a message for a few seconds.
 * @param {string} text
 * @param {"" | "good" | "warning" | "danger"} [tone]
 */
export function toast(text, tone = "") {
  const element = find("#toast", HTMLElement);
  element.textContent = text;
  element.className = `toast ${tone}`;
  element.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.hidden = true), 3000 + 40 * text.length);
}

/** @param {string} text "" while all is well */
function showConnection(text) {
  const element = find("#connection", HTMLElement);
  element.textContent = text;
  element.hidden = !text;
  document.body.classList.toggle("offline", Boolean(text));
}

const longestSilence = 40_000;
const retryDelay = 1000;
const refusedText = document.body.classList.contains("screen-players")
  ? "This link has been replaced, or too many are watching. Ask the GM for the newest link."
  : "Fray has been started again, or too many pages are open. Use the newest address that it printed.";
const lostText = document.body.classList.contains("screen-players")
  ? "Out of touch with Fray. Trying again…"
  : "Out of touch with Fray. Trying again… If it has stopped, “fray serve --resume” returns to this game.";

/**
 * Follows a stream of events, and connects again whenever it is lost. Each connection starts with the whole
 * present state. A hidden tab lets go of its connection, as a browser allows only six to one server.
 * @param {string} address
 * @param {Record<string, (data: string) => void>} handlers by the event's name
 * @returns {() => void} stops listening
 */
export function listen(address, handlers) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;

  /** @param {number} delay */
  function connectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }

  function disconnect() {
    clearTimeout(timer);
    source?.close();
  }

  function connect() {
    disconnect();
    if (document.hidden) return;
    const opened = new EventSource(address);
    source = opened;
    connectIn(longestSilence);
    opened.onopen = () => showConnection("");
    opened.onerror = () => {
      const refused = opened.readyState === EventSource.CLOSED;
      opened.close();
      showConnection(refused ? refusedText : lostText);
      connectIn(refused ? 10 * retryDelay : retryDelay);
    };
    for (const name of ["beat", ...Object.keys(handlers)]) {
      opened.addEventListener(name, (event) => {
        connectIn(longestSilence);
        handlers[name]?.(event.data);
      });
    }
  }

  const stopped = new AbortController();
  const { signal } = stopped;
  document.addEventListener("visibilitychange", connect, { signal });
  window.addEventListener("online", connect, { signal });
  window.addEventListener("beforeunload", () => source && (source.onerror = () => connectIn(retryDelay)), { signal });
  connect();
  return () => {
    stopped.abort();
    disconnect();
  };
}

/**
 * Makes an element's contents match some HTML from Fray, changing only what differs. So focus, scrolling,
 * what has been typed, and open details and dialogs all stay. Siblings are matched by id, or else by
 * position: give an id to whatever may move. An element with data-keep is left as it is.
 * @param {Element} element
 * @param {string} html
 */
export function swap(element, html) {
  const focused = document.activeElement;
  const parsed = document.createElement("template");
  parsed.innerHTML = html;
  matchChildren(element, parsed.content);
  if (focused && focused !== document.activeElement) {
    const again = focused.isConnected ? focused : document.getElementById(focused.id);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }
}

/** @param {Node} node */
function idOf(node) {
  return node instanceof Element ? (node.getAttribute("id") ?? "") : "";
}

/** @param {Element} parent @param {ParentNode} model */
function matchChildren(parent, model) {
  const wanted = [...model.childNodes];
  const wantedIds = new Set(wanted.map(idOf));
  /** @type {Map<string, ChildNode>} */
  const byId = new Map();
  for (const child of [...parent.childNodes].filter(idOf)) {
    if (wantedIds.has(idOf(child))) byId.set(idOf(child), child);
    else child.remove();
  }

  let next = parent.firstChild;
  for (const want of wanted) {
    const old = idOf(want) ? byId.get(idOf(want)) : next;
    const fits = old && old.nodeName === want.nodeName && idOf(old) === idOf(want);
    if (fits) match(old, want);
    if (fits && old === next) next = old.nextSibling;
    else parent.insertBefore(fits ? old : want, next);
  }
  while (next) {
    const surplus = next;
    next = next.nextSibling;
    surplus.remove();
  }
}

/** @param {Node} node @param {Node} model */
function match(node, model) {
  if (node.isEqualNode(model)) return;
  if (!(node instanceof Element && model instanceof Element)) {
    node.nodeValue = model.nodeValue;
    return;
  }
  if (node.hasAttribute("data-keep")) return;
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !model.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  matchChildren(node, model);
}
