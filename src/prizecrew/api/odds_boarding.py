"""Exact odds of a boarding action."""

from dataclasses import dataclass, field
from typing import Any

from prizecrew.api import lookup
from prizecrew.api.fire import DamageLike
from prizecrew.api.odds import Each, muster
from prizecrew.errors import AmbiguousError, IllegalError
from prizecrew.fullthrust.odds import boarding
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.systems.boarding import attack_factors, defence_factors
from prizecrew.views import odds as view
from prizecrew.views.inert import inert_aboard


@dataclass(frozen=True, repr=False)
class BoardingOdds(boarding.BoardingOdds):
    boarders: str
    target: str
    options: Options
    warnings: list[str] = field(default_factory=list, hash=False)
    # LATE-16: the parties among each side's factors.
    marines: tuple[int, int] = (0, 0)

    def to_json(self) -> dict[str, Any]:
        figures = ("attackers", "defenders", "captured", "repelled", "warnings")
        return {name: getattr(self, name) for name in figures} | {
            "boarders_left": list(self.boarders_left),
            "options": self.options.changes(),
        }

    def __repr__(self) -> str:
        report = view.boarding_report(self.boarders, self.target, self, self.marines, self.options)
        return view.warned(report, self.warnings)


def boarding_odds(
    attacker: lookup.FleetLike | int,
    target: lookup.ShipLike | int,
    *,
    attacker_damage: Each[DamageLike] = None,
    target_damage: DamageLike = None,
    options: lookup.OptionsLike = None,
) -> BoardingOdds:
    """Between ships, of which several attackers pool their factors (BOARD-5), or between two numbers of factors."""
    rules = lookup.rules(options)
    if isinstance(attacker, int) and isinstance(target, int):
        if attacker_damage or target_damage:
            raise AmbiguousError("damage is marked on ships; give ships, or the factors that are left")
        return BoardingOdds(**vars(boarding.boarding_odds(attacker, target)), boarders="", target="", options=rules)
    if isinstance(attacker, int) or isinstance(target, int):
        raise AmbiguousError("give both sides as ships, or both as numbers of boarding factors")
    battle = muster(attacker, target, attacker_damage, target_damage, rules)
    *ships, victim = battle.ships
    for ship in ships:
        if not ship.may_attack:
            raise IllegalError(f"{ship.name} cannot board: it is out of control (BOARD-5)")
    attackers = sum(attack_factors(battle.rules, ship) for ship in ships)
    if not attackers:
        raise IllegalError(f"{view.names(ships)} has no boarding factors, so cannot board (BOARD-3)")
    odds = boarding.boarding_odds(attackers, defence_factors(battle.rules, victim))
    warnings = inert_aboard(battle.ships, rules.kinds)
    marines = sum(ship.marines for ship in ships), victim.marines
    return BoardingOdds(
        **vars(odds), boarders=view.names(ships), target=victim.name, options=rules, warnings=warnings, marines=marines
    )
