"""What a user tells a balance search to vary or to keep: options, and a study's dotted house-rule keys."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields
from typing import Any

from prizecrew.errors import InputError, MalformedError, quoted, unknown
from prizecrew.formats.house_kinds import KEYS, MECHANISMS
from prizecrew.formats.parsing import parse_toml, unpasted
from prizecrew.formats.study import HOUSE, axes_of
from prizecrew.fullthrust.designs.kinds import Kinds, SystemKind
from prizecrew.fullthrust.designs.notation import find_kind, plain
from prizecrew.fullthrust.options import OPTION_TYPES

# A table of keys and their values, or lines such as "emp_cap=4,5". A key with no values takes its usual ones.
VaryLike = str | Iterable[str] | Mapping[str, Any]


def to_vary(given: VaryLike, kind: SystemKind, kinds: Kinds) -> dict[str, tuple[str, ...]]:
    entries = _flat(given) if isinstance(given, Mapping) else map(_entry, _lines(given, ";\n"))
    named = [(full_key(key, kind, kinds), values) for key, values in entries]
    axes = axes_of((key, values) for key, values in named if values is not None)
    return {key: () for key, _ in named} | axes


def to_keep(given: str | Iterable[str], kind: SystemKind, kinds: Kinds) -> list[str]:
    return [full_key(key, kind, kinds) for key in _lines(given, ";\n,")]


def full_key(key: str, kind: SystemKind, kinds: Kinds) -> str:
    """The subject's own keys may be given short: `band`, `fires.band` and `systems.KIND.fires.band` are one."""
    path = [plain(part).replace("armor", "armour").replace("colors", "colours") for part in key.split(".")]
    if path[0] in ("system", "systems") and len(path) > 2:
        kind, path = find_kind(key.split(".")[1].strip(), kinds), path[2:]
    elif option := next((name for name in OPTION_TYPES if path in ([plain(name)], ["options", plain(name)])), None):
        return option
    own = [name for name in (*KEYS, "arcs", "price_multiple") if name != "fires"]
    if kind.fires and (mechanism := MECHANISMS.get(kind.fires.type)):
        own += [f"fires.{each.name}" for each in fields(mechanism)]
    if kind.launches != "none":
        own += [f"missile.{each.name}" for each in fields(kind.missile)]
    for name in own:
        if (parts := list(map(plain, name.split(".")))) == path or parts[1:] == path:
            return f"{HOUSE}{kind.name}.{name}"
    raise unknown("option or key", key.strip(), [*OPTION_TYPES, *(name.rpartition(".")[2] for name in own)])


def _lines(given: str | Iterable[str], separators: str) -> list[str]:
    texts = [given] if isinstance(given, str) else given
    return [line for text in texts for line in re.split(f"[{separators}]", unpasted(text)) if line.strip()]


def _flat(table: Mapping[str, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _flat(value, f"{path}{key}.")
        else:
            yield f"{path}{key}", value if value is None or isinstance(value, list | tuple) else [value]


def _entry(line: str) -> tuple[str, list[Any] | None]:
    key, equals, text = line.partition("=")
    if not equals:
        return key, None
    with suppress(InputError):
        return key, parse_toml(f"values = [{text.lower()}]", "")["values"] or None
    if any(sign in text for sign in "[]{}"):
        raise MalformedError(f"cannot read {quoted(line.strip())}; write lists as in dice=[2,1],[3,2,1]")
    return key, [value.strip() for value in text.split(",")]
