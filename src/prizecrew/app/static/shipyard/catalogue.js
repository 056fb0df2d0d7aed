import { $, act, dialog, drawing, fill, get, h, latest } from "../app.js";
import { fleetBox, notes, picked } from "../fleet-box.js";
import { choices, houseRules } from "../pickers.js";
import { boxDialog, kept } from "../starting.js";
import { toggle } from "../tools.js";
import { create, sendOut } from "./sending.js";

const FIGURES = ["mass", "hull", "armour", "thrust", "screens", "points"];
const narrow = matchMedia("(max-width: 900px)");
const IMPORTS =
  "A ship or fleet file, a list from a forum, a spreadsheet saved as CSV, a stat block, or a file from " +
  "ftShipBuilder, ftGameViewer or Fleet Manager. One ship becomes a design, and more a fleet.";

// `open` is the dialog that is open, and `fleet` and `import` are what their boxes hold.
const draft = kept("start", { faction: "ORC", chosen: "orc-troll", search: "", open: null, fleet: null, import: null });
const chosen = () => choices.factions.flatMap(({ ships }) => ships).find(({ ref }) => ref === draft.chosen);

const search = h("input", {
  type: "search",
  class: "grow",
  value: draft.search,
  placeholder: "Search by name, type or system",
  "aria-label": "Search the catalogue",
  oninput: () => browse({ search: search.value }),
});
const tabs = h("div", { class: "chips", role: "group", "aria-label": "Faction" });
const [list, preview] = [h("div"), h("aside", { class: "stack preview" })];

function browse(changes) {
  Object.assign(draft, changes);
  if (search.value !== draft.search) search.value = draft.search;
  drawList();
}

function classTable({ title, ships }) {
  const row = (ship) =>
    h(
      "tr",
      { "aria-current": ship.ref === draft.chosen, onclick: () => choose(ship) },
      h(
        "th",
        { scope: "row" },
        h("button", { "data-key": ship.ref }, ship.name),
        h("span", { class: "muted" }, ship.type),
      ),
      FIGURES.map((name) => h("td", { class: `number ${name}` }, ship[name] || "–")),
    );
  const headings = FIGURES.map((name) => h("th", { class: `number ${name}` }, name));
  return h(
    "table",
    { class: "classes" },
    h("caption", { class: "eyebrow" }, title),
    h("thead", null, h("tr", null, h("th", null, "Class"), headings)),
    h("tbody", null, ships.map(row)),
  );
}

function drawList() {
  const words = draft.search.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (navy, { name, type, systems }) =>
    words.every((word) => `${navy} ${name} ${type} ${systems}`.toLowerCase().includes(word));
  const groups = choices.factions
    .filter(({ code }) => words.length || code === draft.faction)
    .map(({ code, title, ships }) => ({ title, ships: ships.filter((ship) => matches(`${code} ${title}`, ship)) }))
    .filter(({ ships }) => ships.length);
  fill(
    tabs,
    choices.factions.map(({ code, title }) =>
      toggle(
        code,
        !words.length && code === draft.faction,
        () => browse({ faction: code, search: "" }),
        code === "ours" ? "Ours" : code,
        { title },
      ),
    ),
  );
  fill(list, groups.length ? groups.map(classTable) : h("p", { class: "muted" }, "No class matches that."));
}

const fetched = async ({ ref, name }) => ({ ref, name, ...(await get(`/api/shipyard/class/${ref}`)) });

function details({ ref, sheet, systems, cpv, source, warnings }) {
  const copy = () => act(() => create(picked(ref)));
  return [
    h(
      "div",
      { class: "row" },
      h("button", { class: "primary", type: "button", onclick: copy }, "Edit a copy"),
      sendOut(ref),
    ),
    h("div", { class: "paper" }, drawing(sheet)),
    notes(warnings, "Note", "muted"),
    h("p", { class: "muted" }, `${systems.join(" · ")}. CPV ${cpv}. ${source}`),
  ];
}

let previewed = null;

const drawPreview = latest(async () => {
  previewed = await fetched(chosen());
  fill(preview, details(previewed));
});

async function choose(ship) {
  browse({ chosen: ship.ref });
  // The last class's buttons must not stand beside this one's name.
  preview.inert = true;
  const inDialog = async () => {
    await drawPreview();
    dialog(previewed.name, details(previewed));
  };
  await (narrow.matches ? act(inDialog) : drawPreview());
  preview.inert = previewed?.ref !== draft.chosen;
}

const DIALOGS = {
  fleet: { title: "New fleet", button: "Create", box: { label: "Its first ships" } },
  import: { title: "Import", button: "Import", box: { label: "Paste it here", importing: true, whenEmpty: IMPORTS } },
};

async function open(key) {
  const { title, button } = DIALOGS[key];
  const terms = { house: "" };
  const box = fleetBox({ ...DIALOGS[key].box, holder: draft, key, terms: () => terms });
  const { nodes } = houseRules((text) => {
    terms.house = text;
    box.refresh();
  });
  if (key === "import") box.node.append(h("details", null, h("summary", null, "If it needs house rules"), nodes));
  const done = () => Object.assign(draft, { open: null, [key]: null });
  draft.open = key;
  await boxDialog(title, box, button, () => create({ ...box.value, ...terms, fleet: key === "fleet" }, done));
  draft.open = null;
}

$("#new-design").addEventListener("click", () => act(() => create({})));
$("#new-fleet").addEventListener("click", () => open("fleet"));
$("#import").addEventListener("click", () => open("import"));

fill($("#catalogue"), h("div", { class: "panel stack" }, h("div", { class: "row" }, search), tabs, list), preview);
drawList();
drawPreview();
if (draft.open) open(draft.open);
