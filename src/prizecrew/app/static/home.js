import { $, act, dialog, fill, get, go, h, post, several, toast, whyRefused } from "./app.js";
import { rename } from "./naming.js";
import { place } from "./place.js";
import { showSaved } from "./saved.js";
import { askForLink, openLink } from "./sharing.js";

const { reload } = place;
const tell = (title, lines) => dialog(title, h("ul", { class: "told stack" }, several("li", null, lines)));

async function importFile(file) {
  const note = toast("Importing…", "", true);
  const { url, lines } = await post("/api/import", file).finally(() => note.remove());
  if (url) return go(url);
  await tell("Import", lines);
  reload();
}

/** The browser saves the file meanwhile. */
async function checkExport() {
  const { damaged, lines } = await get("/api/everything/check", { patience: 0 });
  if (damaged.length) tell("Export", lines);
  else toast(lines[0]);
}

async function remove(row) {
  const { id, revision } = row.dataset;
  const { dependants } = await get(`/api/saved/${id}/dependants`);
  const keepers = dependants.length === 1 ? "This fleet keeps" : "These fleets keep";
  const about = [
    h("p", null, h("strong", null, $("strong", row).textContent)),
    h("p", { class: "muted" }, $("small", row).cloneNode(true)),
    dependants.length > 0 && h("p", null, `${keepers} it as it is now: ${dependants.join(", ")}.`),
  ];
  if (
    !(await dialog("Delete for good?", about, [
      ["Keep it", ""],
      ["Delete", "delete", "danger"],
    ]))
  )
    return;
  await post(`/api/saved/${id}/delete`, { revision: Number(revision) });
  reload();
}

const follow = (link) => link && openLink(link).catch((error) => tell("That cannot be opened", [whyRefused(error)]));

/** The link leaves the address, so that a reload does not offer it again. */
function takeSharedLink() {
  const address = place.here();
  const link = address.hash;
  if (!link.startsWith("#open=")) return;
  address.hash = "";
  place.replace(address);
  follow(link);
}

/** A page that was shown before the app had started lacks what is saved. */
async function readStore() {
  const page = new DOMParser().parseFromString(await (await place.send("/")).text(), "text/html");
  for (const part of ["#store", "#saved"]) $(part).replaceWith($(part, page));
  showSaved();
}

async function tellHowKept() {
  const { offline, lasting } = await place.kept();
  fill(
    $("#kept"),
    offline
      ? "Prize Crew now works with no network. "
      : "This browser cannot keep Prize Crew for use with no network. ",
    lasting
      ? "Games are kept on this device, until you clear the browser's data."
      : "Games are kept on this device, but the browser may clear them if it runs short or you stay away. " +
          "Add Prize Crew to your home screen, and export what you value.",
  );
}

for (const [button, url] of [
  ["#quick-start", "/api/battle/quick"],
  ["#first-game", "/api/battle/lesson"],
]) {
  $(button).addEventListener("click", () => act(async () => go((await post(url)).url)));
}
takeSharedLink();
addEventListener("hashchange", takeSharedLink);

function importChosen() {
  const [file] = $("#import").files;
  // Emptied at once, so that Back cannot bring the file again.
  $("#import").value = "";
  if (file) act(() => importFile(file));
}

function listen() {
  $("#import").addEventListener("change", importChosen);
  // A file may have been chosen while this script was on its way.
  importChosen();
  $("#open-link").addEventListener("click", () => askForLink().then(follow));
  $("#export-everything")?.addEventListener("click", () => act(checkExport));
  $("#damage button")?.addEventListener("click", () => act(() => post("/api/store/dismiss").then(reload)));
  for (const row of document.querySelectorAll(".saved [data-id]")) {
    $("[data-delete]", row).addEventListener("click", () => act(() => remove(row), reload));
    $("[data-rename]", row)?.addEventListener("click", () =>
      act(async () => {
        if (await rename(row.dataset.id)) reload();
      }),
    );
  }
  if (place.onDevice) tellHowKept();
}

if ($("#saved[aria-busy]")) readStore().then(listen);
else listen();
