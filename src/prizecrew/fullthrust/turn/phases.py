"""The phases of a turn, in order (TURN-1). `Progress` says how they pass over what a copied battle has done.

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.fullthrust.movement.deployment import groups_arrive
from prizecrew.fullthrust.movement.edges import come_back
from prizecrew.fullthrust.movement.orders import obey
from prizecrew.fullthrust.state import progress as steps
from prizecrew.fullthrust.state.battle import INITIATIVE_DICE, REPAIR_DICE, Battle
from prizecrew.fullthrust.state.events import Initiative, Shrouded, TurnBegan
from prizecrew.fullthrust.state.ship import AWAY, DUE_TO_JUMP, HULK, NOT_JUMPING, Ship
from prizecrew.fullthrust.systems.boarding import boarding
from prizecrew.fullthrust.systems.core import run_core_timers
from prizecrew.fullthrust.systems.flight import fighters_move
from prizecrew.fullthrust.systems.harm import let_go, take_hold
from prizecrew.fullthrust.systems.lines import secure_lines
from prizecrew.fullthrust.systems.missiles import launch_salvos, may_launch, missiles_fly
from prizecrew.fullthrust.systems.morale import check_fleet_morale, check_helpless, offer_surrender
from prizecrew.fullthrust.systems.repairs import age_emp, damage_control, regenerate
from prizecrew.fullthrust.systems.thresholds import finish_explosions
from prizecrew.fullthrust.turn.fire import ships_fire
from prizecrew.fullthrust.turn.moves import ships_move
from prizecrew.fullthrust.turn.strikes import ordnance_and_fighters
from prizecrew.fullthrust.turn.victory import check_end


def fight(battle: Battle) -> None:
    """Play turns until the battle is over."""
    while not battle.over:
        play_turn(battle)


def play_turn(battle: Battle) -> None:
    """The rest of the turn that is under way, or else the whole of the next."""
    progress = battle.progress
    if progress.decision == "accept_surrender":
        offer_surrender(battle, battle.ships[progress.subject])
        finish_explosions(battle)
    if progress.at(steps.BEGINNING):
        begin_turn(battle, battle.turn + 1)
    if battle.terms.latecomers and progress.at(steps.ARRIVALS):
        groups_arrive(battle)
    if progress.at(steps.RETURNS):
        _ships_return(battle)
    if progress.at(steps.ORDERS):
        _write_orders(battle)
    if progress.at(steps.INITIATIVE):
        roll_initiative(battle)
    if battle.groups:
        fighters_move(battle)
    if progress.at(steps.SHROUDS):
        _raise_shrouds(battle)
    if battle.salvos and progress.at(steps.MISSILES_FLY):
        missiles_fly(battle)
    if progress.at(steps.SALVOS_LAUNCH):
        _launch_ordnance(battle)
    ships_move(battle)
    if (battle.groups or battle.salvos) and progress.step <= steps.STRIKES:
        ordnance_and_fighters(battle)
    ships_fire(battle)
    end_of_turn(battle)


def begin_turn(battle: Battle, turn: i64) -> None:
    battle.turn = turn
    if battle.heard:
        battle.tell(TurnBegan(turn))


def _ships_return(battle: Battle) -> None:
    for ship in battle.ships:
        if ship.status == AWAY and battle.turn >= ship.due_in_turn and battle.progress.waits(ship.side, ship.index):
            come_back(battle, ship)
    battle.ship_turns += len(battle.friends(0)) + len(battle.friends(1))
    battle.log.on_turn_begin(battle)


def _write_orders(battle: Battle) -> None:
    """TURN-8: none is told as void until both sides have written."""
    progress = battle.progress
    for side in range(i64(2)):
        if progress.waits(side, 0):
            progress.orders[side] = battle.ask("write_orders", side, 0).write_orders(battle, side)
            progress.done(side, 0)
    for side in range(i64(2)):
        obey(battle, side, progress.orders[side])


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


def _raise_shrouds(battle: Battle) -> None:
    """PHA-7: they show from phase 4."""
    for ship in battle.ships:
        if ship.shrouds and ship.in_play and battle.progress.orders[ship.side][ship.index].shroud:
            raise_shroud(battle, ship)


def raise_shroud(battle: Battle, ship: Ship) -> None:
    ship.shroud(True)
    if battle.heard:
        battle.tell(Shrouded(ship.index))


def _launch_ordnance(battle: Battle) -> None:
    """Sides alternate, one ship at a time, the initiative loser first."""
    side = battle.progress.next_side(1 - battle.initiative)
    first, second = _yet_to_launch(battle, side), _yet_to_launch(battle, 1 - side)
    for place in range(i64(max(len(first), len(second)))):
        if place < len(first):
            launch_salvos(battle, first[place])
        if place < len(second):
            launch_salvos(battle, second[place])


def _yet_to_launch(battle: Battle, side: i64) -> list[Ship]:
    progress = battle.progress
    return [
        ship
        for ship in battle.friends(side)
        if len(ship.blueprint.launchers) > 0
        and progress.waits(side, ship.index)
        and may_launch(battle, ship, progress.orders[side][ship.index])
    ]


def end_of_turn(battle: Battle) -> None:
    """Phase 10: boarding, damage control, regenerating armour, core system rolls and timers, then morale."""
    progress, winner, loser = battle.progress, battle.sides[battle.initiative], battle.sides[1 - battle.initiative]
    if battle.rules.effects:
        let_go(battle)  # On a real table, where no ship is moved for its owner.
    if progress.at(steps.BOARDING):
        boarding(battle, winner)
    if progress.at(steps.COUNTER_BOARDING):
        boarding(battle, loser)
    if progress.at(steps.REPAIRS):
        _make_repairs(battle)
        if battle.rules.emp_ages:
            for ship in battle.ships:
                age_emp(battle, ship)
    if progress.at(steps.MORALE) and battle.rules.helpless_surrender:
        for ship in battle.reach.in_measuring_order(battle):
            if progress.waits(ship.side, ship.index):
                progress.done(ship.side, ship.index)
                check_helpless(battle, ship)
    check_fleet_morale(battle, battle.sides[0])
    check_fleet_morale(battle, battle.sides[1])
    for ship in battle.ships:
        if ship.shrouded:
            ship.shroud(False)
    if battle.tied:
        secure_lines(battle)
    progress.start_over()
    check_end(battle)
    if battle.rules.effects and not battle.over:
        take_hold(battle)


def _make_repairs(battle: Battle) -> None:
    progress = battle.progress
    for ship in battle.ships:
        if ship.jumping == DUE_TO_JUMP:
            ship.jumping = NOT_JUMPING  # FTL-2: it did not jump, and must start again.
        crewed = ship.in_play and ship.needs_repair and battle.terms.posts[ship.index].repairs
        # EMP can leave a core system's timer running with nothing for a party to do.
        timed = battle.rules.emp_core if ship.in_play else ship.status == HULK and ship.core_explodes_on > 0
        regrows = ship.in_play and ship.plating.regrowing
        if (crewed or timed or regrows) and progress.waits(ship.side, ship.index):
            if progress.decision != "save_core":
                if crewed and battle.rules.damage_control:
                    damage_control(battle, ship)
                else:
                    battle.open_dice(ship.index, REPAIR_DICE)
                if regrows:
                    regenerate(battle, ship)
            run_core_timers(battle, ship)
            progress.done(ship.side, ship.index)
