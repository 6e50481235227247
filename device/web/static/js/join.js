// Puts a Wi-Fi code on the join card.

import { send } from "./api.js";
import { toast } from "./panels.js";

const form = document.querySelector("#wifi-form");

form.addEventListener("submit", async () => {
  try {
    const { html } = await send("/join/wifi", Object.fromEntries(new FormData(form)));
    document.querySelector("#wifi").innerHTML = html;
    form.closest("main").classList.add("two-codes");
    form.closest("details").open = false;
    toast("");
    scrollTo(0, 0);
  } catch (error) {
    toast(error.message, "failed");
  }
});
