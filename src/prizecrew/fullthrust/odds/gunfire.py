"""The odds of ships' direct fire on one target, as their weapons are aimed now."""

from collections.abc import Sequence

from prizecrew.dice.threads import one_thread
from prizecrew.fullthrust.odds.barrage import Barrage
from prizecrew.fullthrust.odds.outcome import Odds
from prizecrew.fullthrust.odds.placing import Placing
from prizecrew.fullthrust.odds.target import TargetChances
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.ship import Ship


def attack_odds(battle: Battle, ship: Ship, target: Ship) -> Odds:
    """Of the weapons that `ship` has aimed at `target`, if nobody else fires at it this turn."""
    return odds_in_turn(battle, [ship], target)[0]


def odds_in_turn(battle: Battle, ships: Sequence[Ship], target: Ship, placing: Placing | None = None) -> list[Odds]:
    """The odds after the first ship's fire, after the first two's, and so on.

    A later ship's weapon goes for another system of the same kind, if the one that it names has been lost by then.
    """
    if battle.rules.simultaneous:  # TURN-9
        # The largest goes first, so that a refusal comes soon.
        barrages = (Barrage.aimed(battle, ships[:count], target) for count in range(len(ships), 0, -1))
        return [odds_after(battle, [barrage], target, placing)[0] for barrage in barrages][::-1]
    return odds_after(battle, [Barrage.aimed(battle, [ship], target) for ship in ships], target, placing)


def odds_after(battle: Battle, barrages: Sequence[Barrage], target: Ship, placing: Placing | None = None) -> list[Odds]:
    chances = TargetChances(battle, target, barrages, placing or Placing())
    odds = []
    with one_thread():
        for barrage in barrages:
            chances.suffer(barrage)
            odds.append(chances.odds())
    return odds
