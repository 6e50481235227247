// The spellbook's forms, and pasted monsters. Each is previewed as it is typed, and kept on this phone until saved.

import { send } from "./api.js";
import { bodyOf } from "./forms.js";
import { closePanel, openPanel, toast } from "./panels.js";
import { keep, recall } from "./saved.js";

const PAUSE_MS = 250;
const panel = document.querySelector("#panel");
let waiting;
let turn = 0;

const keyOf = (form) => `draft-${form.dataset.draft}`;
const fieldsIn = (place) => [...place.querySelectorAll(":is(input, select, textarea)[name]")];
const ticks = (field) => ["checkbox", "radio"].includes(field.type);
// Fields of one name are told apart by what they offer.
const idOf = (field) => JSON.stringify([field.name, ticks(field) ? field.value : field.options?.[0].value]);
const draftOf = (form) => JSON.parse(recall(keyOf(form)) || "{}");

function note(form) {
  const fields = fieldsIn(form).map((field) => [idOf(field), ticks(field) ? field.checked : field.value]);
  keep(keyOf(form), JSON.stringify(Object.fromEntries(fields)));
}

function restore(form, place) {
  const draft = draftOf(form);
  for (const field of fieldsIn(place)) {
    const value = draft[idOf(field)];
    if (value === undefined || (field.options && ![...field.options].some((each) => each.value === value))) continue;
    field[ticks(field) ? "checked" : "value"] = value;
  }
}

function refuse(form, words, clash = false) {
  const line = form.querySelector("[data-refusal]");
  line.textContent = words;
  line.hidden = !words;
  form.querySelector("[data-overwrite]")?.toggleAttribute("hidden", !clash);
}

async function preview(form) {
  if (!form.dataset.previews) return;
  const asked = ++turn;
  const answer = await send(form.dataset.previews, bodyOf(form, null)).catch((error) => ({ problem: error.message }));
  if (asked !== turn) return;
  const place = form.querySelector("[data-shows]");
  if (answer.problem) {
    place.replaceChildren(Object.assign(document.createElement("p"), { className: "notice warning", textContent: answer.problem }));
  } else {
    const focused = place.contains(document.activeElement) && document.activeElement.dataset.answer;
    const open = [...place.querySelectorAll("details[id][open]")].map((each) => each.id);
    place.innerHTML = answer.html;
    restore(form, place);
    for (const each of place.querySelectorAll("details[id]")) each.open ||= open.includes(each.id);
    if (focused) place.querySelector(`[data-answer="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }
}

function changed(form, field) {
  note(form);
  refuse(form, "");
  if (field.closest("[data-shows]")) return;
  clearTimeout(waiting);
  waiting = setTimeout(() => preview(form), PAUSE_MS);
}

// The server reads the list again with each answer, so the preview shows what it changes.
function answer(control) {
  const { form } = control;
  const answers = { ...JSON.parse(form.elements.answers.value), [control.dataset.answer]: control.value };
  form.elements.answers.value = JSON.stringify(answers);
  note(form);
  refuse(form, "");
  preview(form);
}

async function save(form, submitter) {
  const answer = await send(form.dataset.saves, bodyOf(form, submitter));
  if (answer.clash) return refuse(form, answer.clash, true);
  clearTimeout(waiting);
  keep(keyOf(form), "");
  if (form.dataset.back) await openPanel(form.dataset.back);
  else closePanel();
  toast(form.dataset.done);
}

async function open(picker) {
  const box = picker.form.elements[picker.dataset.opens];
  box.value = await picker.files[0].text();
  picker.value = "";
  changed(picker.form, box);
}

function discard(form) {
  keep(keyOf(form), "");
  form.reset();
  form.elements.was?.setAttribute("value", form.dataset.was);
  form.querySelector("[data-resumed]").hidden = true;
  refuse(form, "");
  preview(form);
}

function resume() {
  const form = panel.querySelector("[data-draft]:not([data-was])");
  if (!form) return;
  form.dataset.was = form.elements.was?.value ?? "";
  const kept = Boolean(recall(keyOf(form)));
  form.querySelector("[data-resumed]").hidden = !kept;
  restore(form, form);
  if (kept || form.elements["spell.name"]?.value) preview(form);
}

new MutationObserver(resume).observe(panel, { childList: true });

panel.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.draft && target.name) changed(target.form, target);
});
panel.addEventListener("change", ({ target }) => target.dataset.opens && target.files[0] && open(target));
panel.addEventListener("click", ({ target }) => target.closest("[data-discard]") && discard(target.closest("form")));
panel.addEventListener("change", ({ target }) => target.dataset.answer && answer(target));
panel.addEventListener("click", ({ target }) => target.matches("button[data-answer]") && answer(target));
panel.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.draft) return;
  event.preventDefault();
  save(form, event.submitter).catch((error) => refuse(form, error.message));
});
