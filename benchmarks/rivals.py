"""Captains scripted as a player would write them, each with one idea for beating the default. See exploitability.py.

They use nothing of the default captain but its public decisions, so that they stay the same when it changes.
A point is the complex number y + xi. Multiplying by `HEADING[n]` then turns it n points to starboard.
"""

import cmath
import math
from functools import cache, lru_cache, partial
from typing import NamedTuple

import prizecrew
from prizecrew import Order

POINT = math.pi / 6
HEADING = [cmath.rect(1, course * POINT) for course in range(13)]
AFT = 3
LUCK = 30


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
    return [[0 if arc == AFT else armament.mean(arc, band) for arc in range(6)] for band in range(16)]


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
    return ship.velocity * HEADING[ship.course]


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
        if self.corner and ship.thrust:
            end = here + (ship.velocity + ship.thrust) * HEADING[ship.course]
            if abs(end.real) > self.corner.real or abs(end.imag) > self.corner.imag:
                return Order(0, ship.thrust)
        others = [place(each) + 2 * way(each) for each in self.friends if each is not ship and not each.jumping]
        others += [contact.at + contact.way for contact in self.contacts] + self.jumps
        if ship.ftl and all(abs(point - other) > 8 for other in others):
            self.jumps.append(point)
            return Order(ftl=True)
        crowd = sum((later - other) / (abs(later - other) ** 2 + 1) for other in others)
        return self.steer(ship, crowd + (here - self.theirs) / (5 * abs(here - self.theirs) + 1), 999)


def seen_from(ship, at):
    return (at - place(ship)) / HEADING[ship.course]


class Script(prizecrew.Veteran):
    """What every player does besides their one idea, which is `sail`.

    A ship leaves once it is down to the share `leaves_at` of its hull, since one that has left is no loss (MOR-4).
    The fleet breaks off once it leads by the share `breaks_off_at`, and its fastest ship stays to run out the clock.
    """

    def __init__(self, *, leaves_at=0.0, breaks_off_at=None):
        super().__init__()
        self.leaves_at, self.breaks_off_at = leaves_at, breaks_off_at
        self.chart = self.last_to_leave = None

    def write_orders(self, battle, side):
        friends = battle.friends(side)
        self.chart = Chart(battle, side) if friends and battle.enemies(side) else None
        if self.chart and (self.last_to_leave or self.breaks_off(battle, side)):
            self.last_to_leave = max(friends, key=lambda ship: (ship.thrust, abs(place(ship) - self.chart.theirs)))
        return super().write_orders(battle, side)

    def breaks_off(self, battle, side):
        # With an edge at its back it cannot stay out of reach for long.
        cornered = not battle.rules.floating and battle.turn <= battle.terms.turns - 4
        if self.breaks_off_at is None or cornered or battle.terms.on_points:
            return False
        # Each ship must take a turn's fire as it warms up (FTL-1), which is no way to leave a brawl.
        brawling = abs(self.chart.mark.at - self.chart.ours) < 18
        return share_lost(battle, 1 - side) - share_lost(battle, side) >= self.breaks_off_at + 0.25 * brawling

    def order(self, battle, ship):
        chart = self.chart
        if chart is None or ship.blueprint.merchant:
            return super().order(battle, ship)
        if self.last_to_leave is not None:
            stays = ship is self.last_to_leave or ship.thrust >= max(each.ship.thrust for each in chart.contacts) + 2
            return chart.run(ship) if stays else chart.leave(ship)
        if ship.damage and not battle.terms.on_points and len(chart.friends) > 1 + len(chart.jumps):
            toothless = ship.rows_checked >= 2 and not (ship.armament.punch and ship.fire_controls)
            if toothless or ship.hull_left <= self.leaves_at * ship.blueprint.boxes:
                return chart.leave(ship)
        if any(group.ship == ship.index and group.count for group in battle.groups):
            usual = super().order(battle, ship)
            if usual.launch or usual.recover:
                return usual
        return self.sail(battle, ship) or super().order(battle, ship)

    def sail(self, battle, ship):
        """An order, or None for the default captain's."""
        return None


class Circle(Script):
    """Circles at a range with the enemy on the beam, edging in or out, and speeds up when it is being caught."""

    def __init__(self, distance, **habits):
        super().__init__(**habits)
        self.circles_at = distance

    def sail(self, battle, ship):
        chart = self.chart
        mark = chart.nearest(place(ship))
        line = mark.at - place(ship)
        excess = abs(line) - self.circles_at
        angle = max(0, min(2.45, math.pi / 2 - 0.09 * excess))
        speed = min(12, 4 + excess / 3) if excess > 0 else max(4, mark.velocity) - excess / 2
        return chart.steer(ship, line * cmath.rect(1, chart.hand * angle), speed)


class Hold(Script):
    """Holds a range from the nearest big ship, by whatever order does it. `distance` may be a function of the chart."""

    def __init__(self, distance, **habits):
        super().__init__(**habits)
        self.holds_at, self.held = distance, (0, 0)

    def sail(self, battle, ship):
        if self.held[0] != battle.turn:
            self.held = battle.turn, self.holds_at(self.chart) if callable(self.holds_at) else self.holds_at
        return self.chart.hold(ship, self.chart.nearest(place(ship) + way(ship)), self.held[1])


def best_band(chart):
    """The far end of the band where our guns are best compared with theirs."""
    ours = [sum(band) for band in zip(*(broadsides(ship.armament) for ship in chart.friends), strict=True)]
    theirs = [sum(band) for band in zip(*(broadsides(each.ship.armament) for each in chart.contacts), strict=True)]
    return 6 * max(range(16), key=lambda band: (ours[band] / (theirs[band] + 0.5), band)) + 3.5


def out_of_reach(chart):
    """As far off as our guns allow, up to 9 mu beyond the enemy's."""
    theirs = max(max(each.ship.armament.reach, 30 * has_salvos(each.ship)) for each in chart.contacts)
    return max(3, min(theirs + 9, max(ship.armament.reach for ship in chart.friends) - 3))


class Kite(Script):
    """Turns away in good time, and runs ahead of the chase with the enemy just out of its blind arc."""

    def __init__(self, distance, **habits):
        super().__init__(**habits)
        self.kites_at = distance

    def sail(self, battle, ship):
        chart, here = self.chart, place(ship)
        mark = min(chart.heavies, key=lambda each: abs(each.at - here) - each.velocity)
        line = (mark.at - here) or 1
        closing = -(mark.way / line).real * abs(line)
        excess = abs(line) - self.kites_at
        if excess > 3 * max(closing, 0) + 6:
            return chart.steer(ship, line, min(excess / 3 - closing, 14))
        if excess > -6 and closing < 2:
            return chart.hold(ship, mark, self.kites_at)
        across = (HEADING[ship.course] / line).imag * abs(line)
        hand = math.copysign(1, across + 0.6 * chart.hand)
        return chart.steer(ship, line * cmath.rect(1, hand * 2.25), max(2, 1.2 * closing - excess / 2))


class Turret(Script):
    """Halts and pivots (MOVE-8): at once, or when the enemy is within `distance`."""

    def __init__(self, distance=math.inf, **habits):
        super().__init__(**habits)
        self.halts_at = distance

    def sail(self, battle, ship):
        line = self.chart.mark.at - place(ship)
        if abs(line) > self.halts_at + ship.velocity:
            return None
        return self.chart.halt(ship)


class Corner(Script):
    """Packs into the nearest corner of a fixed table, where nothing gets behind it. With no edges it just packs."""

    berth = None

    def sail(self, battle, ship):
        chart = self.chart
        if self.berth is None:
            self.berth = at = chart.ours
            if chart.corner:
                inside = chart.corner - 4 - 4j
                self.berth = complex(math.copysign(inside.real, at.real), math.copysign(inside.imag, at.imag))
        return chart.go_to(ship, self.berth)


class Ram(Script):
    """Crosses the enemy's long bands at speed, passes at point-blank range, and comes round again."""

    def __init__(self, speed, **habits):
        super().__init__(**habits)
        self.rams_at = speed

    def sail(self, battle, ship):
        chart = self.chart
        line = chart.mark.at - place(ship)
        if abs(line) > ship.velocity + ship.thrust + 6:
            ahead = abs(cmath.phase(line / HEADING[ship.course])) < 1
            return chart.steer(ship, line, self.rams_at + chart.mark.velocity / 2 if ahead else ship.thrust)
        return chart.hold(ship, chart.mark, 4)


class Astern(Script):
    """Swings wide into the enemy's blind arc (ARC-4), and stays there."""

    def sail(self, battle, ship):
        mark = self.chart.mark
        offset = (place(ship) - mark.at) / mark.bow
        if offset.real > 12:
            abeam = mark.at + mark.bow * math.copysign(8, offset.imag) * 1j
            return self.chart.steer(ship, abeam - place(ship), math.sqrt(offset.real * ship.thrust))
        return self.chart.follow(ship, mark.at - 7 * mark.bow, mark.way)


class Duellist(Script):
    """Tries its orders against the enemy's likely places, for the most damage given less `caution` times that taken."""

    def __init__(self, caution, **habits):
        super().__init__(**habits)
        self.wariness = caution

    def sail(self, battle, ship):
        return self.chart.best(ship, self.exchange(ship))

    def exchange(self, ship):
        chart, table, heading = self.chart, guns(ship.armament), HEADING[ship.course]
        at = place(ship) + way(ship)
        near = sorted(chart.heavies, key=lambda each: abs(each.at - at))[:2]
        foes = [(seen_from(ship, each.at), -heading / each.bow, guns(each.ship.armament)) for each in near]
        then, fleet = seen_from(ship, near[0].at + near[0].way), seen_from(ship, chart.ours)
        ours = broadsides(ship.armament)[1] + 1
        wariness = self.wariness / sum(broadsides(each.ship.armament)[1] + 1 for each in near)

        def cost(option):
            _, end, bow, velocity, _ = option
            given = taken = 0
            for foe, back, theirs in foes:
                given = max(given, damage(table, (foe - end) / bow))
                taken += damage(theirs, (foe - end) * back)
            later = (then - end) / bow - velocity / 2
            prospects = 0.3 * damage(table, later) / ours - 0.008 * abs(later) - 0.05 * abs(cmath.phase(later))
            return wariness * taken - given / ours - prospects + 0.01 * abs(fleet - end)

        return cost


class Jink(Duellist):
    """While the enemy has salvos, keeps its speed up and ends each move well away from where it was heading."""

    def sail(self, battle, ship):
        chart, here = self.chart, place(ship)
        launchers = [abs(place(each.ship) - here) for each in chart.contacts if has_salvos(each.ship)]
        if not launchers:
            return None
        if min(launchers) > 30 + ship.velocity:
            return chart.steer(ship, chart.mark.at - here, 16)
        battle.luck.open(battle.turn, ship.index, LUCK)
        exchange, whim = self.exchange(ship), battle.luck.fraction() - 0.5
        again = travel(ship.turned, max(0, ship.velocity + ship.accelerated))

        def cost(option):
            expected = max(0, 8 - abs(option.end - ship.velocity)) + max(0, 7 - abs(option.end - again)) / 2
            return exchange(option) + 0.15 * expected + 0.05 * max(0, 12 - option.velocity) + whim * option.bow.imag / 2

        return chart.best(ship, cost)


class Decoys(Script):
    """Rings its big ships with its small ones, which draw the salvos (SM-4)."""

    def write_orders(self, battle, side):
        orders = super().write_orders(battle, side)
        if self.chart and any(has_salvos(each.ship) for each in self.chart.contacts):
            ships = sorted(self.chart.friends, key=lambda ship: -ship.blueprint.mass)
            flag, order = ships[0], orders[ships[0].index]
            velocity = flag.velocity + order.accelerate
            at = place(flag) + travel(order.turn, velocity) * HEADING[flag.course]
            bow = HEADING[(flag.course + order.turn) % 12]
            for number, ship in enumerate(each for each in ships if 3 * each.blueprint.mass < flag.blueprint.mass):
                if ship.may_attack:
                    orders[ship.index] = self.chart.follow(
                        ship, at + 2 * bow * HEADING[5 * number % 12], velocity * bow
                    )
        return orders


class Standoff(Kite):
    """Launches every fighter at once and keeps the whole fleet out of range while they work. Then it fights."""

    def sail(self, battle, ship):
        groups = [group for group in battle.groups if group.side == ship.side and group.count]
        if any(each.ship == ship.index and each.aboard and battle.turn >= each.ready_in_turn for each in groups):
            return Order(launch=-1)
        return super().sail(battle, ship) if any(group.can_attack_ships for group in groups) else None


class Archer(Script):
    """Looses its salvos from as far off as they reach, and runs when they are gone."""

    def sail(self, battle, ship):
        chart = self.chart
        if any(map(has_salvos, chart.friends)):
            return chart.hold(ship, chart.mark, 26)
        return chart.hold(ship, chart.mark, out_of_reach(chart)) if ship.blueprint.launchers else None


class Phalanx(Script):
    """Keeps tight at a slow pace, and puts every gun on the ship that gives most mass for least fire."""

    victim = (0, None)

    def __init__(self, distance=None, **habits):
        super().__init__(**habits)
        self.closes_to = distance

    def sail(self, battle, ship):
        chart = self.chart
        if self.closes_to is None:
            return None
        if abs(chart.mark.at - chart.ours) > 30:
            line = chart.mark.at - chart.ours
            return chart.follow(ship, chart.ours, 6 * line / abs(line), facing=1)
        return chart.hold(ship, chart.mark, self.closes_to, company=0.8)

    def aim(self, battle, ship):
        turn, victim = self.victim
        if turn != battle.turn or not (victim and victim.in_play):
            waiting = [each for each in battle.friends(ship.side) if not each.has_fired]

            def worth(enemy):
                fire = sum(damage(guns(each.armament), seen_from(each, place(enemy))) for each in waiting)
                return enemy.blueprint.mass * min(
                    1, fire / (enemy.hull_left + enemy.armour + 1) / (1 + enemy.screen / 3)
                )

            victim = max(battle.enemies(ship.side), key=worth, default=None)
            self.victim = battle.turn, victim
        if victim and ship.range_to(victim) < 12 + min(map(ship.range_to, battle.enemies(ship.side))):
            prizecrew.aim_everything(battle, ship, victim)
        super().aim(battle, ship)


class Boarder(Script):
    """The whole fleet comes alongside one ship, and boards whenever it has more crew there than the defenders.

    While it has EMP, it holds its beams once that ship is down to the share `spares_at` of its hull.
    """

    def __init__(self, *, spares_at=0.0, **habits):
        super().__init__(**habits)
        self.spares_at, self.quarry = spares_at, None

    def sail(self, battle, ship):
        chart = self.chart
        merchants = [each for each in chart.contacts if each.ship.blueprint.merchant]
        mark = min(merchants or chart.heavies, key=lambda each: abs(each.at - chart.ours) + 4 * each.ship.thrust)
        self.quarry, goal = mark.ship, seen_from(ship, mark.at)
        limit, turn = turn_limit(ship), (mark.course - ship.course + 6) % 12 - 6
        # BOARD-1 allows a point of course and one of velocity.
        for points in sorted(range(-limit, limit + 1), key=lambda each: abs(each - turn)):
            for velocity in (mark.velocity, mark.velocity + 1, mark.velocity - 1):
                matched = velocity >= 0 and (abs(points - turn) <= 1 or not mark.velocity)
                able = abs(points) + abs(velocity - ship.velocity) <= ship.thrust
                if matched and able and abs(travel(points, velocity) - goal) < 5:
                    return Order(points, velocity - ship.velocity)
        if abs(goal) > 2 * ship.velocity + 12:
            speed = (mark.way / (mark.at - place(ship))).real * abs(goal) + math.sqrt(abs(goal) * ship.thrust)
            return chart.steer(ship, mark.at + mark.way - place(ship), max(speed, ship.thrust))
        return chart.follow(ship, mark.at - 2 * mark.bow, mark.way, facing=0.3 if abs(goal) > 10 else 1)

    def aim(self, battle, ship):
        quarry = self.quarry
        if not (quarry and quarry.in_play and quarry.hull_left <= self.spares_at * quarry.blueprint.boxes):
            return super().aim(battle, ship)
        prizecrew.aim_everything(battle, ship, quarry)
        for weapon in ship.weapons:
            if not weapon.mount.emp:
                weapon.hold_fire()
        super().aim(battle, ship)
        if any(friend.armament.emp for friend in battle.friends(ship.side)):
            for weapon in ship.weapons:
                if weapon.target == quarry.index and not weapon.mount.emp:
                    weapon.hold_fire()
        return None

    def board(self, battle, ship, targets):
        def odds(enemy):
            alongside = [each for each in battle.friends(ship.side) if battle.reach.alongside(battle, each, enemy)]
            defenders = enemy.crew // (2 if enemy.blueprint.merchant else 1) - enemy.boarders_lost
            return sum(max(0, each.crew - each.boarders_lost) for each in alongside) - defenders

        target = max(targets, key=odds)
        return target if odds(target) > 0 else None


RIVALS = {
    "circle 33": partial(Circle, 33),
    "circle 22": partial(Circle, 22),
    "hold 33": partial(Hold, 33),
    "hold 22": partial(Hold, 22),
    "hold 10": partial(Hold, 10),
    "hold best band": partial(Hold, best_band),
    "hold out of reach": partial(Hold, out_of_reach),
    "kite 32": partial(Kite, 32),
    "kite 21": partial(Kite, 21),
    "turret": Turret,
    "turret 18": partial(Turret, 18),
    "corner": Corner,
    "ram": partial(Ram, 18),
    "astern": Astern,
    "duellist": partial(Duellist, 0.7),
    "jink": partial(Jink, 0.5),
    "decoys": Decoys,
    "carrier standoff": partial(Standoff, 45),
    "archer": Archer,
    "phalanx": partial(Phalanx, 8),
    "focus fire": Phalanx,
    "boarder": Boarder,
    "pirate": partial(Boarder, spares_at=1.0),
    "rough pirate": partial(Boarder, spares_at=0.7),
    "save the wounded": partial(Script, leaves_at=0.5),
    # These play for SCEN-2's time limit.
    "clock: lead and run": partial(Script, breaks_off_at=0.1),
    "clock: snipe and run": partial(Kite, 32, leaves_at=0.5, breaks_off_at=0.06),
    "clock: strike and run": partial(Standoff, 45, breaks_off_at=0.06),
    "clock: salvo and run": partial(Archer, breaks_off_at=0.06),
    "clock: refuse battle": partial(Script, breaks_off_at=-1),
}
