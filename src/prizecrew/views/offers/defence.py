"""Point defence being shared out: what can fire at what, what that costs, and the odds."""

from typing import Any

from prizecrew.fullthrust.decisions.craft import Defend
from prizecrew.fullthrust.decisions.guns import bearing_weapons
from prizecrew.fullthrust.odds.outcome import mean
from prizecrew.fullthrust.odds.salvos import missile_hits, surviving
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import FULL_SALVO, Craft, Group, Salvo, craft_name
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.systems.point_defence import defence_dice, ward
from prizecrew.views.offers.choice import choice
from prizecrew.views.plot import craft_state
from prizecrew.views.words import capital, series


def _dice(battle: Battle, ship: Ship, weapon: System, threat: Craft) -> int:
    attacked = ward(battle, ship, weapon, threat, [])
    return 0 if attacked is None else defence_dice(battle, ship, weapon, attacked)


def own_defences(battle: Battle, ship: Ship, attacker: Group | Salvo) -> list[int]:
    """The row of PD-1 for each die that the ship could roll, if this attacked it."""
    threat = attacker.copy()
    threat.target = ship.index
    mounts = ship.blueprint.defences
    return [each.defence for each in mounts for _ in range(_dice(battle, ship, ship.systems[each.index], threat))]


def defences(question: Defend) -> dict[str, Any]:
    battle, weapons = question.battle, []
    forgone = {ship: _dice_at_ships(battle, ship) for ship in battle.friends(question.side)}
    for ship, weapon in question.weapons():
        dice = {
            place: _dice(battle, ship, weapon, battle.threats[place]) for place in question.threats_for(ship, weapon)
        }
        about = {"ship": ship.index, "weapon": weapon.mount.index, "label": weapon.mount.label, "threats": [*dice]}
        if dice:
            splits = [place for place in dice if dice[place] > 1]
            weapons.append(about | {"splits": splits, "cost": forgone[ship].get(weapon)})
    threats = [_threat(question, place) for place in range(len(battle.threats))]
    return {"form": "defend", "ship": weapons[0]["ship"], "threats": threats, "weapons": weapons}


def _dice_at_ships(battle: Battle, ship: Ship) -> dict[System, int]:
    """For each main gun that can defend instead, the most dice that it could roll at an enemy this turn."""
    guns = [mount for mount in ship.blueprint.defences if mount.fires and mount.slot.kind.listing.supplement]
    dice = {ship.systems[mount.index]: 0 for mount in guns}
    for enemy in battle.enemies(ship.side) if dice else ():
        for weapon in dice.keys() & bearing_weapons(battle, ship, enemy):
            dice[weapon] = max(dice[weapon], weapon.mount.dice(ship.range_to(enemy)))
    return dice


def _threat(question: Defend, place: int) -> dict[str, Any]:
    """`attacks` has the side's own ships that it would hit."""
    battle = question.battle
    threat = battle.threats[place]
    ours = [ship.index for ship in battle.friends(question.side) if threat.attacks(ship.index)]
    theirs = series(ship.name for ship in battle.enemies(question.side) if threat.attacks(ship.index))
    about = craft_state(threat) + (f", also catching {theirs}" if ours and theirs else "")
    return choice(capital(craft_name(threat)), place, about, threat) | {"attacks": ours}


def defence_odds(question: Defend, draft: Any) -> dict[int, list[Any]]:
    """By place among the threats, the chance that it does nothing against these defences."""
    battle, odds = question.battle, {}
    for place, (threat, dice) in enumerate(zip(battle.threats, _dice_against(question, draft), strict=True)):
        if isinstance(threat, Group):
            odds[place] = ["that all are shot down", float(surviving(battle.rules, dice, threat)[0])]
        elif isinstance(threat, Salvo) and not threat.munition.salvo:
            left = surviving(battle.rules, dice, threat).tolist()
            average = f", and {mean(left):.1f} left on average" if threat.count > 1 else ""
            odds[place] = [f"that it is stopped{average}", left[0]]
        elif threat.count == FULL_SALVO:
            odds[place] = ["that none hits", float(missile_hits(battle.rules, dice)[0])]
    return odds


def _dice_against(question: Defend, draft: Any) -> list[list[int]]:
    """For each threat, the row of PD-1 of each die. A weapon that is listed twice has one for each listing."""
    battle, guards = question.battle, question.read(draft)
    listed = [(guard["ship"], guard["weapon"]) for guard in guards]
    dice: list[list[int]] = [[] for _ in battle.threats]
    for guard, key in zip(guards, listed, strict=True):
        ship, threat = battle.ships[guard["ship"]], battle.threats[guard["threat"]]
        weapon = ship.systems[guard["weapon"]]
        dice[guard["threat"]] += [weapon.mount.defence] * (_dice(battle, ship, weapon, threat) // listed.count(key))
    return dice
