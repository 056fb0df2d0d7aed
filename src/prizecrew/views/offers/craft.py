"""The choices for fighters, missiles and point defence."""

from typing import Any

from prizecrew.errors import LimitError
from prizecrew.fullthrust.captains.forecast import Forecast
from prizecrew.fullthrust.captains.playbook import PLAYBOOK
from prizecrew.fullthrust.captains.wings import towards
from prizecrew.fullthrust.decisions.craft import Dash, Defend, Dogfight, Fly, Guard, Launch, Strike
from prizecrew.fullthrust.odds.fighters import fighter_odds
from prizecrew.fullthrust.odds.salvos import defence_kills, missile_hits
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import FULL_SALVO, Craft, Group, craft_name
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.flight import SECONDARY_MOVE, can_land, can_screen
from prizecrew.fullthrust.systems.missiles import HOMING_RANGE, can_place, salvo_range
from prizecrew.fullthrust.systems.point_defence import can_defend
from prizecrew.fullthrust.turn.strikes import ATTACK_RANGE
from prizecrew.views.offers.chances import at_a_glance
from prizecrew.views.plot import counter_key, group_state, open_arcs, spot
from prizecrew.views.words import capital, count, measured

NEAREST_OFFERED = 4


def choice(label: str, value: Any, detail: str = "", at: Ship | Craft | None = None) -> dict[str, Any]:
    ship = at.index if isinstance(at, Ship) else None
    counter = counter_key(at) if isinstance(at, Craft) else None
    place = {"at": at and spot(at.x, at.y), "ship": ship, "counter": counter}
    return {"label": label, "value": value, "detail": detail, **place}


def _nearest_enemies(battle: Battle, side: int, x: float, y: float) -> list[Ship]:
    return sorted(battle.enemies(side), key=lambda ship: (ship.x - x) ** 2 + (ship.y - y) ** 2)


def flights(question: Fly | Dash) -> dict[str, Any]:
    battle, group = question.battle, question.group
    main = isinstance(question, Fly)
    reach = group.fighters.move if main else SECONDARY_MOVE
    here = {"x": group.x, "y": group.y} if main else None
    options = [choice("Stay", here, "in its dogfight" if group.foes else "")]
    if isinstance(question, Fly):
        if can_land(battle, group, battle.progress.orders[question.side]):
            options.append(choice("Land", "land", "to re-arm"))
        wards = (ship for ship in battle.friends(group.side) if can_screen(battle, group, ship))
        options += [choice(f"Screen {ship.name}", {"screen": ship.index}, at=ship) for ship in wards]
    for enemy in _nearest_enemies(battle, group.side, group.x, group.y)[:NEAREST_OFFERED]:
        mark = Forecast(battle, enemy, PLAYBOOK.tactics) if main else enemy
        flight = towards(group, mark.x, mark.y, reach)
        away = f"{measured(group.range_to(mark.x, mark.y))} mu{' to where it is expected' if main else ''}"
        options.append(choice(f"Towards {enemy.name}", {"x": flight.x, "y": flight.y}, away))
    return {
        "form": "flight",
        "from": [group.x, group.y],
        "reach": reach,
        "strikes": ATTACK_RANGE,
        "options": options,
    }


def launches(question: Launch) -> dict[str, Any]:
    battle, ship = question.battle, question.ship
    order = battle.progress.orders[question.side][ship.index]
    marks = [Forecast(battle, enemy, PLAYBOOK.tactics) for enemy in _nearest_enemies(battle, ship.side, ship.x, ship.y)]
    launchers: dict[int, dict[str, Any]] = {}
    for launcher, extended in question.loads():
        mount = launcher.mount
        arcs = [arc for arc in open_arcs(battle, ship, order, moved=False) if mount.covers(arc["mounts"])]
        points = [
            {"label": f"At {mark.ship.name}'s expected place", "x": mark.x, "y": mark.y}
            for mark in marks
            if can_place(battle, ship, launcher, mark.x, mark.y, extended, order)
        ]
        field = [arc | {"near": 0, "far": salvo_range(extended)} for arc in arcs]
        entry = launchers.setdefault(mount.index, {"launcher": mount.index, "label": mount.label, "loads": []})
        entry["loads"].append({"extended": extended, "field": field, "points": points[:NEAREST_OFFERED]})
    return {"form": "launch", "ship": ship.index, "homes": HOMING_RANGE, "launchers": list(launchers.values())}


def _named(target: Craft) -> tuple[str, str]:
    return craft_name(target), group_state(target) if isinstance(target, Group) else "missiles"


def _attack(question: Strike, target: Ship | Craft) -> dict[str, Any]:
    """The defender has yet to share out its weapons, so the odds are against all that the ship itself has."""
    battle, odds = question.battle, None
    if not isinstance(target, Ship):
        name, about = _named(target)
    elif any(group.screening == target.index and not group.foes for group in battle.groups):
        name, about = target.name, "its fighter screen must be fought first (FTR-10)"
    else:
        mounts = target.blueprint.defences
        rows = [each.defence for each in mounts if can_defend(battle, target, target.systems[each.index], target)]
        opposed = f"if its {count(len(rows), 'defence')} {'fires' if len(rows) == 1 else 'fire'} at this group"
        name, about = (
            target.name,
            f"hull {target.hull_left}, screen {target.screen}; {opposed if rows else 'no defences'}",
        )
        odds = _strike_odds(battle, question.group, target, rows)
    return choice(f"Attack {name}", question.naming(target), about, target) | {"odds": odds}


def _strike_odds(battle: Battle, group: Group, target: Ship, rows: list[int]) -> dict[str, Any] | None:
    try:
        return at_a_glance(fighter_odds(battle, group, target, rows), target)
    except LimitError:
        return None


def targets(question: Strike | Dogfight) -> dict[str, Any]:
    if isinstance(question, Strike):
        options = [_attack(question, target) for target in question.targets()]
        options.append(choice("Hold off", None, "and save endurance"))
    else:
        foes = [question.battle.groups[index] for index in question.group.foes]
        options = [choice(f"Fight {foe.name}", foe.index, _named(foe)[1], foe) for foe in foes]
        options.append(choice("Spread the kills", None))
    return {
        "form": "choice",
        "from": spot(question.group.x, question.group.y),
        "reach": ATTACK_RANGE,
        "options": options,
    }


def defences(question: Defend) -> dict[str, Any]:
    battle = question.battle
    threats = [
        choice(capital(name), place, about, threat) | {"target": threat.target}
        for place, threat in enumerate(battle.threats)
        for name, about in [_named(threat)]
    ]
    weapons = [
        {"ship": ship.index, "weapon": weapon.mount.index, "label": weapon.mount.label, "threats": places}
        for ship, weapon in question.weapons()
        if (places := question.threats_for(ship, weapon))
    ]
    return {"form": "defend", "ship": weapons[0]["ship"], "threats": threats, "weapons": weapons}


def defence_odds(question: Defend, draft: Any) -> dict[int, list[Any]]:
    """By place among the threats, the chance that a whole salvo or a group does nothing against these defences."""
    battle, guards, odds = question.battle, question.read(draft), {}
    for place, threat in enumerate(battle.threats):
        rows = _rows_against(battle, guards, place)
        if isinstance(threat, Group):
            kills = defence_kills(battle.rules, rows, threat)
            odds[place] = ["that all are shot down", float(kills[threat.count :].sum())]
        elif threat.count == FULL_SALVO:
            odds[place] = ["that none hits", float(missile_hits(battle.rules, rows)[0])]
    return odds


def _rows_against(battle: Battle, guards: list[Guard], place: int) -> list[int]:
    firing = (guard for guard in guards if guard["threat"] == place)
    return [battle.ships[guard["ship"]].systems[guard["weapon"]].mount.defence for guard in firing]
