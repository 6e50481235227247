// The line between the halves of the tray, drawn with a finger. Points are thousandths of the picture.

const SCALE = 1000;
const SHORTEST = 100;
const panel = document.querySelector("#panel");

function draw(view, line) {
  view.dataset.line = JSON.stringify(line);
  const [x, y, dx, dy] = [line[0], line[1], line[2] - line[0], line[3] - line[1]];
  const far = (2 * SCALE) / Math.hypot(dx, dy);
  const corners = [[-1, 0], [1, 0], [1, 1], [-1, 1]].map(([along, out]) => [
    x + far * (along * dx - out * dy),
    y + far * (along * dy + out * dx),
  ]);
  view.querySelector("polygon").setAttribute("points", corners.join(" "));
  panel.querySelector("#keep-line").dataset.body = JSON.stringify({ type: "change-settings", changes: { sides: { line } } });
  panel.querySelector("#line-drawn").classList.remove("not-yet");
}

function pointOf(event, view) {
  const { left, top, width, height } = view.getBoundingClientRect();
  const shares = [(event.clientX - left) / width, (event.clientY - top) / height];
  return shares.map((share) => Math.round(SCALE * Math.min(Math.max(share, 0), 1)));
}

export function wireDivider() {
  const view = panel.querySelector(".divider");
  if (!view) return;
  const line = () => JSON.parse(view.dataset.line);
  let start;
  if (line().length) draw(view, line());
  view.addEventListener("pointerdown", (event) => {
    view.setPointerCapture(event.pointerId);
    start = pointOf(event, view);
  });
  view.addEventListener("pointermove", (event) => {
    if (!view.hasPointerCapture(event.pointerId)) return;
    const end = pointOf(event, view);
    if (Math.hypot(end[0] - start[0], end[1] - start[1]) > SHORTEST) draw(view, [...start, ...end]);
  });
  panel.querySelector("#swap-halves").addEventListener("click", () => {
    draw(view, [...line().slice(2), ...line().slice(0, 2)]);
  });
}
