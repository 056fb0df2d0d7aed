"""Scripts for exploitability.py that fly by vector, or make use of terrain. No captain is fitted against them."""

import cmath
import math
from functools import partial

from challengers import HABITS, Flanker
from rivals import LUCK, Hold, Script, best_band
from seamanship import HEADING, broadsides, damage, guns, has_salvos, place, way
from vector_seamanship import sure_burn, unit

import prizecrew
from prizecrew.fullthrust.state.terrain import DUST, FIELD


class FlyBy(Script):
    """Builds up speed, coasts past with its guns turning to follow, then brakes and comes back. It passes `wide`."""

    def __init__(self, speed, wide=0, **habits):
        super().__init__(**habits)
        self.passes = speed, wide

    def sail(self, battle, ship):
        chart, (speed, wide) = self.chart, self.passes
        line = unit(chart.mark.at - chart.ours) or 1
        goal = chart.mark.at + 1j * chart.hand * wide * line
        return chart.match(ship, chart.mark.way + speed * unit(goal - place(ship) - way(ship)), 14)


class Backwards(Script):
    """Starts to run before the enemy is in range, so that it can then coast with its guns bearing aft."""

    def __init__(self, distance, **habits):
        super().__init__(**habits)
        self.backs_at = distance

    def sail(self, battle, ship):
        chart = self.chart
        mark = chart.nearest(place(ship) + way(ship))
        distance = self.backs_at(chart) if callable(self.backs_at) else self.backs_at
        line = mark.at - place(ship) - way(ship)
        # The chaser will go on burning.
        theirs = mark.way - 0.7 * sure_burn(mark.ship) * unit(line) * (mark.ship.accelerated > 0)
        closing = max(-6, min(8, (abs(line) - distance) / 4))
        return chart.match(ship, theirs + closing * unit(line) + 0.2 * (chart.ours - place(ship) - way(ship)), 9)


class Spin(Script):
    """Drifts, and turns its best guns on the enemy. It uses its drive only to come back when it is left behind."""

    def sail(self, battle, ship):
        line = self.chart.mark.at - place(ship)
        leaving = ((way(ship) - self.chart.mark.way) / (line or 1)).real < 0
        return None if leaving and abs(line) > 14 else self.chart.match(ship, way(ship))


class Fencer(Script):
    """Tries every order for the most damage given less `caution` times that taken, and does not overshoot."""

    def __init__(self, caution, **habits):
        super().__init__(**habits)
        self.wariness = caution

    def foes(self, ship):
        """Where each will be, its way, and its bow if that is known."""
        return [(each.ship, each.at, each.way, None) for each in self.chart.heavies]

    def exchange(self, ship):
        here, fleet, braking = place(ship) + way(ship), self.chart.ours, sure_burn(ship)
        near = sorted(self.foes(ship), key=lambda foe: abs(foe[1] - here))[:3]
        wariness = self.wariness / sum(broadsides(foe[0].armament)[1] + 1 for foe in near)
        arms = [(at, bow, guns(foe.armament), broadsides(foe.armament)) for foe, at, _, bow in near]
        _, mark, going, _ = near[0]

        def cost(end, moved, fire):
            taken = 0
            for at, bow, table, bands in arms:
                taken += damage(table, (end - at) / bow) if bow else bands[min(int(abs(end - at) / 6), 15)]
            gain = moved - going
            stops = mark - end - gain * (abs(gain) / (2 * braking) + 0.5)
            return wariness * taken - fire + 0.015 * abs(abs(stops) - 5) + 0.02 * abs(fleet - end)

        return cost, mark

    def sail(self, battle, ship):
        return self.chart.best(ship, *self.exchange(ship))


class Sidestep(Fencer):
    """Under salvos or bolts, the whole fleet burns clear of its drift, on a course drawn by lot (VM-9)."""

    def sail(self, battle, ship):
        here = place(ship) + way(ship)
        if not any(has_salvos(each.ship) and abs(place(each.ship) - here) < 31 for each in self.chart.contacts):
            return None
        battle.luck.open(battle.turn, ship.side, LUCK)
        (exchange, mark), whim = self.exchange(ship), cmath.rect(1, math.tau * battle.luck.fraction())

        def cost(end, moved, fire):
            return exchange(end, moved, fire) + 1.2 * (abs(end - here) < 3.6) - 0.08 * ((end - here) / whim).real

        return self.chart.best(ship, cost, mark)


class OldHand(Fencer, Flanker):
    """Knows the default's next move, but not its luck, and steers or lays its salvos by that."""

    shortfall = 2.5

    def __init__(self, *, steers):
        super().__init__(0.8)
        self.steers, self.double, self.expected = steers, prizecrew.Veteran(book=HABITS), []

    def write_orders(self, battle, side):
        orders, self.expected = self.double.write_orders(battle, 1 - side), []
        for enemy in battle.enemies(side):
            plot = battle.movement.plot(enemy, orders[enemy.index])
            at = complex(*reversed(plot.at))
            self.expected.append((enemy, at, at - place(enemy), HEADING[plot.facing]))
        return super().write_orders(battle, side)

    def foes(self, ship):
        return self.expected

    def sail(self, battle, ship):
        near = min(abs(at - place(ship) - way(ship)) for _, at, _, _ in self.expected) < 26
        return super().sail(battle, ship) if self.steers and near else None

    def spots(self, battle, ship, number):
        return [(enemy, at) for enemy, at, _, _ in self.expected]


class Alongside(Script):
    """Matches vectors with the slowest ship near it whose crew the fleet outnumbers, and boards it (VM-12)."""

    def sail(self, battle, ship):
        chart = self.chart
        crews = sum(sorted((each.crew for each in chart.friends), reverse=True)[:3])
        weaker = [each for each in chart.contacts if each.ship.crew < crews]
        if not weaker:
            return None
        prey = min(weaker, key=lambda each: abs(each.at - chart.ours) + 3 * each.ship.thrust)
        return chart.follow(ship, prey.at + 3 * unit(place(ship) - place(prey.ship)), prey.way)


class Flank(Script):
    """Holds a range from the enemy's outermost ship, on the far side from the rest, so that few of them can reply."""

    def __init__(self, distance, **habits):
        super().__init__(**habits)
        self.flanks_at = distance

    def sail(self, battle, ship):
        chart = self.chart
        prey = max(chart.contacts, key=lambda each: 2 * abs(each.at - chart.theirs) - abs(each.at - chart.ours))
        side = unit(unit(prey.at - chart.theirs) + 1.5 * unit(chart.ours - prey.at))
        return chart.follow(ship, prey.at + self.flanks_at * side, prey.way)


class Lurker(Script):
    """Waits `astern` mu behind a feature's far rim, and fights as usual once the enemy is within `springs_at`."""

    def __init__(self, sorts, astern, springs_at, **habits):
        super().__init__(**habits)
        self.lurks, self.lair = (sorts, astern, springs_at), None

    def sail(self, battle, ship):
        chart, (sorts, astern, springs_at) = self.chart, self.lurks
        if self.lair is None:
            self.lair = self.choose(battle, sorts)
        if self.lair < 0 or abs(chart.nearest(place(ship)).at - place(ship)) < springs_at:
            return None
        lair = battle.terrain[self.lair]
        middle = complex(lair.y + lair.north, lair.x + lair.east)
        side, own = unit(middle - chart.theirs), unit(place(ship) - middle) or 1
        if lair.solid:
            # Round the rim, not through it.
            side = own * cmath.rect(1, max(-0.8, min(0.8, cmath.phase(side / own))))
        return chart.go_to(ship, middle + side * max(0, lair.radius + astern))

    def choose(self, battle, sorts):
        """Big and near."""
        places = [index for index, each in enumerate(battle.terrain) if each.sort in sorts]

        def worth(index):
            return 4 * battle.terrain[index].radius - abs(place(battle.terrain[index]) - self.chart.ours)

        return max(places, key=worth, default=-1)


class Unmasked(Hold):
    """Holds its best range, but only from an enemy that it has a clear line to. Otherwise it steers as usual."""

    def sail(self, battle, ship):
        at, mark = place(ship) + way(ship), self.chart.nearest(place(ship) + way(ship)).at
        hidden = any(
            each.sort != FIELD and each.touches(at.imag, at.real, mark.imag, mark.real) for each in battle.terrain
        )
        return None if hidden else super().sail(battle, ship)


BODIES = range(FIELD)
BY_VECTOR = {
    "fly-by 10": partial(FlyBy, 10),
    "fly-by 20": partial(FlyBy, 20),
    "fly-by wide": partial(FlyBy, 12, 20),
    "backwards 33": partial(Backwards, 32),
    "backwards 21": partial(Backwards, 20),
    "backwards best band": partial(Backwards, best_band),
    "clock: back off and run": partial(Backwards, 32, leaves_at=0.5, breaks_off_at=0.06),
    "sit and spin": Spin,
    "fencer": partial(Fencer, 0.6),
    "wary fencer": partial(Fencer, 1.3),
    "sidestep": partial(Sidestep, 0.5),
    "old hand: salvos": partial(OldHand, steers=False),
    "old hand: helm": partial(OldHand, steers=True),
    "alongside": Alongside,
    "flank 10": partial(Flank, 10),
    "flank 22": partial(Flank, 22),
}
AMONG_TERRAIN = {
    "hide": partial(Lurker, BODIES, 3, 0),
    "ambush": partial(Lurker, BODIES, 4, 14),
    "lure through a field": partial(Lurker, [FIELD], 8, 12),
    "sit in a field": partial(Lurker, [FIELD], -9, 8),
    "sit in dust": partial(Lurker, [DUST], -9, 12),
    "unmasked": partial(Unmasked, best_band),
}
