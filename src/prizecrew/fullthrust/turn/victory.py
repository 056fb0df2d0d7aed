"""When a battle ends, and who has won it (SCEN-2 to SCEN-4).

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.fullthrust.state.battle import Battle, Side
from prizecrew.fullthrust.state.blueprint import FIRE_CONTROL, NO_SALVO
from prizecrew.fullthrust.state.craft import FULL_GROUP
from prizecrew.fullthrust.state.events import Ended
from prizecrew.fullthrust.state.losses import leave_play
from prizecrew.fullthrust.state.ship import ADRIFT, INSIDE, JUMPED, PRIZE, TOWED, Ship, somebody
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.state.terms import Mission
from prizecrew.fullthrust.turn.objectives import (
    check_objectives,
    close_objectives,
    objective_points,
    settled,
    winner_by_objectives,
)

DRAW_MARGIN: Final = 0.05
# SCEN-4: the shares of its points that a ship gives away.
MAULED: Final = 0.5
SCRATCHED: Final = 0.25
LEFT_BEHIND: Final = "could not get away"
SETTLED: Final = "objectives settled"
BY_OBJECTIVES: Final = "objectives"


def check_end(battle: Battle) -> None:
    reason = _ending(battle)
    if battle.terms.has_aims:
        check_objectives(battle, reason != "")
        if not reason and settled(battle):
            close_objectives(battle)
            reason = SETTLED
    if reason:
        _end(battle, reason)


def _ending(battle: Battle) -> str:
    first, second = battle.sides[0], battle.sides[1]
    first_stands, second_stands = _stands(first), _stands(second)
    if first_stands != second_stands:
        loser = second if first_stands else first
        battle.holds_field = 1 - loser.index
        _take_cripples(battle, loser)
        return "withdrew" if loser.withdrawn and loser.present else "no ships left"
    if not first_stands:
        return "both broke"
    if _convoy_gone(battle):
        return "no merchants left"
    return "time ran out" if battle.turn >= battle.terms.turns else ""


def _stands(side: Side) -> bool:
    return side.present and not side.withdrawn


def _convoy_gone(battle: Battle) -> bool:
    """Where only merchants score, nothing is left to fight over without them."""
    if not (
        battle.terms.on_points and battle.sides[0].mission.merchants_only and battle.sides[1].mission.merchants_only
    ):
        return False
    return not any(ship.blueprint.merchant and ship.may_yet_fight for ship in battle.ships)


def _take_cripples(battle: Battle, loser: Side) -> None:
    """SCEN-3"""
    if battle.rules.cripples_are_prizes:
        for ship in loser.ships:
            if ship.status == ADRIFT or (ship.in_play and _stranded(battle, ship)):
                leave_play(battle, ship, PRIZE, LEFT_BEHIND)


def _stranded(battle: Battle, ship: Ship) -> bool:
    """TOW-2: under an enemy's tow it can give no order to jump."""
    if ship.tie == TOWED and battle.ships[ship.tied_to].side != ship.side:
        return True
    return ship.crippled and not _helped_away(battle, ship)


def _helped_away(battle: Battle, ship: Ship) -> bool:
    """A friend that can get away has it inside, or under a tow that is fast enough to matter (TOW-2, TOW-3)."""
    if ship.tie not in (TOWED, INSIDE):
        return False
    helper = battle.ships[ship.tied_to]
    jumps = helper.ftl and (ship.tie == INSIDE or helper.load <= helper.blueprint.tug)
    return helper.thrust > 0 or jumps


def _end(battle: Battle, reason: str) -> None:
    first, second = battle.sides[0], battle.sides[1]
    by_objectives = winner_by_objectives(battle) if battle.terms.has_aims else i64(NOBODY)
    if by_objectives != NOBODY:
        battle.winner = by_objectives
    elif battle.terms.on_points:
        battle.winner = _leader(victory_points(battle, first) - victory_points(battle, second), 0.0)
    elif battle.holds_field != NOBODY:
        battle.winner = battle.holds_field
    else:
        battle.winner = _leader(share_lost(battle, second) - share_lost(battle, first), DRAW_MARGIN)
    battle.over = True
    battle.ending = reason
    if battle.heard:
        scores = (victory_points(battle, first), victory_points(battle, second)) if battle.terms.on_points else None
        rule = "SCEN-4" if battle.rules.damage_scoring else "SCEN-2"
        if by_objectives != NOBODY:
            scores, rule = None, BY_OBJECTIVES
        battle.tell(Ended(somebody(battle.winner), somebody(battle.holds_field), reason, scores, rule))


def _leader(lead: float, margin: float) -> i64:
    if abs(lead) <= margin + 1e-9:
        return NOBODY
    return 0 if lead > 0 else 1


def points_fielded(battle: Battle, side: Side) -> float:
    points: i64 = 0
    fighters: i64 = 0
    for ship in side.ships:
        points += ship.blueprint.points
    for group in battle.groups:
        if group.side == side.index:
            fighters += group.fighters.points * group.fighters.strength
    return float(points) + float(fighters) / FULL_GROUP


def points_lost(battle: Battle, side: Side) -> float:
    """Lost ships with all their fighters, and other fighters one by one."""
    points = 0.0
    for ship in side.ships:
        if ship.lost:
            points += float(ship.blueprint.points)
    return points + _fighters_lost(battle, side)


def _fighters_lost(battle: Battle, side: Side) -> float:
    points = 0.0
    for group in battle.groups:
        if group.side == side.index:
            left = i64(0) if battle.ships[group.ship].lost else group.count
            points += float(group.fighters.points * max(group.fighters.strength - left, i64(0))) / FULL_GROUP
    return points


def share_lost(battle: Battle, side: Side) -> float:
    return points_lost(battle, side) / points_fielded(battle, side)


def counts_for(mission: Mission, ship: Ship) -> bool:
    return ship.blueprint.merchant or not mission.merchants_only


def escaped(battle: Battle, ship: Ship) -> bool:
    """It jumped out, or its side holds the field and nothing is left to stop it."""
    return ship.status == JUMPED or (ship.in_play and battle.holds_field == ship.side)


def victory_points(battle: Battle, side: Side) -> float:
    mission, score = side.mission, objective_points(side)
    for ship in battle.ships:
        if not counts_for(mission, ship):
            continue
        if ship.side == side.index:
            score += mission.escapes * float(ship.blueprint.points) if escaped(battle, ship) else 0.0
        elif ship.lost:
            score += (mission.prizes if ship.status == PRIZE else mission.kills) * float(ship.blueprint.points)
        elif battle.rules.damage_scoring:
            score += mission.kills * _fresh_damage(battle, ship) * float(ship.blueprint.points)
    if battle.rules.damage_scoring and not mission.merchants_only:
        score += mission.kills * _fighters_lost(battle, battle.sides[1 - side.index])
    return score


def _fresh_damage(battle: Battle, ship: Ship) -> float:
    """What it had lost before the battle scores nothing."""
    share = damage_share(ship)
    if not battle.terms.scars or ship.index not in battle.terms.scars:
        return share
    lost, mauled = battle.terms.scars[ship.index]
    if share == MAULED and not mauled:
        return MAULED
    return SCRATCHED if ship.damage > lost else 0.0


def damage_share(ship: Ship) -> float:
    """SCEN-4, for a ship that is not lost. It cannot lose what it was built without."""
    blueprint = ship.blueprint
    adrift = ship.drive == 0 and blueprint.thrust > 0
    blind = ship.fire_controls == 0 and any(mount.role == FIRE_CONTROL for mount in blueprint.mounts)
    if blueprint.rows_completed(ship.damage) >= 2 or adrift or blind or _disarmed(ship):
        return MAULED
    return SCRATCHED if ship.damage else 0.0


def _disarmed(ship: Ship) -> bool:
    """Damage has left it nothing to attack a ship with. Firing its last one-shot weapon is not damage."""
    knocked_out = False
    for system in ship.systems:
        if (system.mount.fires or system.mount.launches != NO_SALVO) and not system.spent:
            if not system.out:
                return False
            knocked_out = True
    return knocked_out
