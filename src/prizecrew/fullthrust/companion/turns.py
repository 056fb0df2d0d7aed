"""Going from one turn to another, so that nothing of the one is left in the other."""

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.systems.flight import NEVER
from prizecrew.fullthrust.systems.ftl import jumps_fall_due
from prizecrew.fullthrust.systems.missiles import recharging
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
        ship.tied_in_turn = max(ship.tied_in_turn + shift, 0) if ship.tie else 0
        ship.rows_shot = 0
        ship.shroud(False)
        for system in ship.systems:
            # Only a countdown is kept: what fires every turn is ready again.
            waits = system.mount.munition.reload_turns > 1 and recharging(battle, system)
            system.fired_in_turn = system.fired_in_turn + shift if waits else NOBODY
    for group in battle.groups:
        if group.ready_in_turn != NEVER:
            group.ready_in_turn = group.ready_in_turn + shift if group.ready_in_turn > battle.turn else 0
    _begin(battle, turn)


def _begin(battle: Battle, turn: int) -> None:
    begin_turn(battle, turn)
    ready_guns(battle)
    # The umpire can go back to an earlier turn, whose number these marks would match. PHA-4 still needs some.
    for ship in battle.ships:
        ship.accelerated = 0
        for system in ship.systems:
            if not recharging(battle, system):
                system.fired_in_turn = NOBODY
    for group in battle.groups:
        group.landed_in_turn = 0
        group.fought = False
