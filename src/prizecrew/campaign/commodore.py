"""A bot that runs a fleet from week to week. It knows only what a player is shown."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

from prizecrew.campaign import contacts, prizes, rim, yard
from prizecrew.campaign.books import Contact, Vessel
from prizecrew.campaign.orders import Order
from prizecrew.campaign.refits import conversions, estimate
from prizecrew.campaign.week import ENDLESS, Week
from prizecrew.errors import unknown

# CAMP-2: the points of an average ship of each size.
GUESSES = {"escort": 85, "cruiser": 220, "capital ship": 450, "station": 140, "merchant": 0}
RESERVE = 20
# What a point of merchants and of warships is likely to add to the fleet, and what an even fight costs for each point.
FROM_MERCHANTS, FROM_WARSHIPS, RISK = 0.35, 0.5, 1.5
# The most urgent first.
AT_NEED = ("wave", "raid", "hunters")
WARSHIPS = ("picket", "patrol", "depot")


@dataclass(frozen=True)
class Policy:
    """`prey` is what it goes out for. `odds` is how much stronger it wants to be."""

    about: str
    prey: tuple[str, ...] = (*AT_NEED, "convoy", *WARSHIPS)
    odds: float = 3.5
    # For a colony, and against a blockade.
    odds_at_need: float = 1.3
    # Above this it leaves the navies alone.
    most_heat: int = 4
    # Against warships, the odds at which it goes for prizes.
    boards_at: float = 3.5
    # For this many weeks before the last battle, it leaves them alone too.
    rests: int = 1
    keeps: bool = True
    sells: bool = True
    repairs: bool = True


_SENSIBLE = Policy(
    "Raids whatever promises most at good odds, defends at fair ones, and keeps the prizes that are worth it"
)
POLICIES = {
    "sensible": _SENSIBLE,
    "turtle": Policy("Stays at home and builds", prey=()),
    "pirate": Policy("Takes convoys, and nothing else", prey=("convoy",), most_heat=1000),
    "privateer": Policy("Preys on the navies, and leaves the colonies to burn", prey=_SENSIBLE.prey[2:]),
    "guardian": Policy("Defends the colonies, and robs nobody", prey=("wave", "raid")),
    "highwayman": replace(_SENSIBLE, about="Defends, and robs only convoys", prey=(*AT_NEED, "convoy")),
    "headhunter": replace(_SENSIBLE, about="Defends, and robs only warships and depots", prey=(*AT_NEED, *WARSHIPS)),
    "reckless": Policy("Fights whatever it finds", odds=0, odds_at_need=0, most_heat=1000),
    "timid": replace(_SENSIBLE, about="Fights only at four to one", odds=4, odds_at_need=4),
    "butcher": replace(_SENSIBLE, about="Never tries to take a warship", boards_at=inf),
    "grabber": replace(_SENSIBLE, about="Tries to take every ship whole", boards_at=0),
    "broker": replace(_SENSIBLE, about="Sells every prize, and builds new ships", keeps=False),
    "hoarder": replace(_SENSIBLE, about="Never parts with a prize", sells=False),
    "driver": replace(_SENSIBLE, about="Never docks a ship for repairs", repairs=False),
}


def policy_named(name: str) -> Policy:
    if (key := name.strip().casefold()) not in POLICIES:
        raise unknown("policy", name, POLICIES)
    return POLICIES[key]


def strength(week: Week, ship: Vessel) -> int:
    """Her points, less for damage, and none if she has nothing to fight with."""
    its, marks = week.of(ship.design), ship.condition
    sound = (0.3 + 0.7 * ship.hull_left / ship.design.hull) * (1 - len(marks.hit) / (len(its.slots) + 1))
    return round(its.punch * sound)


def in_sight(week: Week) -> int:
    """A guess at the enemy's points, from the sizes of his ships and from the report."""
    meeting, contact = rim.met(week)
    counted = sum(GUESSES[contacts.size_of(design)] for _, design in meeting.enemy)
    reported = expected(contact)
    if contact.kind in contacts.ALIENS:
        return reported
    # So many more than were reported is an ambush.
    return counted if counted > 2 * reported else (counted + reported) // 2


def expected(contact: Contact) -> int:
    return contact.reported + GUESSES["station"] * (contact.kind == "depot")


def next_order(week: Week, policy: Policy = _SENSIBLE) -> Order:
    """It remembers nothing, so it can take over at any point."""
    if week.books.meeting:
        return _in_sight(week, policy)
    for fleet in week.books.bases:
        ships = week.books.of(fleet)
        for step in (_prizes, _repairs, _sorties, _spending):
            if order := next(step(week, policy, fleet, ships), None):
                return order
    return {"do": "send", "contact": 1} if week.weeks_left <= 0 else {"do": "end_week"}


def _odds(policy: Policy, contact: Contact) -> float:
    return policy.odds_at_need if contact.kind in AT_NEED else policy.odds


def _in_sight(week: Week, policy: Policy) -> Order:
    meeting, contact = rim.met(week)
    odds = sum(strength(week, week.ship(id)) for id in meeting.ships) / max(1, in_sight(week))
    if not meeting.joined and odds < 0.75 * _odds(policy, contact):
        return {"do": "withdraw"}
    boards = contact.kind == "convoy" or (odds >= policy.boards_at and contact.kind != "last")
    return {"do": "fight", "aim": "prizes" if boards else "destroy"}


def _prizes(week: Week, policy: Policy, fleet: str, ships: list[Vessel]) -> Iterator[Order]:
    base, left = week.books.bases[fleet], week.weeks_left
    idle = [ship for ship in ships if ship.standing == "laid up" and not ship.work]
    if not idle:
        return
    wanted, unwanted = list[Vessel](), list[Vessel]()
    for ship in sorted(idle, key=lambda ship: -strength(week, ship) - ship.design.mass):
        sound = ship.hull_left >= 0.3 * ship.design.hull
        useful = not ship.design.merchant or ship.design.faction == "ORC" or (ship.design.mass >= 40 and left > 0)
        waits = len(wanted) < (4 if left else 9)
        keep = not ship.prize or (policy.keeps and (not policy.sells or (sound and useful and waits)))
        (wanted if keep else unwanted).append(ship)
    for ship in unwanted:
        holed = sum(each.condition.hull_lost for each in ships if each.serves) > 2 * base.plate
        scrap = policy.repairs and holed and left and prizes.worth(week, ship) < 6 * prizes.plate_from(week, ship)
        yield {"do": "break_up" if scrap else "sell", "ship": ship.id}
    for ship in wanted:
        if armed := conversions(ship.design, week.setting).get("armed merchantman"):
            price, weeks = estimate(ship.design, armed, week.setting)
            if weeks <= left and base.funds >= price + RESERVE and (ship.docked or yard.free_berths(week, fleet) > 0):
                yield {"do": "refit", "ship": ship.id, "to": "armed merchantman"}
        elif base.hands >= ship.complement and base.funds >= prizes.commission_price(week, ship):
            yield {"do": "commission", "ship": ship.id}


def _repairs(week: Week, policy: Policy, fleet: str, ships: list[Vessel]) -> Iterator[Order]:
    if policy.repairs and week.weeks_left and yard.free_berths(week, fleet) > 0:
        home = [ship for ship in ships if ship.in_port and not (ship.sailed or ship.docked)]
        least = 0.2 if 2 < week.weeks_left < ENDLESS else 0
        holed = [it for it in home if it.condition.hull_lost > least * it.design.hull and week.of(it.design).punch]
        for ship in sorted(holed, key=lambda ship: -ship.condition.hull_lost):
            yield {"do": "dock", "ship": ship.id}


def _promise(week: Week, contact: Contact, ours: int) -> float:
    """Roughly what it would add to the fleet, less what it would cost. By the square law, that goes with the odds."""
    if contact.kind in AT_NEED:
        return 1e6 / (1 + AT_NEED.index(contact.kind))
    stores = week.economy.depot_stores * (contact.kind == "depot")
    gain = FROM_MERCHANTS * contact.merchants + FROM_WARSHIPS * contact.reported + stores
    return gain - RISK * expected(contact) ** 2 / max(1, ours)


def _sorties(week: Week, policy: Policy, fleet: str, ships: list[Vessel]) -> Iterator[Order]:
    """All that are fit go to the first contact, unless there are enough to be sure of two."""
    numbered = [(number, each) for number, each in enumerate(week.books.contacts, 1) if each.state == "open"]
    quiet = week.books.heat > policy.most_heat or week.weeks_left <= policy.rests
    wanted = [it for it in numbered if it[1].kind in policy.prey and (it[1].kind in AT_NEED or not quiet)]
    able = {ship.id: strength(week, ship) for ship in ships if wanted and not rim.why_not_sail(week, ship)}
    wanted.sort(key=lambda each: -_promise(week, each[1], sum(able.values())))
    for place, (number, contact) in enumerate(wanted):
        needed = _odds(policy, contact) * expected(contact)
        going = [ship.id for ship in ships if able.get(ship.id) and not ship.docked]
        if contact.kind in ("wave", "raid") and sum(able[id] for id in going) < 1.5 * needed:
            going = [id for id, points in able.items() if points]
        total = sum(able[id] for id in going)
        if not going or total < needed:
            continue
        others = [policy.odds * expected(other) for _, other in wanted[place + 1 :]]
        sure = 1.5 * policy.odds * expected(contact)
        if others and policy.odds and total > sure + 1.5 * min(others):
            while len(going) > 1 and total - able[going[-1]] >= sure:
                total -= able[going.pop()]
        yield {"do": "send", "contact": number, "ships": going}


def _spending(week: Week, policy: Policy, fleet: str, ships: list[Vessel]) -> Iterator[Order]:
    """On the largest new ship that it can pay for, finish and crew."""
    base, left = week.books.bases[fleet], week.weeks_left
    waiting = [ship for ship in ships if ship.standing == "laid up"]
    spare = base.funds - RESERVE - sum(prizes.commission_price(week, ship) for ship in waiting)
    if not week.setting.difficulty or spare < 100:
        return
    if yard.free_berths(week, fleet) < 1:
        if left > 4 and spare > week.economy.berth + 150:
            yield {"do": "add_berth", "fleet": fleet}
        return
    hands = base.hands + left * week.economy.volunteers - sum(ship.complement for ship in waiting)
    for design in sorted(week.setting.builds, key=lambda each: (each.thrust > 4, -each.mass)):
        price, weeks = yard.build_estimate(week, design)
        if (
            price <= spare
            and weeks <= left
            and design.crew <= hands
            and (design.mass > 40 or left < 4)
            and not week.of(design).tug
        ):
            yield {"do": "build", "design": design.name, "fleet": fleet}
