// Helps to aim: rings the dice that the table finds, and lists what to change.

import { video } from "./camera.js";
import { aim } from "./table.js";

// Long enough after a throw for the table to have read it first.
const STILL_MS = 1000;
const RESTLESS_MS = 4000;
const SLOW_PICTURE_MS = 150;
const SHAKY = "The picture keeps changing. Rest the phone on something firm, away from any screen.";
const SLOW = "Pictures go slowly, so throws may be missed. Move nearer the router, or use its 5 GHz band.";

const [list, found, row] = ["#checks", "#found", "#check"].map((id) => document.querySelector(id));

function item({ name, good, words }) {
  const made = row.content.firstElementChild.cloneNode(true);
  made.className = good ? "good" : "bad";
  made.querySelector("b").textContent = name;
  made.querySelector("small").textContent = words;
  return made;
}

function ring({ x, y, size }) {
  const circle = document.createElementNS(found.namespaceURI, "circle");
  for (const [name, value] of Object.entries({ cx: x, cy: y, r: 0.8 * size })) circle.setAttribute(name, value);
  return circle;
}

// Gives what a session calls at each look. The table is asked once each time the view comes to rest.
export function aimer() {
  let [checked, asking, askedAt] = [false, false];
  found.replaceChildren();
  list.replaceChildren();
  list.hidden = true;

  async function check(time, steady, pictureMs) {
    [checked, asking, askedAt] = [steady, true, time];
    const report = await aim().catch(() => null);
    asking = false;
    if (!report) return;
    const checks = [...report.checks, { name: "Steadiness", good: steady, words: steady ? "The picture is steady." : SHAKY }];
    if (pictureMs > SLOW_PICTURE_MS) checks.push({ name: "Wi-Fi", good: false, words: SLOW });
    list.replaceChildren(...checks.sort((one, other) => one.good - other.good).map(item));
    list.hidden = false;
    found.setAttribute("viewBox", `0 0 1 ${video.videoHeight / video.videoWidth}`);
    found.replaceChildren(...(checked ? report.dice.map(ring) : []));
  }

  return ({ time, stillMs, pictureMs }) => {
    const steady = stillMs >= STILL_MS;
    if (!steady && checked) {
      [checked, askedAt] = [false, time];
      found.replaceChildren();
    }
    askedAt ??= time;
    const due = steady ? !checked : time - askedAt > RESTLESS_MS;
    if (due && !asking && document.querySelector("#dimmed").hidden) check(time, steady, pictureMs);
  };
}
