// Keeps the screen on, and asks for the gyroscope. iOS grants each only in answer to a tap.

const needsTap = document.querySelector("#needs-tap");
const maySleep = document.querySelector("#may-sleep");
let lock, tapped;

const succeeds = (promise) => Promise.resolve(promise).then(() => true, () => false);

async function holdLock() {
  if (!lock || lock.released) lock = await navigator.wakeLock.request("screen");
}

// The lock is dropped whenever the page is hidden, so this is called before each session.
export async function stayAwake() {
  const [awake, sensing] = await Promise.all([holdLock(), window.DeviceMotionEvent?.requestPermission?.()].map(succeeds));
  needsTap.hidden = tapped || ((awake || !navigator.wakeLock) && sensing);
  maySleep.hidden = awake || !needsTap.hidden;
}

export function letSleep() {
  lock?.release();
}

needsTap.querySelector("button").addEventListener("click", () => {
  tapped = true;
  stayAwake();
});
