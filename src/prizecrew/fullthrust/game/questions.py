"""Each decision of a captain as a question with a plain answer, which a person can give and a file can keep.

The engine judges whether an answer is legal. A question only turns it to and from the engine's own objects.
"""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, NotRequired, TypeVar

from pydantic import Field, StrictBool, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from prizecrew.dice.answers import Request
from prizecrew.errors import IllegalError, MalformedError, quoted
from prizecrew.fullthrust.rules.battle import Battle
from prizecrew.fullthrust.rules.blueprint import NO_CONTROL
from prizecrew.fullthrust.rules.captain import ABANDON_SHIP, DUMP_CORE, RIDE_IT_OUT, Captain
from prizecrew.fullthrust.rules.craft import Craft, Flight, Group, Salvo
from prizecrew.fullthrust.rules.fire_control import bears, can_fire_on
from prizecrew.fullthrust.rules.missiles import HOMING_RANGE, loaded, salvo_range
from prizecrew.fullthrust.rules.movement import order_fault
from prizecrew.fullthrust.rules.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.rules.point_defence import can_defend
from prizecrew.fullthrust.rules.ship import ARRIVING, NOBODY, Ship, System
from prizecrew.fullthrust.rules.strikes import can_attack

Index = Annotated[int, Field(strict=True, ge=0, lt=1_000_000)]
Coordinate = Annotated[float, Field(strict=True, ge=-1e9, le=1e9)]
Thing = TypeVar("Thing", Ship, Group, Salvo, System)


class Point(TypedDict):
    x: Coordinate
    y: Coordinate


class Marker(Point):
    launcher: Index
    extended: NotRequired[StrictBool]


class Escort(TypedDict):
    screen: Index


class Aim(TypedDict):
    weapon: Index
    target: Index
    pick: NotRequired[Index]


class Volley(TypedDict):
    ship: Index
    aims: list[Aim]


class Guard(TypedDict):
    ship: Index
    weapon: Index
    threat: Index


class Party(TypedDict):
    system: Index
    parties: Index


@cache
def reader_of(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _among(things: Sequence[Thing], index: int, what: str) -> Thing:
    for thing in things:
        if (thing.mount.index if isinstance(thing, System) else thing.index) == index:
            return thing
    raise IllegalError(f"{index} is not {what}")


class Question:
    kind: ClassVar[str]
    shape: ClassVar[Any]
    example: ClassVar[str]
    # Whether it comes before ships move, while orders are still secret.
    early: ClassVar[bool] = False

    def __init__(self, battle: Battle, side: int, subject: int, what: str) -> None:
        self.battle = battle
        self.side = side
        self.what = what
        # The wording is left out, so that stored answers outlive a change to it.
        self.request = Request(self.kind, "", side, subject)

    def __repr__(self) -> str:
        return f"{self.battle.sides[self.side].name}: {self.what}"

    def read(self, given: object) -> Any:
        """The answer as plain data, if it has the right shape."""
        reader = reader_of(self.shape)
        try:
            return reader.dump_python(reader.validate_python(given), mode="json")
        except ValidationError:
            raise MalformedError(
                f"{quoted(given)} does not answer {self.what!r}; write it like {self.example}"
            ) from None

    def no_choice(self) -> bool:
        """With nothing to decide, the question passes by itself, as the do-nothing `Captain` would answer it."""
        return False

    def ask(self, captain: Captain) -> Any:
        """What a bot would answer. The battle is left as it was."""
        raise NotImplementedError

    def suggest(self, captain: Captain) -> Any:
        """What it would tell a person to answer."""
        return self.ask(captain)

    def carry_out(self, answer: Any) -> Any:
        """Make the marks, or give the value, that the engine expects of a captain."""
        return answer


class ShipQuestion(Question):
    def __init__(self, battle: Battle, ship: Ship, what: str, side: int | None = None) -> None:
        super().__init__(battle, ship.side if side is None else side, ship.index, what)
        self.ship = ship


class GroupQuestion(Question):
    def __init__(self, battle: Battle, group: Group, what: str) -> None:
        super().__init__(battle, group.side, group.index, what)
        self.group = group


class Orders(Question):
    """One for each of `ships`."""

    kind, example, early = "orders", '["P2+4", "straight on"]', True
    shape = list[str]

    def __init__(self, battle: Battle, side: int) -> None:
        self.ships = battle.friends(side)
        super().__init__(battle, side, 0, f"Orders for turn {battle.turn}")

    def read(self, given: object) -> list[str]:
        """An impossible order is refused, to be written again, rather than void (MOVE-10)."""
        orders = self.carry_out(super().read(given))
        for ship in self.ships:
            if fault := order_fault(self.battle, ship, orders[ship.index]):
                raise IllegalError(f"{ship.name} cannot obey {orders[ship.index]}: {fault}")
        return [str(orders[ship.index]) for ship in self.ships]

    def no_choice(self) -> bool:
        return not any(ship.may_attack for ship in self.ships)

    def ask(self, captain: Captain) -> list[str]:
        orders = captain.write_orders(self.battle, self.side)
        wanted = [(ship, orders[ship.index]) for ship in self.ships]
        return [str(STRAIGHT_ON if order_fault(self.battle, ship, order) else order) for ship, order in wanted]

    def carry_out(self, answer: list[str]) -> list[Order]:
        if len(answer) != len(self.ships):
            raise MalformedError(f"give one order each for {', '.join(ship.name for ship in self.ships)}")
        orders = [STRAIGHT_ON] * len(self.battle.ships)
        for ship, text in zip(self.ships, answer, strict=True):
            orders[ship.index] = Order.parse(text, ship.velocity)
        return orders


class ComeBack(ShipQuestion):
    kind, example, early = "come back", "0.5, from -1 to 1 along the edge, or None", True
    shape = Coordinate | None

    def __init__(self, battle: Battle, ship: Ship) -> None:
        super().__init__(battle, ship, f"Where does {ship.name} come back?")

    def ask(self, captain: Captain) -> float | None:
        return captain.come_back(self.battle, self.ship)


class Fly(GroupQuestion):
    kind, example, early = "fly", '{"x": 3, "y": 10}, {"screen": 0} or "land"', True
    shape = Point | Escort | Literal["land"]

    def __init__(self, battle: Battle, group: Group, orders: list[Order]) -> None:
        super().__init__(battle, group, f"Move {group.name}")
        self.orders = orders

    def ask(self, captain: Captain) -> Any:
        flight = captain.fly(self.battle, self.group, self.orders)
        if flight.land:
            return "land"
        return {"x": flight.x, "y": flight.y} if flight.screen == NOBODY else {"screen": flight.screen}

    def carry_out(self, answer: Any) -> Flight:
        if answer == "land":
            return Flight(self.group.x, self.group.y, land=True)
        if "screen" in answer:
            return Flight(self.group.x, self.group.y, screen=answer["screen"])
        return Flight(answer["x"], answer["y"])


class Launch(ShipQuestion):
    kind, example, early = "launch", '[{"launcher": 9, "x": 3, "y": 10}]', True
    shape = list[Marker]

    def __init__(self, battle: Battle, ship: Ship, orders: list[Order]) -> None:
        super().__init__(battle, ship, f"Launch {ship.name}'s missiles")
        self.orders = orders

    def loads(self) -> list[tuple[System, bool]]:
        """Each launcher with each sort of salvo that it has ready: extended or not."""
        launchers = [self.ship.systems[mount.index] for mount in self.ship.blueprint.launchers]
        return [(each, far) for each in launchers for far in (False, True) if loaded(self.battle, self.ship, each, far)]

    def no_choice(self) -> bool:
        """No enemy could end its move where a salvo would find it."""
        reach = max(salvo_range(extended) for _, extended in self.loads()) + HOMING_RANGE
        enemies = self.battle.enemies(self.side)
        coming = any(ship.status == ARRIVING for ship in self.battle.sides[1 - self.side].ships)
        return not coming and all(
            self.ship.range_to(each) > reach + int(each.velocity + each.thrust) for each in enemies
        )

    def ask(self, captain: Captain) -> list[Marker]:
        salvos = captain.launch_salvos(self.battle, self.ship, self.orders)
        return [{"launcher": each.launcher, "x": each.x, "y": each.y, "extended": each.extended} for each in salvos]

    def carry_out(self, answer: list[Marker]) -> list[Salvo]:
        return [Salvo(each["launcher"], each["x"], each["y"], each.get("extended", False)) for each in answer]


class Dash(GroupQuestion):
    kind, example = "dash", '{"x": 3, "y": 10}, or None'
    shape = Point | None

    def __init__(self, battle: Battle, group: Group) -> None:
        super().__init__(battle, group, f"A second move for {group.name}?")

    def ask(self, captain: Captain) -> Point | None:
        flight = captain.dash(self.battle, self.group)
        return None if flight is None else {"x": flight.x, "y": flight.y}

    def carry_out(self, answer: Point | None) -> Flight | None:
        return None if answer is None else Flight(answer["x"], answer["y"])


class Strike(GroupQuestion):
    kind, example = "strike", '["ship", 4], ["group", 1], ["salvo", 0] or None'
    shape = tuple[Literal["ship", "group", "salvo"], Index] | None

    def __init__(self, battle: Battle, group: Group) -> None:
        super().__init__(battle, group, f"A target for {group.name}")

    def targets(self) -> list[Ship | Craft]:
        battle = self.battle
        everything: list[Ship | Craft] = [*battle.enemies(self.side), *battle.groups, *battle.salvos]
        return [target for target in everything if can_attack(self.group, target)]

    @staticmethod
    def naming(target: Ship | Craft) -> list[Any]:
        return [type(target).__name__.lower(), target.index]

    def no_choice(self) -> bool:
        return not self.targets()

    def ask(self, captain: Captain) -> list[Any] | None:
        target = captain.fighter_target(self.battle, self.group)
        return None if target is None else self.naming(target)

    def carry_out(self, answer: list[Any] | None) -> Ship | Craft | None:
        if answer is None:
            return None
        things: Any = {"ship": self.battle.ships, "group": self.battle.groups, "salvo": self.battle.salvos}[answer[0]]
        target: Ship | Craft = _among(things, answer[1], f"a {answer[0]} in this battle")
        return target


class Dogfight(GroupQuestion):
    kind, example = "dogfight", "a foe's index, or None to spread the kills"
    shape = Index | None

    def __init__(self, battle: Battle, group: Group) -> None:
        super().__init__(battle, group, f"Which foe does {group.name} fight?")

    def ask(self, captain: Captain) -> int | None:
        foe = captain.dogfight_target(self.battle, self.group)
        return None if foe is None else foe.index

    def carry_out(self, answer: int | None) -> Group | None:
        return None if answer is None else _among(self.battle.groups, answer, "a fighter group")


class Defend(Question):
    """A threat is a place in `battle.threats`."""

    kind, example = "defend", '[{"ship": 0, "weapon": 9, "threat": 0}]'
    shape = list[Guard]

    def __init__(self, battle: Battle, side: int) -> None:
        super().__init__(battle, side, 0, "Point defence")

    def weapons(self) -> list[tuple[Ship, System]]:
        ships = self.battle.friends(self.side)
        return [(ship, ship.systems[mount.index]) for ship in ships for mount in ship.blueprint.defences]

    def threats_for(self, ship: Ship, weapon: System) -> list[int]:
        battle, threats = self.battle, enumerate(self.battle.threats)
        return [place for place, threat in threats if can_defend(battle, ship, weapon, battle.ships[threat.target])]

    def no_choice(self) -> bool:
        return not any(self.threats_for(*each) for each in self.weapons())

    def ask(self, captain: Captain) -> list[Guard]:
        captain.defend(self.battle, self.side)
        guards: list[Guard] = []
        for ship, weapon in self.weapons():
            if weapon.target != NOBODY:
                guards.append({"ship": ship.index, "weapon": weapon.mount.index, "threat": weapon.target})
                weapon.hold_fire()
        return guards

    def carry_out(self, answer: list[Guard]) -> None:
        weapons = {(ship.index, weapon.mount.index): weapon for ship, weapon in self.weapons()}
        for guard in answer:
            if (weapon := weapons.get((guard["ship"], guard["weapon"]))) is None:
                raise IllegalError(f"ship {guard['ship']} has no point defence weapon {guard['weapon']} on this side")
            weapon.target = guard["threat"]


def bearing_weapons(battle: Battle, ship: Ship, target: Ship) -> list[System]:
    """Those that could each fire at the target now."""
    if not can_fire_on(battle, ship, target):
        return []
    distance = ship.range_to(target)
    arc = ship.arc_to(target.x, target.y, distance)
    directed = [weapon for weapon in ship.weapons if ship.fire_controls or weapon.mount.control == NO_CONTROL]
    return [weapon for weapon in directed if bears(battle, ship, weapon, arc, distance)]


def take_aims(ship: Ship) -> list[Aim]:
    """How the ship's weapons are aimed. They are left unaimed."""
    aims: list[Aim] = []
    for weapon in ship.weapons:
        if weapon.target != NOBODY:
            aims.append({"weapon": weapon.mount.index, "target": weapon.target, "pick": weapon.pick})
            weapon.hold_fire()
    return aims


class Fire(Question):
    """Which of the waiting ships fires next, and at what. `idle` gathers ships found to have no shot this turn."""

    kind, example = "fire", '{"ship": 0, "aims": [{"weapon": 5, "target": 3}]}'
    shape = Volley

    def __init__(self, battle: Battle, waiting: list[Ship], idle: set[int]) -> None:
        first = waiting[0]
        super().__init__(battle, first.side, first.index if len(waiting) == 1 else -len(waiting), "Open fire")
        self.waiting = waiting.copy()
        self.idle = idle

    def has_shot(self, ship: Ship) -> bool:
        if ship.index not in self.idle:
            if any(bearing_weapons(self.battle, ship, enemy) for enemy in self.battle.enemies(self.side)):
                return True
            self.idle.add(ship.index)
        return False

    def no_choice(self) -> bool:
        return not any(map(self.has_shot, self.waiting))

    def ask(self, captain: Captain) -> Volley:
        return self.ask_among(captain, self.waiting)

    def suggest(self, captain: Captain) -> Volley:
        return self.ask_among(captain, list(filter(self.has_shot, self.waiting)))

    def ask_among(self, captain: Captain, ships: list[Ship]) -> Volley:
        ship = captain.next_to_fire(self.battle, ships) if len(ships) > 1 else ships[0]
        if ship.may_attack:
            captain.aim(self.battle, ship)
        return {"ship": ship.index, "aims": take_aims(ship)}

    def carry_out(self, answer: Volley) -> Ship:
        ship = _among(self.waiting, answer["ship"], "one of the ships waiting to fire (TURN-3)")
        if answer["aims"] and not ship.may_attack:
            raise IllegalError(f"{ship.name} cannot fire this turn")
        for aim in answer["aims"]:
            weapon = _among(ship.weapons, aim["weapon"], f"one of {ship.name}'s weapons")
            weapon.target, weapon.pick = aim["target"], aim.get("pick", 0)
        return ship


class Board(ShipQuestion):
    kind, example = "board", "a ship's index, or None"
    shape = Index | None

    def __init__(self, battle: Battle, ship: Ship, targets: list[Ship]) -> None:
        super().__init__(battle, ship, f"Does {ship.name} send boarders?")
        self.targets = targets

    def ask(self, captain: Captain) -> int | None:
        target = captain.board(self.battle, self.ship, self.targets)
        return None if target is None else target.index

    def carry_out(self, answer: int | None) -> Ship | None:
        return None if answer is None else _among(self.targets, answer, "a ship that can be boarded (BOARD-1)")


class Repair(ShipQuestion):
    kind, example = "repair", '[{"system": 0, "parties": 3}]'
    shape = list[Party]

    def __init__(self, battle: Battle, ship: Ship) -> None:
        super().__init__(battle, ship, f"Damage control on {ship.name}")

    def no_choice(self) -> bool:
        return not self.ship.crew

    def ask(self, captain: Captain) -> list[Party]:
        captain.repair(self.battle, self.ship)
        sent: list[Party] = []
        for system in self.ship.systems:
            if system.parties:
                sent.append({"system": system.mount.index, "parties": system.parties})
                system.parties = 0
        return sent

    def carry_out(self, answer: list[Party]) -> None:
        for each in answer:
            _among(self.ship.systems, each["system"], f"one of {self.ship.name}'s systems").parties = each["parties"]


class SaveCore(ShipQuestion):
    CHOICES: ClassVar = {"ride it out": RIDE_IT_OUT, "dump the core": DUMP_CORE, "abandon ship": ABANDON_SHIP}
    kind, example = "core", " or ".join(map(repr, CHOICES))
    shape = Literal["ride it out", "dump the core", "abandon ship"]

    def __init__(self, battle: Battle, ship: Ship) -> None:
        super().__init__(battle, ship, f"{ship.name}'s power core is failing")

    def ask(self, captain: Captain) -> str:
        return {number: name for name, number in self.CHOICES.items()}[captain.save_core(self.battle, self.ship)]

    def carry_out(self, answer: str) -> int:
        return int(self.CHOICES[answer])


class Surrender(ShipQuestion):
    kind, example = "surrender", "True or False"
    shape = StrictBool

    def __init__(self, battle: Battle, ship: Ship) -> None:
        super().__init__(battle, ship, f"{ship.name} strikes its colours", 1 - ship.side)

    def ask(self, captain: Captain) -> bool:
        return captain.accept_surrender(self.battle, self.ship)
