"""The odds of a fighter group's attack on a ship (PD-1, FTR-7, FTR-12, FTR-13, KV-5)."""

from collections.abc import Sequence

import numpy as np

from prizecrew.dice import rerolling
from prizecrew.dice.rerolling import Chances
from prizecrew.fullthrust.odds.barrage import FACES, Barrage, beam_tables
from prizecrew.fullthrust.odds.boxes import Boxes, either
from prizecrew.fullthrust.odds.gunfire import odds_after
from prizecrew.fullthrust.odds.outcome import Odds
from prizecrew.fullthrust.odds.salvos import defence_kills
from prizecrew.fullthrust.state.armour import HALF, NORMAL
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import Group
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.beam_dice import NO_REROLLS
from prizecrew.fullthrust.turn.strikes import TORPEDO_HITS_ON


def fighter_odds(battle: Battle, group: Group, target: Ship, defences: Sequence[int]) -> Odds:
    """If nothing else strikes the ship, and these weapons, each given by its row of PD-1, fire at the group."""
    boxes = Boxes.of(target)
    grids = [
        chance * _damage(battle.rules, group, count, target.screen, boxes)
        for count, chance in enumerate(_pressing_home(battle.rules, group, defences))
    ]
    return odds_after(battle, [Barrage(boxes, [either(grids)])], target)[0]


def _pressing_home(rules: Rulings, group: Group, defences: Sequence[int]) -> Chances:
    """How many fighters get through and keep their nerve."""
    kills = defence_kills(rules, defences, group)
    left = np.pad(kills, (0, group.count + 1 - len(kills)))[::-1]
    if rules.fighter_morale and not group.fighters.kinetic:
        left = left * np.arange(len(left)) / len(FACES)
        left[0] = 1 - left.sum()
    return left


def _damage(rules: Rulings, group: Group, count: int, screen: int, boxes: Boxes) -> Chances:
    fighters = group.fighters
    if fighters.torpedoes:
        torpedo = rerolling.one_of([face if face >= TORPEDO_HITS_ON else 0 for face in FACES])
        return boxes.hit(rerolling.repeat(torpedo, count, count * max(FACES)), HALF)
    table, rerolls = beam_tables(0, NO_REROLLS) if fighters.kinetic else beam_tables(screen, 0)
    table = [table[min(face + fighters.ship_bonus, max(FACES)) - 1] for face in FACES]  # GEN-5
    chances = rerolling.first_and_rerolled(count, table, rerolls if rules.rerolls else None, boxes.hull)
    return boxes.beam_hits(chances, 1, NORMAL)
