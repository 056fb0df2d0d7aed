// Controls that the companion, the tractor console, the shipyard and the lab share.
import { $, Refusal, act, capital, dialog, die, fill, get, h, post, s } from "./app.js";

export const main = $("#main");
export const id = location.pathname.split("/").at(-1);

export const field = (label, control) => h("label", { class: "field" }, h("span", null, label), control);

/** `options` is a list of values, or of [value, label]. */
export const select = (options, chosen, attributes) =>
  h("select", attributes, options.map((each) => {
    const [value, label] = Array.isArray(each) ? each : [each, each];
    return h("option", { value, selected: String(value) === String(chosen) }, label);
  }));

export const check = (label, checked, attributes) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", checked, ...attributes }), label);

export const toggle = (key, pressed, onclick, content, attributes) =>
  h("button", { type: "button", "data-key": key, "aria-pressed": Boolean(pressed), onclick, ...attributes }, content);

/** A number with buttons either side of it. `onchange` is given null while the box is empty. */
export function stepper(label, value, onchange, { min = 0, max, step = 1, name } = {}) {
  const changed = () => onchange?.(input.value === "" ? null : Number(input.value));
  const input = h("input", {
    type: "number", inputmode: step === "any" ? "decimal" : "numeric", value, min, max, step, name,
    "aria-label": label, "data-key": label, oninput: changed, onfocus: () => input.select(),
  });
  const nudge = (by, sign, word) => h("button", { type: "button", tabindex: -1, "aria-label": `${label}: ${word}`, onclick: () => {
    input.value = Math.min(max ?? Infinity, Math.max(min, Number((Number(input.value) + by).toFixed(3))));
    changed();
  } }, sign);
  return h("div", { class: "stepper segments" }, nudge(-1, "−", "less"), input, nudge(1, "+", "more"));
}

export const labelled = (label, control) => h("div", { class: "field" }, h("span", { "aria-hidden": true }, label), control);

const ARCS = { F: "fore", FS: "fore starboard", AS: "aft starboard", A: "aft", AP: "aft port", FP: "fore port" };

/** Six arcs round a ship with its bow upwards. `onpick` is given the one that is pressed. */
export function arcRose(key, chosen, onpick, label = "Arc") {
  const at = (degrees, radius) => [50 + radius * Math.sin(degrees * Math.PI / 180), 50 - radius * Math.cos(degrees * Math.PI / 180)];
  return s("svg", { class: "rose", viewBox: "0 0 100 100", role: "group", "aria-label": label },
    Object.entries(ARCS).map(([arc, name], place) => {
      const [from, to] = [60 * place - 30, 60 * place + 30], [x, y] = at(60 * place, 32);
      return s("g", {
        role: "button", tabindex: 0, "aria-label": name, "aria-pressed": chosen.includes(arc), "data-key": `${key} ${arc}`,
        onclick: () => onpick(arc),
        onkeydown: (event) => [" ", "Enter"].includes(event.key) && (event.preventDefault(), onpick(arc)),
      },
      s("path", { d: `M${at(from, 13)}L${at(from, 48)}A48 48 0 0 1 ${at(to, 48)}L${at(to, 13)}A13 13 0 0 0 ${at(from, 13)}` }),
      s("text", { x, y: y + 4.5 }, arc));
    }),
    s("path", { class: "bow", d: "M50 42l5.5 15-5.5-3-5.5 3z" }));
}

export const icon = (path) => s("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, s("path", { d: path }));
export const ICONS = {
  undo: "M9 4L4 9l5 5M4 9h10a5 5 0 0 1 0 10h-3",
  log: "M5 6h14M5 12h14M5 18h9",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
};

/** One button for each face. The digit keys press them too. */
export const faceButtons = (sides, onpick) =>
  h("div", { class: `faces d${sides}` }, Array.from({ length: sides }, (_, at) =>
    h("button", { type: "button", "data-key": `face ${at + 1}`, "data-press": at + 1, "aria-label": `Rolled ${at + 1}`, onclick: () => onpick(at + 1) },
      die(at + 1, { sides }))));

/** Outside a text field, a key presses the button whose data-press names it. Digits may be typed ahead of the server. */
export function listenForKeys() {
  const ahead = [], buttonFor = (key) => $(`[data-press="${CSS.escape(key.toLowerCase())}"]:not(:disabled)`);
  const busy = () => document.body.hasAttribute("aria-busy");
  new MutationObserver(() => {
    while (ahead.length && !busy()) buttonFor(ahead.shift())?.click();
  }).observe(document.body, { attributeFilter: ["aria-busy"] });
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || $("dialog")) return;
    if (target.matches("input, textarea, select") && (target.form || !["Enter", "Escape"].includes(key))) return;
    if (key === "Enter" && target.matches("button, a, select, summary, [role=button]")) return;
    if (busy() && /^\d$/.test(key)) ahead.push(key);
    else if (buttonFor(key)) (event.preventDefault(), buttonFor(key).click());
  });
}

/** What the pad asks. It takes the keyboard's focus when the control that had it is gone. */
export const ask = (...words) => h("h2", { class: "ask", tabindex: -1, "aria-live": "polite" }, words);

export function fillPad(pad, ...children) {
  fill(pad, children);
  if (document.activeElement === document.body) $(".ask", pad)?.focus({ preventScroll: true });
}

/** A button that changes the game, so that a double click presses it only once. `press` is its key. */
export const once = (label, onclick, { press, look, ...attributes } = {}) =>
  h("button", { type: "button", class: look, "data-once": true, "data-press": press, onclick, ...attributes },
    label, press?.length === 1 && h("kbd", { "aria-hidden": true }, press.toUpperCase()));

export const barButton = (label, path, press, onclick, disabled) =>
  h("button", { class: "quiet", "data-press": press, "data-key": label, "aria-label": label, title: `${label} (${press.toUpperCase()})`, disabled, onclick },
    icon(path), h("span", null, label));

const DOUBLE_CLICK_MS = 350;

/** A saved game on the server. `draw` is called with each new view of it, and with the change that led there. */
export async function liveGame(url, draw) {
  const game = { view: null };
  const show = (view, change) => ((game.view = view), draw(view, change));
  const refresh = async () => show(await get(url));
  const make = async (change, details) => show(await post(`${url}/${change}`, { revision: game.view.revision, ...details }), change);
  game.send = (change, details) => act(() => make(change, details), refresh);
  /** A form in a dialog. `read` gives the change for the button pressed; if that is refused, the form comes back as it was typed. */
  game.propose = async (title, form, buttons, read) => {
    let pressed, refusal = null;
    do {
      pressed = await dialog(title, [refusal ? h("p", { class: "notice bad", role: "alert" }, capital(refusal)) : null, form], [...buttons, ["Cancel", ""]]);
      refusal = pressed && (await act(() => make(...read(pressed)).catch((error) => {
        if (error instanceof Refusal && error.status === 400) return error.message;
        throw error;
      }), refresh));
    } while (refusal);
  };
  document.addEventListener("visibilitychange", () => document.hidden || act(async () => {
    const view = await get(url);
    if (view.revision !== game.view.revision) show(view);
  }));
  // The second click of a double click must not press whatever the first has put under the pointer.
  let last = { at: -Infinity };
  main.addEventListener("click", (event) => {
    const moved = game.view.revision !== last.revision || last.once;
    // A die's face may be meant twice running, so only a quick repeat of that is dropped.
    const quick = event.detail > 1 && event.timeStamp - last.at < DOUBLE_CLICK_MS;
    if ((quick && moved) || (event.detail === 2 && last.once)) return event.stopPropagation();
    last = { at: event.timeStamp, revision: game.view.revision, once: event.target.closest("[data-once]") };
  }, true);
  game.view = await get(url);
  return game;
}
