"""A ship's move through terrain, as the players have measured it (TER-4 to TER-7, WHEN-1)."""

from collections.abc import Iterator, Sequence

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.companion import actions
from prizecrew.fullthrust.companion.actions import find, in_the_open
from prizecrew.fullthrust.state.battle import TERRAIN_DICE, WRECKAGE_DICE, Battle
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.terrain import ASTEROID, DUST, FIELD, PLANET
from prizecrew.fullthrust.systems.hazards import meet
from prizecrew.fullthrust.systems.passage import pilot_of
from prizecrew.fullthrust.systems.thresholds import end_attack


def leader_of(battle: Battle, ship: Ship) -> Ship:
    """The ship whose drive moves it."""
    return battle.ships[ship.tied_to] if ship.follows else ship


def cross(battle: Battle, action: actions.Passage, earlier: Sequence[actions.Action]) -> str:
    paths = [(in_the_open(battle, path.ship), [*_features(path)]) for path in (*action.along, action)]
    crossed = [
        find("ship", path.ship, battle.ships)
        for each in earlier
        if isinstance(each, actions.Passage)
        for path in (*each.along, each)
        if any(_features(path))
    ]
    leader = leader_of(battle, paths[-1][0])
    for ship, features in paths:
        if leader_of(battle, ship) is not leader:
            raise IllegalError(f"{ship.name} is not made fast to {leader.name}, so its move is an action of its own")
        if features and ship in crossed:
            raise IllegalError(f"all that {ship.name} meets in a move is one attack (WHEN-1): undo to add to it")
        crossed += [ship] * bool(features)
    if not (paths := [(ship, features) for ship, features in paths if features]):
        raise IllegalError("name at least one asteroid, planet, field or dust cloud that is in the way")
    pilot = pilot_of(leader)
    for ship, features in paths:
        battle.open_dice(ship.index, TERRAIN_DICE)
        ship.plating.brace()
        for sort, name in features:
            meet(battle, ship, sort, name, action.velocity, pilot)
    for ship, _ in paths:
        if ship.in_play:
            battle.open_dice(ship.index, WRECKAGE_DICE)
            end_attack(battle, ship, "meteors and dust")
    return " ".join(
        f"At velocity {action.velocity}, {ship.name} meets {', '.join(name for _, name in features)}."
        for ship, features in paths
    )


def _features(path: actions.Path) -> Iterator[tuple[int, str]]:
    """In the order that they are met."""
    sorts = (
        (ASTEROID, "asteroid", path.asteroids),
        (PLANET, "planet", path.planets),
        (FIELD, "field", path.fields),
        (DUST, "dust cloud", path.dust),
    )
    for sort, noun, count in sorts:
        for number in range(1, count + 1):
            yield sort, f"the {noun}" if count == 1 else f"{noun} {number}"
