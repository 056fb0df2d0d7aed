"""One system of a ship in battle: the marks beside it on the sheet.

Compiled by mypyc.
"""

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.state.blueprint import Mount

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.ship import Ship

NOBODY: Final = -1


@final
@mypyc_attr(acyclic=True)
class System:
    def __init__(self, mount: Mount) -> None:
        self.mount: Final = mount
        # Failures so far, and how many of them came from EMP or from needles.
        self.hits: i64 = 0
        self.emp_hits: i64 = 0
        self.needled: i64 = 0
        # Failures that have been rolled and wait for the attack to end (EMP-7).
        self.emp_waiting: i64 = 0
        self.needles_waiting: i64 = 0
        self.spent = False
        self.fired_in_turn: i64 = -1
        self.standard_salvos: i64 = 0
        self.extended_salvos: i64 = 0
        # A captain's choices, wiped once they are carried out.
        self.target: i64 = NOBODY
        self.pick: i64 = 0
        self.parties: i64 = 0

    @property
    def out(self) -> bool:
        return self.hits >= self.mount.steps

    @property
    def repairable(self) -> bool:
        """CREW-5"""
        return self.hits > self.needled

    def ready(self, turn: i64) -> bool:
        """GEN-6: a weapon fires once a turn."""
        return self.hits == 0 and not self.spent and self.fired_in_turn != turn

    def aim(self, target: "Ship", pick: i64 = 0) -> None:
        """`pick` is the system that a needle beam names, or which of several EMP attacks a battery joins (EMP-12)."""
        self.target = target.index
        self.pick = pick

    def use(self, turn: i64) -> None:
        self.fired_in_turn = turn
        self.spent = self.mount.one_shot
        self.hold_fire()

    def hold_fire(self) -> None:
        self.target = NOBODY
        self.pick = 0

    def copy_from(self, other: "System") -> None:
        self.hits = other.hits
        self.emp_hits = other.emp_hits
        self.needled = other.needled
        self.emp_waiting = other.emp_waiting
        self.needles_waiting = other.needles_waiting
        self.spent = other.spent
        self.fired_in_turn = other.fired_in_turn
        self.standard_salvos = other.standard_salvos
        self.extended_salvos = other.extended_salvos
        self.target = other.target
        self.pick = other.pick
        self.parties = other.parties
