"""Writing ships into a scenario, so that it needs no other file."""

from contextlib import suppress
from dataclasses import replace

from prizecrew.errors import IllegalError, InputError
from prizecrew.formats.ships import parse_fleet
from prizecrew.fullthrust.designs.catalogue import design_named
from prizecrew.fullthrust.designs.design import MAX_NAME, Design, Fleet
from prizecrew.fullthrust.designs.fleet_record import own_first
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.scenario import Scenario

Designs = tuple[Design, ...]


def _reads_as(text: str, fleet: Fleet, designs: Designs, rules: Options) -> bool:
    with suppress(InputError):
        read = parse_fleet(text, "", rules, own_first(designs, design_named), lambda notice: None)
        return read.with_designs(_anonymous).ships == fleet.with_designs(_anonymous).ships
    return False


def _anonymous(design: Design) -> Design:
    return replace(design, id="")


def written_in(fleet: Fleet, designs: Designs, rules: Options, typed: str = "") -> tuple[str, Designs]:
    """A group's `fleet`, as `typed` if that will do; and the scenario's `designs`, with any that it brings.

    One that it brings takes the place of its namesake, but never of a catalogue class, which other groups may have.
    """
    if not any(sign in typed.strip() for sign in "\n={") and _reads_as(typed, fleet, designs, rules):
        return typed.strip(), designs
    own = {plain(design.name): design for design in designs}

    def brought(design: Design) -> Design:
        if _reads_as(str(Fleet.of(design)), Fleet.of(design), tuple(own.values()), rules):
            return design
        if design_named(design.name) and plain(design.name) not in own:
            design = replace(design, name=f"{design.name[: MAX_NAME - 8]} variant")
        own[plain(design.name)] = _anonymous(design)
        return design

    fleet = fleet.with_designs(brought)
    if not _reads_as(str(fleet), fleet, tuple(own.values()), rules):
        raise IllegalError(
            "these ships cannot be written as a list; give each of their designs a plain name of its own"
        )
    return str(fleet), tuple(own.values())


def self_contained(engagement: Engagement) -> Scenario:
    """The scenario with the fleets and the options that it is being fought with."""
    terms, designs = engagement.scenario, engagement.scenario.designs
    for side, role in enumerate(terms.sides):
        lists = []
        for group, fleet in zip(role.groups, engagement.groups[side], strict=True):
            text, designs = written_in(fleet, designs, engagement.rules, group.fleet)
            lists.append(text)
        others = tuple(
            replace(group, fleet=text, ships=None) for group, text in zip(role.others, lists[1:], strict=True)
        )
        terms = terms.with_side(side, replace(role, fleet=lists[0], others=others))
    return replace(terms, designs=designs, options=engagement.rules, folder=None)
