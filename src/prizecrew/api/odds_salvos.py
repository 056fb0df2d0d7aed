"""Exact odds of salvo missiles against a ship's point defence."""

from dataclasses import dataclass
from typing import Any

from prizecrew.api import lookup
from prizecrew.api.fire import DamageLike
from prizecrew.api.odds import Each, muster
from prizecrew.errors import AmbiguousError, IllegalError, whole
from prizecrew.fullthrust.captains.defence import MEAN_KILLS
from prizecrew.fullthrust.odds.outcome import Odds, Spread, mean
from prizecrew.fullthrust.odds.salvos import salvos_ready, strike_odds
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.referee import named_systems
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import NO_DEFENCE, PDS
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.systems.point_defence import can_defend
from prizecrew.views import odds as view
from prizecrew.views.inert import inert_aboard
from prizecrew.views.words import count

MAX_SALVOS = 60
MAX_ESCORT_PDS = 200


@dataclass(frozen=True, repr=False)
class SalvoOdds(Odds):
    """`missile_hits` is over all the salvos, and `defence` names what fires at each."""

    missile_hits: Spread
    defence: tuple[tuple[str, ...], ...]
    attackers: tuple[Ship, ...]
    target: Ship
    options: Options

    @property
    def warnings(self) -> list[str]:
        """What the ships carry that has no effect in play."""
        return inert_aboard([*self.attackers, self.target], self.options.kinds)

    @property
    def mean_missile_hits(self) -> float:
        return mean(self.missile_hits)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "missile_hits": list(self.missile_hits),
            "mean_missile_hits": self.mean_missile_hits,
            "defence": [list(weapons) for weapons in self.defence],
            "target": self.target.name,
            "options": self.options.changes(),
            "warnings": self.warnings,
        }

    def __repr__(self) -> str:
        report = view.salvo_report(self.target, self.defence, self.missile_hits, self, self.options)
        return view.warned(report, self.warnings)


def salvo_odds(
    attacker: lookup.FleetLike,
    target: lookup.ShipLike,
    *,
    salvos: int | None = None,
    defence: Each[str] | None = None,
    escort_pds: int = 0,
    attacker_damage: Each[DamageLike] = None,
    target_damage: DamageLike = None,
    options: lookup.OptionsLike = None,
) -> SalvoOdds:
    """Salvos that have all found the target: one from each loaded launcher, or the number given.

    All the target's point defence is dealt out evenly among them, or only the `defence` named ("2 pds", or "none"). A
    list names the weapons for each salvo. `escort_pds` are lent through other ships' ADFCs (PD-4).
    """
    rules = lookup.rules(options)
    battle = muster(attacker, target, attacker_damage, target_damage, rules)
    *ships, victim = battle.ships
    ready = sum(salvos_ready(battle, ship) for ship in ships)
    if not ready:
        raise IllegalError(f"{view.names(ships)} has no salvo to launch, or no fire control to launch it (SM-1, FC-6)")
    number = whole("the number of salvos", ready if salvos is None else salvos, 1, MAX_SALVOS)
    if number > ready:
        raise IllegalError(f"{view.names(ships)} can launch {count(ready, 'salvo')} in a turn, not {number} (SM-1)")
    shares = _share_out(battle, victim, defence, number)
    rows = [[weapon.mount.defence for weapon in share] for share in shares]
    labels = [[view.sort_of(weapon) for weapon in share] for share in shares]
    for _ in range(whole("the number of escort PDS", escort_pds, 0, MAX_ESCORT_PDS)):
        weakest = _weakest(rows)
        rows[weakest].append(PDS)
        labels[weakest].append("escort PDS")
    hits, odds = strike_odds(battle, victim, rows)
    firing = tuple(map(tuple, labels))
    return SalvoOdds(
        **vars(odds), missile_hits=hits, defence=firing, attackers=tuple(ships), target=victim, options=rules
    )


def _weakest(rows: list[list[int]]) -> int:
    return min(range(len(rows)), key=lambda salvo: sum(MEAN_KILLS[row] for row in rows[salvo]))


def _share_out(battle: Battle, ship: Ship, defence: Each[str] | None, salvos: int) -> list[list[System]]:
    if defence is not None and not isinstance(defence, str):
        if len(defence) != salvos:
            raise AmbiguousError(f"name one defence for all the salvos, or a list of {salvos}, not of {len(defence)}")
        return [_commit(battle, ship, names) for names in defence]
    shares: list[list[System]] = [[] for _ in range(salvos)]
    for weapon in sorted(_commit(battle, ship, defence), key=lambda weapon: -MEAN_KILLS[weapon.mount.defence]):
        shares[_weakest([[each.mount.defence for each in share] for share in shares])].append(weapon)
    return shares


def _commit(battle: Battle, ship: Ship, names: str | None) -> list[System]:
    """Mark weapons as fired, so that none fires twice and a spent one makes no threshold check (GEN-6, THR-3)."""

    def take(weapons: list[System], wanted: int) -> list[System]:
        able = [each for each in weapons if each.mount.defence != NO_DEFENCE and can_defend(battle, ship, each, ship)]
        for weapon in able[: wanted or None]:
            weapon.use(battle.turn)
        return able[: wanted or None]

    if names is None:
        return take(ship.systems, 0)
    if names.strip().casefold() == "none":
        return []
    chosen = []
    for wanted, named in named_systems(battle, ship, names):
        taken = take(named, wanted)
        if len(taken) < max(wanted, 1):
            have = f"{f'only {len(taken)}' if taken else 'no'} {named[0].mount.slot.kind.label}"
            raise IllegalError(f"{ship.name} has {have} free to fire at missiles (PD-2, PD-3)")
        chosen += taken
    return chosen
