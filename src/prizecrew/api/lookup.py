"""Turn whatever a user gives for a ship, a fleet or the rules into the real thing."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from prizecrew.fullthrust.designs.catalogue import find_design
from prizecrew.fullthrust.designs.design import Design, Fleet
from prizecrew.fullthrust.options import DEFAULTS, Options

ShipLike = Design | str | Path
FleetLike = Fleet | Design | str | Path | Iterable[Design | str]
OptionsLike = Options | Mapping[str, Any] | str | Path | None


def rules(options: OptionsLike = None) -> Options:
    if options is None or isinstance(options, Options):
        return options or DEFAULTS
    return Options.parse([str(options)] if isinstance(options, str | Path) else options)


def ship(given: ShipLike, options: OptionsLike = None) -> Design:
    return given if isinstance(given, Design) else find_design(str(given))


def fleet(given: FleetLike, options: OptionsLike = None) -> Fleet:
    if isinstance(given, Fleet):
        return given
    if isinstance(given, Design):
        return Fleet.of(given)
    if isinstance(given, str | Path):
        entries = re.findall(r"\s*(\d*)\s*([^,]+)", str(given))
        return Fleet.of(*(find_design(name) for count, name in entries for _ in range(int(count or 1))))
    return Fleet.of(*(ship(each, options) for each in given))
