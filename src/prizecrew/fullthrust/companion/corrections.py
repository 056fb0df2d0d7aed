"""The umpire's pencil and eraser. A correction changes marks and rolls no check."""

from collections.abc import Mapping, Sequence
from typing import Any, cast, get_args

from prizecrew.errors import AmbiguousError, IllegalError, unknown, whole
from prizecrew.fullthrust.companion.actions import CorrectGame, CorrectGroup, CorrectShip, SystemState, find
from prizecrew.fullthrust.companion.lines import correct_lines, cut_loose, line_marks
from prizecrew.fullthrust.companion.turns import next_turn, set_turn
from prizecrew.fullthrust.designs.systems import CAUSES
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.state.armour import Plate
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import MAGAZINE, SHROUD
from prizecrew.fullthrust.state.craft import FULL_GROUP, Group, Salvo
from prizecrew.fullthrust.state.losses import WITH_THEIR_SHIP, break_off, enter_play, leave_play
from prizecrew.fullthrust.state.ship import (
    ARRIVING,
    DESTROYED,
    IN_PLAY,
    JUMPING_NAMES,
    PRIZE,
    STATUS_NAMES,
    Ship,
    is_loss,
)
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.core import end_core_trouble, start_core_troubles
from prizecrew.fullthrust.systems.emp import EMP
from prizecrew.fullthrust.systems.harm import take_hold
from prizecrew.fullthrust.systems.lines import tied_to
from prizecrew.fullthrust.systems.missiles import arm, clear_away, recharging
from prizecrew.fullthrust.turn.victory import LEFT_BEHIND

STATUSES = tuple(name for status, name in enumerate(STATUS_NAMES) if status != ARRIVING)
_NOT_LOST = [name for status, name in enumerate(STATUS_NAMES) if not is_loss(status)]

# The failures that bring a system to each state. Two put any system out.
_FAILURES = {"half": (1, None), "half by EMP": (1, EMP), "out": (2, None)}
_FAILURES |= {cause.out_as: (2, cause) for cause in CAUSES.values()}

# The game's events so far, as they are stored, the latest first.
Past = Sequence[Mapping[str, Any]]


def state_of(battle: Battle, system: System) -> SystemState:
    if system.out:
        return cast(SystemState, system.causes[0].out_as) if system.causes else "out"
    if system.hits:
        return "half by EMP" if system.failed_by(EMP) else "half"
    if system.spent or system.fired_in_turn == battle.turn:
        return "spent" if system.spent else "fired"
    return "recharging" if recharging(battle, system) else "working"


def states_for(system: System) -> list[SystemState]:
    mount = system.mount
    named = not (mount.core or mount.crew)
    able = {
        "fired": not mount.one_shot and (mount.fires or mount.defence or mount.launches),
        "recharging": not mount.one_shot and mount.munition.reload_turns > 1,
        "spent": mount.one_shot,
        "half": mount.steps > 1,
        "half by EMP": mount.steps > 1,
        **{cause.out_as: mount.emp_vulnerable if cause is EMP else named for cause in CAUSES.values()},
    }
    return [state for state in get_args(SystemState) if able.get(state, True)]


def correctable(battle: Battle, ship: Ship) -> dict[str, System]:
    return {
        system.mount.label: system
        for system in ship.systems
        if system.mount.checks and (battle.rules.core_systems or not system.mount.core)
    }


def _layers(ship: Ship) -> dict[str, Plate]:
    """From the outside in, numbered as on the sheet."""
    plates = ship.plating.plates
    return {f"layer {len(plates) - place}": plate for place, plate in enumerate(plates)}


def _layer_marks(ship: Ship) -> dict[str, dict[str, int]]:
    layers = _layers(ship).items()
    return {
        "plain_boxes": {name: plate.left - plate.living for name, plate in layers if plate.plain},
        "regenerative_boxes": {name: plate.living for name, plate in layers if plate.regenerative},
        "gone_boxes": {name: plate.gone for name, plate in layers if plate.regenerative},
    }


def _flights(battle: Battle, ship: Ship) -> dict[str, int]:
    """By each rack that has launched one that can fly on: the turns for which it yet can."""
    left = {each.launcher: each.turns_left for each in battle.salvos if each.ship == ship.index}
    racks = (each.mount for each in ship.systems if each.mount.munition.turns > 1 and each.spent)
    return {rack.label: left.get(rack.index, 0) for rack in racks}


def ship_marks(battle: Battle, ship: Ship) -> dict[str, Any]:
    """A sheet in the terms of `CorrectShip`."""
    magazines = {system.mount.label: system for system in ship.systems if system.mount.role == MAGAZINE}
    return {
        "hull": ship.hull_left,
        "armour": ship.armour,
        "status": STATUS_NAMES[ship.status],
        "rolled": ship.rolled,
        "fired": ship.has_fired,
        "shrouded": ship.shrouded if ship.shrouded or _has_shroud(ship) else None,
        "ftl": JUMPING_NAMES[ship.jumping],
        "boarders_lost": ship.boarders_lost,
        "turns_out_of_control": ship.turns_out_of_control or None,
        "turns_of_life_support": ship.life_support_ends - battle.turn if ship.life_support_ends else None,
        "systems": {label: state_of(battle, system) for label, system in correctable(battle, ship).items()},
        "standard_salvos": {label: system.standard_salvos for label, system in magazines.items()},
        "extended_salvos": {label: system.extended_salvos for label, system in magazines.items()},
        "turns_in_flight": _flights(battle, ship),
        **line_marks(battle, ship),
        **_layer_marks(ship),
    }


def _has_shroud(ship: Ship) -> bool:
    return any(mount.role == SHROUD for mount in ship.blueprint.mounts)


def group_marks(group: Group) -> dict[str, Any]:
    return {
        "fighters": group.count,
        "endurance": group.endurance,
        "flying": group.flying,
        "torpedoes": group.torpedoes,
        "ready_in_turn": group.ready_in_turn,
    }


def correct_ship(battle: Battle, action: CorrectShip, past: Past) -> None:
    ship = find("ship", action.ship, battle.ships)
    blueprint, afloat = ship.blueprint, ship.hull_left > 0
    if action.hull is not None and action.hull != ship.hull_left:
        ship.damage = blueprint.boxes - whole("the hull boxes left", action.hull, 0, blueprint.boxes)
        ship.rows_checked = blueprint.rows_completed(ship.damage)
    if action.shrouded and not _has_shroud(ship):
        raise IllegalError(f"{ship.name} has no vapour shroud")
    ship.shrouded = ship.shrouded if action.shrouded is None else action.shrouded
    _mark_armour(ship, action)
    _mark_systems(battle, ship, action)
    _mark_flights(battle, ship, action)
    ship.rolled = ship.rolled if action.rolled is None else action.rolled
    ship.has_fired = ship.has_fired if action.fired is None else action.fired
    ship.jumping = ship.jumping if action.ftl is None else JUMPING_NAMES.index(action.ftl)
    ship.boarders_lost = ship.boarders_lost if action.boarders_lost is None else action.boarders_lost
    if action.turns_out_of_control is not None and ship.bridge.out:
        ship.turns_out_of_control = action.turns_out_of_control
    if action.turns_of_life_support is not None and ship.life_support.out:
        ship.life_support_ends = battle.turn + action.turns_of_life_support
    if action.status not in (None, *STATUSES):
        raise unknown("status", action.status, STATUSES)
    status = ship.status if action.status is None else STATUS_NAMES.index(action.status)
    if status == ship.status and afloat != (ship.hull_left > 0):
        status = DESTROYED if afloat else IN_PLAY
    if status != ship.status:
        if ship.taken_away:
            cut_loose(battle, ship)
        _set_status(battle, ship, status, "the umpire's ruling" if is_loss(status) else "left play", past)
    correct_lines(battle, ship, action)
    if ship.in_play:
        start_core_troubles(battle, ship)


def _set_status(battle: Battle, ship: Ship, status: int, cause: str, past: Past) -> None:
    if status != DESTROYED and not ship.hull_left:
        raise IllegalError(f"{ship.name} needs at least one hull box to be anything but destroyed (HULL-2)")
    if ship.lost and not is_loss(status):
        fighters = _before_loss(ship, past)[1]
        for group in battle.groups:
            if group.ship == ship.index and not group.count:
                group.count = whole("the fighters lost", fighters.get(group.index, 0), 0, FULL_GROUP)
    _bring_back_loads(battle, ship, past)
    if status == IN_PLAY:
        enter_play(battle, ship, "returned")
    else:
        leave_play(battle, ship, status, cause)


def _bring_back_loads(battle: Battle, ship: Ship, past: Past) -> None:
    """TOW-4: what it took away is as it was before, to share whatever now becomes of it."""
    for load in (each for each in tied_to(battle, ship) if each.taken_away):
        load.taken_away = False
        own = (event for event in past if event["event"] in ("placed", "out_of_play") and event["ship"] == load.index)
        last = next((event for event in own if event.get("by") is None), {})
        if "status" in last:
            _bring_back_loads(battle, load, past)
            load.status, load.cause = STATUS_NAMES.index(last["status"]), str(last["cause"])
        else:
            _set_status(battle, load, IN_PLAY, "", past)


def _before_loss(ship: Ship, past: Past) -> tuple[tuple[int, str], dict[int, int]]:
    """A lost ship's last status with its cause, and the fighters in each group that has been lost with a ship since."""
    fighters: dict[int, int] = {}
    for event in past:
        if event["event"] == "fighters_lost" and event["cause"] == WITH_THEIR_SHIP:
            fighters.setdefault(event["group"], event["lost"])
        elif event["event"] == "placed" and event["ship"] == ship.index:
            break
        elif event["event"] == "out_of_play" and event["ship"] == ship.index and event["status"] in _NOT_LOST:
            return (STATUS_NAMES.index(event["status"]), str(event["cause"])), fighters
    return (IN_PLAY, ""), fighters


def _mark_armour(ship: Ship, action: CorrectShip) -> None:
    marks, by_layer = _layer_marks(ship), False
    for key, table in marks.items():
        for name, boxes in getattr(action, key).items():
            if name not in table:
                raise unknown(f"layer of {ship.name} with such boxes", name, table)
            table[name], by_layer = boxes, True
    if by_layer and action.armour is not None:
        raise AmbiguousError("give the armour left either in all or layer by layer, not both")
    if by_layer:
        lost = []
        for name, plate in reversed(_layers(ship).items()):
            plain, living, gone = (table.get(name, 0) for table in marks.values())
            whole(f"the boxes left in {name}", plain, 0, plate.plain)
            dead = plate.regenerative - whole(f"the regenerative boxes left in {name}", living, 0, plate.regenerative)
            gone = whole(f"the boxes gone from {name}", gone, 0, dead) if name in action.gone_boxes else min(gone, dead)
            lost.append((plate.plain - plain, dead, gone))
        ship.plating.mark(lost)
    elif action.armour not in (None, ship.armour):
        ship.plating.mark(action.armour, "the armour boxes left")


def _mark_flights(battle: Battle, ship: Ship, action: CorrectShip) -> None:
    racks = {mount.label: mount for mount in ship.blueprint.launchers if mount.munition.turns > 1}
    for label, turns in action.turns_in_flight.items():
        if label not in racks:
            raise unknown(f"missile of {ship.name} that can fly on", label, racks)
        rack = racks[label]
        whole(f"the turns that the {label} can yet fly", turns, 0, rack.munition.turns - 1)
        battle.salvos = [each for each in battle.salvos if (each.ship, each.launcher) != (ship.index, rack.index)]
        if turns:
            arm(battle, ship, missile := Salvo(rack.index, 0.0, 0.0))
            missile.turns_left = turns
    clear_away(battle)
    for missile in battle.salvos:
        if missile.ship == ship.index and not ship.systems[missile.launcher].spent:
            raise IllegalError(f"{missile.name} cannot be both on its rack and in flight")


def _mark_systems(battle: Battle, ship: Ship, action: CorrectShip) -> None:
    systems = correctable(battle, ship)
    if action.fired is False and ship.has_fired:
        for weapon in ship.weapons:
            weapon.fired_in_turn = NOBODY
    for label, state in action.systems.items():
        if label not in systems:
            raise unknown(f"system of {ship.name}", label, systems)
        if state not in states_for(system := systems[label]):
            raise unknown(f"state of the {label}", state, states_for(system))
        if state != state_of(battle, system):
            _set_state(battle, ship, system, state)
    magazines = {label: system for label, system in systems.items() if system.mount.role == MAGAZINE}
    for sort in ("standard", "extended"):
        for label, salvos in getattr(action, f"{sort}_salvos").items():
            if label not in magazines:
                raise unknown(f"magazine of {ship.name}", label, magazines)
            most = getattr(magazines[label].mount.slot.fitting, sort)
            setattr(magazines[label], f"{sort}_salvos", whole(f"the {sort} salvos in the {label}", salvos, 0, most))
    ship.take_stock()


def _set_state(battle: Battle, ship: Ship, system: System, state: SystemState) -> None:
    steps, cause = _FAILURES.get(state, (0, None))
    system.hits, system.causes, system.waiting, system.fresh = 0, (), (), 0
    for _ in range(steps):
        system.fail(cause)
    if not system.hits:
        system.spent = state == "spent"
        system.fired_in_turn = {"fired": battle.turn, "recharging": battle.turn - 1}.get(state, NOBODY)
        end_core_trouble(ship, system)


def correct_group(battle: Battle, action: CorrectGroup) -> None:
    group = find("fighter group", action.group, battle.groups)
    marks = group_marks(group) | action.model_dump(exclude_none=True)
    group.count = whole("the fighters in a group", marks["fighters"], 0, FULL_GROUP)
    group.endurance = whole("its endurance", marks["endurance"], 0, group.fighters.endurance)
    group.flying = marks["flying"] and group.count > 0
    group.torpedoes = marks["torpedoes"] and group.fighters.torpedoes
    group.ready_in_turn = marks["ready_in_turn"]
    if not group.flying:
        break_off(battle, group)


def _results_wait(ship: Ship) -> bool:
    unchecked = not ship.hull_left or ship.blueprint.rows_completed(ship.damage) > ship.rows_checked
    return ship.in_play and bool(unchecked or ship.failures_waiting or ship.emp_pooled or ship.tests)


def correct_game(battle: Battle, action: CorrectGame, old_options: Options) -> None:
    """The battle has the new options already, since its ships are built to them."""
    options, other_turn = battle.rules.options, action.turn not in (None, battle.turn)
    timing = (options.ship_fire, options.emp_grouping) != (old_options.ship_fire, old_options.emp_grouping)
    if (timing or other_turn) and any(map(_results_wait, battle.ships)):
        change = "when they apply" if timing else "the turn"
        raise IllegalError(f"results of this turn's fire are waiting; end the fire before changing {change}")
    if action.turn and other_turn:
        set_turn(battle, action.turn)
    battle.initiative = battle.initiative if action.initiative is None else action.initiative


def play_on(battle: Battle, past: Past) -> str:
    """Take back the end of the game, with the prizes that it awarded (SCEN-3), and begin the next turn."""
    said = ["Play goes on."]
    battle.over, battle.winner, battle.holds_field, battle.ending = False, NOBODY, NOBODY, ""
    for ship in battle.ships:
        if (ship.status, ship.cause) == (PRIZE, LEFT_BEHIND):
            _set_status(battle, ship, *_before_loss(ship, past)[0], past)
    for side in battle.sides:
        if not side.present:
            said.append(f"{side.name} has no ship in play, and loses again unless one is brought back this turn.")
        elif side.withdrawn:
            said.append(f"{side.name} fights on, whatever it loses (MOR-4).")
        side.withdrawn = False
    take_hold(battle)  # The end of the turn left this undone, with the game over.
    next_turn(battle)
    return " ".join(said)
