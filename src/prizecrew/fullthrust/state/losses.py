"""Ships and fighters entering and leaving play.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import Group
from prizecrew.fullthrust.state.events import FightersLost, OutOfPlay, Placed, Tied
from prizecrew.fullthrust.state.ship import (
    DESTROYED,
    HULK,
    IN_PLAY,
    INSIDE,
    JUMPED,
    LOOSE,
    NOT_JUMPING,
    PRIZE,
    RETREATED,
    STATUS_NAMES,
    TOWED,
    Ship,
)
from prizecrew.fullthrust.state.system import NOBODY

WITH_THEIR_SHIP: Final = "lost with their ship"


def enter_play(battle: Battle, ship: Ship, how: str) -> None:
    ship.status = IN_PLAY
    ship.cause = ""
    ship.due_in_turn = 0
    ship.turned = 0
    ship.accelerated = 0
    battle.sides[ship.side].muster()
    if battle.heard:
        battle.tell(Placed(ship.index, how, ship.x, ship.y, ship.course, ship.velocity))


def leave_play(battle: Battle, ship: Ship, status: i64, cause: str) -> None:
    ship.status = status
    ship.cause = cause
    ship.jumping = NOT_JUMPING
    battle.sides[ship.side].muster()
    for group in battle.groups:
        if group.screening == ship.index:
            group.screening = NOBODY
    if battle.heard:
        by = int(ship.tied_to) if ship.taken_away else None
        battle.tell(OutOfPlay(ship.index, STATUS_NAMES[status], cause, ship.hull_left, by))
    for group in battle.groups:
        if group.ship == ship.index and group.aboard and ship.lost:
            lose_fighters(battle, group, group.count, WITH_THEIR_SHIP)
    if battle.tied:
        _settle_lines(battle, ship)


def _settle_lines(battle: Battle, ship: Ship) -> None:
    """TOW-3, TOW-4: its tow leaves with it, and what is inside shares its fate. Other lines are cast off."""
    if ship.tie != LOOSE and not ship.taken_away:
        host = battle.ships[ship.tied_to]
        # A prize stays with a tower that is its captor, and a hulk with any.
        stays = ship.tie == INSIDE or (ship.tie <= TOWED and (ship.status == HULK or host.side != ship.side))
        if not (ship.drifts and stays):
            untie(battle, ship, "")
    for other in battle.ships:
        if other.tie == LOOSE or other.tied_to != ship.index:
            continue
        if other.tie in (TOWED, INSIDE) and (ship.taken_away or ship.status in (RETREATED, JUMPED)):
            _take_away(battle, other, ship)
        elif other.tie == INSIDE and ship.status != HULK:
            if other.in_play or ship.status == DESTROYED:
                leave_play(battle, other, ship.status, f"the loss of {ship.name}" if ship.lost else ship.cause)
        else:
            untie(battle, other, "parted")


def _take_away(battle: Battle, ship: Ship, leader: Ship) -> None:
    """It belongs to the side that took it, even if that side had lost it."""
    ship.taken_away = True
    ours = (ship.side == leader.side) != (leader.status == PRIZE)
    status = PRIZE if not ours else RETREATED if leader.status == PRIZE else leader.status
    leave_play(battle, ship, status, f"{'towed' if ship.tie == TOWED else 'carried'} away by {leader.name}")


def untie(battle: Battle, ship: Ship, why: str) -> None:
    """With no `why`, it goes without saying."""
    other = battle.ships[ship.tied_to]
    if ship.tie == TOWED:
        other.load -= ship.blueprint.mass
        other.take_stock()
    ship.tie = LOOSE
    ship.tied_to = NOBODY
    ship.tied_in_turn = 0
    ship.casting_off = False
    if battle.heard and why:
        battle.tell(Tied(ship.index, other.index, why, other.thrust))


def lose_fighters(battle: Battle, group: Group, kills: i64, cause: str) -> None:
    lost = min(kills, group.count)
    if lost == 0:
        return
    group.count -= lost
    if group.count == 0:
        group.flying = False
        group.screening = NOBODY
        group.target = NOBODY
        break_off(battle, group)
    if battle.heard:
        battle.tell(FightersLost(group.index, lost, group.count, cause))


def break_off(battle: Battle, group: Group) -> None:
    """Take a group out of its dogfight."""
    for foe in group.foes:
        battle.groups[foe].foes.remove(group.index)
    group.foes = []
