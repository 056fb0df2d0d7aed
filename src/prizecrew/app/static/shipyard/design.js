import { act, capital, drawing, fill, h, meter } from "../app.js";
import { picked } from "../fleet-box.js";
import { houseRules, menu, spaced } from "../pickers.js";
import { arcRose, field, id, labelled, optgroup, select, stat, stepper } from "../tools.js";
import { openEditor, remarks, verdict } from "./editor.js";
import { hullPanel, price, typed } from "./hull.js";
import { same } from "./merge.js";
import { create, sendOut } from "./sending.js";

const [heading, form, aside] = [h("h1"), h("div", { class: "stack" }), h("aside", { class: "stack" })];
const editor = await openEditor(`/api/shipyard/design/${id}`, drawForm, drawSurvey);
const { setter } = editor;
const { fighters, fleets, shelves } = editor.opened;
const kindsIn = (survey) =>
  Object.fromEntries(
    [...editor.opened.kinds, ...survey.kinds]
      .filter(({ name }) => !survey.displaced.includes(name))
      .map((kind) => [kind.name, kind]),
  );
let kinds = kindsIn(editor.opened.survey);
const hullForm = hullPanel(editor);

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

/** Each setting of a pulser is a kind. The button parts one from a line of several, to be set by itself. */
function settingFields(row, name, systems) {
  const settings = Object.values(kinds).flatMap((kind) => (kind.setting ? [[kind.name, kind.setting]] : []));
  const split = () => {
    row.count -= 1;
    systems.splice(systems.indexOf(row) + 1, 0, { ...structuredClone(row), count: 1 });
    editor.changed(true);
  };
  const label = `Split system ${name}`;
  return [
    h("button", { class: "split", hidden: row.count < 2, "aria-label": label, onclick: split }, "Split"),
    field(
      "Setting",
      select(settings, row.kind, {
        "data-key": `setting ${systems.indexOf(row)}`,
        onchange: typed(setter(row, "kind", true)),
      }),
    ),
  ];
}

function systemFields(row, kind, name, systems) {
  const [split, setting] = kind.setting ? settingFields(row, name, systems) : [];
  const number = (label, key, min) => {
    const set = (value) => {
      setter(row, key)(value);
      if (split) split.hidden = row.count < 2;
    };
    return labelled(label, stepper(`${label} of system ${name}`, row[key], set, { min }));
  };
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
    split,
    setting,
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
      systemFields(row, kind, name, systems),
    ),
    (mount || row.arcs.length > 0) && arcRose(`arcs ${place}`, row.arcs, toggleArc, `Arcs of system ${name}`),
  );
}

/** What can be fitted with this technology. The Phalons have their own systems first. */
function offered(tech) {
  const own = (shelf) => shelf.toLowerCase().startsWith(tech);
  return [...shelves.filter(own), ...shelves.filter((shelf) => !own(shelf))].map((shelf) =>
    optgroup(
      shelf,
      Object.values(kinds)
        .filter((kind) => kind.shelf === shelf && kind.techs.includes(tech))
        .map(({ name, label }) => [name, capital(label)]),
    ),
  );
}

function drawForm() {
  const { figures, systems } = editor.draft;
  house.show(editor.draft.house ?? "");
  const add = (name) => {
    systems.push(structuredClone(kinds[name].start));
    editor.changed(true);
  };
  fill(
    form,
    hullForm(),
    h(
      "section",
      { class: "panel stack" },
      h("h2", null, "Systems"),
      systems.length
        ? h("ol", { class: "bare systems" }, systems.map(systemRow))
        : h("p", { class: "muted" }, "Nothing is fitted yet."),
      menu("Add a system", offered(figures.tech), add, { "data-key": "add" }),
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
  const known = survey ? kindsIn(survey) : kinds;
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
