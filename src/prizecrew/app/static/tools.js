// Controls that the companion, the tractor console, the shipyard and the lab share.

import { $, h, s } from "./app.js";
import { place } from "./place.js";

export const main = $("#main");
export const id = place.here().pathname.split("/").at(-1);

export const field = (label, control) => h("label", { class: "field" }, h("span", null, label), control);

export const stat = (figure, label) =>
  h("div", null, h("span", { class: "figure" }, figure.toLocaleString("en")), h("small", null, label));

function option(given, chosen) {
  const [value, label] = Array.isArray(given) ? given : [given, given];
  return h("option", { value, selected: String(value) === String(chosen) }, label);
}

/** `list` has values, or [value, label]. */
const options = (list, chosen) => list.map((each) => option(each, chosen));

export const select = (list, chosen, attributes) => h("select", attributes, options(list, chosen));

export const optgroup = (label, list) => list.length > 0 && h("optgroup", { label }, options(list));

export const datalist = (id, list) => h("datalist", { id }, options(list));

export const table = (headings, rows) =>
  h("table", null, h("thead", null, h("tr", null, headings)), h("tbody", null, rows));

export const check = (label, checked, attributes) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", checked, ...attributes }), label);

export const toggle = (key, pressed, onclick, content, attributes) =>
  h("button", { type: "button", "data-key": key, "aria-pressed": Boolean(pressed), onclick, ...attributes }, content);

/** A number with buttons either side of it. `onchange` is given null while the box is empty. */
export function stepper(label, value, onchange, { min = 0, max, step = 1, name } = {}) {
  const changed = (input) => onchange?.(input.value === "" ? null : Number(input.value));
  const nudge = (by, sign, word) =>
    h(
      "button",
      {
        type: "button",
        tabindex: -1,
        "aria-label": `${label}: ${word}`,
        onclick: ({ currentTarget }) => {
          const input = $("input", currentTarget.parentNode);
          input.value = Math.min(max ?? Infinity, Math.max(min, Number((Number(input.value) + by).toFixed(3))));
          changed(input);
        },
      },
      sign,
    );
  return h(
    "div",
    { class: "stepper segments" },
    nudge(-1, "−", "less"),
    h("input", {
      type: "number",
      inputmode: step === "any" ? "decimal" : "numeric",
      value,
      min,
      max,
      step,
      name,
      "aria-label": label,
      "data-key": label,
      oninput: ({ target }) => changed(target),
      onfocus: ({ target }) => target.select(),
    }),
    nudge(1, "+", "more"),
  );
}

export const labelled = (label, control) =>
  h("div", { class: "field" }, h("span", { "aria-hidden": true }, label), control);

const ARCS = { F: "fore", FS: "fore starboard", AS: "aft starboard", A: "aft", AP: "aft port", FP: "fore port" };

/** Six arcs round a ship with its bow upwards. `onpick` is given the one that is pressed. */
export function arcRose(key, chosen, onpick, label = "Arc") {
  const at = (degrees, radius) => [
    50 + radius * Math.sin((degrees * Math.PI) / 180),
    50 - radius * Math.cos((degrees * Math.PI) / 180),
  ];
  return s(
    "svg",
    { class: "rose", viewBox: "0 0 100 100", role: "group", "aria-label": label },
    Object.entries(ARCS).map(([arc, name], place) => {
      const [from, to] = [60 * place - 30, 60 * place + 30],
        [x, y] = at(60 * place, 32);
      return s(
        "g",
        {
          role: "button",
          tabindex: 0,
          "aria-label": name,
          "aria-pressed": chosen.includes(arc),
          "data-key": `${key} ${arc}`,
          onclick: () => onpick(arc),
          onkeydown: (event) => {
            if (![" ", "Enter"].includes(event.key)) return;
            event.preventDefault();
            onpick(arc);
          },
        },
        s("path", {
          d: `M${at(from, 13)}L${at(from, 48)}A48 48 0 0 1 ${at(to, 48)}L${at(to, 13)}A13 13 0 0 0 ${at(from, 13)}`,
        }),
        s("text", { x, y: y + 4.5 }, arc),
      );
    }),
    s("path", { class: "bow", d: "M50 42l5.5 15-5.5-3-5.5 3z" }),
  );
}
