// Follows the table's feed. The stream only says when to ask, so losing it loses nothing.

/**
 * @typedef {{kind: "thrown" | "corrected" | "withdrawn", throw: import("./throws.js").Throw, cursor: number}} Entry
 * @typedef {{entries: Entry[], cursor: number, more: boolean}} Page
 */

const POLL_MS = 2000;
const PATIENCE_MS = 10000;
// After longer than this with Foundry closed, what was thrown meanwhile was for another game.
const RESUME_MS = 30 * 60 * 1000;

/**
 * @param {string} url
 * @returns {Promise<Page | null>}  Null if the table does not know the cursor.
 */
async function pageAt(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.status === 410) return null;
  if (!response.ok) throw new Error(`The table answered ${response.status}.`);
  return response.json();
}

/**
 * Never returns. An entry is `live` unless it may have waited through a break.
 * @param {string} table  Its origin.
 * @param {object} reader
 * @param {() => boolean} reader.wanted
 * @param {(entry: Entry, live: boolean) => Promise<void>} reader.take
 * @param {(reached: boolean) => void} reader.link  Called when that changes.
 */
export async function follow(table, { wanted, take, link }) {
  const place = `skulltray.cursor ${table}`;
  const [at, saved] = (localStorage.getItem(place) ?? "").split(" ");
  let cursor = saved && Date.now() - Number(at) < RESUME_MS ? saved : "now";
  let heard = -Infinity;
  let news = false;
  let wake = () => {};
  /** @type {boolean | undefined} */
  let reached;
  /** @type {EventSource | undefined} */
  let stream;

  /** @param {number | string} next */
  function moveTo(next) {
    cursor = String(next);
    localStorage.setItem(place, `${Date.now()} ${cursor}`);
  }

  function listen() {
    if (stream && stream.readyState !== EventSource.CLOSED) return;
    stream = new EventSource(`${table}/api/v1/feed/stream?after=now`);
    // A browser slows a hidden tab's timers, but not its streams.
    for (const name of ["feed", "beat"]) {
      stream.addEventListener(name, () => {
        news = true;
        wake();
      });
    }
  }

  async function catchUp() {
    const page = await pageAt(`${table}/api/v1/feed?after=${cursor}`).catch(() => undefined);
    if (reached !== (page !== undefined)) link((reached = page !== undefined));
    if (page === null) moveTo("now");
    const since = heard;
    heard = page && !page.more ? Date.now() : -Infinity;
    if (!page) return;
    for (const entry of page.entries) {
      await take(entry, Date.now() - since < PATIENCE_MS);
      moveTo(entry.cursor);
    }
    moveTo(page.cursor);
    news ||= page.more;
    listen();
  }

  for (;;) {
    news = false;
    if (wanted()) await catchUp();
    else {
      stream?.close();
      cursor = "now";
    }
    if (news) continue;
    await new Promise((resolve) => {
      wake = () => resolve(null);
      setTimeout(wake, POLL_MS);
    });
  }
}
