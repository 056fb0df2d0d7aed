// Naming a game or a lab run. It is no action in the game, so no open page goes stale.

import { capital, dialog, get, h, post, toast, whyRefused } from "./app.js";
import { place } from "./place.js";
import { field } from "./tools.js";

/** Ask for a name and save it. Resolves to the title that the game then has, or to null if nothing was changed. */
export async function rename(id) {
  try {
    const url = `/api/saved/${id}/name`;
    const before = await get(url);
    const after = await askAndSave(url, before);
    if (!after) return null;
    if (place.here().pathname.endsWith(`/${id}`)) document.title = `${after.title} · Prize Crew`;
    return after.title;
  } catch (error) {
    toast(whyRefused(error), "bad");
    return null;
  }
}

/** A name that is refused stays in the box, to be mended. */
async function askAndSave(url, { name, usual, longest }) {
  const box = h("input", { value: name, maxlength: longest, autocomplete: "off", onfocus: () => box.select() });
  const fault = h("p", { class: "notice bad", role: "alert" });
  const hint = h("p", { class: "muted" }, `Without a name, it is listed as “${usual}”.`);
  const form = [field("Name", box), hint, fault];
  while (
    await dialog("Rename", form, [
      ["Save", "save", "primary"],
      ["Cancel", ""],
    ])
  ) {
    try {
      return await post(url, { name: box.value });
    } catch (error) {
      if (error.status !== 400) throw error;
      fault.textContent = capital(error.message);
    }
  }
  return null;
}
