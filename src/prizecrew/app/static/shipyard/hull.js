// The hull's panel in the design editor. What the core rules do not have is folded away until it is wanted.
import { h } from "../app.js";
import { check, field, labelled, select, stepper } from "../tools.js";

const TECHS = [
  ["human", "Human"],
  ["kravak", "Kra'Vak"],
  ["phalon", "Phalon"],
];
const [ROWS, USUAL_ROWS] = [[3, 4, 5, 6], 4];
const ARMOURS = ["armour", "regenerative_armour"];

export const typed =
  (set) =>
  ({ target }) =>
    set(target.type === "checkbox" ? target.checked : target.value);

export const price = (attributes) => h("small", { class: "price muted", ...attributes });

/** Innermost first. As in a ship file, a figure is a list only where it has several layers. */
function layersOf(figures) {
  const [plain, regenerative] = ARMOURS.map((key) => [figures[key]].flat());
  return Array.from({ length: Math.max(plain.length, regenerative.length) }, (_, at) => ({
    armour: at < plain.length ? plain[at] : 0,
    regenerative_armour: at < regenerative.length ? regenerative[at] : 0,
  }));
}

/** Returns a function that draws the panel from the draft as it stands. */
export function hullPanel(editor) {
  const { setter, textBox } = editor;
  let [more, wanted] = [null, false];

  const priced = (label, value, set, part) =>
    h("div", null, labelled(label, stepper(label, value, set)), price({ "data-part": part }));

  return () => {
    const { figures } = editor.draft;
    const layers = layersOf(figures);
    const layered = layers.length > 1;
    const text = (label, key) => field(label, textBox(figures, key));
    const number = (label, key, part = key) => priced(label, figures[key], setter(figures, key), part);
    const tick = (label, key) =>
      h(
        "div",
        null,
        check(label, figures[key], { onchange: typed(setter(figures, key)) }),
        price({ "data-part": key }),
      );

    function setLayers(redraw) {
      for (const key of ARMOURS) figures[key] = layers.length > 1 ? layers.map((each) => each[key]) : layers[0][key];
      editor.changed(redraw);
    }

    function armour(label, key, at) {
      const set = (boxes) => {
        layers[at][key] = boxes;
        setLayers(false);
      };
      return priced(layered ? `${label}, layer ${at + 1}` : label, layers[at][key], set, `${key} ${at + 1}`);
    }

    function addLayer() {
      // A layer cannot lie on an empty one.
      for (const layer of layers) if (!layer.regenerative_armour) layer.armour ||= 1;
      layers.push({ armour: 1, regenerative_armour: 0 });
      setLayers(true);
    }

    function removeLayer() {
      layers.pop();
      setLayers(true);
    }

    const setRows = (rows) => setter(figures, "hull_rows")(Number(rows));
    const rows = figures.hull_rows ?? USUAL_ROWS;
    // It opens when it comes to be needed, and is otherwise left as the user has it.
    const used = layered || layers[0].regenerative_armour > 0 || figures.advanced_screens || rows !== USUAL_ROWS;
    const needed = used || figures.tech === "phalon";
    const open = Boolean(more?.open || (needed && !wanted));
    wanted = needed;
    more = h(
      "details",
      { class: "hull-more", open },
      h("summary", null, "Rows, layers and advanced screens"),
      h(
        "div",
        { class: "stack" },
        h(
          "div",
          { class: "fields hull" },
          field("Hull rows", select(ROWS, rows, { onchange: typed(setRows) })),
          !layered && armour("Regenerative armour", "regenerative_armour", 0),
          tick("Advanced screens", "advanced_screens"),
        ),
        layered && [
          h("p", { class: "muted" }, "Layer 1 is the innermost."),
          h(
            "div",
            { class: "fields hull layers" },
            layers.map((_, at) => [armour("Armour", "armour", at), armour("Regenerative", "regenerative_armour", at)]),
          ),
        ],
        h(
          "div",
          { class: "row" },
          layers.length < editor.opened.most_layers &&
            h("button", { "data-key": "add layer", onclick: addLayer }, "Add a layer"),
          layered && h("button", { "data-key": "remove layer", onclick: removeLayer }, "Remove the outer"),
        ),
      ),
    );

    const setTech = setter(figures, "tech", true);
    return h(
      "section",
      { class: "panel stack" },
      h("h2", null, "Hull"),
      h(
        "div",
        { class: "fields hull" },
        text("Class name", "name"),
        text("Type", "type"),
        text("Faction", "faction"),
        field("Technology", select(TECHS, figures.tech, { "data-key": "tech", onchange: typed(setTech) })),
      ),
      h(
        "div",
        { class: "fields hull" },
        number("Total mass", "mass", "basic_hull"),
        number("Hull boxes", "hull"),
        !layered && armour("Armour", "armour", 0),
        number("Thrust", "thrust", "drive"),
        number("Screen generators", "screens", "screen"),
        number("Fire controls", "fire_controls", "fire_control"),
        tick("FTL drive", "ftl"),
        tick("Merchant crew", "merchant"),
      ),
      more,
    );
  };
}
