"""The lab's form: from what was asked to a call of `playtest`, `compare`, `price` or a search."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, FiniteFloat

from prizecrew.api.balances import WITHIN
from prizecrew.api.battles import engagement
from prizecrew.api.effects import require_effect, require_effective
from prizecrew.api.matchups import PRICE_RANGE
from prizecrew.api.pages.lab_searches import EvenWanted, FixesWanted, ShipsWanted
from prizecrew.api.pages.stored import Document, Shelf
from prizecrew.api.pages.yard.boxes import Box, Pick, Reading, Ref, Rules, Terms, both_sides
from prizecrew.api.pages.yard.yard import YARD, Yard
from prizecrew.errors import IllegalError, LimitError, unknown
from prizecrew.formats.checks import number
from prizecrew.formats.ships import parse_budget
from prizecrew.fullthrust.captains.roster import CAPTAINS
from prizecrew.fullthrust.designs.catalogue import design_named, find_faction
from prizecrew.fullthrust.designs.construction import fleet_points
from prizecrew.fullthrust.designs.design import Design, Fleet
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, PUBLISHED
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.views.words import capital, count

# Of a stored run. Version 1 has text in place of each box, and a design's name in place of its ref.
VERSION = 2
MAX_SHIPS = 60
LONGEST_LIST_IN_TITLE = 60
# For each sort of run, what may be asked for as `within`: in win rate, or for a price in list prices.
PRECISIONS = {
    "playtest": (0.05, 0.02, 0.01, 0.0025),
    "compare": (0.05, 0.02, 0.01, 0.005),
    "price": (0.3, 0.15, 0.05),
    "balance": (0.2, WITHIN, 0.05),
    "ship_search": (0.05, 0.02, 0.01),
    "even": (0.05, 0.02, 0.01),
}


class Change(BaseModel):
    """What a comparison changes. Only the fields of its `sort` are read."""

    sort: Literal["refit", "fleet", "rules", "price", "captain"] = "refit"
    old: str = "emp_battery"
    new: str = "beam"
    fleet: Box = Box()
    rules: Rules = Rules()
    # As it was typed, if that is no number.
    times: Annotated[FiniteFloat | str, Field(union_mode="left_to_right")] = 0.5
    captain: str = "pirate"


class Asked(Terms):
    run: Literal["playtest", "compare", "price", "balance", "ship_search", "even"]
    within: float
    fleets: tuple[Box, Box] = (Box(), Box())
    redraw: bool = False
    checks: bool = True
    captains: tuple[str, str] = ("veteran", "veteran")
    seed: Annotated[int, Field(ge=0, lt=2**53)] | None = None
    change: Change = Change()
    # The name of a kind of system, or a design's ref.
    subject: Ref = "emp_battery"
    balance: FixesWanted = FixesWanted()
    ship_search: ShipsWanted = ShipsWanted()
    even: EvenWanted = EvenWanted()


def _require_small(*fleets: Fleet) -> None:
    if (ships := max(map(len, fleets))) > MAX_SHIPS:
        raise LimitError(f"a fleet in the lab has at most {MAX_SHIPS} ships here, not {ships}")


def _for_lab(reading: Reading) -> Fleet | str:
    """A budget stays one, to be spent afresh."""
    _require_small(reading.fleet)
    return reading.budget or reading.fleet


def _in_title(reading: Reading) -> str:
    fleet = reading.fleet
    if budget := parse_budget(reading.budget):
        return f"{budget[1]:,} {find_faction(budget[0])} points"
    if fleet.name or len(set(fleet.ships)) == 1 or len(str(fleet)) <= LONGEST_LIST_IN_TITLE:
        return fleet.name or str(fleet)
    return f"{fleet.title} ({count(len(fleet), 'ship')})"


def subject_of(store: Shelf, subject: str, rules: Options) -> tuple[str, str | Design]:
    """In words, and for the lab."""
    if kind := rules.kinds.get(subject):
        require_effect(kind)
        return f"the {kind.label}", kind.name
    design = Box(picks=[Pick(ref=subject)]).to_play(Yard(store), rules).fleet.designs[0]
    require_effective(design, rules)
    return design.name, design


def _ship_search(store: Shelf, asked: Asked, rules: Options, given: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    given |= asked.ship_search.arguments(rules)
    title, enemy = f"Ships of {given['points']:,} points", asked.ship_search.enemy(store, rules, given["scenario"])
    if not enemy:
        return title, given
    if (copies := fleet_points(enemy.fleet, rules.kinds) // given["points"]) > MAX_SHIPS:
        raise LimitError(
            f"it would take {copies} such ships to match this enemy, and a fleet here has at most {MAX_SHIPS}"
        )
    return f"{title} against {_in_title(enemy)}", given | {"against": _for_lab(enemy), "redraw": asked.redraw}


def call(store: Shelf, asked: Asked) -> tuple[str, dict[str, Any]]:
    """A title, and the arguments of the run."""
    if asked.within not in PRECISIONS[asked.run]:
        raise unknown("precision", asked.within, map(str, PRECISIONS[asked.run]))
    terms, chosen = asked.read_terms(store)
    rules, change = chosen.over(terms.options), asked.change
    given: dict[str, Any] = {"scenario": terms, "options": chosen} | asked.model_dump(
        include={"within", "seed", "captains"}
    )
    if asked.run == "price":
        name, subject = subject_of(store, asked.subject, rules)
        return f"The price of {name}", given | {"subject": subject}
    if asked.run == "balance":
        label, arguments = asked.balance.arguments(given)
        return f"Fair rules for the {label}", given | arguments
    if asked.run == "ship_search":
        return _ship_search(store, asked, rules, given)
    sides = both_sides(store, asked.fleets, chosen, terms)
    _require_small(*engagement(sides[0].fleet, sides[1].fleet, scenario=terms, options=chosen).forces)
    if asked.run == "even":
        given |= {"first": sides[0].fleet, "second": sides[1].fleet}
        return f"Making {terms.name} even", given | asked.even.arguments(given)
    given |= {"first": _for_lab(sides[0]), "second": _for_lab(sides[1]), "redraw": asked.redraw}
    title = " against ".join(map(_in_title, sides))
    if asked.scenario.startswith(YARD) or any(role.others or role.objectives for role in terms.sides):
        title = terms.name
    if asked.run == "playtest":
        return title, given | {"checks": asked.checks}
    match change.sort:
        case "refit":
            given["refit"] = (change.old, change.new)
        case "fleet":
            with at("in place of the first fleet"):
                given["with_fleet"] = _for_lab(change.fleet.to_play(Yard(store), rules, terms.designs))
        case "rules":
            given["with_options"] = change.rules.read()
        case "price":
            if not any(side.budget for side in sides):
                raise IllegalError("a price changes only what a budget buys; give a side one, such as orc:1000")
            given["with_price"] = {change.old: number("the multiple of its list price", change.times, *PRICE_RANGE)}
        case "captain":
            given["with_captains"] = change.captain
    return f"{title}, with a change of {change.sort.replace('refit', 'weapon')}", given


def as_asked(store: Shelf, document: Document) -> Asked:
    """The form as it was filled in."""
    asked = Asked.model_validate(document.body["asked"])
    if asked.subject not in PUBLISHED and not asked.subject.startswith(YARD):
        yours, stock = Yard(store).entries.get(plain(asked.subject)), design_named(asked.subject)
        asked.subject = YARD + yours.id if yours else stock.id if stock else asked.subject
    return asked


def as_run(store: Shelf, document: Document) -> Asked:
    """With the seed that it was given, if none was chosen, so that it gives the same figures again."""
    asked, result = as_asked(store, document), (document.body["outcome"] or {}).get("result")
    seed = result.get("seed") if isinstance(result, dict) else None
    return asked.model_copy(update={"seed": seed}) if isinstance(seed, int) and 0 <= seed < 2**53 else asked


def weapons(rules: Options = DEFAULTS) -> list[list[str]]:
    """Those that can be priced or swapped, each with its label."""
    kinds = [kind for kind in rules.kinds.values() if kind.has_effect and kind.name not in BUILT_IN_NAMES]
    return [[kind.name, capital(kind.label)] for kind in kinds if kind.fires or kind.launches != "none"]


@cache
def choices() -> dict[str, Any]:
    return {"captains": list(CAPTAINS), "precisions": PRECISIONS, "weapons": weapons()}
