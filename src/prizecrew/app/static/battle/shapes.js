// Small pieces of screen geometry and SVG that the parts of the map share. Bearings are clockwise from the top.

import { s } from "../app.js";

export const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

export const towards = ([x, y], bearing, far) => [
  x + far * Math.sin((bearing * Math.PI) / 180),
  y - far * Math.cos((bearing * Math.PI) / 180),
];

export const line = (points) => `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

export const path = (points, look) => s("path", { class: look, d: line(points) });

/** The bearing from one point of the screen to another. */
export const bearingOf = ([x, y], [toX, toY]) => (Math.atan2(toX - x, y - toY) * 180) / Math.PI;

export function arrow(from, to, look, largestHead = 7) {
  const head = Math.min(largestHead, Math.hypot(to[0] - from[0], to[1] - from[1]) / 2);
  const [left, right] = [150, 210].map((turn) => towards(to, bearingOf(from, to) + turn, head));
  return s("path", { class: look, d: line([from, to]) + line([left, to, right]) });
}

export const circle = ([cx, cy], r, look, more) => s("circle", { cx, cy, r, class: look, ...more });

export const placed = ([x, y], bearing, size) => `translate(${x} ${y}) rotate(${bearing}) scale(${size})`;

export const boxAt = ([x, y], width, height = width) => ({
  at: [x, y],
  left: x - width / 2,
  right: x + width / 2,
  top: y - height / 2,
  bottom: y + height / 2,
});

export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export const nearestIn = (box, [x, y]) => [
  Math.max(box.left, Math.min(box.right, x)),
  Math.max(box.top, Math.min(box.bottom, y)),
];

/** A line to a box, from the rim of a thing of this radius. */
export function leader(from, radius, box) {
  const to = nearestIn(box, from);
  const far = Math.hypot(to[0] - from[0], to[1] - from[1]);
  return path([far > radius ? between(from, to, radius / far) : to, to], "leader");
}
