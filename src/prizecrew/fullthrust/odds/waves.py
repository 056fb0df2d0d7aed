"""A quick way through layered armour, for one attack of beams and halved hits (PHA-8).

Such hits can come in any order, and each layer is offered its own wave of dice and what the last one could not hold.
So the layers can be taken one at a time, keeping only the total of boxes lost. Tests hold it to `Layers`' slow way.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import accumulate, pairwise, repeat

import numpy as np

from prizecrew.dice import rerolling
from prizecrew.dice.rerolling import Chances, lump
from prizecrew.fullthrust.odds.boxes import Boxes, stacked
from prizecrew.fullthrust.odds.damage import REROLLED, Damage, InTurn, Row, Volley
from prizecrew.fullthrust.state.armour import HALF, NORMAL

MAX_DICE = 120


def serve(parts: Sequence[Damage]) -> bool:
    """Whether all the re-rolls are alike: earned on a 6, and scoring no less for a higher face."""
    volleys = [part for part in parts if isinstance(part, Volley) and part.ways == {NORMAL, REROLLED}]
    rerolls = {volley._replace(dice=0, table=()) for volley in volleys}
    return (
        all(part.ways <= {NORMAL, HALF} for part in parts if part not in volleys)
        and sum(volley.dice * volley.worth for volley in volleys) <= MAX_DICE
        and len(rerolls) <= 1
        and all(
            each.on == 6 and not each.each and each.rerolls == tuple(sorted(each.rerolls or ())) for each in rerolls
        )
    )


def one_attack(layers: Sequence[int], hull: int, parts: Sequence[Damage]) -> Chances:
    """The grid of armour and hull lost. On the way, the axes are dice to roll, armour lost and damage offered."""
    volleys = [part for part in parts if isinstance(part, Volley) and REROLLED in part.ways]
    table = next((tuple(score * volley.worth for score in volley.rerolls or ()) for volley in volleys), (0,) * 6)
    room = sum(layers) + hull
    # What one endless layer would take of the other hits is what starts on the first, and the rest on the second.
    others = Boxes(room, room).grid(InTurn(part for part in parts if part not in volleys))
    first, width = _first_dice(volleys, len(others))
    chances = np.zeros((len(first) // width, layers[0] + 1, width + others.shape[1]))
    for inner, outer in enumerate(others.T):
        taken = _layer_takes(np.convolve(first, outer)[: len(first)].reshape(-1, 1, width), layers[0])
        chances[:, :, inner : inner + taken.shape[2]] += taken
    for outer, layer in pairwise(layers):
        room -= outer
        chances = _layer_takes(_rerolled(lump(chances, room), table, room), layer)
    chances = lump(chances, hull)
    endless = repeat(rerolling.endless(table, hull), len(chances) - 1)
    later = stacked(list(accumulate(endless, partial(rerolling.add, limit=hull), initial=np.ones(1))))
    grid = np.zeros((chances.shape[1], chances.shape[2] + later.shape[1]))
    for through, part in enumerate(np.ascontiguousarray(chances.T) @ later):
        grid[:, through : through + later.shape[1]] += part
    return lump(grid, hull)


def _first_dice(volleys: Sequence[Volley], spare: int) -> tuple[Chances, int]:
    """The chances of re-rolls earned and damage done, row after row in one line, so that they add up as spreads do."""
    width = sum(volley.dice * max(volley.table) * volley.worth for volley in volleys) + spare
    length = width * (sum(volley.dice for volley in volleys) + 1)
    line = np.ones(1)
    for volley in volleys:
        die = _die([score * volley.worth for score in volley.table], volley.on, width)
        line = np.convolve(line, rerolling.repeat(die, volley.dice, length))
    return np.pad(line, (0, length - len(line))), width


def _die(table: Sequence[int], on: int, width: int) -> Chances:
    return rerolling.one_of([score + width * rerolling.earns(face, score, on) for face, score in enumerate(table, 1)])


@lru_cache(maxsize=1024)
def scores(dice: int, table: Row, on: int) -> list[tuple[tuple[int, int], float]]:
    """For one wave, the chance of each number of re-rolls earned together with each score."""
    width = dice * max(table) + 1
    line = rerolling.repeat(_die(table, on, width), dice, width * (dice + 1))
    return [(divmod(place, width), chance) for place, chance in enumerate(line.tolist()) if chance]


def _rerolled(chances: Chances, table: Row, room: int) -> Chances:
    """The dice are sifted from the lowest face up, those that get past each gaining what the next scores more."""
    faces = len(table)
    for face, (below, score) in enumerate(pairwise([0, *table])):
        if score > below or face == len(table) - 1:
            sifted = np.tensordot(_binomials(len(chances) - 1, (len(table) - face) / faces), chances, (0, 0))
            faces, gain, offers = len(table) - face, score - below, sifted.shape[2]
            chances = np.zeros((*sifted.shape[:2], offers + gain * (len(sifted) - 1)))
            for dice, part in enumerate(sifted):
                chances[dice, :, gain * dice : gain * dice + offers] = part
            chances = lump(chances, room)
    return chances


@lru_cache(maxsize=256)
def _binomials(most: int, chance: float) -> Chances:
    return stacked(list(accumulate(repeat(np.array([1 - chance, chance]), most), np.convolve, initial=np.ones(1))))


def _layer_takes(chances: Chances, boxes: int) -> Chances:
    """What it cannot hold is left as the offer to the next."""
    dice, lost, offers = chances.shape
    after = np.zeros((dice, lost + boxes, max(offers - boxes, 1)))
    for taken in range(min(boxes, offers)):
        after[:, taken : taken + lost, 0] += chances[:, :, taken]
    if offers > boxes:
        after[:, boxes:] += chances[:, :, boxes:]
    return after
