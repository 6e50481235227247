// A live update replaces the buttons. This keeps the keyboard's place among them.

const panel = document.querySelector("#panel");
let last;

const taskOf = ({ dataset }) => dataset.key ?? dataset.body ?? dataset.panel;

// Focuses the button in `place` that does what `old` did. Returns whether there is one to be seen.
export function focusTwin(place, old) {
  const task = taskOf(old);
  const twin = task && [...place.querySelectorAll("button")].find((each) => each.offsetParent && taskOf(each) === task);
  twin?.focus?.({ preventScroll: true });
  return Boolean(twin);
}

// Where the button has gone, its section takes the focus, so that one more Enter does nothing.
export function restoreFocus() {
  const lost = document.activeElement === document.body || panel.contains(document.activeElement);
  if (!last || last.element.isConnected || panel.open || !lost) return;
  const { element, region } = last;
  last = undefined;
  if (!focusTwin(region, element)) region.closest("section")?.focus({ preventScroll: true });
}

addEventListener("focusin", ({ target }) => {
  const region = target.closest("[data-region]");
  if (!panel.contains(target)) last = region && { element: target, region };
});
panel.addEventListener("close", restoreFocus);
