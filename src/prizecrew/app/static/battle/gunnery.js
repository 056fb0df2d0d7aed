// The form for a ship's fire: its targets with their odds, and where each weapon is aimed.

import { h, meter, percent } from "../app.js";
import { ruleButton } from "../log.js";
import { select, toggle } from "../tools.js";
import { emblem } from "./hulls.js";
import { game } from "./seat.js";

const aimedAt = (volley, target) => volley.aims.filter((aim) => aim.target === target.ship);

/** By ship, the aims that the player has set this turn, and whether that was weapon by weapon. */
const chosen = (ask) => game.form(`aims ${ask.turn}`, () => ({}));

function aim(ask, aims, byHand) {
  const { ship } = ask.draft;
  chosen(ask)[ship] = { aims, byHand };
  ask.set({ ship, aims });
}

/** The suggested volley, unless the player has set aims for its ship at enemies that are all still there. */
function asSet(ask, volley) {
  const aims = chosen(ask)[volley.ship]?.aims;
  return aims?.every(({ target }) => ask.ships[target].status === "in play") ? { ship: volley.ship, aims } : volley;
}

function concentrate(ask, target) {
  ask.table.inspect(target.ship);
  aim(ask, target.everything, false);
}

/** The last preview, if it is of the ship that is firing. */
const seenBy = (ask) => (ask.seenOf?.answer.ship === ask.draft.ship ? ask.seen : null);

export function odds(target) {
  if (!target.odds) return h("small", null, "No exact odds for this fire");
  const { damage, armour, chances } = target.odds;
  return h(
    "span",
    { class: "odds" },
    damage + armour > 0 && h("span", null, h("b", null, (damage + armour).toFixed(1)), " mean damage"),
    chances.map(([name, chance]) => h("span", null, h("b", null, percent(chance)), ` ${name}`, meter(chance, ""))),
  );
}

function targetButton(ask, target) {
  const ship = ask.ships[target.ship];
  const aimed = aimedAt(ask.draft, target);
  // With nothing aimed at it, its odds are those of everything that bears.
  const weighed = (aims) => JSON.stringify(aims.length ? aims : target.everything);
  const known = weighed(aimed) === weighed(aimedAt(ask.seenOf.answer, target));
  const content = [
    emblem(ship),
    h("span", { class: "grow" }, ship.name, h("small", null, target.about)),
    aimed.length
      ? h("span", { class: "tag" }, `${aimed.length} aimed`)
      : h("span", { class: "muted" }, `if you aim ${target.everything.length}`),
    odds(target),
  ];
  const look = `target ${known ? "" : "unweighed"}`;
  return toggle(`target ${ship.index}`, aimed.length, () => concentrate(ask, target), content, { class: look });
}

/** A weapon's menu. `onpick` is given the number of what is `offered`, or -1 for `none` of that. */
export function assignment(key, label, offered, chosen, onpick, none) {
  const onchange = ({ target }) => onpick(Number(target.value));
  const menu = select([[-1, none || "Hold fire"], ...offered], chosen, { onchange });
  return h("label", { class: "assign", "data-key": key }, h("span", null, label), menu);
}

function weaponRow(ask, { weapon, label, aims }) {
  const now = ask.draft.aims.find((each) => each.weapon === weapon);
  const offered = aims.map((each, at) => [at, each.label]);
  const place = aims.findIndex(({ target, pick }) => now?.target === target && now.pick === pick);
  return assignment(`weapon ${weapon}`, label, offered, place, (at) => {
    const others = ask.draft.aims.filter((each) => each.weapon !== weapon);
    aim(ask, at < 0 ? others : [...others, { weapon, target: aims[at].target, pick: aims[at].pick }], true);
  });
}

function aiming(ask, { targets, hidden, weapons, defended, controls: [used, working] }) {
  return [
    h(
      "div",
      { class: "choices" },
      targets.map((target) => targetButton(ask, target)),
    ),
    hidden.map(({ name, where, rule }) =>
      h("p", { class: "muted out-of-sight" }, ruleButton(`${ask.table.api}/rules`, rule), `${name} is ${where}.`),
    ),
    h(
      "div",
      { class: "row spread", "data-key": "controls" },
      h("h3", null, "Weapons that bear"),
      h(
        "small",
        { class: ask.current && used > working ? "bad" : "muted" },
        `${ask.current ? used : "…"} of ${working} fire controls`,
      ),
    ),
    h(
      "div",
      { class: "assignments" },
      weapons.map((weapon) => weaponRow(ask, weapon)),
    ),
    defended > 0 && h("small", { class: "muted" }, `${defended} more defended this turn, and so cannot fire.`),
  ];
}

/** What would be sent, for as long as the server has yet to say what bears. */
function inShort({ draft, ships }) {
  const targets = [...new Set(draft.aims.map(({ target }) => ships[target].name))];
  return h("p", { class: "muted" }, targets.length ? `At ${targets.join(" and ")}. ` : "", "Working out the odds…");
}

export const fire = {
  first: (ask) => asSet(ask, ask.question.suggestion),
  restart: (ask, { ship }) => delete chosen(ask)[ship],
  subject: (ask) => ask.draft.ship,
  title: (ask) => `${ask.ships[ask.draft.ship].name} fires`,
  label: (ask) => (ask.draft.aims.length ? "Fire" : "Hold fire"),
  delegable: (ask) => ask.question.volleys.length > 1,

  controls: (ask) => [
    ask.question.volleys.length > 1 &&
      h(
        "div",
        { class: "row waiting", role: "group", "aria-label": "The ship to fire next" },
        ask.question.volleys.map(({ ship }) =>
          toggle(`ship ${ship}`, ship === ask.draft.ship, () => fire.pickShip(ask, ship), ask.ships[ship].name, {
            class: "small",
          }),
        ),
      ),
    seenBy(ask) ? aiming(ask, ask.seen) : inShort(ask),
    ask.question.blind.map((words) => h("p", { class: "muted out-of-sight" }, words)),
  ],

  marks(ask) {
    const ship = ask.ships[ask.draft.ship];
    if (!seenBy(ask)) return [];
    // A tap on an enemy may be only to look at it, which must not undo the player's work.
    const pick = (target) => () =>
      chosen(ask)[ship.index]?.byHand ? ask.table.pickShip(target.ship) : concentrate(ask, target);
    return [
      { draw: "field", at: ship.at, bearing: ship.bearing, cells: ask.seen.field, side: ship.side },
      ...ask.seen.hidden.map((each) => ({ draw: "blocked", from: ship.at, at: ask.ships[each.ship].at })),
      ...ask.seen.targets.map((target) => {
        const aimed = aimedAt(ask.draft, target).length > 0;
        return {
          draw: "sight",
          from: ship.at,
          at: ask.ships[target.ship].at,
          ship: target.ship,
          chosen: aimed,
          words: aimed && target.about.split(",")[0],
          pick: pick(target),
        };
      }),
    ];
  },

  pickShip(ask, index) {
    const volley = ask.question.volleys.find(({ ship }) => ship === index);
    ask.look(index, volley && index !== ask.draft.ship ? asSet(ask, volley) : ask.draft);
    return Boolean(volley);
  },
};
