import { $, act, capital, fill, go, h, post } from "../app.js";
import { fleetBox, takeLinkedFleet, takeLinkedScenario } from "../fleet-box.js";
import { choices, rulesPicker } from "../pickers.js";
import { kept, whenSubmitted } from "../starting.js";

const form = $("#setup");
// A fleet or a captain that is null is the scenario's.
const asWritten = () => ({ captain: null, fleets: [null, null], rules: { options: {}, house: "" } });
const draft = kept("start", { scenario: "meeting", side: "0", mode: "captain", ...asWritten() });
takeLinkedScenario(draft, asWritten());
takeLinkedFleet(draft.fleets);

const scenario = () => choices.scenarios[draft.scenario];
const sideName = (side) => scenario().sides[side].name || ["First fleet", "Second fleet"][side];
const captain = () => draft.captain ?? scenario().sides[1 - draft.side].captain;

const boxes = [0, 1].map((side) =>
  fleetBox({
    label: sideName(side),
    side,
    holder: draft.fleets,
    key: side,
    usual: () => scenario().sides[side].fleet || form.dataset[`usual${side}`],
    terms: () => ({ rules: draft.rules, scenario: draft.scenario }),
  }),
);
const reread = () => {
  for (const box of boxes) box.refresh();
};
const rules = rulesPicker({
  value: draft.rules,
  defaults: () => scenario().options,
  onchange() {
    drawMovement();
    reread();
  },
});
const others = boxes.map((box) => box.node.appendChild(h("div", { class: "others" })));

/** It is one of the options too. */
function drawMovement() {
  form.elements.moving.value = draft.rules.options.movement ?? scenario().options.movement;
  fill($("#moving"), $("[name=moving]:checked")?.dataset.about);
}

function drawOthers(side) {
  const { first, others: groups } = scenario().sides[side];
  fill(
    others[side],
    Boolean(first) && h("p", { class: "muted" }, `This fleet: ${first}.`),
    groups.length > 0 && h("h3", null, "Also on this side"),
    groups.map(([name, words]) => h("p", null, name ? [h("strong", null, name), `: ${words}`] : capital(words))),
  );
}

function draw() {
  for (const name of ["scenario", "side", "mode"]) form.elements[name].value = draft[name];
  form.elements.captain.value = captain();
  fill($("#temper"), form.elements.captain.selectedOptions[0].dataset.temper);
  for (const side of [0, 1]) {
    boxes[side].rename(sideName(side));
    fill($(`[data-side="${side}"]`), sideName(side));
    drawOthers(side);
  }
  drawMovement();
  for (const part of form.querySelectorAll("[data-mode]")) part.hidden = part.dataset.mode !== draft.mode;
  rules.refresh();
}

form.addEventListener("change", ({ target: { name, value } }) => {
  if (["scenario", "side", "mode", "captain"].includes(name)) draft[name] = value;
  else if (name !== "moving") return;
  else if (value === scenario().options.movement) delete draft.rules.options.movement;
  else draft.rules.options.movement = value;
  draw();
  if (name === "scenario" || name === "moving") reread();
});

fill(
  $("#fleets"),
  boxes.map((box) => box.node),
);
fill($("#rules"), rules.node);
draw();

whenSubmitted(form, boxes, async () => {
  const setup = { ...draft, side: Number(draft.side), captain: captain(), fleets: boxes.map((box) => box.value) };
  await go((await post("/api/battle", setup)).url);
});
$("#quick-start").addEventListener("click", () => act(async () => go((await post("/api/battle/quick")).url)));
