// A question that changes nothing, such as the odds of a shot, and is asked again whenever the form changes.

import { busy } from "../app.js";
import { get, post, whyRefused } from "../network.js";

export class LookUp {
  /** The last answer, and the `data` that it is about. They may be of an earlier question. */
  found = null;
  about = null;
  /** Why the present question was refused. */
  fault = "";
  /** Whether the present question has had its answer or refusal, and the promise of that. */
  settled = false;
  done = null;
  #asked = null;
  #calling = null;

  constructor(onanswer, how = {}) {
    Object.assign(this, { onanswer, how });
  }

  /** Whether `found` answers the present question. */
  get current() {
    return this.settled && !this.fault;
  }

  /** Ask, unless that is the present question already. With `data` it is a POST. `version` is whatever else the
   *  answer depends on. */
  ask(url, data, version) {
    const asked = JSON.stringify([url, data, version]);
    if (asked !== this.#asked) {
      this.#calling?.abort();
      [this.#asked, this.#calling] = [asked, new AbortController()];
      Object.assign(this, { settled: false, fault: "" });
      this.done = this.#fetch(url, structuredClone(data), this.#calling.signal);
    }
    return this;
  }

  async #fetch(url, data, signal) {
    busy(this, true);
    try {
      const how = { ...this.how, signal };
      this.found = await (data ? post(url, data, { ...how, key: null }) : get(url, how));
      this.about = data;
    } catch (error) {
      // Whoever waits for the old question gets the new one's answer.
      if (signal.aborted) return this.done;
      this.fault = whyRefused(error);
    }
    this.settled = true;
    busy(this, false);
    this.onanswer();
  }
}
