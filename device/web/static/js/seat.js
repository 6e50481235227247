// Which character this phone plays. Every player gets the same page, and this picks out their part.

import { keep, recall } from "./saved.js";

const WATCHING = "0";

// Another campaign, or another data folder, has other characters under the same ids.
const place = () => `seat-${document.querySelector("[data-campaign]")?.dataset.campaign}`;

export function seat() {
  const saved = document.body.dataset.view === "player" ? recall(place()) : WATCHING;
  const exists = [...document.querySelectorAll("[data-seat]")].some((each) => each.dataset.seat === saved);
  return exists || saved === WATCHING ? saved : "";
}

export function showSeat() {
  const own = seat();
  for (const each of document.querySelectorAll("[data-seat]")) each.hidden = each.dataset.seat !== own;
  for (const each of document.querySelectorAll("[data-who]")) {
    each.classList.toggle("mine", own !== "" && each.dataset.who === own);
  }
}

export function sit(id) {
  keep(place(), String(id));
  showSeat();
}
