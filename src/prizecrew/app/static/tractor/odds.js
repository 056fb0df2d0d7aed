// The dialogs of odds: for every ship of a scene, and the cannons for a wanted chance of capture.

import { dialog, h, patch, several } from "../app.js";
import { alert } from "../live/controls.js";
import { LookUp } from "../live/lookup.js";
import { inTab } from "../place.js";
import { check, field, select, table } from "../tools.js";
import { choices, RANGES } from "./ship-form.js";

// A question takes two seconds at most, but a slow phone may first have much to load.
export const SLOW = { patience: 20_000 };
const ROUNDS = [1, 2, 3, 4, 5, 10];
const BENNIES = [
  ["none", "None"],
  ["advised", "As suggested"],
  ["always", "On any failure"],
];

/** A form whose answer is kept up to date. `fields` is given a maker of each control's attributes. */
export function askingDialog(title, asked, request, fields, show) {
  const answer = h("div", { class: "stack answer", "aria-live": "polite" });
  const lookUp = new LookUp(draw, SLOW);
  function draw() {
    const { found, current, fault } = lookUp.ask(...request());
    patch(answer, current ? show(found) : (alert(fault) ?? h("p", { class: "muted" }, "Working out the odds…")));
  }
  const bound = (key) => ({
    onchange: ({ target }) => {
      asked[key] = target.type === "checkbox" ? target.checked : target.value;
      draw();
    },
    // Enter would press the dialog's first button.
    onkeydown: (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      event.target.blur();
    },
  });
  draw();
  return dialog(title, [h("div", { class: "fields" }, fields(bound)), answer]);
}

const fate = ([number, ends]) =>
  h(
    "div",
    { class: "fate" },
    h(
      "div",
      { class: "ends", "aria-hidden": true },
      ends.map(([state, chance]) => h("span", { class: state, style: `flex:${chance * 100}` })),
    ),
    h(
      "small",
      { class: "key" },
      `Round ${number}: `,
      ends.map(([state, , words]) => h("span", { class: state }, `${state} ${words}`)),
    ),
  );

/** `request` is given the question, and gives its address and any body. */
export function sceneOdds(request) {
  const asked = { rounds: 3, bennies: "none", jokers: false, ...inTab.get("odds") };
  return askingDialog(
    "Odds",
    asked,
    () => {
      inTab.set("odds", asked);
      return request(asked);
    },
    (bound) => [
      field("Rounds", select(ROUNDS, asked.rounds, bound("rounds"))),
      field("Bennies spent", select(BENNIES, asked.bennies, bound("bennies"))),
      check("Count Jokers", asked.jokers, bound("jokers")),
    ],
    ({ ships, notes }) => [
      ships.map(([name, rounds]) => h("section", { "aria-label": name }, h("h3", null, name), rounds.map(fate))),
      several("small", { class: "muted" }, notes),
    ],
  );
}

/** Resolves to the fields of an attacker with the cannons that were picked, if any were. */
export async function findCannons(ships, options) {
  const first = Math.max(
    0,
    ships.findIndex(({ party }) => party),
  );
  const asked = { place: first, chance: 60, rounds: 3, goal: "hold", gunner: "d8", range: "short" };
  const names = ships.map(({ name }, place) => [place, name ?? "Ship"]);
  const beams = await askingDialog(
    "Find cannons",
    asked,
    () => ["/api/tractor/fits", { ...asked, ship: ships[asked.place], options }],
    (bound) => [
      field("To catch", select(names, asked.place, bound("place"))),
      field("Chance, %", h("input", { value: asked.chance, inputmode: "decimal", ...bound("chance") })),
      field("Goal", select(choices.goals, asked.goal, bound("goal"))),
      field("Rounds", select(ROUNDS, asked.rounds, bound("rounds"))),
      field("Gunner", h("input", { value: asked.gunner, placeholder: "always hits", ...bound("gunner") })),
      field("Range", select(RANGES, asked.range, bound("range"))),
    ],
    ({ wanted, fits, upgrades, notes }) => [
      h("p", { class: "muted" }, `${wanted} Pick a fit to add a ship with it.`),
      fits.map(({ beams, plan, chance }) => planCard(beams, beams, plan, chance)),
      h("h3", null, `Upgrades, against ${fits[0].beams}`),
      table(
        several("th", null, ["With", "Chance", "Points"]),
        upgrades.map((row) => h("tr", null, several("td", null, row))),
      ),
      several("small", { class: "muted" }, notes),
    ],
  );
  return beams && { beams, range: asked.range, goal: asked.goal, gunner: asked.gunner.trim() };
}

export const planCard = (value, title, detail, chance) =>
  h(
    "button",
    { class: "card", value },
    h("span", { class: "grow" }, h("strong", null, title), h("small", { class: "muted" }, detail)),
    h("span", { class: "figure" }, chance),
  );
