"""Fit the veteran's playbook: python benchmarks/fit_captains.py STEP ... [--help]

It needs the compiled build and `pip install cma`. Each step starts from playbook.toml as it stands, and saves it.

- `signs` fits the rule that chooses a doctrine. It stops battles part-way, plays each doctrine on from there, and
  regresses the gain on the signs.
- `reply` searches for a playbook that beats the veteran, and adds it to the pool of opponents in the file `--replies`.
- Each other step improves one group of numbers by CMA-ES, in battles where they matter, against that pool.
"""

import argparse
import json
import random
import statistics
import time
import tomllib
import warnings
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import loky
import numpy as np
import sparring
import tomli_w

from prizecrew.fullthrust.captains.doctrine import FLEET_DOCTRINES, Playbook
from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.fullthrust.turn.phases import fight, play_turn

# It warns of plotting, which is not used.
with warnings.catch_warnings(action="ignore"):
    import cma

PLAYBOOK = Path(__file__).parents[1] / "src/prizecrew/fullthrust/captains/playbook.toml"
HEADER = (
    "# From benchmarks/fit_captains.py, with some numbers then set by hand. doctrine.py says what each one means.\n\n"
)
CANDIDATES, BOUTS, BATTLES, MATCHES = 48, 24, 4, 600
# For `signs`: the positions tried in each generation, the turns that a doctrine is kept to, and the ridge penalty.
POSITIONS, TURNS_KEPT, RIDGE = 600, 4, 30

# Any other number is 0 or more. These keep each doctrine true to its name, and keep a fleet giving battle.
LIMITS = {
    "range": (-1, 4),
    "pace": (-2, 4),
    "broadside": (-1, 2),
    "astern": (-0.3, 2),
    "too_far": (0.06, 3),
    "close.range": (0, 1),
    "run_down.range": (0, 1),
    "stand_fast.range": (0, 1.4),
    "stand_fast.cruise": (0, 0.4),
    "stand_off.range": (-0.9, 0),
    "stand_off.too_near": (0.5, 5),
    "get_astern.range": (0, 1.4),
    "get_astern.astern": (0.15, 2),
    "keep_speed.range": (0, 2),
    "keep_speed.way": (0.9, 3),
    "keep_speed.idling": (0.2, 3),
    "escort.company": (0.5, 3),
    "tactics.trust": (0.3, 1.1),
    "tactics.intercept": (1.01, 4),
    "tactics.edge": (0.3, 3),
    "tactics.wariness": (0.1, 3),
    "tactics.dodge": (0.05, 3),
    "tactics.salvo_hedge": (0, 0.8),
    "tactics.salvo_doubt": (0, 0.8),
    "tactics.daring": (0.55, 3),
    "tactics.turned_tables": (2, 5),
    "tactics.whim": (1.5, 9),
}


@dataclass(frozen=True)
class Step:
    """`names` are tables of the playbook, or numbers in `tactics`. The captain is held to any `doctrine` given."""

    names: str
    bouts: object = sparring.battle
    doctrine: str = ""
    # A pattern for the opponents that it meets.
    against: str = ""


def where(sign, least, most=9):
    return partial(sparring.suited, sign, least, most)


SORTS_OF_BOUT = (*(sparring.battle, sparring.mirror) * 2, where("outranges", 0.55), where("untouchable", 0.6))
FORECASTS = "keeps_bearing keeps_bearing_far keeps_throttle brakes trust blur thrust_blur speed_blur heading_blur"
STEPS = {
    "close": Step("close", sparring.mirror, "close", "veteran|close|stand_fast|plod|turret|reply"),
    "run_down": Step("run_down", where("outranged", 0.4), "run_down", "stand_off|circle|hold [23b]|kite"),
    "stand_fast": Step(
        "stand_fast blur thrust_blur heading_blur straggler", sparring.mirror, "stand_fast", "close|plod|charger"
    ),
    "stand_off": Step(
        "stand_off", where("untouchable", 0.6), "stand_off", "veteran|run_down|break_off|charger|hold 33"
    ),
    "get_astern": Step("get_astern", where("their_parting_fire", 0, 0.3), "get_astern", "veteran|close|plod|turret"),
    "keep_speed": Step("keep_speed", where("their_salvos", 0.25), "keep_speed"),
    "forecasts": Step(f"{FORECASTS} hang_back elbow_room foresight straggler edge edge_room", sparring.mirror),
    "jinking": Step("jink jink_drift whim jink_speed hurry decoy unafraid", where("their_salvos", 0.08)),
    "salvos": Step("launching salvo_room salvo_lead salvo_mass salvo_hedge salvo_doubt", where("salvos", 0.25)),
    "fighters": Step("carrier intercept flak roaming shyness", where("fighters", 0.1)),
    "gunnery": Step(
        "bulk yet_to_fire silenced grit finishing threshold nearness overkill thrift patience far_patience "
        "wariness dodge grapple halts halt_risk pooling",
        sparring.mirror,
        against="veteran|close|plod|reply",
    ),
    "emp": Step("emp_now emp_later emp_partial emp_screen emp_drive emp_lasting emp_first", sparring.with_emp),
    "raids": Step("daring upper_hand emp_prize emp_escape prize turned_tables raider corsair", sparring.raid),
    "escort": Step("escort", sparring.convoy),
    "reply": Step(f"close stand_fast {FORECASTS} jink salvo_lead decoy grapple bulk", against="veteran"),
    "disabler": Step(
        "close stand_fast emp_now emp_later emp_screen emp_drive emp_first grapple silenced", sparring.with_emp
    ),
}


def keys_of(numbers, names):
    return [
        (name, key) if name in numbers else ("tactics", key)
        for name in names.split()
        for key in numbers.get(name, [name])
    ]


def moved(numbers, keys, steps):
    """A step is a fifth of the number, and a little more. One that passes a limit stops there."""
    numbers = {table: dict(values) for table, values in numbers.items()}
    for (table, name), step in zip(keys, steps, strict=True):
        (low, high), value = LIMITS.get(f"{table}.{name}", LIMITS.get(name, (0, 9))), numbers[table][name]
        numbers[table][name] = round(min(high, max(low, value + float(step) * (0.06 + 0.2 * abs(value)))), 3)
    return numbers


def merits(step, candidates, standing, replies, generation):
    """Every candidate meets the same bouts, opponents and dice."""
    luck, pool = random.Random(generation), sparring.Pool(standing, replies, step.against)
    books, totals = [Playbook(numbers) for numbers in candidates], [0.0] * len(candidates)
    for _ in range(BOUTS):
        bout = step.bouts(luck.randrange(MATCHES))
        opponent, seed = pool.draw(luck, bout), luck.randrange(1 << 30)
        for place, book in enumerate(books):
            totals[place] += bout.merit(bout.captain(step.doctrine, book), opponent, seed, BATTLES) / BOUTS
    return totals


def improve(step, numbers, replies, asked, each):
    keys, spread = keys_of(numbers, step.names), asked.spread
    settings = {"popsize": CANDIDATES, "CMA_diagonal": True, "CMA_mirrors": 0.5, "seed": asked.seed, "verbose": -9}
    search = cma.CMAEvolutionStrategy(
        [0.0] * len(keys), spread, settings | {"minstd": 0.6 * spread, "maxstd": 1.5 * spread}
    )
    gains, means = [], []
    for generation in range(asked.generations):
        points = search.ask()
        means.append(search.mean.copy())
        # One generation's mean is noisy, so the answer is the average of the later half.
        fitted = moved(numbers, keys, np.mean(means[len(means) // 2 :], axis=0))
        candidates = [*(moved(numbers, keys, point) for point in points), fitted, numbers]
        job = partial(
            merits, step, standing=numbers, replies=replies, generation=f"{asked.seed} {step.names} {generation}"
        )
        size = -(-len(candidates) // asked.workers)
        parts = each(job, [candidates[at : at + size] for at in range(0, len(candidates), size)])
        *scores, now, before = (score for part in parts for score in part)
        # A slight pull back keeps numbers that matter little from wandering.
        search.tell(
            points, [0.0002 * float(point @ point) - score for point, score in zip(points, scores, strict=True)]
        )
        gains.append(now - before)
    later = gains[len(gains) // 2 :]
    if statistics.fmean(later) < statistics.stdev(later) / len(later) ** 0.5:
        # It may all be luck.
        fitted = moved(numbers, keys, np.mean(means[len(means) // 2 :], axis=0) / 2)
    return fitted, f"merit up by {statistics.fmean(later):.3f} +- {2 * statistics.stdev(later) / len(later) ** 0.5:.3f}"


def try_doctrines(numbers, replies, generation):
    """For each doctrine that could be followed from a position: its name, the signs there, and its gain on closing."""
    luck, pool, book, found = random.Random(generation), sparring.Pool(numbers, replies, ""), Playbook(numbers), []
    for _ in range(POSITIONS):
        bout = luck.choice(SORTS_OF_BOUT)(luck.randrange(MATCHES))
        opponent, side = pool.draw(luck, bout), bout.side
        position = bout.start(
            Veteran(luck.choice(("", "", "stand_off", "close")), book), opponent(), luck.randrange(1 << 30)
        )
        for _ in range(int(luck.expovariate(0.4))):
            if not position.over:
                play_turn(position)
        if position.over:
            continue
        plan, results = sparring.plan_of(position, side, book), {}
        for name in (name for name in FLEET_DOCTRINES if name == "close" or plan.may_follow(book.doctrines[name])):
            table = position.copy()
            table.sides[side].captain, table.sides[1 - side].captain = Veteran(name, book), opponent()
            # Keeping away pays only if it is kept up.
            for _ in range(TURNS_KEPT if name not in ("stand_off", "break_off") else table.terms.turns):
                if not table.over:
                    play_turn(table)
            table.sides[side].captain = Veteran("", book)
            fight(table)
            results[name] = bout.merit_of(table)
        signs = [1.0 if sign == "always" else getattr(plan.signs, sign) for sign in numbers["stand_off_when"]]
        found += [(name, signs, result - results["close"]) for name, result in results.items() if name != "close"]
    return found


def fit_signs(numbers, replies, asked, each):
    rows = defaultdict(list)
    for part in each(partial(try_doctrines, numbers, replies), [f"{asked.seed} {n}" for n in range(asked.generations)]):
        for name, signs, gain in part:
            rows[name].append([*signs, gain])
    fitted, names = dict(numbers), list(numbers["stand_off_when"])
    for name, table in rows.items():
        signs, gains = np.array(table)[:, :-1], np.array(table)[:, -1]
        weights = np.linalg.solve(
            signs.T @ signs + RIDGE * np.diag([name != "always" for name in names]), signs.T @ gains
        )
        # The best of several guesses flatters itself.
        weights[names.index("always")] -= 0.005
        fitted[f"{name}_when"] = dict(zip(names, weights.round(3).tolist(), strict=True))
    return fitted, ", ".join(f"{name} tried {len(table):,} times" for name, table in rows.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("steps", nargs="+", choices=["signs", *STEPS])
    parser.add_argument("--generations", type=int, default=30)
    parser.add_argument("--workers", type=int, default=loky.cpu_count())
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--spread", type=float, default=1.8, help="how far it looks; less for polishing")
    parser.add_argument("--playbook", type=Path, default=PLAYBOOK)
    parser.add_argument("--replies", type=Path, help="a JSON file that keeps the pool of replies between runs")
    asked = parser.parse_args()
    numbers = tomllib.loads(asked.playbook.read_text(encoding="utf-8"))
    replies = json.loads(asked.replies.read_bytes()) if asked.replies and asked.replies.exists() else []
    each = map if asked.workers == 1 else loky.get_reusable_executor(asked.workers).map
    for name in asked.steps:
        began, fit = time.monotonic(), fit_signs if name == "signs" else partial(improve, STEPS[name])
        fitted, outcome = fit(numbers, replies, asked, each)
        print(f"{name}: {outcome}, in {time.monotonic() - began:.0f} s", flush=True)
        if name == "reply":
            replies.append(fitted)
            if asked.replies:
                asked.replies.write_text(json.dumps(replies), encoding="utf-8")
        elif name == "disabler":
            changed = {table: values for table, values in fitted.items() if values != numbers[table]}
            asked.playbook.with_name("disabler.toml").write_text(HEADER + tomli_w.dumps(changed), encoding="utf-8")
        else:
            numbers = fitted
            asked.playbook.write_text(HEADER + tomli_w.dumps(numbers), encoding="utf-8")


if __name__ == "__main__":
    main()
