"""The choices that fall to a ship's crew: repairs, boarding, a failing core, a surrender, a return to the table."""

from typing import Any

from prizecrew.fullthrust.decisions.base import Decision, ShipDecision
from prizecrew.fullthrust.decisions.crew import Board, Repair, SaveCore, Surrender
from prizecrew.fullthrust.decisions.helm import ComeBack
from prizecrew.fullthrust.movement.edges import left_by_an_end
from prizecrew.fullthrust.systems.boarding import attack_factors, defence_factors
from prizecrew.fullthrust.systems.repairs import repairs_on
from prizecrew.views.offers.boarding import chance_to_take
from prizecrew.views.offers.chances import chance_of
from prizecrew.views.offers.choice import choice
from prizecrew.views.plot import spot
from prizecrew.views.words import count


def repairs(question: Repair) -> dict[str, Any]:
    ship = question.ship
    return {
        "form": "repair",
        "ship": ship.index,
        "parties": ship.repair_parties,
        "systems": [{"system": system.mount.index, "label": system.mount.label} for system in question.systems()],
        # By the number of parties sent.
        "chances": [chance_of(repairs_on(parties)) for parties in question.teams()],
    }


def choices(question: Decision) -> dict[str, Any]:
    assert isinstance(question, ShipDecision)
    ship = question.ship
    match question:
        case Board():
            options = [*_boardings(question), choice("Keep the crew aboard", None)]
        case SaveCore():
            risk = {"chance": ["explodes now", chance_of(ship.core_explodes_on)]}
            hope = "and may be repaired" if question.battle.rules.damage_control else "and rolls again every turn"
            options = [
                choice("Ride it out", "ride it out", f"It fights on, {hope}") | risk,
                choice("Dump the core", "dump the core", "It becomes a safe hulk, and is lost"),
                choice("Abandon ship", "abandon ship", "It is lost, and the core is left to blow"),
            ]
        case Surrender():
            options = [choice("Accept", True, "It is your prize"), choice("Refuse", False, "It fights on")]
        case ComeBack():
            low, high = ("bottom", "top") if left_by_an_end(question.battle, ship) else ("left", "right")
            places = {f"Far {low}": -0.9, f"Towards the {low}": -0.45, "The middle": 0.0}
            places |= {f"Towards the {high}": 0.45, f"Far {high}": 0.9}
            options = [*(choice(*place) for place in places.items()), choice("Stay away for now", None)]
    return {"form": "choice", "ship": ship.index, "from": spot(ship.x, ship.y), "options": options}


def _boardings(question: Board) -> list[dict[str, Any]]:
    rules, options = question.battle.rules, []
    attackers = attack_factors(rules, question.ship)
    for target in question.targets():
        defenders = defence_factors(rules, target)
        option = choice(
            f"Board {target.name}", target.index, f"{count(attackers, 'factor')} against {defenders}", target
        )
        if (chance := chance_to_take(question.battle, [question.ship], target)) is not None:
            option["chance"] = ["to take it alone", chance]
        options.append(option)
    return options
