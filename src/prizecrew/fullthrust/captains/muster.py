"""One side's ships in sum.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.burns import burn_under_guns
from prizecrew.fullthrust.captains.launchers import bolts_of, ordnance_of, salvo_reach
from prizecrew.fullthrust.captains.priorities import boxes_left
from prizecrew.fullthrust.movement.cinematic import turn_limit
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import HEADINGS

# Beside a point of gunfire, the worth of a loaded launcher and of a fighter.
SALVO_FIRE: Final = 4.0
FIGHTER_FIRE: Final = 0.5


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Muster:
    """Places, speeds and thrusts are means, by mass. By vector, `turning` is the burn that leaves guns bearing."""

    def __init__(self, battle: Battle, side: i64) -> None:
        mass = x = y = east = north = bow_east = bow_north = thrust = turning = 1e-9
        by_vector = wide = emp = guard = ordnance = salvos_reach = 0.0
        punch = parting = reach = boxes = bolts = fighters = screens = screened = 0.0
        for ship in battle.friends(side):
            arms, weight, bow = ship.armament, float(ship.blueprint.mass), HEADINGS[ship.facing]
            way = weight * float(ship.velocity)
            mass += weight
            x += weight * ship.x
            y += weight * ship.y
            east += way * ship.east
            north += way * ship.north
            by_vector += weight if ship.moves_by else 0.0
            bow_east += weight * bow.east
            bow_north += weight * bow.north
            thrust += weight * float(ship.thrust)
            turning += weight * float(burn_under_guns(ship) if ship.moves_by else turn_limit(ship))
            screens += weight * float(ship.screen)
            screened += arms.punch * arms.screened
            punch += arms.punch
            parting += arms.parting
            wide += arms.wide
            emp += arms.emp
            guard += ship.guard
            reach = max(reach, arms.reach)
            boxes += boxes_left(ship)
            if ship.blueprint.launchers:
                loaded = ordnance_of(ship)
                ordnance += loaded
                salvos_reach += loaded * salvo_reach(ship)
                bolts += SALVO_FIRE * (bolts_of(battle, ship, True) + bolts_of(battle, ship, False))
        salvos = SALVO_FIRE * ordnance
        for missile in battle.salvos:
            if missile.side == side:
                salvos += SALVO_FIRE * battle.ships[missile.ship].systems[missile.launcher].mount.payload
        for group in battle.groups:
            if group.side == side and group.can_attack_ships:
                fighters += FIGHTER_FIRE * float(group.count)
        share = 1.0 / mass
        # As a ship's, for most of its mass.
        self.moves_by: Final = i64(by_vector > 0.5 * mass)
        self.x: Final = x * share
        self.y: Final = y * share
        self.east: Final = east * share
        self.north: Final = north * share
        self.bow_east: Final = bow_east * share
        self.bow_north: Final = bow_north * share
        self.thrust: Final = thrust * share
        self.turning: Final = turning * share
        self.screen: Final = screens * share
        self.punch: Final = punch
        self.screened: Final = screened
        self.parting: Final = parting / (punch + 0.1)
        self.narrow: Final = (punch - wide) / (punch + 0.1)
        self.emp: Final = emp / (punch + emp + 0.1)
        self.guard: Final = guard
        self.reach: Final = reach
        self.salvo_reach: Final = salvos_reach / ordnance if ordnance else 0.0
        self.boxes: Final = boxes
        self.ordnance: Final = ordnance
        self.salvos: Final = salvos
        self.bolts: Final = bolts
        self.fighters: Final = fighters

    def fire_at(self, enemy: "Muster") -> float:
        return self.punch - self.screened * enemy.screen + self.salvos + self.fighters + 0.1
