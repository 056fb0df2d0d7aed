"""Leaving and entering by FTL (FTL-1 to FTL-5, EMP-21).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.movement.edges import on_table
from prizecrew.fullthrust.state.armour import BYPASS
from prizecrew.fullthrust.state.battle import FTL_DICE, Battle
from prizecrew.fullthrust.state.events import JumpFailed, Rolled
from prizecrew.fullthrust.state.geometry import EAST, NORTH
from prizecrew.fullthrust.state.losses import enter_play, leave_play, lose_fighters
from prizecrew.fullthrust.state.ship import DESTROYED, DUE_TO_JUMP, INSIDE, JUMPED, RETREATED, TOWED, Ship
from prizecrew.fullthrust.state.terrain import outside
from prizecrew.fullthrust.systems.damage import inflict, roll_damage
from prizecrew.fullthrust.systems.passage import coast
from prizecrew.fullthrust.systems.thresholds import end_attack

DANGER_RANGE: Final = 6.0

# What is yet to happen to a ship, in `Progress.jumps`. A damaged ship may strike, which is a decision, between any two.
RISKS_JUMP: Final = 0
LEAVES: Final = 1
IS_BLASTED: Final = 2
BLASTS_CRAFT: Final = 3
SETTLES: Final = 4


def run_up(ship: Ship) -> i64:
    """FTL-1: how far it moves in the turn of the jump."""
    return ship.velocity >> 1


def can_jump(ship: Ship) -> bool:
    """FTL-2"""
    return ship.ftl and ship.under_control


def jumps_fall_due(battle: Battle) -> list[Ship]:
    """FTL-1: the ships that warmed up last turn."""
    jumpers = [ship for ship in battle.ships if ship.jumping]
    for ship in jumpers:
        ship.jumping = DUE_TO_JUMP
    return jumpers


def run_up_to_jump(battle: Battle, jumpers: list[Ship]) -> None:
    """After all other ships have moved."""
    for ship in jumpers:
        if can_jump(ship):
            coast(battle, ship, run_up(ship))
            battle.progress.jumps = [*battle.progress.jumps, (LEAVES, ship.index)]
        else:
            _fail(battle, ship)
            coast(battle, ship, ship.velocity)


def jump_out(battle: Battle) -> None:
    """Of those that have made their run, which may have cost them the drive. They endanger each other."""
    jumpers = [battle.ships[index] for _, index in battle.progress.jumps if battle.ships[index].in_play]
    battle.progress.jumps = []
    for ship in jumpers:
        if not can_jump(ship):
            _fail(battle, ship)
            _go_on(battle, ship)
    able = [(RISKS_JUMP if _neighbours(battle, it) else LEAVES, int(it.index)) for it in jumpers if can_jump(it)]
    battle.progress.jumps = [*battle.progress.jumps, *able]


def _go_on(battle: Battle, ship: Ship) -> None:
    """The rest of its move."""
    coast(battle, ship, ship.velocity - run_up(ship), True)
    if battle.terrain:
        moved = [(SETTLES, int(each.index)) for each in battle.ships if each is ship or each.tied_to == ship.index]
        battle.progress.jumps = [*moved, *battle.progress.jumps]


def finish_jumps(battle: Battle) -> None:
    """What `jump_out` or `jump_in` has set going."""
    progress = battle.progress
    while progress.jumps:
        what, index = progress.jumps[0]
        progress.jumps = progress.jumps[1:]
        ship = battle.ships[index]
        if what == RISKS_JUMP and ship.in_play:
            _risk_jump(battle, ship)
        elif what == LEAVES and ship.in_play:
            leave_play(battle, ship, JUMPED, "jumped out")
        elif what == IS_BLASTED and ship.in_play:
            _hurt(battle, ship, roll_damage(battle, 2, 0, "FTL", ship))
        elif what == BLASTS_CRAFT:
            _blast_craft(battle, ship)
        elif what == SETTLES and ship.in_play:
            end_attack(battle, ship, "meteors and dust")


def _fail(battle: Battle, ship: Ship) -> None:
    """FTL-2"""
    battle.log.on_failed_jump(battle, ship)
    if battle.heard:
        battle.tell(JumpFailed(ship.index, "it is out of control" if ship.ftl else "its FTL drive is out"))


def _neighbours(battle: Battle, ship: Ship) -> list[Ship]:
    """TOW-3: its own tow is no danger to it. Nor is a ship inside another, apart from that one."""
    others = [other for other in battle.ships if other.in_play and other is not ship and other.tie != INSIDE]
    return [
        other
        for other in others
        if not (other.tie == TOWED and other.tied_to == ship.index)
        and battle.reach.endangers(ship, other, DANGER_RANGE)
    ]


def _risk_jump(battle: Battle, ship: Ship) -> None:
    """FTL-3"""
    battle.open_dice(ship.index, FTL_DICE)
    face = battle.dice.one("the die for {name}'s jump near another ship", ship.name)
    if battle.heard:
        outcome = "no jump" if face == 1 else "it is damaged as it jumps" if face <= 4 else "its drive explodes"
        battle.tell(Rolled(ship.index, "FTL-3", "jumping within 6 mu of another ship", face, outcome))
    if face == 1:
        _go_on(battle, ship)
    elif face <= 4:
        battle.progress.jumps = [(LEAVES, ship.index), *battle.progress.jumps]
        _hurt(battle, ship, roll_damage(battle, 1, 0, "FTL", ship))
    else:
        leave_play(battle, ship, DESTROYED, "an FTL accident")
        _blast(battle, ship, _neighbours(battle, ship))


def jump_in(battle: Battle, ship: Ship) -> None:
    """FTL-4, FTL-5"""
    dice = battle.dice
    battle.open_dice(ship.index, FTL_DICE)
    scatter = dice.one("the die for how far {name} arrives from its entry point", ship.name)
    if scatter == 6 and battle.sides[ship.side].mission.berths[battle.terms.posts[ship.index].number].wild_entry:
        scatter *= dice.one("the second die for how far {name} arrives from its entry point", ship.name)
    dice.call(1, 12, "the D12 for the direction of {name} from its entry point", ship.name, "")
    direction = dice.face(12)
    if battle.heard:
        battle.tell(Rolled(ship.index, "FTL-4", "FTL entry", direction, f"{scatter} mu off, on that course"))
    x, y = ship.x + float(scatter) * EAST[direction], ship.y + float(scatter) * NORTH[direction]
    ship.x, ship.y = outside(battle.terrain, x, y)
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
        _blast(battle, ship, neighbours)
        _hurt(battle, ship, damage)


def _blast(battle: Battle, ship: Ship, neighbours: list[Ship]) -> None:
    """It comes once the ship itself has been dealt with, and before any other ship jumps."""
    blasted: list[tuple[int, int]] = [(IS_BLASTED, other.index) for other in neighbours]
    battle.progress.jumps = [*blasted, (BLASTS_CRAFT, ship.index), *battle.progress.jumps]


def _blast_craft(battle: Battle, ship: Ship) -> None:
    for group in battle.groups:
        if group.flying and battle.reach.endangers(ship, group, DANGER_RANGE):
            lose_fighters(battle, group, group.count, "caught in an FTL accident")
    for salvo in battle.salvos:
        if battle.reach.endangers(ship, salvo, DANGER_RANGE):
            salvo.count = 0


def _hurt(battle: Battle, ship: Ship, damage: i64) -> None:
    """FTL-5: past screens and armour, with a threshold check."""
    inflict(battle, ship, damage, BYPASS)
    end_attack(battle, ship, "an FTL accident")
