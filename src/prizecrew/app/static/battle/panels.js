// What the decision panel shows when there is no question: a `title`, `words`, `controls` and `buttons`.

import { go, h, several } from "../app.js";
import { campaignLink, once } from "../live/controls.js";
import { place } from "../place.js";
import { table } from "../tools.js";
import { invite } from "./briefing.js";
import { standings } from "./goals.js";
import { emblem } from "./hulls.js";
import { game } from "./seat.js";

const main = (label, action) =>
  once(label, action, { id: "commit", look: "primary big", "data-key": "commit", press: "enter" });

export const replaying = (page) => ({
  title: page.replayed ? `Replay: turn ${page.replayed}` : "Replay: deployment",
  words: "The map, sheets and log show that turn as it ended. Nothing here changes the game.",
  buttons: main("Back to the present", () => page.replay(null)),
});

/** It is lifted from another place, and by another key, than the one that has just sealed the orders before. */
export const curtain = (page) => ({
  title: `Over to ${game.view.sides[game.view.side]}`,
  words: "Orders are secret. The other player should look away now.",
  controls: [
    once("We are ready", () => page.lift(), { look: "primary big", press: "r" }),
    h("button", { class: "quiet", onclick: invite }, "Not at this screen? Invite them"),
  ],
});

export function waiting() {
  const { sides, side, plots } = game.view;
  return {
    title: `Waiting for ${sides[1 - side]}`,
    words: plots.length
      ? "Your orders are sealed. They will not be seen until the ships move."
      : "It is their turn to decide.",
    controls: h("div", { class: "sonar", "aria-hidden": "true" }),
  };
}

export function undoAsked() {
  const { sides, side, wants_undo } = game.view;
  const reply = (label, agreed) => once(label, () => game.send("agree", { agreed }), { look: "big" });
  if (wants_undo === side) {
    const words = `Waiting for ${sides[1 - side]} to agree.`;
    return { title: "Undo needs you both", words, buttons: reply("Never mind", false) };
  }
  return {
    title: `${sides[wants_undo]} asks to undo`,
    words: "Their last decision would be taken back, and all that followed from it.",
    buttons: [reply("Allow the undo", true), reply("Refuse", false)],
  };
}

async function again() {
  await game.send("rematch");
  if (game.view.rematch) await go(game.view.rematch);
}

/** Nothing here takes the big button's place or its key, so one tap or Enter too many leaves the result showing. */
export function result() {
  const { result, sides, side, mode, now, rematch, past } = game.view;
  const won = result.winner === side ? "Victory" : "Defeat";
  const verdict = result.winner === null ? "A draw" : mode === "screen" ? `${sides[result.winner]} wins` : won;
  const rounded = (value) => Math.round(value).toLocaleString();
  const row = (label, pair) =>
    h("tr", null, h("th", null, label), several("td", { class: "number" }, pair.map(rounded)));
  const headings = [h("td"), several("th", { class: "number" }, sides)];
  const fate = (ship) =>
    h(
      "div",
      { class: "row" },
      emblem(ship),
      h("span", { class: "grow" }, ship.name),
      h("span", { class: "muted" }, ship.status === "in play" ? `hull ${ship.hull.join(" of ")}` : ship.status),
    );
  return {
    title: "The battle is over",
    controls: [
      h("p", { class: "verdict" }, verdict),
      h("p", { class: "muted" }, past.get(now.turn)?.log.at(-1)?.lines[0].text, ` ${result.by_losses}`),
      standings(now),
      game.view.from_campaign && !place.here().pathname.startsWith("/seat/") && campaignLink(""),
      !game.view.from_campaign && once(rematch ? "On to the return match" : "Swap sides and play again", again),
      table(headings, [
        row("Kills", result.kills),
        row("Prizes taken", result.prizes),
        row("Points lost", result.points_lost),
        result.on_points && row("Victory points", result.victory_points),
      ]),
      h("div", { class: "fates" }, now.ships.map(fate)),
    ],
  };
}
