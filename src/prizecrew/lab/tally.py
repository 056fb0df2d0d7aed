"""Sums over many battles, kept by listening to the engine. Memory does not grow with their number.

Compiled by mypyc.
"""

import math
from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.movement.deployment import start_battle
from prizecrew.fullthrust.state.battle import Battle, Side
from prizecrew.fullthrust.state.blueprint import DRIVE, FIRE_CONTROL, FTL, SCREEN
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Salvo
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.state.ship import DESTROYED, HULK, JUMPED, PRIZE, Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.state.terms import MET
from prizecrew.fullthrust.systems.emp import EMP
from prizecrew.fullthrust.systems.fire_control import bears
from prizecrew.fullthrust.turn.phases import fight
from prizecrew.fullthrust.turn.victory import points_lost, victory_points

# What is kept of each battle. A name that ends in 0 or 1 is that side's. Points are in hundredths: whole numbers add up
# to the same total however the battles are batched.
MEASURES: Final = (
    *("turns", "wins0", "kills0", "prizes0", "points_lost0", "victory_points0"),
    *("wins1", "kills1", "prizes1", "points_lost1", "victory_points1"),
)
HUNDREDTHS: Final = 100
# How the cause of a loss to terrain begins.
COLLISION: Final = "collision with"
METEORS: Final = "meteors and dust"
# The sums for each side. Those from "emp_attacks" on are what its EMP did to the other side.
SIDE_SUMS: Final = (
    *("battles_with_prize", "hulks", "jumped", "damage", "lost_to_terrain", "prizes_towed", "ships_recovered"),
    *("salvos", "salvo_strikes", "missiles", "missile_strikes", "bolts", "bolt_strikes", "own_strikes"),
    *("tests", "fire_controls_tested_out", "drives_tested_out", "others_tested_out"),
    *("emp_attacks", "emp_dice", "emp_scored", "emp_hits"),
    *("drives_shorted", "ftl_shorted", "screens_shorted", "fire_controls_shorted", "others_shorted"),
    *("turns_silenced", "dice_denied", "turns_slowed", "turns_adrift", "escapes_stopped", "prizes_shorted"),
)


@final
class SideSums:
    def __init__(self) -> None:
        self.battles_with_prize: i64 = 0
        # Enemy ships left as hulks, and its own that jumped out.
        self.hulks: i64 = 0
        self.jumped: i64 = 0
        self.damage: i64 = 0
        self.lost_to_terrain: i64 = 0
        # Enemy ships that it took away under tow (TOW-4), and its own.
        self.prizes_towed: i64 = 0
        self.ships_recovered: i64 = 0
        # The battles in which it met each of its objectives.
        self.met: dict[int, int] = {}
        # What it launched, and the enemies that those struck. A blast may strike several ships, and its own.
        self.salvos: i64 = 0
        self.salvo_strikes: i64 = 0
        self.missiles: i64 = 0
        self.missile_strikes: i64 = 0
        self.bolts: i64 = 0
        self.bolt_strikes: i64 = 0
        self.own_strikes: i64 = 0
        # The tests that it placed (LATE-10), and the steps that failed them.
        self.tests: i64 = 0
        self.fire_controls_tested_out: i64 = 0
        self.drives_tested_out: i64 = 0
        self.others_tested_out: i64 = 0
        self.emp_attacks: i64 = 0
        self.emp_dice: i64 = 0
        self.emp_scored: i64 = 0
        self.emp_hits: i64 = 0
        self.drives_shorted: i64 = 0
        self.ftl_shorted: i64 = 0
        self.screens_shorted: i64 = 0
        self.fire_controls_shorted: i64 = 0
        self.others_shorted: i64 = 0
        # Activations with no fire control where EMP had taken one, and the dice that bore on their best target.
        self.turns_silenced: i64 = 0
        self.dice_denied: i64 = 0
        # Turns that enemies began with half a drive, or none, where EMP had taken a step.
        self.turns_slowed: i64 = 0
        self.turns_adrift: i64 = 0
        self.escapes_stopped: i64 = 0
        # Prizes that had EMP damage when the battle ended.
        self.prizes_shorted: i64 = 0


def _shorted(ship: Ship, role: i64) -> bool:
    return any(system.failed_by(EMP) and system.mount.role == role for system in ship.systems)


def _dice_bearing(battle: Battle, ship: Ship) -> i64:
    most: i64 = 0
    for enemy in battle.enemies(ship.side):
        distance = ship.range_to(enemy)
        arc = ship.arc_to(enemy.x, enemy.y, distance)
        dice: i64 = 0
        for weapon in ship.weapons:
            if weapon.mount.bit and bears(battle, ship, weapon, arc, distance):
                dice += weapon.mount.dice(distance)
        most = max(most, dice)
    return most


@final
class Counter(Log):
    def __init__(self) -> None:
        self.sides = [SideSums(), SideSums()]
        self.ship_turns: i64 = 0
        self.endings: dict[str, int] = {}

    def on_activation(self, battle: Battle, ship: Ship) -> None:
        if ship.fire_controls == 0 and ship.may_attack and _shorted(ship, FIRE_CONTROL):
            self.sides[1 - ship.side].turns_silenced += 1
            self.sides[1 - ship.side].dice_denied += _dice_bearing(battle, ship)

    def on_emp(self, battle: Battle, ship: Ship, target: Ship, dice: i64, scored: i64, hits: i64) -> None:
        sums = self.sides[ship.side]
        sums.emp_attacks += 1
        sums.emp_dice += dice
        sums.emp_scored += scored
        sums.emp_hits += hits

    def on_tests(self, battle: Battle, ship: Ship, tests: i64) -> None:
        sums = self.sides[1 - ship.side]
        sums.tests += tests
        for system in ship.systems:
            for cause in system.waiting:
                if cause is EMP:
                    continue
                if system.mount.role == FIRE_CONTROL:
                    sums.fire_controls_tested_out += 1
                elif system.mount.role == DRIVE:
                    sums.drives_tested_out += 1
                else:
                    sums.others_tested_out += 1

    def on_launch(self, battle: Battle, salvo: Salvo) -> None:
        sums = self.sides[salvo.side]
        if salvo.munition.salvo:
            sums.salvos += 1
        elif salvo.munition.flight == STAYS:
            sums.bolts += 1
        else:
            sums.missiles += 1

    def on_strike(self, battle: Battle, salvo: Salvo, target: Ship) -> None:
        sums = self.sides[salvo.side]
        if target.side == salvo.side:
            sums.own_strikes += 1
        elif salvo.munition.salvo:
            sums.salvo_strikes += 1
        elif salvo.munition.flight == STAYS:
            sums.bolt_strikes += 1
        else:
            sums.missile_strikes += 1

    def on_damage(self, battle: Battle, ship: Ship, armour: i64, hull: i64) -> None:
        self.sides[1 - ship.side].damage += armour + hull

    def on_system_lost(self, battle: Battle, ship: Ship, system: System, by_emp: bool) -> None:
        if not by_emp:
            return
        sums, role = self.sides[1 - ship.side], system.mount.role
        if role == DRIVE:
            sums.drives_shorted += 1
        elif role == FTL:
            sums.ftl_shorted += 1
        elif role == SCREEN:
            sums.screens_shorted += 1
        elif role == FIRE_CONTROL:
            sums.fire_controls_shorted += 1
        else:
            sums.others_shorted += 1

    def on_failed_jump(self, battle: Battle, ship: Ship) -> None:
        if _shorted(ship, FTL):
            self.sides[1 - ship.side].escapes_stopped += 1

    def on_turn_begin(self, battle: Battle) -> None:
        for ship in battle.ships:
            if ship.in_play and ship.thrust < ship.blueprint.thrust and _shorted(ship, DRIVE):
                if ship.thrust:
                    self.sides[1 - ship.side].turns_slowed += 1
                else:
                    self.sides[1 - ship.side].turns_adrift += 1

    def count(self, battle: Battle) -> list[int]:
        """Add a battle that is over, and give its MEASURES."""
        self.ship_turns += battle.ship_turns
        self.endings[battle.ending] = self.endings.get(battle.ending, 0) + 1
        measures = [int(battle.turn)]
        for side in battle.sides:
            sums, kills, prizes = self.sides[side.index], 0, 0
            for ship in battle.ships:
                if ship.side == side.index:
                    sums.jumped += 1 if ship.status == JUMPED else 0
                elif ship.status == DESTROYED:
                    kills += 1
                elif ship.status == HULK:
                    sums.hulks += 1
                elif ship.status == PRIZE:
                    prizes += 1
                    sums.prizes_shorted += 1 if any(system.failed_by(EMP) for system in ship.systems) else 0
            sums.battles_with_prize += 1 if prizes else 0
            if battle.terrain or battle.tied or battle.terms.has_aims:
                self._count_scenario(battle, side)
            lost, score = _hundredths(points_lost(battle, side)), _hundredths(victory_points(battle, side))
            measures += [1 if battle.winner == side.index else 0, kills, prizes, lost, score]
        return measures

    def _count_scenario(self, battle: Battle, side: Side) -> None:
        sums = self.sides[side.index]
        for place, standing in enumerate(side.standing):
            sums.met[place] = sums.met.get(place, 0) + (1 if standing == MET else 0)
        for ship in side.ships:
            if ship.taken_away and ship.status == PRIZE:
                self.sides[1 - side.index].prizes_towed += 1
            elif ship.taken_away and not ship.lost:
                sums.ships_recovered += 1
            elif ship.lost and (ship.cause.startswith(COLLISION) or ship.cause == METEORS):
                sums.lost_to_terrain += 1


def _hundredths(points: float) -> int:
    return math.floor(HUNDREDTHS * points + 0.5)


def fight_many(
    fleets: Battle,
    seed: int,
    start: i64,
    stop: i64,
    first: Callable[[], Captain],
    second: Callable[[], Captain],
    counter: Counter,
) -> list[list[int]]:
    """The MEASURES of battles `start` to `stop`. Each has new captains, who so remember nothing of the one before."""
    rows = []
    battle = fleets.with_captains(Captain(), Captain(), counter)
    for number in range(start, stop):
        battle.copy_from(fleets)
        battle.sides[0].captain, battle.sides[1].captain = first(), second()
        start_battle(battle, seed, number)
        fight(battle)
        rows.append(counter.count(battle))
    return rows
