// A ring of the twelve courses to pick from, laid out as the map is.

import { s } from "../app.js";
import { towards } from "./shapes.js";

const MIDDLE = [0, 0];
const [INNER, OUTER] = [24, 50];

function sector(course) {
  const at = (side, radius) => towards(MIDDLE, 30 * course + 15 * side, radius);
  const rim = (side, radius, way) => `A${radius} ${radius} 0 0 ${way} ${at(side, radius)}`;
  return `M${at(-1, INNER)}L${at(-1, OUTER)}${rim(1, OUTER, 1)}L${at(1, INNER)}${rim(-1, INNER, 0)}`;
}

function button(label, choice, onpick) {
  const [x, y] = towards(MIDDLE, 30 * choice.value, (INNER + OUTER) / 2 + 1);
  const pick = () => choice.order && onpick(choice);
  function onkeydown(event) {
    if (![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    pick();
  }
  return s(
    "g",
    {
      role: "button",
      tabindex: 0,
      class: choice.costly && "costly",
      "aria-label": `${label} ${choice.value}`,
      "aria-pressed": choice.chosen,
      "aria-disabled": !choice.order,
      "data-key": choice.key,
      onclick: pick,
      onkeydown,
    },
    s("path", { d: sector(choice.value) }),
    s("text", { x, y: y + 3.6 }, choice.value),
  );
}

/** `picture` is drawn over it, about (0, 0). The hole has a radius of 24, and the ring ends at 50. */
export const rose = (label, choices, onpick, picture) =>
  s(
    "svg",
    { class: "courses", viewBox: "-55 -55 110 110", role: "group", "aria-label": label },
    choices.map((choice) => button(label, choice, onpick)),
    s("g", { class: "picture", "aria-hidden": "true" }, picture),
  );
