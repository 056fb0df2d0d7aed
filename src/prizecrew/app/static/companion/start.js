import { $, fill, go, h, post } from "../app.js";
import { fleetBox, takeLinkedFleet } from "../fleet-box.js";
import { rulesPicker } from "../pickers.js";
import { kept, whenSubmitted } from "../starting.js";

const USUAL = [
  ["First fleet", "Troll, 2 Gargoyle"],
  ["Second fleet", "Roma, Jerez"],
];

const draft = kept("start", { fleets: [null, null], rules: { options: {}, house: "" } });
takeLinkedFleet(draft.fleets);

const terms = () => ({ rules: draft.rules });
const boxes = USUAL.map(([label, text], side) =>
  fleetBox({ label, side, holder: draft.fleets, key: side, usual: () => text, terms }),
);
const rules = rulesPicker({
  value: draft.rules,
  onchange: () => {
    for (const box of boxes) box.refresh();
  },
});

const form = fill(
  $("#start"),
  h(
    "div",
    { class: "columns" },
    boxes.map((box) => box.node),
  ),
  rules.node,
  h("div", { class: "dock" }, h("button", { class: "primary big" }, "Start the game")),
);

whenSubmitted(form, boxes, async () => {
  const { url } = await post("/api/companion", { ...draft, fleets: boxes.map((box) => box.value) });
  await go(url);
});
