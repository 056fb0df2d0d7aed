import { act, capital, dialog, fill, get, go, h, post, Refusal } from "../app.js";
import { saveBlob } from "../files.js";
import { place } from "../place.js";
import { shareButton } from "../sharing.js";
import { create } from "../shipyard/sending.js";
import { id, main } from "../tools.js";

/** With the house rules that it was found under. */
async function openDesign({ ship }) {
  const { rules } = await get(`/api/lab/${id}/asked`);
  await create({ text: ship, house: rules.house });
}

const openScenario = (text) => act(async () => go((await post("/api/scenarios", { text })).url));

async function showFix({ name, sentence, rules }, rank) {
  const content = [h("p", null, sentence), h("pre", { class: "mono rules-file", tabindex: 0 }, rules)];
  const chosen = await dialog(name, content, [
    ["Use in the lab", "use", "primary"],
    ["Save the file", "save"],
    ["Close", ""],
  ]);
  if (chosen === "use") await go(`/lab?from=${id}&fix=${rank}`);
  const download = `${name.toLowerCase().replace(" ", "-")}.toml`;
  if (chosen === "save") saveBlob(new Blob([rules]), download);
}

const POLL_MS = 400;
const LEAVING =
  "You can leave this page: the run goes on, and its report is kept. " + "Cancelling reports on the battles so far.";

const url = `/api/lab/${id}`;
const heading = h("h1");
const bar = h("progress", { "aria-label": "Battles fought" });
const words = h("p", { role: "status" });
const stop = () => act(async () => draw(await post(`${url}/cancel`)));
const cancel = h("button", { class: "danger", onclick: stop }, "Cancel");
const waiting = h(
  "section",
  { class: "panel stack working" },
  h("p", { class: "eyebrow" }, "In the lab"),
  heading,
  bar,
  words,
  h("p", { class: "muted" }, LEAVING),
  h("div", null, cancel),
);
const again = h("a", { class: "button", href: `/lab?from=${id}` }, "Change and run again");
let first = null;
let finished = false;

function timeLeft({ done, expected }) {
  first ??= { done, at: performance.now() };
  if (done <= first.done) return "";
  const seconds = Math.ceil(((expected - done) * (performance.now() - first.at)) / (done - first.done) / 1000);
  return seconds < 90 ? `, ${seconds} s to go` : `, ${Math.round(seconds / 60)} min to go`;
}

function progressWords(progress) {
  const { done, expected, ahead, cancelled } = progress;
  if (cancelled) return "Stopping, and writing the report…";
  if (ahead) return `Waiting, with ${ahead} ahead of it.`;
  if (!done) return "Starting…";
  return `${done.toLocaleString("en")} of about ${expected.toLocaleString("en")} battles${timeLeft(progress)}.`;
}

function drawProgress(progress) {
  if (!waiting.isConnected) fill(main, waiting);
  if (progress.expected) Object.assign(bar, { max: progress.expected, value: progress.done });
  cancel.disabled = progress.cancelled;
  words.textContent = progressWords(progress);
}

/** A button for each thing that a search found. */
const offer = (label, things, take) =>
  h(
    "div",
    { class: "row offers", role: "group", "aria-label": label },
    h("span", { class: "muted" }, label),
    things.map((thing, rank) => h("button", { class: "small", onclick: () => take(thing, rank) }, thing.name)),
  );

function draw({ title = heading.textContent, progress, error, stopped, designs, candidates, scenario_file }) {
  if (finished) return;
  heading.textContent = title;
  finished = !progress;
  if (progress) return drawProgress(progress);
  if (error) {
    const why = h("p", { class: "notice bad", role: "alert" }, `No result. ${capital(error).replace(/\.$/, "")}.`);
    return fill(main, h("section", { class: "panel stack working" }, heading, why, h("div", null, again)));
  }
  const report = h("iframe", { title: "The report", sandbox: "allow-scripts" });
  place.embed(report, `${url}/report`);
  fill(
    main,
    h(
      "header",
      { class: "row" },
      h("div", { class: "row grow" }, heading, stopped && h("span", { class: "tag bad" }, "stopped early")),
      again,
      h("a", { class: "button", href: `${url}/report?save=true` }, "Save the report"),
      shareButton(() => ({ saved: id }), "Share the question"),
    ),
    designs && offer("Open in the shipyard", designs, (design) => act(() => openDesign(design))),
    candidates && offer("Take its rules", candidates, showFix),
    scenario_file &&
      offer("The scenario as changed", [{ name: "Open in the editor" }], () => openScenario(scenario_file)),
    report,
  );
}

while (!finished) {
  try {
    draw(await get(url));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    draw({ error: error.message });
  }
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
