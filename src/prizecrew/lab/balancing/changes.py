"""Changes of rule: how large one is, and those that are worth trying on any kind of system."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, get_args

from prizecrew.fullthrust.designs.kinds import ArmourMode, SystemKind
from prizecrew.fullthrust.options import OPTION_TYPES, Options, written
from prizecrew.fullthrust.state.effect import SCREEN_LEVELS
from prizecrew.fullthrust.state.launched import munition_of
from prizecrew.fullthrust.state.weapon import weapon_of
from prizecrew.fullthrust.systems.beam import BeamFire
from prizecrew.fullthrust.systems.beam_dice import Table, beam_row, score_on
from prizecrew.fullthrust.systems.on_hit import Damage, dice_text
from prizecrew.fullthrust.systems.projectile import ProjectileFire

RANGES = (0.5, 0.75, 0.85, 0.92, 1.08, 1.15, 1.25, 1.5, 2)
MASSES, MOST_MASS = (0.5, 0.75, 1.25, 1.5, 2), 1000
# A change has a size of 1, and more for the log of how far it moves a number. These are for what is no number.
SWITCH, REWRITE = 1.2, 2.0
_REWRITES = ("effects", "one_shot", "table", "type")
# The fields of a mechanism or an effect, by how they are nudged.
_RANGES, _AMOUNTS = ("band", "bands", "reach", "radius"), ("multiplier", "dice", "damage", "damage_dice", "emp")
_STEPS = ("to_hit", "reroll_on", "damages_on", "destroys_on", "threshold", "knock_out", "velocity", "thrust")
_SWITCHES = ("screened", "rerolls", "lasting")


@dataclass(frozen=True, order=True)
class Change:
    """An option or a dotted house-rule key, with its value as a study holds it."""

    key: str
    value: str
    size: float = field(compare=False)
    # The log of the ratio by which it moves a number, or 0.
    step: float = field(default=0, compare=False)

    @classmethod
    def of(cls, key: str, value: str, before: Options, after: Options) -> "Change":
        old, new = (_total(setting(key, rules)) for rules in (before, after))
        if key.rpartition(".")[2] in _REWRITES:
            return cls(key, value, REWRITE)
        step = math.log(new / old) if old and new else 0
        return cls(key, value, 1 + abs(step) if step else SWITCH, step)


Changes = tuple[Change, ...]


@dataclass(frozen=True)
class Fix:
    """Some changes, or none, and the rules that they make."""

    changes: Changes
    rules: Options = field(compare=False, repr=False)

    @property
    def size(self) -> float:
        return sum(change.size for change in self.changes)

    @property
    def keys(self) -> set[str]:
        return {change.key for change in self.changes}


def setting(key: str, rules: Options) -> Any:
    """What the rules have for a key, or None."""
    if key in OPTION_TYPES:
        return getattr(rules, key)
    _, name, *path = key.split(".")
    found: Any = rules.kinds.get(name)
    if found and found.mounts and path in (["mass"], ["mounts"]):
        return [mass for *_, mass in found.mounts]
    if found and path[:1] == ["missile"]:
        found, path = munition_of(found), path[1:]
    for part in path:
        found = getattr(found, part, None)
    return found


def _total(value: Any) -> float:
    if isinstance(value, list | tuple):
        return sum(map(_total, value))
    return abs(value) if type(value) in (int, float) else 0


def scores_emp(kind: SystemKind) -> bool:
    weapon = weapon_of(kind)
    return weapon.scores_emp or any(each.emp_hits for each in weapon.effects) or bool(munition_of(kind).emp_hits)


def usual_changes(kind: SystemKind, rules: Options) -> Iterator[tuple[str, str]]:
    """Keys and values near the present ones, but never the price. The rules file's reader refuses some."""
    if scores_emp(kind):
        for name in (name for name in OPTION_TYPES if name.startswith("emp_")):
            yield from ((name, value) for value in option_values(name, rules))
    for key, value in _own(kind):
        yield f"systems.{kind.name}.{key}", value if isinstance(value, str) else json.dumps(value)


def option_values(name: str, rules: Options) -> list[str]:
    sort, now = OPTION_TYPES[name], getattr(rules, name)
    values = (not now,) if sort is bool else range(max(0, now - 2), now + 3) if sort is int else get_args(sort)
    return [written(name, value) for value in values]


def heavier(kind: SystemKind, times: float) -> tuple[tuple[int, int, int], ...]:
    return tuple((rating, arcs, min(MOST_MASS, math.ceil(mass * times))) for rating, arcs, mass in kind.mounts)


def _own(kind: SystemKind) -> Iterator[tuple[str, Any]]:
    for times in MASSES:
        mounts = [dict(zip(("class", "arcs", "mass"), mount, strict=True)) for mount in heavier(kind, times)]
        if len(mounts) > 1 or kind.classes:
            yield "mounts", mounts
        elif mounts or kind.mass:
            yield "mass", mounts[0]["mass"] if mounts else math.ceil(kind.mass * times)
        elif kind.percent:
            yield "percent", math.ceil(kind.percent * times)
    numbers = {name: getattr(munition_of(kind), name) for name in asdict(kind.missile)}
    for key, value in _nudged({name: number for name, number in numbers.items() if number}):
        if value not in (0, numbers[key]):
            yield f"missile.{key}", value
    # A weapon that is written in Python has no numbers to change.
    if (fire := kind.fires) is not None and fire.type and not isinstance(fire, type):
        yield "one_shot", not kind.one_shot
        yield from ((f"fires.{key}", value) for key, value in _fire(fire))


def _fire(fire: Any) -> Iterator[tuple[str, Any]]:
    idle = {*(fire.shorthand if fire.effects else ()), *["band"] * bool(getattr(fire, "bands", ()))}
    idle |= {"armour"} if fire.scores_emp else set()
    idle |= set() if getattr(fire, "rerolls", True) else {"reroll_on"}
    idle |= {"multiplier"} if getattr(fire, "dice", ()) and fire.multiplier == 1 else set()
    yield from _nudged({key: value for key, value in asdict(fire).items() if key not in idle})
    if isinstance(fire, BeamFire):
        rows = table_of(fire)
        yield from (("table", [(*row[1:], row[-1]) for row in rows]), ("table", [(0, *row[:-1]) for row in rows]))
    effects = fire.effects
    if isinstance(fire, ProjectileFire) and fire.damage_dice and not effects:
        # Only an effect can say these.
        for sides, plus in ((3, fire.damage), (6, -1)):
            yield "effects", [{"damage": dice_text(fire.damage_dice, sides, plus), "armour": fire.armour}]
    records = list(map(asdict, effects))
    for at, effect in enumerate(effects):
        before, after = records[:at], records[at + 1 :]
        nudges = _damage(effect) if isinstance(effect, Damage) else _nudged(records[at])
        yield from (("effects", [*before, records[at] | {key: value}, *after]) for key, value in nudges)
        if before or after:
            yield "effects", before + after
    if fire.scores_emp and not effects:
        records = [{"emp": fire.damage}]
    if records and not any("damage" in record for record in records):
        yield "effects", [*records, {"damage": 1}]


def table_of(fire: BeamFire) -> Table:
    """A row for each level of screen that counts."""
    beams = tuple(tuple(score_on(beam_row(screen), face) for face in range(1, 7)) for screen in range(SCREEN_LEVELS))
    return (fire.table or beams)[: None if fire.screened else 1]


def _damage(effect: Damage) -> Iterator[tuple[str, Any]]:
    dice, sides, plus, _ = effect.terms
    amounts = [(dice, sides, plus + step) for step in (-1, 1, 2)] + [(2 * dice, sides, 2 * plus)]
    amounts += [(dice, other, plus) for other in (2, 3, 6)] + [(dice // 2, sides, (plus + 1) // 2)]
    yield from (("damage", dice_text(*amount)) for amount in amounts)
    yield from _nudged({"armour": effect.armour})


def _nudged(values: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if key in _SWITCHES:
            yield key, not value
        elif key == "armour":
            yield from ((key, mode) for mode in get_args(ArmourMode))
        elif value != ():
            numbers = value if isinstance(value, tuple) else [value]
            for moved in zip(*(_near(key, number) for number in numbers), strict=True):
                yield key, moved if isinstance(value, tuple) else moved[0]


def _near(key: str, number: Any) -> list[int]:
    if key in _RANGES:
        return [round(number * times) for times in RANGES]
    if key in _AMOUNTS:
        return [(number + 1) // 2, max(0, number - 1), number + 1, number + 2, 2 * number]
    return [min(6, number + step) if number > 0 else number + step for step in (-2, -1, 1, 2)] if key in _STEPS else []
