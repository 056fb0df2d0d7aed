"""Changes of rule as a sentence that a player could add to the rule."""

from typing import Any

from prizecrew.fullthrust import options
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.listing import needs, out_to, slashed
from prizecrew.fullthrust.options import OPTION_TYPES, Options
from prizecrew.fullthrust.state.launched import munition_of
from prizecrew.lab.balancing.changes import MASSES, Change, Fix, heavier, setting
from prizecrew.views.words import capital, count, series

_ARMOUR = {
    "normal": "is stopped by armour as a beam is",
    "half": "puts half its damage on armour, rounded up, and the rest on the hull",
    "piercing": "puts 1 point of each hit on armour, and the rest on the hull",
    "bypass": "ignores armour",
}
_GROUPING = {
    "per_ship": "each ship's EMP hits on a target add up to one attack",
    "per_firecon": "the EMP batteries under each fire control make an attack of their own",
    "per_turn": "all the EMP hits on a ship in a turn add up to one attack, rolled once all ships have fired",
}
_REPAIR = {
    "as_usual": "is repaired like any other",
    "from_next_turn": "cannot be repaired until the next turn",
    "never": "cannot be repaired during the battle",
    "wears_off": "wears off by itself after the next turn",
}
_TIMES = {0.5: "half", 0.75: "three quarters of", 1.5: "one and a half times", 2: "twice"}


def sentence(fix: Fix, before: Options) -> str:
    clauses: list[str] = []
    doings: dict[str, list[str]] = {}
    for change in fix.changes:
        if change.key in OPTION_TYPES:
            clauses.append(_option(change.key, fix.rules, before))
            continue
        kind = fix.rules.kinds[change.key.split(".")[1]]
        if change.key.endswith(".effects") and (effects := setting(change.key, fix.rules)):
            clauses.append(f"the {kind.label}'s whole effect is that {', and '.join(each.words() for each in effects)}")
        else:
            doings.setdefault(kind.label, []).append(_doing(change, kind, fix.rules, before))
    clauses += [f"the {label} {series(each)}" for label, each in doings.items()]
    return f"{capital('; '.join(clauses))}." if clauses else "No change."


def _option(name: str, rules: Options, before: Options) -> str:
    value, label = getattr(rules, name), options.label(name)
    match name:
        case "emp_cap":
            return f"an EMP attack scores at most {count(value, 'hit')}, not {before.emp_cap}"
        case "emp_fails_on":
            rolls = [min(6, value + more) for more in range(rules.emp_cap)]
            hits = slashed(range(1, len(rolls) + 1))
            return f"with {hits} EMP hits, a system shorts out on a roll of {slashed(rolls)} or less"
        case "emp_grouping":
            return _GROUPING[value]
        case "emp_repair":
            return f"EMP damage {_REPAIR[value]}"
        case "emp_rerolls_screened":
            return f"screens {'count' if value else 'do not count'} against EMP re-rolls"
    if label.startswith(shorts := "EMP shorts out "):
        return f"EMP {'also shorts' if value == 'vulnerable' else 'does not short'} out {label.removeprefix(shorts)}"
    return f"play with \u201c{label}: {options.value_label(name, value)}\u201d"


def _doing(change: Change, kind: SystemKind, rules: Options, before: Options) -> str:
    """What follows the system's name."""
    key, value = change.key.split(".", 2)[2], setting(change.key, rules)
    by_mass = ", at the same points per mass" if kind.points_per_mass else ""
    match key:
        case "mass" | "mounts" if len(kind.mounts) > 1:
            old = before.kinds[kind.name]
            if times := next((each for each in MASSES if heavier(old, each) == kind.mounts), None):
                return f"has {_TIMES.get(times, f'{times:g} times')} its mass (rounded up{by_mass})"
            return f"has the mounts that the rules file lists{by_mass}"
        case "mass" | "mounts":
            return f"has a mass of {kind.mass or value[0]}{by_mass}"
        case "percent":
            return f"takes {value}% of the ship's mass{by_mass}"
        case "points" | "points_per_mass" | "price_multiple":
            costs = {"points": kind.points, "points per mass": kind.points_per_mass}
            return f"costs {' plus '.join(f'{cost:g} {unit}' for unit, cost in costs.items() if cost)}"
        case "missile.reach":
            return f"flies {value:g} mu a turn" if munition_of(kind).turns > 1 else f"has a range of {value:g} mu"
        case "missile.dice":
            return f"rolls {count(value, 'die', 'dice')} of damage"
        case "missile.radius":
            return f"has a blast of {value:g} mu"
        case "one_shot":
            return "fires only once" if value else "can fire every turn"
        case "emp":
            return "can be shorted out by EMP" if kind.emp_vulnerable else "is immune to EMP"
    fire = key.startswith("fires.") and _firing(key.removeprefix("fires."), value, kind.fires)
    return fire or f"has its {key.rpartition('.')[2].replace('_', ' ')} set to {change.value}"


def _firing(key: str, value: Any, fire: Any) -> str:
    match key:
        case "band":
            return f"has range bands of {value:g} mu"
        case "bands":
            return f"has range bands {out_to(value)}"
        case "reach":
            return f"has a range of {value:g} mu"
        case "dice" | "multiplier" if fire.dice:
            return f"rolls {slashed(dice * fire.multiplier for dice in fire.dice)} dice {out_to(fire.ranges(0))}"
        case "multiplier":
            times = "" if value == 1 else f"{_TIMES.get(value, f'{value} times')} "
            return f"rolls {times}a beam's dice"
        case "table" if value:
            screened = zip((1, 2), value[1:], strict=False)
            rows = ", ".join(f"{slashed(row)} against a level {level} screen" for level, row in screened)
            return f"scores {slashed(value[0])} hits on a roll of 1 to 6{f' ({rows})' if rows else ''}"
        case "screened":
            return "is affected by screens" if value else "ignores screens"
        case "rerolls" | "reroll_on":
            return f"re-rolls on {needs(fire.reroll_on)}" if fire.rerolls else "does not re-roll"
        case "to_hit":
            return f"hits on {slashed(map(needs, value))} {out_to(fire.ranges(0))}"
        case "damage" | "damage_dice" if fire.type == "projectile":
            return f"does {fire.hit(0, 0).amount()} with each hit"
        case "damage":
            return (
                f"does {value} damage for each point scored" if not fire.scores_emp else f"counts each hit as {value}"
            )
        case "armour":
            return _ARMOUR[value]
        case "damages_on" | "destroys_on":
            return f"{'does its damage' if key == 'damages_on' else 'knocks out its system'} on {needs(value)}"
    return ""
