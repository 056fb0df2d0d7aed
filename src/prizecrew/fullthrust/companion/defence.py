"""Point defence as the players share it out. Only they know ranges and bearings, so each offer says what it needs."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.captains.defence import share_out_defence
from prizecrew.fullthrust.companion.questions import Choice, Choices
from prizecrew.fullthrust.decisions.craft import Defend
from prizecrew.fullthrust.designs.arcs import ARCS, clockwise
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import Mount
from prizecrew.fullthrust.state.craft import Craft, craft_name
from prizecrew.fullthrust.state.geometry import mount_arc
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.point_defence import ADS_RANGE, COVER_RANGE, can_defend, check_defence
from prizecrew.fullthrust.systems.reach import Reach

HOLD, SAME = "hold", "same"
# From a ship to a friend.
Ranges = dict[tuple[Ship, Ship], float]


class _Certain(Reach):
    """Nothing is suggested that needs measuring."""

    def bears_on(self, ship: Ship, mount: Mount, threat: Craft) -> bool:
        return False

    def covers(self, ship: Ship, friend: Ship, limit: float) -> bool:
        return False


class _Aim(NamedTuple):
    """At a place in `battle.threats`, for the ship `attacked`."""

    place: int
    attacked: Ship
    name: str

    def label(self, ship: Ship, limit: float) -> str:
        cover = "" if self.attacked is ship else f", covering {self.attacked.name} within {limit:g} mu"
        return self.name + cover


def share_out(battle: Battle, side: int, ask: Callable[[Choices], dict[str, str]], ranges: Ranges) -> None:
    """Aim the side's weapons as it says, and put in `ranges` what it vouches for by doing so."""
    word, battle.reach = battle.reach, _Certain()
    share_out_defence(battle, side, measured=False)
    battle.reach = word
    decision = Defend(battle, side)
    offers = [(ship, weapon, aims) for ship, weapon in decision.weapons() if (aims := _aims(decision, ship, weapon))]
    rows = [_choices(battle, *offer) for offer in offers]
    # Saved games hold point defence under this name.
    said = ask(Choices("defence", decision.what, None, decision.rule, tuple(each for row in rows for each in row)))
    ranges |= {(ship, friend): inf for ship in battle.friends(side) for friend in battle.friends(side)}
    for (ship, weapon, aims), row in zip(offers, rows, strict=True):
        for aim in _take_aim(ship, weapon, [aims.get(said[choice.key]) for choice in row]):
            if aim.attacked is not ship:
                limit = _reach(weapon) if weapon.second_threat == NOBODY else COVER_RANGE
                ranges[ship, aim.attacked] = min(ranges[ship, aim.attacked], limit)
    # Now, so that a fault is put right at this question rather than met at the next.
    for ship in battle.friends(side):
        check_defence(battle, ship)
    ranges |= _nearer({pair: limit for pair, limit in ranges.items() if pair[0].side == side}, ask)


def _reach(weapon: System) -> float:
    return ADS_RANGE if weapon.mount.ads else COVER_RANGE


def _aims(decision: Defend, ship: Ship, weapon: System) -> dict[str, _Aim]:
    """By the answer that stands for each. A blast may have caught several friends, of which only some are near."""
    battle, aims = decision.battle, {}
    for place in decision.threats_for(ship, weapon):
        threat, name = battle.threats[place], craft_name(battle.threats[place])
        if threat.attacks(ship.index):
            aims[name] = _Aim(place, ship, name)
            continue
        wards = [each for each in battle.ships if threat.attacks(each.index) and can_defend(battle, ship, weapon, each)]
        for ward in wards:
            aims[name if len(wards) == 1 else f"{name} for {ward.name}"] = _Aim(place, ward, name)
    return aims


def _choices(battle: Battle, ship: Ship, weapon: System, aims: dict[str, _Aim]) -> list[Choice]:
    mount, labels = weapon.mount, {key: aim.label(ship, _reach(weapon)) for key, aim in aims.items()}
    keys = {aim.place: key for key, aim in aims.items()}
    arcs = clockwise(name for arc, name in enumerate(ARCS) if mount.covers(mount_arc(arc, ship.rolled)))
    note = f"only into {' '.join(arcs)}" if mount.must_bear else ""
    folded = not any(threat.attacks(ship.index) for threat in battle.threats)
    first = Choice(mount.label, {HOLD: "hold fire"} | labels, keys.get(weapon.target, HOLD), ship.name, note, folded)
    if not mount.ads or len(keys) < 2:
        return [first]
    options = {SAME: "the same target"} | {key: aim.label(ship, COVER_RANGE) for key, aim in aims.items()}
    suggested = keys.get(weapon.second_threat, SAME)
    return [first, Choice(f"{mount.label}, second die", options, suggested, ship.name, "", folded)]


def _take_aim(ship: Ship, weapon: System, chosen: list[_Aim | None]) -> list[_Aim]:
    weapon.hold_fire()
    aims = [aim for aim in chosen if aim]
    if aims and not chosen[0]:
        raise IllegalError(f"{ship.name}'s {weapon.mount.label} holds its fire, so its second die can have no target")
    if aims:
        weapon.target = aims[0].place
        if aims[-1].place != weapon.target:
            weapon.split(aims[-1].place)
    return aims


def _nearer(ranges: Ranges, ask: Callable[[Choices], dict[str, str]]) -> Ranges:
    """LATE-8: an ADS's dice go by the range, which nothing else has settled."""
    options = {f"{limit:g}": f"within {limit:g} mu" for limit in (COVER_RANGE, ADS_RANGE)}
    pairs = [pair for pair, limit in ranges.items() if limit == ADS_RANGE]
    choices = tuple(Choice(f"{ship.name} to {friend.name}", options, f"{ADS_RANGE:g}") for ship, friend in pairs)
    said = ask(Choices("range", "How far away is the friend that an ADS covers?", None, "LATE-8", choices))
    return {pair: float(said[choice.key]) for pair, choice in zip(pairs, choices, strict=True)}
