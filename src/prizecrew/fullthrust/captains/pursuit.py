"""Steering to board: come alongside at the target's course and velocity.

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.fullthrust.captains.forecast import Forecast
from prizecrew.fullthrust.captains.helm import WORST, edge_danger
from prizecrew.fullthrust.movement.cinematic import end_point, matched, turn_limit
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import EAST, NORTH, length, size, turn_between, wrap
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.boarding import attack_factors, can_board, defence_factors


def boarding_order(battle: Battle, ship: Ship, prey: Forecast) -> Order:
    limit = turn_limit(ship)
    best = WORST
    best_turn: i64 = 0
    best_change: i64 = 0
    for turn in range(-limit, limit + 1):
        course, spare = wrap(ship.course + turn), ship.thrust - size(turn)
        for change in range(max(-spare, -ship.velocity), spare + 1):
            velocity = ship.velocity + change
            x, y = end_point(ship, turn, velocity)
            score = -_thrust_to_match(ship, prey, x, y, course, velocity) - edge_danger(
                battle, ship, x, y, course, velocity
            )
            distance = length(prey.x - x, prey.y - y)
            if distance <= battle.rules.boarding_range and matched(course, velocity, prey.course, prey.velocity):
                # A velocity between its last and its likeliest covers both.
                hedge = size(velocity - prey.ship.velocity) <= 1
                score += 100.0 - distance + (3.0 if hedge else 0.0)
            if score > best:
                best, best_turn, best_change = score, turn, change
    return Order(best_turn, best_change)


def _thrust_to_match(ship: Ship, prey: Forecast, x: float, y: float, course: i64, velocity: i64) -> float:
    """Roughly what it would still cost to close the gap and end at the prey's velocity, for the best meeting time."""
    gain = float(prey.velocity - prey.ship.velocity)
    speed = float(velocity)
    # Turning comes out of half the thrust, so a wrong course costs more time than a wrong speed.
    turning = float(size(turn_between(course, prey.course))) / float(max(turn_limit(ship), i64(1)))
    least = 1e300
    for doubling in range(i64(4)):
        time = float(i64(1) << doubling)
        prey_speed = float(prey.velocity) + gain * time
        run = (float(prey.velocity) + gain * (time + 1.0) / 2.0) * time
        # The gap left if it changed velocity evenly, from its own now to the prey's then.
        gap_x = prey.x + prey.east * run - x - time * (EAST[course] * speed + prey.east * prey_speed) / 2.0
        gap_y = prey.y + prey.north * run - y - time * (NORTH[course] * speed + prey.north * prey_speed) / 2.0
        gap = max(0.0, length(gap_x, gap_y) - 3.0)
        needed = (
            abs(prey_speed - speed) + 4.0 * gap / time + turning * float(ship.thrust) * (0.6 if prey.velocity else 0.0)
        )
        least = min(least, 2.0 * time + 0.4 * needed + 2.0 * max(0.0, needed - float(ship.thrust) * time))
    return least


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
