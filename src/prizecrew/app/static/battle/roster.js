// The two fleets, and the sheet of the ship that is being looked at.

import { $, drawing, fill, h, meter, patch, several } from "../app.js";
import { LookUp } from "../live/lookup.js";
import { emblem } from "./hulls.js";
import { api, game } from "./seat.js";

const LOOKS = { "in play": "", arriving: "due", away: "due" };

/** Cut short in the middle, so that namesakes keep their numbers. */
const shortName = (name) => h("span", { class: "name" }, several("span", null, name.split(/(?= \d+$)/)));

export function drawRoster(table) {
  const { view } = game;
  const person = (side) => (view.mode === "screen" ? "" : side === view.side ? "you" : "your friend");
  const { score } = table.scene;
  const about = (side) => [score && `score ${Math.round(score[side])}`, view.captains[side] ?? person(side)];
  const who = (side) => about(side).filter(Boolean).join(" · ");
  const button = (ship) =>
    h(
      "button",
      {
        class: LOOKS[ship.status] ?? "gone",
        title: ship.status === "in play" ? ship.troubles.join(", ") : ship.status,
        "data-key": `ship ${ship.index}`,
        "aria-pressed": ship.index === table.inspected,
        onclick: () => table.pickShip(ship.index),
      },
      emblem(ship),
      h("span", null, shortName(ship.name), meter(ship.hull[0] / ship.hull[1], `hull ${ship.hull.join(" of ")}`)),
    );
  patch(
    $("#roster"),
    view.sides.map((name, side) =>
      h(
        "div",
        { class: `fleet side-${side}` },
        h("h3", null, name, h("span", { class: "muted" }, who(side) && ` · ${who(side)}`)),
        h("div", { class: "ships" }, table.scene.ships.filter((ship) => ship.side === side).map(button)),
      ),
    ),
  );
}

const details = new LookUp(game.redraw);
let drawn = null;

/** Returns the ship's details, if they have come. */
export function drawSheet({ inspected, replayed, scene, struck }) {
  const after = replayed === null ? "" : `?after=${replayed}`;
  const { found, current } = details.ask(`${api}/ships/${inspected}${after}`, null, game.view.revision);
  $("#sheet").classList.toggle("outdated", !current);
  if (!current) return null;
  if (drawn === found) return found;
  drawn = found;
  const ship = scene.ships[inspected];
  const facts = ship.status === "in play" ? ship.going.split(", ") : [ship.status];
  const due = scene.coming.find((group) => group.ships.includes(inspected));
  fill(
    $("#sheet"),
    h("div", { class: `paper ${struck ? "struck" : ""}` }, drawing(found.sheet)),
    h(
      "div",
      { class: "row" },
      several("span", { class: "tag" }, [...(due ? [due.words] : facts), ...ship.ties]),
      several("span", { class: "tag bad" }, ship.troubles),
      several("span", { class: "tag" }, [...found.facts, ...found.aboard]),
    ),
  );
  return found;
}
