"""The ways to split a ship's cannons into groups."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from heapq import nlargest
from itertools import chain, islice

from prizecrew.tractor import rules
from prizecrew.tractor.notation import Beams, beams_text
from prizecrew.tractor.options import DEFAULTS, Options
from prizecrew.tractor.rules import Attack
from prizecrew.tractor.ships import Ship

# Draining takes the most damage in all, and snaring the heaviest hits.
WEIGHTS = (1, 2, 6)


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


@lru_cache(4096)
def useful_attacks(beams: Beams, target: Ship, options: Options) -> tuple[Attack, ...]:
    """Every attack with these cannons that the target's size and deflector leave any dice."""
    attacks = (rules.build_attack(group, target, options) for group in rules.legal_groups(beams, target))
    return tuple(attack for attack in attacks if attack.dice)


def _leading(left: Beams, useful: tuple[Attack, ...], start: int = 0) -> Iterator[tuple[int, Beams]]:
    """Each attack that the largest cannon left could lead, by its place, with the cannons that would then be left."""
    cut = left.count(left[0]) if left else 0
    for index, attack in enumerate(useful[start:], start):
        leads, supports = attack.beams[: attack.leads], attack.beams[attack.leads :]
        if left[: len(leads)] == leads and left[cut : cut + len(supports)] == supports:
            yield index, left[len(leads) : cut] + left[cut + len(supports) :]


def all_plans(beams: Beams, target: Ship, options: Options = DEFAULTS, most: int = 10**9) -> list[Plan]:
    """Every distinct legal split, or none if there are more than `most`.

    A cannon stands idle only if it could do nothing alone.
    """
    return list(_plans_from(tuple(sorted(beams, reverse=True)), useful_attacks(beams, target, options), most))


@lru_cache(64)
def _plans_from(beams: Beams, useful: tuple[Attack, ...], most: int) -> tuple[Plan, ...]:
    leads, leading = {attack.beams[0] for attack in useful}, cache(lambda left, at: [*_leading(left, useful, at)])

    def splits(left: Beams, start: int) -> Iterator[tuple[Attack, ...]]:
        # The largest cannon left must lead a group. Taking groups in one order meets each split once.
        if not left or left[0] not in leads:
            yield ()
        for index, rest in leading(left, start):
            for others in splits(rest, index):
                yield useful[index], *others

    every = list(islice(splits(beams, 0), most + 1))
    return () if len(every) > most else tuple(dict.fromkeys(plan_of(attacks, beams) for attacks in every))


@lru_cache(4096)
def heaviest_plans(beams: Beams, target: Ship, options: Options, count: int = 1, weight: int = 1) -> tuple[Plan, ...]:
    """Those with the most mean damage, each attack's being raised to the power `weight`. No other split is listed."""
    useful = useful_attacks(beams, target, options)
    worths = [attack.mean**weight for attack in useful]

    @cache
    def best(left: Beams) -> list[tuple[float, tuple[int, ...]]]:
        splits = {
            tuple(sorted((index, *others))): worths[index] + worth
            for index, rest in _leading(left, useful)
            for worth, others in best(rest)
        }
        return nlargest(count, ((worth, split) for split, worth in splits.items())) or [(0, ())]

    return tuple(plan_of((useful[index] for index in split), beams) for _, split in best(beams))


def by_promise(plans: Sequence[Plan]) -> list[Plan]:
    """The best by each of the `WEIGHTS`, then the second best by each, and so on."""
    orders = (sorted(plans, key=lambda plan: -sum(it.mean**weight for it in plan.attacks)) for weight in WEIGHTS)
    return list(dict.fromkeys(chain.from_iterable(zip(*orders, strict=True))))
