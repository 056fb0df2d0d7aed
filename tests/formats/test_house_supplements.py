"""House rules beside the supplements' kinds: like them, changing them, or with a name that one of them has."""

import json

import pytest

import prizecrew
from prizecrew.api import lookup
from prizecrew.errors import InputError
from prizecrew.formats.house_kinds import NEW_CATEGORIES
from prizecrew.formats.house_rules import options_from_record, options_to_record
from prizecrew.formats.rules_text import rules_toml
from prizecrew.fullthrust.designs.systems import MUNITIONS, PUBLISHED
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.state.launched import munition_of

LATER = [kind for kind in PUBLISHED.values() if kind.listing.supplement]
SHIP = {"name": "A", "mass": 60, "hull": 10, "thrust": 2, "fire_controls": 1}


def rules(**systems):
    """They must come through a saved game and a rules file unchanged."""
    options = lookup.rules({"systems": systems})
    assert options_from_record(json.loads(json.dumps(options_to_record(options)))).kinds == options.kinds
    assert lookup.rules_from_text(rules_toml(options)).kinds == options.kinds
    return options


@pytest.mark.parametrize("kind", LATER, ids=lambda kind: kind.name)
def test_each_can_be_repriced_and_each_weapon_copied(kind):
    changed = rules(**{kind.name: {"price_multiple": 2}})
    assert changed.kinds[kind.name].points_per_mass == 2 * kind.points_per_mass
    assert options_from_record(options_to_record(changed)).kinds[kind.name].listing == kind.listing
    if kind.category in NEW_CATEGORIES:
        copy = rules(mine={"like": kind.label}).kinds["mine"]
        assert (copy.fires, copy.mounts, copy.paired) == (kind.fires, kind.mounts, kind.paired)
        assert munition_of(copy) is munition_of(kind)


def test_a_house_system_may_have_any_of_their_names():
    for name in {name for kind in LATER for name in kind.names} - {"advanced_screen_generator"}:
        options = lookup.rules({"systems": {name: {"category": "weapon", "mass": 3, "arcs": 2, "fires": {"dice": 2}}}})
        design = lookup.ship(SHIP | {"systems": [f"{name} (F FS)"]}, options)
        assert prizecrew.check(design, options).points == lookup.ship(SHIP).points + 9, name
        assert options.systems[0].listing.rule == ""


def test_a_house_graser_is_not_exchanged_as_the_published_one():
    options = rules(graser={"like": "beam"})
    armed = SHIP | {"systems": ["class 1 graser (all)"]}
    with pytest.raises(InputError, match="cannot hold this: A has class 1 graser"):
        prizecrew.export(armed, "ftlibship", options)
    with pytest.raises(InputError, match="not played here: A has graser"):
        lookup.ship(prizecrew.export(armed, "ftlibship"), options)


def test_a_missile_s_numbers_can_be_changed():
    options = rules(
        lance={"like": "heavy missile", "missile": {"reach": 30, "dice": 5}},
        plasma_bolt_launcher={"missile": {"radius": 4}},
    )
    ship = lookup.fleet(SHIP | {"systems": ["lance (FP F FS)", "class 1 PBL (FP F FS)"]}, options)
    launchers = Engagement((ship, ship), options=options).mustered.ships[0].blueprint.launchers
    lance, bolt = (mount.munition for mount in launchers)
    assert (lance.reach, lance.dice, lance.damage) == (30, 5, MUNITIONS["heavy_missile"].damage)
    assert (bolt.reach, bolt.radius, bolt.damage, bolt.reload_turns) == (30, 4, MUNITIONS["plasma_bolt"].damage, 2)


@pytest.mark.parametrize(
    ("name", "missile", "message"),
    [
        ("salvo rack", {"reach": 30}, "single missile"),
        ("beam", {"reach": 30}, "single missile"),
        ("pbl", {"dice": 2}, "no fixed number of dice"),
        ("amt", {"radius": 2}, "no fixed radius"),
        ("two-stage missile", {"reach": 10}, "at least 16"),
        ("amt", {"range": 2}, "unknown key 'range'"),
    ],
)
def test_a_number_that_would_do_nothing_is_refused(name, missile, message):
    with pytest.raises(InputError, match=message):
        lookup.rules({"systems": {name: {"missile": missile}}})
