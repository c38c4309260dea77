// The GM's page for the players' link.

import { find, listen, post, Refusal, swap, toast } from "../web/web.js";

const address = () => find("#address", HTMLElement);

/** What each button does, by its id. @type {Record<string, (button: HTMLElement) => Promise<void> | void>} */
const actions = {
  async figures(button) {
    const allowed = String(button.getAttribute("aria-checked") !== "true");
    await post("link/figures", { allowed, revision: button.dataset.revision ?? "" });
  },
  renew() {
    find("#confirm", HTMLDialogElement).showModal();
  },
  async "renew-now"() {
    await post("link/renew", { link: address().textContent ?? "" });
    toast("The old link no longer works.", "good");
  },
  async copy() {
    getSelection()?.selectAllChildren(address());
    await navigator.clipboard.writeText(address().textContent ?? "").then(
      () => toast("Copied.", "good"),
      () => toast("The browser would not copy it. It is selected, for you to copy.", "warning"),
    );
  },
};

document.addEventListener("click", async (event) => {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  const isDoubleClick = event.detail > 1;
  if (!button || isDoubleClick) return;
  try {
    await actions[button.id]?.(button);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message, "warning");
  }
});

listen("link/events", {
  addresses: (html) => swap(find("#addresses", HTMLElement), html),
  switch: (html) => swap(find("#switch", HTMLElement), html),
});
