"""Whole battles against the plain-Python baseline, on one core in one run: python benchmarks/engine.py [BASELINE]

BASELINE is the yardstick script, by default ../shared/bench/baseline.py. Exits 1 if a target is missed.
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from tables import among

from prizecrew.api.battles import engagement
from prizecrew.lab.matchup import COMPILED, Matchup

ORC = "troll, fomor, 2 gargoyle, hobgoblin, gremlin"
ESU = "voroshilev, beijing-b, 2 tibet, volga, warsaw"
BATTLES = [
    ("ORC against ESU", ORC, ESU, 20),
    ("missiles", "roma, jerez, ypres, suffren, 2 trieste, athena", "majestic, victoria, furious, 2 vandenburg", 15),
    ("carriers", "ark royal, vandenburg, furious, 2 ticonderoga", "tsiolkovsky, rostov, 2 tibet, volga", 15),
    ("Kra'Vak", "lovok, vadok, vobok, ditok, dakak", "ogre, ettin, troll, gargoyle, hobgoblin", 15),
    ("Phalons", "keraph, tuuloth, huulth, dinth, tyaph, dorrth", "majestic, victoria, furious, 2 vandenburg", 15),
    ("mixed budget fleets", "nsl:2000:7", "fse:2000:8", 10),
]
# Those, and the first two again by vector and among a dozen features.
ROWS = [(name, engagement(first, second), target) for name, first, second, target in BATTLES] + [
    (
        ", ".join(filter(None, (name, movement.removeprefix("cinematic"), terrain))),
        engagement(first, second, scenario=among(terrain), options={"movement": movement}),
        10,
    )
    for name, first, second, _ in (BATTLES[0], BATTLES[1])
    for movement, terrain in (("vector_fb1", ""), ("vector_fb2", ""), ("cinematic", "belt"), ("vector_fb2", "belt"))
]
FIVE = (
    "{n} troll, {n} fomor, {n} gargoyle, {n} hobgoblin, {n} gremlin",
    "{n} voroshilev, {n} tibet, {n} volga, {n} warsaw, {n} novgorod",
)
BASELINE = Path(__file__).parents[2] / "shared" / "bench" / "baseline.py"
ROUNDS = 5


def baseline(script):
    return json.loads(subprocess.check_output([sys.executable, script, "100"]))["ship_turns_per_second"]


def speed(engaged, seed, seconds=0.7):
    """Ship-turns and battles per CPU second, with veterans on both sides and all of a playtest's statistics kept."""
    matchup = Matchup(engaged, ("veteran", "veteran"), seed)
    matchup(0, 1)
    battles, ship_turns, start = 0, 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        ship_turns += matchup(battles, battles + 100).sums["ship_turns"]
        battles += 100
    return ship_turns / spent, battles / spent


def whole_command():
    command = [sys.executable, "-m", "prizecrew", "fire", "gargoyle", "roma", "--range", "19", "--seed", "1"]
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def report(what, value, unit, target, met):
    print(f"{what:<66} {value:>7.2f} {unit:<2} target {target:<12} {'met' if met else 'MISSED'}")
    return met


def main():
    script = sys.argv[1] if len(sys.argv) > 1 else BASELINE
    if not Path(script).is_file():
        sys.exit(f"No baseline at {script}: give its path.")
    # Each round times the baseline beside the engine, so a busy machine slows both.
    rounds = [(baseline(script), [speed(engaged, seed) for _, engaged, _ in ROWS]) for seed in range(ROUNDS)]
    print(f"compiled: {COMPILED}; baseline: {statistics.median(base for base, _ in rounds):,.0f} ship-turns a second")
    met = []
    for at, (name, _, target) in enumerate(ROWS):
        ratio = statistics.median(speeds[at][0] / base for base, speeds in rounds)
        rate = statistics.median(speeds[at][1] for _, speeds in rounds)
        met.append(report(f"{name} ({rate:,.0f} battles a second)", ratio, "x", f"{target} or more", ratio >= target))
    few, many = (speed(engagement(*(fleet.format(n=n) for fleet in FIVE)), 1, 2)[0] for n in (1, 10))
    met.append(report("time per ship-turn, 50 a side over 5 a side", few / many, "x", "4 or less", few / many <= 4))
    seconds = statistics.median(whole_command() for _ in range(9))
    met.append(report("prizecrew fire, whole process", seconds, "s", "under 0.3", seconds < 0.3))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
