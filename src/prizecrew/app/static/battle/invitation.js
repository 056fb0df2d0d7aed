import { $, act, go, post } from "../app.js";

$("#sit").addEventListener("click", () => act(async () => go((await post(location.pathname)).url)));
