"""Tractor-beam odds against their targets, in CPU time on one thread. Exits 1 if a target is missed.

Each of the hardest questions is a whole command, from starting Python to its last line. Give words to pick some.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import icepool

from prizecrew.api import tractor
from prizecrew.dice import acing

MIXES = ["2 huge, 3 large, 3 medium", "2 gargantuan, 2 huge, 2 large, 2 medium", "4 large, 4 medium"]
TARGET = {"size": "small", "power": 200, "essential": 5, "services": 3, "drive": True}
LIMIT = 2

EVERY_SIZE = "4 colossal, 4 gargantuan, 4 huge, 4 large, 4 medium, 4 small"
# It is hard to finish off, and has the most positions to be in.
TOUGH = "--size small --services 9 --recovery 100 --pilot d12"
POOR_SHOT = "--gunner d4 --range long"


def fleets(ships, beams, power, options="", **fields):
    """Two sides that can all fire, and that seldom finish anything."""
    crew = '{ die = "d4", bennies = 99 }'
    lines = [f"{key} = {value}" for key, value in ({"gunner": crew, "pilot": crew, "recovery": 100} | fields).items()]
    ship = '[[ship]]\nside = "{}"\nsize = "small"\nservices = 3\nbeams = "{}"\npower = {}\n'
    tables = (ship.format("ab"[at % 2], beams, power - at) + "\n".join(lines) for at in range(ships))
    return "\n".join([*tables, "[options]", options])


def pack(attackers, beams, power):
    hunters = f'[[attacker]]\nbeams = "{beams}"\ngunner = "d6"\nrange = "long"\n' * attackers
    return f'{hunters}[[target]]\nsize = "small"\npower = {power}\nservices = 3\nrecovery = 100'


THREE = """
attacker = [{ beams = "2 large, medium", gunner = "d8", range = "medium" }, { beams = "2 medium", gunner = "d6" }]
target = { preset = "jagged-thorn", power = 44, pilot = "d10 player" }
"""
EVERYTHING = "--rounds 30 --bennies advised --jokers"
# A name, the command, and the text of its file if it has one.
HARDEST = [
    ("the second example", "odds ex-2", ""),
    ("12 cannons, 200 Power, 7 rounds", f"odds --beams 4h,4l,4m {TOUGH} --power 200 --rounds 7", ""),
    ("24 cannons, 1,000 Power, 30 rounds", f"odds --beams @ {TOUGH} {POOR_SHOT} --power 1000 --rounds 30", ""),
    ("24 cannons, 200 Power, to snare", f"odds --beams @ {TOUGH} {POOR_SHOT} --power 200 --rounds 30 --goal snare", ""),
    ("24 cannons, A-1", f"odds --beams @ {TOUGH} {POOR_SHOT} --power 1000 --rounds 30 -O A-1=available", ""),
    ("24 cannons, A-1, A-3", f"odds --beams @ {TOUGH} --power 1000 --rounds 30 -O A-1=available -O A-3=round", ""),
    ("4 cannons, A-3", f"odds --beams 2l,2m {TOUGH} --power 60 --rounds 30 -O A-3=round", ""),
    ("many plans, 20 Power, 30 rounds", f"odds --beams 3h,4l,3m {TOUGH} {POOR_SHOT} --power 20 --rounds 30", ""),
    ("a chart of 24 cannons", f"odds --beams @ {TOUGH} {POOR_SHOT} --power 1000 --rounds 30 --chart a.png", ""),
    ("three ships", "odds scene.toml", THREE),
    ("three ships, Bennies and Jokers", "odds scene.toml --bennies advised --jokers", THREE),
    ("6 on one, 30 rounds", "odds scene.toml --rounds 30", pack(6, "2 large, 2 medium", 200)),
    ("19 on one, 24 cannons each", f"odds scene.toml {EVERYTHING}", pack(19, "24 small", 1000)),
    ("12 on one, Bennies", f"odds scene.toml {EVERYTHING}", pack(12, "large", 200)),
    ("10 against 10, 24 small cannons", f"odds scene.toml {EVERYTHING}", fleets(20, "24 small", 1000, deflector=1)),
    ("10 against 10, every size", f"odds scene.toml {EVERYTHING}", fleets(20, EVERY_SIZE, 1000, "A-3 = 'attack'")),
    ("10 against 10, Bennies", f"odds scene.toml {EVERYTHING}", fleets(20, "large", 200, "range_rolls = true")),
    ("2 against 2, Bennies", f"odds scene.toml {EVERYTHING}", fleets(4, "3 large, 3 medium", 200, range='"long"')),
    ("fits for the Jagged Thorn", "prepare --target jagged-thorn --chance 0.6 --gunner d6", ""),
    ("fits for 200 Power", f"prepare {TOUGH} --power 200 --chance 0.5 --rounds 30 --goal snare", ""),
    ("fits for 1,000 Power", f"prepare {TOUGH} {POOR_SHOT} --power 1000 --chance 0.5 --rounds 30", ""),
    ("fits, A-1, A-3", f"prepare {TOUGH} --power 1000 --chance 0.5 --rounds 30 -O A-1=available -O A-3=round", ""),
]


def hardest(words):
    """Whether each is answered within the limit."""
    met, path = True, os.pathsep.join(str(Path(each).resolve()) for each in sys.path)
    for name, command, file in HARDEST:
        if words and not any(word in name for word in words):
            continue
        arguments = [
            sys.executable,
            "-m",
            "prizecrew",
            "tractor",
            *(it.replace("@", EVERY_SIZE) for it in command.split()),
        ]
        with TemporaryDirectory() as folder:
            Path(folder, "scene.toml").write_text(file, encoding="utf-8")
            before = sum(os.times()[2:4])
            out = subprocess.check_output([*arguments, "--json"], cwd=folder, env=os.environ | {"PYTHONPATH": path})
            taken, answer = sum(os.times()[2:4]) - before, json.loads(out)
        rows = answer.get("fits") or answer["plans"]
        samples = answer.get("samples") or rows[0].get("samples")
        plans = f", {len(rows)} plans{'' if answer['every_plan'] else ' of more'}" if "every_plan" in answer else ""
        print(f"{name}: {taken:.2f} s (limit {LIMIT}), {f'{samples:,} samples' if samples else 'exact'}{plans}")
        met &= taken < LIMIT
    return met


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
    if sys.argv[1:]:
        return not hardest(sys.argv[1:])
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
    return not (hardest(()) and met)


if __name__ == "__main__":
    sys.exit(main())
