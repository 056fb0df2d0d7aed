"""The user's own designs, fleets and scenarios, as they are saved."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from prizecrew.api import shipyard
from prizecrew.api.pages.stored import Content, Document, Entry, MissingError, Shelf
from prizecrew.api.pages.yard import house, rosters
from prizecrew.errors import AmbiguousError, IllegalError, InputError, MalformedError, quoted
from prizecrew.formats.scenarios import SHIPPED, scenario_from_record, shipped_scenario
from prizecrew.fullthrust.designs.catalogue import design_named, find_design
from prizecrew.fullthrust.designs.design import MAX_NAME, Design, Fleet
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.record import FORMAT
from prizecrew.fullthrust.scenario import Scenario
from prizecrew.views.words import count

# A `ref` is a catalogue class's id, or this and the id of a saved design or fleet. A saved design has its ref as its
# id. A fleet holds its designs in full, but follows those that are still in the yard.
YARD = "yard-"
# The kinds that they are stored as, and the version of both.
DESIGN, FLEET, VERSION = "design", "fleet", FORMAT
# A scenario's ref is made in the same way, or is the short name of one that comes with Prize Crew.
SCENARIO = "scenario"
# A backup may be older than these, and so have a right to the names of their classes.
_LATER_FACTIONS = ("RAV", "PH")


class Yard:
    """What is stored, read once for a request."""

    def __init__(self, store: Shelf) -> None:
        self.store = store
        self._designs: dict[str, Design] = {}

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """By plain name, which no two share."""
        return {plain(entry.title): entry for kind in (DESIGN, FLEET) for entry in self.store.entries(kind)}

    def design(self, id: str) -> Design:
        if id not in self._designs:
            self._designs[id] = replace(
                house.read_design(self.store.get(id, DESIGN).body, "a stored design"), id=YARD + id
            )
        return self._designs[id]

    def holds(self, design: Design) -> bool:
        with suppress(MissingError):
            return design.id.startswith(YARD) and bool(self.design(design.id.removeprefix(YARD)))
        return False

    def current(self, design: Design) -> Design:
        return self.design(design.id.removeprefix(YARD)) if self.holds(design) else design

    def fleet(self, document: Document) -> Fleet:
        return house.read_fleet(document.body, "a stored fleet").with_designs(self.current)

    def ships(self, ref: str) -> Fleet:
        """A design is a fleet of one with no name."""
        if ref.startswith(rosters.ROSTER):
            return rosters.roster(self.store, ref)
        if not ref.startswith(YARD):
            return Fleet.of(find_design(ref))
        id = ref.removeprefix(YARD)
        is_fleet = self.store.entry(id).kind == FLEET
        return self.fleet(self.store.get(id, FLEET)) if is_fleet else Fleet.of(self.design(id))

    def scenario(self, ref: str) -> Scenario:
        if not ref.startswith(YARD):
            return shipped_scenario(ref)
        document = self.store.get(ref.removeprefix(YARD), SCENARIO)
        if not document.body["scenario"]:
            raise IllegalError(f"{document.title} cannot be used until it is mended. {document.summary}")
        return scenario_from_record(document.body["scenario"], document.title)

    def scenarios(self) -> dict[str, Scenario]:
        """By ref, the user's own that can be played, and then those that come with Prize Crew."""
        found = {}
        for ref in (*(YARD + entry.id for entry in self.store.entries(SCENARIO)), *SHIPPED):
            # One that is damaged must not stand in the way of the others.
            with suppress(InputError, LookupError, TypeError):
                found[ref] = self.scenario(ref)
        return found

    def fleets_with(self, id: str) -> list[Document]:
        """Those that follow this design."""
        found = []
        for entry in self.store.entries(FLEET):
            # One that is damaged must not stand in the way of the others.
            with suppress(InputError):
                document = self.store.get(entry.id, FLEET)
                if any(design.id == YARD + id for design in house.read_fleet(document.body, "").designs):
                    found.append(document)
        return found

    def check_name(self, name: str, id: str) -> None:
        if not plain(name):
            raise MalformedError("its name needs a letter or a digit")
        if not self._is_free(name, id):
            raise AmbiguousError(f"{quoted(name)} is taken by a catalogue class or by something else of yours")

    def _is_free(self, name: str, id: str = "") -> bool:
        """The catalogue grows, and what had a name first keeps it."""
        if owner := self.entries.get(plain(name)):
            return owner.id == id
        return bool(plain(name)) and not design_named(name)

    def free_name(self, name: str, suffix: str, *, restored: bool = False) -> str:
        listed = design_named(name)
        if restored and listed and listed.faction in _LATER_FACTIONS and plain(name) not in self.entries:
            return name
        stem = f"{name[: MAX_NAME - 15]} {suffix}"
        names = (name, stem, *(f"{stem} {number}" for number in range(2, len(self.entries) + 3)))
        return next(filter(self._is_free, names))

    def copy_of(self, design: Design) -> Content:
        return design_content(
            shipyard.new_ship(design, self.free_name(design.name, "variant"), house.check(design).options)
        )

    def summary(self, entry: Entry) -> str:
        """As it now stands, since a fleet follows its designs."""
        if entry.kind == DESIGN:
            return _design_summary(house.check(self.design(entry.id)))
        return summary(house.check(self.ships(YARD + entry.id)))

    def followers(self, id: str) -> list[tuple[Document, Content]]:
        """The fleets that follow a design, each with what it must keep once that is deleted."""
        return [(document, fleet_content(self.fleet(document))) for document in self.fleets_with(id)]


def summary(checked: shipyard.Check) -> str:
    return f"{count(len(checked.fleet), 'ship')}, {_price(checked)}"


def _price(checked: shipyard.Check) -> str:
    points = checked.fleet_points
    return f"{points:,} points, not legal" if checked.errors else f"{points:,} points"


def _design_summary(checked: shipyard.Check) -> str:
    design = checked.fleet.designs[0]
    return ", ".join(filter(None, (design.type, f"mass {design.mass:,}", _price(checked))))


def design_content(design: Design, checked: shipyard.Check | None = None) -> Content:
    record = {"format": FORMAT} | house.design_record(replace(design, id=""))
    house.read_design(record, "")  # What cannot be read back must not be stored.
    return Content(design.name, _design_summary(checked or house.check(design)), record)


def fleet_content(ships: Fleet, checked: shipyard.Check | None = None) -> Content:
    return Content(ships.name, summary(checked or house.check(ships)), house.fleet_record(ships))
