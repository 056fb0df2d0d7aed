// Declaring the turn's launches, and its missile and fighter attacks, of both sides at once.
import { capital, h } from "../app.js";
import { ask, foot, hint } from "../live/controls.js";
import { check, select } from "../tools.js";
import { back, declare, declaring, edit, enemiesOf, game, speltOut } from "./table.js";

const option = (fields, label) => [JSON.stringify(fields), label];

/** The form keeps each menu's choice as the JSON of its part of the action. One that is no longer offered is none. */
function menu(form, key, label, options, idle = "holds") {
  const chosen = options.some(([value]) => value === form[key]) ? form[key] : "";
  const onchange = edit(({ target }) => (form[key] = target.value));
  const control = select([["", idle], ...options], chosen, { onchange });
  const spelt = speltOut(options, chosen, 16);
  const node = h("label", { class: "choice", "data-key": key }, h("span", null, label), control, spelt);
  return { key, node, fields: chosen && JSON.parse(chosen) };
}

const goesFor = ({ flight }, { name }) => `${flight === "steered" ? "attacks" : "finds"} ${name}`;

/** What a salvo, missile or bolt can do once it is launched: each target, with the words for it. */
function courses(load) {
  if (load.flight === "stays")
    return [
      [null, "launches"],
      [null, "launches, with dust", true],
    ];
  const idle = load.turns_left ? "launches, flies on" : "finds nothing";
  return [...enemiesOf(load).map((ship) => [ship.index, goesFor(load, ship)]), [null, idle]];
}

function launcherMenu(form, ship, launcher) {
  const loads = ship.salvos.filter((salvo) => salvo.launcher === launcher);
  const options = loads.flatMap(({ extended, ...load }) =>
    courses(load).map(([target, words, dust]) =>
      option({ ship: ship.index, launcher, extended, target, dust }, `${extended ? "ER salvo " : ""}${words}`),
    ),
  );
  const label = `${ship.name}: ${launcher.replace("salvo ", "")}`;
  return { ...loads[0], ...menu(form, `${ship.index} ${launcher}`, label, options) };
}

function missileMenu(form, missile, at) {
  const options = enemiesOf(missile).map((ship) => option({ missile: at, target: ship.index }, goesFor(missile, ship)));
  const idle = missile.turns_left > 1 ? "flies on" : "is lost";
  return { ...missile, ...menu(form, `missile ${at}`, missile.name, options, idle) };
}

function groupMenu(form, group, launched) {
  if (group.dogfight) return { node: h("p", { class: "choice muted" }, `${group.name} fights on in its dogfight.`) };
  const foes = game.view.groups.filter((foe) => foe.flying && foe.side !== group.side);
  const known = (each) => each.name || launched.filter(({ name }) => !name).indexOf(each) + 1;
  const { node, fields } = menu(form, `group ${group.index}`, `${capital(group.name)} (${group.fighters})`, [
    ...(group.attacks_ships ? enemiesOf(group) : []).map((ship) =>
      option({ ship: ship.index }, `attacks ${ship.name}`),
    ),
    ...foes.map(({ index, name }) => option({ foe: index }, `dogfights ${name}`)),
    ...launched
      .filter(({ side, flight }) => side !== group.side || flight === "stays")
      .map((each) => option({ from: each.key }, `intercepts ${each.name || `salvo ${known(each)}`}`)),
  ]);
  const tick = (key, words, name) =>
    check(words, Boolean(form[`${key} ${group.index}`]), {
      "aria-label": `${group.name}: ${name}`,
      onchange: edit(({ target }) => (form[`${key} ${group.index}`] = target.checked)),
    });
  const { from, ...target } = fields || {};
  const atShip = "ship" in target;
  const dashed = Boolean(form[`dash ${group.index}`]);
  const dust = atShip && Boolean(form[`dust ${group.index}`]);
  const ticks = h(
    "div",
    { class: "row ticks" },
    tick("dash", "after a secondary move", "secondary move"),
    atShip && tick("dust", "through dust", "dust"),
  );
  const salvo = launched.filter(({ key }) => key === from).map(known)[0] ?? null;
  return { node: [node, ticks], fields: (fields || dashed) && { group: group.index, dashed, dust, salvo, ...target } };
}

export function strikeScreen() {
  const { ships, groups, turn, vector, homing_range } = game.view;
  const form = game.form(`strike ${turn}`, () => ({}));
  const launchers = ships.flatMap((ship) =>
    [...new Set(ship.salvos.map(({ launcher }) => launcher))].map((launcher) => launcherMenu(form, ship, launcher)),
  );
  const inFlight = game.view.missiles.map((missile, at) => missileMenu(form, missile, at));
  const launched = [...inFlight, ...launchers.filter(({ fields }) => fields)];
  const flying = groups.filter((group) => group.may_attack || group.dogfight);
  const sorties = flying.map((group) => groupMenu(form, group, launched));
  const declared = (menus) => menus.map(({ fields }) => fields).filter(Boolean);
  const order = { missiles: declared(inFlight), salvos: declared(launchers), fighters: declared(sorties) };
  const any = launched.length || order.fighters.length || flying.some((group) => group.dogfight);
  const send = () => declare("strike", order);
  const onlySalvos = [...inFlight, ...launchers].every(({ name }) => !name);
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
      ask(onlySalvos ? "Salvos and fighters" : "Ordnance"),
      hint("Once the ships have moved, say what each one attacks, for both sides. Point defence comes next."),
      vector &&
        launched.length + launchers.length > 0 &&
        hint(`A salvo or missile finds a ship within ${homing_range} mu.`),
      section("In flight", inFlight),
      section(onlySalvos ? "Salvos" : "Launchers", launchers),
      section("Fighters", sorties),
      foot(back(), declaring("Attack", send, any)),
    ],
  };
}
