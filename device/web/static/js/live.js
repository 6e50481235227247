// Keeps the page current, and owns up when it cannot.
//
// iOS cuts a stream without a word when the phone locks, and a browser allows only six
// connections to a host. So a hidden tab lets go, and silence counts as a broken line.

const SILENCE_MS = 10000;
const RETRY_MS = 2000;
const GRACE_MS = 1500;

export function follow(view, { show, stale }) {
  let stream, timer, doubt;

  function hangUp() {
    stream?.close();
    clearTimeout(timer);
  }

  function heard() {
    clearTimeout(doubt);
    doubt = undefined;
    stale(false);
  }

  function suspect() {
    doubt ??= setTimeout(() => stale(true), GRACE_MS);
  }

  function expectNews() {
    clearTimeout(timer);
    timer = setTimeout(connect, SILENCE_MS);
  }

  // Also how a screen keeps up when the server has no stream to spare.
  async function poll() {
    const asked = stream;
    const response = await fetch(`/live/${view}/now`).catch(() => null);
    if (response?.status === 401) location.reload();
    const regions = response?.ok && (await response.json().catch(() => null));
    if (!regions || asked !== stream) return;
    show(regions);
    heard();
  }

  function connect() {
    hangUp();
    if (document.hidden) return;
    suspect();
    expectNews();
    stream = new EventSource(`/live/${view}`);
    stream.addEventListener("regions", (message) => show(JSON.parse(message.data)));
    for (const name of ["regions", "beat"]) {
      stream.addEventListener(name, heard);
      stream.addEventListener(name, expectNews);
    }
    stream.addEventListener("renew", connect);
    stream.onerror = () => {
      hangUp();
      suspect();
      poll();
      timer = setTimeout(connect, RETRY_MS);
    };
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("pagehide", hangUp);
  // Locking ends the stream, which is no reason to ask again. If the page stays, silence reconnects.
  addEventListener("leaving", () => {
    hangUp();
    expectNews();
  });
  addEventListener("online", connect);
  addEventListener("offline", connect);
  connect();
}
