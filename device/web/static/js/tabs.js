// The sections of a phone's view. The history is fetched only while it is looked at.

import { fromServer } from "./panels.js";

const main = document.querySelector(".tabs");
const past = document.querySelector("#past");
let throws = "";
let turn = 0;

const DAY = { weekday: "short", day: "numeric", month: "short", year: "numeric" };
const TIME = { hour: "numeric", minute: "2-digit" };

async function loadHistory() {
  const asked = ++turn;
  const html = await fromServer(`/panels/history?throws=${throws}`);
  if (asked !== turn) return;
  const focused = past.contains(document.activeElement) && { ...document.activeElement.dataset };
  const count = past.querySelectorAll("button").length;
  past.innerHTML = html;
  // "Older throws" hands the keyboard to the first throw that it brought.
  const buttons = [...past.querySelectorAll("button")];
  const heir = focused.older ? buttons[count - 1] : buttons.find((each) => each.dataset.panel === focused.panel);
  if (focused) heir?.focus({ preventScroll: true });
  for (const time of past.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], "day" in time.dataset ? DAY : TIME);
  }
}

export function showOlder(button) {
  throws = button.dataset.older;
  return loadHistory();
}

export function refreshHistory() {
  if (main?.dataset.showing === "history") loadHistory().catch(() => {});
}

export async function showTab(name) {
  if (!main) return;
  main.dataset.showing = name;
  for (const tab of document.querySelectorAll(".top [data-tab]")) {
    tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  }
  scrollTo(0, 0);
  throws = "";
  if (name === "history") await loadHistory();
}

// On a wide screen the table is always in sight, and the other section may stay.
export function showTable() {
  if (document.querySelector("#table")?.offsetParent === null) showTab("table");
  scrollTo(0, 0);
}
