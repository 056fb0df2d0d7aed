"""The ships in an ftGameViewer game: those in its starting position, and those that its commands place."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from prizecrew.errors import MalformedError
from prizecrew.formats.entries import Entry, entries_in, entry_of, text_in

MAX_COMMANDS = 100_000


def is_game(data: object) -> bool:
    """A player's file of proposed commands has no starting position."""
    return isinstance(data, Mapping) and ("initialState" in data or isinstance(data.get("commands"), list))


def fleets_in(game: Entry) -> list[dict[str, Any]]:
    """Each player's ships as an ftLibShip fleet. A ship that changed hands stays with its first owner."""
    start = entry_of(game.get("initialState") or {}, "initialState")
    ships = [each for each in entries_in(start, "objects", MAX_COMMANDS) if each.get("objType") == "ship"]
    ships += [each for each in entries_in(game, "commands", MAX_COMMANDS) if each.get("name") == "placeShip"]
    if not ships:
        raise MalformedError("it is an ftGameViewer game in which no ship has been placed")
    owned = defaultdict(list)
    for ship in ships:
        design = entry_of(ship.get("object"), f"the object of {text_in(ship, 'id', 'a ship')}")
        entry_of(design.get("hull"), f"the hull of {text_in(ship, 'id', 'a ship')}")
        owned[text_in(ship, "owner") or text_in(game, "name")].append(ship)
    return [{"name": owner, "ships": fleet} for owner, fleet in owned.items()]
