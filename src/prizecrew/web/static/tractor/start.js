import { $, act, capital, fill, get, go, h, post } from "../app.js";
import { rulesPicker } from "../pickers.js";
import { check, field, select } from "../tools.js";

const { examples, presets, sizes, goals, options } = await get("/api/tractor/choices");
const begin = (details) => act(async () => go((await post("/api/tractor", details)).url));
const preset = (id) => presets.find((each) => each.id === id);

// Each field is [key, label, what stands in for it when it is left empty, or else its choices].
const FIELDS = {
  attacker: [["name", "Name", "Attacker"], ["beams", "Beams", "2 large, medium"], ["gunner", "Gunner", "none: always hits"],
    ["range", "Range", ["short", "medium", "long"]], ["goal", "Goal", goals]],
  target: [["name", "Name", "Target"], ["size", "Size", sizes], ["power", "Power", "needed"], ["deflector", "Deflector Mark", "0"], ["handling", "Handling", "0"],
    ["essential", "Essential Power", "1"], ["services", "Ship Services", "none"], ["recovery", "Recovery, %", "25"],
    ["pilot", "Pilot", "d8"], ["engineer", "Engineer", "d8"], ["navigator", "Navigator", "none"]],
};
const SWITCHES = { attacker: [["civilian", "Civilian beams"]], target: [["drive", "H-Space drive"], ["unresisting", "Unresisting"]] };
const ships = { attacker: [{ ...preset("interdiction-vessel").fields }], target: [{ ...preset("jagged-thorn").fields }] };
const lists = { attacker: h("div", { class: "stack side-0" }), target: h("div", { class: "stack side-1" }) };

function shipForm(side, ship, place) {
  const set = (key) => ({ target }) => (target.value === "" ? delete ship[key] : (ship[key] = target.type === "checkbox" ? target.checked : target.value));
  const replace = (...others) => (ships[side].splice(place, 1, ...others), draw(side));
  const published = presets.filter((each) => each.side === side);
  return h("fieldset", { class: "panel stack party", "aria-label": `${capital(side)} ${place + 1}` },
    h("div", { class: "row" }, h("h2", { class: "grow" }, side),
      select([["", "Published ships…"], ...published.map(({ id, fields }) => [id, fields.name])], published.find(({ fields }) => fields.name === ship.name)?.id ?? "",
        { "aria-label": "Published ships", "data-key": `preset ${place}`, onchange: ({ target }) => target.value && replace({ ...preset(target.value).fields }) }),
      ships[side].length > 1 && h("button", { type: "button", class: "quiet", "aria-label": `Remove ${side} ${place + 1}`, onclick: () => replace() }, "✕")),
    h("div", { class: "fields" },
      FIELDS[side].map(([key, label, usual]) => field(label, Array.isArray(usual)
        ? select(usual, ship[key]?.split(",")[0], { onchange: set(key) })
        : h("input", { value: ship[key], placeholder: usual, list: ["gunner", "pilot", "engineer", "navigator"].includes(key) && "crew", oninput: set(key) }))),
      SWITCHES[side].map(([key, label]) => check(label, ship[key], { onchange: set(key) }))));
}

function draw(side) {
  const another = () => (ships[side].push(side === "target" ? { size: sizes[0] } : {}), draw(side));
  fill(lists[side], ships[side].map((ship, place) => shipForm(side, ship, place)),
    h("div", null, h("button", { type: "button", class: "small", "data-key": "another", onclick: another }, `Another ${side}`)));
}

const rules = rulesPicker({ label: "Rulings", options, house: false });
const file = h("input", { type: "file", accept: ".toml", class: "unseen", onchange: async () => (await begin({ text: await file.files[0].text() }), (file.value = "")) });
fill($("#start"),
  h("div", { class: "columns" }, Object.values(examples).map((example, at) => {
    const [attacker, target] = [preset(example.attacker).fields, preset(example.target).fields];
    return h("button", { type: "button", class: "card example", onclick: () => begin({ scenario: example }) },
      h("span", { class: "eyebrow" }, `Worked example ${at + 1}`), h("strong", null, example.title),
      h("span", { class: "muted" }, `${attacker.beams} against a ${target.size} ship with ${target.power} Power.`));
  })),
  h("h2", { style: "margin-top:.75rem" }, "Or set up your own"),
  h("div", { class: "columns", style: "--column:22rem" }, Object.values(lists)),
  h("datalist", { id: "crew" }, ["d6 extra", "d8 extra", "d8", "d10", "d8 player", "d10 player ace", "d12+1"].map((value) => h("option", { value }))),
  rules.node,
  h("div", { class: "dock" }, h("button", { class: "primary big" }, "Begin"), h("label", { class: "button big" }, "Open an encounter file", file)),
).addEventListener("submit", (event) => {
  event.preventDefault();
  const title = Object.entries(ships).map(([side, [first]]) => (first.name ?? capital(side)).slice(0, 25)).join(" against ");
  begin({ scenario: { title, ...ships, options: rules.value.options } });
});
Object.keys(lists).forEach(draw);
