"""A scenario in plain words, with measurements that a table can be set up from."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from prizecrew.fullthrust.designs.construction import fleet_points
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.movement.deployment import TOW_LINE
from prizecrew.fullthrust.options import value_label
from prizecrew.fullthrust.scenario import Span, Squadron
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.terrain import SORTS, Feature
from prizecrew.views.results import how_to_win
from prizecrew.views.situation import arrival_words, feature_words
from prizecrew.views.words import capital, count, series

Point = tuple[float, float]
# A label and what is said of it.
Item = tuple[str, str]

PLAYERS_CHOICE = "Ships of the player's choice"
KINDS = {"asteroid": "asteroid", "planet": "planet", "field": "asteroid field", "dust": "dust cloud"}
STATIONS = "A station writes no movement orders, may fire aft, and cannot be towed (BASE-2)."
# On a table with no edges, the map reaches this far beyond whatever starts outside it.
ROOM = 6


def mu(distance: float) -> str:
    """To the nearest half."""
    return f"{round(2 * distance) / 2:zg}"


def _between(span: Span, origin: float = 0) -> str:
    return " to ".join(dict.fromkeys(mu(end - origin) for end in span))


@dataclass(frozen=True)
class Force:
    """A group as it stands. Its `label` is such as A1. An `open` one's ships only stand in for the player's own."""

    side: int
    label: str
    group: Squadron
    ships: list[Ship]
    fleet: str
    points: int
    open: bool

    @property
    def fixed(self) -> bool:
        return not self.group.drifts and all(ship.blueprint.station for ship in self.ships)


@dataclass(frozen=True)
class Brief:
    """The `seed` scatters the terrain, as it would for the first battle of that seed."""

    engagement: Engagement
    seed: int
    open_sides: tuple[bool, bool] = (False, False)

    @cached_property
    def battle(self) -> Battle:
        return self.engagement.start(self.seed, 0, [Captain(), Captain()])

    @cached_property
    def forces(self) -> list[Force]:
        found, kinds = [], self.engagement.rules.kinds
        for side, role in zip(self.battle.sides, self.engagement.scenario.sides, strict=True):
            for number, (group, fleet) in enumerate(zip(role.groups, self.engagement.groups[side.index], strict=True)):
                ships = [ship for ship in side.ships if self.battle.terms.posts[ship.index].number == number]
                is_open, label = self.open_sides[side.index] and not number, f"{'AB'[side.index]}{number + 1}"
                listed = (PLAYERS_CHOICE, 0) if is_open else (str(fleet), fleet_points(fleet, kinds))
                found.append(Force(side.index, label, group, ships, *listed, is_open))
        return found

    @cached_property
    def places(self) -> dict[Point, str]:
        """The points that objectives name, each with its label."""
        aims = (objective.place for role in self.engagement.scenario.sides for objective in role.objectives)
        points = dict.fromkeys(place for place in aims if not isinstance(place, str))
        return {point: f"P{number}" for number, point in enumerate(points, 1)}

    def zone(self, force: Force) -> tuple[Span, Span]:
        if force.group.towed_by:
            return (force.ships[0].x,) * 2, (force.ships[0].y,) * 2
        return force.group.zone(self.engagement.scenario.table)

    @cached_property
    def bounds(self) -> tuple[Span, Span]:
        """The table; or where it has no edges, enough to hold all that is on it."""
        half = [size / 2 for size in self.engagement.scenario.table]
        points = [*self.places, *((it.x, it.y) for it in self.battle.terrain)]
        points += [corner for force in self.forces for corner in zip(*self.zone(force), strict=True)]

        def reach(axis: int, way: int) -> float:
            beyond = max(way * point[axis] for point in points) - half[axis] if self.battle.rules.floating else 0
            return way * (half[axis] + (ROOM * math.ceil(beyond / ROOM) + ROOM if beyond > 0 else 0))

        return (reach(0, -1), reach(0, 1)), (reach(1, -1), reach(1, 1))

    def where(self, x: Span, y: Span) -> str:
        return f"{_between(x, self.bounds[0][0])} east, {_between(y, self.bounds[1][0])} north"

    @property
    def scattered(self) -> bool:
        """Whether the seed matters."""
        spans = (span for each in self.engagement.scenario.terrain for span in (each.x, each.y, each.across))
        return any(not span or span[0] != span[1] for span in spans)

    @property
    def table(self) -> str:
        (west, east), (south, north) = self.bounds
        edges = " It has no edges: slide everything along as needed."
        told = f"The table is {east - west:g} by {north - south:g} mu.{edges if self.battle.rules.floating else ''}"
        told += " Places are measured in mu from its south-west corner. Course 12 is north, and course 3 east."
        return told + (f" The terrain is as seed {self.seed} scatters it." if self.scattered else "")

    @property
    def how_to_win(self) -> str:
        told = how_to_win(self.engagement)
        for (x, y), label in self.places.items():
            told = told.replace(f" of ({x:g}, {y:g})", f" of {label}")
        return told

    def side_title(self, side: int) -> str:
        points = sum(force.points for force in self.forces if force.side == side)
        return self.engagement.side_names[side] + ("" if self.open_sides[side] else f", {points:,} points")

    def side_items(self, side: int) -> list[Item]:
        items = [(force.label, " ".join(self._told(force))) for force in self.forces if force.side == side]
        if (line := self.engagement.scenario.sides[side].jump_line) is not None:
            items.append(("FTL", f"No ship may jump before it reaches the line {mu(line - self.bounds[0][0])} east."))
        return items

    def _told(self, force: Force) -> Iterator[str]:
        group = force.group
        yield (
            f"{group.group}: " * bool(group.group)
            + force.fleet
            + ("." if force.open else f" ({force.points:,} points).")
        )
        yield self._start(force)
        if group.wild_entry and group.arrives_in_turn and not group.edge:
            yield "An FTL distance roll of 6 becomes 6 x D6."
        if group.spin:
            way = "starboard" if group.spin > 0 else "port"
            yield f"It spins {count(abs(group.spin), 'point')} to {way} each turn."
        if group.damage:
            lost = (
                f"{name or ('each' if force.ships[1:] else force.ships[0].name)}, {words}"
                for name, words in group.damage
            )
            yield f"Damage at the start: {'; '.join(lost)}."
        if not group.repairs:
            yield "It has no damage control."
        if group.movement:
            yield f"Movement: {value_label('movement', group.movement)}."

    def _start(self, force: Force) -> str:
        group = force.group
        if group.towed_by:
            return f"It starts under tow, {TOW_LINE:g} mu astern of {group.towed_by}."
        where, arrival = self.where(*self.zone(force)), arrival_words(group)
        where = f"{'in the zone' if ' to ' in where else 'at'} {where}"
        line = f", in line {group.formation} up to {group.spacing:g} mu apart" if force.ships[1:] else ""
        if force.fixed:
            return f"Fixed {where}, facing {group.course}{line}."
        course = f"course {group.course}" + (f" give or take {group.course_spread}" if group.course_spread else "")
        way = f"on {course} at velocity {_between(group.velocity)}" if any(group.velocity) else f"at rest on {course}"
        return f"It {arrival + ',' if arrival else 'starts'} {where}, {way}{line}."

    def feature_item(self, number: int, feature: Feature) -> Item:
        kind, about = KINDS[SORTS[feature.sort]], feature_words(self.battle, feature)["about"].partition(" across")[2]
        name = feature.name if kind in feature.name.casefold() else f"{feature.name} ({kind})"
        where = self.where((feature.x, feature.x), (feature.y, feature.y))
        return str(number), f"{name}: {where}; {mu(2 * feature.radius)} across{about}."

    @property
    def terrain_items(self) -> list[Item]:
        features = [self.feature_item(*each) for each in enumerate(self.battle.terrain, 1)]
        return features + [(label, f"{self.where((x, x), (y, y))}.") for (x, y), label in self.places.items()]

    @property
    def rules(self) -> list[Item]:
        """Those of its terrain and stations, in short."""
        kinds: dict[str, dict[str, None]] = {}
        for feature in self.battle.terrain:
            told = " ".join(f"{words[:-1]} ({rule})." for rule, words in feature_words(self.battle, feature)["rules"])
            kind = "drifting " * (feature.moves and feature.solid) + KINDS[SORTS[feature.sort]]
            kinds.setdefault(told, {})[f"{kind}s"] = None
        items = [(capital(series(names)), told) for told, names in kinds.items()]
        return items + [("Stations", STATIONS)] * any(ship.blueprint.station for ship in self.battle.ships)

    @property
    def options(self) -> str:
        return self.engagement.rules.in_words() or "The usual rules."

    @property
    def terrain_summary(self) -> str:
        kinds = sorted(KINDS[SORTS[feature.sort]] for feature in self.battle.terrain)
        return series(count(len(list(alike)), kind) for kind, alike in groupby(kinds))

    @property
    def sections(self) -> list[tuple[str, list[Item]]]:
        """All but its name and its story. An item with no label is a paragraph."""
        sections = [
            ("To win", [("", self.how_to_win)]),
            *((self.side_title(side), self.side_items(side)) for side in (0, 1)),
            ("The table", [("", self.table), *self.terrain_items]),
            ("Rules", [*self.rules, ("Options", self.options)]),
        ]
        return [section for section in sections if section[1]]
