import { Refusal, act, capital, fill, get, h, post } from "../app.js";
import { id, main } from "../tools.js";

const url = `/api/lab/${id}`;
const [bar, words, heading] = [h("progress", { "aria-label": "Battles fought" }), h("p", { role: "status" }), h("h1")];
const cancel = h("button", { class: "danger", onclick: () => act(async () => draw(await post(`${url}/cancel`))) }, "Cancel");
const waiting = h("section", { class: "panel stack working" }, h("p", { class: "eyebrow" }, "In the lab"), heading, bar, words,
  h("p", { class: "muted" }, "You can leave this page: the run goes on, and its report is kept. Cancelling reports on the battles so far."), h("div", null, cancel));
const again = () => h("a", { class: "button", href: `/lab?from=${id}` }, "Change and run again");
let first = null, finished = false;

function drawProgress({ done, expected, ahead, cancelled }) {
  if (done) first ??= { done, at: performance.now() };
  const left = first && done > first.done ? Math.ceil((expected - done) * (performance.now() - first.at) / (done - first.done) / 1000) : null;
  if (expected) Object.assign(bar, { max: expected, value: done });
  cancel.disabled = cancelled;
  words.textContent = cancelled ? "Stopping, and writing the report…" : ahead ? `Waiting, with ${ahead} ahead of it.` : !done ? "Starting…"
    : `${done.toLocaleString("en")} of about ${expected.toLocaleString("en")} battles${left === null ? "" : `, ${left < 90 ? `${left} s` : `${Math.round(left / 60)} min`} to go`}.`;
}

function draw({ title, progress, error, stopped }) {
  if (finished) return;
  heading.textContent = title;
  finished = !progress;
  if (progress) return (waiting.isConnected || fill(main, waiting), drawProgress(progress));
  if (error) return fill(main, h("section", { class: "panel stack working" }, heading, h("p", { class: "notice bad", role: "alert" }, `No result. ${capital(error)}.`), h("div", null, again())));
  fill(main,
    h("header", { class: "row" }, h("div", { class: "row grow" }, heading, stopped && h("span", { class: "tag bad" }, "stopped early")), again(),
      h("a", { class: "button", href: `${url}/report?save=true` }, "Save the report")),
    h("iframe", { title: "The report", src: `${url}/report`, sandbox: "allow-scripts" }));
}

while (!finished) {
  try {
    draw(await get(url));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    words.textContent = capital(error.message);
    if (error.status === 404) break;
  }
  await new Promise((resolve) => setTimeout(resolve, 400));
}
