// Writes to the server. Each carries a key, so a double tap or a retry applies once.

import { randomHex } from "./random.js";

const DOUBLE_TAP_MS = 500;
const UNANSWERED_MS = 60000;
const RETRY_WAITS_MS = [400, 1200, 3000];
const UNREACHABLE = "Could not reach the table. Check the Wi-Fi, then try again.";

let last = { what: "", key: "", until: 0 };

export const newKey = () => randomHex(12);

async function deliver(path, request, seconds) {
  for (const wait of [...RETRY_WAITS_MS, null]) {
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), seconds * 1000);
    try {
      return await fetch(path, { ...request, signal: giveUp.signal });
    } catch {
      if (wait === null) throw new Error(UNREACHABLE);
      await new Promise((resume) => setTimeout(resume, wait));
    }
  }
}

async function answerOf(response) {
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error ?? `The table answered ${response.status}.`);
  return answer;
}

export async function send(path, body = {}, method = "POST") {
  const what = JSON.stringify([method, path, body]);
  const key = what === last.what && performance.now() < last.until ? last.key : newKey();
  // With no answer the write may yet have landed, so tapping again soon after keeps the key.
  const attempt = (last = { what, key, until: performance.now() + UNANSWERED_MS });
  const headers = { "Content-Type": "application/json" };
  const request = { method, headers, body: JSON.stringify({ key, ...body }) };
  const response = await deliver(path, request, 10);
  attempt.until = performance.now() + DOUBLE_TAP_MS;
  return { key, ...(await answerOf(response)) };
}

export async function upload(path, file, more = "") {
  const headers = { "Content-Type": "application/octet-stream", "X-Skulltray-Key": newKey() };
  const query = new URLSearchParams([["name", file.name], ...new URLSearchParams(more)]);
  return answerOf(await deliver(`${path}?${query}`, { method: "POST", headers, body: file }, 60));
}

export async function fragment(path) {
  const response = await deliver(path, {}, 10);
  return response.ok ? response.text() : answerOf(response);
}

// Fetched rather than linked to, so that a refusal is told in words and the page stays.
export async function save(path) {
  const response = await deliver(path, {}, 60);
  if (!response.ok) return answerOf(response);
  const download = decodeURIComponent(response.headers.get("Content-Disposition").split("UTF-8''")[1]);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), UNANSWERED_MS);
}
