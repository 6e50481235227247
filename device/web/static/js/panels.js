// The panel that slides up over a view, and the line that reports how a tap went.

import { fragment } from "./api.js";
import { wireDivider } from "./divider.js";
import { focusTwin } from "./focus.js";
import { fillChip, remember } from "./forms.js";
import "./picked.js";
import "./safari.js";
import { seat } from "./seat.js";

const panel = document.querySelector("#panel");
const toastLine = document.querySelector("#toast");
let fading;

// `offer` is a button that puts right what the tap did.
export function toast(words, kind = "", offer = undefined) {
  // An open panel covers everything outside it.
  (panel.open ? panel : document.body).append(toastLine);
  toastLine.replaceChildren(...[words, offer].filter(Boolean));
  toastLine.className = offer ? "offering" : kind;
  clearTimeout(fading);
  if (words && kind !== "busy") fading = setTimeout(() => toast(""), kind === "failed" || offer ? 9000 : 2500);
}

export function fromServer(path) {
  const url = new URL(path, location);
  url.searchParams.set("view", document.body.dataset.view);
  url.searchParams.set("by", seat());
  return fragment(url);
}

// Nobody attacks or challenges themselves, though they may cast a spell on themselves.
function hideOwnSide() {
  const own = panel.querySelector(".first :checked")?.dataset.for;
  for (const each of panel.querySelectorAll(".second [data-for]")) each.hidden = !!own && each.dataset.for === own;
}

export async function openPanel(path) {
  const html = await fromServer(path);
  toast("");
  panel.innerHTML = html;
  panel.classList.toggle("steady", !!panel.querySelector(".request-form"));
  panel.querySelectorAll("[data-changes]").forEach(remember);
  hideOwnSide();
  wireDivider();
  if (!panel.open) panel.showModal();
  panel.querySelector("#panel-title").focus();
  panel.scrollTop = 0;
}

export async function renewPanel(path, tapped) {
  const html = await fromServer(path);
  if (!panel.open || panel.querySelector("[data-stays]")?.dataset.stays !== path) return;
  toast("");
  panel.innerHTML = html;
  focusTwin(panel, tapped);
}

export function closePanel() {
  panel.close();
  toast("");
}

export function rethink() {
  panel.querySelector(".first :checked").checked = false;
}

panel.addEventListener("input", (event) => event.target.dataset.fills && fillChip(event.target));
panel.addEventListener("input", ({ target }) => {
  if ("picksRow" in target.dataset) target.closest("[data-row]").querySelector("[type=radio]").checked = true;
});
panel.addEventListener("change", hideOwnSide);
panel.addEventListener("click", (event) => {
  if (event.target === panel && event.clientY < panel.getBoundingClientRect().top) closePanel();
});
