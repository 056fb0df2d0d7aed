import json

import pytest

import prizecrew
from prizecrew.api import lookup
from prizecrew.fullthrust.designs.catalogue import catalogue
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.designs.legality import inert
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.views.inert import inert_warnings

SHADE = {"name": "Shade", "mass": 50, "hull": 15, "thrust": 4, "fire_controls": 2}
SHADE["systems"] = ["minesweeper", "2 x ECM", "2 x class 2 beam (all)", "cargo 2"]


def test_the_published_kinds_with_no_effect():
    idle = [kind for kind in PUBLISHED.values() if kind.plays and not kind.has_effect]
    assert {kind.name for kind in idle if not kind.peaceful} == {
        *("ortillery", "enhanced_sensors", "superior_sensors", "ecm", "area_ecm", "cloak", "minesweeper")
    }
    assert {kind.name for kind in idle if kind.peaceful} == {
        *("cargo", "passengers", "science", "small_craft_bay", "tug", "partial_streamlining", "full_streamlining")
    }


def test_each_inert_kind_is_named_once_and_holds_are_not():
    assert inert(lookup.ship(SHADE)) == ["minesweeper", "ECM"]


def test_house_rules_decide_what_is_inert():
    systems = {
        "flag bridge": {"category": "equipment", "mass": 1},
        "stealth hull": {"category": "structure", "mass": 1},
        "brig": {"category": "hold", "mass": 1},
        "ortillery": {"fires": {"type": "projectile"}},
        "needle beam": {"fires": "none"},
    }
    rules = lookup.rules({"systems": systems})
    design = lookup.ship(SHADE | {"systems": [*list(systems)[:4], "needle beam (F)"]}, rules)
    assert inert(design, rules.kinds) == ["flag bridge", "stealth hull", "needle beam"]


SAID = "No effect in play: Shade's minesweeper and ECM."
RESULTS = {
    "fire": lambda: prizecrew.fire(SHADE, "troll", range=9, seed=1),
    "fired on": lambda: prizecrew.fire("troll", SHADE, range=9, seed=1),
    "odds": lambda: prizecrew.odds([SHADE, SHADE], "troll", range=9),
    "versus": lambda: prizecrew.odds("troll", "roma", range=9).versus({"target": SHADE}),
    "by range": lambda: prizecrew.odds_by_range("gremlin", SHADE),
    "salvos": lambda: prizecrew.salvo_odds("roma", SHADE),
    "boarding": lambda: prizecrew.boarding_odds(SHADE, "troll"),
    "battle": lambda: prizecrew.battle(SHADE, "gremlin", seed=1),
    "game": lambda: prizecrew.game("gremlin", SHADE, seed=1),
    "companion": lambda: prizecrew.companion(SHADE, "gremlin"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_every_result_says_so_in_the_library_in_text_and_in_json(name):
    result = RESULTS[name]()
    assert result.warnings == getattr(result, "summary", result.to_json)()["warnings"] == [SAID]
    assert repr(result).count(SAID) == 1


def test_nothing_is_said_of_ships_that_carry_none():
    assert inert_warnings([Fleet.of(*catalogue())], PUBLISHED) == []


def test_checks_listings_and_sheets_say_so(cli, tmp_path):
    (file := tmp_path / "shade.json").write_text(json.dumps(SHADE))
    assert {"minesweeper: no effect in play", "ECM: no effect in play"} < set(
        cli("ship", "check", file, "--json").json["warnings"]
    )
    assert "no effect in play  minesweeper, ECM" in cli("ships", file).out
    assert cli("ships", file, "--json").json["yours"][0]["no_effect"] == ["minesweeper", "ECM"]
    assert cli("sheet", file, "-o", tmp_path / "shade.svg", "--json").json["warnings"] == [SAID]
    assert "No effect in play: minesweeper and ECM." in (tmp_path / "shade.svg").read_text(encoding="utf-8")
