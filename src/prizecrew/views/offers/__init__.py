"""What a page needs to put a question: the legal choices, and what a half-made answer would do.

`form` names the kind of control that asks it. Nothing here reads the other side's orders or the game's dice.
"""

from typing import Any

from prizecrew.fullthrust.game import questions as q
from prizecrew.fullthrust.game.play import Game
from prizecrew.fullthrust.game.questions.base import GroupQuestion
from prizecrew.views.offers import craft, crew, guns, helm
from prizecrew.views.plot import group_state

# The phase that each question belongs to, its rule, and a line of advice.
_ABOUT = {
    q.Orders: (
        "Orders",
        "MOVE-2",
        "Pick a dot on the map, or type an order such as P2+4.",
    ),
    q.ComeBack: ("Orders", "MOVE-12", "It returns by the edge that it left."),
    q.Fly: ("Fighters", "FTR-5", "Fighters move before ships do. Pick a point on the map."),
    q.Launch: ("Missiles", "SM-3", "Markers go down before ships move. Aim where the enemy will be."),
    q.Dash: ("Fighters", "FTR-5", "Ships have moved. A second move costs 1 endurance."),
    q.Strike: ("Fighters", "FTR-7", "An attack costs 1 endurance."),
    q.Dogfight: ("Fighters", "FTR-9", "It rolls once, however many foes it has."),
    q.Defend: ("Defence", "PD-2", "A gun that defends cannot fire at ships this turn."),
    q.Fire: ("Fire", "TURN-3", ""),
    q.Board: ("Boarding", "BOARD-3", "Ships that board the same target pool their crews."),
    q.Repair: ("Repairs", "CREW-3", ""),
    q.SaveCore: ("Repairs", "CORE-4", ""),
    q.Surrender: ("Fire", "MOR-1", ""),
}


def offer(game: Game, question: q.Question) -> dict[str, Any]:
    phase, rule, advice = _ABOUT[type(question)]
    if isinstance(question, GroupQuestion):
        advice = f"{group_state(question.group)}. {advice}"
    return {
        "kind": question.kind,
        "what": question.what,
        "phase": phase,
        "rule": rule,
        "advice": advice,
        "suggestion": game.suggestion(question.side),
        **_choices(game, question),
    }


def _choices(game: Game, question: q.Question) -> dict[str, Any]:
    match question:
        case q.Orders():
            return {"form": "orders", "ships": [ship.index for ship in question.ships]}
        case q.Fire():
            return guns.volleys(question, game.officer(question.side))
        case q.Fly() | q.Dash():
            return craft.flights(question)
        case q.Launch():
            return craft.launches(question)
        case q.Strike() | q.Dogfight():
            return craft.targets(question)
        case q.Defend():
            return craft.defences(question)
        case q.Repair():
            return crew.repairs(question)
    return crew.choices(question)


def preview(game: Game, side: int, draft: Any, focus: int | None) -> dict[str, Any]:
    """`focus` is the ship that the player is looking at."""
    question = game.question(side)
    if isinstance(question, q.Orders):
        return helm.preview(question, draft, focus)
    fault = game.fault(draft, side)
    if isinstance(question, q.Defend):
        return {"fault": fault, "stopped": {} if fault else craft.defence_odds(question, draft)}
    return {"fault": fault} | (guns.preview(question, draft, focus) if isinstance(question, q.Fire) else {})
