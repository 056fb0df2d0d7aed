"""Designs and fleets in a backup. Each is a ship or fleet file, as JSON."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from prizecrew.api.pages.stored import Content, Document, Json, Shelf
from prizecrew.api.pages.yard import house
from prizecrew.api.pages.yard.yard import YARD, Yard, design_content, fleet_content
from prizecrew.errors import InputError
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.notation import plain


class FreeNames:
    """Hands out free names. The yard is read again only when a name has been handed out since it was last read."""

    def __init__(self, store: Shelf) -> None:
        self.store = store
        self._yard = Yard(store)
        self._given: set[str] = set()

    def take(self, name: str) -> str:
        while plain(free := self._yard.free_name(name, "imported", restored=True)) in self._given:
            self._yard, self._given = Yard(self.store), set()
        self._given.add(plain(free))
        return free


def fleet_file(yard: Yard, document: Document) -> Json:
    """With its designs as they are now, or as it last saved them if one has been damaged."""
    with suppress(InputError):
        return house.fleet_record(yard.fleet(document))
    return dict(document.body)


def imported_design(file: Json) -> Content:
    return design_content(house.read_design(file, "the design"))


def imported_fleet(yard: Yard, file: Json, arrived: Mapping[str, str]) -> Content:
    """`arrived` has the id here of each design that came with it, by its id in the file."""

    def here(design: Design) -> Design:
        """It follows a design that came with it, or one here that is just the same. Any other is the fleet's own."""
        if not design.id.startswith(YARD):
            return design
        id = design.id.removeprefix(YARD)
        with suppress(InputError):
            if id in arrived:
                return yard.design(arrived[id])
            if yard.design(id) == design:
                return design
        return replace(design, id="")

    fleet = house.read_fleet(file, "the fleet")
    return fleet_content(replace(fleet.with_designs(here), name=fleet.name or fleet.title))
