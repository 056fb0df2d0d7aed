// The list of scenarios, from which one is made, copied or opened.
import { $, act, go, post } from "../app.js";
import { textFile } from "../pickers.js";

const create = (from) => act(async () => go((await post("/api/scenarios", from)).url));

for (const button of document.querySelectorAll("[data-like]")) {
  button.addEventListener("click", () => create({ like: button.dataset.like }));
}
$("#opening").append(textFile("Open a file", (text) => create({ text })));
