// The game as this seat sees it.

import { $ } from "../app.js";
import { LiveGame } from "../live/game.js";

export const { api } = $("#table").dataset;
export const game = new LiveGame(api, `${api}/view`);

/** The number of the last turn to have ended. */
export const finishedIn = ({ now, result }) => now.turn - (result ? 0 : 1);
