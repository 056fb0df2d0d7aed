"""What a helm steers clear of: the table's edge, salvos and boarders.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.burns import sure_burn, ways_match
from prizecrew.fullthrust.captains.forecast import Forecast, clamp
from prizecrew.fullthrust.captains.plan import Plan
from prizecrew.fullthrust.movement.cinematic import matched, turn_limit
from prizecrew.fullthrust.state.armament import ramp
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import Salvo
from prizecrew.fullthrust.state.geometry import HEADINGS, length, positive, size, turn_between
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.reach import HOMING_RANGE, homing_range

# How far clear of a blast it keeps.
MARGIN: Final = 0.1
# The velocity times points of turn at which a salvo laid for a jink misses a ship that holds its course.
BLUFFING_SWING: Final = 20


def past_the_edge(battle: Battle, ship: Ship, x: float, y: float, course: i64, velocity: i64, margin: float) -> float:
    """How far past the margin it would get before it could stop or turn. Ending off the table is far worse."""
    if battle.rules.floating:
        return 0.0
    bow, speed = HEADINGS[course], float(velocity)
    if ship.moves_by:
        return carried_past_the_edge(battle, ship, x, y, speed * bow.east, speed * bow.north, margin)
    braking = speed * positive(speed - float(ship.thrust)) / float(2 * max(ship.thrust, i64(1)))
    run = min(braking, 2.2 * speed / float(max(turn_limit(ship), i64(1))))
    return _overshoot(battle, x + run * bow.east, y + run * bow.north, margin) + _gone(battle, x, y)


def carried_past_the_edge(
    battle: Battle, ship: Ship, x: float, y: float, way_x: float, way_y: float, margin: float
) -> float:
    """The same for a vector ship, which can brake across an edge and keep its way along it."""
    if battle.rules.floating:
        return 0.0
    burn = 0.85 * float(max(sure_burn(ship), i64(1)))
    run_x, run_y = (
        way_x * positive(abs(way_x) - burn) / (2.0 * burn),
        way_y * positive(abs(way_y) - burn) / (2.0 * burn),
    )
    return _overshoot(battle, x + run_x, y + run_y, margin) + _gone(battle, x, y)


def _gone(battle: Battle, x: float, y: float) -> float:
    ended = _overshoot(battle, x, y, 0.0)
    return 100.0 + 10.0 * ended if ended else 0.0


def edge_danger(battle: Battle, ship: Ship, margin: float) -> float:
    """The same, if it drifts for this turn."""
    x, y = battle.movement.drift(ship)
    if ship.moves_by:
        return carried_past_the_edge(battle, ship, x, y, x - ship.x, y - ship.y, margin)
    return past_the_edge(battle, ship, x, y, ship.course, ship.velocity, margin)


def _overshoot(battle: Battle, x: float, y: float, margin: float) -> float:
    terms = battle.terms
    return positive(abs(x) + margin - terms.half_width) + positive(abs(y) + margin - terms.half_depth)


def in_a_blast(battle: Battle, x: float, y: float) -> Salvo | None:
    """A plasma bolt of either side that will burst there."""
    for bolt in battle.salvos:
        if bolt.munition.flight == STAYS and bolt.count and bolt.range_to(x, y) <= bolt.munition.radius + MARGIN:
            return bolt
    return None


def ordnance_bearing(battle: Battle, marks: list[Forecast], x: float, y: float, next_turn: bool) -> float:
    """What could be put near this point, this turn or the next. Nearly all launchers face forward."""
    ordnance = 0.0
    for missile in battle.salvos:
        reach = missile.munition.reach * (2.0 if next_turn and missile.turns_left > 1 else 1.0) + HOMING_RANGE
        if missile.side == marks[0].ship.side and missile.range_to(x, y) < reach:
            ordnance += battle.ships[missile.ship].systems[missile.launcher].mount.payload
    for mark in marks:
        if mark.ordnance:
            enemy, bow = mark.ship, HEADINGS[mark.ship.facing]
            east, north = (mark.east, mark.north) if next_turn else (bow.east, bow.north)
            dx, dy = (x - mark.x, y - mark.y) if next_turn else (x - enemy.x, y - enemy.y)
            reach = mark.salvo_reach + HOMING_RANGE * (2.0 if next_turn else 1.0)
            if length(dx, dy) < reach and dx * east + dy * north > -HOMING_RANGE:
                ordnance += mark.ordnance if next_turn else mark.ready
    return ordnance


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Hazards:
    """Salvos and boarders go where a ship is expected, so it does something else, and not always the same thing."""

    def __init__(self, battle: Battle, ship: Ship, plan: Plan, salvos: float, soon: float, hunted: bool) -> None:
        """`salvos` is its fear of them now, and `soon` next turn."""
        tactics, bulk = plan.book.tactics.under(ship.moves_by), float(ship.blueprint.mass) / plan.flagship
        self.battle: Final = battle
        self.ship: Final = ship
        self.tactics: Final = tactics
        self.salvos: Final = salvos
        self.edge = 0.3 * tactics.edge
        # A salvo takes the nearest ship (SM-4), so a small one may do best to stay in the way. A bolt takes all.
        self.jink: Final = salvos * (1.0 - tactics.decoy * (1.0 - plan.blasts) * positive(1.0 - 2.5 * bulk))
        # It takes speed and a hard turn to get clear of one.
        self.hurry: Final = 0.1 * soon * tactics.hurry if turn_limit(ship) > 1 else 0.0
        self.dodge: Final = tactics.dodge if hunted else 0.0
        self.expected: Final = Forecast(battle, ship, tactics) if salvos > 0.0 or hunted else None
        swing = BLUFFING_SWING if ship.moves_by else ship.velocity * turn_limit(ship)
        self.bluffing: Final = plan.lean + 0.5 < tactics.bluff and swing >= BLUFFING_SWING
        self.swerve: Final = plan.swerve
        self.surge: Final = plan.surge / float(2 * max(ship.thrust, i64(1)))

    def at(self, x: float, y: float, course: i64, velocity: i64) -> float:
        ship, tactics, expected = self.ship, self.tactics, self.expected
        danger = self.edge * past_the_edge(self.battle, ship, x, y, course, velocity, 6.0 * tactics.edge_room)
        danger += self.hurry * positive(10.0 * tactics.jink_speed - float(velocity))
        if expected is None:
            return danger
        stakes = 2.0 * self.dodge
        if self.salvos > 0.0 and self.bluffing:
            danger += self.salvos * tactics.jink_drift * float(size(turn_between(ship.course, course)))
        elif self.salvos > 0.0:
            clear = 10.0 * tactics.clearance
            aimed = ramp(0.2 * (clear - length(x - expected.x, y - expected.y)))
            straight = ramp(0.2 * (clear - length(x - expected.drift_x, y - expected.drift_y)))
            danger += self.jink * (tactics.jink * aimed + tactics.jink_drift * straight)
            stakes += tactics.whim * self.salvos
        if self.dodge > 0.0:
            danger += self.dodge if matched(expected.course, expected.velocity, course, velocity) else 0.0
            danger += self.dodge if matched(ship.course, ship.velocity, course, velocity) else 0.0
        turn, change = clamp(turn_between(ship.course, course), 1), velocity - ship.velocity
        return danger + stakes * (self.swerve * float(turn) + self.surge * float(change))

    def by_vector(self, x: float, y: float, way_x: float, way_y: float) -> float:
        """Speed is no help here. It takes a burn longer than a salvo's reach, and luck picks the way."""
        battle, ship, tactics, expected = self.battle, self.ship, self.tactics, self.expected
        danger = self.edge * carried_past_the_edge(battle, ship, x, y, way_x, way_y, 6.0 * tactics.edge_room)
        if expected is None:
            return danger
        stakes, burn_x, burn_y = 2.0 * self.dodge, x - expected.drift_x, y - expected.drift_y
        clear = 2.0 * tactics.clearance * homing_range(battle, ship)
        if self.salvos > 0.0 and not self.bluffing and float(ship.thrust) > clear - 0.5:
            aimed = ramp(clear - length(x - expected.x, y - expected.y))
            danger += self.jink * (tactics.jink * aimed + tactics.jink_drift * ramp(clear - length(burn_x, burn_y)))
            stakes += tactics.whim * self.salvos
        if self.dodge > 0.0 and ways_match(way_x, way_y, expected.drift_x - ship.x, expected.drift_y - ship.y):
            danger += 2.0 * self.dodge
        return danger + stakes * (0.5 + self.swerve * burn_x / float(2 * ship.thrust) + self.surge * burn_y)
