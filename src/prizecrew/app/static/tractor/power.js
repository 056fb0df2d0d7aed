// A ship, with its Power as a bar. Damage runs leftwards from what is available, so each mark is where such a hit would end.
import { h } from "../app.js";

const STATES = { free: "○", snared: "◐", deactivated: "●", escaped: "➜" };
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };

const playingCard = (text) =>
  h(
    "b",
    { class: `playing ${/[HD]$|^Red/.test(text) ? "red" : ""}`, title: text },
    text.replace(/[SHDC]$/, (suit) => SUITS[suit]).replace(/^\w+ Joker/, "Joker"),
  );

function gauge({ name, status, running, power, available, snare, shutdown, needs }, mean) {
  const at = (level) => `${100 * Math.max(0, Math.min(1, level / (power || 1)))}%`;
  const mark = (look, level, label) =>
    h(
      "span",
      { class: `mark ${look} ${level > power / 2 ? "flipped" : ""}`, style: `left:${at(level)}` },
      h("span", null, label),
    );
  return h(
    "div",
    { class: "gauge" },
    h(
      "div",
      {
        class: "track",
        role: "meter",
        "aria-label": `Power of ${name}`,
        "aria-valuemin": 0,
        "aria-valuemax": power,
        "aria-valuenow": available,
      },
      h("span", { class: "level", style: `width:${at(available)}` }),
      mean > 0 &&
        h("span", {
          class: "expected",
          title: `Mean damage ${mean.toFixed(1)}`,
          style: `left:${at(available - mean)};right:calc(100% - ${at(available)})`,
        }),
    ),
    running && [
      snare < shutdown && mark("snare", available - snare, `Snare: one hit of ${snare}+`),
      mark("shutdown", available - shutdown, `Shutdown: ${shutdown}+`),
      needs !== null &&
        h("small", { class: "needs muted" }, `Needs ${needs} to ${status === "free" ? "jump" : "break out"}`),
    ],
  );
}

/** Tapping it anywhere calls `onopen`. */
export function shipPanel(ship, focus, mean, onopen) {
  const { name, about, status, power, available, notes, card, side } = ship;
  const sort = power === null ? "beams-only" : "target";
  return h(
    "article",
    {
      class: `panel ship ${sort} ${status} side-${side % 2} ${focus ? "focus" : ""}`,
      "aria-label": name,
      "data-key": name,
    },
    h(
      "div",
      { class: "row head" },
      card && playingCard(card),
      h("h2", { class: "grow" }, h("button", { class: "open", "aria-haspopup": "dialog", onclick: onopen }, name)),
      power !== null && [
        h("span", { class: "tag state" }, h("span", { "aria-hidden": true }, `${STATES[status]} `), status),
        h(
          "span",
          { class: "power" },
          h("b", { class: "figure" }, available),
          h("small", { class: "muted" }, ` / ${power}`),
        ),
      ],
    ),
    h("small", { class: "about muted" }, about),
    notes.length > 0 && h("small", { class: "marks" }, notes.join("; ")),
    power !== null && gauge(ship, focus ? mean : 0),
  );
}
