// Terrain and objectives' places, for any map. A `camera` has `onScreen([x, y])`, and `scale` in pixels to a mu.
// The page links terrain.css, and the drawing holds `terrainPaints()` once.

import { s } from "../app.js";
import { arrow, circle, line, path, placed, towards } from "./shapes.js";

/** Pictures are made at this radius, and scaled. */
const UNIT = 100;
const CENTRE = [0, 0];

const gradient = (id, shape, ...stops) =>
  s(
    "radialGradient",
    { id, ...shape },
    stops.map(([offset, colour]) => s("stop", { offset, "stop-color": colour })),
  );

const LIT = { cx: 0.32, cy: 0.28, r: 0.85 };

export const terrainPaints = () =>
  s(
    "defs",
    null,
    gradient("rock", LIT, [0, "#a09482"], [0.55, "#62594f"], [1, "#26232a"]),
    gradient("night", LIT, [0, "#ffffff2e"], [0.45, "#00000000"], [0.8, "#040814b0"], [1, "#040814f0"]),
    gradient("air", {}, [0.86, "#7fd8ff70"], [1, "#7fd8ff00"]),
    gradient("haze", {}, [0, "#b58cf04d"], [0.6, "#9a78e024"], [1, "#9a78e000"]),
  );

/** Fractions that depend only on a name, so that a feature always looks the same. */
function fractions(name) {
  let state = [...name].reduce((hash, letter) => Math.imul(hash, 31) + letter.codePointAt(0), 7);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ (state >>> 15), 2246822507) >>> 0) / 2 ** 32;
  };
}

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

const lump = (next, at, radius, corners, rough) =>
  `${line(times(corners, (n) => towards(at, (360 * (n + 0.6 * next())) / corners, radius * (1 - rough * next()))))}z`;

/** Spread evenly over a disc, as a sunflower's seeds are, and then shaken. */
const strewn = (next, count, radius) =>
  times(count, (n) => towards(CENTRE, 137.5 * n + 40 * next(), radius * Math.sqrt((n + next()) / count)));

const PICTURES = {
  asteroid(next) {
    const craters = strewn(next, 5, 62).map((at) => lump(next, at, 8 + 14 * next(), 9, 0.15));
    return [
      s("path", { class: "rock", fill: "url(#rock)", d: lump(next, CENTRE, UNIT, 15, 0.13) }),
      s("path", { class: "craters", d: craters.join("") }),
    ];
  },
  planet(next) {
    const edge = (y, way) => `${way * Math.sqrt(UNIT * UNIT - y * y)} ${y}`;
    const bands = times(5, (n) => {
      const top = -82 + 33 * n + 10 * next();
      const foot = top + 6 + 14 * next();
      const round = `A${UNIT} ${UNIT} 0 0 1`;
      return `M${edge(top, -1)}Q0 ${top + 12} ${edge(top, 1)}${round} ${edge(foot, 1)}Q0 ${foot + 12} ${edge(foot, -1)}${round} ${edge(top, -1)}`;
    });
    return [
      circle(CENTRE, 1.14 * UNIT, "air", { fill: "url(#air)" }),
      circle(CENTRE, UNIT, "globe"),
      s("path", { class: "bands", d: bands.join(""), transform: `rotate(${-30 * next()})` }),
      circle(CENTRE, UNIT, "night", { fill: "url(#night)" }),
    ];
  },
  field(next) {
    const stones = strewn(next, 46, 92).map((at) => lump(next, at, 2 + 6 * next() ** 3, 6, 0.35));
    return [s("path", { class: "stones", d: stones.join("") })];
  },
  dust: (next) => strewn(next, 6, 42).map((at) => circle(at, 52 + 8 * next(), "haze", { fill: "url(#haze)" })),
};

/**
 * `sort` is asteroid, planet, field or dust. Its rim is the circle that the rules go by.
 * One that drifts has `drifts_to`, where its next move ends. `more` are further attributes.
 */
export function drawFeature(camera, { sort, name, at, radius, drifts_to }, more) {
  const [centre, across] = [camera.onScreen(at), radius * camera.scale];
  const next = drifts_to && camera.onScreen(drifts_to);
  return s(
    "g",
    { class: `terrain is-${sort}`, ...more },
    next && circle(next, across, "bound"),
    circle(centre, across, "rim"),
    s("g", { transform: placed(centre, 0, across / UNIT) }, PICTURES[sort](fractions(name))),
    next && arrow(centre, next, "drifting"),
  );
}

/** A circle to reach or hold, in its `side`'s colour. `state` may be met or failed. */
export function drawPlace(camera, { at, radius, side, state = "open" }, more) {
  const [centre, across] = [camera.onScreen(at), radius * camera.scale];
  const ticks = times(4, (n) => line([-5, 5].map((out) => towards(centre, 90 * n + 45 * side, across + out))));
  return s(
    "g",
    { class: `goal side-${side} is-${state}`, ...more },
    circle(centre, across, "area"),
    s("path", { class: "ticks", d: ticks.join("") }),
  );
}

const OUTWARDS = { north: [0, 1], east: [1, 0], south: [0, -1], west: [-1, 0] };

/** The point `share` of the way from the middle of an edge to its end. `half` is the table's half width and depth. */
export function onEdge(edge, [across, up], share = 0) {
  const [x, y] = OUTWARDS[edge];
  return [across * (x + share * y), up * (y + share * x)];
}

/** An edge of the table that a `side` is to leave by. */
export function drawExit(camera, { edge, side, state = "open" }, half, more) {
  const [x, y] = OUTWARDS[edge];
  const point = (share) => camera.onScreen(onEdge(edge, half, share));
  const chevron = (share) => {
    const [left, top] = point(share);
    return arrow([left - 16 * x, top + 16 * y], [left - 5 * x, top + 5 * y], "ticks");
  };
  return s(
    "g",
    { class: `goal side-${side} is-${state}`, ...more },
    path([point(-1), point(1)], "way-out"),
    times(7, (n) => chevron((n - 3) / 3.5)),
  );
}

/** A small picture of a sort of feature, for a key or a button. */
export const terrainToken = (sort) =>
  s(
    "svg",
    { class: "terrain-token", viewBox: "-12 -12 24 24", "aria-hidden": "true" },
    terrainPaints(),
    drawFeature({ onScreen: (at) => at, scale: 1 }, { sort, name: sort, at: CENTRE, radius: 10.5 }),
  );
