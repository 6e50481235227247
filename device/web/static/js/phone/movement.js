// Notices by the gyroscope that the phone is being picked up or put in place, and fires "moved".
// The rattle of a throw turns it to and fro, and so adds up to nothing.

const WINDOW_MS = 1000;
const MOVED_DEGREES = 4;
const LONGEST_SAMPLE_MS = 100;

let turns = [];
let movedAt = -Infinity;

export const moving = () => performance.now() - movedAt < WINDOW_MS;

addEventListener("devicemotion", ({ rotationRate: rate, timeStamp: time }) => {
  if (!rate) return;
  const seconds = Math.min(LONGEST_SAMPLE_MS, time - (turns[turns.length - 1]?.time ?? time)) / 1000;
  turns = turns.filter((turn) => time - turn.time < WINDOW_MS);
  turns.push({ time, by: [rate.alpha, rate.beta, rate.gamma].map((speed) => (speed ?? 0) * seconds) });
  const about = (axis) => turns.reduce((sum, { by }) => sum + by[axis], 0);
  if (Math.hypot(about(0), about(1), about(2)) < MOVED_DEGREES) return;
  turns = [{ time, by: [0, 0, 0] }];
  movedAt = performance.now();
  dispatchEvent(new Event("moved"));
});
