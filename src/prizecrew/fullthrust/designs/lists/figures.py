"""The points, masses and numbers of ships that a list states, held against the ships that were read."""

import re
from typing import NamedTuple

from prizecrew.fullthrust.designs.design import Design
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.fullthrust.designs.legality import known_cost
from prizecrew.fullthrust.designs.lists.tokens import Token

# Below the price of any published ship, so a bare number this small cannot be points.
FEWEST_POINTS = 20


class Measures(NamedTuple):
    ships: int = 0
    mass: int = 0
    points: int = 0
    fleet_points: int = 0
    cpv: int = 0
    fleet_cpv: int = 0
    simple_cpv: int = 0

    @classmethod
    def of(cls, design: Design, kinds: Kinds) -> "Measures":
        cost = known_cost(design, kinds)
        return cls(1, design.mass, cost.points, cost.fleet_points, cost.cpv, cost.fleet_cpv, cost.simple_cpv)

    def plus(self, other: "Measures", times: int = 1) -> "Measures":
        return Measures(*(ours + times * theirs for ours, theirs in zip(self, other, strict=True)))

    def readings(self, unit: str) -> tuple[int, ...]:
        """What a figure in that unit may be, the usual one first. Players price with and without fighters."""
        points, cpv = (self.fleet_points, self.points), (self.fleet_cpv, self.cpv, self.simple_cpv)
        units = {"ships": (self.ships,), "mass": (self.mass,), "points": points + cpv, "CPV": cpv}
        return units.get(unit, (*points, *cpv, self.mass, self.ships))

    def misses(self, figure: "Figure") -> int:
        """How far it is from the nearest reading."""
        return min(abs(figure.number - each) for each in self.readings(figure.unit))

    def stated(self, unit: str) -> str:
        if unit == "points" and self.points != self.fleet_points:
            return f"{self.fleet_points:,} points, or {self.points:,} without fighters"
        if not unit:
            return f"{self.stated('ships')} and {self.stated('points')}"
        return "1 ship" if (unit, self.ships) == ("ships", 1) else f"{self.readings(unit)[0]:,} {unit}"


class Figure(NamedTuple):
    """`unit` is "" for a bare number."""

    text: str
    number: int
    unit: str = ""
    each: bool = False

    @classmethod
    def of(cls, token: Token) -> "Figure":
        text = token.text
        unit = unit_of(text) or ("points" if token.kind == "figure" else "")
        return cls(text, token.number, unit, bool(re.search(r"@|ea\b|each|apiece", text, re.IGNORECASE)))


def unit_of(text: str) -> str:
    units = {"mass": "mass|tmf", "CPV": "cpv", "points": "point|pts?\\b|npv|cost|price|value", "ships": "ship|hulls"}
    return next((unit for unit, words in units.items() if re.search(words, text, re.IGNORECASE)), "")
