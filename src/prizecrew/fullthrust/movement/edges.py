"""Leaving the table, and coming back (MOVE-12, SCEN-3).

Compiled by mypyc.
"""

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.battle import EDGE_DICE, Battle
from prizecrew.fullthrust.state.events import Rolled
from prizecrew.fullthrust.state.geometry import within
from prizecrew.fullthrust.state.losses import enter_play, leave_play
from prizecrew.fullthrust.state.ship import ADRIFT, AWAY, INSIDE, RETREATED, TOWED, Ship
from prizecrew.fullthrust.state.terrain import outside


def on_table(battle: Battle, x: float, y: float) -> bool:
    terms = battle.terms
    return battle.rules.floating or (within(abs(x), terms.half_width) and within(abs(y), terms.half_depth))


def check_edge(battle: Battle, ship: Ship) -> None:
    """A tow is on the table for as long as its tower is."""
    if not (ship.follows or on_table(battle, ship.x, ship.y)):
        leave_table(battle, ship)


def leave_table(battle: Battle, ship: Ship) -> None:
    if ship.drive == 0 and battle.rules.cripples_are_prizes:
        leave_play(battle, ship, ADRIFT, "drifted off the table with its drive out")
        return
    # TOW-4: one that takes another ship with it has gone for good.
    laden = any(other.tie in (TOWED, INSIDE) and other.tied_to == ship.index for other in battle.ships)
    if battle.rules.may_return and ship.drive > 0 and not laden:
        battle.open_dice(ship.index, EDGE_DICE)
        face = battle.dice.one("the die to see whether {name} can come back", ship.name)
        if battle.heard:
            outcome = f"may come back after {face} turns" if face >= 4 else "gone for good"
            battle.tell(Rolled(ship.index, "MOVE-12", "leaving the table", face, outcome))
        if face >= 4:
            ship.due_in_turn = battle.turn + face + 1
            leave_play(battle, ship, AWAY, "left the table")
            return
    leave_play(battle, ship, RETREATED, "left the table")


def left_by_an_end(battle: Battle, ship: Ship) -> bool:
    """Rather than by the top or the bottom."""
    return abs(ship.x) - battle.terms.half_width >= abs(ship.y) - battle.terms.half_depth


def come_back(battle: Battle, ship: Ship) -> None:
    """It starts the turn on the edge that it left by, heading straight in at the velocity that it left with."""
    along = battle.ask("come_back", ship.side, ship.index).come_back(battle, ship)
    battle.progress.done(ship.side, ship.index)
    if along is None:
        return
    if not -1.0 <= along <= 1.0:
        raise IllegalError(f"{ship.name} must come back at a point from -1 to 1 along the edge (MOVE-12)")
    width, depth = battle.terms.half_width, battle.terms.half_depth
    if left_by_an_end(battle, ship):
        ship.head(9 if ship.x > 0 else 3)
        ship.x, ship.y = width if ship.x > 0 else -width, along * depth
    else:
        ship.head(6 if ship.y > 0 else 12)
        ship.x, ship.y = along * width, depth if ship.y > 0 else -depth
    ship.x, ship.y = outside(battle.terrain, ship.x, ship.y)
    enter_play(battle, ship, "returned")
