// Shows the latest throw, and nothing while it may be out of date. With ?seconds=N each one fades.

import { follow } from "/static/js/live.js";

const main = document.querySelector("main");
const seconds = Number(new URLSearchParams(location.search).get("seconds"));
let shown, fading;

function show({ card }) {
  if (card === shown) return;
  // A throw from before the page opened has had its time.
  main.classList.toggle("over", seconds > 0 && shown === undefined);
  main.innerHTML = shown = card;
  clearTimeout(fading);
  if (seconds > 0) fading = setTimeout(() => main.classList.add("over"), seconds * 1000);
}

// A picture that has been deleted to make room.
main.addEventListener("error", ({ target }) => target.remove(), true);
follow("overlay", { show, stale: (stale) => main.classList.toggle("stale", stale) });
