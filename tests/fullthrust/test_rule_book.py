"""The manual's rules, the tests and the engine's messages name the same ids."""

import re
from pathlib import Path

from prizecrew.fullthrust.options import OPTION_TYPES, Options, written

ROOT = Path(__file__).parents[2]
BOOK = (ROOT / "docs" / "full-thrust-rules.md").read_text(encoding="utf-8")
RULES = re.findall(r"^\| ([A-Z]+-\d+) \|", BOOK, re.MULTILINE)


def text_of(folder):
    return "".join(file.read_text(encoding="utf-8") for file in folder.glob("*.py"))


def test_every_rule_has_a_test_named_for_it():
    names = " ".join(re.findall(r"^def (test_\w+)", text_of(Path(__file__).parent), re.MULTILINE))
    assert [rule for rule in RULES if f"_{rule.lower().replace('-', '_')}_" not in names] == []


def test_every_rule_that_the_engine_cites_is_in_the_manual_once():
    engine = [ROOT / "src" / "prizecrew" / "fullthrust" / part for part in ("state", "movement", "systems", "turn")]
    cited = re.findall(r"\b(?!BUILD)[A-Z]{2,5}-\d+", "".join(map(text_of, engine)))
    assert cited and set(cited) - set(RULES) == set()
    assert len(RULES) == len(set(RULES))


def test_every_option_is_listed_with_its_default():
    listed = dict(re.findall(r"^\| `(\w+)` \| `?(\w+)", BOOK.partition("## Options")[2], re.MULTILINE))
    assert listed == {name: written(name, getattr(Options, name)) for name in OPTION_TYPES}
