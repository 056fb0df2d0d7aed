"""A scenario as plain numbers, for the engine to read.

Compiled by mypyc.
"""

from typing import final

from mypy_extensions import i64

from prizecrew.fullthrust.scenario import Role, Scenario


@final
class Mission:
    """One side's part in the scenario: where it starts and what it scores for."""

    def __init__(self, role: Role) -> None:
        self.role = role
        self.west: float = float(role.x[0])
        self.east: float = float(role.x[1])
        self.south: float = float(role.y[0])
        self.north: float = float(role.y[1])
        self.course: i64 = role.course
        self.course_spread: i64 = role.course_spread
        self.slowest: i64 = role.velocity[0]
        self.fastest: i64 = role.velocity[1]
        self.spacing: float = float(role.spacing)
        self.frontage: float = float(role.frontage)
        self.abreast: bool = role.formation == "abreast"
        self.arrives_in_turn: i64 = role.arrives_in_turn
        self.wild_entry: bool = role.wild_entry
        self.must_cross: bool = role.jump_line is not None
        self.jump_line: float = float(role.jump_line or 0)
        # The sign of the way that it has to travel along x.
        self.crossing: float = 1.0 if (role.jump_line or 0) >= role.x[0] else -1.0
        self.kills: float = float(role.kills)
        self.prizes: float = float(role.prizes)
        self.escapes: float = float(role.escapes)
        self.merchants_only: bool = role.counts == "merchants"

    def may_jump_from(self, x: float) -> bool:
        return not self.must_cross or (x - self.jump_line) * self.crossing >= 0.0


@final
class Terms:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.half_width: float = scenario.table[0] / 2
        self.half_depth: float = scenario.table[1] / 2
        self.turns: i64 = scenario.turns
        self.on_points: bool = scenario.victory == "points"
        self.swap_sides: bool = scenario.swap_sides
        self.missions = [Mission(role) for role in scenario.sides]
