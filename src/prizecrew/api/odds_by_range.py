"""A ship's fire against range and arc."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from prizecrew.api import lookup
from prizecrew.api.fire import DamageLike
from prizecrew.api.odds import Each, Names, marks_of, muster, names_each, one_each, station
from prizecrew.errors import IllegalError, whole
from prizecrew.formats.files import require_writable, save
from prizecrew.fullthrust.designs.arcs import ARCS
from prizecrew.fullthrust.odds.barrage import band_ends
from prizecrew.fullthrust.odds.gunfire import odds_in_turn
from prizecrew.fullthrust.odds.outcome import Odds
from prizecrew.fullthrust.odds.placing import Placing
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.referee import bearing_on, has_needles, named_systems, take_aim
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.views import odds as view
from prizecrew.views.inert import inert_aboard

if TYPE_CHECKING:
    from prizecrew.views.charts import Figure

MAX_BANDS = 24


@dataclass(frozen=True, repr=False)
class RangeOdds:
    """`bands` are the ranges at which the fire changes; `arcs` has the odds out to each of them."""

    attackers: tuple[Ship, ...]
    target: Ship
    bands: tuple[float, ...]
    arcs: dict[str, tuple[Odds, ...]]
    options: Options
    placing: Placing
    # The attackers that fire through dust.
    dusty: tuple[Ship, ...] = ()

    @property
    def warnings(self) -> list[str]:
        """What the ships carry that has no effect in play."""
        return inert_aboard([*self.attackers, self.target], self.options.kinds)

    def chart(self, path: str | Path | None = None, *, overwrite: bool = False) -> "Figure":
        """The arcs as seen from above, saved if `path` (.png, .svg or .pdf) is given."""
        require_writable(path or None, overwrite=overwrite)
        from prizecrew.views import charts, odds_chart

        figure = odds_chart.arc_chart(
            self.attackers, self.target, self.bands, self.arcs, self.options, self.placing, self.dusty
        )
        if path:
            save(path, charts.render(figure, path), overwrite=overwrite)
        return figure

    def to_json(self) -> dict[str, Any]:
        return {
            "attackers": [ship.name for ship in self.attackers],
            "target": self.target.name,
            "dust": [ship in self.dusty for ship in self.attackers],
            "bands": list(self.bands),
            "arcs": {arc: [odds.figures() for odds in by_band] for arc, by_band in self.arcs.items()},
            "options": self.options.changes(),
            "warnings": self.warnings,
        }

    def __repr__(self) -> str:
        report = view.range_report(
            self.attackers, self.target, self.bands, self.arcs, self.options, self.placing, self.dusty
        )
        return view.warned(report, self.warnings)


def odds_by_range(
    attacker: lookup.FleetLike,
    target: lookup.ShipLike,
    *,
    weapons: Each[Names] = None,
    needle: Each[str | None] = None,
    tests: Names = None,
    attacker_damage: Each[DamageLike] = None,
    target_damage: DamageLike = None,
    shroud: bool = False,
    dust: Each[bool] = False,
    thrusting: Each[bool] = False,
    options: lookup.OptionsLike = None,
) -> RangeOdds:
    """`odds` in every arc and range band. Of the `weapons` named, each fires wherever it bears."""
    rules = lookup.rules(options)
    battle = muster(attacker, target, attacker_damage, target_damage, rules, shroud, dust)
    *ships, victim = battle.ships
    count = len(ships)
    needles, placing = marks_of(battle, needle, tests)
    if any(needles) and not any(map(has_needles, ships)):
        raise IllegalError(f"{view.names(ships)} has no needle beam to aim")
    for ship, thrusts in zip(ships, one_each(thrusting, count, "thrusting"), strict=True):
        ship.accelerated = int(thrusts)
    named = [
        _named(battle, ship, names) for ship, names in zip(ships, names_each(weapons, count, "weapons"), strict=True)
    ]
    bands = band_ends(weapon.mount for choices in named for _, choice in choices for weapon in choice)
    if not bands:
        raise IllegalError(f"{view.names(ships)} has no direct-fire weapon")
    whole("the number of different range bands", len(bands), 1, MAX_BANDS)
    # Arcs in which the same weapons bear have the same odds.
    known: dict[tuple[float, tuple[tuple[int, int], ...]], Odds] = {}

    def at(arc: str, distance: float) -> Odds:
        for ship, choices, pick in zip(ships, named, needles, strict=True):
            station(ship, victim, distance, arc)
            _aim(battle, ship, victim, choices, pick)
        key = distance, tuple((weapon.target, weapon.pick) for ship in ships for weapon in ship.weapons)
        if key not in known:
            known[key] = odds_in_turn(battle, ships, victim, placing)[-1]
        return known[key]

    arcs = {arc: tuple(at(arc, distance) for distance in bands) for arc in ARCS}
    dusty = tuple(ship for ship in ships if battle.reach.in_dust(battle, ship, victim))
    return RangeOdds(tuple(ships), victim, tuple(bands), arcs, rules, placing, dusty)


def _named(battle: Battle, ship: Ship, names: Names) -> list[tuple[int, list[System]]]:
    """How many are wanted (0 for all), and of which."""
    if names is None:
        return [(0, ship.weapons)]
    named = named_systems(battle, ship, names)
    for _, (first, *_) in named:
        if not first.mount.fires:
            raise IllegalError(f"{ship.name}'s {first.mount.label} is not a direct-fire weapon")
    return named


def _aim(battle: Battle, ship: Ship, target: Ship, named: list[tuple[int, list[System]]], needle: str | None) -> None:
    """The weapons that are not wanted here are set aside as having fired, and the referee aims the rest."""
    for weapon in ship.weapons:
        weapon.hold_fire()
        weapon.fired_in_turn = -1
    bearing, wanted = bearing_on(battle, ship, target), list[System]()
    for count, choice in named:
        able = [weapon for weapon in choice if weapon not in wanted and weapon in bearing]
        wanted += able[: count or None]
    for weapon in ship.weapons:
        if weapon not in wanted:
            weapon.fired_in_turn = battle.turn
    take_aim(battle, ship, target)
    if needle and any(each.target != NOBODY and each.mount.picks for each in ship.weapons):
        for weapon in ship.weapons:
            weapon.hold_fire()
        take_aim(battle, ship, target, needle=needle)
