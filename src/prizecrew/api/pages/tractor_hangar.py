"""The user's own tractor ships and crews, as they are stored."""

from prizecrew.api.pages.stored import Content, Json
from prizecrew.errors import whole
from prizecrew.tractor.ships import Crew, Target
from prizecrew.validation import checked

# The kinds that they are stored as, and the version of both.
SHIP, CREW, VERSION = "tractor_ship", "tractor_crew", 1
MAX_NAME = 60
FORMATS = {SHIP: "prizecrew tractor ship", CREW: "prizecrew tractor crew"}


def imported(kind: str, file: Json) -> Content:
    """From anyone's file."""
    whole("its format version", file.get("version"), 1, VERSION)
    name, fields = checked(str, file.get("name"), "name"), checked(Json, file.get("fields"), "fields")
    Target.read(fields) if kind == SHIP else checked(dict[str, Crew], fields)
    return Content(name, "", {"format": FORMATS[kind], "version": VERSION, "name": name, "fields": fields})
