// The form for orders. Every move on offer, and every path, comes from the server.

import { $, capital, h, Refusal } from "../app.js";
import { toggle } from "../tools.js";
import { boardingNotes } from "./boarding.js";
import { emblem } from "./hulls.js";
import { linesNotes } from "./lines.js";
import { game } from "./seat.js";
import { vectorHelm } from "./vector.js";

const inHand = (ask) => Math.max(0, ask.question.ships.indexOf(ask.focus));
const helmOf = (ask, at = inHand(ask)) => ask.question.helms[at];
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
  /** One of a vector ship's moves or controls, by its key. */
  async choose(ask, key) {
    await previewed(ask);
    const { courses = [], burns = [], facings = [], pushes = [] } = ask.seen.vector ?? {};
    const offered = [...ask.seen.moves, ...courses, ...burns, ...facings, ...pushes.flatMap(([, each]) => each)];
    const order = offered.find((each) => each.key === key)?.order;
    if (!order) throw new Refusal(`${ask.ships[ask.focus].name} cannot make that move`);
    write(ask, order);
  },
  look: (ask, index) => ask.look(index),
  /** From the keyboard, the last ship leads on to the big button. */
  next(ask, typing) {
    const { ships } = ask.question;
    const next = ships.find((_, at) => at > inHand(ask) && (!typing || helmOf(ask, at).example));
    if (typing && next === undefined) return $("#commit").focus();
    ask.look(next ?? ships[0]);
    if (typing) ($("#order") ?? $("#commit")).focus();
    if (typing) $("#order")?.select();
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
  const { example } = helmOf(ask);
  const going = !example
    ? ship.going
    : ship.vector
      ? ship.going.split(", ")[0]
      : `${ship.going}, thrust ${ship.thrust}`;
  return h(
    "div",
    { class: `helm ${ship.vector ? "by-vector" : ""}` },
    h("div", { class: "grow" }, h("strong", null, ship.name), h("div", { class: "muted" }, going)),
    (example !== "" || written !== "") &&
      h("input", {
        id: "order",
        class: `mono ${written.length > (ship.vector ? 14 : 7) ? "wordy" : ""}`,
        placeholder: example,
        autocomplete: "off",
        autocapitalize: "characters",
        spellcheck: "false",
        "aria-label": `Order for ${ship.name}`,
        "data-press": "o",
        "data-ahead": true,
        value: written,
        "aria-invalid": Boolean(plotsOf(ask)[inHand(ask)]?.fault),
        // What is typed meanwhile waits its turn.
        readonly: game.inputs.some(([, edit]) => ["steer", "flip", "choose"].includes(edit?.name)),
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

/** The switches that come with words. They are weighed every turn, so they stand above the dials. */
function weighty(ask) {
  const row = (offered) =>
    h(
      "div",
      { class: "shrouding", "data-key": offered.label },
      flipper(ask, offered),
      h("small", { class: "muted" }, offered.about),
    );
  return ask.seenOf.focus === ask.focus && ask.seen.switches.filter((each) => each.about).map(row);
}

function steering(ask) {
  const { vector, moves, plots } = ask.seen;
  if (vector)
    return vectorHelm(
      ask,
      plots.find((plot) => plot.ship === ask.seenOf.focus),
    );
  return (
    moves.length > 0 && [
      dial(ask, "Turn: port or starboard", "turn", "change", turning),
      dial(ask, "Change of velocity", "change", "turn", signed),
    ]
  );
}

const tiesNow = ({ ties }) => ties.length > 0 && h("p", { class: "ties-now" }, `${capital(ties.join("; "))}.`);

/** Those that are `foremost` stand above the dials. */
function lines(ask, foremost) {
  const here = ask.seenOf.focus === ask.focus && ask.seen.lines?.foremost === foremost;
  return here && linesNotes(ask, plotsOf(ask)[inHand(ask)]?.order, (order) => ask.edit("write", order, order));
}

function shipRow(ask, plot, at) {
  const ship = ask.ships[ask.question.ships[at]];
  const steers = helmOf(ask, at).example;
  const ends = steers ? (plot ? `to ${plot.going}` : "…") : (ship.ties[0] ?? ship.going);
  const idle = steers ? (ship.vector ? "drifts" : "straight on") : "no order";
  const order = plot?.fault ? "not legal" : (plot?.order ?? ask.draft[at]).replace(/^straight on$/, idle);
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
function advice(ask) {
  const { seen } = ask;
  if (!helmOf(ask).example) return helmOf(ask).advice;
  if (seen?.plots.some((plot) => plot.threat)) return "You could be boarded: see below the dials.";
  if (seen?.boarding?.best.length) return "This ship could board: see below the dials.";
  const [offer] = seen?.lines?.foremost === false ? seen.lines.best : [];
  return offer ? `${offer.words}? See below the dials.` : helmOf(ask).advice;
}

/** The risks of the orders as drafted: those of the ship in hand in full, and the rest by name. */
function warning(ask) {
  const risky = plotsOf(ask).filter((plot) => plot?.warnings.length);
  const first = risky.find((plot) => plot.ship === ask.focus) ?? risky[0];
  const others = risky.filter((plot) => plot !== first).map((plot) => ask.ships[plot.ship].name);
  const also = others.length ? ` Also check ${others.join(", ")}.` : "";
  return first && `${ask.ships[first.ship].name} ${first.warnings.join("; and ")}.${also}`;
}

export const orders = {
  edits,
  advice,
  warning,
  subject: ({ question }) =>
    question.ships[
      Math.max(
        0,
        question.helms.findIndex((helm) => helm.example),
      )
    ],
  delegable: () => false,
  label: (ask) => (ask.shared ? "Seal orders" : "Send orders"),

  controls: (ask) => [
    orderField(ask),
    ask.seen && [
      tiesNow(ask.ships[ask.focus]),
      lines(ask, true),
      weighty(ask),
      steering(ask),
      boarding(ask),
      lines(ask, false),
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
      chosen && ask.seenOf?.focus === ask.focus
        ? [
            {
              draw: "field",
              later: true,
              at: chosen.path.at(-1),
              bearing: chosen.bearing,
              cells: ask.seen.field,
              side: ship.side,
            },
          ]
        : [];
    const partner = ask.seenOf?.focus === ask.focus && ask.seen.lines;
    return [
      ...field,
      ...(partner ? [{ draw: "ring", at: partner.at, radius: partner.range, look: "berth" }] : []),
      ...movesOf(ask).map((move) => ({
        draw: "dot",
        at: move.path.at(-1),
        frame: [move.path.at(-1)],
        plot: { ...move, ship },
        pick: () =>
          ship.vector
            ? ask.edit("choose", move.key, move.order)
            : ask.edit("steer", { turn: move.turn, change: move.change }, move.order),
      })),
      ...plots.filter(Boolean).map((plot) => ({
        draw: "plot",
        ...plot,
        ship: ask.ships[plot.ship],
        look: plot === chosen ? "chosen" : "",
        frame: [plot.path.at(-1), ...(plot === chosen && plot.onward ? [plot.onward] : [])],
      })),
    ];
  },

  pickShip(ask, index) {
    const ours = ask.question.ships.includes(index);
    if (ours) ask.edit("look", index);
    return ours;
  },
};
