// Declaring a boarding action.
import { percent } from "../app.js";
import { ask, foot, hint } from "../live/controls.js";
import { LookUp } from "../live/lookup.js";
import { back, declare, declaring, edit, enemiesOf, figures, game, inTheOpen, sheet, shipChips, url } from "./table.js";

const weighed = new LookUp(game.redraw);

function odds(order) {
  const { found, current } = weighed.ask(`${url}/boarding`, order, game.view.revision);
  if (!found) return null;
  const factors = `${found.attackers} to ${found.defenders}`;
  return figures("Odds", current, [
    [factors, "factors"],
    [percent(found.chance), "taken as a prize"],
  ]);
}

export function boardScreen() {
  const { boarding_reach, turn } = game.view;
  const form = game.form(`board ${turn}`, () => ({ target: null, boarders: [] }));
  const target = inTheOpen().find(({ index }) => index === form.target);
  const able = target ? enemiesOf(target).filter((ship) => ship.may_attack) : [];
  const boarders = able.map(({ index }) => index).filter((index) => form.boarders.includes(index));
  const order = { target: form.target, boarders };
  const send = () => declare("board", order);
  const pickBoarder = edit(({ index }) => {
    form.boarders = boarders.includes(index) ? boarders.filter((each) => each !== index) : [...boarders, index];
  });
  return {
    stage: target && sheet(target.index),
    pad: [
      ask("Boarding"),
      hint(`Each boarder must be ${boarding_reach}.`),
      shipChips(
        "Board",
        inTheOpen(),
        (ship) => ship === target,
        edit(({ index }) => (form.target = index)),
        ({ factors }) => factors[1],
      ),
      target &&
        shipChips(
          "From",
          able,
          ({ index }) => boarders.includes(index),
          pickBoarder,
          ({ factors }) => factors[0],
        ),
      boarders.length > 0 && odds(order),
      foot(back(), declaring("Send boarders", send, boarders.length)),
    ],
  };
}
