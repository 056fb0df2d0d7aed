"""Putting the fleets and the terrain on the table (SCEN-1), and bringing on the groups that come later.

Compiled by mypyc.
"""

from typing import Final

from mypy_extensions import i64

from prizecrew.dice.source import Dice, SeededDice
from prizecrew.fullthrust.state.battle import ARRIVAL_DICE, DEPLOYMENT_LUCK, TERRAIN_LUCK, Battle, Side
from prizecrew.fullthrust.state.events import ArrivalRoll, Placed, TerrainLies
from prizecrew.fullthrust.state.geometry import EAST, NORTH, length, wrap
from prizecrew.fullthrust.state.losses import enter_play
from prizecrew.fullthrust.state.ship import ARRIVING, TOWED, Ship
from prizecrew.fullthrust.state.terms import Berth, Strewn
from prizecrew.fullthrust.state.terrain import SORTS, Feature, outside

# A scattered body or field is tried in so many places, for one that is this far from every ship.
TRIES: Final = 24
ELBOW_ROOM: Final = 6.0
TOW_LINE: Final = 2.0


def start_battle(battle: Battle, seed: int, number: i64, dice: Dice | None = None) -> None:
    """Make fleets that are not yet on the table into battle `number` of a seed."""
    battle.dice = SeededDice(seed, number) if dice is None else dice
    battle.luck = SeededDice(f"{seed} luck", number)
    for side in battle.sides:
        if battle.terms.swap_sides and number & 1:
            side.mission = battle.terms.missions[1 - side.index]
        for berth in side.mission.berths:
            _deploy(battle, side, berth)
    if battle.tied:
        _string_out_tows(battle)
    if battle.terms.terrain:
        _lay_terrain(battle)
    for side in battle.sides:
        side.muster()
        if battle.heard:
            for ship in side.in_play:
                battle.tell(Placed(ship.index, "deployed", ship.x, ship.y, ship.course, ship.velocity))


def _members(battle: Battle, side: Side, berth: Berth) -> list[Ship]:
    return [ship for ship in side.ships if battle.terms.posts[ship.index].number == berth.number]


def _deploy(battle: Battle, side: Side, berth: Berth) -> None:
    """The seed picks the line's place, course and velocity, and each ship's station in it."""
    luck = battle.luck
    luck.open(0, side.index + 2 * berth.number, DEPLOYMENT_LUCK)
    x, y = _anywhere(luck, berth.x), _anywhere(luck, berth.y)
    course = wrap(berth.course + luck.between(-berth.course_spread, berth.course_spread))
    velocity = luck.between(berth.slowest, berth.fastest)
    line = _members(battle, side, berth)
    last = i64(len(line) - 1)
    for place in range(last):
        other = luck.between(place, last)
        line[place], line[other] = line[other], line[place]
    due = luck.between(berth.earliest, berth.latest) if berth.latest > berth.earliest else berth.earliest
    frontage = berth.frontage if battle.rules.floating else min(berth.frontage, 2.0 * battle.terms.half_depth)
    spacing = min(berth.spacing, frontage / float(max(last, i64(1))))
    along = wrap(course + berth.line)
    for place in range(last + 1):
        ship, offset = line[place], (float(place) - float(last) / 2) * spacing
        _put(battle, ship, x + offset * EAST[along], y + offset * NORTH[along])
        ship.head(course)
        # BASE-2: a station is there from the start.
        ship.velocity = i64(0) if ship.blueprint.station and not berth.drifts else velocity
        if due and not ship.blueprint.station:
            ship.status = ARRIVING
            ship.due_in_turn = due


def _put(battle: Battle, ship: Ship, x: float, y: float) -> None:
    terms = battle.terms
    ship.x = x if battle.rules.floating else max(-terms.half_width, min(terms.half_width, x))
    ship.y = y if battle.rules.floating else max(-terms.half_depth, min(terms.half_depth, y))


def _anywhere(luck: SeededDice, span: tuple[float, float]) -> float:
    return span[0] + (span[1] - span[0]) * luck.fraction()


def _string_out_tows(battle: Battle) -> None:
    """TOW-2: in line ahead."""
    for tower in battle.ships:
        astern = 0.0
        for ship in battle.ships:
            if ship.tie == TOWED and ship.tied_to == tower.index:
                astern += TOW_LINE
                _put(battle, ship, tower.x - astern * tower.east, tower.y - astern * tower.north)
                ship.head(tower.course)
                ship.velocity = tower.velocity


def _lay_terrain(battle: Battle) -> None:
    terrain: list[Feature] = []
    for place, strewn in enumerate(battle.terms.terrain):
        battle.luck.open(0, place, TERRAIN_LUCK)
        terrain.append(_strew(battle, strewn, terrain))
    battle.terrain = terrain
    for ship in battle.ships:
        ship.x, ship.y = outside(terrain, ship.x, ship.y)
    if battle.heard:
        for place, feature in enumerate(terrain):
            battle.tell(
                TerrainLies(place, SORTS[feature.sort], feature.name, feature.x, feature.y, feature.radius, False)
            )


def _strew(battle: Battle, strewn: Strewn, laid: list[Feature]) -> Feature:
    """In the first place that has room, or else in the roomiest that was tried."""
    radius = 0.5 * _anywhere(battle.luck, strewn.across)
    best_x = best_y = 0.0
    most = -1e300
    for _ in range(TRIES):
        x, y = _anywhere(battle.luck, strewn.x), _anywhere(battle.luck, strewn.y)
        room = 1e300
        for ship in battle.ships:
            room = min(room, length(ship.x - x, ship.y - y) - ELBOW_ROOM)
        for other in laid:
            if other.solid == strewn.feature.solid:
                room = min(room, length(other.x - x, other.y - y) - other.radius)
        if room > most:
            best_x, best_y, most = x, y, room
        if room > radius:
            break
    return strewn.feature.at(best_x, best_y, radius)


def groups_arrive(battle: Battle) -> None:
    """As a turn begins. Those that come by FTL are left for phase 5 (FTL-4)."""
    for side in battle.sides:
        for berth in side.mission.berths:
            due = [
                it for it in _members(battle, side, berth) if it.status == ARRIVING and it.due_in_turn <= battle.turn
            ]
            comes = len(due) > 0 and _comes(battle, berth, due[0])
            for ship in due:
                if not comes:
                    ship.due_in_turn = battle.turn + 1
                elif berth.by_an_edge:
                    ship.x, ship.y = outside(battle.terrain, ship.x, ship.y)
                    enter_play(battle, ship, "entered")


def _comes(battle: Battle, berth: Berth, leader: Ship) -> bool:
    if berth.arrival_roll <= 1:
        return True
    battle.open_dice(leader.index, ARRIVAL_DICE)
    name = berth.name or f"{leader.name}'s group"
    face = battle.dice.one("the die to see whether {name} arrives", name)
    if battle.heard:
        battle.tell(ArrivalRoll(leader.side, name, face, berth.arrival_roll))
    return face >= berth.arrival_roll
