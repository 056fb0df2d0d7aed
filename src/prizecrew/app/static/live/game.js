// A game that the server keeps. What the player does goes there in order, and what anyone does comes back.
//
// An input is [name, value], and waits its turn, so that it does the same on a slow network as on a fast one.
// A page says what each name means: `play(value)` changes the page's own state, or returns the [change, details] to
// send, or throws a Refusal. `say(value)` names it in a message. One that `decides` locks the form that it came from.
// One that is `patient` is played again if another device has changed the game first. Dice and digits come in a `run`:
// once one is set aside, so is the rest of its run, which would otherwise land on the wrong roll.

import { $, busy, toast } from "../app.js";
import { get, newKey, pause, post, Refusal, trouble } from "../network.js";
import { inTab } from "../place.js";
import { listenForKeys, pressAhead } from "./keys.js";
import { guardTaps } from "./taps.js";

const POLL_MS = 700;
const RUN_ENDS_MS = 1000;
const READING_MS = 5000;
const FORMS_KEPT = 60;
const STALE = 409;

export class LiveGame {
  view = null;
  /** The first is being played. */
  inputs = [];
  /** The request of the first input, once it has one. */
  #sending = null;
  #forms = new Map();
  #working = false;
  /** For those who wait to hear how an input fared. */
  #listeners = new Map();
  /** The last message about what was not done. */
  #told = null;
  #overtaken = [];

  meanings = {
    // With the revision that was on the screen, it can answer no other question.
    send: { play: (request) => request, decides: true },
    undo: { play: () => ["undo"], say: () => "Undo" },
    key: { play: (key) => this.#inFront(() => pressAhead(key)), say: (key) => key },
  };

  /** A change is posted to `url`/change. */
  constructor(url, viewUrl = url) {
    Object.assign(this, { url, viewUrl });
  }

  define(meanings) {
    Object.assign(this.meanings, meanings);
  }

  /** The page may `prepare` a view by fetching what else it needs. `arrive` is given it, the view before, and this
   *  page's change that led there, if any. `draw` shows all as it now stands.
   *  Resolves once the game is on the screen. What a reload cut short goes on from where it was. */
  async start(page) {
    this.page = page;
    const kept = inTab.get(`live ${this.url}`) ?? {};
    this.#forms = new Map(kept.forms);
    while (!this.view) await this.#refresh();
    [this.inputs, this.#sending] = [kept.inputs ?? [], kept.sending ?? null];
    // What moved the game on may have been this page's own request.
    if (this.#sending) this.#overtaken = [];
    if (!this.inputs.length) this.#report([]);
    this.#work();
    this.redraw();
    listenForKeys(this);
    addEventListener("beforeunload", (event) => this.inputs.length && event.preventDefault());
    this.#follow();
  }

  /** Resolves to the reason why it was refused, if it was. That is shown unless it is to be `quiet`. */
  enter(name, value, { quiet = false } = {}) {
    const { run, say } = this.meanings[name];
    const since = performance.now() - this.#told?.at;
    if (run && since < RUN_ENDS_MS && this.#told.words.length) {
      this.#tell(this.#told.reason, [...this.#told.words, say(value)]);
      return Promise.resolve(this.#told.reason);
    }
    if (since > READING_MS) this.#told.note.remove();
    const input = [name, value];
    const heard = new Promise((resolve) => this.#listeners.set(input, { resolve, quiet }));
    this.inputs.push(input);
    this.#work();
    this.redraw();
    return heard;
  }

  /** Answer what is on the screen now. */
  send(change, details, how) {
    return this.enter("send", [change, { revision: this.view.revision, ...details }], how);
  }

  /** From within `play`: these inputs come next. */
  next(...inputs) {
    this.inputs.splice(1, 0, ...inputs);
  }

  /** Whether an answer is on its way, so that a change to its form would not be part of it. */
  get decided() {
    return this.inputs.some(([name]) => this.meanings[name].decides);
  }

  /** An answer that is on its way can be undone too. */
  mayUndo(sofar) {
    return Boolean(sofar) || this.inputs.length > 0;
  }

  /** A half-filled form, by name, made if there is none. It outlasts a redraw, an undo and a reload. */
  form(name, make) {
    const form = this.#forms.get(name) ?? make?.();
    this.#forms.delete(name);
    if (form !== undefined) this.#forms.set(name, form);
    if (this.#forms.size > FORMS_KEPT) this.#forms.delete(this.#forms.keys().next().value);
    return form;
  }

  forget(name) {
    this.#forms.delete(name);
  }

  redraw = () => {
    if (!this.view) return;
    this.page.draw();
    busy(this, this.inputs.length > 0);
    $("main").dataset.revision = this.view.revision;
    const kept = { inputs: this.inputs, sending: this.#sending, forms: [...this.#forms] };
    inTab.set(`live ${this.url}`, kept);
  };

  async #work() {
    if (this.#working) return;
    this.#working = true;
    try {
      while (this.inputs.length) {
        const refusal = await this.#play(this.inputs[0]).then(
          () => null,
          (error) => error,
        );
        // Whatever came after a refused input was meant to follow it.
        const done = this.inputs.splice(0, refusal ? Infinity : 1);
        this.#sending = null;
        this.redraw();
        if (refusal && !(refusal instanceof Refusal)) throw refusal;
        this.#report(done, refusal?.message);
      }
    } finally {
      this.#working = false;
    }
  }

  async #play(input) {
    const meaning = this.meanings[input[0]];
    if (!this.#sending) {
      const [change, details] = (await meaning.play(input[1])) ?? [];
      if (!change) return;
      this.#sending = { change, data: { revision: this.view.revision, ...details }, key: newKey() };
      this.redraw();
    }
    const { change, data, key } = this.#sending;
    try {
      const view = await post(`${this.url}/${change}`, data, { key });
      // After a reload, the answer to a repeat may be older than what is showing.
      await this.#take(view.revision < this.view.revision ? this.view : view, change);
    } catch (error) {
      if (error.status !== STALE) throw error;
      await this.#take(await get(this.viewUrl));
      this.#sending = null;
      if (!meaning.patient) throw error;
      await this.#play(input);
    }
  }

  #report(inputs, reason) {
    const said = reason ? inputs.map(([name, value]) => this.meanings[name].say?.(value)) : [];
    const words = [...this.#overtaken.splice(0), ...said].filter(Boolean);
    const quiet = this.#listeners.get(inputs[0])?.quiet;
    if (words.length || (reason && !quiet)) this.#tell(reason ?? "another device got there first", words);
    for (const input of inputs) {
      this.#listeners.get(input)?.resolve(reason);
      this.#listeners.delete(input);
    }
  }

  /** From within `arrive`: this was half entered for a question that another device has answered. */
  overtaken(words) {
    this.#overtaken.push(...words);
  }

  /** It stays until play has gone on. */
  #tell(reason, words) {
    const note = toast(words.length ? `${reason}. Not entered: ${words.join(", ")}.` : reason, "bad", true);
    this.#told = { reason, words, note, at: performance.now() };
  }

  /** What `action` enters goes before the inputs that are waiting. */
  #inFront(action) {
    const behind = this.inputs.splice(1);
    try {
      action();
    } finally {
      this.inputs.push(...behind);
    }
  }

  async #take(view, change, wanted = () => true) {
    await this.page.prepare?.(view);
    if (!wanted()) return;
    const was = this.view;
    this.view = view;
    guardTaps(Boolean(was && !change));
    this.page.arrive(view, was, change);
    if (was && !this.inputs.length) this.#report([]);
    // Such as that it was saved under earlier rules.
    if (view.notices.length) this.#tell(view.notices.join(" "), []);
    // An input's own view is drawn as it leaves the queue.
    if (!change) this.redraw();
  }

  /** An answer that was overtaken by an input, or by another view, is out of date. */
  async #refresh() {
    const was = this.view;
    const wanted = () => this.view === was && !this.inputs.length;
    try {
      const view = await get(`${this.viewUrl}?unless=${was?.revision ?? 0}`);
      if (view && wanted()) await this.#take(view, undefined, wanted);
      trouble(this);
    } catch (error) {
      const refused = error instanceof Refusal;
      if (!refused) reportError(error);
      trouble(this, refused ? error.message : "this page has met a fault of its own. The game is saved; reload it.");
      await pause(3 * POLL_MS);
    }
  }

  async #follow() {
    for (;;) {
      await pause(POLL_MS);
      if (!document.hidden && !this.inputs.length) await this.#refresh();
    }
  }
}
