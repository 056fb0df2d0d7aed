"""What a move would run into (TER-4 to TER-7), and whether it leaves any safe move for the turn after."""

from collections.abc import Iterator
from math import dist, hypot, prod
from typing import NamedTuple

from prizecrew.fullthrust.movement.edges import on_table
from prizecrew.fullthrust.odds.barrage import FACES
from prizecrew.fullthrust.odds.moves import Ending, Moves, jumps, spread_of_moves
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.order import STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import INSIDE, Ship
from prizecrew.fullthrust.state.terrain import FIELD, Feature
from prizecrew.fullthrust.systems.ftl import run_up
from prizecrew.fullthrust.systems.hazards import SAFE_IN_DUST, dodges_on, field_dice, in_the_way


class Peril(NamedTuple):
    """A body has the roll that it `needs` to be dodged. A field or dust has its `dice`."""

    feature: Feature
    needs: int = 0
    dice: int = 0


def perils(moves: Moves, end: Ending, pilot: Ship) -> list[Peril]:
    """Only those that could do harm. `pilot` is the ship whose drive moves it."""
    ship, (via, at, _, velocity, _, _) = end.ship, end.plot
    if not ship.in_play or ship.tie == INSIDE:
        return []
    if jumps(pilot):
        run = float(run_up(pilot))
        via = at = ship.x + run * pilot.east, ship.y + run * pilot.north
    met = (each for each in moves.terrain if in_the_way(each, ship.x, ship.y, via[0], via[1], at[0], at[1]))
    found = (_peril(feature, velocity, pilot) for feature in met)
    return [peril for peril in found if peril.dice or peril.needs > 1]


def _peril(feature: Feature, velocity: int, pilot: Ship) -> Peril:
    if feature.solid:
        return Peril(feature, needs=dodges_on(pilot, velocity))
    return Peril(feature, dice=field_dice(velocity) if feature.sort == FIELD else int(velocity > SAFE_IN_DUST))


def wrecked(met: list[Peril]) -> float:
    """The chance that it fails to dodge one of them."""
    return 1 - prod(sum(face >= peril.needs for face in FACES) / len(FACES) for peril in met)


def least_peril_after(moves: Moves, end: Ending, pilot: Ship) -> list[Peril] | None:
    """What its safest move in the following turn would meet, or None if every move then would leave the table."""
    battle, ship = moves.battle, end.put(pilot.copy())
    run = int(ship.velocity + 2 * ship.thrust + 1)
    near = [it for it in moves.terrain if dist(end.at, (it.x, it.y)) <= run + it.radius + hypot(it.east, it.north)]
    later = Moves(battle, near)
    risks = []
    for order in _worth_trying(battle, ship):
        if on_table(battle, *(after := later.ending(ship, order)).at):
            if not (met := perils(later, after, ship)):
                return []
            risks.append(met)
    return min(risks, key=lambda met: (wrecked(met), sum(peril.dice for peril in met)), default=None)


def _worth_trying(battle: Battle, ship: Ship) -> Iterator[Order]:
    """Holding course nearly always does, and saves listing the rest."""
    yield STRAIGHT_ON
    yield from reversed(spread_of_moves(battle, ship, 0.5))
