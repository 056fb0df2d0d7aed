"""Who is winning: the position played out by bots, with dice that owe nothing to the game's own."""

import time
from dataclasses import dataclass
from random import Random
from typing import Any

from prizecrew.dice.source import SeededDice
from prizecrew.fullthrust.captains.roster import in_command
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.game import snapshot
from prizecrew.fullthrust.game.arrivals import make_due, picked_again
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.turn.phases import play_turn


@dataclass(frozen=True)
class Chances:
    battles: int
    wins: tuple[int, int]


def play_out(engagement: Engagement, position: dict[str, Any], battles: int, seconds: float) -> Chances:
    """By the scenario's own captains. It stops early, after at least one battle, when `seconds` have gone."""
    start = snapshot.from_record(position, engagement)
    first, second = (in_command(side.mission.role.captain, side.mission.role) for side in start.sides)
    battle, deadline = start.with_captains(first, second, Log()), time.monotonic() + seconds
    winners, random = list[int](), Random(0)
    while len(winners) < battles and not (winners and time.monotonic() > deadline):
        battle.copy_from(start)
        make_due(battle, picked_again(battle, random))
        battle.dice, battle.luck = SeededDice("chances", len(winners)), SeededDice("chances luck", len(winners))
        while not battle.over:
            play_turn(battle)
            # Let any other thread, such as one answering a player, go first.
            time.sleep(0)
        winners.append(battle.winner)
    return Chances(len(winners), (winners.count(0), winners.count(1)))
