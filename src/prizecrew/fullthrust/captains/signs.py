"""What a fleet reads from the position, and the hunches by which it then chooses a doctrine.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr


@final
class Signs:
    """What a fleet reads from the position, or how much each sign counts. Most run from -1 to 1."""

    always: float = 0.0
    # At the range that suits it best: how much better the exchange is than close in, and how much of its fire is left.
    outranges: float = 0.0
    long_fire: float = 0.0
    # It can hit without reply, over its quarters, and stay away.
    untouchable: float = 0.0
    # How much worse the exchange is at the range that suits the enemy best.
    outranged: float = 0.0
    # Those two again, for the share of that long fire that bears while running away.
    kites: float = 0.0
    kited: float = 0.0
    # It is outranged by an enemy that is not coming on.
    held_off: float = 0.0
    stronger: float = 0.0
    faster: float = 0.0
    nimbler: float = 0.0
    # The share of each fleet's fire that bears over its quarters.
    parting_fire: float = 0.0
    their_parting_fire: float = 0.0
    # How far outside that range the enemy is, and whether it is coming on: whether the plan is working.
    room: float = 0.0
    they_come: float = 0.0
    they_face: float = 0.0
    salvos: float = 0.0
    their_salvos: float = 0.0
    # The part of those that is plasma bolts, which never run out.
    bolts: float = 0.0
    their_bolts: float = 0.0
    fighters: float = 0.0
    # The share of each fleet's fire that bears only dead ahead, and that is EMP.
    narrow: float = 0.0
    their_narrow: float = 0.0
    emp: float = 0.0
    their_emp: float = 0.0
    # Each fleet's point defence beside the other's salvos and fighters, and whether it has more ships.
    guarded: float = 0.0
    they_are_guarded: float = 0.0
    numerous: float = 0.0
    # How fast each is going, and how hard this one can turn.
    speed: float = 0.0
    their_speed: float = 0.0
    turning: float = 0.0
    # How near the enemy is, whether within its guns' reach, and whether ahead; or by vector, its own speed that way.
    near: float = 0.0
    under_guns: float = 0.0
    facing: float = 0.0
    # The table has edges, and one is close behind either fleet.
    walled: float = 0.0
    cornered: float = 0.0
    they_are_cornered: float = 0.0
    lead: float = 0.0
    late: float = 0.0

    def feel(self, hunches: list["Hunch"]) -> list["Feeling"]:
        """Those that the position shows at all."""
        return [Feeling(hunch, strength) for hunch in hunches if (strength := self.weighed(hunch.signs)) > 0.0]

    def weighed(self, by: "Signs") -> float:
        return (
            by.always
            + self.outranges * by.outranges
            + self.long_fire * by.long_fire
            + self.untouchable * by.untouchable
            + self.outranged * by.outranged
            + self.kites * by.kites
            + self.kited * by.kited
            + self.held_off * by.held_off
            + self.stronger * by.stronger
            + self.faster * by.faster
            + self.nimbler * by.nimbler
            + self.parting_fire * by.parting_fire
            + self.their_parting_fire * by.their_parting_fire
            + self.room * by.room
            + self.they_come * by.they_come
            + self.they_face * by.they_face
            + self.salvos * by.salvos
            + self.their_salvos * by.their_salvos
            + self.bolts * by.bolts
            + self.their_bolts * by.their_bolts
            + self.fighters * by.fighters
            + self.narrow * by.narrow
            + self.their_narrow * by.their_narrow
            + self.emp * by.emp
            + self.their_emp * by.their_emp
            + self.guarded * by.guarded
            + self.they_are_guarded * by.they_are_guarded
            + self.numerous * by.numerous
            + self.speed * by.speed
            + self.their_speed * by.their_speed
            + self.turning * by.turning
            + self.near * by.near
            + self.under_guns * by.under_guns
            + self.facing * by.facing
            + self.walled * by.walled
            + self.cornered * by.cornered
            + self.they_are_cornered * by.they_are_cornered
            + self.lead * by.lead
            + self.late * by.late
        )


@final
class Hunch:
    """A pattern of signs. As far as the position shows it, it `speaks` for or against each doctrine but `close`."""

    def __init__(self, numbers: dict[str, float], doctrines: tuple[str, ...]) -> None:
        self.signs: Final = Signs()
        self.speaks: Final = [float(numbers[name]) for name in doctrines]
        for name, value in numbers.items():
            if name not in doctrines:
                setattr(self.signs, name, float(value))


@final
@mypyc_attr(acyclic=True)
class Feeling:
    def __init__(self, hunch: Hunch, strength: float) -> None:
        self.hunch: Final = hunch
        self.strength: Final = strength
