// The menus and the rules picker, for any page that starts a game.

import { get, h, toast } from "./app.js";
import { shareButton } from "./sharing.js";
import { field, optgroup, select } from "./tools.js";

export const choices = await get("/api/shipyard/choices");

export const spaced = (word) => String(word).replaceAll("_", " ");

const classes = choices.factions.flatMap(({ ships }) => ships);

/** Of a catalogue class, or of a design or fleet of the user's. */
export const nameOf = (ref) =>
  [...choices.designs, ...choices.fleets, ...choices.rosters, ...classes].find((each) => each.ref === ref)?.name ??
  "No longer saved";

/** An <optgroup> of designs or fleets, each with its ref as its value. */
export function refGroup(label, things, words = ({ name }) => name) {
  const list = things.map((thing) => [thing.ref, words(thing)]);
  return optgroup(label, list);
}

export const designGroups = () => [
  refGroup("Your designs", choices.designs),
  choices.factions.map(({ title, ships }) => refGroup(title, ships, (it) => `${it.name} · ${it.type} · ${it.points}`)),
];

/** A menu that does something and goes back to its prompt. Arrow keys only browse it; Enter or the pointer picks. */
export function menu(prompt, options, onpick, attributes = {}) {
  let browsing = false;
  const pick = () => {
    const { value } = node;
    node.value = "";
    if (value) onpick(value);
  };
  const node = h(
    "select",
    {
      "aria-label": prompt,
      ...attributes,
      onkeydown: (event) => {
        browsing = event.key !== "Enter";
        if (browsing || !node.value) return;
        event.preventDefault();
        pick();
      },
      onkeyup: () => (browsing = false),
      onchange: () => browsing || pick(),
      onblur: () => (node.value = ""),
    },
    h("option", { value: "" }, `${prompt}…`),
    options,
  );
  return node;
}

/** A button that opens a file, and gives its text to `onopen`. */
export function textFile(label, onopen, look = "") {
  async function open({ target }) {
    const [file] = target.files;
    if (file?.size > choices.most_bytes) {
      toast(`${file.name} is larger than the limit of ${Math.round(choices.most_bytes / 1e6)} MB`, "bad");
    } else if (file) {
      onopen(await file.text());
    }
    // So that the same file can be opened again, once it is mended.
    target.value = "";
  }
  return h("label", { class: `button ${look}` }, label, h("input", { type: "file", class: "unseen", onchange: open }));
}

/** A box for the text of a rules file, typed or opened. */
export function houseRules(onchange) {
  const text = h("textarea", {
    rows: 4,
    class: "mono",
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
    placeholder: '[systems.house_graser]\nlike = "beam"\nfires.effects = [{ damage = "1d3" }]',
    oninput: () => onchange(text.value),
  });
  function show(content) {
    if (text.value !== content) text.value = content;
  }
  function open(content) {
    show(content);
    onchange(content);
  }
  const opener = h("div", null, textFile("Open a rules file", open, "small"));
  return { nodes: [field("House rules: paste a rules file", text), opener], show };
}

/** It shows and changes `value`: the options that differ from the usual, and the text of any house rules. What is
 *  usual comes from `options`, or from `defaults()`; `refresh` when those change. With a `blank`, each option starts
 *  as that word, and any value counts as a change. */
export function rulesPicker({
  label = "Rules and options",
  options = choices.options,
  defaults = () => ({}),
  house = true,
  value = { options: {}, house: "" },
  blank,
  onchange,
} = {}) {
  const usual = (option) => (blank ? "" : String(defaults()[option.name] ?? option.value));
  const changed = () =>
    options.filter((option) => String(value.options[option.name] ?? usual(option)) !== usual(option));
  const note = h("span", { class: "muted", style: "font-weight:400" });

  function describe() {
    const words = changed().map(({ name, label, values, zero }) => {
      const chosen = String(value.options[name]);
      return `${label}: ${new Map([["0", zero], ...values]).get(chosen) ?? chosen}`;
    });
    if (value.house.trim()) words.push("House rules");
    note.textContent = words.map((each) => ` · ${each}`).join("");
  }

  function tell() {
    describe();
    onchange?.();
  }

  const fields = options.map((option) => {
    const { name, label, values, zero } = option;
    const oninput = () => {
      if (["", usual(option)].includes(input.value.trim())) delete value.options[name];
      else value.options[name] = input.value;
      tell();
    };
    const offered = blank ? [["", blank], ...values] : values;
    const input = values.length
      ? select(offered, undefined, { name, oninput })
      : h("input", { name, inputmode: "numeric", autocomplete: "off", oninput });
    const hint = zero && zero !== "0" && ` (0: ${zero})`;
    return { option, input, node: field([label, hint || null], input) };
  });

  function setHouse(content) {
    value.house = content;
    text.show(content);
    tell();
  }
  const text = houseRules(setHouse);
  text.show(value.house);
  // A fleet box offers the rules that one of its designs needs.
  if (house && !blank) addEventListener("needs-rules", ({ detail }) => setHouse(`${value.house}\n${detail}`.trim()));

  function refresh() {
    for (const { option, input } of fields) {
      input.value = value.options[option.name] ?? usual(option);
      if (!option.values.length) input.placeholder = blank ?? usual(option);
    }
    describe();
  }
  refresh();

  const node = h(
    "details",
    { class: "panel" },
    h("summary", null, label, note),
    h(
      "div",
      { class: "stack", style: "margin-top:.75rem" },
      h(
        "div",
        { class: "columns", style: "--column:15rem;gap:.6rem 1rem;align-items:end" },
        fields.map(({ node }) => node),
      ),
      house && [
        text.nodes,
        !blank &&
          h(
            "div",
            null,
            shareButton(() => ({ rules: value }), "Share these rules", "small"),
          ),
      ],
    ),
  );
  return { node, value, refresh };
}
