// Controls that each show and change one key of a table of the scenario's file. A key left empty is left out.
import { h } from "../app.js";
import { long, WORDS } from "../lab/fields.js";
import { check, field, optgroup, select } from "../tools.js";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)$/;

/** A number, or the two ends of a range. Anything else stays as it was typed, for the server to name. */
function amount(text) {
  const ends = text.replaceAll("−", "-").split(/\s*(?:to|\.\.|–)\s*|(?<=\d)\s*-\s*/i);
  if (ends.length > 2 || !ends.every((end) => NUMBER.test(end))) return text;
  return ends.length === 2 ? ends.map(Number) : Number(ends[0]);
}

const written = (value) => (Array.isArray(value) ? value.join(" to ") : value);

/** `changed(redraw)` is told of each change. `prefix` keeps the controls of two tables apart. */
export function fieldsOf(table, changed, prefix = "") {
  const keyed = (key) => ({ "data-key": `${prefix} ${key}` });
  function put(key, value, { needed = false, redraw = false } = {}) {
    if (value === "" && !needed) delete table[key];
    else table[key] = value;
    changed(redraw);
  }
  function typed(tag, read, label, key, { needed, ...attributes } = {}) {
    const oninput = ({ target }) => put(key, read(target.value), { needed });
    const box = h(tag, { autocomplete: "off", ...WORDS, ...keyed(key), oninput, ...attributes });
    box.value = written(table[key]) ?? "";
    return field(label, box);
  }
  return {
    text: (label, key, more) => typed("input", String, label, key, { maxlength: 80, ...more }),
    lines: (label, key, more) => typed("textarea", String, label, key, { rows: 2, maxlength: 20000, ...more }),
    amount: (label, key, more) => typed("input", (text) => amount(text.trim()), label, key, { maxlength: 40, ...more }),
    /** `before(value)` may change other keys to suit, and the form is then drawn again. */
    choice(label, key, options, before) {
      function onchange({ target: { value } }) {
        before?.(value);
        put(key, NUMBER.test(value) ? Number(value) : value, { redraw: Boolean(before) });
      }
      return field(label, select(options, table[key] ?? "", { ...keyed(key), onchange }));
    },
    flag(label, key, usual = false) {
      const onchange = ({ target: { checked } }) => put(key, checked === usual ? "" : checked);
      return long(check(label, table[key] ?? usual, { ...keyed(key), onchange }));
    },
    /** One of the scenario's own names, which `lists()` gives as they are when the menu is opened. */
    name(label, key, blank, lists, { point = false } = {}) {
      const AT = "\n";
      const chosen = () => (Array.isArray(table[key]) ? AT : (table[key] ?? ""));
      function offer() {
        const known = lists();
        const lost = chosen().trim() && !known.some(([, names]) => names.includes(chosen()));
        menu.replaceChildren(
          ...[
            blank && h("option", { value: "" }, blank),
            point && h("option", { value: AT }, "A point on the map"),
            lost && h("option", { value: chosen() }, chosen()),
            ...known.map(([heading, names]) => optgroup(heading, names)),
          ].filter(Boolean),
        );
        menu.value = chosen();
      }
      const onchange = () => put(key, menu.value === AT ? [0, 0] : menu.value, { redraw: point });
      const menu = h("select", { ...keyed(key), onchange, onfocus: offer });
      offer();
      const axes = Array.isArray(table[key]) && fieldsOf(table[key], changed, `${prefix} ${key}`);
      return [
        long(field(label, menu)),
        axes && ["x", "y"].map((axis, at) => axes.amount(`${label}: ${axis}`, at, { needed: true })),
      ];
    },
  };
}

export const COURSES = Array.from({ length: 12 }, (_, at) => {
  const way = { 3: " (east)", 6: " (south)", 9: " (west)", 12: " (north)" }[at + 1] ?? "";
  return [at + 1, `${at + 1}${way}`];
});

export const EDGES = ["north", "east", "south", "west"].map((edge) => [edge, `The ${edge} edge`]);

export const usually = (value) => ({ placeholder: written(value) });
