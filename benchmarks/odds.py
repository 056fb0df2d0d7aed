"""Full Thrust's exact odds against their targets, in CPU time. Exits 1 if a target is missed."""

import resource
import subprocess
import sys
from statistics import median
from time import process_time

import icepool

import prizecrew
from prizecrew.dice import rerolling
from prizecrew.fullthrust.designs.catalogue import catalogue
from prizecrew.fullthrust.odds import barrage, blows, boxes

IN_TURN = [("3 ogre", "Valley Forge"), ("10 troll", "Valley Forge"), ("3 ogre", "Saath"), ("3 ogre", "Voth")]
COMMANDS = [
    "fire ogre huron --range 12 --arc FS",
    "odds ogre huron --range 12 --arc FS",
    "odds ogre huron --by-range",
    "odds orc:2000 komarov --range 12",
    "odds foch komarov --missiles",
    "odds voth voth --missiles",
]


def seconds(job, repeats=3):
    times = []
    for _ in range(repeats):
        for cached in (barrage._harm, blows.effects_harm, boxes.all_hits):
            cached.cache_clear()
        start = process_time()
        job()
        times.append(process_time() - start)
    return min(times)


def with_icepool():
    # A fresh die each time, because icepool remembers sums.
    die = 40 @ icepool.Die([0, 0, 0, 1, 1, 2 + icepool.Again], again_depth=12, again_end=0)
    return [die.quantity(total) / die.denominator() for total in range(200)]


def forty_dice():
    return rerolling.total(40, *barrage.beam_tables(0, 0), 200)


def command_seconds(arguments):
    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = used()
    subprocess.run([sys.executable, "-m", "prizecrew", *arguments.split()], check=True, capture_output=True)
    return used() - start


def main():
    # The difference is what icepool loses by stopping at 12 re-rolls.
    assert max(abs(forty_dice()[:-1] - with_icepool())) < 1e-9
    ours = seconds(lambda: [forty_dice() for _ in range(100)]) / 100
    ratio = seconds(with_icepool) / ours
    print(f"40 beam dice, totals to 200: {ours * 1e3:.2f} ms, {ratio:,.0f} times icepool's speed (target 50)")

    ships = list(catalogue())
    times = {
        (attacker.name, target.name): seconds(lambda a=attacker, t=target: prizecrew.odds(a, t, range=6), 1)
        for attacker in ships
        for target in ships
    }
    # The slowest are timed again, so that one interruption does not stand as the worst case.
    for pair in sorted(times, key=times.get)[-50:]:
        times[pair] = seconds(lambda pair=pair: prizecrew.odds(*pair, range=6))
    worst = max(times, key=times.get)
    print(
        f"{len(times):,} pairs of catalogue ships at 6 mu: median {median(times.values()) * 1e3:.1f} ms, "
        f"worst {times[worst] * 1e3:.1f} ms, {' on '.join(worst)} (target 10)"
    )
    for pair in IN_TURN:
        took = seconds(lambda pair=pair: prizecrew.odds(*pair, range=12), 1 if "Voth" in pair else 3)
        print(f"{' in turn on '.join(pair)}: {took * 1e3:,.0f} ms")
    for arguments in COMMANDS:
        print(f"prizecrew {arguments}: {min(command_seconds(arguments) for _ in range(3)):.2f} s")
    return ratio < 50 or times[worst] > 0.01


if __name__ == "__main__":
    sys.exit(main())
