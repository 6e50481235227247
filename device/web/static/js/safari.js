// What Safari lacks before 15.4: the dialog element, and which button sent a form.

const panel = document.querySelector("#panel");

if (!panel.showModal) {
  Object.defineProperty(panel, "open", { get: () => panel.hasAttribute("open") });
  panel.showModal = () => panel.setAttribute("open", "");
  panel.close = () => {
    panel.removeAttribute("open");
    panel.dispatchEvent(new Event("close"));
  };
  panel.setAttribute("role", "dialog");
  panel.classList.add("imitated");
}

// Enter in a field also clicks a button.
let clicked;
addEventListener("click", ({ target }) => (clicked = target.closest("button")), true);
addEventListener(
  "submit",
  (event) => event.submitter || Object.defineProperty(event, "submitter", { value: clicked }),
  true,
);
