// Choosing a fleet: text that is typed, and ships that are picked. The server reads both, and the box shows how.
import { capital, fill, h, latest, post, toast, whyRefused } from "./app.js";
import { choices, designGroups, menu, nameOf, refGroup, textFile } from "./pickers.js";
import { linked } from "./starting.js";

const EMPTY = { text: "", picks: [], not_yours: false };
const USUAL = "usual";

const budgets = choices.factions
  .filter(({ code }) => !["Merchant", "ours"].includes(code))
  .map(({ code, title }) => ({
    title,
    fleets: [500, 1000, 2000].map((points) => ({ ref: `${code}:${points}`, name: `${code}, ${points} points` })),
  }));

export const fleetGroups = () => [
  refGroup("Your fleets", choices.fleets),
  refGroup("Campaign rosters", choices.rosters),
  budgets.map((faction) => refGroup(faction.title, faction.fleets)),
];

const pickName = (ref) => budgets.flatMap(({ fleets }) => fleets).find((each) => each.ref === ref)?.name ?? nameOf(ref);

/** What a box holds when one thing has been picked. */
export const picked = (ref) => ({ ...EMPTY, picks: [{ ref, count: 1 }] });

/** The shipyard links to a start form with ?first= and the ref of a fleet. */
export function takeLinkedFleet(fleets) {
  const ref = linked("first");
  if (ref) fleets[0] = picked(ref);
}

/** A link with ?scenario= asks for that one as it is written, so the form takes the values of `asWritten`.
 *  A form may also remember a scenario that has since been deleted or spoilt. */
export function takeLinkedScenario(form, asWritten) {
  const scenario = linked("scenario");
  if (scenario) Object.assign(form, asWritten, { scenario });
  if (Object.hasOwn(choices.scenarios, form.scenario)) return;
  toast("That scenario has been deleted, or is not ready to play.", "bad");
  Object.assign(form, asWritten, { scenario: "meeting" });
}

const takeRules = (detail) => dispatchEvent(new CustomEvent("needs-rules", { detail }));

export const notes = (texts, lead, look = "") =>
  texts.map((text) => h("p", { class: `notice ${look}` }, h("strong", null, `${lead}: `), text));

function readingShown({ error, name, summary, ships, notices, errors, warnings }) {
  if (error) return h("p", { class: "bad" }, capital(error));
  return [
    h("p", null, h("strong", null, summary), name && ` (${name})`, `: ${ships}`),
    notes(errors, "Not legal", "bad"),
    notes(notices, "In reading it", "assumed"),
    notes(warnings, "Note", "muted"),
  ];
}

/** It shows and changes `holder[key]`. While that is null it holds the text of `usual()`, so that only a fleet
 *  which nobody has touched follows the scenario. `terms()` gives the rules and scenario to read it under.
 *  With `importing` it has no menus, and opens a file. */
export function fleetBox({
  label,
  holder,
  key,
  side = 0,
  usual = () => "",
  terms = () => ({}),
  importing = false,
  whenEmpty = "No ships yet.",
}) {
  const held = () => holder[key] ?? { ...EMPTY, text: usual(), not_yours: true };
  const isEmpty = () => !held().text.trim() && !held().picks.length;
  const asked = () => ({ ...held(), ...terms() });
  // What one tap replaced, while it can still be brought back.
  let replaced = null;
  let mark = null;

  const title = h("span", null, label);
  const text = h("textarea", {
    rows: importing ? 4 : 2,
    placeholder: importing ? null : "Type a list, such as troll, 2 gargoyle",
    class: importing && "mono",
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
    oninput: () => change({ text: text.value, not_yours: false }),
  });
  const corner = h("button", { type: "button", class: "small quiet corner", onclick: clearOrUndo });
  const picks = h("ul", { class: "picks" });
  const reading = h("div", { class: "reading", "aria-live": "polite" });

  function change(changes) {
    holder[key] = { ...held(), ...changes };
    replaced = null;
    refresh();
  }

  function replace(content) {
    replaced = { content: holder[key] };
    holder[key] = content;
    refresh();
  }

  function clearOrUndo() {
    if (!replaced) return replace({ ...EMPTY });
    holder[key] = replaced.content;
    replaced = null;
    refresh();
  }

  function add(ref, more = 1) {
    // A budget that was only a suggestion gives way.
    if (!holder[key] && usual().includes(":")) return replace(picked(ref));
    const all = held().picks.some((pick) => pick.ref === ref) ? held().picks : [...held().picks, { ref, count: 0 }];
    const counted = all.map((pick) => (pick.ref === ref ? { ref, count: pick.count + more } : pick));
    change({ picks: counted.filter(({ count }) => count > 0) });
  }

  function pickRow({ ref, count }) {
    const name = pickName(ref);
    const button = (sign, words, more) =>
      h(
        "button",
        {
          type: "button",
          class: "small",
          "aria-label": words,
          "data-key": `${ref} ${more}`,
          onclick: () => add(ref, more),
        },
        sign,
      );
    return h(
      "li",
      null,
      h("span", { class: "grow" }, count > 1 && `${count} × `, name),
      count > 1 ? button("−", `One less ${name}`, -1) : button("✕", `Remove ${name}`, -1),
      button("+", `One more ${name}`, 1),
    );
  }

  function meaningButtons({ yours, other, ref, whole }) {
    const choose = (words, onclick) => h("button", { type: "button", onclick }, capital(words));
    const takeYours = () => change({ text: "", picks: [{ ref, count: 1 }, ...held().picks] });
    return h(
      "div",
      { class: "row", role: "group", "aria-label": "Which is meant?" },
      whole && choose(yours, takeYours),
      choose(other, () => change({ not_yours: true })),
    );
  }

  function fleetButtons(names) {
    const take = (number) => () => change({ text: `${held().text.trimEnd()}\n#${number}` });
    return h(
      "div",
      { class: "row", role: "group", "aria-label": "Which fleet?" },
      names.map((name, at) => h("button", { type: "button", onclick: take(at + 1) }, name || `Fleet ${at + 1}`)),
    );
  }

  function show(found) {
    mark = found?.mark;
    text.setAttribute("aria-invalid", Boolean(found?.error));
    fill(
      reading,
      found ? readingShown(found) : h("p", null, whenEmpty),
      found?.meanings && meaningButtons(found.meanings),
      found?.fleets && fleetButtons(found.fleets),
      Boolean(found?.house) &&
        h("button", { type: "button", onclick: () => takeRules(found.house) }, "Use its house rules"),
    );
    reading.classList.remove("waiting");
  }

  const read = latest(async () => {
    const question = JSON.stringify(asked());
    const refused = (error) => ({ error: whyRefused(error) });
    const found = isEmpty() ? null : await post("/api/shipyard/reading", asked(), { key: null }).catch(refused);
    if (question === JSON.stringify(asked())) show(found);
  });

  function refresh() {
    if (text.value !== held().text) text.value = held().text;
    fill(picks, held().picks.map(pickRow));
    corner.textContent = replaced ? "Undo" : "Clear";
    corner.hidden = !replaced && isEmpty();
    reading.classList.add("waiting");
    return read();
  }

  const menus = () => [
    menu("Add a ship", designGroups(), add, { class: "grow" }),
    menu(
      "Use a fleet",
      [usual() !== "" && h("option", { value: USUAL }, "The one suggested"), fleetGroups()],
      (ref) => replace(ref === USUAL ? null : picked(ref)),
      { class: "grow" },
    ),
  ];
  const opener = () => textFile("Open a file", (content) => replace({ ...EMPTY, text: content }));
  const node = h(
    "div",
    { class: `fleet-box panel stack side-${side}`, role: "group" },
    h("label", { class: "field" }, title, text),
    corner,
    picks,
    h("div", { class: "row menus" }, importing ? opener() : menus()),
    reading,
  );

  function rename(name) {
    title.textContent = name;
    node.setAttribute("aria-label", `Box: ${name}`);
  }
  rename(label);
  refresh();

  return {
    node,
    refresh,
    rename,
    get waiting() {
      return reading.classList.contains("waiting");
    },
    /** The server plays it only if it still reads as it was `seen`. */
    get value() {
      return { ...held(), seen: mark ?? "nothing" };
    },
  };
}
