"""Damage and choices of system as players say them: "5 hull, 2 armour, screen, fire control #2"."""

import re
from collections import Counter
from collections.abc import Iterable

from prizecrew.errors import AmbiguousError, IllegalError, MalformedError, quoted, whole
from prizecrew.fullthrust.designs.condition import Condition, LayerMarks
from prizecrew.fullthrust.designs.design import MAX_SYSTEMS, Design
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.layout import Slot, layout
from prizecrew.fullthrust.designs.notation import NAMED_SYSTEM, find_kind, tidy
from prizecrew.fullthrust.designs.systems import PUBLISHED

MAX_ITEMS = 2 * MAX_SYSTEMS

_ITEM = re.compile(
    rf"(?:(?P<every>no|all) )?{NAMED_SYSTEM}(?: ?#(?P<which>[0-9]{{1,3}}))?(?: ?[=:] ?(?P<amount>[0-9]{{1,6}}))?"
)
_BY_LAYER = re.compile(r"([0-9]{1,6}(?: ?\+ ?[0-9]{1,6})+) armou?r")
_UNDAMAGED = ("none", "no damage", "undamaged")


def _parts(text: str | Iterable[str]) -> list[str]:
    parts = list(filter(str.strip, re.split(r"[,;\n]", text) if isinstance(text, str) else text))
    whole("the number of systems named", len(parts), 0, MAX_ITEMS)
    return list(map(tidy, parts))


def _item(part: str) -> tuple[re.Match[str], int | None]:
    """One item, and its count if it gives one."""
    if not (item := _ITEM.fullmatch(part)):
        raise MalformedError(f"cannot read {quoted(part)}; write it like '2 fire control' or 'beam #1'")
    counts = [int(count) for count in (item["count"], item["amount"]) if count]
    if len(counts) + (item["every"] == "no") > 1:
        raise AmbiguousError(f"{quoted(part)} says how many twice")
    return item, counts[0] if counts else None


def _matching(item: re.Match[str], design: Design, sheet: list[Slot], kinds: Kinds) -> list[Slot]:
    kind = find_kind(item["name"], kinds)
    if (item["number"] or item["rating"]) and not kind.classes:
        raise AmbiguousError(f"{quoted(item[0])} could be a count or one of several: write '2 {kind.label}' or '#2'")
    name = {"drive": design.drive, "screen": design.screen}.get(kind.name, kind.name)
    rating = int(item["rating"] or item["number"] or 0)
    slots = [slot for slot in sheet if slot.kind.name == name and rating in (0, slot.fitting.rating)]
    if item["which"]:
        slots = slots[int(item["which"]) - 1 :][:1] if int(item["which"]) else []
    if not slots:
        raise IllegalError(f"{design.name} has no {quoted(item[0])}")
    return slots


def choose_systems(text: str | Iterable[str], design: Design, kinds: Kinds = PUBLISHED) -> list[tuple[int, list[Slot]]]:
    """For each item, how many are wanted (0 for all) and the systems that it could mean."""
    sheet, chosen = layout(design, kinds), []
    for item, count in map(_item, _parts(text)):
        if count == 0 or item["every"] == "no":
            raise MalformedError(f"{quoted(item[0])} chooses nothing; name only the systems that you want")
        chosen.append((count or 0, _matching(item, design, sheet, kinds)))
    return chosen


def parse_damage(text: str | Iterable[str], design: Design, kinds: Kinds = PUBLISHED) -> Condition:
    """A system without a count is hit once: "drive" or "half drive" is half thrust, "2 drive" or "no drive" none."""
    sheet, boxes, hits = layout(design, kinds), Counter[str](), Counter[int]()
    parts = [re.sub(r"^half (?=(main )?drive$)", "", part) for part in _parts(text) if part not in _UNDAMAGED]
    by_layer = [found for found in map(_BY_LAYER.fullmatch, parts) if found]
    for item, count in (_item(part) for part in parts if not _BY_LAYER.fullmatch(part)):
        kind = find_kind(item["name"], kinds)
        if kind.name in ("hull", "armour"):
            boxes[kind.name] += _boxes(item, count, kind.name, getattr(design, kind.name))
            continue
        slots = _matching(item, design, sheet, kinds)
        if not kind.checks:
            raise IllegalError(f"{kind.label} is never knocked out by itself; give the hull boxes lost (THR-3, THR-6)")
        steps = [slot.index for slot in slots for _ in range(slot.steps - hits[slot.index])]
        wanted = count if count is not None else len(steps) if item["every"] else 1
        if wanted > len(steps):
            raise IllegalError(f"{design.name} cannot lose {quoted(item[0])}: it has {len(steps)} left to lose")
        hits.update(steps[:wanted])
    if boxes["hull"] >= design.hull:
        raise IllegalError(f"{design.name} has {design.hull} hull boxes, so losing {boxes['hull']} would destroy it")
    if boxes["armour"] > design.armour:
        raise IllegalError(f"{design.name} has {design.armour} armour, so it cannot have lost {boxes['armour']}")
    if len(by_layer) + ("armour" in boxes) > 1:
        raise AmbiguousError("give the armour lost once: in all, as in '7 armour', or by layer, as in '4+3 armour'")
    layers = _layers(by_layer[0][1], design) if by_layer else ()
    armour = boxes["armour"] + sum(map(sum, layers))
    return Condition(hull_lost=boxes["hull"], armour_lost=armour, hit=tuple(sorted(hits.elements())), layers=layers)


def _layers(text: str, design: Design) -> tuple[LayerMarks, ...]:
    """From "4+3", which is outermost first. LATE-13: a layer's regenerative boxes are the first to go."""
    lost = [int(count) for count in reversed(text.split("+"))]
    if len(lost) != len(design.layers) or any(n > layer.boxes for n, layer in zip(lost, design.layers, strict=True)):
        built = "+".join(str(layer.boxes) for layer in reversed(design.layers)) or design.armour
        raise IllegalError(f"{design.name} has {built} armour, from the outside in, so it cannot have lost {text}")
    living = [min(n, layer.regenerative) for n, layer in zip(lost, design.layers, strict=True)]
    return tuple(LayerMarks(n - regenerative, regenerative) for n, regenerative in zip(lost, living, strict=True))


def _boxes(item: re.Match[str], count: int | None, name: str, built: int) -> int:
    """From "5 hull", "hull 5" or "no armour"."""
    counts = [int(each) for each in (count, item["number"]) if each is not None]
    if item["every"] and not counts:
        counts = [built]
    if len(counts) != 1 or item["rating"] or item["which"]:
        raise MalformedError(f"say how many boxes are lost, as in '5 {name}', not {quoted(item[0])}")
    return counts[0]
