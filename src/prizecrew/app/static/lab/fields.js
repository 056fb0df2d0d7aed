// Fields of the lab's form. Each shows and changes one key of `holder`.
import { h } from "../app.js";
import { field, select } from "../tools.js";

export const EFFORTS = [
  ["quick", "Quick"],
  ["usual", "Usual"],
  ["thorough", "Thorough"],
];
export const WORDS = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };

export const long = (node) => h("div", { class: "long" }, node);

export function choice(label, holder, key, options, { chosen = holder[key], after } = {}) {
  const onchange = ({ target }) => {
    holder[key] = target.value;
    after?.();
  };
  return field(label, select(options, chosen, { "data-key": label, onchange }));
}

/** It holds null while it is empty. */
export function typed(label, holder, key, attributes) {
  const oninput = ({ target }) => (holder[key] = target.value.trim() || null);
  return field(label, h("input", { value: holder[key], autocomplete: "off", oninput, ...attributes }));
}
