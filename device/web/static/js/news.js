// Tells screen readers what has happened, and on request the whole room.

import { keep, recall } from "./saved.js";

const announcer = document.querySelector("#announcer");
const toggle = document.querySelector("[data-speak]");
const lines = () => [...document.querySelectorAll("[data-region=news] p")];
const idOf = (line) => `${line.dataset.about} ${line.textContent}`;
let told = new Set(lines().map(idOf));

function speak(words) {
  if (!words || !recall("aloud")) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: "en" }));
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
toggle.setAttribute("aria-pressed", !!recall("aloud"));
toggle.addEventListener("click", () => {
  keep("aloud", recall("aloud") ? "" : "yes");
  toggle.setAttribute("aria-pressed", !!recall("aloud"));
  // iOS lets a page speak only after it has done so in answer to a tap.
  speak("Results will be read aloud.");
});
