// Declaring the turn's salvos and fighter attacks, of both sides at once.
import { capital, h } from "../app.js";
import { ask, check, once, select } from "../tools.js";
import { back, enemiesOf, game, play, show } from "./table.js";

export function strikeScreen() {
  const { ships, groups } = game.view;
  // What each launcher and each group was told, as the JSON of its part of the action.
  const launches = new Map(), sorties = new Map(), dashing = new Set();
  const option = (fields, label) => [JSON.stringify(fields), label];
  const launchers = ships.flatMap((ship) => [...new Set(ship.salvos.map(({ launcher }) => launcher))].map((launcher) => ({ ship, launcher })));
  const launched = () => launchers.filter((each) => launches.get(each));
  const picker = (label, chosen, key, options) => h("label", { class: "choice" }, h("span", null, label),
    select(options, chosen.get(key) ?? "", { "data-key": label, onchange: ({ target }) => (chosen.set(key, target.value), draw()) }));

  function launcherRow(each) {
    const { ship, launcher } = each;
    return picker(`${ship.name}: ${launcher.replace("salvo ", "")}`, launches, each, [["", "holds"], ...ship.salvos.filter((salvo) => salvo.launcher === launcher).flatMap(({ extended }) =>
      [...enemiesOf(ship), { index: null, name: "nothing" }].map(({ index, name }) =>
        option({ ship: ship.index, launcher, extended, target: index }, `${extended ? "ER salvo " : ""}finds ${name}`)))]);
  }

  function groupRow(group) {
    const salvos = launched().flatMap((each, at) => each.ship.side === group.side ? [] : [option({ at: launchers.indexOf(each) }, `intercepts salvo ${at + 1}`)]);
    if (group.dogfight) return h("p", { class: "choice muted" }, `${group.name} fights on in its dogfight.`);
    return [picker(`${capital(group.name)} (${group.fighters})`, sorties, group, [["", "holds"],
      ...(group.attacks_ships ? enemiesOf(group) : []).map(({ index, name }) => option({ ship: index }, `attacks ${name}`)),
      ...groups.filter((foe) => foe.flying && foe.side !== group.side).map(({ index, name }) => option({ foe: index }, `dogfights ${name}`)), ...salvos]),
    check("after a secondary move", dashing.has(group), { "aria-label": `${group.name}: secondary move`, "data-key": `dash ${group.index}`,
      onchange: ({ target }) => (target.checked ? dashing.add(group) : dashing.delete(group), draw()) })];
  }

  function declared() {
    const fighters = groups.filter((group) => sorties.get(group) || dashing.has(group)).map((group) => {
      const { at, ...target } = JSON.parse(sorties.get(group) || "{}");
      return { group: group.index, dashed: dashing.has(group), salvo: launched().indexOf(launchers[at]) + 1 || null, ...target };
    });
    return { salvos: launched().map((each) => JSON.parse(launches.get(each))), fighters };
  }

  function draw() {
    const flying = groups.filter((group) => group.may_attack || group.dogfight), { salvos, fighters } = declared();
    show("strike", [], [
      ask("Salvos and fighters"),
      h("p", { class: "muted" }, "Once the ships have moved, say what each one attacks, for both sides. Point defence comes next."),
      launchers.length > 0 && h("fieldset", null, h("legend", null, "Salvos"), launchers.map(launcherRow)),
      flying.length > 0 && h("fieldset", null, h("legend", null, "Fighters"), flying.map(groupRow)),
      h("div", { class: "buttons foot" }, back(), once("Attack", () => play("strike", declared()),
        { press: "enter", look: "primary", disabled: !(salvos.length || fighters.length || flying.some((group) => group.dogfight)) })),
    ]);
  }
  draw();
}
