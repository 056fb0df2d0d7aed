// The replay slider, and over it the chance to win after each turn.

import { $, get, h, patch, percent, s } from "../app.js";
import { api, finishedIn, game } from "./seat.js";

export class Timeline {
  line = [];

  constructor(table) {
    this.table = table;
    $("#slider").addEventListener("input", ({ target }) =>
      table.replay(target.value === target.max ? null : Number(target.value)),
    );
  }

  /** Played out once for each finished turn; the server says null for any that it had no time for. */
  async fetch() {
    const wanted = `${finishedIn(game.view)} ${game.view.undos}`;
    if (wanted === this.wanted) return;
    this.wanted = wanted;
    this.calling?.abort();
    this.calling = new AbortController();
    const { signal } = this.calling;
    do {
      const line = await get(`${api}/chances`, { signal, priority: "low", patience: 20_000 }).catch(() => null);
      if (!line) return;
      this.line = line;
      this.render();
    } while (!this.line.every(Boolean));
  }

  render() {
    const { view } = game;
    const { replayed } = this.table;
    const finished = finishedIn(view);
    const last = finished + (view.result ? 0 : 1);
    const side = view.mode === "screen" ? 0 : view.side;
    const line = this.line.slice(0, finished + 1);
    const share = (chances) => chances.wins[side] / chances.battles;
    Object.assign($("#slider"), { max: last, value: this.table.wanted ?? last });
    $("#slider").setAttribute("aria-valuetext", replayed === null ? "The present" : `After turn ${replayed}`);

    const turn = Math.min(replayed ?? finished, line.length - 1);
    const now = line[turn];
    // Playouts can never show that a result is certain.
    const settled = view.result && turn === finished;
    const draws = now && now.battles - now.wins[0] - now.wins[1];
    patch(
      $("#chance"),
      h("h3", null, view.mode === "screen" ? `${view.sides[side]} to win` : "Chance to win"),
      h(
        "div",
        { class: "figure" },
        now ? percent(settled ? share(now) : Math.max(0.001, Math.min(0.999, share(now)))) : "…",
      ),
      h(
        "small",
        { class: "muted", title: "Bots play the position out from the end of that turn." },
        now && !settled && `${now.battles} playouts, ${percent(draws / now.battles)} drawn`,
      ),
    );

    const points = line.flatMap((chances, at) =>
      chances ? [[(100 * at) / (last || 1), 38 - 36 * share(chances)]] : [],
    );
    const path = points.length ? `M${points.join("L")}H100` : "";
    const chart = $("#line");
    chart.setAttribute("viewBox", "0 0 100 40");
    chart.setAttribute("class", `side-${side}`);
    chart.setAttribute(
      "aria-label",
      `Chance to win by turn: ${line
        .filter(Boolean)
        .map((each) => percent(share(each)))
        .join(", ")}`,
    );
    patch(
      chart,
      s("path", { class: "even", d: "M0 20H100" }),
      path
        ? [s("path", { class: "area", d: `${path}V40H${points[0][0]}z` }), s("path", { class: "trace", d: path })]
        : null,
      s("path", { class: "turns", d: points.map((at) => `M${at}v0`).join("") }),
    );
  }
}
