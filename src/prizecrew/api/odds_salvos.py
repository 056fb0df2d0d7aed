"""Exact odds of salvos, missiles and plasma bolts against a ship's point defence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from prizecrew.api import lookup
from prizecrew.api.fire import DamageLike
from prizecrew.api.odds import Each, Names, muster, names_each
from prizecrew.errors import AmbiguousError, IllegalError, MalformedError, quoted, whole
from prizecrew.fullthrust.designs.arcs import parse_arc
from prizecrew.fullthrust.odds.outcome import Odds, Spread, mean
from prizecrew.fullthrust.odds.salvos import defence_kills, strike_odds
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.referee import named_systems, one_system, place
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import FIRE_CONTROL, NO_SALVO, PDS
from prizecrew.fullthrust.state.craft import Salvo
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.systems.fire_control import can_be_picked
from prizecrew.fullthrust.systems.missiles import launch, loaded
from prizecrew.fullthrust.systems.point_defence import defence_dice, ward
from prizecrew.fullthrust.systems.reach import HOMING_RANGE
from prizecrew.views import odds as view
from prizecrew.views.inert import inert_aboard

MAX_SALVOS = 60
MAX_ESCORT_PDS = 200
# The attackers are clear of any blast.
STAND_OFF = 18


@dataclass(frozen=True, repr=False)
class SalvoOdds(Odds):
    """`missile_hits` is over all that is `launched`, and `defence` names what rolls each die at each of those."""

    missile_hits: Spread
    defence: tuple[tuple[str, ...], ...]
    attackers: tuple[Ship, ...]
    target: Ship
    options: Options
    launched: tuple[Salvo, ...]
    from_arc: str
    dust: bool = False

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
            "launched": [salvo.munition.noun for salvo in self.launched],
            "from_arc": self.from_arc,
            "dust": self.dust,
            "target": self.target.name,
            "options": self.options.changes(),
            "warnings": self.warnings,
        }

    def __repr__(self) -> str:
        threats = list(zip(self.launched, self.defence, strict=True))
        report = view.salvo_report(
            self.target, threats, self.from_arc, self.missile_hits, self, self.options, self.dust
        )
        return view.warned(report, self.warnings)


def salvo_odds(
    attacker: lookup.FleetLike,
    target: lookup.ShipLike,
    *,
    salvos: int | None = None,
    weapons: Each[Names] = None,
    needle: str | None = None,
    defence: Each[str] | None = None,
    from_arc: str = "F",
    escort_pds: int = 0,
    attacker_damage: Each[DamageLike] = None,
    target_damage: DamageLike = None,
    shroud: bool = False,
    dust: bool = False,
    options: lookup.OptionsLike = None,
) -> SalvoOdds:
    """Salvos, missiles and bolts that have all found the target, and lie in its arc `from_arc`.

    There is one from each loaded launcher, or from the `weapons` named; `salvos` keeps the first so many. All the
    target's point defence is dealt out evenly among them, or only the `defence` named ("2 pds", or "none"). A list
    names the weapons for each. `escort_pds` are lent through other ships' ADFCs (PD-4). `dust` shields the target
    from plasma bolts (TER-8).
    """
    rules = lookup.rules(options)
    battle = muster(attacker, target, attacker_damage, target_damage, rules, shroud, bool(dust))
    *ships, victim = battle.ships
    for ship, names in zip(ships, names_each(weapons, len(ships), "weapons"), strict=True):
        place(victim, ship, STAND_OFF, "F")
        _launch(battle, ship, names)
    if not (ready := len(battle.salvos)):
        raise IllegalError(
            f"{view.names(ships)} has no salvo, missile or bolt to launch, or no fire control to launch it (SM-1, FC-6)"
        )
    number = whole("the number of salvos", ready if salvos is None else salvos, 1, MAX_SALVOS)
    if number > ready:
        raise IllegalError(f"{view.names(ships)} can launch {view.launched(battle.salvos)} in a turn, not {number}")
    guards = [Guard(battle, salvo) for salvo in battle.salvos[:number]]
    for guard in guards:
        place(victim, guard.threat, HOMING_RANGE, from_arc)
        guard.threat.target = victim.index
    if defence is None or isinstance(defence, str):
        _share_out(battle, victim, guards, defence)
    elif len(defence) == number:
        for guard, names in zip(guards, defence, strict=True):
            _share_out(battle, victim, [guard], names)
    else:
        raise AmbiguousError(f"name one defence for all the salvos, or a list of {number}, not of {len(defence)}")
    for _ in range(whole("the number of escort PDS", escort_pds, 0, MAX_ESCORT_PDS)):
        min(guards, key=Guard.strength).add(PDS, "escort PDS")
    launched = tuple(guard.threat for guard in guards)
    _name_system(battle, victim, launched, needle)
    hits, odds = strike_odds(battle, victim, [(guard.threat, guard.rows) for guard in guards])
    firing = tuple(tuple(guard.labels) for guard in guards)
    about: dict[str, Any] = {
        "attackers": tuple(ships),
        "target": victim,
        "options": rules,
        "from_arc": parse_arc(from_arc),
        "dust": bool(dust),
    }
    return SalvoOdds(**vars(odds) | about, missile_hits=hits, defence=firing, launched=launched)


class Guard:
    """The dice that are to be rolled at one threat."""

    def __init__(self, battle: Battle, threat: Salvo) -> None:
        self.rules, self.threat = battle.rules, threat
        self.rows: list[int] = []
        self.labels: list[str] = []
        self.kills = 0.0

    def worth(self, row: int) -> float:
        """The share of the threat that one die stops, on average."""
        return mean(tuple(defence_kills(self.rules, [row], self.threat))) / int(self.threat.count)

    def add(self, row: int, label: str) -> None:
        self.rows.append(row)
        self.labels.append(label)
        self.kills += self.worth(row)

    def strength(self) -> float:
        return round(self.kills, 9)


def _launch(battle: Battle, ship: Ship, names: Names) -> None:
    """SM-1, FC-6: one from each loaded launcher, as far as their magazines go round."""

    def each_of(launchers: list[System]) -> Iterator[Salvo]:
        for launcher, extended in product(launchers, (False, True)):
            if ship.may_fire and loaded(battle, ship, launcher, extended):
                launch(battle, ship, salvo := Salvo(launcher.mount.index, ship.x, ship.y, extended))
                yield salvo

    chosen = [(0, ship.systems)] if names is None else named_systems(battle, ship, names)
    if not chosen:
        raise MalformedError("name at least one launcher, such as 'salvo rack' or '2 heavy missile'")
    for wanted, named in chosen:
        ready = len(list(islice(each_of(named), wanted or None)))
        if names is not None and ready < max(wanted, 1):
            label = named[0].mount.slot.kind.label
            if named[0].mount.launches == NO_SALVO:
                raise IllegalError(f"{ship.name}'s {label} launches nothing")
            raise IllegalError(f"{ship.name} has {_only(ready)} {label} that can launch now (SM-1, FC-6)")


def _share_out(battle: Battle, ship: Ship, guards: list[Guard], names: str | None) -> None:
    """Each die goes to the threat that is least opposed, of those that it can harm, the best weapons first."""

    def open_to(weapon: System) -> list[Guard]:
        return [guard for guard in guards if weapon.mount.defence and ward(battle, ship, weapon, guard.threat, [])]

    if names is not None and names.strip().casefold() == "none":
        return
    chosen: dict[System, list[Guard]] = {}
    for wanted, named in [(0, ship.systems)] if names is None else named_systems(battle, ship, names):
        taken = [weapon for weapon in named if open_to(weapon)][: wanted or None]
        if names is not None and len(taken) < max(wanted, 1):
            threats = view.launched([guard.threat for guard in guards])
            why = ", as its shroud is up (PH-7)" if ship.shrouded else " from that arc (PD-2, PD-3, PHA-3, PHA-5)"
            label = named[0].mount.slot.kind.label
            raise IllegalError(f"{ship.name} has {_only(len(taken))} {label} free to fire at {threats}{why}")
        for weapon in taken:
            chosen[weapon] = open_to(weapon)
            # So that none fires twice, and a spent one makes no threshold check (GEN-6, THR-3).
            weapon.use(battle.turn)
    for weapon in sorted(chosen, key=lambda weapon: -guards[0].worth(weapon.mount.defence)):
        dice = defence_dice(battle, ship, weapon, ship)
        for _ in range(dice):
            min(chosen[weapon], key=Guard.strength).add(
                weapon.mount.defence, view.sort_of(weapon) + " die" * (dice > 1)
            )


def _only(number: int) -> str:
    return f"only {number}" if number else "no"


def _name_system(battle: Battle, target: Ship, launched: Sequence[Salvo], name: str | None) -> None:
    """SYS-6: all the needle warheads go for the one named, or else for a fire control."""
    if not isinstance(name, str | None):
        raise AmbiguousError("name one system for all the needle missiles")
    needles = [salvo for salvo in launched if salvo.munition.knocks_out_on]
    if name is None:
        ranks = [(not can_be_picked(each), each.out, each.mount.role != FIRE_CONTROL) for each in target.systems]
        system = target.systems[ranks.index(min(ranks))]
    elif not needles:
        raise IllegalError(f"no needle missile is launched to aim at {quoted(name)}")
    elif not can_be_picked(system := one_system(battle, target, name)):
        raise IllegalError(f"a needle missile cannot go for {target.name}'s {system.mount.label} (SYS-6)")
    for salvo in needles:
        salvo.pick = system.mount.index
