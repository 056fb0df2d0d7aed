// The part of the lab's form that asks for an even scenario.
import { h } from "../app.js";
import { choice, long, typed } from "./fields.js";

const VARIED = [
  ["points", "Its points"],
  ["arrival", "Its turn of arrival"],
];
const ABOUT =
  "Ships are dropped from the end of the group's list, or added again in its order. Named ships and stations stay.";

export const even = {
  card: ["Make it even", "At what points or turn is a scenario 50-50?"],
  fresh: { group: "1.1", vary: "points", least: null, most: null },
  ownFleets: true,

  form(wanted, { scenario, fleetsForm }) {
    const groups = () =>
      scenario().sides.flatMap(({ name, group, others }, side) =>
        [group, ...others.map(([each]) => each)].map((each, place) => [
          `${side + 1}.${place + 1}`,
          `${name || ["First fleet", "Second fleet"][side]}${each || others.length ? `: ${each || `group ${place + 1}`}` : ""}`,
        ]),
      );
    function draw() {
      if (!groups().some(([value]) => value === wanted.group)) wanted.group = groups()[0][0];
      const bound = { inputmode: "numeric", placeholder: "any" };
      return [
        h(
          "section",
          { class: "panel stack" },
          h(
            "div",
            { class: "fields" },
            long(choice("The group to change", wanted, "group", groups())),
            long(choice("By", wanted, "vary", VARIED)),
            typed("At least", wanted, "least", bound),
            typed("At most", wanted, "most", bound),
          ),
          h("p", { class: "muted" }, ABOUT),
        ),
        fleetsForm(),
      ];
    }
    return { boxes: [], draw, value: () => wanted };
  },
};
