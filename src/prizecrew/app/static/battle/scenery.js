// A scene's terrain, objectives' places and lines between ships, with their names; and the shadows that bodies cast.

import { s } from "../app.js";
import { apart } from "./camera.js";
import { around } from "./lettering.js";
import { bearingOf, circle, line, path, towards } from "./shapes.js";
import { drawExit, drawFeature, drawPlace, onEdge, terrainPaints } from "./terrain.js";

/** In pixels: past any map's edge. */
const FAR = 6000;
const LEAST_NUMBERED = 14;

const solidLast = (a, b) => a.solid - b.solid || b.radius - a.radius;

/** Within it if there is room, and otherwise round its rim. */
function nameCircle({ camera, type, lettering }, { at, radius }, look, words, within) {
  const [centre, across] = [camera.onScreen(at), radius * camera.scale];
  const inside = (width) => (within && width < 1.7 * across ? [centre] : []);
  const outside = around(centre, within ? across * 0.9 + 2 : across + 5, 180, [0]);
  lettering.add({
    rank: "scenery",
    forms: [[type.row(look, words)]],
    places: (width, height) => [...inside(width), ...outside(width, height)],
  });
}

export function drawTerrain(picture, terrain) {
  // A small map would be all "Asteroid 7". A tap names any of them.
  const slight = ({ name, radius }) =>
    picture.cramped && /\d$/.test(name) && radius * picture.camera.scale < LEAST_NUMBERED;
  for (const feature of terrain.filter((each) => !slight(each)))
    nameCircle(picture, feature, "note feature", feature.name, true);
  const drawn = (feature) => drawFeature(picture.camera, feature, { "data-feature": feature.name });
  return terrain.length > 0 && [terrainPaints(), terrain.toSorted(solidLast).map(drawn)];
}

/** The topmost that holds a point of the table, give or take `slack` mu. */
export const featureAt = (terrain, point, slack) =>
  terrain.toSorted(solidLast).findLast((feature) => apart(feature.at, point) <= feature.radius + slack);

export function drawPlaces(picture, half) {
  const { scene, camera, type, lettering } = picture;
  return scene.places.map((place) => {
    const look = `note goal-word side-${place.side}`;
    if (!place.edge) {
      if (place.state === "open") nameCircle(picture, place, look, place.word, false);
      return drawPlace(camera, place);
    }
    const along = [0.14, -0.14, 0.43, -0.43, 0.71, -0.71].map((share) =>
      camera.onScreen(onEdge(place.edge, half, share)),
    );
    const inwards = bearingOf(camera.onScreen(onEdge(place.edge, half)), camera.onScreen([0, 0]));
    const places = (width, height) => along.map((at) => around(at, 6, inwards, [0])(width, height)[0]);
    lettering.add({ rank: "scenery", forms: [[type.row(look, place.word)]], places });
    return drawExit(camera, place, half);
  });
}

/** Tows and moorings. One that is still being made fast is dashed. */
export const drawTies = ({ places }, ships) =>
  ships
    .filter((ship) => places.has(ship.tie?.to))
    .map((ship) => path([places.get(ship.index), places.get(ship.tie.to)], `hawser is-${ship.tie.how}`));

function shadow(from, centre, radius) {
  const far = apart(from, centre);
  if (far <= radius) return null;
  const [middle, half] = [bearingOf(from, centre), (Math.asin(radius / far) * 180) / Math.PI];
  const grazing = (side) => towards(from, middle + side * half, Math.sqrt(far * far - radius * radius));
  const beyond = [1, 0.5, 0, -0.5, -1].map((side) => towards(from, middle + side * half, FAR));
  return [s("path", { d: `${line([grazing(-1), grazing(1), ...beyond])}z` }), circle(centre, radius)];
}

/** A drawing, less what is hidden from a point: now, or `later`, when the bodies have drifted. */
export function seenFrom(picture, { at, later }, drawing) {
  const { scene, camera } = picture;
  const bodies = scene.terrain.filter((feature) => feature.solid);
  if (!bodies.length) return drawing;
  const id = `seen-${picture.masks++}`;
  const whole = { x: 0, y: 0, width: camera.width, height: camera.height };
  const shadows = bodies.map((body) =>
    shadow(camera.onScreen(at), camera.onScreen((later && body.drifts_to) || body.at), body.radius * camera.scale),
  );
  return [
    s(
      "mask",
      { id, maskUnits: "userSpaceOnUse", ...whole },
      s("rect", { ...whole, fill: "#fff" }),
      s("g", { fill: "#000" }, shadows),
    ),
    s("g", { mask: `url(#${id})` }, drawing),
  ];
}
