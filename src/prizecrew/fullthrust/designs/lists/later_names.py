"""The Ravagers' and Phalons' names, which players also give to ships and fleets: "Gargoyle (Raider)"."""

from collections.abc import Callable
from contextlib import suppress

from prizecrew.errors import InputError, quoted
from prizecrew.fullthrust.designs.catalogue import Finder, gives_way, ravager_named
from prizecrew.fullthrust.designs.design import Design, Fleet

Notify = Callable[[str], None]


def read_with_fewest_names(read: Callable[[Finder, Notify], Fleet], find: Finder, notify: Notify) -> Fleet:
    """They are classes only in a list that cannot be read without them."""
    withheld: list[str] = []

    def every(name: str) -> Design | None:
        return find(name) or ravager_named(name)

    def fewest(name: str) -> Design | None:
        if (design := every(name)) and gives_way(design):
            withheld.append(name)
            return None
        return design

    notices: list[str] = []
    try:
        fleet = read(fewest, notices.append)
    except InputError:
        if not withheld:
            raise
        return read(every, notify)
    with suppress(InputError):
        if withheld and (other := read(every, lambda notice: None)).designs != fleet.designs:
            notices.append(f"no Ravager or Phalon class was read in it; for those, write it as {quoted(other)}")
    for notice in notices:
        notify(notice)
    return fleet
