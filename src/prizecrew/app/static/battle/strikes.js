// A shot or a boarding party on its way across the map, and what it cost when it landed.

import { s } from "../app.js";
import { apart } from "./camera.js";
import { around } from "./lettering.js";
import { circle, path } from "./shapes.js";

/** `through` runs from 0 to 1. */
export function drawStrike(picture, strike, through) {
  const { scene, camera, places } = picture;
  const source = scene.ships[strike.ship] ?? scene.groups.find((group) => group.index === strike.group);
  const to = places.get(strike.target) ?? camera.onScreen(scene.ships[strike.target].at);
  const from = places.get(strike.ship) ?? (source ? camera.onScreen(source.at) : to);
  const point = (share, aside = 0) => {
    const [dx, dy, far] = [to[0] - from[0], to[1] - from[1], apart(from, to) || 1];
    return [from[0] + dx * share + (dy * aside) / far, from[1] + dy * share - (dx * aside) / far];
  };
  const reach = Math.min(1, through * 6);
  const bolt = Array.from({ length: 15 }, (_, at) => point((reach * at) / 14, at % 14 && (Math.random() - 0.5) * 16));
  const hurt = strike.lost || strike.systems || strike.fate === "destroyed";
  if (reach === 1 && camera.sees(to)) tellCost(picture, strike, to, Math.min(1, 3 - 3 * through));
  return s(
    "g",
    { class: "strike" },
    through < 0.45 && [
      (strike.guns || !strike.emp) && path([from, point(reach)], strike.boards ? "boarders" : "beam"),
      strike.emp && path(bolt, "beam emp"),
    ],
    reach === 1 && hurt > 0 && circle(to, through * 46, "burst", { opacity: 1 - through }),
  );
}

function tellCost({ type, lettering }, { fate, lost, systems }, at, opacity) {
  const words = fate ?? [lost && `−${lost}`, systems && `${systems} out`].filter(Boolean).join(", ");
  lettering.add({
    passing: true,
    forms: [[words ? type.row("loss", words.toUpperCase()) : type.row("note", "no effect")]],
    places: around(at, 16, 0, [0]),
    draw: (rows) => s("g", { class: "strike", opacity }, rows),
  });
}
