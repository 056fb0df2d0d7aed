// The campaign, and the pieces that its tabs are made of.
import { capital, h, meter } from "../app.js";
import { once } from "../live/controls.js";
import { LiveGame } from "../live/game.js";
import { id, select } from "../tools.js";

export const url = `/api/campaign/${id}`;
export const game = new LiveGame(url);

/** Which tab and which fleet are showing. */
export const place = () => game.form("place", () => ({ tab: "week", fleet: "", accounts: false }));

export function show(changes) {
  Object.assign(place(), changes);
  game.redraw();
}

export const give = (order) => game.send("order", { order });

export const fleet = () => game.view.fleets.find(({ name }) => name === place().fleet) ?? game.view.fleets[0];

export function fleetPicker() {
  const names = game.view.fleets.map(({ name }) => name);
  const onchange = ({ target }) => show({ fleet: target.value });
  return names.length > 1 && select(names, fleet().name, { "aria-label": "Fleet", onchange });
}

export const figure = (number) => number.toLocaleString("en");

export const group = (title, ...content) => h("section", { class: "stack group" }, h("h3", null, title), content);

/** A button with a line of small print, or the reason why it cannot be pressed. */
export const choice = (label, note, onclick, refused = "") =>
  once(
    [
      h("strong", null, label),
      h("small", { class: "muted" }, note),
      refused && h("small", null, `${capital(refused)}.`),
    ],
    onclick,
    { look: "card choice", disabled: Boolean(refused), "data-key": label },
  );

export const offered = ({ label, note, order, refused }) => choice(label, note, () => give(order), refused);

export function hullLine({ name, hull, hull_left }) {
  const share = hull_left / hull;
  const side = share > 0.75 ? "good" : share > 0.4 ? "accent" : "bad";
  return h("span", { style: `--side:var(--${side})` }, meter(share, `${name}: hull ${hull_left} of ${hull}`));
}

export function faultsOf({ faults }) {
  const said = faults.length > 3 ? [...faults.slice(0, 2), `${faults.length - 2} more`] : faults;
  return said.length > 0 && h("small", { class: "bad" }, capital(said.join(", ")));
}

export const lines = (entries) =>
  entries.map(({ kind, text }) => {
    // A battle's line begins with where it was.
    const end = kind === "battle" ? text.indexOf(". ") + 1 : 0;
    return h("p", { class: `told is-${kind}` }, end > 0 && h("strong", null, text.slice(0, end)), text.slice(end));
  });

/** A tick for each ship. `ticked()` gives the ids. */
export function shipTicks(ships, atFirst) {
  const boxes = ships.map((ship) => h("input", { type: "checkbox", checked: atFirst(ship) }));
  const rows = ships.map((ship, at) =>
    h(
      "label",
      { class: "tick" },
      boxes[at],
      h(
        "span",
        { class: "stack grow" },
        h("span", { class: "row spread" }, h("strong", null, ship.name), h("span", null, ship.strength)),
        hullLine(ship),
        ship.docked && h("small", { class: "muted" }, "Docked. If she sails, she gives up her berth."),
        faultsOf(ship),
      ),
    ),
  );
  return { rows, ticked: () => ships.filter((_, at) => boxes[at].checked) };
}

export const strengthOf = (ships) => ships.reduce((sum, { strength }) => sum + strength, 0);
