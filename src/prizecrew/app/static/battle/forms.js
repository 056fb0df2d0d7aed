// A form for each sort of question, with a `label` for its button, `controls` for the panel and `marks` for the map.

import { h, percent } from "../app.js";
import { toggle } from "../tools.js";
import { apart } from "./camera.js";
import { defend } from "./defence.js";
import { fire } from "./gunnery.js";
import { orders } from "./helm.js";
import { launch, lock, steer } from "./missiles.js";
import { chosenOption, coordinates, options, sights, subject, tally, unplaced } from "./parts.js";

const warning = (ask) => ask.current && ask.seen.warning;

/** The point, drawn in to the edge of a circle if it lies outside. */
function within(from, reach, [x, y]) {
  const share = Math.min(1, reach / apart(from, [x, y]));
  return { x: from[0] + (x - from[0]) * share, y: from[1] + (y - from[1]) * share };
}

const choice = {
  subject,
  label: (ask) => chosenOption(ask)?.label ?? "Confirm",
  warning,
  controls: (ask) => options(ask),
  marks: (ask) => [{ draw: "ring", at: ask.question.from, radius: ask.question.reach ?? 0 }, ...sights(ask)],
};

const flight = {
  warning,
  unfinished: (ask) => unplaced([ask.draft]),
  label: (ask) => chosenOption(ask)?.label ?? "Fly there",
  controls: (ask) => [options(ask), ask.draft?.x !== undefined && coordinates("point", ask.draft, ask.set)],
  marks(ask) {
    const { from, reach, strikes } = ask.question;
    const at = ask.draft?.x === undefined ? (chosenOption(ask)?.at ?? from) : [ask.draft.x, ask.draft.y];
    return [
      { draw: "ring", at: from, radius: reach, look: "reach" },
      { draw: "ring", at, radius: strikes },
      { draw: "sight", from, at, chosen: true, size: 0.5 },
    ];
  },
  pickPoint: (ask, point) => ask.set(within(ask.question.from, ask.question.reach, point)),
};

/** Parties that are not free are taken from the systems that were chosen first. */
function sendParties(ask, system, parties) {
  let left = ask.question.parties - parties;
  const others = ask.draft
    .filter((each) => each.system !== system)
    .reverse()
    .map((each) => {
      const kept = Math.min(each.parties, left);
      left -= kept;
      return { ...each, parties: kept };
    });
  ask.set([...others.reverse(), { system, parties }].filter((each) => each.parties));
}

const repair = {
  subject,
  label: (ask) => (ask.draft.length ? "Roll repairs" : "No repairs"),
  controls(ask) {
    const { systems, chances, parties: crew, suggestion } = ask.question;
    const sentTo = (draft, system) => draft.find((each) => each.system === system)?.parties ?? 0;
    const busy = ask.draft.reduce((sum, each) => sum + each.parties, 0);
    return [
      h("p", { class: "muted" }, `${busy} of ${crew} repair ${crew > 1 ? "parties" : "party"} at work`),
      systems
        .toSorted((a, b) => sentTo(suggestion, b.system) - sentTo(suggestion, a.system))
        .map(({ system, label }) => {
          const sent = sentTo(ask.draft, system);
          const button = (_, parties) =>
            toggle(`${system} ${parties}`, parties === sent, () => sendParties(ask, system, parties), parties || "–", {
              class: "small",
            });
          return h(
            "div",
            { class: "row", role: "group", "aria-label": `Parties for ${label}` },
            h("span", { class: "grow" }, label, sent > 0 && h("small", null, `${percent(chances[sent])} to repair`)),
            h("div", { class: "segments" }, chances.map(button)),
          );
        }),
    ];
  },
  marks: () => [],
};

const testsOn = (ask, system) => ask.draft.filter((each) => each === system).length;

/** With none left to place, one more is taken from the system that has had its tests longest. */
function testRow(ask, { system, label }) {
  const { draft, question } = ask;
  const placed = testsOn(ask, system);
  const spare = draft.length < question.tests ? draft.length : draft.findIndex((each) => each !== system);
  return h(
    "div",
    { class: "row" },
    h("span", { class: "grow" }, label, placed > 0 && h("small", null, `${percent(question.chances[placed])} to fail`)),
    tally(
      `Tests of ${label}`,
      placed,
      placed > 0 && (() => ask.set(draft.toSpliced(draft.indexOf(system), 1))),
      spare >= 0 && (() => ask.set([...draft.toSpliced(spare, 1), system])),
    ),
  );
}

const tests = {
  subject,
  unfinished: ({ draft, question }) =>
    draft.length < question.tests && `${question.tests - draft.length} still to place`,
  label: () => "Roll the tests",
  controls: (ask) => ask.question.systems.map((system) => testRow(ask, system)),
  marks: ({ question: { at, ship } }) => [{ draw: "sight", from: at, at, ship, chosen: true }],
};

export const FORMS = { orders, fire, choice, flight, launch, steer, lock, defend, tests, repair };
