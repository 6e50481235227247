// The requests that this phone asked for. The key of the asking lets it cancel them.

import { keep, recall } from "./saved.js";

const MOST = 10;
const asked = () => JSON.parse(recall("asked") || "[]");

export function noteAsked(id, key) {
  keep("asked", JSON.stringify([...asked(), [id, key]].slice(-MOST)));
  showAsked();
}

export function showAsked() {
  const keys = new Map(asked());
  for (const button of document.querySelectorAll("[data-asked]")) {
    const key = keys.get(Number(button.dataset.asked));
    button.hidden = !key;
    if (key) button.dataset.body = JSON.stringify({ ...JSON.parse(button.dataset.body), asked_with: key });
  }
}
