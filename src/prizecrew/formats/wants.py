"""What a design must carry or go without, as it is typed: "emp, 2 pds, class 3 beam 40%, 3 hull rows"."""

import re
from collections.abc import Iterable
from itertools import filterfalse

from prizecrew.errors import IllegalError, MalformedError, quoted, whole
from prizecrew.fullthrust.designs.construction import ROW_PRICES
from prizecrew.fullthrust.designs.design import MAX_LAYERS, MAX_SYSTEMS
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.notation import NAMED_SYSTEM, find_kind, tidy
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES
from prizecrew.lab.designing.wants import ADVANCED_SCREEN, FIGURES, Build, Item, attacks

ItemsLike = str | Iterable[str]

MOST_ITEMS = 40
# Of the armament, for a weapon named with no number. One small mount would be a token, and the search would find that.
USUAL_SHARE = 0.25
_SHARE = re.compile(r"[:=]? ?(?<![0-9.])([0-9]{1,6}) ?%")
_BUILD = re.compile(
    r"(?P<hull_rows>[0-9]{1,6})[ -]?(?:hull )?rows?(?: hull)?"
    r"|(?P<layers>[0-9]{1,6})[ -]?(?:armou?r )?layers?(?: (?:of )?armou?r)?"
    r"|(?P<regenerative>regenerative)(?: armou?r)?",
    re.IGNORECASE,
)


def build_in(given: ItemsLike) -> Build:
    """What a list of things to carry says of the hull and the armour."""
    said: dict[str, str] = {}
    for found in filter(None, map(_BUILD.fullmatch, _entries(given))):
        if said.setdefault(key := str(found.lastgroup), found[key].lower()) != found[key].lower():
            raise MalformedError(f"the number of {key.replace('_', ' ')} is given twice")
    limits = {"hull_rows": (min(ROW_PRICES), max(ROW_PRICES)), "layers": (1, MAX_LAYERS)}
    rows, layers = (
        whole(f"the number of {key.replace('_', ' ')}", int(said[key]), *span) if key in said else 0
        for key, span in limits.items()
    )
    return Build(rows, layers, "regenerative" in said)


def carried(given: ItemsLike, kinds: Kinds) -> tuple[Item, ...]:
    items = []
    for text in filterfalse(_BUILD.fullmatch, _entries(given)):
        kind, rating, count, percent = _read(text, kinds)
        system = kinds[kind]
        if system.bars_battle:
            raise IllegalError(f"Prize Crew does not play the {system.label}, so no design can fight with one")
        if kind == "magazine":
            raise IllegalError("a magazine comes with its launchers; ask for a salvo launcher")
        if percent is not None and not attacks(system):
            raise MalformedError(f"{quoted(text)}: only a weapon has a share; give a number, as in '2 {system.label}'")
        usual = USUAL_SHARE if count is None and attacks(system) and system.point_defence != "scattergun" else 0
        share = usual if percent is None else whole(f"the share in {quoted(text)}", percent, 1, 100) / 100
        most = {"ftl": 1, "screen": 20, ADVANCED_SCREEN: 20, "fire_control": 100}.get(kind, MAX_SYSTEMS)
        items.append(
            Item(kind, rating, whole(f"the number in {quoted(text)}", 1 if count is None else count, 1, most), share)
        )
    return tuple(dict.fromkeys(items))


def left_out(given: ItemsLike, kinds: Kinds) -> tuple[Item, ...]:
    items = []
    for text in _entries(given):
        if _BUILD.fullmatch(text):
            raise MalformedError(f"{quoted(text)}: say what it must have instead, such as '4 hull rows' or '1 layer'")
        kind, rating, count, percent = _read(text, kinds)
        if (count, percent) != (None, None):
            raise MalformedError(f"{quoted(text)}: what a design goes without has no number or share")
        if kind in ("hull", "fire_control"):
            raise IllegalError(f"a design cannot fight with no {kinds[kind].label}")
        items.append(Item(kind, rating))
    return tuple(dict.fromkeys(items))


def _entries(given: ItemsLike) -> list[str]:
    texts = [given] if isinstance(given, str) else given
    entries = [each for text in texts for each in re.split(r"[,;\n]", text.lstrip("\ufeff")) if each.strip()]
    whole("the number of systems named", len(entries), 0, MOST_ITEMS)
    return [tidy(each) for each in entries]


def _read(text: str, kinds: Kinds) -> tuple[str, int, int | None, int | None]:
    """The kind, its class or 0, and the number and the percentage if they were given."""
    share = _SHARE.search(text)
    if not (found := re.fullmatch(NAMED_SYSTEM, _SHARE.sub("", text, 1).strip())):
        raise MalformedError(f"cannot read {quoted(text)}; write it like 'emp', '2 pds' or 'class 3 beam 40%'")
    kind = find_kind(found["name"], kinds)
    if kind.name in BUILT_IN_NAMES and kind.name not in FIGURES:
        raise IllegalError(f"every design has its {kind.label}; for speed, give a least thrust")
    # A number after the name is the class of what has classes, as in "beam 3", and otherwise the amount.
    ratings = [found["rating"], found["number"] if kind.classes else None]
    counts = [found["count"], None if kind.classes else found["number"]]
    if all(ratings) or all(counts):
        raise MalformedError(f"{quoted(text)} has one number too many")
    rating, count = ratings[0] or ratings[1], counts[0] or counts[1]
    if rating and int(rating) not in kind.classes:
        raise IllegalError(f"there is no class {rating} {kind.label}")
    return kind.name, int(rating or 0), int(count) if count else None, int(share[1]) if share else None
