// Sends moments in order, one request at a time, so that each takes all that came during the last.
// A moment is a time, with a JPEG or with none for "no change".

import { deliver } from "./table.js";

const MOST_MOMENTS = 60;
const MOST_BYTES = 1.5e6;
// Word that nothing has changed need not go at once.
const STILL_MS = 100;
const SMOOTHING = 0.2;

export class Outbox {
  // How long a picture takes to send, apart from the time that any request takes.
  pictureMs = 0;
  #roundTripMs = 0;
  #waiting = [];
  #sending = false;
  #sentAt = 0;

  constructor(session, arrived, fail) {
    Object.assign(this, { session, arrived, fail });
  }

  get full() {
    const bytes = this.#waiting.reduce((sum, { jpeg }) => sum + (jpeg?.length ?? 0), 0);
    return this.#waiting.length >= MOST_MOMENTS || bytes >= MOST_BYTES;
  }

  add(moment) {
    this.#waiting.push(moment);
    this.#send();
  }

  async #send() {
    const pictures = this.#waiting.filter(({ jpeg }) => jpeg).length;
    const due = pictures || (this.#waiting.length && performance.now() - this.#sentAt >= STILL_MS);
    if (this.#sending || !due) return;
    this.#sending = true;
    this.#sentAt = performance.now();
    try {
      await deliver(this.session, this.#waiting.splice(0));
    } catch (stop) {
      return this.fail(stop);
    }
    const took = performance.now() - this.#sentAt;
    if (pictures) this.pictureMs += SMOOTHING * ((took - this.#roundTripMs) / pictures - this.pictureMs);
    else this.#roundTripMs += SMOOTHING * (took - this.#roundTripMs);
    if (pictures) this.arrived();
    this.#sending = false;
    this.#send();
  }
}
