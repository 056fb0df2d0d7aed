"""Captains scripted as a player would write them, each with one idea for beating the default. See exploitability.py.

They use nothing of the default captain but its public decisions, so that they stay the same when it changes. The
one exception is its eye for rocks, which any player has.
"""

import cmath
import math
from functools import partial

from seamanship import (
    HEADING,
    Chart,
    broadsides,
    damage,
    guns,
    has_salvos,
    place,
    seen_from,
    share_lost,
    travel,
    turn_limit,
    way,
)
from vector_seamanship import VectorChart

import prizecrew
from prizecrew import Order
from prizecrew.fullthrust.captains.shoals import peril_of

# A stream of `battle.luck` that is open to captains.
LUCK = 30


def risky(battle, ship, order):
    return peril_of(battle, ship, order) > 0.08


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
        chart = VectorChart if friends and friends[0].moves_by else Chart
        self.chart = chart(battle, side) if friends and battle.enemies(side) else None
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
        if ship.damage and battle.sides[1 - ship.side].mission.kills and len(chart.friends) > 1 + len(chart.jumps):
            toothless = ship.rows_checked >= 2 and not (ship.armament.punch and ship.fire_controls)
            if toothless or ship.hull_left <= self.leaves_at * ship.blueprint.boxes:
                return chart.leave(ship)
        if any(group.ship == ship.index and group.count for group in battle.groups):
            usual = super().order(battle, ship)
            if usual.launch or usual.recover:
                return usual
        order = self.sail(battle, ship)
        return super().order(battle, ship) if order is None or risky(battle, ship, order) else order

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
        if chart.cornered(ship):
            return chart.hold(ship, mark, self.circles_at)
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
        if (excess > -6 and closing < 2) or chart.cornered(ship):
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
    """Once it is near an enemy that is no nimbler, gets into its blind arc (ARC-4) and stays there."""

    def sail(self, battle, ship):
        mark = self.chart.nearest(place(ship) + way(ship))
        offset = (place(ship) + way(ship) - mark.at) / mark.bow
        # A halted ship pivots to face whatever is behind it.
        if offset.real > 8 or not mark.ship.velocity or turn_limit(ship) < turn_limit(mark.ship):
            return None
        goal, then = seen_from(ship, mark.at - 7 * mark.bow), seen_from(ship, mark.at)
        table, full = guns(ship.armament), broadsides(ship.armament)[1] + 1
        return self.chart.best(ship, lambda m: abs(goal - m.end) - 12 * damage(table, (then - m.end) / m.bow) / full)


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
        table = guns(ship.armament)
        fire = {enemy: damage(table, seen_from(ship, place(enemy))) for enemy in battle.enemies(ship.side)}
        if victim and fire[victim] >= 0.7 * max(fire.values()):
            prizecrew.aim_everything(battle, ship, victim)
            for weapon in ship.weapons:
                if weapon.mount.emp or weapon.mount.one_shot:
                    weapon.hold_fire()
        super().aim(battle, ship)


class Boarder(Script):
    """Comes alongside the slowest ship near it, and boards whenever the fleet has more crew there than the defenders.

    While the fleet has EMP, it holds its beams once that ship is down to the share `spares_at` of its hull.
    """

    def __init__(self, *, spares_at=0.0, **habits):
        super().__init__(**habits)
        self.spares_at, self.quarries = spares_at, {}

    def sail(self, battle, ship):
        chart, at = self.chart, place(ship) + way(ship)
        merchants = [each for each in chart.contacts if each.ship.blueprint.merchant]
        mark = min(merchants or chart.heavies, key=lambda each: abs(each.at - at) + 4 * each.ship.thrust)
        self.quarries[ship.index], goal = mark.ship, seen_from(ship, mark.at)
        limit, turn = turn_limit(ship), (mark.course - ship.course + 6) % 12 - 6
        # BOARD-1 allows a point of course and one of velocity.
        for points in sorted(range(-limit, limit + 1), key=lambda each: abs(each - turn)):
            for velocity in (mark.velocity, mark.velocity + 1, mark.velocity - 1):
                matched = velocity >= 0 and (abs(points - turn) <= 1 or not mark.velocity)
                able = abs(points) + abs(velocity - ship.velocity) <= ship.thrust
                if matched and able and abs(travel(points, velocity) - goal) < 5:
                    return Order(points, velocity - ship.velocity)
        # The velocity that closes the gap as fast as it can still brake from.
        gap = goal - mark.way / HEADING[ship.course]
        closing = gap / (abs(gap) or 1) * min(abs(gap), math.sqrt(1.5 * abs(gap) * ship.thrust))
        wanted = mark.way / HEADING[ship.course] + closing
        if ship.velocity == 0:
            return chart.steer(ship, wanted * HEADING[ship.course], abs(wanted))
        return chart.best(ship, lambda m: abs(m.end - wanted) + 0.3 * abs(m.velocity * m.bow - wanted))

    def aim(self, battle, ship):
        quarry = self.quarries.get(ship.index)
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
    "turret 24": partial(Turret, 24),
    "turret 10": partial(Turret, 10),
    "corner": Corner,
    "ram": partial(Ram, 15),
    "astern": Astern,
    "duellist": partial(Duellist, 1.5),
    "jink": partial(Jink, 0.5),
    "decoys": Decoys,
    "carrier standoff": partial(Standoff, 45),
    "archer": Archer,
    "phalanx": partial(Phalanx, 8),
    "focus fire": Phalanx,
    "boarder": Boarder,
    "pirate": partial(Boarder, spares_at=1.0),
    "rough pirate": partial(Boarder, spares_at=0.7),
    "save the wounded": partial(Script, leaves_at=0.35),
    # These play for SCEN-2's time limit.
    "clock: lead and run": partial(Script, breaks_off_at=0.1),
    "clock: snipe and run": partial(Kite, 32, leaves_at=0.5, breaks_off_at=0.06),
    "clock: strike and run": partial(Standoff, 45, breaks_off_at=0.06),
    "clock: salvo and run": partial(Archer, breaks_off_at=0.06),
    "clock: refuse battle": partial(Script, breaks_off_at=-1),
}
