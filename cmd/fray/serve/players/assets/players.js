// Keeps the players' view up to date.

import { find, listen, swap } from "../web/web.js";

const order = find("#order", HTMLElement);

// Nobody can scroll a television, so the list follows the turn. On a phone the list does not scroll, and this does nothing.
function followTurn() {
  const card = order.querySelector("[aria-current]");
  if (!(card instanceof HTMLElement)) return;
  order.scrollTo({ top: card.offsetTop - (order.clientHeight - card.offsetHeight) / 2 });
}

listen("players/events", {
  now: (html) => swap(find("#now", HTMLElement), html),
  latest: (html) => swap(find("#latest", HTMLElement), html),
  log: (html) => swap(find("#log", HTMLElement), html),
  order: (html) => {
    swap(order, html);
    followTurn();
  },
});
