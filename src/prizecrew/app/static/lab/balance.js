// The part of the lab's form that asks for fair rules.
import { h } from "../app.js";
import { check } from "../tools.js";
import { choice, EFFORTS, long, typed, WORDS } from "./fields.js";

const CHANGES = [
  [1, "One"],
  [2, "Up to two"],
  [3, "Up to three"],
];
const ABOUT =
  "It tries the weapon's dice, range, damage, table and mass, and for EMP its options, but not its price. " +
  "For a weapon of your own, paste its house rules below.";

export const balance = {
  card: ["Balance", "What rule would make a weapon fair?"],
  fresh: { kind: "emp_battery", changes: 3, vary: null, keep: null, only: false, effort: "usual" },
  priced: true,

  form(wanted, { weapons }) {
    function draw() {
      // Beams are the yardstick.
      const offered = weapons.filter(([name]) => name !== "beam");
      const only = { onchange: ({ target }) => (wanted.only = target.checked) };
      return h(
        "section",
        { class: "panel stack" },
        h(
          "div",
          { class: "fields" },
          long(choice("What to balance", wanted, "kind", offered)),
          choice("Changes in a fix", wanted, "changes", CHANGES),
          choice("Effort", wanted, "effort", EFFORTS),
          long(typed("Also try", wanted, "vary", { placeholder: "such as emp_cap=6; band=8,16", ...WORDS })),
          long(typed("Never change", wanted, "keep", { placeholder: "such as mass, emp_weapons", ...WORDS })),
        ),
        check("Try only what I have named", wanted.only, only),
        h("p", { class: "muted" }, ABOUT),
      );
    }
    return { boxes: [], draw, value: () => wanted };
  },
};
