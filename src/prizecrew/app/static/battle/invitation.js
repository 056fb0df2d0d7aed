import { place } from "../place.js";
import { $, act, go, post } from "../app.js";

$("#sit").addEventListener("click", () => act(async () => go((await post(place.here().pathname)).url)));
