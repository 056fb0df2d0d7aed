import { drawing, fill, h } from "../app.js";
import { designGroups, menu } from "../pickers.js";
import { field, id, main, stepper } from "../tools.js";
import { openEditor, remarks, sendOut, stat } from "./common.js";

const [form, survey, sheets] = [h("section", { class: "panel stack" }), h("aside", { class: "stack" }), h("section", { class: "sheets", "aria-label": "Sheets" })];
const heading = h("h1");
const editor = await openEditor(`/api/shipyard/fleet/${id}`, drawForm, drawSurvey);

function drawForm() {
  const { draft } = editor;
  const typed = (holder, key) => ({ target }) => ((holder[key] = target.value), editor.changed());
  fill(form,
    h("div", { class: "fields", style: "--field:14rem" },
      field("Fleet name", h("input", { value: draft.name, maxlength: 80, oninput: typed(draft, "name") })),
      menu("Add a ship", designGroups(({ ref }) => ref), (design) => (draft.ships.push({ design, count: 1, name: "" }), editor.changed(true)), { "data-key": "add" })),
    h("ol", { class: "bare" }, draft.ships.map((row, place) => h("li", { class: "member" },
      h("div", { class: "class" }, h("strong"), h("small", { class: "price muted" })),
      stepper(`Count in line ${place + 1}`, row.count, (count) => ((row.count = count), editor.changed()), { min: 1 }),
      h("input", { value: row.name, maxlength: 80, placeholder: "Ship's name", "aria-label": `Name in line ${place + 1}`, oninput: typed(row, "name") }),
      h("button", { class: "quiet", disabled: draft.ships.length < 2, "aria-label": `Remove line ${place + 1}`,
        onclick: () => (draft.ships.splice(place, 1), editor.changed(true)) }, "✕")))));
}

function drawSurvey() {
  const { ships, mass, points, cpv, rows } = editor.survey, name = encodeURIComponent(editor.draft.name);
  form.querySelectorAll(".class").forEach(({ children: [title, price] }, place) => {
    title.textContent = rows[place].title;
    price.textContent = `${rows[place].points} points`;
  });
  fill(heading, editor.draft.name);
  fill(survey,
    h("div", { class: "panel stats totals" }, stat(points, "points"), stat(ships, ships === 1 ? "ship" : "ships"), stat(mass, "mass"), stat(cpv, "CPV")),
    remarks(editor.survey),
    h("div", { class: "row" }, Object.entries({ battle: "Fight a battle", companion: "Take to the table", lab: "Playtest" })
      .map(([page, label]) => h("a", { class: "button", href: `/${page}?first=${name}` }, label))));
  fill(sheets, editor.survey.sheets.map((sheet) => h("div", { class: "paper" }, drawing(sheet))),
    rows.length > editor.survey.sheets.length && h("p", { class: "muted" }, "Print the fleet to see the rest."));
}

fill(main,
  h("header", { class: "row spread" }, h("div", { class: "grow title" }, h("a", { class: "eyebrow", href: "/shipyard" }, "Shipyard"), heading, editor.status),
    h("div", { class: "row" }, editor.undo, sendOut(`yard-${id}`))),
  h("div", { class: "beside" }, form, survey), sheets);
editor.draw();
