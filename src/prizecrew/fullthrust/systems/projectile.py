"""One shot with a number to hit in each range band (PROJ-1), and the pulse torpedo (PT-1)."""

from dataclasses import dataclass
from typing import Annotated

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.kinds import ArmourMode, Limits, SystemKind
from prizecrew.fullthrust.designs.listing import Listing, Term, needs, out_to, slashed
from prizecrew.fullthrust.state.armour import ARMOUR_WORDS, NORMAL
from prizecrew.fullthrust.state.effect import Effect
from prizecrew.fullthrust.state.events import Event, WeaponDie
from prizecrew.fullthrust.state.weapon import MAX_BANDS, MAX_DAMAGE, MAX_DAMAGE_DICE, RANGE, OnHit, Weapon, bands
from prizecrew.fullthrust.systems.beam_dice import BeamDice
from prizecrew.fullthrust.systems.effects import Hit, Roll


class Shot(Event, WeaponDie):
    face: int
    needs: int

    def told(self, die_by_die: bool) -> tuple[str, str, bool]:
        hits = self.face >= self.needs
        return f"{'hits' if hits else 'misses'}, needing {needs(self.needs)}", "PROJ-1", hits


@dataclass(frozen=True, kw_only=True)
class AimedFire(Weapon):
    """What all projectiles share. Each says what a `hit` does."""

    band: Annotated[float, RANGE] = 6
    to_hit: Annotated[tuple[int, ...], Limits(1, 6, least=1, most=MAX_BANDS)] = (2, 3, 4, 5, 6)

    def ranges(self, rating: int) -> list[float]:
        return bands(self.band, len(self.to_hit))

    def outcome(self, rating: int, band: int, screen: int) -> Effect:
        """PROJ-1, SCR-2"""
        return self.against_advanced(rating, band, 0)

    def against_advanced(self, rating: int, band: int, level: int) -> Effect:
        number = self.to_hit[band]
        if self.effects:
            table = (tuple(int(face >= number) for face in range(1, 7)),)
            effects = tuple(each.through_advanced(level) for each in self.effects)
            return BeamDice(1, 0, False, 1, NORMAL, self.scores_emp, table, effects)
        prompt = "the {detail} to-hit die against {name}"
        return Roll({number: self.hit(rating, level)}, prompt, lambda attack, face: Shot(face, number))

    def hit(self, rating: int, advanced: int) -> Effect:
        """`advanced` is the target's level of advanced screen (LATE-11)."""
        raise NotImplementedError

    def words_with(self, damage: str, armour: ArmourMode) -> list[str]:
        to_hit = f"hits on {slashed(map(needs, self.to_hit))} {out_to(self.ranges(0))}"
        return [to_hit, damage, "no screens", ARMOUR_WORDS[armour]]


@dataclass(frozen=True, kw_only=True)
class ProjectileFire(AimedFire):
    type = "projectile"
    shorthand = ("damage_dice", "damage", "armour")

    damage_dice: Annotated[int, Limits(0, MAX_DAMAGE_DICE)] = 1
    damage: Annotated[int, Limits(0, MAX_DAMAGE)] = 0
    armour: ArmourMode = "half"
    effects: tuple[OnHit, ...] = ()

    def hit(self, rating: int, advanced: int) -> Hit:
        """PT-1"""
        return Hit(self.damage, self.armour, self.damage_dice, told=True, less=advanced)

    def words(self, rerolls: bool) -> list[str]:
        if self.effects:
            return self.words_with("; ".join(each.words() for each in self.effects), "normal")
        return self.words_with(self.hit(0, 0).amount(), self.armour)

    def check(self, kind: SystemKind) -> None:
        if not (self.damage or self.damage_dice):
            raise IllegalError("it does no damage: give it damage or damage_dice")


PULSE_TORPEDO = SystemKind(
    "pulse_torpedo",
    "pulse torpedo",
    "weapon",
    mounts=((0, 1, 4), (0, 2, 5), (0, 3, 6)),
    fires=ProjectileFire(),
    fire_control="torpedo",
    aliases=("torpedo",),
    symbol=(("disc",), ("bar", 6, 14)),
    ftlibship=Term("torpedoPulse"),
    listing=Listing("PT-1", caption="torpedo"),
)
