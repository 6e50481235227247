// What taps do. The server's HTML says which, with a data attribute.

import { newKey, save, send, upload } from "./api.js";
import { noteAsked } from "./asked.js";
import { bodyOf, step } from "./forms.js";
import { closePanel, openPanel, renewPanel, rethink, toast } from "./panels.js";
import { seat, sit } from "./seat.js";
import { moveUp } from "./sorting.js";
import { showOlder, showTab, showTable } from "./tabs.js";
import { isSecondTap } from "./taps.js";

const photo = document.querySelector("#photo");
let photoFor = {};

const AFTERWARDS = {
  reload: () => location.reload(),
  lesson: () => location.assign("/master/dice"),
  table: showTable,
  sit: (answer) => ["", "0"].includes(seat()) && sit(answer.id),
};

async function post(element, body) {
  const { post: path, method, confirm: question, then, done, offer, everyTap } = element.dataset;
  if (question && !confirm(question)) return;
  if (then === "reload") dispatchEvent(new Event("leaving"));
  const answer = await send(path, everyTap === undefined ? body : { ...body, key: newKey() }, method);
  if (["ask", "repeat"].includes(body.type)) noteAsked(answer.id, answer.key);
  // A figure's panel stays up while its counters are stepped.
  const stays = everyTap !== undefined && element.closest("[data-stays]");
  if (stays) return renewPanel(stays.dataset.stays, element);
  closePanel();
  AFTERWARDS[then]?.(answer);
  if (done) toast(done, "", offer && offered(offer, answer));
}

function offered(template, answer) {
  const button = document.querySelector(template).content.firstElementChild.cloneNode(true);
  if ("undoes" in button.dataset) button.dataset.body = JSON.stringify({ type: "undo", event: answer.id });
  return button;
}

const TAPS = {
  "button[data-post]": (button) => post(button, JSON.parse(button.dataset.body ?? "{}")),
  "[data-panel]": (button) => openPanel(button.dataset.panel),
  "[data-save]": (button) => save(button.dataset.save).then(() => toast(button.dataset.done)),
  "[data-tab]": (button) => showTab(button.dataset.tab),
  "[data-older]": showOlder,
  "[data-close]": closePanel,
  "[data-step]": step,
  "[data-rethink]": rethink,
  "[data-move-up]": moveUp,
  "[data-photo]": (button) => {
    photoFor = { ...button.dataset };
    // Without this, Android offers only the gallery.
    if ("capture" in photoFor) photo.setAttribute("capture", "environment");
    else photo.removeAttribute("capture");
    photo.click();
  },
  "[data-print]": () => print(),
  "[data-sit]": (button) => {
    sit(button.dataset.sit);
    showTable();
  },
};

async function reporting(work) {
  try {
    await work();
  } catch (error) {
    toast(error.message, "failed");
  }
}

document.addEventListener("click", (event) => {
  if (isSecondTap(event) && event.target.closest(".scores button")) event.preventDefault();
  for (const [selector, act] of Object.entries(TAPS)) {
    const element = event.target.closest(selector);
    if (!element) continue;
    // By the second half of a double tap, another button may be under the finger.
    const repeats = element.matches("[data-step], [data-every-tap], [data-move-up]");
    if (!isSecondTap(event) || repeats) reporting(() => act(element));
    return;
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.post) reporting(() => post(form, bodyOf(form, event.submitter)));
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("#panel [data-upload]") || !target.files[0]) return;
  reporting(async () => {
    await upload(target.dataset.upload, target.files[0]).finally(() => (target.value = ""));
    closePanel();
    showTable();
    toast("The campaign is open.");
  });
});

photo?.addEventListener("change", () =>
  reporting(async () => {
    const [file] = photo.files;
    if (!file) return;
    closePanel();
    showTable();
    toast("Reading the photo…", "busy");
    await upload("/api/v1/photos", file, photoFor.photo).finally(() => (photo.value = ""));
    toast("");
    if (photoFor.thenPanel) await openPanel(photoFor.thenPanel);
  }),
);
