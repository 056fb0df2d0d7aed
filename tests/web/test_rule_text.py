"""A rule's id opens that rule's own words, from the manual."""

import re
from pathlib import Path

import pytest

import prizecrew
from prizecrew.views.rule_text import rule_text
from prizecrew.views.rulebook import ruling


@pytest.mark.parametrize(("page", "part"), [("full-thrust-rules", "views/narration.py"), ("tractor-rules", "tractor")])
def test_every_id_that_is_cited_opens(page, part):
    root = Path(prizecrew.__file__).parent
    cited = {
        id
        for file in root.rglob("*.py")
        if file.is_relative_to(root / part)
        for id in re.findall(r"\b[A-Z]{1,5}-\d+", file.read_text(encoding="utf-8"))
    }
    assert len(cited) > 20
    assert {rule_text(page, id)["blocks"][0]["rule"] for id in cited} == cited


def test_a_rule_comes_with_its_source_and_the_table_that_it_points_at():
    rule, table, *_, other = rule_text("full-thrust-rules", "BEAM-2, gen-4")["blocks"]
    assert (rule["text"], rule["notes"]) == ("Each die scores on the table above.", [("Source", "Book")])
    assert "6" in table["table"][0]
    assert other["text"].startswith("A range exactly on a limit")


@pytest.mark.parametrize("page", ["full-thrust-rules", "tractor-rules"])
def test_no_rule_shows_an_option_as_it_is_typed(page):
    manual = (Path(__file__).parents[2] / "docs" / f"{page}.md").read_text(encoding="utf-8")
    for id in re.findall(r"^\| ([A-Z]+-\d+) ", manual, re.MULTILINE):
        assert not re.search(r"[a-z]_[a-z]|rerolls|cripples =", str(rule_text(page, id))), id


def test_a_game_s_options_come_with_a_rule_in_words():
    shown = ruling("ARC-4", prizecrew.Options(aft_fire="when_not_thrusting"))
    assert shown["options"] == "Fire into the aft arc: when not thrusting."
