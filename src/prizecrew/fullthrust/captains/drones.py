"""Missiles that fly for several turns: when to launch one, where to steer it, and what it attacks (MTM-1, LATE-6).

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.ground import way_round
from prizecrew.fullthrust.captains.hazards import in_a_blast
from prizecrew.fullthrust.captains.priorities import Priorities
from prizecrew.fullthrust.captains.whereabouts import DRONE_FINDS, Sightings, Target
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import Mount
from prizecrew.fullthrust.state.craft import Salvo
from prizecrew.fullthrust.state.munition import DRONE
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.systems.fire_control import can_be_picked
from prizecrew.fullthrust.systems.reach import HOMING_RANGE
from prizecrew.fullthrust.systems.shelter import clear_line
from prizecrew.fullthrust.systems.steering import point, steer

# It stops so far short, since it cannot attack what is behind it (MTM-2).
SHORT: Final = 1.5
# Beside an attack now, the worth of one that is a turn further off.
LATER: Final = 0.6
# It steers in whole points, so it gives a body this much room.
BERTH: Final = 2.5


@final
@mypyc_attr(acyclic=True)
class Chase:
    """The best point for a missile to steer for, if it has so many turns."""

    def __init__(self, battle: Battle, missile: Salvo, turns: i64, sightings: Sightings, wants: Priorities) -> None:
        self.missile: Final = missile
        self.target: Target | None = None
        self.x = missile.x
        self.y = missile.y
        self.worth = 0.0
        munition = missile.munition
        for target in sightings.targets:
            enemy = target.mark.ship
            if wants.spares(battle, munition, enemy):
                continue
            worth = wants.strike(battle, munition, 1, enemy, target.salvos)
            # Once it is flying, a ship that may be dead by then is better than none.
            worth *= max(wants.room_for(munition, 1, enemy, target.salvos), 0.0 if missile.ship == NOBODY else 0.01)
            for marker in target.markers:
                x, y = self._short_of(marker.x, marker.y, 0.5 * SHORT if target.radius < HOMING_RANGE else SHORT)
                flown = self._flown(x, y, 1)
                if _survives(battle, missile, flown):
                    self._weigh(target, x, y, worth * target.chance_at(flown.x, flown.y, target.radius))
            for turn in range(i64(2), turns + 1):
                worth *= LATER
                x, y = target.mark.after(turn)
                if worth > self.worth and self._flown(x, y, turn).range_to(x, y) < 0.5 * HOMING_RANGE:
                    if battle.terrain:
                        x, y = way_round(battle.terrain, missile.x, missile.y, x, y, BERTH)
                    if _survives(battle, missile, self._flown(x, y, 1)):
                        self._weigh(target, x, y, worth)

    def _short_of(self, x: float, y: float, short: float) -> tuple[float, float]:
        missile = self.missile
        share = short / max(short, missile.range_to(x, y)) if missile.munition.flight == DRONE else 0.0
        return x + share * (missile.x - x), y + share * (missile.y - y)

    def _flown(self, x: float, y: float, turns: i64) -> Salvo:
        missile = self.missile.copy()
        for _ in range(turns):
            steer(missile, x, y)
        return missile

    def _weigh(self, target: Target, x: float, y: float, worth: float) -> None:
        if worth > self.worth:
            self.target, self.x, self.y, self.worth = target, x, y, worth


def _survives(battle: Battle, missile: Salvo, flown: Salvo) -> bool:
    return not in_a_blast(battle, flown.x, flown.y) and clear_line(battle, missile.x, missile.y, flown.x, flown.y)


def launch_drone(battle: Battle, ship: Ship, mount: Mount, sightings: Sightings, wants: Priorities) -> Salvo | None:
    """It keeps a turn in hand for a second try, unless its ship may not last."""
    missile = Salvo(mount.index, ship.x, ship.y)
    munition = missile.munition = mount.munition
    point(missile, ship.facing)
    chase = Chase(battle, missile, munition.turns - (i64(0) if ship.rows_checked else i64(1)), sightings, wants)
    if chase.target is None:
        return None
    chase.target.salvos += DRONE_FINDS
    steer(missile, chase.x, chase.y)
    return Salvo(mount.index, missile.x, missile.y)


def steer_for(battle: Battle, missile: Salvo, sightings: Sightings, wants: Priorities) -> tuple[float, float]:
    sightings.look(battle, missile.side, missile.x, missile.y, missile.munition.reach, missile)
    wants.take_stock(battle, missile.side, missile.ship)
    chase = Chase(battle, missile, missile.turns_left, sightings, wants)
    if chase.target is None and sightings.targets:
        mark = sightings.nearest(missile.x, missile.y).mark
        return way_round(battle.terrain, missile.x, missile.y, mark.x, mark.y, BERTH)
    return chase.x, chase.y


def lock_on(battle: Battle, missile: Salvo, targets: list[Ship], wants: Priorities) -> Ship | None:
    """It flies on, while it can, from a ship that has enough coming."""
    wants.take_stock(battle, missile.side, missile.ship)
    munition = missile.munition
    best: Ship | None = None
    most = 0.0
    for enemy in targets:
        others = float(len([each for each in battle.salvos if each.side == missile.side and each.attacks(enemy.index)]))
        room = max(wants.room_for(munition, 1, enemy, others), 0.0 if missile.turns_left else 0.01)
        worth = room * wants.strike(battle, munition, 1, enemy, others)
        if worth > most and not wants.spares(battle, munition, enemy):
            best, most = enemy, worth
    if best is not None and munition.knocks_out_on:
        missile.pick = system_to_name(battle, missile, best, wants)
    return best


def system_to_name(battle: Battle, missile: Salvo, enemy: Ship, wants: Priorities) -> i64:
    """For a needle warhead. One that others have named is worth less."""
    pick: i64 = 0
    most = -1.0
    for system in enemy.systems:
        if can_be_picked(system):
            worth = wants.knocking_out(battle, enemy, system)
            for other in battle.salvos:
                named = other.munition.knocks_out_on and other.target == enemy.index
                worth *= 0.5 if named and other.pick == system.mount.index else 1.0
            if worth > most:
                pick, most = system.mount.index, worth
    return pick
