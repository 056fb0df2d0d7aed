// The umpire's corrections: a form of the present marks, of which only what is changed is sent.
import { act, capital, dialog, get, h } from "../app.js";
import { propose } from "../live/controls.js";
import { rulesPicker, spaced } from "../pickers.js";
import { check, field, labelled, select, stepper } from "../tools.js";
import { game, play, url } from "./table.js";

/** Controls for the keys of `marks`, which write into `changes`. */
export function controls(marks, changes) {
  const set = (key) => (value) => {
    if (value === marks[key] || value === null) delete changes[key];
    else changes[key] = value;
  };
  return {
    number: (key, label = capital(spaced(key)), min = 0) =>
      marks[key] !== null && labelled(label, stepper(label, marks[key], set(key), { min })),
    tick: (key, label) =>
      marks[key] !== null && check(label, marks[key], { onchange: ({ target }) => set(key)(target.checked) }),
    pick: (key, options, label = capital(key)) =>
      field(label, select(options, marks[key], { onchange: ({ target }) => set(key)(target.value) })),
  };
}

export const confirm = (title, content, action, fields, button = "Apply") =>
  propose(game, title, h("div", { class: "stack" }, content), [[button, "yes", "primary"]], () => [
    "do",
    { action, fields: fields() },
  ]);

export const grid = (...children) => h("div", { class: "fields" }, children);

export async function correctShip(ship) {
  const found = await act(() => get(`${url}/ship/${ship.index}`));
  if (!found) return;
  const { marks, states, statuses, ftl_states, line_states } = found;
  const changes = { systems: {} },
    { number, tick, pick } = controls(marks, changes);
  /** A number for each entry of one of the tables in the marks. */
  function numbers(table, words) {
    changes[table] = {};
    const { number } = controls(marks[table], changes[table]);
    return Object.keys(marks[table]).map((label) => number(label, `${capital(label)}: ${words}`));
  }
  const others = game.view.ships.filter(({ index }) => index !== ship.index);
  const layers = [
    ...numbers("plain_boxes", "armour left"),
    ...numbers("regenerative_boxes", "regenerative left"),
    ...numbers("gone_boxes", "gone for good"),
  ];
  confirm(
    `Correct ${ship.name}`,
    [
      grid(
        number("hull", "Hull left"),
        layers.length ? layers : number("armour", "Armour left"),
        pick("status", statuses),
        pick("ftl", ftl_states, "FTL"),
        pick("lines", line_states),
        pick("made_fast_to", [["", "nothing"], ...others.map(({ name }) => name)], "Made fast to"),
        number("turns_of_rigging", "More turns of rigging"),
        tick("casting_off", "Casting off"),
        number("boarders_lost"),
        number("turns_out_of_control", undefined, 1),
        number("turns_of_life_support"),
        tick("fired", "Has fired"),
        tick("shrouded", "Shrouded"),
        numbers("standard_salvos", "standard"),
        numbers("extended_salvos", "extended"),
        numbers("turns_in_flight", "turns left in flight"),
      ),
      h("h3", null, "Systems"),
      grid(
        Object.entries(states).map(([label, options]) => controls(marks.systems, changes.systems).pick(label, options)),
      ),
    ],
    "correct_ship",
    () => ({ ship: ship.index, ...changes }),
  );
}

export async function correctSystem(ship, slot) {
  const found = await act(() => get(`${url}/ship/${ship.index}`)),
    label = found?.slots[slot];
  if (!found?.states[label]) return;
  const choices = found.states[label]
    .filter((state) => state !== found.marks.systems[label])
    .map((state) => [capital(state), state]);
  const state = await dialog(label, h("p", null, `It is marked ${found.marks.systems[label]}. Change that to:`), [
    ...choices,
    ["Cancel", "", "quiet"],
  ]);
  if (state) play("correct_ship", { ship: ship.index, systems: { [label]: state } });
}

export function correctGroup(group) {
  const changes = {},
    { number, tick } = controls(group, changes);
  confirm(
    `Correct ${group.name}`,
    grid(
      number("fighters"),
      number("endurance"),
      number("ready_in_turn"),
      tick("flying", "Flying"),
      group.has_torpedoes && tick("torpedoes", "Has torpedoes"),
    ),
    "correct_group",
    () => ({ group: group.index, ...changes }),
  );
}

export function dealDamage(ship) {
  const marks = { points: 1, armour: "normal" },
    changes = {},
    { number, pick } = controls(marks, changes);
  confirm(
    `Damage to ${ship.name}`,
    [
      h("p", { class: "muted" }, "For anything not played here. Unlike a correction, it brings on a threshold check."),
      grid(
        number("points", "Damage points", 1),
        pick("armour", [
          ["normal", "takes it all"],
          ["half", "takes half"],
          ["piercing", "takes 1"],
          ["bypass", "takes none"],
        ]),
      ),
    ],
    "damage",
    () => ({ ship: ship.index, ...marks, ...changes }),
  );
}

export async function correctGame() {
  const options = await act(() => get(`${url}/options`));
  if (!options) return;
  const { turn, initiative, sides } = game.view,
    changes = {},
    rules = rulesPicker({ label: "Options", options, house: false });
  const { number, pick } = controls({ turn, initiative: String(initiative) }, changes);
  confirm(
    "Umpire",
    [
      h("p", { class: "muted" }, "To correct a sheet, open its ship from the fleets."),
      grid(
        number("turn", "Turn", 1),
        pick(
          "initiative",
          sides.map(({ name }, side) => [side, name]),
        ),
      ),
      rules.node,
    ],
    "correct_game",
    () => ({ ...changes, options: rules.value.options }),
  );
}
