// What the game master's dice and tray pages share: sending files, and saying that work has begun.

import { upload } from "./api.js";
import { toast } from "./panels.js";

document.addEventListener("change", async ({ target: input }) => {
  if (!input.dataset.upload) return;
  const refusals = [];
  for (const file of [...input.files]) {
    toast(`Reading ${file.name}…`, "busy");
    await upload(input.dataset.upload, file).catch((error) => refusals.push(error.message));
  }
  input.value = "";
  toast(refusals.slice(0, 3).join(" "), refusals.length ? "failed" : "");
  if (!refusals.length && !("stay" in input.dataset)) location.reload();
});

document.addEventListener("click", ({ target }) => {
  // Nearly every tap reloads the page as another one, which should open at its top.
  history.scrollRestoration = target.closest("#corrections") ? "auto" : "manual";
  const words = target.closest("[data-busy]")?.dataset.busy;
  if (words) toast(words, "busy");
});
