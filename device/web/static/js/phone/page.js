// The camera phone's page: films for as long as it may, and starts again by itself when it can.

import { aimer } from "./aim.js";
import { letSleep, stayAwake } from "./awake.js";
import { closeCamera, openCamera, track } from "./camera.js";
import { moving } from "./movement.js";
import { film } from "./session.js";
import { Stop, begin, invited, pause } from "./table.js";

const RETRY_MS = 1000;
const STARTING = "Sending the first picture…";
const FILMING = "This phone is the camera. Throw whenever you like.";
const WORDS = {
  hidden: "Starting again…",
  over: "Starting again…",
  turned: "The picture turned. Lock this phone's rotation, so that it stays put.",
  moved: "Put the phone in its place. It starts once it is still.",
  blocked: "The camera gives no picture. End any call, and close other apps that use it.",
  unreachable: "Cannot reach the table. Check the Wi-Fi, and that Skulltray is running. If this lasts, reload the page.",
  uninvited: "Scan the code on the game master's Camera page with this phone.",
  denied: "This page may not use the camera. Allow it in the browser's settings for this site.",
  "no-camera": "This device has no camera.",
  "no-access": "This browser gives pages no camera. Open the code in the phone's own browser.",
};
// The table is told of these, and the others wait for a tap.
const PAUSES = ["hidden", "turned", "moved", "blocked"];
const FINAL = ["unpaired", "superseded", "uninvited", "denied", "no-camera", "no-access"];

const [state, again, dim, dimmed] = ["#state", "#retry", "#dim", "#dimmed"].map((id) => document.querySelector(id));
const next = (target, type) => new Promise((resume) => target.addEventListener(type, resume, { once: true }));
const wait = (ms) => new Promise((resume) => setTimeout(resume, ms));

function show(name, words) {
  document.body.dataset.state = name;
  if (state.textContent !== words) state.textContent = words;
  dimmed.textContent = name === "filming" ? "Filming. Tap to see the view." : words;
  again.hidden = name !== "stopped";
}

async function oneSession() {
  if (!invited()) throw new Stop("uninvited");
  await openCamera();
  stayAwake();
  // While it tries again, the words of what went wrong stay.
  if (document.body.dataset.state !== "waiting") show("waiting", STARTING);
  const session = await begin();
  const onLook = aimer();
  const stop = moving() ? new Stop("moved") : await film(session, onLook, () => show("filming", FILMING));
  if (PAUSES.includes(stop.code)) pause(session, stop.code);
  throw stop;
}

async function recoverFrom({ code, message }) {
  const final = FINAL.includes(code);
  show(final ? "stopped" : "waiting", WORDS[code] ?? message);
  if (final) {
    closeCamera();
    letSleep();
    dimmed.hidden = true;
    // Scanning a new code may change only the part of this tab's address after the #.
    return Promise.race([next(again, "click"), next(window, "hashchange")]);
  }
  if (code !== "over") await wait(RETRY_MS);
  // A camera that the phone has muted comes back by itself. One that has frozen is opened afresh.
  if (code === "blocked" && !document.hidden && !track()?.muted) closeCamera();
  while (moving()) await wait(RETRY_MS / 4);
}

dim.addEventListener("click", () => (dimmed.hidden = false));
dimmed.addEventListener("click", () => (dimmed.hidden = true));

for (;;) {
  while (document.hidden) await next(document, "visibilitychange");
  await oneSession().catch(recoverFrom);
}
