// One ship's sheet, and what can be done with that ship alone.
import { dialog, h } from "../app.js";
import { ask, check, once } from "../tools.js";
import { fireScreen } from "./fire.js";
import { back, game, play, sheet, show } from "./table.js";
import { correctGroup, correctShip, correctSystem, dealDamage } from "./umpire.js";

export async function jump(ship) {
  const others = game.view.ships.filter((each) => each.in_play && each !== ship);
  const boxes = others.map(({ name }) => check(name, false));
  if (await dialog("Jump out", [h("p", null, "Which ships are within 6 mu of the jump point?"), h("div", { class: "fields" }, boxes)], [["Jump", "yes", "primary"], ["Cancel", ""]])) {
    play("jump", { ship: ship.index, near: others.filter((_, at) => boxes[at].control.checked).map(({ index }) => index) });
  }
}

function groupRow(group) {
  const fly = (label, move) => once(label, () => play("fly", { group: group.index, move }), { look: "small", "aria-label": `${label}: ${group.name}` });
  const where = !group.fighters ? "lost" : group.dogfight ? "in a dogfight" : group.flying ? "flying" : group.may_launch ? "aboard" : "re-arming";
  return h("div", { class: "row group" },
    h("span", { class: "grow" }, h("strong", null, `Group ${group.name.split(" ").at(-1)}: ${group.fighters} ${group.type}`),
      h("small", { class: "muted" }, `${where}, endurance ${group.endurance}`)),
    group.may_launch && fly("Launch", "launch"), group.dogfight && fly("Break off", "break off"), group.flying && fly("Land", "land"),
    h("button", { class: "small quiet", "aria-label": `Correct ${group.name}`, onclick: () => correctGroup(group) }, "Correct"));
}

export function shipScreen(index) {
  const ship = game.view.ships[index], groups = game.view.groups.filter((group) => group.ship === index), live = ship.in_play && !game.view.over;
  const does = (label, action, fields) => once(label, () => play(action, { ship: index, ...fields }), { look: "small" });
  const touched = ({ target }) => target.closest("[data-slot]") && correctSystem(ship, target.closest("[data-slot]").dataset.slot);
  show("ship", h("div", { class: "stack", onclick: touched }, sheet(index)), [
    ask(ship.name, ship.tags.map((tag) => [" ", h("span", { class: "tag bad" }, tag)])),
    groups.length > 0 && h("fieldset", null, h("legend", null, "Fighter groups"), groups.map(groupRow)),
    live && h("div", { class: "chips phases" },
      does("Roll over", "correct_ship", { rolled: !ship.rolled }),
      ship.ftl && !ship.jumping && does("Warm FTL", "warm_up"),
      ship.jumping === 2 && once("Jump out", () => jump(ship), { look: "small" }),
      does("Leave", "leave"),
      once("Damage", () => dealDamage(ship), { look: "small" })),
    h("div", { class: "buttons foot" }, back(), once("Correct", () => correctShip(ship), { press: "c" }),
      live && ship.may_attack && !ship.fired && once("Fire", () => fireScreen(index), { press: "f", look: "primary" })),
  ]);
}
