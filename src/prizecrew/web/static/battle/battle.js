// The battle page: it holds the server's latest view of the game, and hands it round the map and the panels.

import { $, act, die, drawing, fill, get, h, meter, post, Refusal, toast } from "../app.js";
import { beatItems } from "../log.js";
import { Action, strikesIn } from "./action.js";
import { Decision, once } from "./decision.js";
import { emblem } from "./hulls.js";
import { Chart } from "./map.js";
import * as panels from "./panels.js";
import { Timeline } from "./timeline.js";

const PHASES = ["Orders", "Fighters", "Missiles", "Defence", "Fire", "Boarding", "Repairs"];
const BEATS_SHOWN = 150;
const POLL = 700;

/** Cut short in the middle, so that namesakes keep their numbers. */
const shortName = (name) => h("span", { class: "name" }, name.split(/(?= \d+$)/).map((part) => h("span", null, part)));

/** Where the log is out of sight, the dice of the shot that just happened show over the map for a while. */
function announce(beats) {
  const beat = beats.find(({ lines, events }) => events.length && lines.some((line) => line.dice.length));
  const dice = beat?.lines.flatMap((line) => line.dice).map((each) => die(each.face, each));
  fill($("#latest"), beat && [beat.lines[0].text, h("span", { class: "dice" }, dice)]);
  clearTimeout(announce.timer);
  announce.timer = setTimeout(() => fill($("#latest")), 5000);
}

class Table {
  api = $("#table").dataset.api;
  view = null;
  decision = null;
  /** Finished turns by number, and the one being replayed. */
  past = new Map();
  replayed = null;
  inspected = null;
  timeline = new Timeline(this);
  chart = new Chart($("#map"), {
    caption: $("#latest"),
    pickShip: (index) => this.pickShip(index),
    pickPoint: (point) => this.deciding && this.decision.form.pickPoint?.(this.decision, point),
  });

  get finished() {
    return this.view.now.turn - (this.view.result ? 0 : 1);
  }

  get scene() {
    if (this.replayed !== null) return this.past.get(this.replayed);
    const { now } = this.view;
    return Object.keys(now.tracks).length ? now : { ...now, tracks: this.past.get(this.finished).tracks };
  }

  /** At one screen, a side's secrets stay hidden until its player says that the other has looked away. */
  get curtained() {
    const { mode, secret, side, now } = this.view;
    return mode === "screen" && secret && this.lifted !== `${now.turn} ${side}`;
  }

  get deciding() {
    return this.decision?.seen && this.replayed === null && this.view.wants_undo === null && !this.curtained;
  }

  send(action, values) {
    const request = async () => this.accept(await post(`${this.api}/${action}`, { revision: this.view.revision, ...values }));
    return act(request, () => this.refresh());
  }

  async refresh() {
    await this.accept(await get(`${this.api}/view?unless=${this.view?.revision ?? 0}`));
  }

  /** Views are taken one at a time, and never an older one after a newer. */
  accept(view) {
    const take = () => view && view.revision > (this.view?.revision ?? 0) && this.take(view);
    return (this.taking = Promise.resolve(this.taking).then(take, take));
  }

  async take(view) {
    const was = this.view;
    const undone = was?.undos !== view.undos;
    const finished = view.now.turn - (view.result ? 0 : 1);
    const past = undone ? new Map() : this.past;
    if (!past.has(finished)) past.set(finished, await get(`${this.api}/turns/${finished}`));
    Object.assign(this, { view, past });
    if (was?.asked_at === view.asked_at && was.side === view.side && Boolean(was.question) === Boolean(view.question)) {
      if (was.seat_is_empty && !view.seat_is_empty) $("#invitation")?.closest("dialog").close();
      return this.present();
    }

    this.replayed = null;
    const turns = [past.get(finished), ...(view.result ? [] : [view.now])];
    for (const { turn, log } of turns) {
      log.forEach((beat, at) => (beat.fresh = !undone && (turn - was.now.turn || at + 1 - was.now.log.length) > 0));
    }
    const news = turns.flatMap(({ log }) => log.filter((beat) => beat.fresh));
    const strikes = strikesIn(news);
    announce(news);
    const { tracks } = this.scene;
    const moved = !undone && JSON.stringify(tracks) !== JSON.stringify(this.tracks);
    this.tracks = tracks;
    this.chart.action = new Action({ tracks: moved ? tracks : null, strikes, before: was?.now });
    this.tell(turns);

    this.decision = view.question && new Decision(this);
    const hurt = strikes.find((strike) => strike.lost || strike.systems)?.target;
    const own = view.question?.form !== "repair" && hurt;
    this.inspect(Number.isInteger(own) ? own : (this.decision?.focus ?? this.inspected ?? 0), Number.isInteger(own));
    this.showField = false;
    fill($("#typed"));
    const typing = $("#decision").contains(document.activeElement) || document.activeElement === document.body;
    await (this.decision ? this.decision.preview() : this.present());
    $("#answering").scrollTop = 0;
    if (typing) $("#commit")?.focus({ preventScroll: true });
    this.timeline.fetch();
  }

  async replay(turn) {
    this.wanted = turn;
    if (turn !== null && !this.past.has(turn)) this.past.set(turn, await get(`${this.api}/turns/${turn}`));
    if (this.wanted !== turn) return;
    this.replayed = turn;
    const { scene, view } = this;
    const acted = { tracks: scene.tracks, strikes: strikesIn(scene.log), before: this.past.get(turn - 1) };
    this.chart.action = new Action(turn ? acted : {});
    this.tell(turn === null ? [this.past.get(this.finished), ...(view.result ? [] : [view.now])] : [scene]);
    this.inspect(this.inspected);
    this.present();
  }

  pickShip(index) {
    this.showField = !(this.deciding && this.decision.form.pickShip?.(this.decision, index) && this.scene.ships[index].side === this.view.side);
    if (this.inspected !== index || this.showField) this.inspect(index);
  }

  async inspect(index, struck = false) {
    const number = (this.inspections = (this.inspections ?? 0) + 1);
    this.inspected = index;
    const after = this.replayed === null ? "" : `?after=${this.replayed}`;
    const sheet = await get(`${this.api}/ships/${index}${after}`).catch(() => null);
    if (!sheet || number !== this.inspections) return;
    this.sheet = sheet;
    const ship = this.scene.ships[index];
    const facts = ship.status === "in play" ? [`course ${ship.course}`, `velocity ${ship.velocity}`] : [ship.status];
    fill($("#sheet"),
      h("div", { class: `paper ${struck ? "struck" : ""}` }, drawing(sheet.sheet)),
      h("div", { class: "row" },
        facts.map((fact) => h("span", { class: "tag" }, fact)),
        ship.troubles.map((trouble) => h("span", { class: "tag bad" }, trouble)),
        sheet.aboard.map((group) => h("span", { class: "tag" }, group))));
    this.muster();
    this.mark();
  }

  present() {
    const { view } = this;
    const phase = view.question?.phase;
    fill($("#turn"), `Turn ${view.now.turn}`, h("small", null, ` of ${view.turns}`));
    fill($("#phases"), PHASES.map((name) => h("li", { "aria-current": name === phase ? "step" : null }, name)));
    $("#undo").disabled = !view.can_undo || view.wants_undo !== null;
    $("#decision").className = `panel side-${view.side}`;
    $("#table").dataset.revision = view.revision;
    if (this.replayed !== null) panels.replaying(this);
    else if (view.wants_undo !== null) panels.undoAsked(this);
    else if (view.result) panels.result(this);
    else if (!view.question) panels.waiting(this);
    else if (this.curtained) panels.curtain(this, () => ((this.lifted = `${view.now.turn} ${view.side}`), this.present()));
    else if (this.decision.seen) this.decision.render();
    if (view.seat_is_empty) {
      $("#controls").append(h("button", { onclick: () => panels.invite(this) }, "The other seat is empty: invite"));
    }
    this.muster();
    this.mark();
    this.timeline.render();
  }

  mark() {
    const { view, scene, sheet } = this;
    const secrets = this.replayed === null && view.secret && !this.curtained;
    const enemies = scene.ships.filter((ship) => secrets && ship.side !== view.side && ship.status === "in play");
    const shown = scene.ships[sheet?.ship];
    const field = this.showField && shown?.status === "in play"
      && { draw: "field", at: shown.at, bearing: shown.bearing, cells: sheet.field, side: shown.side };
    const marks = [
      ...enemies.map((ship) => ({ draw: "plot", path: [ship.at, ship.drifts_to], bearing: ship.bearing, ship, look: "drift" })),
      ...(secrets ? view.plots : []).map((plot) => ({ draw: "plot", ...plot, ship: scene.ships[plot.ship] })),
      ...(this.deciding ? this.decision.marks() : []).filter((mark) => !(field && mark.draw === "field")),
      ...(field ? [field] : []),
    ];
    this.chart.show({ scene, table: view.table, marks, selected: this.inspected });
  }

  muster() {
    const { view, scene } = this;
    const who = (side) => view.captains[side] ?? (view.mode === "screen" ? "" : side === view.side ? "you" : "your friend");
    const scrolled = [...document.querySelectorAll("#roster .ships")].map((list) => list.scrollTop);
    fill($("#roster"), view.sides.map((name, side) => h("div", { class: `fleet side-${side}` },
      h("h3", null, name, h("span", { class: "muted" }, who(side) && ` · ${who(side)}`)),
      h("div", { class: "ships" }, scene.ships.filter((ship) => ship.side === side).map((ship) => h("button", {
        class: { "in play": "", arriving: "due", away: "due" }[ship.status] ?? "gone",
        title: ship.status === "in play" ? ship.troubles.join(", ") : ship.status,
        "data-key": `ship ${ship.index}`,
        "aria-pressed": ship.index === this.inspected,
        onclick: () => this.pickShip(ship.index),
      }, emblem(ship), h("span", null, shortName(ship.name), meter(ship.hull[0] / ship.hull[1], `hull ${ship.hull.join(" of ")}`))))))));
    document.querySelectorAll("#roster .ships").forEach((list, side) => (list.scrollTop = scrolled[side] ?? 0));
  }

  tell(turns, limit = BEATS_SHOWN) {
    const story = $("#story");
    const told = turns.filter(({ turn }) => turn > 0);
    let skip = Math.max(0, told.reduce((sum, { log }) => sum + log.length, 0) - limit);
    fill(story,
      skip > 0 && h("button", { class: "small quiet", onclick: () => this.tell(turns, Infinity) }, `Show ${skip} earlier entries`),
      told.map(({ turn, log }) => {
        const shown = log.slice(skip);
        skip = Math.max(0, skip - log.length);
        return shown.length > 0 && [h("h3", null, `Turn ${turn}`), h("ol", { class: "log" }, beatItems(`${this.api}/rules`, shown))];
      }));
    if (!story.hasChildNodes()) fill(story, h("h3", null, this.view.scenario), this.view.terms.map((words) => h("p", { class: "muted" }, words)));
    this.scrollStory();
  }

  scrollStory() {
    const story = $("#story");
    story.scrollTop = this.replayed === null && $(".beat", story) ? ($(".fresh", story)?.offsetTop ?? story.scrollHeight) - 34 : 0;
  }

  /** It brings a friend's moves, and whatever was done in another tab. */
  async watch() {
    for (let lost = false; ; await new Promise((resolve) => setTimeout(resolve, POLL))) {
      if (this.view && (document.hidden || document.body.hasAttribute("aria-busy"))) continue;
      try {
        await this.refresh();
        if (lost) await this.decision?.preview();
        lost = false;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (!lost) toast(error.message, "bad");
        lost = true;
      }
    }
  }
}

const table = new Table();

function showTab(name) {
  $("#table").dataset.tab = name;
  for (const tab of $("#tabs").children) tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  table.scrollStory();
}

for (const tab of $("#tabs").children) tab.addEventListener("click", () => showTab(tab.dataset.tab));
for (const button of $("#zoom").children) {
  const factor = Number(button.dataset.zoom);
  button.addEventListener("click", () => (factor ? table.chart.camera.zoom(factor) : table.chart.fit()));
}
$("#undo").addEventListener("click", once(() => table.send("undo")));
$("#about").addEventListener("click", () => panels.briefing(table));

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (!table.view || event.repeat || $("dialog[open]")) return;
  const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input:not([type=range]), select"));
  const step = (by) => () => table.pickShip((table.inspected + by + table.scene.ships.length) % table.scene.ships.length);
  const keys = {
    u: () => $("#undo").click(),
    h: () => table.deciding && table.decision.hint(),
    o: () => $("#order")?.focus(),
    f: () => table.chart.fit(),
    "[": step(-1),
    "]": step(1),
  };
  const accepts = event.key === "Enter" && (event.ctrlKey || event.metaKey || event.target.matches("body, #map"));
  const action = accepts ? () => $("#commit")?.click() : plain && keys[event.key.toLowerCase()];
  if (action) event.preventDefault(), action();
});

await table.refresh();
table.watch();
if (table.view.seat_is_empty && !table.view.can_undo) panels.invite(table);
