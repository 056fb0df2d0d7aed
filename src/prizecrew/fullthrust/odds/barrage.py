"""What aimed weapons can do, worked out from the same effects that the engine rolls."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial, reduce
from itertools import product
from typing import NamedTuple

import numpy as np

from prizecrew.dice import rerolling
from prizecrew.dice.rerolling import Chances
from prizecrew.errors import IllegalError, LimitError
from prizecrew.fullthrust.odds.boxes import Boxes, either
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import Mount
from prizecrew.fullthrust.state.effect import Effect
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.systems.beam_dice import NO_REROLLS, BeamDice, beam_score
from prizecrew.fullthrust.systems.effects import Hit, KnockOut, Roll, Scripted, Several

FACES = range(1, 7)
D6 = rerolling.one_of(FACES)
MAX_DICE = 1000

# For each number of times that the system aimed at fails, the chances of that together with each damage.
Harm = dict[int, Chances]
NO_HARM: Harm = {0: np.ones((1, 1))}


def beam_tables(screen: int, reroll_screen: int) -> tuple[list[int], list[int] | None]:
    """BEAM-2 to BEAM-4: the rows that first dice and re-rolls are read on."""
    rerolls = None if reroll_screen == NO_REROLLS else [beam_score(face, reroll_screen) for face in FACES]
    return [beam_score(face, screen) for face in FACES], rerolls


def band_ends(mounts: Iterable[Mount]) -> list[float]:
    """The ranges past which the fire of these weapons changes."""
    return sorted({round(reach, 6) for mount in mounts for reach in mount.table.ranges if reach})


@lru_cache(maxsize=256)
def _beam_grid(dice: int, screens: tuple[int, int], worth: int, mode: int, boxes: Boxes) -> Chances:
    """BEAM-5: re-rolls penetrate, so they stop mattering once they alone would destroy the ship."""
    return boxes.beam_hits(rerolling.first_and_rerolled(dice, *beam_tables(*screens), boxes.hull), worth, mode)


@lru_cache(maxsize=1024)
def _harm(effect: Effect, boxes: Boxes, rules: Rulings) -> Harm:
    match effect:
        case BeamDice(emp=False):
            screens = effect.screen, effect.reroll_screen(rules)
            return {0: _beam_grid(effect.dice, screens, effect.worth, effect.mode, boxes)}
        case Hit():
            rolled = rerolling.repeat(D6, effect.damage_dice, effect.damage_dice * max(FACES))
            return {0: boxes.hit(np.concatenate([np.zeros(effect.damage), rolled]), effect.mode)}
        case KnockOut():
            return {1: NO_HARM[0]}
        case Several():
            return reduce(partial(_both, boxes), (_harm(each, boxes, rules) for each in effect.effects), NO_HARM)
        case Roll():
            shares = {each: faces / len(FACES) for each, faces in Counter(effect.faces).items()}
            # The lowest face takes what the others leave, so that rounding loses nothing.
            shares[effect.faces[0]] = 1 - sum(list(shares.values())[1:])
            harms = ((share, _harm(each, boxes, rules)) for each, share in shares.items())
            return _gathered((lost, share * grid) for share, harm in harms for lost, grid in harm.items())
    raise IllegalError(f"an outcome with {type(effect).__name__} inside it has no exact odds")


def _both(boxes: Boxes, first: Harm, second: Harm) -> Harm:
    pairs = product(first.items(), second.items())
    return second if first is NO_HARM else _gathered((a + b, boxes.after(grid, more)) for (a, grid), (b, more) in pairs)


def _gathered(parts: Iterable[tuple[int, Chances]]) -> Harm:
    grids = defaultdict[int, list[Chances]](list)
    for lost, grid in parts:
        grids[lost].append(grid)
    return {lost: either(each) for lost, each in grids.items()}


class PooledDice(NamedTuple):
    """One weapon's fire, or that of all the mounts that roll together (TURN-10)."""

    mount: Mount
    distance: float
    dice: int
    rules: Rulings

    def harm(self, screen: int, boxes: Boxes) -> Harm:
        effect = self.mount.table.effect(self.distance, screen)
        if not (self.mount.pooled and isinstance(effect, BeamDice)):
            return _harm(effect, boxes, self.rules)
        screens = effect.screen, effect.reroll_screen(self.rules)
        return {0: _beam_grid(self.dice, screens, effect.worth, effect.mode, boxes)}

    def emp_score(self, screen: int, limit: int) -> Chances:
        effect = self.mount.table.effect(self.distance, screen)
        assert isinstance(effect, BeamDice)
        points = rerolling.total(self.dice, *beam_tables(effect.screen, effect.reroll_screen(self.rules)), limit)
        return np.asarray(np.bincount(np.minimum(np.arange(len(points)) * effect.worth, limit), points), float)


@dataclass
class Barrage:
    """Fire that meets one level of screen and ends in one threshold check (TURN-5, TURN-9)."""

    boxes: Boxes
    # Damage that is already worked out.
    grids: list[Chances] = field(default_factory=list)
    guns: list[PooledDice] = field(default_factory=list)
    # Each has its own cap and its own rolls (EMP-12, EMP-13).
    emp_attacks: list[list[PooledDice]] = field(default_factory=list)
    # By the system that they name (FC-4).
    picked: dict[System, list[PooledDice]] = field(default_factory=dict)

    @classmethod
    def aimed(cls, battle: Battle, ships: Iterable[Ship], target: Ship) -> "Barrage":
        barrage = cls(Boxes.of(target))
        for ship in ships:
            barrage._add(battle.rules, ship, target)
        return barrage

    def _add(self, rules: Rulings, ship: Ship, target: Ship) -> None:
        distance = ship.range_to(target)
        pools = Counter[tuple[int, int]]()
        for weapon in ship.weapons:
            if weapon.target == target.index:
                pools[weapon.mount.pool, weapon.pick] += weapon.mount.dice(distance)
        if pools.total() > MAX_DICE:
            raise LimitError(f"{ship.name} rolls {pools.total():,} beam dice; exact odds take up to {MAX_DICE:,}")
        emp = defaultdict[int, list[PooledDice]](list)
        for (pool, pick), dice in pools.items():
            mount = next(weapon.mount for weapon in ship.weapons if weapon.mount.pool == pool)
            if isinstance(effect := mount.table.effect(distance, 0), Scripted):
                raise IllegalError(
                    f"{ship.name}'s {mount.label} fires by the Python class {type(effect.weapon).__name__}, which has "
                    "no exact odds; give it an `outcome`, name the other weapons, or measure it with `playtest`"
                )
            fire = PooledDice(mount, distance, dice, rules)
            if mount.picks:
                self.picked.setdefault(target.systems[pick], []).append(fire)
            elif dice or not mount.pooled:
                (emp[pick] if mount.emp else self.guns).append(fire)
        self.emp_attacks += emp.values()

    def damage(self, screen: int) -> Chances:
        """Of all but the weapons that name a system."""
        return self.boxes.together([*self.grids, *(gun.harm(screen, self.boxes)[0] for gun in self.guns)])

    def emp_scores(self, screen: int, limit: int) -> Iterator[Chances]:
        """EMP-3: each attack's batteries add their scores."""
        for attack in self.emp_attacks:
            yield reduce(partial(rerolling.add, limit=limit), (each.emp_score(screen, limit) for each in attack))

    def picked_outcomes(self, screen: int) -> Iterator[tuple[Counter[str], Chances]]:
        """The steps that each kind of system can lose by being named, with the chances of that and of each damage."""
        harms = []
        for system, weapons in self.picked.items():
            harm, steps = NO_HARM, system.mount.steps - system.hits
            for weapon in weapons:
                both = _both(self.boxes, harm, weapon.harm(screen, self.boxes))
                harm = _gathered((min(lost, steps), grid) for lost, grid in both.items())
            harms.append(harm.items())
        for outcomes in product(*harms):
            lost = Counter[str]()
            for system, (steps, _) in zip(self.picked, outcomes, strict=True):
                lost[system.mount.kind] += steps
            yield +lost, self.boxes.together(grid for _, grid in outcomes)
