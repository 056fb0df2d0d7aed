// A target's Power as a bar. Damage runs leftwards from what is available, so each mark is where such a hit would end.
import { h } from "../app.js";

const STATES = { free: "○", snared: "◐", deactivated: "●", escaped: "➜" };

export function powerPanel(
  { name, about, status, running, power, available, snare, shutdown, needs, notes },
  focus,
  mean,
) {
  const at = (level) => `${100 * Math.max(0, Math.min(1, level / (power || 1)))}%`;
  const mark = (look, level, label) =>
    h(
      "span",
      { class: `mark ${look} ${level > power / 2 ? "flipped" : ""}`, style: `left:${at(level)}` },
      h("span", null, label),
    );
  return h(
    "article",
    { class: `panel target ${status} ${focus ? "focus" : ""}`, "aria-label": name, "data-key": name },
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow" }, name),
      h("span", { class: "tag state" }, h("span", { "aria-hidden": true }, `${STATES[status]} `), status),
    ),
    h(
      "div",
      { class: "row reading" },
      h("small", { class: "muted grow" }, [about, ...notes].join("; ")),
      h("span", null, h("b", { class: "figure" }, available), h("small", { class: "muted" }, ` / ${power}`)),
    ),
    h(
      "div",
      { class: "gauge" },
      h(
        "div",
        {
          class: "track",
          role: "meter",
          "aria-label": `Power of ${name}`,
          "aria-valuemin": 0,
          "aria-valuemax": power,
          "aria-valuenow": available,
        },
        h("span", { class: "level", style: `width:${at(available)}` }),
        focus &&
          mean > 0 &&
          h("span", {
            class: "expected",
            title: `Mean damage ${mean.toFixed(1)}`,
            style: `left:${at(available - mean)};right:calc(100% - ${at(available)})`,
          }),
      ),
      running && [
        snare < shutdown && mark("snare", available - snare, `Snare: one hit of ${snare}+`),
        mark("shutdown", available - shutdown, `Shutdown: ${shutdown}+`),
        needs !== null &&
          h("small", { class: "needs muted" }, `Needs ${needs} to ${status === "free" ? "jump" : "break out"}`),
      ],
    ),
  );
}
