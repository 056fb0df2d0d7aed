"""Open any saved game, whichever page or command it came from."""

from importlib import import_module
from pathlib import Path
from typing import Any

from prizecrew.errors import MalformedError
from prizecrew.formats.saved import read_saved
from prizecrew.fullthrust.designs.place import at

# By a file's "format": the module of `api` and the class whose `from_json` opens it.
_OPENERS = {
    "prizecrew battle": ("games", "Game"),
    "prizecrew companion game": ("companion", "Companion"),
    "prizecrew tractor encounter": ("tractor", "Encounter"),
}


def load(path: str | Path) -> Any:
    """The game, ready to go on. It prints as its story so far, and its `summary()` is plain data."""
    data = read_saved(path)
    if not isinstance(data, dict) or str(data.get("format")) not in _OPENERS:
        raise MalformedError(f"{path}: not a game saved by Prize Crew; for a ship or a fleet, try `prizecrew sheet`")
    module, name = _OPENERS[data["format"]]
    with at(str(path)):
        return getattr(import_module(f"prizecrew.api.{module}"), name).from_json(data)
