"""The user's own designs and fleets, and the text by which any page names them beside the catalogue's."""

from dataclasses import replace
from functools import cached_property

from pydantic import BaseModel

from prizecrew.api import lookup, shipyard
from prizecrew.errors import AmbiguousError, MalformedError, quoted
from prizecrew.formats.notices import Notify
from prizecrew.formats.ships import parse_fleet
from prizecrew.fullthrust.designs.catalogue import design_named
from prizecrew.fullthrust.designs.design import MAX_NAME, Design, Fleet
from prizecrew.fullthrust.designs.fleet_record import fleet_from_record, fleet_to_record
from prizecrew.fullthrust.designs.notation import plain, singulars
from prizecrew.fullthrust.designs.record import FORMAT, from_record, to_record
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.views.words import count
from prizecrew.web.shell import Kind
from prizecrew.web.store import Content, Document, Entry, Store

DESIGN = Kind(name="design", label="Design", version=FORMAT, url="/shipyard/design/{id}")
# A fleet holds its designs in full, but follows those that are still in the yard, which it knows by this id.
YARD = "yard-"
FLEET = Kind(name="fleet", label="Fleet", version=FORMAT, url="/shipyard/fleet/{id}")


class Rules(BaseModel):
    """What the rules picker sends: the options that were chosen, over the text of a house rules file."""

    options: dict[str, str | int | bool] = {}
    house: str = ""

    def read(self) -> Options:
        house = lookup.rules_from_text(self.house, "the house rules") if self.house.strip() else DEFAULTS
        return house.but(**Options.parse(self.options).chosen)


class Yard:
    """What is stored, read once for a request."""

    def __init__(self, store: Store) -> None:
        self.store = store

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """By plain name, which no two share."""
        return {plain(entry.title): entry for kind in (DESIGN, FLEET) for entry in self.store.entries(kind.name)}

    @cached_property
    def _design_ids(self) -> set[str]:
        return {YARD + entry.id for entry in self.entries.values() if entry.kind == DESIGN.name}

    def design(self, id: str) -> Design:
        return replace(from_record(DESIGN.get(self.store, id).body, "a stored design"), id=YARD + id)

    def current(self, design: Design) -> Design:
        return self.design(design.id.removeprefix(YARD)) if design.id in self._design_ids else design

    def fleet(self, document: Document) -> Fleet:
        kept = fleet_from_record(document.body, "a stored fleet")
        current = {design: self.current(design) for design in set(kept.designs)}
        return replace(kept, ships=tuple(replace(ship, design=current[ship.design]) for ship in kept.ships))

    def find(self, name: str) -> Design | None:
        if (entry := self.entries.get(plain(name))) and entry.kind == DESIGN.name:
            return self.design(entry.id)
        entries = (self.entries[key] for key in singulars(name) if key in self.entries)
        return design_named(name) or next((self.design(each.id) for each in entries if each.kind == DESIGN.name), None)

    def read(self, text: str, options: Options = DEFAULTS, notify: Notify = lambda notice: None) -> Fleet:
        """A stored fleet's name, or any text that holds ships. No file is opened, and no design is checked."""
        if len(text) <= 2 * MAX_NAME and (entry := self.entries.get(plain(text))) and entry.kind == FLEET.name:
            return self.fleet(FLEET.get(self.store, entry.id))
        return parse_fleet(text, "", options.kinds, self.find, notify)

    def check_name(self, name: str, id: str) -> None:
        if not plain(name):
            raise MalformedError("its name needs a letter or a digit")
        if not self._is_free(name, id):
            raise AmbiguousError(f"{quoted(name)} is taken by a catalogue class or by something else of yours")

    def _is_free(self, name: str, id: str = "") -> bool:
        owner = self.entries.get(plain(name))
        return bool(plain(name)) and not design_named(name) and (owner is None or owner.id == id)

    def free_name(self, name: str, suffix: str) -> str:
        stem = f"{name[: MAX_NAME - 15]} {suffix}"
        names = (name, stem, *(f"{stem} {number}" for number in range(2, len(self.entries) + 3)))
        return next(filter(self._is_free, names))


def fleet(store: Store, text: str, options: Options = DEFAULTS) -> Fleet:
    """A legal fleet from what the fleet picker sends."""
    return lookup.fleet(Yard(store).read(text, options), options)


def summary(checked: shipyard.Check) -> str:
    points = sum(survey.cost.fleet_points * survey.count for survey in checked.surveys)
    return f"{count(len(checked.fleet), 'ship')}, {points:,} points" + ", not legal" * bool(checked.errors)


def design_content(design: Design) -> Content:
    checked = shipyard.check(design)
    about = f"mass {design.mass:,}, {checked.surveys[0].cost.fleet_points:,} points" + ", not legal" * bool(
        checked.errors
    )
    record = {"format": FORMAT} | to_record(replace(design, id=""))
    from_record(record, "")  # What cannot be read back must not be stored.
    return Content(design.name, f"{design.type}, {about}" if design.type else about, record)


def fleet_content(ships: Fleet) -> Content:
    return Content(ships.name, summary(shipyard.check(ships)), fleet_to_record(ships))
