import { $, act, capital, fill, get, go, h, post } from "../app.js";
import { designGroups, fleetPicker, listed, rulesPicker } from "../pickers.js";
import { check, field, select } from "../tools.js";

const { scenarios, captains, precisions, weapons } = await get("/api/lab/choices");
const query = new URLSearchParams(location.search);
const asked = query.has("from") ? (await get(`/api/lab/${encodeURIComponent(query.get("from"))}`)).asked : {
  run: "playtest", fleets: [query.get("first") ?? "ORC:1000", "FSE:1000"], captains: scenarios[0].captains, scenario: scenarios[0].key, subject: "emp_battery",
  change: { sort: "refit", old: "emp_battery", new: "beam", fleet: "", times: 0.5, captain: "pirate" },
};

const RUNS = { playtest: ["Playtest", "Which fleet wins, and how?"], compare: ["Compare", "What does one change do?"], price: ["Price", "What is a weapon or a ship worth?"] };
const CHANGES = [["refit", "Refit a weapon"], ["fleet", "Another first fleet"], ["rules", "Other rules"], ["price", "Another price"], ["captain", "Another captain"]];
const commanders = captains.map((name) => [name, capital(name)]);
const body = h("div", { class: "stack" });

const fleet = (label, value, side) => fleetPicker({ label, side, value, rules: () => rules.value });
const fleets = ["First fleet", "Second fleet"].map((label, side) => fleet(label, asked.fleets[side], side));
const otherFleet = fleet("In place of the first fleet", asked.change.fleet, 0);
const scenario = () => scenarios.find(({ key }) => key === asked.scenario);
const rulesFor = (value) => rulesPicker({ value, defaults: scenario().options, onchange: () => fleets.forEach((each) => each.refresh()) });
let rules = rulesFor(asked.rules);
const otherRules = rulesPicker({ label: "What changes", value: asked.change.rules, blank: "as before" });
otherRules.node.open = true;

/** A menu for one key of `holder`. */
const choice = (label, holder, key, options, then) =>
  field(label, select(options, holder[key], { "data-key": label, onchange: ({ target }) => ((holder[key] = target.value), then?.()) }));
const number = (label, holder, key, attributes) =>
  field(label, h("input", { type: "number", value: holder[key], ...attributes, oninput: ({ target }) => (holder[key] = target.value === "" ? null : Number(target.value)) }));

function newScenario() {
  scenario().fleets.forEach((text, side) => text && (fleets[side].value = text));
  asked.captains = [...scenario().captains];
  rules = rulesFor(rules.value);
  draw();
}

function changeForm({ change }) {
  const fields = {
    refit: () => [choice("The first fleet's", change, "old", weapons), choice("becomes", change, "new", weapons)],
    price: () => [choice("Weapon", change, "old", weapons), number("Times its list price", change, "times", { step: "any", required: true })],
    captain: () => choice("The first fleet's captain", change, "captain", commanders),
  };
  return h("section", { class: "panel stack" }, h("h2", null, "The change"),
    h("div", { class: "fields" }, choice("What changes", change, "sort", CHANGES, draw), fields[change.sort]?.()),
    change.sort === "fleet" && otherFleet.node, change.sort === "rules" && otherRules.node);
}

function subjectForm() {
  const menu = h("select", { onchange: () => (asked.subject = menu.value) },
    h("optgroup", { label: "Weapons" }, weapons.map(([value, label]) => h("option", { value }, label))), designGroups(listed));
  menu.value = asked.subject;
  return h("section", { class: "panel stack" }, field("What to price", menu),
    h("p", { class: "muted" }, "It is tried in many fleets of every faction, and its worth comes as a multiple of its list price."));
}

function draw() {
  const pricing = asked.run === "price", offered = precisions[asked.run];
  if (!offered.includes(Number(asked.within))) asked.within = offered[1];
  fill(body,
    pricing ? subjectForm() : h("div", { class: "columns" }, fleets.map(({ node }) => node)),
    asked.run === "compare" && changeForm(asked),
    h("section", { class: "panel stack" },
      h("div", { class: "fields" },
        choice("Precision", asked, "within", offered.map((within) => [within, pricing ? `± ${within} of its price` : `± ${within * 100}% of wins`])),
        choice("Scenario", asked, "scenario", scenarios.map(({ key, name }) => [key, name]), newScenario),
        choice("First captain", asked.captains, 0, commanders), choice("Second captain", asked.captains, 1, commanders),
        number("Seed", asked, "seed", { min: 0, placeholder: "any" })),
      h("p", { class: "muted" }, scenario().about),
      !pricing && check("A budget buys a new fleet for each battle", asked.redraw, { onchange: ({ target }) => (asked.redraw = target.checked) })),
    rules.node);
}

fill($("#start"),
  h("div", { class: "runs", role: "radiogroup", "aria-label": "Sort of run" }, Object.entries(RUNS).map(([run, [label, question]]) =>
    h("label", { class: "card" }, h("input", { type: "radio", name: "run", class: "unseen", checked: run === asked.run, onchange: () => ((asked.run = run), draw()) }),
      h("h2", null, label), h("span", { class: "muted" }, question)))),
  body, h("div", { class: "dock" }, h("button", { class: "primary big" }, "Run")),
).addEventListener("submit", (event) => {
  event.preventDefault();
  const change = { ...asked.change, fleet: otherFleet.value, rules: otherRules.value };
  act(async () => go((await post("/api/lab", { ...asked, change, fleets: fleets.map(({ value }) => value), rules: rules.value })).url));
});
draw();
