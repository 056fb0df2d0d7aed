import { $, go, post } from "../app.js";
import { fleetBox, takeLinkedFleet } from "../fleet-box.js";
import { rulesPicker } from "../pickers.js";
import { kept, whenSubmitted } from "../starting.js";

const form = $("#start");
const typed = kept("typed", { sort: "rim", difficulty: "normal", called: "", economy: "" });
const draft = kept("start", { fleets: [null], rules: { options: {}, house: "" } });
takeLinkedFleet(draft.fleets);

const box = fleetBox({
  label: "Its ships",
  holder: draft.fleets,
  key: 0,
  usual: () => form.dataset.usual,
  terms: () => ({ rules: draft.rules }),
});
$("#squadron").append(box.node);
$("#rules").append(rulesPicker({ value: draft.rules, onchange: box.refresh }).node);

function follow() {
  for (const name in typed) typed[name] = form.elements[name].value;
  for (const part of form.querySelectorAll("[data-rim]")) part.hidden = typed.sort !== "rim";
}

for (const name in typed) form.elements[name].value = typed[name];
form.addEventListener("input", follow);
follow();

whenSubmitted(form, [box], async () => {
  const { sort, difficulty, called, economy } = typed;
  // A squadron that nobody has touched is the economy's, which may have been changed.
  const fleet = draft.fleets[0] ? box.value : "";
  const setup = { club: sort === "club", name: called, difficulty, economy, fleet, rules: draft.rules };
  await go((await post("/api/campaign", setup)).url);
});
