"""How a fleet means to fight this turn. It is drawn up afresh from the position, so a plan that is failing is dropped.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.doctrine import BAND, Doctrine, Playbook, Signs
from prizecrew.fullthrust.captains.forecast import Forecast, means_to_run
from prizecrew.fullthrust.captains.launchers import loaded_launchers
from prizecrew.fullthrust.movement.cinematic import turn_limit
from prizecrew.fullthrust.state.armament import STEP, ramp, step_of
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import HEADINGS, length
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.missiles import HOMING_RANGE, STANDARD_RANGE
from prizecrew.fullthrust.turn.victory import DRAW_MARGIN, points_fielded, share_lost, victory_points

# Beside a point of gunfire, the worth of a loaded launcher and of a fighter.
SALVO_FIRE: Final = 4.0
FIGHTER_FIRE: Final = 0.5


def edge_over(ours: float, theirs: float) -> float:
    """From -1 to 1."""
    return (ours - theirs) / (ours + theirs + 1e-6)


def keeps_the_line(battle: Battle, ship: Ship) -> bool:
    return ship.thrust > 0 and ship.may_attack and not means_to_run(battle, ship)


@final
@mypyc_attr(acyclic=True)
class Muster:
    """One side's ships in sum. Places, speeds and thrusts are means, by mass."""

    def __init__(self, battle: Battle, side: i64) -> None:
        mass = x = y = east = north = bow_east = bow_north = thrust = turning = 1e-9
        punch = parting = reach = boxes = salvos = fighters = screens = screened = 0.0
        for ship in battle.friends(side):
            arms, weight, bow = ship.armament, float(ship.blueprint.mass), HEADINGS[ship.course]
            way = weight * float(ship.velocity)
            mass += weight
            x += weight * ship.x
            y += weight * ship.y
            east += way * bow.east
            north += way * bow.north
            bow_east += weight * bow.east
            bow_north += weight * bow.north
            thrust += weight * float(ship.thrust)
            turning += weight * float(turn_limit(ship))
            screens += weight * float(ship.screen)
            screened += arms.punch * arms.screened
            punch += arms.punch
            parting += arms.parting
            reach = max(reach, arms.reach)
            boxes += float(ship.hull_left + ship.armour)
            if ship.blueprint.launchers:
                salvos += SALVO_FIRE * float(loaded_launchers(ship))
        for group in battle.groups:
            if group.side == side and group.can_attack_ships:
                fighters += FIGHTER_FIRE * float(group.count)
        share = 1.0 / mass
        self.x: Final = x * share
        self.y: Final = y * share
        self.east: Final = east * share
        self.north: Final = north * share
        self.bow_east: Final = bow_east * share
        self.bow_north: Final = bow_north * share
        self.thrust: Final = thrust * share
        self.turning: Final = turning * share
        self.screen: Final = screens * share
        self.punch: Final = punch
        self.screened: Final = screened
        self.parting: Final = parting / (punch + 0.1)
        self.reach: Final = reach
        self.boxes: Final = boxes
        self.salvos: Final = salvos
        self.fighters: Final = fighters

    def fire_at(self, enemy: "Muster") -> float:
        return self.punch - self.screened * enemy.screen + self.salvos + self.fighters + 0.1


def _fire_at_step(ships: list[Ship], step: i64) -> float:
    fire = 0.0
    for ship in ships:
        if step < ship.armament.steps:
            fire += ship.armament.best[step]
    return fire


@final
@mypyc_attr(acyclic=True)
class Plan:
    def __init__(self, book: Playbook) -> None:
        self.book: Final = book
        self.signs: Final = Signs()
        self.doctrine = book.close
        # The far end of the band in which it would stand off, or 0 if its guns have none; and the range to hold.
        self.best_range = 0.0
        self.range = 0.0
        self.zoom = 1.0
        self.flagship = 1.0
        # What each of the enemy's launchers counts for.
        self.salvo_fear = 0.0
        # Whether there will be a fight without its seeking one.
        self.joined = False
        # Whether the enemy has turned away while out of reach, with room to run.
        self.fleeing = False
        self.focus: Forecast | None = None
        # 1 if it would pass with the enemy to starboard, and -1 if to port.
        self.hand = 1.0
        # The sum, by mass, of where the ships of the line are heading. Each order brings it up to date.
        self.mass = 0.0
        self.x = 0.0
        self.y = 0.0

    def draw_up(self, battle: Battle, side: i64, marks: list[Forecast], told: Doctrine | None) -> None:
        """With no doctrine that it is `told` to follow, it chooses one."""
        book, ours, theirs = self.book, Muster(battle, side), Muster(battle, 1 - side)
        self._pick_range(battle, side, ours, theirs)
        if told is None:
            self._read_signs(battle, side, ours, theirs)
        doctrine = self.doctrine = self._choose() if told is None else told
        self.range, self.zoom = BAND * doctrine.range, 1.0
        if doctrine is book.stand_off:
            self.range += max(self.best_range, 2.0 * BAND)
            self.zoom = 1.0 / max(self.signs.long_fire, 0.2)
        elif doctrine is book.break_off:
            self.range += max(theirs.reach, STANDARD_RANGE + HOMING_RANGE if theirs.salvos > 0.0 else 0.0)
        self.salvo_fear = SALVO_FIRE / (ours.fire_at(theirs) + SALVO_FIRE) if theirs.salvos > 0.0 else 0.0
        self._pick_focus(marks, ours, theirs)
        self._form_up(battle, side, theirs)

    def _pick_range(self, battle: Battle, side: i64, ours: Muster, theirs: Muster) -> None:
        signs, most = self.signs, -1e9
        self.best_range = signs.outranges = signs.outranged = signs.long_fire = signs.untouchable = 0.0
        for step in range(i64(2), step_of(max(ours.reach, theirs.reach)) + 1):
            # The share of its close fire that each fleet keeps at this range.
            kept = _fire_at_step(battle.friends(side), step) / (ours.punch + 0.1)
            their_kept = _fire_at_step(battle.enemies(side), step) / (theirs.punch + 0.1)
            edge = edge_over(kept, their_kept)
            signs.outranged = max(signs.outranged, -edge * min(1.0, 10.0 * their_kept))
            if kept > 0.0 and (merit := edge + self.book.tactics.impatience * kept) >= most:
                most = merit
                self.best_range = min(STEP * float(step + 1), ours.reach)
                signs.outranges = edge * min(1.0, 10.0 * kept)
                signs.long_fire = min(kept, 1.0)
                signs.untouchable = ramp(ours.thrust - theirs.thrust - 1.0) * ours.parting if their_kept == 0.0 else 0.0

    def _read_signs(self, battle: Battle, side: i64, ours: Muster, theirs: Muster) -> None:
        signs, fire, their_fire = self.signs, ours.fire_at(theirs), theirs.fire_at(ours)
        dx, dy = theirs.x - ours.x, theirs.y - ours.y
        distance = length(dx, dy) + 0.1
        signs.stronger = edge_over(fire * ours.boxes, their_fire * theirs.boxes)
        signs.faster = max(-1.0, min(1.0, (ours.thrust - theirs.thrust) / 3.0))
        signs.nimbler = max(-1.0, min(1.0, (ours.turning - theirs.turning) / 3.0))
        signs.parting_fire = ours.parting
        signs.their_parting_fire = theirs.parting
        signs.room = max(-1.0, min(1.0, (distance - max(self.best_range, 2.0 * BAND)) / (2.0 * BAND)))
        signs.they_come = max(-1.0, min(1.0, -(theirs.east * dx + theirs.north * dy) / (10.0 * distance)))
        signs.they_face = -(theirs.bow_east * dx + theirs.bow_north * dy) / distance
        self.joined = distance < BAND + 0.5 * ours.reach or signs.they_come > 0.25
        turned_away = signs.they_face < 0.3 and signs.they_come < 0.1
        self.fleeing = turned_away and battle.rules.floating and distance > max(ours.reach, 2.0 * BAND) + 0.5 * BAND
        signs.salvos = ours.salvos / fire
        signs.their_salvos = theirs.salvos / their_fire
        signs.fighters = ours.fighters / fire - theirs.fighters / their_fire
        signs.walled = 0.0 if battle.rules.floating else 1.0
        signs.late = float(battle.turn) / float(battle.terms.turns)
        signs.lead = 0.0
        us, them = battle.sides[side], battle.sides[1 - side]
        if not battle.terms.on_points:
            signs.lead = (
                share_lost(battle, them) - share_lost(battle, us) if len(them.in_play) < len(them.ships) else 0.0
            )
        elif us.mission.escapes == 0.0 and them.mission.escapes == 0.0:
            signs.lead = (victory_points(battle, us) - victory_points(battle, them)) / points_fielded(battle, them)

    def may_follow(self, doctrine: Doctrine) -> bool:
        """It gives battle, whatever the odds, and breaks off only to keep a lead that it might lose."""
        if doctrine is self.book.stand_fast:
            return self.joined
        if doctrine is self.book.stand_off:
            return self.best_range > 0.0
        if doctrine is self.book.break_off:
            return self.signs.lead > DRAW_MARGIN and self.signs.stronger < 0.3
        return doctrine is self.book.run_down or not self.fleeing

    def _choose(self) -> Doctrine:
        best, most = self.book.close, -1e9 if self.fleeing else 0.0
        for doctrine in self.book.others:
            if self.may_follow(doctrine) and (merit := self.signs.weighed(doctrine.signs)) > most:
                best, most = doctrine, merit
        return best

    def _pick_focus(self, marks: list[Forecast], ours: Muster, theirs: Muster) -> None:
        """The enemy that the whole fleet would best go for: near, worth shooting, and away from its friends."""
        most = 0.0
        self.focus = None
        for mark in marks:
            astray = length(mark.x - theirs.x - theirs.east, mark.y - theirs.y - theirs.north)
            worth = 1.0 + self.doctrine.greed * mark.worth + self.book.tactics.straggler * min(astray / BAND, 1.5)
            worth /= length(mark.x - ours.x - ours.east, mark.y - ours.y - ours.north) + BAND
            if worth > most:
                self.focus, most = mark, worth

    def _form_up(self, battle: Battle, side: i64, theirs: Muster) -> None:
        self.mass = self.x = self.y = self.flagship = starboard = 0.0
        for ship in battle.friends(side):
            self.flagship = max(self.flagship, float(ship.blueprint.mass))
            if keeps_the_line(battle, ship):
                self.enlist(ship, 1.0)
                bow, mass = HEADINGS[ship.course], float(ship.blueprint.mass)
                starboard += mass * ((theirs.x - ship.x) * bow.north - (theirs.y - ship.y) * bow.east)
        self.hand = 1.0 if starboard >= 0.0 else -1.0

    def enlist(self, ship: Ship, count: float) -> None:
        """Count a ship in as drifting, or with -1 count it out."""
        bow, run = HEADINGS[ship.course], float(ship.velocity) * (1.0 + self.book.tactics.foresight)
        self.add(count * float(ship.blueprint.mass), ship.x + run * bow.east, ship.y + run * bow.north)

    def add(self, mass: float, x: float, y: float) -> None:
        self.mass += mass
        self.x += mass * x
        self.y += mass * y
