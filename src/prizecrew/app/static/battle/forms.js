// A form for each sort of question, with a `label` for its button, `controls` for the panel and `marks` for the map.

import { h, percent } from "../app.js";
import { toggle } from "../tools.js";
import { apart } from "./camera.js";
import { assignment, fire, odds } from "./gunnery.js";
import { orders } from "./helm.js";

export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const chosenOption = (ask) => ask.question.options.find((option) => same(option.value, ask.draft));
const subject = (ask) => ask.question.ship;

const described = (option) => [
  h("span", { class: "grow" }, option.label, option.detail ? h("small", null, option.detail) : null),
  option.chance && h("span", { class: "number" }, percent(option.chance[1]), h("small", null, option.chance[0])),
  option.odds && odds(option),
];

const options = (ask) =>
  h(
    "div",
    { class: "choices" },
    ask.question.options.map((option, at) =>
      toggle(`option ${at}`, option === chosenOption(ask), () => ask.set(option.value), described(option), {
        class: option.odds ? "target" : "",
      }),
    ),
  );

/** A point can be typed, for those who have no pointer. */
function coordinates(key, point, put) {
  const field = (axis) =>
    h(
      "label",
      { class: "row" },
      axis,
      h("input", {
        type: "number",
        step: "any",
        value: point[axis] && Number(point[axis].toFixed(2)),
        "data-key": `${key} ${axis}`,
        oninput: ({ target }) =>
          put({ x: point.x, y: point.y, [axis]: target.value === "" ? null : Number(target.value) }),
      }),
    );
  return h("div", { class: "row coordinates muted" }, "Point", field("x"), field("y"));
}

const unplaced = (points) => points.some((point) => point?.x === null || point?.y === null) && "give both x and y";

/** The point, drawn in to the edge of a circle if it lies outside. */
function within(from, reach, [x, y]) {
  const share = Math.min(1, reach / apart(from, [x, y]));
  return { x: from[0] + (x - from[0]) * share, y: from[1] + (y - from[1]) * share };
}

const choice = {
  subject,
  label: (ask) => chosenOption(ask)?.label ?? "Confirm",
  controls: options,
  marks: (ask) => [
    { draw: "ring", at: ask.question.from, radius: ask.question.reach ?? 0 },
    ...ask.question.options
      .filter((option) => option.at)
      .map((option) => ({
        draw: "sight",
        from: ask.question.from,
        at: option.at,
        ship: option.ship,
        counter: option.counter,
        chosen: option === chosenOption(ask),
        pick: () => ask.set(option.value),
      })),
  ],
};

const flight = {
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

const markerOf = (ask, { launcher }) => ask.draft.find((each) => each.launcher === launcher);
const launcherInHand = (ask) => ask.question.launchers[ask.part ?? 0];
const loadOf = (ask, entry) =>
  entry.loads.find((load) => load.extended === markerOf(ask, entry)?.extended) ?? entry.loads[0];

function place(ask, entry, point, { extended } = loadOf(ask, entry)) {
  const others = ask.draft.filter((each) => each.launcher !== entry.launcher);
  ask.part = ask.question.launchers.indexOf(entry);
  ask.set(point ? [...others, { launcher: entry.launcher, x: point.x, y: point.y, extended }] : others);
}

function launcherCard(ask, entry) {
  const marker = markerOf(ask, entry);
  const offered = entry.loads.flatMap((load) => load.points.map((point) => [point, load]));
  const isChosen = ([point, load]) =>
    marker?.extended === load.extended && marker.x === point.x && marker.y === point.y;
  const button = (key, pressed, onclick, label) =>
    toggle(`${entry.launcher} ${key}`, pressed, onclick, label, { class: "small" });
  const ship = ask.ships[ask.question.ship];
  const ahead = (load) => {
    const [{ middle, far }] = load.field;
    const angle = ((ship.bearing + middle) * Math.PI) / 180;
    return { x: ship.at[0] + (Math.sin(angle) * far * 3) / 4, y: ship.at[1] + (Math.cos(angle) * far * 3) / 4 };
  };
  return h(
    "fieldset",
    { class: "stack" },
    h("legend", null, entry.label, entry === launcherInHand(ask) && " · on the map"),
    h(
      "div",
      { class: "row" },
      button("hold", !marker, () => place(ask, entry, null), "Hold"),
      offered.map(([point, load], at) =>
        button(
          at,
          isChosen([point, load]),
          () => place(ask, entry, point, load),
          point.label + (load.extended ? ", extended" : ""),
        ),
      ),
      entry.loads
        .filter((load) => load.field.length)
        .map((load) =>
          button(
            `own ${load.extended}`,
            marker?.extended === load.extended && !offered.some(isChosen),
            () => place(ask, entry, marker ?? ahead(load), load),
            load.extended ? "My point, extended" : "My point",
          ),
        ),
    ),
    !offered.length && !marker && h("small", { class: "muted" }, "No enemy is expected within its reach."),
    marker && coordinates(entry.launcher, marker, (point) => place(ask, entry, point)),
  );
}

const launch = {
  subject,
  unfinished: (ask) => unplaced(ask.draft),
  label: (ask) =>
    ask.draft.length ? `Launch ${ask.draft.length} salvo${ask.draft.length > 1 ? "s" : ""}` : "Hold missiles",
  controls: (ask) => ask.question.launchers.map((entry) => launcherCard(ask, entry)),
  marks(ask) {
    const ship = ask.ships[ask.question.ship];
    return [
      {
        draw: "field",
        at: ship.at,
        bearing: ship.bearing,
        cells: loadOf(ask, launcherInHand(ask)).field,
        side: ship.side,
      },
      ...ask.draft.flatMap(({ x, y }) => [
        { draw: "ring", at: [x, y], radius: ask.question.homes },
        { draw: "sight", from: ship.at, at: [x, y], chosen: true, size: 0.5 },
      ]),
    ];
  },
  pickPoint: (ask, [x, y]) => place(ask, launcherInHand(ask), { x, y }),
};

function guardRow(ask, { ship, weapon, label, threats }) {
  const now = ask.draft.find((each) => each.ship === ship && each.weapon === weapon);
  const offered = threats.map((at) => [at, ask.question.threats[at].label]);
  return assignment(`${ship} ${weapon}`, label, offered, now?.threat, (threat) => {
    const others = ask.draft.filter((each) => each !== now);
    ask.set(threat < 0 ? others : [...others, { ship, weapon, threat }]);
  });
}

const defend = {
  subject,
  label: (ask) => (ask.draft.length ? "Fire defences" : "Hold fire"),
  delegable: () => false,
  controls(ask) {
    const { threats, weapons } = ask.question;
    const guns = (at) => ask.draft.filter((each) => each.threat === at).length;
    return [
      threats.map(
        (threat, at) =>
          ask.ships[threat.target].side === ask.side &&
          h(
            "div",
            { class: "notice row spread" },
            h(
              "span",
              { class: "grow" },
              `${threat.label} on ${ask.ships[threat.target].name}`,
              h(
                "small",
                null,
                threat.detail,
                ask.current &&
                  at in ask.seen.stopped &&
                  `: ${percent(ask.seen.stopped[at][1])} ${ask.seen.stopped[at][0]}`,
              ),
            ),
            h("span", { class: `tag ${guns(at) ? "" : "bad"}` }, guns(at) ? `${guns(at)} on it` : "unopposed"),
          ),
      ),
      [...new Set(weapons.map(({ ship }) => ship))].map((ship) =>
        h(
          "fieldset",
          null,
          h("legend", null, ask.ships[ship].name),
          h(
            "div",
            { class: "assignments" },
            weapons.filter((each) => each.ship === ship).map((each) => guardRow(ask, each)),
          ),
        ),
      ),
    ];
  },
  marks: (ask) =>
    ask.draft.map(({ ship, threat }) => {
      const { at, counter } = ask.question.threats[threat];
      return { draw: "sight", from: ask.ships[ship].at, at, counter, chosen: true, size: 0.6 };
    }),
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

export const FORMS = { orders, fire, choice, flight, launch, defend, repair };
