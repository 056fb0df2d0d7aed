// For the pages that list what is saved: times on this device's clock, and a warning that goes when its cause does.

import { $, get } from "./app.js";

const RECHECK_MS = 3000;
const [full, hour] = [{ dateStyle: "medium", timeStyle: "short" }, { timeStyle: "short" }].map(
  (style) => new Intl.DateTimeFormat([], style),
);

function when({ begun, changed }) {
  const [first, last] = [new Date(begun * 1000), new Date(changed * 1000)];
  if (!begun) return `Saved ${full.format(last)}`;
  if (full.format(first) === full.format(last)) return `Begun ${full.format(first)}`;
  const sameDay = first.toDateString() === last.toDateString();
  return `Begun ${full.format(first)}, saved ${(sameDay ? hour : full).format(last)}`;
}

async function watch(warning) {
  const { trouble } = await get("/api/store");
  if (!trouble) return warning.remove();
  $("span", warning).textContent = trouble;
  setTimeout(watch, RECHECK_MS, warning);
}

export function showSaved() {
  for (const time of document.querySelectorAll("time[data-changed]")) time.textContent = when(time.dataset);
  if ($("#cannot-save")) setTimeout(watch, RECHECK_MS, $("#cannot-save"));
}

showSaved();
