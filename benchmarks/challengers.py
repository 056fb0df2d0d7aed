"""More scripts for exploitability.py, written against the default captain after it was fitted.

No captain is fitted against them, so that they stay a fair test. Keep them out of sparring.py.
"""

import cmath
from functools import partial

from rivals import Script, risky
from seamanship import HEADING, POINT, broadsides, damage, guns, has_salvos, place, seen_from, travel, turn_limit, way

import prizecrew
from prizecrew import Order
from prizecrew.fullthrust.captains.doctrine import Playbook
from prizecrew.fullthrust.captains.launchers import can_add
from prizecrew.fullthrust.captains.playbook import NUMBERS, amended
from prizecrew.fullthrust.state.craft import Flight, Salvo
from prizecrew.fullthrust.state.terrain import body_at
from prizecrew.fullthrust.systems.missiles import can_place

HABITS = Playbook(amended(NUMBERS, {"tactics": {"whim": 0.0}}))


class Plain(prizecrew.Veteran):
    """Heads for the nearest enemy at one speed. Inside `distance` it takes another, and turns `away` points off."""

    def __init__(self, speed, distance=0, then=0, away=0):
        super().__init__()
        self.habit = speed, distance, then, away

    def order(self, battle, ship):
        usual, enemy = super().order(battle, ship), battle.nearest_enemy(ship.side, ship.x, ship.y)
        if enemy is None or usual.ftl or usual.launch or usual.recover or ship.blueprint.merchant:
            return usual
        speed, distance, then, away = self.habit
        line = seen_from(ship, place(enemy) + way(enemy))
        turn = round(cmath.phase(line) / POINT)
        if abs(line) < distance:
            speed, turn = then, turn - (away if turn > 0 else -away)
        if ship.velocity == speed == 0:
            return Order(turn)
        turn = max(-turn_limit(ship), min(turn_limit(ship), turn))
        spare = ship.thrust - abs(turn)
        order = Order(turn, max(-spare, min(spare, speed - ship.velocity)))
        return usual if risky(battle, ship, order) else order


class Veiled(Plain):
    """Rushes in behind its shrouds, and drops them at the range where its pulsers are best."""

    def order(self, battle, ship):
        order, enemy = super().order(battle, ship), battle.nearest_enemy(ship.side, ship.x, ship.y)
        far = enemy and abs(place(enemy) + way(enemy) - place(ship) - way(ship)) > self.habit[1]
        return order.with_shroud(bool(far and ship.shrouds))


class Scattered(Script):
    """Keeps its ships too far apart for one plasma bolt to catch two, until they are at close quarters."""

    def sail(self, battle, ship):
        chart, line = self.chart, (self.chart.theirs - self.chart.ours) or 1
        if abs(line) < 14:
            return None
        berth = chart.friends.index(ship) - (len(chart.friends) - 1) / 2
        return chart.follow(ship, chart.ours + (2 + 9j * berth) * line / abs(line), 10 * line / abs(line))


class Slalom(Script):
    """Salvos cover straight on and the way that a ship last turned, so it comes in fast and turns the other way."""

    def sail(self, battle, ship):
        chart, here = self.chart, place(ship)
        launchers = [abs(place(each.ship) - here) for each in chart.contacts if has_salvos(each.ship)]
        if not launchers:
            return None
        if min(launchers) > 29 + ship.velocity:
            aside = HEADING[1] if min(launchers) < 33 + 2 * ship.velocity else 1
            return chart.steer(ship, (chart.mark.at - here) * aside, 18)
        hand = -ship.turned or seen_from(ship, chart.mark.at).imag
        return chart.steer(ship, HEADING[(ship.course + (3 if hand > 0 else -3)) % 12], 15)


class Bait(Script):
    """Each enemy steers by one near ship, so the smallest draws them off to a flank while the rest come on."""

    def sail(self, battle, ship):
        chart = self.chart
        if len(chart.friends) < 3 or ship is not min(chart.friends, key=lambda each: each.blueprint.mass):
            return None
        line = (chart.ours - chart.theirs) or 1
        return chart.follow(ship, chart.theirs + 14j * chart.hand * line / abs(line), chart.mark.way)


class Swarm(Script):
    """Never seeks a dogfight. Every fighter goes for the ship that gives most mass (MOR-1) for least work."""

    def victim(self, battle, group, enemies):
        blow = sum(each.count for each in battle.groups if each.side == group.side and each.flying) / 2
        return max(
            enemies,
            key=lambda ship: ship.blueprint.mass / max(blow, ship.hull_left + ship.armour) / (3 + ship.guard),
            default=None,
        )

    def fly(self, battle, group, orders):
        victim = self.victim(battle, group, battle.enemies(group.side))
        if victim is None or group.foes or not group.can_attack_ships:
            return super().fly(battle, group, orders)
        line = (place(victim) + way(victim) - place(group)) or 1
        end = place(group) + line * min(1, group.fighters.move / abs(line))
        blocked = body_at(battle.terrain, end.imag, end.real)
        return super().fly(battle, group, orders) if blocked else Flight(end.imag, end.real)

    def fighter_target(self, battle, group):
        near = [ship for ship in battle.enemies(group.side) if group.range_to(ship.x, ship.y) < 6]
        victim = self.victim(battle, group, near) if group.can_attack_ships and not group.foes else None
        return victim or super().fighter_target(battle, group)


class Flanker(Script):
    """The default always jinks, so its salvos go where a hard turn ends, to port and starboard by turns."""

    # How far short of the spot a salvo may fall.
    shortfall = 2.0

    def spots(self, battle, ship, number):
        """Each enemy, and where to expect it."""
        for enemy in battle.enemies(ship.side):
            turn = min(turn_limit(enemy), 3) * (1 if (ship.index + number) % 2 else -1)
            yield enemy, place(enemy) + travel(turn, enemy.velocity) * HEADING[enemy.course]

    def launch_salvos(self, battle, ship, orders):
        salvos = []
        for number, mount in enumerate(ship.blueprint.launchers):
            launcher, reach = ship.systems[mount.index], mount.munition.reach - 0.01
            if not can_add(battle, ship, launcher, False, salvos):
                continue
            for _, at in sorted(self.spots(battle, ship, number), key=lambda each: -each[0].blueprint.mass):
                line = (at - place(ship)) or 1
                end = place(ship) + line * min(1, reach / abs(line))
                spot = end.imag, end.real
                if abs(at - end) < self.shortfall and can_place(
                    battle, ship, launcher, *spot, False, orders[ship.index]
                ):
                    salvos.append(Salvo(mount.index, *spot))
                    break
        return salvos


class Regular(Flanker):
    """Has played the default so often that it knows its next move, and steers or lays its salvos by that.

    It asks a default captain of its own, which has no whims, so it knows the habits but not the luck.
    """

    shortfall = 5.5

    def __init__(self, *, steers):
        super().__init__()
        self.steers, self.double, self.expected = steers, prizecrew.Veteran(book=HABITS), []

    def write_orders(self, battle, side):
        orders, self.expected = self.double.write_orders(battle, 1 - side), []
        for enemy in battle.enemies(side):
            order = orders[enemy.index]
            at = place(enemy) + travel(order.turn, enemy.velocity + order.accelerate) * HEADING[enemy.course]
            self.expected.append((enemy, at, HEADING[(enemy.course + order.turn) % 12]))
        return super().write_orders(battle, side)

    def sail(self, battle, ship):
        near = sorted(self.expected, key=lambda each: abs(each[1] - place(ship) - way(ship)))[:3]
        if not self.steers or abs(near[0][1] - place(ship) - way(ship)) > 26:
            return None
        usual, table, heading = prizecrew.Veteran.order(self, battle, ship), guns(ship.armament), HEADING[ship.course]
        planned = travel(usual.turn, ship.velocity + usual.accelerate)
        foes = [(seen_from(ship, at), -heading / bow, guns(enemy.armament)) for enemy, at, bow in near]
        ours = broadsides(ship.armament)[1] + 1
        theirs = sum(broadsides(enemy.armament)[1] + 1 for enemy, _, _ in near)

        def cost(move):
            given = max(damage(table, (foe - move.end) / move.bow) for foe, _, _ in foes)
            taken = sum(damage(arms, (foe - move.end) * back) for foe, back, arms in foes)
            strayed = abs(move.end - planned) + 2 * abs(move.bow - HEADING[usual.turn % 12])
            return 0.8 * taken / theirs - given / ours + 0.04 * strayed

        return self.chart.best(ship, cost)

    def spots(self, battle, ship, number):
        return [(enemy, at) for enemy, at, _ in self.expected]


CHALLENGERS = {
    "plain halt": partial(Plain, 0),
    "plain rush": partial(Plain, 16, 24, 4),
    "plain joust": partial(Plain, 14),
    "plain rush and halt": partial(Plain, 10, 30, 0),
    "plain sheer off 36": partial(Plain, 6, 40, 10, 4),
    "plain sheer off 24": partial(Plain, 6, 28, 8, 3),
    "veiled rush": partial(Veiled, 14, 24, 6),
    "scattered": Scattered,
    "slalom": Slalom,
    "bait": Bait,
    "swarm": Swarm,
    "flanker": Flanker,
    "regular: salvos": partial(Regular, steers=False),
    "regular: helm": partial(Regular, steers=True),
}
