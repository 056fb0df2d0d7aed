// The game master's rulings, which can be made at any question.
import { fill, h } from "../app.js";
import { propose } from "../live/controls.js";
import { datalist, field, select } from "../tools.js";

const SETTINGS = [
  "recovery",
  "deflector",
  "handling",
  "essential",
  "drive",
  "range",
  "goal",
  "gunner",
  "pilot",
  "pilot.wounds",
  "pilot.modifier",
  "pilot.actions",
  "engineer.wounds",
  "engineer.modifier",
  "gunner.wounds",
  "gunner.modifier",
];

export function rule(game) {
  const { targets, attackers, bennies } = game.view,
    names = (ships) => ships.map(({ name }) => name);
  const pick = (label, name, options) => field(label, select(options, null, { name }));
  const number = (label) => field(label, h("input", { name: "value", type: "number", inputmode: "numeric", min: 0 }));
  const target = () => pick("Ship", "ship", names(targets)),
    by = () => pick("By", "by", names(attackers));
  const rulings = {
    plant: ["Power Plant damage", () => [target(), number("New maximum Power")]],
    source: ["Restart on a separate source", () => [target(), number("Its Power")]],
    tow: ["Take in tow", () => [target(), by()]],
    release: ["Let go", () => [target(), by()]],
    bennies: [
      "Give or take Bennies",
      () => [
        pick(
          "Who",
          "ship",
          bennies.map(([who]) => who),
        ),
        number("Now has"),
      ],
    ],
    set: [
      "Change a ship or its crew",
      () => [
        pick("Ship", "ship", names([...targets, ...attackers])),
        field("Setting", h("input", { name: "setting", list: "settings", autocapitalize: "off" })),
        field("New value", h("input", { name: "value" })),
        datalist("settings", SETTINGS),
      ],
    ],
  };
  const details = h("div", { class: "fields" }, rulings.plant[1]());
  const form = h(
    "div",
    { class: "stack" },
    field(
      "Ruling",
      select(
        Object.entries(rulings).map(([name, [label]]) => [name, label]),
        null,
        { name: "ruling", onchange: ({ target }) => fill(details, rulings[target.value][1]()) },
      ),
    ),
    details,
  );
  propose(
    game,
    "Game master",
    form,
    [
      ["Rule", "rule", "primary"],
      ["Auto-play round", "auto"],
    ],
    (change) => [
      change,
      Object.fromEntries([...form.querySelectorAll("[name]")].map(({ name, value }) => [name, value])),
    ],
  );
}
