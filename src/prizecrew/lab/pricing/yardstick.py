"""Fitting a system where beams were, and the beams that a designer would fit in its place.

Both go by what a mount does and what it weighs, never by what it is called, so one weapon written two ways is fitted
alike.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from prizecrew.fullthrust.designs.arcs import ARCS
from prizecrew.fullthrust.designs.construction import fitting_mass
from prizecrew.fullthrust.designs.design import Design, Fitting
from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.refit import facing, refit
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.state.armament import STEPS
from prizecrew.fullthrust.systems.outfit import fire_table

# The beams that ships are armed with. Class 1 is also point defence, and no published ship has a class 5.
GUN_CLASSES = (2, 3, 4)


def is_gun(fitting: Fitting) -> bool:
    """What a ship may be re-armed in place of. The Phalons have no beams."""
    return (fitting.kind == "beam" and fitting.rating > 1) or fitting.kind == "pulser"


class Yardstick:
    """For one kind of system. It remembers its work, since a price fits the same few designs thousands of times."""

    def __init__(self, kind: SystemKind, rules: Options) -> None:
        self.kind, self.kinds = kind, rules.kinds
        beam = self.kinds["beam"]
        classes = [rating for rating in beam.classes if rating in GUN_CLASSES] or beam.classes or [0]
        self._classes, ranges = classes, [_mean_range(beam, rating, rules) for rating in classes]
        # Where each class of the kind lies among those beams, by range: 0.5 is midway between the first two.
        self._places = {
            rating: round(float(np.interp(_mean_range(kind, rating, rules), ranges, range(len(classes)))), 1)
            for rating in kind.classes or [0]
        }
        self._slots: dict[Design, dict[int, int]] = {}
        self._guns: dict[Design, dict[int, int]] = {}
        self._beams: dict[tuple[Fitting, int], tuple[Fitting, int]] = {}
        self._twins: dict[tuple[Design, tuple[tuple[Fitting, ...], ...]], Design] = {}
        self._rearmed: dict[tuple[Design, frozenset[int]], Design] = {}

    def slots(self, design: Design) -> dict[int, int]:
        """The mass of each fitting that a twin replaces, by its place. Launchers take their magazines with them."""
        if (slots := self._slots.get(design)) is None:
            fed = {each.kind for each in design.systems if self.kinds[each.kind].launches == "magazine"}
            going = {self.kind.name, "magazine"} if fed == {self.kind.name} else {self.kind.name}
            places = (at for at, each in enumerate(design.systems) if each.kind in going)
            slots = self._slots[design] = _masses(design, places, self.kinds)
        return slots

    def guns(self, design: Design) -> dict[int, int]:
        """The mass of each, by its place."""
        if (guns := self._guns.get(design)) is None:
            places = (at for at, each in enumerate(design.systems) if is_gun(each))
            guns = self._guns[design] = _masses(design, places, self.kinds)
        return guns

    def twins(self, designs: Sequence[Design], random: Random) -> list[Design]:
        """With the same mass of beams. A part of a beam is passed from ship to ship, and rounded by lot."""
        lean, lot, twins = random.random(), random.random(), []
        spare: dict[int, int] = {}
        for design in designs:
            fitted = []
            for at, mass in self.slots(design).items():
                beam, each = self._beam_for(design.systems[at], lean)
                count, spare[each] = divmod(spare.get(each, int(lot * each)) + mass, each)
                fitted.append((beam,) * count)
            twins.append(self._with(design, tuple(fitted)))
        return twins

    def stripped(self, design: Design) -> Design:
        return self._with(design, ((),) * len(self.slots(design)))

    def beam_classes(self, design: Design) -> set[int]:
        """Those that its twins may have."""
        return {self._beam_for(design.systems[at], lean)[0].rating for at in self.slots(design) for lean in (0, 0.99)}

    def rebuilt(self, design: Design, designed_with: Kinds) -> Design:
        """With as many of the kind as now fit in the mass that its designer gave to it."""
        places = (at for at, each in enumerate(design.systems) if each.kind == self.kind.name)
        return self._filled(design, _masses(design, places, designed_with))

    def rearmed(self, design: Design, places: frozenset[int]) -> Design:
        """With the kind in place of these guns, unless none fits."""
        if (rearmed := self._rearmed.get((design, places))) is None:
            if self.kind.mounts and self.kind.launches != "magazine":
                rearmed = self._filled(design, _masses(design, places, self.kinds))
            else:
                going = sorted({design.systems[at].kind for at in places})
                kept = {at: () for at, each in enumerate(design.systems) if each.kind in going and at not in places}
                rearmed = _replaced(design, kept)
                for old in going:
                    rearmed = refit(rearmed, old, self.kind.name, self.kinds)
                rearmed = replace(rearmed, systems=(*(design.systems[at] for at in kept), *rearmed.systems))
            rearmed = self._rearmed[design, places] = rearmed if rearmed.count(self.kind.name) else design
        return rearmed

    def _with(self, design: Design, fitted: tuple[tuple[Fitting, ...], ...]) -> Design:
        if (twin := self._twins.get((design, fitted))) is None:
            twin = self._twins[design, fitted] = _replaced(design, dict(zip(self.slots(design), fitted, strict=True)))
        return twin

    def _beam_for(self, old: Fitting, lean: float) -> tuple[Fitting, int]:
        """The beam most like it in range and arcs, and its mass. Between two classes, `lean` picks in proportion."""
        rating = old.rating if old.kind == "beam" else self._classes[int(self._places.get(old.rating, 0) + lean)]
        if (found := self._beams.get((old, rating))) is None:
            # A magazine is taken to have its launchers' three arcs.
            wanted = len(old.arcs) or (3 if old.kind == "magazine" else len(ARCS))
            mounts = (mount for mount in self.kinds["beam"].mounts if mount[0] == rating)
            _, arcs, mass = min(mounts, key=lambda mount: abs(mount[1] - wanted))
            found = self._beams[old, rating] = _mounted("beam", rating, arcs, old), mass
        return found

    def _filled(self, design: Design, slots: Mapping[int, int]) -> Design:
        """Whole mounts only, so that the ship is never overweight."""
        spare, fitted = 0, {}
        for at, mass in slots.items():
            mount = self._mount_for(design.systems[at], sum(slots.values()))
            count, spare = divmod(spare + mass, fitting_mass(mount, design.mass, self.kinds))
            fitted[at] = (mount,) * count
        return _replaced(design, fitted)

    def _mount_for(self, old: Fitting, room: int) -> Fitting:
        """The same class and arcs if the kind has them; or else, of its mounts that fit, the one most like it."""
        if not self.kind.mounts:
            return replace(old, rating=0, arcs=())
        mounts = self.kind.mounts if old.kind == self.kind.name else self.kind.free_mounts
        if any(mount[:2] == (old.rating, len(old.arcs)) for mount in mounts):
            return replace(old, kind=self.kind.name)

        def unlikeness(mount: tuple[int, int, int]) -> tuple[float, ...]:
            rating, arcs, mass = mount
            reach = abs(self._classes[0] + self._places[rating] - old.rating)
            return mass > room, round(reach), abs(arcs - len(old.arcs or ARCS)), -mass

        return _mounted(self.kind.name, *min(mounts, key=unlikeness)[:2], old)


def _mounted(kind: str, rating: int, arcs: int, old: Fitting) -> Fitting:
    return Fitting(kind, rating, old.arcs if len(old.arcs) == arcs else facing(old.arcs, arcs))


def _masses(design: Design, places: Iterable[int], kinds: Kinds) -> dict[int, int]:
    return {at: fitting_mass(design.systems[at], design.mass, kinds) for at in sorted(places)}


def _replaced(design: Design, fitted: Mapping[int, Sequence[Fitting]]) -> Design:
    systems = tuple(new for at, old in enumerate(design.systems) for new in fitted.get(at, (old,)))
    return design if systems == design.systems else replace(design, systems=systems, id="", source="")


def _mean_range(kind: SystemKind, rating: int, rules: Options) -> float:
    """In steps of range, weighted by its effect there; 0 for what does not fire."""
    means = fire_table(kind, rating, rules)[1].means[:STEPS] if kind.fires else []
    return sum(step * mean for step, mean in enumerate(means)) / (sum(means) or 1)
