"""What there is to pick from, and making and sending out designs and fleets."""

from dataclasses import replace
from typing import Literal

from prizecrew.api import sheets, shipyard
from prizecrew.api.pages.stored import Content, Json
from prizecrew.api.pages.yard import house
from prizecrew.api.pages.yard.boxes import Box
from prizecrew.api.pages.yard.yard import DESIGN, FLEET, Yard, fleet_content
from prizecrew.formats.files import MAX_FILE_BYTES
from prizecrew.fullthrust.designs.design import Design, Fleet
from prizecrew.views.pages.choices import factions, option_rows, scenario_row
from prizecrew.views.pages.editors import class_view

BARE_HULL = Design(name="New design", mass=40, hull=12, thrust=4, fire_controls=1)
Export = Literal["toml", "ftlibship", "link", "pdf"]


def choices(yard: Yard) -> Json:
    scenarios = {ref: scenario_row(scenario) for ref, scenario in yard.scenarios().items()}
    return {"factions": factions(), "options": option_rows(), "scenarios": scenarios, "most_bytes": MAX_FILE_BYTES}


def show_class(yard: Yard, ref: str) -> Json:
    return class_view(house.check(yard.ships(ref).designs[0]))


def export(
    yard: Yard, ref: str, to: Export, paper: str = "A4", *, reference: bool = False
) -> tuple[str | bytes, str, list[str]]:
    """A file's content and name, and what ftLibShip will read differently."""
    ships, notices = yard.ships(ref), list[str]()
    rules = house.rules_of(ships)
    file: str | bytes
    if to == "pdf":
        file = sheets.sheet(ships, options=rules, paper=paper, reference=reference).pdf()
    else:
        file = shipyard.export(ships, to, rules, notify=notices.append)
    return file, ships.name or ships.designs[0].name, notices


class New(Box):
    """A single ship becomes a design unless a `fleet` is asked for. An empty box is a bare hull."""

    fleet: bool = False
    # The rules that a typed ship is read under, and then keeps.
    house: str = ""


def made(yard: Yard, new: New) -> tuple[str, Content]:
    """Its kind, and what to store."""
    ships = Fleet.of(BARE_HULL) if new.empty and not new.fleet else new.read(yard, None, new.house).fleet
    if len(ships) == 1 and not (new.fleet or ships.name):
        return DESIGN, yard.copy_of(ships.designs[0])
    # A design that differs from the yard's is the fleet's own.
    kept = ships.with_designs(lambda design: design if yard.current(design) == design else replace(design, id=""))
    name = yard.free_name(ships.name or f"{ships.title.removesuffix(' fleet')[:70]} fleet", "no.")
    return FLEET, fleet_content(replace(kept, name=name))
