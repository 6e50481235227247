// Nobody scrolls a television, so the shared view shrinks its words until they all fit.

const SMALLEST = 0.3;
const SMALLEST_WHOLE = 0.8;
const STEP = 0.05;
const MOST_FOR_FIGURES = 0.34;
const shared = document.querySelector(".shared");
const { style } = document.documentElement;

function shrink(name, overflows) {
  for (let scale = 1; scale > SMALLEST; scale -= STEP) {
    style.setProperty(name, scale.toFixed(2));
    if (!overflows()) return;
  }
}

export function fit() {
  if (!shared) return;
  const figures = shared.querySelector("[data-region=figures]");
  shrink("--figures-scale", () => figures.offsetHeight > MOST_FOR_FIGURES * innerHeight);
  const boxes = [...shared.querySelectorAll(".calls, [data-region=trays]")];
  const overflows = () => boxes.some((each) => each.scrollHeight > each.clientHeight);
  // What matters least goes before the rest gets too small to read across a room.
  shared.classList.remove("crowded");
  style.setProperty("--calls-scale", SMALLEST_WHOLE);
  shared.classList.toggle("crowded", overflows());
  shrink("--calls-scale", overflows);
}

addEventListener("resize", fit);
document.fonts.ready.then(fit);
