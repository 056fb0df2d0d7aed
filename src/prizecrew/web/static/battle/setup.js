import { $, act, fill, go, post } from "../app.js";
import { fleetPicker, rulesPicker } from "../pickers.js";

const form = $("#setup");
const scenario = () => $("[name=scenario]:checked").dataset;
let fleets = [];
let rules = null;

/** A scenario brings its own fleets and options. */
function chooseScenario() {
  const chosen = scenario();
  rules = rulesPicker({ defaults: JSON.parse(chosen.options), onchange: () => fleets.forEach((fleet) => fleet.refresh()) });
  fleets = [0, 1].map((side) => fleetPicker({ label: chosen[`name${side}`], side, value: chosen[`fleet${side}`], rules: () => rules.value }));
  fill($("#fleets"), fleets.map((fleet) => fleet.node));
  fill($("#rules"), rules.node);
  for (const side of [0, 1]) fill($(`[data-side="${side}"]`), chosen[`name${side}`]);
  chooseSide();
}

function chooseSide() {
  form.elements.captain.value = scenario()[`captain${1 - form.elements.side.value}`];
}

function chooseMode() {
  for (const part of document.querySelectorAll("[data-mode]")) part.hidden = part.dataset.mode !== form.elements.mode.value;
}

form.addEventListener("change", ({ target }) => ({ scenario: chooseScenario, side: chooseSide, mode: chooseMode })[target.name]?.());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { scenario, mode, captain, side } = form.elements;
  const setup = { scenario: scenario.value, mode: mode.value, captain: captain.value, side: Number(side.value) };
  act(async () => go((await post("/api/battle", { ...setup, fleets: fleets.map((fleet) => fleet.value), rules: rules.value })).url));
});
$("#quick-start").addEventListener("click", () => act(async () => go((await post("/api/battle/quick")).url)));

chooseScenario();
chooseMode();
