// Requests to the table. A refusal's `code` says what to do next.

import { randomHex } from "../random.js";
import { keep, recall } from "../saved.js";

const PATIENCE_MS = 4000;

export class Stop extends Error {
  constructor(code, words = "") {
    super(words);
    this.code = code;
  }
}

// The code works once. After that the table knows this phone by a key that the phone made.
const code = () => location.hash.slice(1, 65);
export const invited = () => !!(code() || recall("camera-key"));

function key() {
  if (!recall("camera-key")) keep("camera-key", randomHex(16));
  return recall("camera-key");
}

async function ask(path, request = {}, patience = PATIENCE_MS) {
  const headers = { Authorization: `Bearer ${key()}`, ...request.headers };
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  let response, answer;
  try {
    response = await fetch(path, { ...request, headers, signal: giveUp.signal });
    answer = await response.json();
  } catch {
    throw new Stop("unreachable");
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Stop(answer.code, answer.error);
  return answer;
}

function post(path, body, more = {}) {
  const headers = { "Content-Type": "application/json" };
  return ask(path, { method: "POST", headers, body: JSON.stringify(body), ...more });
}

export async function begin() {
  const { session } = await post("/start", { code: code() });
  if (code()) history.replaceState(null, "", "/");
  return session;
}

export function deliver(session, moments) {
  const listed = moments.map(({ seconds, jpeg }) => `${seconds.toFixed(3)}:${jpeg?.length ?? 0}`);
  const body = new Blob(moments.map(({ jpeg }) => jpeg ?? ""));
  return ask(`/frames?session=${session}&moments=${listed}`, { method: "POST", body });
}

// Kept alive, since the page may be on its way out. If it is lost, the table notices the silence.
export const pause = (session, why) => post("/pause", { session, why }, { keepalive: true }).catch(() => {});

export const aim = () => ask("/aim", {}, 3 * PATIENCE_MS);
