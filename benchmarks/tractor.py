"""Tractor-beam odds against their targets, in CPU time on one thread. Exits 1 if a target is missed."""

import os
import sys
from time import process_time

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import icepool

from prizecrew.api import tractor
from prizecrew.dice import acing

MIXES = ["2 huge, 3 large, 3 medium", "2 gargantuan, 2 huge, 2 large, 2 medium", "4 large, 4 medium"]
TARGET = {"size": "small", "power": 200, "essential": 5, "services": 3, "drive": True}


def seconds(job, repeats=3):
    times = []
    for _ in range(repeats):
        start = process_time()
        job()
        times.append(process_time() - start)
    return min(times)


def with_icepool():
    # A fresh die each time, because icepool remembers sums.
    die = 17 @ icepool.Die(range(1, 13)).explode(depth=12)
    return [die.quantity(total) / die.denominator() for total in range(201)]


def main():
    assert max(abs(acing.roll(17, 12, 200).chances[:-1] - with_icepool())) < 1e-12
    ours = seconds(lambda: [acing.roll(17, 12, 200) for _ in range(100)]) / 100
    ratio = seconds(with_icepool) / ours
    print(f"17d12 with aces, totals to 200: {ours * 1e3:.2f} ms, {ratio:,.0f} times icepool's speed (target 50)")
    met = ratio >= 50
    for beams in MIXES:

        def odds(beams=beams):
            return tractor.odds({"beams": beams, "gunner": "d8"}, TARGET, rounds=5)

        ranked, whole = seconds(lambda: odds().plans), seconds(lambda: odds().strategy)
        print(
            f"{beams}: {len(odds().plans)} plans, 200 Power, 5 rounds: {ranked:.2f} s (target 1), "
            f"{whole:.2f} s with the best plan for each later round"
        )
        met &= ranked < 1
    for ships, beams, power in ((3, "2 large, 2 medium", 60), (10, "4 huge, 4 large, 4 medium", 300)):
        targets = [{"size": "medium", "power": power + 7 * each, "services": 3} for each in range(ships)]
        game = tractor.encounter({"attacker": [{"beams": beams, "gunner": "d8"}] * ships, "target": targets}, seed=1)
        print(f"{ships} against {ships}, each with {beams}, played automatically: {seconds(game.play, 1):.2f} s")
    return not met


if __name__ == "__main__":
    sys.exit(main())
