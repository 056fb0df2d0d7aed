"""What fire does besides damage, kept jointly with the damage since the same dice decide both."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache, partial, reduce
from itertools import accumulate, product, repeat
from typing import NamedTuple

import numpy as np

from prizecrew.dice import rerolling
from prizecrew.dice.rerolling import Chances
from prizecrew.errors import LimitError
from prizecrew.fullthrust.odds.boxes import Boxes, either
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.weapon import OnHit
from prizecrew.fullthrust.systems import on_hit
from prizecrew.fullthrust.systems.beam_dice import BeamDice

# Changes of velocity or thrust are counted this far.
MOST_CHANGE = 30
MOST_TESTS = 200
MAX_OUTCOMES = 1200
MAX_PAIRS = 6000
MAX_EFFECT_DICE = 100
# A run of re-rolls less likely than this counts as one that ends there.
NEGLIGIBLE = 1e-16


class Count(NamedTuple):
    """Something that is counted up to `limit`.

    `what` is "lost" or "tests" for the system at `which`; "emp" for the hits that join that EMP attack; "check" for
    checks `among` some systems that fail on `which` or more; or a change of motion, as `Odds.motion` names it.
    """

    what: str
    limit: int
    which: int = 0
    among: tuple[str, ...] = ()


Blow = tuple[tuple[Count, int], ...]
# For each blow, the chances of that together with each damage.
Harm = dict[Blow, Chances]
NO_HARM: Harm = {(): np.ones((1, 1))}


def summed(counts: Iterable[tuple[Count, int]]) -> Blow:
    totals = Counter[Count]()
    for count, amount in counts:
        totals[count] = min(totals[count] + amount, count.limit)
    return tuple(sorted((+totals).items()))


def both(boxes: Boxes, first: Harm, second: Harm) -> Harm:
    if first is NO_HARM:
        return second
    # Like effects add up, so many pairs can come to few outcomes, and it is the outcomes that cost most.
    if len(first) * len(second) > MAX_PAIRS or len({summed(a + b) for a, b in product(first, second)}) > MAX_OUTCOMES:
        raise LimitError("these weapons' effects combine in too many ways for exact odds; name fewer of them")
    pairs = product(first.items(), second.items())
    return gathered((summed(a + b), boxes.after(grid, more)) for (a, grid), (b, more) in pairs)


def gathered(parts: Iterable[tuple[Blow, Chances]]) -> Harm:
    grids = defaultdict[Blow, list[Chances]](list)
    for blow, grid in parts:
        grids[blow].append(grid)
    return {blow: either(each) for blow, each in grids.items()}


def failures(tests: int, fails_on: int, limit: int) -> Chances:
    return rerolling.repeat(rerolling.one_of([int(face >= fails_on) for face in range(1, 7)]), tests, limit)


def motion_of(effect: OnHit) -> tuple[Count, int] | None:
    """With its amount for each hit."""
    match effect:
        case on_hit.Velocity(change):
            return Count("velocity_lost" if change < 0 else "velocity_gained", MOST_CHANGE), abs(change)
        case on_hit.Thrust(change):
            return Count("thrust_lost", MOST_CHANGE), -change
    return None


def _counted(effect: OnHit, hits: int, named: Count, emp: Count) -> list[tuple[tuple[Count, int], float]]:
    """What so many hits can come to by one effect, with the chance of each."""
    match effect:
        case on_hit.Emp(each):
            return [((emp, hits * each), 1)]
        case on_hit.Threshold(numbers, among) if hits:
            return [((Count("check", MOST_TESTS, on_hit.for_hits(numbers, hits), among), 1), 1)]
        case on_hit.KnockOut(waits=True) if named.what:
            return [((Count("tests", MOST_TESTS, named.which), hits), 1)]
        case on_hit.KnockOut() if hits:
            chances = failures(hits, effect.fails_on(hits), named.limit)
            return [((named, lost), float(chance)) for lost, chance in enumerate(chances) if chance]
    count, each = motion_of(effect) or (emp, 0)
    return [((count, hits * each), 1)]


@lru_cache(maxsize=256)
def effects_harm(volley: BeamDice, dice: int, boxes: Boxes, rules: Rulings, named: Count, emp: Count) -> Harm:
    """Of a weapon with `effects`. `named` counts the failures of the system that it names, and `emp` its EMP hits."""
    if dice > MAX_EFFECT_DICE:
        raise LimitError(f"exact odds take up to {MAX_EFFECT_DICE} dice of one weapon with effects, not {dice}")
    table, rerolls = volley.tables(rules)
    longest = min(max(rerolls or table) * (3 * dice + 60), 1000)
    hits = rerolling.first_and_rerolled(dice, table, rerolls, longest, volley.reroll_on)
    hits = rerolling.lump(hits, int((np.cumsum(hits.sum(axis=0)[::-1]) > NEGLIGIBLE).sum()))
    totals = np.add.outer(*map(np.arange, hits.shape))

    # The chance of each blow, given each total of hits.
    given = defaultdict[Blow, Chances](partial(np.zeros, totals.max() + 1))
    for total in np.unique(totals[hits > 0]).tolist():
        for parts in product(*(_counted(effect, total, named, emp) for effect in volley.effects)):
            given[summed(count for count, _ in parts)][total] += np.prod([chance for _, chance in parts])

    damages = [each for each in volley.effects if isinstance(each, on_hit.Damage)]
    if not damages:
        return {blow: np.array([[(hits * chances[totals]).sum()]]) for blow, chances in given.items()}
    one = boxes.together(boxes.hit(np.array(each.chances), each.terms[-1]) for each in damages)
    first = list(accumulate(repeat(one, len(hits) - 1), boxes.after, initial=NO_HARM[()]))
    # BEAM-5: the hits of re-rolls go straight to the hull.
    add = partial(rerolling.add, limit=boxes.hull)
    through = reduce(add, (np.array(each.chances) for each in damages), np.ones(1))
    later = np.zeros((hits.shape[1], boxes.hull + 1))
    for row, spread in zip(later, accumulate(repeat(through), add, initial=np.ones(1)), strict=False):
        row[: len(spread)] = spread
    return gathered(
        (blow, boxes.after(grid, spread[None]))
        for blow, chances in given.items()
        for grid, spread in zip(first, (hits * chances[totals]) @ later, strict=True)
        if spread.any()
    )
