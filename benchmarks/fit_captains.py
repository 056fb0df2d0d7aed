"""Fit the veteran's numbers: python benchmarks/fit_captains.py STEP ... [--help]

It needs the compiled build, and SciPy. Each step starts from the numbers as they stand, and saves them. Install again
between runs, so that the scripted opponents use the new ones too.

- `replies` finds the opponents that do best against the veteran in each bout. The other steps fight mostly those.
- `choice` fits the choice of doctrine. It stops battles part-way, and plays each doctrine on from there.
- Each other step tries a group of numbers higher and lower, many at a time, and moves those that make a difference.
- Those named `vector_...` do the same for ships that move by vector, and change nothing for any other.
"""

import argparse
import json
import random
import statistics
import tempfile
import time
import tomllib
from functools import partial
from pathlib import Path

import loky
import numpy as np
import sparring
import tomli_w
from scipy.optimize import minimize

from prizecrew.fullthrust.captains.doctrine import FLEET_DOCTRINES, Playbook
from prizecrew.fullthrust.captains.playbook import amended
from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.fullthrust.turn.phases import fight, play_turn

FOLDER = Path(__file__).parents[1] / "src/prizecrew/fullthrust/captains"
FILES = ("playbook.toml", "choice.toml"), ("vector.toml", "vector_choice.toml")
HEADER = "# From benchmarks/fit_captains.py. {} says what each number means.\n\n"
# The work is done in so many parts. Each tries so many playbooks, a few at a time on the same dice.
PARTS, PLAYBOOKS, TOGETHER = 8, 400, 8
# The opponents kept for each bout, and the share of battles that are against the whole pool instead.
KEPT, ANYONE = 5, 0.3
# For `choice`: the turns that a doctrine is kept to, the number of hunches, and the penalty on weights.
TURNS_KEPT, HUNCHES, RIDGE = 4, 12, 40

# Any other number is 0 or more. These keep each doctrine true to its name, and keep a fleet giving battle.
CHANCES = "second_guessing same_way jinks_faster holds_on"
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
    "bombard.range": (-0.6, 0.5),
    "bombard.too_near": (0.3, 5),
    "escort.company": (0.5, 3),
    "tactics.trust": (0.3, 1.1),
    "tactics.intercept": (1.01, 4),
    "tactics.edge": (0.3, 3),
    "tactics.wariness": (0.1, 3),
    "tactics.dodge": (0.05, 3),
    "tactics.daring": (0.55, 3),
    "tactics.opportunism": (0, 0.35),
    "tactics.upper_hand": (0, 1.5),
    "tactics.turned_tables": (2, 5),
    "tactics.whim": (1.5, 9),
    "tactics.bluff": (0, 0.45),
    **{f"tactics.{name}": (0, 1) for name in CHANCES.split()},
    # Most of the pool dodges as a veteran does, and players do not.
    **{f"tactics.{name}": (0, 0.75) for name in ("jinks_again", "jinks_first", "jinks_anyway")},
    "tactics.wily": (0, 0.6),
    "tactics.shoals": (4, 20),
    "tactics.detour": (0.5, 9),
}
# A twin has its table's limits, and these.
LIMITS |= {f"vector_{name}": limits for name, limits in LIMITS.items() if "." in name} | {
    "vector_tactics.clearance": (0.5, 0.8),
    "vector_tactics.feint": (0.03, 1),
    "vector_tactics.brakes": (0, 1),
    "vector_tactics.backs_off": (0, 1),
    "vector_tactics.keeps_throttle": (0, 1),
    "vector_run_down.chase": (1, 3),
    "vector_run_down.too_far": (0.7, 3),
    "vector_run_down.haste": (0.85, 1.2),
    "vector_close.chase": (1, 3),
}
STEERING = (
    "keeps_bearing keeps_bearing_far keeps_throttle brakes trust blur thrust_blur speed_blur heading_blur hang_back "
    "edge edge_room second_guessing melee melee_caution melee_blur straying veering wariness dodge grapple halts "
    "halt_risk pooling close run_down stand_fast get_astern keep_speed"
)
GUNNERY = (
    "bulk yet_to_fire silenced breaking grit finishing threshold nearness overkill thrift patience far_patience "
    "intercept flak roaming shyness shrouding"
)
JINKING = "jink jink_drift whim bluff clearance jink_speed hurry decoy unafraid scatter"
SALVOS = (
    "launching salvo_chance salvo_mass salvo_overkill jinks_again jinks_first jinks_anyway wily same_way jinks_faster "
    "salvo_whim salvo_bluff salvo_company salvo_waste holds_on salvo_hedge bolt_chance"
)
EMP = "emp_now emp_later emp_partial emp_screen emp_drive emp_lasting emp_first"
PLUNDER = "daring upper_hand opportunism emp_prize emp_escape prize turned_tables raider corsair"
FIGHTS = "battle mirror salvos volleys under_salvos under_volleys under_bolts outranging"
TERRAIN = "shoals blind cover detour"


def twins(names):
    return " ".join(f"vector_{name}" for name in names.split())


VECTOR_STEERING = twins(
    "keeps_throttle brakes blur thrust_blur heading_blur hang_back edge edge_room wariness dodge grapple pooling "
    "second_guessing melee melee_blur feint backs_off shyness shrouding "
    "close run_down stand_fast get_astern keep_speed"
)
VECTOR_MISSILES = twins(
    "jink jink_drift whim bluff clearance decoy unafraid scatter launching salvo_chance jinks_again jinks_first "
    "jinks_anyway wily same_way salvo_whim salvo_bluff holds_on salvo_hedge bolt_chance"
)
# For each step: tables of the playbook or numbers in `tactics`, the sorts of bout, and any doctrine to keep to.
STEPS = {
    "steering": (STEERING, "battle mirror", ""),
    "gunnery": (f"{GUNNERY} {EMP}", "battle mirror emp", ""),
    "salvos": (SALVOS, "salvos volleys", ""),
    "jinking": (JINKING, "under_salvos under_volleys under_bolts", ""),
    "bombard": ("bombard", "salvos", "bombard"),
    "stand_off": ("stand_off impatience", "outranging", "stand_off"),
    "raids": (PLUNDER, "raid", ""),
    "escort": ("escort", "convoy", ""),
    "disabler": (f"{EMP} close stand_fast grapple silenced", "emp", ""),
    "terrain": (TERRAIN, "terrain_battle terrain_mirror", ""),
    "vector_steering": (VECTOR_STEERING, twins("battle mirror"), ""),
    "vector_close": ("vector_close", twins("battle mirror"), "close"),
    "vector_run_down": ("vector_run_down", twins("battle mirror"), "run_down"),
    "vector_keep_speed": ("vector_keep_speed", twins("battle mirror"), "keep_speed"),
    "vector_stand_fast": ("vector_stand_fast", twins("battle mirror"), "stand_fast"),
    "vector_missiles": (VECTOR_MISSILES, twins("salvos volleys under_salvos under_volleys under_bolts"), ""),
    "vector_bombard": ("vector_bombard", "vector_salvos", "bombard"),
    "vector_stand_off": (twins("stand_off impatience"), twins("outranging mirror"), "stand_off"),
    "vector_raids": (twins("prize turned_tables raider corsair"), "vector_raid", ""),
    "vector_escort": ("vector_escort", "vector_convoy", ""),
    "vector_terrain": (twins(TERRAIN), twins("terrain_battle terrain_mirror"), ""),
}


def best_replies(numbers, sorts, part):
    """Each round drops the worse half of the pool, and doubles the battles of the rest."""
    pool, found = sparring.Pool(numbers), {}
    ours = partial(Veteran, "", pool.book)
    for key in sparring.bouts(sorts)[part::PARTS]:
        bout = sparring.bout(key)
        opponents = pool.met_in(bout)
        merits, battles = dict.fromkeys(opponents, 0.0), 2
        while len(merits) > KEPT:
            for name in merits:
                merits[name] += battles * bout.merit(ours, opponents[name], battles, battles)
            merits = {name: merits[name] for name in sorted(merits, key=merits.get)[: max(KEPT, len(merits) // 2)]}
            battles *= 2
        found[key] = list(merits)
    return found


def opponent_in(key, pool, replies, luck):
    bout, hard = sparring.bout(key), key in replies and luck.random() > ANYONE
    return pool.met_in(bout)[luck.choice(replies[key])] if hard else pool.draw(luck, bout)


def keys_of(numbers, names):
    """Each name is a table's, or that of a number in `tactics` or its twin."""
    keys = []
    for name in names.split():
        number = name.removeprefix("vector_")
        keys += [(name, key) for key in numbers.get(name, ())] or [(name.removesuffix(number) + "tactics", number)]
    return keys


def moved(numbers, keys, steps):
    """A step is two fifths of the number, and a little more. One that passes a limit stops there."""
    changes = {table: {} for table, _ in keys}
    for (table, name), step in zip(keys, steps, strict=True):
        if step:
            (low, high), value = LIMITS.get(f"{table}.{name}", LIMITS.get(name, (0, 9))), numbers[table][name]
            changes[table][name] = round(min(high, max(low, value + float(step) * (0.1 + 0.4 * abs(value)))), 3)
    return amended(numbers, changes)


def try_numbers(numbers, replies, step, battles, seed):
    """The steps that make each playbook, and its mean merit beside those that met the same bout, opponent and dice."""
    (names, sorts, doctrine), luck = STEPS[step], random.Random(seed)
    keys, pool, bouts = keys_of(numbers, names), sparring.Pool(numbers), sparring.bouts(sorts)
    share = min(1 / 3, 20 / len(keys))
    steps = [luck.choices((-1, 0, 1), (share, 1 - 2 * share, share), k=len(keys)) for _ in range(PLAYBOOKS)]
    books, gains = [Playbook(moved(numbers, keys, each)) for each in steps], [[] for _ in steps]
    for _ in range(max(1, battles // PLAYBOOKS)):
        order = luck.sample(range(PLAYBOOKS), PLAYBOOKS)
        for group in (order[at : at + TOGETHER] for at in range(0, PLAYBOOKS, TOGETHER)):
            key, dice = luck.choice(bouts), luck.randrange(1 << 30)
            bout, opponent = sparring.bout(key), opponent_in(key, pool, replies, luck)
            merits = [bout.merit(bout.captain(doctrine, books[each]), opponent, dice, 1) for each in group]
            for each, merit in zip(group, merits, strict=True):
                gains[each].append(merit - statistics.fmean(merits))
    return steps, [statistics.fmean(each) for each in gains]


def improve(numbers, step, parts):
    """A parabola for each number, by least squares. It moves as far towards the top as the evidence warrants."""
    keys = keys_of(numbers, STEPS[step][0])
    steps, gains = (np.concatenate(each) for each in zip(*parts, strict=True))
    terms = np.hstack([steps, steps**2, np.ones((len(steps), 1))])
    fitted, (unexplained,), *_ = np.linalg.lstsq(terms, gains)
    slopes, bends = fitted[: len(keys)], fitted[len(keys) : -1]
    errors = np.sqrt(unexplained / (len(terms) - len(fitted)) / (steps**2).sum(axis=0))
    warranted = np.clip((abs(slopes) / errors - 1.2) / 2.5, 0, 1)
    moves = np.sign(slopes) * np.minimum(warranted, abs(slopes) / np.maximum(-2 * bends, 1e-9))
    after = moved(numbers, keys, moves)
    most = sorted(zip(moves * slopes, keys, strict=True), reverse=True)[:12]
    told = [
        f"{table}.{name} {numbers[table][name]} to {after[table][name]} ({gain:.3f})" for gain, (table, name) in most
    ]
    return after, ", ".join(told)


def try_doctrines(numbers, replies, sorts, battles, seed):
    """For each position: its bout, its signs, and the merit of each doctrine that could be followed from there."""
    luck, pool, found = random.Random(seed), sparring.Pool(numbers), []
    book, bouts = pool.book, sparring.bouts(sorts)
    while battles > 0:
        key = luck.choice(bouts)
        bout, opponent = sparring.bout(key), opponent_in(key, pool, replies, luck)
        opening = luck.choice(FLEET_DOCTRINES[:-1]) if luck.random() < 0.4 else ""
        position = bout.start(Veteran(opening, book), opponent(), luck.randrange(1 << 30), luck.randrange(2))
        for _ in range(int(luck.expovariate(0.4))):
            if not position.over:
                play_turn(position)
        if position.over:
            continue
        plan, merits = sparring.plan_of(position, bout.side, book), [np.nan] * len(FLEET_DOCTRINES)
        for place, name in enumerate(FLEET_DOCTRINES):
            if name == "close" or plan.may_follow(book.doctrines[name]):
                merits[place], battles = played_on(bout, position, name, book, opponent), battles - 1
        signs = [1.0 if sign == "always" else getattr(plan.signs, sign) for sign in numbers["stand_off_when"]]
        found.append([bouts.index(key), *signs, *merits])
    return found


def played_on(bout, position, doctrine, book, opponent):
    table = position.copy()
    table.sides[bout.side].captain, table.sides[1 - bout.side].captain = Veteran(doctrine, book), opponent()
    # Keeping away pays only if it is kept up.
    for _ in range(table.terms.turns if doctrine in ("stand_off", "break_off") else TURNS_KEPT):
        if not table.over:
            play_turn(table)
    table.sides[bout.side].captain = Veteran("", book)
    fight(table)
    return bout.merit_of(table)


def fit_network(signs, merits, hunches=HUNCHES, ridge=RIDGE):
    """A network of one hidden layer, with a straight path beside it. Only the differences between doctrines count."""
    tried, (count, doctrines) = ~np.isnan(merits), (signs.shape[1], merits.shape[1])
    shapes = [(count, doctrines), (count, hunches), (hunches, doctrines)]

    def parts(flat):
        cuts = np.cumsum([rows * columns for rows, columns in shapes])[:-1]
        return [part.reshape(shape) for part, shape in zip(np.split(flat, cuts), shapes, strict=True)]

    penalty = np.concatenate([np.full(a * b, weight) for (a, b), weight in zip(shapes, (4, 0.1, 0.1), strict=True)])

    def loss(flat):
        straight, patterns, speaks = parts(flat)
        felt = np.maximum(signs @ patterns, 0)
        misses = np.where(tried, signs @ straight + felt @ speaks - merits, 0)
        misses -= tried * (misses.sum(axis=1) / tried.sum(axis=1))[:, None]
        slopes = signs.T @ misses, signs.T @ ((misses @ speaks.T) * (felt > 0)), felt.T @ misses
        held = ridge * penalty * flat
        return ((misses**2).sum() + held @ flat) / 2, np.concatenate([each.ravel() for each in slopes]) + held

    start = np.random.default_rng(1).normal(0, 0.05, len(penalty))
    return parts(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 300}).x)


def fit_choice(numbers, rows, prefix):
    names, rows = list(numbers["stand_off_when"]), np.array(rows)
    straight, patterns, speaks = fit_network(rows[:, 1 : 1 + len(names)], rows[:, 1 + len(names) :])

    def table(keys, values):
        return dict(zip(keys, (values.round(3) + 0.0).tolist(), strict=True))

    fitted = {name: values for name, values in numbers.items() if not name.startswith(f"{prefix}hunch")}
    for place, name in enumerate(FLEET_DOCTRINES[1:], 1):
        fitted[f"{prefix}{name}_when"] = table(names, straight[:, place] - straight[:, 0])
    for number, (pattern, says) in enumerate(zip(patterns.T, speaks, strict=True), 1):
        if abs(says).max() > 0.005:
            fitted[f"{prefix}hunch_{number}"] = table(names, pattern) | table(FLEET_DOCTRINES[1:], says[1:] - says[0])
    return fitted, f"{len(rows):,} positions"


def read(name):
    return tomllib.loads((FOLDER / name).read_text(encoding="utf-8"))


def save(numbers):
    for by_vector, (steering, choosing) in enumerate(FILES):
        tables = {name: values for name, values in numbers.items() if name.startswith("vector_") == by_vector}
        choice = {name: values for name, values in tables.items() if "hunch" in name or name.endswith("_when")}
        lines = [
            f"{name} = {{ {', '.join(f'{k} = {v}' for k, v in values.items())} }}\n" for name, values in choice.items()
        ]
        (FOLDER / choosing).write_text(HEADER.format("signs.py") + "".join(lines), encoding="utf-8")
        write(steering, {name: values for name, values in tables.items() if name not in choice})


def write(name, tables):
    (FOLDER / name).write_text(HEADER.format("doctrine.py") + tomli_w.dumps(tables), encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("steps", nargs="+", choices=["replies", "choice", "vector_replies", "vector_choice", *STEPS])
    parser.add_argument("--battles", type=int, default=200_000, help="for each step")
    parser.add_argument("--workers", type=int, default=loky.cpu_count())
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir(), "prizecrew-fit"), help="a folder")
    asked = parser.parse_args()
    asked.work.mkdir(exist_ok=True)
    kept = asked.work / "replies.json"
    numbers = {table: values for pair in FILES for name in pair for table, values in read(name).items()}
    replies = json.loads(kept.read_bytes()) if kept.exists() else {}
    each = map if asked.workers == 1 else loky.get_reusable_executor(asked.workers).map
    for place, step in enumerate(asked.steps):
        began, battles = time.monotonic(), asked.battles // PARTS
        seeds = [f"{asked.seed} {place} {step} {part}" for part in range(PARTS)]
        prefix, fights = ("vector_", twins(FIGHTS)) if step.startswith("vector_") else ("", FIGHTS)
        if step.endswith("replies"):
            for part in each(partial(best_replies, numbers, f"{prefix}emp {fights}"), range(PARTS)):
                replies |= part
            kept.write_text(json.dumps(replies), encoding="utf-8")
            outcome = f"{len(replies)} bouts"
        elif step.endswith("choice"):
            parts = each(partial(try_doctrines, numbers, replies, fights, battles), seeds)
            # Positions are dear, so those of earlier runs are used again.
            np.save(asked.work / f"{prefix}positions-{asked.seed}.npy", [row for part in parts for row in part])
            rows = np.concatenate([*map(np.load, sorted(asked.work.glob(f"{prefix}positions-*.npy")))])
            numbers, outcome = fit_choice(numbers, rows, prefix)
        elif step == "disabler":
            start = amended(numbers, read("disabler.toml"))
            fitted, outcome = improve(start, step, each(partial(try_numbers, start, replies, step, battles), seeds))
            changed = {name: {k: v for k, v in fitted[name].items() if v != numbers[name][k]} for name in numbers}
            write("disabler.toml", {name: values for name, values in changed.items() if values})
        else:
            numbers, outcome = improve(
                numbers, step, each(partial(try_numbers, numbers, replies, step, battles), seeds)
            )
        save(numbers)
        print(f"{step}, in {time.monotonic() - began:.0f} s: {outcome}", flush=True)


if __name__ == "__main__":
    main()
