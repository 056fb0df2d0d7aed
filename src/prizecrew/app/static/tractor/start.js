import { $, dialog, fill, go, h, post, Refusal, toast } from "../app.js";
import { rulesPicker, textFile } from "../pickers.js";
import { kept, whenSubmitted } from "../starting.js";
import { datalist, field } from "../tools.js";
import { findCannons, sceneOdds } from "./odds.js";
import { choices, crewOf, isSaved, save, shipFields, shipMenu } from "./ship-form.js";

const { examples, presets, options } = choices;
const preset = (id) => structuredClone(presets.find((each) => each.id === id).fields);
const LONGEST_NAME = 60;

// `from` has the saved ship that each was picked from, as it then was.
const { scene, rules } = kept("scene", {
  scene: {
    ships: [
      { ...preset("interdiction-vessel"), side: "Hunters" },
      { ...preset("jagged-thorn"), side: "Party" },
    ],
    from: {},
  },
  rules: { options: {}, house: "" },
});
const { ships, from } = scene;
const list = h("div", { class: "columns", style: "--column:22rem;align-items:start" });
const yours = h("section", { class: "stack", "aria-label": "Your ships and crews" });

/** A saved ship may have been through a scene since it was picked. What has not been typed over follows it. */
function followSaved() {
  for (const { name, fields } of choices.ships) {
    const [ship, was] = [ships.find((each) => each.name === name), from[name]];
    if (!ship || !was) continue;
    for (const key of Object.keys({ ...was, ...fields })) {
      if (key === "side" || JSON.stringify(ship[key]) !== JSON.stringify(was[key])) continue;
      if (key in fields) ship[key] = structuredClone(fields[key]);
      else delete ship[key];
    }
    from[name] = structuredClone(fields);
  }
}

function remember(name) {
  const saved = choices.ships.find((each) => each.name === name);
  if (saved) from[name] = structuredClone(saved.fields);
}

async function saveAs(kind, fields) {
  const replacing = isSaved(kind, fields.name);
  const buttons = [
    ["Replace it", "yes", "primary"],
    ["Cancel", ""],
  ];
  if (replacing && !(await dialog(`Replace ${fields.name}?`, `A ${kind} of that name is saved.`, buttons))) return;
  await save(kind, fields, replacing);
  toast(`${fields.name} is saved, to be picked again.`);
  if (kind === "ship") remember(fields.name);
  draw();
}

async function saveCrew(ship) {
  const name = h("input", { value: `${ship.name ?? "The"} crew` });
  const buttons = [
    ["Save", "yes", "primary"],
    ["Cancel", ""],
  ];
  if (await dialog("Save the crew", field("Its name", name), buttons))
    await attempt(() => saveAs("crew", { ...crewOf(ship), name: name.value }));
}

const button = (label, onclick, attributes) =>
  h("button", { type: "button", class: "small", onclick, ...attributes }, label);

function shipForm(ship, place) {
  const replace = (...others) => {
    ships.splice(place, 1, ...others);
    draw();
  };
  const pick = (fields) => {
    remember(fields.name);
    replace({ ...fields, ...(ship.side && { side: ship.side }) });
  };
  const name = `Ship ${place + 1}`;
  return h(
    "fieldset",
    { class: `panel stack party side-${sides().indexOf(ship.side) % 2 ? 1 : 0}`, "aria-label": name },
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow" }, name),
      shipMenu(pick, { "data-key": `pick ${place}` }),
      ships.length > 1 && button("✕", () => replace(), { class: "quiet", "aria-label": `Remove ship ${place + 1}` }),
    ),
    shipFields(ship, {
      range: true,
      extra: h(
        "div",
        null,
        button("Save this crew", () => saveCrew(ship)),
      ),
    }),
    h(
      "div",
      null,
      button("Save this ship", () => attempt(() => saveAs("ship", ship))),
    ),
  );
}

const sides = () => [...new Set(ships.map(({ side }) => side).filter(Boolean))];

function add(ship) {
  ships.push({ name: `Ship ${ships.length + 1}`, ...ship });
  draw();
  list.lastElementChild.scrollIntoView({ block: "start" });
}

async function addHunter() {
  const targets = ships.filter(({ power }) => power !== undefined);
  if (!targets.length) return attempt(() => Promise.reject(new Refusal("first give a ship its size and Power")));
  const found = await findCannons(targets, rules.options);
  if (!found) return;
  const { gunner, ...hunter } = found;
  const [die, sort] = [gunner.replace(/extra/i, "").trim(), /extra/i.test(gunner) && { wild_card: false }];
  add({ ...hunter, side: "Hunters", ...(die && { gunner: { die, ...sort } }) });
}

function draw() {
  fill(list, datalist("sides", sides()), ships.map(shipForm));
  const saved = [...choices.ships, ...choices.crews];
  const card = ({ url, name, summary }) =>
    h("a", { class: "card", href: url }, h("strong", null, name), h("span", { class: "muted" }, summary));
  fill(
    yours,
    saved.length > 0 && [h("h2", null, "Your ships and crews"), h("div", { class: "cards" }, saved.map(card))],
  );
}

const begin = async (details) => go((await post("/api/tractor", details)).url);

function exampleCard(example, place) {
  const [attacker, target] = [preset(example.attacker), preset(example.target)];
  const onclick = () => attempt(() => begin({ scenario: example }));
  return h(
    "button",
    { type: "button", class: "card example", onclick },
    h("span", { class: "eyebrow" }, `Worked example ${place + 1}`),
    h("strong", null, example.title),
    h("span", { class: "muted" }, `${attacker.beams} against a ${target.size} ship with ${target.power} Power.`),
  );
}

/** Two enemies' names if they fit, and else the second's. A name that is too long is refused as a name. */
function scenario() {
  const names = [ships[0], ships.find(({ side }) => !side || side !== ships[0].side)].map((ship) => ship?.name);
  const titles = [[...new Set(names.filter(Boolean))].join(" against "), names[1]];
  const title = titles.find((words) => words && words.length <= LONGEST_NAME);
  return { title, ships, options: rules.options };
}

followSaved();
draw();
const form = fill(
  $("#start"),
  h("div", { class: "columns" }, Object.values(examples).map(exampleCard)),
  h(
    "div",
    { class: "row spread", style: "margin-top:.75rem" },
    h("h2", null, "Or set up your own"),
    textFile("Open an encounter file", (text) => attempt(() => begin({ text })), "small"),
  ),
  h("p", { class: "muted" }, "A ship needs beams, or a size and Power, or both. The first with beams opens fire."),
  list,
  h(
    "div",
    { class: "row" },
    button("Another ship", () => add({})),
    button("Find cannons", addHunter),
    button("Odds", () => sceneOdds((asked) => ["/api/tractor/odds", { ...asked, scenario: scenario() }])),
    h("a", { class: "button small", href: "/api/tractor/summary" }, "Print the rule"),
  ),
  rulesPicker({ label: "Rulings", options, house: false, value: rules }).node,
  h("div", { class: "dock" }, h("button", { class: "primary big" }, "Begin")),
);
form.after(yours);

const attempt = whenSubmitted(form, [], () => begin({ scenario: scenario() }));
