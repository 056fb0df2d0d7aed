"""What a narration is made of: its cast, its lines, and what a teller remembers from one event to the next."""

from collections.abc import Iterable
from dataclasses import dataclass

from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import SCREEN, SHROUD


@dataclass(frozen=True)
class Cast:
    """The names behind the indexes in events."""

    sides: tuple[str, ...]
    ships: tuple[str, ...]
    groups: tuple[str, ...]
    # Each screen generator, by its ship and its place there.
    screens: frozenset[tuple[int, int]] = frozenset()
    # The ships with several layers of armour, and those with advanced screens.
    layered: frozenset[int] = frozenset()
    advanced_screens: frozenset[int] = frozenset()

    @classmethod
    def of(cls, battle: Battle) -> "Cast":
        sides, ships, groups = (tuple(each.name for each in of) for of in (battle.sides, battle.ships, battle.groups))
        mounts = [(ship.index, mount) for ship in battle.ships for mount in ship.blueprint.mounts]
        screens = frozenset((ship, mount.index) for ship, mount in mounts if mount.role in (SCREEN, SHROUD))
        layered = frozenset(ship.index for ship in battle.ships if len(ship.blueprint.layers) > 1)
        advanced = frozenset(ship.index for ship in battle.ships if ship.blueprint.advanced_screens)
        return cls(sides, ships, groups, screens, layered, advanced)


@dataclass
class Line:
    """`depth` is how far it is indented, and `rule` the id of the rule that it shows.

    A line of dice also has their `faces` and `meaning`, a `tone` to colour them by, and a `note` to stand beside them.
    """

    depth: int
    text: str
    rule: str = ""
    faces: tuple[int, ...] = ()
    meaning: str = ""
    tone: str = ""
    note: str = ""


def spaced(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))


def place(x: float, y: float) -> str:
    return f"({round(x)}, {round(y)})"


class Teller:
    def __init__(self, cast: Cast, die_by_die: bool) -> None:
        self.cast = cast
        self.ships = cast.ships
        self.die_by_die = die_by_die
        self.lines: list[Line] = []
        self.last: e.Event | None = None
        # About the attack being told: who makes it and on whom, what its dice score and by which rule, how many for
        # each point on the table, whether it has shorted a screen, and whether its dice are EMP's.
        self.attacker = ""
        self.target = -1
        self.unit = "DP"
        self.table = "BEAM-2"
        self.worth = 1
        self.screen_shorted = False
        self.emp = False
        # The systems that the last line tells of losing, to which the next may be added.
        self.losses: list[str] = []
        self.losing: tuple[int, int, str] | None = None
        # And likewise, what it tells of launching.
        self.launched: list[str] = []
        self.launching: tuple[int, int, str, str] | None = None
        # About this turn: the ships that are shrouded, and those whose tests have yet to be told. For each missile
        # or bolt, the rule for shooting at it and the strength that it has left; and which of them is being shot at.
        self.shrouds: set[int] = set()
        self.tests: dict[int, int] = {}
        self.munitions: dict[str, tuple[str, int]] = {}
        self.quarry = ""
        # Each salvo's number, by its index among all that is launched.
        self.salvos: dict[int, int] = {}
        # The rule of the check being told; and by ship, that of the last test or forced check that it had to make.
        self.check = "THR-1"
        self.forced_by: dict[int, str] = {}

    @property
    def shield(self) -> str:
        return "shroud" if self.target in self.shrouds else "screen"

    def tell(self, event: e.Event) -> None:
        getattr(self, "weapon_die" if isinstance(event, e.WeaponDie) else event.name())(event)
        self.last = event

    def say(self, depth: int, text: str, rule: str = "") -> None:
        self.lines.append(Line(depth, text, rule))

    def add(self, text: str) -> None:
        self.lines[-1].text += text

    def die(self, faces: tuple[int, ...], meaning: str, rule: str, tone: str, note: str) -> None:
        self.lines.append(Line(3, f"{spaced(faces)}  {meaning}", rule, faces, meaning, tone, note))

    def dice_score(self, unit: str, table: str, worth: int = 1, *, emp: bool = False) -> None:
        self.unit, self.table, self.worth, self.emp = unit, table, worth, emp
