"""What the objectives make of each ship: which must be stopped, which taken whole, and which kept safe.

Both sides know both briefings, so these serve for guessing what the enemy will do as well.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import length
from prizecrew.fullthrust.state.ship import RIGGING, TOWED, Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.state.terms import (
    ATTACKS,
    CAPTURE,
    DESTROY,
    ESCAPES,
    GET_AWAY,
    HOLD,
    PROTECT,
    REACH,
    SURVIVE,
    Aim,
)
from prizecrew.fullthrust.turn.objectives import circle_of

# What is added to the worth of harming a ship that settles the battle, one that is on ground to be held, a tug that
# has yet to make fast, and a ship that the gunner's own group was told to attack.
DECISIVE: Final = 3.0
IN_THE_WAY: Final = 0.7
IDLE_TUG: Final = 1.0
ORDERED: Final = 6.0


def briefed(battle: Battle) -> bool:
    """Whether there is anything to think of besides the fight."""
    return battle.terms.has_errands or battle.tied


def open_aims(battle: Battle, side: i64) -> list[Aim]:
    team = battle.sides[side]
    return [aim for place, aim in enumerate(team.mission.aims) if team.standing[place] >= 0]


def whose(battle: Battle, aim: Aim) -> i64:
    """The side whose ships it names."""
    return battle.ships[aim.ships[0]].side


def names_some(battle: Battle, aim: Aim) -> bool:
    """Rather than a whole side."""
    return len(aim.ships) < len(battle.sides[whose(battle, aim)].ships)


def is_a_journey(aim: Aim) -> bool:
    return aim.goal in (GET_AWAY, REACH)


def hunts(battle: Battle, aim: Aim, owner: i64) -> bool:
    """Whether the other side from the ships that it names has reason to go after them."""
    return aim.goal != HOLD if whose(battle, aim) == owner else aim.goal in (DESTROY, CAPTURE) or is_a_journey(aim)


def has_work(battle: Battle, side: i64, ship: Ship) -> bool:
    """Whether an objective is still open that this ship could do nothing for once it had left."""
    for aim in open_aims(battle, side):
        if whose(battle, aim) != side or (aim.goal in (REACH, HOLD, SURVIVE) and ship.index in aim.ships):
            return True
    return False


def bound_away(battle: Battle, ship: Ship) -> bool:
    """Whether its business is to get somewhere, and not to fight."""
    if ship.load or battle.terms.posts[ship.index].duty == ESCAPES:
        return True
    for aim in open_aims(battle, ship.side):
        if aim.goal == GET_AWAY and ship.index in aim.ships and not has_work(battle, ship.side, ship):
            return aim.decisive or aim.points >= float(ship.blueprint.points) or ship.armament.punch < 1.0
        if aim.goal == REACH and ship.index in aim.ships and (names_some(battle, aim) or aim.count == len(aim.ships)):
            return True
    return False


def bound_for_a_place(battle: Battle, ship: Ship) -> bool:
    """Whether a jump would do nothing for the objectives that name it or its tow."""
    for aim in open_aims(battle, ship.side):
        if aim.goal in (REACH, HOLD, SURVIVE) or aim.edge:
            for index in aim.ships:
                if index == ship.index or tower_of(battle, battle.ships[index]) is ship:
                    return True
    return False


def needed_whole(battle: Battle, enemy: Ship) -> bool:
    """Whether the other side has to take it or tow it."""
    for aim in open_aims(battle, 1 - enemy.side):
        if (aim.goal == CAPTURE or is_a_journey(aim)) and enemy.index in aim.ships:
            return names_some(battle, aim) or _among_the_easiest(battle, aim, enemy)
    return False


def _among_the_easiest(battle: Battle, aim: Aim, enemy: Ship) -> bool:
    """Where any ships will do, it spares the smallest crews and fights the rest."""
    wanted = aim.count
    for index in aim.ships:
        other = battle.ships[index]
        easier = other.crew < enemy.crew or (other.crew == enemy.crew and other.index < enemy.index)
        wanted -= i64(other.drifts or other.taken_away or (other.in_play and easier))
    return wanted > 0


def needs_any_whole(battle: Battle, side: i64) -> bool:
    return battle.terms.has_aims and any(needed_whole(battle, enemy) for enemy in battle.enemies(side))


def to_spare(battle: Battle, aim: Aim, owner: i64) -> i64:
    """How many more of the ships that it names can be lost before that settles it."""
    left = i64(len([index for index in aim.ships if not battle.ships[index].lost]))
    return left - aim.count if whose(battle, aim) == owner else left - (len(aim.ships) - aim.count) - 1


def must_stay(battle: Battle, ship: Ship) -> bool:
    return any(aim.goal == SURVIVE and ship.index in aim.ships for aim in open_aims(battle, ship.side))


def must_live(battle: Battle, ship: Ship) -> bool:
    """Whether losing it would cost its side an objective, or give the enemy one."""
    for owner in range(i64(2)):
        for aim in open_aims(battle, owner):
            kept = aim.goal in (PROTECT, SURVIVE) if owner == ship.side else True
            if kept and ship.index in aim.ships and (names_some(battle, aim) or to_spare(battle, aim, owner) <= 0):
                return True
    return False


def tower_of(battle: Battle, load: Ship) -> Ship | None:
    return battle.ships[load.tied_to] if load.tie in (RIGGING, TOWED) else None


def _weight(aim: Aim, ship: Ship) -> float:
    return 1.0 if aim.decisive else min(1.0, aim.points / (DECISIVE * float(ship.blueprint.points * aim.count)))


def stake_in(battle: Battle, enemy: Ship, gunner: i64) -> float:
    """How many times its usual worth it is to harm this ship. `gunner` is the ship that would, if that is known."""
    stake = 1.0 if enemy.load else 0.0
    for owner in range(i64(2)):
        for aim in open_aims(battle, owner):
            stake = max(stake, _weight(aim, enemy) * _part_in(battle, aim, owner, enemy))
    if gunner != NOBODY and (post := battle.terms.posts[gunner]).duty == ATTACKS and enemy.index in post.targets:
        stake += ORDERED
    return 1.0 + stake


def _part_in(battle: Battle, aim: Aim, owner: i64, enemy: Ship) -> float:
    if aim.goal == HOLD:
        x, y, radius = circle_of(battle, aim.spot)
        there = enemy.index != aim.spot.ship and length(enemy.x - x, enemy.y - y) <= radius
        if owner == enemy.side and names_some(battle, aim):
            return DECISIVE if enemy.index in aim.ships else 0.0
        return IN_THE_WAY if there else 0.0
    if enemy.index in aim.ships:
        return DECISIVE if names_some(battle, aim) else 0.0
    if owner == enemy.side and is_a_journey(aim):
        for index in aim.ships:
            load = battle.ships[index]
            if tower_of(battle, load) is enemy:
                return DECISIVE
            if enemy.blueprint.tug and (load.side != owner or load.drive == 0):
                return IDLE_TUG
    return 0.0


def in_flight(battle: Battle, enemy: Ship) -> bool:
    """Whether stopping its drives would settle something."""
    return bound_away(battle, enemy) or must_live(battle, enemy)
