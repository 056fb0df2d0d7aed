"""Phases 4 to 8 as the players declare them: what is launched, and what each missile and fighter group goes for."""

from prizecrew.errors import IllegalError, unknown
from prizecrew.fullthrust.companion import actions
from prizecrew.fullthrust.companion.actions import enemy_of, find, in_play, in_the_open
from prizecrew.fullthrust.companion.players import Players
from prizecrew.fullthrust.designs.arcs import ARCS
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import Craft, Salvo, craft_name
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.state.order import STRAIGHT_ON
from prizecrew.fullthrust.state.ship import DOCKED, Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.systems.fire_control import may_fire_into
from prizecrew.fullthrust.systems.flight import may_dash
from prizecrew.fullthrust.systems.missiles import launch, loaded, may_launch, missiles_fly, recharging
from prizecrew.fullthrust.turn.strikes import can_attack, ordnance_and_fighters


def strike(battle: Battle, players: Players, action: actions.Strike) -> None:
    """Whatever was declared is checked before anything is asked."""
    missiles_fly(battle)
    missiles = [find("missile in flight", each.missile, battle.salvos) for each in action.missiles]
    for missile, lock in zip(missiles, action.missiles, strict=True):
        if missiles.count(missile) > 1:
            raise IllegalError(f"{missile.name} attacks once: name it once")
        missile.target = enemy_of(battle, missile, lock.target).index
    for salvo in action.salvos:
        _launch(battle, players, salvo)
    for sortie in action.fighters:
        _declare(battle, players, sortie)
    ordnance_and_fighters(battle)


def _launch(battle: Battle, players: Players, declared: actions.Launch) -> None:
    ship = in_play(battle, declared.ship)
    launchers = {mount.label: ship.systems[mount.index] for mount in ship.blueprint.launchers}
    if declared.launcher is not None and declared.launcher not in launchers:
        raise unknown("launcher", declared.launcher, launchers)
    named = [*launchers.values()] if declared.launcher is None else [launchers[declared.launcher]]
    launcher = next((each for each in named if loaded(battle, ship, each, declared.extended)), None)
    if launcher is None or not may_launch(battle, ship, STRAIGHT_ON):
        raise IllegalError(_why_not(battle, ship, named))
    if not any(launcher.mount.covers(arc) and may_fire_into(battle, ship, arc) for arc in range(len(ARCS))):
        raise IllegalError(f"{ship.name}'s {launcher.mount.label} cannot launch through the aft arc (ARC-4)")
    launch(battle, ship, salvo := Salvo(launcher.mount.index, 0.0, 0.0, declared.extended))
    bursts = salvo.munition.flight == STAYS
    if declared.dust and not bursts:
        raise IllegalError(f"dust does nothing to a {salvo.munition.noun}, so leave it out (TER-8)")
    if declared.dust:
        players.dusty.add(salvo)
    if declared.target is not None:
        salvo.target = (
            in_the_open(battle, declared.target) if bursts else enemy_of(battle, ship, declared.target)
        ).index


def _why_not(battle: Battle, ship: Ship, launchers: list[System]) -> str:
    if ship.shrouded:
        return f"{ship.name} can launch nothing through its shroud (PHA-7)"
    if ship.tie >= DOCKED:
        return f"{ship.name} is docked, and fires only point defence (DOCK-2)"
    if not ship.may_fire or (not ship.fire_controls and any(each.ready(battle.turn) for each in launchers)):
        return f"{ship.name} needs a fire control to launch, and to be under control and not jumping"
    for mount in (each.mount for each in launchers if recharging(battle, each)):
        if mount.munition.reload_turns > 1:
            return f"{ship.name}'s {mount.label} is recharging (PHA-4)"
    if not launchers or launchers[0].mount.munition.salvo:
        return f"{ship.name} has no such salvo ready (SM-1)"
    return f"{ship.name} has no such {launchers[0].mount.munition.noun} ready"


def _declare(battle: Battle, players: Players, sortie: actions.Sortie) -> None:
    group = find("fighter group", sortie.group, battle.groups)
    if group.foes:
        raise IllegalError(f"{group.name} is in a dogfight, and does nothing else (FTR-8)")
    if not may_dash(group):
        raise IllegalError(f"{group.name} {'has no endurance left (FTR-6)' if group.flying else 'is not flying'}")
    if sortie.dashed:
        players.dashing.add(group.index)
    targets: list[Ship | Craft] = []
    if sortie.ship is not None:
        targets.append(enemy_of(battle, group, sortie.ship))
    if sortie.foe is not None:
        targets.append(find("fighter group", sortie.foe, battle.groups))
    if sortie.salvo is not None:
        targets.append(_munition(battle, sortie.salvo))
    if len(targets) + (group.index in players.targets) > 1:
        raise IllegalError(f"{group.name} attacks one target in a turn (FTR-7)")
    if targets and sortie.dashed and group.endurance == 1:
        raise IllegalError(f"a secondary move leaves {group.name} no endurance to attack with (FTR-6)")
    if targets and not can_attack(battle, group, targets[0]):
        raise IllegalError(f"{group.name} cannot attack {targets[0].name} (FTR-7, FTR-8, FTR-11)")
    if sortie.dust and sortie.ship is None:
        raise IllegalError(f"dust matters only when {group.name} attacks a ship (TER-8)")
    if sortie.dust:
        players.dusty.add(group)
    if targets:
        players.targets[group.index] = targets[0]


def _munition(battle: Battle, who: actions.Who) -> Salvo:
    if isinstance(who, str):
        return find("missile or bolt", who, [each for each in battle.salvos if not each.munition.salvo])
    for salvo in battle.salvos:
        if salvo.munition.salvo and salvo.number == who:
            return salvo
    raise unknown("salvo", who, map(craft_name, battle.salvos))
