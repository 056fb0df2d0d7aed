"""Preparing a scene: the cannons that would catch a ship with a wanted chance, and what would help it escape."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Any

from prizecrew.errors import IllegalError, quoted, whole
from prizecrew.tractor import rules
from prizecrew.tractor.budget import Budget
from prizecrew.tractor.notation import MARKS, MAX_CANNONS, Beams, Size, Trait, mark_text
from prizecrew.tractor.odds import Duel, PlanOdds
from prizecrew.tractor.plans import Plan, all_plans, heaviest_plans, useful_attacks
from prizecrew.tractor.ships import Ship

# Up to this many cannons, a fit may have any sizes. A larger one has one size, or two that can be grouped.
ANY_SIZES = 4
USUAL_CANNONS = 6
# Of the time allowed: one step of the search for the right strength, the fits near it, and the upgrades.
PROBE_SHARE, FITS_SHARE, UPGRADES_SHARE = 0.012, 0.22, 0.14
MOST_FITS = 60
PLANS_TRIED = 40
# Fits whose chances are no further apart than this are as near as each other, and the smaller comes first.
SAME = 0.005


@dataclass(frozen=True)
class Fit:
    """Cannons, and the odds of the best way to fire them."""

    beams: Beams
    odds: PlanOdds


@dataclass(frozen=True)
class Upgrade:
    change: str
    odds: PlanOdds


@dataclass(frozen=True)
class Search:
    """`duel` has the ship, the gunner, the goal and the rounds. Its own cannons are passed over."""

    duel: Duel
    wanted: float
    most_cannons: int | None = None

    def __post_init__(self) -> None:
        if self.most_cannons is not None:
            whole("cannons", self.most_cannons, 1, MAX_CANNONS)

    def _with(self, beams: Beams, **changes: Any) -> Duel:
        return replace(self.duel, attacker=self.duel.attacker.but(beams=beams, plan=()), **changes)

    def _heaviest(self, beams: Beams) -> Plan:
        return heaviest_plans(beams, self.duel.target, self.duel.options)[0]

    def _weigh(self, duel: Duel, share: float) -> PlanOdds:
        """The best plan that there is time to find."""
        seconds = self.duel.seconds * share
        duel = replace(duel, seconds=seconds)
        return (duel.exactly(Budget(seconds)) or [duel.sampled(duel.plans[0], seconds / 2)])[0]

    def _reaches(self, beams: Beams) -> bool:
        return self._weigh(self._with(beams, only=(self._heaviest(beams),)), PROBE_SHARE).chance >= self.wanted

    def _every_fit(self, most: int) -> Iterator[Beams]:
        """Each cannon of a fit can take part: by itself, or as a support."""
        target, options = self.duel.target, self.duel.options
        leads = [size for size in reversed(Size) if useful_attacks((size,), target, options)]
        sizes = [*leads, *([Size(leads[-1] - 1)] if leads[-1] > Size.SMALL else [])]
        for count in range(1, most + 1):
            choices = [sizes] if count <= ANY_SIZES else [sizes[at : at + 2] for at in range(len(leads))]
            for beams in dict.fromkeys(each for some in choices for each in combinations_with_replacement(some, count)):
                if sum(size not in leads for size in beams) <= (rules.GROUP_LIMIT - 1) * beams.count(leads[-1]):
                    yield beams

    def _strength(self, beams: Beams) -> float:
        """Roughly its drain in a round. A cannon that cannot lead still adds a little."""
        ship = self.duel.target
        return sum(max(rules.BEAM_DICE[size] - ship.deflector, 0) if size >= ship.hull else 0.6 for size in beams)

    @cached_property
    def cannons(self) -> int:
        """The most that a fit may have. Unless that is given, it grows if the usual number could not be enough."""
        return self.most_cannons or (USUAL_CANNONS if self._reaches((Size.COLOSSAL,) * USUAL_CANNONS) else MAX_CANNONS)

    @cached_property
    def _near(self) -> list[Beams]:
        """By how close each is in strength to where the wanted chance is passed, which is found by halving."""
        fits = sorted(self._every_fit(self.cannons), key=self._strength)
        low, high = 0, len(fits) - 1
        while high - low > 4:
            middle = (low + high) // 2
            low, high = (low, middle) if self._reaches(fits[middle]) else (middle, high)
        centre = self._strength(fits[(low + high) // 2])
        # A few heavy cannons do better than their strength says, since they snare, so they are tried from further off.
        return sorted(fits, key=lambda beams: abs(self._strength(beams) - centre) * (len(beams) + 1))[:MOST_FITS]

    @cached_property
    def fits(self) -> list[Fit]:
        """Nearest first."""
        target, options = self.duel.target, self.duel.options
        plans = {
            beams: all_plans(beams, target, options, PLANS_TRIED) or [self._heaviest(beams)] for beams in self._near
        }
        if self.duel.attacker.goal == "snare":
            plans = {beams: self._with(beams, seconds=0.04).plans for beams in plans}
        together = self._with(self._near[0], only=tuple(plan for each in plans.values() for plan in each))
        ranked = together.exactly(Budget(self.duel.seconds * FITS_SHARE))
        places = {odds.plan: place for place, odds in enumerate(ranked)}
        found = [
            Fit(beams, ranked[min(places[plan] for plan in each)])
            for beams, each in plans.items()
            if all(plan in places for plan in each)
        ] or [
            Fit(beams, together.sampled(self._heaviest(beams), self.duel.seconds * PROBE_SHARE * 2))
            for beams in self._near[:3]
        ]
        return sorted(found, key=lambda fit: (abs(fit.odds.chance - self.wanted) // SAME, len(fit.beams), fit.beams))

    @cached_property
    def upgrades(self) -> list[Upgrade]:
        """Against the nearest fit, which may regroup its cannons to meet each."""
        beams, changed = self.fits[0].beams, dict(_improved(self.duel.target))
        share = UPGRADES_SHARE / max(1, len(changed))
        return [Upgrade(change, self._weigh(self._with(beams, target=ship), share)) for change, ship in changed.items()]


def _improved(ship: Ship) -> Iterator[tuple[str, Ship]]:
    for mark in range(ship.deflector + 1, min(ship.deflector + 3, len(MARKS))):
        yield f"{mark_text(mark)} deflector", ship.but(deflector=mark)
    die = ship.pilot.die
    for _ in range(2):
        # TB-47: above d12 comes d12+1, and the first step from untrained is a d4.
        trained = Trait(4) if die == Trait(4, -2) else Trait(die.sides + 2, die.bonus)
        die = trained if die.sides < 12 else Trait(12, min(99, die.bonus + 1))
        yield f"{die} pilot", ship.but(pilot=ship.pilot.but(die=die))
    if not ship.pilot.ace:
        yield "Ace pilot", ship.but(pilot=ship.pilot.but(ace=True))


def checked_chance(given: object) -> float:
    """From 0.6, "60%" or 60."""
    text = str(given).strip()
    try:
        number = float(text.removesuffix("%").replace(",", "."))
    except ValueError:
        number = -1
    chance = number / 100 if text.endswith("%") or number > 1 else number
    if not 0 < chance < 1:
        raise IllegalError(f"the wanted chance must be between 0 and 1, or 0% and 100%, not {quoted(given)}")
    return chance
