"""What the tractor console shows."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

from prizecrew.dice.typed import Request, TypedDice
from prizecrew.errors import IllegalError
from prizecrew.tractor import rules
from prizecrew.tractor.encounter import Encounter
from prizecrew.tractor.notation import Beams, beams_text
from prizecrew.tractor.questions import Prompt
from prizecrew.tractor.rolls import TraitRoll
from prizecrew.tractor.state import Event
from prizecrew.views import tractor as words
from prizecrew.views.figures import percent

if TYPE_CHECKING:
    from prizecrew.api.tractor import Odds

Json = dict[str, Any]
PLANS_SHOWN = 5
EVENTS_SHOWN = 60
# A roll's sentence ends with its faces, which the page draws instead.
_FACES = re.compile(r"\[[0-9+, ]+\] (?=total -?[0-9]+\.$)")
_GRAVE = ("snared", "deactivated", "escaped", "free", "end")


def event_view(event: Event) -> Json:
    return {
        "round": event.round,
        "text": _FACES.sub("", event.text),
        "rule": event.rule,
        "faces": event.facts.get("faces", []),
        "minor": event.kind in words.INDENTED,
        "grave": event.kind in _GRAVE,
    }


def game_view(game: Encounter) -> Json:
    state = game.state
    return {
        "title": game.scenario.title,
        "round": state.round,
        "can_undo": game.can_undo(),
        "attackers": [{"name": name, "about": words.attacker_line(ship)} for name, ship in state.attackers.items()],
        "targets": [_target(game, name) for name in state.targets],
        "in_focus": _in_focus(game),
        "cards": [*state.cards.items()],
        "bennies": [*state.bennies.items()],
        "pending": game.pending and _question(game, game.pending),
        "events": list(map(event_view, game.events[-EVENTS_SHOWN:])),
    }


def _in_focus(game: Encounter) -> str:
    """The target that is acting, or else the last that anything happened to."""
    latest = (event.facts.get("target", event.ship) for event in reversed(game.events) if event.kind != "recovery")
    names = chain([game.pending.ship] if game.pending else [], latest, game.state.targets)
    return next(str(name) for name in names if isinstance(name, str) and name in game.state.targets)


def _target(game: Encounter, name: str) -> Json:
    ship, now, options = game.state.targets[name], game.state.standings[name], game.scenario.options
    lone_beam = rules.build_attack([ship.size], ship, options)
    notes = [f"held by {hold.attacker}" for hold in now.holds]
    if now.towed_by:
        notes.append(f"towed by {now.towed_by}")
    if now.rerouted:
        notes.append("Ship Services off")
    return {
        "name": name,
        "about": words.target_line(ship).removeprefix(f"{name}: "),
        "status": now.status,
        "running": now.running,
        "power": now.power,
        "available": now.available,
        "snare": rules.least_to_snare(lone_beam, now.power, now.drain, options),
        "shutdown": rules.least_to_deactivate(now.power, now.drain, now.this_round, options),
        "needs": rules.power_needed(ship, jump=now.status == "free") if now.status == "snared" or ship.drive else None,
        "notes": notes,
    }


def _question(game: Encounter, question: Prompt) -> Json:
    shown = question.to_json()
    if isinstance(question.roll, TraitRoll):
        shown["roll"]["chance"] = float(question.roll.chance(game.scenario.options))
    if question.kind == "attack" and question.ship:
        aims = dict.fromkeys(choice.facts["target"] for choice in question.choices if choice.facts)
        shown["cannons"] = [[aim, list(map(str, game.ready(question.ship, aim)))] for aim in aims]
        shown["goal"] = game.state.attackers[question.ship].goal
    return shown


def attacker_choosing(game: Encounter) -> str:
    if not (game.pending and game.pending.kind == "attack" and game.pending.ship):
        raise IllegalError("no ship is choosing an attack")
    return game.pending.ship


def group_view(game: Encounter, group: Beams, aim: str, odds: "Odds | None") -> Json:
    """One group's damage roll, and the `odds` of how the round would end if it were the last to fire."""
    target, options = game.state.target(aim), game.scenario.options
    attack = rules.build_attack(group, target, options)
    shown = {
        "attack": f"{beams_text(group)} at {target.name}",
        "damage": str(attack),
        "mean": attack.mean,
        "piloting": rules.piloting_roll(target, attack.grip, options, action=False).modifier,
        "working": rules.working(attack, target),
    }
    if odds:
        shown |= {"snaring_hit": odds.best.snaring_hit, "round": odds.best.rounds[0]._asdict()}
    return shown


def plans_view(odds: "Odds", rounds: int) -> Json:
    plans = [
        {
            "groups": each.plan.groups,
            "damage": str(each.plan),
            "first": list(map(str, each.plan.attacks[0].beams if each.plan.attacks else ())),
            "chance": percent(each.chance),
            "snaring_hit": each.snaring_hit,
        }
        for each in odds.plans[:PLANS_SHOWN]
    ]
    return {"goal": words.GOALS[odds.duel.attacker.goal].format(odds.duel.first_round + rounds - 1), "plans": plans}


def next_die(game: Encounter, faces: Sequence[int]) -> Json:
    """The die that follows these faces in the roll that is waiting, or none if they complete it."""
    if not (game.pending and game.pending.roll):
        raise IllegalError("no roll is waiting")

    def ask(request: Request, lacking: int) -> Sequence[int]:
        raise _Lacking(request)

    try:
        game.pending.roll.throw(TypedDice(faces, ask))
    except _Lacking as lacking:
        return {"sides": lacking.args[0].sides, "text": lacking.args[0].what}
    return {"sides": None}


class _Lacking(Exception):
    """With the request for the die that is lacking."""
