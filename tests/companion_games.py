"""Helpers for playing the companion in tests."""

import json

from prizecrew.api.companion import Companion


def ship(name, *systems, **figures):
    return {"name": name, "mass": 100, "hull": 40, "thrust": 4, "fire_controls": 2, "systems": [*systems], **figures}


def finish(game):
    while game.pending:
        game.roll() if game.pending.is_dice else game.answer()


def rolls(game, *handfuls):
    """Answer one question after another, and return what each was."""
    asked = []
    for faces in handfuls:
        asked.append(str(game.pending))
        game.answer(faces)
    return asked


def out(game, name):
    return [system.mount.label for system in game.ship(name).systems if system.out]


def reopened(game):
    return Companion.from_json(json.loads(json.dumps(game.to_json())))


def random_action(game, luck):
    ships, groups = range(len(game.battle.ships)), range(len(game.battle.groups))
    one, other = luck.choice(ships), luck.choice(ships)
    shot = {"target": other, "range": luck.uniform(0, 20), "arc": luck.choice(["F", "FS", "AP"])}
    sortie = {
        "group": luck.choice(groups),
        **luck.choice([{"ship": other}, {"foe": luck.choice(groups)}, {"salvo": 1}]),
    }
    return luck.choice(
        [("fire", {"ship": one, "shots": [shot]})] * 6
        + [("fly", {"group": luck.choice(groups), "move": luck.choice(["launch", "launch", "land", "break off"])})] * 3
        + [("strike", {"salvos": [{"ship": one, "target": other}][: luck.randrange(2)], "fighters": [sortie]})] * 3
        + [("board", {"boarders": [one], "target": other}), ("initiative", {}), ("end_turn", {}), ("end_turn", {})]
        + [(luck.choice(["warm_up", "jump", "jump", "leave"]), {"ship": one})]
        + [("correct_ship", {"ship": one, "hull": luck.randrange(12)})]
    )
