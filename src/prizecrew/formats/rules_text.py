"""Writing a rules file as a person would: with only what differs from the published rules."""

import json
import re
import textwrap
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

import tomli_w

from prizecrew.errors import InputError
from prizecrew.formats.house_kinds import KEYS, MECHANISMS, as_data, kind_from_record, kind_to_record
from prizecrew.formats.house_rules import options_to_record
from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.fullthrust.options import Options, with_house_rules

# Giving one of a group clears the others.
_GROUPS = (("points", "points_per_mass"), ("mass", "percent", "mounts"))
# tomli_w gives each number or word of a list its own line.
_FLAT_LIST = re.compile(r'\[\n((?: *[-\d"].*,\n)+) *\]')
COMMENT_WIDTH = 100


def rules_toml(options: Options, comments: Iterable[str] = ()) -> str:
    kinds = list(map(as_data, options.systems))
    systems = {kind.name: _briefly(kind, with_house_rules(kinds[:at])) for at, kind in enumerate(kinds)}
    tables = {"options": options_to_record(options)["options"], "systems": systems}
    text = flat_toml({name: table for name, table in tables.items() if table})
    heading = "".join(f"# {line}\n" for comment in comments for line in textwrap.wrap(comment, COMMENT_WIDTH))
    return f"{heading}\n".lstrip() + text


def flat_toml(table: dict[str, Any]) -> str:
    """With each list of numbers or words on one line."""
    return _FLAT_LIST.sub(
        lambda found: f"[{' '.join(map(str.strip, found[1].splitlines()))[:-1]}]", tomli_w.dumps(table)
    )


def _briefly(kind: SystemKind, known: Kinds) -> dict[str, Any]:
    """The shortest table that reads back as this kind."""
    whole = kind_to_record(kind)
    if kind.name in PUBLISHED:
        tables = [_differences(kind, PUBLISHED[kind.name])]
    else:
        label = kind.name.replace("_", " ")
        tables = [{"category": kind.category} | _differences(kind, SystemKind(kind.name, label, kind.category))]
        for model in (each for each in PUBLISHED.values() if _sort(each) == _sort(kind)):
            tables.append({"like": model.name} | _differences(kind, replace(model, label=label, aliases=(), symbol=())))
    for table in sorted(tables, key=lambda table: len(json.dumps(table))):
        with suppress(InputError):
            read = kind_from_record(kind.name, table, known)
            if all(getattr(read, key) == getattr(kind, key) for key in ("name", *KEYS)):
                return table
    return whole


def _sort(kind: SystemKind) -> tuple[object, ...]:
    return kind.category, type(kind.fires), kind.fires and kind.fires.scores_emp, kind.launches


def _differences(kind: SystemKind, base: SystemKind) -> dict[str, Any]:
    record, old = kind_to_record(kind), kind_to_record(base)
    table = {key: value for key, value in record.items() if value != old[key]}
    for group in (group for group in _GROUPS if table.keys() & group):
        given = [key for key in group if record[key]] or group[:1]
        table = {key: value for key, value in table.items() if key not in group} | {key: record[key] for key in given}
    if "missile" in table:
        table["missile"] = {key: value for key, value in table["missile"].items() if value}
    if kind.fires and kind.fires.picks_system:
        table["fire_control"] = kind.fire_control
    if kind.fires and "fires" in table:
        alike = type(kind.fires) is type(base.fires)
        start = old if alike else kind_to_record(replace(base, fires=MECHANISMS[kind.fires.type]()))
        fire = {key: value for key, value in record["fires"].items() if value != start["fires"][key]}
        if kind.fires.effects:
            fire = {key: value for key, value in fire.items() if key not in kind.fires.shorthand}
            fire["effects"] = list(map(_effect, kind.fires.effects))
        table["fires"] = fire if alike else {"type": kind.fires.type} | fire
    return table


def _effect(effect: Any) -> dict[str, Any]:
    return {each.name: value for each in fields(effect) if (value := getattr(effect, each.name)) != each.default}
