import { act, capital, drawing, fill, h, meter } from "../app.js";
import { picked } from "../fleet-box.js";
import { houseRules, menu, spaced } from "../pickers.js";
import { arcRose, check, field, id, labelled, optgroup, select, stat, stepper } from "../tools.js";
import { openEditor, remarks, verdict } from "./editor.js";
import { same } from "./merge.js";
import { create, sendOut } from "./sending.js";

// Each figure's label, and the part that it pays for.
const FIGURES = {
  mass: ["Total mass", "basic_hull"],
  hull: ["Hull boxes", "hull"],
  armour: ["Armour", "armour"],
  thrust: ["Thrust", "drive"],
  screens: ["Screen generators", "screen"],
  fire_controls: ["Fire controls", "fire_control"],
};
const SHELVES = {
  Weapons: ["weapon", "magazine"],
  "Bays and holds": ["bay", "hold"],
  Equipment: ["fire_control", "equipment", "structure"],
};
const TECHS = [
  ["human", "Human"],
  ["kravak", "Kra'Vak"],
];

const [heading, form, aside] = [h("h1"), h("div", { class: "stack" }), h("aside", { class: "stack" })];
const editor = await openEditor(`/api/shipyard/design/${id}`, drawForm, drawSurvey);
const { setter, textBox } = editor;
const { fighters, fleets } = editor.opened;
const byName = (list) => Object.fromEntries(list.map((kind) => [kind.name, kind]));
let kinds = byName([...editor.opened.kinds, ...editor.opened.survey.kinds]);

const house = houseRules((text) => setter(editor.draft, "house")(text));
const housePanel = h(
  "details",
  { class: "panel", open: Boolean(editor.draft.house) },
  h("summary", null, "House rules"),
  h(
    "div",
    { class: "stack", style: "margin-top:.75rem" },
    h("p", { class: "muted" }, "This design keeps them. Their systems can be added above, at their prices."),
    house.nodes,
  ),
);
const typed =
  (set) =>
  ({ target }) =>
    set(target.type === "checkbox" ? target.checked : target.value);
const price = (attributes) => h("small", { class: "price muted", ...attributes });

function systemFields(row, kind, name) {
  const number = (label, key, min) =>
    labelled(label, stepper(`${label} of system ${name}`, row[key], setter(row, key), { min }));
  // An imported design may have a class that cannot be built.
  const classes = Object.keys({ ...kind.classes, [row.rating]: null });
  const setClass = (rating) => {
    const mount = kind.classes[rating];
    if (mount && !mount.counts.includes(row.arcs.length)) row.arcs = mount.arcs;
    setter(row, "rating", true)(Number(rating));
  };
  return h(
    "div",
    { class: "fields" },
    number("Count", "count", 1),
    row.rating > 0 &&
      field("Class", select(classes, row.rating, { "data-key": `class ${name}`, onchange: typed(setClass) })),
    kind.sized && number("Size", "size", 1),
    row.kind === "magazine" && number("Extended salvos", "extended", 0),
    kind.launches === "magazine" && number("Fed by magazine", "magazine", 1),
    row.kind === "fighter_bay" &&
      field(
        "Fighters",
        select([...fighters, ["", "empty"]], row.fighters, { onchange: typed(setter(row, "fighters")) }),
      ),
  );
}

function systemRow(row, place, systems) {
  // Its house rules may have gone since it was fitted.
  const kind = kinds[row.kind] ?? { label: spaced(row.kind), classes: {} };
  const mount = kind.classes[row.rating];
  const name = `${place + 1}: ${kind.label}`;
  const button = (sign, words, rearrange) =>
    h(
      "button",
      {
        class: "small quiet",
        "aria-label": `${words} system ${name}`,
        onclick: () => {
          rearrange();
          editor.changed(true);
        },
      },
      sign,
    );
  const toggleArc = (arc) => {
    const arcs = row.arcs.includes(arc) ? row.arcs.filter((each) => each !== arc) : [...row.arcs, arc];
    if (arcs.length) setter(row, "arcs", true)(String(mount?.counts) === "1" ? [arc] : arcs);
  };
  return h(
    "li",
    { class: "system", "aria-label": `System ${name}` },
    h(
      "div",
      { class: "stack grow" },
      h(
        "div",
        { class: "row" },
        h("div", { class: "named" }, h("strong", null, capital(kind.label)), price({ "data-row": place })),
        place > 0 && button("↑", "Move up", () => systems.splice(place - 1, 2, row, systems[place - 1])),
        button("✕", "Remove", () => systems.splice(place, 1)),
      ),
      systemFields(row, kind, name),
    ),
    (mount || row.arcs.length > 0) && arcRose(`arcs ${place}`, row.arcs, toggleArc, `Arcs of system ${name}`),
  );
}

function hullForm(figures) {
  const text = (label, key) => field(label, textBox(figures, key));
  const tick = (label, key) =>
    h("div", null, check(label, figures[key], { onchange: typed(setter(figures, key)) }), price({ "data-part": key }));
  const number = ([key, [label, part]]) =>
    h("div", null, labelled(label, stepper(label, figures[key], setter(figures, key))), price({ "data-part": part }));
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, "Hull"),
    h(
      "div",
      { class: "fields hull" },
      text("Class name", "name"),
      text("Type", "type"),
      text("Faction", "faction"),
      field("Technology", select(TECHS, figures.tech, { onchange: typed(setter(figures, "tech")) })),
    ),
    h(
      "div",
      { class: "fields hull" },
      Object.entries(FIGURES).map(number),
      tick("FTL drive", "ftl"),
      tick("Merchant crew", "merchant"),
    ),
  );
}

function drawForm() {
  const { figures, systems } = editor.draft;
  house.show(editor.draft.house ?? "");
  const shelves = Object.entries(SHELVES).map(([shelf, categories]) =>
    optgroup(
      shelf,
      Object.values(kinds)
        .filter(({ category }) => categories.includes(category))
        .map(({ name, label }) => [name, capital(label)]),
    ),
  );
  const add = (name) => {
    systems.push(structuredClone(kinds[name].start));
    editor.changed(true);
  };
  fill(
    form,
    hullForm(figures),
    h(
      "section",
      { class: "panel stack" },
      h("h2", null, "Systems"),
      systems.length
        ? h("ol", { class: "bare systems" }, systems.map(systemRow))
        : h("p", { class: "muted" }, "Nothing is fitted yet."),
      menu("Add a system", shelves, add, { "data-key": "add" }),
    ),
  );
}

function priceWords(survey, { part, row }) {
  const found = survey.hull[part] ?? survey.rows[row];
  if (!found) return row ? "no such mount" : "";
  return found.mass ? `${found.mass} mass, ${found.points} points` : `${found.points} points`;
}

function drawSurvey(survey, why) {
  fill(heading, editor.draft.figures.name);
  const known = survey ? byName([...editor.opened.kinds, ...survey.kinds]) : kinds;
  if (!same(known, kinds)) {
    kinds = known;
    drawForm();
  }
  for (const node of form.querySelectorAll(".price")) node.textContent = survey ? priceWords(survey, node.dataset) : "";
  if (!survey) return fill(aside, why);
  const { mass, used, points, fighter_points, cpv, sheet } = survey;
  fill(
    aside,
    h(
      "div",
      { class: "panel stack totals" },
      h(
        "div",
        { class: "stats" },
        stat(`${used} / ${mass}`, used > mass ? `mass: ${used - mass} over` : `mass: ${mass - used} free`),
        stat(points, "points"),
        fighter_points > 0 && stat(`+${fighter_points}`, "fighters"),
        stat(cpv, "CPV"),
        verdict(survey),
      ),
      h(
        "div",
        { style: used > mass && "--side:var(--bad)" },
        meter(Math.min(1, used / mass), `${used} of ${mass} mass used`),
      ),
    ),
    remarks(survey),
    h("div", { class: "paper" }, drawing(sheet)),
  );
}

const startFleet = () => act(() => create({ ...picked(`yard-${id}`), fleet: true }));
editor.begin(
  heading,
  [sendOut(`yard-${id}`), h("button", { onclick: startFleet }, "Start a fleet")],
  fleets.length > 0 &&
    h(
      "p",
      { class: "muted following" },
      "Fleets that follow this design: ",
      fleets.map(({ name, url }, place) => [place > 0 && ", ", h("a", { href: url }, name)]),
    ),
  h("div", { class: "beside" }, h("div", { class: "stack" }, form, housePanel), aside),
);
