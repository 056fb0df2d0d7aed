"""The user's own tractor ships and crews, as they are stored."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from prizecrew.api.pages.stored import TRACTOR_CREW_KIND, TRACTOR_SHIP_KIND, Content, Json
from prizecrew.api.tractor import Crew, Ship
from prizecrew.errors import MalformedError, whole
from prizecrew.formats.tractor import read_fields
from prizecrew.tractor.hangar import Hangar as Hangar
from prizecrew.tractor.hangar import plain_name as plain_name
from prizecrew.tractor.model import Model, tidy_keys
from prizecrew.tractor.notation import find as find
from prizecrew.tractor.scenario import Scenario, without_usual_side
from prizecrew.tractor.ships import MAX_NAME as MAX_NAME
from prizecrew.tractor.ships import POSTS, Name, with_crew
from prizecrew.validation import checked
from prizecrew.views import tractor as views

# The kinds that they are stored as, and the version of both.
SHIP, CREW, VERSION = TRACTOR_SHIP_KIND, TRACTOR_CREW_KIND, 1
FORMATS = {SHIP: "prizecrew tractor ship", CREW: "prizecrew tractor crew"}
NOUNS = {SHIP: "ship", CREW: "crew"}


class SavedCrew(Model):
    name: Name
    pilot: Crew | None = None
    engineer: Crew | None = None
    navigator: Crew | None = None
    gunner: Crew | None = None

    @classmethod
    def _expand(cls, given: Any, hangar: Hangar) -> Any:
        return with_crew(given, hangar) if isinstance(given, dict) else given


def content(kind: str, given: object, hangar: Hangar | None = None) -> Content:
    """From a user's fields. The snare that a ship starts a scene in is no part of it."""
    if kind == SHIP:
        ship = Ship.read(given, hangar=hangar).but(snared=False, snared_by=None, snare_penalty=None)
        fields, summary = ship.written(), views.saved_ship(ship)
    else:
        crew = SavedCrew.read(given, hangar=hangar)
        if not (posts := {post: member for post in POSTS if (member := getattr(crew, post))}):
            raise MalformedError(f"{crew.name} has nobody in it; give a pilot, an engineer, a navigator or a gunner")
        fields, summary = crew.model_dump(mode="json", exclude_defaults=True), views.saved_crew(posts)
    name = fields.pop("name")
    return Content(name, summary, {"format": FORMATS[kind], "version": VERSION, "name": name, "fields": fields})


def imported(kind: str, file: Json) -> Content:
    """From anyone's file."""
    whole("its format version", file.get("version"), 1, VERSION)
    return content(kind, checked(Json, file.get("fields"), "fields") | {"name": file.get("name")})


def mended(kind: str, fields: Json) -> Json:
    """S-14: with its Power, its plant, its wounds and its people's Bennies as new."""
    healed = {post: Crew.read(fields[post]).but(wounds=0, bennies_left=None) for post in POSTS if post in fields}
    return fields | healed | ({"plant": None, "drain": 0, "rerouted": False, "wounds": 0} if kind == SHIP else {})


class _WithCrews(Hangar):
    """A file's ships may name its own crews."""

    def __init__(self, hangar: Hangar, crews: list[Content]) -> None:
        self._hangar, self._crews = hangar, {each.title: each.body["fields"] for each in crews}

    @property
    def ships(self) -> Mapping[str, Json]:
        return self._hangar.ships

    @property
    def crews(self) -> Mapping[str, Json]:
        return {**self._hangar.crews, **self._crews}


def in_file(path: str | Path, hangar: Hangar) -> list[tuple[str, Content]]:
    """Each with its kind. The file is an encounter's, with any `[[crew]]` too, or else the fields of one ship."""
    fields = tidy_keys(read_fields(path))
    if fields.keys() & {"beams", "size", "power", "preset"}:
        fields = {"ship": fields}
    listed = fields.pop("crew", [])
    try:
        crews = [content(CREW, crew, hangar) for crew in (listed if isinstance(listed, list) else [listed])]
    except MalformedError as error:
        raise MalformedError(f"{path}: crew: {error}") from None
    ships = Scenario.read(fields, str(path), _WithCrews(hangar, crews)).ships if fields or not crews else ()
    return [*((CREW, crew) for crew in crews), *((SHIP, content(SHIP, without_usual_side(it))) for it in ships)]
