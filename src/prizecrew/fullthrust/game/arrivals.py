"""The turn that the seed has picked for a group's arrival is a secret. Whatever would give it away picks again."""

from collections import defaultdict
from random import Random

from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.progress import JUMPS_IN
from prizecrew.fullthrust.state.ship import ARRIVING, Ship
from prizecrew.fullthrust.state.terms import Berth


def picked_again(battle: Battle, random: Random, *, under_way: bool = False) -> dict[int, int]:
    """By ship, a new turn for those whose own is still secret. `under_way` is for a battle in the middle of a turn."""
    groups = defaultdict[Berth, list[Ship]](list)
    for ship in battle.ships:
        if ship.status == ARRIVING:
            groups[battle.sides[ship.side].mission.berths[battle.terms.posts[ship.index].number]].append(ship)
    turns: dict[int, int] = {}
    for berth, ships in groups.items():
        unseen = under_way and battle.progress.step < JUMPS_IN and not berth.by_an_edge and berth.arrival_roll <= 1
        first = max(int(berth.earliest), int(battle.turn) + (not unseen))
        if first < berth.latest and ships[0].due_in_turn >= first:
            turns |= dict.fromkeys((int(ship.index) for ship in ships), random.randint(first, berth.latest))
    return turns


def make_due(battle: Battle, turns: dict[int, int]) -> Battle:
    for index, turn in turns.items():
        battle.ships[index].due_in_turn = turn
    return battle
