// Ships on the map, with their wakes and their names.

import { s } from "../app.js";
import { apart } from "./camera.js";
import { hull } from "./hulls.js";
import { around, COVERING } from "./lettering.js";
import { arrow, boxAt, circle, leader, path, placed, towards } from "./shapes.js";

const MOST_PARTED = 40;
const LONGEST_NAME = 18;
const BAR = 36;

const inPlay = (ship) => ship.status === "in play";

/** A prize or a hulk matters as much as a ship that fights, if it is on a line or an objective names it. */
export const matters = (ship) => inPlay(ship) || (ship.status !== "destroyed" && Boolean(ship.named || ship.tie));

/** How many times its outline's own size a ship is drawn. */
export function sizeOf({ scene, camera }, ship) {
  const crowding = Math.max(1, Math.sqrt(scene.ships.length / 20));
  const zoom = Math.max(0.6 / Math.sqrt(crowding), Math.min(1.25, camera.scale / 11 / crowding));
  return Math.min(1.9, 0.62 + Math.sqrt(ship.mass) / 13) * zoom;
}

/** Where each ship is drawn. Those that would hide each other stand a little apart, each pinned to its true point. */
export function standApart(picture, ships) {
  const places = new Map(ships.map((ship) => [ship.index, picture.camera.onScreen(ship.at)]));
  const sizes = new Map(ships.map((ship) => [ship, sizeOf(picture, ship)]));
  for (let round = 0; round < 12 && ships.length <= MOST_PARTED; round += 1) {
    for (const [place, ship] of ships.entries()) {
      for (const other of ships.slice(0, place)) {
        const [a, b] = [places.get(ship.index), places.get(other.index)];
        const hidden = 9.5 * (sizes.get(ship) + sizes.get(other)) - apart(a, b);
        if (hidden <= 0) continue;
        const away = apart(a, b) ? (Math.atan2(a[0] - b[0], b[1] - a[1]) * 180) / Math.PI : ship.bearing + 90;
        places.set(ship.index, towards(a, away, hidden / 2)).set(other.index, towards(b, away, -hidden / 2));
      }
    }
  }
  return places;
}

export const drawWakes = ({ scene, camera }, ships) =>
  ships
    .filter((ship) => scene.tracks[ship.index])
    .map((ship) => path(scene.tracks[ship.index].map(camera.onScreen), `wake side-${ship.side}`));

export const drawShips = (picture, ships) =>
  ships.toSorted((a, b) => inPlay(a) - inPlay(b)).map((ship) => drawShip(picture, ship));

export const shroudOn = (at, size) => circle(at, 14 * size + 2, "shroud");

/** Where a ship that need not point that way is going. It gives way to a plot, which shows the same. */
function vectorOf({ camera, marks }, ship) {
  const apartFromBow = (ship.vector || ship.build === "station") && ["in play", "prize", "hulk"].includes(ship.status);
  const plotted = marks.some((mark) => mark.legs && mark.ship.index === ship.index);
  const shown = apartFromBow && ship.velocity > 0 && !ship.gliding && !plotted;
  return shown && arrow(camera.onScreen(ship.at), camera.onScreen(ship.drifts_to), "vector");
}

function drawShip(picture, ship) {
  const { camera, places, lettering, hits, selected } = picture;
  const [at, point, size] = [places.get(ship.index), camera.onScreen(ship.at), sizeOf(picture, ship)];
  hits.push({ at, ship: ship.index });
  lettering.keepClear(boxAt(at, 19 * size), COVERING.piece);
  if (camera.sees(at)) name(picture, ship, at, size);
  return s(
    "g",
    { class: `ship side-${ship.side}`, "data-status": ship.status, "data-ship": ship.index },
    vectorOf(picture, ship),
    ship.shrouded && shroudOn(at, size),
    ship.index === selected && circle(at, 15 * size + (ship.shrouded ? 6 : 3), "selection"),
    s(
      "g",
      { transform: placed(at, ship.bearing, size) },
      inPlay(ship) && ship.burning && s("path", { class: "flame", d: "M-2 10L0 16 2 10z" }),
      hull(ship),
      ship.status === "destroyed" && s("path", { class: "cross", d: "M-8-8L8 8M8-8L-8 8" }),
    ),
    apart(at, point) > 5 && [path([at, point], "pin"), circle(point, 2, "pin")],
  );
}

/** Cut in the middle, so that namesakes keep their numbers. */
export const shortened = (text, most = LONGEST_NAME) =>
  text.length > most ? `${text.slice(0, most - 5).trimEnd()}…${text.slice(-3).trimStart()}` : text;

/** A first word that a side's long names share, such as "Ravager", tells them apart least, so it goes first. */
export function shortName({ ships }, { name, side }, most = LONGEST_NAME) {
  const [first] = name.match(/^\S+ (?=\p{L})/u) ?? [];
  const alike = ships.filter((ship) => first && ship.side === side && ship.name.startsWith(first));
  const dropped = alike.length > 1 && alike.some((ship) => ship.name.length > most);
  return shortened(dropped ? name.slice(first.length) : name, most);
}

function hullBar([left, boxes]) {
  const bar = (x, y, share, look) =>
    path(
      [
        [x - BAR / 2, y],
        [x + BAR * (share - 0.5), y],
      ],
      look,
    );
  const draw = (x, top) => [bar(x, top + 2.5, 1, "bar"), bar(x, top + 2.5, left / boxes, "bar left")];
  return { width: BAR, height: 5, draw };
}

/** Astern if there is room. */
function name({ scene, type, lettering, selected, marks, cramped }, ship, at, size) {
  const state = inPlay(ship) ? (ship.shrouded ? "shrouded" : ship.troubles[0]) : ship.status;
  const note = [state, ship.tie?.how].filter(Boolean).join(", ");
  const plain = [type.row("name", `${ship.named ? "★ " : ""}${shortName(scene, ship)}`), hullBar(ship.hull)];
  const aimedAt = marks.some((mark) => mark.draw === "sight" && mark.chosen && mark.ship === ship.index);
  lettering.add({
    rank:
      ship.index === selected || aimedAt
        ? "chosen name"
        : matters(ship)
          ? ship.named
            ? "objective"
            : "name"
          : "wreck",
    forms: note ? [[...plain, type.row("trouble", note)], plain] : [plain],
    places: around(at, 14 * size + 3, ship.bearing + 180, cramped ? [0, 18] : [0, 20, 46]),
    draw: (rows, box) =>
      s("g", { class: `label side-${ship.side}`, "data-status": ship.status }, leader(at, 10 * size, box), rows),
  });
}
