// What lies under everything else on the map: the grid and its ruler, the table's edge and any jump line.

import { s } from "../app.js";
import { line } from "./shapes.js";

const LEAST_SQUARE = 44;

export function drawGround(picture, table) {
  const { onScreen, onTable, width, height, scale } = picture.camera;
  const step = [6, 12, 24, 60, 120].find((mu) => mu * scale >= LEAST_SQUARE) ?? 240;
  const [[west, north], [east, south]] = [onTable([0, 0]), onTable([width, height])];
  const every = (low, high) =>
    Array.from({ length: Math.ceil((high - low) / step) + 1 }, (_, at) => (Math.floor(low / step) + at) * step);
  const upright = (x) => line([onScreen([x, north]), onScreen([x, south])]);
  const level = (y) => line([onScreen([west, y]), onScreen([east, y])]);
  const [across, up] = table.edges ?? [];
  const corners = [
    [-across, up],
    [across, up],
    [across, -up],
    [-across, -up],
  ];
  ruler(picture, step);
  for (const x of table.jump_lines) nameJumpLine(picture, onScreen([x, 0])[0]);
  return [
    s("path", { class: "grid", d: [...every(west, east).map(upright), ...every(south, north).map(level)].join("") }),
    across && s("path", { class: "edge", d: `${line(corners.map(onScreen))}z` }),
    table.jump_lines.map((x) => s("path", { class: "edge jump", d: upright(x) })),
  ];
}

function ruler({ camera, type, lettering }, step) {
  const width = step * camera.scale;
  const draw = (x, top) => s("path", { class: "ruler", d: `M${x - width / 2} ${top - 2}v5h${width}v-5` });
  lettering.add({
    rank: "ruler",
    forms: [[type.row("note", `${step} mu`), { width, height: 4, draw }]],
    // On a narrow map it goes above the buttons.
    places: (across, down) => [6, 50].map((up) => [8 + across / 2, camera.height - up - down / 2]),
  });
}

function nameJumpLine({ camera, type, lettering }, x) {
  const heights = [14, camera.height / 2, camera.height - 14];
  lettering.add({
    rank: "name",
    forms: [[type.row("note", "jump line")]],
    places: (width) =>
      heights.flatMap((y) => [
        [x + 3 + width / 2, y],
        [x - 3 - width / 2, y],
      ]),
  });
}
