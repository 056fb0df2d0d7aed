// Towing and docking in the orders panel: the best move for each partner, and how it is done.

import { h, s } from "../app.js";
import { ruleButton } from "../log.js";
import { toggle } from "../tools.js";
import { circle } from "./shapes.js";

const sign = () =>
  s(
    "svg",
    { class: "boarding-sign", viewBox: "-9 -9 18 18", "aria-hidden": "true" },
    circle([0, 0], 6.5, "ties"),
    circle([0, 0], 2.5, "tie-dot"),
  );

/** `write(order)` sets the order of the ship in hand. */
export function linesNotes(ask, drafted, write) {
  const { lines } = ask.seen;
  const offer = ({ order, words, then }) =>
    toggle(
      `lines ${words}`,
      order === drafted,
      () => write(order),
      [sign(), h("span", { class: "grow" }, words, h("small", null, then)), h("span", { class: "mono" }, order)],
      { class: "match tie" },
    );
  return h(
    "section",
    { class: "boarding", "aria-label": "Towing and docking", "data-key": "lines" },
    lines.best.map(offer),
    h(
      "details",
      null,
      h("summary", null, lines.title, lines.missed && h("span", null, ` · ${lines.missed}`)),
      h("p", null, ruleButton(`${ask.table.api}/rules`, lines.rule), lines.how),
    ),
  );
}
