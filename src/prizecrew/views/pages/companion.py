"""What the companion's page shows. The seed is no part of it."""

from dataclasses import asdict
from typing import Any

from prizecrew.fullthrust.companion import actions, corrections, lines
from prizecrew.fullthrust.companion.game import Companion
from prizecrew.fullthrust.companion.plays import shroud_fault
from prizecrew.fullthrust.companion.position import Step
from prizecrew.fullthrust.companion.terrain import leader_of
from prizecrew.fullthrust.companion.word import match_words
from prizecrew.fullthrust.odds.boarding import boarding_odds
from prizecrew.fullthrust.state.battle import Battle, Side
from prizecrew.fullthrust.state.craft import Group, Salvo, own_name
from prizecrew.fullthrust.state.munition import DRONE, STAYS
from prizecrew.fullthrust.state.order import DOCK, DOCK_INSIDE, LINE_WORDS, STRAIGHT_ON, TOW
from prizecrew.fullthrust.state.ship import DUE_TO_JUMP, INSIDE, JUMPING_NAMES, STATUS_NAMES, TIE_NAMES, TOWED, Ship
from prizecrew.fullthrust.systems.boarding import attack_factors, defence_factors
from prizecrew.fullthrust.systems.flight import may_dash, ready_to_launch
from prizecrew.fullthrust.systems.ftl import DANGER_RANGE
from prizecrew.fullthrust.systems.hazards import dodges_on
from prizecrew.fullthrust.systems.lines import partners
from prizecrew.fullthrust.systems.missiles import arm, loaded, may_launch
from prizecrew.fullthrust.turn.victory import points_fielded, points_lost
from prizecrew.views.companion import budget_note, lines_note, lines_words, outcome, step_beats
from prizecrew.views.inert import inert_aboard
from prizecrew.views.narration import Cast
from prizecrew.views.results import boarding_reach, running_score
from prizecrew.views.sheets import digest, ship_svg
from prizecrew.views.situation import hull_shown, marks_shown
from prizecrew.views.words import capital, count

Json = dict[str, Any]
_SLIPS = ("let go", "cast off", lines.UNDER_WAY)
_AT_A_SHIP = ("attacked", "locked_on", "salvo_homed", "salvo_struck", "munition_homed", "munition_struck", "boarded")
_OF_A_SHIP = ("system_roll", "damaged", "repair_roll", "regrew", "shrouded", "out_of_play", "dodged", "terrain_struck")


def game_view(game: Companion) -> Json:
    battle, rules, turn = game.battle, game.battle.rules, game.this_turn()
    done = {step.do for step in turn}
    last = game.steps[-1] if game.steps else None
    question = game.pending
    # A copy to try launches on, with only the missiles that outlast an action.
    spare = game.settled.battle()
    missiles = [_missile(missile) for missile in spare.salvos]
    return {
        "turn": battle.turn,
        "over": battle.over,
        "outcome": outcome(battle),
        "initiative": battle.initiative,
        "initiative_known": "initiative" in done or any("initiative" in step.fields for step in turn),
        "struck": "strike" in done,
        "asks_thrust": rules.fires_aft(False) != rules.fires_aft(True),
        "results_wait": rules.results_wait,
        "boarding_reach": boarding_reach(game.options),
        "vector": game.options.movement != "cinematic",
        "homing_range": digest.homing_range(game.options),
        "danger_range": DANGER_RANGE,
        "sides": [_side(battle, side) for side in battle.sides],
        "score": running_score(battle),
        "ships": [_ship(battle, ship) | {"salvos": _loads(battle, ship, spare)} for ship in battle.ships],
        "missiles": missiles,
        "groups": [_group(battle, group) for group in battle.groups],
        "pending": question
        and {
            "text": capital(str(question)),
            "kind": question.kind,
            "count": question.count,
            "sides": question.sides,
            "rule": question.rule,
            "choices": [
                asdict(choice) | {"key": choice.key, "options": [*choice.options.items()]}
                for choice in question.choices
            ],
        },
        "last": last and _last(game, last),
    }


def _last(game: Companion, step: Step) -> Json:
    return {
        "number": len(game.steps),
        "do": step.do,
        "beats": step_beats(step, Cast.of(game.battle)),
        "actor": _actor(game, step),
        "ship": _in_focus(game, step),
        "faces": step.last_roll,
    }


def _in_focus(game: Companion, step: Step) -> int | None:
    """The ship whose sheet the action is marking."""
    if game.pending and game.pending.ship is not None:
        return game.pending.ship
    for event in reversed(step.events):
        if (event["event"] in _AT_A_SHIP or event.get("at") == "ship") and event["target"] is not None:
            return int(event["target"])
        if "defending" in event or event["event"] in _OF_A_SHIP:
            return int(event["defending" if "defending" in event else "ship"])
    return _actor(game, step)


def _actor(game: Companion, step: Step) -> int | None:
    return actions.find("ship", step.fields["ship"], game.battle.ships).index if "ship" in step.fields else None


def _side(battle: Battle, side: Side) -> Json:
    return {"name": side.name, "points": round(points_fielded(battle, side)), "lost": round(points_lost(battle, side))}


def _tags(ship: Ship) -> list[str]:
    """What is wrong with it, or unusual."""
    design = ship.blueprint.design
    if not ship.in_play:
        return [STATUS_NAMES[ship.status]]
    tags = {
        f"thrust {ship.thrust}": ship.thrust < design.thrust,
        "no FTL": design.ftl and not ship.ftl,
        "no fire control": design.fire_controls and not ship.fire_controls,
        "no screen": design.screens and not ship.screen,
        "out of control": not ship.under_control,
        f"life support until turn {ship.life_support_ends}": ship.life_support_ends,
        "core hit": ship.core_explodes_on,
        f"{ship.emp_pooled} EMP waiting": ship.emp_pooled,
        f"{count(ship.tests, 'test')} waiting": ship.tests,
        f"thrust -{ship.drag} next turn": ship.drag,
        f"FTL {JUMPING_NAMES[ship.jumping]}": ship.jumping,
        "rolled": ship.rolled,
        "shrouded": ship.shrouded,
    }
    return [tag for tag, applies in tags.items() if applies]


def _ordnance(battle: Battle, ship: Ship) -> list[str]:
    """What its sheet does not show."""
    flying = sum(each.ship == ship.index and each.turns_left > 0 for each in battle.salvos)
    waiting = ship.in_play and sum(corrections.state_of(battle, each) == "recharging" for each in ship.systems)
    tags = {f"{count(flying, 'missile')} in flight": flying, f"{count(waiting, 'launcher')} recharging": waiting}
    return [tag for tag, applies in tags.items() if applies]


def _ship(battle: Battle, ship: Ship) -> Json:
    blueprint = ship.blueprint
    return {
        "index": ship.index,
        "name": ship.name,
        "side": ship.side,
        "in_play": ship.in_play,
        "hull": ship.hull_left,
        "hull_shown": hull_shown(ship),
        "boxes": blueprint.boxes,
        "armour": ship.armour and ("+".join(str(plate.left) for plate in ship.plating.plates) or ship.armour),
        "out": sum(system.out for system in ship.systems),
        "tags": _tags(ship),
        "ordnance": _ordnance(battle, ship),
        "lines": ["station"] * blueprint.station + lines_words(battle, ship),
        "budget": budget_note(ship),
        "steers": ship.steers,
        "inside": ship.tie == INSIDE,
        "follows": ship.tied_to if ship.follows else None,
        "jumps_with": ship.tied_to if ship.tie in (TOWED, INSIDE) else None,
        "slips": [order for order in _SLIPS if battle.tied and ship.in_play and not lines.fault(battle, ship, order)],
        "inert": next(iter(inert_aboard([ship], battle.rules.options.kinds)), None),
        "fired": ship.has_fired,
        "rolled": ship.rolled,
        "may_attack": ship.in_play and ship.may_attack,
        "may_fire": ship.in_play and ship.may_fire,
        "may_shroud": ship.in_play and not shroud_fault(battle, ship),
        "ftl": ship.ftl,
        "jumping": bool(ship.jumping),
        "due_to_jump": ship.jumping == DUE_TO_JUMP,
        "factors": [attack_factors(battle.rules, ship), defence_factors(battle.rules, ship)],
    }


def _missile(missile: Salvo) -> Json:
    """`name` is "" for a salvo, which goes by its number."""
    return {
        "name": own_name(missile),
        "ship": missile.ship,
        "side": missile.side,
        "turns_left": missile.turns_left,
        "flight": {STAYS: "stays", DRONE: "steered"}.get(missile.munition.flight, "homes"),
    }


def _loads(battle: Battle, ship: Ship, spare: Battle) -> list[Json]:
    """What it has ready, each as it would be if it were launched."""
    loads = []
    for mount in ship.blueprint.launchers if ship.in_play and may_launch(battle, ship, STRAIGHT_ON) else []:
        for extended in (False, True):
            if loaded(battle, ship, ship.systems[mount.index], extended):
                arm(spare, ship, salvo := Salvo(mount.index, 0.0, 0.0, extended))
                loads.append(_missile(salvo) | {"launcher": mount.label, "extended": extended})
    return loads


def _group(battle: Battle, group: Group) -> Json:
    return corrections.group_marks(group) | {
        "index": group.index,
        "name": group.name,
        "side": group.side,
        "ship": group.ship,
        "type": group.fighters.name,
        "has_torpedoes": group.fighters.torpedoes,
        "dogfight": bool(group.foes),
        "may_launch": ready_to_launch(battle, group),
        "may_attack": may_dash(group),
        "attacks_ships": group.can_attack_ships,
    }


def log_view(game: Companion) -> list[Json]:
    cast = Cast.of(game.battle)
    return [{"turn": step.turn, "beats": step_beats(step, cast)} for step in game.steps]


def boarding_view(battle: Battle, boarders: list[Ship], target: Ship) -> Json:
    attackers = sum(attack_factors(battle.rules, ship) for ship in boarders)
    defenders = defence_factors(battle.rules, target)
    return {"attackers": attackers, "defenders": defenders, "chance": boarding_odds(attackers, defenders).captured}


def sheet_of(game: Companion, ship: Ship) -> str:
    note = f"{lines_note(game.battle, ship)} {budget_note(ship)}".strip()
    return ship_svg(ship.blueprint.design, ship.name, marks_shown(ship), game.options, note=note)


def _partners(battle: Battle, ship: Ship) -> list[Json]:
    """The orders to tow or dock that it could give, for each ship that it might have matched."""
    words = {TOW: "Tow", DOCK: "Dock with", DOCK_INSIDE: "Dock inside"}
    return [
        {"order": LINE_WORDS[order], "other": other.index, "label": f"{verb} {other.name}"}
        for order, verb in words.items()
        if ship.in_play and not lines.fault(battle, ship, LINE_WORDS[order])
        for other in sorted(partners(battle, ship, order), key=lambda other: other.in_play and other.drive > 0)
    ]


def _dodging(battle: Battle, ship: Ship) -> str:
    """TER-5"""
    pilot = leader_of(battle, ship)
    spare = -dodges_on(pilot, 0)
    return f"At thrust {pilot.thrust} it always dodges up to velocity {spare + 1}, and never above {spare + 6}."


def ship_view(game: Companion, ship: Ship) -> Json:
    systems = corrections.correctable(game.battle, ship)
    return {
        "sheet": sheet_of(game, ship),
        "marks": corrections.ship_marks(game.battle, ship),
        "states": {label: corrections.states_for(system) for label, system in systems.items()},
        "slots": [system.mount.label for system in ship.systems],
        "statuses": corrections.STATUSES,
        "ftl_states": JUMPING_NAMES,
        "line_states": TIE_NAMES,
        "partners": _partners(game.battle, ship),
        "match": match_words(ship),
        "dodging": _dodging(game.battle, ship),
    }
