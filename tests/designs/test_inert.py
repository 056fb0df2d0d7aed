from prizecrew.api import lookup
from prizecrew.fullthrust.designs.legality import inert
from prizecrew.fullthrust.designs.systems import PUBLISHED

SHADE = {"name": "Shade", "mass": 50, "hull": 15, "thrust": 4, "fire_controls": 2}
SHADE["systems"] = ["cloak", "2 x ECM", "2 x class 2 beam (all)", "cargo 2"]


def test_the_published_kinds_with_no_effect():
    idle = [kind for kind in PUBLISHED.values() if kind.plays and not kind.has_effect]
    assert {kind.name for kind in idle if not kind.peaceful} == {
        *("ortillery", "enhanced_sensors", "superior_sensors", "ecm", "area_ecm", "cloak", "minesweeper")
    }
    assert {kind.name for kind in idle if kind.peaceful} == {
        *("cargo", "passengers", "science", "small_craft_bay", "tug", "partial_streamlining", "full_streamlining")
    }


def test_each_inert_kind_is_named_once_and_holds_are_not():
    assert inert(lookup.ship(SHADE)) == ["cloak", "ECM"]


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
