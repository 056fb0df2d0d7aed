import { $, capital, fill, get, go, h, latest, post, Refusal, toast } from "../app.js";
import { fleetBox, takeLinkedFleet, takeLinkedScenario } from "../fleet-box.js";
import { choices, designGroups, rulesPicker } from "../pickers.js";
import { shareButton } from "../sharing.js";
import { kept, linked, whenSubmitted } from "../starting.js";
import { check, field } from "../tools.js";
import { balance } from "./balance.js";
import { even } from "./even.js";
import { choice, typed } from "./fields.js";
import { shipSearch } from "./ship-search.js";

// Each has its `card`, what its part of the form holds when `fresh`, and a `form` that draws and reads that.
// One that is `priced` draws its own fleets, and has its precision in list prices. One with its `ownFleets` never
// draws them afresh.
const SEARCHES = { balance, ship_search: shipSearch, even };
const eachSearch = (make) => Object.fromEntries(Object.entries(SEARCHES).map(([run, each]) => [run, make(each, run)]));

const RUNS = {
  playtest: ["Playtest", "Which fleet wins, and how?"],
  compare: ["Compare", "What does one change do?"],
  price: ["Price", "What is a weapon or a ship worth?"],
  ...eachSearch(({ card }) => card),
};
const CHANGES = [
  ["refit", "Refit a weapon"],
  ["fleet", "Another first fleet"],
  ["rules", "Other rules"],
  ["price", "Another price"],
  ["captain", "Another captain"],
];
const USUAL = [
  ["First fleet", "ORC:1000"],
  ["Second fleet", "FSE:1000"],
];

const { captains, precisions, weapons } = await get("/api/lab/choices");
const commanders = captains.map((name) => [name, capital(name)]);

const noRules = () => ({ options: {}, house: "" });
// A fleet or a captain that is null is the scenario's.
const asWritten = () => ({ fleets: [null, null], captains: [null, null], rules: noRules() });
const asked = kept("start", {
  run: "playtest",
  scenario: "meeting",
  ...asWritten(),
  subject: "emp_battery",
  seed: null,
  redraw: false,
  checks: true,
  change: {
    sort: "refit",
    old: "emp_battery",
    new: "beam",
    fleet: null,
    rules: noRules(),
    times: 0.5,
    captain: "pirate",
  },
  ...eachSearch(({ fresh }) => fresh),
});
takeLinkedScenario(asked, asWritten());
takeLinkedFleet(asked.fleets);
const linkedRun = linked("run");
if (Object.hasOwn(RUNS, linkedRun)) asked.run = linkedRun;
const scenario = () => choices.scenarios[asked.scenario];
const captain = (side) => asked.captains[side] ?? scenario().sides[side].captain;
const usualFleet = (side) => scenario().sides[side].fleet || USUAL[side][1];
const terms = () => ({ rules: asked.rules, scenario: asked.scenario });

/** What that run left as its scenario had it still follows the scenario. */
async function takeEarlierRun(id, fix) {
  try {
    Object.assign(asked, await get(`/api/lab/${encodeURIComponent(id)}/asked`));
    if (fix) await takeFix(id, fix);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return toast(error.message, "bad");
  }
  if (!scenario()) return takeLinkedScenario(asked, asWritten());
  asked.fleets.forEach(({ text, picks, not_yours }, side) => {
    if (not_yours && !picks.length && text === usualFleet(side)) asked.fleets[side] = null;
    if (asked.captains[side] === scenario().sides[side].captain) asked.captains[side] = null;
  });
}

/** A balance search's fix takes the place of the rules that it was found under, which it includes. */
async function takeFix(id, place) {
  const fix = (await get(`/api/lab/${encodeURIComponent(id)}`)).candidates?.[place];
  if (!fix) return;
  Object.assign(asked, { run: "price", subject: asked.balance.kind, rules: { options: {}, house: fix.rules } });
  toast(`The lab now has the rules of ${fix.name}.`);
}

const [earlier, fix] = ["from", "fix"].map(linked);
if (earlier) await takeEarlierRun(earlier, fix);

const fleets = USUAL.map(([label], side) =>
  fleetBox({ label, side, holder: asked.fleets, key: side, usual: () => usualFleet(side), terms }),
);
const fleetsForm = () =>
  h(
    "div",
    { class: "columns" },
    fleets.map(({ node }) => node),
  );
const otherFleet = fleetBox({ label: "In place of the first fleet", holder: asked.change, key: "fleet", terms });
const searches = eachSearch(({ form }, run) => form(asked[run], { terms, scenario, weapons, fleetsForm }));
const boxes = [...fleets, otherFleet, ...Object.values(searches).flatMap((each) => each.boxes)];

/** The menus offer the weapons of the house rules too. A fleet box says what is wrong with rules that cannot be read. */
const findWeapons = latest(async () => {
  const found = await post("/api/lab/weapons", terms(), { key: null }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
  if (!found || String(found.weapons) === String(weapons)) return;
  const gone = weapons.map(([name]) => name).filter((name) => !found.weapons.some(([kept]) => kept === name));
  weapons.splice(0, weapons.length, ...found.weapons);
  for (const [holder, key] of [
    [asked, "subject"],
    [asked.change, "old"],
    [asked.change, "new"],
  ]) {
    if (gone.includes(holder[key])) holder[key] = weapons[0][0];
  }
  if (gone.includes(asked.balance.kind)) asked.balance.kind = "emp_battery";
  // Whoever is typing the rules carries on.
  const typing = document.activeElement;
  draw();
  if (typing.isConnected) typing.focus();
  checkSubject();
});

function reread() {
  findWeapons();
  for (const box of boxes) box.refresh();
  checkSubject();
}

const rules = rulesPicker({ value: asked.rules, defaults: () => scenario().options, onchange: reread });
const otherRules = rulesPicker({ label: "Rules that change", value: asked.change.rules, blank: "as before" });
otherRules.node.open = true;

function newScenario() {
  rules.refresh();
  reread();
  draw();
}

function changeForm({ change }) {
  const fields = {
    refit: () => [choice("The first fleet's", change, "old", weapons), choice("becomes", change, "new", weapons)],
    price: () => [
      choice("Weapon", change, "old", weapons),
      typed("Times its list price", change, "times", { inputmode: "decimal" }),
    ],
    captain: () => choice("The first fleet's captain", change, "captain", commanders),
  };
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, "The change"),
    h(
      "div",
      { class: "fields" },
      h("div", { class: "long" }, choice("What changes", change, "sort", CHANGES, { after: draw })),
      fields[change.sort]?.(),
    ),
    change.sort === "price" && h("p", { class: "muted" }, "It changes what a budget buys, so a side must be one."),
    change.sort === "fleet" && otherFleet.node,
    change.sort === "rules" && otherRules.node,
  );
}

const subjectRefusal = h("p", { class: "notice bad", "aria-live": "polite" });

/** Says at once if the subject cannot be priced. */
const checkSubject = latest(async () => {
  fill(subjectRefusal);
  if (asked.run !== "price") return;
  try {
    await post("/api/lab/subject", { subject: asked.subject, ...terms() }, { key: null });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(subjectRefusal, capital(error.message));
  }
});

function subjectForm() {
  const onchange = () => {
    asked.subject = subjects.value;
    fill(subjectRefusal);
    checkSubject();
  };
  const subjects = h(
    "select",
    { onchange },
    h(
      "optgroup",
      { label: "Weapons" },
      weapons.map(([value, label]) => h("option", { value }, label)),
    ),
    designGroups(),
  );
  subjects.value = asked.subject;
  return h(
    "section",
    { class: "panel stack" },
    field("What to price", subjects),
    subjectRefusal,
    h(
      "p",
      { class: "muted" },
      "It is tried in many fleets, against six navies, or in the scenario's own. Its worth comes in beam dice and points, checked by a direct match.",
    ),
  );
}

const body = h("div", { class: "stack" });

function draw() {
  const pricing = asked.run === "price" || SEARCHES[asked.run]?.priced;
  const offered = precisions[asked.run];
  if (!offered.includes(Number(asked.within))) asked.within = offered[1];
  const inWords = (within) => (pricing ? `± ${within} × price` : `± ${within * 100}% of wins`);
  const scenarios = Object.entries(choices.scenarios).map(([key, { name }]) => [key, name]);
  fill(
    body,
    (searches[asked.run]?.draw ?? (pricing ? subjectForm : fleetsForm))(),
    asked.run === "compare" && changeForm(asked),
    h(
      "section",
      { class: "panel stack" },
      h(
        "div",
        { class: "fields" },
        h("div", { class: "long" }, choice("Scenario", asked, "scenario", scenarios, { after: newScenario })),
        ["First captain", "Second captain"].map((label, side) =>
          choice(label, asked.captains, side, commanders, { chosen: captain(side) }),
        ),
        choice(
          "Precision",
          asked,
          "within",
          offered.map((within) => [within, inWords(within)]),
        ),
        typed("Seed", asked, "seed", { inputmode: "numeric", placeholder: "any" }),
      ),
      h("p", { class: "muted" }, scenario().about),
      !pricing &&
        !SEARCHES[asked.run]?.ownFleets &&
        check("A budget buys a new fleet for each battle", asked.redraw, {
          onchange: ({ target }) => (asked.redraw = target.checked),
        }),
      asked.run === "playtest" &&
        check("Check what the verdict depends on", asked.checks, {
          onchange: ({ target }) => (asked.checks = target.checked),
        }),
    ),
    rules.node,
  );
}

function runCard([run, [label, question]]) {
  const onchange = () => {
    asked.run = run;
    draw();
    checkSubject();
  };
  return h(
    "label",
    { class: "card" },
    h("input", { type: "radio", name: "run", class: "unseen", checked: run === asked.run, onchange }),
    h("h2", null, label),
    h("span", { class: "muted" }, question),
  );
}

const question = () => ({
  ...asked,
  captains: [0, 1].map(captain),
  fleets: fleets.map((box) => box.value),
  change: { ...asked.change, times: asked.change.times ?? "", fleet: otherFleet.value },
  ...eachSearch((_, run) => searches[run].value()),
});

draw();
checkSubject();
const form = fill(
  $("#start"),
  h("div", { class: "runs", role: "radiogroup", "aria-label": "Sort of run" }, Object.entries(RUNS).map(runCard)),
  body,
  h(
    "div",
    null,
    shareButton(() => ({ asked: question() }), "Share this question", "small"),
  ),
  h("div", { class: "dock" }, h("button", { class: "primary big" }, "Run")),
);

whenSubmitted(form, boxes, async () => go((await post("/api/lab", question())).url));
if (asked.rules.house) findWeapons();
