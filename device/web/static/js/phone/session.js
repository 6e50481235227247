// One unbroken session of filming. Whatever could make the picture jump ends it, and the table
// then starts afresh, so that dice which lie there are no throw.

import { jpegOfView, onNextFrame, track, video } from "./camera.js";
import { cellsOf, differs } from "./changes.js";
import { Outbox } from "./outbox.js";
import { Stop } from "./table.js";

// Of 30 frames a second: all while something moves, if the network allows, and else every other.
const MOVING_STEP_MS = 22;
const STILL_STEP_MS = 55;
const LONGEST_STEP_MS = 200;
// The reader wants several pictures of dice that have just stopped.
const AFTER_CHANGE_MS = 600;
// A still tray is sent now and then, for its slow changes of light.
const REFRESH_MS = 2000;
const STILL_BYTES_A_MS = 40;
const FROZEN_MS = 2500;

// Gives the `Stop` that ended it. `onLook` is told how things stand at each look, and
// `onArrival` each time that the table has taken a picture.
export function film(session, onLook, onArrival) {
  const over = new AbortController();
  const { signal } = over;
  let finish;
  const ended = new Promise((resolve) => (finish = resolve));
  const endOn = (target, type, code) => target?.addEventListener(type, () => end(new Stop(code)), { signal });
  const outbox = new Outbox(session, () => signal.aborted || onArrival(), end);
  const shape = () => `${video.videoWidth} ${video.videoHeight}`;
  const firstShape = shape();
  let [lookedAt, changedAt, sent, frozen] = [-Infinity];

  function end(stop) {
    over.abort();
    clearTimeout(frozen);
    finish(stop);
  }

  function expectFrame() {
    clearTimeout(frozen);
    frozen = setTimeout(() => end(new Stop("blocked")), FROZEN_MS);
    onNextFrame(onFrame);
  }

  function onFrame(now, { captureTime: time = now }) {
    if (shape() !== firstShape) end(new Stop("turned"));
    if (signal.aborted) return;
    expectFrame();
    const shortest = time - changedAt < AFTER_CHANGE_MS ? MOVING_STEP_MS : STILL_STEP_MS;
    const step = Math.max(shortest, Math.min(LONGEST_STEP_MS, outbox.pictureMs));
    if (time - lookedAt >= step && !outbox.full) look((lookedAt = time));
  }

  function look(time) {
    const cells = cellsOf(video);
    if (!sent || differs(cells, sent.cells)) changedAt = time;
    const stale = sent && time - sent.time > Math.max(REFRESH_MS, sent.bytes / STILL_BYTES_A_MS);
    const jpeg = time - changedAt < AFTER_CHANGE_MS || stale ? jpegOfView() : null;
    if (jpeg) sent = { cells, time, bytes: jpeg.length };
    outbox.add({ seconds: time / 1000, jpeg });
    onLook({ time, stillMs: time - changedAt, pictureMs: outbox.pictureMs });
  }

  endOn(document, "visibilitychange", "hidden");
  endOn(window, "pagehide", "hidden");
  endOn(window, "moved", "moved");
  // A half turn leaves the picture's shape as it was. iOS before 16.4 has only the second event.
  endOn(screen.orientation, "change", "turned");
  endOn(window, "orientationchange", "turned");
  for (const type of ["ended", "mute"]) endOn(track(), type, "blocked");
  expectFrame();
  if (document.hidden) end(new Stop("hidden"));
  return ended;
}
