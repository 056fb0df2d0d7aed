"""A scenario as it bears on play: what terrain does, how objectives stand, what is to come, and who is tied to whom."""

from dataclasses import replace
from typing import Any

from prizecrew.fullthrust.designs.condition import Condition
from prizecrew.fullthrust.scenario import Squadron
from prizecrew.fullthrust.state.battle import Battle, Side
from prizecrew.fullthrust.state.geometry import course_towards, length
from prizecrew.fullthrust.state.progress import JUMPS_IN
from prizecrew.fullthrust.state.ship import (
    ARRIVING,
    DESTROYED,
    DOCKED,
    INSIDE,
    LOOSE,
    RIGGING,
    STATUS_NAMES,
    TOWED,
    Ship,
)
from prizecrew.fullthrust.state.system import NOBODY
from prizecrew.fullthrust.state.terms import FAILED, GET_AWAY, HOLD, MET, REACH, SURVIVE, Aim
from prizecrew.fullthrust.state.terrain import FIELD, Feature
from prizecrew.fullthrust.systems.hazards import SAFE_IN_DUST
from prizecrew.fullthrust.systems.lines import tied_to, turns_to_rig
from prizecrew.fullthrust.systems.outfit import condition_of
from prizecrew.fullthrust.systems.shelter import LOCKS_ON
from prizecrew.fullthrust.turn.objectives import winner_by_objectives
from prizecrew.fullthrust.turn.victory import DRAW_MARGIN, share_lost
from prizecrew.views.words import capital, count, series


def arrival_words(group: Squadron, turn: int = 0) -> str:
    """As the scenario has it, never as the seed has picked. `turn` is the first that it still could be."""
    if not group.arrives_in_turn:
        return ""
    first, last = max(group.arrives_in_turn, turn), max(group.arrives_in_turn, group.at_latest, turn)
    when = f"turn {first}" if first == last else f"one of turns {first} to {last}"
    when = f"on {group.arrival_roll}+, rolled each turn from {when}" if group.arrival_roll > 1 else f"in {when}"
    return f"arrives {f'by the {group.edge} edge' if group.edge else 'by FTL'} {when}"


def how_to_fly(battle: Battle) -> str:
    flying = [ship for ship in battle.ships if ship.moves_by]
    if not flying:
        return ""
    who = "Ships" if len(flying) == len(battle.ships) else "Ships that have an arrow on the map"
    return (
        f"{who} move by vector. Each turn a ship first drifts along its arrow, and then burns or pushes. The line "
        "from where it began to where it ends is its new arrow. Its facing only aims its guns and its drive, so to "
        "slow down it turns round and burns. An order such as TP3, MD4, PS1 turns 3 to port, burns 4 mu and pushes "
        "1 mu to starboard."
    )


def coming(battle: Battle, turn: int) -> list[dict[str, Any]]:
    """The groups that have yet to arrive, in `turn` or later."""
    groups = []
    for side in battle.sides:
        for number, group in enumerate(side.mission.role.groups):
            members = (ship for ship in side.ships if battle.terms.posts[ship.index].number == number)
            if due := [ship for ship in members if ship.status == ARRIVING]:
                name = group.group or (due[0].name if len(due) == 1 else f"{due[0].name}'s group")
                too_late = turn == battle.turn and (bool(group.edge) or battle.progress.step > JUMPS_IN)
                words = arrival_words(group, turn + too_late) or "arrives by FTL"
                groups.append({"side": side.index, "name": name, "ships": [it.index for it in due], "words": words})
    return groups


def state_of(standing: int) -> str:
    return {MET: "met", FAILED: "failed"}.get(standing, "open")


def standings(battle: Battle) -> list[dict[str, Any]]:
    """Each side's objectives, in `words` and in `brief`."""
    return [_standing(battle, side, *each) for side in battle.sides for each in enumerate(side.mission.aims)]


def _standing(battle: Battle, side: Side, place: int, aim: Aim) -> dict[str, Any]:
    standing = side.standing[place]
    state = state_of(standing)
    return {
        "side": side.index,
        "words": capital(aim.words),
        "brief": _brief(battle, aim),
        "points": aim.points,
        "state": state,
        "progress": _progress(battle, aim, standing) if state == "open" else _unopposed(battle, side, aim, standing),
    }


def _brief(battle: Battle, aim: Aim) -> str:
    if aim.goal != HOLD:
        return aim.words
    place = "the marked place" if aim.spot.feature == NOBODY else battle.terrain[aim.spot.feature].name
    return f"hold {place if aim.spot.ship == NOBODY else battle.ships[aim.spot.ship].name}"


def _unopposed(battle: Battle, side: Side, aim: Aim, standing: int) -> str:
    """Why ships that are still on the table count as having got away."""
    ships = (battle.ships[index] for index in aim.ships)
    stayed = aim.goal == GET_AWAY and not any(ship.taken_away or not (ship.in_play or ship.lost) for ship in ships)
    return "nothing is left to stop it" if stayed and standing == MET and battle.holds_field == side.index else ""


def _progress(battle: Battle, aim: Aim, held: int) -> str:
    if aim.goal == HOLD:
        return f"{held} of {count(aim.turns, 'turn')} so far"
    ships = [battle.ships[index] for index in aim.ships]
    if aim.goal == REACH or (aim.goal == SURVIVE and len(ships) == 1):
        return ""
    if len(ships) == 1:
        return _fate(ships[0])
    return f"{sum(ship.may_yet_fight for ship in ships)} of {len(ships)} still in the battle"


def _fate(ship: Ship) -> str:
    if ship.tie in (RIGGING, TOWED):
        return "in tow" if ship.tie == TOWED else "being rigged"
    if ship.drifts:
        return STATUS_NAMES[ship.status]
    return f"hull {ship.hull_left} of {ship.blueprint.boxes}" if ship.in_play and ship.damage else ""


def by_losses(battle: Battle) -> str:
    """SCEN-2: how a battle was judged that objectives, victory points and the field all left open."""
    if battle.terms.on_points or battle.holds_field != NOBODY or winner_by_objectives(battle) != NOBODY:
        return ""
    shares = " and ".join(f"{share_lost(battle, side):.0%}" for side in battle.sides)
    return f"The fleets lost {shares} of their points. The smaller share wins; within {DRAW_MARGIN:.0%} is a draw."


def feature_words(battle: Battle, feature: Feature) -> dict[str, Any]:
    """Its size and drift, and its `rules`, each as an id and a sentence."""
    speed = length(feature.east, feature.north)
    drift = f", drifting {speed:.3g} mu a turn on course {course_towards(feature.east, feature.north)}"
    if feature.solid:
        risk = "it drifts over, or that ends its move inside it," if feature.moves else "crosses it"
        rules = {
            "TER-3": "It blocks fire and the placing of missiles. Fighters cannot stop inside it.",
            "TER-5": f"A ship that {risk} must roll at least its velocity less its thrust, or is destroyed. "
            "An advanced drive counts double.",
        }
    elif feature.sort == FIELD:
        armour = "screens and armour" if battle.rules.fields_penetrate else "screens"
        rules = {
            "TER-6": "A ship that touches it takes a die for each full 6 of its velocity. "
            f"Each does its face in damage, past {armour}. It blocks no fire."
        }
    else:
        rules = {
            "TER-7": f"A ship in it at a velocity above {SAFE_IN_DUST} takes a beam die.",
            "TER-8": f"Fire that touches it needs {LOCKS_ON}+ to lock on, and meets one more level of screen.",
        }
    return {"about": f"{2 * feature.radius:.3g} mu across{drift if feature.moves else ''}", "rules": [*rules.items()]}


def hull_shown(ship: Ship) -> int:
    """A crash or an explosion destroys it with boxes to spare."""
    return 0 if ship.status == DESTROYED else int(ship.hull_left)


def marks_shown(ship: Ship) -> Condition:
    return replace(condition_of(ship), hull_lost=ship.blueprint.boxes - hull_shown(ship))


def tie_words(battle: Battle, ship: Ship, turn: int) -> list[str]:
    """What it is made fast to, and what is made fast to it, as things stand in `turn`."""
    if not battle.tied:
        return []
    words = []
    if ship.tie != LOOSE:
        other = battle.ships[ship.tied_to].name
        states = {
            RIGGING: f"being rigged for {other}'s tow",
            TOWED: f"under tow by {other}",
            DOCKED: f"casting off from {other}" if ship.casting_off else f"docked with {other}",
            INSIDE: f"leaving {other}" if ship.casting_off else f"inside {other}",
        }
        words.append(states.get(ship.tie, f"docking with {other}"))
    fast = tied_to(battle, ship)
    if loads := [each.name for each in fast if each.tie == TOWED]:
        words.append(f"towing {series(loads)}: thrust {ship.thrust} of {ship.drive}")
    words += [f"rigging a tow to {each.name}: {_rigging(battle, each, turn)}" for each in fast if each.tie == RIGGING]
    if guests := [each.name for each in fast if each.tie in (DOCKED, INSIDE)]:
        words.append(f"{series(guests)} docked")
    return words


def _rigging(battle: Battle, load: Ship, turn: int) -> str:
    """TOW-1"""
    ready = load.tied_in_turn + turns_to_rig(battle.ships[load.tied_to])
    return f"ready at the end of {'this turn' if ready <= turn else f'turn {ready}'}"
