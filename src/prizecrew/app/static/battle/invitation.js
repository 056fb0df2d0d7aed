import { $, act, go, post } from "../app.js";
import { place } from "../place.js";

$("#sit").addEventListener("click", () => act(async () => go((await post(place.here().pathname)).url)));
