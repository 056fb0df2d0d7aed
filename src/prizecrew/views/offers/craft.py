"""The choices for fighters, missiles and point defence."""

from typing import Any

from prizecrew.fullthrust.captains.forecast import Forecast
from prizecrew.fullthrust.captains.wings import towards
from prizecrew.fullthrust.game import questions as q
from prizecrew.fullthrust.odds.salvos import missile_hits
from prizecrew.fullthrust.rules.battle import Battle
from prizecrew.fullthrust.rules.craft import FULL_SALVO, Craft, Group, Salvo
from prizecrew.fullthrust.rules.flight import SECONDARY_MOVE, can_land, can_screen
from prizecrew.fullthrust.rules.missiles import HOMING_RANGE, can_place, salvo_range
from prizecrew.fullthrust.rules.ship import Ship
from prizecrew.fullthrust.rules.strikes import ATTACK_RANGE
from prizecrew.views.plot import open_arcs, spot
from prizecrew.views.words import capital, count, measured

NEAREST_OFFERED = 4


def choice(label: str, value: Any, detail: str = "", at: Ship | Craft | None = None) -> dict[str, Any]:
    ship = at.index if isinstance(at, Ship) else None
    return {"label": label, "value": value, "detail": detail, "at": at and spot(at.x, at.y), "ship": ship}


def _nearest_enemies(battle: Battle, side: int, x: float, y: float) -> list[Ship]:
    return sorted(battle.enemies(side), key=lambda ship: (ship.x - x) ** 2 + (ship.y - y) ** 2)


def flights(question: q.Fly | q.Dash) -> dict[str, Any]:
    battle, group = question.battle, question.group
    main = isinstance(question, q.Fly)
    reach = group.fighters.move if main else SECONDARY_MOVE
    options = [choice("Stay", {"x": group.x, "y": group.y} if main else None, "in its dogfight" * bool(group.foes))]
    if isinstance(question, q.Fly):
        options += [choice("Land", "land", "to re-arm")] * can_land(battle, group, question.orders)
        wards = (ship for ship in battle.friends(group.side) if can_screen(group, ship))
        options += [choice(f"Screen {ship.name}", {"screen": ship.index}, at=ship) for ship in wards]
    for enemy in _nearest_enemies(battle, group.side, group.x, group.y)[:NEAREST_OFFERED]:
        mark = Forecast(battle, enemy) if main else enemy
        flight = towards(group, mark.x, mark.y, reach)
        away = f"{measured(group.range_to(mark.x, mark.y))} mu" + " to where it is expected" * main
        options.append(choice(f"Towards {enemy.name}", {"x": flight.x, "y": flight.y}, away))
    return {
        "form": "flight",
        "from": [group.x, group.y],
        "reach": reach,
        "strikes": ATTACK_RANGE,
        "options": options,
    }


def launches(question: q.Launch) -> dict[str, Any]:
    battle, ship = question.battle, question.ship
    order = question.orders[ship.index]
    marks = [Forecast(battle, enemy) for enemy in _nearest_enemies(battle, ship.side, ship.x, ship.y)]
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


def _named(target: Ship | Craft) -> tuple[str, str]:
    if isinstance(target, Ship):
        guards = sum(not target.systems[mount.index].out for mount in target.blueprint.defences)
        return target.name, f"hull {target.hull_left}, screen {target.screen}, {count(guards, 'defence')}"
    if isinstance(target, Group):
        return target.name, count(target.count, f"{target.fighters.name} fighter")
    return f"salvo {target.index + 1}", "missiles"


def targets(question: q.Strike | q.Dogfight) -> dict[str, Any]:
    options = []
    if isinstance(question, q.Strike):
        for target in question.targets():
            name, about = _named(target)
            options.append(choice(f"Attack {name}", question.naming(target), about, target))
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


def defences(question: q.Defend) -> dict[str, Any]:
    battle = question.battle
    threats = [
        {"label": capital(name), "detail": about, "target": threat.target, "at": spot(threat.x, threat.y)}
        for threat in battle.threats
        for name, about in [_named(threat)]
    ]
    weapons = [
        {"ship": ship.index, "weapon": weapon.mount.index, "label": weapon.mount.label, "threats": places}
        for ship, weapon in question.weapons()
        if (places := question.threats_for(ship, weapon))
    ]
    return {"form": "defend", "ship": weapons[0]["ship"], "threats": threats, "weapons": weapons}


def salvos_stopped(question: q.Defend, draft: Any) -> dict[int, float]:
    """By place among the threats, the chance that no missile of a whole salvo gets through these defences."""
    battle, guards = question.battle, question.read(draft)
    return {
        place: float(missile_hits(battle.rules, _rows_against(battle, guards, place))[0])
        for place, threat in enumerate(battle.threats)
        if isinstance(threat, Salvo) and threat.count == FULL_SALVO and threat.side != question.side
    }


def _rows_against(battle: Battle, guards: list[q.Guard], place: int) -> list[int]:
    firing = (guard for guard in guards if guard["threat"] == place)
    return [battle.ships[guard["ship"]].systems[guard["weapon"]].mount.defence for guard in firing]
