"""How each kind travels in files. Games need nothing special; designs, fleets and lab runs do."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from html import escape
from typing import Annotated, Any, NotRequired

from pydantic import Field, ValidationError
from typing_extensions import TypedDict

from prizecrew.app.kinds import Kind
from prizecrew.app.pages import battle, companion, lab, tractor
from prizecrew.app.pages.shipyard.stored import DESIGN, FLEET, YARD, Yard, design_content, fleet_content
from prizecrew.app.store import Content, Document, Store
from prizecrew.app.transfer import Carrier, Carriers, File
from prizecrew.errors import InputError, MalformedError, whole
from prizecrew.formats.everything import Item
from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.fleet_record import fleet_from_record, fleet_to_record
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.record import FORMAT, from_record
from prizecrew.validation import in_words, path_in_words, validator

LAB_FORMAT = "prizecrew lab run"


def carriers(store: Store) -> Carriers:
    """Each comes after those that it may refer to."""
    names = _YardNames(store)
    designs = _Designs(DESIGN, names)
    fleets = _Fleets(names, designs)
    games = [Carrier(kind, store) for page in (battle, companion, tractor) for kind in page.PAGE.kinds]
    return {each.kind.name: each for each in (designs, fleets, *games, _LabRuns(store, [designs, fleets]))}


class _YardNames:
    """Hands out free names. The yard is read again only when a name has been handed out since it was last read."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._yard = Yard(store)
        self._given: set[str] = set()

    def take(self, name: str) -> str:
        while plain(free := self._yard.free_name(name, "imported")) in self._given:
            self._yard, self._given = Yard(self.store), set()
        self._given.add(plain(free))
        return free


class _InYard(Carrier):
    """Its file is a ship or fleet file, as JSON."""

    nameable = False
    copies = False

    def __init__(self, kind: Kind, names: _YardNames) -> None:
        super().__init__(kind, names.store)
        self.names = names

    def freely_named(self, content: Content) -> Content:
        name = self.names.take(content.title)
        return replace(content, title=name, body=content.body | {"name": name})


class _Designs(_InYard):
    def claims(self, file: File) -> bool:
        return file.get("format") == FORMAT and "ships" not in file

    def from_file(self, file: File) -> Content:
        return design_content(from_record(file, "the design"))

    def essence(self, item: Item) -> Any:
        return item.file


class _Fleets(_InYard):
    def __init__(self, names: _YardNames, designs: _Designs) -> None:
        super().__init__(FLEET, names)
        self.designs = designs

    def claims(self, file: File) -> bool:
        return file.get("format") == FORMAT and "ships" in file

    def to_file(self, document: Document) -> File:
        """With its designs as they are now, or as it last saved them if one has been damaged."""
        with suppress(InputError):
            return fleet_to_record(Yard(self.store).fleet(document))
        return dict(document.body)

    def from_file(self, file: File) -> Content:
        fleet = fleet_from_record(file, "the fleet")
        here = {design: self._here(design) for design in set(fleet.designs)}
        ships = tuple(replace(ship, design=here[ship.design]) for ship in fleet.ships)
        return fleet_content(replace(fleet, ships=ships, name=fleet.name or fleet.title))

    def _here(self, design: Design) -> Design:
        """It follows a design that came with it, or one here that is just the same. Any other is the fleet's own."""
        if not design.id.startswith(YARD):
            return design
        id, yard = design.id.removeprefix(YARD), Yard(self.store)
        with suppress(InputError):
            if id in self.designs.arrived:
                return yard.design(self.designs.arrived[id])
            if yard.design(id) == design:
                return design
        return replace(design, id="")

    def essence(self, item: Item) -> Any:
        """A design has another id in every store."""
        file = item.file or {}
        return file | {"design": [design | {"id": ""} for design in file.get("design", [])]}


class _Outcome(TypedDict, total=False):
    verdict: str
    stopped: bool
    error: str


class _LabRun(TypedDict):
    title: NotRequired[Annotated[str, Field(max_length=1000)]]
    asked: lab.Asked
    outcome: _Outcome | None
    report: NotRequired[str | None]


class _LabRuns(Carrier):
    copies = False

    def __init__(self, store: Store, yard: list[Carrier]) -> None:
        super().__init__(lab.KIND, store)
        self.yard = yard

    def claims(self, file: File) -> bool:
        """The first release exported only what was asked and the outcome."""
        return file.get("format") == LAB_FORMAT or file.keys() == {"asked", "outcome"}

    def version(self, file: File) -> int:
        return whole("the lab run's format version", file.get("version", 1), 1, self.kind.version)

    def to_file(self, document: Document) -> File:
        heading = {"format": LAB_FORMAT, "version": document.version, "title": document.usual_title}
        return heading | dict(document.body) | {"report": next(iter(document.parts), None)}

    def from_file(self, file: File) -> Content:
        self.version(file)
        try:
            run = validator(_LabRun).validate_python(file)
        except ValidationError as error:
            fault = error.errors()[0]
            raise in_words(fault, "the lab run", path_in_words(fault["loc"])) from None
        outcome, report = run["outcome"], run.get("report")
        if outcome is None:
            summary = "Not finished"
        elif summary := outcome.get("verdict"):
            report = report or f"<p>{escape(summary)}</p><p>This run was exported without its report.</p>"
        elif outcome.get("error"):
            summary = f"No result: {outcome['error']}"
        else:
            raise MalformedError("the lab run: its outcome has neither a verdict nor an error")
        body = {"asked": self._with_refs_here(file["asked"]), "outcome": outcome and file["outcome"] | outcome}
        return Content(run.get("title") or "An imported run", summary, body, [report] if report else [])

    def _with_refs_here(self, asked: Any) -> Any:
        """So that running it again picks the designs and fleets that came with it."""

        def here(ref: re.Match[str]) -> str:
            return next((f'"{YARD}{each.arrived[ref[1]]}"' for each in self.yard if ref[1] in each.arrived), ref[0])

        return json.loads(re.sub(rf'"{YARD}(\w+)"', here, json.dumps(asked)))

    def essence(self, item: Item) -> Any:
        """A finished run is known by its outcome, whenever it was begun."""
        file = item.file or {}
        finished = (file.get("outcome") or {}).get("verdict")
        return file.get("title"), file.get("outcome"), None if finished else item.begun
