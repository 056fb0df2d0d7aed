"""Going from one turn to another, so that nothing of the one is left in the other."""

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.events import TurnBegan
from prizecrew.fullthrust.state.ship import DUE_TO_JUMP, NOT_JUMPING
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.systems.flight import NEVER


def next_turn(battle: Battle) -> None:
    for ship in battle.ships:
        ship.jumping = DUE_TO_JUMP if ship.jumping else NOT_JUMPING
    _begin(battle, battle.turn + 1)


def set_turn(battle: Battle, turn: int) -> None:
    """No time passes, so whatever is counting down keeps the turns that it has left."""
    shift = turn - battle.turn
    for ship in battle.ships:
        if ship.life_support_ends:
            ship.life_support_ends = max(turn, ship.life_support_ends + shift)
        ship.due_in_turn = ship.due_in_turn + shift if ship.due_in_turn > battle.turn else 0
    for group in battle.groups:
        if group.ready_in_turn != NEVER:
            group.ready_in_turn = group.ready_in_turn + shift if group.ready_in_turn > battle.turn else 0
    _begin(battle, turn)


def _begin(battle: Battle, turn: int) -> None:
    battle.turn = turn
    battle.tell(TurnBegan(turn))
    for ship in battle.ships:
        ship.has_fired = False
        ship.accelerated = 0
        for system in ship.systems:
            system.fired_in_turn = NOBODY
    for group in battle.groups:
        group.landed_in_turn = 0
        group.fought = False
