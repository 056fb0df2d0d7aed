// One ship's sheet, and what can be done with that ship alone.
import { capital, h } from "../app.js";
import { ask, foot, hint, once, propose } from "../live/controls.js";
import { check } from "../tools.js";
import { crossTerrain, makeFast } from "./moves.js";
import { back, game, inTheOpen, open, play, sheet } from "./table.js";
import { correctGroup, correctShip, dealDamage } from "./umpire.js";

/** A dialog in which ships are ticked. `fields` makes the action's from their indexes. */
function whichShips(title, question, ships, button, action, fields) {
  const boxes = ships.map(({ name }) => check(name, false));
  const form = [h("p", null, question), h("div", { class: "fields" }, boxes)];
  const ticked = () => ships.filter((_, at) => boxes[at].control.checked).map(({ index }) => index);
  propose(game, title, form, [[button, "yes", "primary"]], () => ["do", { action, fields: fields(ticked()) }]);
}

export function jump(ship) {
  const others = inTheOpen().filter((each) => each.index !== ship.index && each.jumps_with !== ship.index);
  const question = `Which ships are within ${game.view.danger_range} mu of the jump point?`;
  whichShips("Jump out", question, others, "Jump", "jump", (near) => ({ ship: ship.index, near }));
}

export function raiseShrouds() {
  const able = game.view.ships.filter((ship) => ship.may_shroud);
  const question = "Which ships were ordered to shroud? They fire nothing this turn.";
  whichShips("Vapour shrouds", question, able, "Raise", "shroud", (ships) => ({ ships }));
}

function whereabouts({ fighters, dogfight, flying, may_launch }) {
  if (!fighters) return "lost";
  if (flying) return dogfight ? "in a dogfight" : "flying";
  return may_launch ? "aboard" : "re-arming";
}

function groupRow(group) {
  const button = (label, look, onclick) => once(label, onclick, { look, "aria-label": `${label}: ${group.name}` });
  const fly = (label, move) => button(label, "small", () => play("fly", { group: group.index, move }));
  return h(
    "div",
    { class: "row group" },
    h(
      "span",
      { class: "grow" },
      h("strong", null, `Group ${group.name.split(" ").at(-1)}: ${group.fighters} ${group.type}`),
      h("small", { class: "muted" }, `${whereabouts(group)}, endurance ${group.endurance}`),
    ),
    group.may_launch && fly("Launch", "launch"),
    group.dogfight && fly("Break off", "break off"),
    group.flying && fly("Land", "land"),
    button("Correct", "small quiet", () => correctGroup(group)),
  );
}

export function shipScreen({ ship: index }) {
  const ship = game.view.ships[index];
  const groups = game.view.groups.filter((group) => group.ship === index);
  const live = ship.in_play && !game.view.over;
  const does = (label, action, fields) =>
    once(label, () => play(action, { ship: index, ...fields }), { look: "small" });
  return {
    stage: sheet(index),
    pad: [
      ask(
        ship.name,
        ship.tags.map((tag) => [" ", h("span", { class: "tag bad" }, tag)]),
        ship.lines.map((tag) => [" ", h("span", { class: "tag" }, tag)]),
      ),
      ship.inert && hint(ship.inert),
      ship.budget && hint(ship.budget),
      groups.length > 0 && h("fieldset", null, h("legend", null, "Fighter groups"), groups.map(groupRow)),
      live &&
        h(
          "div",
          { class: "chips phases" },
          ship.steers && does("Roll over", "correct_ship", { rolled: !ship.rolled }),
          ship.may_shroud && once("Shroud", () => play("shroud", { ships: [index] }), { look: "small" }),
          ship.ftl && ship.steers && !ship.jumping && does("Warm FTL", "warm_up"),
          ship.due_to_jump && once("Jump out", () => jump(ship), { look: "small" }),
          ship.follows === null && does("Leave", "leave"),
          !ship.inside && once("Terrain", () => crossTerrain(ship), { look: "small" }),
          ship.steers && ship.may_attack && once("Tow or dock", () => makeFast(ship), { look: "small" }),
          ship.slips.map((order) => does(capital(order), "lines", { order })),
          once("Damage", () => dealDamage(ship), { look: "small" }),
        ),
      foot(
        back(),
        once("Correct", () => correctShip(ship), { press: "c" }),
        live &&
          ship.may_fire &&
          !ship.fired &&
          once("Fire", () => open("fire", index), { press: "f", look: "primary" }),
      ),
    ],
  };
}
