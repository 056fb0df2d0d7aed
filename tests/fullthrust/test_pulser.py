"""The Phalon pulser, which is declared in one module and gets all of this from that."""

import json
from pathlib import Path

import icepool
import pytest
from icepool import Die, Vector
from table import Table, ship

import prizecrew
from prizecrew.errors import IllegalError
from prizecrew.formats.house_rules import options_from_record, options_to_record
from prizecrew.fullthrust.designs.design import Fitting
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.views.sheets.symbols import symbol

SETTINGS = [("long pulser", 1, 36), ("pulser", 2, 24), ("close pulser", 6, 12)]
HULK = {"name": "Hulk", "mass": 150, "hull": 40, "thrust": 0, "ftl": False, "fire_controls": 0}
SCHEMA = Path(__file__).parents[3] / "shared" / "formats" / "ftlibship" / "ship.schema.json"


def phalon(*systems, **changes):
    return {"name": "Phuun", "mass": 40, "hull": 8, "thrust": 4, "fire_controls": 1, "systems": list(systems)} | changes


@pytest.mark.parametrize(("label", "dice", "reach"), SETTINGS)
def test_ph_3_each_setting_has_its_dice_with_no_fall_off(label, dice, reach):
    for distance, rolled in ((1, dice), (reach, dice), (reach + 0.1, 0)):
        assert prizecrew.fire(phalon(f"{label} (F)"), HULK, range=distance, dice=[4] * rolled).hull_lost == rolled


def test_pha_1_an_unset_pulser_is_medium_and_settings_cost_nothing():
    assert prizecrew.ship(phalon("pulser-M (F)")) == prizecrew.ship(phalon("pulser (F)"))
    bare = prizecrew.check(phalon()).points
    for label, _, _ in SETTINGS:
        prices = [prizecrew.check(phalon(f"{label} ({arcs})")).points - bare for arcs in ("F", "FP F FS", "all")]
        assert prices == [10, 15, 20]
    assert prizecrew.check(phalon("pulser (F FS)")).errors[0].endswith("not 2 (BUILD-6)")


def test_pha_2_its_dice_are_beam_dice_and_it_needs_a_fire_control():
    volley = prizecrew.fire(phalon("pulser (all)"), HULK | {"screens": 1, "armour": 5}, range=20, dice="4 6  4")
    assert (volley.armour_lost, volley.hull_lost) == (2, 1)
    assert all(words in str(volley) for words in ("Pulser: 2 dice.", "[PH-3]", "stopped by the screen"))
    assert "FC-1" in prizecrew.fire(phalon("pulser (all)", fire_controls=0), HULK, range=5).held["pulser"]
    assert "ARC-4" in prizecrew.fire(phalon("pulser (all)"), HULK, range=5, arc="A").held["pulser"]


@pytest.mark.parametrize(("screens", "armour"), [(0, 0), (1, 3), (2, 1)])
@pytest.mark.parametrize(("label", "dice", "reach"), SETTINGS)
def test_its_odds_agree_with_icepool(label, dice, reach, screens, armour):
    *plain, six = ([0, 0, 0, 1, 1, 2], [0, 0, 0, 0, 1, 2], [0, 0, 0, 0, 1, 1])[screens]
    again = Die([0, 0, 0, 1, 1, 2 + icepool.Again], again_depth=20, again_end=0)
    die = Die([*(Vector((score, 0)) for score in plain), again.map(lambda more: Vector((six, more)))])
    lost = (dice @ die).map(lambda first, more: min(max(first - armour, 0) + more, 40), star=True)
    odds = prizecrew.odds(phalon(f"{label} (F)"), HULK | {"screens": screens, "armour": armour}, range=reach)
    assert odds.hull_lost == pytest.approx([float(lost.probability(boxes)) for boxes in range(41)], abs=1e-12)


@pytest.mark.parametrize(("label", "dice", "reach"), SETTINGS)
def test_captains_know_its_worth_and_its_reach(label, dice, reach):
    mount = Table(ship(f"{label} (F)"), ship()).a.weapons[0].mount
    assert [mount.mean(step, 0) for step in (0, reach // 6 - 1, reach // 6)] == pytest.approx(
        [0.8 * dice, 0.8 * dice, 0], abs=1 / 32
    )


def test_each_setting_has_its_own_symbol():
    kinds = [PUBLISHED[name] for name in ("long_pulser", "pulser", "close_pulser", "beam")]
    assert len({repr(symbol(kind, Fitting(kind.name, arcs=("F",)))) for kind in kinds}) == 4
    assert ">pulser C<" in prizecrew.sheet(phalon("close pulser (F)")).svg()


def test_a_game_with_pulsers_is_fought_saved_and_opened(tmp_path):
    fleet = [phalon("long pulser (all)", "pulser (all)", "close pulser (all)")]
    game = prizecrew.game(fleet, "tibet", captains="person,veteran", seed=1)
    while not game.over:
        game.answer(game.suggestion())
    game.save(tmp_path / "game.json")
    assert str(prizecrew.load(tmp_path / "game.json")) == str(game)
    assert "Long pulser:" in str(game)


def test_it_goes_to_ftlibship_and_back():
    design = phalon("long pulser (F)", "pulser (FP F FS)", "close pulser (all)")
    exported = json.loads(prizecrew.export(design, "ftlibship"))
    exported = exported["ships"][0] if "ships" in exported else exported
    assert [entry["range"] for entry in exported["weapons"]] == ["long", "medium", "short"]
    if SCHEMA.exists():
        pytest.importorskip("jsonschema").validate(exported, json.loads(SCHEMA.read_text(encoding="utf-8")))
    for unset in ({"range": "medium"}, {"range": "undefined"}, {}):
        exported["weapons"][1] = {"name": "pulser", "leftArc": "FP", "numArcs": 3} | unset
        assert prizecrew.ship_from_text(json.dumps(exported)).systems == prizecrew.ship(design).systems
    exported["weapons"][1]["range"] = "far"
    with pytest.raises(IllegalError, match=r"pulser \(far\)"):
        prizecrew.ship_from_text(json.dumps(exported))


@pytest.mark.parametrize(
    "systems",
    [
        {"pulser": {"like": "pulse_torpedo"}},
        {"zap": {"like": "pulse_torpedo", "label": "pulser"}},
        {"pulser": {"fires": {"type": "projectile"}, "points": 1}},
    ],
)
def test_a_house_rule_may_change_it_or_have_had_its_name_first(systems):
    rules = options_from_record(options_to_record(prizecrew.rules({"systems": systems})))
    assert prizecrew.fire(phalon("pulser (F)"), HULK, range=3, dice="2 5", options=rules).hull_lost == 5
    assert "Pulser" in prizecrew.quick_reference(options=rules).svg()
