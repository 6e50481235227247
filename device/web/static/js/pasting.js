// A pasted list is previewed as it is typed, and kept until it has been added.

import { send } from "./api.js";
import { keep, recall } from "./saved.js";

const PAUSE_MS = 200;
let waiting;
let turn = 0;

async function preview(form) {
  const asked = ++turn;
  const { text, room } = form.elements;
  const place = form.querySelector("[data-previewed]");
  try {
    const { html } = await send(form.dataset.preview, { text: text.value, room: room.value });
    if (asked === turn) place.innerHTML = html;
  } catch (error) {
    const problem = Object.assign(document.createElement("p"), { className: "notice danger", textContent: error.message });
    if (asked === turn) place.replaceChildren(problem);
  }
}

export function resumePasting(panel) {
  const form = panel.querySelector("[data-preview='/panels/paste']");
  if (!form) return;
  form.elements.text.value = recall("monsters");
  preview(form);
  form.addEventListener("input", ({ target }) => {
    if (target.type === "checkbox") return;
    keep("monsters", form.elements.text.value);
    clearTimeout(waiting);
    waiting = setTimeout(() => preview(form), PAUSE_MS);
  });
}

export function forgetPasted() {
  keep("monsters", "");
}
