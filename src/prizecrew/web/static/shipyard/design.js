import { capital, drawing, fill, h, meter } from "../app.js";
import { listed, menu } from "../pickers.js";
import { arcRose, check, field, id, labelled, main, select, stepper } from "../tools.js";
import { create, openEditor, remarks, sendOut, stat } from "./common.js";

// Each figure's label, and the part that it pays for.
const FIGURES = { mass: ["Total mass", "basic_hull"], hull: ["Hull boxes", "hull"], armour: ["Armour", "armour"], thrust: ["Thrust", "drive"],
  screens: ["Screen generators", "screen"], fire_controls: ["Fire controls", "fire_control"] };
const SHELVES = { Weapons: ["weapon", "magazine"], "Bays and holds": ["bay", "hold"], Equipment: ["fire_control", "equipment", "structure"] };

const [form, totals, survey] = [h("div", { class: "stack" }), h("div", { class: "panel stack totals" }), h("aside", { class: "stack" })];
const editor = await openEditor(`/api/shipyard/design/${id}`, drawForm, drawSurvey);
const kinds = Object.fromEntries(editor.kinds.map((kind) => [kind.name, kind]));

const setter = (holder, key, redraw) => (value) => ((holder[key] = value), editor.changed(redraw));
const typed = (set) => ({ target }) => set(target.type === "checkbox" ? target.checked : target.value);
const price = (attributes) => h("small", { class: "price muted", ...attributes });

function systemRow(row, place) {
  const kind = kinds[row.kind], mount = kind.classes[row.rating], { systems } = editor.draft, name = `${place + 1}: ${kind.label}`;
  const number = (label, key, min) => labelled(label, stepper(`${label} of system ${name}`, row[key], setter(row, key), { min }));
  const rearrange = (...rows) => () => (systems.splice(place + 1 - Math.max(1, rows.length), Math.max(1, rows.length), ...rows), editor.changed(true));
  return h("li", { class: "system", "aria-label": `System ${name}` },
    h("div", { class: "stack grow" },
      h("div", { class: "row" }, h("div", { class: "named" }, h("strong", null, capital(kind.label)), price({ "data-row": place })),
        place > 0 && h("button", { class: "small quiet", "aria-label": `Move up system ${name}`, onclick: rearrange(row, systems[place - 1]) }, "↑"),
        h("button", { class: "small quiet", "aria-label": `Remove system ${name}`, onclick: rearrange() }, "✕")),
      h("div", { class: "fields" },
        number("Count", "count", 1),
        row.rating > 0 && field("Class", select(Object.keys(kind.classes), row.rating, { "data-key": `class ${place}`, onchange: typed((rating) => {
          if (!kind.classes[rating].counts.includes(row.arcs.length)) row.arcs = kind.classes[rating].arcs;
          setter(row, "rating", true)(Number(rating));
        }) })),
        kind.sized && number("Size", "size", 1),
        row.kind === "magazine" && number("Extended salvos", "extended", 0),
        kind.launches === "magazine" && number("Fed by magazine", "magazine", 1),
        row.kind === "fighter_bay" && field("Fighters", select([...editor.fighters, ["", "empty"]], row.fighters, { onchange: typed(setter(row, "fighters")) })))),
    mount && arcRose(`arcs ${place}`, row.arcs, (arc) => {
      const arcs = row.arcs.includes(arc) ? row.arcs.filter((each) => each !== arc) : [...row.arcs, arc];
      if (arcs.length) setter(row, "arcs", true)(String(mount.counts) === "1" ? [arc] : arcs);
    }, `Arcs of system ${name}`));
}

function drawForm() {
  const { figures, systems } = editor.draft;
  const text = (label, key) => field(label, h("input", { value: figures[key], maxlength: 80, "data-key": key, oninput: typed(setter(figures, key)) }));
  const shelves = Object.entries(SHELVES).map(([label, categories]) => h("optgroup", { label },
    editor.kinds.filter(({ category }) => categories.includes(category)).map(({ name, label }) => h("option", { value: name }, capital(label)))));
  fill(form,
    h("section", { class: "panel stack" }, h("h2", null, "Hull"),
      h("div", { class: "fields hull" }, text("Class name", "name"), text("Type", "type"), text("Faction", "faction"),
        field("Technology", select([["human", "Human"], ["kravak", "Kra'Vak"]], figures.tech, { onchange: typed(setter(figures, "tech")) }))),
      h("div", { class: "fields hull" },
        Object.entries(FIGURES).map(([key, [label, part]]) =>
          h("div", null, labelled(label, stepper(label, figures[key], setter(figures, key))), price({ "data-part": part }))),
        h("div", null, check("FTL drive", figures.ftl, { onchange: typed(setter(figures, "ftl")) }), price({ "data-part": "ftl" })),
        h("div", null, check("Merchant crew", figures.merchant, { onchange: typed(setter(figures, "merchant")) }), price()))),
    h("section", { class: "panel stack" },
      h("div", { class: "row spread" }, h("h2", null, "Systems"),
        menu("Add a system", shelves, (name) => (systems.push(structuredClone(kinds[name].start)), editor.changed(true)), { "data-key": "add" })),
      systems.length ? h("ol", { class: "bare systems" }, systems.map(systemRow)) : h("p", { class: "muted" }, "Nothing is fitted yet.")));
}

function drawSurvey() {
  const { mass, used, points, fighter_points, cpv, hull, rows, sheet } = editor.survey;
  for (const node of form.querySelectorAll(".price")) {
    const part = hull[node.dataset.part] ?? rows[node.dataset.row];
    node.textContent = part ? `${part.mass ? `${part.mass} mass, ` : ""}${part.points} points` : node.dataset.row ? "no such mount" : "";
  }
  fill(totals,
    h("div", { class: "stats" }, stat(`${used} / ${mass}`, used > mass ? `mass: ${used - mass} over` : `mass: ${mass - used} free`),
      stat(points, "points"), fighter_points > 0 && stat(`+${fighter_points}`, "fighters"), stat(cpv, "CPV")),
    h("div", { style: used > mass && "--side:var(--bad)" }, meter(Math.min(1, used / mass), `${used} of ${mass} mass used`)));
  fill(survey, totals, remarks(editor.survey), h("div", { class: "paper" }, drawing(sheet)));
  fill(heading, editor.draft.figures.name);
}

const heading = h("h1");
fill(main,
  h("header", { class: "row spread" }, h("div", { class: "grow title" }, h("a", { class: "eyebrow", href: "/shipyard" }, "Shipyard"), heading, editor.status),
    h("div", { class: "row" }, editor.undo, sendOut(`yard-${id}`),
      h("button", { onclick: () => create({ text: listed(editor.draft.figures), fleet: true }) }, "Start a fleet"))),
  h("div", { class: "beside" }, form, survey));
editor.draw();
