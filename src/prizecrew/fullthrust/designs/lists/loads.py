"""What a carrier's bays hold, as a list gives it: "heavy", "with 2 interceptor groups and 1 torpedo"."""

import re
from dataclasses import replace
from typing import NamedTuple

from prizecrew.errors import AmbiguousError, IllegalError, MalformedError
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.lists.words import NUMBERS
from prizecrew.fullthrust.designs.notation import fighter_type

_TYPES = "|".join(
    [*(name.replace("-", "[- ]?") for name in FIGHTER_TYPES), "ra'?san", "va'?san", "empty", "none", "no", "without"]
)
_UNITS = r"(?:groups?|squadrons?|sqns?|wings?|flights?|bays?)\b"
_LEAD = re.compile(r"(?:(?:with|w/|carrying|all|and) ?)*")
_GROUP = re.compile(
    rf"(?:(?:x ?)?(?P<before>[0-9]{{1,4}}|(?:{'|'.join(NUMBERS)})\b) ?x? ?)?(?:{_UNITS} (?:of )?)?"
    rf"(?:(?P<type>{_TYPES})(?:e?s)?\b ?)?(?P<craft>(?:fighter|bomber)s?\b ?)?(?P<unit>{_UNITS} ?)?"
    r"(?:x ?(?P<after>[0-9]{1,4})\b ?)?(?P<joint>(?:[,;&+/]|and\b) ?)*"
)


class Groups(NamedTuple):
    """None for a number or a type that was not given."""

    number: int | None
    type: str | None


def read_load(text: str) -> list[Groups] | None:
    """None unless the whole text is a load."""
    text = re.sub("[\u00d7*]", "x", text.casefold()).replace("\u2019", "'").strip(" .")
    at, load, joined = lead.end() if (lead := _LEAD.match(text)) else 0, [], True
    while at < len(text):
        found = _GROUP.match(text, at)
        if not found or not (found["type"] or found["craft"] or (found["unit"] and found["before"])):
            return None
        # "Heavy interceptors" are one kind of fighter, which is not played, and not two groups.
        if (found["before"] and found["after"]) or not (joined or found["before"]):
            return None
        if not found["type"] and (found["craft"] or "").startswith("bomber"):
            return None
        number, name = found["before"] or found["after"], found["type"]
        kind = name and ("" if name in ("none", "without") else fighter_type(name))
        load.append(Groups(NUMBERS.get(number) or int(number) if number else None, kind))
        at, joined = found.end(), bool(found["joint"])
    return load or None


def loaded(design: Design, load: list[Groups]) -> tuple[Design, int]:
    """The design with its bays filled in order, and how many of them the load left as they were."""
    bays = design.count("fighter_bay")
    if not bays:
        if any(groups.type != "" and groups.number != 0 for groups in load):
            raise MalformedError(f"{design.name} has no fighter bay")
        return design, 0
    load = [groups for groups in load if groups != (None, None)] or [Groups(None, None)]
    if load == [(0, None)]:
        load = [Groups(None, "")]
    alone = bays if len(load) == 1 else 1
    wanted = sum(alone if number is None else number for number, _ in load)
    if wanted > bays:
        raise IllegalError(f"{design.name} has room for {bays} of the {wanted} fighter groups; give one ship's load")
    if wanted < bays and any(number is None for number, _ in load):
        raise AmbiguousError(f"say how many of {design.name}'s {bays} groups are of each type, as in '2 heavy, 1 fast'")
    types = iter([kind for number, kind in load for _ in range(alone if number is None else number)])
    systems = tuple(
        replace(each, fighters=kind) if each.kind == "fighter_bay" and (kind := next(types, None)) is not None else each
        for each in design.systems
    )
    return replace(design, systems=systems), bays - wanted
