"""Legal designs at random, and changes to them. Every one is as dear as the budget allows."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from prizecrew.errors import IllegalError, LimitError
from prizecrew.fullthrust.designs.arcs import ARCS, STEPS_FROM_BOW, run_of
from prizecrew.fullthrust.designs.construction import ROW_PRICES, cost, fitting_mass
from prizecrew.fullthrust.designs.design import (
    EXTENDED_SALVO_MASS,
    MAX_MASS,
    STANDARD_SALVO_MASS,
    Design,
    Fitting,
    Layer,
)
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.legality import KRAVAK_FIGHTERS, faults
from prizecrew.lab.designing.wants import FIGURES, Item, Wants, armament, attacks, figure_of

MOST_REPAIRS = 40
# No system is offered that would take more of the mass than this, unless it was asked for.
LARGEST_SYSTEM = 0.6
_FACINGS = {
    count: sorted(
        {run_of(arc, count) for arc in ARCS}, key=lambda run: (sum(map(STEPS_FROM_BOW.__getitem__, run)), run)
    )
    for count in range(1, len(ARCS) + 1)
}


class Drafter:
    """A draft need not be legal. Its hull boxes take whatever the rest leaves, so any change is a trade with them."""

    def __init__(self, wants: Wants, random: Random) -> None:
        self.wants, self.kinds, self.random = wants, wants.kinds, random
        # A draft of middling hull and drive shows how much mass the points buy.
        blank = Design(name="Design", mass=1, hull=1, thrust=4, tech=wants.tech, faction=wants.style.navy)
        limits = wants.limits(1)
        self._blank = replace(blank, hull_rows=limits["hull_rows"][1], advanced_screens=wants.advanced_screens)
        # These vary only where a style has more than one.
        self._open = {name: limits[name] for name in ("hull_rows", "layers") if len(set(limits[name])) > 1}
        self._mass = (self._sized(self._blank) or self._blank).mass
        self._menu = [each for kind in self.kinds.values() for each in self._fittings(kind) if self._offered(each)]
        self._weapons = [each for each in self._menu if attacks(self.kinds[each.kind])]

    def _changed(self, design: Design, **figures: Any) -> Design:
        """`layers` is how many. As in a Phalon shell, the innermost has about twice the boxes of each other."""
        boxes = figures.pop("armour", design.armour)
        count = min(boxes, figures.pop("layers", len(design.shell)) or 1)
        outer = [max(1, boxes // (count + 1))] * (count - 1)
        layers = (Layer(0, n) if self.wants.build.regenerative else Layer(n) for n in (boxes - sum(outer), *outer))
        return replace(design, armour=boxes, layers=tuple(layers), **figures)

    def _fittings(self, kind: SystemKind) -> Iterator[Fitting]:
        if kind.mounts:
            yield from (Fitting(kind.name, rating, _FACINGS[arcs][0]) for rating, arcs, _ in kind.free_mounts)
        elif kind.name == "fighter_bay":
            types = (each for each in FIGHTER_TYPES if self.wants.tech != "kravak" or each in KRAVAK_FIGHTERS)
            yield from (Fitting(kind.name, fighters=each) for each in types)
        elif kind.name != "magazine":
            yield Fitting(kind.name, size=int(kind.size_percent > 0))

    def _offered(self, fitting: Fitting) -> bool:
        named = any(item.covers(fitting.kind, fitting.rating) for item in self.wants.carry)
        small = self._weight(fitting) <= self._mass * (1 if named else LARGEST_SYSTEM)
        return small and self.wants.allows(fitting)

    def _offers(self, item: Item) -> list[Fitting]:
        return [each for each in self._menu if item.covers(each.kind, each.rating)]

    def _weight(self, fitting: Fitting) -> int:
        return max(1, fitting_mass(fitting, self._mass, self.kinds))

    def fresh(self) -> Design | None:
        """Built round one or two weapons. None if this attempt came to nothing."""
        random, room = self.random, self._mass * self.random.uniform(0.1, 0.5)
        mains = [self._any(self._weapons) for _ in range(random.randint(1, 2))]
        systems = [copy for main in mains for copy in self._filling(main, room / len(mains))]
        systems += [self._any(self._menu) for _ in range(random.randint(0, 2))]
        figures = {
            "thrust": random.randint(0, 8),
            "armour": int(self._mass * random.choice((0, 0.2)) * random.random()),
            "screens": random.choice((0, 0, 1, 2)),
            "fire_controls": random.randint(1, 2 + self._mass // 50),
            **{name: random.randint(*span) for name, span in self._open.items()},
        }
        return self._attempt(lambda: self._changed(self._blank, systems=tuple(systems), **figures))

    def barest(self) -> Design | None:
        """The cheapest of what it must carry, and the least of everything else. None if even that is too dear."""

        def price(fitting: Fitting) -> tuple[int, int]:
            return cost(
                replace(self._blank, mass=self._mass, systems=(fitting,)), self.kinds
            ).fleet_points, self._weight(fitting)

        systems: list[Fitting] = []
        for item in (each for each in self.wants.needs if each.kind not in FIGURES):
            if not (offers := self._offers(item)):
                return None
            systems += [min(offers, key=price)] * (
                item.least - item.amount(replace(self._blank, systems=tuple(systems)))
            )
        if not self._weapons:
            return None
        if not any(attacks(self.kinds[each.kind]) for each in systems):
            systems.append(min(self._weapons, key=price))
        systems.append(Fitting("magazine", size=STANDARD_SALVO_MASS))
        ship = self._sized(self._tidied(replace(self._blank, thrust=0, systems=tuple(systems))))
        return ship if ship and ship.hull >= self.wants.limits(ship.mass)["hull"][0] else None

    def adapted(self, design: Design) -> Design | None:
        """The nearest thing to some other ship."""
        figures = {
            name: figure_of(design, name) for name in ("thrust", "armour", "screens", "fire_controls", *self._open)
        }
        systems = tuple(each for each in design.systems if self.wants.allows(each))
        return self._attempt(lambda: self._changed(self._blank, systems=systems, **figures))

    def child(self, parent: Design, mate: Design) -> Design | None:
        def crossed(draft: Design) -> Design:
            if self.random.random() < 0.5:
                return replace(mate, systems=draft.systems)
            return self._with(draft, self.random.choice(mate.systems), self._step())

        def draft() -> Design:
            design, changes = parent, (self._tuned, self._added, self._stripped, self._swapped, crossed)
            for change in self.random.choices(changes, (5, 3, 3, 4, 1), k=self.random.choice((1, 1, 2, 2, 3))):
                design = change(design)
            return design

        return self._attempt(draft)

    def _step(self) -> int:
        """A change of mass: mostly small, and now and then a tenth of the ship."""
        return 1 + int(self._mass * 0.12 * self.random.random() ** 2)

    def _any(self, offers: Sequence[Fitting]) -> Fitting:
        """Each kind is as likely, however many mounts it has. Most face forward."""
        kind = self.random.choice(list(dict.fromkeys(each.kind for each in offers)))
        ratings = sorted({each.rating for each in offers if each.kind == kind})
        rating = ratings[int(len(ratings) * self.random.random() ** 1.5)]
        fitting = self.random.choice([each for each in offers if (each.kind, each.rating) == (kind, rating)])
        facings = _FACINGS.get(len(fitting.arcs), [()])
        return replace(fitting, arcs=facings[int(len(facings) * self.random.random() ** 6)])

    def _filling(self, fitting: Fitting, mass: float) -> list[Fitting]:
        return [fitting] * max(1, round(mass / self._weight(fitting)))

    def _with(self, draft: Design, fitting: Fitting, mass: float) -> Design:
        return replace(draft, systems=(*draft.systems, *self._filling(fitting, mass)))

    def _tuned(self, draft: Design) -> Design:
        steps = {"thrust": self.random.randint(1, 2), "armour": self._step(), "screens": 1, "fire_controls": 1}
        figure = self.random.choice([*steps, *self._open])
        if figure in self._open:
            return self._changed(draft, **{figure: self.random.randint(*self._open[figure])})
        now, step = getattr(draft, figure), steps[figure]
        return self._changed(draft, **{figure: max(0, now + (self.random.choice((step, -step)) if now else step))})

    def _added(self, draft: Design, mass: int = 0) -> Design:
        more = draft.systems and self.random.random() < 0.6
        fitting = self.random.choice(draft.systems) if more else self._any(self._menu)
        return self._with(draft, replace(fitting, size=min(1, fitting.size)), mass or self._step())

    def _stripped(self, draft: Design, mass: int = 0, among: Sequence[Fitting] = ()) -> Design:
        """Less of one system."""
        if not (systems := list(draft.systems)):
            return draft
        fitting = self.random.choice(among or systems)
        for _ in self._filling(fitting, mass or self._step())[: systems.count(fitting)]:
            systems.remove(fitting)
        return replace(draft, systems=tuple(systems))

    def _swapped(self, draft: Design) -> Design:
        """One of a system, or all, for the same mass of another mount of it or of something else."""
        if not draft.systems:
            return draft
        old = self.random.choice(draft.systems)
        related = [each for each in self._menu if each.kind == old.kind and self.random.random() < 0.8]
        mass = self._weight(old) * self.random.choice((1, draft.systems.count(old)))
        new = self._any(related if related and self.random.random() < 0.6 else self._menu)
        return self._with(self._stripped(draft, mass, [old]), new, mass)

    def _attempt(self, draft: Callable[[], Design]) -> Design | None:
        # A draft may pass a design's limits, as on the number of its systems.
        with suppress(LimitError):
            return self._finished(draft())
        return None

    def _finished(self, draft: Design) -> Design | None:
        for _ in range(MOST_REPAIRS):
            draft = self._tidied(draft)
            if lacking := self.wants.lacking(draft, [each for each in self.wants.needs if each.kind not in FIGURES]):
                draft = self._nearer(draft, self.random.choice(lacking))
            elif not armament(draft, self.kinds):
                draft = self._with(draft, self._any(self._weapons), 1)
            elif not (ship := self._sized(draft)):
                draft = self._lightened(draft, self._step() + self._mass // 10)
            elif ship.hull < (hull := self.wants.limits(ship.mass)["hull"])[0]:
                draft = self._lightened(ship, hull[0] - ship.hull)
            elif ship.hull > hull[1]:
                draft = self._added(ship, (ship.hull - hull[1] + 1) // 2)
            elif (draft := self._tidied(ship)) == ship:
                return (
                    None
                    if faults(ship, self.kinds) or cost(ship, self.kinds).fleet_points > self.wants.points
                    else ship
                )
        return None

    def _lightened(self, draft: Design, mass: int) -> Design:
        limits = self.wants.limits(draft.mass)
        spare = [
            name for name in ("thrust", "armour", "screens", "fire_controls") if getattr(draft, name) > limits[name][0]
        ]
        if spare and self.random.random() < 0.5:
            figure = self.random.choice(spare)
            return self._changed(
                draft, **{figure: max(0, getattr(draft, figure) - (mass if figure == "armour" else 1))}
            )
        return self._stripped(draft, mass)

    def _nearer(self, draft: Design, item: Item) -> Design:
        """To carrying what it must, by more of that or less of other weapons."""
        own = [each for each in draft.systems if item.covers(each.kind, each.rating)]
        others = [each for each in draft.systems if attacks(self.kinds[each.kind]) and each not in own]
        short = item.least - item.amount(draft)
        if short <= 0 and others and self.random.random() < 0.5:
            return self._stripped(draft, among=others)
        offers = self._offers(item)
        fitting = self.random.choice(own) if own and not offers[0].size else self._any(offers)
        return self._with(draft, fitting, short * self._weight(fitting) if short > 0 else self._step())

    def _tidied(self, draft: Design) -> Design:
        """Within its limits, with one magazine for all launchers, and in one order, so that like designs are equal."""
        sizes: dict[str, int] = {}
        for each in draft.systems:
            sizes[each.kind] = sizes.get(each.kind, 0) + each.size
        systems = [replace(each, magazine=1) if each.magazine > 1 else each for each in draft.systems if not each.size]
        systems += [Fitting(kind, size=size) for kind, size in sizes.items() if size and kind != "magazine"]
        if launchers := sum(self.kinds[each.kind].launches == "magazine" for each in systems):
            kept = (each for each in draft.systems if each.kind == "magazine" and each.size >= STANDARD_SALVO_MASS)
            systems.append(next(kept, None) or self._magazine(launchers))
        order = {name: place for place, name in enumerate(self.kinds)}
        systems.sort(key=lambda each: (order[each.kind], -each.rating, each.arcs, each.fighters))
        limits = self.wants.limits(draft.mass if draft.mass > 1 else self._mass)
        figures = {name: min(max(figure_of(draft, name), low), high) for name, (low, high) in limits.items()}
        return self._changed(
            draft, systems=tuple(systems), **figures | {"ftl": bool(figures["ftl"]), "hull": draft.hull}
        )

    def _magazine(self, launchers: int) -> Fitting:
        salvos = self.random.randint(launchers, 4 * launchers)
        if self.random.random() < 0.25:
            return Fitting("magazine", size=EXTENDED_SALVO_MASS * salvos, extended=salvos)
        return Fitting("magazine", size=STANDARD_SALVO_MASS * salvos)

    def _sized(self, draft: Design) -> Design | None:
        """The largest that the points buy, with hull boxes in all its spare mass. None if there is room for none."""
        box = self.kinds["hull"]
        each = (box.points + box.points_per_mass * box.mass) * ROW_PRICES[draft.hull_rows]

        def filled(mass: int) -> tuple[float, int]:
            price = cost(replace(draft, mass=mass, hull=1), self.kinds)
            more = (mass - price.mass) // max(1, box.mass)
            return price.fleet_points + max(0, more) * each, 1 + more

        # A ship costs at least its mass (BUILD-2).
        masses = range(1, min(self.wants.points, MAX_MASS) + 1)
        mass = bisect(masses, float(self.wants.points), key=lambda mass: filled(mass)[0])
        return replace(draft, mass=mass, hull=hull) if mass and (hull := filled(mass)[1]) > 0 else None


def too_much(wants: Wants) -> IllegalError:
    return IllegalError(
        f"{wants.points:,} points buy no armed, legal ship that is as you ask; give more, or ask for less"
    )


def require_possible(wants: Wants) -> None:
    if not Drafter(wants, Random(0)).barest():
        raise too_much(wants)
