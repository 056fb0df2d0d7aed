// The map. It draws a scene from the server, and over it the marks of the decision in hand. It knows no rules.

import { fill, s } from "../app.js";
import { Action } from "./action.js";
import { apart, Camera } from "./camera.js";
import { hull } from "./hulls.js";

const REACH = 20;
const MOST_PARTED = 40;
const line = (points) => `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
const towards = ([x, y], degrees, far) =>
  [x + far * Math.sin((degrees * Math.PI) / 180), y - far * Math.cos((degrees * Math.PI) / 180)];
const text = ([x, y], look, words) => s("text", { x, y, class: look }, words);
const circle = ([cx, cy], r, look, more) => s("circle", { cx, cy, r, class: look, ...more });
const placed = ([x, y], bearing, size) => `translate(${x} ${y}) rotate(${bearing}) scale(${size})`;

export class Chart {
  scene = null;
  /** Each is {draw: name of a method, ...}; one with `pick` can be tapped, and one with `frame` is kept in view. */
  marks = [];
  selected = null;
  action = new Action();

  constructor(node, { pickShip, pickPoint, caption }) {
    this.node = node;
    this.camera = new Camera(node, {
      moved: () => this.redraw(),
      tapped: (at) => {
        const hit = this.nearest(at);
        if (hit?.pick) hit.pick();
        else if (!pickPoint(this.camera.onTable(at)) && hit) pickShip(hit.ship);
      },
      hovered: (at) => {
        const hit = at && this.nearest(at);
        node.style.cursor = hit ? "pointer" : "";
        if (hit?.mark !== this.hover) (this.hover = hit?.mark), this.redraw();
      },
    });
    const resized = new ResizeObserver(() => {
      Object.assign(this.camera, { width: node.clientWidth, height: node.clientHeight, covered: caption.offsetHeight });
      this.redraw();
    });
    resized.observe(node);
    resized.observe(caption);
  }

  show(changes) {
    Object.assign(this, changes);
    this.redraw();
  }

  fit() {
    this.camera.following = true;
    this.redraw();
  }

  redraw() {
    this.due ||= requestAnimationFrame(() => {
      this.due = 0;
      if (this.scene && this.camera.width) this.draw();
    });
  }

  nearest(at) {
    const near = (this.hits ?? []).filter((hit) => apart(hit.at, at) < REACH);
    return near.sort((a, b) => apart(a.at, at) - apart(b.at, at))[0];
  }

  draw() {
    const { scene, camera, action } = this;
    const ships = scene.ships.filter((ship) => ship.on_table);
    const fighting = ships.filter((ship) => ship.status === "in play");
    const framed = [
      ...[...(fighting.length ? fighting : ships), ...scene.groups, ...scene.salvos].map((each) => each.at),
      ...action.strikes.map((strike) => scene.ships[strike.target].at),
      ...this.marks.flatMap((mark) => mark.frame ?? []),
    ];
    const settled = this.hits && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const panning = camera.frame(framed, settled ? 0.12 : 1);
    const posed = ships.map((ship) => action.pose(ship));
    const marks = action.gliding ? [] : this.marks;
    this.places = this.part(posed);
    const counters = this.counters();
    this.hits = [];
    const drawn = (wanted) => marks.filter(wanted).map((mark) => this[mark.draw](mark));
    fill(this.node,
      this.grid(),
      drawn((mark) => mark.draw === "field"),
      posed.map((ship) => this.wake(ship)),
      drawn((mark) => mark.draw !== "field"),
      posed.toSorted((a, b) => (a.status === "in play") - (b.status === "in play")).map((ship) => this.ship(ship)),
      counters.map(({ node }) => node),
      this.labels(posed, counters),
      this.hover?.plot && marks.includes(this.hover) && this.plot({ ...this.hover.plot, look: "hover" }),
      action.inFlight().map(([strike, through]) => this.strike(strike, through)));
    if (panning || action.running) this.redraw();
  }

  grid() {
    const { onScreen, onTable, width, height, scale } = this.camera;
    const step = [6, 12, 24, 60, 120].find((mu) => mu * scale >= 44) ?? 240;
    const [[west, north], [east, south]] = [onTable([0, 0]), onTable([width, height])];
    const every = (low, high) =>
      Array.from({ length: Math.ceil((high - low) / step) + 1 }, (_, at) => (Math.floor(low / step) + at) * step);
    const upright = (x) => line([onScreen([x, north]), onScreen([x, south])]);
    const level = (y) => line([onScreen([west, y]), onScreen([east, y])]);
    const [across, up] = this.table.edges ?? [];
    return [
      s("path", { class: "grid", d: [...every(west, east).map(upright), ...every(south, north).map(level)].join("") }),
      across && s("path", { class: "edge", d: `${line([[-across, up], [across, up], [across, -up], [-across, -up]].map(onScreen))}z` }),
      this.table.jump_lines.map((x) =>
        [s("path", { class: "edge jump", d: upright(x) }), text([onScreen([x, 0])[0] + 6, 18], "note start", "jump line")]),
      s("path", { class: "ruler", d: `M14 ${height - 20}v6h${step * scale}v-6` }),
      text([14 + (step * scale) / 2, height - 20], "note", `${step} mu`),
    ];
  }

  size(ship) {
    const crowding = Math.max(1, Math.sqrt(this.scene.ships.length / 20));
    const zoom = Math.max(0.6 / Math.sqrt(crowding), Math.min(1.25, this.camera.scale / 11 / crowding));
    return Math.min(1.9, 0.62 + Math.sqrt(ship.mass) / 13) * zoom;
  }

  /** Where each ship is drawn. Those that would hide each other stand a little apart, each pinned to its true point. */
  part(ships) {
    const places = new Map(ships.map((ship) => [ship.index, this.camera.onScreen(ship.at)]));
    for (let round = 0; round < 12 && ships.length <= MOST_PARTED; round += 1) {
      ships.forEach((ship, place) => ships.slice(0, place).forEach((other) => {
        const [a, b] = [places.get(ship.index), places.get(other.index)];
        const overlap = 9.5 * (this.size(ship) + this.size(other)) - apart(a, b);
        if (overlap <= 0) return;
        const away = apart(a, b) ? (Math.atan2(a[0] - b[0], b[1] - a[1]) * 180) / Math.PI : ship.bearing + 90;
        places.set(ship.index, towards(a, away, overlap / 2)).set(other.index, towards(b, away, -overlap / 2));
      }));
    }
    return places;
  }

  wake(ship) {
    const track = this.scene.tracks[ship.index];
    return track && !this.action.gliding
      && s("path", { class: `wake side-${ship.side}`, d: line(track.map(this.camera.onScreen)) });
  }

  ship(ship) {
    const [at, point, size] = [this.places.get(ship.index), this.camera.onScreen(ship.at), this.size(ship)];
    this.hits.push({ at, ship: ship.index });
    return s("g", { class: `ship side-${ship.side}`, "data-status": ship.status, "data-ship": ship.index },
      ship.index === this.selected && circle(at, 15 * size + 3, "selection"),
      s("g", { transform: placed(at, ship.bearing, size) },
        ship.status === "in play" && ship.thrust > 0 && s("path", { class: "flame", d: "M-2 10L0 16 2 10z" }),
        hull(ship),
        ship.status === "destroyed" && s("path", { class: "cross", d: "M-8-8L8 8M8-8L-8 8" })),
      apart(at, point) > 5 && [s("path", { class: "pin", d: line([at, point]) }), circle(point, 2, "pin")]);
  }

  /** Counters on one spot are fanned out, so that each can be seen. */
  counters() {
    const { onScreen } = this.camera;
    const taken = [...this.places.values()];
    const counter = (each, outline, words) => {
      const spot = onScreen(each.at);
      let at = spot;
      for (let tries = 0; tries < 24 && taken.some((other) => apart(other, at) < 25); tries += 1) {
        at = towards(spot, 30 + tries * 50, 30 + tries * 1.5);
      }
      taken.push(at);
      const target = each.target === null ? [] : [onScreen(this.scene.ships[each.target].at)];
      const node = s("g", { class: `counter side-${each.side}` },
        s("title", null, each.name ? `${each.name}: ${each.about}` : `Salvo ${each.index + 1}`),
        s("path", { class: "tether", d: line([spot, at, ...target]) }),
        s("path", { class: "hull", d: outline, transform: placed(at, 0, 1) }),
        text([at[0], at[1] + 4], "count", words));
      return { at, node };
    };
    return [
      ...this.scene.groups.map((group) => counter(group, "M0-13L12 8 0 6-12 8z", group.count)),
      ...this.scene.salvos.map((salvo) => counter(salvo, "M0-12L12 0 0 12-12 0z", `S${salvo.index + 1}`)),
    ];
  }

  /** Each name takes the first free place around its ship, astern first. In a crowd, some go without. */
  labels(ships, counters) {
    const { width, height, covered } = this.camera;
    const box = ([x, y], across, down) => ({ x, y, across, down });
    const taken = ships.map((ship) => box(this.places.get(ship.index), 10 * this.size(ship), 10 * this.size(ship)));
    taken.push(...counters.map(({ at }) => box(at, 10, 10)));
    const free = (a) => a.x > a.across && a.x < width - a.across && a.y > covered + a.down && a.y < height - a.down
      && !taken.some((b) => Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.down + b.down);
    const rank = (ship) => (ship.index === this.selected ? 0 : ship.status === "in play" ? 1 : 2);
    return ships.toSorted((a, b) => rank(a) - rank(b)).map((ship) => {
      const name = ship.name.length > 18 ? `${ship.name.slice(0, 13)}…${ship.name.slice(-3)}` : ship.name;
      const note = ship.status === "in play" ? ship.troubles[0] : ship.status;
      const [across, down] = [Math.max(20, name.length * 3.7, (note?.length ?? 0) * 2.9) + 2, note ? 17 : 11];
      const [at, clear] = [this.places.get(ship.index), 13 * this.size(ship) + 5];
      const places = [0, 22].flatMap((further) => [180, 135, 225, 90, 270, 45, 315, 0].map((turn) => {
        const [x, y] = towards([0, 0], ship.bearing + turn, 1);
        const stretch = Math.max(Math.abs(x), Math.abs(y));
        return box([at[0] + (x / stretch) * (across + clear + further), at[1] + (y / stretch) * (down + clear + further)], across, down);
      }));
      const place = places.find(free) ?? (ship.index === this.selected && places[0]);
      if (!place) return null;
      taken.push(place);
      const top = place.y - down;
      const hook = [Math.max(place.x - 18, Math.min(place.x + 18, at[0])), at[1] < top ? top : note && at[1] > top + 34 ? top + 36 : top + 18];
      const rim = at.map((value, axis) => value + ((hook[axis] - value) * 10 * this.size(ship)) / apart(at, hook));
      return s("g", { class: `label side-${ship.side}`, "data-status": ship.status },
        s("path", { class: "leader", d: line([rim, hook]) }),
        text([place.x, top + 12], "name", name),
        s("path", { class: "bar", d: `M${place.x - 18} ${top + 18}h36` }),
        s("path", { class: "bar left", d: `M${place.x - 18} ${top + 18}h${(36 * ship.hull[0]) / ship.hull[1]}` }),
        note && text([place.x, top + 32], "trouble", note));
    });
  }

  strike(strike, through) {
    const { onScreen } = this.camera;
    const source = this.scene.ships[strike.ship] ?? this.scene.groups.find((group) => group.index === strike.group);
    const to = this.places.get(strike.target) ?? onScreen(this.scene.ships[strike.target].at);
    const from = this.places.get(strike.ship) ?? (source ? onScreen(source.at) : to);
    const point = (share, aside = 0) => {
      const [dx, dy, far] = [to[0] - from[0], to[1] - from[1], apart(from, to) || 1];
      return [from[0] + dx * share + (dy * aside) / far, from[1] + dy * share - (dx * aside) / far];
    };
    const reach = Math.min(1, through * 6);
    const bolt = Array.from({ length: 15 }, (_, at) => point((reach * at) / 14, at % 14 && (Math.random() - 0.5) * 16));
    const words = strike.fate ?? [strike.lost && `−${strike.lost}`, strike.systems && `${strike.systems} out`].filter(Boolean).join(", ");
    const hurt = strike.lost || strike.systems || strike.fate === "destroyed";
    return s("g", { class: "strike" },
      through < 0.45 && (strike.guns || !strike.emp) && s("path", { class: strike.boards ? "boarders" : "beam", d: line([from, point(reach)]) }),
      through < 0.45 && strike.emp && s("path", { class: "beam emp", d: line(bolt) }),
      reach === 1 && hurt > 0 && circle(to, through * 46, "burst", { opacity: 1 - through }),
      reach === 1 && s("g", { opacity: Math.min(1, 3 - 3 * through) },
        text([to[0], to[1] - 22 - through * 26], words ? "loss" : "note", words || "no effect")));
  }

  // The marks that a decision can ask for.

  field({ at, bearing, cells, side }) {
    const { onScreen, scale } = this.camera;
    const centre = onScreen(at);
    const most = Math.max(...cells.map((cell) => cell.dice ?? 1));
    const bands = [...new Set(cells.map((cell) => cell.far))];
    return s("g", { class: `field side-${side}` },
      cells.map((cell) => {
        const [middle, near, far] = [bearing + cell.middle, cell.near * scale, cell.far * scale];
        const corner = (way, radius) => towards(centre, middle + (way * cell.width) / 2, radius).join(" ");
        const d = `M${corner(-1, near)}L${corner(-1, far)}A${far} ${far} 0 0 1 ${corner(1, far)}`
          + `L${corner(1, near)}A${near} ${near} 0 0 0 ${corner(-1, near)}`;
        const words = [cell.name, cell.dice && `${cell.dice} ${cell.dice > 1 ? "dice" : "die"}`];
        return [
          s("path", { d, "fill-opacity": 0.03 + (0.11 * (cell.dice ?? 0.5)) / most }),
          far - near > 80 && text(towards(centre, middle, far - 38), "dice", words.filter(Boolean).join(" · ")),
        ];
      }),
      bands.map((far) => {
        const cell = cells.find((each) => each.far === far);
        return text(towards(centre, bearing + cell.middle - cell.width / 2, far * scale), "note", `${far} mu`);
      }));
  }

  plot({ path, bearing, ship, order, look = "" }) {
    const points = path.map(this.camera.onScreen);
    const [end, size] = [points.at(-1), this.size(ship)];
    return s("g", { class: `plot side-${ship.side} ${look}` },
      s("path", { class: "route", d: line(points) }),
      s("g", { class: "ghost", transform: placed(end, bearing, size) }, hull(ship)[0]),
      order && look && text([end[0], end[1] - 13 * size - 5], "order", order));
  }

  dot(mark) {
    const at = this.camera.onScreen(mark.at);
    this.hits.push({ at, pick: mark.pick, mark });
    return circle(at, Math.max(1.6, Math.min(3.2, this.camera.scale / 4)), "move", { "data-order": mark.plot.order });
  }

  ring({ at, radius, look = "" }) {
    return circle(this.camera.onScreen(at), radius * this.camera.scale, `ring ${look}`);
  }

  sight(mark) {
    const [from, at] = [this.camera.onScreen(mark.from), this.places.get(mark.ship) ?? this.camera.onScreen(mark.at)];
    const share = [0.62, 0.42, 0.25][this.marks.filter((each) => each.words).indexOf(mark) % 3];
    if (mark.pick) this.hits.push({ at, pick: mark.pick });
    return s("g", { class: `sight ${mark.chosen ? "chosen" : ""}` },
      mark.chosen && s("path", { class: "route", d: line([from, at]) }),
      s("path", { d: "M-22-12v-10h10M12-22h10v10M22 12v10h-10M-12 22h-10v-10", transform: placed(at, 0, mark.size ?? 1) }),
      mark.words && text([from[0] + (at[0] - from[0]) * share, from[1] + (at[1] - from[1]) * share - 8], "order", mark.words));
  }
}
