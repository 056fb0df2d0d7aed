"""Ships and fighters entering and leaving play.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import Group
from prizecrew.fullthrust.state.events import FightersLost, OutOfPlay, Placed
from prizecrew.fullthrust.state.ship import IN_PLAY, NOT_JUMPING, STATUS_NAMES, Ship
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
        battle.tell(OutOfPlay(ship.index, STATUS_NAMES[status], cause, ship.hull_left))
    for group in battle.groups:
        if group.ship == ship.index and group.aboard and ship.lost:
            lose_fighters(battle, group, group.count, WITH_THEIR_SHIP)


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
