"""How the scripts steer by vector, with nothing of the default captain's helm. Points are as in seamanship.py."""

import cmath
import math
from functools import cache
from typing import NamedTuple

from seamanship import HEADING, POINT, Chart, broadsides, damage, guns, place, way

from prizecrew import Order

PUSHES = {"PP": HEADING[9], "PS": HEADING[3], "PR": HEADING[6]}


class Burn(NamedTuple):
    """As seen from a ship that faces course 12. An advanced drive's `words` still lack their course."""

    words: str
    course: int
    change: complex
    # The way that it is left facing, and whether it may then turn to any other.
    bow: int
    free: bool


def rotation(points):
    points = (points + 6) % 12 - 6
    return f"T{'S' if points > 0 else 'P'}{abs(points)} " if points else ""


@cache
def burns(thrust, one_pool, advanced):
    """Each way: a touch, half, all, and all that leaves a point to turn with. Then pushes, with no burn."""
    thrusters, found = max(thrust // 2, min(thrust, 1)), [Burn("", 0, 0j, 0, thrust > 0)]
    for course in range(12):
        most = thrust - (one_pool and course > 0 and not advanced)
        for run in sorted({1, most // 2, most - (one_pool or advanced), most} & set(range(1, most + 1))):
            change, free = run * HEADING[course], run < most if one_pool or advanced else course == 0
            words = f"AD{run}@" if advanced else f"{rotation(course)}MD{run} "
            found.append(Burn(words, course, change, 0 if advanced else course, free))
        shove = 0 if advanced else min(1, most) if one_pool else thrusters - (course > 0)
        for code, side in PUSHES.items():
            if shove > 0 and (course == 0 or code == "PR"):
                words = f"{rotation(course)}{code}{shove} "
                found.append(Burn(words, course, shove * side * HEADING[course], course, one_pool and most > 1))
    return found


def sure_burn(ship):
    return max(1, ship.thrust - (ship.moves_by == 2 and not ship.blueprint.kravak))


def unit(line):
    return line / (abs(line) or 1)


class VectorChart(Chart):
    def best(self, ship, cost, aim=None):
        """`cost` takes an order's end, its way, and its fire at `aim` as a share of the ship's best."""
        here, going, bow = place(ship), way(ship), HEADING[ship.facing]
        aim = self.nearest(here + going).at if aim is None else aim
        table, bands = guns(ship.armament), broadsides(ship.armament)
        full, best, least = bands[1] + 0.5, None, math.inf
        for burn in burns(ship.thrust, ship.moves_by == 2, ship.blueprint.kravak):
            moved = going + burn.change * bow
            line = aim - here - moved
            if abs(line) >= 96:
                fire = 0
            else:
                fire = bands[int(abs(line) / 6)] if burn.free else damage(table, line / (bow * HEADING[burn.bow]))
            spent = cost(here + moved, moved, fire / full)
            if spent < least and (spent := spent + self.edge(ship, here + moved, moved)) < least:
                best, least = (burn, line), spent
        burn, line = best
        words = burn.words + (
            f"{(ship.facing + burn.course - 1) % 12 + 1} " if ship.blueprint.kravak and burn.words else ""
        )
        if burn.free:
            arcs = table[min(int(abs(line) / 6), int(max(ship.armament.reach - 1, 0) / 6), 15)]
            points = round(cmath.phase(line / bow) / POINT) - 2 * arcs.index(max(arcs))
            words += rotation(points - burn.bow)
        return Order.parse(words)

    def edge(self, ship, end, moved):
        if self.corner is None:
            return 0
        corner, burn = self.corner, sure_burn(ship)
        stop = end + complex(*(run * max(0, abs(run) - burn) / (1.7 * burn) for run in (moved.real, moved.imag)))
        off = abs(end.real) > corner.real or abs(end.imag) > corner.imag
        return 1000 * off + 10 * max(0, abs(stop.real) - corner.real + 1, abs(stop.imag) - corner.imag + 1)

    def match(self, ship, wanted, guns_worth=6):
        """Take a way, but give up so many mu of it for a full volley."""
        return self.best(ship, lambda _, moved, fire: abs(moved - wanted) - guns_worth * fire)

    def steer(self, ship, direction, speed):
        return self.match(ship, unit(direction) * min(max(speed, 0), ship.velocity + 2 * ship.thrust))

    def halt(self, ship):
        return self.match(ship, 0j)

    def go_to(self, ship, goal):
        return self.follow(ship, goal, 0j, 0.1)

    def follow(self, ship, goal, leader_way, facing=0.5):
        """The way that closes on a moving station as fast as it can stop from."""
        gap = goal - leader_way - place(ship)
        closing = unit(gap) * min(abs(gap), math.sqrt(1.3 * abs(gap) * sure_burn(ship)))
        return self.match(ship, leader_way + closing, 12 * facing)

    def hold(self, ship, mark, distance, company=0.15):
        """Hold a range with its guns bearing, going backwards if need be, and start to brake in good time."""
        at, going, fleet, braking = mark.at, mark.way, self.ours, sure_burn(ship)
        bands = broadsides(ship.armament)
        worth = 9 * (bands[1] + 0.5) / (bands[int(max(0, min(distance, ship.armament.reach - 1, 95)) / 6)] + 0.5)

        def cost(end, moved, fire):
            line = at - end
            gap, gain = abs(line) - distance, (moved - going) / (unit(line) or 1)
            stops = gain.real * (abs(gain.real) / (1.4 * braking) + 0.5)
            return abs(gap) + abs(gap - stops) + 0.4 * abs(gain.imag) + company * abs(fleet - end) - worth * fire

        return self.best(ship, cost, at)

    def run(self, ship):
        here = place(ship)
        if self.corner is None:
            away = sum((here - place(each.ship)) / (abs(here - place(each.ship)) ** 3 + 1) for each in self.contacts)
            return self.match(ship, way(ship) + 2 * ship.thrust * unit(away or 1), 0)
        mark = self.nearest(here)
        return self.best(ship, lambda end, moved, _: -abs(mark.at - end) - abs(mark.at + mark.way - end - moved))

    def off_the_table(self, ship):
        end = place(ship) + way(ship) + ship.thrust * HEADING[ship.facing]
        gone = abs(end.real) > self.corner.real or abs(end.imag) > self.corner.imag
        return Order.parse(f"MD{ship.thrust}") if gone else None
