// Counters for fighter groups and salvos. Each is a tag on its point, or beside it where there is no room.

import { s } from "../app.js";
import { around } from "./lettering.js";
import { boxAt, circle, leader, nearestIn, path, placed } from "./shapes.js";
import { shortened } from "./ships.js";

const OUTLINES = { group: "M0-7L6 5 0 3-6 5z", salvo: "M0-7L3-2V4L5 7H-5L-3 4V-2z" };
const LONGEST_NAME = 30;
const LONGEST_CARRIER = 13;
const PADDING = 3;

/** Hands each counter to `lettering`, which draws it. */
export function addCounters(picture) {
  const { scene, camera, cramped } = picture;
  const groups = scene.groups.map((group) => {
    const namesake = scene.groups.some((other) => other.side === group.side && other.ship !== group.ship);
    const carrier = namesake && !cramped ? [`${shortened(scene.ships[group.ship].name, LONGEST_CARRIER)} `] : [];
    const titles = [...carrier, ""].map((name) => `${name}#${group.number}`);
    return { ...group, sort: "group", titles, figures: `×${group.count} e${group.endurance}` };
  });
  const salvos = scene.salvos.map((salvo) => ({ ...salvo, sort: "salvo", titles: [`${salvo.index + 1}`] }));
  for (const counter of [...groups, ...salvos]) {
    if (camera.sees(camera.onScreen(counter.at))) addCounter(picture, counter);
  }
}

const emblem = (counter, at, size) =>
  s("path", { class: "hull", d: OUTLINES[counter.sort], transform: placed(at, 0, size) });

function rowsOf(type, counter, title, foot) {
  const head = type.beside((at) => emblem(counter, at, 0.7), type.row("tag-title", title));
  const rows = foot ? [head, type.row("tag-foot", foot)] : [head];
  return rows.map((row) => ({ ...row, width: row.width + PADDING }));
}

function tag(box, from, rows) {
  const outline = { x: box.left, y: box.top + 0.5, width: box.right - box.left, height: box.bottom - box.top - 1 };
  return [leader(from, 0, box), s("rect", { class: "tag", ...outline, rx: 4 }), rows];
}

/** The one that the question is about is written out in full, and so is one that has been tapped. */
function addCounter({ camera, places, type, lettering, marks, hits, opened }, counter) {
  const { key, side, asked, target } = counter;
  const point = camera.onScreen(counter.at);
  const aimedAt = marks.some((mark) => mark.counter === key && mark.chosen);
  const full = rowsOf(type, counter, shortened(counter.name, LONGEST_NAME), counter.about);
  const brief = counter.titles.map((title) => rowsOf(type, counter, title, counter.figures));
  const beside = around(point, 9, 45, [0, 14, 30, 48]);
  function whole(box, ...parts) {
    if (!asked) hits.push({ box, counter });
    const look = asked ? "asked" : aimedAt ? "aimed-at" : key === opened ? "opened" : "";
    return s(
      "g",
      { class: `counter side-${side} ${look}`, "data-counter": key },
      places.has(target) && path([point, places.get(target)], "tether"),
      parts,
    );
  }
  const caption = lettering.add({
    rank: asked || aimedAt ? "picked" : "counter",
    forms: asked ? [full, ...brief] : brief,
    places: (width, height) => [...(asked ? [] : [point]), ...beside(width, height)],
    draw: (rows, box) =>
      whole(box, asked ? emblem(counter, point, 1) : circle(point, 2, "point"), tag(box, point, rows)),
    otherwise: () => whole(boxAt(point, 16), emblem(counter, point, 0.8)),
  });
  if (key !== opened) return;
  const home = () => caption.box ?? boxAt(point, 0);
  lettering.add({
    passing: true,
    forms: [full],
    places: (width, height) => around(home().at, 20, 0, [0, 30])(width, height),
    draw: (rows, box) => s("g", { class: `counter reading side-${side}` }, tag(box, nearestIn(home(), box.at), rows)),
  });
}
