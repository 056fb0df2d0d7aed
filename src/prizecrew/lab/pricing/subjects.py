"""What is being priced, and how to draw a fleet that has it beside a twin that has not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cache, cached_property, lru_cache
from operator import attrgetter
from random import Random

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.catalogue import catalogue, our_designs
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, PUBLISHED
from prizecrew.fullthrust.options import Options
from prizecrew.lab.pricing.yardstick import Yardstick, is_gun

# A navy with fewer classes that carry a system would not give varied fleets.
LEAST_CLASSES = 3
REARMED_SHARE = 1 / 3
DESIGN_SHARE = 1 / 2
ATTEMPTS = 200
# Fleets of a small design are kept to about this many of it, and those of a large one can always have a twin.
MOST_COPIES = 10
LEAST_STAKE = 100
# What a kind does in play, which has no part in its price.
_IN_PLAY = ("fires", "missile", "one_shot", "emp_switched")

# Lists of designs to draw fleets from, by name.
Navies = dict[str, Sequence[Design]]


@dataclass(frozen=True)
class Lineup:
    """`stake` is the list price of all the subject in `carrier`, and `share` its part of the guns or the points."""

    navy: int
    carrier: list[Design]
    twin: list[Design]
    # With nothing in the subject's place. A design has none.
    silenced: list[Design]
    stake: int
    share: float


def pick(random: Random, count: int) -> int:
    """Only Random.random() is promised to give the same stream in every version of Python."""
    return int(random.random() * count)


def draw(navy: Navy, budget: float, random: Random) -> list[Design]:
    """What is too little for one more ship is a chance of one, so that on average the whole budget is spent."""
    cheapest, least = min(navy.points.items(), key=lambda offer: offer[1])
    designs = navy.fleet(max(round(budget), least), pick(random, 2**50), attempts=1).designs
    left = budget - sum(navy.points[design] for design in designs)
    return [*designs, cheapest] if random.random() * least < left else designs


def scaled(fleet: Sequence[Design], times: float, random: Random) -> list[Design]:
    """On average so many of each ship, and at least one ship."""
    lot, order = random.random(), sorted(range(len(fleet)), key=lambda _: random.random())
    counts = (int(times * (turn + 1) + lot) - int(times * turn + lot) for turn in order)
    ships = [design for design, count in zip(fleet, counts, strict=True) for _ in range(count)]
    return ships or [fleet[order[0]]]


def as_published(kind: SystemKind, rules: Options) -> Kinds:
    """The kinds that stock ships are chosen by, so that a change to the subject changes no fleet's ships."""
    return {**rules.kinds, kind.name: PUBLISHED.get(kind.name, kind)}


def require_mass(kind: SystemKind) -> None:
    """A system is measured against the beams that could take its place."""
    if kind.name in BUILT_IN_NAMES or kind.name == "magazine":
        why = "comes with its launchers" if kind.name == "magazine" else "is one of a design's own figures"
    elif not (kind.mounts or kind.mass or kind.percent or kind.size_percent):
        why = "has no mass"
    else:
        return
    raise IllegalError(
        f"the {kind.label} {why}, so no beams can take its place; price a design with it and one without, or "
        "compare them"
    )


@cache
def _stock() -> frozenset[Design]:
    return frozenset((*catalogue(), *our_designs()))


def is_stock(design: Design) -> bool:
    return design in _stock()


@dataclass(frozen=True)
class _Prices:
    """Remembers what designs cost. The many rules of a search mostly have the same prices, and so share one."""

    listed: tuple[object, ...]
    kinds: Kinds = field(compare=False)
    _points: dict[Design, int] = field(default_factory=dict, compare=False)
    _navies: dict[tuple[Design, ...], Navy] = field(default_factory=dict, compare=False)

    def points(self, design: Design) -> int:
        return self._points.get(design) or self._points.setdefault(design, cost(design, self.kinds).fleet_points)

    def navy(self, designs: Sequence[Design]) -> Navy:
        return self._navies.get(key := tuple(designs)) or self._navies.setdefault(key, Navy(designs, self.kinds))


@lru_cache(maxsize=8)
def _first_like(prices: _Prices) -> _Prices:
    return prices


def _prices(kinds: Kinds) -> _Prices:
    names = [each.name for each in fields(SystemKind) if each.compare and each.name not in _IN_PLAY]
    return _first_like(_Prices(tuple(map(attrgetter(*names), kinds.values())), kinds))


@dataclass(frozen=True, eq=False)
class Subject:
    """`share` is None where fleets carry the subject as they were designed.

    With `one_fleet`, the only navy is a scenario's fleet, and a budget buys more or less of that very fleet.
    """

    rules: Options
    navies: Navies
    share: float | None
    one_fleet: bool = field(default=False, kw_only=True)

    @cached_property
    def _navies(self) -> list[Navy]:
        return [self.navy(designs) for designs in self.navies.values()]

    @cached_property
    def _prices(self) -> _Prices:
        return _prices(self.rules.kinds)

    def points(self, designs: Sequence[Design]) -> int:
        return sum(map(self._prices.points, designs))

    def navy(self, designs: Sequence[Design]) -> Navy:
        return self._prices.navy(designs)

    def __getstate__(self) -> dict[str, object]:
        """What it remembers stays behind, and each worker has its own."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def _draw(self, navy: int, budget: float, random: Random) -> list[Design]:
        if not self.one_fleet:
            return draw(self._navies[navy], budget, random)
        (fleet,) = self.navies.values()
        return scaled(fleet, budget / sum(map(self._navies[0].points.__getitem__, fleet)), random)

    def fitted(self, design: Design) -> Design:
        """A ship of either side, as it would be built under these rules."""
        return design

    def suited(self, budget: float) -> float:
        """The nearest budget that makes a sensible fleet."""
        return budget

    def lineup(self, navy: int, budget: float, random: Random) -> Lineup:
        raise NotImplementedError

    @cached_property
    def _sample(self) -> list[Design]:
        lineups = (self.lineup(seed % len(self.navies), self.suited(1000), Random(seed)) for seed in range(10))
        return [design for lineup in lineups for design in lineup.carrier]

    def carried(self) -> set[str]:
        """The kinds of system that its fleets have, going by a few."""
        return {fitting.kind for design in self._sample for fitting in design.systems}

    @property
    def label(self) -> str:
        raise NotImplementedError

    def example(self) -> tuple[str, int]:
        """One of it, as a design would list it, and its list price."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class SystemSubject(Subject):
    """Measured against the same mass of beams."""

    kind: SystemKind

    @classmethod
    def of(
        cls, kind: SystemKind, rules: Options, navies: Navies, share: float | None, least: int, one_fleet: bool = False
    ) -> "SystemSubject":
        """On the classes that carry it, in navies with `least` of them; failing that, on ships re-armed with it."""
        require_mass(kind)
        name, fitted = kind.name, cls(rules, navies, share, kind).fitted
        carrying = {navy: [each for each in designs if fitted(each).count(name)] for navy, designs in navies.items()}
        carriers: Navies = {navy: designs for navy, designs in carrying.items() if len(designs) >= least}
        hosts: Navies = {
            navy: designs
            for navy, designs in navies.items()
            if any(is_gun(fitting) for design in designs for fitting in design.systems)
        }
        if not carriers and not hosts:
            raise IllegalError(
                f"those ships have no {kind.label}, and no beam of class 2 or more or pulser to swap for one"
            )
        share = share or (None if carriers else REARMED_SHARE)
        subject = cls(rules, navies if one_fleet else carriers or hosts, share, kind, one_fleet=one_fleet)
        if not subject.lineup(0, 1000, Random(0)).stake:
            raise IllegalError(
                f"the {kind.label} costs nothing, so it has no worth as a multiple of that; give it a price"
            )
        return subject

    @cached_property
    def yardstick(self) -> Yardstick:
        return Yardstick(self.kind, self.rules)

    @cached_property
    def _fitted(self) -> dict[Design, Design]:
        return {}

    def navy(self, designs: Sequence[Design]) -> Navy:
        stock = all(map(is_stock, designs))
        return (_prices(as_published(self.kind, self.rules)) if stock else self._prices).navy(designs)

    def fitted(self, design: Design) -> Design:
        """A stock ship spends the mass that a house rule frees, and gives up mounts that no longer fit."""
        if (fitted := self._fitted.get(design)) is None:
            fitted = self.yardstick.rebuilt(design, PUBLISHED) if is_stock(design) else design
            self._fitted[design] = fitted
        return fitted

    def lineup(self, navy: int, budget: float, random: Random) -> Lineup:
        yardstick = self.yardstick
        # A heavy weapon may find no room in the few mounts first chosen, in small ships, or in some navies.
        for attempt in range(ATTEMPTS):
            drawn = self._draw(navy, budget * min(3, 1.1 ** max(0, attempt - 5)), random)
            built = list(map(self.fitted, drawn))
            rearmed = built if self.share is None else self._rearmed(built, self.share * 1.3**attempt, random)
            # Ships with no guns to swap keep what they were designed with.
            if carrier := next((fleet for fleet in (rearmed, built) if any(map(yardstick.slots, fleet))), None):
                break
            navy = navy if attempt < 5 else pick(random, len(self.navies))
        else:
            raise IllegalError(f"the {self.kind.label} is too heavy to take the place of any of these ships' guns")
        silenced = list(map(yardstick.stripped, carrier))
        swapped = sum(sum(yardstick.slots(design).values()) for design in carrier)
        share = swapped / (swapped + sum(mass for *_, mass in self._guns(silenced)))
        stake = self.points(carrier) - self.points(silenced)
        return Lineup(navy, carrier, yardstick.twins(carrier, random), silenced, stake, share)

    @property
    def label(self) -> str:
        return self.kind.label

    def example(self) -> tuple[str, int]:
        parts = (part for design in self._sample for part in cost(design, self.rules.kinds).parts)
        return Counter((part.label, part.points) for part in parts if part.kind == self.kind.name).most_common(1)[0][0]

    def beam_classes(self) -> list[int]:
        """Of the beams that take its place."""
        return sorted(set[int]().union(*map(self.yardstick.beam_classes, self._sample)))

    def _guns(self, designs: list[Design]) -> list[tuple[int, int, int]]:
        """The ship, place and mass of each."""
        return [(ship, *gun) for ship, design in enumerate(designs) for gun in self.yardstick.guns(design).items()]

    def _rearmed(self, designs: list[Design], share: float, random: Random) -> list[Design]:
        """The fleet with the subject in mounts chosen at random, to that share of its guns' mass."""
        designs = self.yardstick.twins(designs, random)
        guns = sorted(self._guns(designs), key=lambda _: random.random())
        room, chosen = share * sum(mass for *_, mass in guns), [set[int]() for _ in designs]
        for ship, place, mass in guns:
            if mass / 2 <= room:
                room -= mass
                chosen[ship].add(place)
        return [self.yardstick.rearmed(design, frozenset(at)) for design, at in zip(designs, chosen, strict=True)]


@dataclass(frozen=True, eq=False)
class DesignSubject(Subject):
    """Measured against the same points of other warships."""

    design: Design

    @property
    def label(self) -> str:
        return self.design.name

    def example(self) -> tuple[str, int]:
        return self.label, self.points([self.design])

    def suited(self, budget: float) -> float:
        each, share = self.points([self.design]), self.share or DESIGN_SHARE
        return max(min(budget * share, MOST_COPIES * each), each, LEAST_STAKE) / share

    def lineup(self, navy: int, budget: float, random: Random) -> Lineup:
        each, share = self.points([self.design]), self.share or DESIGN_SHARE
        copies = max(1, int(budget * share / each + random.random()))
        stake = copies * each
        consorts = self._draw(navy, budget - stake, random) if share < 1 and budget > stake else []
        carrier, twin = [*consorts, *[self.design] * copies], [*consorts, *self._draw(navy, stake, random)]
        return Lineup(navy, carrier, twin, [], stake, stake / self.points(carrier))
