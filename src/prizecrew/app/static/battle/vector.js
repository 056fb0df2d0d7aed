// The helm of a vector ship: which way to burn, how hard, which way to face, and any push.
// The server gives the order that each choice would leave.

import { h, s, several } from "../app.js";
import { toggle } from "../tools.js";
import { apart } from "./camera.js";
import { hull } from "./hulls.js";
import { rose } from "./rose.js";
import { arrow, bearingOf, circle, placed, towards } from "./shapes.js";

const ROOM = 42;
const HEAD = 3.5;
const MOST_POINTED_OUT = 6;

/** From the table, whose y goes up. */
const onPaper = ([x, y]) => [x, -y];

/** Drift, then burn, make the new vector: the same three arrows as on the map, as large as the hole allows. */
function sum({ path: [start], legs }) {
  const points = [start, ...legs].map(onPaper);
  const span = (axis) => points.map((at) => at[axis]);
  const middle = [0, 1].map((axis) => (Math.min(...span(axis)) + Math.max(...span(axis))) / 2);
  const scale = Math.min(4, ROOM / 2 / Math.max(...points.map((at) => apart(at, middle))));
  const [from, ...ends] = points.map(([x, y]) => [(x - middle[0]) * scale, (y - middle[1]) * scale]);
  return [
    ends.length > 1 && arrow(from, ends.at(-1), "new-vector", HEAD),
    arrow(from, ends[0], "drift-leg", HEAD),
    ends.slice(1).map((to, at) => arrow(ends[at], to, "burn-leg", HEAD)),
    circle(from, 1.5, "origin"),
  ];
}

/** The ship as it will face, and round the rim where the nearest enemies will be if they drift. */
function facing(ask, ship, plot) {
  const end = plot.path.at(-1);
  const enemies = ask.ships
    .filter((each) => each.side !== ship.side && each.status === "in play")
    .sort((a, b) => apart(a.drifts_to, end) - apart(b.drifts_to, end));
  const pointer = (enemy) => {
    const bearing = bearingOf(onPaper(end), onPaper(enemy.drifts_to));
    const transform = placed(towards([0, 0], bearing, 51), bearing, 1);
    return s("path", { class: `foe side-${enemy.side}`, d: "M0-4L3 2H-3z", transform });
  };
  return [
    s("g", { class: `side-${ship.side}`, transform: placed([0, 0], plot.bearing, 1.4) }, hull(ship)),
    enemies.slice(0, MOST_POINTED_OUT).map(pointer),
  ];
}

const budget = ({ name, left, of }) =>
  h("span", { class: "budget", "data-key": name }, `${name} `, h("b", null, left), ` of ${of} left`);

/** `plot` is of the last order that the server has read. */
export function vectorHelm(ask, plot) {
  const { budgets, courses, burns, facings, pushes, costs } = ask.seen.vector;
  const pick = (choice) => ask.edit("choose", choice.key, choice.key);
  const dial = (choices) =>
    h(
      "div",
      { class: "dial" },
      choices.map((choice) =>
        toggle(choice.key, choice.chosen, () => pick(choice), choice.value, {
          class: choice.costly && "costly",
          disabled: !choice.order,
          "aria-label": choice.key,
        }),
      ),
    );
  const part = (key, title, ...content) => h("fieldset", { "data-key": key }, h("legend", null, title), content);
  return [
    h(
      "div",
      { class: "roses" },
      part("course", "Burn towards", rose("Burn towards", courses, pick, sum(plot))),
      part("facing", "End facing", rose("End facing", facings, pick, facing(ask, ask.ships[plot.ship], plot))),
    ),
    part("burn", ["Burn", h("span", { class: "budgets" }, budgets.map(budget))], dial(burns)),
    pushes.length > 0 &&
      h(
        "div",
        { class: "pushes" },
        pushes.map(([way, choices], at) => part(`push ${way}`, at ? way : `Push ${way}`, dial(choices))),
      ),
    h(
      "small",
      { class: "muted key" },
      several("span", null, [
        [h("i", { class: "drift-leg" }), "drift"],
        [h("i", { class: "burn-leg" }), "burn or push"],
        [h("i", { class: "new-vector" }), "new vector"],
      ]),
      h("p", null, costs),
    ),
  ];
}
