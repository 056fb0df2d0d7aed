"""What falls to a ship's crew: boarding, repairs, a failing core and a surrender."""

from typing import Literal

from pydantic import StrictBool
from typing_extensions import TypedDict

from prizecrew.fullthrust.decisions.base import Index, ShipDecision, among
from prizecrew.fullthrust.state.captain import ABANDON_SHIP, DUMP_CORE, RIDE_IT_OUT, Captain
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.systems.boarding import boarding_targets
from prizecrew.fullthrust.systems.repairs import MOST_PARTIES

CORE_CHOICES = {"ride it out": RIDE_IT_OUT, "dump the core": DUMP_CORE, "abandon ship": ABANDON_SHIP}


class Party(TypedDict):
    system: Index
    parties: Index


class Board(ShipDecision):
    methods, kind, rule, phase = ("board",), "board", "BOARD-3", "Boarding"
    wording, advice = "Does {self.ship.name} send boarders?", "Ships that board the same target pool their crews."
    shape = Index | None
    example = "a ship's index, or None"

    def targets(self) -> list[Ship]:
        return boarding_targets(self.battle, self.ship)

    def ask(self, captain: Captain) -> int | None:
        target = self.put_to(captain, self.ship, self.targets())
        return None if target is None else target.index

    def carry_out(self, answer: int | None) -> Ship | None:
        return None if answer is None else among(self.targets(), answer, "a ship that can be boarded (BOARD-1)")


class Repair(ShipDecision):
    methods, kind, rule, phase = ("repair",), "repair", "CREW-3", "Repairs"
    wording = "Repairs on {self.ship.name}: where {self.parties_go}?"
    shape = list[Party]
    example = '[{"system": 0, "parties": 3}]'

    @property
    def parties_go(self) -> str:
        parties = self.ship.repair_parties
        return "does its one party go" if parties == 1 else f"do its {parties} parties go"

    def systems(self) -> list[System]:
        return [system for system in self.ship.systems if system.repairable]

    def teams(self) -> range:
        """How many parties can work on one system."""
        return range(min(self.ship.repair_parties, MOST_PARTIES) + 1)

    def no_choice(self) -> bool:
        return not self.ship.repair_parties

    def ask(self, captain: Captain) -> list[Party]:
        self.put_to(captain, self.ship)
        sent: list[Party] = []
        for system in self.ship.systems:
            if system.parties:
                sent.append({"system": system.mount.index, "parties": system.parties})
                system.parties = 0
        return sent

    def carry_out(self, answer: list[Party]) -> None:
        for each in answer:
            among(self.ship.systems, each["system"], f"one of {self.ship.name}'s systems").parties = each["parties"]


class SaveCore(ShipDecision):
    methods, kind, rule, phase = ("save_core",), "core", "CORE-4", "Repairs"
    wording = "{self.ship.name}'s power core explodes on {self.ship.core_explodes_on}+. What does it do?"
    shape = Literal["ride it out", "dump the core", "abandon ship"]
    example = " or ".join(map(repr, CORE_CHOICES))

    def ask(self, captain: Captain) -> str:
        return {number: name for name, number in CORE_CHOICES.items()}[self.put_to(captain, self.ship)]

    def carry_out(self, answer: str) -> int:
        return CORE_CHOICES[answer]


class Surrender(ShipDecision):
    methods, kind, rule, phase = ("accept_surrender",), "surrender", "MOR-1", "Fire"
    wording = "{self.ship.name} strikes its colours. Is the surrender accepted?"
    shape = StrictBool
    example = "True or False"

    def ask(self, captain: Captain) -> bool:
        return bool(self.put_to(captain, self.ship))
