"""When to raise a vapour shroud, which stops a ship's own fire as well as some of the enemy's (PH-7).

Compiled by mypyc.
"""

from prizecrew.fullthrust.captains.burns import ends_at, ends_facing
from prizecrew.fullthrust.captains.doctrine import Tactics
from prizecrew.fullthrust.captains.forecast import Forecast
from prizecrew.fullthrust.captains.launchers import bolts_of, salvo_reach
from prizecrew.fullthrust.captains.muster import SALVO_FIRE
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import HEADINGS, length
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import DOCKED, INSIDE, Ship
from prizecrew.fullthrust.systems.flight import SECONDARY_MOVE
from prizecrew.fullthrust.systems.reach import HOMING_RANGE
from prizecrew.fullthrust.systems.shelter import clear_line
from prizecrew.fullthrust.turn.strikes import ATTACK_RANGE


def wants_shroud(battle: Battle, ship: Ship, order: Order, marks: list[Forecast], tactics: Tactics) -> bool:
    """If it saves more than the ship would do. Point defence is worth more against missiles and fighters."""
    if ship.tie == INSIDE:
        return False
    x, y = ends_at(ship, order)
    bow, aft = HEADINGS[ends_facing(ship, order)], battle.rules.aft_fire or ship.blueprint.station
    charged, reach = SALVO_FIRE * bolts_of(battle, ship, True), salvo_reach(ship) + 0.5 * HOMING_RANGE
    guns = bolts = saved = 0.0
    for mark in marks:
        if not clear_line(battle, x, y, mark.x, mark.y):
            continue
        enemy, dx, dy = mark.ship, mark.x - x, mark.y - y
        distance, sharpness = length(dx, dy), 1.0 / mark.blur
        if distance < ship.armament.reach + mark.blur:
            ahead, abeam = dx * bow.east + dy * bow.north, dx * bow.north - dy * bow.east
            guns = max(guns, ship.armament.likely(ahead, abeam, distance, sharpness, sharpness, aft))
        if length(mark.x - ship.x, mark.y - ship.y) < reach:
            bolts = charged
        if enemy.fire_controls and distance < enemy.armament.reach + mark.blur:
            ahead, abeam = -dx * mark.east - dy * mark.north, dy * mark.east - dx * mark.north
            fire = enemy.armament.likely(ahead, abeam, distance, sharpness, sharpness, mark.aft)
            saved += fire * (1.0 - enemy.armament.through(2))
        if mark.ordnance and length(enemy.x - x, enemy.y - y) < mark.salvo_reach + HOMING_RANGE:
            their_bolts = bolts_of(battle, enemy, True)
            saved += 0.5 * SALVO_FIRE * their_bolts
            if ship.guard and mark.ready > their_bolts + 0.01:
                return False
    given = guns + bolts if ship.fire_controls and ship.tie < DOCKED and not order.ftl else 0.0
    # The enemy can see it, and fire at another ship.
    saved *= (1.0 + float(ship.damage) / float(ship.blueprint.boxes)) * 2.0 / float(len(battle.friends(ship.side)) + 1)
    saved *= tactics.under(ship.moves_by).shrouding
    return saved > given and not (ship.guard and _craft_near(battle, ship, x, y))


def _craft_near(battle: Battle, ship: Ship, x: float, y: float) -> bool:
    for group in battle.groups:
        strikes = group.side != ship.side and group.flying and group.can_attack_ships
        if strikes and group.range_to(x, y) < group.fighters.move + SECONDARY_MOVE + ATTACK_RANGE:
            return True
    return any(
        missile.side != ship.side and missile.range_to(x, y) < missile.munition.reach + HOMING_RANGE
        for missile in battle.salvos
    )
