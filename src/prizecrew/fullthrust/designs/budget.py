"""A plausible fleet for a number of points: a few big ships, more small ones, and some of them sisters."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from random import Random

from prizecrew.errors import IllegalError, LimitError, whole
from prizecrew.fullthrust.designs.catalogue import catalogue
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import MAX_FLEET, Design, Fleet
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.legality import faults
from prizecrew.fullthrust.designs.systems import PUBLISHED

MAX_BUDGET = 100_000
ATTEMPTS = 24
CLOSE_ENOUGH = 0.99
# No ship takes more of the budget than this, nor all the carriers together, unless the budget cannot be met otherwise.
FLAGSHIP_SHARE = 0.45
# Ships are drawn freely until this share is left; then up to CLOSERS more are chosen to use the rest.
RESERVE_SHARE = 0.3
CLOSERS = 4
# How likely a class is with none, one, and two or more of it in the fleet already.
SISTER_WEIGHTS = (4, 6, 1)
# A ship built to defend others is drawn half as often.
ESCORT_DIVISOR = 2
# A warship may give this share of its mass to holds, as a pirate does for loot.
MOST_HOLDS = 0.1


@dataclass(frozen=True, eq=False)
class _Offer:
    design: Design
    points: int
    carrier: bool

    @cached_property
    def appeal(self) -> int:
        """Dearer ships are likelier, so that a fleet is not a swarm of scouts."""
        return max(1, self.points // (ESCORT_DIVISOR if self.design.count("adfc") else 1))


class Navy:
    """A faction's fighting ships, or a list of designs, priced once so that many fleets can be drawn from them."""

    def __init__(self, source: str | Sequence[Design], kinds: Kinds = PUBLISHED) -> None:
        self.designs = list(dict.fromkeys(source)) if not isinstance(source, str) else _fighting_ships(source, kinds)
        if not self.designs:
            raise IllegalError("there is no legal design to build a fleet from")
        self.points = {each: cost(each, kinds).fleet_points for each in self.designs}
        if free := [design.name for design, points in self.points.items() if points < 1]:
            raise IllegalError(f"at these prices the {free[0]} costs nothing, so a budget would buy no end of them")
        self._offers = [_Offer(each, points, each.count("fighter_bay") > 1) for each, points in self.points.items()]

    def fleet(self, budget: int, seed: int = 0, attempts: int = ATTEMPTS) -> Fleet:
        """Ships that with their fighters cost at most `budget`, and as near it as may be.

        The same arguments always give the same fleet, and each seed a different one where there is a choice. With
        one attempt it may fall further short, but nearby budgets then buy much the same ships.
        """
        whole("a fleet's budget", budget, 1, MAX_BUDGET)
        if not (offers := [offer for offer in self._offers if offer.points <= budget]):
            least = min(self._offers, key=lambda offer: offer.points)
            raise IllegalError(f"{budget} points buy no ship: the cheapest, {least.design.name}, is {least.points}")
        modest = [offer for offer in offers if offer.points <= FLAGSHIP_SHARE * budget] or offers
        # Only Random.random() is promised to give the same stream in every version of Python.
        random, best = Random(f"budget {seed}"), list[_Offer]()
        for attempt in range(attempts):
            best = max(best, _draft(modest if attempt < ATTEMPTS // 2 else offers, budget, random), key=_total)
            if _total(best) >= CLOSE_ENOUGH * budget:
                break
        return Fleet.of(*(each.design for each in sorted(best, key=lambda offer: (-offer.points, offer.design.name))))


def budget_fleet(source: str | Sequence[Design], budget: int, kinds: Kinds = PUBLISHED, seed: int = 0) -> Fleet:
    return Navy(source, kinds).fleet(budget, seed)


def _total(ships: list[_Offer]) -> int:
    return sum(offer.points for offer in ships)


def _fighting_ships(faction: str, kinds: Kinds) -> list[Design]:
    """Leaves out a navy's freighters and survey ships, and what house rules have made illegal."""
    legal = [design for design in catalogue(faction) if kinds == PUBLISHED or not faults(design, kinds)]
    holds = {each: sum(fit.size for fit in each.systems if kinds[fit.kind].category == "hold") for each in legal}
    return [each for each in legal if holds[each] <= MOST_HOLDS * each.mass] or legal


def _draft(offers: list[_Offer], budget: int, random: Random) -> list[_Offer]:
    ships: list[_Offer] = []
    left, for_carriers = budget, FLAGSHIP_SHARE * budget
    reserve = min(RESERVE_SHARE * budget, 2 * max(offer.points for offer in offers))
    while left > reserve:
        room = [offer for offer in offers if offer.points <= (min(left, for_carriers) if offer.carrier else left)]
        if not room:
            break
        ships.append(drawn := _draw(room, ships, random))
        left -= drawn.points
        for_carriers -= drawn.points if drawn.carrier else 0
        if len(ships) > MAX_FLEET:
            raise LimitError(f"{budget:,} points buy more than the limit of {MAX_FLEET} ships in a fleet")
    closers = [offer for offer in offers if not offer.carrier] or offers
    while min(offer.points for offer in closers) <= left:
        ships += (last := _closest(closers, left, ships, random))
        left -= _total(last)
    return ships


def _draw(offers: list[_Offer], ships: list[_Offer], random: Random) -> _Offer:
    sisters = Counter(ships)
    weights = list(accumulate(offer.appeal * SISTER_WEIGHTS[min(sisters[offer], 2)] for offer in offers))
    return offers[bisect(weights, int(random.random() * weights[-1]), hi=len(offers) - 1)]


def _closest(offers: list[_Offer], points: int, ships: list[_Offer], random: Random) -> list[_Offer]:
    """The few ships that come nearest to `points`. Bit n of sums[k] says that k ships or fewer can cost n."""
    sums = [1]
    for _ in range(CLOSERS):
        reached = sums[-1]
        for offer in offers:
            reached |= sums[-1] << offer.points
        sums.append(reached & ((2 << points) - 1))
    chosen: list[_Offer] = []
    left = sums.pop().bit_length() - 1
    while left:
        rest = sums.pop()
        fitting = [offer for offer in offers if offer.points <= left and rest >> (left - offer.points) & 1]
        chosen.append(_draw(fitting, ships + chosen, random))
        left -= chosen[-1].points
    return chosen
