"""What aimed weapons can do, worked out from the same effects that the engine rolls."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial, reduce
from itertools import combinations
from typing import NamedTuple

import numpy as np

from prizecrew.dice import rerolling
from prizecrew.dice.rerolling import Chances
from prizecrew.errors import IllegalError, LimitError
from prizecrew.fullthrust.odds.blows import NO_HARM, Count, Harm, certain, effects_harm, in_turn, one_of
from prizecrew.fullthrust.odds.damage import NEW_ATTACK, OneHit, Row, Volley
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import Mount
from prizecrew.fullthrust.state.effect import Effect
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.state.weapon import OnHit
from prizecrew.fullthrust.systems.beam_dice import NO_REROLLS, BeamDice, beam_score
from prizecrew.fullthrust.systems.effects import Hit, KnockOut, Roll, Scripted, Several
from prizecrew.fullthrust.systems.shelter import LOCKS_ON, in_sight, met_by

FACES = range(1, 7)
D6 = rerolling.one_of(FACES)
MAX_DICE = 1000
LOCK_CHANCE = sum(face >= LOCKS_ON for face in FACES) / len(FACES)
# Each doubles the work, when they fire at once.
MAX_LOCKS = 6

_NOT_COUNTED = Count("", 0)


def beam_tables(screen: int, reroll_screen: int) -> tuple[Row, Row | None]:
    """BEAM-2 to BEAM-4: the rows that first dice and re-rolls are read on."""
    rerolls = None if reroll_screen == NO_REROLLS else tuple(beam_score(face, reroll_screen) for face in FACES)
    return tuple(beam_score(face, screen) for face in FACES), rerolls


def band_ends(mounts: Iterable[Mount]) -> list[float]:
    """The ranges past which the fire of these weapons changes."""
    return sorted({round(reach, 6) for mount in mounts for reach in mount.table.ranges if reach})


def added_up(dice: int, scores: Row) -> Chances:
    """Dice with no re-rolls."""
    return rerolling.repeat(rerolling.one_of(scores), dice, dice * max(scores))


def naming(system: System) -> Count:
    """Where the failures of a named system are counted."""
    return Count("lost", system.mount.steps - system.hits, system.mount.index)


def _volley(effect: BeamDice, dice: int, rules: Rulings) -> Volley:
    return Volley(dice, *effect.tables(rules), effect.reroll_on, effect.worth, effect.mode)


@lru_cache(maxsize=1024)
def _harm(effect: Effect, rules: Rulings, named: Count) -> Harm:
    match effect:
        case BeamDice(emp=False, plain=True):
            return {(): _volley(effect, effect.dice, rules)}
        case Hit():
            rolled = added_up(effect.damage_dice, effect.scores)
            return {(): OneHit.of(np.concatenate([np.zeros(effect.damage), rolled]), effect.mode)}
        case KnockOut():
            return certain(named)
        case Several():
            return in_turn(_harm(each, rules, named) for each in effect.effects)
        case Roll():
            shares = {each: faces / len(FACES) for each, faces in Counter(effect.faces).items()}
            # The lowest face takes what the others leave, so that rounding loses nothing.
            shares[effect.faces[0]] = 1 - sum(list(shares.values())[1:])
            return one_of((share, _harm(each, rules, named)) for each, share in shares.items())
    raise IllegalError(f"an outcome with {type(effect).__name__} inside it has no exact odds")


class PooledDice(NamedTuple):
    """One weapon's fire, or that of all the mounts that roll together (TURN-10)."""

    mount: Mount
    distance: float
    dice: int
    rules: Rulings
    dust: bool = False
    # Where the failures of the system that it names are counted, and any EMP hits that come with other effects.
    named: Count = _NOT_COUNTED
    emp: Count = _NOT_COUNTED

    @property
    def effects(self) -> tuple[OnHit, ...]:
        effect = self.mount.table.effect(self.distance, 0)
        return effect.effects if isinstance(effect, BeamDice) else ()

    def _effect(self, cover: int) -> Effect:
        return self.mount.table.effect(self.distance, met_by(self.mount, cover, self.dust))

    def volley(self, cover: int) -> Volley:
        effect = self._effect(cover)
        assert isinstance(effect, BeamDice)
        return _volley(effect, self.dice, self.rules)

    def harm(self, cover: int) -> Harm:
        effect = self._effect(cover)
        if isinstance(effect, BeamDice) and effect.effects:
            return effects_harm(self.volley(cover), effect.effects, self.named, self.emp)
        if isinstance(effect, BeamDice) and self.mount.pooled:
            return {(): self.volley(cover)}
        return _harm(effect, self.rules, self.named)

    def emp_score(self, cover: int, limit: int) -> Chances:
        volley = self.volley(cover)
        points = rerolling.total(volley.dice, volley.table, volley.rerolls, limit, volley.on)
        return np.asarray(np.bincount(np.minimum(np.arange(len(points)) * volley.worth, limit), points), float)


@dataclass
class Barrage:
    """Fire that meets one state of the screens and ends in one threshold check (TURN-5, TURN-6, TURN-9)."""

    # What missiles and fighters do, in place of ships' fire.
    ordnance: Harm | None = None
    # Each ship's weapons in the order that they fire, apart from the two sorts below.
    attacks: list[list[PooledDice]] = field(default_factory=list)
    # Each has its own cap and its own rolls (EMP-12, EMP-13).
    emp_attacks: list[list[PooledDice]] = field(default_factory=list)
    # Those whose hits do nothing but wait to be tests (LATE-9).
    projectors: list[PooledDice] = field(default_factory=list)
    # TER-8: the chance of each lesser barrage that is fired in its place, when some ships fail to lock on.
    unlocked: list[tuple[float, "Barrage"]] = field(default_factory=list)

    @classmethod
    def aimed(cls, battle: Battle, ships: Iterable[Ship], target: Ship) -> "Barrage":
        ships = [ship for ship in ships if in_sight(battle, ship.x, ship.y, target)]
        dusty = [ship for ship in ships if battle.reach.in_dust(battle, ship, target)]
        if len(dusty) > MAX_LOCKS:
            raise LimitError(f"exact odds take up to {MAX_LOCKS} ships firing at once through dust, not {len(dusty)}")
        barrage = cls._of(battle.rules, ships, target, dusty)
        for count in range(1, len(dusty) + 1):
            chance = (1 - LOCK_CHANCE) ** count * LOCK_CHANCE ** (len(dusty) - count)
            for blind in combinations(dusty, count):
                firing = [ship for ship in ships if ship not in blind]
                barrage.unlocked.append((chance, cls._of(battle.rules, firing, target, dusty)))
        return barrage

    @classmethod
    def _of(cls, rules: Rulings, ships: Sequence[Ship], target: Ship, dusty: Sequence[Ship]) -> "Barrage":
        barrage = cls()
        for ship in ships:
            barrage._add(rules, ship, target, ship in dusty)
        return barrage

    @property
    def ways(self) -> list[tuple[float, "Barrage"]]:
        return [(1 - sum(chance for chance, _ in self.unlocked), self), *self.unlocked]

    def _add(self, rules: Rulings, ship: Ship, target: Ship, dust: bool) -> None:
        distance = ship.range_to(target)
        pools = Counter[tuple[int, int]]()
        for weapon in ship.weapons:
            if weapon.target == target.index:
                pools[weapon.mount.pool, weapon.pick] += weapon.mount.dice(distance)
        if pools.total() > MAX_DICE:
            raise LimitError(f"{ship.name} rolls {pools.total():,} beam dice; exact odds take up to {MAX_DICE:,}")
        guns: list[PooledDice] = []
        emp: dict[int, list[PooledDice]] = {}
        for (pool, pick), dice in pools.items():
            mount = next(weapon.mount for weapon in ship.weapons if weapon.mount.pool == pool)
            if isinstance(effect := mount.table.effect(distance, 0), Scripted):
                raise IllegalError(
                    f"{ship.name}'s {mount.label} fires by the Python class {type(effect.weapon).__name__}, which has "
                    "no exact odds; give it an `outcome`, name the other weapons, or measure it with `playtest`"
                )
            fire = PooledDice(mount, distance, dice, rules, dust)
            if mount.picks and target.systems[pick].mount.is_among(mount.table.among):
                fire = fire._replace(named=naming(target.systems[pick]))
            if mount.pooled and not dice:
                continue
            if mount.shorts:
                batteries = emp.setdefault(attack := 0 if mount.picks else pick, [])
                fire = fire._replace(emp=Count("emp", rules.emp_cap, len(self.emp_attacks) + list(emp).index(attack)))
            waits = [effect.waits for effect in fire.effects] == [True]
            (batteries if mount.emp else self.projectors if waits else guns).append(fire)
        self.attacks.append(guns)
        self.emp_attacks += emp.values()

    @property
    def effects(self) -> list[OnHit]:
        return [effect for guns in (*self.attacks, self.projectors) for gun in guns for effect in gun.effects]

    def harm(self, cover: int) -> Harm:
        harms = [self.ordnance or NO_HARM]
        for guns in self.attacks:
            harms += [{(): NEW_ATTACK}, *(gun.harm(cover) for gun in guns)]
        return in_turn(harms)

    def emp_scores(self, cover: int, limit: int) -> Iterator[Chances]:
        """EMP-3: each attack's batteries add their scores."""
        for attack in self.emp_attacks:
            scores = (each.emp_score(cover, limit) for each in attack)
            yield reduce(partial(rerolling.add, limit=limit), scores, np.ones(1))
