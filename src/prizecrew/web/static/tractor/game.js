import { $, act, capital, dialog, die, fill, get, h } from "../app.js";
import { ruleButton } from "../log.js";
import { ask, barButton, fillPad, ICONS, id, listenForKeys, liveGame, main, once } from "../tools.js";
import { attackPad } from "./attack.js";
import { rule } from "./master.js";
import { powerPanel } from "./power.js";
import { cardsPad, rollPad } from "./rolls.js";

const url = `/api/tractor/${id}`;
const [bar, ships, log, pad] = [h("header", { class: "bar" }), h("section", { class: "stack ships", "aria-label": "Ships" }),
  h("ol", { class: "log panel", "aria-label": "What happened", tabindex: 0 }), h("section", { class: "pad", "aria-label": "What to do" })];
const game = Object.assign(await liveGame(url, draw), { url, drawShips });

const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const card = (text) => h("b", { class: `playing ${/[HD]$|^Red/.test(text) ? "red" : ""}` }, text.replace(/[SHDC]$/, (suit) => SUITS[suit]));

const story = (events) => events.map(({ round, text, rule, faces, minor, grave }, at) => [
  round !== events[at - 1]?.round && h("li", { class: "eyebrow" }, `Round ${round}`),
  h("li", { class: `line ${minor ? "minor" : grave ? "grave" : "heading"}` }, rule ? ruleButton("/api/tractor/rules", rule) : null, text,
    faces.length > 0 && h("div", { class: "roll" }, faces.map((face) => die(face, { sides: 0 })))),
]);

/** `shot` is the group that is being weighed, if any. */
function drawShips(shot) {
  const { targets, cards, bennies, in_focus } = game.view, focus = shot?.target ?? in_focus;
  fill(ships, targets.map((target) => powerPanel(target, target.name === focus, shot)),
    h("div", { class: "row holdings" },
      cards.map(([name, held]) => h("span", null, card(held), ` ${name}`)),
      bennies.filter(([, count]) => count).map(([who, count]) =>
        h("span", { role: "img", "aria-label": `Bennies of ${who}: ${count}` }, h("b", { class: "benny", title: "Bennies" }, count), ` ${who}`))));
  $(".focus", ships).scrollIntoView({ block: "nearest" });
}

function choicesPad({ kind, text, choices, suggested }) {
  const sorted = [...choices].sort((one, other) => (one.id === suggested) - (other.id === suggested));
  return [ask(text), sorted.map(({ id, label }) =>
    once(kind === "benny" && id === "yes" ? "Spend a Benny" : capital(label), () => game.send("answer", { value: id }), id === suggested ? { look: "primary big", press: "enter" } : {}))];
}

async function showLog() {
  const events = await act(() => get(`${url}/log`));
  if (!events) return;
  dialog("Log", [h("ol", { class: "log", tabindex: 0 }, story(events)),
    h("div", null, h("a", { class: "button small", href: `/api/saved/${id}/export` }, "Export the encounter"))]);
}

function draw({ title, round, pending, can_undo, events, attackers }) {
  fill(bar, h("h1", null, `Round ${round}`), h("span", { class: "grow" }, title),
    barButton("Undo", ICONS.undo, "u", () => game.send("undo"), !can_undo),
    barButton("Log", ICONS.log, "l", showLog),
    barButton("Game master", ICONS.pencil, "m", () => rule(game), !pending));
  drawShips();
  fill(log, events.length ? story(events) : attackers.map(({ about }) => h("li", { class: "line" }, about)));
  const padFor = { attack: attackPad, roll: rollPad, cards: cardsPad }[pending?.kind] ?? choicesPad;
  fillPad(pad, pending ? padFor(pending, game) : [ask("The encounter is over."), h("a", { class: "button", href: "/tractor" }, "Start another")]);
  log.scrollTop = log.scrollHeight;
}

fill(main, bar, h("div", { class: "stage" }, ships, log), pad);
new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log);
listenForKeys();
draw(game.view);
