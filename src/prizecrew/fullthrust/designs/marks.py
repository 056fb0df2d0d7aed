"""Damage and choices of system as players say them: "5 hull, 2 armour, screen, fire control #2"."""

import re
from collections import Counter
from collections.abc import Iterable

from prizecrew.errors import IllegalError, MalformedError, quoted
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.layout import Condition, Slot, layout
from prizecrew.fullthrust.designs.notation import NAMED_SYSTEM, find_kind, tidy
from prizecrew.fullthrust.designs.systems import PUBLISHED

_ITEM = re.compile(
    rf"(?P<every>no |all )?{NAMED_SYSTEM}(?: ?#(?P<which>[0-9]{{1,3}}))?(?: ?[=:] ?(?P<amount>[0-9]{{1,6}}))?"
)


def _items(text: str | Iterable[str]) -> list[re.Match[str]]:
    parts = re.split(r"[,;]", text) if isinstance(text, str) else text
    items = []
    for part in filter(str.strip, parts):
        if not (item := _ITEM.fullmatch(tidy(part))):
            raise MalformedError(f"cannot read {quoted(part.strip())}; write it like '2 fire control' or 'beam #1'")
        items.append(item)
    return items


def _matching(item: re.Match[str], design: Design, kinds: Kinds) -> list[Slot]:
    kind = find_kind(item["name"], kinds)
    if (item["number"] or item["rating"]) and not kind.classes:
        raise MalformedError(f"{quoted(item[0])} could be a count or one of several: write '2 {kind.label}' or '#2'")
    name, rating = design.drive if kind.name == "drive" else kind.name, int(item["rating"] or item["number"] or 0)
    slots = [slot for slot in layout(design, kinds) if slot.kind.name == name and rating in (0, slot.fitting.rating)]
    if item["which"]:
        slots = slots[int(item["which"]) - 1 :][:1] if int(item["which"]) else []
    if not slots:
        raise IllegalError(f"{design.name} has no {quoted(item[0])}")
    return slots


def choose_systems(text: str | Iterable[str], design: Design, kinds: Kinds = PUBLISHED) -> list[tuple[int, list[Slot]]]:
    """For each item, how many are wanted (0 for all) and the systems that it could mean."""
    return [(int(item["count"] or item["amount"] or 0), _matching(item, design, kinds)) for item in _items(text)]


def parse_damage(text: str | Iterable[str], design: Design, kinds: Kinds = PUBLISHED) -> Condition:
    """A system without a count is hit once, so "drive" is half thrust, and "2 drive" or "no drive" is none."""
    boxes, hits = Counter[str](), Counter[int]()
    for item in _items(text):
        kind, count = find_kind(item["name"], kinds), item["count"] or item["amount"]
        if kind.name in ("hull", "armour"):
            if not (item["every"] or count or item["number"]):
                raise MalformedError(f"say how many boxes are lost, as in '5 {kind.name}'")
            boxes[kind.name] += getattr(design, kind.name) if item["every"] else int(count or item["number"])
            continue
        slots = [slot for slot in _matching(item, design, kinds) if slot.kind.checks]
        steps = [slot.index for slot in slots for _ in range(slot.steps - hits[slot.index])]
        wanted = len(steps) if item["every"] else int(count or 1)
        if wanted > len(steps):
            raise IllegalError(f"{design.name} cannot lose {quoted(item[0])}: it has {len(steps)} left to lose")
        hits.update(steps[:wanted])
    if boxes["hull"] >= design.hull:
        raise IllegalError(f"{design.name} has {design.hull} hull boxes, so losing {boxes['hull']} would destroy it")
    if boxes["armour"] > design.armour:
        raise IllegalError(f"{design.name} has {design.armour} armour, so it cannot have lost {boxes['armour']}")
    return Condition(hull_lost=boxes["hull"], armour_lost=boxes["armour"], hit=tuple(sorted(hits.elements())))
