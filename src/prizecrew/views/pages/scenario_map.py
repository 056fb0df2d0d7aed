"""A scenario as its editor draws it. Things are given from their own middle, so that the page can drag them."""

from itertools import islice
from statistics import fmean
from typing import Any

from prizecrew.fullthrust.state.terms import NOWHERE
from prizecrew.fullthrust.turn.objectives import circle_of
from prizecrew.views.briefing.words import Brief, Force
from prizecrew.views.plot import build_of
from prizecrew.views.situation import feature_words
from prizecrew.views.words import capital


def _force(force: Force) -> dict[str, Any]:
    x, y = fmean(ship.x for ship in force.ships), fmean(ship.y for ship in force.ships)
    return {
        "at": [x, y],
        "course": force.ships[0].course,
        "hulls": [{"offset": [ship.x - x, ship.y - y], "build": build_of(ship)} for ship in force.ships],
    }


def picture(brief: Brief) -> dict[str, Any]:
    battle = brief.battle
    features = iter(battle.terrain)
    lots = [list(islice(features, terrain.count)) for terrain in brief.engagement.scenario.terrain]
    return {
        "sides": brief.engagement.side_names,
        "floating": battle.rules.floating,
        "forces": [[_force(force) for force in brief.forces if force.side == side] for side in (0, 1)],
        "terrain": [
            {
                "features": [{"name": it.name, "at": [it.x, it.y], "radius": it.radius} for it in lot],
                "rules": feature_words(battle, lot[0])["rules"],
            }
            for lot in lots
        ],
        "objectives": [
            [
                {"words": capital(aim.words), "circle": None if aim.spot is NOWHERE else circle_of(battle, aim.spot)}
                for aim in side.mission.aims
            ]
            for side in battle.sides
        ],
        "how_to_win": brief.how_to_win,
    }
