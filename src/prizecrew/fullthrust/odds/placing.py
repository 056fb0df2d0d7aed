"""Where an attacker puts the tests of EMP projectors (LATE-10), for the referee and the odds alike."""

from collections.abc import Sequence
from itertools import cycle, islice

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import FIRE_CONTROL, Mount
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System


class Placing(Captain):
    """Deals the tests round what is `wanted`, or without that the fire controls. If none works, round the rest.

    Each item is a number of tests, or 0 for one each, and the systems that share them.
    """

    def __init__(self, wanted: Sequence[tuple[int, Sequence[Mount]]] = ()) -> None:
        self.wanted = wanted

    def rota(self, systems: list[System]) -> list[System]:
        """One round of tests, given the systems that can take them."""
        rota = [] if self.wanted else [each for each in systems if each.mount.role == FIRE_CONTROL]
        for count, mounts in self.wanted:
            working = [each for each in systems if each.mount in mounts]
            rota += islice(cycle(working), count or len(working))
        return rota or systems

    def place_tests(self, battle: Battle, target: Ship, systems: list[System]) -> list[System]:
        return super().place_tests(battle, target, self.rota(systems))
