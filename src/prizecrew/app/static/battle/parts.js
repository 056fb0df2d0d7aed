// What several forms share: a list of options, a typed point, and buttons that count.

import { h, percent } from "../app.js";
import { toggle } from "../tools.js";
import { token } from "./counters.js";
import { odds } from "./gunnery.js";

export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
export const chosenOption = (ask) => ask.question.options.find((option) => same(option.value, ask.draft));
export const subject = (ask) => ask.question.ship;

const described = (option) => [
  option.marker && token(option.marker),
  h("span", { class: "grow" }, option.label, option.detail ? h("small", null, option.detail) : null),
  option.chance && h("span", { class: "number" }, percent(option.chance[1]), h("small", null, option.chance[0])),
  option.odds && odds(option),
];

/** `more` may put something below the one that is chosen. */
export const options = (ask, chosen = chosenOption(ask), more = null) =>
  h(
    "div",
    { class: "choices" },
    ask.question.options.map((option, at) => [
      toggle(`option ${at}`, option === chosen, () => ask.set(option.value), described(option), {
        class: option.odds ? "target" : "",
      }),
      option === chosen && more,
    ]),
  );

/** A mark that can be tapped for each option that is somewhere on the map. */
export const sights = (ask, chosen = chosenOption(ask)) =>
  ask.question.options
    .filter((option) => option.at)
    .map((option) => ({
      draw: "sight",
      from: ask.question.from,
      at: option.at,
      ship: option.ship,
      counter: option.counter,
      chosen: option === chosen,
      pick: () => option !== chosen && ask.set(option.value),
    }));

/** A point can be typed, for those who have no pointer. */
export function coordinates(key, point, put) {
  const field = (axis) =>
    h(
      "label",
      { class: "row" },
      axis,
      h("input", {
        type: "number",
        step: "any",
        value: point[axis] && Number(point[axis].toFixed(2)),
        "data-key": `${key} ${axis}`,
        oninput: ({ target }) =>
          put({ x: point.x, y: point.y, [axis]: target.value === "" ? null : Number(target.value) }),
      }),
    );
  return h("div", { class: "row coordinates muted" }, "Point", field("x"), field("y"));
}

export const unplaced = (points) =>
  points.some((point) => point?.x === null || point?.y === null) && "give both x and y";

/** A number between two buttons. A button with no action is disabled. */
export function tally(label, number, less, more) {
  const button = (sign, word, onclick) =>
    h(
      "button",
      { type: "button", "aria-label": `${label}: ${word}`, disabled: !onclick, onclick: onclick || null },
      sign,
    );
  return h("div", { class: "tally" }, button("−", "fewer", less), h("b", null, number), button("+", "more", more));
}
