"""Adding fleets and ships, and the umpire's corrections. Each is in the log for all to see."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, get_args

from pydantic import Field

from prizecrew.campaign.books import MAX_FLEETS, Amount, Base, Class, Vessel
from prizecrew.campaign.economy import Count
from prizecrew.campaign.week import Week, Who, class_of, sort_of
from prizecrew.errors import IllegalError, LimitError, unknown, whole
from prizecrew.fullthrust.designs.condition import UNDAMAGED, Condition
from prizecrew.fullthrust.designs.condition_record import require_fit
from prizecrew.fullthrust.designs.design import MAX_FLEET, FleetShip
from prizecrew.fullthrust.designs.layout import Slot
from prizecrew.fullthrust.designs.legality import require_legal
from prizecrew.fullthrust.designs.marks import parse_damage
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.words import tally

Why = Annotated[str, Field(max_length=500)]
State = Literal["working", "half out", "out", "shorted"]


@dataclass(frozen=True)
class Recruit:
    design: Class
    name: str = ""
    condition: Condition = UNDAMAGED


def join(week: Week, fleet: str, ships: Annotated[list[Recruit], Field(max_length=MAX_FLEET)]) -> None:
    """Add ships to a fleet, which is founded if it is new."""
    bases, economy, kinds = week.books.bases, week.economy, week.setting.options.kinds
    if fleet.strip().casefold() not in map(str.casefold, bases):
        if bases and week.setting.difficulty:
            raise IllegalError("the Rim has one fleet")
        if len(bases) >= MAX_FLEETS:
            raise LimitError(f"a campaign has at most {MAX_FLEETS} fleets")
        fleet = week.require_free(fleet, bases)
        bases[fleet] = Base(0, economy.hands, economy.berths)
        told = f"{fleet} enters the campaign, with {tally(sort_of(each.design) for each in ships) or 'no ships'}."
        week.note("fleet", told, fleet=fleet, funds=economy.funds, crew=economy.hands)
    fleet = week.fleet(fleet)
    whole("the number of ships in a fleet", len(week.books.of(fleet)) + len(ships), 0, MAX_FLEET)
    for each in ships:
        name = FleetShip(each.design, each.name).name or ("" if week.setting.difficulty else each.design.name)
        ship = week.launch(name, require_legal(each.design, kinds), fleet)
        ship.condition = require_fit(each.condition, each.design, kinds)
        week.enlist(ship, "join", f"The {class_of(ship.design)} {ship.name} joins {fleet}.")


def rename(week: Week, ship: Who, name: str) -> None:
    """Give a ship a new name."""
    vessel = week.ship(ship)
    name = week.require_free(name, (each.name for each in week.books.ships if each is not vessel))
    week.note("name", f"{vessel.name} is renamed {name}.", [vessel])
    vessel.name = name


def correct(
    week: Week,
    ship: Who,
    damage: str | Condition | None = None,
    hull: Count | None = None,
    armour: Count | None = None,
    systems: dict[str, State] | None = None,
    crew: Count | None = None,
    fleet: str = "",
    standing: Literal["in commission", "laid up", "gone"] | None = None,
    why: Why = "",
) -> None:
    """Set all of a ship's damage, as in "5 hull, drive" or "none"; or just the boxes left, or anything else named."""
    vessel, kinds = week.ship(ship), week.setting.options.kinds
    if standing == "gone":
        week.strike_off([vessel], "umpire", _ruled([f"{vessel.name} is struck off"], why))
        return
    said, before = [], vessel.crew
    if damage is not None:
        marks = parse_damage(damage, vessel.design, kinds) if isinstance(damage, str) else damage
        vessel.condition = require_fit(marks, vessel.design, kinds)
        said.append(f"{vessel.name}'s damage is now {(damage or 'none') if isinstance(damage, str) else 'as marked'}")
    if hull is not None:
        lost = vessel.design.hull - whole(f"{vessel.name}'s hull", hull, 1, vessel.design.hull)
        vessel.condition = replace(vessel.condition, hull_lost=lost)
        said.append(f"{vessel.name} has {hull} hull")
    if armour is not None:
        lost = vessel.design.armour - whole(f"{vessel.name}'s armour", armour, 0, vessel.design.armour)
        vessel.condition = replace(vessel.condition, armour_lost=lost, layers=())
        said.append(f"{vessel.name} has {armour} armour")
    for label, state in (systems or {}).items():
        said.append(f"{vessel.name}'s {_set_system(week, vessel, label, state)} is {state}")
    if fleet:
        vessel.fleet, vessel.docked = week.fleet(fleet), bool(vessel.work)
        said.append(f"{vessel.name} belongs to {vessel.fleet}")
    if standing:
        vessel.standing, vessel.hulk, vessel.cargo, vessel.captors = standing, False, 0, ()
        vessel.man(vessel.complement)
        said.append(f"{vessel.name} is {standing}")
    if vessel.standing != "in commission":
        vessel.man(min(before, vessel.complement) if vessel.standing == "adrift" else 0)
    if crew is not None:
        vessel.man(whole(f"{vessel.name}'s crew", crew, 0, vessel.complement * (vessel.standing == "in commission")))
        said.append(f"{vessel.name} has {crew} crew")
    week.note("umpire", _ruled(said, why), [vessel], crew=vessel.crew - before)


def _set_system(week: Week, ship: Vessel, label: str, state: State) -> str:
    slots, marks = week.of(ship.design).slots, ship.condition
    if not (slot := next((each for each in slots if plain(each.label) == plain(label)), None)):
        raise unknown(f"system of {ship.name}", label, (each.label for each in slots))
    if state not in states_of(slot):
        raise IllegalError(f"{slot.label} cannot be {state}")
    hits = {"working": 0, "half out": 1}.get(state, slot.steps)

    def marked(indexes: tuple[int, ...], times: int) -> tuple[int, ...]:
        return tuple(sorted([at for at in indexes if at != slot.index] + [slot.index] * times))

    ship.condition = replace(
        marks,
        hit=marked(marks.hit, hits),
        by_emp=marked(marks.by_emp, hits * (state == "shorted")),
        needled=marked(marks.needled, 0),
    )
    if slot.kind.category == "core":
        ship.condition = replace(ship.condition, out_of_control=0, life_support=0, explodes_on=0)
    return slot.label


def states_of(slot: Slot) -> list[State]:
    return [state for state in get_args(State) if state != "half out" or slot.steps > 1]


def state_of(marks: Condition, slot: Slot) -> State:
    if not (hits := marks.hit.count(slot.index)):
        return "working"
    return "shorted" if marks.by_emp.count(slot.index) == hits else "out" if hits == slot.steps else "half out"


def adjust(
    week: Week,
    fleet: str = "",
    funds: Amount | None = None,
    hands: Count | None = None,
    plate: Count | None = None,
    berths: Count | None = None,
    why: Why = "",
) -> None:
    """Set what a fleet has ashore."""
    base = week.books.bases[fleet := week.fleet(fleet)]
    given = {"funds": funds, "hands": hands, "plate": plate, "berths": berths}
    changed = {key: value for key, value in given.items() if value is not None and value != getattr(base, key)}
    said = [f"{fleet}'s {key}: {value:,}, not {getattr(base, key):,}" for key, value in changed.items()]
    paid, came = (changed.get(key, was) - was for key, was in (("funds", base.funds), ("hands", base.hands)))
    week.note("umpire", _ruled(said, why), fleet=fleet, funds=paid, crew=came)
    for key, value in changed.items():
        setattr(base, key, value)


def _ruled(said: list[str], why: str) -> str:
    if not said:
        raise IllegalError("that correction changes nothing")
    return f"Umpire: {'; '.join(said)}{f' ({why.strip()})' * bool(why.strip())}."
