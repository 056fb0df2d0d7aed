import { $, act, fill, go, h, post } from "../app.js";
import { fleetPicker, rulesPicker } from "../pickers.js";

const rules = rulesPicker({ onchange: () => fleets.forEach((fleet) => fleet.refresh()) });
const first = new URLSearchParams(location.search).get("first") ?? "Troll, 2 Gargoyle";
const fleets = [["First fleet", first], ["Second fleet", "Roma, Jerez"]].map(([label, value], side) =>
  fleetPicker({ label, side, value, rules: () => rules.value }));

fill($("#start"), h("div", { class: "columns" }, fleets.map((fleet) => fleet.node)), rules.node,
  h("div", { class: "dock" }, h("button", { class: "primary big" }, "Start the game")),
).addEventListener("submit", (event) => {
  event.preventDefault();
  act(async () => go((await post("/api/companion", { fleets: fleets.map((fleet) => fleet.value), rules: rules.value })).url));
});
