"""A captain that makes any legal choice, which is how the tests reach the corners of the rules."""

import math
from collections.abc import Sequence
from typing import TypeVar

from prizecrew.dice.source import SeededDice
from prizecrew.fullthrust.captains.aiming import try_aim
from prizecrew.fullthrust.captains.launchers import can_add
from prizecrew.fullthrust.movement.orders import order_fault
from prizecrew.fullthrust.state.battle import CAPTAINS_LUCK, Battle
from prizecrew.fullthrust.state.blueprint import PDS
from prizecrew.fullthrust.state.captain import ABANDON_SHIP, DUMP_CORE, RIDE_IT_OUT, Captain
from prizecrew.fullthrust.state.craft import Craft, Flight, Group, Salvo
from prizecrew.fullthrust.state.order import (
    ADVANCED_DRIVE,
    EVERY_GROUP,
    LINE_WORDS,
    MAIN_DRIVE,
    STRAIGHT_ON,
    TOW,
    Order,
    Step,
)
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.state.terrain import body_at
from prizecrew.fullthrust.systems.fire_control import bears, can_be_picked
from prizecrew.fullthrust.systems.flight import SECONDARY_MOVE, can_land, can_screen
from prizecrew.fullthrust.systems.missiles import can_place, load_of
from prizecrew.fullthrust.systems.point_defence import defence_dice, ward, working_adfcs
from prizecrew.fullthrust.systems.repairs import MOST_PARTIES
from prizecrew.fullthrust.systems.shelter import in_sight
from prizecrew.fullthrust.turn.strikes import can_attack

T = TypeVar("T")


def _luck(battle: Battle, index: int, decision: int) -> SeededDice:
    battle.luck.open(battle.turn, index, CAPTAINS_LUCK + decision)
    return battle.luck


def _any_of(luck: SeededDice, choices: Sequence[T]) -> T:
    return choices[luck.face(len(choices)) - 1]


def _point_near(luck: SeededDice, x: float, y: float, reach: float) -> tuple[float, float]:
    dx, dy = 2 * luck.fraction() - 1, 2 * luck.fraction() - 1
    scale = reach / max(1.0, math.sqrt(dx * dx + dy * dy))
    return x + dx * scale, y + dy * scale


def _any_steps(luck: SeededDice, ship: Ship) -> tuple[Step, ...]:
    ways = [luck.between(MAIN_DRIVE, ADVANCED_DRIVE) for _ in range(luck.between(0, 3))]
    return tuple(
        Step(does, luck.between(1, max(ship.thrust, 3)), luck.face(12) if does == ADVANCED_DRIVE else 0)
        for does in ways
    )


def _with_any_lines(luck: SeededDice, order: Order) -> Order:
    """Often with no manoeuvre, or it would never be in step with anything."""
    if luck.face(3) == 1:
        return order
    return (order if luck.face(4) == 1 else STRAIGHT_ON).with_lines(_any_of(luck, (0, TOW, *range(len(LINE_WORDS)))))


def _clear_of_bodies(battle: Battle, flight: Flight) -> bool:
    return body_at(battle.terrain, flight.x, flight.y) is None


class RandomCaptain(Captain):
    """Makes any legal choice."""

    def order(self, battle: Battle, ship: Ship) -> Order:
        luck = _luck(battle, ship.index, 0)
        for _ in range(20):
            if battle.groups and luck.face(4) == 1:
                order = Order(launch=_any_of(luck, (0, 1, EVERY_GROUP)), recover=luck.face(2) == 1)
            elif luck.face(60) == 1:
                order = Order(ftl=True)
            elif ship.moves_by:
                order = Order(steps=_any_steps(luck, ship), roll=luck.face(8) == 1, shroud=luck.face(6) == 1)
            else:
                widest = ship.thrust if ship.velocity else 6
                turn, change = luck.between(-widest, widest), luck.between(-ship.thrust, ship.thrust)
                order = Order(turn, change, roll=luck.face(8) == 1, shroud=ship.shrouds > 0 and luck.face(3) == 1)
            if battle.terrain or battle.tied or battle.terms.has_aims:
                order = _with_any_lines(luck, order)
            if not order_fault(battle, ship, order):
                return order
        return STRAIGHT_ON

    def come_back(self, battle: Battle, ship: Ship) -> float | None:
        luck = _luck(battle, ship.index, 1)
        return _any_of(luck, (None, 2 * luck.fraction() - 1))

    def fly(self, battle: Battle, group: Group, orders: list[Order]) -> Flight:
        luck = _luck(battle, group.index, 2)
        flights = [Flight(group.x, group.y), Flight(*_point_near(luck, group.x, group.y, group.fighters.move))]
        flights = flights if _clear_of_bodies(battle, flights[1]) else flights[:1]
        flights += [Flight(0, 0, screen=ship.index) for ship in battle.ships if can_screen(battle, group, ship)][:1]
        if can_land(battle, group, orders):
            flights.append(Flight(0, 0, land=True))
        return _any_of(luck, flights)

    def launch_salvos(self, battle: Battle, ship: Ship, orders: list[Order]) -> list[Salvo]:
        luck = _luck(battle, ship.index, 3)
        salvos: list[Salvo] = []
        for mount in ship.blueprint.launchers:
            launcher, extended = ship.systems[mount.index], luck.face(2) == 1
            x, y = _point_near(luck, ship.x, ship.y, load_of(mount, extended).reach)
            placed = can_place(battle, ship, launcher, x, y, extended, orders[ship.index])
            if placed and can_add(battle, ship, launcher, extended, salvos):
                salvos.append(Salvo(mount.index, x, y, extended))
        return salvos

    def steer(self, battle: Battle, missile: Salvo, orders: list[Order]) -> tuple[float, float]:
        near = battle.nearest_enemy(missile.side, missile.x, missile.y) or missile
        return _point_near(_luck(battle, missile.index, 14), near.x, near.y, 8)

    def missile_target(self, battle: Battle, missile: Salvo, targets: list[Ship]) -> Ship | None:
        luck = _luck(battle, missile.index, 15)
        target = _any_of(luck, [None, *targets, *targets])
        if target and (systems := list(filter(can_be_picked, target.systems))):
            missile.pick = _any_of(luck, systems).mount.index
        return target

    def dash(self, battle: Battle, group: Group) -> Flight | None:
        luck = _luck(battle, group.index, 4)
        flight = Flight(*_point_near(luck, group.x, group.y, SECONDARY_MOVE)) if luck.face(4) == 1 else None
        return flight if flight and _clear_of_bodies(battle, flight) else None

    def fighter_target(self, battle: Battle, group: Group) -> Ship | Craft | None:
        targets: list[Ship | Craft] = [*battle.ships, *battle.groups, *battle.salvos]
        return _any_of(
            _luck(battle, group.index, 5), [None, *(each for each in targets if can_attack(battle, group, each))]
        )

    def dogfight_target(self, battle: Battle, group: Group) -> Group | None:
        return _any_of(_luck(battle, group.index, 6), [None, *(battle.groups[foe] for foe in group.foes)])

    def defend(self, battle: Battle, side: int) -> None:
        attacked = [ship for threat in battle.threats for ship in battle.ships if threat.attacks(ship.index)]
        for ship in battle.friends(side):
            luck = _luck(battle, ship.index, 7)
            covered = [ship.index, *(_any_of(luck, attacked).index for _ in range(working_adfcs(ship)))]
            for mount in ship.blueprint.defences:
                weapon = ship.systems[mount.index]
                # In a blast, the rules may count another ship as the one covered.
                wards = {
                    place: friend
                    for place, threat in enumerate(battle.threats)
                    if (friend := ward(battle, ship, weapon, threat, covered))
                    and (friend is ship or mount.defence != PDS or (friend.index in covered and len(threat.caught) < 2))
                }
                weapon.target = _any_of(luck, [weapon.target, *wards])
                near = [place for place, friend in wards.items() if defence_dice(battle, ship, weapon, friend) > 1]
                if weapon.target in near:
                    weapon.split(_any_of(luck, near))

    def next_to_fire(self, battle: Battle, waiting: list[Ship]) -> Ship:
        return _any_of(_luck(battle, waiting[0].index + len(battle.ships) * (len(waiting) % 8), 8), waiting)

    def aim(self, battle: Battle, ship: Ship) -> None:
        luck = _luck(battle, ship.index, 9)
        ranges = [
            (enemy, ship.range_to(enemy))
            for enemy in battle.enemies(ship.side)
            if in_sight(battle, ship.x, ship.y, enemy)
        ]
        sightings = [(enemy, ship.arc_to(enemy.x, enemy.y, distance), distance) for enemy, distance in ranges]
        for weapon in ship.weapons:
            targets = [enemy for enemy, arc, distance in sightings if bears(battle, ship, weapon, arc, distance)]
            if targets and luck.face(10) > 1:
                target = _any_of(luck, targets)
                role = _any_of(luck, target.systems).mount.role if weapon.mount.picks else 0
                try_aim(battle, ship, weapon, target, role)

    def place_tests(self, battle: Battle, target: Ship, systems: list[System]) -> list[System]:
        luck = _luck(battle, target.index, 16)
        return [_any_of(luck, systems) for _ in range(target.tests)]

    def board(self, battle: Battle, ship: Ship, targets: list[Ship]) -> Ship | None:
        return _any_of(_luck(battle, ship.index, 10), [None, *targets])

    def repair(self, battle: Battle, ship: Ship) -> None:
        luck = _luck(battle, ship.index, 11)
        for _ in range(ship.repair_parties):
            if systems := [system for system in ship.systems if system.repairable and system.parties < MOST_PARTIES]:
                _any_of(luck, systems).parties += 1

    def save_core(self, battle: Battle, ship: Ship) -> int:
        return _any_of(_luck(battle, ship.index, 12), (RIDE_IT_OUT, DUMP_CORE, ABANDON_SHIP))

    def accept_surrender(self, battle: Battle, ship: Ship) -> bool:
        return _luck(battle, ship.index, 13).face(2) == 1
