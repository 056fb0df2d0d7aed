"""The scripted rivals and their race, which benchmarks/exploitability.py runs at length."""

from importlib import import_module
from pathlib import Path

import pytest

import prizecrew
from prizecrew.fullthrust.state.events import OrderVoid
from prizecrew.fullthrust.state.log import Story
from prizecrew.fullthrust.turn.phases import fight

pytestmark = pytest.mark.slow


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return import_module("exploitability")


@pytest.mark.parametrize("movement", ["cinematic", "vector_fb1", "vector_fb2"])
@pytest.mark.parametrize(("fixed", "terrain"), [(False, ""), (True, "belt")])
def test_no_rival_writes_an_impossible_order(bench, movement, fixed, terrain):
    fleets = "ettin, suffren, da'kak, gremlin", "bologna, trieste, lenov"
    match = bench.Match("", *fleets, fixed, movement=movement, terrain=terrain)
    for name in filter(match.suits, bench.FIELD):
        story = Story()
        fight(match.engagement().start(1, 0, [bench.FIELD[name](), bench.FIELD[name]()], story))
        assert not [event for event in story.events if isinstance(event, OrderVoid)], name


def test_the_default_gains_nothing_on_itself_and_wins_the_race_against_a_captain_who_does_nothing(bench):
    match = bench.Match("mirror", "2 troll", "2 troll")
    found = bench.exploit(match, {"idle": prizecrew.Captain, "default": prizecrew.Veteran}, effort=2)
    assert (found.rival, found.gain.value) == ("default", 0)
