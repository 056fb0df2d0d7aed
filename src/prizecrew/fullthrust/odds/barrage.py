"""What aimed weapons can do: their damage, their EMP scores and their needles' hits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

import numpy as np

from prizecrew.dice import rerolling
from prizecrew.dice.rerolling import Chances
from prizecrew.errors import IllegalError, LimitError
from prizecrew.fullthrust.odds.boxes import Boxes
from prizecrew.fullthrust.state.blueprint import Mount
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.systems.beams import NO_REROLLS, beam_score
from prizecrew.fullthrust.systems.damage import offered_to_armour
from prizecrew.fullthrust.systems.mechanisms import Beam, Gun, KGun, Needle, Projectile, k_gun_damage

FACES = range(1, 7)
D6 = rerolling.one_of(FACES)
MAX_DICE = 1000


def beam_tables(screen: int, reroll_screen: int) -> tuple[list[int], list[int] | None]:
    """BEAM-2 to BEAM-4: the rows that first dice and re-rolls are read on."""
    rerolls = None if reroll_screen == NO_REROLLS else [beam_score(face, reroll_screen) for face in FACES]
    return [beam_score(face, screen) for face in FACES], rerolls


def band_ends(mounts: Iterable[Mount]) -> list[float]:
    """The ranges past which the fire of these weapons changes."""
    ends = set()
    for mount in mounts:
        band = mount.weapon.band if isinstance(mount.weapon, Beam | Gun) else mount.reach
        ends |= {round(band * number, 6) for number in range(1, round(mount.reach / band) + 1)} if band else set()
    return sorted(ends)


def hit_grid(spread: Chances, mode: int, boxes: Boxes) -> Chances:
    """ARM-2, for a single hit."""
    amounts = range(len(spread))
    return boxes.grid(amounts, [int(offered_to_armour(mode, damage, 1)) for damage in amounts], spread)


@dataclass(frozen=True)
class Handful:
    """Beam dice that are rolled together (TURN-10)."""

    beam: Beam
    dice: int

    def damage(self, screen: int, boxes: Boxes) -> Chances:
        return _beam_grid(self.dice, self.beam.screens(screen), self.beam.damage, self.beam.armour, boxes)

    def score(self, screen: int, limit: int) -> Chances:
        points = rerolling.total(self.dice, *beam_tables(*self.beam.screens(screen)), limit)
        scores = np.minimum(np.arange(len(points)) * self.beam.damage, limit)
        return np.asarray(np.bincount(scores, points), float)


@lru_cache(maxsize=256)
def _beam_grid(dice: int, screens: tuple[int, int], each: int, mode: int, boxes: Boxes) -> Chances:
    """BEAM-5: re-rolls penetrate, so they stop mattering once they alone would destroy the ship."""
    chances = rerolling.first_and_rerolled(dice, *beam_tables(*screens), boxes.hull)
    first, rerolled = np.arange(len(chances))[:, None], np.arange(chances.shape[1])
    offered = [[int(offered_to_armour(mode, score * each, score))] for score in range(len(chances))]
    return boxes.grid((first + rerolled) * each, offered, chances)


def _gun_grid(gun: Projectile | KGun, rating: int, distance: float, boxes: Boxes) -> Chances:
    """PROJ-1, PT-1, KV-2"""
    if isinstance(gun, KGun):
        hit = rerolling.one_of([k_gun_damage(rating, face) for face in FACES])
    else:
        rolled = rerolling.repeat(D6, gun.damage_dice, gun.damage_dice * max(FACES))
        hit = np.concatenate([np.zeros(gun.damage), rolled])
    hits = sum(face >= gun.hits_on(distance) for face in FACES)
    spread = hit * hits / len(FACES)
    spread[0] += 1 - hits / len(FACES)
    return hit_grid(spread, gun.armour, boxes)


@dataclass
class Barrage:
    """Fire that meets one level of screen and ends in one threshold check (TURN-5, TURN-9)."""

    boxes: Boxes
    # Damage that screens do not affect.
    grids: list[Chances] = field(default_factory=list)
    beams: list[Handful] = field(default_factory=list)
    # Each has its own cap and its own rolls (EMP-12, EMP-13).
    emp_attacks: list[list[Handful]] = field(default_factory=list)
    needles: dict[System, list[Needle]] = field(default_factory=dict)

    @classmethod
    def aimed(cls, ships: Iterable[Ship], target: Ship) -> "Barrage":
        barrage = cls(Boxes(target.armour, target.hull_left))
        for ship in ships:
            barrage._add(ship, target)
        return barrage

    def _add(self, ship: Ship, target: Ship) -> None:
        distance = ship.range_to(target)
        pools = Counter[tuple[Beam, int]]()
        for system in ship.weapons:
            if system.target != target.index:
                continue
            mount, weapon = system.mount, system.mount.weapon
            if isinstance(weapon, Beam):
                pools[weapon, system.pick] += weapon.dice(mount.rating, distance)
            elif isinstance(weapon, Projectile | KGun):
                self.grids.append(_gun_grid(weapon, mount.rating, distance, self.boxes))
            elif isinstance(weapon, Needle):
                self.needles.setdefault(target.systems[system.pick], []).append(weapon)
            else:
                raise IllegalError(
                    f"{ship.name}'s {mount.label} fires by the Python class {type(weapon).__name__}, which has no "
                    "exact odds; name the other weapons, or measure it with `playtest`"
                )
        if pools.total() > MAX_DICE:
            raise LimitError(f"{ship.name} rolls {pools.total():,} beam dice; exact odds take up to {MAX_DICE:,}")
        emp = defaultdict[int, list[Handful]](list)
        for (beam, pick), dice in (+pools).items():
            (emp[pick] if beam.emp else self.beams).append(Handful(beam, dice))
        self.emp_attacks += emp.values()

    def damage(self, screen: int) -> Chances:
        """All but the needles'."""
        return self.boxes.together([*self.grids, *(handful.damage(screen, self.boxes) for handful in self.beams)])

    def emp_scores(self, screen: int, limit: int) -> Iterator[Chances]:
        """EMP-3: each attack's batteries add their scores."""
        for attack in self.emp_attacks:
            score = np.ones(1)
            for handful in attack:
                score = rerolling.add(score, handful.score(screen, limit), limit)
            yield score

    def needle_outcomes(self) -> Iterator[tuple[Counter[str], Chances]]:
        """The steps that each kind of system can lose to needles, with the chances of that and of each damage."""
        for outcomes in product(*(_needled(system, needles).items() for system, needles in self.needles.items())):
            lost, damage = Counter[str](), np.ones(1)
            for system, (steps, spread) in zip(self.needles, outcomes, strict=True):
                lost[system.mount.kind] += steps
                damage = rerolling.add(damage, spread, self.boxes.hull)
            yield +lost, damage[None, :]


def _needled(system: System, needles: list[Needle]) -> dict[int, Chances]:
    """NDL-1: by the steps that the system loses, the chance of each amount of hull damage."""
    steps = system.mount.steps - system.hits
    chances = {(0, 0): 1.0}
    for needle in needles:
        before, chances = chances, defaultdict[tuple[int, int], float](float)
        for ((lost, damage), chance), face in product(before.items(), FACES):
            after = min(lost + (face >= needle.destroys_on), steps), damage + (face >= needle.damages_on)
            chances[after] += chance / len(FACES)
    spreads = defaultdict[int, Chances](lambda: np.zeros(len(needles) + 1))
    for (lost, damage), chance in chances.items():
        spreads[lost][damage] = chance
    return spreads
