"""How the captains do against each other, and at taking prizes: python benchmarks/captains.py

The veteran is fitted on budget fleets with seeds below 100. These have seeds from 200. Exits 1 if a target is missed.
"""

import math
import statistics
import sys
import time

from exploitability import SNIPER
from tables import among

import prizecrew
from prizecrew.api.battles import engagement
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.tally import HUNDREDTHS, MEASURES

FACTIONS = ("ORC", "NAC", "NSL", "FSE", "ESU", "KV")
CRUISERS = ("markgraf", "vandenburg", "jerez", "voroshilev")


def fought(first, second, captains, battles, seed=1, **table):
    """Each measure, battle by battle."""
    rows, _ = Matchup(engagement(first, second, **table), captains, seed).measure(0, battles)
    return dict(zip(MEASURES, zip(*rows, strict=True), strict=True))


def with_interval(values):
    return statistics.fmean(values), 1.96 * statistics.stdev(values) / math.sqrt(len(values))


def mirrors(captains, fleets, battles, target, movement="cinematic", terrain=""):
    """The first captain's share of decided battles. Its interval counts fleets, not battles, as the sample."""
    shares, turns, start = {faction: [] for faction in FACTIONS}, 0, time.process_time()
    table = {"scenario": among(terrain), "options": {"movement": movement}}
    for faction in FACTIONS:
        for seed in range(200, 200 + fleets):
            fleet = f"{faction}:{1000 + 100 * (seed % 6)}:{seed}"
            found = fought(fleet, fleet, captains, battles, seed, **table)
            won, lost = sum(found["wins0"]), sum(found["wins1"])
            shares[faction] += [won / (won + lost)] if won + lost else []
            turns += sum(found["turns"])
    mean, margin = with_interval([share for each in shares.values() for share in each])
    each = ", ".join(f"{faction} {statistics.fmean(values):.0%}" for faction, values in shares.items())
    seconds = (time.process_time() - start) / turns
    title = ", ".join(filter(None, (" against ".join(captains), movement, terrain)))
    print(f"{title}: {mean:.1%} +- {margin:.1%} (target {target:.0%}; {each}); {seconds:.4f} s a turn")
    return abs(mean - target) < 1.5 * margin if captains[0] == captains[1] else mean >= target


def snipers():
    lost = statistics.fmean(
        fought((prizecrew.ship_from_text(SNIPER),) * 4, "2 maria von burgund", ("veteran",) * 2, 2000)["wins1"]
    )
    print(f"four snipers lose {lost:.1%} (target under 5%)")
    return lost < 0.05


def lone_cruiser(cruiser, movement="cinematic"):
    found = fought("ogre, troll, 2 gargoyle", cruiser, ("pirate", "veteran"), 1000, options={"movement": movement})
    taken, lost = statistics.fmean(found["prizes0"]), statistics.fmean(found["points_lost0"]) / HUNDREDTHS
    gained = taken * prizecrew.ship(cruiser).points
    outcome = f"{taken:.1%} (target 70%): {gained:.0f} points for {lost:.0f} lost"
    print(f"pirates take a lone {cruiser}, {movement}, in {outcome}")
    return taken >= 0.7 and lost < gained


def convoy(title, ships):
    raiders = prizecrew.fleet(prizecrew.scenario("convoy").sides[0].fleet)
    for name, fleet in (("EMP", raiders), ("beams", prizecrew.refit(raiders))):
        found = fought(fleet, ships, ("pirate", "veteran"), 4000, scenario="convoy")
        (mean, margin), some = with_interval(found["prizes0"]), statistics.fmean(map(bool, found["prizes0"]))
        wins, kills, boarded = (statistics.fmean(found[each]) for each in ("wins0", "kills0", "prizes1"))
        print(
            f"{title}, {name}: {mean:.2f} +- {margin:.2f} prizes, one or more in {some:.1%}; "
            f"wins {wins:.1%}, {kills:.2f} kills, {boarded:.2f} raiders taken"
        )


def by_vector_and_among_terrain():
    met = []
    for movement in ("vector_fb1", "vector_fb2"):
        met.append(mirrors(("veteran", "veteran"), 12, 50, 0.5, movement))
        met.append(mirrors(("veteran", "charger"), 12, 50, 0.65, movement))
        met.append(mirrors(("admiral", "veteran"), 3, 2, 0.6, movement))
        met += [lone_cruiser(cruiser, movement) for cruiser in CRUISERS]
    for movement in ("cinematic", "vector_fb2"):
        met += [mirrors(("veteran", "charger"), 6, 30, 0.65, movement, terrain) for terrain in ("belt", "planet")]
    return met


if __name__ == "__main__":
    met = [mirrors(("veteran", "charger"), 12, 100, 0.65), mirrors(("admiral", "veteran"), 6, 4, 0.6), snipers()]
    met += map(lone_cruiser, CRUISERS)
    convoy("convoy", None)
    convoy("convoy with no escort", "2 heavy freighter, 2 medium freighter, 2 light freighter")
    met += by_vector_and_among_terrain()
    sys.exit(0 if all(met) else 1)
