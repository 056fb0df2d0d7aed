// The form for a ship's fire: its targets with their odds, and where each weapon is aimed.

import { h, meter, percent } from "../app.js";
import { emblem } from "./hulls.js";

const aimedAt = (ask, target) => ask.draft.aims.filter((aim) => aim.target === target.ship);
const aim = (ask, aims) => ask.set({ ship: ask.draft.ship, aims });
const concentrate = (ask, target) => (ask.inspect(target.ship), aim(ask, target.everything));

export function odds(target) {
  if (!target.odds) return h("small", null, "No exact odds for this fire");
  const { damage, armour, chances } = target.odds;
  return h("span", { class: "odds" },
    damage + armour > 0 && h("span", null, h("b", null, (damage + armour).toFixed(1)), " mean damage"),
    chances.map(([name, chance]) => h("span", null, h("b", null, percent(chance)), ` ${name}`, meter(chance, ""))));
}

function targetButton(ask, target) {
  const [ship, aimed] = [ask.ships[target.ship], aimedAt(ask, target).length];
  return h("button", { class: "target", "data-key": `target ${ship.index}`, "aria-pressed": aimed > 0, onclick: () => concentrate(ask, target) },
    emblem(ship),
    h("span", { class: "grow" }, ship.name, h("small", null, target.about)),
    h("span", { class: aimed ? "tag" : "muted" }, aimed ? `${aimed} aimed` : `if you aim ${target.everything.length}`),
    odds(target));
}

function weaponRow(ask, { weapon, label, aims }) {
  const now = ask.draft.aims.find((each) => each.weapon === weapon);
  function onchange({ target }) {
    const chosen = aims[target.value];
    const others = ask.draft.aims.filter((each) => each !== now);
    aim(ask, chosen ? [...others, { weapon, target: chosen.target, pick: chosen.pick }] : others);
  }
  return h("label", { class: "assign" }, h("span", null, label),
    h("select", { "data-key": `weapon ${weapon}`, onchange },
      h("option", { value: -1 }, "Hold fire"),
      aims.map((each, at) =>
        h("option", { value: at, selected: now?.target === each.target && now.pick === each.pick }, each.label))));
}

export const fire = {
  subject: (ask) => ask.draft.ship,
  title: (ask) => `${ask.ships[ask.draft.ship].name} fires`,
  label: (ask) => (ask.draft.aims.length ? "Fire" : "Hold fire"),
  delegable: (ask) => ask.question.volleys.length > 1,

  controls(ask) {
    const { targets, weapons, controls: [used, working] } = ask.seen;
    const { volleys } = ask.question;
    return [
      volleys.length > 1 && h("div", { class: "row waiting", role: "group", "aria-label": "The ship to fire next" }, volleys.map(({ ship }) =>
        h("button", { class: "small", "data-key": `ship ${ship}`, "aria-pressed": ship === ask.draft.ship, onclick: () => fire.pickShip(ask, ship) },
          ask.ships[ship].name))),
      h("div", { class: "choices" }, targets.map((target) => targetButton(ask, target))),
      h("div", { class: "row spread" }, h("h3", null, "Weapons that bear"),
        h("small", { class: used > working ? "bad" : "muted" }, `${used} of ${working} fire controls`)),
      h("div", { class: "assignments" }, weapons.map((weapon) => weaponRow(ask, weapon))),
    ];
  },

  marks(ask) {
    const ship = ask.ships[ask.draft.ship];
    return [
      { draw: "field", at: ship.at, bearing: ship.bearing, cells: ask.seen.field, side: ship.side },
      ...ask.seen.targets.map((target) => {
        const chosen = aimedAt(ask, target).length > 0;
        const [from, at] = [ship.at, ask.ships[target.ship].at];
        const words = chosen && target.about.split(",")[0];
        return { draw: "sight", from, at, ship: target.ship, chosen, words, pick: () => concentrate(ask, target) };
      }),
    ];
  },

  pickShip(ask, index) {
    const volley = ask.question.volleys.find(({ ship }) => ship === index);
    return ask.look(index, volley && index !== ask.draft.ship ? volley : ask.draft);
  },
};
