"""What fire does besides damage, kept jointly with the damage since the same dice decide both."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache, partial, reduce
from itertools import groupby, product
from typing import NamedTuple

import numpy as np

from prizecrew.dice import rerolling
from prizecrew.dice.rerolling import Chances
from prizecrew.errors import LimitError
from prizecrew.fullthrust.odds.boxes import all_hits
from prizecrew.fullthrust.odds.damage import NO_DAMAGE, Damage, Either, InTurn, OneHit, Volley, past_armour
from prizecrew.fullthrust.state.weapon import OnHit
from prizecrew.fullthrust.systems import on_hit

# Changes of velocity or thrust are counted this far.
MOST_CHANGE = 30
MOST_TESTS = 2000
MAX_OUTCOMES = 1200
MAX_PAIRS = 6000
MAX_EFFECT_DICE = 100


class Count(NamedTuple):
    """Something that is counted up to `limit`.

    `what` is "lost" for the system at `which`; "tests" for hits that wait; "emp" for the hits that join that EMP
    attack; "check" for checks `among` some systems that fail on `which` or more; or a change of motion, as
    `Odds.motion` names it.
    """

    what: str
    limit: int
    which: int = 0
    among: tuple[str, ...] = ()


Blow = tuple[tuple[Count, int], ...]
# For each blow, the damage that comes with it, weighted by the chance of the blow.
Harm = dict[Blow, Damage]
NO_HARM: Harm = {(): NO_DAMAGE}


def summed(counts: Iterable[tuple[Count, int]]) -> Blow:
    totals = Counter[Count]()
    for count, amount in counts:
        totals[count] = min(totals[count] + amount, count.limit)
    return tuple(sorted((+totals).items()))


def amounts(blow: Blow, what: str) -> dict[int, int]:
    return {count.which: amount for count, amount in blow if count.what == what}


def in_turn(harms: Iterable[Harm]) -> Harm:
    """Of independent weapons. Those that pass all armour can come at any time, so they are put together last."""
    meeting, passing = list[Harm](), list[Harm]()
    for harm in harms:
        (passing if all(map(past_armour, harm.values())) else meeting).append(harm)
    runs: list[Harm] = []
    for damage_alone, alike in groupby(meeting, lambda harm: list(harm) == [()]):
        run = list(alike)
        runs += [{(): InTurn(harm[()] for harm in run)}] if damage_alone else run
    return reduce(_both, [*runs, reduce(_both, passing, NO_HARM)], NO_HARM)


def _both(first: Harm, second: Harm) -> Harm:
    if first is NO_HARM or second is NO_HARM:
        return second if first is NO_HARM else first
    # Like effects add up, so many pairs can come to few outcomes, and it is the outcomes that cost most.
    if len(first) * len(second) > MAX_PAIRS or len({summed(a + b) for a, b in product(first, second)}) > MAX_OUTCOMES:
        raise LimitError("these weapons' effects combine in too many ways for exact odds; name fewer of them")
    pairs = product(first.items(), second.items())
    return one_of((1, {summed(a + b): InTurn([damage, more])}) for (a, damage), (b, more) in pairs)


def one_of(choices: Iterable[tuple[float, Harm]]) -> Harm:
    """Of things that cannot both happen, each with its chance."""
    ways = defaultdict[Blow, list[tuple[float, Damage]]](list)
    for chance, harm in choices:
        for blow, damage in harm.items() if chance else ():
            ways[blow].append((chance, damage))
    return {blow: each[0][1] if len(each) == each[0][0] == 1 else Either(each) for blow, each in ways.items()}


def certain(count: Count, amount: int = 1) -> Harm:
    return {summed([(count, amount)]): NO_DAMAGE}


@lru_cache(maxsize=4096)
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
        case on_hit.KnockOut(waits=True):
            return [((Count("tests", MOST_TESTS), hits), 1)]
        case on_hit.KnockOut() if hits:
            chances = failures(hits, effect.fails_on(hits), named.limit)
            return [((named, lost), float(chance)) for lost, chance in enumerate(chances) if chance]
    count, each = motion_of(effect) or (emp, 0)
    return [((count, hits * each), 1)]


@lru_cache(maxsize=256)
def effects_harm(volley: Volley, effects: tuple[OnHit, ...], named: Count, emp: Count) -> Harm:
    """Of a weapon with `effects`. `named` counts the failures of the system that it names, and `emp` its EMP hits."""
    if volley.dice > MAX_EFFECT_DICE:
        raise LimitError(f"exact odds take up to {MAX_EFFECT_DICE} dice of one weapon with effects, not {volley.dice}")
    each = tuple(OneHit(tuple(it.chances), it.terms[-1]) for it in effects if isinstance(it, on_hit.Damage))
    if len(each) == len(effects):
        return {(): volley._replace(each=each)}
    hits = all_hits(volley)
    totals = np.add.outer(*map(np.arange, hits.shape))
    # The chance of each blow, given each total of hits.
    given = defaultdict[Blow, Chances](partial(np.zeros, totals.max() + 1))
    for total in np.unique(totals[hits > 0]).tolist():
        for parts in product(*(_counted(effect, total, named, emp) for effect in effects)):
            given[summed(count for count, _ in parts)][total] += np.prod([chance for _, chance in parts])
    if each:
        return {blow: volley._replace(each=each, given=tuple(chances.tolist())) for blow, chances in given.items()}
    return one_of((float((hits * chances[totals]).sum()), {blow: NO_DAMAGE}) for blow, chances in given.items())
