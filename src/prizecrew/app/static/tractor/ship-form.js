// The fields of one ship or crew. They write into a plain object, in which a field that is left empty has no key.
import { capital, get, h, post } from "../app.js";
import { check, field, optgroup, select } from "../tools.js";

const CHOICES = "/api/tractor/choices";
export const choices = await get(CHOICES);
export const refreshChoices = async () => Object.assign(choices, await get(CHOICES));

export const POSTS = ["pilot", "engineer", "navigator", "gunner"];
export const RANGES = ["short", "medium", "long"].map((band) => [band, capital(band)]);
const NUMBERS = /power|essential|wounds|bennies|draw|drain|plant|actions/;

// Each field is [key, label, what stands in for it when it is left empty, or else its choices].
const FIELDS = {
  main: [
    ["name", "Name", "needed"],
    ["side", "Side", "such as Party"],
    ["size", "Size", [["", "None"], ...choices.sizes]],
    ["power", "Power", "none"],
    ["beams", "Beams", "none, or 2 large, medium"],
  ],
  more: [
    ["deflector", "Deflector Mark", "0"],
    ["handling", "Handling", "0"],
    ["essential", "Essential Power", "1"],
    ["recovery", "Recovery, %", "25"],
    ["services", "Ship Services", "none, or Galley, Brig: 2"],
    ["drive_draw", "Power to jump", "1"],
    ["beam_draw", "Power to fire", "0"],
    ["goal", "Its beams' goal", choices.goals],
    [
      "flees",
      "Tries to get away",
      [
        ["", "As suits it"],
        [true, "Always"],
        [false, "Never"],
      ],
    ],
    ["agility", "Agility", "d6"],
    ["notes", "Notes", "none"],
  ],
  state: [
    ["plant", "Damaged plant gives", "undamaged"],
    ["drain", "Power drained", "0"],
    ["wounds", "Ship's wounds", "0"],
  ],
  person: [
    ["name", "Name", "none"],
    ["wounds", "Wounds", "0"],
    ["bennies", "Bennies", "as usual"],
    ["bennies_left", "Bennies left", "all"],
    ["modifier", "Other modifier", "0"],
    ["spirit", "Spirit", "d6"],
    ["actions", "Actions a turn", "1"],
  ],
};
const LONG = ["beams", "services", "notes"];
const SWITCHES = [
  ["drive", "H-Space drive"],
  ["civilian", "Civilian beams"],
  ["unresisting", "Unresisting"],
  ["level_headed", "Level Headed"],
  ["quick", "Quick"],
  ["rerouted", "Services off"],
];
const SORTS = { "Wild Card": {}, Player: { player: true }, Extra: { wild_card: false } };

const asText = (value) =>
  Array.isArray(value) ? value.map(({ name, power = 1 }) => `${name}: ${power}`).join(", ") : value;

/** `changed` is called after each change to `owner`. */
function control(owner, [key, label, usual], changed) {
  const oninput = ({ target }) => {
    const value = target.type === "checkbox" ? target.checked || "" : target.value;
    if (String(value).trim()) owner[key] = value;
    else delete owner[key];
    changed?.();
  };
  if (usual === undefined) return check(label, owner[key], { oninput });
  const input = Array.isArray(usual)
    ? select(usual, owner[key], { oninput })
    : h("input", {
        value: asText(owner[key]),
        placeholder: usual,
        inputmode: NUMBERS.test(key) && "numeric",
        list: key === "side" && "sides",
        autocomplete: "off",
        oninput,
      });
  return h("div", { class: LONG.includes(key) && "long" }, field(label, input));
}

const controls = (owner, fields, changed) =>
  h(
    "div",
    { class: "fields" },
    fields.map((each) => control(owner, each, changed)),
  );

function postFields(crew, post) {
  const person = { ...crew[post] };
  const changed = () => {
    if (Object.keys(person).length) crew[post] = { ...person };
    else delete crew[post];
  };
  // Someone with nothing but the defaults is still there.
  if (crew[post]) person.die ??= "d8";
  const sort = select(Object.keys(SORTS), person.player ? "Player" : person.wild_card === false ? "Extra" : "", {
    oninput: ({ target }) => {
      delete person.player;
      delete person.wild_card;
      Object.assign(person, SORTS[target.value]);
      changed();
    },
  });
  const nobody = { gunner: "always hits", navigator: "no roll" }[post] ?? "d8";
  const edges = { pilot: [["ace", "Ace"]], gunner: [["rerolls_damage", "Rerolls damage"]] }[post] ?? [];
  return h(
    "fieldset",
    { class: "stack post", "aria-label": capital(post) },
    h("div", { class: "fields" }, control(person, ["die", capital(post), nobody], changed), field("Who is", sort)),
    h(
      "details",
      null,
      h("summary", { class: "muted" }, person.name ?? "Name, wounds, Bennies, Edges"),
      controls(person, [...FIELDS.person, ...edges], changed),
    ),
  );
}

export const crewFields = (crew) => POSTS.map((post) => postFields(crew, post));

export const crewOf = (ship) =>
  Object.fromEntries(POSTS.filter((post) => ship[post]).map((post) => [post, ship[post]]));

const part = (title, ...content) =>
  h("details", { class: "part" }, h("summary", null, title), h("div", { class: "stack" }, content));

/** With `range`, the ship has yet to enter a scene. `extra` goes under its crew. */
export function shipFields(ship, { range = false, extra } = {}) {
  const crew = h("div", { class: "stack" }, crewFields(ship));
  const pick = ({ target }) => {
    const saved = choices.crews.find(({ id }) => id === target.value);
    crew.replaceChildren(...crewFields(Object.assign(ship, structuredClone(saved?.fields))));
  };
  const crews = [["", "Pick a saved crew…"], ...choices.crews.map(({ id, name }) => [id, name])];
  return [
    controls(ship, [...FIELDS.main, ...(range ? [["range", "Range", RANGES]] : []), ["party", "The party's ship"]]),
    part("Systems", controls(ship, [...FIELDS.more, ...SWITCHES])),
    part(
      "Crew",
      choices.crews.length > 0 && select(crews, "", { "aria-label": "Saved crews", onchange: pick }),
      crew,
      extra,
    ),
    part("Damage", controls(ship, FIELDS.state)),
  ];
}

/** A menu of the saved and published ships. `onpick` is given a copy of one's fields. */
export function shipMenu(onpick, attributes) {
  const named = (ships) => ships.map(({ id, fields }) => [id, fields.name]);
  const onchange = ({ target }) => {
    const found = [...choices.ships, ...choices.presets].find(({ id }) => id === target.value);
    if (found) onpick(structuredClone(found.fields));
  };
  return h(
    "select",
    { "aria-label": "Pick a ship", onchange, ...attributes },
    h("option", { value: "" }, "Pick a ship…"),
    optgroup("Yours", named(choices.ships)),
    optgroup("Published", named(choices.presets)),
  );
}

/** Whether one of that name is saved already. */
export const isSaved = (kind, name = "") =>
  choices[`${kind}s`].some((each) => each.name.toLowerCase() === name.trim().toLowerCase());

export async function save(kind, fields, overwrite) {
  await post("/api/tractor/saved", { kind, fields, overwrite });
  await refreshChoices();
}
