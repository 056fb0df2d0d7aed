// How the objectives stand and what has yet to arrive: in a corner of the map, in the briefing and in the result.

import { $, capital, h, patch } from "../app.js";
import { game } from "./seat.js";

const SIGNS = { open: "★", met: "✓", failed: "✕", coming: "→" };

const item = (side, state, words, ...notes) =>
  h(
    "li",
    { class: `side-${side} is-${state}` },
    h("b", { role: "img", "aria-label": `${game.view.sides[side]}, ${state}` }, SIGNS[state]),
    h(
      "span",
      null,
      h("span", null, words),
      h(
        "small",
        null,
        notes.filter(Boolean).map((note) => ` · ${note}`),
      ),
    ),
  );

const objective = ({ side, state, words, points, progress }) =>
  item(side, state, words, points && `${points} points`, progress, state !== "open" && state);
const arrival = ({ side, name, words }) => item(side, "coming", `${capital(name)} ${words}`);

const itemsOf = ({ objectives, coming }, side) => [
  ...objectives.filter((each) => each.side === side).map(objective),
  ...coming.filter((each) => each.side === side).map(arrival),
];

/** Under each side's name. */
export const standings = (scene) =>
  game.view.sides.map((name, side) => {
    const items = itemsOf(scene, side);
    return (
      items.length > 0 && h("div", { class: `side-${side}` }, h("h3", null, name), h("ul", { class: "goals" }, items))
    );
  });

/** The player's own come first, and of those the open ones, since a small map has room for one. */
export function drawGoals(scene) {
  const { side } = game.view;
  const settled = (each) => Number(each.state !== "open");
  const sorted = { ...scene, objectives: scene.objectives.toSorted((a, b) => settled(a) - settled(b)) };
  const items = [...itemsOf(sorted, side), ...itemsOf(sorted, 1 - side)];
  $("#goals").hidden = !items.length;
  patch($("#goals"), h("ul", { class: "goals" }, items), items.length > 1 && h("small", { class: "more" }, "more"));
}
