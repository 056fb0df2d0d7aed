// Answering a roll, by its total or die by die, and dealing cards.

import { capital, dice, die, h, percent, post, Refusal } from "../app.js";
import { ask, backspace, faceButtons, facesWaiting, once } from "../live/controls.js";
import { inBrowser } from "../place.js";
import { toggle } from "../tools.js";
import { answer, entry, game, signed, url } from "./encounter.js";

const LONGEST_TOTAL = 4;

/** The total as typed so far, and the dice so far with the one that comes `next`. */
function rolling() {
  const roll = game.view.pending?.roll;
  if (!roll) throw new Refusal("no roll was waiting");
  const next = { sides: roll.sides[0], text: `a d${roll.sides[0]} for ${roll.name}` };
  entry().roll ??= { typed: "", thrown: [], next };
  return entry().roll;
}

function keyed(typed, key) {
  if (key === "⌫") return typed.slice(0, -1);
  if (key === "±") return typed.startsWith("-") ? typed.slice(1) : `-${typed}`;
  return (typed + key).slice(0, LONGEST_TOTAL);
}

game.define({
  keypad: {
    run: true,
    say: String,
    play(key) {
      rolling().typed = keyed(rolling().typed, key);
    },
  },
  total: {
    run: true,
    say: () => "Enter",
    play() {
      if (!/\d/.test(rolling().typed)) throw new Refusal("no total was typed");
      return ["answer", { value: Number(rolling().typed) }];
    },
  },
  // The server says which die comes next, since a top face is rolled again.
  die: {
    run: true,
    say: String,
    async play(face) {
      const roll = rolling();
      roll.one = false;
      const faces = [...roll.thrown.map((each) => each.face), face];
      const next = await post(`${url}/next-die`, { faces, revision: game.view.revision }, { key: null });
      if (!next.sides) return ["answer", { value: faces }];
      roll.thrown.push({ face, ...roll.next });
      roll.next = next;
    },
  },
  takeBack: {
    run: true,
    say: () => "⌫",
    play() {
      const roll = rolling();
      if (roll.one) {
        roll.one = false;
        return;
      }
      if (!roll.thrown.length) throw new Refusal("that roll was already sent; Undo takes it back");
      const { sides, text } = roll.thrown.pop();
      roll.next = { sides, text };
    },
  },
  one: {
    run: true,
    say: () => "1",
    play() {
      rolling().one = true;
    },
  },
  roll: { say: () => "Roll for me", play: () => rolling() && ["answer", { value: null }] },
});

const rollIt = (look) => once("Roll for me", () => game.enter("roll"), { press: "r", look });

const way = () => inBrowser.get("way to roll") ?? "Total";

const ways = () =>
  h(
    "div",
    { class: "segments" },
    ["Total", "Dice"].map((label) =>
      toggle(
        label,
        way() === label,
        () => {
          inBrowser.set("way to roll", label);
          game.redraw();
        },
        label,
        { class: "small" },
      ),
    ),
  );

/** While one total is on its way, the keypad is already the next roll's. */
function byTotal() {
  let { typed } = rolling();
  for (const [name, key] of game.inputs) typed = name === "keypad" ? keyed(typed, key) : name === "key" ? typed : "";
  const ready = /\d/.test(typed);
  const key = (label, attributes) =>
    h("button", { "data-press": label, onclick: () => game.enter("keypad", label), ...attributes }, label);
  return [
    h(
      "div",
      { class: "row" },
      h(
        "output",
        { class: `grow total ${typed ? "" : "muted"}`, "aria-label": "Final total" },
        typed || "Final total, with modifiers",
      ),
      ways(),
    ),
    h(
      "div",
      { class: "keys", "data-keypad": true },
      [1, 2, 3, 4, 5].map((digit) => key(digit)),
      backspace("Delete a digit", () => game.enter("keypad", "⌫")),
      [6, 7, 8, 9, 0].map((digit) => key(digit)),
      key("±", { "data-press": "-", "aria-label": "Change the sign" }),
    ),
    h(
      "div",
      { class: "buttons" },
      rollIt(),
      once(ready ? `Enter ${typed}` : "Enter", () => game.enter("total"), {
        press: "enter",
        look: "primary big",
        "data-key": "total",
        "data-ahead": true,
        disabled: !ready,
      }),
    ),
  ];
}

/** On a d10 or a d12, a typed 1 may be the start of a larger face. It waits for the next digit, or for Enter. */
function largeFaceKeys({ next, one }) {
  const key = (press, onclick) =>
    h("button", { hidden: true, "data-press": press, "data-ahead": true, onclick }, press);
  const enter =
    (...faces) =>
    () => {
      for (const face of faces) game.enter("die", face);
    };
  if (!one) return next.sides > 9 && key(1, () => game.enter("one"));
  const digits = Array.from({ length: 10 }, (_, digit) => digit);
  return [key("enter", enter(1)), digits.map((n) => key(n, 10 + n <= next.sides ? enter(10 + n) : enter(1, n)))];
}

/** The faces keep their places from die to die. Until the server has said which is next, any can be tapped. */
function byDice(roll) {
  const { thrown, next, one } = rolling();
  const waiting = facesWaiting(game);
  const most = Math.max(...roll.sides);
  return [
    h(
      "div",
      { class: "row" },
      h("span", { class: "grow", role: "status" }, one ? "1, then 0, 1, 2 or Enter" : capital(next.text)),
      ways(),
    ),
    largeFaceKeys(rolling()),
    h(
      "div",
      { class: "slots" },
      thrown.map(({ face, sides }) => die(face, { sides })),
      waiting.length ? h("span", { class: "ahead" }, dice(waiting, most)) : h("i", null, one ? "1…" : `d${next.sides}`),
      backspace("Take back a die", () => game.enter("takeBack"), {
        class: "small quiet",
        disabled: !(thrown.length || waiting.length || one),
      }),
    ),
    faceButtons(waiting.length ? most : next.sides, (face) => game.enter("die", face), most),
    h("div", { class: "buttons" }, rollIt("primary big")),
  ];
}

export const rollPad = ({ text, roll }) => [
  ask(roll.modifiers.length ? text.slice(0, text.lastIndexOf(" (")) : text),
  (roll.modifiers.length > 0 || roll.chance > 0) &&
    h(
      "ul",
      { class: "bare chips modifiers", "aria-label": "Modifiers" },
      roll.modifiers.map(({ reason, value, rule }) =>
        h("li", { title: rule }, h("b", null, signed(value)), ` ${reason}`),
      ),
      roll.chance > 0 && h("li", { class: "chance" }, h("b", null, percent(roll.chance)), " to succeed"),
    ),
  h("div", { class: "stack entry", "data-key": "entry" }, way() === "Dice" ? byDice(roll) : byTotal()),
];

export function cardsPad({ text }) {
  function onsubmit(event) {
    event.preventDefault();
    answer(entry().cards);
  }
  function oninput({ target }) {
    entry().cards = target.value;
    game.redraw();
  }
  return [
    ask(text),
    h(
      "form",
      { class: "row", onsubmit },
      h("input", {
        class: "grow",
        placeholder: "KS 10H joker",
        "aria-label": "The cards drawn",
        autocapitalize: "characters",
        required: true,
        value: entry().cards,
        oninput,
      }),
      h("button", null, "Use these"),
    ),
    once("Deal for me", () => answer(), { press: "enter", look: "primary big" }),
  ];
}
