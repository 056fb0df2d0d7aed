"""A table to test rules on: put ships down, say what the players do, and type in the dice.

    table = Table(ship("class 2 beam (all)"), barge(at=12, armour=1))
    table.turn("4 6 | 5", fire={table.a: table.b})

A turn must use exactly the dice given. The first side's ships are A, A2, ... and the second's B, B2, ...
"""

from dataclasses import dataclass, field

from prizecrew.dice.typed import TypedDice
from prizecrew.fullthrust.designs.design import Design, Fleet, FleetShip
from prizecrew.fullthrust.designs.marks import choose_systems, parse_damage
from prizecrew.fullthrust.designs.notation import parse_fittings
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.scenario import MEETING
from prizecrew.fullthrust.state import events
from prizecrew.fullthrust.state.captain import RIDE_IT_OUT, Captain
from prizecrew.fullthrust.state.craft import Flight, Salvo
from prizecrew.fullthrust.state.log import Story
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import STATUS_NAMES, Ship
from prizecrew.fullthrust.systems.outfit import mark
from prizecrew.fullthrust.turn.phases import play_turn

BEAM_1 = "class 1 beam"
BEAM_2 = "class 2 beam (all)"
BEAM_3 = "class 3 beam (all)"
EMP_1 = "class 1 EMP"
EMP_2 = "class 2 EMP (all)"
TORPEDO = "pulse torpedo (F)"
NEEDLE = "needle beam (F)"
RACK = "salvo rack (FP F FS)"
LAUNCHER = "salvo launcher (FP F FS)"


@dataclass
class Setup:
    systems: tuple
    design: dict
    at: tuple | float | None
    course: int
    velocity: int
    damage: str


def ship(*systems, at=None, course=12, velocity=0, damage="", **design):
    """Thrust 4, FTL, one fire control, 2 crew, and too much hull to reach a threshold by accident.

    `at` is a point, or a distance up the table. Without it, the first side is at 0 and the second at 10.
    """
    usual = {"mass": 40, "hull": 100, "thrust": 4, "fire_controls": 1}
    return Setup(systems, usual | design, at, course, velocity, damage)


def barge(*systems, **changes):
    """A ship with no drive, FTL or fire control, so that it rolls only for what a test gives it."""
    return ship(*systems, **{"thrust": 0, "ftl": False, "fire_controls": 0} | changes)


def status(ship):
    return STATUS_NAMES[ship.status]


def out(ship):
    return [system.mount.label for system in ship.systems if system.out]


def position(thing):
    return round(thing.x, 3), round(thing.y, 3)


def boxes_lost(ship):
    """Armour, then hull."""
    return ship.blueprint.armour - ship.armour, ship.damage


@dataclass
class Plan:
    """What the players do in one turn. Each table is by ship or by fighter group."""

    orders: dict = field(default_factory=dict)
    # A ship, for every weapon; or a list of (weapons, target), with a third item for a needle's system or an EMP group.
    fire: dict = field(default_factory=dict)
    # (launcher, x, y), with True added for extended range.
    salvos: dict = field(default_factory=dict)
    # By a missile's number from 0: a point; and a ship, or a ship and the system for a needle warhead.
    steer: dict = field(default_factory=dict)
    lock: dict = field(default_factory=dict)
    # By the ship that was hit, a system for each test.
    tests: dict = field(default_factory=dict)
    # A point, a ship to screen, or "land".
    fly: dict = field(default_factory=dict)
    dash: dict = field(default_factory=dict)
    # A ship, a group, or a salvo's number from 0.
    attack: dict = field(default_factory=dict)
    dogfight: dict = field(default_factory=dict)
    # A list of (weapons, group or salvo's number).
    defend: dict = field(default_factory=dict)
    board: dict = field(default_factory=dict)
    # Parties by system.
    repair: dict = field(default_factory=dict)
    core: int = RIDE_IT_OUT
    accept: bool = True
    come_back: float | None = 0.0


@dataclass
class Turn:
    events: list
    # What each roll was for, and each (decision, who) that a captain was asked.
    rolls: list
    asked: list

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def system_rolls(self, check):
        return [event.label for event in self.of(events.SystemRoll) if event.check == check]

    def who(self, decision):
        return [name for what, name in self.asked if what == decision]

    @property
    def emp_hits(self):
        return [event.hits for event in self.of(events.EmpHits)]

    @property
    def void(self):
        return " ".join(event.reason for event in self.of(events.OrderVoid))


class Table:
    def __init__(self, ours=None, theirs=None, *, scenario=MEETING, options=None, **settings):
        options = (options or Options()).but(**settings)
        self.kinds = options.kinds
        sides = [side if isinstance(side, list) else [side or ship()] for side in (ours, theirs)]
        fleets = tuple(self._fleet(letter, side) for letter, side in zip("AB", sides, strict=True))
        self.story, self.captain = Story(), Script(self)
        self.engagement = Engagement(fleets, scenario, options)
        self.battle = self.engagement.mustered.with_captains(self.captain, self.captain, self.story)
        self.ships, self.groups = self.battle.ships, self.battle.groups
        self.a, self.b = (side.ships[0] for side in self.battle.sides)
        for placed, setup in zip(self.ships, sides[0] + sides[1], strict=True):
            at = 10 * placed.side if setup.at is None else setup.at
            placed.x, placed.y = map(float, at if isinstance(at, tuple) else (0, at))
            placed.head(setup.course)
            placed.velocity = setup.velocity
            mark(placed, parse_damage(setup.damage, placed.blueprint.design, self.kinds))

    def _fleet(self, letter, setups):
        ships = []
        for number, setup in enumerate(setups, 1):
            systems = tuple(fitting for line in setup.systems for fitting in parse_fittings(line, self.kinds))
            name = letter + (str(number) if number > 1 else "")
            ships.append(FleetShip(Design(name=name, systems=systems, **setup.design)))
        return Fleet(tuple(ships), f"side {letter}")

    def systems(self, ship, names):
        chosen = choose_systems(names, ship.blueprint.design, self.kinds)
        return [ship.systems[slot.index] for count, slots in chosen for slot in slots[: count or None]]

    def system(self, ship, name):
        return self.systems(ship, name)[0]

    def put_up(self, group, at=(0, 0), **state):
        """Start a fighter group in flight."""
        group.flying = True
        group.x, group.y = map(float, at)
        for name, value in state.items():
            setattr(group, name, value)
        return group

    def turn(self, dice="", *, initiative="6 1", **plan):
        """Bars in `dice` are for the reader. The first side wins the initiative unless `initiative` says otherwise."""
        self.captain.plan, self.captain.asked = Plan(**plan), []
        self.battle.dice = typed = NotedDice(map(int, f"{initiative} {dice}".replace("|", " ").split()))
        told = len(self.story.events)
        self.battle.progress.start_over()  # The last may have ended in a refusal.
        play_turn(self.battle)
        typed.finish()
        return Turn(self.story.events[told:], typed.rolls, self.captain.asked)

    def shoot(self, dice="", **plan):
        """A turn in which A fires everything at B."""
        return self.turn(dice, fire={self.a: self.b}, **plan)


class NotedDice(TypedDice):
    def __init__(self, faces):
        super().__init__(faces)
        self.rolls = []
        self.announced = []

    def call(self, count, sides, what, name, detail):
        super().call(count, sides, what, name, detail)
        self.rolls.append(self.last.what)
        self.announced = [sides] * count

    def face(self, sides):
        assert self.announced.pop() == sides
        return super().face(sides)


class Script(Captain):
    """Does as the plan says, legal or not."""

    def __init__(self, table):
        self.table = table
        self.plan = Plan()
        self.asked = []

    def _planned(self, decision, who, otherwise=None):
        self.asked.append((decision, who.name))
        return getattr(self.plan, decision).get(who, otherwise)

    def write_orders(self, battle, side):
        self.asked.append(("orders", "AB"[side]))
        return [Order.parse(self.plan.orders.get(ship, "") if ship.side == side else "") for ship in battle.ships]

    def come_back(self, battle, ship):
        return self.plan.come_back

    def fly(self, battle, group, orders):
        to = self._planned("fly", group, (group.x, group.y))
        if isinstance(to, Ship):
            return Flight(0.0, 0.0, screen=to.index)
        return Flight(0.0, 0.0, land=True) if to == "land" else Flight(*map(float, to))

    def launch_salvos(self, battle, ship, orders):
        return [
            Salvo(self.table.system(ship, launcher).mount.index, float(x), float(y), *extended)
            for launcher, x, y, *extended in self._planned("salvos", ship, [])
        ]

    def steer(self, battle, missile, orders):
        return tuple(map(float, self.plan.steer.get(missile.index, (missile.x, missile.y))))

    def missile_target(self, battle, missile, targets):
        self.asked.append(("lock", [target.name for target in targets]))
        target = self.plan.lock.get(missile.index)
        if isinstance(target, tuple):
            target, missile.pick = target[0], self.table.system(*target).mount.index
        return target

    def place_tests(self, battle, target, systems):
        names = self._planned("tests", target)
        return [self.table.system(target, name) for name in names] if names else systems[:1] * target.tests

    def dash(self, battle, group):
        to = self._planned("dash", group)
        return to and Flight(*map(float, to))

    def fighter_target(self, battle, group):
        return _craft(battle, self._planned("attack", group))

    def dogfight_target(self, battle, group):
        return self._planned("dogfight", group)

    def defend(self, battle, side):
        for ship in battle.friends(side):
            for weapons, threat in self._planned("defend", ship, []):
                craft = _craft(battle, threat)
                for weapon in self.table.systems(ship, weapons):
                    place = battle.threats.index(craft) if craft in battle.threats else len(battle.threats)
                    if weapon.target == -1:
                        weapon.target = place
                    else:
                        weapon.split(place)

    def next_to_fire(self, battle, waiting):
        return next((ship for ship in self.plan.fire if ship in waiting), waiting[0])

    def aim(self, battle, ship):
        shots = self._planned("fire", ship, [])
        if isinstance(shots, Ship):
            for weapon in ship.weapons:
                weapon.aim(shots)
            return
        for weapons, target, pick in ((*shot, 0)[:3] for shot in shots):
            for weapon in self.table.systems(ship, weapons):
                weapon.aim(target, self.table.system(target, pick).mount.index if isinstance(pick, str) else pick)

    def board(self, battle, ship, targets):
        return self._planned("board", ship)

    def repair(self, battle, ship):
        for name, parties in self._planned("repair", ship, {}).items():
            self.table.system(ship, name).parties = parties

    def save_core(self, battle, ship):
        return self.plan.core

    def accept_surrender(self, battle, ship):
        return self.plan.accept


def _craft(battle, target):
    return battle.salvos[target] if isinstance(target, int) else target
