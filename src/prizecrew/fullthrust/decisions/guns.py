"""Which ship fires next and at what, and where the hits that waited go."""

from typing import NotRequired

from typing_extensions import TypedDict

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.decisions.base import Decision, Index, ShipDecision, among
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import NO_CONTROL
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.fire_control import bears, can_fire_on
from prizecrew.fullthrust.systems.harm import testable
from prizecrew.fullthrust.systems.on_hit import KnockOut
from prizecrew.fullthrust.turn.fire import yet_to_fire


class Aim(TypedDict):
    weapon: Index
    target: Index
    pick: NotRequired[Index]


class Volley(TypedDict):
    ship: Index
    aims: list[Aim]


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


class Fire(Decision):
    """Which of the waiting ships fires next, and at what. `idle` gathers ships found to have no shot this turn."""

    methods, kind, rule, phase = ("next_to_fire", "aim"), "fire", "TURN-3", "Fire"
    wording = "Open fire"
    shape = Volley
    example = '{"ship": 0, "aims": [{"weapon": 5, "target": 3}]}'

    def __init__(self, battle: Battle, side: int, subject: int) -> None:
        self.waiting = yet_to_fire(battle, battle.sides[side]) if subject == NOBODY else [battle.ships[subject]]
        self.idle: set[int] = set()
        super().__init__(battle, side, -len(self.waiting) if subject == NOBODY else subject)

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
        ship = self.put_to(captain, ships.copy(), subject=NOBODY) if len(ships) > 1 else ships[0]
        if ship.may_fire:
            self.put_to(captain, ship, method="aim", subject=ship.index)
        return self.as_aimed(ship)

    def as_aimed(self, ship: Ship) -> Volley:
        """The answer that fires its weapons as they are now aimed. They are left unaimed."""
        return {"ship": ship.index, "aims": take_aims(ship)}

    def carry_out(self, answer: Volley) -> Ship:
        ship = among(self.waiting, answer["ship"], "one of the ships waiting to fire (TURN-3)")
        if answer["aims"] and not ship.may_fire:
            raise IllegalError(f"{ship.name} cannot fire this turn")
        for aim in answer["aims"]:
            weapon = among(ship.weapons, aim["weapon"], f"one of {ship.name}'s weapons")
            weapon.target, weapon.pick = aim["target"], aim.get("pick", 0)
        return ship


class PlaceTests(ShipDecision):
    """`ship` is the enemy that was hit. The answer names one of its systems for each test."""

    methods, kind, rule, phase = ("place_tests",), "tests", "LATE-10", "Fire"
    wording = "Which of {self.ship.name}'s systems do the hits test?"
    advice = "One system may be given several tests, and the drive can lose both its steps."
    shape = list[Index]
    example = "[0, 0, 2]"

    @property
    def effect(self) -> KnockOut:
        effect = self.battle.rules.waiting_tests
        assert isinstance(effect, KnockOut)
        return effect

    @property
    def fails_on(self) -> int:
        return self.effect.fails_on(self.ship.tests, self.ship.rows_lost_to_fire)

    def systems(self) -> list[System]:
        return testable(self.ship, self.effect.among)

    def ask(self, captain: Captain) -> list[int]:
        return [system.mount.index for system in self.put_to(captain, self.ship, self.systems())]

    def carry_out(self, answer: list[int]) -> list[System]:
        systems = self.systems()
        return [among(systems, index, f"a system of {self.ship.name}'s that can be tested") for index in answer]
