"""How the scripts in rivals.py read the table and steer. They run interpreted, so all of this is kept cheap.

A point is the complex number y + xi. Multiplying by `HEADING[n]` then turns it n points to starboard.
"""

import cmath
import math
from functools import cache, lru_cache
from typing import NamedTuple

from prizecrew import Order

POINT = math.pi / 6
HEADING = [cmath.rect(1, course * POINT) for course in range(13)]
AFT = 3


class Move(NamedTuple):
    """An order and where it leads, as seen from a ship at 0 on course 12."""

    order: Order
    end: complex
    bow: complex
    velocity: int
    # How far it runs on before it can stop or turn aside.
    overrun: complex


def turn_limit(ship):
    return ship.thrust if ship.thrust == 1 or ship.blueprint.kravak else ship.thrust // 2


def travel(turn, velocity):
    """MOVE-6, MOVE-7"""
    return velocity // 2 * HEADING[int(turn / 2) % 12] + (velocity + 1) // 2 * HEADING[turn % 12]


@cache
def move(turn, change, velocity, thrust, limit):
    velocity += change
    end, bow = travel(turn, velocity), HEADING[turn % 12]
    stopping = sum(range(velocity - thrust, 0, -thrust)) if thrust else 0
    return Move(Order(turn, change), end, bow, velocity, end + bow * min(stopping, 2.5 * velocity / max(limit, 1)))


@cache
def moves(velocity, thrust, limit):
    """Each turn with full brakes, no throttle and full throttle, and a halted ship's pivots (MOVE-8)."""
    orders = {(turn, 0) for turn in range(-5, 7)} if velocity == 0 else set()
    for turn in range(-min(limit, 6), min(limit, 6) + 1):
        spare = thrust - abs(turn)
        orders |= {(turn, -min(spare, velocity)), (turn, 0), (turn, spare)}
    return [move(*order, velocity, thrust, limit) for order in sorted(orders, key=lambda o: (abs(o[0]), abs(o[1]), o))]


@lru_cache(maxsize=4096)
def guns(armament):
    """Mean damage by band of 6 mu, then by arc clockwise from the bow."""
    return [
        [0 if arc == AFT else armament.mean_damage(arc, band) + armament.mean_hits(arc, band) for arc in range(6)]
        for band in range(16)
    ]


@lru_cache(maxsize=4096)
def broadsides(armament):
    return [max(arcs) for arcs in guns(armament)]


def damage(table, offset):
    """What guns do to a target at this offset from their bow."""
    distance = abs(offset)
    return table[int(distance / 6)][round(cmath.phase(offset) / (2 * POINT))] if distance < 96 else 0


def place(ship):
    return complex(ship.y, ship.x)


def way(ship):
    return ship.velocity * (complex(ship.north, ship.east) if ship.moves_by else HEADING[ship.course])


def has_salvos(ship):
    launchers = (ship.systems[mount.index] for mount in ship.blueprint.launchers)
    return any(
        not each.out and not each.spent and (each.mount.magazine < 0 or stocked(ship.systems[each.mount.magazine]))
        for each in launchers
    )


def stocked(magazine):
    return not magazine.out and magazine.standard_salvos + magazine.extended_salvos > 0


def share_lost(battle, side):
    """SCEN-2, near enough. A ship that has left the table is no loss."""
    ships = battle.sides[side].ships
    return sum(ship.blueprint.points for ship in ships if ship.lost) / sum(ship.blueprint.points for ship in ships)


class Contact:
    """An enemy, and a guess at where it will be: half of its last manoeuvre again."""

    def __init__(self, ship):
        self.ship = ship
        turn = int(ship.turned / 2) if ship.thrust and ship.velocity else 0
        self.velocity = max(0, ship.velocity + (int(ship.accelerated / 2) if ship.thrust else 0))
        self.course = (ship.course + turn) % 12
        self.bow = HEADING[self.course]
        self.at = place(ship) + travel(turn, self.velocity) * HEADING[ship.course]
        self.way = self.velocity * self.bow
        if ship.moves_by:
            self.velocity, self.course, self.bow = ship.velocity, ship.course, HEADING[ship.facing]
            self.at, self.way = place(ship) + way(ship), way(ship)


class Chart:
    """The table as one side sees it when it writes orders, and the ways to steer across it."""

    def __init__(self, battle, side):
        self.friends = battle.friends(side)
        self.contacts = [Contact(enemy) for enemy in battle.enemies(side)]
        self.corner = None if battle.rules.floating else complex(battle.terms.half_depth, battle.terms.half_width)
        self.ours = self.middle([(place(ship) + way(ship), ship) for ship in self.friends])
        self.theirs = self.middle([(contact.at, contact.ship) for contact in self.contacts])
        # Small fry are shot, not steered by.
        heaviest = max(contact.ship.blueprint.mass for contact in self.contacts)
        self.heavies = [contact for contact in self.contacts if 3 * contact.ship.blueprint.mass >= heaviest]
        self.mark = self.nearest(self.ours)
        # The whole fleet goes the same way round: 1 with the enemy to port, -1 to starboard.
        momentum = sum(way(ship) * ship.blueprint.mass for ship in self.friends)
        self.hand = 1 if (momentum / ((self.theirs - self.ours) or 1)).imag >= 0 else -1
        self.jumps = []

    @staticmethod
    def middle(places):
        return sum(at * ship.blueprint.mass for at, ship in places) / sum(ship.blueprint.mass for _, ship in places)

    def nearest(self, at):
        return min(self.heavies, key=lambda contact: abs(contact.at - at))

    def peril(self, ship, option):
        """How badly a move risks leaving a fixed table."""
        here, bow, corner = place(ship), HEADING[ship.course], self.corner
        end, later = here + option.end * bow, here + option.overrun * bow
        off = abs(end.real) > corner.real or abs(end.imag) > corner.imag
        return 1000 * off + 10 * max(0, abs(later.real) - corner.real + 0.5, abs(later.imag) - corner.imag + 0.5)

    def cornered(self, ship):
        """With no room left to run, a ship does better to keep its guns bearing."""
        at, corner = place(ship) + way(ship), self.corner
        return corner is not None and min(corner.real - abs(at.real), corner.imag - abs(at.imag)) < 6

    def best(self, ship, cost):
        """The order of least cost that stays on the table."""
        options = moves(ship.velocity, ship.thrust, turn_limit(ship))
        if self.corner is None:
            return min(options, key=cost).order
        costs = sorted(zip(map(cost, options), range(len(options)), strict=True))
        safe = next((index for _, index in costs if not self.peril(ship, options[index])), None)
        if safe is None:
            safe = min(costs, key=lambda each: each[0] + 10 * self.peril(ship, options[each[1]]))[1]
        return options[safe].order

    def steer(self, ship, direction, speed):
        """Turn first, and spend what is left on speed."""
        wanted, limit = round(cmath.phase(direction / HEADING[ship.course]) / POINT), turn_limit(ship)
        if ship.velocity == 0 and (speed < 1 or abs(wanted) > limit + 1):
            return Order(wanted)
        turn = max(-limit, min(limit, wanted))
        spare = ship.thrust - abs(turn)
        change = max(-spare, min(spare, round(max(speed, 0)) - ship.velocity))
        option = move(turn, change, ship.velocity, ship.thrust, limit)
        if self.corner is None or not self.peril(ship, option):
            return option.order
        return self.best(ship, lambda other: abs(other.end - option.end) + 4 * abs(other.bow - option.bow))

    def halt(self, ship):
        """Brake, then pivot the best guns onto the enemy."""
        if ship.velocity > ship.thrust:
            return Order(0, -ship.thrust)
        target, table = seen_from(ship, self.nearest(place(ship)).at), guns(ship.armament)
        # A pivot leaves nothing to chance but the enemy's move, so allow for a little of that to either side.
        near = target * min(1, max(ship.armament.reach - 1, 1) / (abs(target) or 1))
        left, right = near * cmath.rect(1, -0.3), near * cmath.rect(1, 0.3)

        def cost(option):
            if option.velocity:
                return 999
            aside = abs(cmath.phase(target / option.bow))
            return 0.01 * aside - damage(table, left / option.bow) - damage(table, right / option.bow)

        return self.best(ship, cost)

    def go_to(self, ship, goal):
        """And halt there."""
        distance = abs(goal - place(ship))
        if distance < 4:
            return self.halt(ship)
        return self.steer(ship, goal - place(ship), min(distance, math.sqrt(distance * ship.thrust)))

    def hold(self, ship, mark, distance, company=0.15):
        """End this turn and the next at a range, with guns bearing, near the rest of the fleet."""
        now, then = seen_from(ship, mark.at), seen_from(ship, mark.at + mark.way)
        fleet, table = seen_from(ship, self.ours), guns(ship.armament)
        arcs = table[int(max(0, min(distance, ship.armament.reach - 1, 95)) / 6)]
        weight, contrary = 7 / (max(arcs) or 1), 6 if distance > 18 and not self.corner else 0

        def cost(option):
            _, end, bow, velocity, _ = option
            offset = (now - end) / bow
            miss = abs(abs(offset) - distance) + 0.8 * abs(abs(then - end - velocity * bow) - distance)
            miss += contrary * (offset.imag * self.hand > 1)
            return miss + company * abs(fleet - end) - weight * arcs[round(cmath.phase(offset) / (2 * POINT))]

        return self.best(ship, cost)

    def follow(self, ship, goal, leader_way, facing=0.5):
        """Take a station that is moving."""
        now, drift = seen_from(ship, goal), leader_way / HEADING[ship.course]
        return self.best(ship, lambda m: abs(now - m.end) + facing * abs(now + drift - m.end - m.velocity * m.bow))

    def run(self, ship):
        """Flat out on a floating table; round and round a fixed one."""
        here = place(ship)
        if self.corner is None:
            away = sum((here - place(each.ship)) / (abs(here - place(each.ship)) ** 3 + 1) for each in self.contacts)
            return self.steer(ship, away or 1, 999)
        mark = self.nearest(here)
        now, then = seen_from(ship, mark.at), seen_from(ship, mark.at + mark.way)
        return self.best(ship, lambda m: -abs(now - m.end) - abs(then - m.end - m.velocity * m.bow))

    def leave(self, ship):
        """Jump if nobody will be within 6 mu (FTL-3); otherwise get clear, or off a fixed table."""
        here = place(ship)
        point, later = here + 1.5 * way(ship), here + 2 * way(ship)
        if self.corner and ship.thrust and (order := self.off_the_table(ship)):
            return order
        others = [place(each) + 2 * way(each) for each in self.friends if each is not ship and not each.jumping]
        others += [contact.at + contact.way for contact in self.contacts] + self.jumps
        if ship.ftl and all(abs(point - other) > 8 for other in others):
            self.jumps.append(point)
            return Order(ftl=True)
        crowd = sum((later - other) / (abs(later - other) ** 2 + 1) for other in others)
        return self.steer(ship, crowd + (here - self.theirs) / (5 * abs(here - self.theirs) + 1), 999)

    def off_the_table(self, ship):
        """If full thrust straight ahead would do it."""
        end = place(ship) + (ship.velocity + ship.thrust) * HEADING[ship.course]
        return Order(0, ship.thrust) if abs(end.real) > self.corner.real or abs(end.imag) > self.corner.imag else None


def seen_from(ship, at):
    return (at - place(ship)) / HEADING[ship.facing]
