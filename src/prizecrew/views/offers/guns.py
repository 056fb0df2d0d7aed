"""A ship's fire being declared: what bears on whom, and the exact odds."""

from typing import Any

from prizecrew.errors import InputError
from prizecrew.fullthrust.captains.aiming import aim_everything
from prizecrew.fullthrust.decisions.guns import Fire, PlaceTests, bearing_weapons, take_aims
from prizecrew.fullthrust.designs.arcs import ARCS
from prizecrew.fullthrust.designs.listing import needs
from prizecrew.fullthrust.odds.gunfire import attack_odds
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.geometry import arc_of
from prizecrew.fullthrust.state.ship import INSIDE, Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.state.terrain import blocker
from prizecrew.fullthrust.systems.fire_control import fire_controls_needed, pickable, reaches
from prizecrew.fullthrust.systems.shelter import in_sight
from prizecrew.views.offers.chances import at_a_glance, chance_of
from prizecrew.views.plot import field_of_fire, shelter, spot
from prizecrew.views.words import count, measured

# Any other target is listed as soon as it is aimed at or looked at.
NEAREST_LISTED = 6


def volleys(question: Fire, officer: Captain) -> dict[str, Any]:
    able = list(filter(question.has_shot, question.waiting))
    blind = [
        f"{ship.name} has no shot: {hidden[0]['name']} is {hidden[0]['where']}."
        for ship in question.waiting
        if ship not in able and (hidden := hidden_from(question.battle, ship))
    ]
    return {"form": "fire", "volleys": [question.ask_among(officer, [ship]) for ship in able], "blind": blind}


def hidden_from(battle: Battle, ship: Ship) -> list[dict[str, Any]]:
    """TER-3, DOCK-2: the nearest enemies that its weapons would reach if they could see them."""
    hidden = []
    for enemy in sorted(battle.enemies(ship.side), key=ship.range_to) if battle.terrain or battle.tied else ():
        distance = ship.range_to(enemy)
        arc = ship.arc_to(enemy.x, enemy.y, distance)
        able = (weapon.mount for weapon in ship.weapons if not (weapon.out or weapon.spent))
        if not in_sight(battle, ship.x, ship.y, enemy) and any(reaches(mount, arc, distance) for mount in able):
            body = None if enemy.tie == INSIDE else blocker(battle.terrain, ship.x, ship.y, enemy.x, enemy.y)
            where = f"hidden by {body.name}" if body else f"inside {battle.ships[enemy.tied_to].name}"
            hidden.append(
                {"ship": enemy.index, "name": enemy.name, "where": where, "rule": "TER-3" if body else "DOCK-2"}
            )
    return hidden[:NEAREST_LISTED]


def tests(question: PlaceTests) -> dict[str, Any]:
    ship, fails = question.ship, chance_of(question.fails_on)
    number = f"fails on {needs(question.fails_on)}" if fails < 1 else "is sure to fail"
    return {
        "form": "tests",
        "advice": f"{count(ship.tests, 'test')} to place, and each {number}. {question.advice}",
        "ship": ship.index,
        "at": spot(ship.x, ship.y),
        "tests": ship.tests,
        "systems": [{"system": system.mount.index, "label": system.mount.label} for system in question.systems()],
        # By the number of tests, that at least one fails.
        "chances": [1 - (1 - fails) ** placed for placed in range(ship.tests + 1)],
    }


def preview(question: Fire, draft: Any, focus: int | None) -> dict[str, Any]:
    battle, volley = question.battle, question.read(draft)
    try:
        ship = question.carry_out(volley)
        enemies = sorted(battle.enemies(ship.side), key=ship.range_to)
        bearing = {enemy: weapons for enemy in enemies if (weapons := bearing_weapons(battle, ship, enemy))}
        offered = {
            weapon: [aim for enemy in bearing if weapon in bearing[enemy] for aim in _aims(battle, ship, weapon, enemy)]
            for weapon in ship.weapons
        }
        for weapon, aims in offered.items():
            if not any((aim["target"], aim["pick"]) == (weapon.target, weapon.pick) for aim in aims):
                weapon.hold_fire()
        aimed = {weapon.target for weapon in ship.weapons}
        odds = {enemy: _odds(battle, ship, enemy) for enemy in bearing if enemy.index in aimed}
        controls = [fire_controls_needed(battle, ship), ship.fire_controls]
    finally:
        for waiting in question.waiting:
            take_aims(waiting)
    listed = [enemy for at, enemy in enumerate(bearing) if at < NEAREST_LISTED or enemy.index in (*aimed, focus)]
    return {
        "targets": [_target(battle, ship, enemy, odds) for enemy in listed],
        "weapons": [
            {"weapon": each.mount.index, "label": each.mount.label, "aims": aims}
            for each, aims in offered.items()
            if aims
        ],
        "hidden": hidden_from(battle, ship),
        "controls": controls,
        "field": field_of_fire(battle, ship, unfired=True),
        "defended": sum(
            each.fired_in_turn == battle.turn and each.mount.slot.kind.listing.supplement for each in ship.weapons
        ),
    }


def _target(battle: Battle, ship: Ship, target: Ship, as_aimed: dict[Ship, Any]) -> dict[str, Any]:
    """With nothing aimed at it, its odds are those of everything that bears."""
    distance = ship.range_to(target)
    arc = ARCS[arc_of(ship.facing, target.x - ship.x, target.y - ship.y, distance)]
    waiting = f"{count(target.tests, 'test')} waiting" if target.tests else ""
    about = ", ".join(filter(None, (f"{measured(distance)} mu", f"arc {arc}", shelter(battle, ship, target), waiting)))
    aim_everything(battle, ship, target)
    odds = as_aimed[target] if target in as_aimed else _odds(battle, ship, target)
    return {"ship": target.index, "about": about, "odds": odds, "everything": take_aims(ship)}


def _aims(battle: Battle, ship: Ship, weapon: System, target: Ship) -> list[dict[str, Any]]:
    mount = weapon.mount
    if mount.picks:
        named = (system for system in pickable(weapon, target) if not system.out)
        picks = {system.mount.index: system.mount.label for system in named}
    else:
        picks = {0: count(mount.dice(ship.range_to(target)), "die", "dice")}
        if mount.emp and battle.rules.emp_per_firecon:
            picks |= {attack: f"{picks[0]}, attack {attack + 1}" for attack in range(1, ship.fire_controls)}
    return [{"target": target.index, "pick": pick, "label": f"{target.name}: {text}"} for pick, text in picks.items()]


def _odds(battle: Battle, ship: Ship, target: Ship) -> dict[str, Any] | None:
    """Of the weapons as they are aimed. None for a weapon or a ship that has no exact odds."""
    try:
        return at_a_glance(attack_odds(battle, ship, target), target)
    except InputError:
        return None
