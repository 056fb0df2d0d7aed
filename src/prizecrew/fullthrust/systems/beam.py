"""Weapons that roll beam dice at ships (BEAM-1, SUB-1, KV-3, KV-4)."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from prizecrew.errors import IllegalError, MalformedError, quoted, whole
from prizecrew.fullthrust.designs.arcs import ARCS, clockwise, run_of
from prizecrew.fullthrust.designs.kinds import ArmourMode, Limits, SystemKind
from prizecrew.fullthrust.designs.listing import Arcs, Listing, Term, out_to, slashed
from prizecrew.fullthrust.state.armour import ARMOUR_MODES, ARMOUR_WORDS
from prizecrew.fullthrust.state.effect import SCREEN_LEVELS
from prizecrew.fullthrust.state.weapon import MAX_BANDS, MAX_DAMAGE, MAX_DICE, MAX_RANGE, RANGE, OnHit, Weapon, bands
from prizecrew.fullthrust.systems.beam_dice import BeamDice, Table

MAX_SCORE = 12


def _table(key: str, rows: Any) -> Table:
    example = "[0, 0, 0, 1, 1, 2]"
    if not isinstance(rows, list | tuple):
        raise MalformedError(f"{key} must be a list of the hits for each face, such as {example}, not {quoted(rows)}")
    if not all(isinstance(row, list | tuple) for row in rows):
        rows = [rows]
    if len(rows) not in (0, 1, SCREEN_LEVELS):
        raise MalformedError(f"{key} needs one row, or three for no screen, level 1 and level 2; it has {len(rows)}")
    for place, row in enumerate(rows, 1):
        if len(row) != 6:
            raise MalformedError(f"row {place} of {key} needs 6 numbers, one a face as in {example}; it has {len(row)}")
    table = tuple(tuple(whole(f"each of {key}", hits, 0, MAX_SCORE) for hits in row) for row in rows)
    if table and not any(table[0]):
        raise IllegalError(f"{key} scores no hit on any face; its first row is for a target with no screen")
    return table


@dataclass(frozen=True, kw_only=True)
class BeamFire(Weapon):
    """Dice, each read on a table of hits, which is the beam's unless it has its own.

    `dice` lists the dice in each range band. Left empty, a class n mount rolls n and loses one a band (BEAM-1).
    """

    type = "beam"
    pooled = True
    shorthand = ("effect", "damage", "armour")

    effect: Literal["damage", "emp"] = "damage"
    band: Annotated[float, RANGE] = 12
    bands: Annotated[tuple[int, ...], Limits(1, MAX_RANGE, most=MAX_BANDS)] = ()
    dice: Annotated[tuple[int, ...], Limits(0, MAX_DICE, most=MAX_BANDS)] = ()
    multiplier: Annotated[int, Limits(1, MAX_DICE)] = 1
    table: Annotated[Table, _table] = ()
    screened: bool = True
    # LATE-11: whether advanced screens count where others do not.
    advanced_screened: bool = True
    rerolls: bool = True
    reroll_on: Annotated[int, Limits(4, 6)] = 6
    rerolls_screened: bool = False
    damage: Annotated[int, Limits(1, MAX_DAMAGE)] = 1
    armour: ArmourMode = "normal"
    effects: tuple[OnHit, ...] = ()

    def ranges(self, rating: int) -> list[float]:
        count = len(self.dice) or max(rating, 1)
        return list(map(float, self.bands[:count])) or bands(self.band, count)

    def outcome(self, rating: int, band: int, screen: int) -> BeamDice:
        """BEAM-1, SCR-2"""
        return self._dice(rating, band, screen if self.screened else 0)

    def against_advanced(self, rating: int, band: int, level: int) -> BeamDice:
        return self._dice(rating, band, level if self.screened or self.advanced_screened else 0)

    def _dice(self, rating: int, band: int, level: int) -> BeamDice:
        dice = self.multiplier * (self.dice[band] if self.dice else max(rating, 1) - band)
        own = self.table, self.effects, self.reroll_on, self.rerolls_screened
        return BeamDice(dice, level, self.rerolls, self.damage, ARMOUR_MODES.index(self.armour), self.scores_emp, *own)

    @property
    def scores_emp(self) -> bool:
        return self.effect == "emp" or super().scores_emp

    def words(self, rerolls: bool) -> list[str]:
        if self.dice:
            dice = slashed(count * self.multiplier for count in self.dice)
            roll = f"{dice}{'' if self.table else ' beam'} {'die' if dice == '1' else 'dice'} {out_to(self.ranges(0))}"
        else:
            dice = "1 die" if self.multiplier == 1 else f"{self.multiplier} dice"
            roll = f"{dice} per class to {self.band:g} mu; {self.multiplier} fewer each further {self.band:g} mu"
            roll = f"{dice} per class, {self.multiplier} fewer each band, {out_to(self.bands)}" if self.bands else roll
        rows = zip(("faces 1\u20136 score", "at screen 1,", "at screen 2,"), self.table, strict=False)
        table = [f"{lead} {slashed(row)}" for lead, row in rows][: None if self.screened else 1]
        again = rerolls and self.rerolls
        notes = {
            "scores EMP hits": self.effect == "emp",
            f"{self.damage} per point": self.damage != 1,
            "no screens": not self.screened or len(self.table) == 1,
            "no extra dice": rerolls and not self.rerolls,
            f"extra dice on {self.reroll_on}+": again and self.reroll_on != 6,
            "extra dice are screened": again and self.rerolls_screened,
        }
        effects = (each.words() for each in self.effects)
        return [roll, *table, *filter(notes.get, notes), ARMOUR_WORDS[self.armour], *effects]

    def check(self, kind: SystemKind) -> None:
        if not (dice := max(self.dice or kind.classes, default=0)):
            raise IllegalError("it rolls no dice: give it dice, such as [3, 2, 1], or mounts with classes")
        whole("the most dice that one mount rolls", dice * self.multiplier, 1, MAX_DICE)
        if self.bands and self.band != BeamFire.band:
            raise MalformedError("give band, for range bands of one width, or bands, and not both")
        if self.bands and self.dice and len(self.bands) != len(self.dice):
            raise MalformedError(
                f"dice has {len(self.dice)} numbers and bands {len(self.bands)}; give one for each band"
            )
        if len(self.table) > 1 and not self.screened:
            raise IllegalError("table has rows for screens, but screened is false; give one row, or screened = true")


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
    fires=BeamFire(dice=(1,), screened=False, advanced_screened=False, rerolls=False, damage=4, armour="piercing"),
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
