// The game, and the three places that show it. A screen is a function that fills the stage and the pad.
import { drawing, fill, get, h } from "../app.js";
import { fillPad, id, liveGame, main, toggle } from "../tools.js";

export const url = `/api/companion/${id}`;
export const [bar, roster, stage, pad] = [
  h("header", { class: "bar" }), h("section", { class: "stage roster", "aria-label": "The fleets" }),
  h("section", { class: "stage sheet" }), h("section", { class: "pad", "aria-label": "What to do" })];

/** The page gives these: `onview` hears of each new view from the server, and `home` shows the fleets. */
export const table = { onview: null, home: null };
export const game = await liveGame(url, (view, change) => table.onview(view, change));
export const play = (action, fields = {}) => game.send("do", { action, fields });

export function show(name, staged, controls) {
  if (main.dataset.screen !== name) pad.scrollTop = stage.scrollTop = 0;
  main.dataset.screen = name;
  fill(stage, staged);
  fillPad(pad, controls);
}

let fetched = { revision: 0 };

/** A ship's sheet and marks, fetched once for each revision. */
export function details(index) {
  if (fetched.revision !== game.view.revision) fetched = { revision: game.view.revision };
  return (fetched[index] ??= get(`${url}/ship/${index}`));
}

const papers = [];

/** The same sheet of paper each time, so that it does not blink while its new marks are fetched. */
export function sheet(index) {
  const paper = (papers[index] ??= h("div", { class: "paper" })), { last } = game.view;
  const draw = (text) => paper.text === text || ((paper.text = text), fill(paper, drawing(text)));
  if (last?.ship === index) draw(last.sheet);
  else details(index).then(({ sheet }) => draw(sheet), () => {});
  return paper;
}

export const shipChips = (label, ships, pressed, onpick, note) => h("fieldset", null, h("legend", null, label),
  h("div", { class: "sides" }, game.view.sides.map(({ name }, side) => ships.some((ship) => ship.side === side) && [
    h("small", { class: `side-${side}` }, name),
    h("div", { class: "chips" }, ships.filter((ship) => ship.side === side).map((ship) =>
      toggle(`${label} ${ship.index}`, pressed(ship), () => onpick(ship), [ship.name, note && h("small", null, note(ship))])))])));

export const enemiesOf = ({ side }) => game.view.ships.filter((ship) => ship.in_play && ship.side !== side);

export const back = (label = "Back") => h("button", { type: "button", "data-press": "escape", onclick: () => table.home() }, label);
