import { $, act, dialog, drawing, fill, get, h, latest } from "../app.js";
import { choices, fleetPicker } from "../pickers.js";
import { field, toggle } from "../tools.js";
import { create, sendOut } from "./common.js";

const FIGURES = ["mass", "hull", "armour", "thrust", "screens", "points"];
const narrow = matchMedia("(max-width: 900px)");
let faction = choices.factions[0], chosen = faction.ships.find(({ name }) => name === "Troll");

const search = h("input", { type: "search", class: "grow", placeholder: "Search by name, type or system", "aria-label": "Search the catalogue", oninput: () => drawList() });
const [tabs, list, preview] = [h("div", { class: "chips", role: "group", "aria-label": "Faction" }), h("div"), h("aside", { class: "stack preview" })];

function drawList() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (code) => (ship) => words.every((word) => `${code} ${ship.name} ${ship.type} ${ship.systems}`.toLowerCase().includes(word));
  const groups = (words.length ? choices.factions : [faction])
    .map((each) => ({ ...each, ships: each.ships.filter(matches(each.code)) })).filter(({ ships }) => ships.length);
  fill(tabs, choices.factions.map((each) =>
    toggle(each.code, !words.length && each === faction, () => ((faction = each), (search.value = ""), drawList()), each.code === "ours" ? "Ours" : each.code, { title: each.title })));
  fill(list, !groups.length && h("p", { class: "muted" }, "No class matches that."), groups.map(({ title, ships }) => h("table", { class: "classes" },
    h("caption", { class: "eyebrow" }, title),
    h("thead", null, h("tr", null, h("th", null, "Class"), FIGURES.map((name) => h("th", { class: `number ${name}` }, name)))),
    h("tbody", null, ships.map((ship) => h("tr", { "aria-current": ship === chosen, onclick: () => choose(ship) },
      h("th", { scope: "row" }, h("button", { "data-key": ship.ref }, ship.name), h("span", { class: "muted" }, ship.type)),
      FIGURES.map((name) => h("td", { class: `number ${name}` }, ship[name] || "–"))))))));
}

async function details(ship) {
  const { sheet, systems, cpv, source } = await get(`/api/shipyard/class/${ship.ref}`);
  return [
    h("div", { class: "paper" }, drawing(sheet)),
    h("div", { class: "row" },
      h("button", { class: "primary", type: "button", onclick: () => create({ text: ship.ref }) }, "Edit a copy"), sendOut(ship.ref)),
    h("p", { class: "muted" }, `${systems.join(" · ")}. CPV ${cpv}. ${source}`),
  ];
}

const drawPreview = latest(async () => fill(preview, await details(chosen)));

async function choose(ship) {
  chosen = ship;
  drawList();
  if (narrow.matches) dialog(ship.name, await act(() => details(ship)));
  else drawPreview();
}

$("#new-design").addEventListener("click", () => create({}));

$("#new-fleet").addEventListener("click", async () => {
  const picker = fleetPicker({ label: "Its first ships", value: chosen.name });
  if (await dialog("New fleet", picker.node, [["Create", "yes", "primary"], ["Cancel", ""]])) create({ text: picker.value, fleet: true });
});

const pasted = h("textarea", { rows: 8, class: "mono", spellcheck: "false" });
$("#import").addEventListener("click", async () => {
  const file = h("input", { type: "file", class: "unseen", onchange: async () => (pasted.value = await file.files[0].text()) });
  const content = [
    h("p", { class: "muted" }, "A ship or fleet file, a list from a forum, a spreadsheet saved as CSV, or an ftShipBuilder file or share link. Up to 2 MB."),
    field("Paste it here", pasted), h("div", null, h("label", { class: "button" }, "Open a file", file)),
  ];
  if (await dialog("Import", content, [["Import", "yes", "primary"], ["Cancel", ""]])) create({ text: pasted.value });
});

fill($("#catalogue"), h("div", { class: "panel stack" }, h("div", { class: "row" }, search), tabs, list), preview);
drawList();
drawPreview();
