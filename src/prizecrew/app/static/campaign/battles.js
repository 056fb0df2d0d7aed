// Battles that are fought by hand: sending one out, and writing it back.
import { $, capital, dialog, fill, get, go, h, Refusal } from "../app.js";
import { fleetBox } from "../fleet-box.js";
import { once, propose } from "../live/controls.js";
import { choices } from "../pickers.js";
import { boxDialog } from "../starting.js";
import { field, select } from "../tools.js";
import { game, shipTicks, url } from "./parts.js";

/** The games that have yet to be written back. */
export let awaited = [];

export async function findBattles(view) {
  awaited = !view.rim || view.rim.meeting?.joined ? await get(`${url}/battles`) : [];
}

const toTheBattle = () => game.view.url && go(game.view.url);

export const sendOut = (where) => game.send("battle", { where }).then(toTheBattle);

async function writeBack({ id, over, sides }) {
  const question = h("p", null, "The game is not over. If you have called it off, who holds the field?");
  const answers = (sides ?? []).map((name, side) => [name, side]);
  const said =
    over || (await dialog("Call it off", question, [...answers, ["Neither", "none"], ["Cancel", "", "quiet"]]));
  if (said) game.send("report", { game: id, winner: over ? null : sides[said] });
}

export const battleCard = (battle) =>
  h(
    "div",
    { class: "card", "data-key": `battle ${battle.id}` },
    h("strong", null, battle.title),
    h("small", { class: "muted" }, battle.status),
    battle.fault && h("small", { class: "bad" }, `It cannot be written back: ${battle.fault}.`),
    h(
      "div",
      { class: "buttons" },
      h("a", { class: `button ${battle.over ? "" : "primary"}`, href: battle.url }, battle.over ? "Open" : "Carry on"),
      !battle.fault &&
        (battle.over || battle.sides) &&
        once(battle.over ? "Enter the result" : "Call it off", () => writeBack(battle), {
          look: battle.over && "primary",
        }),
    ),
  );

/** Two of a club's fleets, and which of their ships. */
export function muster() {
  const fleets = game.view.fleets.filter(({ ships }) => ships.some((ship) => ship.may_sail));
  const sides = ["First fleet", "Second fleet"].map((label, at) => {
    const side = { rows: h("div", { class: "stack ticks" }) };
    const take = (name) => {
      const ships = fleets.find((each) => each.name === name).ships.filter((ship) => ship.may_sail);
      side.ticks = shipTicks(ships, (ship) => !ship.docked);
      fill(side.rows, side.ticks.rows);
    };
    const names = fleets.map(({ name }) => name);
    take(names[at]);
    side.picker = field(label, select(names, names[at], { onchange: ({ target }) => take(target.value) }));
    return side;
  });
  const scenario = select(Object.entries(choices.scenarios).map(([key, { name }]) => [key, name]));
  const where = select([
    ["table", "On a real table"],
    ["map", "On the map"],
    ["captains", "By the captains, at once"],
  ]);
  const setting = field("Scenario", scenario);
  const follow = () => (setting.hidden = where.value === "table");
  follow();
  const form = h("div", { class: "stack", onchange: follow }, [
    field("Fought", where),
    setting,
    sides.map(({ picker, rows }) => [picker, rows]),
  ]);
  propose(game, "New battle", form, [["Begin", "yes", "primary"]], () => [
    "battle",
    {
      where: where.value,
      scenario: scenario.value,
      sides: sides.map(({ ticks }) => ticks.ticked().map(({ id }) => id)),
    },
  ]).then(toTheBattle);
}

/** A new fleet, or with a name, more ships for that one. */
export function addShips(to = "") {
  const name = h("input", { maxlength: 80, autocomplete: "off" });
  const box = fleetBox({ label: "Ships", holder: [null], key: 0 });
  if (!to) box.node.append(field("The fleet's name", name));
  boxDialog(to ? `Add to ${to}` : "Add a fleet", box, "Add", async () => {
    const refusal = await game.send("join", { ships: box.value, fleet: to || name.value }, { quiet: true });
    if (refusal) throw new Refusal(capital(refusal));
    $("dialog").close();
  });
}
