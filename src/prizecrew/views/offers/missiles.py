"""The choices for salvos, missiles and plasma bolts: launching them, steering them, and picking their targets."""

import math
from typing import Any

from prizecrew.dice.source import SeededDice
from prizecrew.errors import LimitError
from prizecrew.fullthrust.captains.forecast import Forecast
from prizecrew.fullthrust.captains.playbook import PLAYBOOK
from prizecrew.fullthrust.decisions.craft import Launch, LockOn, Steer
from prizecrew.fullthrust.odds.moves import Moves
from prizecrew.fullthrust.odds.salvos import strike_odds
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Craft, Salvo, craft_name
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.state.munition import DRONE, STAYS
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.state.terrain import blocker
from prizecrew.fullthrust.systems.blasts import blast_radius, radius_against
from prizecrew.fullthrust.systems.fire_control import can_be_picked
from prizecrew.fullthrust.systems.missiles import can_place, drone_targets, launch, load_of, recharging
from prizecrew.fullthrust.systems.reach import HOMING_RANGE, homing_range
from prizecrew.fullthrust.systems.shelter import in_sight
from prizecrew.fullthrust.systems.steering import DRONE_TURNS, drone_end, point, steer
from prizecrew.views.munitions import sort_of, warhead
from prizecrew.views.offers.chances import at_a_glance
from prizecrew.views.offers.choice import NEAREST_OFFERED, choice, nearest_enemies
from prizecrew.views.offers.defence import own_defences
from prizecrew.views.plot import DEGREES_PER_ARC, bolt_radii, heading, open_arcs, shelter, spot
from prizecrew.views.words import capital, count, measured, series

# A missile that flew right onto an enemy's expected place would as likely as not have it astern. This is of its reach.
STAND_OFF = 0.5
ADVICE = {
    STAYS: "A bolt goes down before ships move, and bursts on friend and foe. Tap where the enemy will be.",
    DRONE: "Each flies before ships move, to a point on one of the lines. You steer it again next turn.",
}


def _expected(question: Launch | Steer) -> Battle:
    """A copy in which all has moved: the side's own ships by their orders, and the enemy's only as forecast."""
    battle, side = question.battle, question.side
    table = battle.with_captains(Captain(), Captain(), Log())
    table.luck = SeededDice("advice luck")
    moves = Moves(battle)
    table.terrain = moves.terrain
    for ship, end in moves.under(
        {each: battle.progress.orders[side][each.index] for each in battle.friends(side)}
    ).items():
        table.ships[ship.index].x, table.ships[ship.index].y = end.at
    for ship in battle.enemies(side):
        moved, mark = table.ships[ship.index], Forecast(battle, ship, PLAYBOOK.tactics)
        moved.x, moved.y = mark.x, mark.y
    return table


def _radii(battle: Battle, missile: Salvo) -> dict[str, float | None]:
    """VM-9: how far it reaches; and the `inner` radius for vector ships, if that is less."""
    if missile.munition.flight == STAYS:
        return bolt_radii(battle, missile)
    enemies = (ship for ship in battle.sides[1 - missile.side].ships if ship.may_yet_fight)
    *less, most = sorted({homing_range(battle, ship) for ship in enemies}) or [HOMING_RANGE]
    return {"radius": most, "inner": less[0] if less else None}


def _finds(table: Battle, missile: Salvo) -> list[Ship]:
    if missile.munition.flight == DRONE:
        return drone_targets(table, missile)
    return [target] if (target := table.reach.homes_on(table, missile)) else []


def _chases(battle: Battle, table: Battle, missile: Salvo) -> list[tuple[Ship, dict[str, float], bool]]:
    """For the best few enemies, the point to steer for and whether it would find them from there."""
    chases = []
    for enemy in nearest_enemies(table, missile.side, missile.x, missile.y):
        short = STAND_OFF * homing_range(table, enemy) if missile.munition.flight == DRONE else 0.0
        share = min(1.0, short / (missile.range_to(enemy.x, enemy.y) or 1.0))
        x, y = enemy.x + share * (missile.x - enemy.x), enemy.y + share * (missile.y - enemy.y)
        steer(flown := missile.copy(), x, y)
        clear = not blocker(battle.terrain, missile.x, missile.y, flown.x, flown.y)
        chases.append((enemy, {"x": x, "y": y}, clear and enemy in _finds(table, flown)))
    return sorted(chases, key=lambda chase: not chase[2])[:NEAREST_OFFERED]


def _on_its_rack(ship: Ship, launcher: System) -> Salvo:
    missile = Salvo(launcher.mount.index, ship.x, ship.y)
    missile.munition, missile.side = launcher.mount.munition, ship.side
    point(missile, ship.facing)
    return missile


def _envelope(missile: Salvo) -> dict[str, Any]:
    """Where it can end its move: on one of the `rays`, of which the first is straight on, or in a `field`."""
    munition = missile.munition
    if munition.flight == DRONE:
        return {"field": [], "rays": [spot(*drone_end(missile, turn, munition.reach)) for turn in DRONE_TURNS]}
    hard_over = missile.copy()
    steer(hard_over, missile.x + missile.north, missile.y - missile.east)
    width = 2 * ((heading(hard_over) - heading(missile)) % 360)
    return {"field": [{"middle": 0, "width": width, "near": munition.least_reach, "far": munition.reach}], "rays": []}


def launches(question: Launch) -> dict[str, Any]:
    battle, ship = question.battle, question.ship
    table = _expected(question)
    launchers: dict[int, dict[str, Any]] = {}
    for launcher, extended in question.loads():
        mount, munition = launcher.mount, launcher.mount.munition
        entry: dict[str, Any] = {
            "launcher": mount.index,
            "label": mount.label,
            "sort": sort_of(munition),
            "noun": munition.noun if munition.salvo or munition.flight == STAYS else "missile",
            "about": "" if munition.salvo else capital(warhead(munition, munition.strength or mount.rating)),
            **_radii(battle, _on_its_rack(ship, launcher)),
            "loads": [],
        }
        launchers.setdefault(mount.index, entry)["loads"].append(_load(question, launcher, extended, table))
    munitions = [launcher.mount.munition for launcher, _ in question.loads()]
    flights = {munition.flight for munition in munitions}
    return {
        "form": "launch",
        "rule": Steer.rule if munitions[0].flight == DRONE else munitions[0].rule,
        "advice": ADVICE.get(flights.pop(), question.advice) if len(flights) == 1 else question.advice,
        "ship": ship.index,
        "launchers": [*launchers.values()],
        "idle": recharges(battle, ship),
    }


def recharges(battle: Battle, ship: Ship) -> list[str]:
    """PHA-4"""
    launchers = [ship.systems[mount.index] for mount in ship.blueprint.launchers if mount.munition.reload_turns > 1]
    return [
        f"{each.mount.label} recharges until turn {each.fired_in_turn + each.mount.munition.reload_turns}"
        for each in launchers
        if recharging(battle, each) and not each.out
    ]


def _load(question: Launch, launcher: System, extended: bool, table: Battle) -> dict[str, Any]:
    battle, ship, munition = question.battle, question.ship, load_of(launcher.mount, extended)
    if munition.flight == DRONE:
        missile = _on_its_rack(ship, launcher)
        points = [{"label": f"Towards {enemy.name}", **aim} for enemy, aim, _ in _chases(battle, table, missile)]
        return {"extended": extended, "points": points, **_envelope(missile)}
    order = battle.progress.orders[question.side][ship.index]
    arcs = [arc for arc in open_arcs(battle, ship, order, moved=False) if launcher.mount.covers(arc["mounts"])]
    label = "At {}'s expected place" if munition.salvo else "At {}"
    points = [
        {"label": label.format(mark.name), "x": mark.x, "y": mark.y}
        for mark in nearest_enemies(table, ship.side, ship.x, ship.y)
        if can_place(battle, ship, launcher, mark.x, mark.y, extended, order)
    ]
    field = [arc | {"near": munition.least_reach, "far": munition.reach} for arc in arcs]
    return {"extended": extended, "points": points[:NEAREST_OFFERED], "field": field, "rays": []}


def steering(question: Steer) -> dict[str, Any]:
    missile, options = question.missile, []
    for enemy, aim, found in _chases(question.battle, _expected(question), missile):
        away = f"expected {measured(missile.range_to(enemy.x, enemy.y))} mu away, {'in' if found else 'out of'} reach"
        options.append(choice(f"Towards {enemy.name}", aim, away))
    reach = missile.munition.reach
    ahead = {"x": missile.x + reach * missile.east, "y": missile.y + reach * missile.north}
    options.append(choice("Straight on", ahead, f"{reach:g} mu"))
    place = {"from": spot(missile.x, missile.y), "bearing": heading(missile), "sort": sort_of(missile.munition)}
    rule = question.rule if missile.munition.flight == DRONE else missile.munition.rule
    return {"form": "steer", "rule": rule, "options": options, **place, **_envelope(missile)}


def launch_prospects(question: Launch, draft: Any) -> dict[int, dict[str, Any]]:
    """By launcher, for a legal answer. Salvos have none."""
    ship, salvos = question.ship, question.carry_out(question.read(draft))
    if all(ship.systems[each.launcher].mount.munition.salvo for each in salvos):
        return {}
    table = _expected(question)
    launching = table.ships[ship.index]
    end, (launching.x, launching.y) = (launching.x, launching.y), (ship.x, ship.y)
    drifted, table.terrain = table.terrain, question.battle.terrain
    for salvo in salvos:
        launch(table, launching, salvo)
    (launching.x, launching.y), table.terrain = end, drifted
    return {
        each.launcher: _prospect(question.battle, table, _on_its_rack(ship, ship.systems[each.launcher]), each)
        for each in salvos
        if not each.munition.salvo
    }


def steering_prospect(question: Steer, draft: Any) -> dict[str, Any]:
    table = _expected(question)
    missile = table.salvos[question.subject]
    steer(missile, *question.carry_out(question.read(draft)))
    missile.turns_left -= 1
    return _prospect(question.battle, table, question.missile, missile)


def _prospect(battle: Battle, table: Battle, before: Salvo, salvo: Salvo) -> dict[str, Any]:
    """Its `path`, the `zone` in which it can find a ship, a `note` on what it may hit and a `warning` about friends."""
    munition = salvo.munition
    path, width = [spot(before.x, before.y), spot(salvo.x, salvo.y)], 360
    found: list[Ship | Craft] = _in_blast(table, salvo) if munition.flight == STAYS else [*_finds(table, salvo)]
    if munition.flight == DRONE:
        width -= DEGREES_PER_ARC
        leg = salvo.range_to(before.x, before.y) / math.hypot(before.east + salvo.east, before.north + salvo.north)
        path.insert(1, spot(*drone_end(before, 0, leg)))
    zone = {"bearing": heading(salvo), "width": width, **_radii(table, salvo)}
    if body := blocker(battle.terrain, before.x, before.y, salvo.x, salvo.y):
        crash = f"It would fly into {body.name}, and be lost."
        return {"path": path, "zone": zone, "note": crash, "warning": crash}
    verb = "catch" if munition.flight == STAYS else "reach"
    enemies = series(_name(each) for each in found if each.side != salvo.side)
    then = "" if munition.flight == STAYS else ", and will fly on" if salvo.turns_left else ", and will be lost"
    note = f"Expected to {verb} {enemies}." if enemies else f"Expected to {verb} nothing{then}."
    if munition.fades and found:
        burst = salvo.copy()
        burst.x, burst.y = found[0].x, found[0].y
        found = _in_blast(table, burst)
    elif munition.flight != STAYS:
        bolts = [each for each in table.salvos if each.munition.flight == STAYS]
        note += "".join(f" {each.name} would burn it." for each in bolts if salvo in _in_blast(table, each))
    friends = series(_name(each) for each in found if each.side == salvo.side)
    return {
        "path": path,
        "zone": zone,
        "note": note,
        "warning": friends and f"Your own {friends} would be in the blast.",
    }


def _in_blast(table: Battle, salvo: Salvo) -> list[Ship | Craft]:
    radius, burns = blast_radius(salvo.munition, salvo.count), salvo.munition.flight == STAYS
    seen = (ship for ship in table.ships if ship.in_play and in_sight(table, salvo.x, salvo.y, ship))
    ships = [ship for ship in seen if table.reach.in_blast(salvo, ship, radius_against(table, salvo, ship))]
    near: list[Craft] = [
        *(group for group in table.groups if group.flying),
        *(each for each in table.salvos if burns and each.munition.flight != STAYS),
    ]
    return [*ships, *(each for each in near if table.reach.in_blast(salvo, each, radius))]


def _name(thing: Ship | Craft) -> str:
    return thing.name if isinstance(thing, Ship) else craft_name(thing)


def locks(question: LockOn) -> dict[str, Any]:
    missile = question.missile
    options = [_lock(question.battle, missile, target) for target in question.targets()]
    later = f"{count(missile.turns_left, 'move')} left" if missile.turns_left else "it has no move left, and is lost"
    options.append(choice("Fly on" if missile.turns_left else "Hold off", None, later))
    zone = {"bearing": heading(missile), "width": 360 - DEGREES_PER_ARC, **_radii(question.battle, missile)}
    return {"form": "lock", "from": spot(missile.x, missile.y), "zone": zone, "options": options}


def _lock(battle: Battle, missile: Salvo, target: Ship) -> dict[str, Any]:
    """The odds are against all that the ship itself has, since it has yet to share out its defences."""
    named = [each.mount for each in target.systems if missile.munition.knocks_out_on and can_be_picked(each)]
    working = [mount for mount in named if not target.systems[mount.index].out]
    picks = [(mount.index, mount.label) for mount in working or named]
    dice = own_defences(battle, target, missile)
    opposed = f"{count(len(dice), 'defence die', 'defence dice')}" if dice else "no defences"
    about = "; ".join([", ".join(filter(None, (f"hull {target.hull_left}", shelter(battle, None, target)))), opposed])
    option = choice(f"Attack {target.name}", {"ship": target.index, "pick": picks[0][0] if picks else 0}, about, target)
    return option | {"picks": picks, "odds": _odds(battle, missile, target, dice)}


def _odds(battle: Battle, missile: Salvo, target: Ship, dice: list[int]) -> dict[str, Any] | None:
    """What a needle warhead knocks out is left aside, since the system has yet to be named."""
    try:
        hits, odds = strike_odds(battle, target, [(missile, dice)])
    except LimitError:
        return None
    glance = at_a_glance(odds, target)
    harm = [each for each in glance["chances"] if not (missile.munition.knocks_out_on and each[0].startswith("no "))]
    return glance | {"chances": [["to get past", 1 - hits[0]], *harm]}
