// What every page shares. Nodes are built from text alone, so nothing that a user names can become markup.

import { whyRefused } from "./network.js";
import { place } from "./place.js";

export { download, get, post, Refusal, whyRefused } from "./network.js";

export const $ = (selector, within = document) => within.querySelector(selector);

function dispatch(event) {
  this.handlers[event.type]?.(event);
}

function listen(node, handlers) {
  node.handlers = handlers;
  for (const type in handlers) node.addEventListener(type, dispatch);
}

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) listen(node, { ...node.handlers, [name.slice(2)]: value });
    else if (name.startsWith("aria-") && value != null) node.setAttribute(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...shown(children));
  return node;
}

const shown = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);

/** h("button", {class: "primary", onclick: fire}, "Fire"). Children that are null or false are left out. */
export const h = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

/** An element for each of `contents`. */
export const several = (tag, attributes, contents) => contents.map((content) => h(tag, attributes, content));

/** The same as `h`, for SVG. */
export const s = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace a node's children. The keyboard's focus passes to the new element that has the same data-key. */
export function fill(node, ...children) {
  const key = node.contains(document.activeElement) && document.activeElement.dataset.key;
  node.replaceChildren(...shown(children));
  if (key) $(`[data-key="${CSS.escape(key)}"]`, node)?.focus({ preventScroll: true });
  return node;
}

/** A control is the same one only if it has the same data-key, or else says the same. */
const identity = (node) =>
  `${node.nodeName} ${node.dataset?.key ?? (node.nodeName === "BUTTON" ? node.textContent : node.classList?.[0])}`;

/** As `fill`, but what is already there is changed in place. So a press, an open menu, a selection and a scroll all
 *  outlast it. The new nodes may be thrown away: keep no hold on them. */
export function patch(node, ...children) {
  const wanted = shown(children).map((child) => (child instanceof Node ? child : new Text(child)));
  const there = new Map();
  for (const child of node.childNodes) there.set(identity(child), [...(there.get(identity(child)) ?? []), child]);
  const kept = wanted.map((child) => update(there.get(identity(child))?.shift(), child));
  for (const gone of [...there.values()].flat()) gone.remove();
  let next = node.firstChild;
  for (const child of kept) {
    if (child === next) next = next.nextSibling;
    else node.insertBefore(child, next);
  }
  return node;
}

function update(old, fresh) {
  if (!old || old === fresh) return fresh;
  if (old instanceof Text) return old.data === fresh.data ? old : Object.assign(old, { data: fresh.data });
  const { value, checked } = fresh;
  // Whether a <details> is open is the user's doing.
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open" || old.getAttribute(name) === fresh.getAttribute(name)) continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
  }
  listen(old, fresh.handlers ?? {});
  patch(old, [...fresh.childNodes]);
  // A number that is being typed, such as "-" or "5.", must not be tidied.
  const typing = old.type === "number" && old === document.activeElement && Math.abs(old.value - value) < 0.01;
  if (old.matches("input, select") && !typing && old.value !== value) old.value = value;
  if (old.matches("input")) old.checked = checked;
  return old;
}

/** SVG that the server drew, such as a ship's sheet. */
export const drawing = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Never rounds a chance to 0% or 100% unless it is. */
export function percent(chance) {
  if (chance > 1e-12 && chance < 0.005) return "<1%";
  return chance < 1 - 1e-12 && chance >= 0.995 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** Calls `work` for the latest request only, one at a time, so answers cannot arrive out of order. */
export function latest(work) {
  let running = null;
  let again = false;
  async function run() {
    while (again) {
      again = false;
      await work();
    }
  }
  return () => {
    again = true;
    running ??= run().finally(() => (running = null));
    return running;
  };
}

/** It goes by itself unless it is `lasting`, or when it is tapped. */
export function toast(text, tone = "", lasting = false) {
  const note = h("div", { class: `toast ${tone}`, onclick: () => note.remove() }, capital(text));
  fill($("#toasts"), note);
  if (!lasting) setTimeout(() => note.remove(), 3000 + 40 * text.length);
  return note;
}

const working = new Set();

/** The page is marked as busy while any `source` is. */
export function busy(source, is) {
  if (is) working.add(source);
  else working.delete(source);
  if (working.size) document.body.setAttribute("aria-busy", "true");
  else document.body.removeAttribute("aria-busy");
}

/** Run one action at a time, and show a refusal as a toast. `refresh` is called if the page turns out to be stale. */
export async function act(action, refresh) {
  if (working.has(act)) return;
  busy(act, true);
  try {
    return await action();
  } catch (error) {
    toast(whyRefused(error), "bad");
    if (error.status === 409) await refresh?.();
  } finally {
    busy(act, false);
  }
}

/** Go to another page. Within `act`, no second click can act while it loads. */
export function go(url) {
  place.go(url);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

/** Resolves to the value of the button that closed it, or "" for Escape. `buttons` is [[label, value, class]]. */
export function dialog(title, content, buttons = [["Close", ""]]) {
  const choices = buttons.map(([label, value, look]) => h("button", { value, class: look }, label));
  const box = h(
    "dialog",
    { "aria-label": title },
    h("form", { method: "dialog", class: "stack" }, h("h2", null, title), content, h("div", { class: "row" }, choices)),
  );
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) =>
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue);
    }),
  );
}

const PIPS = [
  "",
  "12 12",
  "7 7,17 17",
  "7 7,12 12,17 17",
  "7 7,17 7,7 17,17 17",
  "7 7,17 7,12 12,7 17,17 17",
  "7 6,17 6,7 12,17 12,7 18,17 18",
];

/** A die's face. `tone` is "hit", "emp", "harm", "miss" or "". Any die but a D6 shows its number. */
export function die(face, { tone = "", title = "", sides = 6 } = {}) {
  const label = title ? `${face}: ${title}` : `${face}`;
  return s(
    "svg",
    { class: `die ${tone}`, viewBox: "0 0 24 24", role: "img", "aria-label": label },
    s("title", null, label),
    s("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 5 }),
    sides === 6 && PIPS[face]
      ? s("path", {
          d: PIPS[face]
            .split(",")
            .map((at) => `M${at}v0`)
            .join(""),
        })
      : s("text", { x: 12, y: 17 }, face),
  );
}

export const dice = (faces, sides) => faces.map((face) => die(face, { sides }));

export const meter = (share, label) =>
  h("span", { class: "meter", style: `--value:${Number(share)}`, role: "img", "aria-label": label });
