// Asking the server over a network that may be slow or gone. A request is repeated until it is answered.

import { saveAs } from "./files.js";
import { place } from "./place.js";

const PATIENCE_MS = 4000;
const LONGEST_PAUSE_MS = 1500;
const NOT_ANSWERING = "Prize Crew is not answering. Still trying: keep this page open, and nothing will be lost.";

/** The server's "no". `status` is 409 for an action against an old revision. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Why the server said no. Any other error is a fault, and is thrown on. */
export function whyRefused(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

const troubles = new Map();

/** Show `text` at the top of the page until `source` calls again without any. */
export function trouble(source, text) {
  if (text) troubles.set(source, text.charAt(0).toUpperCase() + text.slice(1));
  else troubles.delete(source);
  const banner = document.querySelector("#trouble");
  const [first = ""] = troubles.values();
  if (banner.textContent === first) return;
  banner.textContent = first;
  // As a popover it shows over dialogs too.
  banner.togglePopover?.(Boolean(first));
}

/** Cut short when the network or the page comes back. */
export function pause(milliseconds) {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const wake = () => {
      waiting.abort();
      resolve();
    };
    setTimeout(wake, milliseconds);
    addEventListener("online", wake, { signal: waiting.signal });
    document.addEventListener("visibilitychange", wake, { signal: waiting.signal });
  });
}

/** Resolves to {status, data}, where a status of 0 is no answer, and `slow` says that it was given up on. */
async function attempt(url, options, patience, unwanted) {
  const controller = new AbortController();
  // On a device nothing is lost on the way, so there is no use in asking again.
  const timer = patience && !place.onDevice && setTimeout(() => controller.abort(), patience);
  unwanted?.addEventListener("abort", () => controller.abort(), { signal: controller.signal });
  try {
    const response = await place.send(url, { ...options, signal: controller.signal });
    const { status } = response;
    if (status === 204) return { status, data: null };
    const failed = { error: `Prize Crew could not do that (error ${status})` };
    return { status, data: await (response.ok ? response.json() : response.json().catch(() => failed)) };
  } catch {
    return { status: 0, slow: controller.signal.aborted };
  } finally {
    clearTimeout(timer);
  }
}

/** With a `signal`, it can be called off, and then rejects with the signal's reason. What nobody is waiting
 *  for has a `priority` of "low". */
async function request(url, options, { signal, priority, patience = PATIENCE_MS }) {
  try {
    for (let tries = 0; ; tries += 1) {
      signal?.throwIfAborted();
      const { status, data, slow } = await attempt(url, { ...options, priority }, patience, signal);
      signal?.throwIfAborted();
      if (status >= 200 && status < 300) return data;
      if (![0, 502, 503, 504].includes(status)) throw new Refusal(data.error, status);
      // One lost request is not worth a word.
      if (status === 503) trouble(options, data.error);
      else if (tries || slow) trouble(options, NOT_ANSWERING);
      // The server may only be busy with something long.
      if (slow) patience *= 1.5;
      else await pause(Math.min(150 * 2 ** tries, LONGEST_PAUSE_MS));
    }
  } finally {
    trouble(options);
  }
}

/** Fetched first, so that a refusal does not take the place of the page. */
export async function download(url) {
  const response = await place.send(url).catch(() => {
    throw new Refusal("Prize Crew did not answer; try again");
  });
  if (!response.ok) throw new Refusal((await response.json()).error);
  await saveAs(response);
}

/** Not randomUUID, which a page on plain HTTP lacks. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const get = (url, how = {}) => request(url, {}, how);

/** Sends data as JSON, or a File as it is. By its `key` the server knows a repeat, and does it only once. */
export function post(url, data = {}, { key = newKey(), ...how } = {}) {
  const headers = { "Content-Type": "application/json", ...(key && { "Idempotency-Key": key }) };
  const body = data instanceof Blob ? data : JSON.stringify(data);
  // An upload may take any time.
  const patience = (body.size ?? body.length) > 100_000 ? 0 : undefined;
  return request(url, { method: "POST", headers, body }, { patience, ...how });
}
