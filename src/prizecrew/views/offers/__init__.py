"""What a page needs to put a question: the legal choices, and what a half-made answer would do.

`form` names the kind of control that asks it. Nothing here reads the other side's orders or the game's dice.
"""

from typing import Any

from prizecrew.fullthrust.decisions.base import Decision, GroupDecision, MissileDecision
from prizecrew.fullthrust.decisions.craft import Dash, Defend, Dogfight, Fly, Launch, LockOn, Steer, Strike
from prizecrew.fullthrust.decisions.crew import Repair
from prizecrew.fullthrust.decisions.guns import Fire, PlaceTests
from prizecrew.fullthrust.decisions.helm import Orders
from prizecrew.fullthrust.game.play import Game
from prizecrew.fullthrust.odds.layers import hurried
from prizecrew.views.offers import craft, crew, defence, guns, helm, missiles
from prizecrew.views.plot import craft_state
from prizecrew.views.words import capital


@hurried()
def offer(game: Game, question: Decision) -> dict[str, Any]:
    advice = question.advice
    if isinstance(question, GroupDecision):
        advice = f"{craft_state(question.group)}. {advice}"
    elif isinstance(question, MissileDecision):
        advice = f"{capital(craft_state(question.missile))}. {advice}"
    return {
        "kind": question.kind,
        "what": question.what,
        "phase": question.phase,
        "rule": question.rule,
        "advice": advice,
        "suggestion": game.suggestion(question.side),
        **_choices(game, question),
    }


def _choices(game: Game, question: Decision) -> dict[str, Any]:
    match question:
        case Orders():
            return helm.helms(question)
        case Fire():
            return guns.volleys(question, game.officer(question.side))
        case Fly() | Dash():
            return craft.flights(question)
        case Launch():
            return missiles.launches(question)
        case Steer():
            return missiles.steering(question)
        case LockOn():
            return missiles.locks(question)
        case PlaceTests():
            return guns.tests(question)
        case Strike() | Dogfight():
            return craft.targets(question)
        case Defend():
            return defence.defences(question)
        case Repair():
            return crew.repairs(question)
    return crew.choices(question)


@hurried()
def preview(game: Game, side: int, draft: Any, focus: int | None) -> dict[str, Any]:
    """`focus` is the ship that the player is looking at."""
    question = game.question(side)
    if isinstance(question, Orders):
        return helm.preview(question, draft, focus)
    fault = game.fault(draft, side)
    match question:
        case Fire():
            return {"fault": fault} | guns.preview(question, draft, focus)
        case Defend():
            return {"fault": fault, "stopped": {} if fault else defence.defence_odds(question, draft)}
        case Launch():
            return {"fault": fault, "prospects": {} if fault else missiles.launch_prospects(question, draft)}
        case Steer() if not fault:
            return {"fault": fault, "prospect": missiles.steering_prospect(question, draft)}
        case Dash() | Strike() if not fault:
            return {"fault": fault, "warning": craft.blast_warning(question, draft)}
    return {"fault": fault}
