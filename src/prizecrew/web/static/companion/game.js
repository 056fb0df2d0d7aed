import { act, dialog, fill, get, h, meter } from "../app.js";
import { beatItems } from "../log.js";
import { ask, barButton, ICONS, id, listenForKeys, main, once } from "../tools.js";
import { boardScreen } from "./board.js";
import { fireScreen } from "./fire.js";
import { questionPad } from "./questions.js";
import { jump, shipScreen } from "./ship.js";
import { strikeScreen } from "./strike.js";
import { bar, game, pad, play, roster, sheet, show, stage, table, url } from "./table.js";
import { correctGame } from "./umpire.js";

const story = (beats) => beatItems(`${url}/rules`, beats);

function shipCard(ship) {
  const { groups, pending } = game.view, flying = groups.filter((group) => group.ship === ship.index && group.flying).length;
  const notes = [ship.armour > 0 && `armour ${ship.armour}`, ship.out > 0 && `${ship.out} out`, flying > 0 && `${flying} flying`].filter(Boolean);
  return h("button", { class: `card vessel ${ship.in_play ? "" : "gone"}`, "data-key": `ship ${ship.index}`, disabled: Boolean(pending), onclick: () => shipScreen(ship.index) },
    h("span", { class: "row" }, h("strong", null, ship.name), ship.in_play && ship.fired && h("span", { class: "tag" }, "fired"),
      h("small", { class: "muted grow number" }, notes.join(" · ")), h("span", null, `${ship.hull}/${ship.boxes}`)),
    meter(ship.hull / ship.boxes, `hull ${ship.hull} of ${ship.boxes}`),
    ship.tags.length > 0 && h("span", { class: "row tags" }, ship.tags.map((tag) => h("span", { class: "tag bad" }, tag))));
}

async function showLog() {
  const steps = await act(() => get(`${url}/log`));
  if (!steps) return;
  const list = h("ol", { class: "log", tabindex: 0 }, steps.length ? steps.map(({ turn, beats }, at) =>
    [turn !== steps[at - 1]?.turn && h("li", { class: "eyebrow" }, `Turn ${turn}`), story(beats)]) : h("li", { class: "muted" }, "Nothing has happened yet."));
  dialog("Log", [list, h("div", { class: "row" }, h("a", { class: "button small", href: `/api/saved/${id}/export` }, "Export the game"),
    h("a", { class: "button small", href: `${url}/sheets` }, "Print the sheets"))]);
  list.scrollTop = list.scrollHeight;
}

function drawFrame() {
  const { outcome, over, turn, initiative, initiative_known, sides, ships, last, pending } = game.view;
  fill(bar, h("h1", null, `Turn ${turn}`),
    h("span", { class: "grow" }, over ? outcome : initiative_known ? `${sides[initiative].name} has the initiative` : sides.map(({ name }) => name).join(" against ")),
    barButton("Undo", ICONS.undo, "u", () => game.send("undo"), !last),
    barButton("Log", ICONS.log, "l", showLog),
    barButton("Umpire", ICONS.pencil, "m", correctGame, Boolean(pending)));
  fill(roster, sides.map(({ name, points, lost }, side) => h("div", { class: `stack fleet side-${side}` },
    h("div", { class: "row spread" }, h("h2", null, name), h("small", { class: "muted" }, lost ? `${lost} of ${points} points lost` : `${points} points`)),
    ships.filter((ship) => ship.side === side).map(shipCard))));
}

function turnPad(told) {
  const { over, outcome, ships, groups, struck, initiative_known, results_wait } = game.view;
  const fleets = told && once("Fleets", table.home, { press: "escape", look: "phone-only" });
  if (over) {
    return [ask(`${outcome}. The game is over.`), h("div", { class: "buttons" }, fleets, once("Play on", () => play("correct_game", { play_on: true })))];
  }
  const waiting = ships.filter((ship) => ship.may_attack && !ship.fired).length;
  const ordnance = !struck && (ships.some((ship) => ship.salvos.length) || groups.some((group) => group.flying));
  return [
    ask(waiting ? `${waiting} ${waiting === 1 ? "ship has" : "ships have"} yet to fire.` : "Every ship has fired."),
    h("div", { class: "chips phases" },
      !initiative_known && once("Initiative", () => play("initiative"), { press: "i" }),
      ships.filter((ship) => ship.jumping === 2).map((ship) => once(`Jump: ${ship.name}`, () => jump(ship))),
      ordnance && once("Ordnance", strikeScreen, { press: "s" }),
      results_wait && once("End fire", () => play("end_fire")),
      once("Board", boardScreen, { press: "b" }),
      waiting > 0 && once("End turn", () => play("end_turn"), { press: "e" })),
    h("div", { class: "buttons" }, fleets,
      waiting ? once("Fire", () => fireScreen(), { press: "f", look: "primary big" }) : once("End turn", () => play("end_turn"), { press: "e", look: "primary big" })),
  ];
}

function lastAction() {
  const { last, ships } = game.view, beats = last?.beats ?? [];
  return [sheet(last?.ship ?? ships[0].index), beats.length > 0 && h("ol", { class: "log panel", "aria-label": "What happened" }, story(beats))];
}

table.home = () => show("fleets", lastAction(), turnPad(false));

table.onview = ({ pending, last }, change) => {
  drawFrame();
  const told = pending || (last?.beats.length && !["undo", "cancel", undefined].includes(change));
  if (!told) return table.home();
  show("told", last.ship === null ? lastAction().slice(1) : lastAction(), pending ? questionPad(pending) : turnPad(true));
  stage.lastElementChild?.scrollTo(0, 1e6);
  stage.scrollTop = stage.scrollHeight;
};

fill(main, bar, roster, stage, pad);
listenForKeys();
table.onview(game.view);
