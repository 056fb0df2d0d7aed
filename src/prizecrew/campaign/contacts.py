"""What the Rim offers each week, the ships that it turns out to be, and the table that they are fought on."""

from dataclasses import replace
from functools import lru_cache

from prizecrew.campaign.books import Contact, Kind, Meeting
from prizecrew.campaign.economy import shipped
from prizecrew.campaign.setting import Setting
from prizecrew.campaign.week import CONTACT_DICE, Week, free_name, turned
from prizecrew.dice.source import SeededDice
from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.designs.catalogue import find_design
from prizecrew.fullthrust.designs.design import Design, Fleet, FleetShip
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.scenario import MEETING, Role, Scenario

NAVIES = ("NAC", "ESU", "FSE", "NSL")
ALIENS = ("raid", "wave", "last")
_PREY: tuple[Kind, ...] = ("convoy", "convoy", "patrol", "picket", "depot")
_MERCHANTS = ("light freighter", "medium freighter", "heavy freighter", "fleet auxiliary", "free trader")
# A report is out by up to this factor, either way.
ROUGHLY = 1.35
MOST_SHIPS = 40
# CAMP-2: the heaviest of each.
SIZES = {"escort": 39, "cruiser": 90, "capital ship": 10_000}

_OPEN = replace(MEETING, swap_sides=False)
_TO_THE_END = replace(_OPEN, turns=30, options=_OPEN.options.but(fleet_morale=75))
_CONVOY = Scenario(
    name="Convoy raid",
    victory="points",
    options=_OPEN.options,
    sides=(
        Role(x=(-36, -12), y=(40, 46), course=4, course_spread=1, velocity=(6, 10), kills=0, counts="merchants"),
        Role(
            x=(-36, -36),
            y=(-6, 0),
            course=3,
            velocity=(6, 8),
            spacing=8,
            frontage=200,
            jump_line=36,
            kills=0,
            prizes=0,
            escapes=1,
            counts="merchants",
        ),
    ),
)
# Raiders choose their moment, and come up astern of warships that do not expect them.
_SURPRISE = replace(
    _OPEN,
    sides=(
        Role(x=(-14, -10), y=(-4, 4), course=3, velocity=(5, 7)),
        Role(x=(10, 10), course=3, velocity=(3, 5), spacing=5),
    ),
)
_TABLES: dict[Kind, Scenario] = {
    "convoy": _CONVOY,
    "picket": _SURPRISE,
    "patrol": _SURPRISE,
    "depot": _SURPRISE,
    "last": _TO_THE_END,
}


def scale(week: Week) -> float:
    """Of the Kra'Vak."""
    return float(getattr(week.economy, week.setting.difficulty or "normal"))


def last_battle(week: Week) -> int:
    return round(week.economy.last_battle * scale(week)) + week.books.stragglers


def offer(week: Week) -> list[Contact]:
    """Each has dice of its own, so that two campaigns of one seed meet much the same Rim."""
    books, economy = week.books, week.economy
    if books.week >= economy.weeks:
        return [_contact(week, 0, "last", (last_battle(week),) * 2)]
    grown, found = 1 + economy.growth * (books.week - 1), []
    hunted = economy.hunters_chance * (books.heat - economy.hunters_from)
    dice = week.dice(9, CONTACT_DICE)
    raided, blockaded, ambush = dice.fraction() < economy.raid_chance, dice.fraction() < hunted, dice.fraction()
    prey = [_PREY[dice.face(len(_PREY)) - 1] for _ in range(2)]
    if wave := dict(economy.waves).get(books.week):
        found.append(_contact(week, 0, "wave", (wave, wave), scale(week)))
    elif raided and books.colonies and books.week > 1:
        found.append(_contact(week, 0, "raid", economy.raid, grown * scale(week)))
    if blockaded:
        found.append(_contact(week, 1, "hunters", (economy.hunters,) * 2, books.heat))
    kinds: list[Kind] = ["convoy" if "convoy" not in prey else "picket", *prey]
    for index, kind in enumerate(kinds[: 3 - bool(found)], 2):
        if kind != "convoy":
            found.append(_contact(week, index, kind, getattr(economy, kind), grown))
            continue
        found.append(convoy := _contact(week, index, kind, economy.escort, 1 + economy.escort_heat * books.heat))
        convoy.merchants = _between(economy.convoy, convoy.draw % 1000 / 1000)
        # No report tells of an ambush.
        convoy.points += economy.hunters * books.heat * ((ambush + index / 3) % 1 < hunted)
    return found


def _between(span: tuple[int, int], share: float) -> int:
    return round(span[0] + (span[1] - span[0]) * share)


def _contact(week: Week, index: int, kind: Kind, span: tuple[int, int], times: float = 1) -> Contact:
    dice, story = week.dice(index, CONTACT_DICE), shipped("story")
    points, error = min(100_000, round(times * _between(span, dice.fraction()))), ROUGHLY ** (2 * dice.fraction() - 1)
    navy = "KV" if kind in ALIENS else NAVIES[dice.face(len(NAVIES)) - 1]
    place = turned(story["places"], 5 * week.books.week + index + week.seed % 12)[0]
    if kind in ALIENS and week.books.colonies:
        place = turned(week.books.colonies, dice.word())[0]
    return Contact(kind, place, navy, points, points if kind == "last" else round(points * error), dice.word())


def title(contact: Contact) -> str:
    return str(shipped("story")[contact.kind]["title"].format(navy=contact.navy, place=contact.place))


def about(contact: Contact) -> str:
    return turned(shipped("story")[contact.kind]["about"], contact.draw)[0].format(place=contact.place)


@lru_cache(maxsize=64)
def _classes(navy: str, setting: Setting) -> list[tuple[int, Design]]:
    """Cheapest first. Scouts are not sent against raiders."""
    designs = map(find_design, _MERCHANTS) if navy == "Merchant" else Navy(navy, setting.options.kinds).designs
    priced = [(setting.of(design).points, design) for design in designs if design.mass > 11]
    return sorted(priced, key=lambda each: each[0])


def _draft(navy: str, points: int, dice: SeededDice, setting: Setting, *, alone: bool) -> list[Design]:
    """One ship at least. Each takes a fair part of what is left, so that a force has a flagship and is no swarm."""
    classes, ships = _classes(navy, setting), list[Design]()
    if alone:
        return [min(classes, key=lambda each: abs(each[0] - points))[1]]
    most = max(0.7 * points, 170) if points < 1000 else 0.4 * points
    while not ships or (points >= 0.6 * classes[0][0] and len(ships) < MOST_SHIPS):
        within = [each for each in classes if each[0] <= min(most, 1.1 * points)] or classes[:1]
        fair = [each for each in within if each[0] >= 0.4 * within[-1][0]]
        price, design = fair[dice.face(len(fair)) - 1]
        ships.append(design)
        points -= price
    return ships


def enemy_of(week: Week, contact: Contact) -> tuple[tuple[str, Design], ...]:
    dice, names, ships = SeededDice(contact.draw), shipped("story")["names"], []
    taken = week.names() | {name.casefold() for name in week.books.sunk}
    forces = [("Merchant", contact.merchants)] * bool(contact.merchants) + [(contact.navy, contact.points)]
    for navy, points in forces:
        for design in _draft(navy, points, dice, week.setting, alone=contact.kind == "picket"):
            ships.append((name := free_name(turned(names[navy], dice.word()), taken), design))
            taken.add(name.casefold())
    if contact.kind == "depot":
        ships.append(
            (free_name([f"{contact.place.removeprefix('the ')} Depot"], taken), find_design(week.economy.station))
        )
    return tuple(ships)


def size_of(design: Design) -> str:
    """CAMP-2: all that is seen of a ship before battle is joined."""
    if design.merchant or not design.thrust:
        return "merchant" if design.merchant else "station"
    return next(size for size, most in SIZES.items() if design.mass <= most)


@lru_cache(maxsize=64)
def _table(kind: Kind, setting: Setting) -> tuple[Scenario, Options]:
    scenario = _TABLES.get(kind, _OPEN)
    # It is who advises a person in command.
    scenario = scenario.with_side(0, replace(scenario.sides[0], captain="veteran" if kind in ALIENS else "pirate"))
    return scenario, setting.options.over(scenario.options)


def engagement(week: Week, meeting: Meeting, *, titled: bool = True) -> Engagement:
    contact = week.books.contacts[meeting.contact]
    scenario, rules = _table(contact.kind, week.setting)
    ours = week.roster(map(week.ship, meeting.ships), week.fleet())
    name = "Kra'Vak" if contact.kind in ALIENS else contact.navy
    theirs = Fleet(tuple(FleetShip(design, called) for called, design in meeting.enemy), name)
    if titled:
        return Engagement(
            (ours, theirs), replace(scenario, name=title(contact), about=about(contact)), week.setting.options
        )
    return Engagement((ours, theirs), scenario, rules)
