"""Putting the fleets on the table (SCEN-1).

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.dice.source import Dice, SeededDice
from prizecrew.fullthrust.state.battle import DEPLOYMENT_LUCK, Battle, Side
from prizecrew.fullthrust.state.events import Placed
from prizecrew.fullthrust.state.geometry import EAST, NORTH, wrap
from prizecrew.fullthrust.state.ship import ARRIVING


def start_battle(battle: Battle, seed: int, number: i64, dice: Dice | None = None) -> None:
    """Make fleets that are not yet on the table into battle `number` of a seed."""
    battle.dice = SeededDice(seed, number) if dice is None else dice
    battle.luck = SeededDice(f"{seed} luck", number)
    for side in battle.sides:
        if battle.terms.swap_sides and number & 1:
            side.mission = battle.terms.missions[1 - side.index]
        deploy(battle, side)


def deploy(battle: Battle, side: Side) -> None:
    """The seed picks the line's place, course and velocity, and each ship's station in it."""
    luck, role = battle.luck, side.mission.role
    luck.open(0, side.index, DEPLOYMENT_LUCK)
    x, y = _anywhere(luck, role.x), _anywhere(luck, role.y)
    course = wrap(role.course + luck.between(-role.course_spread, role.course_spread))
    velocity = luck.between(role.velocity[0], role.velocity[1])
    line = side.ships.copy()
    last = i64(len(line) - 1)
    for place in range(last):
        other = luck.between(place, last)
        line[place], line[other] = line[other], line[place]
    frontage = role.frontage if battle.rules.floating else min(role.frontage, 2.0 * battle.terms.half_depth)
    spacing = min(role.spacing, frontage / float(max(last, i64(1))))
    along = wrap(course + (3 if role.formation == "abreast" else 6))
    for place in range(last + 1):
        ship, offset = line[place], (float(place) - float(last) / 2) * spacing
        ship.x = x + offset * EAST[along]
        ship.y = y + offset * NORTH[along]
        if not battle.rules.floating:
            ship.x = max(-battle.terms.half_width, min(battle.terms.half_width, ship.x))
            ship.y = max(-battle.terms.half_depth, min(battle.terms.half_depth, ship.y))
        ship.head(course)
        ship.velocity = velocity
        if role.arrives_in_turn:
            ship.status = ARRIVING
            ship.due_in_turn = role.arrives_in_turn
    side.muster()
    if battle.heard:
        for ship in side.in_play:
            battle.tell(Placed(ship.index, "deployed", ship.x, ship.y, ship.course, ship.velocity))


def _anywhere(luck: SeededDice, span: tuple[float, float]) -> float:
    return span[0] + (span[1] - span[0]) * luck.fraction()
