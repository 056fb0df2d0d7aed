// The form for orders. Every move on offer, and every path, comes from the server.

import { $, h } from "../app.js";
import { boardingNotes } from "./boarding.js";
import { emblem } from "./hulls.js";

const inHand = (ask) => Math.max(0, ask.question.ships.indexOf(ask.focus));
const write = (ask, order) => ask.set(ask.draft.with(inHand(ask), order));
const signed = (number) => (number > 0 ? `+${number}` : number ? `−${-number}` : "0");

/** One button for each value of a part of the move. It keeps as much of the other part as it legally can. */
function dial(ask, title, part, other, label) {
  const { moves } = ask.seen;
  const now = moves.find((move) => move.chosen) ?? { turn: 0, change: 0 };
  const values = [...new Set(moves.map((move) => move[part]))].sort((a, b) => a - b);
  const nearest = (value) => moves.filter((move) => move[part] === value)
    .sort((a, b) => Math.abs(a[other] - now[other]) - Math.abs(b[other] - now[other]))[0];
  return h("fieldset", null, h("legend", null, title),
    h("div", { class: "dial" }, values.map((value) => h("button", {
      class: nearest(value)[other] === now[other] ? "" : "costly",
      title: nearest(value).order,
      "data-key": `${part} ${value}`,
      "aria-pressed": value === now[part],
      onclick: () => write(ask, nearest(value).order),
    }, label(value)))));
}

export const orders = {
  subject: (ask) => ask.question.ships[0],
  delegable: () => false,
  label: (ask) => (ask.shared ? "Seal orders" : "Send orders"),

  /** It is made once for each ship, so that typing is never interrupted. */
  typed(ask) {
    const ship = ask.ships[ask.focus];
    const { ships } = ask.question;
    const next = ships[inHand(ask) + 1];
    async function onkeydown(event) {
      if (event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      await (next === undefined ? ask.set(ask.draft) : ask.look(next));
      if (next === undefined) $("#commit").focus();
      else $("#order").focus();
    }
    return h("div", { class: "helm" },
      h("div", { class: "grow" },
        h("strong", null, ship.name),
        h("div", { class: "muted" }, `course ${ship.course}, velocity ${ship.velocity}, thrust ${ship.thrust}`)),
      h("input", {
        id: "order", class: "mono", placeholder: "P2+4", autocomplete: "off", autocapitalize: "characters",
        spellcheck: "false", "aria-label": `Order for ${ship.name}`, onkeydown,
        onfocus: ({ target }) => target.select(),
        oninput: ({ target }) => write(ask, target.value),
      }),
      ships.length > 1 && h("button", { "data-key": "next", "aria-label": "Next ship", onclick: () => ask.look(next ?? ships[0]) }, "Next"));
  },

  controls(ask) {
    const { plots, switches } = ask.seen;
    const input = $("#order");
    if (input !== document.activeElement) input.value = ask.draft[inHand(ask)].replace("straight on", "");
    input.setAttribute("aria-invalid", Boolean(plots[inHand(ask)].fault));
    return [
      dial(ask, "Turn: port or starboard", "turn", "change", (turn) => (turn ? `${turn < 0 ? "P" : "S"}${Math.abs(turn)}` : "0")),
      dial(ask, "Change of velocity", "change", "turn", signed),
      boardingNotes(ask, (order) => write(ask, order)),
      h("div", { class: "row" }, switches.map(({ label, on, order }) =>
        h("button", { class: "small", "data-key": label, "aria-pressed": on, onclick: () => write(ask, order) }, label))),
      h("div", { class: "choices" }, plots.map((plot) => h("button", {
        "data-key": `ship ${plot.ship}`, "aria-pressed": plot.ship === ask.focus, onclick: () => ask.look(plot.ship),
      },
        emblem(ask.ships[plot.ship]),
        h("span", { class: "grow" }, ask.ships[plot.ship].name, h("small", null, `to course ${plot.course}, velocity ${plot.velocity}`)),
        h("span", { class: `mono ${plot.fault ? "bad" : ""}` }, plot.fault ? "not legal" : plot.order)))),
    ];
  },

  marks(ask) {
    const { plots, moves, field } = ask.seen;
    const [ship, chosen] = [ask.ships[ask.focus], plots[inHand(ask)]];
    return [
      { draw: "field", at: chosen.path.at(-1), bearing: chosen.bearing, cells: field, side: ship.side },
      ...moves.map((move) => ({
        draw: "dot", at: move.path.at(-1), frame: [move.path.at(-1)], plot: { ...move, ship }, pick: () => write(ask, move.order),
      })),
      ...plots.map((plot) =>
        ({ draw: "plot", ...plot, ship: ask.ships[plot.ship], look: plot === chosen ? "chosen" : "", frame: [plot.path.at(-1)] })),
    ];
  },

  pickShip: (ask, index) => ask.question.ships.includes(index) && ask.look(index),
};
