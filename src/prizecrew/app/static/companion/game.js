// The companion's page: the fleets, the stage with its sheets, and the pad.
import { act, fill, get, h, meter, patch, several } from "../app.js";
import { barButton, drawPad, homeLink, logDialog, once } from "../live/controls.js";
import { beatItems } from "../log.js";
import { main } from "../tools.js";
import { boardScreen } from "./board.js";
import { fireScreen } from "./fire.js";
import { nextRoll, questionPad } from "./questions.js";
import { shipScreen } from "./ship.js";
import { strikeScreen } from "./strike.js";
import { game, open, screen, sheet, url } from "./table.js";
import { endingPad, turnPad } from "./turn.js";
import { correctGame, correctSystem } from "./umpire.js";

const FORMS = { fire: fireScreen, strike: strikeScreen, board: boardScreen };

const bar = h("header", { class: "bar" });
const roster = h("section", { class: "stage roster", "aria-label": "The fleets" });
const stage = h("section", { class: "stage sheet", onclick: touchSheet });
const pad = h("section", { class: "pad", "aria-label": "What to do" });
const happened = h("ol", { class: "log panel", "aria-label": "What happened" });

const story = (beats) => beatItems(`${url}/rules`, beats);

function touchSheet({ target }) {
  const slot = main.dataset.screen === "ship" && target.closest("[data-slot]")?.dataset.slot;
  if (slot) correctSystem(game.view.ships[screen().ship], slot);
}

function shipCard(ship) {
  const { groups, pending } = game.view;
  const flying = groups.filter((group) => group.ship === ship.index && group.flying).length;
  const notes = [ship.armour && `armour ${ship.armour}`, ship.out && `${ship.out} out`, flying && `${flying} flying`];
  const tags = [
    ...several("span", { class: "tag bad" }, ship.tags),
    ...several("span", { class: "tag" }, [...ship.lines, ...ship.ordnance]),
  ];
  return h(
    "button",
    {
      class: `card vessel ${ship.in_play ? "" : "gone"}`,
      "data-key": `ship ${ship.index}`,
      disabled: Boolean(pending),
      onclick: () => open("ship", ship.index),
    },
    h(
      "span",
      { class: "row" },
      h("strong", null, ship.name),
      ship.in_play && ship.fired && h("span", { class: "tag" }, "fired"),
      h("small", { class: "muted grow number" }, notes.filter(Boolean).join(" · ")),
      h("span", null, `${ship.hull_shown}/${ship.boxes}`),
    ),
    meter(ship.hull_shown / ship.boxes, `hull ${ship.hull_shown} of ${ship.boxes}`),
    tags.length > 0 && h("span", { class: "row tags" }, tags),
    ship.inert && h("small", { class: "muted" }, ship.inert),
  );
}

async function showLog() {
  const steps = await act(() => get(`${url}/log`));
  if (!steps) return;
  const list = h(
    "ol",
    { class: "log", tabindex: 0 },
    steps.map(({ turn, beats }, at) => [
      turn !== steps[at - 1]?.turn && h("li", { class: "eyebrow" }, `Turn ${turn}`),
      story(beats),
    ]),
    !steps.length && h("li", { class: "muted" }, "Nothing has happened yet."),
  );
  logDialog(list, "game", h("a", { class: "button small", href: `${url}/sheets` }, "Print the sheets"));
  list.scrollTop = list.scrollHeight;
}

function drawFrame() {
  const { outcome, over, turn, initiative, initiative_known, sides, score, ships, last, pending } = game.view;
  const standing = initiative_known
    ? `${sides[initiative].name} has the initiative`
    : sides.map(({ name }) => name).join(" against ");
  patch(
    bar,
    homeLink(),
    h("h1", null, `Turn ${turn}`),
    h("span", { class: "grow" }, over ? outcome : standing),
    barButton("Undo", "undo", "u", () => game.enter("undo"), !game.mayUndo(last)),
    barButton("Log", "log", "l", showLog),
    barButton("Umpire", "pencil", "m", correctGame, Boolean(pending)),
  );
  patch(
    roster,
    sides.map(({ name, points, lost }, side) =>
      h(
        "div",
        { class: `stack fleet side-${side}` },
        h(
          "div",
          { class: "row spread" },
          h("h2", null, name),
          h("small", { class: "muted" }, lost ? `${lost} of ${points} points lost` : `${points} points`),
        ),
        score && h("small", { class: "score" }, `${Math.round(score[side])} victory points`),
        ships.filter((ship) => ship.side === side).map(shipCard),
      ),
    ),
  );
}

/** A form stays up while another device is in the middle of an action, though it cannot be sent until that ends. */
function showing() {
  const { pending, last } = game.view;
  const { name } = screen();
  if (name in FORMS) {
    const shown = FORMS[name](screen());
    const elsewhere =
      pending &&
      h(
        "p",
        { class: "notice row" },
        h("span", { class: "grow" }, `Another device is at: ${pending.text}`),
        once("Join in", () => open("told"), { look: "small" }),
      );
    return { name, stage: shown.stage, pad: [elsewhere, shown.pad] };
  }
  if (name === "ship" && !pending) return { name, ...shipScreen(screen()) };
  const told = Boolean(pending) || name === "told";
  const controls = pending ? questionPad(pending) : name === "ending" ? endingPad() : turnPad(told);
  return {
    name: told ? "told" : "fleets",
    stage: [!(told && last?.ship === null) && sheet(last?.ship ?? 0), last?.beats.length > 0 && happened],
    pad: controls,
  };
}

/** A ship that has been chosen is brought into its row's view, once. */
let chosen = new Set();

function revealChosen() {
  const now = new Set(pad.querySelectorAll(".ships [aria-pressed=true]"));
  for (const chip of now) if (!chosen.has(chip)) chip.scrollIntoView({ block: "nearest", inline: "nearest" });
  chosen = now;
}

let drawn = null;

function draw() {
  drawFrame();
  const shown = showing();
  const staged = [shown.stage].flat().filter(Boolean);
  if (main.dataset.screen !== shown.name) pad.scrollTop = stage.scrollTop = 0;
  main.dataset.screen = shown.name;
  if (staged.length !== stage.children.length || staged.some((node, at) => node !== stage.children[at])) {
    fill(stage, staged);
  }
  drawPad(pad, game, shown.pad);
  revealChosen();
  if (drawn === game.view) return;
  drawn = game.view;
  fill(happened, story(game.view.last?.beats ?? []));
  if (shown.name === "told") happened.scrollTop = stage.scrollTop = 1e6;
}

function arrive({ pending, last, turn }, was, change) {
  const at = screen();
  if (change) at.name = pending || (last?.beats.length && !["undo", "cancel"].includes(change)) ? "told" : "fleets";
  else if (at.name === "ending" && turn !== was?.turn) at.name = "fleets";
  else if (pending && at.name === "fleets") at.name = "told";
  nextRoll(change);
}

fill(main, bar, roster, stage, pad);
game.start({ arrive, draw });
