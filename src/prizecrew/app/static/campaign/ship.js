// One ship: her card in a list, and her page with its offers, sheet and history.
import { $, act, capital, dialog, drawing, get, go, h, post, several } from "../app.js";
import { propose } from "../live/controls.js";
import { field, labelled, select, stepper } from "../tools.js";
import { choice, faultsOf, game, give, hullLine, url } from "./parts.js";

export const shipCard = (ship, note = "") =>
  h(
    "button",
    { class: "card vessel", "data-key": `ship ${ship.id}`, onclick: () => openShip(ship.id) },
    h(
      "span",
      { class: "row spread" },
      h("strong", null, ship.name),
      h("span", { class: "muted" }, `hull ${ship.hull_left}/${ship.hull}`),
    ),
    hullLine(ship),
    h(
      "small",
      { class: "muted" },
      capital(ship.class),
      ship.strength > 0 && `, strength ${ship.strength}`,
      several("span", { class: "tag" }, [ship.prize && "prize", ship.whereabouts].filter(Boolean)),
    ),
    note ? h("small", { class: "waits" }, note) : faultsOf(ship),
  );

async function openShip(id) {
  const ship = await act(() => get(`${url}/ship/${id}`));
  if (!ship) return;
  const close = (value) => () => $("dialog").close(value);
  const small = (label, value) => h("button", { class: "small", value }, label);
  const idle = !game.view.outcome && !game.view.rim?.meeting;
  const pressed = await dialog(ship.name, [
    h(
      "p",
      { class: "muted", tabindex: -1, autofocus: true },
      `${capital(ship.class)}. ${ship.about}. ${ship.way_home}`,
    ),
    hullLine(ship),
    faultsOf(ship),
    ship.offers.map(({ label, note, refused }, at) => choice(label, note, close(String(at)), refused)),
    h("div", { class: "paper" }, drawing(ship.sheet)),
    h("h3", null, "Her history"),
    several("p", { class: "told" }, ship.history),
    idle &&
      h(
        "div",
        { class: "row" },
        small("Rename", "rename"),
        small("Correct", "correct"),
        small("Draw up a refit", "draw"),
      ),
  ]);
  if (pressed === "rename") rename(ship);
  else if (pressed === "correct") correct(ship);
  else if (pressed === "draw") act(async () => go((await post(`${url}/ship/${id}/drawing`)).url));
  else if (pressed) give(ship.offers[pressed].order);
}

const ordering = (title, form, button, order) =>
  propose(game, title, h("div", { class: "stack" }, form), [[button, "yes", "primary"]], () => [
    "order",
    { order: order() },
  ]);

function rename({ id, name }) {
  const box = h("input", { value: name, maxlength: 80, autocomplete: "off", onfocus: () => box.select() });
  ordering(`Rename ${name}`, field("Name", box), "Rename", () => ({ do: "rename", ship: id, name: box.value }));
}

/** Controls for the keys of `marks`. Only what differs is put in `changes`. */
function controls(marks, changes) {
  const set = (key) => (value) => {
    if (value === marks[key] || value === null) delete changes[key];
    else changes[key] = value;
  };
  return {
    number: (key, label) => marks[key] !== null && labelled(label, stepper(label, marks[key], set(key))),
    pick: (key, label, options) =>
      field(label, select(options, marks[key], { onchange: ({ target }) => set(key)(target.value) })),
  };
}

function correction(title, fields, order) {
  const why = h("input", { maxlength: 500, autocomplete: "off" });
  const form = [h("div", { class: "fields" }, fields), field("Why, for the log", why)];
  ordering(title, form, "Apply", () => ({ ...order, why: why.value }));
}

function correct({ id, name, marks, states }) {
  const order = { do: "correct", ship: id, systems: {} };
  const { number, pick } = controls(marks, order);
  const names = game.view.fleets.map((each) => each.name);
  const fields = [
    number("hull", "Hull left"),
    number("armour", "Armour left"),
    number("crew", "Crew"),
    pick("standing", "Standing", [...new Set([marks.standing, "in commission", "laid up", "gone"])]),
    names.length > 1 && pick("fleet", "Fleet", names),
    Object.entries(states).map(([label, all]) =>
      controls(marks.systems, order.systems).pick(label, capital(label), all),
    ),
  ];
  correction(`Correct ${name}`, fields, order);
}

export function correctBase(fleet) {
  const order = { do: "adjust", fleet: fleet.name };
  const labels = { funds: "Credits", hands: "Crew ashore", plate: "Plate", berths: "Berths" };
  const fields = Object.entries(labels).map(([key, label]) => controls(fleet, order).number(key, label));
  correction(`Correct ${fleet.name}`, fields, order);
}
