"""The battles that captains are fitted on. Their fleets have seeds below 100, and those that measure them do not."""

import itertools
import random
import re
from dataclasses import dataclass, replace
from functools import cache, partial

from rivals import RIVALS
from tables import TERRAIN, among

import prizecrew
from prizecrew.api.battles import engagement
from prizecrew.fullthrust.captains.charger import Charger
from prizecrew.fullthrust.captains.doctrine import FLEET_DOCTRINES, Playbook
from prizecrew.fullthrust.captains.pirate import Pirate
from prizecrew.fullthrust.captains.plan import Plan
from prizecrew.fullthrust.captains.playbook import PLAYBOOK, amended
from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.fullthrust.designs.budget import Navy
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.scenario import MEETING
from prizecrew.fullthrust.state.ship import PRIZE
from prizecrew.fullthrust.turn.phases import fight
from prizecrew.fullthrust.turn.victory import points_fielded, points_lost, share_lost, victory_points

HUMANS = ("ORC", "NAC", "NSL", "FSE", "ESU")
NAVIES = (*HUMANS, "KV", "RAV", "PH")
# The catalogue has no ship that is built to keep its distance, and players do build them.
SKIRMISHERS = [
    {"name": "Lancer", "mass": 40, "hull": 6, "thrust": 8, "fire_controls": 1, "systems": ["class 3 beam (all)"]},
    {"name": "Archer", "mass": 64, "hull": 15, "thrust": 6, "fire_controls": 1, "systems": ["class 4 beam (all)"]},
    {"name": "Javelin", "mass": 80, "hull": 20, "thrust": 6, "fire_controls": 1, "systems": ["3 class 3 beam (all)"]},
    {"name": "Pike", "mass": 70, "hull": 17, "thrust": 6, "fire_controls": 1, "systems": ["2 class 4 beam (FP F FS)"]},
    {
        "name": "Quiver",
        "mass": 60,
        "hull": 22,
        "thrust": 4,
        "fire_controls": 1,
        "systems": ["3 extended-range rack (FP F FS)", "2 class 2 beam (FP F FS)"],
    },
]
# Nor any that is slow and bristles all round, or on one side.
FORTS = [
    {"name": name, "mass": 70, "hull": 20, "armour": 6, "thrust": 2, "fire_controls": 2, "systems": systems}
    for name, systems in (
        ("Urchin", ["2 class 2 beam (all)", "12 class 1 beam (all)", "class 3 beam (FP F FS)"]),
        ("Tower", ["2 class 3 beam (all)", "8 class 1 beam (all)"]),
        ("Wall", ["12 class 2 beam (F FS AS)"]),
    )
]
MERCHANTS = ("heavy freighter", "medium freighter", "light freighter")
RAIDERS = ("redcap", "kobold", "gargoyle", "hobgoblin")


class Pool:
    """The opponents: the veteran, each of its doctrines alone, veterans with other habits, and the scripts."""

    def __init__(self, numbers):
        def steering(like, **changes):
            return partial(Veteran, "close", Playbook(numbers | {"close": numbers[like] | changes}))

        def habits(doctrine="", **changes):
            return partial(Veteran, doctrine, Playbook(amended(numbers, {"tactics": changes})))

        def flying(doctrine, **changes):
            return partial(Veteran, doctrine, Playbook(amended(numbers, {f"vector_{doctrine}": changes})))

        def vector_habits(**changes):
            return partial(Veteran, "", Playbook(amended(numbers, {"vector_tactics": changes})))

        self.book = book = Playbook(numbers)
        either = {
            "veteran": partial(Veteran, "", book),
            **{name: partial(Veteran, name, book) for name in FLEET_DOCTRINES[:-1]},
            "charger": Charger,
        }
        self.by_vector = either | {
            "knife": flying("close", range=0, too_far=0.8, caution=0.1, outgunned=0, frailty=0, haste=0.9),
            "arm's length": flying("close", range=0.85, too_near=0.8, at_once=0.6, overrun=1),
            "second band": flying("close", range=1.75, too_near=1, at_once=0.8, overrun=1.2, pace=0.05, haste=0.5),
            "wary": flying("close", caution=1.6, too_far=0.1),
            "rush": flying("keep_speed", pace=3, way=2, idling=0.6, speeding=0),
            "drifter": flying("stand_fast", speeding=0, too_far=0.02, overrun=0, slip=0, caution=0.1, company=0.2),
            "mind reader": vector_habits(
                second_guessing=1, melee_blur=0.1, wily=1, jinks_again=1, jinks_first=1, jinks_anyway=1
            ),
            "salvos ahead": vector_habits(jinks_again=0, jinks_first=0, jinks_anyway=0, holds_on=0.9),
            "stolid": vector_habits(unafraid=5),
            "dancer": vector_habits(unafraid=0, jink=3, jink_drift=5, whim=8, bluff=0, decoy=0),
            "boarder": vector_habits(grapple=3, wariness=0.3),
        }
        self.opponents = either | {
            "plodder": steering("close", cruise=0.35, speeding=0.7, haste=0.12, too_far=0.13, overrun=0, company=0.7),
            "mind reader": habits(second_guessing=9, wily=1, jinks_again=1, jinks_first=1, jinks_anyway=1),
            "salvos ahead": habits(jinks_again=0.1, jinks_first=0.1, jinks_anyway=0.1),
            "salvos aside": habits(wily=0, jinks_again=0.9, jinks_first=0.9, salvo_whim=2, salvo_chance=0.2),
            "stolid": habits(unafraid=5, hurry=0),
            "straight at them": habits("keep_speed", bluff=1, hurry=2),
            **{name: rival for name, rival in RIVALS.items() if not re.search("refuse|pirate", name)},
        }

    def draw(self, luck, bout):
        if bout.hunted or bout.pirate:
            return partial(Pirate if bout.hunted else Veteran, "", self.book)
        opponents = self.met_in(bout)
        return opponents[
            "veteran" if luck.random() < (0.3 if bout.by_vector else 0.6) else luck.choice(list(opponents))
        ]

    def met_in(self, bout):
        return self.by_vector if bout.by_vector else self.opponents


@dataclass(frozen=True)
class Bout:
    """The captain being fitted has the first fleet, unless `side` is 1."""

    engaged: object
    side: int = 0
    pirate: bool = False
    # Whether the other side goes for prizes.
    hunted: bool = False

    @property
    def by_vector(self):
        return self.engaged.rules.movement != "cinematic"

    def captain(self, doctrine, book):
        return partial(Pirate if self.pirate else Veteran, doctrine, book)

    def start(self, ours, theirs, seed, number=0):
        return self.engaged.start(seed, number, (theirs, ours) if self.side else (ours, theirs))

    def merit(self, ours, theirs, seed, battles):
        total = 0.0
        for number in range(battles):
            fight(fought := self.start(ours(), theirs(), seed, number))
            total += self.merit_of(fought)
        return total / battles

    def merit_of(self, fought):
        """1 for a win and half for a draw, with the margin. A battle that is never joined is a defeat."""
        us, them = fought.sides[self.side], fought.sides[1 - self.side]
        lost, their_lost = share_lost(fought, us), share_lost(fought, them)
        result, lead = {us.index: 1, them.index: 0}.get(fought.winner, 0.5), their_lost - lost
        if fought.terms.on_points:
            stake = points_fielded(fought, us) + points_fielded(fought, them)
            lead = 0.5 * lead + 2 * (victory_points(fought, us) - victory_points(fought, them)) / stake
        elif self.pirate:
            # Whatever it loses comes out of what it takes.
            taken = sum(ship.blueprint.points for ship in them.ships if ship.status == PRIZE)
            lead = (taken - 0.6 * points_lost(fought, us)) / points_fielded(fought, them)
        elif not (lost or their_lost):
            result = -0.2
        return 0.6 * result + 0.5 * lead


def plan_of(position, side, book=PLAYBOOK):
    plan = Plan(book)
    plan.draw_up(position, side, None)
    return plan


@cache
def _navy(name):
    return Navy(name)


def _fleet(luck, name, points):
    """Mostly a mixed fleet, and sometimes a squadron of one or two classes."""
    navy = _navy(name)
    classes = [design for design in navy.designs if 60 < navy.points[design] < 0.7 * points]
    if luck.random() < 0.25 and len(classes) > 1:
        navy = Navy(luck.sample(classes, 2))
    return navy.fleet(round(points), luck.randrange(100))


def _table(luck):
    options = {"table_edge": "leave" if luck.random() < 0.35 else "floating"}
    for name, value, share in (
        ("damage_control", False, 0.1),
        ("damage_scoring", True, 0.06),
        ("fleet_morale", 0, 0.05),
        ("aft_fire", "always", 0.03),
    ):
        if luck.random() < share:
            options[name] = value
    return options


@cache
def battle(number):
    luck = random.Random(f"battle {number}")
    points, first, second = luck.uniform(450, 1500), luck.choice(NAVIES), luck.choice(NAVIES)
    ours = _fleet(luck, first, points)
    theirs = ours if luck.random() < 0.3 else _fleet(luck, second, points * luck.lognormvariate(0, 0.05))
    if luck.random() < 0.1:
        ours = Navy([prizecrew.ship(luck.choice(SKIRMISHERS))]).fleet(round(points))
    elif luck.random() < 0.07:
        theirs = Navy([prizecrew.ship(luck.choice(FORTS))]).fleet(round(points))
    return Bout(engagement(ours, theirs, options=_table(luck)), int(luck.random() < 0.4))


@cache
def suited(sign, least, most, number):
    """A battle that opens with so much of a sign, such as a fleet that outranges its enemy."""
    for attempt in itertools.count():
        bout = battle((number + 37 * attempt) % 2000)
        for turned in (bout, replace(bout, side=1 - bout.side)):
            if least <= getattr(plan_of(turned.start(Veteran(), Veteran(), 0), turned.side).signs, sign) <= most:
                return turned


@cache
def mirror(number):
    """The same fleet on both sides, where only the captains differ."""
    luck = random.Random(f"mirror {number}")
    fleet = _fleet(luck, luck.choice(NAVIES), luck.uniform(600, 1500))
    return Bout(engagement(fleet, fleet, options=_table(luck)))


@cache
def with_emp(number):
    luck = random.Random(f"emp {number}")
    points, ships = luck.uniform(500, 1400), [design for design in _navy("ORC").designs if design.count("emp_battery")]
    ours, theirs = (
        Navy(ships).fleet(round(1.08 * points), luck.randrange(100)),
        _fleet(luck, luck.choice(NAVIES), points),
    )
    return Bout(engagement(ours, theirs, options=_table(luck)))


@cache
def convoy(number):
    """From the convoy's side."""
    luck = random.Random(f"convoy {number}")
    raiders = luck.choices(RAIDERS, (3, 3, 1, 1), k=luck.randint(2, 3))
    escorts = _navy(luck.choice(HUMANS)).fleet(luck.randint(130, 300), luck.randrange(100)).designs
    ships = (*map(prizecrew.ship, luck.choices(MERCHANTS, k=luck.randint(3, 6))), *escorts)
    return Bout(engagement(", ".join(raiders), ships, scenario="convoy"), side=1, hunted=True)


@cache
def raid(number):
    """Convoys, chases and hunts, from the raiders' side."""
    luck = random.Random(f"raid {number}")
    sort = luck.random()
    if sort < 0.35:
        return Bout(convoy(number).engaged, pirate=True)
    navy = _navy(luck.choice(HUMANS))
    prey = luck.choice([design for design in navy.designs if 140 < navy.points[design] < 480])
    points = navy.points[prey]
    if sort < 0.5:
        raiders, scenario = _fleet(luck, "ORC", max(400, points * luck.uniform(1.1, 1.8))), "reaver"
    elif sort < 0.8:
        raiders, scenario = _fleet(luck, "ORC", points * luck.uniform(2.8, 4.5)), MEETING
    else:
        prey, raiders = navy.fleet(2 * points, luck.randrange(100)), _fleet(luck, "ORC", points * luck.uniform(2.8, 4))
        roles = replace(MEETING.sides[0], prizes=2), MEETING.sides[1]
        scenario = replace(MEETING, victory="points", swap_sides=False, sides=roles)
    return Bout(engagement(raiders, prey, scenario=scenario), pirate=True)


@cache
def varied(sort, by_vector, terrain, number):
    """A bout of another sort, by vector or among terrain."""
    luck, plain = random.Random(f"varied {sort} {number}"), SORTS[sort][0](number)
    scenario, options = plain.engaged.scenario, plain.engaged.options
    if by_vector:
        options = Options(movement=luck.choice(("vector_fb1", "vector_fb2"))).over(options)
    scenario = among(luck.choice(list(TERRAIN)) if terrain else "", scenario)
    return replace(plain, engaged=replace(plain.engaged, scenario=scenario, options=options))


# How each sort of bout is made, and how many there are.
SORTS = {
    "battle": (battle, 220),
    "mirror": (mirror, 60),
    "emp": (with_emp, 40),
    "salvos": (lambda number: suited("salvos", 0.25, 9, 300 + number), 70),
    "under_salvos": (lambda number: suited("their_salvos", 0.25, 9, 400 + number), 70),
    "under_volleys": (lambda number: suited("their_salvos", 0.6, 9, 700 + number), 70),
    "volleys": (lambda number: suited("salvos", 0.6, 9, 800 + number), 40),
    "under_bolts": (lambda number: suited("their_bolts", 0.1, 9, 600 + number), 50),
    "outranging": (
        lambda number: suited(*(("outranges", 0.55), ("untouchable", 0.6))[number % 2], 9, 500 + number),
        30,
    ),
    "raid": (raid, 400),
    "convoy": (convoy, 200),
}
SORTS |= {
    f"{prefix}_{sort}": (partial(varied, sort, *how), count)
    for prefix, how in (("vector", (True, False)), ("terrain", (False, True)), ("vector_terrain", (True, True)))
    for sort, (_, count) in SORTS.items()
}


def bouts(sorts):
    return [f"{sort} {number}" for sort in sorts.split() for number in range(SORTS[sort][1])]


def bout(key):
    sort, number = key.split()
    return SORTS[sort][0](int(number))
