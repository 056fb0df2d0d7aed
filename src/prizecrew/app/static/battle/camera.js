// Which part of the table is on the screen: drag or arrow keys to pan; wheel, pinch or + and - to zoom.

import { boxAt, overlap } from "./shapes.js";

const LEAST = 0.4;
const MOST = 90;
const CLOSEST_FRAMED = 22;
const CLEARANCE = 14;
const SLOP = 6;

export class Camera {
  x = 0;
  y = 0;
  /** Pixels to a mu. */
  scale = 10;
  /** It keeps the fleets in view until the player moves it. */
  following = true;

  constructor(node, { moved, tapped, hovered }) {
    Object.assign(this, { node, moved, width: node.clientWidth, height: node.clientHeight });
    const fingers = new Map();
    let travelled = 0;
    const place = (event) => {
      const box = node.getBoundingClientRect();
      return [event.clientX - box.left, event.clientY - box.top];
    };
    node.addEventListener("pointerdown", (event) => {
      node.setPointerCapture(event.pointerId);
      travelled = fingers.size ? Infinity : 0;
      fingers.set(event.pointerId, place(event));
    });
    node.addEventListener("pointermove", (event) => {
      const [from, to] = [fingers.get(event.pointerId), place(event)];
      if (!from) return hovered(to);
      fingers.set(event.pointerId, to);
      travelled += apart(from, to);
      const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
      if (other) this.zoom(apart(to, other) / (apart(from, other) || 1), other);
      else if (travelled > SLOP) this.pan(to[0] - from[0], to[1] - from[1]);
    });
    node.addEventListener("pointerup", (event) => {
      if (fingers.delete(event.pointerId) && travelled <= SLOP) tapped(place(event));
    });
    node.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
    node.addEventListener("pointerleave", () => hovered(null));
    node.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const rolled = Math.max(-100, Math.min(100, event.deltaY * (event.deltaMode ? 30 : 1)));
        this.zoom(Math.exp(-rolled / 500), place(event));
      },
      { passive: false },
    );
    node.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
      const factor = { "+": 1.33, "=": 1.33, "-": 0.75 }[event.key];
      if (step) this.pan(...step);
      else if (factor && !event.ctrlKey && !event.metaKey) this.zoom(factor);
      else return;
      event.preventDefault();
    });
  }

  seenFrom = (view, [x, y]) => [
    this.width / 2 + (x - view.x) * view.scale,
    this.height / 2 - (y - view.y) * view.scale,
  ];

  onScreen = (point) => this.seenFrom(this, point);

  onTable = ([x, y]) => [this.x + (x - this.width / 2) / this.scale, this.y - (y - this.height / 2) / this.scale];

  sees = ([x, y]) => x >= 0 && y >= 0 && x <= this.width && y <= this.height;

  pan(across, down) {
    this.x -= across / this.scale;
    this.y += down / this.scale;
    this.following = false;
    this.moved();
  }

  zoom(factor, about = [this.width / 2, this.height / 2]) {
    const held = this.onTable(about);
    this.scale = Math.max(LEAST, Math.min(MOST, this.scale * factor));
    const now = this.onScreen(held);
    this.pan(about[0] - now[0], about[1] - now[1]);
  }

  /** The closest view that shows these points within a box of the screen. */
  viewOf(points, { left, right, top, bottom }) {
    const span = (axis) => [Math.min(...points.map((at) => at[axis])), Math.max(...points.map((at) => at[axis]))];
    const [[west, east], [south, north]] = [span(0), span(1)];
    const [across, down] = [right - left, bottom - top];
    const wide = (across - Math.min(170, across * 0.28)) / (east - west + 2);
    const high = (down - Math.min(94, down * 0.24)) / (north - south + 2);
    const scale = Math.max(LEAST, Math.min(CLOSEST_FRAMED, wide, high));
    const x = (west + east + (this.width - left - right) / scale) / 2;
    return { x, y: (south + north + (top + bottom - this.height) / scale) / 2, scale };
  }

  /** The same, but on the roomiest side of any of the `covers` that would hide a point. */
  clearView(points, room, covers) {
    const view = this.viewOf(points, room);
    const places = points.map((point) => this.seenFrom(view, point));
    const cover = covers.find((box) => places.some((at) => overlap(box, boxAt(at, 2 * CLEARANCE))));
    if (!cover) return view;
    const others = covers.filter((box) => box !== cover);
    const views = [{ right: cover.left }, { left: cover.right }, { bottom: cover.top }, { top: cover.bottom }]
      .map((side) => ({ ...room, ...side }))
      .filter(({ left, right, top, bottom }) => right - left > 2 * CLEARANCE && bottom - top > 2 * CLEARANCE)
      .map((part) => this.clearView(points, part, others));
    return views.sort((a, b) => b.scale - a.scale)[0] ?? view;
  }

  /** Go `share` of the way to the view that holds these points. Returns whether there is further to go. */
  frame(points, share, covers) {
    if (!this.following || !points.length) return false;
    const wanted = this.clearView(points, { left: 0, top: 0, right: this.width, bottom: this.height }, covers);
    const off =
      Math.hypot(wanted.x - this.x, wanted.y - this.y) * this.scale + Math.abs(wanted.scale / this.scale - 1) * 300;
    for (const key in wanted) this[key] += (wanted[key] - this[key]) * (off < 1 ? 1 : share);
    return off >= 1 && share < 1;
  }
}

export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
