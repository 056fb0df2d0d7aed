"""Where a user's own ships and crews are looked up by name."""

from collections.abc import Mapping
from typing import Any

from prizecrew.errors import MalformedError, quoted
from prizecrew.tractor.notation import find

Fields = dict[str, Any]


class Hangar:
    """This one is empty. A ship is its fields, and a crew is a table of posts."""

    @property
    def ships(self) -> Mapping[str, Fields]:
        return {}

    @property
    def crews(self) -> Mapping[str, Fields]:
        return {}

    def has_ship(self, name: object) -> bool:
        return plain_name(name) in map(plain_name, self.ships)

    def ship(self, name: object) -> Fields:
        return _found("ship", name, self.ships)

    def crew(self, name: object) -> Fields:
        return _found("crew", name, self.crews)

    def person(self, name: object) -> Fields | None:
        """A named member of a saved crew, or else of a saved ship."""
        members = (each for table in (*self.crews.values(), *self.ships.values()) for each in table.values())
        people = (each for each in members if isinstance(each, dict) and each.get("name"))
        return next((dict(each) for each in people if plain_name(each["name"]) == plain_name(name)), None)


def plain_name(name: object) -> str:
    return " ".join(str(name).split()).casefold()


def _found(what: str, name: object, saved: Mapping[str, Fields]) -> Fields:
    if not saved:
        raise MalformedError(f"there is no saved {what} {quoted(name)}, nor any other")
    return dict(list(saved.values())[find(f"saved {what}", name, saved)])
