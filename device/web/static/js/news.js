// Tells screen readers what has happened, and on request the whole room.

import { toast } from "./panels.js";
import { keep, recall } from "./saved.js";

const announcer = document.querySelector("#announcer");
const toggle = document.querySelector("[data-speak]");
const lines = () => [...document.querySelectorAll("[data-region=news] p")];
const idOf = (line) => `${line.dataset.about} ${line.textContent}`;
let told = new Set(lines().map(idOf));
// After each load, a browser lets a page speak only once it has done so in answer to a tap.
let mayTalk = false;

const aloud = () => "speechSynthesis" in window && !!recall("aloud");
const showToggle = () => toggle.setAttribute("aria-pressed", aloud() && mayTalk);

function talking() {
  if (aloud() && !mayTalk) toast("");
  mayTalk = true;
  showToggle();
}

function speak(words) {
  if (!words || !aloud()) return;
  speechSynthesis.cancel();
  // A television's browser may need no tap.
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: "en", onstart: talking }));
}

export function announce() {
  const fresh = lines().filter((line) => !told.has(idOf(line)));
  told = new Set(lines().map(idOf));
  if (!fresh.length) return;
  const words = fresh.map((line) => line.textContent).join(" ");
  announcer.replaceChildren(Object.assign(document.createElement("p"), { textContent: words }));
  // The game master's phone must not read out a secret.
  speak(fresh.filter((line) => !("secret" in line.dataset)).map((line) => line.textContent).join(" "));
}

toggle.hidden = !("speechSynthesis" in window);
showToggle();
if (aloud()) toast("Tap anywhere to hear results again.", "busy");

// On the way down, so that the toast is gone before whatever was tapped shows its own.
addEventListener(
  "click",
  ({ target }) => {
    const toggled = toggle.contains(target);
    if (!toggled && (mayTalk || !aloud())) return;
    if (mayTalk || !aloud()) keep("aloud", aloud() ? "" : "yes");
    talking();
    speak(toggled ? "Results will be read aloud." : " ");
  },
  true,
);
