import pickle
from dataclasses import replace
from typing import get_args

import pytest

from prizecrew.errors import InputError
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.fullthrust.options import DEFAULTS, OPTION_TYPES, Options, label, value_label, written

DEAR_EMP = replace(PUBLISHED["emp_battery"], points_per_mass=4)


def test_the_defaults_are_the_recommended_ones():
    recommended = (
        "movement=cinematic halted_pivot=free table_edge=leave aft_fire=never ship_fire=sequential cripples=prizes "
        "torpedo_own_firecon=on rerolls=on core_systems=on emp_cap=3 emp_rerolls_screened=off emp_grouping=per_ship "
        "fighter_morale=off boarding_factors=crew boarding_range=6 strike_colours=off helpless_surrender=off "
        "fleet_morale=50 damage_control=on damage_scoring=off"
    )
    assert set(recommended.split()) <= {f"{name}={written(name, getattr(DEFAULTS, name))}" for name in OPTION_TYPES}
    assert (DEFAULTS.changes(), str(DEFAULTS)) == ({}, "the defaults")


@pytest.mark.parametrize(
    ("setting", "changes"),
    [
        ("Aft Fire = When not thrusting", {"aft_fire": "when_not_thrusting"}),
        ("rerolls=OFF", {"rerolls": False}),
        ("strike-colors=core", {"strike_colours": "core"}),
        ("fleet_morale=75%", {"fleet_morale": 75}),
        ("fleet_morale=off", {"fleet_morale": 0}),
        ("emp_cap=6", {"emp_cap": 6}),
    ],
)
def test_settings_are_read_as_people_type_them_and_written_to_read_back(setting, changes):
    options = Options.parse([setting])
    assert options.changes() == changes
    assert Options.parse(str(options).split(",")) == options


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("aft_fyre=always", "did you mean 'aft_fire'"),
        ("aft_fire=allways", "did you mean 'always'"),
        ("aft_fire", "name=value"),
        ("rerolls=maybe", "on, off"),
        ("emp_cap=0", "from 1 to 6"),
        ("emp_cap=2.5", "whole number"),
    ],
)
def test_bad_settings_name_the_cause(setting, message):
    with pytest.raises(InputError, match=message):
        Options.parse([setting])


def test_a_choice_outranks_a_scenario_even_when_it_is_the_default():
    scenario = Options(table_edge="floating", fleet_morale=75)
    merged = Options(table_edge="leave").over(scenario)
    assert (merged.table_edge, merged.fleet_morale) == ("leave", 75)
    assert DEFAULTS.over(scenario).table_edge == "floating"


def test_house_kinds_replace_published_ones_and_are_reported():
    options = Options(rerolls=False).over(Options(systems=(DEAR_EMP,)))
    assert options.kinds["emp_battery"].points_per_mass == 4
    assert PUBLISHED["emp_battery"].points_per_mass == 3
    assert options.changes() == {"rerolls": False, "house_systems": ["emp_battery"]}


def test_options_reach_a_worker_whole():
    options = Options(table_edge="leave", systems=(DEAR_EMP,))
    copy = pickle.loads(pickle.dumps(options))
    assert (copy, copy.chosen, hash(copy)) == (options, options.chosen, hash(options))


def test_every_option_and_value_has_players_words():
    for name, kind in OPTION_TYPES.items():
        values = (True, False) if kind is bool else get_args(kind) or (0, 3)
        words = [value_label(name, value) for value in values]
        assert words == [value_label(name, written(name, value)) for value in values]
        assert len(set(words)) == len(values)
        assert "_" not in "".join([label(name), *words])


def test_changed_options_read_as_sentences():
    assert DEFAULTS.in_words() == ""
    assert Options(aft_fire="when_not_thrusting", rerolls=False, emp_cap=4, systems=(DEAR_EMP,)).in_words() == (
        "Fire into the aft arc: when not thrusting. Sixes re-roll: no. Most EMP hits in an attack: 4. "
        "House rules for: EMP battery."
    )


def test_a_bad_value_is_named_in_words_and_by_its_key():
    with pytest.raises(InputError, match=r"^'A fleet withdraws at % of mass lost' \(fleet_morale\) must be a whole"):
        Options.parse(["fleet_morale=x"])
