// Declaring the turn's salvos and fighter attacks, of both sides at once.
import { capital, h } from "../app.js";
import { ask, foot, hint } from "../live/controls.js";
import { check, select } from "../tools.js";
import { back, declare, declaring, edit, enemiesOf, game } from "./table.js";

const option = (fields, label) => [JSON.stringify(fields), label];

/** The form keeps each menu's choice as the JSON of its part of the action. One that is no longer offered is none. */
function menu(form, key, label, options) {
  const chosen = options.some(([value]) => value === form[key]) ? form[key] : "";
  const onchange = edit(({ target }) => (form[key] = target.value));
  const control = select([["", "holds"], ...options], chosen, { onchange });
  const node = h("label", { class: "choice", "data-key": key }, h("span", null, label), control);
  return { key, node, fields: chosen && JSON.parse(chosen) };
}

function launcherMenu(form, ship, launcher) {
  const targets = [...enemiesOf(ship), { index: null, name: "nothing" }];
  const options = ship.salvos
    .filter((salvo) => salvo.launcher === launcher)
    .flatMap(({ extended }) =>
      targets.map(({ index, name }) =>
        option({ ship: ship.index, launcher, extended, target: index }, `${extended ? "ER salvo " : ""}finds ${name}`),
      ),
    );
  const label = `${ship.name}: ${launcher.replace("salvo ", "")}`;
  return { side: ship.side, ...menu(form, `${ship.index} ${launcher}`, label, options) };
}

function groupMenu(form, group, launched) {
  if (group.dogfight) return { node: h("p", { class: "choice muted" }, `${group.name} fights on in its dogfight.`) };
  const foes = game.view.groups.filter((foe) => foe.flying && foe.side !== group.side);
  const { node, fields } = menu(form, `group ${group.index}`, `${capital(group.name)} (${group.fighters})`, [
    ...(group.attacks_ships ? enemiesOf(group) : []).map((ship) =>
      option({ ship: ship.index }, `attacks ${ship.name}`),
    ),
    ...foes.map(({ index, name }) => option({ foe: index }, `dogfights ${name}`)),
    ...launched.flatMap(({ key, side }, at) =>
      side === group.side ? [] : [option({ from: key }, `intercepts salvo ${at + 1}`)],
    ),
  ]);
  const dashed = Boolean(form[`dash ${group.index}`]);
  const dash = check("after a secondary move", dashed, {
    "aria-label": `${group.name}: secondary move`,
    onchange: edit(({ target }) => (form[`dash ${group.index}`] = target.checked)),
  });
  const { from, ...target } = fields || {};
  const salvo = launched.findIndex(({ key }) => key === from) + 1 || null;
  return { node: [node, dash], fields: (fields || dashed) && { group: group.index, dashed, salvo, ...target } };
}

export function strikeScreen() {
  const { ships, groups, turn } = game.view;
  const form = game.form(`strike ${turn}`, () => ({}));
  const launchers = ships.flatMap((ship) =>
    [...new Set(ship.salvos.map(({ launcher }) => launcher))].map((launcher) => launcherMenu(form, ship, launcher)),
  );
  const launched = launchers.filter(({ fields }) => fields);
  const flying = groups.filter((group) => group.may_attack || group.dogfight);
  const sorties = flying.map((group) => groupMenu(form, group, launched));
  const [salvos, fighters] = [launchers, sorties].map((menus) => menus.map(({ fields }) => fields).filter(Boolean));
  const any = salvos.length || fighters.length || flying.some((group) => group.dogfight);
  const send = () => declare("strike", { salvos, fighters });
  const section = (title, menus) =>
    menus.length > 0 &&
    h(
      "fieldset",
      { "data-key": title },
      h("legend", null, title),
      menus.map(({ node }) => node),
    );
  return {
    pad: [
      ask("Salvos and fighters"),
      hint("Once the ships have moved, say what each one attacks, for both sides. Point defence comes next."),
      section("Salvos", launchers),
      section("Fighters", sorties),
      foot(back(), declaring("Attack", send, any)),
    ],
  };
}
