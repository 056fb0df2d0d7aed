"""Weapons that roll beam dice at ships (BEAM-1, SUB-1, KV-3, KV-4)."""

from dataclasses import dataclass
from typing import Annotated, Literal

from prizecrew.errors import IllegalError, whole
from prizecrew.fullthrust.designs.arcs import ARCS, clockwise, run_of
from prizecrew.fullthrust.designs.kinds import ArmourMode, Limits, SystemKind
from prizecrew.fullthrust.designs.listing import Arcs, Listing, Term, out_to, slashed
from prizecrew.fullthrust.state.armour import ARMOUR_MODES, ARMOUR_WORDS
from prizecrew.fullthrust.state.weapon import MAX_BANDS, MAX_DAMAGE, MAX_DICE, RANGE, Weapon, bands
from prizecrew.fullthrust.systems.beam_dice import BeamDice


@dataclass(frozen=True, kw_only=True)
class BeamFire(Weapon):
    """`dice` lists the dice in each range band. Left empty, a class n mount rolls n and loses one a band (BEAM-1)."""

    type = "beam"
    pooled = True

    effect: Literal["damage", "emp"] = "damage"
    band: Annotated[float, RANGE] = 12
    dice: Annotated[tuple[int, ...], Limits(0, MAX_DICE, most=MAX_BANDS)] = ()
    multiplier: Annotated[int, Limits(1, MAX_DICE)] = 1
    screened: bool = True
    rerolls: bool = True
    damage: Annotated[int, Limits(1, MAX_DAMAGE)] = 1
    armour: ArmourMode = "normal"

    def ranges(self, rating: int) -> list[float]:
        return bands(self.band, len(self.dice) or max(rating, 1))

    def outcome(self, rating: int, band: int, screen: int) -> BeamDice:
        """BEAM-1, SCR-2"""
        dice = self.multiplier * (self.dice[band] if self.dice else max(rating, 1) - band)
        mode = ARMOUR_MODES.index(self.armour)
        return BeamDice(dice, screen if self.screened else 0, self.rerolls, self.damage, mode, self.scores_emp)

    @property
    def scores_emp(self) -> bool:
        return self.effect == "emp"

    def words(self, rerolls: bool) -> list[str]:
        if self.dice:
            dice = slashed(count * self.multiplier for count in self.dice)
            roll = f"{dice} beam {'die' if dice == '1' else 'dice'} {out_to(self.ranges(0))}"
        else:
            dice = "1 die" if self.multiplier == 1 else f"{self.multiplier} dice"
            roll = f"{dice} per class to {self.band:g} mu; {self.multiplier} fewer each further {self.band:g} mu"
        notes = {
            "scores EMP hits": self.scores_emp,
            f"{self.damage} per point": self.damage != 1,
            "no screens": not self.screened,
            "no extra dice": rerolls and not self.rerolls,
        }
        return [roll, *filter(notes.get, notes), ARMOUR_WORDS[self.armour]]

    def check(self, kind: SystemKind) -> None:
        if not (dice := max(self.dice or kind.classes, default=0)):
            raise IllegalError("it rolls no dice: give it dice, such as [3, 2, 1], or mounts with classes")
        whole("the most dice that one mount rolls", dice * self.multiplier, 1, MAX_DICE)


def read_battery(rating: int, first: str, count: int) -> Arcs:
    """ftLibShip silently gives small batteries another number of arcs than the file says."""
    return run_of(first, 6 if rating == 1 else 3 if rating == 2 and count < 6 else count)


def _read_beam(rating: int, first: str, count: int) -> Arcs | str:
    if (rating, count) == (2, 2):
        return "class 2 broadside beam"
    return run_of(first, 1) if (rating, count) == (2, 1) else read_battery(rating, first, count)


def _read_submunition(rating: int, first: str, count: int) -> Arcs:
    return (ARCS[(ARCS.index(first) + count // 2) % len(ARCS)],)


def _write_submunition(arcs: Arcs) -> dict[str, object]:
    return {"leftArc": ARCS[ARCS.index(clockwise(arcs)[0]) - 1], "numArcs": 3}


BEAM = SystemKind(
    "beam",
    "beam",
    "weapon",
    mounts=(
        *((1, 6, 1), (2, 3, 2), (2, 6, 3)),
        *((n, arcs, 2 ** (n - 1) + 2 ** (n - 3) * (arcs - 1)) for n in range(3, 10) for arcs in range(1, 7)),
    ),
    fires=BeamFire(),
    point_defence="beam",
    aliases=("beam battery",),
    symbol=(("numbered disc",),),
    ftlibship=Term("beam", highest_class=4, read=_read_beam),
    listing=Listing("BEAM-1", heading="Beams"),
)
SUBMUNITION_PACK = SystemKind(
    "submunition_pack",
    "submunition pack",
    "weapon",
    mounts=((0, 1, 1),),
    fires=BeamFire(band=6, dice=(3, 2, 1), screened=False),
    one_shot=True,
    aliases=("submunition",),
    symbol=(("disc",), ("dots", 3, 4.2, 2.4)),
    ftlibship=Term(
        "submunition",
        read=_read_submunition,
        write=_write_submunition,
        read_notice="a submunition pack has one arc here, so each was given the middle one of its three",
        write_notice="submunition packs have three arcs in ftLibShip, so each gained the arc on either side",
    ),
    listing=Listing("SUB-1", caption="submun."),
)
MKP_PACK = SystemKind(
    "mkp_pack",
    "MKP pack",
    "weapon",
    mounts=((0, 1, 1),),
    points_per_mass=4,
    fires=BeamFire(dice=(1,), screened=False, rerolls=False, damage=4, armour="piercing"),
    one_shot=True,
    tech="kravak",
    aliases=("mkp",),
    symbol=(("disc",), ("chevrons", -3, 2.5)),
    ftlibship=Term("mkp", one_arc=True),
    listing=Listing("KV-3", caption="MKP", scores_hits=True),
)
SCATTERGUN = SystemKind(
    "scattergun",
    "scattergun",
    "weapon",
    mass=1,
    points_per_mass=5,
    fires=BeamFire(band=6, dice=(1,), screened=False, rerolls=False),
    fire_control="none",
    one_shot=True,
    point_defence="scattergun",
    tech="kravak",
    symbol=(("regular", 6, 10.0, 0), ("dots", 6, 5, 1.4), ("dots", 1, 0, 1.4)),
    ftlibship=Term("scatterGun"),
    listing=Listing("KV-4", caption="scatter"),
)
