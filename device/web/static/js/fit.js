// Nobody scrolls a television, so the shared view shrinks its words until they all fit.

const SMALLEST = 0.3;
const SMALLEST_WHOLE = 0.8;
const STEP = 0.05;
const MOST_FOR_PARTY = 0.36;
const shared = document.querySelector(".shared");

function shrink(name, overflows) {
  for (let scale = 1; scale > SMALLEST; scale -= STEP) {
    shared.style.setProperty(name, scale.toFixed(2));
    if (!overflows()) return;
  }
}

export function fit() {
  if (!shared) return;
  const [party, calls] = [shared.querySelector("[data-region=party]"), shared.querySelector(".calls")];
  shrink("--party-scale", () => party.offsetHeight > MOST_FOR_PARTY * innerHeight);
  const overflows = () => calls.scrollHeight > calls.clientHeight;
  // What matters least goes before the rest gets too small to read across a room.
  shared.classList.remove("crowded");
  shared.style.setProperty("--calls-scale", SMALLEST_WHOLE);
  shared.classList.toggle("crowded", overflows());
  shrink("--calls-scale", overflows);
}

addEventListener("resize", fit);
document.fonts.ready.then(fit);
