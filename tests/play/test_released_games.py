"""Games that the first release saved, in files and in its store, stopped at every sort of question.

Each sample has what that release made of it: the kinds of question waiting, each stage's number of answers, the
events of the last stage, and how many undos reached the start.
"""

import copy
import json
import lzma
from pathlib import Path

import pytest

from prizecrew.api.companion import Companion
from prizecrew.api.games import Game
from prizecrew.api.tractor import Encounter
from prizecrew.play.envelope import EARLIER_RULES

KINDS = {kind.__name__: kind for kind in (Game, Companion, Encounter)}
PACKED = Path(__file__).with_name("samples") / "version-1.jsonl.xz"
SAMPLES = list(map(json.loads, lzma.decompress(PACKED.read_bytes()).splitlines()))


def latest_events(game):
    if isinstance(game, Game):
        return [event.name() for event in game.events]
    return [event["event"] if isinstance(event, dict) else event.kind for event in game.stages[-1].events]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["about"])
def test_it_opens_as_it_was_left_plays_on_and_undoes_to_its_start(sample):
    kind, untouched = KINDS[sample["kind"]], copy.deepcopy(sample)
    old = kind.from_json(sample["file"]) if "file" in sample else kind.from_stored(sample["head"], sample["parts"])
    # MOVE-8 has changed since, and no tractor rule has.
    notices = [] if kind is Encounter else [EARLIER_RULES]
    assert (sample, old.notices, old.to_stored().kept) == (untouched, notices, 0)
    game = kind.from_json(json.loads(json.dumps(old.to_json())))
    old.notices.clear()
    assert str(game) == str(old)
    assert [question.kind for question in game.questions] == sample["waiting"]
    assert [len(stage.answers) for stage in game.stages] == sample["answers"]
    # A ship is now told to have left the table once all have moved, so that its tow goes with it.
    found, stored = latest_events(game), sample["events"]
    assert sorted(found) == sorted(stored)
    assert [each for each in found if each != "moved"] == [each for each in stored if each != "moved"]
    if old.pending:
        old.answer(old.suggestion() if kind is Game else None)
        assert old.to_json() != game.to_json()
    for _ in range(sample["undos"]):
        game.undo()
        assert game.notices == []
    assert not game.can_undo()
