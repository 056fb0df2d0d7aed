"""The options as plain flags and numbers, because the engine reads them millions of times.

Compiled by mypyc.
"""

from collections.abc import Iterable
from typing import final

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.state.weapon import OnHit


def waiting_effect(kinds: Iterable[SystemKind]) -> OnHit | None:
    """A target has one total of the hits that wait, whichever weapons scored them."""
    waiting = {each: kind.name for kind in kinds if kind.fires for each in kind.fires.effects if each.waits}
    if len(waiting) > 1:
        both = " and ".join(list(waiting.values())[:2])
        raise IllegalError(f'{both} add up their hits (when = "end_of_fire"), so need the same knock_out')
    return next(iter(waiting), None)


@final
class Rulings:
    def __init__(self, options: Options, carried: Iterable[SystemKind] = ()) -> None:
        """`carried` are the kinds in the two fleets, so that a battle spends no time on rules for others."""
        self.options = options
        self.free_pivot: bool = options.halted_pivot == "free"
        self.reduced_radius: bool = options.vector_radius == "reduced"
        self.fields_penetrate: bool = options.field_damage == "penetrating"
        self.floating: bool = options.table_edge == "floating"
        self.may_return: bool = options.table_edge == "may_return"
        self.aft_fire: bool = options.aft_fire == "always"
        self.aft_fire_coasting: bool = options.aft_fire != "never"
        self.simultaneous: bool = options.ship_fire == "simultaneous"
        self.cripples_are_prizes: bool = options.cripples == "prizes"
        self.damage_scoring: bool = options.damage_scoring
        self.damage_control: bool = options.damage_control
        self.torpedo_own_firecon: bool = options.torpedo_own_firecon
        self.rerolls: bool = options.rerolls
        self.core_systems: bool = options.core_systems
        self.emp_cap: i64 = options.emp_cap
        self.emp_rerolls_screened: bool = options.emp_rerolls_screened
        self.emp_per_firecon: bool = options.emp_grouping == "per_firecon"
        self.emp_per_turn: bool = options.emp_grouping == "per_turn"
        self.emp_fails_on: i64 = options.emp_fails_on
        # EMP-8: damage control cannot touch it; its age matters; it ends by itself.
        self.emp_lasts: bool = options.emp_repair in ("never", "wears_off")
        self.emp_ages: bool = options.emp_repair in ("from_next_turn", "wears_off")
        self.emp_wears_off: bool = options.emp_repair == "wears_off"
        self.emp_core: bool = any(kind.category == "core" and kind.emp_vulnerable for kind in options.kinds.values())
        self.fighter_morale: bool = options.fighter_morale
        self.board_by_hull: bool = options.boarding_factors == "hull"
        self.boarding_range: float = float(options.boarding_range)
        self.strike_colours: bool = options.strike_colours != "off"
        self.strike_on_core_number: bool = options.strike_colours == "core"
        self.helpless_surrender: bool = options.helpless_surrender
        self.fleet_morale: i64 = options.fleet_morale
        # ROW-2: the lowest number that one row's check fails on.
        self.lowest_check: i64 = 4 if options.late_rows == "four_plus" else 2
        # What weapons may leave for later: drag, and hits that wait for the end of the fire phase.
        kinds = list(carried)
        self.waiting_tests: OnHit | None = waiting_effect(kinds)
        drags = any(each.sort == "motion" for kind in kinds if kind.fires for each in kind.fires.effects)
        self.effects: bool = drags or self.waiting_tests is not None
        self.results_wait: bool = self.simultaneous or self.emp_per_turn or self.waiting_tests is not None

    def fires_aft(self, thrusting: bool) -> bool:
        """ARC-4"""
        return self.aft_fire if thrusting else self.aft_fire_coasting
