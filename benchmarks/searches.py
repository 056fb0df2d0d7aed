"""The searches, as the commands run them by default: python benchmarks/searches.py [balance] [CRUISER ...]

The ship search is at a cruiser's price. Its best design and the cruiser then each fight that cruiser on another seed.
The balance search is for EMP, and its best rules are then priced on another seed. Each has two workers. A ship search's
time is that of all its processes on the CPU. The balance search's is by the clock, so run it on an idle machine.
Exits 1 if a target is missed.
"""

import json
import os
import subprocess
import sys

import prizecrew
from prizecrew.lab.matchup import COMPILED

CRUISERS = ("gargoyle", "furious", "markgraf", "jerez", "voroshilev", "vobok", "tuuloth")
GAIN, SECONDS, BATTLES = 0.15, 60, 4000
BALANCE_SECONDS, FAIR = 180, (0.9, 1.1)


def cpu_seconds():
    return os.times().children_user + os.times().children_system


def command(*words):
    start, words = cpu_seconds(), (*words, "--seed", 1, "--workers", 2, "--json")
    ran = subprocess.run([sys.executable, "-m", "prizecrew", *map(str, words)], capture_output=True)
    if ran.returncode:
        sys.exit(ran.stderr.decode())
    return json.loads(ran.stdout), cpu_seconds() - start


def balance():
    found, seconds = command("balance", "emp_battery")
    for each in found["candidates"]:
        print(
            f"{'':<12} {each['worth']:.2f} ({each['interval'][0]:.2f} to {each['interval'][1]:.2f}): {each['sentence']}"
        )
    again = prizecrew.price(
        "emp_battery", options=prizecrew.rules_from_text(found["candidates"][0]["rules"]), within=0.1, seed=2
    )
    low, high = again.interval
    good = found["fair"] and low <= FAIR[1] and high >= FAIR[0] and found["seconds"] <= BALANCE_SECONDS
    print(
        f"{'balance':<12} the best priced again at {again.worth:.2f} ({low:.2f} to {high:.2f}); {found['battles']:,} "
        f"battles in {found['seconds']:.0f} s ({seconds:.0f} core-s)   target fair in {BALANCE_SECONDS} s   "
        f"{'met' if good else 'MISSED'}",
        flush=True,
    )
    return good


def main():
    if not COMPILED:
        sys.exit("This is the slow build; the targets are for the compiled one.")
    asked = sys.argv[1:] or ["balance", *CRUISERS]
    met = "balance" not in asked or balance()
    for cruiser in (name for name in asked if name != "balance"):
        found, seconds = command("ship", "search", "--points", prizecrew.ship(cruiser).points, "--against", cruiser)
        best = found["designs"][0]
        ship = prizecrew.ship_from_text(best["ship"])
        again = prizecrew.compare(cruiser, cruiser, with_fleet=ship, battles=BATTLES, seed=2)
        gain, good = again.difference.times(100), again.difference.low >= GAIN and seconds <= SECONDS
        print(
            f"{cruiser:<12} said {best['score']:.1%}, scored {again.totals.after.score.value:.1%}: "
            f"{gain.value:+.1f} ± {gain.margin:.1f} points in {seconds:.0f} core-s   "
            f"target +{100 * GAIN:.0f} in {SECONDS} s   {'met' if good else 'MISSED'}",
            flush=True,
        )
        systems = ", ".join(prizecrew.ships(ship).to_json()["yours"][0]["systems"])
        print(
            f"{'':<12} hull {ship.hull}, armour {ship.armour}, thrust {ship.thrust}, screens {ship.screens}: {systems}"
        )
        met &= good
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
