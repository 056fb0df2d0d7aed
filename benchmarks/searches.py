"""The ship search at a catalogue cruiser's price: python benchmarks/searches.py [CRUISER ...]

Each search runs as the command does by default, on two workers. Its best design and the cruiser then each fight that
cruiser on another seed. Time is that of all its processes on the CPU. Exits 1 if a target is missed.
"""

import json
import os
import subprocess
import sys

import prizecrew
from prizecrew.lab.matchup import COMPILED

CRUISERS = ("gargoyle", "furious", "markgraf", "jerez", "voroshilev", "vobok")
GAIN, SECONDS, BATTLES = 0.15, 60, 4000


def cpu_seconds():
    return os.times().children_user + os.times().children_system


def search(cruiser):
    words = ["--points", prizecrew.ship(cruiser).points, "--against", cruiser, "--seed", 1, "--workers", 2, "--json"]
    start = cpu_seconds()
    ran = subprocess.run([sys.executable, "-m", "prizecrew", "ship", "search", *map(str, words)], capture_output=True)
    if ran.returncode:
        sys.exit(ran.stderr.decode())
    return json.loads(ran.stdout)["designs"][0], cpu_seconds() - start


def main():
    if not COMPILED:
        sys.exit("This is the slow build; the targets are for the compiled one.")
    met = True
    for cruiser in sys.argv[1:] or CRUISERS:
        best, seconds = search(cruiser)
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
