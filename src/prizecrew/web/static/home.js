import { $, act, dialog, go, h, post } from "./app.js";

$("#quick-start").addEventListener("click", () => act(async () => go((await post("/api/battle/quick")).url)));

$("#import").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  if (file) act(async () => go((await post("/api/import", file)).url)).then(() => (target.value = ""));
});

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dataset.changed * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

for (const button of document.querySelectorAll("[data-delete]")) {
  const { delete: id, revision, title } = button.dataset;
  button.addEventListener("click", async () => {
    const choices = [["Keep it", ""], ["Delete", "delete", "danger"]];
    if (!(await dialog("Delete for good?", h("p", null, title), choices))) return;
    await act(async () => {
      await post(`/api/saved/${id}/delete`, { revision: Number(revision) });
      location.reload();
    }, () => location.reload());
  });
}
