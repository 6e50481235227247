// A list whose rows are dragged by their grips, or moved up with a button.

export function moveUp(button) {
  const row = button.closest("li");
  row.previousElementSibling?.before(row);
  button.focus();
}

document.addEventListener("pointerdown", (event) => {
  const row = event.target.closest("[data-grip]")?.closest("li");
  if (!row) return;
  const done = new AbortController();
  const during = { signal: done.signal };
  row.classList.add("dragged");

  // Its neighbours are what move, since a row taken out of the page would lose the finger.
  function follow({ clientY }) {
    while (clientY < row.previousElementSibling?.getBoundingClientRect().bottom) row.after(row.previousElementSibling);
    while (clientY > row.nextElementSibling?.getBoundingClientRect().top) row.before(row.nextElementSibling);
  }

  function drop() {
    row.classList.remove("dragged");
    done.abort();
  }

  addEventListener("pointermove", follow, during);
  addEventListener("pointerup", drop, during);
  addEventListener("pointercancel", drop, during);
});
