"""Boarding and capture (BOARD-1 to BOARD-7).

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.design import quarters
from prizecrew.fullthrust.state.battle import BOARDING_DICE, Battle, Side
from prizecrew.fullthrust.state.blueprint import TROOPS
from prizecrew.fullthrust.state.events import Boarded, BoardingRound, Repelled
from prizecrew.fullthrust.state.geometry import within
from prizecrew.fullthrust.state.losses import leave_play
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.ship import PRIZE, Ship


def can_board(battle: Battle, ship: Ship, target: Ship) -> bool:
    """BOARD-1, BOARD-3, BOARD-5"""
    return (
        battle.movement.matched(ship, target)
        and within(ship.range_to(target), battle.rules.boarding_range)
        and ship.may_attack
        and attack_factors(battle.rules, ship) > 0
    )


def attack_factors(rules: Rulings, ship: Ship) -> i64:
    """BOARD-2, BOARD-6"""
    factors = ship.hull_left >> 2 if rules.board_by_hull else ship.crew
    return max(factors - ship.boarders_lost, i64(0))


def defence_factors(rules: Rulings, ship: Ship) -> i64:
    """BOARD-2, BOARD-6"""
    merchant = ship.blueprint.merchant
    if rules.board_by_hull:
        factors = ship.hull_left // (10 if merchant else 4)
    else:
        troops = 0
        for hold in ship.blueprint.holds:
            if hold.role == TROOPS:
                troops += sum(quarters(hold.size)[ship.rows_checked :])  # THR-6
        factors = (ship.crew >> 1 if merchant else ship.crew) + troops // 4
    return max(factors - ship.boarders_lost, i64(0))


def overwhelms(total: i64, other: i64) -> bool:
    """BOARD-3: more than double wins at once."""
    return total > 2 * other


def boarding(battle: Battle, side: Side) -> None:
    """BOARD-5: each ship makes one attempt, and ships that pick the same target pool their factors."""
    boarders: list[Ship] = []
    targets: list[Ship] = []
    for ship in side.in_play:
        choices: list[Ship] | None = None
        for enemy in battle.enemies(side.index):
            if can_board(battle, ship, enemy):
                choices = [enemy] if choices is None else [*choices, enemy]
        target = None if choices is None else side.captain.board(battle, ship, choices)
        if target is not None:
            if choices is None or target not in choices:
                raise IllegalError(f"{ship.name} has not matched course and velocity with {target.name} (BOARD-1)")
            boarders.append(ship)
            targets.append(target)
    for place, target in enumerate(targets):
        if targets.index(target) == place:
            board(battle, [ship for at, ship in enumerate(boarders) if targets[at] is target], target)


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
