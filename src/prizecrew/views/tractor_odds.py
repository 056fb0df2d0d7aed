"""The odds of tractor beams, as text and as plain data."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil, floor
from typing import Any

from prizecrew.lab.intervals import proportion
from prizecrew.tractor import tactics
from prizecrew.tractor.fits import Search
from prizecrew.tractor.game_master import BENNY_BAR
from prizecrew.tractor.joint import Scene
from prizecrew.tractor.notation import beams_text
from prizecrew.tractor.odds import Advice, Duel, Outcome, PlanOdds, Strategy
from prizecrew.tractor.plans import Plan
from prizecrew.tractor.state import Progress
from prizecrew.views.figures import columns, percent
from prizecrew.views.tractor import GOALS, options_lines, ship_line, ship_lines
from prizecrew.views.words import count

Json = dict[str, Any]
# Later positions less likely than this are left out of the text, though not the JSON.
WORTH_SHOWING = 0.005
STATES = ["Free", "Snared", "Deactivated", "Escaped"]
BENNIES = {
    "none": "No Bennies are spent.",
    "advised": f"A Benny is spent where it moves the odds of a capture by {100 * BENNY_BAR:.0f} in 100, and as"
    " much again for each that the ship has spent that round (S-13).",
    "always": "A Benny is spent on every failed trait roll, while any are left.",
}


def interval(chance: float, samples: int) -> list[float]:
    if not samples:
        return [chance, chance]
    estimate = proportion(chance * samples, samples)
    return [estimate.low, estimate.high]


def figure(chance: float, samples: int = 0) -> str:
    """A sampled chance has its interval, and no more digits than it deserves."""
    if not samples:
        return percent(chance) if chance else "-"
    low, high = interval(chance, samples)
    return f"{100 * chance:.0f}% ({floor(100 * low + 1e-9)}-{ceil(100 * high - 1e-9)})"


def method_line(samples: int, why: str = "") -> str:
    if not samples:
        return "These odds are exact."
    cause = f"the scene has {why}" if why else "exact odds would take too long"
    return f"Sampled from {count(samples, 'played encounter')}, since {cause}. In brackets: 95% intervals."


def rounds_json(outcomes: Sequence[Outcome], first: int, samples: int) -> list[Json]:
    rounds = [{"round": number, **outcome._asdict()} for number, outcome in enumerate(outcomes, first)]
    for row in rounds if samples else ():
        row["intervals"] = {status: interval(row[status], samples) for status in Outcome._fields}
    return rounds


def plan_json(plan: Plan) -> Json:
    return {
        "attacks": list(map(str, plan.attacks)),
        "groups": [beams_text(attack.beams) for attack in plan.attacks],
        "idle": list(map(str, plan.idle)),
        "mean_damage": plan.mean,
    }


def odds_json(odds: PlanOdds, first: int) -> Json:
    figures: Json = {"chance": odds.chance, "snaring_hit": odds.snaring_hit, "samples": odds.samples}
    figures |= {"interval": interval(odds.chance, odds.samples)} if odds.samples else {}
    return plan_json(odds.plan) | figures | {"rounds": rounds_json(odds.rounds, first, odds.samples)}


def duel_json(duel: Duel) -> Json:
    plans, strategy = [odds_json(odds, duel.first_round) for odds in duel.ranked], duel.strategy
    advice = [
        {"round": each.round, **each.mode._asdict(), "power": [each.low, each.high], "reached": each.reached}
        | plan_json(each.plan)
        for each in (strategy.advice if strategy else ())
    ]
    return {
        "goal": duel.attacker.goal,
        "options": duel.options.changed(),
        "method": "sampled" if duel.ranked[0].samples else "exact",
        "every_plan": duel.complete,
        "plans": plans,
        "strategy": strategy and {"chance": strategy.chance, "among": strategy.among, "advice": advice},
    }


def shortfall(duel: Duel) -> list[str]:
    """What the time did not allow."""
    tried, samples = len(duel.ranked), duel.ranked[0].samples
    some = "Only the most promising plan was" if tried == 1 else f"Only the {tried:,} most promising plans were"
    return [method_line(samples)] * bool(samples) + [f"{some} tried in the time."] * (not duel.complete)


def duel_text(duel: Duel, top: int | None = None) -> str:
    last, start = duel.first_round + duel.rounds - 1, duel.start
    shown = duel.ranked[:top]
    lines = [ship_line(duel.attacker), ship_line(duel.target, start.power), *options_lines(duel.options)]
    if start.drain or start.status != "free" or start.power != duel.target.power:
        lines.append(
            f"Starting {start.status}, with {start.available} of {start.power} Power, in round {duel.first_round}"
        )
    if duel.fired:
        lines.append(f"Already fired this turn, and again in later rounds: {', '.join(map(str, duel.fired))}")
    lines += ["", f"Goal: {GOALS[duel.attacker.goal].format(last)}", ""]
    rows = [["", "Groups", "Damage", "Goal", "Snaring hit"]]
    for place, odds in enumerate(shown, 1):
        chance = figure(odds.chance, odds.samples) if odds.samples else percent(odds.chance)
        rows.append([str(place), odds.plan.groups, str(odds.plan), chance, percent(odds.snaring_hit or 0)])
    lines += columns(rows, "><<>>")
    if len(shown) < len(duel.ranked):
        lines.append(f"and {len(duel.ranked) - len(shown):,} worse plans")
    rows = [["", "Damage", "Round", *STATES]]
    for place, odds in enumerate(shown, 1):
        for number, outcome in enumerate(odds.rounds):
            label = ["", ""] if number else [str(place), str(odds.plan)]
            rows.append([*label, str(duel.first_round + number), *(figure(part, odds.samples) for part in outcome)])
    lines += ["", "As each round ends, firing the same plan every round:", *columns(rows, "><>>>>>")]
    if duel.rounds > 1 and len(duel.ranked) > 1 and duel.strategy:
        lines += ["", *strategy_lines(duel.strategy, len(duel.ranked))]
    first = (
        "Each ship acts first half the time"
        if duel.attacker_first == 0.5
        else f"The attacker acts first {duel.attacker_first:.0%} of the time"
    )
    lines += [
        "",
        "Snaring hit: the first volley snares or deactivates, before any Piloting roll.",
        "Snared: still snared after the Piloting roll; deactivations are not included.",
        f"{first}. Bennies and Jokers are left out.",
    ]
    if duel.target.military and duel.attacker.power is not None:
        lines.append(f"So is {duel.target.name}'s own fire.")
    if short := shortfall(duel):
        lines += [*short, "Allow more seconds to go further."]
    return "\n".join(lines)


def strategy_lines(strategy: Strategy, plans: int) -> list[str]:
    def position(advice: Advice) -> str:
        grip = f" at {-advice.mode.penalty}" if advice.mode.status == "snared" else ""
        return f"{advice.mode.status}{grip}{', rerouted' if advice.mode.rerouted else ''}"

    rows = [["Round", "Target", "Its Power", "Fire"]]
    for number, advised in groupby(strategy.advice, lambda advice: advice.round):
        bands = list(advised)
        if len({advice.plan for advice in bands}) == 1:
            rows.append([str(number), "any", "any", bands[0].plan.groups])
            continue
        likeliest = max(advice.reached for advice in bands)
        for advice in bands:
            if advice.reached >= min(WORTH_SHOWING, likeliest):
                power = str(advice.low) if advice.low == advice.high else f"{advice.low} to {advice.high}"
                rows.append([str(number), position(advice), power, advice.plan.groups])
    among = f" among the best {strategy.among}" if strategy.among < plans else ""
    return [f"Choosing afresh{among} as each round begins gives {percent(strategy.chance)}:", *columns(rows, "><<<")]


def opening_plans(scene: Scene) -> list[tuple[str, str, Plan]]:
    """Each ship that fires, with the target that it begins on and its plan for it."""
    fresh = replace(scene.state, progress=Progress(left=scene.state.progress.left))
    aims = ((name, tactics.worth_firing(fresh, scene.options, name)) for name in fresh.attackers)
    return [(name, found[1], scene.plan(name, found[1])) for name, found in aims if found]


def fire_lines(scene: Scene) -> list[str]:
    return [f"{name} fires {plan.groups} ({plan}) at {aim}." for name, aim, plan in opening_plans(scene)]


def policy_lines(scene: Scene) -> list[str]:
    jokers = "Jokers count." if scene.policy.jokers else "A Joker is only the highest card."
    return [
        method_line(scene.fates.samples, scene.why_sampled),
        f"{BENNIES[scene.policy.bennies]} {jokers}",
        "Every ship does as the encounter would suggest, with one plan for each target. No action is held.",
    ]


def ships_at_stake(scene: Scene) -> list[str]:
    """Those that may end otherwise than free, with the other sides before the one that opened fire."""
    rounds, state = scene.fates.rounds, scene.state
    aims = {aim for _, aim in scene.pairs}
    names = [name for name in rounds if name in aims or any(outcome.free < 1 for outcome in rounds[name])]
    return sorted(names or rounds, key=lambda name: (state.ships[name].side == state.opener, name not in aims))


def scene_text(scene: Scene) -> str:
    state, fates = scene.state, scene.fates
    lines = [*ship_lines(state), *options_lines(scene.options), ""]
    lines += fire_lines(scene)
    rows = [["", "Round", *STATES]]
    for name in ships_at_stake(scene):
        for number, outcome in enumerate(fates.rounds[name]):
            chances = (figure(chance, fates.samples) for chance in outcome)
            rows.append(["" if number else name, str(state.round + number), *chances])
    return "\n".join([*lines, "", "As each round ends:", *columns(rows, "<>>>>>"), "", *policy_lines(scene)])


def scene_json(scene: Scene) -> Json:
    """`plans` has one entry, as for a duel: all the fire on the `target`, and how its rounds end."""
    fates, target = scene.fates, ships_at_stake(scene)[0]
    ships = {name: rounds_json(each, scene.state.round, fates.samples) for name, each in fates.rounds.items()}
    fire = [{"attacker": name, "target": aim} | plan_json(plan) for name, aim, plan in opening_plans(scene)]
    on_it = {
        key: [part for each in fire if each["target"] == target for part in each[key]] for key in ("attacks", "groups")
    }
    return {
        "options": scene.options.changed(),
        "policy": scene.policy.model_dump(),
        "method": "sampled" if fates.samples else "exact",
        "samples": fates.samples,
        "seed": scene.seed if fates.samples else None,
        "fire": fire,
        "ships": ships,
        "target": target,
        "plans": [on_it | {"rounds": ships[target]}],
    }


def wanted_line(search: Search) -> str:
    duel = search.duel
    goal = GOALS[duel.attacker.goal].format(duel.first_round + duel.rounds - 1)
    return f"Wanted: a chance of {100 * search.wanted:g}% that {duel.target.name} is {goal}."


def fits_notes(search: Search) -> list[str]:
    ship, chances = search.duel.attacker, [fit.odds.chance for fit in search.fits]
    shooting = f"The gunner is a {ship.gunner} at {ship.range} range" if ship.gunner else "Every attack hits"
    notes = [f"{shooting}, and each fit fires its best plan. Bennies, Jokers and return fire are left out."]
    if max(chances) < search.wanted:
        notes.append(f"No fit of up to {count(search.cannons, 'cannon')} reaches the wanted chance.")
    elif min(chances) > search.wanted:
        notes.append(
            "Even the lightest fit does better than that. Try a poorer gunner, a longer range or fewer rounds."
        )
    if any(fit.odds.samples for fit in search.fits) or any(each.odds.samples for each in search.upgrades):
        notes.append("A chance with a 95% interval in brackets was sampled, since exact odds would take too long.")
    return notes


def points(change: float) -> str:
    return f"{100 * change:+.1f}".replace("-0.0", "+0.0")


def fits_text(search: Search, top: int) -> str:
    best, duel = search.fits[0], search.duel
    rows = [["", "Cannons", "Chance", "Fired as", "Damage"]]
    for place, fit in enumerate(search.fits[:top], 1):
        plan = fit.odds.plan
        rows.append(
            [str(place), beams_text(fit.beams), figure(fit.odds.chance, fit.odds.samples), plan.groups, str(plan)]
        )
    worth = [["With", "Chance", "Points"]]
    for each in search.upgrades:
        worth.append(
            [each.change, figure(each.odds.chance, each.odds.samples), points(each.odds.chance - best.odds.chance)]
        )
    lines = [ship_line(duel.target), *options_lines(duel.options), "", wanted_line(search), "", *columns(rows, "><><<")]
    lines += ["", f"What an upgrade is worth against {beams_text(best.beams)}:", *columns(worth, "<>>")]
    return "\n".join([*lines, "", *fits_notes(search)])


def fits_json(search: Search, top: int) -> Json:
    first, best = search.duel.first_round, search.fits[0].odds.chance
    return {
        "wanted": search.wanted,
        "goal": search.duel.attacker.goal,
        "options": search.duel.options.changed(),
        "fits": [{"beams": beams_text(fit.beams)} | odds_json(fit.odds, first) for fit in search.fits[:top]],
        "upgrades": [
            {"change": each.change, "difference": each.odds.chance - best} | odds_json(each.odds, first)
            for each in search.upgrades
        ],
        "notes": fits_notes(search),
    }
