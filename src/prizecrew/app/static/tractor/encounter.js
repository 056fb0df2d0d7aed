// The encounter, and what has been entered so far for the question that it is waiting on.
import { LiveGame } from "../live/game.js";
import { id } from "../tools.js";

export const url = `/api/tractor/${id}`;
export const game = new LiveGame(url);

export const entry = () => game.form("entry", () => ({}));

export const answer = (value) => game.send("answer", { value });

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
