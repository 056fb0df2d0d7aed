// Answering a roll, by its total or die by die, and dealing cards.
import { act, capital, die, fill, h, percent, post } from "../app.js";
import { ask, faceButtons, once, toggle } from "../tools.js";
import { signed } from "./attack.js";

export function rollPad({ text, roll }, game) {
  const entry = h("div", { class: "stack entry" });
  const send = (value) => game.send("answer", { value });
  const rollIt = (look) => once("Roll for me", () => send(null), { press: "r", look });
  const key = (label, press, name, onclick) => h("button", { "data-press": press, "data-key": `key ${press}`, "aria-label": name, onclick }, label);
  const ways = () => h("div", { class: "segments" }, [["Total", byTotal], ["Dice", byDice]].map(([label, way]) =>
    toggle(label, (localStorage.rolls ?? "Total") === label, () => ((localStorage.rolls = label), way()), label, { class: "small" })));

  function byTotal(typed = "") {
    const digit = (number) => key(number, number, null, () => byTotal((typed + number).slice(0, 4))), ready = /\d/.test(typed);
    fill(entry,
      h("div", { class: "row" }, h("output", { class: `grow total ${typed ? "" : "muted"}`, "aria-label": "Final total" }, typed || "Final total, with modifiers"), ways()),
      h("div", { class: "keys" }, [1, 2, 3, 4, 5].map(digit), key("⌫", "backspace", "Delete a digit", () => byTotal(typed.slice(0, -1))),
        [6, 7, 8, 9, 0].map(digit), key("±", "-", "Change the sign", () => byTotal(typed.startsWith("-") ? typed.slice(1) : `-${typed}`))),
      h("div", { class: "buttons" }, rollIt(!ready && "primary big"), ready && once(`Enter ${typed}`, () => send(Number(typed)), { press: "enter", look: "primary big" })));
  }

  /** The server says which die comes next, since a top face is rolled again. */
  async function byDice(thrown = []) {
    const faces = thrown.map(({ face }) => face);
    const next = thrown.length ? await act(() => post(`${game.url}/next-die`, { faces })) : { sides: roll.sides[0], text: `a d${roll.sides[0]} for ${roll.name}` };
    if (!next) return;
    if (!next.sides) return send(faces);
    fill(entry,
      h("div", { class: "row" }, h("span", { class: "grow", role: "status" }, capital(next.text)), ways()),
      h("div", { class: "slots" }, thrown.map(({ face, sides }) => die(face, { sides })), h("i", null, `d${next.sides}`),
        thrown.length > 0 && key("⌫", "backspace", "Take back a die", () => byDice(thrown.slice(0, -1)))),
      faceButtons(next.sides, (face) => byDice([...thrown, { face, sides: next.sides }])),
      h("div", { class: "buttons" }, rollIt("primary big")));
  }

  (localStorage.rolls === "Dice" ? byDice : byTotal)();
  return [
    ask(roll.modifiers.length ? text.slice(0, text.lastIndexOf(" (")) : text),
    (roll.modifiers.length > 0 || roll.chance) && h("ul", { class: "bare chips modifiers", "aria-label": "Modifiers" },
      roll.modifiers.map(({ reason, value, rule }) => h("li", { title: rule }, h("b", null, signed(value)), ` ${reason}`)),
      roll.chance && h("li", { class: "chance" }, h("b", null, percent(roll.chance)), " to succeed")),
    entry,
  ];
}

export function cardsPad({ text }, game) {
  const cards = h("input", { class: "grow", placeholder: "KS 10H joker", "aria-label": "The cards drawn", autocapitalize: "characters", required: true });
  const typed = (event) => (event.preventDefault(), game.send("answer", { value: cards.value }));
  return [ask(text), h("form", { class: "row", onsubmit: typed }, cards, h("button", null, "Use these")),
    once("Deal for me", () => game.send("answer"), { press: "enter", look: "primary big" })];
}
