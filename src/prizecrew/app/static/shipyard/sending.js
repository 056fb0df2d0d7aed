// Making designs and fleets, and sending them out.
import { capital, dialog, download, fill, get, go, h, post, whyRefused } from "../app.js";
import { notes } from "../fleet-box.js";
import { shareButton } from "../sharing.js";

const YOURS = "yard-";

/** Makes a design or a fleet from what a fleet box holds, and opens it. `done` is called in between. */
export async function create(box, done) {
  const { url } = await post("/api/shipyard", box);
  done?.();
  await go(url);
}

/** Each of `files` is [label, url]. None can be saved until what `noticesAt` has to say about them is shown. */
function offer(title, about, files, noticesAt) {
  const notices = h("div", { class: "stack" });
  const refusal = h("p", { class: "notice bad", role: "alert" });
  async function attempt(action, { retry }) {
    buttons.disabled = true;
    fill(refusal);
    try {
      await action();
      buttons.disabled = false;
    } catch (error) {
      fill(refusal, capital(whyRefused(error)));
      buttons.disabled = !retry;
    }
  }
  const buttons = h(
    "fieldset",
    { class: "row" },
    files.map(([label, url]) =>
      h("button", { type: "button", onclick: () => attempt(() => download(url), { retry: true }) }, label),
    ),
  );
  const showNotices = async () => fill(notices, notes((await get(noticesAt)).notices, "Note", "assumed"));
  if (noticesAt) attempt(showNotices, { retry: false });
  return h(
    "section",
    { class: "card offer", "aria-label": title },
    h("p", null, h("strong", null, title), h("span", { class: "muted" }, `: ${about}`)),
    notices,
    refusal,
    buttons,
  );
}

export function sendOut(ref) {
  const url = `/api/shipyard/export/${ref}`;
  const papers = (words = "", query = "") => [
    [`A4${words}`, `${url}?to=pdf&paper=A4${query}`],
    [`US Letter${words}`, `${url}?to=pdf&paper=Letter${query}`],
  ];
  const print = () =>
    dialog("Print", [
      offer("Sheets", "with order logs, as a PDF.", papers()),
      offer("Sheets and rules", "adds a quick reference for these ships.", papers(" with rules", "&reference=true")),
    ]);
  const exportAs = () =>
    dialog("Export", [
      offer("For Prize Crew", "it opens here and on the command line.", [["Prize Crew file", `${url}?to=toml`]]),
      offer(
        "For ftShipBuilder",
        "a link is the query to put after the builder's address.",
        [
          ["ftLibShip JSON", `${url}?to=ftlibship`],
          ["Share link", `${url}?to=link`],
        ],
        `${url}/notices`,
      ),
    ]);
  return [
    h("button", { type: "button", onclick: print }, "Print"),
    h("button", { type: "button", onclick: exportAs }, "Export"),
    ref.startsWith(YOURS) && shareButton(() => ({ saved: ref.slice(YOURS.length) })),
  ];
}
