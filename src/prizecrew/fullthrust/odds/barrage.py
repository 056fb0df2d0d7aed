"""What aimed weapons can do, worked out from the same effects that the engine rolls."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial, reduce
from typing import NamedTuple

import numpy as np

from prizecrew.dice import rerolling
from prizecrew.dice.rerolling import Chances, Table
from prizecrew.errors import IllegalError, LimitError
from prizecrew.fullthrust.odds.blows import NO_HARM, Count, Harm, both, effects_harm, gathered, summed
from prizecrew.fullthrust.odds.boxes import Boxes
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import Mount
from prizecrew.fullthrust.state.effect import Effect
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.weapon import OnHit
from prizecrew.fullthrust.systems.beam_dice import NO_REROLLS, BeamDice, beam_score
from prizecrew.fullthrust.systems.effects import Hit, KnockOut, Roll, Scripted, Several

FACES = range(1, 7)
D6 = rerolling.one_of(FACES)
MAX_DICE = 1000

_NOT_COUNTED = Count("", 0)


def beam_tables(screen: int, reroll_screen: int) -> tuple[list[int], list[int] | None]:
    """BEAM-2 to BEAM-4: the rows that first dice and re-rolls are read on."""
    rerolls = None if reroll_screen == NO_REROLLS else [beam_score(face, reroll_screen) for face in FACES]
    return [beam_score(face, screen) for face in FACES], rerolls


def band_ends(mounts: Iterable[Mount]) -> list[float]:
    """The ranges past which the fire of these weapons changes."""
    return sorted({round(reach, 6) for mount in mounts for reach in mount.table.ranges if reach})


@lru_cache(maxsize=256)
def _beam_grid(dice: int, tables: tuple[Table, Table | None], on: int, worth: int, mode: int, boxes: Boxes) -> Chances:
    """BEAM-5: re-rolls penetrate, so they stop mattering once they alone would destroy the ship."""
    return boxes.beam_hits(rerolling.first_and_rerolled(dice, *tables, boxes.hull, on), worth, mode)


def _beam_harm(effect: BeamDice, dice: int, boxes: Boxes, rules: Rulings) -> Harm:
    return {(): _beam_grid(dice, effect.tables(rules), effect.reroll_on, effect.worth, effect.mode, boxes)}


@lru_cache(maxsize=1024)
def _harm(effect: Effect, boxes: Boxes, rules: Rulings, named: Count) -> Harm:
    harm_of = partial(_harm, boxes=boxes, rules=rules, named=named)
    match effect:
        case BeamDice(emp=False, plain=True):
            return _beam_harm(effect, effect.dice, boxes, rules)
        case Hit():
            rolled = rerolling.repeat(D6, effect.damage_dice, effect.damage_dice * max(FACES))
            return {(): boxes.hit(np.concatenate([np.zeros(effect.damage), rolled]), effect.mode)}
        case KnockOut():
            return {summed([(named, 1)]): NO_HARM[()]}
        case Several():
            return reduce(partial(both, boxes), map(harm_of, effect.effects), NO_HARM)
        case Roll():
            shares = {each: faces / len(FACES) for each, faces in Counter(effect.faces).items()}
            # The lowest face takes what the others leave, so that rounding loses nothing.
            shares[effect.faces[0]] = 1 - sum(list(shares.values())[1:])
            harms = ((share, harm_of(each)) for each, share in shares.items())
            return gathered((blow, share * grid) for share, harm in harms for blow, grid in harm.items())
    raise IllegalError(f"an outcome with {type(effect).__name__} inside it has no exact odds")


class PooledDice(NamedTuple):
    """One weapon's fire, or that of all the mounts that roll together (TURN-10)."""

    mount: Mount
    distance: float
    dice: int
    rules: Rulings
    # Where the failures of the system that it names are counted, and any EMP hits that come with other effects.
    named: Count = _NOT_COUNTED
    emp: Count = _NOT_COUNTED

    @property
    def effects(self) -> tuple[OnHit, ...]:
        effect = self.mount.table.effect(self.distance, 0)
        return effect.effects if isinstance(effect, BeamDice) else ()

    def harm(self, screen: int, boxes: Boxes) -> Harm:
        effect = self.mount.table.effect(self.distance, screen)
        if isinstance(effect, BeamDice) and effect.effects:
            return effects_harm(effect, self.dice, boxes, self.rules, self.named, self.emp)
        if isinstance(effect, BeamDice) and self.mount.pooled:
            return _beam_harm(effect, self.dice, boxes, self.rules)
        return _harm(effect, boxes, self.rules, self.named)

    def emp_score(self, screen: int, limit: int) -> Chances:
        effect = self.mount.table.effect(self.distance, screen)
        assert isinstance(effect, BeamDice)
        points = rerolling.total(self.dice, *effect.tables(self.rules), limit, effect.reroll_on)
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
    # Those that name a system (FC-4), or have effects.
    others: list[PooledDice] = field(default_factory=list)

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
        emp: dict[int, list[PooledDice]] = {}
        for (pool, pick), dice in pools.items():
            mount = next(weapon.mount for weapon in ship.weapons if weapon.mount.pool == pool)
            if isinstance(effect := mount.table.effect(distance, 0), Scripted):
                raise IllegalError(
                    f"{ship.name}'s {mount.label} fires by the Python class {type(effect.weapon).__name__}, which has "
                    "no exact odds; give it an `outcome`, name the other weapons, or measure it with `playtest`"
                )
            fire = PooledDice(mount, distance, dice, rules)
            if mount.picks and (system := target.systems[pick]).mount.is_among(mount.table.among):
                fire = fire._replace(named=Count("lost", system.mount.steps - system.hits, pick))
            if mount.pooled and not dice:
                continue
            if mount.shorts:
                batteries = emp.setdefault(attack := 0 if mount.picks else pick, [])
                fire = fire._replace(emp=Count("emp", rules.emp_cap, len(self.emp_attacks) + list(emp).index(attack)))
            (batteries if mount.emp else self.others if mount.picks or fire.effects else self.guns).append(fire)
        self.emp_attacks += emp.values()

    def damage(self, screen: int) -> Chances:
        """Of the weapons that do nothing else."""
        return self.boxes.together([*self.grids, *(gun.harm(screen, self.boxes)[()] for gun in self.guns)])

    def emp_scores(self, screen: int, limit: int) -> Iterator[Chances]:
        """EMP-3: each attack's batteries add their scores."""
        for attack in self.emp_attacks:
            scores = (each.emp_score(screen, limit) for each in attack)
            yield reduce(partial(rerolling.add, limit=limit), scores, np.ones(1))

    def blows(self, screen: int) -> Harm:
        """Of the other weapons."""
        return reduce(partial(both, self.boxes), (each.harm(screen, self.boxes) for each in self.others), NO_HARM)
