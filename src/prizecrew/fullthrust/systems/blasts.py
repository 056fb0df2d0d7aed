"""What bursts on all that are near it: plasma bolts and antimatter missiles (PH-5, PHA-6, LATE-7).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.state.armour import BYPASS
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import Salvo, craft_name
from prizecrew.fullthrust.state.events import Burst, MunitionLost
from prizecrew.fullthrust.state.losses import lose_fighters
from prizecrew.fullthrust.state.munition import Munition
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.damage import inflict, roll_damage
from prizecrew.fullthrust.systems.heavy_missiles import ANTIMATTER
from prizecrew.fullthrust.systems.shelter import cover_of, in_sight

RACK_RADIUS: Final = 1.0
VECTOR_BOLT_RADIUS: Final = 4.0


def blast_radius(munition: Munition, strength: i64) -> float:
    """LATE-7: each point defence hit takes off 1 mu."""
    return float(strength) if munition.fades else munition.radius


def radius_against(battle: Battle, salvo: Salvo, ship: Ship) -> float:
    """VM-9"""
    radius = blast_radius(salvo.munition, salvo.count)
    reduced = ship.moves_by and battle.rules.reduced_radius and not salvo.munition.fades
    return min(radius, VECTOR_BOLT_RADIUS) if reduced else radius


def blast_dice(battle: Battle, salvo: Salvo, ship: Ship) -> i64:
    """For a ship that it has caught."""
    dice = salvo.count
    while salvo.munition.fades and not battle.reach.in_blast(salvo, ship, float(salvo.count - dice + 1)):
        dice -= 1
    return dice


def catch_ships(battle: Battle, salvo: Salvo) -> None:
    """PH-5: friends as well as enemies. TER-3: not those that are hidden from it."""
    salvo.caught = [
        ship.index
        for ship in battle.ships
        if ship.in_play
        and battle.reach.in_blast(salvo, ship, radius_against(battle, salvo, ship))
        and in_sight(battle, salvo.x, salvo.y, ship)
    ]


def bursts(battle: Battle) -> None:
    """Phase 8: bolts go first, and then antimatter missiles, before anything else strikes."""
    for salvo in battle.salvos:
        if salvo.count and salvo.munition.radius and not salvo.munition.fades:
            _burst(battle, salvo)
            _burn_missiles(battle, salvo)
    for salvo in battle.salvos:
        if salvo.count and salvo.munition.fades and salvo.target != NOBODY:
            target = battle.ships[salvo.target]
            salvo.x, salvo.y = target.x, target.y
            catch_ships(battle, salvo)
            _burst(battle, salvo)


def _burst(battle: Battle, salvo: Salvo) -> None:
    if battle.heard:
        battle.tell(Burst(salvo.name, salvo.count, tuple(salvo.caught), salvo.munition.rule))
    for group in battle.groups:
        if group.flying and battle.reach.in_blast(salvo, group, blast_radius(salvo.munition, salvo.count)):
            lose_fighters(battle, group, group.count, "caught in the blast")


def _burn_missiles(battle: Battle, bolt: Salvo) -> None:
    for salvo in battle.salvos:
        missile = salvo.munition.fades or not salvo.munition.radius
        live = salvo.count > 0 and (salvo.target != NOBODY or salvo.turns_left > 0)
        if missile and live and battle.reach.in_blast(bolt, salvo, bolt.munition.radius):
            salvo.count = 0
            salvo.target = NOBODY
            if battle.heard:
                battle.tell(MunitionLost(craft_name(salvo), "is caught in the blast", bolt.munition.rule))


def rack_explodes(battle: Battle, ship: Ship, rack: System) -> None:
    """The ships that it hurts wait for the attack to end."""
    rack.spent = True
    ship.take_stock()
    others = [
        each for each in battle.ships if each.in_play and each is not ship and in_sight(battle, ship.x, ship.y, each)
    ]
    hurt = [int(each.index) for each in [ship, *[it for it in others if battle.reach.beside(ship, it, RACK_RADIUS)]]]
    battle.progress.explosions = [*battle.progress.explosions, *[(index, int(ship.index)) for index in hurt]]
    if battle.heard:
        battle.tell(Burst(f"{ship.name}'s {rack.mount.label}", 0, tuple(hurt), rack.mount.munition.rule))
    for group in battle.groups:
        if group.flying and battle.reach.beside(ship, group, RACK_RADIUS):
            lose_fighters(battle, group, group.count, "caught in the blast")


def hurt_by_rack(battle: Battle, ship: Ship, carrier: Ship) -> None:
    """Its own ship has no protection. Another meets the die as it would one of the missile's."""
    scores = None if ship is carrier else ANTIMATTER.damage[cover_of(battle, ship)]
    damage = roll_damage(battle, 1, 0, "antimatter", ship, scores)
    inflict(battle, ship, damage, BYPASS if ship is carrier else ANTIMATTER.armour)


def spoil_aim(battle: Battle, ship: Ship) -> None:
    """TURN-3, TURN-4: an explosion in the middle of its fire can cost it the shots that it had yet to take."""
    able = ship.in_play and ship.may_fire and ship.fire_controls > 0
    for weapon in ship.weapons:
        if weapon.target != NOBODY and (weapon.out or not able):
            weapon.hold_fire()
        elif weapon.target != NOBODY and not battle.ships[weapon.target].in_play:
            weapon.use(battle.turn)
    ship.take_stock()
