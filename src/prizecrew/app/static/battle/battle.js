// The battle page: it hands the server's latest view of the game round the map and the panels.

import { $, get, h, patch } from "../app.js";
import { Action, strikesIn } from "./action.js";
import { briefing, explain, invite } from "./briefing.js";
import { Decision } from "./decision.js";
import { drawGoals } from "./goals.js";
import { Chart } from "./map.js";
import * as panels from "./panels.js";
import { drawRoster, drawSheet } from "./roster.js";
import { api, finishedIn, game } from "./seat.js";
import { announce, scrollStory, tell } from "./story.js";
import { Timeline } from "./timeline.js";

const PHASES = ["Orders", "Fighters", "Missiles", "Defence", "Fire", "Boarding", "Repairs"];

const askedAlike = (view, was) =>
  was?.asked_at === view.asked_at && was.side === view.side && Boolean(was.question) === Boolean(view.question);

async function fetchTurn({ past }, turn) {
  if (!past.has(turn)) past.set(turn, await get(`${api}/turns/${turn}`));
}

/** The last turn to have ended, and the one under way. */
const latestTurns = (view) => [view.past.get(finishedIn(view)), ...(view.result ? [] : [view.now])];

class BattlePage {
  api = api;
  /** The finished turn that is being replayed, if any, and the one that the slider is at. */
  replayed = null;
  wanted = null;
  inspected = 0;
  timeline = new Timeline(this);
  chart = new Chart($("#map"), {
    pickShip: (index) => this.pickShip(index),
    pickPoint: (point) => this.pickPoint(point),
    pickFeature: explain,
  });

  get decision() {
    return game.view.decision;
  }

  get scene() {
    const { now, past } = game.view;
    if (this.replayed !== null) return past.get(this.replayed);
    if (Object.keys(now.tracks).length) return now;
    const { tracks, bursts } = past.get(finishedIn(game.view));
    return { ...now, tracks, bursts: now.log.length ? [] : bursts };
  }

  /** At one screen, a side's secrets stay hidden until its player says that the other has looked away. */
  get curtained() {
    const { mode, secret, side, now } = game.view;
    return mode === "screen" && secret && this.lifted !== `${now.turn} ${side}`;
  }

  get asking() {
    return Boolean(this.decision) && this.replayed === null && game.view.wants_undo === null && !this.curtained;
  }

  get deciding() {
    return this.asking && !game.decided;
  }

  /** Gives a view its `past`, the finished turns by number, and its `decision`, so that all is shown at once. */
  async prepare(view) {
    const was = game.view;
    view.past = was?.undos === view.undos ? was.past : new Map();
    view.decision = askedAlike(view, was) ? was.decision : view.question && new Decision(this, view);
    await Promise.all([fetchTurn(view, finishedIn(view)), view.decision?.preview().done]);
  }

  arrive(view, was, change) {
    if (was?.seat_is_empty && !view.seat_is_empty) $("#invitation")?.closest("dialog").close();
    if (askedAlike(view, was)) return;
    const left = was?.decision;
    if (!change && left?.changed && left.key !== view.decision?.key) game.overtaken(["what you had changed"]);

    this.replayed = this.wanted = null;
    const undone = was?.undos !== view.undos;
    const turns = latestTurns(view);
    for (const { turn, log } of turns) {
      for (const [at, beat] of log.entries()) {
        beat.fresh = !undone && (turn - was.now.turn || at + 1 - was.now.log.length) > 0;
      }
    }
    const news = turns.flatMap(({ log }) => log.filter((beat) => beat.fresh));
    const strikes = strikesIn(news);
    const { tracks } = this.scene;
    const moved = !undone && JSON.stringify(tracks) !== JSON.stringify(this.tracks);
    this.tracks = tracks;
    this.chart.action = new Action({ tracks: moved ? tracks : null, strikes, before: was?.now });
    announce(news);
    this.tell(turns);

    const hurt = view.question?.form === "repair" ? null : strikes.find((strike) => strike.lost || strike.systems);
    this.inspect(hurt?.target ?? this.decision?.focus ?? this.inspected, Boolean(hurt));
    this.showField = this.chart.closeUp = false;
    this.newlyAsked = true;
    left?.forethought.stop();
    this.decision?.forethought.start();
    this.timeline.fetch();
  }

  tell(turns) {
    tell(turns);
    scrollStory(this.replayed !== null);
  }

  async replay(turn) {
    const { view } = game;
    this.wanted = turn;
    if (turn !== null) await fetchTurn(view, turn).catch(() => (this.wanted = null));
    if (this.wanted !== turn || view.past !== game.view.past) return;
    this.replayed = turn;
    const { scene } = this;
    const acted = { tracks: scene.tracks, strikes: strikesIn(scene.log), before: view.past.get(turn - 1) };
    this.chart.action = new Action(turn ? acted : {});
    this.tell(turn === null ? latestTurns(game.view) : [scene]);
    game.redraw();
  }

  lift() {
    this.lifted = `${game.view.now.turn} ${game.view.side}`;
    this.newlyAsked = true;
    game.redraw();
  }

  pickShip(index) {
    const taken = this.deciding && this.decision.form.pickShip?.(this.decision, index);
    this.showField = !(taken && this.scene.ships[index].side === game.view.side);
    this.inspect(index);
    game.redraw();
  }

  /** Returns whether the decision had a use for it. */
  pickPoint(point) {
    const pick = this.deciding && this.decision.form.pickPoint;
    if (pick) pick(this.decision, point);
    return Boolean(pick);
  }

  inspect(index, struck = false) {
    Object.assign(this, { inspected: index, struck });
  }

  panel() {
    const { view } = game;
    if (this.replayed !== null) return panels.replaying(this);
    if (view.wants_undo !== null) return panels.undoAsked();
    if (view.result) return panels.result();
    if (!view.question) return panels.waiting();
    return this.curtained ? panels.curtain(this) : this.decision.panel();
  }

  draw() {
    const { view } = game;
    const focused = $("#decision").contains(document.activeElement) || document.activeElement === document.body;
    patch($("#turn"), `Turn ${view.now.turn}`, h("small", null, ` of ${view.turns}`));
    patch(
      $("#phases"),
      PHASES.map((name) => h("li", { "aria-current": name === view.question?.phase ? "step" : null }, name)),
    );
    $("#undo").disabled = !game.mayUndo(view.can_undo) || view.wants_undo !== null;

    const { title, words, controls, buttons } = this.panel();
    const coach = this.replayed === null && view.coach;
    patch($("#coach"), coach && [h("strong", null, `${coach.title}. `), coach.text]);
    patch($("#asking"), h("h2", null, title), Boolean(words) && !coach && h("p", { class: "muted" }, words));
    patch(
      $("#controls"),
      controls,
      view.seat_is_empty && h("button", { onclick: invite }, "The other seat is empty: invite"),
    );
    patch($("#committing"), buttons);
    Object.assign($("#decision"), { className: `panel side-${view.side}`, inert: game.decided });
    if (this.newlyAsked) $("#answering").scrollTop = 0;
    if (this.newlyAsked && focused) $("#commit")?.focus({ preventScroll: true });
    this.newlyAsked &&= game.decided;

    drawRoster(this);
    drawGoals(this.scene);
    const sheet = drawSheet(this);
    // The first sheet takes room from the log.
    if (sheet && !this.laidOut) scrollStory(false);
    this.laidOut ||= Boolean(sheet);
    this.mark(sheet);
    this.timeline.render();
  }

  mark(sheet) {
    const { view } = game;
    const { scene } = this;
    const secrets = this.replayed === null && view.secret && !this.curtained;
    const enemies = scene.ships.filter(
      (ship) => secrets && ship.side !== view.side && ship.status === "in play" && ship.on_table,
    );
    const shown = scene.ships[sheet?.ship];
    const field = this.showField &&
      shown?.status === "in play" && {
        draw: "field",
        at: shown.at,
        bearing: shown.bearing,
        cells: sheet.field,
        side: shown.side,
      };
    const asked = (this.asking ? this.decision.marks() : []).filter((mark) => !(field && mark.draw === "field"));
    const marks = [
      ...enemies.map((ship) => ({
        draw: "plot",
        path: [ship.at, ship.drifts_to],
        bearing: ship.bearing,
        ship,
        look: "drift",
      })),
      ...(secrets ? view.plots : []).map((plot) => ({ draw: "plot", ...plot, ship: scene.ships[plot.ship] })),
      ...asked.map((mark) => (mark.pick ? { ...mark, pick: () => this.deciding && mark.pick() } : mark)),
      ...(field ? [field] : []),
    ];
    this.chart.show({ scene, table: view.table, marks, selected: this.inspected });
  }
}

const table = new BattlePage();

function showTab(name) {
  $("#table").dataset.tab = name;
  for (const tab of $("#tabs").children) tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  scrollStory(table.replayed !== null);
}

for (const tab of $("#tabs").children) tab.addEventListener("click", () => showTab(tab.dataset.tab));
for (const button of $("#zoom").children) {
  const factor = Number(button.dataset.zoom);
  button.addEventListener("click", () =>
    factor ? table.chart.camera.zoom(factor) : table.chart.fit(button.dataset.zoom === "close"),
  );
}

await game.start(table);

$("#undo").addEventListener("click", () => game.enter("undo"));
for (const opener of ["#about", "#goals"]) $(opener).addEventListener("click", briefing);
document.addEventListener("keydown", (event) => {
  const step = { "[": -1, "]": 1 }[event.key];
  if (!step || event.ctrlKey || event.metaKey || event.target.matches("input, select") || $("dialog")) return;
  event.preventDefault();
  const { length } = table.scene.ships;
  table.pickShip((table.inspected + step + length) % length);
});
if (game.view.seat_is_empty && !game.view.can_undo) invite();
