"""A battle as one map for each turn, drawn from its events. North is up, so y is turned over here."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.views.narration import Cast, Line, narrate
from prizecrew.views.plot import bursts

Point = tuple[float, float]

WIDTH, HEIGHT = 560, 400
# Room at the map's edge for names, and the least that a map shows, in mu.
BORDER = 50
LEAST_SPAN = 12
SCALE_MU = 6
LINE_HEIGHT, LETTER_WIDTH = 13, 6.4
# Past this many ships the names would hide the battle.
MOST_NAMED = 40


@dataclass
class Piece:
    name: str
    side: int
    mass: int
    boxes: int
    hull: int
    course: int = 12
    # Where it has been this turn, ending where it is.
    path: tuple[Point, ...] = ()
    fate: str = ""
    shorted: bool = False
    shrouded: bool = False
    # Where its name goes, or None where there is no room for it.
    label: Point | None = None

    @property
    def size(self) -> float:
        return round(5 + math.sqrt(min(self.mass, 300)) / 2, 1)


@dataclass(frozen=True)
class Mark:
    """`kind` is "fire", "emp" or "boarding", with two points, or "salvo", "missile", "blast" or "fighters"."""

    kind: str
    side: int
    points: tuple[Point, ...]
    radius: float = 0


@dataclass
class Frame:
    title: str
    pieces: list[Piece]
    marks: list[Mark]
    lines: list[Line] = field(default_factory=list)
    # The length of SCALE_MU on this map.
    scale: float = 0


@dataclass(frozen=True)
class Replay:
    title: str
    number: int
    sides: tuple[str, str]
    fleets: tuple[str, ...]
    frames: list[Frame]

    @property
    def has_later_marks(self) -> bool:
        """Most battles need no key to these."""
        marks = any(mark.kind in ("missile", "blast") for frame in self.frames for mark in frame.marks)
        return marks or any(piece.shrouded for frame in self.frames for piece in frame.pieces)


class _Plotter:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.pieces = [
            Piece(ship.name, ship.side, ship.blueprint.mass, ship.blueprint.boxes, ship.blueprint.boxes)
            for ship in battle.ships
        ]
        self.shorted = [Counter[int]() for _ in battle.ships]
        self.groups: dict[int, Mark] = {}
        self.marks: list[Mark] = []
        self.target = 0

    def line(self, kind: str, ship: int, target: int) -> None:
        start, end = self.pieces[ship], self.pieces[target]
        self.marks.append(Mark(kind, start.side, (start.path[-1], end.path[-1])))

    def plot(self, event: e.Event) -> None:
        match event:
            case e.Placed():
                piece = self.pieces[event.ship]
                piece.path, piece.course, piece.fate = ((event.x, event.y),), event.course, ""
            case e.Moved():
                piece = self.pieces[event.ship]
                piece.path, piece.course = (*piece.path, (event.via_x, event.via_y), (event.x, event.y)), event.course
            case e.Damaged():
                self.pieces[event.ship].hull = event.hull_left
            case e.OutOfPlay():
                self.pieces[event.ship].fate = event.status
            case e.SystemLost(cause="emp"):
                self.shorted[event.ship][event.system] += 1
            case e.RepairRoll(repaired=True):
                self.shorted[event.ship] -= Counter([event.system])
            case e.Attacked():
                self.target = event.target
            case e.Fired():
                self.line("emp" if event.emp else "fire", event.ship, self.target)
            case e.Boarded():
                for boarder in event.boarders:
                    self.line("boarding", boarder, event.target)
            case e.SalvoLaunched():
                self.marks.append(Mark("salvo", self.pieces[event.ship].side, ((event.x, event.y),)))
            case e.MunitionFlew(strength=0):
                self.marks.append(Mark("missile", self.pieces[event.ship].side, ((event.x, event.y),)))
            case e.Shrouded():
                self.pieces[event.ship].shrouded = True
            case e.GroupFlew(how="landed") | e.FightersLost(left=0):
                self.groups.pop(event.group, None)
            case e.GroupFlew():
                self.groups[event.group] = Mark("fighters", self.battle.groups[event.group].side, ((event.x, event.y),))

    def frame(self, title: str) -> Frame:
        """The turn that has just ended. A ship that left play in it is not drawn again."""
        pieces = [
            replace(each, shorted=bool(lost)) for each, lost in zip(self.pieces, self.shorted, strict=True) if each.path
        ]
        frame = Frame(title, pieces, [*dict.fromkeys(self.marks), *self.groups.values()])
        for piece in self.pieces:
            piece.path, piece.shrouded = () if piece.fate else piece.path[-1:], False
        self.marks = []
        return _fitted(frame)


def _fitted(frame: Frame) -> Frame:
    """In the map's own units, as close up as shows where everything ended the turn."""
    points = [piece.path[-1] for piece in frame.pieces] + [each.points[0] for each in frame.marks]
    xs, ys = zip(*points or [(0, 0)], strict=True)
    spans = max(max(xs) - min(xs), LEAST_SPAN), max(max(ys) - min(ys), LEAST_SPAN)
    zoom = min((WIDTH - 2 * BORDER) / spans[0], (HEIGHT - 2 * BORDER) / spans[1])
    east, north = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2

    def placed(path: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple(
            (round(WIDTH / 2 + zoom * (x - east), 1), round(HEIGHT / 2 - zoom * (y - north), 1)) for x, y in path
        )

    pieces = [replace(piece, path=placed(piece.path)) for piece in frame.pieces]
    if len(pieces) <= MOST_NAMED:
        _label(pieces)
    marks = [replace(mark, points=placed(mark.points), radius=round(zoom * mark.radius, 1)) for mark in frame.marks]
    return Frame(frame.title, pieces, marks, scale=round(zoom * SCALE_MU, 1))


def _label(pieces: list[Piece]) -> None:
    """Each name goes in the nearest place round its ship that is clear of ships and of the names before it."""
    taken = [(*piece.path[-1], piece.size, piece.size + 3) for piece in pieces]
    for piece in pieces:
        (x, y), wide, high = piece.path[-1], len(piece.name) * LETTER_WIDTH / 2, LINE_HEIGHT / 2
        across, down = wide + piece.size + 3, high + piece.size + 4
        places = [(0, down), (0, -down), (across, 0), (-across, 0)]
        places += [(dx, dy) for dx in (across, -across) for dy in (LINE_HEIGHT, -LINE_HEIGHT)]
        for dx, dy in places:
            clear = all(abs(x + dx - at) >= wide + w or abs(y + dy - up) >= high + h for at, up, w, h in taken)
            if clear and wide <= x + dx <= WIDTH - wide:
                piece.label = round(x + dx, 1), round(y + dy, 1)
                taken.append((*piece.label, wide, high))
                break


def replay(title: str, engagement: Engagement, events: Sequence[e.Event], end: Battle, number: int) -> Replay:
    turns: list[list[e.Event]] = [[]]
    for event in events:
        if isinstance(event, e.TurnBegan):
            turns.append([])
        turns[-1].append(event)
    plotter, frames = _Plotter(end), []
    for turn, happened in enumerate(turns):
        for event in happened:
            plotter.plot(event)
        plotter.marks += [Mark("blast", it["side"], (tuple(it["at"]),), it["radius"]) for it in bursts(end, happened)]
        frames.append(plotter.frame(f"Turn {turn}" if turn else "Deployment"))
        # The map shows the moves.
        told = narrate((event for event in happened if not isinstance(event, e.Moved)), Cast.of(end))
        frames[-1].lines = [line for line in told if line.text != frames[-1].title]
    return Replay(title, number, engagement.side_names, tuple(map(str, engagement.forces)), frames)
