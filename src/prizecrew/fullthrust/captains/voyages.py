"""The errands that objectives and missions call for: to a place, off the table, or alongside a ship.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.captains.errands import ANY_EDGE, CROSS, MATCH, STAY, THAT_EDGE, Errand
from prizecrew.fullthrust.captains.priorities import boxes_left, threat_of
from prizecrew.fullthrust.state.armament import ramp, step_of
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import HEADINGS, length, positive
from prizecrew.fullthrust.state.movement import DOCKING_RANGE
from prizecrew.fullthrust.state.order import TOW
from prizecrew.fullthrust.state.ship import LOOSE, Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.state.terms import Spot
from prizecrew.fullthrust.systems.lines import partners
from prizecrew.fullthrust.turn.objectives import circle_of

OUTWARDS: Final = {"north": 12, "east": 3, "south": 6, "west": 9}
# The urgency of a journey: at least, for each share of the ship that a turn's fire would take, and as time runs out.
UNHURRIED: Final = 0.5
UNDER_FIRE: Final = 5.0
LATE: Final = 3.0
RESTLESS: Final = 2.0
# As far as a ship in flight looks.
FAR: Final = 100.0


def turns_left(battle: Battle) -> float:
    """Counting this one."""
    return float(battle.terms.turns - battle.turn + 1)


def fire_upon(battle: Battle, ship: Ship, turns: float = 1.0) -> float:
    """What the enemy could do to it in a turn, once each has closed for so many, as a share of what is left of it."""
    fire = 0.0
    for enemy in battle.enemies(ship.side):
        arms, distance = enemy.armament, positive(ship.range_to(enemy) - turns * float(enemy.velocity + enemy.thrust))
        if distance < arms.reach:
            fire += arms.volleys[step_of(distance)].best * (1.0 if enemy.fire_controls else 0.3)
        fire += threat_of(enemy) - arms.punch if distance < 30.0 else 0.0
    for group in battle.groups:
        if group.flying and group.side != ship.side and group.range_to(ship.x, ship.y) < group.fighters.move + 6.0:
            fire += 0.5 * float(group.count) if group.can_attack_ships else 0.0
    return fire / (boxes_left(ship) + 0.1)


def hurried(battle: Battle, errand: Errand, then: float = 0.0) -> Errand:
    """With the urgency of a journey, after which `then` more turns are needed."""
    spare = turns_left(battle) - then - errand.turns_needed()
    errand.urgency = (
        UNHURRIED + UNDER_FIRE * min(fire_upon(battle, errand.ship), 0.3) + LATE * ramp(0.3 * (1.5 - spare))
    )
    return errand


def beside(battle: Battle, ship: Ship, other: Ship, kind: i64, radius: float) -> Errand:
    """One that has been putting on speed is expected to go on doing so."""
    x, y = battle.movement.drift(other)
    if kind != MATCH and other.in_play:
        leader = battle.ships[other.tied_to] if other.follows else other
        bow, more = HEADINGS[leader.facing], float(max(i64(0), min(leader.accelerated, leader.thrust)))
        x, y = x + more * bow.east, y + more * bow.north
    errand = Errand(battle, ship, kind, x, y, x - other.x, y - other.y, radius)
    errand.course = other.course
    return errand


def alongside(battle: Battle, ship: Ship, load: Ship) -> Errand:
    """TOW-1: a tower takes the nearest, so if another cripple lies by its load, it makes for the far side."""
    errand = beside(battle, ship, load, MATCH, DOCKING_RANGE)
    for other in partners(battle, ship, TOW) if load.tie == LOOSE else []:
        apart = load.range_to(other) + 1e-9
        if other is not load and (other.drifts or not other.drive) and apart < 2.0 * DOCKING_RANGE:
            off = 0.5 * (DOCKING_RANGE - 0.5 * apart)
            x, y = errand.x + off * (load.x - other.x) / apart, errand.y + off * (load.y - other.y) / apart
            errand = Errand(battle, ship, MATCH, x, y, errand.east, errand.north, DOCKING_RANGE - off)
            errand.course = load.course
            break
    return errand


def to_spot(battle: Battle, ship: Ship, spot: Spot, kind: i64, slack: float = 0.0, load: Ship | None = None) -> Errand:
    """For itself, or so as to bring its `load` there. It may be `slack` further off."""
    x, y, radius = circle_of(battle, spot)
    east = north = 0.0
    if spot.feature != NOBODY:
        east, north = battle.terrain[spot.feature].east, battle.terrain[spot.feature].north
    elif spot.ship != NOBODY and (battle.ships[spot.ship].in_play or battle.ships[spot.ship].drifts):
        near = beside(battle, ship, battle.ships[spot.ship], kind, radius)
        east, north = near.east, near.north
    if load is not None:
        x, y = x + ship.x - load.x, y + ship.y - load.y
    return Errand(battle, ship, kind, x + east, y + north, east, north, radius + slack)


def stay_near(battle: Battle, ship: Ship, x: float, y: float, radius: float) -> Errand:
    return Errand(battle, ship, STAY, x, y, 0.0, 0.0, radius)


def to_the_jump_line(battle: Battle, ship: Ship) -> Errand:
    mission = battle.sides[ship.side].mission
    return Errand(battle, ship, CROSS, mission.jump_line, 0.0, mission.crossing, 0.0, 0.0)


def taking_flight(battle: Battle, ship: Ship, to_jump: bool = True) -> Errand:
    """For the jump line if it has one to cross, and otherwise straight away from the nearest enemy."""
    enemy = battle.nearest_enemy(ship.side, ship.x, ship.y)
    if to_jump and not battle.sides[ship.side].mission.may_jump_from(ship.x):
        errand = to_the_jump_line(battle, ship)
    else:
        dx, dy = (ship.east, ship.north) if enemy is None else (ship.x - enemy.x, ship.y - enemy.y + 1e-6)
        east, north = dx / length(dx, dy), dy / length(dx, dy)
        errand = Errand(battle, ship, CROSS, ship.x + FAR * east, ship.y + FAR * north, east, north, 0.0)
        errand.way_out = ANY_EDGE
    return errand


def evading(battle: Battle, ship: Ship) -> Errand:
    """Without leaving. Where there are edges, it makes for the corner or side that it has the best start to."""
    if battle.rules.floating:
        return taking_flight(battle, ship, False)
    width, depth = max(battle.terms.half_width - 7.0, 0.0), max(battle.terms.half_depth - 7.0, 0.0)
    best, most = stay_near(battle, ship, ship.x, ship.y, 6.0), -1e300
    for across, up in ((1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1)):
        x, y, room = across * width, up * depth, 1e3
        errand = stay_near(battle, ship, x, y, 6.0)
        for enemy in battle.enemies(ship.side):
            half_way = length(0.5 * (x + ship.x) - enemy.x, 0.5 * (y + ship.y) - enemy.y)
            room = min(room, length(x - enemy.x, y - enemy.y) + half_way if threat_of(enemy) > 0.0 else room)
        if (merit := room - RESTLESS * errand.turns_needed()) > most:
            best, most = errand, merit
    return best


def off_the_table(battle: Battle, ship: Ship, edge: str) -> Errand:
    """By that edge, or by the one that is soonest reached without passing the enemy."""
    best, least = _over_the_edge(battle, ship, OUTWARDS[edge or "north"]), 1e300
    for course in [] if edge else OUTWARDS.values():
        errand = _over_the_edge(battle, ship, course)
        turns, enemy = errand.turns_needed(), battle.nearest_enemy(ship.side, ship.x, ship.y)
        if enemy is not None:
            dx, dy = enemy.x - ship.x, enemy.y - ship.y
            turns *= 1.0 + 0.25 * (dx * errand.east + dy * errand.north) / (length(dx, dy) + 3.0)
        if turns < least:
            best, least = errand, turns
    best.way_out = THAT_EDGE if edge else ANY_EDGE
    return best


def _over_the_edge(battle: Battle, ship: Ship, course: i64) -> Errand:
    out, terms = HEADINGS[course], battle.terms
    return Errand(
        battle, ship, CROSS, out.east * terms.half_width, out.north * terms.half_depth, out.east, out.north, 0.0
    )
