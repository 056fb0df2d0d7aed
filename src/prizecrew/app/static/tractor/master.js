// The game master's rulings, which can be made at any question. Each is offered only for the ships that it could suit.
import { act, dialog, download, fill, h, several, toast } from "../app.js";
import { propose } from "../live/controls.js";
import { check, datalist, field, labelled, select, stepper } from "../tools.js";
import { game, url } from "./encounter.js";
import { sceneOdds } from "./odds.js";
import { RANGES, refreshChoices, shipFields, shipMenu } from "./ship-form.js";

const TRAITS = ["d4", "d6", "d8", "d10", "d12"];

const names = (ships) => ships.map(({ name }) => name);
const shipNamed = (wanted) => game.view.ships.find(({ name }) => name === wanted);
const pick = (label, name, options, chosen) => field(label, select(options, chosen, { name }));
const number = (label, value, how) => labelled(label, stepper(label, value, null, { name: "value", ...how }));
const text = (label, name, attributes) => field(label, h("input", { name, autocomplete: "off", ...attributes }));
const fields = (...children) => h("div", { class: "fields" }, children);

const present = ({ status }) => status !== "escaped";
const powered = (ship) => ship.power !== null && present(ship);
const tugs = ({ name, holders }) =>
  names(game.view.ships.filter((ship) => ship.armed && ship.status === "free" && ship.name !== name)).toSorted(
    (one, other) => holders.includes(other) - holders.includes(one),
  );

/** Each is [label, whether it suits a ship, that ship's fields]. */
const RULINGS = {
  drain: ["Power lost", (ship) => powered(ship) && ship.running, () => number("To another weapon", "", { min: -1000 })],
  plant: ["Power Plant damage", powered, ({ power }) => number("New maximum Power", power)],
  wounds: ["Wounds", present, woundFields],
  shaken: [
    "Shaken",
    present,
    ({ people }) => [
      pick("Who", "setting", [...people.map(({ post, who }) => [post, who]), ["", "Everyone aboard"]]),
      pick(
        "Is now",
        "ruling",
        [
          ["shaken", "Shaken"],
          ["unshaken", "Not Shaken"],
        ],
        people[0].shaken && "unshaken",
      ),
    ],
  ],
  range: [
    "Range",
    (ship) => present(ship) && ship.enemies.length > 0,
    ({ enemies }) => [
      pick("Is now at", "value", [...RANGES, ["beyond", "Beyond long"]], enemies[0][1]),
      pick("From", "by", [["", "Every enemy"], ...enemies.map(([name, band]) => [name, `${name} (${band})`])]),
    ],
  ],
  release: [
    "Let go",
    (ship) => powered(ship) && ship.holders.length > 0,
    ({ holders }) => pick("By", "by", holders.length > 1 ? [...holders, ["", "All of them"]] : holders),
  ],
  tow: ["Take in tow", (ship) => ship.towable && tugs(ship).length > 0, (ship) => pick("By", "by", tugs(ship))],
  source: ["Separate source", ({ status }) => status === "deactivated", () => number("Its Power", "", { min: 1 })],
  remove: ["Remove a ship", () => game.view.ships.length > 1, () => null],
};

function woundFields(ship) {
  const counts = new Map([["", ship.fields.wounds ?? 0], ...ship.people.map(({ post, wounds }) => [post, wounds])]);
  const count = h("div", null, number("Now has", counts.get(""), { max: 5 }));
  const onchange = ({ target }) => fill(count, number("Now has", counts.get(target.value), { max: 5 }));
  const people = [["", "The ship itself"], ...ship.people.map(({ post, who }) => [post, who])];
  return [field("Who", select(people, "", { name: "setting", onchange })), count];
}

const valuesOf = (form) => Object.fromEntries([...form.querySelectorAll("[name]")].map((it) => [it.name, it.value]));

const ruleBy = (title, ruling, form, button = "Rule") =>
  propose(game, title, form, [[button, "rule", "primary"]], () => ["rule", { ruling, ...valuesOf(form) }]);

function ruleOnShip(ruling, chosen) {
  const [label, suits, details] = RULINGS[ruling];
  const ships = game.view.ships.filter(suits);
  const first = ships.find(({ name }) => name === chosen) ?? ships[0];
  const rest = fields(details(first));
  const onchange = ({ target }) => fill(rest, details(shipNamed(target.value)));
  const ship = field("Ship", select(names(ships), first.name, { name: "ship", onchange }));
  return ruleBy(label, ruling, h("div", { class: "stack" }, ship, rest), ruling === "remove" ? "Remove" : "Rule");
}

/** What is typed outlasts Back and a reload, until it is ruled on or cancelled. */
async function shipDialog(title, key, fresh, button, read, top) {
  const draft = game.form(key, () => ({ ship: fresh }));
  const form = h("div", { class: "stack", oninput: game.redraw });
  const draw = () =>
    fill(form, top?.(draft, draw), datalist("sides", game.view.sides), shipFields(draft.ship, { range: top }));
  draw();
  await propose(game, title, form, [[button, "rule", "primary"]], () => ["rule", read(draft.ship)]);
  game.forget(key);
  game.redraw();
}

async function addShip() {
  await refreshChoices();
  const menu = (draft, draw) =>
    shipMenu((ship) => {
      draft.ship = { side: draft.ship.side, ...ship };
      draw();
    });
  const fresh = { name: `Ship ${game.view.ships.length + 1}` };
  await shipDialog("Add a ship", "new ship", fresh, "Add", (value) => ({ ruling: "add", value }), menu);
}

function editShip(name) {
  const { fields: was } = shipNamed(name);
  function changes(ship) {
    const keys = Object.keys({ ...was, ...ship }).filter(
      (key) => JSON.stringify(was[key]) !== JSON.stringify(ship[key]),
    );
    return { ruling: "edit", ship: name, value: Object.fromEntries(keys.map((key) => [key, ship[key] ?? null])) };
  }
  return shipDialog(`Edit ${name}`, `edit ${JSON.stringify(was)}`, structuredClone(was), "Change", changes);
}

async function chooseShipToEdit() {
  const name = await menu(
    "Edit a ship",
    names(game.view.ships).map((each) => [each, each]),
  );
  if (name) await editShip(name);
}

function traitRoll() {
  const die = h("input", { value: "d8", "aria-label": "The roll", autocapitalize: "off", autocomplete: "off" });
  const extra = check("An Extra", false);
  const modifier = labelled("Modifier", stepper("Modifier", 0, null, { min: -20, max: 20 }));
  const [purpose, result] = [
    text("What for", null, { placeholder: "Notice" }),
    text("Total or faces", null, { placeholder: "roll for me" }),
  ];
  const chip = (trait) => h("button", { type: "button", onclick: () => (die.value = trait) }, trait);
  const form = h(
    "div",
    { class: "stack" },
    h("div", { class: "segments" }, TRAITS.map(chip)),
    fields(field("Die, such as s8", die), modifier, purpose, result, extra),
  );
  const input = (node) => node.querySelector("input");
  return propose(game, "Trait roll", form, [["Roll", "rule", "primary"]], () => {
    const by = Number(input(modifier).value);
    const words = [die.value, input(extra).checked && "extra", by && (by > 0 ? `+${by}` : by), input(purpose).value];
    return ["rule", { ruling: "roll", setting: words.filter(Boolean).join(" "), value: input(result).value }];
  });
}

function note(chosen) {
  const about = pick("About", "ship", [["", "The scene"], ...names(game.view.ships)], chosen);
  const earlier = several("p", { class: "muted" }, game.view.notes);
  return ruleBy("Notes", "note", h("div", { class: "stack" }, earlier, about, text("A new note", "value")), "Write");
}

function bennies() {
  const purses = new Map(game.view.bennies);
  const count = h("div", null, number("Now has", game.view.bennies[0][1]));
  const onchange = ({ target }) => fill(count, number("Now has", purses.get(target.value)));
  const people = [...purses].map(([who, has]) => [who, `${who} (${has})`]);
  return ruleBy("Bennies", "bennies", fields(field("Who", select(people, null, { name: "ship", onchange })), count));
}

async function keep(name) {
  if (!(await game.send("keep", { ship: name }))) toast(`${name} is saved as it stands, for its next scene.`);
}

export const showOdds = () => sceneOdds((asked) => [`${url}/odds?${new URLSearchParams(asked)}`]);

/** Buttons, each [value, label, whether it is disabled]. Resolves to the value of the one that is pressed. */
const menu = (title, buttons, ...above) =>
  dialog(title, [
    above,
    h(
      "div",
      { class: "rulings" },
      buttons.map(([value, label, disabled]) => h("button", { value, disabled }, label)),
    ),
  ]);

/** Each is [label, action]. */
async function offer(title, chosen, suited, others, ...above) {
  const buttons = [...suited, ...Object.entries(others).map(([key, [label]]) => [key, label])];
  const picked = await menu(title, buttons, above);
  if (picked) await (others[picked]?.[1]() ?? ruleOnShip(picked, chosen));
}

export function rule() {
  const { ships, in_focus } = game.view;
  const rulings = Object.entries(RULINGS).map(([key, [label, suits]]) => [key, label, !ships.some(suits)]);
  return offer("Game master", in_focus, rulings, {
    add: ["Add a ship", addShip],
    edit: ["Edit a ship", chooseShipToEdit],
    bennies: ["Bennies", bennies],
    print: ["Print cards", () => act(() => download(`${url}/cards`))],
    auto: ["Auto-play round", () => game.send("auto")],
    note: ["Notes", note],
    roll: ["Trait roll", traitRoll],
  });
}

/** What there is to know of one ship, and what can be ruled on it. */
export function shipSheet(name) {
  const ship = shipNamed(name);
  const purses = new Map(game.view.bennies);
  const people = ship.people.map(({ who }) => `${who} ${purses.get(who)}`).join(", ");
  const facts = [[ship.about, ...ship.notes].join("; "), ship.fields.notes, `Bennies: ${people}`].filter(Boolean);
  const open = Boolean(game.view.pending);
  const rulings = Object.entries(RULINGS).filter(([, [, suits]]) => open && suits(ship));
  return offer(
    name,
    name,
    rulings.map(([key, [label]]) => [key, key === "remove" ? "Remove" : label]),
    {
      keep: ["Save for later scenes", () => keep(name)],
      ...(open && { note: ["Notes", () => note(name)], edit: ["Edit", () => editShip(name)] }),
    },
    several("p", { class: "muted" }, facts),
  );
}
