"""A battle as one map for each turn, drawn from its events. North is up, so y is turned over here."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.scenario import INWARDS
from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.ship import TOWED
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.state.terms import NOWHERE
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
_KEY = {
    **dict.fromkeys(("asteroid", "planet"), "A solid disc is an asteroid or a planet."),
    "field": "A sandy dashed circle is an asteroid field.",
    "dust": "A violet haze is dust.",
    "station": "A ring is a station.",
    "goal": "A dashed ring in a side's colour is a place that it must reach or hold.",
    "way-out": "A broad line in a side's colour is the edge that it must leave by.",
    "tow": "A white line is a tow.",
}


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
    station: bool = False
    # Where its name goes, or None where there is no room for it.
    label: Point | None = None

    @property
    def size(self) -> float:
        return round(5 + math.sqrt(min(self.mass, 300)) / 2, 1)


@dataclass(frozen=True)
class Mark:
    """`kind` is "fire", "emp", "boarding" or "tow", with two points, or "salvo", "missile", "blast" or "fighters".

    On the ground, it is a sort of terrain, an objective's "goal", or the table's "edge" or a "way-out" across it.
    """

    kind: str
    side: int
    points: tuple[Point, ...]
    radius: float = 0
    name: str = ""


@dataclass
class Frame:
    title: str
    pieces: list[Piece]
    marks: list[Mark]
    ground: list[Mark]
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

    @property
    def key(self) -> str:
        """To what the scenario adds."""
        kinds = {mark.kind for frame in self.frames for mark in frame.ground + frame.marks}
        kinds |= {"station" for piece in self.frames[0].pieces if piece.station}
        return " ".join(dict.fromkeys(words for kind, words in _KEY.items() if kind in kinds))


class _Plotter:
    def __init__(self, mustered: Battle, battle: Battle) -> None:
        self.battle = battle
        self.pieces = [
            Piece(it.name, it.side, it.blueprint.mass, it.blueprint.boxes, it.hull_left, station=it.blueprint.station)
            for it in mustered.ships
        ]
        self.terrain: dict[int, Mark] = {}
        self.towers = {ship.index: int(ship.tied_to) for ship in mustered.ships if ship.tie == TOWED}
        self.settled: set[tuple[int, int]] = set()
        self.shorted = [Counter[int]() for _ in battle.ships]
        self.groups: dict[int, Mark] = {}
        self.marks: list[Mark] = []
        self.target = 0

    def line(self, kind: str, ship: int, target: int) -> None:
        start, end = self.pieces[ship], self.pieces[target]
        if start.path and end.path:
            self.marks.append(Mark(kind, start.side, (start.path[-1], end.path[-1])))

    def plot(self, event: e.Event) -> None:
        match event:
            case e.Placed():
                piece = self.pieces[event.ship]
                piece.path, piece.course, piece.fate = ((event.x, event.y),), event.course, ""
            case e.Moved():
                piece = self.pieces[event.ship]
                piece.path = (*piece.path, (event.via_x, event.via_y), (event.x, event.y))
                piece.course = event.facing or event.course
            case e.TerrainLies():
                self.terrain[event.feature] = Mark(event.sort, 0, ((event.x, event.y),), event.radius, event.label)
            case e.Tied(how="towed", other=int(tower)):
                self.towers[event.ship] = tower
            case e.Tied(how="let go" | "broke free" | "parted"):
                self.towers.pop(event.ship, None)
            case e.ObjectiveStands(state="met" | "failed"):
                self.settled.add((event.side, event.objective))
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

    def _ground(self) -> Iterator[Mark]:
        terms = self.battle.terms
        east, north = terms.half_width, terms.half_depth
        corners = (-east, north), (east, north), (east, -north), (-east, -north), (-east, north)
        yield from self.terrain.values()
        if not self.battle.rules.floating:
            yield Mark("edge", 0, corners)
        for side in self.battle.sides:
            for aim in (aim for at, aim in enumerate(side.mission.aims) if (side.index, at) not in self.settled):
                spot = aim.spot
                if aim.edge:
                    at = list(INWARDS).index(aim.edge)
                    yield Mark("way-out", side.index, corners[at : at + 2])
                elif spot.feature in self.terrain:
                    feature = self.terrain[spot.feature]
                    yield Mark("goal", side.index, feature.points, feature.radius + spot.within, aim.words)
                elif spot is not NOWHERE:
                    for centre in self.pieces[spot.ship].path[-1:] if spot.ship != NOBODY else [(spot.x, spot.y)]:
                        yield Mark("goal", side.index, (centre,), spot.within, aim.words)

    def frame(self, title: str) -> Frame:
        """The turn that has just ended. A ship that left play in it is drawn again only if it is towed."""
        for ship, tower in self.towers.items():
            self.line("tow", tower, ship)
        pieces = [
            replace(each, shorted=bool(lost)) for each, lost in zip(self.pieces, self.shorted, strict=True) if each.path
        ]
        frame = Frame(title, pieces, [*dict.fromkeys(self.marks), *self.groups.values()], list(self._ground()))
        for piece in self.pieces:
            piece.path, piece.shrouded = () if piece.fate else piece.path[-1:], False
        self.marks = []
        return _fitted(frame)


def _fitted(frame: Frame) -> Frame:
    """In the map's own units, as close up as shows where everything ended the turn."""
    points = [piece.path[-1] for piece in frame.pieces] + [each.points[0] for each in frame.marks]
    points += [each.points[0] for each in frame.ground if each.kind == "goal"]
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
    marks, ground = (
        [replace(mark, points=placed(mark.points), radius=round(zoom * mark.radius, 1)) for mark in each]
        for each in (frame.marks, frame.ground)
    )
    return Frame(frame.title, pieces, marks, ground, scale=round(zoom * SCALE_MU, 1))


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
    plotter, frames = _Plotter(engagement.mustered, end), []
    for turn, happened in enumerate(turns):
        for event in happened:
            plotter.plot(event)
        plotter.marks += [Mark("blast", it["side"], (tuple(it["at"]),), it["radius"]) for it in bursts(end, happened)]
        frames.append(plotter.frame(f"Turn {turn}" if turn else "Deployment"))
        # The map shows the moves.
        told = narrate((event for event in happened if not isinstance(event, e.Moved)), Cast.of(end))
        frames[-1].lines = [line for line in told if line.text != frames[-1].title]
    return Replay(title, number, engagement.side_names, tuple(map(str, engagement.forces)), frames)
