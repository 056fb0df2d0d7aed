// What can be done next in the turn, and ending it.
import { h } from "../app.js";
import { ask, campaignLink, hint, once } from "../live/controls.js";
import { nextToFire, yetToFire } from "./fire.js";
import { jump, raiseShrouds } from "./ship.js";
import { game, open, play } from "./table.js";

const unfired = ({ length }) => `${length} ${length === 1 ? "ship has" : "ships have"} yet to fire.`;

/** Ending the turn uses up a turn of their flight. */
const unmoved = () => (game.view.struck ? [] : game.view.missiles);

const stillFlying = ({ length }) =>
  `${length} ${length === 1 ? "missile in flight" : "missiles in flight"} will attack nothing this turn.`;

/** After an action has been `told`, a phone needs a way back to the fleets. */
export function turnPad(told) {
  const { over, outcome, ships, groups, missiles, struck, initiative_known, results_wait } = game.view;
  const fleets = told && once("Fleets", () => open("fleets"), { press: "escape", look: "phone-only" });
  if (over) {
    return [
      ask(`${outcome}. The game is over.`),
      game.view.from_campaign && campaignLink("primary"),
      h(
        "div",
        { class: "buttons" },
        fleets,
        once("Play on", () => play("correct_game", { play_on: true })),
      ),
    ];
  }
  const waiting = yetToFire();
  const flying = missiles.length > 0 || groups.some((group) => group.flying);
  const ordnance = !struck && (flying || ships.some((ship) => ship.salvos.length));
  const end = () => (unmoved().length ? open("ending") : play("end_turn"));
  const firing = ships.some((ship) => ship.fired);
  const shrouds = !struck && !firing && ships.some((ship) => ship.may_shroud);
  return [
    ask(waiting.length ? unfired(waiting) : "Every ship has fired."),
    h(
      "div",
      { class: "chips phases" },
      !initiative_known && once("Initiative", () => play("initiative"), { press: "i" }),
      shrouds && once("Shrouds", raiseShrouds, { press: "v" }),
      ships.filter((ship) => ship.due_to_jump).map((ship) => once(`Jump: ${ship.name}`, () => jump(ship))),
      ordnance && once("Ordnance", () => open("strike"), { press: "s" }),
      results_wait && firing && once("End fire", () => play("end_fire")),
      once("Board", () => open("board"), { press: "b" }),
      waiting.length > 0 && once("End turn", () => open("ending"), { press: "e" }),
    ),
    h(
      "div",
      { class: "buttons" },
      fleets,
      waiting.length
        ? once("Fire", () => open("fire", nextToFire().index), { press: "f", look: "primary big" })
        : once("End turn", end, { press: "e", look: "primary big" }),
    ),
  ];
}

/** Nothing here is where End turn was, so that no run of taps can end the turn. */
export function endingPad() {
  const [ships, missiles] = [yetToFire(), unmoved()];
  const reasons = [ships.length && unfired(ships), missiles.length && stillFlying(missiles)].filter(Boolean);
  return [
    ask([`End turn ${game.view.turn}?`, ...reasons].join(" ")),
    hint([...ships, ...missiles].map(({ name }) => name).join(", ")),
    h(
      "div",
      { class: "buttons" },
      once("End it anyway", () => play("end_turn"), { press: "y", look: "danger" }),
      once("Not yet", () => open("fleets"), { press: "escape", look: "primary big" }),
    ),
  ];
}
