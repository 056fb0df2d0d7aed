"""The needle beam (NDL-1): one die at a named system, past screens and armour."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.arcs import ARCS, STEPS_FROM_BOW, run_of
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.listing import Arcs, Listing, Term, needs
from prizecrew.fullthrust.state.effect import Cause
from prizecrew.fullthrust.state.events import Event, WeaponDie
from prizecrew.fullthrust.state.weapon import FACE, RANGE, Weapon
from prizecrew.fullthrust.systems.effects import Hit, KnockOut, Roll

if TYPE_CHECKING:
    from prizecrew.fullthrust.systems.attack import Attack

NEEDLE = Cause(
    "needle",
    rule="NDL-1",
    lasting=True,
    loses="{name} loses for good",
    stroke="pinheads",
    on_sheet=", needled beyond repair",
    out_as="needled",
    marked_in="needled",
    saved_as=("needled", "needles_waiting"),
)


class NeedleShot(Event, WeaponDie):
    target: int
    label: str
    face: int
    outcome: str

    def told(self, die_by_die: bool) -> tuple[str, str, bool]:
        did = {"miss": "a miss", "hull": "1 DP, but not on the system", "system": "1 DP, right on it"}[self.outcome]
        return f"at the {self.label}{':' if die_by_die else ','} {did}", "NDL-1", self.outcome != "miss"


@dataclass(frozen=True, kw_only=True)
class NeedleFire(Weapon):
    type = "needle"
    picks_system = True

    # Rules files call it `reach`, which for a weapon in Python is a method.
    reach: Annotated[float, RANGE] = 12  # type: ignore[assignment]
    damages_on: Annotated[int, FACE] = 5
    destroys_on: Annotated[int, FACE] = 6

    def ranges(self, rating: int) -> list[float]:
        return [self.reach]

    def outcome(self, rating: int, band: int, screen: int) -> Roll:
        """NDL-1"""
        hull = Hit(1, "bypass")
        prompt = "the needle die against {name}'s {detail}"
        return Roll({self.damages_on: hull, self.destroys_on: [KnockOut(NEEDLE), hull]}, prompt, self._shot)

    def _shot(self, attack: "Attack", face: int) -> NeedleShot:
        outcome = "system" if face >= self.destroys_on else "hull" if face >= self.damages_on else "miss"
        return NeedleShot(attack.target.index, attack.picked.mount.label, face, outcome)

    def words(self, rerolls: bool) -> list[str]:
        return [
            f"1 die to {self.reach:g} mu",
            f"{needs(self.damages_on)} does 1 to the hull",
            f"{needs(self.destroys_on)} also fails a named system for good",
        ]

    def check(self, kind: SystemKind) -> None:
        if self.destroys_on < self.damages_on:
            raise IllegalError("destroys_on cannot be below damages_on")


def _read(rating: int, first: str, count: int) -> Arcs | str:
    if rating > 1 or count > 2:
        return f"class {rating} needle with {count} arcs"
    return (min(run_of(first, 2), key=STEPS_FROM_BOW.__getitem__),)


def _write(arcs: Arcs) -> dict[str, object]:
    arc = arcs[0]
    left = ARCS[ARCS.index(arc) - 1] if arc in ("AP", "FP") else arc
    return {} if arc == "A" else {"class": 1, "leftArc": left, "numArcs": 2}


NEEDLE_BEAM = SystemKind(
    "needle_beam",
    "needle beam",
    "weapon",
    mounts=((0, 1, 2),),
    fires=NeedleFire(),
    fire_control="needle",
    aliases=("needle",),
    symbol=(("disc",), ("polygon", 0, -8.5, 1.8, 4.5, 0, 7.5, -1.8, 4.5)),
    ftlibship=Term(
        "needle",
        read=_read,
        write=_write,
        read_notice="a needle beam has one arc here, so each was given the one nearest the bow",
        write_notice="needle beams have two arcs in ftLibShip, so each gained the next arc aft",
    ),
    listing=Listing("NDL-1", caption="needle"),
)
