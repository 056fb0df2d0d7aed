"""The `effects` of a weapon in a rules file."""

from collections.abc import Mapping
from dataclasses import fields
from functools import partial
from typing import Any

from prizecrew.errors import IllegalError, MalformedError, followed, quoted, unknown
from prizecrew.formats.checks import checked, listed
from prizecrew.fullthrust.designs.kinds import FAMILIES, Kinds
from prizecrew.fullthrust.designs.notation import find_kind, plain, singulars
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.record import keyed, unquoted
from prizecrew.fullthrust.state.weapon import OnHit
from prizecrew.fullthrust.systems.on_hit import EFFECTS, KnockOut

MAX_EFFECTS = 6
MAX_AMONG = 20
_AMONG = "Name one such as drive, FTL, screen, fire control or weapons, or one of your own from earlier in the file"


def effects_from(key: str, value: Any, kinds: Kinds) -> tuple[OnHit, ...]:
    """`kinds` are those that `among` may name. A lone effect needs no square brackets."""
    tables = listed(key, [value] if isinstance(value, Mapping) else value, lambda _, each: each, 0, MAX_EFFECTS)
    effects = []
    for number, table in enumerate(tables, 1):
        with at(f"effect {number}"):
            effects.append(_effect(table, kinds))
    for name, sort in EFFECTS.items():
        if name not in ("damage", "threshold") and sum(isinstance(each, sort) for each in effects) > 1:
            raise MalformedError(f"{key} has {name} twice; give it once")
    return tuple(effects)


def _effect(table: Any, kinds: Kinds) -> OnHit:
    if not isinstance(table, Mapping) or not table:
        raise MalformedError(f'it must be a table, such as {{ damage = "1d6" }}, not {quoted(table)}')
    given = {plain(str(key)) for key in table}
    named = [name for name in EFFECTS if plain(name) in given]
    if not named:
        raise unknown("effect", next(iter(table)), EFFECTS)
    if len(named) > 1:
        example = ", ".join(f"{{ {name} = ... }}" for name in named)
        raise MalformedError(f"{' and '.join(named)} are separate effects; write them as [{example}]")
    shape: Any = EFFECTS[named[0]]
    keys = tuple(field.name for field in fields(shape))
    values = keyed(table, keys, {"armor": "armour"} if "armour" in keys else {})
    if isinstance(among := values.get("among"), str):
        values["among"] = [name.strip() for name in among.split(",")]
    for key in values.keys() & {"threshold", "knock_out"}:
        if isinstance(roll := unquoted(values[key]), bool | str):
            example = f'{{ {key} = 5, among = ["drive"] }} for 5 or more'
            raise MalformedError(f"{key} is the roll that fails a system, as in {example}, not {quoted(roll)}")
    for key in values.keys() & {"threshold", "knock_out", "among"}:
        values[key] = values[key] if isinstance(values[key], list | tuple) else [values[key]]
    system = partial(_system, kinds=kinds, named=shape is KnockOut)
    effect: OnHit = shape(**checked(shape, values, {"among": partial(listed, each=system, least=0, most=MAX_AMONG)}))
    return effect


def _system(key: str, name: Any, kinds: Kinds, named: bool) -> str:
    if not isinstance(name, str):
        raise MalformedError(f'{key} must be the name of a system, such as "screen", not {quoted(name)}')
    if family := next((each for each in singulars(name) if each in FAMILIES), None):
        return family
    with at("among"):
        try:
            kind = find_kind(name, kinds)
        except MalformedError as error:
            raise followed(error, _AMONG) from None
        if not kind.checks:
            raise IllegalError(f"{kind.label} is never knocked out (THR-3)")
        if named and kind.category == "core":
            raise IllegalError(f"no weapon can name the {kind.label} (CORE-1)")
    return kind.name
