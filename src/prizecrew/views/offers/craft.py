"""The choices for fighters."""

from typing import Any

from prizecrew.errors import LimitError
from prizecrew.fullthrust.captains.forecast import Forecast
from prizecrew.fullthrust.captains.playbook import PLAYBOOK
from prizecrew.fullthrust.decisions.craft import Dash, Dogfight, Fly, Strike
from prizecrew.fullthrust.odds.fighters import chase_kills, fighter_odds
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import Craft, Group, Salvo, craft_name
from prizecrew.fullthrust.state.geometry import HEADINGS
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.terrain import body_at, outside
from prizecrew.fullthrust.systems.flight import SECONDARY_MOVE, can_land, can_screen
from prizecrew.fullthrust.turn.strikes import ATTACK_RANGE
from prizecrew.views.offers.chances import at_a_glance
from prizecrew.views.offers.choice import NEAREST_OFFERED, choice, nearest_enemies
from prizecrew.views.offers.defence import own_defences
from prizecrew.views.plot import craft_state, shelter, spot
from prizecrew.views.words import count, measured, series

STEP_BACK = 0.25


def _bolts_over(battle: Battle, x: float, y: float) -> list[Salvo]:
    bolts = (each for each in battle.salvos if each.munition.flight == STAYS and each.count)
    return [bolt for bolt in bolts if battle.reach.in_blast(bolt, Craft(x, y, 0), bolt.munition.radius)]


def blast_warning(question: Dash | Strike, draft: Any = None) -> str:
    """PH-5, for the group where it is or at the end of a second move."""
    group = question.group
    point = draft if isinstance(question, Dash) and draft else {"x": group.x, "y": group.y}
    bolts = [bolt.name for bolt in _bolts_over(question.battle, point["x"], point["y"])]
    unless = "it is" if len(bolts) == 1 else "they are"
    return f"In the blast of {series(bolts)}: the group is lost unless {unless} stopped." if bolts else ""


def _towards(battle: Battle, group: Group, x: float, y: float, reach: float) -> dict[str, float]:
    """As far as it can go, stopping short of a body that it would end in (TER-3)."""
    distance = group.range_to(x, y)
    east, north = ((x - group.x) / distance, (y - group.y) / distance) if distance else (0.0, 0.0)
    run = min(reach, distance)
    while body_at(battle.terrain, group.x + run * east, group.y + run * north) and run > -reach + STEP_BACK:
        run -= STEP_BACK
    return {"x": group.x + run * east, "y": group.y + run * north}


def _dashes(battle: Battle, group: Group) -> list[dict[str, Any]]:
    """Out of a blast, and after the nearest missiles and bolts."""
    options = []
    if _bolts_over(battle, group.x, group.y):
        steps = range(1, int(SECONDARY_MOVE) + 1)
        around = ((group.x + far * way.east, group.y + far * way.north) for far in steps for way in HEADINGS[1:])
        if clear := next((at for at in around if not (_bolts_over(battle, *at) or body_at(battle.terrain, *at))), None):
            options.append(choice("Out of the blast", {"x": clear[0], "y": clear[1]}, "by the shortest way"))
    hostile = [each for each in battle.salvos if each.side != group.side and not each.munition.salvo]
    for salvo in sorted(hostile, key=lambda each: group.range_to(each.x, each.y))[:NEAREST_OFFERED]:
        if ATTACK_RANGE < (distance := group.range_to(salvo.x, salvo.y)) < SECONDARY_MOVE + ATTACK_RANGE:
            flight = _towards(battle, group, salvo.x, salvo.y, SECONDARY_MOVE)
            options.append(choice(f"Towards {salvo.name}", flight, f"{measured(distance)} mu"))
    return options


def flights(question: Fly | Dash) -> dict[str, Any]:
    battle, group = question.battle, question.group
    main = isinstance(question, Fly)
    reach = group.fighters.move if main else SECONDARY_MOVE
    here = dict(zip("xy", outside(battle.terrain, group.x, group.y), strict=True)) if main else None
    options = [choice("Stay", here, "in its dogfight" if group.foes else "")]
    if isinstance(question, Fly):
        if can_land(battle, group, battle.progress.orders[question.side]):
            options.append(choice("Land", "land", "to re-arm"))
        wards = (ship for ship in battle.friends(group.side) if can_screen(battle, group, ship))
        options += [choice(f"Screen {ship.name}", {"screen": ship.index}, at=ship) for ship in wards]
    else:
        options += _dashes(battle, group)
    for enemy in nearest_enemies(battle, group.side, group.x, group.y)[:NEAREST_OFFERED]:
        mark = Forecast(battle, enemy, PLAYBOOK.tactics) if main else enemy
        flight = _towards(battle, group, mark.x, mark.y, reach)
        away = f"{measured(group.range_to(mark.x, mark.y))} mu{' to where it is expected' if main else ''}"
        options.append(choice(f"Towards {enemy.name}", flight, away))
    return {
        "form": "flight",
        "from": [group.x, group.y],
        "reach": reach,
        "strikes": ATTACK_RANGE,
        "options": options,
    }


def _attack(question: Strike, target: Ship | Craft) -> dict[str, Any]:
    """The defender has yet to share out its weapons, so the odds are against all that the ship itself has."""
    battle, odds = question.battle, None
    if not isinstance(target, Ship):
        name, about = (
            craft_name(target),
            craft_state(target) + ("; it is your own" if target.side == question.side else ""),
        )
    elif any(group.screening == target.index and not group.foes for group in battle.groups):
        name, about = target.name, "its fighter screen must be fought first (FTR-10)"
    else:
        rows = own_defences(battle, target, question.group)
        guns = count(len(rows), "defence die", "defence dice")
        opposed = f"against its {guns}" if rows else "no defences"
        name, about = (
            target.name,
            f"hull {target.hull_left}, {shelter(battle, question.group, target) or 'screen 0'}; {opposed}",
        )
        odds = _strike_odds(battle, question.group, target, rows)
    option = choice(f"Attack {name}", question.naming(target), about, target) | {"odds": odds}
    if isinstance(target, Salvo) and not target.munition.salvo:
        kills = chase_kills(battle.rules, question.group, target)
        option["chance"] = ["to stop it", float(kills[target.count :].sum())]
    return option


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
        options = [choice(f"Fight {foe.name}", foe.index, craft_state(foe), foe) for foe in foes]
        options.append(choice("Spread the kills", None))
    return {
        "form": "choice",
        "from": spot(question.group.x, question.group.y),
        "reach": ATTACK_RANGE,
        "options": options,
    }
