"""Whether the shipped scenarios are even, and whether a simple script can beat the captain at one.

python benchmarks/objectives.py [--battles N] [--seed S] [--movement M] [--scripts] [SCENARIO ...]

Scores are the first side's, with a draw as half. Exits 1 if a scenario with objectives is outside 40% to 60%.
"""

import argparse
import math
import sys
from functools import partial

from prizecrew import Order, Veteran
from prizecrew.api.battles import engagement
from prizecrew.formats.scenarios import SHIPPED
from prizecrew.fullthrust.captains.aiming import aim_everything
from prizecrew.fullthrust.captains.burns import burn_order
from prizecrew.fullthrust.captains.roster import in_command
from prizecrew.fullthrust.captains.shoals import peril_of
from prizecrew.fullthrust.movement.orders import legal_moves, order_fault
from prizecrew.fullthrust.state.geometry import course_towards
from prizecrew.fullthrust.state.terms import GET_AWAY, HOLD, REACH
from prizecrew.fullthrust.systems.fire_control import can_fire_on
from prizecrew.fullthrust.turn.objectives import circle_of
from prizecrew.fullthrust.turn.phases import fight

OUTWARDS = {"north": 1j, "east": 1, "south": -1j, "west": -1}


def place(ship):
    return complex(ship.x, ship.y)


def open_aims(battle):
    return [aim for side in battle.sides for aim, at in zip(side.mission.aims, side.standing, strict=True) if at >= 0]


def named_enemies(battle, side):
    """Those that an objective names, and tugs."""
    named = {index for aim in open_aims(battle) if len(aim.ships) == 1 for index in aim.ships}
    return [enemy for enemy in battle.enemies(side) if enemy.index in named or enemy.load or enemy.blueprint.tug]


class Beeline(Veteran):
    """Goes straight for what the briefing names, no faster than `limit`. Tugs and prizes are left to a veteran."""

    def __init__(self, limit):
        super().__init__()
        self.limit = limit

    def goal(self, battle, ship):
        aims, named = open_aims(battle), named_enemies(battle, ship.side)
        for aim in aims:
            if aim.goal == GET_AWAY and ship.index in aim.ships and aim.edge:
                return place(ship) + 200 * OUTWARDS[aim.edge]
            if aim.goal in (HOLD, REACH):
                return complex(*circle_of(battle, aim.spot)[:2])
        enemy = min(named or battle.enemies(ship.side), key=ship.range_to, default=ship)
        return complex(*battle.movement.drift(enemy))

    def order(self, battle, ship):
        usual = super().order(battle, ship)
        if not ship.steers or usual.ftl or usual.lines or ship.load or ship.blueprint.tug:
            return usual
        goal, enemy = self.goal(battle, ship), battle.nearest_enemy(ship.side, ship.x, ship.y) or ship
        guns = course_towards(enemy.x - ship.x, enemy.y - ship.y)
        if ship.moves_by:
            runs = {0, 1, ship.thrust // 2, ship.thrust}
            orders = [burn_order(ship, course, run, guns) for course in range(1, 13) for run in runs]
        else:
            orders = legal_moves(battle, ship)

        def cost(order):
            plot = battle.movement.plot(ship, order)
            at, way = complex(*plot.at), plot.velocity * complex(*plot.way)
            rests = at + way * abs(way) / (2 * ship.thrust + 1)
            off_the_bow = abs((plot.facing - guns + 6) % 12 - 6)
            too_fast = max(0, plot.velocity - self.limit)
            return max(5, abs(goal - rests)) + 9 * too_fast + 0.3 * off_the_bow + 150 * peril_of(battle, ship, order)

        return min(orders, key=cost)


class Assassin(Veteran):
    """Steers as a veteran, and fires everything at a ship that the briefing names, unless that is wanted whole."""

    def aim(self, battle, ship):
        wanted = {index for aim in battle.sides[ship.side].mission.aims if aim.goal == GET_AWAY for index in aim.ships}
        named = [each for each in named_enemies(battle, ship.side) if each.index not in wanted]
        if targets := [each for each in named if can_fire_on(battle, ship, each)]:
            aim_everything(battle, ship, min(targets, key=lambda each: each.hull_left))
        super().aim(battle, ship)


class Sitter(Beeline):
    """Its warships halt where they are and face the enemy, unless they have somewhere to be."""

    def goal(self, battle, ship):
        bound = any(ship.index in aim.ships and aim.goal in (GET_AWAY, HOLD, REACH) for aim in open_aims(battle))
        return super().goal(battle, ship) if bound else place(ship)


class Quitter(Veteran):
    """Jumps out any ship that the enemy's briefing names, at once."""

    def order(self, battle, ship):
        jump = Order(ftl=True)
        named = any(ship.index in aim.ships for aim in battle.sides[1 - ship.side].mission.aims)
        return jump if named and not order_fault(battle, ship, jump) else super().order(battle, ship)


SCRIPTS = {
    "beeline": partial(Beeline, 99),
    "amble": partial(Beeline, 10),
    "sitter": partial(Sitter, 99),
    "assassin": Assassin,
    "quitter": Quitter,
    **{name: name for name in ("charger", "brawler", "hunter", "sentinel", "sniper")},
}


def score(engaged, captains, battles, seed):
    total = 0
    for number in range(battles):
        battle = engaged.start(seed, number, list(map(in_command, captains, engaged.scenario.sides)))
        fight(battle)
        total += {0: 1, 1: 0}.get(battle.winner, 0.5)
    return total / battles


def challenge(engaged, battles, seed):
    """For each side, the script that does best, measured again on fresh dice beside the scenario's own captain."""
    usual = [role.captain for role in engaged.scenario.sides]
    held = score(engaged, usual, battles, seed + 1)
    for side, role in enumerate(engaged.scenario.sides):
        seats, sign = {name: [*usual[:side], it, *usual[side + 1 :]] for name, it in SCRIPTS.items()}, 1 - 2 * side
        best = max(seats, key=lambda name: sign * score(engaged, seats[name], battles // 4, seed))
        gain = sign * (score(engaged, seats[best], battles, seed + 1) - held)
        print(f"  for {role.name}, {best} gains {100 * gain:+.0f} +- {196 * math.sqrt(0.5 / battles):.0f} points")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=SHIPPED[1:])
    parser.add_argument("--battles", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--movement")
    parser.add_argument("--scripts", action="store_true")
    given, even = parser.parse_args(), True
    for name in given.scenarios:
        engaged = engagement(scenario=name, options=given.movement and {"movement": given.movement})
        share = score(engaged, [role.captain for role in engaged.scenario.sides], given.battles, given.seed)
        margin = 1.96 * math.sqrt(share * (1 - share) / given.battles)
        print(f"{name}: {engaged.scenario.sides[0].name} {share:.1%} +- {margin:.1%}")
        if engaged.mustered.terms.has_aims:
            even = even and 0.4 <= share <= 0.6
            if given.scripts:
                challenge(engaged, given.battles, given.seed)
    return even


if __name__ == "__main__":
    sys.exit(not main())
