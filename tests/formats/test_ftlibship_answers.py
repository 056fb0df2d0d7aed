"""Exports held against what the real ftLibShip and lz-string answered."""

import json
import warnings
from pathlib import Path

import pytest
from ftlibship_cases import exports, fingerprint

from prizecrew.api import shipyard
from prizecrew.formats.ftlibship import links, prices
from prizecrew.fullthrust.designs.catalogue import catalogue
from prizecrew.fullthrust.designs.systems import PUBLISHED

LINES = (Path(__file__).with_name("samples") / "ftlibship-answers.txt").read_text(encoding="utf-8").splitlines()
ANSWERS = {key: rest for key, *rest in (line.split() for line in LINES if not line.startswith("#"))}
SAID = {"BADMASS": "no mass over 300", "LOWHULL": "hull boxes", "OVERMASS": "over the ship's mass"}
SAID["OVERPBL"] = "one plasma bolt launcher for each"


@pytest.fixture(scope="module")
def exported():
    return list(exports())


def test_these_are_the_exports_that_were_judged(exported):
    texts = {key: json.dumps(ship, separators=(",", ":"), ensure_ascii=False) for key, _, ship, _ in exported}
    assert {key: fingerprint(text) for key, text in texts.items()} == {key: each[0] for key, each in ANSWERS.items()}


def test_the_totals_written_are_the_library_s(exported):
    for key, design, ship, _ in exported:
        assert [prices.figures(design, PUBLISHED).mass, ship["points"], ship["cpv"]] == [
            *map(float, ANSWERS[key][2:5])
        ], key


def test_the_whole_catalogue_is_valid():
    assert {ANSWERS[design.id][5] for design in catalogue()} == {"valid"}


def test_whatever_it_rejects_is_announced_and_nothing_else(exported):
    for key, _, _, notices in exported:
        told = "".join(notice for notice in notices if "illegal" in notice)
        assert ("+".join(code for code, words in SAID.items() if words in told) or "valid") == ANSWERS[key][5], key
    assert {code for each in ANSWERS.values() for code in each[5].split("+")} == {"valid", *SAID}


def test_totals_that_are_not_the_fleet_books_are_announced(exported):
    for key, design, _, notices in exported:
        if list(prices.fleet_book_figures(design, PUBLISHED)) != [*map(float, ANSWERS[key][2:5])]:
            assert any("its own way" in notice for notice in notices), key


def test_links_are_lz_string_s_letter_for_letter_and_read_back(exported):
    for key, _, ship, _ in exported:
        link = links.write_link(ship)
        assert (fingerprint(link), links.read_link(link)) == (ANSWERS[key][1], ship), key


@pytest.mark.parametrize("to", ["ftlibship", "link"])
def test_a_caller_can_take_the_notices(to, tmp_path):
    exported, saved = [], []
    with warnings.catch_warnings(action="error"):
        shipyard.export("assault transport", to, notify=exported.append)
        shipyard.save_ships("assault transport", tmp_path / "out", to, notify=saved.append)
    assert exported == saved
    assert saved == ["ftLibShip prices Assault Transport's small craft bay 20 its own way: CPV 251 (here 161)"]
