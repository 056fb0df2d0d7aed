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
    battles: int = 0
    wins: tuple[int, int] = (0, 0)
    # That they took.
    seconds: float = 0


def play_out(
    engagement: Engagement, position: dict[str, Any], battles: int, seconds: float, so_far: Chances | None = None
) -> Chances:
    """By the scenario's own captains. It stops early, after at least one more battle, when `seconds` have gone."""
    start, so_far = snapshot.from_record(position, engagement), so_far or Chances()
    first, second = (in_command(side.mission.role.captain, side.mission.role) for side in start.sides)
    battle, began, winners = start.with_captains(first, second, Log()), time.monotonic(), list[int]()
    for number in range(so_far.battles, battles):
        battle.copy_from(start)
        make_due(battle, picked_again(battle, Random(number)))
        battle.dice, battle.luck = SeededDice("chances", number), SeededDice("chances luck", number)
        while not battle.over:
            play_turn(battle)
            # Let any other thread, such as one answering a player, go first.
            time.sleep(0)
        winners.append(battle.winner)
        if time.monotonic() > began + seconds:
            break
    wins = so_far.wins[0] + winners.count(0), so_far.wins[1] + winners.count(1)
    return Chances(so_far.battles + len(winners), wins, so_far.seconds + time.monotonic() - began)
