"""Flying fighters: launch together, strike one ship together, guard the fleet, and go home to re-arm.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.captains.burns import ends_at
from prizecrew.fullthrust.captains.doctrine import Tactics
from prizecrew.fullthrust.captains.forecast import Forecast
from prizecrew.fullthrust.captains.hazards import MARGIN, edge_danger, in_a_blast
from prizecrew.fullthrust.captains.muster import FIGHTER_FIRE
from prizecrew.fullthrust.captains.priorities import boxes_left
from prizecrew.fullthrust.captains.shoals import peril_of
from prizecrew.fullthrust.captains.stakes import briefed, needed_whole, stake_in
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import Craft, Flight, Group
from prizecrew.fullthrust.state.geometry import EAST, NORTH, length
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.state.order import EVERY_GROUP, STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import INSIDE, Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.state.terrain import body_at, outside
from prizecrew.fullthrust.systems.flight import SECONDARY_MOVE, can_land, can_screen, free_bay, ready_to_launch
from prizecrew.fullthrust.systems.shelter import clear_line
from prizecrew.fullthrust.turn.strikes import ATTACK_RANGE, can_attack

# The share of a carrier that it will risk on terrain, to hold its course for a launch.
LAUNCH_RISK: Final = 0.05


def needs_rearming(group: Group) -> bool:
    return group.endurance == 0 or (group.fighters.torpedoes and not group.torpedoes)


def fighters_of(battle: Battle, ship: Ship) -> i64:
    count: i64 = 0
    for group in battle.groups:
        count += group.count if group.ship == ship.index else i64(0)
    return count


def leaves_it_to_fighters(battle: Battle, ship: Ship, tactics: Tactics) -> bool:
    """A ship stays out of the gunfight while its fighters far outgun it."""
    strikers: i64 = 0
    for group in battle.groups:
        strikers += group.count if group.ship == ship.index and group.fighters.attacks_ships else i64(0)
    return FIGHTER_FIRE * tactics.shyness * float(strikers) > ship.armament.punch


def flight_deck_order(battle: Battle, ship: Ship) -> Order | None:
    """An order to launch or recover, if one is worth a turn without manoeuvring."""
    launch = recover = False
    for group in battle.groups:
        if group.ship == ship.index:
            launch = launch or ready_to_launch(battle, group)
            homing = group.flying and needs_rearming(group) and group.range_to(ship.x, ship.y) <= group.fighters.move
            recover = recover or (homing and free_bay(battle, ship) != NOBODY)
    if not (launch or recover) or ship.tie == INSIDE:
        return None
    if ship.steers and edge_danger(battle, ship, 3.0) > 3.0:
        return None
    if battle.terrain and ship.steers and ship.thrust and peril_of(battle, ship, STRAIGHT_ON) > LAUNCH_RISK:
        return None
    return Order(launch=EVERY_GROUP if launch else 0, recover=recover)


def towards(group: Group, x: float, y: float, reach: float, short: float = 0.0) -> Flight:
    """As far as it can go towards a point, stopping `short` of it."""
    distance = group.range_to(x, y)
    share = min(reach, distance - short) / distance if distance > short else 0.0
    return Flight(group.x + (x - group.x) * share, group.y + (y - group.y) * share)


def clear_of_bodies(battle: Battle, group: Group, flight: Flight, reach: float) -> Flight:
    """TER-3: a flight that would stop inside one stops on its rim, or short of it, or else stays where it is."""
    if flight.land or flight.screen != NOBODY or body_at(battle.terrain, flight.x, flight.y) is None:
        return flight
    for tenths in range(i64(10), i64(-1), i64(-1)):
        share = 0.1 * float(tenths)
        x, y = outside(battle.terrain, group.x + share * (flight.x - group.x), group.y + share * (flight.y - group.y))
        if group.range_to(x, y) <= reach:
            return Flight(x, y)
    return Flight(group.x, group.y)


def strike_target(battle: Battle, group: Group, tactics: Tactics) -> Ship | None:
    """Measured from the middle of the side's fighters, so that every group picks the same ship."""
    x, y, count = group.x, group.y, 1.0
    for other in battle.groups:
        if other.flying and other.side == group.side and other is not group and other.can_attack_ships:
            x, y, count = x + other.x, y + other.y, count + 1.0
    x, y = x / count, y / count
    best: Ship | None = None
    most = 0.0
    for enemy in battle.enemies(group.side):
        far = ((enemy.x - x) * (enemy.x - x) + (enemy.y - y) * (enemy.y - y)) / 900.0
        worth = _worth_striking(enemy, 2.0 * count, tactics) / (1.0 + tactics.roaming * far)
        worth *= _stake(battle, group, enemy)
        if worth > most:
            best, most = enemy, worth
    return best


def _stake(battle: Battle, group: Group, enemy: Ship) -> float:
    if not briefed(battle):
        return 1.0
    return 0.01 if needed_whole(battle, enemy) else stake_in(battle, enemy, group.ship)


def _worth_striking(enemy: Ship, blow: float, tactics: Tactics) -> float:
    """`blow` is the damage that is coming anyway, so a ship weaker than that is no easier."""
    toughness = (8.0 + max(blow, boxes_left(enemy))) * (1.0 + 0.3 * float(enemy.screen))
    return float(enemy.blueprint.points) / (toughness * (1.0 + 0.2 * tactics.flak * enemy.guard))


def _sting(group: Group) -> float:
    """What each of its fighters does to a ship, beside a standard one."""
    if not group.can_attack_ships:
        return 0.0
    return 2.5 if group.torpedoes else 1.0 + 0.4 * float(group.fighters.ship_bonus)


def _bite(group: Group) -> float:
    """The same in a dogfight."""
    return 0.2 if group.fighters.clumsy or not group.endurance else 1.0 + 0.4 * float(group.fighters.fighter_bonus)


def quarry(battle: Battle, group: Group, reach: float, tactics: Tactics) -> Group | None:
    """The enemy group in reach that is most worth a dogfight, if any is worth more than a strike."""
    if not group.endurance:
        return None
    best: Group | None = None
    most = 0.0
    ours = theirs = 1.0
    for other in battle.groups:
        if not other.flying:
            continue
        if other.side == group.side:
            ours += _sting(other) * float(other.count)
            continue
        theirs += _sting(other) * float(other.count)
        distance = group.range_to(other.x, other.y)
        if distance <= reach:
            worth = (_sting(other) + 0.1) * float(min(other.count, group.count)) / _bite(other)
            worth /= float(1 + 3 * len(other.foes)) * (1.0 + distance / 100.0)
            if worth > most:
                best, most = other, worth
    if best is None:
        return None
    # A fighter is worth more in a bigger strike, which swamps point defence.
    return (
        best
        if most * _bite(group) * tactics.intercept * (theirs + 12.0)
        >= _sting(group) * float(group.count) * (ours + 12.0)
        else None
    )


def main_move(battle: Battle, group: Group, orders: list[Order], tactics: Tactics) -> Flight:
    flight = _main_move(battle, group, orders, tactics)
    return clear_of_bodies(battle, group, flight, group.fighters.move) if battle.terrain else flight


def _main_move(battle: Battle, group: Group, orders: list[Order], tactics: Tactics) -> Flight:
    move, carrier = group.fighters.move, battle.ships[group.ship]
    if needs_rearming(group):
        landing = can_land(battle, group, orders)
        return Flight(carrier.x, carrier.y, land=True) if landing else _stay_with_fleet(battle, group, orders)
    if group.foes:
        return Flight(group.x, group.y)
    foe = quarry(battle, group, move + SECONDARY_MOVE, tactics)
    if foe is not None:
        return towards(group, foe.x, foe.y, move)
    target = strike_target(battle, group, tactics) if group.can_attack_ships else None
    if target is None:
        return _stay_with_fleet(battle, group, orders)
    mark = Forecast(battle, target, tactics)
    # Nothing but thrust changes a vector, so one that is out of reach is met where it is going.
    turns: i64 = 1
    x, y = mark.x, mark.y
    while target.moves_by and turns < 4 and group.range_to(x, y) > move * float(turns) + SECONDARY_MOVE + ATTACK_RANGE:
        turns += 1
        x, y = mark.after(turns)
    return towards(group, x, y, move)


def _stay_with_fleet(battle: Battle, group: Group, orders: list[Order]) -> Flight:
    ward = battle.ships[group.ship]
    if not ward.in_play:
        ward = battle.nearest_enemy(1 - group.side, group.x, group.y) or ward
    if can_screen(battle, group, ward):
        return Flight(group.x, group.y, screen=ward.index)
    x, y = ends_at(ward, orders[ward.index])
    return towards(group, x, y, group.fighters.move)


def secondary_move(battle: Battle, group: Group, tactics: Tactics) -> Flight | None:
    """To get out of a blast; or when it has nothing to attack, and would still have the endurance to."""
    flight = _secondary_move(battle, group, tactics)
    if flight is None or not battle.terrain:
        return flight
    flight = clear_of_bodies(battle, group, flight, SECONDARY_MOVE)
    return flight if body_at(battle.terrain, flight.x, flight.y) is None else None


def _secondary_move(battle: Battle, group: Group, tactics: Tactics) -> Flight | None:
    if battle.salvos and in_a_blast(battle, group.x, group.y):
        target: Ship | Group | None = strike_target(battle, group, tactics)
        return _clear_of_blasts(battle, group, target or group)
    if group.endurance < 2 or group.screening != NOBODY or needs_rearming(group):
        return None
    reach = SECONDARY_MOVE + ATTACK_RANGE - 0.5
    target = quarry(battle, group, reach, tactics)
    if target is None and group.can_attack_ships:
        target = strike_target(battle, group, tactics)
        if target is not None and group.range_to(target.x, target.y) > reach:
            target = battle.nearest_enemy(group.side, group.x, group.y)
    if target is None or (distance := group.range_to(target.x, target.y)) > reach:
        return None
    if distance <= ATTACK_RANGE and clear_line(battle, group.x, group.y, target.x, target.y):
        return None
    flight = towards(group, target.x, target.y, SECONDARY_MOVE, 2.0)
    if not clear_line(battle, flight.x, flight.y, target.x, target.y):
        flight = towards(group, target.x, target.y, SECONDARY_MOVE)
        if not clear_line(battle, flight.x, flight.y, target.x, target.y):
            return None
    if battle.salvos and in_a_blast(battle, flight.x, flight.y):
        clear = _clear_of_blasts(battle, group, target)
        return clear if clear and length(clear.x - target.x, clear.y - target.y) <= ATTACK_RANGE else None
    return flight


def _clear_of_blasts(battle: Battle, group: Group, target: Ship | Group) -> Flight | None:
    """The point on the edge of one that is nearest to its target."""
    best: Flight | None = None
    least = 1e300
    for bolt in battle.salvos:
        if bolt.munition.flight == STAYS:
            radius = bolt.munition.radius + 2.0 * MARGIN
            for course in range(1, 13):
                x, y = bolt.x + radius * EAST[course], bolt.y + radius * NORTH[course]
                distance = length(x - target.x, y - target.y)
                if distance < least and group.range_to(x, y) <= SECONDARY_MOVE and not in_a_blast(battle, x, y):
                    best, least = Flight(x, y), distance
    return best


def pick_target(battle: Battle, group: Group, tactics: Tactics) -> Ship | Craft | None:
    bolt = in_a_blast(battle, group.x, group.y) if battle.salvos else None
    if bolt is not None and can_attack(battle, group, bolt):
        return bolt
    foe = quarry(battle, group, ATTACK_RANGE, tactics)
    if foe is not None and can_attack(battle, group, foe):
        return foe
    best: Ship | None = None
    most = 0.0
    for enemy in battle.enemies(group.side):
        if can_attack(battle, group, enemy):
            worth = _worth_striking(enemy, 0.0, tactics) * _worth_joining(battle, enemy) * _stake(battle, group, enemy)
            if worth > most:
                best, most = enemy, worth
    if best is not None:
        return best
    for salvo in battle.salvos:
        if salvo.side != group.side and can_attack(battle, group, salvo):
            return salvo
    return None


def _worth_joining(battle: Battle, enemy: Ship) -> float:
    """Joining an attack swamps the defences, until there are enough fighters to kill."""
    fighters: i64 = 0
    for group in battle.groups:
        if group.target == enemy.index:
            fighters += group.count
    return 0.02 if 2 * fighters > 3 * (enemy.hull_left + enemy.armour) + 6 else 1.0 + float(fighters) / 6.0


def weakest_foe(battle: Battle, group: Group) -> Group:
    weakest = battle.groups[group.foes[0]]
    for index in group.foes:
        if battle.groups[index].count < weakest.count:
            weakest = battle.groups[index]
    return weakest
