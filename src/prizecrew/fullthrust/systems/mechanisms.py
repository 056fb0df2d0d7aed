"""The building blocks that weapons are declared from (BEAM-1, PROJ-1, PT-1, NDL-1, SUB-1, KV-2 to KV-4).

Compiled by mypyc.
"""

from typing import final

from mypy_extensions import i64

from prizecrew.fullthrust.designs.kinds import BeamFire, KGunFire, NeedleFire, ProjectileFire, SystemKind
from prizecrew.fullthrust.state.events import DamageDice, NeedleShot, Shot
from prizecrew.fullthrust.state.geometry import band_of
from prizecrew.fullthrust.state.rulings import Rulings
from prizecrew.fullthrust.state.weapon import Weapon
from prizecrew.fullthrust.systems.attack import Attack
from prizecrew.fullthrust.systems.beams import NO_REROLLS, mean_score, roll_beam_dice
from prizecrew.fullthrust.systems.damage import ARMOUR_MODES, offered_to_armour, roll_damage, take_damage


@final
class Beam(Weapon):
    def __init__(self, kind: SystemKind, fire: BeamFire, rules: Rulings) -> None:
        super().__init__(kind)
        self.emp: bool = fire.effect == "emp"
        self.label = "EMP" if kind.name == "emp_battery" else kind.label
        self.band: float = float(fire.band)
        self.by_band: list[int] = list(fire.dice)
        self.multiplier: i64 = fire.multiplier
        self.screened: bool = fire.screened
        self.rerolls: bool = fire.rerolls and rules.rerolls  # EMP-23
        self.rerolls_screened: bool = self.emp and rules.emp_rerolls_screened  # BEAM-4, EMP-10
        self.damage: i64 = fire.damage
        self.armour: i64 = ARMOUR_MODES.index(fire.armour)

    def reach(self, rating: i64) -> float:
        return self.band * float(len(self.by_band) or max(rating, i64(1)))

    def dice(self, rating: i64, distance: float) -> i64:
        """BEAM-1"""
        band = band_of(distance, self.band)
        if self.by_band:
            return self.multiplier * self.by_band[band] if band < len(self.by_band) else 0
        return self.multiplier * max(max(rating, i64(1)) - band, i64(0))

    def screens(self, screen: i64) -> tuple[i64, i64]:
        """SCR-2: the screen levels that its first dice and its re-rolls meet."""
        first = screen if self.screened else i64(0)
        if not self.rerolls:
            return first, NO_REROLLS
        return first, first if self.rerolls_screened else i64(0)

    def fire(self, attack: Attack, rating: i64, dice: i64) -> None:
        screen, reroll_screen = self.screens(attack.screen)
        first, rerolled = roll_beam_dice(attack.battle, dice, screen, reroll_screen, 0, self.label, attack.target.name)
        total = (first + rerolled) * self.damage
        if self.emp:
            attack.emp_dice += dice
            attack.emp_score += total
        else:
            # BEAM-5: re-rolls penetrate, so only the first dice meet armour.
            take_damage(attack.battle, attack.target, total, offered_to_armour(self.armour, first * self.damage, first))

    def mean_damage(self, rating: i64, distance: float, screen: i64) -> float:
        first, rerolls = self.screens(screen)
        return float(self.dice(rating, distance) * self.damage) * mean_score(first, rerolls)

    def pooled(self) -> bool:
        return True

    def is_emp(self) -> bool:
        return self.emp


class Gun(Weapon):
    """One shot, with a number to hit in each range band (PROJ-1)."""

    def __init__(self, kind: SystemKind, fire: ProjectileFire | KGunFire) -> None:
        super().__init__(kind)
        self.band: float = float(fire.band)
        self.to_hit: list[int] = list(fire.to_hit)
        self.armour: i64 = ARMOUR_MODES.index(fire.armour)

    def reach(self, rating: i64) -> float:
        return self.band * len(self.to_hit)

    def hits_on(self, distance: float) -> i64:
        return self.to_hit[min(band_of(distance, self.band), i64(len(self.to_hit) - 1))]

    def fire(self, attack: Attack, rating: i64, dice: i64) -> None:
        battle, needs = attack.battle, self.hits_on(attack.range)
        face = battle.dice.one("the {detail} to-hit die against {name}", attack.target.name, self.label)
        if battle.heard:
            battle.tell(Shot(face, needs))
        if face >= needs:
            damage = self.roll_damage(attack, rating)
            take_damage(battle, attack.target, damage, offered_to_armour(self.armour, damage, 1))

    def roll_damage(self, attack: Attack, rating: i64) -> i64:
        raise NotImplementedError

    def mean_of_hit(self, rating: i64) -> float:
        raise NotImplementedError

    def mean_damage(self, rating: i64, distance: float, screen: i64) -> float:
        return max(0.0, float(7 - self.hits_on(distance)) / 6) * self.mean_of_hit(rating)


@final
class Projectile(Gun):
    """PT-1"""

    def __init__(self, kind: SystemKind, fire: ProjectileFire) -> None:
        super().__init__(kind, fire)
        self.damage_dice: i64 = fire.damage_dice
        self.damage: i64 = fire.damage

    def roll_damage(self, attack: Attack, rating: i64) -> i64:
        return roll_damage(attack.battle, self.damage_dice, self.damage, self.label, attack.target)

    def mean_of_hit(self, rating: i64) -> float:
        return 3.5 * float(self.damage_dice) + float(self.damage)


def k_gun_damage(rating: i64, face: i64) -> i64:
    """KV-2"""
    return 2 * rating if face <= rating and face != 6 else rating


@final
class KGun(Gun):
    def roll_damage(self, attack: Attack, rating: i64) -> i64:
        face = attack.battle.dice.one("the {detail} damage die against {name}", attack.target.name, self.label)
        damage = k_gun_damage(rating, face)
        if attack.battle.heard:
            attack.battle.tell(DamageDice((int(face),), damage))
        return damage

    def mean_of_hit(self, rating: i64) -> float:
        return sum([k_gun_damage(rating, face) for face in range(1, 7)]) / 6


@final
class Needle(Weapon):
    """NDL-1: it ignores screens and armour."""

    def __init__(self, kind: SystemKind, fire: NeedleFire) -> None:
        super().__init__(kind)
        self.range: float = float(fire.reach)
        self.damages_on: i64 = fire.damages_on
        self.destroys_on: i64 = fire.destroys_on

    def reach(self, rating: i64) -> float:
        return self.range

    def fire(self, attack: Attack, rating: i64, dice: i64) -> None:
        battle, target = attack.battle, attack.target
        system = target.systems[attack.pick]
        face = battle.dice.one("the needle die against {name}'s {detail}", target.name, system.mount.label)
        if face >= self.destroys_on:
            system.needles_waiting += 1
            target.failures_waiting = True
        if battle.heard:
            outcome = "system" if face >= self.destroys_on else "hull" if face >= self.damages_on else "miss"
            battle.tell(NeedleShot(target.index, system.mount.label, face, outcome))
        if face >= self.damages_on:
            take_damage(battle, target, 1, 0)

    def mean_damage(self, rating: i64, distance: float, screen: i64) -> float:
        return float(7 - self.damages_on) / 6


def weapon_for(kind: SystemKind, rules: Rulings) -> Weapon:
    fire = kind.fires
    if isinstance(fire, BeamFire):
        return Beam(kind, fire, rules)
    if isinstance(fire, ProjectileFire):
        return Projectile(kind, fire)
    if isinstance(fire, KGunFire):
        return KGun(kind, fire)
    if isinstance(fire, NeedleFire):
        return Needle(kind, fire)
    weapon: Weapon = Weapon(kind) if fire is None else fire(kind)
    return weapon
