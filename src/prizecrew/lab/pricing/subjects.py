"""What is being priced, and how to draw a fleet that has it beside a twin that has not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from random import Random

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.construction import cost, fitting_mass
from prizecrew.fullthrust.designs.design import Design, Fitting, Fleet
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.refit import refit
from prizecrew.fullthrust.options import Options

# A beam that never fires. No rules file can take its name.
SILENT = "_silent"
# A navy with fewer classes that carry a system would not give varied fleets.
LEAST_CLASSES = 3
REARMED_SHARE = 1 / 3
DESIGN_SHARE = 1 / 2
ATTEMPTS = 200
# Fleets of a small design are kept to about this many of it, and those of a large one can always have a twin.
MOST_COPIES = 10
LEAST_STAKE = 100

# Lists of designs to draw fleets from, by name.
Navies = dict[str, Sequence[Design]]


@dataclass(frozen=True)
class Lineup:
    """`stake` is the list price of all the subject in `carrier`, and `share` its part of the guns or the points."""

    navy: int
    carrier: Fleet
    twin: Fleet
    # The twin with nothing firing in the subject's place.
    silenced: Fleet | None
    stake: int
    share: float


def pick(random: Random, count: int) -> int:
    """Only Random.random() is promised to give the same stream in every version of Python."""
    return int(random.random() * count)


def draw(navy: Navy, budget: float, random: Random) -> Fleet:
    return navy.fleet(max(round(budget), min(navy.points.values())), pick(random, 2**50))


def with_silent_beams(rules: Options) -> Options:
    beam = rules.kinds["beam"]
    silent = replace(beam, name=SILENT, label="silent beam", aliases=(), fires=None, point_defence="none")
    return rules.but(systems=(*rules.systems, silent))


@lru_cache(maxsize=8192)
def points_of(design: Design, rules: Options) -> int:
    return cost(design, rules.kinds).fleet_points


@dataclass(frozen=True, eq=False)
class Subject:
    """`rules` must know of silent beams. `share` is None where fleets carry the subject as they were designed."""

    rules: Options
    navies: Navies
    share: float | None

    @cached_property
    def _navies(self) -> list[Navy]:
        return [Navy(designs, self.rules.kinds) for designs in self.navies.values()]

    def points(self, fleet: Fleet) -> int:
        return sum(points_of(design, self.rules) for design in fleet.designs)

    def lineup(self, budget: float, share: float | None, random: Random) -> Lineup:
        raise NotImplementedError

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
    def of(cls, kind: SystemKind, rules: Options, navies: Navies, share: float | None, least: int) -> "SystemSubject":
        """On the classes that carry it, in navies with `least` of them; failing that, on ships re-armed with it."""
        rules = with_silent_beams(rules)
        carrying = {name: [each for each in designs if each.count(kind.name)] for name, designs in navies.items()}
        carriers: Navies = {name: designs for name, designs in carrying.items() if len(designs) >= least}
        hosts: Navies = {
            name: designs
            for name, designs in navies.items()
            if any(_is_gun(fitting) for design in designs for fitting in design.systems)
        }
        if not carriers and not hosts:
            raise IllegalError(f"those ships have no {kind.label}, and no beam of class 2 or more to swap for one")
        subject = cls(rules, carriers or hosts, share or (None if carriers else REARMED_SHARE), kind)
        if not subject.lineup(1000, subject.share, Random(0)).stake:
            raise IllegalError(
                f"a {kind.label} costs nothing, so it has no worth as a multiple of that; give it a price"
            )
        return subject

    def lineup(self, budget: float, share: float | None, random: Random) -> Lineup:
        name = self.kind.name
        # A heavy weapon may find no room in the few mounts first chosen, in small ships, or in some navies.
        for attempt in range(ATTEMPTS):
            navy = pick(random, len(self.navies))
            drawn = draw(self._navies[navy], budget * min(3, 1.1**attempt), random).designs
            rearmed = drawn if share is None else self._rearmed(drawn, share * 1.3**attempt, random)
            # Ships with no guns to swap keep what they were designed with.
            if designs := next((fleet for fleet in (rearmed, drawn) if any(each.count(name) for each in fleet)), None):
                break
        else:
            raise IllegalError(f"a {self.kind.label} is too heavy to take the place of any of these ships' beams")
        twins, silenced, stakes, swapped, guns = zip(*(_twins(each, name, self.rules) for each in designs), strict=True)
        fleets = Fleet.of(*designs), Fleet.of(*twins), Fleet.of(*silenced)
        return Lineup(navy, *fleets, sum(stakes), sum(swapped) / sum(guns))

    @property
    def label(self) -> str:
        return self.kind.label

    def example(self) -> tuple[str, int]:
        fleets = (self.lineup(1000, self.share, Random(seed)).carrier for seed in range(10))
        parts = (part for fleet in fleets for design in fleet.designs for part in cost(design, self.rules.kinds).parts)
        return Counter((part.label, part.points) for part in parts if part.kind == self.kind.name).most_common(1)[0][0]

    def _rearmed(self, designs: list[Design], share: float, random: Random) -> list[Design]:
        """The fleet with the subject in mounts chosen at random, to that share of its guns' mass."""
        designs = [_twins(design, self.kind.name, self.rules)[0] for design in designs]
        mounts = [
            (random.random(), ship, place, fitting_mass(fitting, design.mass, self.rules.kinds))
            for ship, design in enumerate(designs)
            for place, fitting in enumerate(design.systems)
            if _is_gun(fitting)
        ]
        room, chosen = share * sum(mass for *_, mass in mounts), [set[int]() for _ in designs]
        for _, ship, place, mass in sorted(mounts):
            if mass / 2 <= room:
                room -= mass
                chosen[ship].add(place)
        return [
            _rearm(design, frozenset(places), self.kind.name, self.rules)
            for design, places in zip(designs, chosen, strict=True)
        ]


def _is_gun(fitting: Fitting) -> bool:
    """Class 1 beams stay as they are, since they are also point defence."""
    return fitting.kind == "beam" and fitting.rating > 1


@lru_cache(maxsize=4096)
def _rearm(design: Design, places: frozenset[int], kind: str, rules: Options) -> Design:
    marked = tuple(replace(each, kind=SILENT) if at in places else each for at, each in enumerate(design.systems))
    rearmed = refit(replace(design, systems=marked), SILENT, kind, rules.kinds)
    return rearmed if rearmed.count(kind) else design


@lru_cache(maxsize=4096)
def _twins(design: Design, kind: str, rules: Options) -> tuple[Design, Design, int, int, int]:
    """With beams for the subject, and with silent ones; the subject's points; the mass of it, and of all the guns."""
    silenced = refit(design, kind, SILENT, rules.kinds)
    beams = tuple(replace(each, kind="beam") if each.kind == SILENT else each for each in silenced.systems)
    stripped = replace(silenced, systems=tuple(each for each in silenced.systems if each.kind != SILENT))
    swapped = sum(fitting_mass(each, design.mass, rules.kinds) for each in silenced.systems if each.kind == SILENT)
    others = sum(fitting_mass(each, design.mass, rules.kinds) for each in stripped.systems if _is_gun(each))
    stake = points_of(design, rules) - points_of(stripped, rules)
    return replace(silenced, systems=beams), silenced, stake, swapped, swapped + others


@dataclass(frozen=True, eq=False)
class DesignSubject(Subject):
    """Measured against the same points of other warships."""

    design: Design

    @property
    def label(self) -> str:
        return self.design.name

    def example(self) -> tuple[str, int]:
        return self.label, points_of(self.design, self.rules)

    def lineup(self, budget: float, share: float | None, random: Random) -> Lineup:
        navy, each, share = pick(random, len(self.navies)), points_of(self.design, self.rules), share or DESIGN_SHARE
        copies = max(min(round(budget * share / each), MOST_COPIES), -(-LEAST_STAKE // each))
        stake = copies * each
        rest = stake * (1 - share) / share
        consorts = draw(self._navies[navy], rest, random).designs if rest else []
        carrier = Fleet.of(*consorts, *[self.design] * copies)
        twin = Fleet.of(*consorts, *draw(self._navies[navy], stake, random).designs)
        return Lineup(navy, carrier, twin, None, stake, stake / self.points(carrier))
