// What the design, fleet and scenario editors share: every edit is saved, and only what is true of the screen is shown.

import { capital, dialog, fill, get, h, latest, post, Refusal, toast, whyRefused } from "../app.js";
import { notes } from "../fleet-box.js";
import { spaced } from "../pickers.js";
import { place } from "../place.js";
import { kept } from "../starting.js";
import { main } from "../tools.js";
import { merged, same } from "./merge.js";

// The figures of the last save stay this long after an edit, so that a quick answer replaces them without a flicker.
const GRACE_MS = 250;
const [, section] = place.here().pathname.split("/");

export const remarks = ({ errors, warnings }) => [
  notes(errors, "Not legal", "bad"),
  notes(warnings, "Note", "muted"),
  !errors.length && h("p", { class: "notice good" }, h("strong", null, "Legal"), ", and ready to play."),
];

/** In the totals, which on a phone are all that can be seen of the remarks. */
export const verdict = ({ errors }) => errors.length > 0 && h("span", { class: "tag bad" }, "not legal");

function numberFault() {
  for (const input of main.querySelectorAll("input[type=number]")) {
    const name = `“${input.getAttribute("aria-label")}”`;
    if (input.value === "" || !Number.isSafeInteger(Number(input.value))) return `${name} needs a whole number`;
    if (input.validity.rangeUnderflow) return `${name} must be at least ${input.min}`;
  }
  return null;
}

/** Resolves to the two edits joined, or to null if they clash and the user will not choose. */
async function joined(versions) {
  const clashes = [];
  const withMine = merged(versions, (mine, theirs, name) => {
    const values = Array.isArray(mine) ? "" : `: ${mine ?? "empty"} here, and ${theirs} there`;
    clashes.push(h("li", null, capital(spaced(name)), values));
    return mine;
  });
  if (!clashes.length) return withMine;
  const choice = await dialog(
    "Changed on another device",
    [h("p", null, "This was changed both here and there. All other changes are kept."), h("ul", null, clashes)],
    [
      ["Keep mine", "mine"],
      ["Take theirs", "theirs"],
    ],
  );
  return { mine: withMine, theirs: merged(versions, (_, theirs) => theirs) }[choice] ?? null;
}

/** Call `changed()` after each change to `draft`, which `drawForm` shows. `drawSurvey` shows what it comes to, or is
 *  given null and a panel that says why that is not known. Call `begin` once the page is laid out. */
export async function openEditor(url, drawForm, drawSurvey) {
  const opened = await get(url);
  // `saved` is the draft as it was on this screen at `revision`, `stored` is how the server then held it, and `sent`
  // is a later one that may have arrived.
  const work = kept("edit", {});
  const unsaved = () => Boolean(work.sent) || !same(work.draft, work.saved);
  let survey = null;
  // Each draft that has been on the screen, as text. Undo never takes back another device's change.
  let history = [];
  let lookAgain = false;
  let grace = null;

  function settle({ revision, draft, survey: found }, saved) {
    Object.assign(work, { revision, stored: draft, saved: structuredClone(saved), sent: null });
    survey = found;
  }

  if (!unsaved()) {
    settle(opened, opened.draft);
    work.draft = structuredClone(opened.draft);
  }
  history.push(JSON.stringify(work.saved));

  const status = h("span", { class: "muted", role: "status" });
  const undo = h("button", { onclick: takeBack }, "Undo");
  // These use what is saved, so they wait until that is what the screen shows.
  const outward = h("fieldset", { class: "row outward" });

  function remember() {
    const draft = JSON.stringify(work.draft);
    if (draft !== history.at(-1)) history.push(draft);
    undo.disabled = history.length < 2;
  }

  function takeBack() {
    work.draft = JSON.parse(history.at(-2));
    history.splice(-2);
    changed(true);
  }

  function show(words, settled = false) {
    fill(status, words);
    outward.disabled = !settled;
  }

  const unknown = (...words) => drawSurvey(null, h("div", { class: "panel totals" }, words));

  async function send() {
    const sent = structuredClone(work.draft);
    work.sent = sent;
    settle(await post(url, { ...sent, revision: work.revision }), sent);
  }

  async function takeInOthers(maybeOurs) {
    const now = await get(url);
    const ours = [work.stored, maybeOurs].filter(Boolean);
    const draft = await joined({ mine: work.draft, saved: work.saved, theirs: now.draft, ours });
    if (!draft) throw new Refusal("it was changed on another device; make any edit to choose between them");
    settle(now, now.draft);
    if (same(draft, work.draft)) return;
    work.draft = structuredClone(draft);
    history = [];
    remember();
    drawForm();
    // Whoever was typing carries on at the end of the same box.
    const box = document.activeElement;
    if (box.matches("input")) {
      const { value } = box;
      box.value = "";
      box.value = value;
    }
    toast("This now has the changes that were made on another device.");
  }

  async function step() {
    const earlier = work.sent;
    if (!unsaved()) {
      lookAgain = false;
      return takeInOthers();
    }
    const fault = numberFault();
    if (fault) throw new Refusal(fault);
    try {
      await send();
    } catch (error) {
      if (error.status === 409) return takeInOthers(earlier ?? work.sent);
      work.sent = earlier;
      throw error;
    }
  }

  const save = latest(async () => {
    let tried;
    const endGrace = () => (grace = clearTimeout(grace));
    try {
      while (unsaved() || lookAgain || !survey) {
        tried = structuredClone(work.draft);
        await step();
      }
      endGrace();
      show("Saved", true);
      drawSurvey(survey);
    } catch (error) {
      const why = whyRefused(error);
      // A later edit is about to be tried.
      if (!same(tried, work.draft)) return;
      const words = () => h("strong", { class: "bad" }, `Not saved: ${why}`);
      endGrace();
      show(words());
      unknown(words());
    }
  });

  function changed(redraw = false) {
    remember();
    show("Saving…");
    grace ??= setTimeout(() => unknown("Saving…"), GRACE_MS);
    if (redraw) drawForm();
    save();
  }

  const setter = (holder, key, redraw) => (value) => {
    holder[key] = value;
    changed(redraw);
  };

  function textBox(holder, key, attributes) {
    const oninput = ({ target }) => setter(holder, key)(target.value);
    return h("input", { value: holder[key], maxlength: 80, "data-key": key, oninput, ...attributes });
  }

  function look() {
    if (document.hidden) return;
    lookAgain = true;
    if (!unsaved()) save();
  }
  document.addEventListener("visibilitychange", look);
  addEventListener("focus", look);
  addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());

  return {
    opened,
    changed,
    setter,
    textBox,
    look,
    get draft() {
      return work.draft;
    },
    get revision() {
      return work.revision;
    },
    /** Lays out the page, with `buttons` that use what is saved. */
    begin(heading, buttons, ...content) {
      fill(
        main,
        h(
          "header",
          { class: "row spread" },
          h(
            "div",
            { class: "grow title" },
            h("a", { class: "eyebrow", href: `/${section}` }, capital(section)),
            heading,
            status,
          ),
          h("div", { class: "row actions" }, undo, fill(outward, buttons)),
        ),
        content,
      );
      changed(true);
    },
  };
}
