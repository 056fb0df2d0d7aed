"""How each kind travels in files. Games need nothing special; the other kinds do."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from html import escape
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from prizecrew.api.pages import tractor_hangar
from prizecrew.api.pages.backups import Item
from prizecrew.api.pages.lab import Asked
from prizecrew.api.pages.scenarios import editing
from prizecrew.api.pages.stored import Content, Document, Json
from prizecrew.api.pages.yard import files
from prizecrew.api.pages.yard.yard import YARD, Yard
from prizecrew.app.jobs import summary
from prizecrew.app.kinds import DESIGN, FLEET, KINDS, LAB_RUN, SCENARIO, TRACTOR_CREW, TRACTOR_SHIP
from prizecrew.app.store import Store
from prizecrew.app.transfer import Carrier, Carriers
from prizecrew.errors import MalformedError, whole
from prizecrew.validation import checked

LAB_FORMAT = "prizecrew lab run"


def carriers(store: Store) -> Carriers:
    """Each comes after those that it may refer to."""
    names = files.FreeNames(store)
    designs = _Designs(DESIGN, store, names)
    fleets = _Fleets(FLEET, store, names, designs.arrived)
    scenarios = _Scenarios(SCENARIO, store)
    games = [Carrier(kind, store) for kind in KINDS.values() if kind.game]
    hangar = [_InHangar(kind, store) for kind in (TRACTOR_SHIP, TRACTOR_CREW)]
    runs = _LabRuns(LAB_RUN, store, [designs, fleets, scenarios])
    return {each.kind.name: each for each in (designs, fleets, scenarios, *games, *hangar, runs)}


def with_refs_here(yard: Iterable[Carrier], asked: Any) -> Any:
    """So that a lab question picks the designs, fleets and scenario that came with it."""
    arrived = {there: here for each in yard for there, here in each.arrived.items()}
    return json.loads(re.sub(rf'(?<="{YARD})\w+(?=")', lambda id: arrived.get(id[0], id[0]), json.dumps(asked)))


@dataclass
class _InYard(Carrier):
    """Its file is a ship or fleet file, as JSON."""

    copies = False

    names: files.FreeNames

    def freely_named(self, content: Content) -> Content:
        name = self.names.take(content.title)
        return replace(content, title=name, body=content.body | {"name": name})


class _Designs(_InYard):
    def claims(self, file: Json) -> bool:
        return file.get("format") == self.kind.version and "ships" not in file

    def from_file(self, file: Json) -> Content:
        return files.imported_design(file)

    def essence(self, item: Item) -> Any:
        return item.file


@dataclass
class _Fleets(_InYard):
    designs_arrived: dict[str, str]

    def claims(self, file: Json) -> bool:
        return file.get("format") == self.kind.version and "ships" in file

    def to_file(self, document: Document) -> Json:
        return files.fleet_file(Yard(self.store), document)

    def from_file(self, file: Json) -> Content:
        return files.imported_fleet(Yard(self.store), file, self.designs_arrived)

    def essence(self, item: Item) -> Any:
        """A design has another id in every store."""
        file = item.file or {}
        return file | {"design": [design | {"id": ""} for design in file.get("design", [])]}


class _InHangar(Carrier):
    """A tractor ship or crew."""

    copies = False

    def claims(self, file: Json) -> bool:
        return file.get("format") == tractor_hangar.FORMATS[self.kind.name]

    def from_file(self, file: Json) -> Content:
        return tractor_hangar.imported(self.kind.name, file)

    def freely_named(self, content: Content) -> Content:
        name = self._free_name(content.title, tractor_hangar.MAX_NAME)
        return replace(content, title=name, body=content.body | {"name": name})

    def essence(self, item: Item) -> Any:
        return item.file


class _Scenarios(Carrier):
    copies = False

    def claims(self, file: Json) -> bool:
        return file.get("format") == editing.FORMAT

    def to_file(self, document: Document) -> Json:
        return editing.to_file(document)

    def from_file(self, file: Json) -> Content:
        return editing.imported(file)

    def freely_named(self, content: Content) -> Content:
        name = self._free_name(content.title)
        return content if name == content.title else editing.renamed(editing.draft_of(content.body), name)

    def essence(self, item: Item) -> Any:
        return item.file


class _Outcome(TypedDict, total=False):
    verdict: str
    stopped: bool
    error: str


class _LabRun(TypedDict):
    title: NotRequired[Annotated[str, Field(max_length=1000)]]
    asked: Asked
    outcome: _Outcome | None
    report: NotRequired[str | None]


@dataclass
class _LabRuns(Carrier):
    copies = False
    yard: list[Carrier]

    def claims(self, file: Json) -> bool:
        """The first release exported only what was asked and the outcome."""
        return file.get("format") == LAB_FORMAT or file.keys() == {"asked", "outcome"}

    def version(self, file: Json) -> int:
        return whole("the lab run's format version", file.get("version", 1), 1, self.kind.version)

    def to_file(self, document: Document) -> Json:
        heading = {"format": LAB_FORMAT, "version": document.version, "title": document.usual_title}
        return heading | dict(document.body) | {"report": next(iter(document.parts), None)}

    def from_file(self, file: Json) -> Content:
        self.version(file)
        run = checked(_LabRun, file, "the lab run")
        outcome, report = run["outcome"], run.get("report")
        if outcome and (verdict := outcome.get("verdict")):
            report = report or f"<p>{escape(verdict)}</p><p>This run was exported without its report.</p>"
        elif outcome is not None and not outcome.get("error"):
            raise MalformedError("the lab run: its outcome has neither a verdict nor an error")
        body = {"asked": with_refs_here(self.yard, file["asked"]), "outcome": outcome and file["outcome"] | outcome}
        return Content(run.get("title") or "An imported run", summary(outcome), body, [report] if report else [])

    def essence(self, item: Item) -> Any:
        """A finished run is known by its outcome, whenever it was begun."""
        file = item.file or {}
        finished = (file.get("outcome") or {}).get("verdict")
        return file.get("title"), file.get("outcome"), None if finished else item.begun
