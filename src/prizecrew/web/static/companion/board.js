import { fill, h, latest, percent, post } from "../app.js";
import { ask, once } from "../tools.js";
import { back, enemiesOf, game, play, sheet, shipChips, show, url } from "./table.js";

export function boardScreen() {
  const { ships, boarding_range } = game.view, odds = h("div", { class: "stats odds" });
  let target = null, boarders = [];
  const order = () => ({ target: target.index, boarders });
  const weigh = latest(async () => {
    const found = boarders.length > 0 && (await post(`${url}/boarding`, order()).catch(() => null));
    fill(odds, found ? [[`${found.attackers} to ${found.defenders}`, "factors"], [percent(found.chance), "taken as a prize"]].map(([figure, label]) =>
      h("div", null, h("span", { class: "figure" }, figure), h("small", null, label))) : null);
  });
  function draw() {
    show("board", target && sheet(target.index), [
      ask("Boarding"),
      h("p", { class: "muted" }, `Each boarder must be within ${boarding_range} mu, within 1 of the target's velocity, and within 1 point of its course unless it is halted.`),
      shipChips("Board", ships.filter((ship) => ship.in_play), (ship) => ship === target, (ship) => (([target, boarders] = [ship, []]), draw()), ({ factors }) => factors[1]),
      target && shipChips("From", enemiesOf(target).filter((ship) => ship.may_attack), ({ index }) => boarders.includes(index), ({ index }) => {
        boarders = boarders.includes(index) ? boarders.filter((each) => each !== index) : [...boarders, index];
        draw();
      }, ({ factors }) => factors[0]),
      odds,
      h("div", { class: "buttons foot" }, back(), once("Send boarders", () => play("board", order()), { press: "enter", look: "primary", disabled: !boarders.length })),
    ]);
    weigh();
  }
  draw();
}
