"""What a map shows, as plain data: where everything is, how it got there, and where weapons reach."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import atan2, ceil, degrees
from typing import Any

from prizecrew.fullthrust.designs.arcs import ARCS
from prizecrew.fullthrust.movement.vector import displacement
from prizecrew.fullthrust.odds.moves import Ending
from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import Mount
from prizecrew.fullthrust.state.craft import Craft, Group, Salvo, craft_name
from prizecrew.fullthrust.state.effect import screen_level
from prizecrew.fullthrust.state.geometry import AFT, degrees_of, mount_arc
from prizecrew.fullthrust.state.movement import Plot
from prizecrew.fullthrust.state.munition import STAYS
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.progress import HOMING
from prizecrew.fullthrust.state.ship import DOCKED, INSIDE, LOOSE, STATUS_NAMES, TIE_NAMES, Ship, somebody
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.state.terms import GET_AWAY, HOLD, REACH
from prizecrew.fullthrust.state.terrain import SORTS, Feature
from prizecrew.fullthrust.systems.blasts import blast_radius, radius_against
from prizecrew.fullthrust.systems.fire_control import reaches
from prizecrew.fullthrust.systems.shelter import LOCKS_ON, cover_of, in_dust
from prizecrew.fullthrust.turn.objectives import circle_of
from prizecrew.views.munitions import munition_state, sort_of, titles
from prizecrew.views.situation import feature_words, hull_shown, state_of, tie_words
from prizecrew.views.words import count

DEGREES_PER_POINT = 30
DEGREES_PER_ARC = 60


def spot(x: float, y: float) -> list[float]:
    return [round(x, 2), round(y, 2)]


def bearing(course: int) -> int:
    """In degrees clockwise from course 12."""
    return course * DEGREES_PER_POINT % 360


def heading(missile: Salvo) -> float:
    return round(degrees(atan2(missile.east, missile.north)) % 360, 1)


def way_words(ship: Ship, plot: Plot | None = None) -> str:
    """How it is going: now, or after a move."""
    if not ship.moves_by:
        course, velocity = (plot.course, plot.velocity) if plot else (ship.course, ship.velocity)
        return f"course {course}, velocity {velocity}"
    way, velocity = (plot.way, plot.velocity) if plot else ((ship.east, ship.north), ship.velocity)
    return f"velocity {velocity} at {round(degrees_of(*way)) % 360}\u00b0" if velocity else "halted"


def table(battle: Battle) -> dict[str, Any]:
    missions = [side.mission for side in battle.sides]
    return {
        "edges": None if battle.rules.floating else [battle.terms.half_width, battle.terms.half_depth],
        "jump_lines": [mission.jump_line for mission in missions if mission.must_cross],
    }


def position(battle: Battle, events: Sequence[e.Event], turn: int, asked: Craft | None = None) -> dict[str, Any]:
    """After these events, with `turn` the next to end. `asked` is the group or missile in question."""
    # A finished turn's shrouds are down again, and are shown as they were.
    raised = {event.ship for event in events if isinstance(event, e.Shrouded)}
    shrouded = {ship for ship in battle.ships if ship.index in raised and ship.in_play and ship.shrouds}
    salvos = [salvo for salvo in battle.salvos if salvo.munition.salvo or not _is_gone(battle, salvo)]
    aims = (each for side in battle.sides for each in zip(side.mission.aims, side.mission.role.objectives, strict=True))
    named = {index for aim, objective in aims if objective.ships for index in aim.ships}
    return {
        "ships": [
            _ship(battle, ship, turn) | {"shrouded": ship in shrouded, "named": ship.index in named}
            for ship in battle.ships
        ],
        "terrain": [_feature(battle, feature) for feature in battle.terrain],
        "places": _places(battle),
        "groups": [_group(group) | {"asked": group is asked} for group in battle.groups if group.flying],
        "salvos": [_salvo(battle, salvo) | {"asked": salvo is asked} for salvo in salvos],
        "bursts": bursts(battle, events),
    }


def _feature(battle: Battle, feature: Feature) -> dict[str, Any]:
    return {
        "sort": SORTS[feature.sort],
        "name": feature.name,
        "at": spot(feature.x, feature.y),
        "radius": round(feature.radius, 2),
        "solid": feature.solid,
        "drifts_to": spot(feature.x + feature.east, feature.y + feature.north) if feature.moves else None,
        **feature_words(battle, feature),
    }


def _places(battle: Battle) -> list[dict[str, Any]]:
    """The objectives that have a circle or an edge."""
    places = []
    for side in battle.sides:
        for aim, standing in zip(side.mission.aims, side.standing, strict=True):
            place = {"side": side.index, "state": state_of(standing)}
            if aim.goal in (REACH, HOLD):
                x, y, radius = circle_of(battle, aim.spot)
                word = "hold here" if aim.goal == HOLD else "reach here"
                places.append(place | {"at": spot(x, y), "radius": round(radius, 2), "word": word})
            elif aim.goal == GET_AWAY and aim.edge and not battle.rules.floating:
                places.append(place | {"edge": aim.edge, "word": "way out"})
    return places


def _is_gone(battle: Battle, salvo: Salvo) -> bool:
    """It has been stopped, or has found nothing and cannot fly on."""
    missed = battle.progress.step > HOMING and salvo.target == NOBODY and not salvo.turns_left
    return not salvo.count or (missed and salvo.munition.flight != STAYS)


def counter_key(craft: Craft) -> str:
    """How a question names a counter to the map."""
    return f"{'group' if isinstance(craft, Group) else 'salvo'} {craft.index}"


def craft_state(craft: Craft) -> str:
    if isinstance(craft, Salvo):
        return munition_state(craft)
    assert isinstance(craft, Group)
    spent = ", torpedoes spent" if craft.fighters.torpedoes and not craft.torpedoes else ""
    return f"{count(craft.count, f'{craft.fighters.name} fighter')}, endurance {craft.endurance}{spent}"


def protection(ship: Ship) -> str:
    """Its screens or its shroud, if any is up."""
    if ship.shrouded and ship.shrouds:
        return "shrouded"
    return f"{'advanced ' if ship.blueprint.advanced_screens else ''}screen {ship.screen}" if ship.screen else ""


def shelter(battle: Battle, attacker: Ship | Craft | None, target: Ship) -> str:
    """Its `protection`, or its station's (DOCK-2), and any dust in the way of an `attacker` that heeds it (TER-8)."""
    screens = protection(target)
    if cover_of(battle, target) != target.cover:
        host = battle.ships[target.tied_to]
        screens = f"{host.name}'s {protection(host)}"
    if attacker is None or not battle.reach.in_dust(battle, attacker, target):
        return screens
    lock = f"{LOCKS_ON}+ to lock on, " if isinstance(attacker, Ship) else ""
    level = screen_level(in_dust(cover_of(battle, target)))
    return ", ".join(filter(None, (screens, f"through dust: {lock}counts as screen {level}")))


def _counter(craft: Craft) -> dict[str, Any]:
    return {
        "index": craft.index,
        "key": counter_key(craft),
        "name": craft_name(craft),
        "side": craft.side,
        "at": spot(craft.x, craft.y),
        "target": somebody(craft.target),
    }


def _group(group: Group) -> dict[str, Any]:
    state = {"count": group.count, "endurance": group.endurance, "about": craft_state(group)}
    return _counter(group) | {"ship": group.ship, "number": group.number + 1, **state}


def _salvo(battle: Battle, salvo: Salvo) -> dict[str, Any]:
    munition, counter = salvo.munition, _counter(salvo)
    counter |= {"sort": sort_of(munition), "titles": titles(salvo)}
    if munition.salvo:
        return counter
    counter["munition"] = "bolt" if munition.flight == STAYS else "missile"
    counter |= {"about": craft_state(salvo), "bearing": heading(salvo) if munition.turns > 1 else 0}
    if munition.flight == STAYS:
        return counter | {"target": None, "blast": {"at": counter["at"], **bolt_radii(battle, salvo)}}
    if munition.radius and counter["target"] is not None:
        target = battle.ships[salvo.target]
        counter["blast"] = {"at": spot(target.x, target.y), "radius": blast_radius(munition, salvo.count)}
    return counter


def bolt_radii(battle: Battle, bolt: Salvo) -> dict[str, float | None]:
    """VM-9: it reaches a vector ship only within the `inner` one."""
    radius = bolt.munition.radius
    least = min((radius_against(battle, bolt, ship) for ship in battle.ships if ship.in_play), default=radius)
    return {"radius": radius, "inner": least if least < radius else None}


def bursts(battle: Battle, events: Iterable[e.Event]) -> list[dict[str, Any]]:
    """Where bolts and antimatter missiles went off in a turn. A missile bursts on the ship that it found."""
    launchers: dict[str, tuple[Ship, int]] = {}
    places: dict[str | int, list[float]] = {}
    found = []
    for event in events:
        match event:
            case e.Moved() | e.Placed():
                places[event.ship] = spot(event.x, event.y)
            case e.MunitionFlew(launcher=int(launcher)):
                launchers[event.munition] = battle.ships[event.ship], launcher
                places[event.munition] = spot(event.x, event.y)
            case e.MunitionHomed(target=int(target)) if target in places:
                places[event.munition] = places[target]
            case e.Burst() if event.strength and event.munition in launchers:
                ship, launcher = launchers[event.munition]
                radius = blast_radius(ship.systems[launcher].mount.munition, event.strength)
                found.append({"at": places[event.munition], "radius": radius, "side": ship.side})
    return found


def _ship(battle: Battle, ship: Ship, turn: int) -> dict[str, Any]:
    blueprint = ship.blueprint
    return {
        "index": ship.index,
        "side": ship.side,
        "name": ship.name,
        "build": build_of(ship),
        "mass": blueprint.mass,
        "status": STATUS_NAMES[ship.status],
        "on_table": (ship.in_play or ship.lost) and not ship.taken_away and ship.tie != INSIDE,
        "at": spot(ship.x, ship.y),
        "bearing": bearing(ship.facing),
        "course": ship.course,
        "velocity": ship.velocity,
        "thrust": ship.thrust,
        "vector": bool(ship.moves_by),
        "going": _going(ship),
        "burning": bool(ship.accelerated if ship.moves_by else ship.thrust) and ship.steers,
        "drifts_to": spot(*battle.movement.drift(ship)),
        "tie": None if ship.tie == LOOSE or ship.taken_away else {"to": ship.tied_to, "how": TIE_NAMES[ship.tie]},
        "ties": [] if ship.taken_away else tie_words(battle, ship, turn),
        "hull": [hull_shown(ship), blueprint.boxes],
        "troubles": _troubles(ship) if ship.in_play else [],
    }


def _going(ship: Ship, plot: Plot | None = None) -> str:
    facing = f"facing {plot.facing if plot else ship.facing}"
    if ship.blueprint.station and not ship.velocity:
        return f"fixed, {facing}"
    return f"{way_words(ship, plot)}, {facing}" if ship.moves_by or ship.blueprint.station else way_words(ship, plot)


def build_of(ship: Ship) -> str:
    """Which outline it is drawn with."""
    blueprint = ship.blueprint
    if blueprint.station:
        return "station"
    if blueprint.kravak or blueprint.merchant:
        return "kravak" if blueprint.kravak else "merchant"
    if blueprint.design.tech == "phalon":
        return "phalon"
    if sum(bool(mount.slot.fitting.fighters) for mount in blueprint.mounts) > 1:
        return "carrier"
    return "escort" if blueprint.mass < 40 else "cruiser" if blueprint.mass < 100 else "capital"


def _troubles(ship: Ship) -> list[str]:
    whole = ship.blueprint
    states = {
        "out of control": not ship.under_control,
        "jumping": ship.jumping,
        "core failing": ship.core_explodes_on,
        "life support failing": ship.life_support_ends,
        "no drive": whole.thrust and ship.systems[0].out,
        "half thrust": whole.thrust and ship.systems[0].hits and not ship.systems[0].out,
        f"thrust -{ship.held + ship.drag}": ship.held + ship.drag,
        "no fire control": whole.design.fire_controls and not ship.fire_controls,
        "rolled": ship.rolled,
    }
    return [name for name, applies in states.items() if applies]


def course_plot(end: Ending) -> dict[str, Any]:
    """Where an order takes a ship, by way of its pivot."""
    ship, order, (via, at, course, velocity, facing, way) = end.ship, end.order, end.plot
    plot = {
        "order": str(order),
        "path": [spot(ship.x, ship.y), spot(*via), spot(*at)],
        "going": _going(ship, end.plot),
        "bearing": bearing(facing),
        "course": course,
        "velocity": velocity,
        "shroud": order.shroud,
    }
    if not (ship.moves_by and ship.steers):
        return plot
    # VEC-2: where its drift ends, then each burn or push; and where it would drift to in the turn after.
    done = [0, *(at for at, step in enumerate(order.steps, 1) if not step.rotates)]
    legs = [displacement(ship, Order(steps=order.steps[:steps])) for steps in done]
    onward = spot(end.at[0] + velocity * way[0], end.at[1] + velocity * way[1])
    return plot | {"legs": [spot(ship.x + dx, ship.y + dy) for dx, dy, _ in legs], "onward": onward}


def tracks(start: Battle, events: Iterable[e.Event]) -> dict[int, list[list[float]]]:
    """The path of each ship that moved in the turn that began as `start`."""
    began = {ship.index: spot(ship.x, ship.y) for ship in start.ships}
    paths: dict[int, list[list[float]]] = {}
    for event in events:
        if isinstance(event, e.Placed):
            began[event.ship] = spot(event.x, event.y)
        elif isinstance(event, e.Moved):
            path = paths.setdefault(event.ship, [began[event.ship]])
            path += [spot(event.via_x, event.via_y), spot(event.x, event.y)]
    return paths


def open_arcs(battle: Battle, ship: Ship, order: Order | None, *, moved: bool = True) -> list[dict[str, Any]]:
    """Each arc that it may fire into, with the `mounts` arc that serves it: now, or under this turn's order."""
    rolled = ship.rolled != bool(moved and order and order.roll)
    aft = battle.rules.fires_aft(order.thrusts if order else ship.thrusting) or ship.blueprint.station
    return [
        {"name": name, "middle": arc * DEGREES_PER_ARC, "width": DEGREES_PER_ARC, "mounts": mount_arc(arc, rolled)}
        for arc, name in enumerate(ARCS)
        if aft or arc != AFT
    ]


def field_of_fire(
    battle: Battle, ship: Ship, order: Order | None = None, *, unfired: bool = False
) -> list[dict[str, Any]]:
    """For each arc and range band that a working weapon reaches, the dice that the ship can roll there."""
    if (order.shroud if order else ship.shrouded) or ship.tie >= DOCKED:
        return []
    able = (weapon for weapon in ship.weapons if not weapon.out and not weapon.spent)
    mounts = [weapon.mount for weapon in able if not unfired or weapon.ready(battle.turn)]
    bands = list(pairwise(sorted({0.0}.union(*map(_band_ends, mounts)))))
    return [
        arc | {"near": near, "far": far, "dice": dice}
        for arc in open_arcs(battle, ship, order)
        for near, far in bands
        if (dice := sum(each.dice(far) for each in mounts if reaches(each, arc["mounts"], far)))
    ]


def _band_ends(mount: Mount) -> set[float]:
    dice = [mount.dice(min(mu, mount.reach)) for mu in range(1, ceil(mount.reach) + 1)]
    return {mount.reach, *(float(mu) for mu, (here, beyond) in enumerate(pairwise(dice), 1) if here != beyond)}
