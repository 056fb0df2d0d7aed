"""The best ships for a price, against an enemy or in a scenario."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from prizecrew.api import lookup
from prizecrew.api.arenas import arena
from prizecrew.api.battles import scenario as find_scenario
from prizecrew.api.lab_options import LabOptions, require_known, workers_for
from prizecrew.api.matchups import COARSEST, seed_for
from prizecrew.api.results import Result, typical_battles
from prizecrew.errors import whole
from prizecrew.formats.files import lettered, require_writable, save
from prizecrew.formats.ships import ship_toml
from prizecrew.formats.wants import ItemsLike, build_in, carried, left_out
from prizecrew.fullthrust.designs.catalogue import find_faction
from prizecrew.fullthrust.designs.kinds import Kinds
from prizecrew.lab.designing.drafting import require_possible
from prizecrew.lab.designing.search import Findings, Search
from prizecrew.lab.designing.wants import MOST_THRUST, Style, Wants
from prizecrew.lab.intervals import battles_for, precision
from prizecrew.lab.workers import unheard
from prizecrew.views.lab import ship_search as view

if TYPE_CHECKING:
    from prizecrew.views.lab.replay import Replay

MOST_POINTS = 3000
DESIGNS, MOST_DESIGNS = 3, 8
WITHIN, FINEST = 0.02, 0.001
LEAST_BATTLES, MOST_BATTLES = 1000, 20_000_000


class ShipSearch(Findings, Result):
    _view = view

    def _replays(self) -> "list[Replay]":
        best = self.designs[0]
        return typical_battles(partial(self.arena.battle, best.entry), best.totals, side=best.side)

    def to_json(self) -> dict[str, Any]:
        found = super().to_json()
        for shown, finalist in zip(found["designs"] + found["catalogue"], self.designs + self.catalogue, strict=True):
            shown["ship"] = ship_toml(finalist.design, self.wants.kinds)
        return found

    def save(self, name: str | Path, *, overwrite: bool = False) -> list[Path]:
        """Write a ship file for each design: NAME-a.toml, NAME-b.toml and so on."""
        paths = ship_files(name, len(self.designs))
        require_writable(*paths, overwrite=overwrite)
        for path, found in zip(paths, self.designs, strict=True):
            save(path, ship_toml(found.design, self.wants.kinds), overwrite=overwrite)
        return paths


def ship_files(name: str | Path, designs: int) -> list[Path]:
    return lettered(name, "design", _designs(designs))


def _designs(count: int) -> int:
    return whole("the number of designs", count, 1, MOST_DESIGNS)


def wanted(
    kinds: Kinds, points: int, carry: ItemsLike, without: ItemsLike, thrust: int | None, navy: str | None
) -> Wants:
    whole("a design's points", points, 1, MOST_POINTS)
    style = Style() if navy is None else Style.of(find_faction(navy), points, kinds)
    least_thrust = None if thrust is None else whole("the least thrust", thrust, 0, MOST_THRUST)
    carry = carry if isinstance(carry, str) else list(carry)
    wants = Wants(points, kinds, carried(carry, kinds), left_out(without, kinds), least_thrust, style, build_in(carry))
    require_possible(wants)
    return wants


def ship_search(
    points: int,
    against: lookup.FleetLike | None = None,
    *,
    carry: ItemsLike = (),
    without: ItemsLike = (),
    thrust: int | None = None,
    navy: str | None = None,
    beside: lookup.FleetLike | None = None,
    copies: int | None = None,
    side: int = 1,
    redraw: bool = False,
    designs: int = DESIGNS,
    **given: Unpack[LabOptions],
) -> ShipSearch:
    """A few unlike legal designs of at most `points`, best first, with their scores in fresh battles.

    `against` is a fleet, or navies ("nac, kv"); without it, the scenario's enemy or else six navies. A design must
    `carry` some systems ("emp, 2 pds"), go `without` others, have at least this `thrust`, and keep to a `navy`'s style.
    It fights on the first or second `side`, `beside` any other ships, in the numbers that make the points even unless
    `copies` is given. `battles` is how many to search with, and `within` the precision of the scores, 2% unless given.
    The other arguments are those of `playtest`.
    """
    require_known("ship_search", given)
    seed, within, battles = seed_for(given.get("seed")), given.get("within"), given.get("battles")
    kinds = lookup.rules(given.get("options")).over(find_scenario(given.get("scenario")).options).kinds
    wants = wanted(kinds, points, carry, without, thrust, navy)
    field = arena(wants, against, beside, copies, whole("the side", side, 1, 2) - 1, redraw, seed, given)
    confirming = battles_for(precision(WITHIN if within is None else within, FINEST, COARSEST))
    if battles is not None:
        whole("the number of battles", battles, LEAST_BATTLES, MOST_BATTLES)
    search = Search(wants, field, _designs(designs), battles, seed)
    with workers_for(given) as crew:
        return ShipSearch(**vars(search.run(crew, given.get("progress") or unheard, confirming)))
