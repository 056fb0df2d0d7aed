"""A condition as a table of plain values, and whether one fits a design."""

from collections import Counter
from dataclasses import fields
from typing import Any

from prizecrew.errors import IllegalError, MalformedError, quoted, whole
from prizecrew.fullthrust.designs.condition import Condition, LayerMarks
from prizecrew.fullthrust.designs.design import MAX_MASS, Design
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.layout import Slot, layout
from prizecrew.fullthrust.designs.marks import parse_damage
from prizecrew.fullthrust.designs.record import keyed

FIGHTERS_IN_A_BAY = 6  # FTR-1
MOST_TURNS = 10_000
_KEYS = [each.name for each in fields(Condition)]


def condition_to_record(condition: Condition) -> dict[str, Any]:
    """Leaves out what is unmarked."""
    record = {
        key: list(value) if isinstance(value, tuple) else value for key, value in vars(condition).items() if value
    }
    return record | ({"layers": list(map(list, condition.layers))} if condition.layers else {})


def condition_from_record(record: object, design: Design, kinds: Kinds) -> Condition:
    """Or from words, such as "5 hull, drive"."""
    if isinstance(record, str):
        return parse_damage(record, design, kinds)
    values = keyed(record, _KEYS)
    for key, value in values.items():
        if key == "layers" and isinstance(value, list) and all(len(_numbers(key, each)) == 3 for each in value):
            values[key] = tuple(LayerMarks(*each) for each in value)
        else:
            values[key] = _numbers(key, value) if getattr(Condition, key) == () else value
    return require_fit(Condition(**values), design, kinds)


def _numbers(key: str, value: object) -> tuple[int, ...]:
    if not isinstance(value, list):
        raise MalformedError(f"{key} must be a list of numbers, not {quoted(value)}")
    return tuple(whole(f"a number in {key}", each, 0, MAX_MASS) for each in value)


def require_fit(condition: Condition, design: Design, kinds: Kinds) -> Condition:
    """It must be one that a ship of this design can have, and still be afloat."""
    slots = layout(design, kinds)
    whole("the hull boxes lost", condition.hull_lost, 0, design.hull - 1)
    whole("the armour boxes lost", condition.armour_lost, 0, design.armour)
    whole("the crew lost", condition.crew_lost, 0, MAX_MASS)
    hits, spent = Counter(condition.hit), Counter(condition.spent)
    for timer, slot in zip(("out_of_control", "life_support", "explodes_on"), slots[-3:], strict=True):
        whole(timer, getattr(condition, timer), 0, (6 if timer == "explodes_on" else MOST_TURNS) * hits[slot.index])
    _check_layers(condition, design)
    limits = {
        "hit": [slot.steps for slot in slots],
        "by_emp": [hits[slot.index] - condition.needled.count(slot.index) for slot in slots],
        "needled": [hits[slot.index] for slot in slots],
        "spent": list(map(loads, slots)),
        "extended_spent": [min(spent[slot.index], slot.fitting.extended) for slot in slots],
        "fighters_lost": [FIGHTERS_IN_A_BAY * bool(slot.fitting.fighters) for slot in slots],
    }
    for key, most in limits.items():
        for index, times in Counter(getattr(condition, key)).items():
            slot = slots[whole(f"a system's number in {key}", index, 0, len(slots) - 1)]
            if times > most[index]:
                raise IllegalError(
                    f"{key}: {design.name}'s {slot.label} takes at most {max(0, most[index])} such marks"
                )
    return condition


def loads(slot: Slot) -> int:
    """A magazine's salvos, or a one-shot weapon's one."""
    return slot.fitting.standard + slot.fitting.extended if slot.kind.name == "magazine" else int(slot.kind.one_shot)


def _check_layers(condition: Condition, design: Design) -> None:
    marked = condition.layers
    fits = len(marked) == len(design.layers) and all(
        isinstance(lost, LayerMarks) and lost.plain <= layer.plain and lost.gone <= lost[1] <= layer.regenerative
        for lost, layer in zip(marked, design.layers, strict=True)
    )
    if marked and not (fits and sum(lost.plain + lost.regenerative for lost in marked) == condition.armour_lost):
        raise IllegalError(f"layers: they do not match {design.name}'s armour, and the boxes lost from it")
