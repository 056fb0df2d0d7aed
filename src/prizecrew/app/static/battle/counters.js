// Counters for fighter groups, salvos, missiles and plasma bolts. Most are a tag on or beside their point.

import { s } from "../app.js";
import { apart } from "./camera.js";
import { around, COVERING } from "./lettering.js";
import { boxAt, circle, leader, nearestIn, path, placed } from "./shapes.js";
import { shortened, shortName } from "./ships.js";

const OUTLINES = {
  group: "M0-7L6 5 0 3-6 5z",
  salvo: "M0-7L3-2V4L5 7H-5L-3 4V-2z",
  bolt: "M0-8L2-4 6-6 4-2 8 0 4 2 6 6 2 4 0 8-2 4-6 6-4 2-8 0-4-2-6-6-2-4z",
  heavy: "M0-8L4-4V7H-4V-4z",
  staged: "M0-8L3-4V-1H-3V-4zM-3 2H3L6 8H-6z",
  antimatter: "M0-8L7 0 0 8-7 0zM0-3L-3 0 0 3 3 0z",
  drone: "M0-8L2-4V1L6 7H-6L-2 1V-4z",
  needle: "M0-9L1 3 4 8H-4L-1 3z",
  emp: "M3-8L-5 1H-1L-3 8 5-1H1z",
};
const LONGEST_NAME = 30;
const LONGEST_CARRIER = 13;
const PADDING = 3;
/** Markers nearer than this on the screen share a caption. */
const STACKED = 10;

/** Hands each counter to `lettering`, which draws it. */
export function addCounters(picture) {
  const { scene, camera, cramped } = picture;
  const groups = scene.groups.map((group) => {
    const namesake = scene.groups.some((other) => other.side === group.side && other.ship !== group.ship);
    const carrier = namesake && !cramped ? [`${shortName(scene, scene.ships[group.ship], LONGEST_CARRIER)} `] : [];
    const titles = [...carrier, ""].map((name) => `${name}#${group.number}`);
    return { ...group, sort: "group", titles, figures: `×${group.count} e${group.endurance}` };
  });
  const salvos = scene.salvos.map((salvo) => ({ ...salvo, titles: salvo.titles.slice(cramped ? -1 : 0) }));
  const inView = [...groups, ...salvos].filter((counter) => camera.sees(camera.onScreen(counter.at)));
  const bare = inView.filter((counter) => counter.munition && !isPicked(picture, counter));
  const stacks = [];
  for (const counter of bare) {
    const [at, { side, munition }] = [camera.onScreen(counter.at), counter];
    const stack = stacks.find((it) => it.side === side && it.munition === munition && apart(it.at, at) < STACKED);
    if (stack) stack.counters.push(counter);
    else stacks.push({ at, side, munition, counters: [counter] });
  }
  for (const stack of stacks) nameStack(picture, stack);
  for (const counter of inView) addCounter(picture, counter, bare.includes(counter));
}

const isAimedAt = ({ marks }, { key }) => marks.some((mark) => mark.counter === key && mark.chosen);
const isPicked = (picture, counter) => counter.asked || isAimedAt(picture, counter);

/** Missiles and bolts come by the dozen. So they stand bare on their points, and give way to ships' names. */
function nameStack({ type, lettering, cramped }, { at, side, munition, counters }) {
  lettering.keepClear(boxAt(at, 12), COVERING.piece);
  const titles = counters.length > 1 ? [`${counters.length} ${munition}s`] : counters[0].titles;
  lettering.add({
    rank: "wreck",
    forms: titles.map((title) => [type.row(`pile side-${side}`, title)]),
    places: around(at, 7, 90, cramped ? [0] : [0, 14]),
  });
}

export const emblem = ({ sort, bearing = 0 }, at, size) =>
  s("path", { class: `hull ${sort}`, d: OUTLINES[sort], transform: placed(at, bearing, size) });

/** The same, for a panel. */
export const token = ({ sort, side }) =>
  s(
    "svg",
    { class: `emblem side-${side}`, viewBox: "-10 -10 20 20", "aria-hidden": "true" },
    emblem({ sort }, [0, 0], 1),
  );

/** The reach of what is about to burst, and more faintly of what has. */
export function drawBlasts({ scene, camera }) {
  const live = scene.salvos.filter(({ blast }) => blast).map(({ blast, side }) => ({ ...blast, side }));
  const ring = (look) => (blast) =>
    [blast.radius, blast.inner]
      .filter(Boolean)
      .map((radius) => circle(camera.onScreen(blast.at), radius * camera.scale, `${look} side-${blast.side}`));
  return [scene.bursts.map(ring("scorch")), live.map(ring("blast"))];
}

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
function addCounter(picture, counter, bare) {
  const { camera, places, type, lettering, hits, opened } = picture;
  const { key, side, asked, target } = counter;
  const point = camera.onScreen(counter.at);
  const aimedAt = isAimedAt(picture, counter);
  const full = rowsOf(type, counter, shortened(counter.name, LONGEST_NAME), counter.about);
  // A warhead takes too many words to stand on the map unasked.
  const named = counter.sort === "group" ? full : full.slice(0, 1);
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
    forms: asked ? [named, ...brief] : bare ? [] : brief,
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
