"""What a launcher puts on the table: the one declaration that flight, defence, damage, odds and captains all read.

Compiled by mypyc.
"""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from prizecrew.fullthrust.state.armour import HALF
from prizecrew.fullthrust.state.effect import COVERS, advanced_level, screen_level

# How it flies. It is put down as a marker, which homes on the nearest enemy (SM-4) or stays where it is (PH-5); or it
# is a drone, which is steered from its ship and picks its own target (MTM-1).
HOMES: Final = 0
STAYS: Final = 1
DRONE: Final = 2

# What each face of a die scores, from 1 to 6.
Faces = tuple[int, ...]
ON_SIX: Final[Faces] = (0, 0, 0, 0, 0, 1)
# Given a face, the target's level of screen, and that level again if the screens are advanced.
Reading = Callable[[int, int, int], int]
MEAN_D6: Final = 3.5
# For captains: the damage that is as bad as an EMP hit.
HIT_HARM: Final = 3.5


def mean_of(faces: Faces) -> float:
    return sum(faces) / 6.0


def past_screens(face: int, screen: int, advanced: int) -> int:
    """SM-6, LATE-11"""
    return face - advanced


def _tabled(reading: Reading | None) -> list[Faces]:
    if reading is None:
        return []
    levels = [(int(screen_level(cover)), int(advanced_level(cover))) for cover in range(COVERS)]
    return [tuple([max(0, reading(face, screen, advanced)) for face in range(1, 7)]) for screen, advanced in levels]


@final
class Munition:
    """Each table of `Faces` has a row for each `Ship.cover`.

    `strength` is the kills that stop it, or 0 for its launcher's class. `kills` are those of a PDS, a class 1 beam,
    a class 1 K-gun and a scattergun; without them it is a salvo, which they fire at as they do at fighters (PD-1).
    It rolls `dice` for `damage`, or with none, one for each point of strength that is left. With a `radius` it bursts
    on all that are near, and if it `fades`, loses a die with each mu. A warhead may instead, or as well, knock out a
    named system, force a check that fails on the number in `checks`, or score `emp_hits`.
    """

    def __init__(
        self,
        noun: str,
        rule: str,
        *,
        reach: float,
        least_reach: float = 0.0,
        flight: i64 = HOMES,
        turns: i64 = 1,
        strength: i64 = 1,
        kills: tuple[Faces, ...] = (),
        dice: i64 = 0,
        damage: Reading | None = None,
        armour: i64 = HALF,
        radius: float = 0.0,
        fades: bool = False,
        knocks_out_on: i64 = 0,
        checks: Reading | None = None,
        emp_hits: Reading | None = None,
        reload_turns: i64 = 1,
        unstable: bool = False,
    ) -> None:
        self.noun: Final = noun
        self.rule: Final = rule
        self.reach: Final = reach
        self.least_reach: Final = least_reach
        self.flight: Final = flight
        self.turns: Final = turns
        self.strength: Final = strength
        self.kills: Final = kills
        self.salvo: Final[bool] = not kills
        self.dice: Final = dice
        self.damage: Final = _tabled(damage)
        self.armour: Final = armour
        self.radius: Final = radius
        self.fades: Final = fades
        self.knocks_out_on: Final = knocks_out_on
        self.checks: Final = _tabled(checks)
        self.emp_hits: Final = _tabled(emp_hits)
        self.reload_turns: Final = reload_turns
        # LATE-7: it explodes if it is knocked out on its rack.
        self.unstable: Final = unstable
        # For captains: the means of `kills`; and by cover, of a damage die and of its other effects, in EMP hits.
        self.kill_means: Final = [mean_of(faces) for faces in kills]
        self.die_means: Final = [mean_of(faces) for faces in self.damage] or [0.0] * COVERS
        self.shocks: Final = (
            [mean_of(faces) for faces in self.emp_hits]
            or [1.5 * mean_of(tuple([7 - fails_on for fails_on in faces if fails_on])) for faces in self.checks]
            or [float(7 - knocks_out_on) / 3.0 if knocks_out_on else 0.0] * COVERS
        )

    def mean_damage(self, strength: i64, cover: i64) -> float:
        """If nothing stops it."""
        return (MEAN_D6 if self.salvo else float(self.dice or strength)) * self.die_means[cover]

    def mean_harm(self, strength: i64, cover: i64) -> float:
        return self.mean_damage(strength, cover) + HIT_HARM * self.shocks[cover]


NO_MUNITION: Final = Munition("nothing", "", reach=0.0)
