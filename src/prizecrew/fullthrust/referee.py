"""Fire as it is measured on a real table: by range and arc, with no map."""

import math
from collections.abc import Iterable, Sequence

from prizecrew.errors import IllegalError, LimitError, MalformedError, quoted, whole
from prizecrew.fullthrust.captains.aiming import aim_everything, split_emp, try_aim
from prizecrew.fullthrust.designs.arcs import ARCS, parse_arc
from prizecrew.fullthrust.designs.marks import choose_systems
from prizecrew.fullthrust.odds.placing import Placing
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import NO_CONTROL
from prizecrew.fullthrust.state.craft import Craft
from prizecrew.fullthrust.state.geometry import EAST, NORTH, wrap
from prizecrew.fullthrust.state.ship import DOCKED, Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.fire_control import bears, can_be_picked, check_aim, why_not
from prizecrew.fullthrust.systems.on_hit import KnockOut, among_words
from prizecrew.fullthrust.systems.reach import Reach
from prizecrew.fullthrust.systems.shelter import in_sight, why_hidden

MAX_RANGE = 1000
MAX_TESTS = 100


class ThroughDust(Reach):
    """TER-8: the players say whose line of fire touches a cloud. What a ship has launched goes by that ship."""

    def __init__(self, ships: Iterable[Ship]) -> None:
        self.dusty = {ship.index for ship in ships}

    def in_dust(self, battle: Battle, attacker: Ship | Craft, target: Ship) -> bool:
        return (attacker.index if isinstance(attacker, Ship) else attacker.ship) in self.dusty


def place(ship: Ship, target: Ship | Craft, distance: float, arc: str) -> None:
    """Put the target at this range from the ship, in the middle of this arc, so that the usual rules apply."""
    if isinstance(distance, bool) or not isinstance(distance, int | float) or math.isnan(distance):
        raise MalformedError(f"the range must be a number of mu, not {quoted(distance)}")
    if not 0 <= distance <= MAX_RANGE:
        raise LimitError(f"the range must be from 0 to {MAX_RANGE:,} mu, not {quoted(distance)}")
    bearing = wrap(ship.facing + 2 * ARCS.index(parse_arc(arc)))
    target.x = ship.x + distance * EAST[bearing]
    target.y = ship.y + distance * NORTH[bearing]


def raise_shroud(ship: Ship) -> None:
    """PH-7"""
    if not ship.shrouds:
        raise IllegalError(f"{ship.name} has no working vapour shroud to raise (PH-7)")
    ship.shroud(True)


def has_needles(ship: Ship) -> bool:
    return any(weapon.mount.picks for weapon in ship.weapons)


def holds_tests(weapon: System) -> bool:
    """LATE-9"""
    fires = weapon.mount.slot.kind.fires
    return fires is not None and any(effect.waits for effect in fires.effects)


def needle_names_tests(ships: Sequence[Ship]) -> bool:
    """Where it can mean nothing else."""
    return not any(map(has_needles, ships)) and any(holds_tests(each) for ship in ships for each in ship.weapons)


def placing_of(battle: Battle, ships: Sequence[Ship], target: Ship, tests: str | Iterable[str] | None) -> Placing:
    """LATE-10: from a list such as "3 drive, fire control"."""
    if tests is None:
        return Placing()
    test = battle.rules.waiting_tests
    if not isinstance(test, KnockOut) or not any(holds_tests(each) for ship in ships for each in ship.weapons):
        raise IllegalError(f"there is no EMP projector to test {target.name}'s systems with (LATE-10)")
    if not (named := named_systems(battle, target, tests)):
        raise MalformedError("name at least one system to test, as in '2 drive, fire control'")
    whole("the number of tests named", sum(count for count, _ in named), 0, MAX_TESTS)
    for _, (system, *_) in named:
        if not (can_be_picked(system) and system.mount.is_among(test.among)):
            kinds = f", only on: {among_words(test.among)}" if test.among else ""
            raise IllegalError(f"no test can be placed on {target.name}'s {system.mount.label}{kinds} (LATE-10)")
    return Placing([(count, [system.mount for system in systems]) for count, systems in named])


def take_aim(
    battle: Battle, ship: Ship, target: Ship, weapons: str | Iterable[str] | None = None, needle: str | None = None
) -> dict[str, str]:
    """Aim the weapons named, or all that bear. Returns why each of the others cannot fire, where none are named.

    `needle` is the system that needle beams go for; without it, a fire control.
    """
    if not ship.may_fire:
        raise IllegalError(f"{ship.name} cannot fire: it is {why_silent(ship)}")
    if not in_sight(battle, ship.x, ship.y, target):
        raise IllegalError(f"{ship.name} cannot fire at {target.name}: {why_hidden(battle, ship.x, ship.y, target)}")
    if weapons is None:
        aim_everything(battle, ship, target)
    else:
        for weapon in _named_weapons(battle, ship, target, weapons):
            if _aimed_elsewhere(weapon, target) or not try_aim(battle, ship, weapon, target):
                raise _refusal(battle, ship, weapon, target)
    if needle is not None:
        _pick_system(battle, ship, target, needle)
    if battle.rules.emp_per_firecon:
        split_emp(battle, ship)
    check_aim(battle, ship)
    return {
        weapon.mount.label: _why_held(battle, ship, weapon, target)
        for weapon in ship.weapons
        if weapon.target == NOBODY and weapons is None
    }


def why_silent(ship: Ship) -> str:
    """For one that may not fire."""
    if not ship.may_attack:
        return "jumping" if ship.under_control else "out of control"
    return "docked (DOCK-2)" if ship.tie >= DOCKED else "shrouded (PH-7)"


def why_none(battle: Battle, ship: Ship, target: Ship) -> str:
    """Why no weapon is aimed at a target. Where some bear on it, the rest are beside the point."""
    if not ship.weapons:
        return "it has no weapon that fires at ships"
    bearing = bearing_on(battle, ship, target)
    if bearing and all(_aimed_elsewhere(weapon, target) for weapon in bearing):
        others = " or ".join(dict.fromkeys(battle.ships[weapon.target].name for weapon in bearing))
        return f"every weapon that bears is aimed at {others}; choose which are to fire here (FC-2)"
    labels: dict[str, list[str]] = {}
    for weapon in [each for each in bearing if each.target == NOBODY] or ship.weapons:
        labels.setdefault(_why_held(battle, ship, weapon, target), []).append(weapon.mount.label)
    if len(labels) == 1:
        return next(iter(labels))
    return "; ".join(f"for {', '.join(named)}, {reason}" for reason, named in labels.items())


def sight(ship: Ship, target: Ship) -> tuple[int, float]:
    """The arc and the range."""
    distance = ship.range_to(target)
    return ship.arc_to(target.x, target.y, distance), distance


def bearing_on(battle: Battle, ship: Ship, target: Ship) -> list[System]:
    """The weapons that could fire at it, given fire controls."""
    arc, distance = sight(ship, target)
    return [weapon for weapon in ship.weapons if bears(battle, ship, weapon, arc, distance)]


def _aimed_elsewhere(weapon: System, target: Ship) -> bool:
    return weapon.target not in (NOBODY, target.index)


def _why_held(battle: Battle, ship: Ship, weapon: System, target: Ship) -> str:
    """For a weapon that could not be aimed at the target."""
    if not bears(battle, ship, weapon, *sight(ship, target)):
        return why_not(battle, ship, weapon, *sight(ship, target))
    if _aimed_elsewhere(weapon, target):
        return f"it is aimed at {battle.ships[weapon.target].name}, and cannot fire at two targets (FC-2)"
    if not ship.fire_controls:
        return "no fire control is working (FC-1)"
    if weapon.mount.picks and all(each.out or not can_be_picked(each) for each in target.systems):
        return "the target has no working system left for it to pick (NDL-1)"
    if any(other.target == target.index and other.mount.control != NO_CONTROL for other in ship.weapons):
        return "it needs a fire control of its own, and none is free (FC-3, FC-4)"
    return "each target takes a fire control, and none is free (FC-1)"


def _refusal(battle: Battle, ship: Ship, weapon: System, target: Ship) -> IllegalError:
    reason = _why_held(battle, ship, weapon, target)
    return IllegalError(f"{ship.name}'s {weapon.mount.label} cannot fire at {target.name}: {reason}")


def named_systems(battle: Battle, ship: Ship, names: str | Iterable[str]) -> list[tuple[int, list[System]]]:
    """For each name, how many are wanted (0 for all) and the ship's systems that it could mean."""
    chosen = choose_systems(names, ship.blueprint.design, battle.rules.options.kinds)
    return [(count, [ship.systems[slot.index] for slot in slots]) for count, slots in chosen]


def one_system(battle: Battle, target: Ship, name: str) -> System:
    """For needles: one that works, if any of that name does."""
    named = named_systems(battle, target, name)
    if len(named) != 1:
        raise MalformedError(f"name one system for the needles, not {quoted(name)}")
    return min(named[0][1], key=lambda system: system.out or system.spent)


def _named_weapons(battle: Battle, ship: Ship, target: Ship, names: str | Iterable[str]) -> list[System]:
    bearing = bearing_on(battle, ship, target)
    chosen: list[System] = []
    for count, named in named_systems(battle, ship, names):
        if not named[0].mount.fires:
            raise IllegalError(f"{ship.name}'s {named[0].mount.label} is not a direct-fire weapon")
        able = [weapon for weapon in named if weapon in bearing]
        able.sort(key=lambda weapon: _aimed_elsewhere(weapon, target))
        if len(able) < max(count, 1):
            if unable := [weapon for weapon in named if weapon not in able]:
                raise _refusal(battle, ship, unable[0], target)
            raise IllegalError(f"{ship.name} has only {len(named)} of {named[0].mount.slot.kind.label}, not {count}")
        chosen += [weapon for weapon in able if weapon not in chosen][: count or None]
    if not chosen:
        raise MalformedError("name at least one weapon, such as 'emp' or '2 class 2 beam'")
    return chosen


def _pick_system(battle: Battle, ship: Ship, target: Ship, name: str) -> None:
    aimed = [each for each in ship.weapons if each.target == target.index and each.mount.picks]
    if not aimed:
        raise IllegalError(f"{ship.name} fires no needle beam to aim at {quoted(name)}")
    picked = one_system(battle, target, name)
    if not (able := [each for each in aimed if picked.mount.is_among(each.mount.table.among)]):
        kinds = among_words(aimed[0].mount.table.among)
        raise IllegalError(
            f"{ship.name}'s {aimed[0].mount.label} cannot go for the {picked.mount.label}, only: {kinds}"
        )
    for weapon in able:
        weapon.pick = picked.mount.index
