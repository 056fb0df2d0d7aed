// The marks that a decision can ask for on the map.

import { percent, s } from "../app.js";
import { SIGNS } from "./boarding.js";
import { apart } from "./camera.js";
import { emblem } from "./counters.js";
import { hull } from "./hulls.js";
import { around, aroundEach, COVERING } from "./lettering.js";
import { seenFrom } from "./scenery.js";
import { arrow, between, boxAt, circle, leader, path, placed, towards } from "./shapes.js";
import { shroudOn, sizeOf } from "./ships.js";

/** A band narrower than this on the screen has no room to say its dice. */
const LEAST_LETTERED_BAND = 44;

function field(picture, mark) {
  const { camera, type, lettering, scene, cramped } = picture;
  const { at, bearing, cells, side } = mark;
  // A small map has no room for these words as well as for terrain's.
  const lettered = cramped && scene.terrain.length ? [] : cells;
  const centre = camera.onScreen(at);
  const most = Math.max(...cells.map((cell) => cell.dice ?? 1));
  const spot = (cell, across, mu) => towards(centre, bearing + cell.middle + across * cell.width, mu * camera.scale);
  for (const far of new Set(lettered.map((cell) => cell.far))) {
    const band = cells.filter((cell) => cell.far === far);
    const corners = band.flatMap((cell) => [spot(cell, -0.5, far), spot(cell, 0.5, far)]);
    lettering.add({ rank: "note", forms: [[type.row("note", `${far} mu`)]], places: () => corners });
  }
  for (const cell of lettered.filter(({ near, far }) => (far - near) * camera.scale > LEAST_LETTERED_BAND)) {
    const words = [cell.name, cell.dice && `${cell.dice} ${cell.dice > 1 ? "dice" : "die"}`].filter(Boolean);
    const depths = [0.7, 0.5].map((share) => cell.near + (cell.far - cell.near) * share);
    lettering.add({
      rank: "note",
      forms: [[type.row(`dice side-${side}`, words.join(" · "))]],
      places: () => depths.flatMap((mu) => [0, -0.2, 0.2].map((across) => spot(cell, across, mu))),
    });
  }
  const drawn = s(
    "g",
    { class: `field side-${side}` },
    cells.map((cell) => {
      const corner = (across, mu) => spot(cell, across, mu).join(" ");
      const [near, far] = [cell.near * camera.scale, cell.far * camera.scale];
      const d =
        `M${corner(-0.5, cell.near)}L${corner(-0.5, cell.far)}A${far} ${far} 0 0 1 ${corner(0.5, cell.far)}` +
        `L${corner(0.5, cell.near)}A${near} ${near} 0 0 0 ${corner(-0.5, cell.near)}`;
      return s("path", { d, "fill-opacity": 0.03 + (0.11 * (cell.dice ?? 0.5)) / most });
    }),
  );
  return seenFrom(picture, mark, drawn);
}

const sign = (name, at, size, more) => s("g", { transform: placed(at, 0, size), ...more }, SIGNS[name]());

const VERBS = { match: "take", threat: "lose", crash: "crash" };
const SIGN_PLACES = { match: -45, threat: 45 };

function chanceRow(type, name, { chance = null, words }) {
  const verb = VERBS[name] ?? words;
  return type.row(`chance ${name}`, chance === null ? verb : `${verb} ${percent(chance)}`);
}

/** A vector ship's drift and then each burn; and for the one in hand, where it would drift to in the turn after. */
function legsOf({ camera, type, lettering }, { path: [start], legs, onward }, inHand) {
  const [from, next, ...ends] = [start, onward, ...legs].map(camera.onScreen);
  if (inHand && apart(next, ends.at(-1)) > 12) {
    lettering.add({ rank: "scenery", forms: [[type.row("note", "next turn")]], places: around(next, 6, 0, [0]) });
  }
  return [
    arrow(from, ends[0], "drift-leg"),
    ends.slice(1).map((to, at) => arrow(ends[at], to, "burn-leg")),
    inHand && [path([ends.at(-1), next], "onward"), circle(next, 3, "onward-end")],
  ];
}

/** A ship's move. A `match` ties its end to where the enemy would be, and a `threat` shows the move to be feared. */
function plot(picture, mark) {
  const { path: route, bearing, ship, order, shroud, look = "", match, threat, peril, legs } = mark;
  const { camera, type, lettering, cramped } = picture;
  const points = route.map(camera.onScreen);
  const [end, size, inHand] = [points.at(-1), sizeOf(picture, ship), look === "chosen" || look === "hover"];
  const node = s(
    "g",
    { class: `plot side-${ship.side} ${look} ${legs ? "by-vector" : ""}` },
    path(points, "route"),
    legs && legsOf(picture, mark, inHand),
    shroud && shroudOn(end, size),
    s("g", { class: "ghost", transform: placed(end, bearing, size) }, hull(ship)[0]),
  );
  const cost = { chosen: COVERING.piece, hover: 0 }[look] ?? COVERING.outline;
  lettering.keepClear(boxAt(end, 19 * size), cost);

  const clear = 12 * size + 3;
  const prospects = Object.entries({ match, threat, [peril?.sort]: peril }).filter(([, prospect]) => prospect);
  const chances = prospects.map(([name, prospect]) =>
    type.beside((at) => sign(name, at, 0.7), chanceRow(type, name, prospect)),
  );
  const signs = () => prospects.map(([name]) => sign(name, towards(end, SIGN_PLACES[name] ?? 180, clear), 0.75));
  const caption = { places: around(end, clear, bearing), otherwise: signs };
  if (camera.sees(end) && inHand) {
    const draw = ([written, ...rest], box) => {
      node.append(leader(end, 8 * size, box), written);
      return rest;
    };
    const forms = [[type.row("order", legs && order === "straight on" ? "drifts" : order), ...chances]];
    lettering.add({ ...caption, rank: "order", passing: look === "hover", forms, draw });
  } else if (camera.sees(end) && chances.length) {
    const draw = (rows, box) => s("g", { class: `side-${ship.side}` }, leader(end, 8 * size, box), rows);
    lettering.add({ ...caption, rank: "chance", forms: cramped ? [] : [chances], draw });
  }
  return [
    match && path([end, camera.onScreen(match.at)], "grapple"),
    inHand && threat?.path && path([...threat.path.map(camera.onScreen), end], "menace"),
    node,
  ];
}

/** The end of a move on offer. Those that could board the same enemy share one caption. */
function dot({ camera, type, lettering, marks, hits }, mark) {
  const [at, { match, order, peril, ties }] = [camera.onScreen(mark.at), mark.plot];
  const radius = Math.max(1.6, Math.min(3.2, camera.scale / 4));
  hits.push({ at, pick: mark.pick, mark });
  lettering.keepClear(boxAt(at, 2 * radius), match ? COVERING.piece : COVERING.dot);
  const tie = ties && circle(at, 2 * radius + 2, "ties");
  if (peril) return [tie, sign(peril.sort, at, 0.14 + radius / 7, { "data-order": order })];
  if (!match) return [tie, circle(at, radius, "move", { "data-order": order })];

  const alike = marks.filter((each) => each.plot?.match?.ship === match.ship && !each.plot.peril);
  const said = marks.some((each) => each.look === "chosen" && each.match?.ship === match.ship);
  if (alike[0] === mark && !said) {
    const places = aroundEach(
      alike.map((each) => camera.onScreen(each.at)),
      2 * radius + 3,
    );
    lettering.add({ rank: "chance", forms: [[chanceRow(type, "match", match)]], places });
  }
  return [tie, sign("match", at, 0.2 + radius / 6, { "data-order": order })];
}

const ring = ({ camera }, { at, radius, look = "" }) =>
  circle(camera.onScreen(at), radius * camera.scale, `ring ${look}`);

/** Where a missile can find a ship: `width` degrees of a circle, about its bearing. Vector ships may have to be nearer. */
function zone(picture, mark) {
  const { inner, radius } = mark;
  if (inner) {
    const places = around(picture.camera.onScreen(mark.at), inner * picture.camera.scale, 180, [0]);
    picture.lettering.add({ rank: "note", forms: [[picture.type.row("note", `vector ships: ${inner} mu`)]], places });
  }
  const sectors = [radius, inner].filter(Boolean).map((each) => sector(picture, { ...mark, radius: each }));
  return seenFrom(picture, mark, sectors);
}

function sector({ camera }, { at, bearing, width = 360, radius, look = "" }) {
  if (width === 360) return ring({ camera }, { at, radius, look });
  const [centre, far] = [camera.onScreen(at), radius * camera.scale];
  const [from, to] = [-0.5, 0.5].map((across) => towards(centre, bearing + across * width, far));
  return s("path", { class: `ring ${look}`, d: `M${centre}L${from}A${far} ${far} 0 ${width > 180 ? 1 : 0} 1 ${to}z` });
}

/** The lines on which a missile can end its move. */
const rays = ({ camera }, { at, ends, side }) =>
  s(
    "g",
    { class: `rays side-${side}` },
    ends.map((end) => [path([at, end].map(camera.onScreen), "ray"), circle(camera.onScreen(end), 2, "ray")]),
  );

/** A missile or a bolt where it would end up, and its way there. */
function flight({ camera, lettering }, { path: route, bearing, sort, side, chosen }) {
  const points = route.map(camera.onScreen);
  lettering.keepClear(boxAt(points.at(-1), 16), COVERING.piece);
  const look = `plot side-${side} ${chosen ? "chosen" : ""}`;
  return s("g", { class: look }, path(points, "route"), emblem({ sort, bearing }, points.at(-1), 1));
}

/** Brackets round a target or a point. One that names a `counter` has its tag outlined while it is chosen. */
function sight({ camera, places, type, lettering, hits }, mark) {
  const [from, at] = [camera.onScreen(mark.from), places.get(mark.ship) ?? camera.onScreen(mark.at)];
  const size = (mark.size ?? 1) * Math.max(0.6, Math.min(1, camera.scale / 9));
  if (mark.pick) hits.push({ at, pick: mark.pick });
  if (mark.words) {
    const along = [0.5, 0.65, 0.35, 0.8, 0.2, 1.2].map((share) => between(from, at, share));
    lettering.add({ rank: "range", forms: [[type.row("order", mark.words)]], places: aroundEach(along, 2) });
  }
  return s(
    "g",
    { class: `sight ${mark.chosen ? "chosen" : ""}` },
    mark.chosen && path([from, at], "route"),
    s("path", { d: "M-22-12v-10h10M12-22h10v10M22 12v10h-10M-12 22h-10v-10", transform: placed(at, 0, size) }),
  );
}

/** A line of fire that something blocks. */
const blocked = ({ camera }, { from, at }) => path([from, at].map(camera.onScreen), "blocked");

export const MARKS = { blocked, field, plot, dot, ring, zone, rays, flight, sight };
