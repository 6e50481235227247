// The calibration page: the camera's live view, and an outline whose corners can be dragged.

import { send } from "./api.js";

const REFRESH_MS = 700;
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

async function showLive(image) {
  const [meter, trouble] = ["#sharpness", "#no-view"].map((id) => document.querySelector(id));
  let best = 0;

  async function refresh() {
    const response = await fetch("/master/tray/view");
    trouble.hidden = response.ok;
    if (!response.ok) return (trouble.textContent = (await response.json()).error);
    const old = image.src;
    image.src = URL.createObjectURL(await response.blob());
    URL.revokeObjectURL(old);
    const sharpness = Number(response.headers.get("X-Skulltray-Sharpness"));
    best = Math.max(best, sharpness);
    // Sharpness has no natural top, so the meter leaves room above the best so far.
    if (meter) Object.assign(meter, { max: 1.25 * best, value: sharpness });
  }

  for (;;) {
    if (!document.hidden) await refresh().catch(() => {});
    await new Promise((resume) => setTimeout(resume, REFRESH_MS));
  }
}

function editOutline(view) {
  const corners = JSON.parse(view.dataset.corners);
  const size = JSON.parse(view.dataset.size);
  const handles = [...view.querySelectorAll(".corner")];

  function inside(die) {
    const middle = die.ownerSVGElement.createSVGPoint();
    Object.assign(middle, { x: die.cx.baseVal.value, y: die.cy.baseVal.value });
    return view.querySelector("polygon").isPointInFill(middle);
  }

  // So that a reload, or measuring again, keeps it. Save sends it again, and reports any fault.
  const keep = () => send("/master/tray/outline", { outline: corners }, "PUT").catch(() => {});

  function draw() {
    const points = corners.join(" ");
    view.querySelector("polygon").setAttribute("points", points);
    view.querySelector(".ignored").setAttribute("d", `M0 0H${size[0]}V${size[1]}H0Z M${points}Z`);
    handles.forEach((handle, at) => {
      handle.style.left = `${(100 * corners[at][0]) / size[0]}%`;
      handle.style.top = `${(100 * corners[at][1]) / size[1]}%`;
    });
    document.querySelector("#outside").hidden = [...view.querySelectorAll("circle")].every(inside);
    document.querySelector("#save").dataset.body = JSON.stringify({ outline: corners });
  }

  function place(at, point) {
    corners[at] = point.map((value, axis) => Math.round(Math.min(Math.max(value, 0), size[axis])));
    draw();
  }

  handles.forEach((handle, at) => {
    handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
    handle.addEventListener("pointermove", (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const { left, top, width } = view.getBoundingClientRect();
      place(at, [event.clientX - left, event.clientY - top].map((value) => (value * size[0]) / width));
    });
    handle.addEventListener("pointerup", keep);
    handle.addEventListener("keyup", ({ key }) => key in KEY_STEPS && keep());
    handle.addEventListener("keydown", (event) => {
      const step = KEY_STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      place(at, corners[at].map((value, axis) => value + (step[axis] * size[0]) / 100));
    });
  });
  draw();
}

const [live, outline] = ["#live", "#outline"].map((id) => document.querySelector(id));
if (live) showLive(live);
if (outline) editOutline(outline);
