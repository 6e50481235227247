// A live view: puts each region that the server sends in its place.

import { showAsked } from "./asked.js";
import { fit } from "./fit.js";
import { restoreFocus } from "./focus.js";
import { follow } from "./live.js";
import { announce } from "./news.js";
import { showSeat } from "./seat.js";
import { refreshHistory } from "./tabs.js";

const shown = new Map();

function replace(region, html) {
  const scrolled = region.querySelector(".roster")?.scrollTop;
  region.innerHTML = html;
  if (scrolled) region.querySelector(".roster")?.scrollTo(0, scrolled);
}

// A prompt that has become a question is brought into view. Other tabs have it in the dock.
function showBlocked(before) {
  const blocked = document.querySelector(".prompt.blocked");
  if (blocked?.offsetParent && blocked.textContent !== before) scrollTo(0, 0);
}

function show(regions) {
  const blocked = document.querySelector(".prompt.blocked")?.textContent;
  for (const [name, html] of Object.entries(regions)) {
    if (shown.get(name) !== html) replace(document.querySelector(`[data-region=${name}]`), html);
    shown.set(name, html);
  }
  document.body.dataset.faces = document.querySelector(".sprite[data-faces]").dataset.faces;
  showSeat();
  showAsked();
  restoreFocus();
  showBlocked(blocked);
  fit();
  announce();
  refreshHistory();
}

function stale(isStale) {
  document.querySelector("#stale").hidden = !isStale;
  document.body.dataset.link = isStale ? "stale" : "live";
}

showSeat();
follow(document.body.dataset.view, { show, stale });
