// Declaring a ship's fire. The server says what bears, what the odds are, and the action that the form comes to.
import { capital, h, percent, Refusal } from "../app.js";
import { alert, ask, once } from "../live/controls.js";
import { LookUp } from "../live/lookup.js";
import { arcRose, check, field, labelled, select, stepper, toggle } from "../tools.js";
import { back, declare, declared, edit, enemiesOf, figures, game, open, sheet, shipChips, url } from "./table.js";

const aimed = new LookUp(game.redraw);
const aim = (fire) => aimed.ask(`${url}/aim`, fire, game.view.revision);

async function openFire({ fire, turn }) {
  await aim(fire).done;
  if (!aimed.current || aimed.found.fault) throw new Refusal(aimed.fault || aimed.found.fault);
  return declared({ action: "fire", fields: aimed.found.fire, turn });
}

game.define({ fire: { play: openFire, decides: true, patient: true } });

/** The last measurement is the likeliest start for the next. */
const lastTime = () => game.form("measured", () => ({ range: 12, arc: "F", ship: null }));
const newShot = ({ index }) => ({
  target: index,
  range: lastTime().range,
  arc: lastTime().arc,
  dust: false,
  needle: null,
});
export const yetToFire = () => game.view.ships.filter((ship) => ship.may_fire && !ship.fired);

/** The ship whose fire was left half declared, or else one of the side that did not fire last. */
export function nextToFire() {
  const { ships, last, initiative } = game.view;
  const side = last?.do === "fire" ? 1 - ships[last.actor].side : initiative;
  const able = yetToFire();
  return able.find(({ index }) => index === lastTime().ship) ?? able.find((ship) => ship.side === side) ?? able[0];
}

/** `given` has the weapons that were tapped, each with its target or null. The rest fire at the first that they can. */
function formOf(ship, enemies) {
  const form = game.form(`fire ${game.view.turn} ${ship.index}`, () => ({
    current: 0,
    fire: { ship: ship.index, shots: [], given: {}, thrusting: false },
  }));
  const { fire } = form;
  fire.shots = fire.shots.filter(({ target }) => enemies.some(({ index }) => index === target));
  if (!fire.shots.length) fire.shots.push(newShot(enemies[0]));
  form.current = Math.min(form.current, fire.shots.length - 1);
  for (const [label, target] of Object.entries(fire.given)) {
    if (target !== null && !fire.shots.some((shot) => shot.target === target)) delete fire.given[label];
  }
  lastTime().ship = ship.index;
  return form;
}

function weapons(fire, shot, found, current) {
  const idle = found.weapons.filter(({ why_not }) => why_not);
  function chip({ label, aimed, dice, arcs }) {
    const on = label in fire.given ? fire.given[label] === shot.target : aimed;
    const rolls = current ? `${dice} ${dice === 1 ? "die" : "dice"}` : "…";
    return toggle(
      label,
      on,
      edit(() => (fire.given[label] = on ? null : shot.target)),
      [capital(label.replace(" battery", "")), h("small", null, rolls)],
      { class: "small", title: arcs },
    );
  }
  return [
    h(
      "div",
      { class: `chips ${current ? "" : "outdated"}`, role: "group", "aria-label": "Weapons" },
      found.weapons.filter(({ why_not }) => !why_not).map(chip),
    ),
    found.needle &&
      field(
        "Aim for the",
        select(found.needle_picks, shot.needle ?? found.needle, {
          onchange: edit(({ target }) => (shot.needle = target.value)),
        }),
      ),
    idle.length > 0 &&
      h(
        "details",
        { class: "muted idle" },
        h("summary", null, `${idle.length} cannot fire`),
        idle.map(({ label, why_not }) => h("p", null, `${capital(label)}: ${why_not}`)),
      ),
  ];
}

const odds = ({ odds }, current) =>
  odds.length > 0 &&
  figures(
    "Odds",
    current,
    odds.map(({ label, mean, chance }) => [mean === undefined ? percent(chance) : mean.toFixed(1), label]),
  );

function measuring(form, enemies) {
  const { fire, current } = form;
  const shot = fire.shots[current];
  const spare = enemies.find(({ index }) => !fire.shots.some(({ target }) => target === index));
  const measure = (key) =>
    edit((value) => {
      shot[key] = value;
      if (value !== null) lastTime()[key] = value;
    });
  const button = (label, change) => h("button", { class: "small", onclick: edit(change) }, label);
  return h(
    "div",
    { class: "measure" },
    h(
      "div",
      { class: "stack grow", "data-key": `shot ${fire.ship} ${current}` },
      labelled("Range, in mu", stepper("Range", shot.range, measure("range"), { step: "any" })),
      h(
        "div",
        { class: "chips" },
        spare && button("Another target", () => (form.current = fire.shots.push(newShot(spare)) - 1)),
        toggle(
          "dust",
          shot.dust,
          edit(() => (shot.dust = !shot.dust)),
          "Dust",
          {
            class: "small",
            title: "The line of fire touches a dust cloud",
          },
        ),
        fire.shots.length > 1 && button("Drop this one", () => fire.shots.splice(current, 1)),
      ),
      game.view.asks_thrust &&
        check(game.view.vector ? "Burnt its drive" : "Used thrust", fire.thrusting, {
          onchange: edit(({ target }) => (fire.thrusting = target.checked)),
        }),
    ),
    arcRose("arc", [shot.arc], measure("arc")),
  );
}

function pickTarget(form, { index }) {
  const { shots, given } = form.fire;
  const place = shots.findIndex(({ target }) => target === index);
  if (place >= 0) {
    form.current = place;
    return;
  }
  const shot = shots[form.current];
  for (const label in given) if (given[label] === shot.target) given[label] = index;
  Object.assign(shot, { target: index, needle: null });
}

export function fireScreen({ ship: index }) {
  const { ships, turn, pending } = game.view;
  const ship = ships[index];
  const enemies = enemiesOf(ship);
  if (!enemies.length) return { pad: [ask("No enemy is left to fire at."), back()] };
  const form = formOf(ship, enemies);
  const { fire } = form;
  const shot = fire.shots[form.current];
  const measured = fire.shots.every(({ range }) => range !== null);
  if (measured) aim(fire);
  const current = measured && aimed.current;
  const fault = measured ? aimed.fault || (current && aimed.found.fault) : "measure the range";
  const found = aimed.about?.ship === index && (aimed.found.shots[form.current] ?? aimed.found.shots[0]);
  const aimedAt = ({ index }) => index !== shot.target && fire.shots.some(({ target }) => target === index);
  return {
    stage: [sheet(shot.target), sheet(index)],
    pad: [
      h("div", { class: "unseen" }, ask(`${ship.name} fires`)),
      shipChips(
        "Attacker",
        yetToFire(),
        (each) => each === ship,
        (each) => open("fire", each.index),
      ),
      shipChips(
        fire.shots.length > 1 ? `Target ${form.current + 1} of ${fire.shots.length}` : "Target",
        enemies,
        ({ index }) => index === shot.target,
        edit((enemy) => pickTarget(form, enemy)),
        (enemy) => aimedAt(enemy) && "aimed at",
      ),
      measuring(form, enemies),
      h("div", { class: "stack weapons" }, found && weapons(fire, shot, found, current)),
      h(
        "div",
        { class: "stack foot" },
        alert(fault) ?? (found && odds(found, current)),
        h(
          "div",
          { class: "buttons" },
          back(),
          once("Hold", () => declare("fire", { ship: index }), {
            title: "This ship fires nothing this turn",
            disabled: Boolean(pending),
          }),
          once("Open fire", () => game.enter("fire", structuredClone({ fire, turn })), {
            press: "enter",
            look: "primary",
            disabled: Boolean(fault || pending),
          }),
        ),
      ),
    ],
  };
}
