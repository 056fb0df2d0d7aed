// The controls that the live games share.

import { $, capital, dialog, die, h, patch, s } from "../app.js";
import { rename } from "../naming.js";
import { id } from "../tools.js";

/** A button that a double tap presses only once. `press` is its key. */
export const once = (label, onclick, { press, look, ...attributes } = {}) =>
  h(
    "button",
    { type: "button", class: look, "data-once": true, "data-press": press, onclick, ...attributes },
    label,
    press?.length === 1 && h("kbd", { "aria-hidden": true }, press.toUpperCase()),
  );

const ICONS = {
  undo: "M9 4L4 9l5 5M4 9h10a5 5 0 0 1 0 10h-3",
  log: "M5 6h14M5 12h14M5 18h9",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
};

export const barButton = (label, icon, press, onclick, disabled) =>
  h(
    "button",
    {
      class: "quiet",
      "data-press": press,
      "data-key": label,
      "aria-label": label,
      title: `${label} (${press.toUpperCase()})`,
      disabled,
      onclick,
    },
    s("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, s("path", { d: ICONS[icon] })),
    h("span", null, label),
  );

/** It shows where the screen has no room for the masthead. */
export const homeLink = () => h("a", { class: "home", href: "/", "aria-label": "Home" });

/** From a game that began with a campaign's ships. */
export const campaignLink = (look) =>
  h("a", { class: `button ${look}`, href: `/campaign/behind/${id}` }, "Back to the campaign");

/** What the pad asks. */
export const ask = (...words) => h("h2", { class: "ask", tabindex: -1, "aria-live": "polite" }, words);

export const hint = (words) => h("p", { class: "muted hint" }, words);

export const foot = (...buttons) => h("div", { class: "buttons foot" }, buttons);

/** The whole log in a dialog, with the ways to take the game away. `noun` is what it is called. */
export async function logDialog(list, noun, ...links) {
  const exporting = h("a", { class: "button small", href: `/api/saved/${id}/export` }, `Export the ${noun}`);
  const renaming = h("button", { class: "small", value: "rename" }, "Rename");
  if (await dialog("Log", [list, h("div", { class: "row" }, exporting, links, renaming)])) rename(id);
}

/** The question takes the keyboard's focus when the control that had it is gone. */
export function drawPad(pad, game, ...children) {
  patch(pad, children);
  pad.inert = game.decided;
  if (document.activeElement === document.body) $(".ask", pad)?.focus({ preventScroll: true });
}

/** One button for each face up to `most`, of which a die of these `sides` shows some. The digit keys press them. */
export const faceButtons = (sides, onpick, most = sides) =>
  h(
    "div",
    { class: "faces", "data-keypad": true },
    Array.from({ length: most }, (_, at) => at + 1).map((face) =>
      h(
        "button",
        {
          type: "button",
          "data-key": `face ${face}`,
          "data-press": face,
          "aria-label": `Rolled ${face}`,
          disabled: face > sides,
          onclick: () => onpick(face),
        },
        die(face, { sides: most }),
      ),
    ),
  );

/** The faces that have been tapped or typed, and that the server has yet to take. */
export function facesWaiting(game) {
  const faces = [];
  for (const [name, value] of game.inputs) {
    if (name === "die" || (name === "key" && /\d/.test(value))) faces.push(Number(value));
    else if (name === "takeBack" || value === "Backspace") faces.pop();
  }
  return faces;
}

export const backspace = (label, onclick, attributes) =>
  h("button", { type: "button", "data-press": "backspace", "aria-label": label, onclick, ...attributes }, "⌫");

export const alert = (text) => (text ? h("p", { class: "notice bad", role: "alert" }, capital(text)) : null);

/** A form in a dialog. `read` gives the [change, details] for the button pressed. If that is refused, the form comes
 *  back as it was typed. */
export async function propose(game, title, form, buttons, read) {
  let refusal = null;
  do {
    const pressed = await dialog(title, [alert(refusal), form], [...buttons, ["Cancel", ""]]);
    refusal = pressed && (await game.send(...read(pressed), { quiet: true }));
  } while (refusal);
}
