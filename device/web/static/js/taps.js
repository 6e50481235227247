// Tells the second half of a double tap. A click's `detail` counts them, but never on iOS.

const SOON_MS = 350;
const NEAR_PIXELS = 30;

let last;
let second = false;

addEventListener(
  "pointerdown",
  (down) => {
    const near = last && Math.hypot(down.clientX - last.clientX, down.clientY - last.clientY) < NEAR_PIXELS;
    second = down.pointerType === "touch" && !!near && down.timeStamp - last.timeStamp < SOON_MS;
    last = down;
  },
  true,
);

// A click that comes from a key or a script has a `detail` of 0.
export const isSecondTap = (click) => click.detail > 1 || (click.detail === 1 && second);
