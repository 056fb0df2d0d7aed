"""Boarding: coming alongside a weaker crew, and keeping clear of a stronger one (BOARD-1).

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.burns import ways_match
from prizecrew.fullthrust.captains.doctrine import Tactics
from prizecrew.fullthrust.captains.forecast import Forecast
from prizecrew.fullthrust.captains.priorities import boxes_left
from prizecrew.fullthrust.movement.cinematic import matched, turn_limit
from prizecrew.fullthrust.state.armament import ramp
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import length, positive, size, turn_between
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.boarding import attack_factors, can_board, defence_factors


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Grapnels:
    """The enemy that a ship would most like to board, and the one that it most fears, with the worth of each."""

    def __init__(self, reach: float, tactics: Tactics) -> None:
        self.reach: Final = reach
        self.tactics: Final = tactics
        self.prey: Forecast | None = None
        self.gain = 0.0
        self.boarder: Forecast | None = None
        self.loss = 0.0
        # Whether the enemies that could match it on purpose would outnumber its crew.
        self.hunted = False

    def at(self, x: float, y: float, course: i64, velocity: i64) -> float:
        prey, boarder, score = self.prey, self.boarder, 0.0
        if prey is not None:
            chance = max(_chance_of_a_match(prey, course, velocity), self._halts(prey) if velocity <= 1 else 0.0)
            score = self.gain * chance * self._alongside(prey, x, y) if chance > 0.0 else 0.0
        if boarder is not None:
            slow = velocity == 0 and boarder.ship.velocity <= boarder.ship.thrust + 1
            chance = max(_chance_of_a_match(boarder, course, velocity), self.tactics.halt_risk if slow else 0.0)
            score -= self.loss * chance * self._alongside(boarder, x, y) if chance > 0.0 else 0.0
        return score

    def by_vector(self, x: float, y: float, way_x: float, way_y: float) -> float:
        prey, boarder, score = self.prey, self.boarder, 0.0
        if prey is not None and (near := self._alongside(prey, x, y)) > 0.0:
            score = self.gain * near * _chance_by_vector(prey, way_x, way_y)
        if boarder is not None and self.loss > 0.0 and (near := self._alongside(boarder, x, y)) > 0.0:
            score -= self.loss * near * _chance_by_vector(boarder, way_x, way_y)
        return score

    def _alongside(self, enemy: Forecast, x: float, y: float) -> float:
        return ramp((self.reach - length(enemy.x - x, enemy.y - y)) / (enemy.blur + 1.0))

    def _halts(self, enemy: Forecast) -> float:
        ship = enemy.ship
        if ship.velocity > ship.thrust:
            return 0.0
        return 1.0 if ship.thrust == 0 else self.tactics.halts * (1.0 if enemy.velocity == 0 else 0.5)


def _chance_of_a_match(enemy: Forecast, course: i64, velocity: i64) -> float:
    if enemy.ship.thrust == 0:
        return 1.0 if matched(course, velocity, enemy.course, enemy.velocity) else 0.0
    turn, change = size(turn_between(course, enemy.course)), size(velocity - enemy.velocity)
    return 0.0 if turn > 2 or change > 3 else 0.04 * float((3 - turn) * (4 - change))


def _chance_by_vector(enemy: Forecast, way_x: float, way_y: float) -> float:
    """VM-12. The faster they go, the more room its 30 degrees give."""
    speed, east, north = float(enemy.velocity), enemy.way_east, enemy.way_north
    if enemy.ship.thrust == 0:
        return 1.0 if ways_match(way_x, way_y, speed * east, speed * north) else 0.0
    along, across = way_x * east + way_y * north - speed, abs(way_x * north - way_y * east)
    return 0.48 * positive(1.0 - length(along, positive(across - 0.4 * speed)) / (2.0 + 0.5 * float(enemy.ship.thrust)))


def _could_match(ship: Ship, other: Ship) -> bool:
    if size(ship.velocity - other.velocity) > ship.thrust + 2:
        return False
    if ship.moves_by:
        ours, theirs = float(ship.velocity), float(other.velocity)
        apart = length(ours * ship.east - theirs * other.east, ours * ship.north - theirs * other.north)
        return apart <= float(ship.thrust + 2) + 0.5 * theirs
    return other.velocity <= other.thrust or size(turn_between(ship.course, other.course)) <= turn_limit(ship) + 2


def ready_grapnels(
    battle: Battle, ship: Ship, marks: list[Forecast], x: float, y: float, tactics: Tactics
) -> Grapnels | None:
    """None, if no enemy will be near enough to the point that it is drifting to."""
    rules = battle.rules
    near = rules.boarding_range + float(ship.thrust) + 1.0
    grapnels: Grapnels | None = None
    crew = friends = 0.0
    pooled: i64 = 0
    strongest: i64 = 0
    for mark in marks:
        enemy = mark.ship
        if (
            abs(mark.x - x) > near
            or abs(mark.y - y) > near
            or not (_could_match(ship, enemy) or _could_match(enemy, ship))
        ):
            continue
        if grapnels is None:
            grapnels = Grapnels(rules.boarding_range, tactics)
            crew, friends = float(attack_factors(rules, ship)), _crews_near(battle, ship)
        # One factor more is nearly decisive (EX-29), and friends may pool theirs (BOARD-5).
        defence = float(defence_factors(rules, enemy))
        gain = ramp(0.4 * (crew + tactics.pooling * friends - defence - 0.5)) * min(1.0, crew / (defence + 1.0))
        worth = tactics.grapple * boxes_left(enemy) / (ship.armament.punch + 2.0) + (
            4.0 * tactics.prize if mark.wanted else 0.0
        )
        gain *= worth / (1.0 + 0.1 * length(mark.x - x, mark.y - y))
        if gain > grapnels.gain:
            grapnels.prey, grapnels.gain = mark, gain
        factors = attack_factors(rules, enemy) if enemy.may_attack else i64(0)
        pooled += factors
        if factors > strongest:
            grapnels.boarder, strongest = mark, factors
    if grapnels is not None:
        defence = float(defence_factors(rules, ship))
        danger = ramp(0.4 * (float(strongest) + tactics.pooling * float(pooled - strongest) - defence))
        grapnels.loss = tactics.wariness * danger * (boxes_left(ship) + 4.0) / (ship.armament.punch + 2.0)
        if grapnels.boarder is not None and grapnels.boarder.wanted:
            grapnels.loss += 4.0 * tactics.turned_tables * danger
        grapnels.hunted = danger > 0.6
    return grapnels


def _crews_near(battle: Battle, ship: Ship) -> float:
    crews: i64 = 0
    for friend in battle.friends(ship.side):
        if friend is not ship and abs(friend.x - ship.x) < 8.0 and abs(friend.y - ship.y) < 8.0:
            crews += attack_factors(battle.rules, friend)
    return float(crews)


def good_odds(battle: Battle, target: Ship) -> bool:
    """Whether the ships that have matched it outnumber it. One factor more is nearly decisive (EX-29)."""
    factors: i64 = 0
    for ship in battle.enemies(target.side):
        if can_board(battle, ship, target):
            factors += attack_factors(battle.rules, ship)
    return factors > defence_factors(battle.rules, target)


def worth_boarding(battle: Battle, targets: list[Ship]) -> Ship | None:
    """The richest target at good odds, which every ship that has matched it will also pick."""
    best: Ship | None = None
    for target in targets:
        if good_odds(battle, target) and (best is None or target.blueprint.points > best.blueprint.points):
            best = target
    return best
