// Shows a lesson's groups as dice are thrown, and has the table keep each tap and letter at once.

import { newKey, send } from "./api.js";
import { toast } from "./panels.js";
import { showPicked } from "./picked.js";

const POLL_MS = 600;

const form = document.querySelector("#lesson");
const groups = document.querySelector("#groups");
const shown = {};
// Fields that the table has not confirmed, and a count of edits by which to spot stale news.
const unsent = new Set();
let edits = 0;
let sending = false;

function valueOf(field) {
  if (field.type === "radio") return JSON.parse(form.elements[field.name].value);
  return field.type === "number" ? (field.value === "" ? null : Number(field.value)) : field.value;
}

function sendAnswers() {
  const body = { key: newKey(), groups: {} };
  for (const field of unsent) {
    const [, group, part] = field.name.split(".");
    if (!group) body.name = field.value;
    else if (field.validity.valid) (body.groups[group] ??= {})[part] = valueOf(field);
  }
  const headers = { "Content-Type": "application/json" };
  return fetch("/master/lesson/answers", { method: "POST", headers, body: JSON.stringify(body), keepalive: true });
}

// One request at a time, so that they land in order. What fails is tried again at the next poll.
async function keepAnswers() {
  if (sending) return;
  sending = true;
  while (unsent.size) {
    const before = edits;
    const response = await sendAnswers().catch(() => null);
    if (response?.status === 507) toast((await response.json()).error, "failed");
    if (!response?.ok) break;
    if (before === edits++) unsent.clear();
  }
  sending = false;
}

// Fields stay where they are: taking one out, even for a moment, would close the keyboard.
function showGroups(html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const cards = new Map([...fresh.children].map((card) => [card.id, card]));
  for (const old of [...groups.children]) if (!cards.has(old.id)) old.remove();
  form.querySelector(".saving").hidden = !fresh.querySelector(".group");
  [...cards.values()].forEach((card, at) => {
    const old = groups.children[at];
    if (old?.id !== card.id) groups.insertBefore(card, old ?? null);
    else old.querySelector(".renewed").replaceWith(card.querySelector(".renewed"));
  });
}

function showAnswers(answers) {
  for (const field of form.querySelectorAll("input")) {
    const [, group, part] = field.name.split(".");
    const value = group ? answers.groups[group]?.[part] : answers.name;
    if (field.type === "radio") field.checked = JSON.parse(field.value) === value;
    else if (field !== document.activeElement && field.validity.valid) field.value = value ?? "";
  }
  showPicked();
}

async function poll() {
  keepAnswers();
  const before = edits;
  const response = await fetch(`/master/lesson?version=${groups.dataset.version}`);
  const news = await response.json();
  if (response.status === 401 || news.ended) return location.reload();
  if (!response.ok) return;
  if (news.groups !== null) showGroups(news.groups);
  groups.dataset.version = news.version;
  for (const [id, html] of Object.entries({ listening: news.camera, misread: news.misread })) {
    const part = document.getElementById(id);
    if (html === shown[id]) continue;
    const arrives = id in shown && !part.children.length;
    shown[id] = html;
    part.innerHTML = html.trim();
    if (arrives) part.scrollIntoView({ block: "start" });
  }
  if (before === edits && !unsent.size) showAnswers(news.answers);
}

form.addEventListener("input", ({ target }) => {
  edits++;
  unsent.add(target);
  keepAnswers();
});

// Enter means that this name is typed, and not that the lesson is over.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input") || event.isComposing) return;
  event.preventDefault();
  if (matchMedia("(pointer: coarse)").matches) event.target.blur();
});

form.addEventListener("submit", () => {
  form.classList.add("tried");
  groups.querySelector(".group:not(.picked)")?.scrollIntoView({ block: "start" });
});

document.querySelector("#later").addEventListener("click", () =>
  send("/master/lesson/listening", {}, "DELETE").then(
    () => location.assign("/master"),
    (error) => toast(error.message, "failed"),
  ),
);

addEventListener("pagehide", () => unsent.size && sendAnswers());

document.querySelector("#misread > *")?.scrollIntoView();

for (;;) {
  if (!document.hidden) await poll().catch(() => {});
  await new Promise((resume) => setTimeout(resume, POLL_MS));
}
