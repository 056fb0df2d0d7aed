"""What a fleet box and the rules picker send, and the one reading of it that is both shown and played."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Annotated, Any

from pydantic import BaseModel, Field, model_validator

from prizecrew.api import lookup, shipyard
from prizecrew.api.pages.stored import Json, MissingError, Shelf, StaleError
from prizecrew.api.pages.yard import house
from prizecrew.api.pages.yard.names import Names, TwoMeaningsError, budget_in_words
from prizecrew.api.pages.yard.yard import Yard, summary
from prizecrew.errors import InputError, MalformedError, whole
from prizecrew.formats.ships import SeveralFleetsError, parse_budget, parse_fleet
from prizecrew.fullthrust.designs.design import MAX_FLEET, Design, Fleet, FleetShip, add_ships
from prizecrew.fullthrust.designs.fleet_record import fleet_to_record
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.scenario import MEETING, Scenario

Ref = Annotated[str, Field(max_length=100)]


class Rules(BaseModel):
    """The options that were chosen, over the text of a house rules file."""

    options: dict[str, str | int | bool] = {}
    house: str = ""

    def read(self) -> Options:
        rules = house.read_rules(self.house)
        for name, value in self.options.items():
            try:
                rules = rules.but(**Options.parse({name: value}).chosen)
            except InputError as error:
                # The form shows an option's label, and never its key.
                raise type(error)(str(error).replace(f" ({name})", "")) from None
        return rules


class Terms(BaseModel):
    scenario: Ref = "meeting"
    rules: Rules = Rules()

    def read_terms(self, store: Shelf) -> tuple[Scenario, Options]:
        """With the options that were chosen, which lie over the scenario's own."""
        return Yard(store).scenario(self.scenario), self.rules.read()

    def in_force(self, store: Shelf) -> Options:
        scenario, chosen = self.read_terms(store)
        return chosen.over(scenario.options)


class Pick(BaseModel):
    """From a menu. `ref` is one that the yard knows, or a budget."""

    ref: Ref
    count: int = 1


@dataclass(frozen=True)
class Reading:
    """`budget` is the text of the budget that bought the whole fleet, if one did."""

    fleet: Fleet
    notices: list[str]
    budget: str
    mark: str


class Box(BaseModel):
    """Typed ships, then picked ones. Bare text stands for a box with no picks."""

    text: str = ""
    picks: Annotated[list[Pick], Field(max_length=MAX_FLEET)] = []
    # Where the text could be a name of the user's or something else, it is the something else.
    not_yours: bool = False
    # The mark of the reading that the page showed.
    seen: Annotated[str, Field(exclude=True)] = ""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        return {"text": given} if isinstance(given, str) else given

    @property
    def empty(self) -> bool:
        return not (self.text.strip() or self.picks)

    def read(self, yard: Yard, rules: Options | None, typed_under: str = "", own: Sequence[Design] = ()) -> Reading:
        """The designs need not be legal. Text may name a scenario's `own`.

        With no `rules`, as in the shipyard, each design keeps its own, and a new one takes the text `typed_under`.
        """
        if self.empty:
            raise MalformedError("it has no ships; pick some, or type a list such as 'troll, 2 gargoyle'")
        notices: list[str] = []
        parts: list[tuple[Fleet, str]] = []
        known = rules or house.read_rules(typed_under)
        if self.text.strip():
            parts.append(Names(yard, known, own).read(self.text, notices.append, not_yours=self.not_yours))
        ships: list[FleetShip] = [ship for typed, _ in parts for ship in typed.ships]
        title = next((typed.name for typed, budget in parts if not budget), "")
        for pick in self.picks:
            parts += [_picked(yard, pick.ref, known)] * whole("a count of ships", pick.count, 1, MAX_FLEET)
            add_ships(ships, list(parts[-1][0].ships) * pick.count)
        fleet, budget = parts[0] if len(parts) == 1 else (Fleet(tuple(ships), title), "")
        if rules is None:
            fleet = fleet.with_designs(
                lambda each: each if yard.holds(each) or house.house_of(each) else house.under(each, typed_under)
            )
        known = rules or house.rules_of(fleet)
        notices += house.clashes(fleet, known)
        mark = sha256(json.dumps([fleet_to_record(fleet, known.kinds), notices]).encode()).hexdigest()[:16]
        if self.seen not in ("", mark):
            raise StaleError("something in it has changed since it was shown; look it over, and try again")
        return Reading(fleet, notices, budget, mark)

    def to_play(self, yard: Yard, rules: Options, own: Sequence[Design] = ()) -> Reading:
        reading = self.read(yard, rules, own=own)
        lookup.fleet(reading.fleet, rules)
        return replace(reading, fleet=reading.fleet.with_designs(lambda design: house.under(design, "")))


def _picked(yard: Yard, ref: str, rules: Options) -> tuple[Fleet, str]:
    if parse_budget(ref):
        return parse_fleet(ref, "", rules), ref
    try:
        return yard.ships(ref), ""
    except MissingError:
        raise MalformedError("something that was picked has since been deleted from the shipyard; remove it") from None


class Shown(Box, Terms):
    """A box as it is being filled in. One in the shipyard has no `rules`, and may have `house` as `New` does."""

    house: str = ""


def describe(store: Shelf, box: Shown) -> Json:
    """What a box comes to, or else the things that its text could mean."""
    scenario, chosen = box.read_terms(store)
    rules = chosen.over(scenario.options) if box.model_fields_set & {"rules", "scenario"} else None
    try:
        read = box.read(Yard(store), rules, box.house, scenario.designs)
    except house.NeedsRulesError as error:
        return {"error": str(error), "house": error.house}
    except TwoMeaningsError as error:
        return {"error": str(error), "meanings": error.meanings}
    except SeveralFleetsError as error:
        return {"error": str(error), "fleets": error.names}
    checked = shipyard.check(read.fleet, rules or house.rules_of(read.fleet))
    # A design's rules are wanted where they only differ, too.
    wanting = (each for each in dict.fromkeys(read.fleet.designs) if rules and house.clashes(Fleet.of(each), rules))
    return {
        "house": next(map(house.house_of, wanting), ""),
        "name": budget_in_words(read.budget) or read.fleet.name,
        "summary": summary(checked),
        "ships": str(read.fleet),
        "notices": read.notices,
        "errors": checked.errors,
        "warnings": checked.warnings,
        "mark": read.mark,
    }


def both_sides(store: Shelf, boxes: Sequence[Box], chosen: Options, scenario: Scenario = MEETING) -> list[Reading]:
    """Two legal fleets. The scenario's own stands for a box that is left out, and keeps its role's name."""
    yard, readings = Yard(store), []
    for place, given, role in zip(("first fleet", "second fleet"), boxes, scenario.sides, strict=True):
        box = Box(text=role.fleet, not_yours=True) if given.empty and not given.seen else given
        with at(place):
            reading = box.to_play(yard, chosen.over(scenario.options), scenario.designs)
        if box.text.strip() == role.fleet and not (box.picks or reading.fleet.name):
            reading = replace(reading, fleet=replace(reading.fleet, name=role.name))
        readings.append(reading)
    return readings
