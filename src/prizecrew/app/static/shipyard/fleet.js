import { act, drawing, fill, go, h, patch, post } from "../app.js";
import { designGroups, menu, nameOf } from "../pickers.js";
import { field, id, stat, stepper } from "../tools.js";
import { openEditor, remarks, verdict } from "./editor.js";
import { sendOut } from "./sending.js";

const USES = { battle: "Fight a battle", companion: "Take to the table", lab: "Playtest" };

const url = `/api/shipyard/fleet/${id}`;
const heading = h("h1");
const form = h("section", { class: "panel stack" });
const aside = h("aside", { class: "stack" });
const sheets = h("section", { class: "sheets", "aria-label": "Sheets" });
const editor = await openEditor(url, drawForm, drawSurvey);
const { setter, textBox } = editor;

function openDesign(design) {
  act(async () => go((await post(`${url}/design`, { design, revision: editor.revision })).url), editor.look);
}

function line(row, place, ships) {
  const name = `line ${place + 1}`;
  const inCatalogue = typeof row.design === "string" && !row.design.startsWith("yard-");
  const remove = () => {
    ships.splice(place, 1);
    editor.changed(true);
  };
  return h(
    "li",
    { class: "member" },
    h(
      "div",
      { class: "class" },
      h("div", { class: "grow" }, h("strong", null, row.label), h("small", { class: "price muted" })),
      !inCatalogue &&
        h(
          "button",
          {
            class: "small open",
            "aria-label": `Edit the design in ${name}`,
            onclick: () => openDesign(row.design),
          },
          "Edit design",
        ),
    ),
    stepper(`Count in ${name}`, row.count, setter(row, "count"), { min: 1 }),
    textBox(row, "name", { placeholder: "Ship's name", "aria-label": `Name in ${name}`, "data-key": name }),
    h(
      "button",
      {
        class: "quiet",
        disabled: ships.length < 2,
        "aria-label": `Remove ${name}`,
        onclick: remove,
      },
      "✕",
    ),
  );
}

function drawForm() {
  const { draft } = editor;
  const add = (design) => {
    draft.ships.push({ design, label: nameOf(design), count: 1, name: "" });
    editor.changed(true);
  };
  fill(
    form,
    field("Fleet name", textBox(draft, "name")),
    h("ol", { class: "bare" }, draft.ships.map(line)),
    menu("Add a ship", designGroups(), add, { "data-key": "add" }),
  );
}

function drawSurvey(survey, why) {
  fill(heading, editor.draft.name);
  form.querySelectorAll(".price").forEach((price, place) => {
    const row = survey?.rows[place];
    price.textContent = row ? [row.type, `${row.points.toLocaleString("en")} points`].filter(Boolean).join(", ") : "";
  });
  for (const button of form.querySelectorAll(".open")) button.disabled = !survey;
  if (!survey) {
    fill(aside, why);
    fill(sheets);
    return;
  }
  const { ships, mass, points, cpv, rows } = survey;
  // In place, so that a press on one of its links outlasts a late answer.
  patch(
    aside,
    h(
      "div",
      { class: "panel stats totals" },
      stat(points, "points"),
      stat(ships, ships === 1 ? "ship" : "ships"),
      stat(mass, "mass"),
      stat(cpv, "CPV"),
      verdict(survey),
    ),
    remarks(survey),
    h(
      "div",
      { class: "row" },
      Object.entries(USES).map(([page, label]) =>
        h("a", { class: "button", href: `/${page}?first=yard-${id}` }, label),
      ),
    ),
  );
  fill(
    sheets,
    survey.sheets.map((sheet) => h("div", { class: "paper" }, drawing(sheet))),
    rows.length > survey.sheets.length && h("p", { class: "muted" }, "Print the fleet to see the rest."),
  );
}

editor.begin(heading, sendOut(`yard-${id}`), h("div", { class: "beside" }, form, aside), sheets);
