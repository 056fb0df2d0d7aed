"""Typed text, in which the user's own designs and fleets can be named beside the catalogue's."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress

from prizecrew.api.pages.stored import Entry
from prizecrew.api.pages.yard.yard import DESIGN, YARD, Yard
from prizecrew.errors import AmbiguousError, InputError, MalformedError, quoted
from prizecrew.formats.notices import Notify
from prizecrew.formats.ships import parse_budget, parse_fleet
from prizecrew.fullthrust.designs.catalogue import design_named, find_faction, ravager_named
from prizecrew.fullthrust.designs.design import MAX_NAME, Design, Fleet
from prizecrew.fullthrust.designs.fleet_record import own_first
from prizecrew.fullthrust.designs.notation import plain, singulars
from prizecrew.fullthrust.options import Options


class TwoMeaningsError(AmbiguousError):
    """A name of the user's that is also a list or a budget. `meanings` lets a page offer the two."""

    meanings: dict[str, str | bool]


def _two_meanings(typed: str, entry: Entry, other: Fleet, *, whole: bool) -> TwoMeaningsError:
    """`whole` says that there is no more to the text."""
    yours, otherwise = f"your {entry.kind} {entry.title}", _told(typed, other)
    error = TwoMeaningsError(f"{quoted(typed)} could be {yours}, or {otherwise}; for yours, pick it from the menu")
    error.meanings = {"yours": yours, "other": otherwise, "ref": YARD + entry.id, "whole": whole}
    return error


class Names:
    """Reads text. No file is opened, and no design is checked. A scenario's `own` designs hide the yard's namesakes."""

    def __init__(self, yard: Yard, rules: Options, own: Sequence[Design] = ()) -> None:
        self.yard, self.rules, self.own = yard, rules, tuple(own)
        hidden = {plain(design.name) for design in own}
        self.entries = {name: entry for name, entry in yard.entries.items() if name not in hidden}

    def read(self, text: str, notify: Notify, *, not_yours: bool = False) -> tuple[Fleet, str]:
        """The fleet, and the text again if it was read as a budget.

        Text with two meanings is refused, unless the user has said that it is `not_yours`.
        """
        if named := len(text) <= 2 * MAX_NAME and self.entries.get(plain(text)):
            yours, other = self.yard.ships(YARD + named.id), self._other_meaning(text, named)
            if other is None or (other.ships == yours.ships and not parse_budget(text)):
                return yours, ""
            if not not_yours:
                raise _two_meanings(text.strip(), named, other, whole=True)
        rivals = self._rivals(text)
        fleet = self._parse(text, [*rivals, named] if named else rivals, notify)
        # A file may bring a design of its own by that name.
        brought = {plain(design.name) for design in set(fleet.designs)}
        for entry, other in rivals.items():
            if not not_yours and plain(entry.title) not in brought:
                raise _two_meanings(entry.title, entry, other, whole=False)
        return fleet, text.strip() if parse_budget(text) else ""

    def _rivals(self, text: str) -> dict[Entry, Fleet]:
        """The designs named in the text whose names also mean something else, such as "Troll - Reborn"."""
        typed, found = _spelling(text), {}
        for entry in self.entries.values():
            name = _spelling(entry.title)
            named = entry.kind == DESIGN and name in typed
            if named and re.search(rf"(?<!\w){re.escape(name)}(e?s)?(?!\w)", typed):
                found[entry] = self._other_meaning(entry.title, entry)
        return {entry: other for entry, other in found.items() if other}

    def _other_meaning(self, text: str, entry: Entry) -> Fleet | None:
        """There is none for a name that the user had before the catalogue did."""
        if not (design_named(entry.title) or ravager_named(entry.title)):
            with suppress(InputError):
                return self._parse(text, [entry], lambda notice: None)
        return None

    def _parse(self, text: str, without: Collection[Entry], notify: Notify) -> Fleet:
        def yours(key: str) -> Design | None:
            entry = self.entries.get(key)
            return self.yard.design(entry.id) if entry and entry.kind == DESIGN and entry not in without else None

        def find(name: str) -> Design | None:
            own, listed = next(filter(None, map(yours, singulars(name))), None), design_named(name)
            return own if own and listed in (None, design_named(own.name)) else listed

        listed = (self.entries.get(plain(part)) for part in re.split("[,;\n]", text))
        fleet = next((each for each in listed if each and each.kind != DESIGN), None)
        try:
            read = parse_fleet(text, "", self.rules, own_first(self.own, find), notify)
            if fleet and fleet not in without and (ravager_named(fleet.title) or find(fleet.title)) in read.designs:
                raise MalformedError(f"{quoted(fleet.title)} is also a class of ship; for that, give it a count")
            return read
        except MalformedError as error:
            if fleet:
                raise MalformedError(f"{error}. To add your fleet {fleet.title}, pick it from the menu") from None
            raise


def _spelling(text: str) -> str:
    """Phones change dashes and spaces as people type."""
    return re.sub("[\u2013\u2014]", "-", " ".join(text.casefold().split()))


def budget_in_words(text: str) -> str:
    """It is "" for any text but a budget."""
    budget = parse_budget(text)
    return f"a budget of {budget[1]:,} {find_faction(budget[0])} points" if budget else ""


def _told(text: str, fleet: Fleet) -> str:
    if budget := budget_in_words(text):
        return budget
    if len(fleet) > 1:
        return f"the list {fleet}"
    ship = fleet.ships[0]
    return f"one {ship.design.name} named {ship.name}" if ship.name else f"one {ship}"
