// Shows the page once its modules have run, or says why it cannot work.
// It runs first, and is ES5 so that any browser can parse it.

(function () {
  var root = document.documentElement;
  var modern = "noModule" in document.createElement("script") && root.replaceChildren && CSS.supports("aspect-ratio", "1");
  var trouble = modern ? "" : "too-old";

  // On slow Wi-Fi a button would otherwise show before it works.
  root.className = "loading";

  function noteFault(event) {
    if (event.error instanceof SyntaxError) trouble = "too-old";
    else if (event.target.type === "module") trouble = trouble || "not-loaded";
  }

  window.addEventListener("error", noteFault, true);

  // Only the modules send forms. The browser would put a PIN in the address bar.
  window.addEventListener("submit", function (event) {
    event.preventDefault();
  });

  document.addEventListener("DOMContentLoaded", function () {
    root.className = trouble ? "unusable" : "";
    if (trouble) document.getElementById(trouble).removeAttribute("hidden");
  });
})();
