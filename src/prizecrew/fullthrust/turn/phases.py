"""The phases of a turn, in order (TURN-1).

Compiled by mypyc.
"""

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.movement.edges import check_edge, come_back
from prizecrew.fullthrust.movement.orders import as_obeyed
from prizecrew.fullthrust.state.battle import INITIATIVE_DICE, REPAIR_DICE, Battle, Side
from prizecrew.fullthrust.state.events import Initiative, TurnBegan
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import ARRIVING, AWAY, DUE_TO_JUMP, HULK, NOT_JUMPING, WARMING_UP, Ship
from prizecrew.fullthrust.systems.boarding import boarding
from prizecrew.fullthrust.systems.core import run_core_timers
from prizecrew.fullthrust.systems.flight import fighters_move
from prizecrew.fullthrust.systems.ftl import jump_in, jump_out
from prizecrew.fullthrust.systems.missiles import launch_salvos, may_launch
from prizecrew.fullthrust.systems.morale import check_fleet_morale, check_helpless
from prizecrew.fullthrust.systems.repairs import damage_control
from prizecrew.fullthrust.turn.fire import ships_fire
from prizecrew.fullthrust.turn.strikes import ordnance_and_fighters
from prizecrew.fullthrust.turn.victory import check_end


def fight(battle: Battle) -> None:
    """Play turns until the battle is over."""
    while not battle.over:
        play_turn(battle)


def play_turn(battle: Battle) -> None:
    _begin(battle)
    orders = _write_orders(battle)
    roll_initiative(battle)
    if battle.groups:
        fighters_move(battle, orders)
    _launch_ordnance(battle, orders)
    _ships_move(battle, orders)
    if battle.groups or battle.salvos:
        ordnance_and_fighters(battle)
    ships_fire(battle)
    end_of_turn(battle)
    check_end(battle)


def _begin(battle: Battle) -> None:
    battle.turn += 1
    if battle.heard:
        battle.tell(TurnBegan(battle.turn))
    for ship in battle.ships:
        if ship.status == AWAY and battle.turn >= ship.due_in_turn:
            come_back(battle, ship)
    battle.ship_turns += len(battle.friends(0)) + len(battle.friends(1))
    battle.log.on_turn_begin(battle)


def _write_orders(battle: Battle) -> list[list[Order]]:
    """TURN-8: orders stay out of the battle's state, and none is told as void until both sides have written."""
    written = [side.captain.write_orders(battle, side.index) for side in battle.sides]
    for side in battle.sides:
        orders = written[side.index]
        if len(orders) != len(battle.ships):
            raise IllegalError("write_orders must give a list with a place for every ship in the battle")
        for ship in side.in_play:
            orders[ship.index] = as_obeyed(battle, ship, orders[ship.index])
    return written


def roll_initiative(battle: Battle) -> None:
    """TURN-2: ties are rolled again."""
    battle.open_dice(0, INITIATIVE_DICE)
    while True:
        first = battle.dice.one("the initiative die for {name}", battle.sides[0].name)
        second = battle.dice.one("the initiative die for {name}", battle.sides[1].name)
        if first != second:
            battle.initiative = 0 if first > second else 1
            if battle.heard:
                battle.tell(Initiative((int(first), int(second)), battle.initiative))
            return


def _launch_ordnance(battle: Battle, orders: list[list[Order]]) -> None:
    """Sides alternate, one ship at a time, the initiative loser first."""
    loser, winner = 1 - battle.initiative, battle.initiative
    first = _able_to_launch(battle, battle.sides[loser], orders[loser])
    second = _able_to_launch(battle, battle.sides[winner], orders[winner])
    while first or second:
        if first:
            launch_salvos(battle, first.pop(0), orders[loser])
        if second:
            launch_salvos(battle, second.pop(0), orders[winner])


def _able_to_launch(battle: Battle, side: Side, orders: list[Order]) -> list[Ship]:
    return [ship for ship in side.in_play if ship.blueprint.launchers and may_launch(battle, ship, orders[ship.index])]


def _ships_move(battle: Battle, orders: list[list[Order]]) -> None:
    jumpers: list[Ship] = []
    arriving = False
    for ship in battle.ships:
        if ship.in_play and ship.jumping:
            ship.jumping = DUE_TO_JUMP
            jumpers.append(ship)
        elif ship.in_play:
            order = orders[ship.side][ship.index]
            ship.jumping = WARMING_UP if order.ftl else NOT_JUMPING
            battle.movement.move(battle, ship, order)
            check_edge(battle, ship)
        elif ship.drifts:
            ship.x, ship.y = battle.movement.drift(ship)
        elif ship.status == ARRIVING:
            arriving = True
    if jumpers:
        jump_out(battle, jumpers)
        for ship in jumpers:
            if ship.in_play:
                check_edge(battle, ship)
    if arriving:
        for ship in battle.sides[1 - battle.initiative].ships + battle.sides[battle.initiative].ships:
            if ship.status == ARRIVING and battle.turn >= ship.due_in_turn:
                jump_in(battle, ship)


def end_of_turn(battle: Battle) -> None:
    """Phase 10: boarding, damage control, core system rolls and timers, then morale."""
    winner, loser = battle.sides[battle.initiative], battle.sides[1 - battle.initiative]
    boarding(battle, winner)
    boarding(battle, loser)
    make_repairs(battle)
    if battle.rules.helpless_surrender:
        for ship in loser.in_play + winner.in_play:
            check_helpless(battle, ship)
    check_fleet_morale(battle, battle.sides[0])
    check_fleet_morale(battle, battle.sides[1])


def make_repairs(battle: Battle) -> None:
    for ship in battle.ships:
        if ship.jumping == DUE_TO_JUMP:
            ship.jumping = NOT_JUMPING  # FTL-2: it did not jump, and must start again.
        if ship.in_play and ship.needs_repair:
            battle.open_dice(ship.index, REPAIR_DICE)
            damage_control(battle, ship)
            run_core_timers(battle, ship)
        elif ship.status == HULK and ship.core_explodes_on:
            battle.open_dice(ship.index, REPAIR_DICE)
            run_core_timers(battle, ship)
