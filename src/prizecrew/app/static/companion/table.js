// The game, and which screen is showing. A screen is a function that gives what goes on the `stage` and the `pad`.
import { drawing, fill, h, Refusal } from "../app.js";
import { once } from "../live/controls.js";
import { LiveGame } from "../live/game.js";
import { LookUp } from "../live/lookup.js";
import { id, stat, toggle } from "../tools.js";

export const url = `/api/companion/${id}`;
export const game = new LiveGame(url);

export const screen = () => game.form("screen", () => ({ name: "fleets" }));

export function open(name, ship) {
  Object.assign(screen(), { name, ship });
  game.redraw();
}

/** A handler that changes a form, and shows it changed. */
export const edit = (change) => (value) => {
  change(value);
  game.redraw();
};

export const play = (action, fields = {}) => game.send("do", { action, fields });

/** What was measured on the table still holds if another device acted first, and the rules refuse it if it was the
 *  same action. But it holds only for its own turn. */
export function declared({ action, fields, turn }) {
  if (turn !== game.view.turn) throw new Refusal("the turn has changed, so nothing was done");
  return ["do", { action, fields }];
}

game.define({ declare: { play: declared, decides: true, patient: true } });

export const declare = (action, fields) => game.enter("declare", { action, fields, turn: game.view.turn });

const papers = new Map();

/** The same sheet of paper each time, so that it does not blink while its new marks are fetched. */
export function sheet(index) {
  if (!papers.has(index)) papers.set(index, { paper: h("div", { class: "paper" }), marks: new LookUp(game.redraw) });
  const held = papers.get(index);
  const { last, revision } = game.view;
  const sent = last?.ship === index;
  if (!sent) held.marks.ask(`${url}/ship/${index}`, null, revision);
  const text = sent ? last.sheet : held.marks.current && held.marks.found.sheet;
  if (text && text !== held.text) fill(held.paper, drawing(text));
  if (text) held.text = text;
  held.paper.classList.toggle("outdated", !text);
  return held.paper;
}

/** One row of ships for each side. */
export const shipChips = (label, ships, pressed, onpick, note) =>
  h(
    "fieldset",
    { class: "ships", "data-key": label.split(" ")[0] },
    h("legend", null, label),
    game.view.sides.map(
      ({ name }, side) =>
        ships.some((ship) => ship.side === side) &&
        h(
          "div",
          { class: `chips side-${side}`, role: "group", "aria-label": name },
          ships
            .filter((ship) => ship.side === side)
            .map((ship) =>
              toggle(`ship ${ship.index}`, pressed(ship), () => onpick(ship), [
                ship.name,
                note && h("small", null, note(ship)),
              ]),
            ),
        ),
    ),
  );

/** A menu on a phone shows only about `room` letters, so a longer choice is spelt out below it. */
export function speltOut(options, chosen, room) {
  const label = options.find(([value]) => value === chosen)?.[1] ?? "";
  return label.length > room && h("small", { class: "spelt", "aria-hidden": "true" }, label);
}

export const inTheOpen = () => game.view.ships.filter((ship) => ship.in_play && !ship.inside);

export const enemiesOf = ({ side }) => inTheOpen().filter((ship) => ship.side !== side);

export const back = (label = "Back") =>
  h("button", { type: "button", "data-press": "escape", "data-once": true, onclick: () => open("fleets") }, label);

/** The button that declares a form. It waits while another device is in the middle of an action. */
export const declaring = (label, onclick, ready) =>
  once(label, onclick, { press: "enter", look: "primary", disabled: !ready || Boolean(game.view.pending) });

export const figures = (label, current, pairs) =>
  h(
    "div",
    { class: `stats odds ${current ? "" : "outdated"}`, role: "group", "aria-label": label },
    pairs.map(([figure, words]) => stat(current ? figure : "…", words)),
  );
