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

const objective = ({ side, state, points, progress }, words) =>
  item(side, state, words, points && `${points} points`, state !== "open" && state, progress);
const arrival = ({ side, name, words }, put = capital) => item(side, "coming", put(`${name} ${words}`));

/** Under each side's name. */
export const standings = (scene) =>
  game.view.sides.map((name, side) => {
    const ours = (each) => each.side === side;
    const items = [
      ...scene.objectives.filter(ours).map((each) => objective(each, each.words)),
      ...scene.coming.filter(ours).map((each) => arrival(each)),
    ];
    return (
      items.length > 0 && h("div", { class: `side-${side}` }, h("h3", null, name), h("ul", { class: "goals" }, items))
    );
  });

/** A small map has room for one: objectives before arrivals, open ones first, and the player's before the enemy's. */
export function drawGoals({ objectives, coming }) {
  const theirs = (each) => each.side !== game.view.side;
  const inOrder = (all) => all.toSorted((a, b) => (b.state === "open") - (a.state === "open") || theirs(a) - theirs(b));
  const whose = (each) => (words) => (theirs(each) ? `Enemy: ${words}` : capital(words));
  const items = [
    ...inOrder(objectives).map((each) => objective(each, whose(each)(each.brief))),
    ...inOrder(coming).map((each) => arrival(each, whose(each))),
  ];
  $("#goals").hidden = !items.length;
  patch($("#goals"), h("ul", { class: "goals" }, items), items.length > 1 && h("small", { class: "more" }, "more"));
}
