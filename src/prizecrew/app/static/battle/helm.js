// The form for orders. Every move on offer, and every path, comes from the server.

import { $, h, Refusal } from "../app.js";
import { toggle } from "../tools.js";
import { boardingNotes } from "./boarding.js";
import { emblem } from "./hulls.js";
import { game } from "./seat.js";

const inHand = (ask) => Math.max(0, ask.question.ships.indexOf(ask.focus));
const write = (ask, order) => ask.set(ask.draft.with(inHand(ask), order));
const signed = (number) => (number > 0 ? `+${number}` : number ? `−${-number}` : "0");
const turning = (turn) => (turn ? `${turn < 0 ? "P" : "S"}${Math.abs(turn)}` : "0");

/** The moves last offered, if they are for the ship in hand. */
const movesOf = (ask) => (ask.seenOf?.focus === ask.focus ? ask.seen.moves : []);

/** The one of them that the draft makes, if that can be told yet. */
function moveInHand(ask) {
  if (ask.current) return ask.seen.moves.find((move) => move.chosen) ?? { turn: 0, change: 0 };
  return movesOf(ask).find((move) => move.order === ask.draft[inHand(ask)]);
}

/** The path of each ship's order, where the preview is of that order. */
const plotsOf = (ask) => ask.draft.map((order, at) => (ask.seenOf?.answer[at] === order ? ask.seen.plots[at] : null));

/** The move with the turn or the change that is `wanted`, which keeps as much of the other as it legally can. */
function nearest(moves, now, wanted) {
  const off = (move) => Math.abs(move.turn - now.turn) + Math.abs(move.change - now.change);
  const matching = moves.filter((move) => Object.entries(wanted).every(([part, value]) => move[part] === value));
  return matching.toSorted((a, b) => off(a) - off(b))[0];
}

async function previewed(ask) {
  await ask.preview().done;
  if (!ask.current) throw new Refusal(ask.fault);
}

/** Some build on the order so far, and wait until the server has read that. */
const edits = {
  write,
  async steer(ask, wanted) {
    if (!moveInHand(ask)) await previewed(ask);
    const move = nearest(movesOf(ask), moveInHand(ask), wanted);
    if (!move) throw new Refusal(`${ask.ships[ask.focus].name} cannot make that move`);
    write(ask, move.order);
  },
  async flip(ask, label) {
    await previewed(ask);
    const offered = ask.seen.switches.find((each) => each.label === label);
    if (!offered) throw new Refusal(`${label} does not go with the order that ${ask.ships[ask.focus].name} now has`);
    write(ask, offered.order);
  },
  look: (ask, index) => ask.look(index),
  /** From the keyboard, the last ship leads on to the big button. */
  next(ask, typing) {
    const { ships } = ask.question;
    const next = ships[inHand(ask) + 1];
    if (typing && next === undefined) return $("#commit").focus();
    ask.look(next ?? ships[0]);
    if (typing) $("#order").select();
  },
};

function orderField(ask) {
  const ship = ask.ships[ask.focus];
  const written = ask.draft[inHand(ask)].replace(/^straight on$/, "");
  function onkeydown(event) {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.repeat) return;
    event.preventDefault();
    ask.edit("next", true);
  }
  return h(
    "div",
    { class: "helm" },
    h(
      "div",
      { class: "grow" },
      h("strong", null, ship.name),
      h("div", { class: "muted" }, `course ${ship.course}, velocity ${ship.velocity}, thrust ${ship.thrust}`),
    ),
    h("input", {
      id: "order",
      class: `mono ${written.length > 7 ? "wordy" : ""}`,
      placeholder: "P2+4",
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
      "aria-label": `Order for ${ship.name}`,
      "data-press": "o",
      "data-ahead": true,
      value: written,
      "aria-invalid": Boolean(plotsOf(ask)[inHand(ask)]?.fault),
      // What is typed meanwhile waits its turn.
      readonly: game.inputs.some(([, edit]) => ["steer", "flip"].includes(edit?.name)),
      onkeydown,
      onfocus: ({ target }) => target.select(),
      oninput: ({ target }) => ask.edit("write", target.value),
    }),
    ask.question.ships.length > 1 &&
      h("button", { "aria-label": "Next ship", onclick: () => ask.edit("next") }, "Next"),
  );
}

/** One button for each value of a part of the move. */
function dial(ask, title, part, other, label) {
  const { moves } = ask.seen;
  const now = moveInHand(ask);
  const values = [...new Set(moves.map((move) => move[part]))].sort((a, b) => a - b);
  const costly = (value) => now && nearest(moves, now, { [part]: value })[other] !== now[other];
  const steer = (value) => () => ask.edit("steer", { [part]: value }, label(value));
  const button = (value) =>
    toggle(`${part} ${value}`, value === now?.[part], steer(value), label(value), { class: costly(value) && "costly" });
  const buttons = h("div", { class: "dial" }, values.map(button));
  return h("fieldset", { "data-key": part }, h("legend", null, title), buttons);
}

const flipper = (ask, { label, on }) =>
  h("button", { class: "small", "aria-pressed": on, onclick: () => ask.edit("flip", label, label) }, label);

/** The one switch that comes with words. It is weighed every turn, so it stands above the dials. */
function shroud(ask) {
  const offered = ask.seenOf.focus === ask.focus && ask.seen.switches.find((each) => each.about);
  const words = h("small", { class: "muted" }, offered?.about);
  return offered && h("div", { class: "shrouding", "data-key": "shroud" }, flipper(ask, offered), words);
}

function shipRow(ask, plot, at) {
  const ship = ask.ships[ask.question.ships[at]];
  const ends = plot ? `to course ${plot.course}, velocity ${plot.velocity}` : "…";
  const order = plot?.fault ? "not legal" : (plot?.order ?? ask.draft[at]);
  return toggle(`ship ${ship.index}`, ship.index === ask.focus, () => ask.edit("look", ship.index), [
    emblem(ship),
    h("span", { class: "grow" }, ship.name, h("small", null, ends)),
    h("span", { class: `mono ${plot?.fault ? "bad" : ""}` }, order),
  ]);
}

/** They fade while they are of an earlier order. */
function boarding(ask) {
  const notes = ask.seenOf.focus === ask.focus && boardingNotes(ask, (order) => ask.edit("write", order, order));
  return notes && h("div", { "data-key": "boarding", class: ask.current ? "" : "outdated" }, notes);
}

/** On a phone the boarding notes are out of sight, below the dials. */
function advice({ seen }) {
  if (seen?.plots.some((plot) => plot.threat)) return "You could be boarded: see below the dials.";
  return seen?.boarding?.best.length > 0 && "This ship could board: see below the dials.";
}

export const orders = {
  edits,
  advice,
  subject: (ask) => ask.question.ships[0],
  delegable: () => false,
  label: (ask) => (ask.shared ? "Seal orders" : "Send orders"),

  controls: (ask) => [
    orderField(ask),
    ask.seen && [
      shroud(ask),
      dial(ask, "Turn: port or starboard", "turn", "change", turning),
      dial(ask, "Change of velocity", "change", "turn", signed),
      boarding(ask),
      h(
        "div",
        { class: `row ${ask.current ? "" : "outdated"}` },
        ask.seen.switches.filter((each) => !each.about).map((each) => flipper(ask, each)),
      ),
    ],
    h(
      "div",
      { class: "choices" },
      plotsOf(ask).map((plot, at) => shipRow(ask, plot, at)),
    ),
  ],

  marks(ask) {
    const ship = ask.ships[ask.focus];
    const plots = plotsOf(ask);
    const move = moveInHand(ask);
    if (move?.path) plots[inHand(ask)] ??= { ...move, ship: ship.index };
    const chosen = plots[inHand(ask)];
    const field =
      chosen && movesOf(ask).length
        ? [{ draw: "field", at: chosen.path.at(-1), bearing: chosen.bearing, cells: ask.seen.field, side: ship.side }]
        : [];
    return [
      ...field,
      ...movesOf(ask).map((move) => ({
        draw: "dot",
        at: move.path.at(-1),
        frame: [move.path.at(-1)],
        plot: { ...move, ship },
        pick: () => ask.edit("steer", { turn: move.turn, change: move.change }, move.order),
      })),
      ...plots.filter(Boolean).map((plot) => ({
        draw: "plot",
        ...plot,
        ship: ask.ships[plot.ship],
        look: plot === chosen ? "chosen" : "",
        frame: [plot.path.at(-1)],
      })),
    ];
  },

  pickShip(ask, index) {
    const ours = ask.question.ships.includes(index);
    if (ours) ask.edit("look", index);
    return ours;
  },
};
