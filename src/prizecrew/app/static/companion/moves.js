// What a ship's move comes to on the table: the terrain in its way, and the ship that it has matched.
import { act, dialog, get, h } from "../app.js";
import { field, select } from "../tools.js";
import { game, inTheOpen, url } from "./table.js";
import { confirm, controls, grid } from "./umpire.js";

const NOTHING = { asteroids: 0, planets: 0, fields: 0, dust: 0 };
const LABELS = { asteroids: "Asteroids", planets: "Planets", fields: "Fields", dust: "Dust clouds" };

const muted = (words) => h("p", { class: "muted" }, words);

export async function crossTerrain(ship) {
  const found = await act(() => get(`${url}/ship/${ship.index}`));
  if (!found) return;
  // Its last velocity is the likeliest start for this one.
  const last = game.form(`velocity ${ship.index}`, () => ({ velocity: 6 }));
  const speed = {};
  const followers = inTheOpen().filter(({ follows }) => follows === ship.index);
  const paths = [ship, ...followers].map(({ index }) => ({ ship: index }));
  function counts(path) {
    const { name } = game.view.ships[path.ship];
    const { number } = controls(NOTHING, path);
    return h(
      "fieldset",
      { class: "in-the-way" },
      h("legend", null, `In the way of ${name}`),
      grid(Object.entries(LABELS).map(([key, label]) => number(key, label))),
    );
  }
  confirm(
    `${ship.name} moves`,
    [controls(last, speed).number("velocity", "Velocity this turn"), muted(found.dodging), paths.map(counts)],
    "terrain",
    () => ({ ...paths[0], ...Object.assign(last, speed), along: paths.slice(1) }),
    "Move",
  );
}

export async function makeFast(ship) {
  const found = await act(() => get(`${url}/ship/${ship.index}`));
  if (!found) return;
  const { partners, match } = found;
  if (!partners.length) {
    dialog("Tow or dock", muted(`There is no ship that ${ship.name} could tow or dock with now.`));
    return;
  }
  const menu = select(partners.map(({ label }, at) => [at, label]));
  confirm(
    "Tow or dock",
    [muted(`${ship.name} must have ended its move ${match}.`), field("Its order", menu)],
    "lines",
    () => {
      const { order, other } = partners[menu.value];
      return { ship: ship.index, order, other };
    },
    "It has matched",
  );
}
