// The parts of the editor that belong to neither side: the table and rules, and the terrain.
import { capital, h } from "../app.js";
import { terrainToken } from "../battle/terrain.js";
import { long } from "../lab/fields.js";
import { rulesPicker } from "../pickers.js";
import { COURSES, fieldsOf, usually } from "./fields.js";

const VICTORIES = [
  ["field", "Holding the field"],
  ["points", "Victory points"],
  ["damage", "Points, with damage"],
];
const NEEDED = { needed: true };
const PROSE = { needed: true, spellcheck: "true", autocapitalize: "sentences" };

export function tableForm({ draft, changed, folded }) {
  const [its, size] = [fieldsOf(draft, changed), fieldsOf(draft.table, changed, "table")];
  return [
    h(
      "div",
      { class: "fields" },
      long(its.text("Name", "name", NEEDED)),
      long(its.lines("The story", "about", PROSE)),
      size.amount("Width (mu)", 0, NEEDED),
      size.amount("Depth (mu)", 1, NEEDED),
      its.amount("Turns", "turns", NEEDED),
      its.choice("Otherwise won by", "victory", VICTORIES),
      its.flag("The fleets swap sides in a playtest", "swap_sides"),
    ),
    h("div", { class: "how-to-win stack" }),
    rulesPicker({ value: draft.rules, onchange: () => changed() }).node,
    folded("Notes", long(its.lines("Kept as comments in its file", "notes", PROSE))),
  ];
}

export const lotName = (lot) =>
  [lot.count > 1 && `${lot.count} ×`, lot.name || capital(lot.kind)].filter(Boolean).join(" ");

function lotForm(desk, lot) {
  const its = fieldsOf(lot, desk.changed);
  const anywhere = { placeholder: "anywhere" };
  return [
    h("p", { class: "in-words muted" }),
    h(
      "div",
      { class: "fields" },
      its.text("Its name", "name", { placeholder: capital(lot.kind) }),
      its.amount("How many", "count", usually(1)),
      its.amount("x (east)", "x", anywhere),
      its.amount("y (north)", "y", anywhere),
      its.amount("Across (mu)", "across", usually(desk.vocabulary.sizes[lot.kind])),
      lot.kind !== "planet" && [
        its.amount("Drifts at velocity", "velocity", usually(0)),
        its.choice("On course", "course", [["", "None"], ...COURSES]),
      ],
    ),
    desk.remover("terrain", desk.draft.terrain, desk.draft.terrain.indexOf(lot)),
  ];
}

export function terrainForm(desk) {
  const { terrain } = desk.draft;
  const lot = terrain.includes(desk.selected) ? desk.selected : terrain[0];
  const full = terrain.length >= desk.vocabulary.most.terrain;
  const button = (kind, words, made) =>
    h("button", { disabled: full, onclick: () => desk.add(terrain, made()) }, terrainToken(kind), words);
  function one(kind) {
    const [x, y] = desk.freePlace(0);
    return { kind, x, y, across: desk.vocabulary.sizes[kind][1] };
  }
  return [
    h(
      "div",
      { class: "chips", role: "group", "aria-label": "Add terrain" },
      Object.keys(desk.vocabulary.sizes).map((kind) => button(kind, `Add ${kind}`, () => one(kind))),
      button("asteroid", "Scatter asteroids", () => ({ kind: "asteroid", count: 8 })),
    ),
    lot && [h("h2", null, "On the table"), desk.chips(terrain, lotName, lot), lotForm(desk, lot)],
  ];
}
