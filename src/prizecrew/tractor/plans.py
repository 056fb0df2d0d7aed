"""The ways to split a ship's cannons into groups."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from prizecrew.errors import LimitError
from prizecrew.tractor import rules
from prizecrew.tractor.notation import Beams, beams_text
from prizecrew.tractor.options import DEFAULTS, Options
from prizecrew.tractor.rules import Attack
from prizecrew.tractor.ships import Target

MAX_PLANNED_CANNONS = 12


@dataclass(frozen=True)
class Plan:
    """A turn's attacks in firing order, and the cannons that take no part."""

    attacks: tuple[Attack, ...]
    idle: Beams = ()

    @property
    def mean(self) -> float:
        return sum(attack.mean for attack in self.attacks)

    @property
    def groups(self) -> str:
        return " / ".join(beams_text(attack.beams) for attack in self.attacks) or "no attack"

    def __str__(self) -> str:
        return ", ".join(map(str, self.attacks)) or "no effect"


def firing_order(attack: Attack) -> tuple[float, int, Beams]:
    """A-27: the highest mean damage first."""
    return -attack.mean, -attack.grip.penalty, attack.beams


def plan_of(attacks: Iterable[Attack], beams: Beams) -> Plan:
    useful = tuple(sorted((attack for attack in attacks if attack.dice), key=firing_order))
    idle = Counter(beams)
    idle.subtract(size for attack in useful for size in attack.beams)
    return Plan(useful, tuple(idle.elements()))


def all_plans(beams: Beams, target: Target, options: Options = DEFAULTS, *, lone_attacks: bool = False) -> list[Plan]:
    """Every distinct legal split. A cannon stands idle only if it could do nothing alone.

    `lone_attacks` adds each single cannon or group firing by itself.
    """
    if len(beams) > MAX_PLANNED_CANNONS:
        raise LimitError(
            f"every split can be listed for at most {MAX_PLANNED_CANNONS} cannons, not {len(beams)}; "
            "name one plan instead"
        )
    attacks = (rules.build_attack(group, target, options) for group in rules.legal_groups(beams, target))
    return list(_plans_from(beams, tuple(attack for attack in attacks if attack.dice), lone_attacks))


@lru_cache(64)
def _plans_from(beams: Beams, useful: tuple[Attack, ...], lone_attacks: bool) -> tuple[Plan, ...]:
    def splits(left: Beams, start: int) -> Iterator[tuple[Attack, ...]]:
        # The largest cannon left must lead a group. Taking groups in one order meets each split once.
        if not left or not any(attack.beams[0] == left[0] for attack in useful):
            yield ()
            return
        for index, attack in enumerate(useful[start:], start):
            leads, supports = attack.beams[: attack.leads], attack.beams[attack.leads :]
            cut = left.count(left[0])
            if left[: len(leads)] == leads and left[cut : cut + len(supports)] == supports:
                for rest in splits(left[len(leads) : cut] + left[cut + len(supports) :], index):
                    yield attack, *rest

    every = [*splits(tuple(sorted(beams, reverse=True)), 0), *((attack,) for attack in useful if lone_attacks)]
    return tuple(dict.fromkeys(plan_of(attacks, beams) for attacks in every))
