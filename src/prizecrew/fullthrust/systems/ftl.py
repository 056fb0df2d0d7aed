"""Leaving and entering by FTL (FTL-1 to FTL-5, EMP-21).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.movement.edges import on_table
from prizecrew.fullthrust.state.battle import FTL_DICE, Battle
from prizecrew.fullthrust.state.events import JumpFailed, Rolled
from prizecrew.fullthrust.state.geometry import EAST, NORTH, within
from prizecrew.fullthrust.state.losses import enter_play, leave_play, lose_fighters
from prizecrew.fullthrust.state.ship import DESTROYED, JUMPED, RETREATED, Ship
from prizecrew.fullthrust.systems.damage import roll_damage, take_damage
from prizecrew.fullthrust.systems.thresholds import end_attack

DANGER_RANGE: Final = 6.0


def run_up(ship: Ship) -> i64:
    """FTL-1: how far it moves in the turn of the jump."""
    return ship.velocity >> 1


def jump_out(battle: Battle, jumpers: list[Ship]) -> None:
    """After all other ships have moved. Ships that jump together endanger each other."""
    able = []
    for ship in jumpers:
        if ship.ftl and ship.under_control:
            battle.movement.coast(battle, ship, run_up(ship))
            able.append(ship)
        else:
            _fail(battle, ship, "it is out of control" if ship.ftl else "its FTL drive is out")  # FTL-2
            battle.movement.coast(battle, ship, ship.velocity)
    crowded = [bool(_neighbours(battle, ship)) for ship in able]
    for ship, risky in zip(able, crowded):  # noqa: B905 - mypyc compiles only the plain form to a fast loop
        if ship.in_play and risky:
            _risk_jump(battle, ship)
        elif ship.in_play:
            leave_play(battle, ship, JUMPED, "jumped out")


def _fail(battle: Battle, ship: Ship, reason: str) -> None:
    battle.log.on_failed_jump(battle, ship)
    if battle.heard:
        battle.tell(JumpFailed(ship.index, reason))


def _neighbours(battle: Battle, ship: Ship) -> list[Ship]:
    return [
        other
        for other in battle.ships
        if other.in_play and other is not ship and within(ship.range_to(other), DANGER_RANGE)
    ]


def _risk_jump(battle: Battle, ship: Ship) -> None:
    """FTL-3"""
    battle.open_dice(ship.index, FTL_DICE)
    face = battle.dice.one("the die for {name}'s jump near another ship", ship.name)
    if battle.heard:
        outcome = "no jump" if face == 1 else "it is damaged as it jumps" if face <= 4 else "its drive explodes"
        battle.tell(Rolled(ship.index, "FTL-3", "jumping within 6 mu of another ship", face, outcome))
    if face == 1:
        battle.movement.coast(battle, ship, ship.velocity - run_up(ship))
    elif face <= 4:
        _hurt(battle, ship, roll_damage(battle, 1, 0, "FTL", ship))
        if ship.in_play:
            leave_play(battle, ship, JUMPED, "jumped out")
    else:
        leave_play(battle, ship, DESTROYED, "an FTL accident")
        _blast(battle, ship, _neighbours(battle, ship))


def jump_in(battle: Battle, ship: Ship) -> None:
    """FTL-4, FTL-5"""
    dice = battle.dice
    battle.open_dice(ship.index, FTL_DICE)
    scatter = dice.one("the die for how far {name} arrives from its entry point", ship.name)
    if scatter == 6 and battle.sides[ship.side].mission.wild_entry:
        scatter *= dice.one("the second die for how far {name} arrives from its entry point", ship.name)
    dice.call(1, 12, "the D12 for the direction of {name} from its entry point", ship.name, "")
    direction = dice.face(12)
    if battle.heard:
        battle.tell(Rolled(ship.index, "FTL-4", "FTL entry", direction, f"{scatter} mu off, on that course"))
    ship.x += float(scatter) * EAST[direction]
    ship.y += float(scatter) * NORTH[direction]
    if not on_table(battle, ship.x, ship.y):
        leave_play(battle, ship, RETREATED, "arrived off the table and missed the battle")
        return
    enter_play(battle, ship, "arrived")
    neighbours = _neighbours(battle, ship)
    if neighbours:
        face = dice.one("the die for the damage to {name} from arriving near another ship", ship.name)
        damage = 6 * dice.one("the second die for the damage to {name}", ship.name) if face == 6 else face
        if battle.heard:
            battle.tell(Rolled(ship.index, "FTL-5", "arriving within 6 mu of another ship", face, f"{damage} DP"))
        _hurt(battle, ship, damage)
        _blast(battle, ship, neighbours)


def _blast(battle: Battle, ship: Ship, neighbours: list[Ship]) -> None:
    for other in neighbours:
        _hurt(battle, other, roll_damage(battle, 2, 0, "FTL", other))
    for group in battle.groups:
        if group.flying and within(group.range_to(ship.x, ship.y), DANGER_RANGE):
            lose_fighters(battle, group, group.count, "caught in an FTL accident")
    for salvo in battle.salvos:
        if within(salvo.range_to(ship.x, ship.y), DANGER_RANGE):
            salvo.count = 0


def _hurt(battle: Battle, ship: Ship, damage: i64) -> None:
    """FTL-5: past screens and armour, with a threshold check."""
    take_damage(battle, ship, damage, 0)
    end_attack(battle, ship, "an FTL accident")
