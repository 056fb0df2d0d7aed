// The map. It draws a scene from the server, and over it the marks of the decision in hand. It knows no rules.

import { fill } from "../app.js";
import { Action } from "./action.js";
import { apart, Camera } from "./camera.js";
import { addCounters, drawBlasts } from "./counters.js";
import { drawGround } from "./ground.js";
import { Lettering, Type } from "./lettering.js";
import { MARKS } from "./marks.js";
import { drawPlaces, drawTerrain, drawTies, featureAt } from "./scenery.js";
import { nearestIn } from "./shapes.js";
import { drawShips, drawWakes, matters, standApart } from "./ships.js";
import { drawStrike } from "./strikes.js";
import { onEdge } from "./terrain.js";

/** How near a tap must be. */
const REACH = { point: 20, box: 5 };
/** A map narrower or lower than this has smaller lettering. */
const ROOMY = { width: 480, height: 280 };

export class Chart {
  scene = null;
  /** Each is {draw: one of MARKS, ...}; one with `pick` can be tapped, and one with `frame` is kept in view. */
  marks = [];
  selected = null;
  /** The key of the counter that was last tapped. */
  opened = null;
  /** Whether it keeps to the selected ship and its moves, rather than the fleets. */
  closeUp = false;
  action = new Action();

  /** Whatever stands beside `node` in the page is taken to lie over the map. */
  constructor(node, { pickShip, pickPoint, pickFeature }) {
    Object.assign(this, { node, pickShip, pickPoint, pickFeature, type: new Type(node) });
    this.overlays = [...node.parentElement.children].filter((each) => each !== node);
    this.camera = new Camera(node, {
      moved: () => this.redraw(),
      tapped: (at) => this.tap(at),
      hovered: (at) => {
        const hit = at && this.nearest(at)[0];
        node.style.cursor = hit ? "pointer" : "";
        if (hit?.mark !== this.hover) this.show({ hover: hit?.mark });
      },
    });
    const resized = new ResizeObserver(() => {
      const [width, height] = [node.clientWidth, node.clientHeight];
      Object.assign(this.camera, { width, height });
      this.cramped = node.classList.toggle("cramped", width < ROOMY.width || height < ROOMY.height);
      this.type = new Type(node);
      // At once, since words must not lie under the caption bar even for a frame.
      this.draw();
    });
    for (const each of [node, ...this.overlays]) resized.observe(each);
  }

  show(changes) {
    if (changes.scene && changes.scene.groups !== this.scene?.groups) this.opened = null;
    Object.assign(this, changes);
    this.redraw();
  }

  fit(closeUp) {
    this.closeUp = closeUp;
    this.camera.following = true;
    this.redraw();
  }

  redraw() {
    this.due ||= requestAnimationFrame(() => {
      this.due = 0;
      this.draw();
    });
  }

  /** What is nearest to a point: several things, if they lie on top of each other. */
  nearest(at) {
    const away = (hit) => apart(hit.box ? nearestIn(hit.box, at) : hit.at, at);
    const near = (this.hits ?? []).filter((hit) => away(hit) < (hit.box ? REACH.box : REACH.point));
    const least = Math.min(...near.map(away));
    return near.filter((hit) => away(hit) === least);
  }

  /** The first tap on a counter only reads it. Another picks the point where it is, and reads the next of a stack. */
  tap(at) {
    const stack = this.nearest(at);
    const open = stack.findIndex((each) => each.counter && each.counter.key === this.opened);
    const hit = stack[(open + 1) % stack.length];
    const counter = hit?.counter;
    this.show({ opened: counter?.key });
    const pick = hit?.pick ?? (counter && this.marks.find((mark) => mark.counter === counter.key)?.pick);
    if (pick) pick();
    else if (counter && open >= 0) this.pickPoint(counter.at);
    else if (!counter && !this.pickPoint(this.camera.onTable(at))) this.look(hit, this.camera.onTable(at));
  }

  look(hit, point) {
    const feature = featureAt(this.scene.terrain, point, REACH.box / this.camera.scale);
    if (hit) this.pickShip(hit.ship);
    else if (feature) this.pickFeature(feature);
  }

  /** The points to keep in view. */
  framed(ships) {
    const { scene } = this;
    const chosen = this.closeUp && ships.find((ship) => ship.index === this.selected);
    if (chosen) {
      const own = this.marks.filter((mark) => (mark.plot ?? mark).ship?.index === chosen.index);
      return [chosen.at, chosen.drifts_to, ...own.flatMap((mark) => mark.frame?.slice(0, 1) ?? [])];
    }
    const fighting = ships.filter(matters);
    // A small map shows where the objectives are at the start, and then keeps to the fight.
    const goals = scene.places.filter((place) => place.state === "open" && (!this.cramped || scene.turn <= 1));
    return [
      ...goals.map((place) => place.at ?? onEdge(place.edge, this.table.edges)),
      ...[...(fighting.length ? fighting : ships), ...scene.groups, ...scene.salvos].map((each) => each.at),
      ...this.action.strikes.map((strike) => scene.ships[strike.target].at),
      ...this.marks.flatMap((mark) => mark.frame ?? []),
    ];
  }

  /** Keeps the action in view. Returns whether the camera has further to go. */
  follow(ships, reserved) {
    const settled = this.hits && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    return this.camera.frame(this.framed(ships), settled ? 0.12 : 1, reserved);
  }

  reserved() {
    const { x, y } = this.node.getBoundingClientRect();
    return this.overlays
      .map((each) => each.getBoundingClientRect())
      .filter((box) => box.height)
      .map((box) => ({ left: box.left - x, right: box.right - x, top: box.top - y, bottom: box.bottom - y }));
  }

  draw() {
    const { scene, camera, action, type, selected, opened, cramped } = this;
    if (!scene || !camera.width) return;
    const onTable = scene.ships.filter((ship) => ship.on_table);
    const reserved = this.reserved();
    const panning = this.follow(onTable, reserved);
    const ships = onTable.map((ship) => action.pose(ship));
    const marks = action.gliding ? [] : this.marks;
    const lettering = new Lettering(camera.width, camera.height, reserved);
    // What every part of the drawing shares. Each part adds its own `hits`, and hands its words to `lettering`.
    const picture = { scene, camera, type, lettering, marks, selected, opened, cramped, hits: [], masks: 0 };
    picture.places = standApart(picture, ships);
    const marked = (wanted) => marks.filter(wanted).map((mark) => MARKS[mark.draw](picture, mark));
    const hovered = marks.includes(this.hover) && this.hover.plot;
    addCounters(picture);
    fill(
      this.node,
      drawGround(picture, this.table),
      drawTerrain(
        picture,
        scene.terrain.map((feature) => action.drifting(feature)),
      ),
      drawPlaces(picture, this.table.edges),
      marked((mark) => mark.draw === "field"),
      drawBlasts(picture),
      !action.gliding && drawWakes(picture, ships),
      marked((mark) => mark.draw !== "field"),
      drawTies(picture, ships),
      drawShips(picture, ships),
      hovered && MARKS.plot(picture, { ...hovered, look: "hover" }),
      action.inFlight().map(([strike, through]) => drawStrike(picture, strike, through)),
      lettering.nodes(),
    );
    this.hits = picture.hits;
    if (panning || action.running) this.redraw();
  }
}
