"""One system of a ship in battle: the marks beside it on the sheet.

Compiled by mypyc.
"""

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.state.blueprint import Mount
from prizecrew.fullthrust.state.effect import Cause

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.ship import Ship

NOBODY: Final = -1
NO_CAUSES: Final[tuple[Cause, ...]] = ()
# For work in two passes. A loop over this is compiled, where one over a literal pair is not.
NO_THEN_YES: Final[tuple[bool, ...]] = (False, True)


@final
@mypyc_attr(acyclic=True)
class System:
    def __init__(self, mount: Mount) -> None:
        self.mount: Final = mount
        # Failures so far, and the causes of those that were not threshold checks, lasting ones first.
        self.hits: i64 = 0
        self.causes: tuple[Cause, ...] = NO_CAUSES
        # Failures that have been rolled and wait for the attack to end (EMP-7).
        self.waiting: tuple[Cause, ...] = NO_CAUSES
        # This turn's failures by EMP, counted only where `emp_repair` goes by their age.
        self.fresh: i64 = 0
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
    def at_risk(self) -> bool:
        """THR-3: it rolls in a threshold check."""
        return self.mount.checks and not self.out and not self.spent

    @property
    def repairable(self) -> bool:
        """CREW-5, EMP-8, LATE-16"""
        if self.mount.crew or self.spent:
            return False
        if self.hits == 0 or i64(len(self.causes)) < self.hits:
            return self.hits > 0
        return not self.mount.emp_lasts and self.shorts() > self.fresh

    def shorts(self) -> i64:
        """Its failures by EMP, which are all those with a cause that is not lasting."""
        count: i64 = 0
        for cause in self.causes:
            if not cause.lasting:
                count += 1
        return count

    def fail(self, cause: Cause | None) -> None:
        """THR-4: a drive loses one step. CREW-5: a lasting failure also puts what was already out beyond repair."""
        was_out = self.out
        if not was_out:
            self.hits += 1
        if cause is not None and cause.lasting:
            self.causes = (cause, *self.causes)[: self.hits]
        elif cause is not None and not was_out:
            self.causes = (*self.causes, cause)

    def mend(self) -> None:
        """CREW-4: one step, and one from a threshold check before any other."""
        self.hits -= 1
        self.causes = self.causes[: self.hits]

    def failed_by(self, cause: Cause) -> bool:
        return self.hits > 0 and any(each is cause for each in self.causes)

    def ready(self, turn: i64) -> bool:
        """GEN-6: a weapon fires once a turn."""
        return self.hits == 0 and not self.spent and self.fired_in_turn != turn

    def aim(self, target: "Ship", pick: i64 = 0) -> None:
        """`pick` is the system that the weapon names (FC-4), or which of several attacks it joins (EMP-12).

        A weapon that may name only some kinds takes the first of those in place of any other.
        """
        self.target = target.index
        self.pick = pick
        if self.mount.picks and (allowed := self.may_name(target)) and pick not in allowed:
            self.pick = next((index for index in allowed if not target.systems[index].out), allowed[0])

    def split(self, threat: i64) -> None:
        """LATE-8: an ADS's second die goes to another place in `battle.threats` than its `target`."""
        self.pick = threat + 1

    @property
    def second_threat(self) -> i64:
        return self.pick - 1

    def may_name(self, target: "Ship") -> list[int]:
        """For a weapon that is kept to some kinds, the target's systems of those kinds. Otherwise none."""
        among = self.mount.table.among
        return [each.mount.index for each in target.systems if among and not each.spent and each.mount.is_among(among)]

    def rolls_with(self, other: "System") -> bool:
        """TURN-10"""
        return self.mount.pool == other.mount.pool and self.target == other.target and self.pick == other.pick

    def use(self, turn: i64) -> None:
        self.fired_in_turn = turn
        self.spent = self.mount.one_shot
        self.hold_fire()

    def hold_fire(self) -> None:
        self.target = NOBODY
        self.pick = 0

    def copy_from(self, other: "System") -> None:
        self.hits = other.hits
        self.causes = other.causes
        self.waiting = other.waiting
        self.fresh = other.fresh
        self.spent = other.spent
        self.fired_in_turn = other.fired_in_turn
        self.standard_salvos = other.standard_salvos
        self.extended_salvos = other.extended_salvos
        self.target = other.target
        self.pick = other.pick
        self.parties = other.parties
