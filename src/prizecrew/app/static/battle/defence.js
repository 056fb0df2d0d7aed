// The form for point defence. The server says what each weapon can fire at, and what it would give up to do so.

import { h, percent } from "../app.js";
import { token } from "./counters.js";
import { assignment } from "./gunnery.js";
import { subject, tally } from "./parts.js";

const dice = (number) => `${number} ${number === 1 ? "die" : "dice"}`;
const isOf = (weapon) => (guard) => guard.ship === weapon.ship && guard.weapon === weapon.weapon;
const guardsOf = (ask, weapon) => ask.draft.filter(isOf(weapon));
const forgone = (ask) => ask.question.weapons.filter((weapon) => weapon.cost > 0 && guardsOf(ask, weapon).length);

/** A weapon with two dice may be given two threats. */
function assign(ask, weapon, ...threats) {
  const guards = threats
    .filter((at) => at >= 0)
    .map((threat) => ({ ship: weapon.ship, weapon: weapon.weapon, threat }));
  ask.set([...ask.draft.filter((guard) => !isOf(weapon)(guard)), ...guards]);
}

function guardRows(ask, weapon) {
  const { ship, label, threats, splits, cost } = weapon;
  const [first, second] = guardsOf(ask, weapon).map((guard) => guard.threat);
  const offered = (places) => places.map((at) => [at, ask.question.threats[at].label]);
  const instead = cost !== null && h("small", null, cost ? `or ${dice(cost)} at a ship` : "no ship to fire at");
  const key = `${ship} ${weapon.weapon}`;
  const others = splits.includes(first) ? splits.filter((at) => at !== first) : [];
  return [
    assignment(
      key,
      [label, instead],
      offered(threats),
      first,
      (at) => assign(ask, weapon, at),
      cost && "Keep for ships",
    ),
    others.length > 0 &&
      assignment(
        `${key} second`,
        "its second die",
        offered(others),
        second,
        (at) => assign(ask, weapon, first, at),
        "The same",
      ),
  ];
}

/** More takes the gun that gives up least, from another threat if none is free. Fewer frees the one that gives up most. */
function gunsOn(ask, threat, at) {
  const price = (weapon) => (weapon.cost ?? 0) + (threat.attacks.includes(weapon.ship) ? 0 : 100);
  const able = ask.question.weapons.filter(({ threats }) => threats.includes(at)).sort((a, b) => price(a) - price(b));
  const aims = (weapon) => guardsOf(ask, weapon).map((guard) => guard.threat);
  const firing = able.filter((weapon) => aims(weapon).includes(at));
  const dearest = firing.at(-1);
  const free = able.find((weapon) => !aims(weapon).length) ?? able.find((weapon) => !firing.includes(weapon));
  return tally(
    `Guns on ${threat.label}`,
    firing.length,
    dearest && (() => assign(ask, dearest, ...aims(dearest).filter((other) => other !== at))),
    free && (() => assign(ask, free, at)),
  );
}

function threatRow(ask, threat, at) {
  const guns = ask.draft.filter((each) => each.threat === at).length;
  const stopped = ask.current && ask.seen.stopped[at];
  const weighty =
    ask.question.weapons.some(({ cost }) => cost !== null) || ask.question.threats.some((each) => each.marker);
  return h(
    "div",
    { class: "notice row spread threat", "data-key": `threat ${at}` },
    threat.marker && token(threat.marker),
    h(
      "span",
      { class: "grow" },
      `${threat.label} on ${threat.attacks.map((ship) => ask.ships[ship].name).join(", ")}`,
      h(
        "small",
        null,
        threat.detail,
        weighty && !guns ? ": unopposed" : stopped && `: ${percent(stopped[1])} ${stopped[0]}`,
      ),
    ),
    weighty
      ? gunsOn(ask, threat, at)
      : h("span", { class: `tag ${guns ? "" : "bad"}` }, guns ? `${guns} on it` : "unopposed"),
  );
}

export const defend = {
  subject,
  label: (ask) => (ask.draft.length ? "Fire defences" : "Hold fire"),
  delegable: () => false,
  warning(ask) {
    const guns = forgone(ask);
    const lost = dice(guns.reduce((sum, { cost }) => sum + cost, 0));
    return (
      guns.length > 0 && `${guns.length} ${guns.length > 1 ? "guns give" : "gun gives"} up ${lost} at ships this turn.`
    );
  },
  controls(ask) {
    const { threats, weapons } = ask.question;
    return [
      threats.map((threat, at) => threat.attacks.length > 0 && threatRow(ask, threat, at)),
      [...new Set(weapons.map(({ ship }) => ship))].map((ship) =>
        h(
          "fieldset",
          null,
          h("legend", null, ask.ships[ship].name),
          h(
            "div",
            { class: "assignments" },
            weapons.filter((each) => each.ship === ship).map((each) => guardRows(ask, each)),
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
