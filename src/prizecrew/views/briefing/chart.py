"""A scenario's table, drawn to scale for paper. The sides differ in fill as well as in colour."""

import math
from collections.abc import Iterator, Sequence
from random import Random

from prizecrew.fullthrust.state.geometry import EAST, NORTH
from prizecrew.fullthrust.state.terms import NOWHERE
from prizecrew.fullthrust.state.terrain import ASTEROID, DUST, FIELD, PLANET, Feature
from prizecrew.fullthrust.turn.objectives import circle_of
from prizecrew.views.briefing.words import Brief, Force, Point
from prizecrew.views.charts import COLOURS, GRID
from prizecrew.views.drawing.shapes import (
    GREY,
    INK,
    NONE,
    PAPER,
    Circle,
    Drawing,
    Poly,
    Rect,
    Shape,
    Text,
    faded,
    text_width,
    toward,
)

# Round the table, for its rulers.
BORDER = 20
LEAST_SQUARE = 24
# Each sort's fill and rim.
_LOOKS = {
    ASTEROID: ("#8c857b", INK),
    PLANET: ("#b5d3dc", INK),
    FIELD: ("#f6eedf", "#8a6d3b"),
    DUST: ("#ece6f7", "#7a62ad"),
}
# A label's box: its centre, and half its width and height.
Box = tuple[float, float, float, float]


def _dashed(points: Sequence[Point], colour: str, line: float = 1) -> Iterator[Shape]:
    """Every other step of a path."""
    return (Poly(points[at : at + 2], stroke=colour, line=line) for at in range(0, len(points) - 1, 2))


def _steps(start: Point, end: Point) -> list[Point]:
    steps = 2 * int(math.dist(start, end) / 8) + 1
    return [
        (start[0] + (end[0] - start[0]) * at / steps, start[1] + (end[1] - start[1]) * at / steps)
        for at in range(steps + 1)
    ]


def _beyond(point: Point, bearing: float, distance: float) -> Point:
    east, down = toward(bearing, distance)
    return point[0] + east, point[1] + down


def _arrow(start: Point, bearing: float, length: float, colour: str) -> list[Shape]:
    tip = _beyond(start, bearing, length)
    head = [_beyond(tip, bearing + 150, 4), tip, _beyond(tip, bearing + 210, 4)]
    return [Poly([start, tip], stroke=colour), Poly(head, stroke=colour)]


class _Chart:
    def __init__(self, brief: Brief, width: float, most_height: float) -> None:
        self.brief = brief
        (self.west, east), (south, self.north) = brief.bounds
        across, up = east - self.west, self.north - south
        self.scale = min((width - 2 * BORDER) / across, (most_height - 2 * BORDER) / up)
        self.right, self.bottom = BORDER + across * self.scale, BORDER + up * self.scale
        self.taken: list[Box] = []
        self.labels: list[tuple[Point, float, Sequence[str], str]] = []

    def at(self, x: float, y: float) -> Point:
        return BORDER + (x - self.west) * self.scale, BORDER + (self.north - y) * self.scale

    def within(self, point: Point) -> Point:
        return min(max(point[0], BORDER), self.right), min(max(point[1], BORDER), self.bottom)

    def rim(self, centre: Point, radius: float) -> list[Point]:
        """Of a circle, cut off at the table's edge."""
        steps = 2 * min(90, max(12, int(radius * math.pi / 4)))
        return [self.within(_beyond(centre, 360 * step / steps, radius)) for step in range(steps + 1)]

    def grid(self) -> Iterator[Shape]:
        step = next((each for each in (6, 12, 24, 60, 120) if each * self.scale >= LEAST_SQUARE), 240)
        for along in range(0, round((self.right - BORDER) / self.scale) + 1, step):
            x = BORDER + along * self.scale
            yield Poly([(x, BORDER), (x, self.bottom + 3)], stroke=GRID, line=0.6)
            yield Text(x, self.bottom + 13, str(along), 8, "middle", fill=GREY)
        for along in range(0, round((self.bottom - BORDER) / self.scale) + 1, step):
            y = self.bottom - along * self.scale
            yield Poly([(BORDER - 3, y), (self.right, y)], stroke=GRID, line=0.6)
            yield Text(BORDER - 6, y + 3, str(along), 8, "end", fill=GREY, room=BORDER - 6)
        yield Text((BORDER + self.right) / 2, BORDER - 7, "NORTH (course 12)", 8, "middle", fill=GREY)

    def feature(self, number: int, feature: Feature) -> Iterator[Shape]:
        centre, radius, (fill, ink) = self.at(feature.x, feature.y), feature.radius * self.scale, _LOOKS[feature.sort]
        rim = self.rim(centre, radius)
        yield Poly(rim, fill, ink if feature.solid else NONE, 0.8)
        if not feature.solid:
            yield from _dashed(rim, ink, 0.8)
        if feature.sort == FIELD:
            random, stones = Random(number), min(150, 6 + int(radius * radius / 30))
            for stone in range(stones):
                at = _beyond(centre, 137.5 * stone, 0.92 * radius * math.sqrt((stone + random.random()) / stones))
                yield from [Circle(*at, 0.6 + random.random(), ink, NONE)] * (at == self.within(at))
        if feature.moves:
            bearing = math.degrees(math.atan2(feature.east, feature.north))
            yield from _arrow(_beyond(centre, bearing, radius), bearing, 12, INK)
        name = self.brief.engagement.mustered.terms.terrain[number - 1].feature.name
        own = any(name == each.name for each in self.brief.engagement.scenario.terrain)
        forms = [f"{number} {name}", str(number)] if own else [str(number)]
        self.labels.append(
            (
                centre,
                0 if radius > 7 else radius,
                forms,
                PAPER if radius > 7 and feature.sort == ASTEROID and not own else INK,
            )
        )
        if radius <= 7:
            self.taken.append((*centre, radius, radius))

    def goals(self) -> Iterator[Shape]:
        battle, (west, east), (south, north) = self.brief.battle, *self.brief.bounds
        corners = [
            self.at(*each) for each in ((west, north), (east, north), (east, south), (west, south), (west, north))
        ]
        for side, colour in zip(battle.sides, COLOURS, strict=False):
            if (line := side.mission.role.jump_line) is not None:
                top, foot = self.within(self.at(line, north)), self.within(self.at(line, south))
                yield from _dashed(_steps(top, foot), colour, 1.4)
                self.labels.append(((top[0], top[1] + 12), 2, ["jump line"], colour))
            for aim in side.mission.aims:
                if aim.spot is not NOWHERE:
                    x, y, radius = circle_of(battle, aim.spot)
                    yield from _dashed(
                        self.rim(self.at(x, y), radius * self.scale + 1.5 * int(side.index)), colour, 1.4
                    )
                elif aim.edge:
                    edge = ("north", "east", "south", "west").index(aim.edge)
                    (x, y), (to_x, to_y) = corners[edge : edge + 2]
                    yield Poly(corners[edge : edge + 2], stroke=colour, line=3.5)
                    for share in (0.15, 0.38, 0.62, 0.85):
                        start = _beyond((x + share * (to_x - x), y + share * (to_y - y)), 90 * edge, -15)
                        yield from _arrow(start, 90 * edge, 11, colour)
                    self.labels.append((start, 4, [f"way out for {side.name}", "way out"], colour))
        for point, label in self.brief.places.items():
            x, y = self.at(*point)
            yield from (Poly([(x - 4, y), (x + 4, y)], line=1.4), Poly([(x, y - 4), (x, y + 4)], line=1.4))
            self.taken.append((x, y, 4, 4))
            self.labels.append(((x, y), 4, [label], INK))

    def zone(self, force: Force) -> Iterator[Shape]:
        (west, east), (south, north) = self.brief.zone(force)
        (left, top), (right, bottom), colour = self.at(west, north), self.at(east, south), COLOURS[force.side]
        if (west, south) != (east, north):
            yield Rect(left - 2, top - 2, right - left + 4, bottom - top + 4, 2, faded(colour, 0.14), colour, 0.7)

    def force(self, force: Force) -> Iterator[Shape]:
        """In a zone, one ship stands for them all."""
        (west, east), (south, north), group = *self.brief.zone(force), force.group
        centre, colour = self.at((west + east) / 2, (south + north) / 2), COLOURS[force.side]
        course, fill = force.ships[0].course if group.towed_by else group.course, PAPER if force.side else colour
        placed = (west, south) == (east, north) and not (force.open or group.arrives_in_turn or group.course_spread)
        for ship in force.ships if placed else force.ships[:1]:
            at = self.at(ship.x, ship.y) if placed else centre
            size = 4 + math.sqrt(min(ship.blueprint.mass, 200)) / 4
            if group.arrives_in_turn and not group.edge:
                yield from _dashed(self.rim(at, size + 4), colour)
            if ship.blueprint.station:
                yield from (Circle(*at, size, fill, colour, 1.4), Circle(*at, size / 2.5, PAPER, colour))
                yield Poly([_beyond(at, 30 * course, size), _beyond(at, 30 * course, size + 3)], stroke=colour, line=2)
            else:
                corners = ((0, size), (143, size), (180, size / 2), (217, size))
                yield Poly([_beyond(at, 30 * course + turn, far) for turn, far in corners], fill, colour, 1.2)
            self.taken.append((*at, size, size))
        if any(group.velocity) and not (force.fixed or group.towed_by):
            yield from _arrow(_beyond(centre, 30 * course, 10), 30 * course, 14, colour)
            self.taken.append((centre[0] + 17 * EAST[course], centre[1] - 17 * NORTH[course], 6, 6))
        name = group.group or (
            force.ships[0].name if len(force.ships) == 1 else self.brief.engagement.side_names[force.side]
        )
        when = f", turn {group.arrives_in_turn}{'+' * bool(group.at_latest or group.arrival_roll > 1)}"
        when = when if group.arrives_in_turn else ""
        self.labels.insert(0, (centre, 9, [f"{force.label} {name}{when}", force.label + when, force.label], colour))

    def lettering(self) -> Iterator[Shape]:
        """The longest form of each label that has a clear place, on the table and near its thing."""
        for centre, radius, forms, colour in self.labels:
            tries = [(text, box) for text in forms for box in self._boxes(centre, radius, text)]
            text, box = next((each for each in tries if self._clear(each[1])), tries[-1])
            self.taken.append(box)
            yield Text(box[0], box[1] + 3, text, 8, "middle", bold=True, fill=colour)

    def _boxes(self, centre: Point, radius: float, text: str) -> Iterator[Box]:
        wide, high = text_width(text, 8, bold=True) / 2, 4.5
        ways = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
        places = [(across, down, far) for far in (1, 9, 18) for across, down in ways]
        for across, down, far in [*[(0, 0, 0)] * (not radius), *places, (0, 1, 1)]:
            x, y = centre[0] + across * (radius + far + wide), centre[1] + down * (radius + far + high)
            yield (
                min(max(x, BORDER + wide + 3), self.right - wide - 3),
                min(max(y, BORDER + 8), self.bottom - 8),
                wide,
                high,
            )

    def _clear(self, box: Box) -> bool:
        return all(abs(box[0] - x) >= box[2] + w or abs(box[1] - y) >= box[3] + h for x, y, w, h in self.taken)


def chart(brief: Brief, width: float, most_height: float) -> Drawing:
    page = _Chart(brief, width, most_height)
    shapes = list(page.grid())
    features = list(enumerate(brief.battle.terrain, 1))
    shapes += [shape for each in features if not each[1].solid for shape in page.feature(*each)]
    shapes += [shape for force in brief.forces for shape in page.zone(force)]
    shapes += [shape for each in features if each[1].solid for shape in page.feature(*each)]
    edge = Rect(
        BORDER,
        BORDER,
        page.right - BORDER,
        page.bottom - BORDER,
        0,
        NONE,
        GREY,
        0.5 if brief.battle.rules.floating else 1.4,
    )
    shapes += [
        edge,
        *page.goals(),
        *(shape for force in brief.forces for shape in page.force(force)),
        *page.lettering(),
    ]
    return Drawing(page.right + BORDER, page.bottom + BORDER, shapes, f"The map of {brief.engagement.scenario.name}")
