"""The lab's speed and calibration: python benchmarks/lab.py [speed] [checks] [calibration]

Speed is by the clock, so run it on an idle machine with two cores or more. A price is timed against the
baseline of benchmarks/engine.py, and misses its target if that is not there. Exits 1 if a target is missed.
"""

import json
import math
import statistics
import subprocess
import sys
import time
from dataclasses import replace
from itertools import cycle

import psutil
from engine import BASELINE, baseline

import prizecrew
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.lab.intervals import Z, proportion
from prizecrew.lab.matchup import COMPILED

ORC = "troll, fomor, 2 gargoyle, hobgoblin, gremlin"
ESU = "voroshilev, beijing-b, 2 tibet, volga, warsaw"
SMALL = ("gargoyle, hobgoblin", "tibet, novgorod")
OTHERS = ("nac", "nsl", "fse", "esu", "kv")
HOUSE = {
    "namesake": {"like": "beam"},
    "dud": {"like": "beam", "fires": "none"},
    "double": {"like": "beam", "fires": {"multiplier": 2}},
    # A class 4 beam with three arcs, written with no class.
    "lance": {"category": "weapon", "mass": 12, "arcs": 3, "fires": {"dice": [4, 3, 2, 1]}},
    "flash": {"like": "beam", "one_shot": True},
}
# Each mount of the ORC's EMP batteries at half its mass.
LIGHT = [{"class": 2, "arcs": 3, "mass": 1}, {"class": 3, "arcs": 3, "mass": 3}]
# Ship-turns that the plain simulator of benchmarks/engine.py fights in the time allowed for a price.
PRICE_SHIP_TURNS = 300_000


def command(*arguments):
    """Its JSON, the seconds that the whole process took, and the most memory that it and its workers held."""
    start, peak = time.perf_counter(), 0
    words = [sys.executable, "-m", "prizecrew", *map(str, arguments), "--seed", "1", "--json"]
    with psutil.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        while True:
            try:
                out, _ = process.communicate(timeout=0.5)
                return json.loads(out), time.perf_counter() - start, peak / 2**20
            except subprocess.TimeoutExpired:
                peak = max(peak, sum(map(memory, [process, *process.children()])))


def memory(process):
    try:
        return process.memory_info().rss
    except psutil.NoSuchProcess:
        return 0


def shown(estimate):
    return f"{estimate.value:.2f} ({estimate.low:.2f} to {estimate.high:.2f})"


def speed():
    _, seconds, _ = command("playtest", ORC, ESU, "-n", 100)
    yield "100 battles, as a whole process", f"{seconds:.2f} s", "under 0.5 s", seconds < 0.5
    _, seconds, _ = command("playtest", ORC, ESU, "--within", "1%", "--workers", 2)
    yield "a win rate to 1 point", f"{seconds:.1f} s", "5 s", seconds <= 5
    _, seconds, _ = command("compare", ORC, ESU, "--refit", "emp:beam", "--workers", 2)
    yield "a difference to 1 point", f"{seconds:.1f} s", "10 s", seconds <= 10
    price, seconds, _ = command("price", "emp_battery", "--workers", 2)
    margin = max(abs(end - price["worth"]) for end in price["interval"])
    allowed = PRICE_SHIP_TURNS / baseline(BASELINE) if BASELINE.exists() else math.nan
    yield (
        f"a price to {margin:.3f}",
        f"{seconds:.1f} s",
        f"0.05 in {allowed:.1f} s",
        seconds <= allowed and margin <= 0.05,
    )
    ratios = []
    for _ in range(3):
        one, two = (
            command("playtest", ORC, ESU, "-n", 40_000, "--no-checks", "--workers", n)[0]["seconds"] for n in (1, 2)
        )
        ratios.append(one / two)
    ratio = statistics.median(ratios)
    yield "two workers against one", f"{ratio:.2f} times", "1.8 times", ratio >= 1.8
    few, many = (command("playtest", *SMALL, "-n", count, "--workers", 2)[2] for count in (50_000, 1_000_000))
    yield "memory for 50,000 and 1,000,000 battles", f"{few:.0f} and {many:.0f} MiB", "within 10%", many <= 1.1 * few


def checks():
    for what, fleets in (("beams", (ORC, ESU)), ("missiles", (ORC, "fse:1000")), ("small fleets", SMALL)):
        result = prizecrew.playtest(*fleets, seed=1, workers=1)
        share = result.checks.seconds / result.run.seconds
        yield f"checks' time over the playtest's, {what}", f"{share:.2f}", "about 0.25", share <= 0.35


def coverage(what, estimates, truth):
    held = proportion(sum(each.holds(truth) for each in estimates), len(estimates))
    return f"coverage of {what}", f"{held.value:.1%} of {len(estimates)}", "about 95%", held.holds(0.95)


def emp_share(points):
    """Of what the ORC spends a budget on, at list prices."""
    ships = [ship for seed in range(100) for ship in prizecrew.fleet(f"orc:{points}:{seed}").designs]
    parts = [part for ship in ships for part in cost(ship).parts]
    return sum(part.points for part in parts if part.kind == "emp_battery") / (100 * points)


def break_even(worth):
    """ORC fleets, against fleets with beams that cost what they would at the price found. The fit plays no part here:
    the seeds are new, and every ORC class may be bought.

    Both choose their ships at list prices, and from many budgets. A buyer who sees new prices chooses other classes,
    and that alone is worth about 2 percentage points, even with beams on both sides.
    """

    def score(points, enemy, seed, refit):
        study = {"first": f"orc:{points}", "second": enemy, "redraw": True, "grid": {"refit": [refit]}}
        return prizecrew.sweep(study, battles=500, seed=seed, workers=1).cells[0].totals.score

    listed, gaps, variance = [], [], 0
    for seed, (points, faction) in enumerate(zip(range(700, 1500, 20), cycle(OTHERS)), 100):
        enemy, repriced = f"{faction}:{points}", round(points * (1 + (worth.value - 1) * emp_share(points)))
        emp, beams = score(points, enemy, seed, "none"), score(repriced, enemy, seed + 100, "emp:beam")
        listed.append(emp.value - score(points, enemy, seed, "emp:beam").value)
        gaps.append(emp.value - beams.value)
        variance += (emp.margin / Z) ** 2 + (beams.margin / Z) ** 2
    before, after = statistics.fmean(listed), statistics.fmean(gaps)
    margin = math.hypot(Z * math.sqrt(variance) / len(gaps), before * worth.margin / (1 - worth.value))
    found = f"{100 * after:+.1f} ± {100 * margin:.1f}, from {100 * before:+.1f}"
    return f"score repriced at {worth.value:.2f}, less beams'", found, "0", abs(after) <= margin


def priced(name, systems=HOUSE, **terms):
    return prizecrew.price(name, options={"systems": systems}, battles=40_000, seed=1, **terms)


def known(what, estimate, truth):
    return what, shown(estimate), f"{truth:g}", estimate.holds(truth)


class Eager(prizecrew.Veteran):
    """A veteran would save a one-shot weapon for a later turn."""

    def aim(self, battle, ship):
        if enemies := battle.enemies(ship.side):
            prizecrew.aim_everything(battle, ship, min(enemies, key=ship.range_to))


def one_volley():
    """A battle of one turn, in range from the start. A weapon that fires once loses nothing by it."""
    meeting = prizecrew.scenario()
    sides = tuple(replace(side, x=(x, x), velocity=(0, 0)) for side, x in zip(meeting.sides, (-8, 8), strict=True))
    return replace(meeting, turns=1, sides=sides, options=meeting.options.but(damage_scoring=True))


def known_worths():
    yield known("a beam under another name, in list prices", priced("namesake").overall.worth, 1)
    yield known("a dud, in beam dice", priced("dud").beam_dice, 0)
    double = priced("double").beam_dice
    yield "twice the dice, in beam dice", shown(double), "clearly over 1", double.low > 1.5
    yield known("a long-range weapon that is a class 4 beam", priced("lance").overall.worth, 1)
    yield known(
        "a one-shot beam in one volley, in list prices",
        priced("flash", scenario=one_volley(), captains=Eager).overall.worth,
        1,
    )


def two_ways():
    """Half the mass, or twice the dice."""
    ways = ({"mounts": LIGHT, "fires": {"effect": "damage"}}, {"fires": {"effect": "damage", "multiplier": 2}})
    light, double = (priced("emp", {"emp_battery": way}).overall.worth for way in ways)
    agree = abs(light.value - double.value) <= math.hypot(light.margin, double.margin)
    yield "one weapon written two ways", f"{shown(light)}, {shown(double)}", "the same", agree


def direct_matches():
    """The first is fought apart from the price's own code: a fleet with two light batteries for each of its own."""
    rules, fleet = {"emp_battery": {"mounts": LIGHT}}, prizecrew.fleet(ORC)
    doubled = [
        replace(ship, systems=ship.systems + tuple(each for each in ship.systems if each.kind == "emp_battery"))
        for ship in fleet.designs
    ]
    match = prizecrew.playtest(doubled, prizecrew.refit(fleet), options={"systems": rules}, seed=2, checks=False)
    price, score = priced("emp", rules), match.totals.score
    agree = price.confirmed and price.judgement == ("overpriced" if score.value < 0.5 else "underpriced")
    yield (
        "half-mass EMP, and a fleet that doubles it",
        f"{shown(price.overall.worth)}, {score.value:.0%}",
        "alike",
        agree,
    )
    raid = priced("emp", {}, scenario="convoy")
    yield known(f"convoy raiders' lead on beams, repriced at {raid.worth:.2f}", raid.at_worth.lead, 0)


def calibration():
    yield from known_worths()
    yield from two_ways()
    yield from direct_matches()

    emp = prizecrew.price("emp_battery", opponents=OTHERS, seed=1).overall.worth
    yield break_even(emp)

    # The truth is known by symmetry for a mirror match, and otherwise from a far longer run.
    mirrors = [prizecrew.playtest(SMALL[0], SMALL[0], battles=200, seed=seed).totals.score for seed in range(3000)]
    yield coverage("a win rate", mirrors, 0.5)
    truth = prizecrew.compare(*SMALL, refit="emp:beam", battles=100_000, seed=0).difference.value
    stopped = [prizecrew.compare(*SMALL, refit="emp:beam", within="4%", seed=seed) for seed in range(1, 1001)]
    yield coverage("a difference, stopping at 4%", [each.difference for each in stopped], truth)
    prices = [prizecrew.price("emp", opponents=OTHERS, battles=3000, seed=seed, workers=1) for seed in range(2, 152)]
    yield coverage("a price, from the fewest battles allowed", [each.overall.worth for each in prices], emp.value)


def main():
    if not COMPILED:
        sys.exit("This is the slow build; the targets are for the compiled one.")
    parts, met = {"speed": speed, "checks": checks, "calibration": calibration}, True
    for name in sys.argv[1:] or parts:
        for what, found, target, good in parts[name]():
            print(f"{what:<52} {found:<26} target {target:<15} {'met' if good else 'MISSED'}", flush=True)
            met &= good
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
