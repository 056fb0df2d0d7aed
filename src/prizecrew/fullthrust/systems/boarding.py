"""Boarding and capture (BOARD-1 to BOARD-7).

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.design import quarters
from prizecrew.fullthrust.state.battle import BOARDING_DICE, Battle, Side
from prizecrew.fullthrust.state.blueprint import TROOPS
from prizecrew.fullthrust.state.events import Boarded, BoardingRound, Repelled
from prizecrew.fullthrust.state.losses import leave_play
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.ship import PRIZE, Ship


def can_board(battle: Battle, ship: Ship, target: Ship) -> bool:
    return battle.reach.alongside(battle, ship, target) and may_send_boarders(battle.rules, ship)


def may_send_boarders(rules: Rulings, ship: Ship) -> bool:
    """BOARD-3, BOARD-5"""
    return ship.may_attack and attack_factors(rules, ship) > 0


def boarding_targets(battle: Battle, ship: Ship) -> list[Ship]:
    return [enemy for enemy in battle.enemies(ship.side) if can_board(battle, ship, enemy)]


def attack_factors(rules: Rulings, ship: Ship) -> i64:
    """BOARD-2, BOARD-6, LATE-16"""
    factors = ship.hull_left >> 2 if rules.board_by_hull else ship.crew
    return max(factors + ship.marines - ship.boarders_lost, i64(0))


def defence_factors(rules: Rulings, ship: Ship) -> i64:
    """BOARD-2, BOARD-6, LATE-16"""
    merchant = ship.blueprint.merchant
    if rules.board_by_hull:
        factors = ship.hull_left // (10 if merchant else 4)
    else:
        troops = 0
        for hold in ship.blueprint.holds:
            if hold.role == TROOPS:
                troops += sum(quarters(hold.size)[ship.rows_checked :])  # THR-6
        factors = (ship.crew >> 1 if merchant else ship.crew) + max(0, troops - ship.blueprint.marines_space) // 4
    return max(factors + ship.marines - ship.boarders_lost, i64(0))


def overwhelms(total: i64, other: i64) -> bool:
    """BOARD-3: more than double wins at once."""
    return total > 2 * other


def boarding(battle: Battle, side: Side) -> None:
    """BOARD-5: each ship makes one attempt, and ships that pick the same target pool their factors."""
    progress, enemies = battle.progress, battle.enemies(side.index)
    for ship in side.in_play:
        if progress.waits(ship.side, ship.index) and any(can_board(battle, ship, enemy) for enemy in enemies):
            _declare(battle, ship)
    if progress.boardings:
        declared, progress.boardings = progress.boardings, []
        for target in dict.fromkeys([picked for _, picked in declared]):
            board(battle, [battle.ships[index] for index, picked in declared if picked == target], battle.ships[target])


def _declare(battle: Battle, ship: Ship) -> None:
    choices = boarding_targets(battle, ship)
    target = battle.ask("board", ship.side, ship.index).board(battle, ship, choices)
    if target is not None:
        if target not in choices:
            raise IllegalError(f"{ship.name} has not matched course and velocity with {target.name} (BOARD-1)")
        battle.progress.boardings = [*battle.progress.boardings, (ship.index, target.index)]
    battle.progress.done(ship.side, ship.index)


def board(battle: Battle, boarders: list[Ship], target: Ship) -> None:
    """BOARD-3, BOARD-4"""
    rules = battle.rules
    battle.open_dice(target.index, BOARDING_DICE)
    sent: i64 = sum([attack_factors(rules, ship) for ship in boarders])
    attackers, defenders = sent, defence_factors(rules, target)
    if battle.heard:
        battle.tell(Boarded(target.index, tuple([int(ship.index) for ship in boarders]), attackers, defenders))
    routed = False
    while attackers and defenders and not routed:
        attack = _roll(battle, attackers, "{count} {dice} for the boarders of {name}", target)
        defence = _roll(battle, defenders, "{count} {dice} for the defenders of {name}", target)
        if battle.heard:
            battle.tell(BoardingRound(tuple(attack), tuple(defence)))
        if overwhelms(sum(attack), sum(defence)):
            defenders = 0
        elif overwhelms(sum(defence), sum(attack)):
            routed = True
        elif sum(attack) < sum(defence):
            attackers -= 1
        elif sum(defence) < sum(attack):
            defenders -= 1
            target.boarders_lost += 1
    returned = (attackers + 1) >> 1 if defenders else attackers
    for _ in range(sent - returned):
        _strongest(rules, boarders).boarders_lost += 1
    if not defenders:
        leave_play(battle, target, PRIZE, "boarded")
    elif battle.heard:
        battle.tell(Repelled(target.index, returned))


def _roll(battle: Battle, factors: i64, what: str, target: Ship) -> list[int]:
    battle.dice.call(factors, 6, what, target.name, "")
    return [battle.dice.d6() for _ in range(factors)]


def _strongest(rules: Rulings, ships: list[Ship]) -> Ship:
    """Pooled losses fall one by one on the ship with the most factors left."""
    strongest = ships[0]
    for ship in ships:
        if attack_factors(rules, ship) > attack_factors(rules, strongest):
            strongest = ship
    return strongest
