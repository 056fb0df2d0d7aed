"""A battle's result, and writing it back to the rosters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from prizecrew.campaign.books import Class, Name, Vessel
from prizecrew.campaign.economy import Count
from prizecrew.campaign.week import Week, campaign_of, class_of
from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.condition import UNDAMAGED, Condition
from prizecrew.fullthrust.designs.condition_record import require_fit
from prizecrew.fullthrust.designs.design import MAX_FLEET, MAX_NAME, FleetShip
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.ship import DESTROYED, HULK, PRIZE, Ship, somebody
from prizecrew.fullthrust.systems.outfit import condition_of
from prizecrew.words import count, series

Side = Literal[0, 1]
End = Literal["afloat", "destroyed", "taken", "retaken", "hulk"]
_LOSSES = {"destroyed": "lost with all hands", "taken": "taken by the enemy", "hulk": "left dead in space"}


@dataclass(frozen=True)
class Fate:
    """A roster's ship has its `id`. Any other has a `design` and a `condition` only if it may become a prize."""

    name: Name
    side: Side
    end: End = "afloat"
    id: int | None = None
    battles: Count = 0
    condition: Condition = UNDAMAGED
    design: Class | None = None


@dataclass(frozen=True)
class Result:
    sides: tuple[str, str]
    turns: Count
    fates: Annotated[tuple[Fate, ...], Field(max_length=2 * MAX_FLEET)]
    winner: Side | None = None
    holds_field: Side | None = None


def enrolled(week: Week, listed: Sequence[FleetShip]) -> list[Vessel | None]:
    """The campaign's ship that each of a battle's is. Each must be as it was when the battle began."""
    ships, found = {week.tag(ship): ship for ship in week.books.ships}, list[Vessel | None]()
    for each in listed:
        if not (ship := ships.get(each.tag)) and campaign_of(each.tag) == week.setting.id:
            raise IllegalError(
                f"this battle has been written back already, or {each.name} has since fought another or left the roster"
            )
        if ship and (ship.condition, ship.design.systems) != (each.condition, each.design.systems):
            raise IllegalError(f"{ship.name} has been repaired or changed since this battle began; undo that first")
        found.append(ship)
    if not any(found):
        raise IllegalError("no ship in this battle came from this campaign's rosters")
    return found


def result_of(battle: Battle, ours: Sequence[Vessel | None], agreed: Side | None = None) -> Result:
    """A game that was called off has no winner, unless the players have `agreed` who holds the field."""
    fates = []
    winner, holder = (_side(battle.winner), _side(battle.holds_field)) if battle.over else (agreed, agreed)
    for ship, vessel in zip(battle.ships, ours, strict=True):
        end, name = _end(ship, holder), ship.name[-MAX_NAME:]
        side: Side = 1 if ship.side else 0
        kept = end in ("taken", "hulk") or (vessel and end != "destroyed")
        marks = condition_of(ship, battle) if kept else UNDAMAGED
        if vessel:
            fates.append(Fate(vessel.name, side, end, vessel.id, vessel.battles, marks))
        else:
            fates.append(Fate(name, side, end, None, 0, marks, ship.blueprint.design if kept else None))
    names = battle.sides[0].name, battle.sides[1].name
    return Result(names, battle.turn, tuple(fates), winner, holder)


def _side(index: int) -> Side | None:
    return None if somebody(index) is None else 1 if index else 0


def _end(ship: Ship, holder: Side | None) -> End:
    """CAMP-5, TOW-4: a prize is her captor's, unless she is still there when her own side holds the field."""
    if ship.status == DESTROYED or ship.hull_left < 1:
        return "destroyed"
    if ship.status == PRIZE:
        return "retaken" if holder == ship.side and not ship.taken_away else "taken"
    return "hulk" if ship.status == HULK else "afloat"


def verify(week: Week, result: Result) -> None:
    """Of a result that may have come from anyone's file."""
    ids = [fate.id for fate in result.fates if fate.id is not None]
    if not ids or len(set(ids)) < len(ids):
        raise IllegalError("a battle needs ships from the rosters, and each only once")
    for fate in result.fates:
        ship = None if fate.id is None else week.ship(fate.id)
        if ship and not (ship.serves and ship.battles == fate.battles):
            raise IllegalError(
                f"{ship.name} cannot have fought this battle: she has fought since, or is not in service"
            )
        if design := ship.design if ship else fate.design:
            with at(fate.name):
                require_fit(fate.condition, design, week.setting.options.kinds)


def write_back(week: Week, result: Result, told: str = "") -> None:
    ours = [None if fate.id is None else week.ship(fate.id) for fate in result.fates]
    pairs = list(zip(result.fates, ours, strict=True))
    fleets = [next((ship.fleet for fate, ship in pairs if ship and fate.side == side), "") for side in (0, 1)]
    week.books.battles += 1
    week.note("battle", told or _told(result), [ship for ship in ours if ship])
    for fate, ship in pairs:
        if ship and fate.end != "destroyed":
            _scar(week, ship, fate)
    lost: dict[str, list[Vessel]] = {}
    for fate, ship in pairs:
        keeper = result.holds_field if fate.end == "hulk" else 1 - fate.side if fate.end == "taken" else None
        captors = [each for its, each in pairs if each and its.side == keeper and its.end == "afloat"]
        if keeper is not None and fleets[keeper] and (ship or fate.design):
            _take(week, fate, ship, fleets[keeper], captors)
        elif ship and fate.end in _LOSSES:
            lost.setdefault(fate.end, []).append(ship)
    for end, ships in lost.items():
        when = "" if ships[1:] else f", in her {_nth(ships[0].battles + (end == 'destroyed'))} battle"
        names = series(ship.name for ship in ships)
        week.strike_off(ships, "loss", f"{names} {'are' if ships[1:] else 'is'} {_LOSSES[end]}{when}.")


def _scar(week: Week, ship: Vessel, fate: Fate) -> None:
    crew, boxes = ship.crew, fate.condition.hull_lost - ship.condition.hull_lost
    ship.condition, ship.battles, ship.sailed, ship.docked = fate.condition, ship.battles + 1, True, False
    news = {
        "is boarded, and won back": fate.end == "retaken",
        f"loses {count(boxes, 'hull box', 'hull boxes')}": boxes > 0,
        f"{'' if boxes > 0 else 'loses '}{crew - ship.crew} crew": ship.crew < crew,
    }
    if any(news.values()) or ship.crew != crew:
        told = series(filter(news.get, news)) or "is patched up"
        week.note("damage", f"{ship.name} {told}.", [ship], crew=ship.crew - crew)


def _take(week: Week, fate: Fate, ship: Vessel | None, fleet: str, captors: list[Vessel]) -> None:
    """Her own crew are prisoners, or have gone in the boats."""
    if ship:
        crew, ship.prize, ship.fleet = ship.crew, ship.prize or ship.fleet != fleet, fleet
        ship.man(0)
        week.note("prize", f"{ship.name} falls to {fleet}{_state(ship, fate)}.", [ship], crew=-crew)
    else:
        assert fate.design
        ship = week.launch(fate.name, fate.design, fleet)
        ship.condition, ship.prize = fate.condition, True
        ship.man(0)
        ship.cargo = _cargo(week, ship)
        week.enlist(ship, "prize", f"The {class_of(ship.design)} {ship.name} is taken{_state(ship, fate)}.")
    ship.standing, ship.hulk, ship.captors = "taken", fate.end == "hulk", tuple(each.id for each in captors)
    # Her timers have run down, or been stopped.
    ship.condition = replace(ship.condition, out_of_control=0, life_support=0, explodes_on=0)


def _cargo(week: Week, ship: Vessel) -> int:
    """THR-6: a quarter goes with each hull row."""
    rows, lost = ship.design.rows, ship.condition.hull_lost
    gone = sum(sum(rows[:row]) <= lost for row in range(1, len(rows)))
    return round(week.economy.cargo * week.of(ship.design).holds * max(0, 4 - gone) / 4) * ship.design.merchant


def _state(ship: Vessel, fate: Fate) -> str:
    share = ship.hull_left / ship.design.hull
    if fate.end == "hulk":
        return ", a dead hulk"
    if share == 1:
        return " dark and whole" if fate.condition.by_emp else " without a scratch"
    return f"{', little more than a wreck,' if share < 0.4 else ''} with {ship.hull_left} of {ship.design.hull} hull"


def roll_call(result: Result, side: int) -> str:
    names = [fate.name for fate in result.fates if fate.side == side]
    return series(names if len(names) < 5 else [*names[:3], f"{len(names) - 3} more"])


def _told(result: Result) -> str:
    names, after = [roll_call(result, side) for side in (0, 1)], f"after {count(result.turns, 'turn')}"
    outcome = "A draw" if result.winner is None else f"{result.sides[result.winner]} wins"
    return f"{result.sides[0]} ({names[0]}) meets {result.sides[1]} ({names[1]}). {outcome} {after}."


def _nth(number: int) -> str:
    words = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return words[number - 1] if number <= len(words) else f"{number}{ending}"
