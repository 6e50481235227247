// The game master's Camera page: shows a code when it was opened for one, and follows changes.

const REFRESH_MS = 1000;
const { stamp } = document.querySelector("[data-stamp]").dataset;
let touched = -Infinity;

addEventListener("pointerdown", () => (touched = performance.now()), true);

if (location.hash === "#phone") {
  history.replaceState(null, "", location.pathname);
  document.querySelector("#invite")?.click();
}

for (;;) {
  await new Promise((resume) => setTimeout(resume, REFRESH_MS));
  const response = !document.hidden && (await fetch("/master/camera/stamp").catch(() => null));
  if (!response) continue;
  const now = await response.json().catch(() => null);
  // A reload would lose a tap that is under way.
  if (now && String(now.stamp) !== stamp && performance.now() - touched > REFRESH_MS) break;
}
location.reload();
