// The pad while an action waits: for dice, one roll at a time, or for a few choices.
import { capital, die, fill, h } from "../app.js";
import { ask, faceButtons, once, select, toggle } from "../tools.js";
import { game } from "./table.js";

export const questionPad = (question) => (question.choices.length ? choicesPad : dicePad)(question);

const cancel = () => once("Cancel", () => game.send("cancel"), { look: "quiet", title: "Take back this whole action" });

function dicePad({ text, count, sides }) {
  const faces = [], slots = h("div", { class: "slots", role: "status" });
  const drawSlots = () => fill(slots, faces.map((face) => die(face, { sides })), Array.from({ length: count - faces.length }, () => h("i")),
    faces.length > 0 && h("button", { class: "small quiet", "data-press": "backspace", "aria-label": "Take back a die", onclick: () => (faces.pop(), drawSlots()) }, "⌫"));
  async function tapped(face) {
    if (faces.length < count - 1) return (faces.push(face), drawSlots());
    await game.send("answer", { value: [...faces, face] });
  }
  drawSlots();
  return [
    ask(text), slots, faceButtons(sides, tapped),
    h("div", { class: "buttons" }, cancel(), once("Roll this", () => game.send("answer"), { press: "r" }),
      once("Roll all", () => game.send("roll"), { press: "a", look: "primary" })),
  ];
}

function choicesPad({ kind, text, choices }) {
  if (choices.length === 1) {
    const [{ key, name, options, suggested, under }] = choices;
    return [ask(text), h("p", { class: "muted" }, capital(under ? key : name)),
      h("div", { class: "chips phases" }, options.map(([value, label]) => once(capital(label), () => game.send("answer", { value: { [key]: value } }),
        value === suggested ? { look: "primary", press: "enter" } : {}))), cancel()];
  }
  const decided = Object.fromEntries(choices.map(({ key, suggested }) => [key, suggested]));
  const go = once("Go ahead", () => game.send("answer", { value: decided }), { press: "enter", look: "primary" });
  function decide(key, value) {
    decided[key] = value;
    if (kind === "repair") go.textContent = `Send ${Object.values(decided).reduce((sum, parties) => sum + Number(parties), 0)}`;
  }
  decide(choices[0].key, choices[0].suggested);
  function row({ key, name, options }) {
    const control = h("div", { class: "segments", role: "group", "aria-label": key });
    const draw = () => fill(control, options.map(([value, label]) => toggle(`${key} ${value}`, decided[key] === value, () => (decide(key, value), draw()), label, { class: "small" })));
    draw();
    const short = options.map(([, label]) => label).join("").length < 36;
    return h("div", { class: "choice" }, h("span", null, capital(name)),
      short ? control : select(options, decided[key], { "aria-label": key, onchange: ({ target }) => decide(key, target.value) }));
  }
  const headings = [...new Set(choices.map(({ under }) => under))];
  return [
    ask(text),
    headings.map((heading) => {
      const some = choices.filter(({ under }) => under === heading), open = some.some(({ suggested, options }) => suggested !== options[0][0]);
      return heading ? h("details", { open: open || headings.length === 1 }, h("summary", null, heading), some.map(row)) : some.map(row);
    }),
    h("div", { class: "buttons foot" }, cancel(), go),
  ];
}
