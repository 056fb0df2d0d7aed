// The editor's map. Where things are comes from the draft, so they follow a finger at once; how they look comes
// from the server's last picture of them.
import { fill, h, s } from "../app.js";
import { apart, Camera } from "../battle/camera.js";
import { hull } from "../battle/hulls.js";
import { arrow, bearingOf, circle, line, placed, towards } from "../battle/shapes.js";
import { drawExit, drawFeature, drawPlace, terrainPaints } from "../battle/terrain.js";
import { groupName, sideName } from "./sides.js";
import { lotName } from "./table.js";

const AXES = ["x", "y"];
const FINGER = 22;
const SLOP = 5;
const HEADING = 44;
const EDGES = { east: [0, 1], west: [0, -1], north: [1, 1], south: [1, -1] };

const isPoint = (value) => Array.isArray(value) && value.every(Number.isFinite);
/** A number or a range as its two ends, or null if it is neither. */
const ends = (value) => (isPoint([value].flat()) ? [Math.min(...[value].flat()), Math.max(...[value].flat())] : null);
const middle = (zone) => zone.map(([low, high]) => (low + high) / 2);
const shortened = ([low, high]) => (low === high ? low : [low, high]);

export class TableMap {
  #grips = [];
  #dragging = false;

  constructor(desk) {
    this.desk = desk;
    this.svg = s("svg", {
      id: "map",
      tabindex: 0,
      role: "img",
      "aria-label": "The table. The form has everything on it.",
    });
    const button = (label, sign, onclick) => h("button", { class: "small", "aria-label": label, onclick }, sign);
    const showAll = () => {
      this.camera.following = true;
      this.draw();
    };
    const zooms = [
      button("Zoom in", "+", () => this.camera.zoom(1.4)),
      button("Zoom out", "−", () => this.camera.zoom(1 / 1.4)),
      button("Show the whole table", "All", showAll),
    ];
    this.node = h("div", { class: "chart" }, this.svg);
    this.zooms = h("div", { class: "zooms" }, zooms);
    this.camera = new Camera(this.svg, { moved: () => this.draw(), tapped() {}, hovered() {} });
    this.node.addEventListener("pointerdown", (event) => this.#grab(event), true);
    new ResizeObserver(() => this.draw()).observe(this.node);
  }

  get #half() {
    return this.desk.draft.table.map((size, axis) => (size > 0 ? size : [72, 48][axis]) / 2);
  }

  /** Terrain with no x or y may lie anywhere, and a group with no y is on the middle line. */
  #zone(thing) {
    const [axis, way] = EDGES[thing.edge] ?? [];
    return this.#half.map((half, each) => {
      if (thing.towed_by) return ends(this.desk.pictured.get(thing)?.at[each] ?? 0);
      return ends(each === axis ? way * half : thing[AXES[each]]) ?? (thing.kind ? [-half, half] : [0, 0]);
    });
  }

  /** A point of the table that is clear of the other things, `across` its width from the middle. */
  freePlace(across) {
    const { side, terrain } = this.desk.draft;
    const taken = [...side[0].group, ...side[1].group, ...terrain].map((thing) => middle(this.#zone(thing)));
    const [wide, deep] = this.#half;
    const tries = [0, 0.25, -0.25].flatMap((east) =>
      [0, 0.6, -0.6].map((north) => [(2 * across + east) * wide, north * deep].map(Math.round)),
    );
    const room = (at) => Math.min(12, ...taken.map((other) => apart(at, other)));
    return tries.reduce((best, at) => (room(at) > room(best) ? at : best));
  }

  /** What a finger can take hold of. `drag()` gives what to do with each point that it is then moved to. */
  #grip(at, radius, thing, drag) {
    this.#grips.push({ at, radius, thing, drag });
  }

  #handle(at, thing, drag) {
    this.#grip(at, 0, thing, drag);
    return circle(at, 7, "handle");
  }

  #grab(event) {
    if (!event.isPrimary || event.button || !this.svg.contains(event.target)) return;
    const box = this.svg.getBoundingClientRect();
    const place = ({ clientX, clientY }) => [clientX - box.left, clientY - box.top];
    const start = place(event);
    const under = this.#grips.filter(({ at, radius }) => apart(at, start) <= Math.max(radius, FINGER));
    const grip = under.sort((a, b) => apart(a.at, start) + a.radius / 2 - apart(b.at, start) - b.radius / 2)[0];
    if (!grip) return;
    event.stopPropagation();
    this.svg.setPointerCapture(event.pointerId);
    this.desk.select(grip.thing);
    const [from, move, done] = [this.camera.onTable(start), grip.drag?.(), new AbortController()];
    const listen = (type, heard) =>
      this.svg.addEventListener(type, (each) => each.pointerId === event.pointerId && heard(each), done);
    listen("pointermove", (each) => {
      this.#dragging ||= Boolean(move) && apart(start, place(each)) > SLOP;
      if (!this.#dragging) return;
      const to = this.camera.onTable(place(each));
      move(to, [Math.round(to[0] - from[0]), Math.round(to[1] - from[1])]);
      this.draw();
    });
    listen("lostpointercapture", () => {
      done.abort();
      if (!this.#dragging) return;
      this.#dragging = false;
      this.desk.changed(true);
    });
  }

  /** Only an axis that the thing is free on changes, and it stays on a table that has edges. */
  #moving(thing) {
    const [zone, seen] = [this.#zone(thing), this.desk.pictured.get(thing)];
    const features = structuredClone(seen?.features ?? []);
    return (_, by) =>
      AXES.forEach((key, axis) => {
        if (EDGES[thing.edge]?.[0] === axis || (thing.kind && !(key in thing))) return;
        const [[low, high], half] = [zone[axis], this.desk.floating ? Infinity : this.#half[axis]];
        const step = Math.max(Math.min(0, -half - low), Math.min(Math.max(0, half - high), by[axis]));
        thing[key] = shortened([low + step, high + step].map((end) => Number(end.toFixed(2))));
        for (const [place, { at }] of features.entries()) seen.features[place].at[axis] = at[axis] + step;
      });
  }

  /** The zone grows or shrinks about its middle. */
  #stretching(thing) {
    const centre = middle(this.#zone(thing)).map(Math.round);
    return (to) =>
      AXES.forEach((key, axis) => {
        if (EDGES[thing.edge]?.[0] === axis) return;
        const wanted = (to[axis] - centre[axis]) * (axis ? -1 : 1) - FINGER / this.camera.scale;
        const room = this.desk.floating ? Infinity : this.#half[axis] - Math.abs(centre[axis]);
        const half = Math.max(0, Math.round(Math.min(wanted, room)));
        thing[key] = shortened([centre[axis] - half, centre[axis] + half]);
      });
  }

  #outline(thing, chosen) {
    const [[west, east], [south, north]] = this.#zone(thing);
    const [[left, top], [right, bottom]] = [this.camera.onScreen([west, north]), this.camera.onScreen([east, south])];
    const corner = [right + FINGER, bottom + FINGER].map((at, axis) =>
      Math.min(at, [this.camera.width, this.camera.height][axis] - 9),
    );
    return [
      (west < east || south < north) &&
        s("rect", { class: "zone", x: left - 3, y: top - 3, width: right - left + 6, height: bottom - top + 6, rx: 3 }),
      chosen && s("path", { class: "stalk", d: line([[right, bottom], corner]) }),
      chosen && this.#handle(corner, thing, () => this.#stretching(thing)),
    ];
  }

  #label = ([x, y], words) =>
    s(
      "text",
      { class: "note", x: Math.max(4 * words.length, Math.min(this.camera.width - 4 * words.length, x)), y },
      words,
    );

  #lot(lot) {
    const { camera, desk } = this;
    const [chosen, centre] = [lot === desk.selected, middle(this.#zone(lot))];
    const placedByHand = !(lot.count > 1) && AXES.every((key) => Number.isFinite(lot[key]));
    const seen = desk.pictured.get(lot)?.features ?? [{ name: lotName(lot), at: centre, radius: 2 }];
    const radius = Number.isFinite(lot.across) && lot.across > 0 ? lot.across / 2 : seen[0].radius;
    const features = placedByHand ? [{ ...seen[0], at: centre, radius }] : seen;
    const drifts_to = (at) => lot.velocity > 0 && lot.course && towards(at, 180 - 30 * lot.course, lot.velocity);
    for (const each of features)
      this.#grip(camera.onScreen(each.at), each.radius * camera.scale, lot, () => this.#moving(lot));
    const sizing = () => (to) =>
      (lot.across = Math.max(1, Math.round(2 * (apart(to, centre) - FINGER / camera.scale))));
    const rim = towards(camera.onScreen(centre), 90, radius * camera.scale + FINGER);
    return s(
      "g",
      { class: `lot ${chosen ? "chosen" : ""}` },
      features.map((each) => drawFeature(camera, { ...each, sort: lot.kind, drifts_to: drifts_to(each.at) })),
      chosen && (placedByHand ? this.#handle(rim, lot, sizing) : this.#outline(lot, true)),
      lot.name &&
        !(lot.count > 1) &&
        this.#label(towards(camera.onScreen(features[0].at), 0, features[0].radius * camera.scale + 4), lot.name),
    );
  }

  #group(group, side, place) {
    const { camera, desk } = this;
    const [chosen, seen] = [group === desk.selected, desk.pictured.get(group)];
    const centre = middle(this.#zone(group));
    const [at, bearing] = [camera.onScreen(centre), 30 * (group.course ?? seen?.course ?? 12)];
    const hulls = seen?.hulls ?? [{ offset: [0, 0], build: "cruiser" }];
    const size = Math.max(0.55, Math.min(1.1, camera.scale / 9));
    const spots = hulls.map(({ offset }) => camera.onScreen([centre[0] + offset[0], centre[1] + offset[1]]));
    for (const spot of spots) this.#grip(spot, 0, group, !group.towed_by ? () => this.#moving(group) : null);
    const turning = () => (to) =>
      (group.course = (Math.round(bearingOf(at, camera.onScreen(to)) / 30) + 12) % 12 || 12);
    const free = chosen && !group.towed_by;
    const name = group.name || (place ? groupName(group, place) : sideName(desk.draft, side));
    const above = Math.min(...spots.map(([, y]) => y)) - 6 - 12 * size;
    const when = ends(group.arrives_in_turn)?.[0];
    return s(
      "g",
      {
        class: `force side-${side} ${chosen ? "chosen" : ""} ${when ? "late" : ""}`,
        "data-group": `${side + 1}.${place + 1}`,
      },
      !group.towed_by && this.#outline(group, chosen),
      free && arrow(at, towards(at, bearing, HEADING - 8), "stalk"),
      hulls.map((each, ship) => s("g", { class: "ship", transform: placed(spots[ship], bearing, size) }, hull(each))),
      free && this.#handle(towards(at, bearing, HEADING), group, turning),
      this.#label([at[0], group.towed_by ? at[1] + 24 : Math.max(12, above)], when ? `${name}, turn ${when}` : name),
    );
  }

  /** An objective's or a mission's place, of which a point can be dragged. */
  #place(thing, key, side, radius) {
    const circled = this.desk.pictured.get(thing)?.circle;
    if (!isPoint(thing[key]))
      return circled && drawPlace(this.camera, { at: circled.slice(0, 2), radius: circled[2], side });
    const moving = () => (to) => (thing[key] = to.map(Math.round));
    return [
      drawPlace(this.camera, { at: thing[key], radius, side }),
      s("g", { class: `side-${side}` }, this.#handle(this.camera.onScreen(thing[key]), thing, moving)),
    ];
  }

  #aims({ objective, group, jump_line }, side) {
    const { camera, desk } = this;
    const [, deep] = this.#half;
    return [
      objective.map((aim) => [
        aim.edge && drawExit(camera, { edge: aim.edge, side }, this.#half),
        this.#place(aim, "place", side, aim.within >= 0 ? aim.within : desk.vocabulary.usual.within),
      ]),
      group.map((each) => this.#place(each, "target", side, 2)),
      Number.isFinite(jump_line) &&
        s("path", { class: "jump", d: line([-deep, deep].map((y) => camera.onScreen([jump_line, y]))) }),
    ];
  }

  #table() {
    const { camera } = this;
    const [wide, deep] = this.#half;
    const step = [6, 12, 24, 60, 120].find((each) => each * camera.scale >= 30) ?? 240;
    const marks = (half) => {
      const eachWay = Math.floor(Math.min(half, 500) / step);
      return Array.from({ length: 2 * eachWay + 1 }, (_, at) => (at - eachWay) * step);
    };
    const join = (...points) => line(points.map(camera.onScreen));
    const [left, top] = camera.onScreen([-wide, deep]);
    const [right, bottom] = camera.onScreen([wide, -deep]);
    const figure = (x, y, value) => s("text", { class: "note figures", x, y }, value);
    return [
      s("path", {
        class: "grid",
        d: [
          ...marks(wide).map((x) => join([x, -deep], [x, deep])),
          ...marks(deep).map((y) => join([-wide, y], [wide, y])),
        ].join(""),
      }),
      s("rect", {
        class: `edge ${this.desk.floating ? "floating" : ""}`,
        x: left,
        y: top,
        width: right - left,
        height: bottom - top,
      }),
      marks(wide).map((x) => figure(camera.onScreen([x, 0])[0], Math.min(bottom + 13, camera.height - 4), x)),
      marks(deep).map((y) => figure(Math.max(left - 12, 10), camera.onScreen([0, y])[1] + 3, y)),
    ];
  }

  /** With all that is on it, or beyond the edge of one that floats. */
  #showAll() {
    const { camera, desk } = this;
    const zones = desk.draft.side.flatMap(({ group }) => group.map((each) => this.#zone(each)));
    const [wide, deep] = this.#half.map((half, axis) =>
      Math.max(half, ...zones.flatMap((zone) => zone[axis].map(Math.abs))),
    );
    const scale = Math.min((camera.width - 52) / (2 * wide), (camera.height - 40) / (2 * deep));
    Object.assign(camera, { x: 0, y: 0, scale: Math.max(scale, 0.05) });
  }

  draw() {
    const { camera, svg, desk } = this;
    Object.assign(camera, { width: this.node.clientWidth, height: this.node.clientHeight });
    if (!camera.width) return;
    if (camera.following && !this.#dragging) this.#showAll();
    const { terrain, side: roles } = desk.draft;
    const solid = ({ kind }) => ["asteroid", "planet"].includes(kind);
    this.#grips = [];
    fill(
      svg,
      terrainPaints(),
      this.#table(),
      terrain.toSorted((a, b) => solid(a) - solid(b)).map((lot) => this.#lot(lot)),
      roles.map((role, side) => this.#aims(role, side)),
      roles.map((role, side) => role.group.map((group, place) => this.#group(group, side, place))),
    );
  }
}
