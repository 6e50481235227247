// Shows the parts of a form that its answers call for. Older browsers cannot do this in CSS.

export function showPicked() {
  const holders = new Set();
  for (const radio of document.querySelectorAll("[type=radio]:checked")) {
    for (let each = radio.parentElement; each; each = each.parentElement) holders.add(each);
  }
  // Whatever holds a chosen radio button has this class.
  for (const each of [...document.querySelectorAll(".picked"), ...holders]) {
    each.classList.toggle("picked", holders.has(each));
  }
  // A part that needs the field `data-needs` to be one of `data-one-of`, or else to be filled in.
  for (const part of document.querySelectorAll("[data-needs]")) {
    const { value } = part.closest("form").elements[part.dataset.needs];
    part.hidden = !(part.dataset.oneOf?.split(" ").includes(value) ?? value);
  }
}

// Each comes after the page's own handlers, which may change answers.
for (const type of ["input", "change", "click"]) addEventListener(type, showPicked);
new MutationObserver(() => queueMicrotask(showPicked)).observe(document.body, { childList: true, subtree: true });
showPicked();
