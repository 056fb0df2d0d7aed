// Boarding in the orders panel: how it is done, the best moves that could board, and who could board you.

import { h, percent, s } from "../app.js";
import { ruleButton } from "../log.js";

const MOST_WARNINGS = 2;
let howIsOpen = false;

/** The signs, the same in the panel and on the map, about 16 units wide. */
export const SIGNS = {
  match: () => [s("path", { class: "sign match", d: "M0-8L8 0 0 8-8 0z" })],
  threat: () => [
    s("path", { class: "sign threat", d: "M-3.3-8h6.6L8-3.3v6.6L3.3 8h-6.6L-8 3.3v-6.6z" }),
    s("path", { class: "sign-mark", d: "M0-4.5V1M0 4.4v.1" }),
  ],
  crash: () => [
    s("path", { class: "sign crash", d: "M-4.5-7L0-2.5 4.5-7 7-4.5 2.5 0 7 4.5 4.5 7 0 2.5-4.5 7-7 4.5-2.5 0-7-4.5z" }),
  ],
  dice: () => [s("path", { class: "sign dice", d: "M0-8L8 6.5H-8z" })],
  edge: () => [s("path", { class: "sign edge", d: "M-7-3H7V3H-7z" })],
};

const sign = (name) =>
  s("svg", { class: "boarding-sign", viewBox: "-9 -9 18 18", "aria-hidden": "true" }, SIGNS[name]());
const chanceOf = (chance, words) =>
  chance !== null && h("span", { class: "number" }, percent(chance), h("small", null, words));

function matchButton(ask, match, drafted, write) {
  const pooled = match.pooled && `; ${percent(match.pooled.chance)} with ${match.pooled.with}`;
  return h(
    "button",
    {
      class: "match",
      "data-key": `board ${match.order}`,
      "aria-pressed": match.order === drafted.order,
      onclick: () => write(match.order),
    },
    sign("match"),
    h(
      "span",
      { class: "grow" },
      h("span", { class: "mono" }, match.order),
      ` to board ${ask.ships[match.ship].name}`,
      h("small", null, match.when, pooled),
    ),
    chanceOf(match.chance, "to take"),
  );
}

function warning(ask, { ship, threat }, write) {
  const { escape: evasion } = ask.seen.boarding;
  const inHand = ship === ask.focus;
  return h(
    "div",
    { class: "threat", "data-ship": ship },
    sign("threat"),
    h(
      "span",
      { class: "grow" },
      `${threat.by} could board ${ask.ships[ship].name}`,
      h("small", null, threat.when, inHand && !evasion && "; no move is out of reach"),
    ),
    inHand &&
      evasion &&
      h(
        "button",
        {
          class: "small",
          "data-key": "evade",
          "aria-label": `Keep out of reach with ${evasion}`,
          onclick: () => write(evasion),
        },
        "Evade",
      ),
    chanceOf(threat.chance, "to lose it"),
  );
}

/** For the orders panel; null while no enemy is near. `write(order)` sets the order of the ship in hand. */
export function boardingNotes(ask, write) {
  const { boarding, plots } = ask.seen;
  const drafted = plots.find((plot) => plot.ship === ask.focus);
  const risk = (plot) => (plot === drafted ? 2 : plot.threat.chance);
  const warned = plots.filter((plot) => plot.threat).sort((a, b) => risk(b) - risk(a));
  if (boarding?.ship !== ask.focus || !(boarding.best.length || boarding.missed || warned.length)) return null;

  const listed = !drafted.match || boarding.best.some((match) => match.order === drafted.order);
  const matches = listed ? boarding.best : [...boarding.best, { ...drafted.match, order: drafted.order }];
  const unlisted = warned.slice(MOST_WARNINGS).map((plot) => ask.ships[plot.ship].name);
  return h(
    "section",
    { class: "boarding", "aria-label": "Boarding" },
    matches.map((match) => matchButton(ask, match, drafted, write)),
    warned.slice(0, MOST_WARNINGS).map((plot) => warning(ask, plot, write)),
    unlisted.length > 0 && h("small", { class: "bad" }, `Also in reach of boarders: ${unlisted.join(", ")}.`),
    h(
      "details",
      { open: howIsOpen, ontoggle: ({ target }) => (howIsOpen = target.open) },
      h(
        "summary",
        { "data-key": "how to board" },
        "How to board",
        boarding.missed && h("span", null, ` · ${boarding.missed}`),
      ),
      h(
        "p",
        null,
        ruleButton(`${ask.table.api}/rules`, boarding.rule),
        boarding.how,
        " The chances are for the ships as they stand, before this turn's fire.",
      ),
    ),
  );
}
