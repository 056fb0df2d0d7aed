"""Players' own ships: check and price them, start and refit them, and write them out."""

import json
from collections import Counter
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from prizecrew.api import lookup
from prizecrew.errors import IllegalError, InputError, unknown
from prizecrew.formats.files import save
from prizecrew.formats.notices import Notify, warn
from prizecrew.formats.ships import fleet_toml, ship_toml
from prizecrew.fullthrust.designs import legality
from prizecrew.fullthrust.designs.construction import Cost
from prizecrew.fullthrust.designs.design import Design, Fleet
from prizecrew.fullthrust.designs.notation import find_kind, plain
from prizecrew.fullthrust.designs.refit import refit_fleet
from prizecrew.fullthrust.options import Options
from prizecrew.views.designs import Row, bill, columns, title

FORMATS = ("toml", "ftlibship", "link")


@dataclass(frozen=True)
class Survey:
    """One design, priced and held against the construction rules."""

    design: Design
    count: int
    cost: Cost
    errors: list[str]
    warnings: list[str]


@dataclass(frozen=True)
class Check:
    """For a fleet, each figure is the total. `mass` is what the parts use; `points` and `cpv` leave out fighters."""

    fleet: Fleet
    surveys: tuple[Survey, ...]
    options: Options

    def _total(self, figure: str) -> int:
        return sum(getattr(survey.cost, figure) * survey.count for survey in self.surveys)

    def _remarks(self, sort: str) -> list[str]:
        named = len(self.fleet) > 1
        return [
            f"{each.design.name}: {text}" if named else text for each in self.surveys for text in getattr(each, sort)
        ]

    @property
    def mass(self) -> int:
        return self._total("mass")

    @property
    def points(self) -> int:
        return self._total("points")

    @property
    def fleet_points(self) -> int:
        return self._total("fleet_points")

    @property
    def cpv(self) -> int:
        return self._total("cpv")

    @property
    def errors(self) -> list[str]:
        return self._remarks("errors")

    @property
    def warnings(self) -> list[str]:
        return self._remarks("warnings")

    def to_json(self) -> dict[str, Any]:
        designs = [
            {"name": each.design.name, "count": each.count, "total_mass": each.design.mass, **asdict(each.cost)}
            for each in self.surveys
        ]
        return {
            "name": self.fleet.title if len(self.fleet) > 1 else self.fleet.designs[0].name,
            **{figure: self._total(figure) for figure in ("mass", "points", "cpv", "fighter_points", "fighter_cpv")},
            "errors": self.errors,
            "warnings": self.warnings,
            "designs": designs,
            "options": self.options.changes(),
        }

    def __str__(self) -> str:
        if len(self.fleet) == 1:
            heading, table = title(self.surveys[0].design), bill(self.surveys[0].cost)
        else:
            heading, table = f"{self.fleet.title}: {self.fleet}", self._roster()
        remarks = [f"error: {each}" for each in self.errors] + [f"warning: {each}" for each in self.warnings]
        verdict = f"Not legal: {len(self.errors)} to put right." if self.errors else "Legal."
        options = [f"Options: {self.options}"] if self.options.changes() else []
        return "\n".join([heading, *(f"  {line}" for line in table), "", *options, *remarks, verdict])

    __repr__ = __str__

    def _roster(self) -> list[str]:
        figures = ("mass", "points", "fighter_points", "cpv")
        rows: list[Row] = [("ships", "class", "mass", "points", "fighters", "CPV")]
        for each in self.surveys:
            rows.append(
                (each.count, each.design.name, *(each.count * getattr(each.cost, key) or "" for key in figures))
            )
        rows.append((len(self.fleet), "total", *(self._total(key) or "" for key in figures)))
        if self._total("fighter_points"):
            rows.append(("", "with fighters", "", self.fleet_points, "", self._total("fleet_cpv")))
        return columns(rows)


def check(ships: lookup.FleetLike, options: lookup.OptionsLike = None) -> Check:
    """Price a ship part by part, or a fleet class by class, and name every construction rule that is broken."""
    rules = lookup.rules(options)
    fleet, kinds = lookup.fleet(ships, rules, check=False), rules.kinds
    surveys = (
        Survey(
            each, count, legality.known_cost(each, kinds), legality.faults(each, kinds), legality.warnings(each, kinds)
        )
        for each, count in Counter(fleet.designs).items()
    )
    return Check(fleet, tuple(surveys), rules)


def new_ship(model: lookup.ShipLike, name: str | None = None, options: lookup.OptionsLike = None) -> Design:
    """A copy to make one's own, which no longer claims to be the published design."""
    design = lookup.ship(model, options, check=False)
    return replace(design, name=name or f"{design.name[:70]} variant", id="", source="")


def refit(
    ships: lookup.FleetLike, old: str = "emp_battery", new: str = "beam", options: lookup.OptionsLike = None
) -> Fleet:
    """Swap every `old` system for `new`, of the same class and arcs or else the same mass."""
    rules = lookup.rules(options)
    fleet = lookup.fleet(ships, rules)
    refitted = refit_fleet(fleet, old, new, rules.kinds)
    if refitted == fleet and find_kind(old, rules.kinds) != find_kind(new, rules.kinds):
        raise IllegalError(f"there is no {find_kind(old, rules.kinds).label} to swap on {fleet}")
    return lookup.fleet(refitted, rules)


def export(
    ships: lookup.FleetLike, to: str = "toml", options: lookup.OptionsLike = None, *, notify: Notify = warn
) -> str:
    """As the text of a file of ours, of ftLibShip's JSON, or of a share link for each ship.

    `notify` is told of each thing that ftLibShip will read, price or judge otherwise.
    """
    to, rules = format_named(to), lookup.rules(options)
    fleet = lookup.fleet(ships, rules, check=to != "toml")
    alone = len(fleet) == 1 and not fleet.name
    if to == "toml":
        alone = alone and not fleet.ships[0].name
        return ship_toml(fleet.designs[0], rules.kinds) if alone else fleet_toml(fleet, rules.kinds)
    from prizecrew.formats.ftlibship.links import write_link
    from prizecrew.formats.ftlibship.write import write_fleet

    data = write_fleet(fleet, rules.kinds, notify)
    if to == "link":
        return "".join(write_link(ship) + "\n" for ship in data["ships"])
    return json.dumps(data["ships"][0] if alone else data, indent=2, ensure_ascii=False) + "\n"


def format_named(name: str) -> str:
    if plain(name) not in FORMATS:
        raise unknown("format", name, FORMATS)
    return plain(name)


def format_of(path: str | Path) -> str | None:
    return {".toml": "toml", ".json": "ftlibship"}.get(Path(path).suffix.casefold())


def save_ships(
    ships: lookup.FleetLike,
    path: str | Path,
    to: str | None = None,
    options: lookup.OptionsLike = None,
    *,
    overwrite: bool = False,
    notify: Notify = warn,
) -> None:
    """Write a ship or fleet to a file: ftLibShip's JSON if its name ends in .json, and otherwise our TOML."""
    text = export(ships, to or format_of(path) or "toml", options, notify=notify)
    if to and format_of(path) not in (None, plain(to)):
        raise InputError(f"{path}: a file of that name would be read as {format_of(path)}, not as {to}")
    save(path, text, overwrite=overwrite)
