"""Going from one turn to another, so that nothing of the one is left in the other."""

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.systems.flight import NEVER
from prizecrew.fullthrust.systems.ftl import jumps_fall_due
from prizecrew.fullthrust.turn.fire import ready_guns
from prizecrew.fullthrust.turn.phases import begin_turn


def next_turn(battle: Battle) -> None:
    """The players keep their own order of phases, so guns and jumps are ready from the start."""
    jumps_fall_due(battle)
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
    begin_turn(battle, turn)
    ready_guns(battle)
    # The umpire can go back to an earlier turn, whose number these marks would match.
    for ship in battle.ships:
        ship.accelerated = 0
        for system in ship.systems:
            system.fired_in_turn = NOBODY
    for group in battle.groups:
        group.landed_in_turn = 0
        group.fought = False
