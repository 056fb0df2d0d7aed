// The scenario editor: a map to drag things on, beside a form for whatever is chosen.

import { $, act, capital, dialog, fill, get, go, h, post } from "../app.js";
import { notes } from "../fleet-box.js";
import { WORDS } from "../lab/fields.js";
import { shareButton } from "../sharing.js";
import { openEditor } from "../shipyard/editor.js";
import { whenSubmitted } from "../starting.js";
import { field, id, toggle } from "../tools.js";
import { TableMap } from "./map.js";
import { sideForm, sideName } from "./sides.js";
import { tableForm, terrainForm } from "./table.js";

const url = `/api/scenarios/${id}`;
const ref = `yard-${id}`;
const heading = h("h1");
const tabs = h("div", { class: "segments tabs", role: "group", "aria-label": "What to edit" });
const form = h("section", { class: "stack" });
const verdict = h("div", { class: "verdict", "aria-live": "polite" });
const [editor, vocabulary] = await Promise.all([
  openEditor(url, drawForm, drawSurvey),
  get("/api/scenarios/vocabulary"),
]);

// "table", "terrain", or the number of a side.
let tab = 0;
let survey = null;
const unfolded = new Set();

/** What the forms and the map work with. */
const desk = {
  vocabulary,
  get draft() {
    return editor.draft;
  },
  /** The group or the terrain that the form shows. */
  selected: null,
  /** The server's last picture of each group, objective and lot of terrain. It outlasts a mistake in the draft. */
  pictured: new WeakMap(),
  names: [],
  floating: false,
  freePlace: (across) => map.freePlace(across),

  changed(redraw) {
    editor.changed(redraw);
    if (!redraw) map.draw();
  },

  select(thing) {
    const side = desk.draft.side.findIndex(({ group, objective }) => [...group, ...objective].includes(thing));
    tab = side < 0 ? "terrain" : side;
    if (!thing.goal) desk.selected = thing;
    drawForm();
  },

  add(list, thing, { select = true } = {}) {
    list.push(thing);
    if (select) desk.selected = thing;
    desk.changed(true);
  },

  adder: (what, list, onclick) =>
    h("button", { disabled: list.length >= vocabulary.most[what], onclick }, `Add ${what}`),

  remover(what, list, place) {
    const onclick = () => {
      list.splice(place, 1);
      desk.changed(true);
    };
    return h("div", null, h("button", { class: "small danger", onclick }, `Remove this ${what}`));
  },

  chips: (things, nameOf, chosen, ...more) =>
    h(
      "div",
      { class: "chips" },
      things.map((thing, at) => toggle(`chip ${at}`, thing === chosen, () => desk.select(thing), nameOf(thing, at))),
      more,
    ),

  folded(title, fields) {
    const ontoggle = ({ target }) => (target.open ? unfolded.add(title) : unfolded.delete(title));
    const summary = h("summary", null, title);
    return h("details", { open: unfolded.has(title), ontoggle }, summary, h("div", { class: "fields" }, fields));
  },
};
const map = new TableMap(desk);

const listed = () => (tab === "terrain" ? desk.draft.terrain : (desk.draft.side[tab]?.group ?? []));

let place = 0;

function drawForm() {
  // Undo makes every table of the draft anew.
  if (!listed().includes(desk.selected)) desk.selected = listed()[Math.min(place, listed().length - 1)];
  place = Math.max(0, listed().indexOf(desk.selected));
  const forms = { table: tableForm, terrain: terrainForm };
  fill(form, forms[tab]?.(desk) ?? sideForm(desk, tab));
  drawFindings();
  map.draw();
}

function drawTabs() {
  const names = [
    ["table", "Table"],
    ...[0, 1].map((side) => [side, sideName(desk.draft, side)]),
    ["terrain", "Terrain"],
  ];
  const open = (each) => () => {
    [tab, place] = [each, 0];
    drawForm();
  };
  const look = (each) => ({ class: Number.isInteger(each) && `side-${each}` });
  fill(
    tabs,
    names.map(([each, name]) => toggle(`tab ${each}`, each === tab, open(each), h("span", null, name), look(each))),
  );
}

function shipsRead({ error, summary, ships, notices } = {}) {
  if (error) return h("p", { class: "bad" }, capital(error));
  return (
    summary && [h("p", { class: "muted" }, h("strong", null, summary), `: ${ships}`), notes(notices, "Note", "assumed")]
  );
}

/** What the server made of the part that the form shows. The boxes are left alone, for someone may be typing. */
function drawFindings() {
  const { draft, pictured } = desk;
  const put = (look, ...content) => $(look, form) && fill($(look, form), content);
  fill(heading, draft.name);
  drawTabs();
  put(".ships-read", shipsRead(survey?.groups[tab]?.[place]));
  put(".how-to-win", survey?.how_to_win && h("p", { class: "notice" }, survey.how_to_win));
  const worded = tab === "terrain" ? [desk.selected] : (draft.side[tab]?.objective ?? []);
  form.querySelectorAll(".in-words").forEach((node, at) => {
    const seen = !survey?.problem && pictured.get(worded[at]);
    fill(node, seen && (seen.words ?? seen.rules.map(([rule, words]) => `${words} (${rule})`).join(" ")));
  });
}

function drawSurvey(found, why) {
  survey = found;
  const { draft, pictured } = desk;
  const pair = (things, pictures) => things.map((thing, at) => pictured.set(thing, pictures[at]));
  desk.names = found?.names ?? desk.names;
  if (found?.forces) {
    desk.floating = found.floating;
    pair(draft.terrain, found.terrain);
    for (const side of [0, 1]) {
      pair(draft.side[side].group, found.forces[side]);
      pair(draft.side[side].objective, found.objectives[side]);
    }
  }
  for (const use of uses) use.disabled = Boolean(found?.problem);
  const points = (groups) => groups.reduce((sum, { points = 0 }) => sum + points, 0).toLocaleString("en");
  const totals = () => found.groups.map((groups, side) => `${sideName(draft, side)} ${points(groups)}`).join(", ");
  if (!found) fill(verdict, [...why.childNodes]);
  else if (found.problem) fill(verdict, h("span", { class: "bad" }, h("strong", null, "Not ready: "), found.problem));
  else fill(verdict, h("strong", { class: "good" }, "Ready. "), `Points: ${totals()}`);
  drawFindings();
  map.draw();
}

async function showFile() {
  const text = h("textarea", { rows: 14, class: "mono", ...WORDS }, (await get(`${url}/file`)).text);
  const save = h("a", { class: "button", href: `${url}/file?save=true` }, "Save the file");
  dialog(
    "The scenario's file",
    [field("You can change it here, or paste another", text), h("div", null, save)],
    [
      ["Use this text", "use", "primary"],
      ["Close", ""],
    ],
  );
  whenSubmitted(text.form, [], async () => {
    Object.assign(desk.draft, (await post("/api/scenarios/reading", { text: text.value }, { key: null })).draft);
    text.closest("dialog").close();
    desk.changed(true);
  });
}

const use = (label, action, look) => h("button", { type: "button", class: look, onclick: () => act(action) }, label);
const uses = [
  use("Play", () => go(`/battle?scenario=${ref}`), "primary"),
  use("Playtest", () => go(`/lab?scenario=${ref}&run=playtest`)),
  use("Make it even", () => go(`/lab?scenario=${ref}&run=even`)),
  use("Briefing", () => go(`/scenarios/${ref}/briefing`)),
  use("File", showFile),
  shareButton(() => ({ saved: id })),
];

editor.begin(
  heading,
  uses,
  h(
    "div",
    { class: "desk" },
    h("div", { class: "plot" }, map.node, h("div", { class: "under" }, verdict, map.zooms)),
    h("div", { class: "panel stack sheet" }, tabs, form),
  ),
);
