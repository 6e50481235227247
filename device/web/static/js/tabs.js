// The sections of a phone's view. The history is fetched only while it is looked at.

import { fromServer } from "./panels.js";

const main = document.querySelector(".tabs");
const past = document.querySelector("#past");
let paged = false;
let turn = 0;

async function loadHistory(before = "") {
  const asked = ++turn;
  const html = await fromServer(`/panels/history?before=${before}`);
  if (asked !== turn) return;
  paged = before !== "";
  if (paged) past.querySelector("[data-older]").outerHTML = html;
  else past.innerHTML = html;
  for (const time of past.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { weekday: "short", hour: "numeric", minute: "2-digit" });
  }
}

export function showOlder(button) {
  return loadHistory(button.dataset.older);
}

// Someone who has gone back through the pages is left where they are.
export function refreshHistory() {
  if (main?.dataset.showing === "history" && !paged) loadHistory().catch(() => {});
}

export async function showTab(name) {
  if (!main) return;
  main.dataset.showing = name;
  for (const tab of document.querySelectorAll(".top [data-tab]")) {
    tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  }
  scrollTo(0, 0);
  if (name === "history") await loadHistory();
}

// On a wide screen the table is always in sight, and the other section may stay.
export function showTable() {
  if (document.querySelector("#table")?.offsetParent === null) showTab("table");
  scrollTo(0, 0);
}
