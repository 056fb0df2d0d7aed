import { $, capital, fill, get, go, h, post } from "../app.js";
import { rulesPicker, textFile } from "../pickers.js";
import { kept, whenSubmitted } from "../starting.js";
import { check, datalist, field, select } from "../tools.js";

const { examples, presets, sizes, goals, options } = await get("/api/tractor/choices");
const preset = (id) => presets.find((each) => each.id === id);

const LONGEST_NAME = 60;
// Each field is [key, label, what stands in for it when it is left empty, or else its choices].
const FIELDS = {
  attacker: [
    ["name", "Name", "Attacker"],
    ["beams", "Beams", "2 large, medium"],
    ["gunner", "Gunner", "always hits"],
    [
      "range",
      "Range",
      [
        ["short", "Short"],
        ["medium", "Medium"],
        ["long", "Long"],
      ],
    ],
    ["goal", "Goal", goals],
  ],
  target: [
    ["name", "Name", "Target"],
    ["size", "Size", sizes],
    ["power", "Power", "needed"],
    ["deflector", "Deflector Mark", "0"],
    ["handling", "Handling", "0"],
    ["essential", "Essential Power", "1"],
    ["recovery", "Recovery, %", "25"],
    ["services", "Ship Services", "none"],
    ["pilot", "Pilot", "d8"],
    ["engineer", "Engineer", "d8"],
    ["navigator", "Navigator", "none"],
  ],
};
const SWITCHES = {
  attacker: [["civilian", "Civilian beams"]],
  target: [
    ["drive", "H-Space drive"],
    ["unresisting", "Unresisting"],
  ],
};
const LONG = ["name", "beams", "goal", "services"];
const POSTS = ["gunner", "pilot", "engineer", "navigator"];
const CREWS = ["d6 extra", "d8 extra", "d8", "d10", "d8 player", "d10 player ace", "d12+1"];

const { ships, rules } = kept("start", {
  ships: { attacker: [{ ...preset("interdiction-vessel").fields }], target: [{ ...preset("jagged-thorn").fields }] },
  rules: { options: {}, house: "" },
});
const lists = { attacker: h("div", { class: "stack side-0" }), target: h("div", { class: "stack side-1" }) };

function shipFields(side, ship) {
  const set =
    (key) =>
    ({ target }) => {
      if (target.type === "checkbox") ship[key] = target.checked;
      else if (target.value.trim()) ship[key] = target.value;
      else delete ship[key];
    };
  const control = (key, usual) =>
    Array.isArray(usual)
      ? select(usual, ship[key]?.split(",")[0], { onchange: set(key) })
      : h("input", { value: ship[key], placeholder: usual, list: POSTS.includes(key) && "crew", oninput: set(key) });
  return h(
    "div",
    { class: "fields" },
    FIELDS[side].map(([key, label, usual]) =>
      h("div", { class: LONG.includes(key) && "long" }, field(label, control(key, usual))),
    ),
    SWITCHES[side].map(([key, label]) => check(label, ship[key], { onchange: set(key) })),
  );
}

function shipForm(side, ship, place) {
  const replace = (...others) => {
    ships[side].splice(place, 1, ...others);
    draw(side);
  };
  const published = presets.filter((each) => each.side === side);
  const offered = [["", "Published…"], ...published.map(({ id, fields }) => [id, fields.name])];
  const name = `${side} ${place + 1}`;
  return h(
    "fieldset",
    { class: "panel stack party", "aria-label": capital(name) },
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow" }, ships[side].length > 1 ? name : side),
      select(offered, published.find(({ fields }) => fields.name === ship.name)?.id ?? "", {
        "aria-label": "Published ships",
        "data-key": `preset ${place}`,
        onchange: ({ target }) => target.value && replace({ ...preset(target.value).fields }),
      }),
      ships[side].length > 1 &&
        h(
          "button",
          {
            type: "button",
            class: "quiet",
            "aria-label": `Remove ${name}`,
            onclick: () => replace(),
          },
          "✕",
        ),
    ),
    shipFields(side, ship),
  );
}

function draw(side) {
  const onclick = () => {
    ships[side].push(side === "target" ? { size: sizes[0] } : {});
    draw(side);
  };
  fill(
    lists[side],
    ships[side].map((ship, place) => shipForm(side, ship, place)),
    h("div", null, h("button", { type: "button", class: "small", "data-key": "another", onclick }, `Another ${side}`)),
  );
}

const begin = async (details) => go((await post("/api/tractor", details)).url);

function exampleCard(example, place) {
  const [attacker, target] = [preset(example.attacker).fields, preset(example.target).fields];
  const onclick = () => attempt(() => begin({ scenario: example }));
  return h(
    "button",
    { type: "button", class: "card example", onclick },
    h("span", { class: "eyebrow" }, `Worked example ${place + 1}`),
    h("strong", null, example.title),
    h("span", { class: "muted" }, `${attacker.beams} against a ${target.size} ship with ${target.power} Power.`),
  );
}

/** Both names if they fit, and else the target's. A name that is too long is refused as a name. */
function title() {
  const names = Object.entries(ships).map(([side, [first]]) => first.name ?? capital(side));
  return [names.join(" against "), names[1]].find((words) => words.length <= LONGEST_NAME);
}

Object.keys(lists).forEach(draw);
const form = fill(
  $("#start"),
  h("div", { class: "columns" }, Object.values(examples).map(exampleCard)),
  h(
    "div",
    { class: "row spread", style: "margin-top:.75rem" },
    h("h2", null, "Or set up your own"),
    textFile("Open an encounter file", (text) => attempt(() => begin({ text })), "small"),
  ),
  h("div", { class: "columns", style: "--column:22rem" }, Object.values(lists)),
  datalist("crew", CREWS),
  rulesPicker({ label: "Rulings", options, house: false, value: rules }).node,
  h("div", { class: "dock" }, h("button", { class: "primary big" }, "Begin")),
);

const attempt = whenSubmitted(form, [], () =>
  begin({ scenario: { title: title(), ...ships, options: rules.options } }),
);
