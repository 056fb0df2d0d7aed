// Every word on the map is placed here, so that none overlaps another. Where room is short, the least important go.

import { s } from "../app.js";
import { boxAt, overlap, towards } from "./shapes.js";

/** Most important first. Those up to "order" may hide a ship if they must; the rest would rather go unsaid. */
const RANKS = [
  "picked",
  "ruler",
  "order",
  "range",
  "chosen name",
  "counter",
  "chance",
  "objective",
  "name",
  "wreck",
  "scenery",
  "note",
];
const MUST_SHOW = RANKS.indexOf("order");
/** What it costs to cover something that is drawn. */
export const COVERING = { dot: 1, outline: 3, piece: 100 };
/** And what it costs to take the next place on a caption's list. */
const NEXT_BEST = 0.3;
const GAP = 2;
const SIGN = 13;
const LEADING = 0.25;

/** Places for a caption beside a point, starting from a bearing and working round both ways, then further out. */
export const around =
  (at, clear, bearing = 0, further = [0, 20]) =>
  (width, height) =>
    further.flatMap((more) =>
      [0, -45, 45, -90, 90, -135, 135, 180].map((turn) => {
        const [x, y] = towards([0, 0], bearing + turn, 1);
        const [gap, toEdge] = [clear + more, 0.5 / Math.max(Math.abs(x), Math.abs(y))];
        return [at[0] + x * (gap + toEdge * width), at[1] + y * (gap + toEdge * height)];
      }),
    );

/** The places beside each of several points. */
export const aroundEach = (points, clear) => (width, height) =>
  points.flatMap((at) => around(at, clear, 0, [0])(width, height));

/** Measures text in the fonts that the style sheet gives the map. */
export class Type {
  fonts = new Map();
  canvas = document.createElement("canvas").getContext("2d");

  constructor(node) {
    this.node = node;
  }

  font(look) {
    if (!this.fonts.has(look)) {
      const sample = this.node.appendChild(s("text", { class: look }));
      const { fontWeight, fontSize, fontFamily } = getComputedStyle(sample);
      this.fonts.set(look, `${fontWeight} ${fontSize} ${fontFamily}`);
      sample.remove();
    }
    return this.fonts.get(look);
  }

  /** A row of a caption: its size, and how to draw it from the middle of its top edge. */
  row(look, words) {
    this.canvas.font = this.font(look);
    const { width, fontBoundingBoxAscent: above, fontBoundingBoxDescent: below } = this.canvas.measureText(words);
    const draw = (x, top) => s("text", { x, y: top + above, class: look }, words);
    return { width, height: above + below + LEADING, draw };
  }

  /** The row, after a small sign that `sign(at)` draws. */
  beside(sign, row) {
    const draw = (x, top) => [sign([x - row.width / 2 - 1, top + row.height / 2]), row.draw(x + SIGN / 2, top)];
    return { width: row.width + SIGN, height: row.height, draw };
  }
}

/** The captions of one drawing of the map. */
export class Lettering {
  captions = [];
  obstacles = [];

  /** `reserved` are the boxes of what lies over the map, such as its buttons. */
  constructor(width, height, reserved) {
    Object.assign(this, { width, height, reserved });
  }

  keepClear(box, cost) {
    this.obstacles.push({ ...box, cost });
  }

  /**
   * A caption has a `rank`; `forms`, each a list of rows, the fullest first; and `places(width, height)`, the best
   * first. `draw(rows, box)` may dress it, and `otherwise()` stands in if it has no room. One that is `passing`
   * comes last and hides lesser ones if it must, so that none jumps about for it. Each gets its `box` when placed.
   */
  add(caption) {
    this.captions.push(caption);
    return caption;
  }

  nodes() {
    let laid = [];
    for (const caption of this.captions.toSorted((a, b) => rankOf(a) - rankOf(b))) {
      const room = this.room(caption, laid) ?? (caption.passing && this.room(caption, laid.filter(insists)));
      if (room) laid = [...laid.filter((other) => !overlap(other.box, room.box)), Object.assign(caption, room)];
    }
    const unplaced = this.captions.filter((caption) => !laid.includes(caption));
    const upwards = [...laid.filter((each) => !each.passing).reverse(), ...laid.filter((each) => each.passing)];
    return [unplaced.map((caption) => caption.otherwise?.()), upwards.map(drawn)];
  }

  /** The fullest form that has room, at the place where it covers least. */
  room(caption, laid) {
    const taken = [...this.reserved, ...laid.map((each) => each.box)];
    const tooMuch = insists(caption) ? Infinity : caption.rank === "note" ? COVERING.dot : COVERING.piece;
    for (const rows of caption.forms) {
      const width = Math.max(...rows.map((row) => row.width)) + 2 * GAP;
      const height = rows.reduce((sum, row) => sum + row.height, GAP);
      const wanted = caption.places(width, height);
      const places = insists(caption) ? wanted.map((at) => this.onMap(at, width, height)) : wanted;
      const box = this.cheapest(
        places.map((at) => boxAt(at, width, height)),
        taken,
        tooMuch,
      );
      if (box) return { rows, box };
    }
    return null;
  }

  cheapest(boxes, taken, tooMuch) {
    let best = null;
    for (const [place, box] of boxes.entries()) {
      if (best && best.cost <= place * NEXT_BEST) break;
      if (!this.holds(box) || taken.some((other) => overlap(box, other))) continue;
      const covered = this.obstacles.filter((each) => overlap(box, each));
      if (covered.some((each) => each.cost >= tooMuch)) continue;
      const cost = covered.reduce((sum, each) => sum + each.cost, place * NEXT_BEST);
      if (!best || cost < best.cost) best = { box, cost };
    }
    return best?.box;
  }

  holds({ left, right, top, bottom }) {
    return left >= 0 && top >= 0 && right <= this.width && bottom <= this.height;
  }

  onMap([x, y], width, height) {
    const inside = (middle, size, most) => Math.max(size / 2 + 1, Math.min(most - size / 2 - 1, middle));
    return [inside(x, width, this.width), inside(y, height, this.height)];
  }
}

const rankOf = (caption) => (caption.passing ? RANKS.length : RANKS.indexOf(caption.rank));
const insists = (caption) => caption.passing || rankOf(caption) <= MUST_SHOW;

function drawn({ rows, box, draw }) {
  let top = box.top + GAP / 2;
  const nodes = rows.map((row) => {
    top += row.height;
    return row.draw(box.at[0], top - row.height);
  });
  return draw ? draw(nodes, box) : nodes;
}
