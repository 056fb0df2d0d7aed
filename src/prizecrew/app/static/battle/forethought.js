// The admiral thinks while the player does: about its replies to the draft, and then about the hint.
// Nothing rests on it. Whatever it has not worked out by the time of an action is worked out then.

import { post } from "../network.js";
import { place } from "../place.js";
import { api, game } from "./seat.js";

const SETTLED_MS = 300;
const PATIENCE_MS = 60_000;
const HINTED = "hinted";

export class Forethought {
  #calling = new AbortController();
  #timer = null;
  #thinking = Promise.resolve();
  #thoughtOf = null;
  #hint = null;

  constructor(decision) {
    this.decision = decision;
  }

  start() {
    this.#think();
    this.soon();
  }

  /** Once the draft has stopped changing. Someone who has taken a hint is likely to want the next. On a device, anyone
   *  else's action would have to wait for it. */
  soon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      await this.#think();
      if (!game.decided && ((game.view.hints_ahead && !place.onDevice) || game.form(HINTED)))
        this.#askForHint().catch(() => {});
    }, SETTLED_MS);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#calling.abort();
  }

  hint() {
    game.form(HINTED, () => true);
    return this.#askForHint();
  }

  #askForHint() {
    this.#hint ??= this.#post("hint").catch((error) => {
      this.#hint = null;
      throw error;
    });
    return this.#hint;
  }

  /** One at a time, so that the last to be thought of is the latest draft. */
  #think() {
    this.#thinking = this.#thinking.then(async () => {
      if (!game.view.thinks_ahead || this.#calling.signal.aborted) return;
      const { fault, draft, question } = this.decision;
      const answer = fault ? question.suggestion : draft;
      if (JSON.stringify(answer) === this.#thoughtOf) return;
      this.#thoughtOf = JSON.stringify(answer);
      await this.#post("think", { answer }).catch(() => {});
    });
    return this.#thinking;
  }

  #post(what, details) {
    const how = {
      key: null,
      priority: what === "think" ? "low" : "auto",
      patience: PATIENCE_MS,
      signal: this.#calling.signal,
    };
    return post(`${api}/${what}`, { revision: this.decision.revision, ...details }, how);
  }
}
