import { $, act, dialog, get, go, h, post, several, toast } from "./app.js";
import { rename } from "./naming.js";
import "./saved.js";

const reload = () => location.reload();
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

$("#quick-start").addEventListener("click", () => act(async () => go((await post("/api/battle/quick")).url)));

$("#import").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  if (file) act(() => importFile(file)).then(() => (target.value = ""));
});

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
