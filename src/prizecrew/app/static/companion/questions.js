// The pad while an action waits: for dice, one roll at a time, or for a few choices.
import { capital, dice, h, Refusal } from "../app.js";
import { ask, backspace, faceButtons, facesWaiting, foot, once } from "../live/controls.js";
import { select, toggle } from "../tools.js";
import { edit, game, speltOut } from "./table.js";

const roll = () => game.form("roll", () => ({ revision: game.view.revision, faces: [] }));

/** The faces so far of the roll that is waiting. */
const tapped = () => roll().faces;

/** Any change to the game leaves another roll waiting, if any. */
export function nextRoll(ownChange) {
  if (roll().revision === game.view.revision) return;
  if (!ownChange) game.overtaken(tapped());
  game.forget("roll");
}

function rollWaiting() {
  const { pending } = game.view;
  if (pending?.kind !== "dice") throw new Refusal("no roll was waiting");
  return pending;
}

game.define({
  die: {
    run: true,
    say: String,
    play(face) {
      if (tapped().length + 1 >= rollWaiting().count) return ["answer", { value: [...tapped(), face] }];
      tapped().push(face);
    },
  },
  // The last die of a roll is sent at once, so to take that one back is to undo the roll and enter the rest again.
  takeBack: {
    run: true,
    say: () => "⌫",
    play() {
      const faces = game.view.last?.faces;
      if (tapped().pop()) return;
      if (!faces) throw new Refusal("there was no die to take back");
      game.next(["undo"], ...faces.slice(0, -1).map((face) => ["die", face]));
    },
  },
  roll: {
    say: (change) => (change === "roll" ? "Roll all" : "Roll this"),
    play(change) {
      rollWaiting();
      if (tapped().length) throw new Refusal("part of this roll is already tapped in");
      return [change];
    },
  },
  cancel: {
    say: () => "Cancel",
    decides: true,
    play(number) {
      if (number !== game.view.last?.number) throw new Refusal("that action was already taken back");
      return ["cancel"];
    },
  },
});

const cancel = () =>
  once("Cancel", () => game.enter("cancel", game.view.last.number), {
    look: "quiet",
    title: "Take back this whole action",
  });

function dicePad({ text, count, sides }) {
  const faces = [...tapped(), ...facesWaiting(game)];
  const [now, ahead] = [faces.slice(0, count), faces.slice(count)];
  const disabled = faces.length > 0 && faces.length < count;
  return [
    ask(text),
    h(
      "div",
      { class: "slots", role: "status" },
      dice(now, sides),
      Array.from({ length: count - now.length }, () => h("i")),
      ahead.length > 0 && h("span", { class: "ahead" }, "then", dice(ahead, sides)),
      backspace("Take back a die", () => game.enter("takeBack"), {
        class: "small quiet",
        disabled: !faces.length && !game.view.last.faces,
      }),
    ),
    faceButtons(sides, (face) => game.enter("die", face)),
    h(
      "div",
      { class: "buttons" },
      cancel(),
      once("Roll this", () => game.enter("roll", "answer"), { press: "r", disabled }),
      once("Roll all", () => game.enter("roll", "roll"), { press: "a", look: "primary", disabled }),
    ),
  ];
}

function onePad({ text, choices: [{ key, name, options, suggested, under, note }] }) {
  return [
    ask(text),
    h("p", { class: "muted" }, capital(under ? key : name), note && `, ${note}`),
    h(
      "div",
      { class: "chips phases" },
      options.map(([value, label]) =>
        once(
          capital(label),
          () => game.send("answer", { value: { [key]: value } }),
          value === suggested ? { look: "primary", press: "enter" } : {},
        ),
      ),
    ),
    cancel(),
  ];
}

function choiceRow(decided, { key, name, options, note }) {
  const decide = edit((value) => (decided[key] = value));
  const short = options.map(([, label]) => label).join("").length < 36;
  const wide = options.some(([, label]) => label.length > 18);
  return h(
    "div",
    { class: `choice ${wide ? "wide" : ""}`, "data-key": key },
    h("span", null, capital(name), note && h("small", { class: "muted" }, note)),
    short
      ? h(
          "div",
          { class: "segments", role: "group", "aria-label": key },
          options.map(([value, label]) =>
            toggle(value, decided[key] === value, () => decide(value), label, { class: "small" }),
          ),
        )
      : select(options, decided[key], { "aria-label": key, onchange: ({ target }) => decide(target.value) }),
    !short && speltOut(options, decided[key], 30),
  );
}

/** Where a blast has one edge, what is inside it is tapped. */
const caughtChips = (decided, choices) =>
  game.view.sides.map(({ name }, side) =>
    h(
      "div",
      { class: `chips caught side-${side}`, role: "group", "aria-label": name },
      choices
        .filter((choice) => choice.side === side)
        .map(({ key, options: [[clear], [inside]] }) => {
          const caught = decided[key] === inside;
          return toggle(
            key,
            caught,
            edit(() => (decided[key] = caught ? clear : inside)),
            capital(key),
            { class: "small" },
          );
        }),
    ),
  );

function choicesPad(question) {
  const { kind, text, choices } = question;
  const decided = game.form(JSON.stringify([game.view.last.number, question]), () =>
    Object.fromEntries(choices.map(({ key, suggested }) => [key, suggested])),
  );
  const parties = Object.values(decided).reduce((sum, each) => sum + Number(each), 0);
  const headings = [...new Set(choices.map(({ under }) => under))];
  function section(heading) {
    const some = choices.filter(({ under }) => under === heading);
    const rows = some.map((choice) => choiceRow(decided, choice));
    const open = headings.length === 1 || !some[0].folded;
    return heading ? h("details", { open, "data-key": `${text} ${heading}` }, h("summary", null, heading), rows) : rows;
  }
  return [
    ask(text),
    ["blast", "dust"].includes(kind) && choices[0].options.length === 2
      ? caughtChips(decided, choices)
      : headings.map(section),
    foot(
      cancel(),
      once(kind === "repair" ? `Send ${parties}` : "Go ahead", () => game.send("answer", { value: { ...decided } }), {
        press: "enter",
        look: "primary",
      }),
    ),
  ];
}

export const questionPad = (question) => ([dicePad, onePad][question.choices.length] ?? choicesPad)(question);
