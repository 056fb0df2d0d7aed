"""Fleets that between them carry every later system, and positions with them, for tests of play on the map."""

import json

import prizecrew
from prizecrew.api.games import Game
from prizecrew.fullthrust.game import snapshot
from prizecrew.fullthrust.game.play import Turn

FORE = "(FP F FS)"
DESIGNS = {
    "Archer": {
        "mass": 60,
        "hull": 18,
        "hull_rows": 3,
        "systems": [
            f"2 x heavy missile {FORE}",
            f"two-stage missile {FORE}",
            f"2 x antimatter missile {FORE}",
            f"gatling battery {FORE}",
            "2 x PDS",
        ],
    },
    "Hornet": {
        "mass": 50,
        "hull": 15,
        "systems": ["2 x MT missile", "needle missile", "EMP warhead missile", "ORC EMP missile", "2 x PDS"],
    },
    "Warden": {
        "mass": 120,
        "hull": 30,
        "hull_rows": 5,
        "armour": [3, 2],
        "regenerative_armour": [0, 3],
        "screens": 1,
        "advanced_screens": True,
        "fire_controls": 2,
        "systems": [
            f"2 x class 2 EMP projector {FORE}",
            f"class 2 graser {FORE}",
            "class 1 heavy graser (F)",
            f"class 1 plasma cannon {FORE}",
            "2 x ADS (all)",
            "ADFC",
            "fighter bay",
            "marines",
            "damage control party",
        ],
    },
}
PHALONS = "keraph, tuuloth, dinth"


def fleet(*names):
    designs = [{"name": name, "thrust": 4, "fire_controls": 1} | DESIGNS[name] for name in dict.fromkeys(names)]
    return json.dumps({"name": "Bowmen", "ships": [{"design": name} for name in names], "design": designs})


BOWMEN = fleet(*DESIGNS)


def facing(first, second, apart=14, groups=(), **setup):
    """Two halted lines, 3 mu between ships, with the first fighter groups in flight at these points."""
    game = prizecrew.game(first, second, seed=1, **{"captains": "person,person"} | setup)
    battle = snapshot.from_record(game.turns[0].start, game.engagement)
    for side in battle.sides:
        for place, ship in enumerate(side.ships):
            ship.x, ship.y, ship.velocity = apart * (side.index - 0.5), 3.0 * place, 0
            ship.head(9 if side.index else 3)
    for group, (x, y) in zip(battle.groups, groups, strict=False):
        group.x, group.y, group.flying = float(x), float(y), True
    return Game(game.engagement, game.captains, 1, [Turn(snapshot.to_record(battle, game.engagement))])


def until(game, kind, side=0, **answers):
    """Do nothing, but for what `answers` makes of each kind of question, until the side is asked this kind."""
    while ((question := game.question(game.questions[0].side)).kind, question.side) != (kind, side):
        given = answers.get(question.kind.replace(" ", "_"))
        game.answer(given(question) if given else question.ask(prizecrew.Captain()), question.side)
        assert game.battle.turn < 5, f"nobody asked {kind}"
    return game


def everything_at(x, y, side=None):
    """An answer for `until`: each launcher that can put its load at the point does."""

    def launch(question):
        markers = [{"launcher": each.mount.index, "x": x, "y": y} for each, _ in question.loads()]
        return [each for each in markers if side in (None, question.side) and not question.fault([each])]

    return launch


def first_target(question):
    return {"ship": question.targets()[0].index}
