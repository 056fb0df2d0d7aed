// The log of the turns on show.

import { $, die, fill, h, several } from "../app.js";
import { beatItems } from "../log.js";
import { api, game } from "./seat.js";

const BEATS_SHOWN = 150;
const CAPTION_MS = 5000;

let fading = null;

/** Where the log is out of sight, the dice of the shot that just happened show over the map for a while. */
export function announce(beats) {
  const beat = beats.find(({ lines, events }) => events.length && lines.some((line) => line.dice.length));
  const dice = beat?.lines.flatMap((line) => line.dice).map((each) => die(each.face, each));
  fill($("#latest"), beat && [beat.lines[0].text, h("span", { class: "dice" }, dice)]);
  clearTimeout(fading);
  fading = setTimeout(() => fill($("#latest")), CAPTION_MS);
}

export function tell(turns, limit = BEATS_SHOWN) {
  const story = $("#story");
  const told = turns.filter(({ turn }) => turn > 0);
  let skip = Math.max(0, told.reduce((sum, { log }) => sum + log.length, 0) - limit);
  fill(
    story,
    skip > 0 &&
      h("button", { class: "small quiet", onclick: () => tell(turns, Infinity) }, `Show ${skip} earlier entries`),
    told.map(({ turn, log }) => {
      const shown = log.slice(skip);
      skip = Math.max(0, skip - log.length);
      return (
        shown.length > 0 && [h("h3", null, `Turn ${turn}`), h("ol", { class: "log" }, beatItems(`${api}/rules`, shown))]
      );
    }),
  );
  const { scenario, terms } = game.view;
  if (!story.hasChildNodes()) fill(story, h("h3", null, scenario), several("p", { class: "muted" }, terms));
}

/** To the news, or for a replay to the start. */
export function scrollStory(replaying) {
  const story = $("#story");
  const news = $(".fresh", story)?.offsetTop ?? story.scrollHeight;
  story.scrollTop = !replaying && $(".beat", story) ? news - 34 : 0;
}
