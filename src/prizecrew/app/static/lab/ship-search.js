// The part of the lab's form that asks for ships.
import { h } from "../app.js";
import { fleetBox } from "../fleet-box.js";
import { choices } from "../pickers.js";
import { choice, EFFORTS, long, typed, WORDS } from "./fields.js";

const NAVIES = choices.factions.filter(({ code }) => !["Merchant", "ours"].includes(code));
const ABOUT =
  "A weapon that it must carry is at least a quarter of its armament, unless you give a number or a share. " +
  "You can also ask for 3 hull rows, 2 layers or regenerative armour. " +
  "It fights as the number of ships that makes the points even.";

export const shipSearch = {
  card: ["Ship search", "What is the best ship for the points?"],
  fresh: { points: 200, thrust: null, navy: "", carry: null, without: null, against: null, side: 1, effort: "usual" },

  /** `wanted` is what the form holds. `terms` and `scenario` give what is chosen elsewhere on it. */
  form(wanted, { terms, scenario }) {
    const whenEmpty =
      "Left empty, it is the scenario's enemy, or else the ORC, NAC, NSL, FSE, ESU and Kra'Vak in turn.";
    const enemy = fleetBox({ label: "The enemy", side: 1, holder: wanted, key: "against", terms, whenEmpty });
    const sides = () => scenario().sides.map(({ name }, place) => [place + 1, name]);
    const hasSides = () => sides().every(([, name]) => name);
    const design = () =>
      h(
        "section",
        { class: "panel stack" },
        h("h2", null, "The design"),
        h(
          "div",
          { class: "fields" },
          typed("Points", wanted, "points", { inputmode: "numeric" }),
          typed("Least thrust", wanted, "thrust", { inputmode: "numeric", placeholder: "usual" }),
          choice("Style", wanted, "navy", [["", "Any"], ...NAVIES.map(({ code }) => code)]),
          choice("Effort", wanted, "effort", EFFORTS),
          long(typed("Must carry", wanted, "carry", { placeholder: "such as emp 50%, 2 pds", ...WORDS })),
          long(typed("Never carries", wanted, "without", { placeholder: "such as fighter bay, ftl", ...WORDS })),
          hasSides() && long(choice("Its side", wanted, "side", sides())),
        ),
        h("p", { class: "muted" }, ABOUT),
      );
    return {
      boxes: [enemy],
      draw: () => h("div", { class: "columns" }, design(), enemy.node),
      value: () => ({ ...wanted, side: hasSides() ? wanted.side : 1, against: enemy.value }),
    };
  },
};
