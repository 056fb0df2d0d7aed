import json
from dataclasses import replace
from pathlib import Path

import pytest

from prizecrew.api import lookup
from prizecrew.api.shipyard import check, refit
from prizecrew.errors import IllegalError, InputError
from prizecrew.formats.house_rules import options_from_record, options_to_record
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.fullthrust.state.weapon import Weapon
from prizecrew.fullthrust.systems.beam import BeamFire
from prizecrew.fullthrust.systems.needle import NeedleFire
from prizecrew.fullthrust.systems.projectile import ProjectileFire

EXAMPLE = Path(__file__).parents[2] / "examples" / "house-rules.toml"
GUN = '[systems.gun]\ncategory = "weapon"\nmass = 2\n'


def kind(text, name):
    return lookup.rules_from_text(text).kinds[name]


def test_the_example_sets_options_changes_a_price_and_adds_systems():
    options = lookup.rules(EXAMPLE)
    assert (options.aft_fire, options.emp_cap) == ("when_not_thrusting", 4)
    assert check("gargoyle", options).points == 148 + 4
    lance, driver = options.kinds["ion_lance"], options.kinds["mass_driver"]
    assert (lance.fires, lance.mounts) == (BeamFire(band=9, screened=False), PUBLISHED["beam"].mounts)
    assert driver.fires == ProjectileFire(band=8, to_hit=(3, 4, 5, 6), damage_dice=2, armour="normal")
    assert (driver.mounts, driver.points, driver.points_per_mass) == (((0, 1, 6),), 24, 0)
    assert check(refit("gargoyle", "emp", "ion lance", options), options).points == 148 + 8


def test_options_may_stand_at_the_top_and_the_command_line_outranks_the_file():
    options = lookup.rules_from_text("EMP-Cap = 2\nrerolls = false\nfleet_morale = 'off'")
    assert options.changes() == {"emp_cap": 2, "rerolls": False, "fleet_morale": 0}
    assert Options.parse(["emp_cap=3"]).over(options).changes() == {"rerolls": False, "fleet_morale": 0}


@pytest.mark.parametrize(
    ("declared", "vulnerable"),
    [
        ('category = "equipment"', True),
        ('like = "ECM"', True),
        ('category = "equipment"\nemp = "immune"', False),
        ('category = "weapon"', False),
        ('category = "weapon"\nemp = "vulnerable"', True),
        ('category = "hold"', False),
        ('category = "structure"', False),
    ],
)
def test_emp6_a_new_system_is_vulnerable_unless_exempt(declared, vulnerable):
    assert kind(f"[systems.gadget]\nmass = 1\n{declared}", "gadget").emp_vulnerable is vulnerable


def test_a_number_given_replaces_the_published_one_rather_than_adding_to_it():
    def points(text, ship="gargoyle"):
        return check(ship, lookup.rules_from_text(text)).points

    assert points("[systems.PDS]\npoints = 5") == 148 + 2 * 2
    assert points("[systems.emp]\nprice_multiple = 1.5") == 148 + 2 * 3
    assert points("[systems.hull]\npoints = 3") == 148 + 15
    cloak = kind("[systems.cloak]\nmass = 4", "cloak")
    assert (cloak.mass, cloak.percent) == (4, 0)
    assert kind("[systems.needle]\nmass = 1\nfires.reach = 9", "needle_beam") == replace(
        PUBLISHED["needle_beam"], mounts=((0, 1, 1),), fires=NeedleFire(reach=9)
    )


def test_a_new_needle_takes_its_own_fire_control():
    assert kind(GUN + "fires = 'needle'", "gun").fire_control == "needle"
    assert kind("[systems.gun]\nlike = 'needle'\nfires = 'projectile'", "gun").fire_control == "shared"


def test_a_heavier_system_makes_published_ships_illegal_and_says_why():
    with pytest.raises(IllegalError, match=r"under these house rules: .* \(BUILD-1\)"):
        lookup.ship("gargoyle", {"systems": {"pds": {"mass": 2}}})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("emp_cpa = 4", "did you mean 'emp_cap'"),
        ("emp_cap = 4\n[options]\nemp_cap = 5", "given twice"),
        ("[systems.emp_batery]\npoints = 4", "did you mean 'EMP battery'"),
        ("[systems.beam]\npionts = 4", "did you mean 'points'"),
        ("[systems.beam]\nemp_cap = 4", "emp_cap is an option"),
        ("[systems.beam]\nmass = 4", "give mounts"),
        ("[systems.beam]\nfires.to_hit = [2]", "fires: unknown key"),
        ("[systems.beam]\npoints = 1\n[systems.beams]\npoints = 2", "given twice"),
        ("[[systems]]\nname = 'gun'", "must be a table"),
        ("[systems.screen]\ncategory = 'weapon'", "cannot be changed"),
        ("[systems.bridge]\nmass = 1", "cannot be changed"),
        ("[systems.nova_cannon]\nplays = true", "cannot be changed"),
        ("[systems.armour]\nemp = 'vulnerable'", "EMP-6"),
        *[
            (f"[systems.extra]\nmass = 1\ncategory = '{category}'", "would do nothing")
            for category in ("screen", "drive", "fire_control", "magazine", "bay", "core")
        ],
        ("[systems.shield]\nlike = 'screen'", "by name"),
        ("[systems.gadget]\ncategory = 'equipment'", "needs a mass"),
        ("[systems.gadget]\ncategory = 'equipment'\nmass = 1\none_shot = true", "only for category"),
        ("[systems.mark-2]\nlike = 'beam'", "letters"),
        ("[systems.gun]\nlike = 'beam'\nlabel = 'PDS'", "both pds and gun"),
        (GUN + "fires = 'os.system'", "unknown value of type"),
        (GUN + "fires = { band = 6 }", "needs a type"),
        (GUN + "fires = 'beam'", "rolls no dice"),
        (GUN + "fires = 'k_gun'", "classes"),
        (GUN + "launches = 'magazine'", "needs arcs"),
        ("[systems.needle]\nfire_control = 'shared'", "FC-4"),
        (GUN + "points = -1", "from 0"),
        (GUN + "points = nan", "from 0"),
        (GUN + "fires = { type = 'beam', dice = [1000000] }", "from 0 to 24"),
        (GUN + "fires = { type = 'beam', dice = [20], multiplier = 20 }", "most dice"),
        (GUN + "fires = { type = 'beam', dice = [1], band = 0 }", "from 1"),
        (GUN + "fires = { type = 'beam', dice = [1], damage = 0 }", "from 1"),
        (GUN + "fires = { type = 'projectile', band = inf }", "from 1"),
        (GUN + "fires = { type = 'projectile', band = 100 }", "reaches 500"),
        (GUN + "fires = { type = 'projectile', damage_dice = 999 }", "from 0 to 12"),
        (GUN + "fires = { type = 'needle', destroys_on = 2 }", "below damages_on"),
    ],
)
def test_bad_rules_name_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=f"^the rules: .*{message}"):
        lookup.rules_from_text(text)


@pytest.mark.parametrize(
    "options",
    [DEFAULTS, Options(table_edge="leave"), lookup.rules(EXAMPLE), Options(systems=tuple(PUBLISHED.values()))],
    ids=["defaults", "a default chosen", "the example", "every published kind"],
)
def test_options_survive_json_whole(options):
    copy = options_from_record(json.loads(json.dumps(options_to_record(options))))
    assert (copy, copy.chosen) == (options, options.chosen)


def test_kinds_made_in_python_are_saved_too():
    kinds = (
        SystemKind("Zap2", "zap gun", "weapon", mounts=((0, 3, 2),), points=1.5, fires=BeamFire(dice=(2, 1))),
        SystemKind("decoy", "decoy", "equipment", mass=1),
    )
    assert options_from_record(options_to_record(Options(systems=kinds))).systems == kinds


def test_a_saved_default_outlives_a_change_of_default():
    assert options_from_record({"defaults": {"emp_cap": 5, "rerolls": True}}).chosen == {"emp_cap": 5}


def test_python_weapons_are_not_saved():
    with pytest.raises(IllegalError, match="no file holds code"):
        options_to_record(Options(systems=(SystemKind("gun", "gun", "weapon", mass=1, fires=Weapon),)))
