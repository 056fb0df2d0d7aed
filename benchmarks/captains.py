"""How the captains do against each other, and in the convoy raid: python benchmarks/captains.py

The veteran's weights were set on budget fleets with seeds below 20. These fleets have seeds from 100.
"""

import math
import statistics
import time

import prizecrew
from prizecrew.api.battles import engagement
from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.tally import MEASURES

FACTIONS = ("ORC", "NAC", "NSL", "FSE", "ESU", "KV")


def column(rows, name):
    return [row[MEASURES.index(name)] for row in rows]


def with_interval(values):
    return statistics.fmean(values), 1.96 * statistics.stdev(values) / math.sqrt(len(values))


def other_veteran():
    """A veteran with a doctrine that the admiral has no model of."""
    veteran = Veteran()
    veteran.doctrine.facing, veteran.doctrine.cruise, veteran.doctrine.margin, veteran.doctrine.company = (
        0.5,
        5.0,
        0.5,
        0.04,
    )
    return veteran


def mirrors(title, captains, fleets, battles):
    """The first captain's share of decided battles. Its interval counts fleets, not battles, as the sample."""
    shares = {faction: [] for faction in FACTIONS}
    for faction in FACTIONS:
        for seed in range(100, 100 + fleets):
            fleet = f"{faction}:{1000 + 100 * (seed % 6)}:{seed}"
            rows, _ = Matchup(engagement(fleet, fleet), captains, seed).measure(0, battles)
            won, lost = sum(column(rows, "wins0")), sum(column(rows, "wins1"))
            shares[faction].append(won / max(won + lost, 1))
    mean, margin = with_interval([share for each in shares.values() for share in each])
    each = ", ".join(f"{faction} {statistics.fmean(values):.0%}" for faction, values in shares.items())
    print(f"{title}: {mean:.1%} +- {margin:.1%} ({each})")


def admiral_turn():
    engaged = engagement(
        "troll, fomor, 2 gargoyle, hobgoblin, gremlin", "voroshilev, beijing-b, 2 tibet, volga, warsaw"
    )
    start = time.process_time()
    rows, _ = Matchup(engaged, ("admiral", "veteran"), 1).measure(0, 10)
    print(f"admiral, six ships: {(time.process_time() - start) / sum(column(rows, 'turns')):.3f} s a turn")


def convoy(title, ships, battles=4000):
    raiders = prizecrew.fleet(prizecrew.scenario("convoy").sides[0].fleet)
    for name, fleet in (("EMP", raiders), ("beams", prizecrew.refit(raiders))):
        rows, _ = Matchup(engagement(fleet, ships, scenario="convoy"), ("pirate", "veteran"), 1).measure(0, battles)
        prizes = column(rows, "prizes0")
        (mean, margin), some = with_interval(prizes), sum(map(bool, prizes)) / battles
        wins, kills, lost = (statistics.fmean(column(rows, each)) for each in ("wins0", "kills0", "kills1"))
        print(
            f"{title}, {name}: {mean:.2f} +- {margin:.2f} prizes, one or more in {some:.1%}; "
            f"wins {wins:.1%}, {kills:.2f} kills, {lost:.2f} raiders destroyed"
        )


if __name__ == "__main__":
    mirrors("veteran against charger (target 65%)", ("veteran", "charger"), 12, 200)
    mirrors("admiral against veteran (target 60%)", ("admiral", "veteran"), 6, 6)
    mirrors("admiral against a veteran of another doctrine", ("admiral", other_veteran), 6, 4)
    admiral_turn()
    convoy("convoy", None)
    convoy("convoy with no escort", "2 heavy freighter, 2 medium freighter, 2 light freighter")
