"""The contract that every kind of game keeps. A new kind needs a line in KINDS."""

import json
import random
from contextlib import suppress
from dataclasses import replace

import pytest
from companion_games import random_action
from on_disk import through_json

import prizecrew
from prizecrew.errors import InputError
from prizecrew.fullthrust.companion.questions import AskedDice
from prizecrew.play.envelope import EARLIER_RULES
from prizecrew.play.questions import Answers, Question

SEED = 987654321


def battle_move(game, luck):
    game.answer(game.suggestion())


def companion_move(game, luck):
    if game.pending:
        game.roll() if game.pending.is_dice and luck.random() < 0.3 else game.answer()
    else:
        action, fields = random_action(game, luck)
        game.do(action, **fields)


def encounter_move(game, luck):
    if luck.random() < 0.15:
        game.rule("bennies", "GM", luck.randrange(3))
    else:
        game.answer("next" if game.pending.kind == "next" else None)


def campaign_move(game, luck):
    game.answer(game.suggestion())


DUEL = {"attacker": {"beams": "large, medium", "gunner": "d6"}, "target": {"size": "medium", "power": 30}}
KINDS = {
    "battle": (lambda: prizecrew.game("troll, gargoyle", "roma, suffren", seed=SEED), battle_move),
    "companion": (lambda: prizecrew.companion("ettin, gargoyle", "bonaparte, roma", seed=SEED), companion_move),
    "campaign": (lambda: prizecrew.new_campaign(seed=SEED), campaign_move),
    "encounter": (lambda: prizecrew.encounter(DUEL, seed=SEED), encounter_move),
}


@pytest.fixture(params=KINDS)
def kind(request):
    return KINDS[request.param]


def moves(kind, count=20):
    """One game, as it begins and after each move."""
    (begin, move), luck = kind, random.Random(1)
    yield (game := begin())
    while count and not game.over:
        with suppress(InputError):
            move(game, luck)
            count -= 1
            yield game


def half_played(kind):
    """With a finished stage, and two answers in the one under way."""
    return next(game for game in moves(kind, 200) if game.pending and game.stages[1:] and game.stages[-1].answers[1:])


def test_a_file_opens_as_the_same_game_at_every_move(kind):
    for game in moves(kind):
        opened = type(game).from_json(through_json(game.to_json()))
        assert (str(opened), opened.to_json()) == (str(game), game.to_json())


def test_undo_takes_back_one_move_at_a_time_to_the_start(kind):
    *earlier, (game, _) = [(game, str(game)) for game in moves(kind)]
    for _, text in reversed(earlier):
        game.undo()
        assert str(game) == text
    assert not game.can_undo()
    with pytest.raises(InputError, match="nothing to undo"):
        game.undo()


def test_after_undo_the_same_dice_come_up(kind):
    game = half_played(kind)
    answer = game.suggestion() if hasattr(game, "suggestion") else None
    game.answer(answer)
    first = game.to_json()
    game.undo()
    game.answer(answer)
    assert game.to_json() == first


def test_a_refused_answer_changes_nothing(kind):
    for game in moves(kind):
        before = game.to_json()
        with pytest.raises(InputError):
            game.answer("no such answer")
        assert game.to_json() == before


def test_a_store_that_writes_only_what_changed_holds_the_whole_game(kind):
    parts = []
    for number, game in enumerate(moves(kind, 60)):
        if number % 5 == 4:
            game.undo()
        head, kept, changed = through_json(game.to_stored())
        parts[kept:] = changed
        game.mark_stored()
        opened = type(game).from_stored(head | {"token": "the store's own"}, parts)
        assert (opened.to_json(), opened.title, opened.status) == (game.to_json(), game.title, game.status)
        assert max(len(changed), len(opened.to_stored().parts)) <= 3
    assert len(parts) > 3


def test_an_export_has_every_die_so_far_and_no_seed(kind):
    game = half_played(kind)
    assert str(SEED) not in json.dumps(game.export(0))
    opened = type(game).imported(through_json(game.export(0)))
    assert (opened.export(0), opened.seed != SEED) == (game.export(0), True)


def test_rewording_every_prompt_orphans_nothing(kind, monkeypatch):
    saves = [(type(game), game.to_json(), game.pending) for game in moves(kind)]
    reworded, call = property(lambda self: "Well?", lambda self, what: None), AskedDice.call
    monkeypatch.setattr(Question, "what", reworded, raising=False)
    monkeypatch.setattr(AskedDice, "call", lambda self, count, sides, *words: call(self, count, sides, "?", "?", "?"))
    for opener, saved, pending in saves:
        game = opener.from_json(through_json(saved))
        assert (game.to_json(), game.notices) == (saved, [])
        if pending:
            assert (game.pending.what, game.pending.answered(0)) == ("Well?", pending.answered(0))


def test_a_stored_answer_that_the_rules_refuse_is_asked_for_again_and_the_player_is_told(kind):
    game = half_played(kind)
    saved = through_json(game.to_json())
    first = saved[game.FORMAT.stages_key][-1]["answers"][0]
    first["value"] = "no such answer"
    opened = type(game).from_json(saved)
    assert (opened.pending.kind, opened.stages[-1].answers) == (first["to"], [])
    assert "A stored answer is refused" in str(opened)


def test_under_newer_rules_what_was_finished_stands_and_the_player_is_told(kind, monkeypatch):
    game = half_played(kind)
    saved, stages, newer = through_json(game.to_json()), game.FORMAT.stages_key, game.FORMAT.rules_version + 1
    saved[stages][0]["answers"] = [{"to": "a question that is no longer put", "value": 1}]
    monkeypatch.setattr(type(game), "FORMAT", replace(game.FORMAT, rules_version=newer))
    opened = type(game).from_json(saved)
    assert EARLIER_RULES in str(opened)
    assert EARLIER_RULES in opened.summary()["warnings"]
    assert opened.to_json() == saved | {"rules_version": newer}
    kind[1](opened, random.Random(1))
    assert opened.notices == []


@pytest.mark.parametrize(("key", "reason"), [("version", "format version"), ("rules_version", "later rules")])
def test_a_game_from_a_later_release_is_refused(kind, key, reason):
    game = kind[0]()
    saved = game.to_json()
    with pytest.raises(InputError, match=reason):
        type(game).from_json(saved | {key: saved[key] + 1})


def test_a_fault_in_a_file_is_named_by_its_place(kind):
    game = half_played(kind)
    saved, stages = through_json(game.to_json()), game.FORMAT.stages_key
    saved[stages][1]["answers"] = [{"to": 7, "value": 1}]
    with pytest.raises(InputError, match=f"^a.json: {stages[:-1]} 2 answer 1 to: must be text, not '7'$"):
        type(game).from_json(saved, "a.json")


def test_a_tampered_file_prints_nothing_that_a_terminal_would_obey(kind, cli, tmp_path):
    game = half_played(kind)
    saved = through_json(game.to_json())
    events = saved[game.FORMAT.stages_key][0]["events"]
    void = {"event": "order_void", "ship": 0, "order": "P1", "reason": "\x1b[2J"}
    events.append(events[0] | {"text": "\x1b[2J"} if "text" in events[0] else void)
    (path := tmp_path / "game.json").write_text(json.dumps(saved))
    shown = cli("show", path).out
    assert ("\x1b" in shown, r"\x1b[2J" in shown) == (False, True)


def test_an_answer_goes_only_to_a_question_with_its_id():
    def question(kind, subject):
        made = Question()
        made.kind, made.subject = kind, subject
        return made

    answers = Answers([question("dice", "0/1/2d6").answered([4, 6]), {"to": "repair", "value": 1}])
    asked = [("dice", "1/1/2d6"), ("core", "0/1/2d6"), ("dice", "0/1/2d6"), ("repair", 3)]
    assert [answers.has(question(*each)) for each in asked] == [False, False, True, True]
