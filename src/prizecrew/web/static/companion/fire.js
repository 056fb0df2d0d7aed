// Declaring a ship's fire. The server says what bears and what the odds are.
import { Refusal, capital, fill, h, latest, percent, post } from "../app.js";
import { arcRose, ask, check, field, labelled, once, select, stepper, toggle } from "../tools.js";
import { back, enemiesOf, game, play, sheet, shipChips, show, url } from "./table.js";

// The last measurement is the likeliest start for the next.
let measured = { range: 12, arc: "F" };

/** The side that did not fire last, or the one with the initiative. */
function nextToFire(able) {
  const { ships, last, initiative } = game.view, side = last?.do === "fire" ? ships[last.ship].side : initiative;
  return able.find((ship) => ship.side === side) ?? able[0];
}

export function fireScreen(index) {
  const able = game.view.ships.filter((ship) => ship.may_attack && !ship.fired);
  const ship = game.view.ships[index] ?? nextToFire(able), enemies = enemiesOf(ship);
  const fire = { ship: ship.index, shots: [], thrusting: false };
  let current = 0, aim = null;
  const weapons = h("div", { class: "stack weapons" }), foot = h("div", { class: "buttons foot" });

  const preview = latest(async () => {
    try {
      aim = fire.shots.some(({ range }) => range === null) ? { fault: "measure the range" } : await post(`${url}/aim`, fire);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      aim = { fault: error.message };
    }
    drawAim();
  });

  function choose(label) {
    const aimed = aim.shots[current].weapons.filter((weapon) => weapon.aimed).map((weapon) => weapon.label);
    for (const shot of fire.shots) shot.weapons &&= shot.weapons.filter((each) => each !== label);
    fire.shots[current].weapons = aimed.includes(label) ? aimed.filter((each) => each !== label) : [...aimed, label];
    preview();
  }

  function drawAim() {
    const shot = aim?.shots?.[current], idle = shot?.weapons.filter(({ why_not }) => why_not) ?? [];
    fill(weapons,
      shot && h("div", { class: "chips", role: "group", "aria-label": "Weapons" }, shot.weapons.filter(({ why_not }) => !why_not).map(({ label, aimed, dice, arcs }) =>
        toggle(label, aimed, () => choose(label), [capital(label.replace(" battery", "")), h("small", null, `${dice} ${dice === 1 ? "die" : "dice"}`)], { class: "small", title: arcs }))),
      shot?.needle && field("Needle beams go for", select(shot.needle_picks, shot.needle,
        { "data-key": "needle", onchange: ({ target }) => ((fire.shots[current].needle = target.value), preview()) })),
      idle.length > 0 && h("details", { class: "muted idle" }, h("summary", null, `${idle.length} cannot fire`),
        idle.map(({ label, why_not }) => h("p", null, `${capital(label)}: ${why_not}`))),
      aim?.fault && h("p", { class: "notice bad", role: "alert" }, capital(aim.fault)),
      shot?.odds.length > 0 && h("div", { class: "stats odds", role: "group", "aria-label": "Odds" }, shot.odds.map(({ label, mean, chance }) =>
        h("div", null, h("span", { class: "figure" }, mean === undefined ? percent(chance) : mean.toFixed(1)), h("small", null, label)))));
    fill(foot, back(), once("Hold", () => play("fire", { ship: ship.index }), { title: "This ship fires nothing this turn" }),
      once("Open fire", () => play("fire", fire), { press: "enter", look: "primary", "data-key": "open fire", disabled: !aim || Boolean(aim.fault) }));
  }

  function measure(changes, redraw = true) {
    const shot = Object.assign(fire.shots[current], changes, { weapons: null, needle: null });
    if (shot.range !== null) measured = { range: shot.range, arc: shot.arc };
    if (redraw) draw();
    preview();
  }

  function addTarget(enemy) {
    current = fire.shots.push({ target: enemy.index, ...measured }) - 1;
    measure({});
  }

  function pickTarget({ index }) {
    const place = fire.shots.findIndex(({ target }) => target === index);
    if (place < 0) return measure({ target: index });
    current = place;
    draw();
  }

  function draw() {
    const shot = fire.shots[current], spare = enemies.find(({ index }) => !fire.shots.some(({ target }) => target === index));
    show("fire", [sheet(shot.target), sheet(ship.index)], [
      h("div", { class: "unseen" }, ask(`${ship.name} fires`)),
      shipChips("Attacker", able, (each) => each === ship, (each) => fireScreen(each.index)),
      shipChips(fire.shots.length > 1 ? `Target ${current + 1} of ${fire.shots.length}` : "Target", enemies, ({ index }) => index === shot.target, pickTarget,
        ({ index }) => index !== shot.target && fire.shots.some(({ target }) => target === index) && "aimed at"),
      h("div", { class: "measure" },
        h("div", { class: "stack grow" },
          labelled("Range, in mu", stepper("Range", shot.range, (range) => measure({ range }, false), { step: "any" })),
          h("div", { class: "chips" },
            spare && h("button", { class: "small", onclick: () => addTarget(spare) }, "Another target"),
            fire.shots.length > 1 && h("button", { class: "small", onclick: () => (fire.shots.splice(current, 1), (current = 0), draw(), preview()) }, "Drop this one")),
          game.view.asks_thrust && check("Used thrust", fire.thrusting, { onchange: ({ target }) => ((fire.thrusting = target.checked), preview()) })),
        arcRose("arc", [shot.arc], (arc) => measure({ arc }))),
      weapons, foot]);
    drawAim();
  }

  if (enemies.length) addTarget(enemies[0]);
  else show("told", [], [ask("No enemy is left in play."), back()]);
}
