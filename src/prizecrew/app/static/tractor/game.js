// The tractor console's page: the ships' Power, the log, and the pad.
import { $, act, capital, dice, fill, get, h, patch } from "../app.js";
import { ask, barButton, drawPad, hint, homeLink, logDialog, once } from "../live/controls.js";
import { ruleButton } from "../log.js";
import { main } from "../tools.js";
import { attackPad, shotInHand } from "./attack.js";
import { answer, entry, game, url } from "./encounter.js";
import { rule, shipSheet, showOdds } from "./master.js";
import { shipPanel } from "./power.js";
import { cardsPad, rollPad } from "./rolls.js";

const PADS = { attack: attackPad, roll: rollPad, cards: cardsPad };

const bar = h("header", { class: "bar" });
const ships = h("section", { class: "stack ships", "aria-label": "Ships" });
const log = h("ol", { class: "log panel", "aria-label": "What happened", tabindex: 0 });
const pad = h("section", { class: "pad", "aria-label": "What to do" });

const story = (events) =>
  events.map(({ round, text, rule, faces, minor, grave }, at) => [
    round !== events[at - 1]?.round && h("li", { class: "eyebrow" }, `Round ${round}`),
    h(
      "li",
      { class: `line ${minor ? "minor" : grave ? "grave" : "heading"}` },
      rule ? ruleButton("/api/tractor/rules", rule) : null,
      text,
      faces.length > 0 && h("div", { class: "roll" }, dice(faces, 0)),
    ),
  ]);

let inFocus = null;

function drawShips() {
  const { ships: fleet, bennies, in_focus } = game.view;
  const shot = shotInHand();
  const focus = shot?.target ?? in_focus;
  patch(
    ships,
    fleet.map((ship) => shipPanel(ship, ship.name === focus, shot?.mean, () => shipSheet(ship.name))),
    h(
      "div",
      { class: "row holdings" },
      bennies
        .filter(([, count]) => count)
        .map(([who, count]) =>
          h(
            "span",
            { role: "img", "aria-label": `Bennies of ${who}: ${count}` },
            h("b", { class: "benny", title: "Bennies" }, count),
            ` ${who}`,
          ),
        ),
    ),
  );
  main.classList.toggle("crowded", fleet.length > 2 || fleet.every(({ power }) => power !== null));
  main.style.setProperty("--ships", Math.min(fleet.length, 4));
  if (focus !== inFocus) revealFocus();
  inFocus = focus;
}

const revealFocus = () => $(".focus", ships)?.scrollIntoView({ block: "nearest" });

/** The suggestion goes last, under the thumb. */
function choicesPad({ kind, text, choices, suggested, why }) {
  const sorted = choices.toSorted((one, other) => (one.id === suggested) - (other.id === suggested));
  return [
    ask(text),
    why && hint(why),
    sorted.map(({ id, label }) =>
      once(
        kind === "benny" && id === "yes" ? "Spend a Benny" : capital(label),
        () => answer(id),
        id === suggested ? { look: "primary big", press: "enter" } : {},
      ),
    ),
  ];
}

async function showLog() {
  const events = await act(() => get(`${url}/log`));
  if (events) logDialog(h("ol", { class: "log", tabindex: 0 }, story(events)), "encounter");
}

function kept() {
  const names = game.view.ships.filter(({ fields }) => fields.party).map(({ name }) => name);
  return names.length > 0 && hint(`Saved as the scene left it, for the next: ${names.join(", ")}.`);
}

function draw() {
  const { title, round, pending, can_undo } = game.view;
  const between = pending && !["roll", "benny"].includes(pending.kind);
  patch(
    bar,
    homeLink(),
    h("h1", null, `Round ${round}`),
    h("span", { class: "grow" }, title),
    h(
      "button",
      {
        class: "quiet",
        "data-press": "o",
        "aria-label": "Odds",
        title: "Odds (O)",
        disabled: !between,
        onclick: showOdds,
      },
      "%",
      h("span", null, "Odds"),
    ),
    barButton("Undo", "undo", "u", () => game.enter("undo"), !game.mayUndo(can_undo)),
    barButton("Log", "log", "l", showLog),
    barButton("Game master", "pencil", "m", rule, !pending),
  );
  drawPad(
    pad,
    game,
    pending
      ? (PADS[pending.kind] ?? choicesPad)(pending)
      : [ask("The encounter is over."), kept(), h("p", null, h("a", { href: "/tractor" }, "Start another"))],
  );
  drawShips();
}

/** What was half entered outlasts a ruling or a reload that leaves the question as it was. */
function arrive({ round, pending, events, ships: fleet }, _was, change) {
  const asked = JSON.stringify([round, pending?.text, pending?.cannons]);
  const { roll, asked: before } = entry();
  if (asked !== before || (change && change !== "rule")) {
    if (roll && !change) game.overtaken([roll.typed, ...roll.thrown.map(({ face }) => face)]);
    game.forget("entry");
    entry().asked = asked;
  }
  fill(
    log,
    events.length ? story(events) : fleet.map(({ name, about }) => h("li", { class: "line" }, `${name}: ${about}`)),
  );
  log.scrollTop = log.scrollHeight;
}

fill(main, bar, h("div", { class: "stage" }, ships, log), pad);
new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log);
new ResizeObserver(revealFocus).observe(ships);
game.start({ arrive, draw });
