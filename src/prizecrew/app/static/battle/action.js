// Acting out what has just happened: ships glide along their tracks, and then the shots go one by one.

import { apart } from "./camera.js";
import { between } from "./shapes.js";

const GLIDE = 800;
const SHOT = 650;
const ALL_SHOTS = 3500;

/** Who struck whom, and what it cost them, from the beats of the log. */
export function strikesIn(beats) {
  const strikes = [];
  for (const { events } of beats) {
    let strike = null;
    const begin = (values) => {
      strike = { lost: 0, systems: 0, ...values };
      strikes.push(strike);
    };
    for (const event of events) {
      if (event.event === "attacked") begin({ ship: event.ship, target: event.target });
      else if (event.event === "boarded") begin({ ship: event.boarders[0], target: event.target, boards: true });
      else if (["salvo_struck", "munition_struck"].includes(event.event)) begin({ target: event.target, burst: true });
      else if (event.event === "group_fired") {
        if (event.at === "ship") begin({ group: event.group, target: event.target });
      } else if (event.event === "fired") {
        if (strike) strike[event.emp ? "emp" : "guns"] = true;
      } else {
        if (strike?.target !== event.ship) begin({ target: event.ship });
        if (event.event === "damaged") strike.lost += event.armour + event.hull;
        else if (event.event === "system_lost") strike.systems += 1;
        else strike.fate = event.status;
      }
    }
  }
  return strikes;
}

export class Action {
  /** `before` is the scene that was showing, whose damage stays on each ship until its last strike lands. */
  constructor({ tracks = null, strikes = [], before = null } = {}) {
    Object.assign(this, { tracks, strikes, before, began: performance.now() });
    this.opening = tracks ? GLIDE : 0;
    this.gap = Math.min(SHOT, ALL_SHOTS / (strikes.length || 1));
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.lasts = still ? 0 : this.opening + (strikes.length && this.gap * strikes.length + SHOT);
  }

  get age() {
    return this.lasts ? performance.now() - this.began : Infinity;
  }

  get running() {
    return this.age < this.lasts;
  }

  get gliding() {
    return this.age < this.opening;
  }

  /** The strikes now in the air, each with how far through it is. */
  inFlight() {
    return this.strikes
      .map((strike, place) => [strike, (this.age - this.opening - place * this.gap) / (2 * SHOT)])
      .filter(([, through]) => through >= 0 && through < 1);
  }

  /** The ship as it should look at this moment. */
  pose(ship) {
    if (!this.running) return ship;
    const last = this.strikes.findLastIndex((strike) => strike.target === ship.index);
    const was = last >= 0 && this.age < this.opening + last * this.gap + SHOT / 3 && this.before?.ships[ship.index];
    const posed = was ? { ...ship, status: was.status, hull: was.hull, troubles: was.troubles } : ship;
    const path = this.gliding && this.tracks[ship.index];
    if (!path) return posed;
    const glided = { ...posed, ...along(path, this.glided), gliding: true };
    if (!ship.vector && ship.build !== "station" && ship.tie?.how !== "towed") return glided;
    // It does not point the way that it goes, and swings round as it moves.
    const from = this.before?.ships[ship.index].bearing ?? ship.bearing;
    return { ...glided, bearing: from + (((ship.bearing - from + 540) % 360) - 180) * Math.min(1, 2 * this.glided) };
  }

  get glided() {
    return (1 - Math.cos((Math.PI * Math.min(this.age, GLIDE)) / GLIDE)) / 2;
  }

  /** The same for terrain, whose last move was like its next. */
  drifting(feature) {
    if (!this.gliding || !feature.drifts_to) return feature;
    return { ...feature, at: between(feature.at, feature.drifts_to, this.glided - 1), drifts_to: null };
  }
}

function along(path, share) {
  const legs = path
    .slice(1)
    .map((to, at) => [path[at], to, apart(path[at], to)])
    .filter((leg) => leg[2]);
  let left = share * legs.reduce((sum, leg) => sum + leg[2], 0);
  for (const [[x, y], [toX, toY], length] of legs) {
    if (left <= length) {
      const at = [x + ((toX - x) * left) / length, y + ((toY - y) * left) / length];
      return { at, bearing: (Math.atan2(toX - x, toY - y) * 180) / Math.PI };
    }
    left -= length;
  }
  return {};
}
