"""A scenario's objectives: which are met, which can no longer be, and whether that settles the battle.

Compiled by mypyc.
"""

from mypy_extensions import i64

from prizecrew.fullthrust.movement.edges import left_by_an_end
from prizecrew.fullthrust.state.battle import Battle, Side
from prizecrew.fullthrust.state.events import ObjectiveStands
from prizecrew.fullthrust.state.geometry import length, within
from prizecrew.fullthrust.state.ship import ADRIFT, AWAY, JUMPED, PRIZE, RETREATED, TOWED, Ship
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.state.terms import (
    CAPTURE,
    DESTROY,
    FAILED,
    GET_AWAY,
    HOLD,
    MET,
    PROTECT,
    REACH,
    SURVIVE,
    Aim,
    Spot,
)


def circle_of(battle: Battle, spot: Spot) -> tuple[float, float, float]:
    """Its centre and radius now."""
    if spot.feature != NOBODY:
        feature = battle.terrain[spot.feature]
        return feature.x, feature.y, feature.radius + spot.within
    if spot.ship != NOBODY:
        return battle.ships[spot.ship].x, battle.ships[spot.ship].y, spot.within
    return spot.x, spot.y, spot.within


def _at(battle: Battle, ship: Ship, spot: Spot) -> bool:
    x, y, radius = circle_of(battle, spot)
    return within(length(ship.x - x, ship.y - y), radius)


def edge_left_by(battle: Battle, ship: Ship) -> str:
    """For a ship that is off the table. At a corner, the one that it is further past."""
    if left_by_an_end(battle, ship):
        return "east" if ship.x > 0 else "west"
    return "north" if ship.y > 0 else "south"


def _in_hand(battle: Battle, ship: Ship, side: i64) -> bool:
    """Whether it is on the table and goes where this side takes it."""
    if ship.tie == TOWED:
        return battle.ships[ship.tied_to].side == side and not ship.taken_away
    return ship.in_play and ship.side == side


def _got_away(battle: Battle, aim: Aim, ship: Ship, side: i64) -> bool:
    """TOW-4: an enemy that has been taken away is a prize. MOVE-12: one that is free to come back need not."""
    if ship.side == side and ship.status not in (JUMPED, RETREATED, AWAY):
        return False
    if ship.side != side and not (ship.status == PRIZE and ship.taken_away):
        return False
    leader = ship if ship.tied_to == NOBODY else battle.ships[ship.tied_to]
    return not aim.edge or (leader.status in (RETREATED, AWAY) and edge_left_by(battle, leader) == aim.edge)


def _counts(battle: Battle, aim: Aim, ship: Ship, side: i64) -> bool:
    """Whether this ship has done, or met with, what the objective asks."""
    goal = aim.goal
    if goal == DESTROY:
        return ship.lost
    if goal == CAPTURE:
        return ship.status == PRIZE
    if goal == PROTECT:
        return not ship.lost
    if goal == SURVIVE:
        return ship.may_yet_fight
    if goal == GET_AWAY and _got_away(battle, aim, ship, side):
        return True
    if battle.holds_field == side:
        # Nothing is left to stop it, but an enemy that is free has gone with its fleet.
        return _may_yet_count(aim, ship, side) if ship.side == side else ship.drifts or _in_hand(battle, ship, side)
    return goal != GET_AWAY and _in_hand(battle, ship, side) and _at(battle, ship, aim.spot)


def _may_yet_count(aim: Aim, ship: Ship, side: i64) -> bool:
    if aim.goal in (DESTROY, CAPTURE):
        return ship.may_yet_fight or ship.status == ADRIFT or ship.drifts
    if aim.goal in (GET_AWAY, REACH):
        return ship.may_yet_fight or ship.drifts
    # A ship that has been lost can be towed home again.
    return ship.may_yet_fight or (aim.goal == PROTECT and ship.drifts)


def _standing(battle: Battle, aim: Aim, side: Side, held: i64, last: bool) -> i64:
    done: i64 = 0
    possible: i64 = 0
    for index in aim.ships:
        ship = battle.ships[index]
        counts = _counts(battle, aim, ship, side.index)
        done += i64(counts)
        possible += i64(counts or _may_yet_count(aim, ship, side.index))
    if possible < aim.count or (aim.goal == SURVIVE and side.withdrawn and battle.turn < aim.turns):
        return FAILED
    met, unopposed = done >= aim.count, battle.holds_field == side.index
    if aim.goal == PROTECT:
        met = met and last
    elif aim.goal == SURVIVE:
        met = met and (unopposed or battle.turn >= aim.turns)
    elif aim.goal == HOLD and not unopposed:
        contested = any(
            enemy.index != aim.spot.ship and _at(battle, enemy, aim.spot) for enemy in battle.enemies(side.index)
        )
        held = held + 1 if met and not contested else i64(0)
        met = held >= aim.turns
    return MET if met else FAILED if last else held


def check_objectives(battle: Battle, last: bool) -> None:
    """Once at the end of each turn. In the `last`, whatever is not met has failed."""
    for side in battle.sides:
        standing = side.standing.copy()
        for place, aim in enumerate(side.mission.aims):
            if standing[place] >= 0:
                _note(battle, side, standing, place, _standing(battle, aim, side, standing[place], last))
        side.standing = standing


def close_objectives(battle: Battle) -> None:
    """When objectives have ended the battle. Of those still open, only keeping ships safe is met."""
    for side in battle.sides:
        standing = side.standing.copy()
        for place, aim in enumerate(side.mission.aims):
            if standing[place] >= 0 and aim.goal == PROTECT:
                _note(battle, side, standing, place, _standing(battle, aim, side, 0, True))
        side.standing = standing


def _note(battle: Battle, side: Side, standing: list[int], place: int, now: i64) -> None:
    if battle.heard and now != standing[place]:
        aim, state = side.mission.aims[place], "met" if now == MET else "failed" if now == FAILED else "held"
        battle.tell(ObjectiveStands(side.index, place, aim.words, state, max(int(now), 0), aim.points))
    standing[place] = now


def objective_points(side: Side) -> float:
    points = 0.0
    for place, aim in enumerate(side.mission.aims):
        points += aim.points if side.standing[place] == MET else 0.0
    return points


def _decisive(side: Side) -> list[tuple[int, int]]:
    """The goal and the standing of each."""
    return [(aim.goal, side.standing[place]) for place, aim in enumerate(side.mission.aims) if aim.decisive]


def _only_to_keep_safe(battle: Battle, side: Side) -> bool:
    """Whether every decisive objective is met, or is to protect ships that are safe now."""
    for place, aim in enumerate(side.mission.aims):
        if aim.decisive and side.standing[place] != MET:
            safe = aim.goal == PROTECT and side.standing[place] >= 0 and _standing(battle, aim, side, 0, True) == MET
            if not safe:
                return False
    return True


def settled(battle: Battle) -> bool:
    """A side has done all that it came to do; or it cannot, and the other has nothing left to do."""
    for side in battle.sides:
        decisive, other = _decisive(side), battle.sides[1 - side.index]
        if any(state == MET for _, state in decisive) and _only_to_keep_safe(battle, side):
            return True
        if any(state == FAILED for _, state in decisive) and _only_to_keep_safe(battle, other):
            return True
    return False


def winner_by_objectives(battle: Battle) -> i64:
    """Meeting all of its decisive objectives beats having none, and that beats leaving any unmet."""
    first, second = [_achievement(side) for side in battle.sides]
    return NOBODY if first == second else 0 if first > second else 1


def _achievement(side: Side) -> int:
    decisive = _decisive(side)
    return 0 if not decisive else 1 if all(state == MET for _, state in decisive) else -1
