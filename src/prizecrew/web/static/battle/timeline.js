// The replay slider, and over it the chance to win after each turn.

import { $, fill, get, h, percent, s } from "../app.js";

export class Timeline {
  line = [];

  constructor(table) {
    this.table = table;
    $("#slider").addEventListener("input", ({ target }) => table.replay(target.value === target.max ? null : Number(target.value)));
  }

  /** Played out once for each finished turn; the server says null for any that it had no time for. */
  async fetch() {
    const { table } = this;
    const wanted = (this.wanted = `${table.finished} ${table.view.undos}`);
    while (wanted === this.wanted && wanted !== this.fetched) {
      const line = await get(`${table.api}/chances`).catch(() => null);
      if (!line || wanted !== this.wanted) return;
      this.line = line;
      if (line.every(Boolean)) this.fetched = wanted;
      this.render();
    }
  }

  render() {
    const { view, finished, replayed } = this.table;
    const last = finished + (view.result ? 0 : 1);
    const side = view.mode === "screen" ? 0 : view.side;
    const line = this.line.slice(0, finished + 1);
    const share = (chances) => chances.wins[side] / chances.battles;
    Object.assign($("#slider"), { max: last, value: replayed ?? last });
    $("#slider").setAttribute("aria-valuetext", replayed === null ? "The present" : `After turn ${replayed}`);

    const turn = Math.min(replayed ?? finished, line.length - 1);
    const now = line[turn];
    // Playouts can never show that a result is certain.
    const settled = view.result && turn === finished;
    const draws = now && now.battles - now.wins[0] - now.wins[1];
    fill($("#chance"),
      h("h3", null, view.mode === "screen" ? `${view.sides[side]} to win` : "Chance to win"),
      h("div", { class: "figure" }, now ? percent(settled ? share(now) : Math.max(0.001, Math.min(0.999, share(now)))) : "…"),
      h("small", { class: "muted", title: "Bots play the position out from the end of that turn." },
        now && !settled && `${now.battles} playouts, ${percent(draws / now.battles)} drawn`));

    const points = line.flatMap((chances, at) => (chances ? [[(100 * at) / (last || 1), 38 - 36 * share(chances)]] : []));
    const path = points.length ? `M${points.join("L")}H100` : "";
    const chart = $("#line");
    chart.setAttribute("viewBox", "0 0 100 40");
    chart.setAttribute("class", `side-${side}`);
    chart.setAttribute("aria-label", `Chance to win by turn: ${line.filter(Boolean).map((each) => percent(share(each))).join(", ")}`);
    fill(chart,
      s("path", { class: "even", d: "M0 20H100" }),
      path ? [s("path", { class: "area", d: `${path}V40H${points[0][0]}z` }), s("path", { class: "trace", d: path })] : null,
      s("path", { class: "turns", d: points.map((at) => `M${at}v0`).join("") }));
  }
}
