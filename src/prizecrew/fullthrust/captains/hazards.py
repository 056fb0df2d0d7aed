"""What a helm steers clear of: the table's edge, salvos and boarders.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.doctrine import Tactics
from prizecrew.fullthrust.captains.forecast import Forecast, clamp
from prizecrew.fullthrust.movement.cinematic import matched, turn_limit
from prizecrew.fullthrust.state.armament import ramp
from prizecrew.fullthrust.state.battle import CAPTAINS_LUCK, Battle
from prizecrew.fullthrust.state.geometry import HEADINGS, length, turn_between
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.missiles import HOMING_RANGE


def past_the_edge(battle: Battle, ship: Ship, x: float, y: float, course: i64, velocity: i64, margin: float) -> float:
    """How far past the margin it would get before it could stop or turn. Ending off the table is far worse."""
    if battle.rules.floating:
        return 0.0
    bow, speed = HEADINGS[course], float(velocity)
    braking = speed * max(0.0, speed - float(ship.thrust)) / float(2 * max(ship.thrust, i64(1)))
    run = min(braking, 2.2 * speed / float(max(turn_limit(ship), i64(1))))
    ended = _overshoot(battle, x, y, 0.0)
    return _overshoot(battle, x + run * bow.east, y + run * bow.north, margin) + (
        100.0 + 10.0 * ended if ended else 0.0
    )


def edge_danger(battle: Battle, ship: Ship, margin: float) -> float:
    """The same, if it drifts for this turn."""
    x, y = battle.movement.drift(ship)
    return past_the_edge(battle, ship, x, y, ship.course, ship.velocity, margin)


def _overshoot(battle: Battle, x: float, y: float, margin: float) -> float:
    terms = battle.terms
    return max(0.0, abs(x) + margin - terms.half_width) + max(0.0, abs(y) + margin - terms.half_depth)


def launchers_bearing(marks: list[Forecast], x: float, y: float, next_turn: bool) -> i64:
    """Those that could put a salvo near this point, this turn or the next. Nearly all of them face forward."""
    launchers: i64 = 0
    for mark in marks:
        if mark.launchers:
            enemy, bow = mark.ship, HEADINGS[mark.course if next_turn else mark.ship.course]
            dx, dy = (x - mark.x, y - mark.y) if next_turn else (x - enemy.x, y - enemy.y)
            reach = mark.salvo_reach + HOMING_RANGE * (2.0 if next_turn else 1.0)
            if length(dx, dy) < reach and dx * bow.east + dy * bow.north > -HOMING_RANGE:
                launchers += mark.launchers
    return launchers


@final
@mypyc_attr(acyclic=True)
class Hazards:
    """Salvos and boarders go where a ship is expected, so it does something else, and not always the same thing."""

    def __init__(
        self, battle: Battle, ship: Ship, tactics: Tactics, salvos: float, soon: float, size: float, hunted: bool
    ) -> None:
        """`salvos` is its fear of them now, and `soon` next turn. `size` is its mass beside the flagship's."""
        watched = salvos > 0.0 or hunted
        self.battle: Final = battle
        self.ship: Final = ship
        self.tactics: Final = tactics
        self.salvos: Final = salvos
        # A salvo takes the nearest ship (SM-4), so a small one may do best to stay in the way.
        self.jink: Final = salvos * (1.0 - tactics.decoy * max(0.0, 1.0 - 2.5 * size))
        # It takes speed to get clear of one.
        self.hurry: Final = 0.1 * soon * tactics.hurry
        self.dodge: Final = tactics.dodge if hunted else 0.0
        self.expected: Final = Forecast(battle, ship, tactics) if watched else None
        self.swerve = 0.0
        self.surge = 0.0

    def take_a_whim(self) -> None:
        """For one side, and for faster or slower. The whole fleet has the same, so that it stays together."""
        if self.expected is not None:
            luck, stakes = self.battle.luck, self.tactics.whim * self.salvos + 2.0 * self.dodge
            luck.open(self.battle.turn, self.ship.side, CAPTAINS_LUCK + 1)
            self.swerve = stakes * (luck.fraction() - 0.5)
            self.surge = stakes * (luck.fraction() - 0.5) / float(2 * max(self.ship.thrust, i64(1)))

    def at(self, x: float, y: float, course: i64, velocity: i64) -> float:
        ship, tactics, expected = self.ship, self.tactics, self.expected
        danger = 0.3 * tactics.edge * past_the_edge(self.battle, ship, x, y, course, velocity, 6.0 * tactics.edge_room)
        danger += self.hurry * max(0.0, 10.0 * tactics.jink_speed - float(velocity))
        if expected is None:
            return danger
        if self.salvos > 0.0:
            aimed = ramp(0.2 * (HOMING_RANGE - length(x - expected.x, y - expected.y)))
            straight = ramp(0.2 * (HOMING_RANGE - length(x - expected.drift_x, y - expected.drift_y)))
            danger += self.jink * (tactics.jink * aimed + tactics.jink_drift * straight)
        if self.dodge > 0.0:
            danger += self.dodge if matched(expected.course, expected.velocity, course, velocity) else 0.0
            danger += self.dodge if matched(ship.course, ship.velocity, course, velocity) else 0.0
        return (
            danger
            + self.swerve * float(clamp(turn_between(ship.course, course), 1))
            + self.surge * float(velocity - ship.velocity)
        )
