"""What falls to a ship's crew: boarding, repairs, a failing core and a surrender."""

from typing import ClassVar, Literal

from pydantic import StrictBool
from typing_extensions import TypedDict

from prizecrew.fullthrust.game.questions.base import Index, ShipQuestion, among
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import ABANDON_SHIP, DUMP_CORE, RIDE_IT_OUT, Captain
from prizecrew.fullthrust.state.ship import Ship


class Party(TypedDict):
    system: Index
    parties: Index


class Board(ShipQuestion):
    kind, example = "board", "a ship's index, or None"
    shape = Index | None

    def __init__(self, battle: Battle, ship: Ship, targets: list[Ship]) -> None:
        super().__init__(battle, ship, f"Does {ship.name} send boarders?")
        self.targets = targets

    def ask(self, captain: Captain) -> int | None:
        target = captain.board(self.battle, self.ship, self.targets)
        return None if target is None else target.index

    def carry_out(self, answer: int | None) -> Ship | None:
        return None if answer is None else among(self.targets, answer, "a ship that can be boarded (BOARD-1)")


class Repair(ShipQuestion):
    kind, example = "repair", '[{"system": 0, "parties": 3}]'
    shape = list[Party]

    def __init__(self, battle: Battle, ship: Ship) -> None:
        super().__init__(battle, ship, f"Damage control on {ship.name}")

    def no_choice(self) -> bool:
        return not self.ship.crew

    def ask(self, captain: Captain) -> list[Party]:
        captain.repair(self.battle, self.ship)
        sent: list[Party] = []
        for system in self.ship.systems:
            if system.parties:
                sent.append({"system": system.mount.index, "parties": system.parties})
                system.parties = 0
        return sent

    def carry_out(self, answer: list[Party]) -> None:
        for each in answer:
            among(self.ship.systems, each["system"], f"one of {self.ship.name}'s systems").parties = each["parties"]


class SaveCore(ShipQuestion):
    CHOICES: ClassVar = {"ride it out": RIDE_IT_OUT, "dump the core": DUMP_CORE, "abandon ship": ABANDON_SHIP}
    kind, example = "core", " or ".join(map(repr, CHOICES))
    shape = Literal["ride it out", "dump the core", "abandon ship"]

    def __init__(self, battle: Battle, ship: Ship) -> None:
        super().__init__(battle, ship, f"{ship.name}'s power core is failing")

    def ask(self, captain: Captain) -> str:
        return {number: name for name, number in self.CHOICES.items()}[captain.save_core(self.battle, self.ship)]

    def carry_out(self, answer: str) -> int:
        return int(self.CHOICES[answer])


class Surrender(ShipQuestion):
    kind, example = "surrender", "True or False"
    shape = StrictBool

    def __init__(self, battle: Battle, ship: Ship) -> None:
        super().__init__(battle, ship, f"{ship.name} strikes its colours", 1 - ship.side)

    def ask(self, captain: Captain) -> bool:
        return captain.accept_surrender(self.battle, self.ship)
