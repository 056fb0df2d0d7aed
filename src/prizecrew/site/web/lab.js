// The lab's workers. The leader asks for its mail through the service worker, which is all that it can wait on.

const RETRY_MS = 2000;
const STOPPED = JSON.stringify({ error: "the lab's worker stopped, perhaps for want of memory or of the network" });
const CANCELLED = JSON.stringify({
  error: "it was cancelled, and this browser cannot report on a run that is cut short",
});

/** Each takes about 100 MB. */
const crewSize = () =>
  Math.max(1, Math.floor(Math.min(navigator.hardwareConcurrency, navigator.deviceMemory ?? 4, onPhone() ? 4 : 8)));
const onPhone = () => matchMedia("(pointer: coarse)").matches;

class Run {
  #workers = [];
  #helpers = new Map();
  #news = { died: false, stop: false, results: [] };
  #wake = null;
  #channel = null;
  #ended = false;
  #began = performance.now();

  constructor(id, engine, parts) {
    Object.assign(this, { id, engine, parts });
  }

  begin(call, hasMail) {
    if (this.#ended) return;
    const mailbox = hasMail && `${this.id}-${Math.random()}`;
    if (mailbox) this.#channel = Object.assign(new BroadcastChannel(mailbox), { onmessage: (it) => this.#post(it) });
    this.#hire({ call, mailbox, size: mailbox ? crewSize() : 1 }, (message) => this.#fromLeader(message));
    if (this.#news.stop) this.stop();
  }

  stop() {
    this.#news.stop = true;
    if (this.#workers.length && !this.#channel) this.#finish(CANCELLED);
  }

  end() {
    this.#ended = true;
    for (const worker of this.#workers) worker.terminate();
    this.#channel?.close();
  }

  #hire(orders, hear) {
    const worker = new Worker(new URL("lab-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => hear(data, worker);
    worker.onerror = () => hear({ died: true }, worker);
    worker.postMessage({ parts: this.parts, ...orders });
    this.#workers.push(worker);
  }

  #fromLeader({ progress, helpers = 0, ticket, batch, outcome, died }) {
    if (outcome || died) return this.#finish(outcome ?? STOPPED);
    const seconds = (performance.now() - this.#began) / 1000;
    if (progress) this.engine.ask("hear", { run: this.id, progress, seconds }, { priority: "low" }).catch(() => {});
    for (let hired = 0; hired < helpers; hired += 1) this.#hire({}, (...heard) => this.#fromHelper(...heard));
    if (!batch) return;
    const [[idlest, load]] = [...this.#helpers].sort((a, b) => a[1] - b[1]);
    this.#helpers.set(idlest, load + 1);
    idlest.postMessage({ ticket, batch });
  }

  #fromHelper({ ready, result, died }, worker) {
    // One that could not even start is done without.
    if (died) this.#news.died ||= this.#helpers.has(worker);
    else this.#helpers.set(worker, ready ? 0 : this.#helpers.get(worker) - 1);
    if (result) this.#news.results.push(result);
    this.#wake?.();
  }

  async #post({ data: seconds }) {
    if (seconds && !this.#news.results.length) {
      await new Promise((resolve) => {
        this.#wake = resolve;
        setTimeout(resolve, 1000 * seconds);
      });
    }
    if (this.#ended) return;
    const results = this.#news.results.splice(0);
    this.#channel.postMessage(JSON.stringify({ ...this.#news, results, ready: this.#helpers.size }));
  }

  /** A result waits out a full store. */
  #finish(outcome) {
    this.end();
    this.engine.ask("finish", { run: this.id, outcome }).catch(() => setTimeout(() => this.#finish(outcome), RETRY_MS));
  }
}

let run = null;

/** `served` resolves to whether there is a service worker. */
export function follow({ id, stop, call }, engine, parts, served) {
  if (run?.id !== id) {
    run?.end();
    const fresh = id ? new Run(id, engine, parts) : null;
    served.then((hasMail) => fresh?.begin(call, hasMail));
    run = fresh;
  }
  if (stop) run.stop();
}

export const running = () => Boolean(run);
