// Ships' outlines, bow up, about 24 units long. One side's are solid and the other's hollow.

import { s } from "../app.js";

const OUTLINES = {
  escort: ["M0-11L3-2 7 6 7 9 2 6 0 8-2 6-7 9-7 6-3-2z", "M0-4V3"],
  cruiser: ["M0-12L3-5 3-1 7 4 7 10 3 8 2 10-2 10-3 8-7 10-7 4-3-1-3-5z", "M0-6V6M-4 4h8"],
  capital: ["M0-12L3-9 4-3 7-1 7 8 4 8 4 11-4 11-4 8-7 8-7-1-4-3-3-9z", "M0-8V8M-4-1V6M4-1V6"],
  carrier: ["M0-12L4-9 4-6 8-4 8 8 4 9 3 11-3 11-4 9-8 8-8-4-4-6-4-9z", "M-4-3V7M4-3V7M0-8V-2"],
  merchant: ["M0-12L3-9 2-6 6-6 6 6 2 6 4 11-4 11-2 6-6 6-6-6-2-6-3-9z", "M-6-2H6M-6 2H6M0-6V6"],
  phalon: [
    "M0-12C5-10 5-5 4-3 9-1 9 6 6 10L3 7 0 11-3 7-6 10C-9 6-9-1-4-3-5-5-5-10 0-12z",
    "M-4-3Q0 0 4-3M-6 3Q0 7 6 3",
  ],
  station: [
    "M0-13L2.5-8.6A9 9 0 0 1 8.6-2.5H12V2.5H8.6A9 9 0 0 1 2.5 8.6V12H-2.5V8.6A9 9 0 0 1-8.6 2.5H-12V-2.5H-8.6A9 9 0 0 1-2.5-8.6z",
    "M0-5.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 1 0 0-11M0-5.5V5.5M-5.5 0H5.5",
  ],
  kravak: ["M-3-12L-2-2 0-5 2-2 3-12 6-2 9 3 4 7 0 11-4 7-9 3-6-2z", "M0 0V7M-5 3h10"],
};

export function hull(ship) {
  const [outline, detail] = OUTLINES[ship.build];
  return [s("path", { class: "hull", d: outline }), s("path", { class: "detail", d: detail })];
}

export const emblem = (ship) =>
  s("svg", { class: `emblem side-${ship.side}`, viewBox: "-13 -13 26 26", "aria-hidden": "true" }, hull(ship));
