"""Phase 5: terrain and ships move, take the harm that comes of it, make fast to each other, and jump (WHEN-1).

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.fullthrust.movement.edges import check_edge
from prizecrew.fullthrust.state import progress as steps
from prizecrew.fullthrust.state.battle import WRECKAGE_DICE, Battle
from prizecrew.fullthrust.state.order import DOCK_INSIDE
from prizecrew.fullthrust.state.ship import ARRIVING, DUE_TO_JUMP, NOT_JUMPING, WARMING_UP
from prizecrew.fullthrust.systems.ftl import finish_jumps, jump_in, jump_out, jumps_fall_due, run_up_to_jump
from prizecrew.fullthrust.systems.harm import let_go
from prizecrew.fullthrust.systems.hazards import terrain_drifts
from prizecrew.fullthrust.systems.lines import check_rigging, make_fast, slip_lines
from prizecrew.fullthrust.systems.passage import drift, move
from prizecrew.fullthrust.systems.thresholds import end_attack


def ships_move(battle: Battle) -> None:
    progress = battle.progress
    if progress.at(steps.SHIPS_MOVE):
        _everything_moves(battle)
    if battle.terrain and progress.at(steps.HAZARDS):
        for ship in battle.ships:
            if ship.in_play and progress.waits(ship.side, ship.index):
                progress.done(ship.side, ship.index)
                battle.open_dice(ship.index, WRECKAGE_DICE)
                end_attack(battle, ship, "meteors and dust")
    if progress.at(steps.MOVES_END):
        _moves_end(battle)
    if progress.at(steps.JUMPS_OUT):
        _ships_jump_out(battle)
    if progress.at(steps.JUMPS_IN):
        _ships_jump_in(battle)


def _everything_moves(battle: Battle) -> None:
    orders = battle.progress.orders
    if battle.rules.effects:
        let_go(battle)
    if battle.terrain:
        terrain_drifts(battle)
    if battle.tied:
        for ship in battle.in_play_from(0):
            slip_lines(battle, ship, orders[ship.side][ship.index])
    jumpers = jumps_fall_due(battle)
    # A tow that is cut loose on the way has had its move.
    for ship in [each for each in battle.ships if not each.follows] if battle.tied else battle.ships:
        if ship.in_play and not ship.jumping:
            order = orders[ship.side][ship.index]
            ship.jumping = WARMING_UP if order.ftl else NOT_JUMPING
            move(battle, ship, order)
        elif ship.drifts:
            drift(battle, ship)
    if jumpers:
        run_up_to_jump(battle, jumpers)


def _moves_end(battle: Battle) -> None:
    """Of two sides that would tow the same ship, the initiative winner is first to it."""
    if not battle.rules.floating:
        _check_edges(battle)
        if battle.tied:
            _check_edges(battle)  # For those that were made fast to a ship that has just gone without them.
    if battle.tied:
        check_rigging(battle)
    for go in range(i64(2)):
        side = battle.initiative ^ go
        for ship in battle.friends(side):
            lines = battle.progress.orders[side][ship.index].lines
            if 0 < lines <= DOCK_INSIDE and ship.may_attack:
                make_fast(battle, ship, lines)
    if battle.progress.jumps:
        jump_out(battle)


def _check_edges(battle: Battle) -> None:
    for ship in battle.ships:
        if ship.in_play and ship.jumping != DUE_TO_JUMP:
            check_edge(battle, ship)


def _ships_jump_out(battle: Battle) -> None:
    finish_jumps(battle)
    for ship in battle.ships:
        if ship.jumping == DUE_TO_JUMP:
            check_edge(battle, ship)


def _ships_jump_in(battle: Battle) -> None:
    finish_jumps(battle)
    for side in range(i64(2)):
        for ship in battle.sides[battle.initiative if side else 1 - battle.initiative].ships:
            if ship.status == ARRIVING and battle.turn >= ship.due_in_turn:
                jump_in(battle, ship)
                finish_jumps(battle)
