"""A scenario as plain numbers, for the engine to read.

Compiled by mypyc.
"""

from typing import final

from mypy_extensions import i64

from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.scenario import Role, Scenario


@final
class Mission:
    """One side's part in the scenario: what it scores for, and where it may jump."""

    def __init__(self, role: Role) -> None:
        self.role = role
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
    def __init__(self, scenario: Scenario, rules: Options) -> None:
        self.scenario = scenario
        self.half_width: float = scenario.table[0] / 2
        self.half_depth: float = scenario.table[1] / 2
        self.turns: i64 = scenario.turns
        self.on_points: bool = scenario.on_points(rules)
        self.swap_sides: bool = scenario.swap_sides
        self.missions = [Mission(role) for role in scenario.sides]
