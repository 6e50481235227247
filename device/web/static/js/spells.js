// Casting, and the spellbook's list: odds for the spell chosen, finding one, and who knows it.

import { send } from "./api.js";
import "./drafts.js";
import { fromServer, toast } from "./panels.js";

const panel = document.querySelector("#panel");

async function showChosen(radio) {
  const place = panel.querySelector("[data-chosen-spell]");
  const targets = panel.querySelectorAll(".second .chip");
  place.replaceChildren();
  for (const chip of targets) setChance(chip, "");
  panel.scrollTop = 0;
  const query = new URLSearchParams(JSON.parse(radio.value));
  const html = await fromServer(`${place.dataset.chosenSpell}&${query}`);
  if (!radio.checked) return;
  place.innerHTML = html;
  const chances = new Map([...place.querySelectorAll("data")].map((each) => [each.value, each.textContent]));
  for (const chip of targets) setChance(chip, chances.get(chip.value) ?? "");
}

function setChance(chip, chance) {
  chip.dataset.chance = chance;
  chip.setAttribute("aria-description", chance && `${chance} to work`);
}

async function learn(box) {
  try {
    await send("/api/v1/events", { ...JSON.parse(box.dataset.learns), known: box.checked });
  } catch (error) {
    box.checked = !box.checked;
    throw error;
  }
  await showSecrets();
}

// A tick can change which spells are secret. Only the tags are redrawn, so nothing moves.
async function showSecrets() {
  const { secret_spells: secrets } = JSON.parse(await fromServer("/api/v1/state"));
  for (const tag of panel.querySelectorAll("[data-secret]")) tag.hidden = !secrets.includes(tag.dataset.secret);
}

function find(box) {
  const wanted = box.value.trim().toLowerCase();
  for (const each of panel.querySelectorAll(box.dataset.finds)) {
    each.hidden = !each.textContent.toLowerCase().includes(wanted);
  }
}

const failed = (error) => toast(error.message, "failed");

panel.addEventListener("input", ({ target }) => target.dataset.finds && find(target));
panel.addEventListener("change", ({ target }) => {
  if (target.dataset.learns) learn(target).catch(failed);
  if (target.matches(".cast .first [type=radio]")) showChosen(target).catch(failed);
});
// In a form, Enter would save it.
panel.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.dataset.finds) event.preventDefault();
});
