// The beats of a battle, with dice as faces, and the rule behind each line.

import { act, dialog, die, get, h, several } from "./app.js";
import { table } from "./tools.js";

function block({ rule, notes, text, items, table: cells }) {
  if (rule) {
    return h(
      "div",
      { class: "words" },
      h("p", null, h("b", null, rule), ` ${text}`),
      notes.map(([name, note]) => h("small", { class: "muted" }, `${name}: ${note}`)),
    );
  }
  if (text) return h("p", null, text);
  const term = ([word, meaning]) => [h("dt", null, word), h("dd", null, meaning)];
  if (items) return h("dl", null, items.map(term));
  const row = ([label, ...rest]) => h("tr", null, h("th", null, label), several("td", null, rest));
  return table(several("th", null, cells[0]), cells.slice(1).map(row));
}

/** A button that opens a rule. `rules` is the address that serves its text for this game. */
export function ruleButton(rules, rule, here = null) {
  async function open() {
    const ruling = await act(() => get(`${rules}/${encodeURIComponent(rule)}`));
    if (!ruling) return;
    dialog(
      `${rule} · ${ruling.title}`,
      h(
        "div",
        { class: "ruling stack" },
        here?.(),
        ruling.blocks.map(block),
        ruling.options ? h("p", { class: "muted" }, `This game's options: ${ruling.options}`) : null,
        ruling.reference?.length > 0 &&
          h(
            "details",
            null,
            h("summary", null, "Quick reference"),
            h("div", { class: "stack" }, ruling.reference.map(block)),
          ),
      ),
    );
  }
  return h("button", { class: "rule", type: "button", "aria-label": `Explain rule ${rule}`, onclick: open }, rule);
}

const dieByDie = (line) =>
  h(
    "div",
    { class: "notice stack" },
    h("strong", null, line.text),
    line.dice.filter((each) => each.title).map((each) => h("div", null, die(each.face, each), ` ${each.title}`)),
  );

function lineOf(rules, line, heading) {
  const rule = line.rule || line.dice.find((each) => each.rule)?.rule;
  return h(
    "div",
    { class: `line ${heading ? "heading" : ""} ${line.grave ? "grave" : ""}` },
    rule && /^[A-Z]+-/.test(rule) ? ruleButton(rules, rule, () => dieByDie(line)) : null,
    line.text,
    line.dice.length > 0 &&
      h(
        "div",
        { class: "roll" },
        line.dice.map((each) => h("span", null, die(each.face, each), each.note ? h("small", null, each.note) : null)),
      ),
  );
}

/** List items for beats from views/dice_log.py. A run of moves folds into one. */
export function beatItems(rules, beats) {
  const runs = [];
  for (const beat of beats) {
    if (beat.routine && runs.at(-1)?.[0].routine) runs.at(-1).push(beat);
    else runs.push([beat]);
  }
  const lines = (beat) => beat.lines.map((line, at) => lineOf(rules, line, at === 0 && !beat.routine));
  return runs.map((run) =>
    h(
      "li",
      { class: `beat ${run.some((beat) => beat.fresh) ? "fresh" : ""}` },
      run.length > 1 ? h("details", null, h("summary", null, `${run.length} moves`), run.map(lines)) : lines(run[0]),
    ),
  );
}
