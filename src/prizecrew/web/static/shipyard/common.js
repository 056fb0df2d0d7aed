// Making, saving and sending out designs and fleets.
import { Refusal, act, capital, dialog, fill, get, go, h, latest, post, toast } from "../app.js";

export const create = (details) => act(async () => {
  const { url, notices } = await post("/api/shipyard", details);
  if (notices.length) await dialog("Changed on the way in", h("ul", null, notices.map((notice) => h("li", null, notice))), [["Open it", ""]]);
  await go(url);
});

export function sendOut(ref) {
  const link = (query, label, about) => h("a", { class: "card", href: `/api/shipyard/export/${ref}?${query}` },
    h("strong", null, label), h("span", { class: "muted" }, about));
  return [
    h("button", { type: "button", onclick: () => dialog("Print", [
      link("to=pdf&paper=A4", "A4", "Sheets with order logs, as a PDF"),
      link("to=pdf&paper=Letter", "US Letter", "The same, on the shorter page")]) }, "Print"),
    h("button", { type: "button", onclick: () => dialog("Export", [
      link("to=toml", "Prize Crew file", "Opens here and on the command line"),
      link("to=ftlibship", "ftLibShip JSON", "For ftShipBuilder"),
      link("to=link", "Share link", "The query to put after the builder's address")]) }, "Export"),
  ];
}

export const stat = (figure, label) => h("div", null, h("span", { class: "figure" }, figure.toLocaleString("en")), h("small", null, label));

export const remarks = ({ errors, warnings }) => [
  errors.map((text) => h("p", { class: "notice bad" }, h("strong", null, "Not legal: "), text)),
  warnings.map((text) => h("p", { class: "notice muted" }, h("strong", null, "Note: "), text)),
  !errors.length && h("p", { class: "notice good" }, h("strong", null, "Legal"), ", and ready to play."),
];

/** Every change to `draft` is saved by `changed()`. `drawForm` and `drawSurvey` show it and what it comes to. */
export async function openEditor(url, drawForm, drawSurvey) {
  const editor = await get(url);
  let history = [JSON.stringify(editor.draft)];
  const status = h("span", { class: "muted", role: "status" }, "Saved");
  const undo = h("button", { disabled: true, onclick: () => {
    if (JSON.stringify(editor.draft) === history.at(-1)) history.pop();
    editor.draft = JSON.parse(history.at(-1));
    editor.changed(true);
  } }, "Undo");
  let unsaved = false;
  const save = latest(async () => {
    const sent = JSON.stringify(editor.draft);
    try {
      editor.survey = await post(url, { ...editor.draft, revision: editor.survey.revision });
      if (sent !== history.at(-1)) history.push(sent);
      unsaved = sent !== JSON.stringify(editor.draft);
      if (!unsaved) (fill(status, "Saved"), drawSurvey());
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(status, h("strong", { class: "bad" }, `Not saved: ${error.message}`));
      if (error.status === 409) {
        toast(capital(error.message), "bad");
        Object.assign(editor, await get(url));
        [history, unsaved] = [[JSON.stringify(editor.draft)], false];
        fill(status, "Saved");
        editor.draw();
      }
    }
    undo.disabled = history.length < 2 && !unsaved;
  });
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  return Object.assign(editor, {
    status,
    undo,
    draw: () => (drawForm(), drawSurvey()),
    changed(redraw = false) {
      unsaved = true;
      fill(status, "Saving…");
      if (redraw) drawForm();
      save();
    },
  });
}
