// Choosing a fleet and the rules, for any page that starts a game. The server reads and prices what is typed.
import { Refusal, capital, fill, get, h, latest, post } from "./app.js";

export const choices = await get("/api/shipyard/choices");

export const spaced = (word) => String(word).replaceAll("_", " ");

/** A design's name as a list can hold it, which would take commas and brackets for its own. */
export const listed = ({ name }) => name.replace(/[,;:()#"]/g, "");

/** The <optgroup>s of every design, each option's value given by `valueOf`. */
export const designGroups = (valueOf) => [
  choices.designs.length > 0 && h("optgroup", { label: "Your designs" },
    choices.designs.map((design) => h("option", { value: valueOf(design) }, design.name))),
  choices.factions.map(({ title, ships }) => h("optgroup", { label: title },
    ships.map((ship) => h("option", { value: valueOf(ship) }, `${ship.name} · ${ship.type} · ${ship.points}`)))),
];

/** A menu that does something and goes back to its prompt. Arrow keys only browse it; Enter or the pointer picks. */
export function menu(prompt, options, onpick, attributes = {}) {
  let browsing = false;
  const pick = () => {
    const { value } = select;
    select.value = "";
    if (value) onpick(value);
  };
  const select = h("select", {
    "aria-label": prompt,
    ...attributes,
    onkeydown: (event) => {
      browsing = event.key !== "Enter";
      if (!browsing && select.value) (event.preventDefault(), pick());
    },
    onkeyup: () => (browsing = false),
    onchange: () => browsing || pick(),
    onblur: () => (select.value = ""),
  }, h("option", { value: "" }, `${prompt}…`), options);
  return select;
}

/** `value` is its text, such as "troll, 2 gargoyle". `rules` gives the rules to price it under. */
export function fleetPicker({ label, side = 0, value = "", rules = () => ({}), placeholder = "troll, 2 gargoyle" }) {
  const reading = h("p", { class: "muted", "aria-live": "polite", style: "min-height:2.9em" });
  const read = latest(async () => {
    try {
      const found = text.value.trim() && (await post("/api/shipyard/reading", { text: text.value, rules: rules() }));
      fill(reading, found ? [h("strong", { style: "color:var(--side)" }, found.summary), `: ${found.ships}`] : null);
      text.removeAttribute("aria-invalid");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(reading, h("span", { class: "bad" }, capital(error.message)));
      text.setAttribute("aria-invalid", "true");
    }
  });
  const text = h("textarea", { rows: 2, placeholder, spellcheck: "false", autocapitalize: "off", oninput: read });
  text.value = value;
  const set = (to) => ((text.value = to), read());
  // A budget or a whole fleet cannot be added to.
  const whole = () => text.value.includes(":") || choices.fleets.some(({ name }) => name === text.value.trim());
  const add = (name) => set(text.value.trim() && !whole() ? `${text.value.trim()}, ${name}` : name);
  const fleets = [
    choices.fleets.length > 0 && h("optgroup", { label: "Your fleets" }, choices.fleets.map(({ name }) => h("option", null, name))),
    choices.factions.slice(0, -1).filter(({ code }) => code !== "Merchant").map(({ code, title }) => h("optgroup", { label: title },
      [500, 1000, 2000].map((points) => h("option", { value: `${code}:${points}` }, `${code}, ${points} points`)))),
  ];
  const node = h("div", { class: `panel stack side-${side}`, style: "--gap:.5rem;border-top:3px solid var(--side)" },
    h("label", { class: "field" }, h("span", null, label), text),
    h("div", { class: "row", style: "flex-wrap:nowrap" },
      menu("Add a ship", designGroups(listed), add, { class: "grow", "aria-label": `${label}: add a ship` }),
      menu("Use a fleet", fleets, set, { class: "grow", "aria-label": `${label}: use a fleet` })),
    reading);
  queueMicrotask(read);
  return { node, refresh: read, get value() { return text.value; }, set value(to) { set(to); } };
}

/** Its `value` holds only what was changed from `options`, with the text of any house rules. With a
 *  `blank`, each option starts as that word, and any value counts as a change. */
export function rulesPicker({ label = "Rules and options", options = choices.options, defaults = {}, house = true, value: start, blank, onchange } = {}) {
  const fields = options.map(({ name, label, values, value }) => {
    const usual = blank ? "" : String(defaults[name] ?? value);
    const input = values.length
      ? h("select", { name }, blank && h("option", { value: "" }, blank), values.map((each) => h("option", { value: each }, spaced(each))))
      : h("input", { name, type: "number", inputmode: "numeric", min: 0, placeholder: blank });
    input.value = start?.options[name] ?? usual;
    return { name, usual, input, node: h("label", { class: "field" }, h("span", null, label), input) };
  });
  const changed = () => fields.filter(({ usual, input }) => input.value !== usual);
  const text = h("textarea", { rows: 4, class: "mono", spellcheck: "false", placeholder: "[systems.emp_battery]\npoints_per_mass = 4" });
  text.value = start?.house ?? "";
  const file = h("input", { type: "file", accept: ".toml", class: "unseen", onchange: async () => {
    text.value = (await file.files[0]?.text()) ?? text.value;
    tell();
  } });
  const note = h("span", { class: "muted" });
  const describe = () => {
    const words = changed().map(({ name, input }) => `${spaced(name)}: ${spaced(input.value)}`).concat(text.value.trim() ? ["house rules"] : []);
    note.textContent = words.length ? ` · ${words.join(", ")}` : "";
  };
  const tell = () => (describe(), onchange?.());
  describe();
  const node = h("details", { class: "panel", onchange: tell }, h("summary", null, label, note),
    h("div", { class: "stack", style: "margin-top:.75rem" },
      h("div", { class: "columns", style: "--column:15rem;gap:.6rem 1rem;align-items:end" }, fields.map((field) => field.node)),
      house && [h("label", { class: "field" }, h("span", null, "House rules: paste a rules file"), text),
        h("div", null, h("label", { class: "button small" }, "Open a rules file", file))]));
  return {
    node,
    get value() {
      return { options: Object.fromEntries(changed().map(({ name, input }) => [name, input.value])), house: text.value };
    },
  };
}
