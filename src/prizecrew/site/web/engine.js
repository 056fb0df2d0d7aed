// The page's line to the worker that answers it: one task at a time, with whatever nobody is waiting for last.

const RESTART_MS = 1000;
const LONGEST_MS = 15_000;

export class Engine {
  ready = false;
  #waiting = [];
  #current = null;
  #worker = null;
  #failures = 0;

  /** `setup()` is what the worker starts with. `hear` is given whatever it says unasked, and each `state`. */
  constructor(setup, hear) {
    Object.assign(this, { setup, hear });
  }

  /** It starts again after a crash. The page then repeats its request, whose key keeps it from being done twice. */
  start() {
    this.#worker = new Worker(new URL("app-worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => (data.done ? this.#finished(data) : this.hear(data));
    this.#worker.onerror = ({ message }) => this.#finished({ done: { error: message, fatal: true } });
    const resolve = () => {
      this.ready = true;
      this.hear({ state: "ready" });
    };
    this.#send({ task: "start", details: this.setup(), resolve, reject: (error) => console.warn(error) });
  }

  ask(task, details, { signal, priority } = {}) {
    return new Promise((resolve, reject) => {
      const asked = { task, details, resolve, reject, low: priority === "low" };
      this.#waiting.push(asked);
      signal?.addEventListener("abort", () => {
        this.#waiting = this.#waiting.filter((each) => each !== asked);
        reject(signal.reason);
      });
      this.#next();
    });
  }

  #next() {
    if (this.#current || !this.ready || !this.#waiting.length) return;
    const first = this.#waiting.findIndex(({ low }) => !low);
    this.#send(...this.#waiting.splice(Math.max(first, 0), 1));
  }

  #send(asked) {
    this.#current = asked;
    this.#worker.postMessage({ task: asked.task, details: asked.details });
  }

  #finished({ done, lab }) {
    const asked = this.#current;
    this.#current = null;
    if (done.fatal) {
      this.ready = false;
      this.#worker.terminate();
      this.hear({ state: "failed", lab: {} });
      setTimeout(() => this.start(), Math.min(RESTART_MS * 2 ** this.#failures++, LONGEST_MS));
    }
    if ("error" in done) asked?.reject(new Error(done.error));
    else asked.resolve(done.value);
    if (lab) this.hear({ lab });
    // What the answer leads to should go before anything that is in no hurry.
    if (this.#waiting.every(({ low }) => low)) setTimeout(() => this.#next(), 4);
    else this.#next();
  }
}
