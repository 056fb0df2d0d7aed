"""Compiled code copies a field by naming it, so fields are listed more than once. No list may miss one."""

import pytest

from prizecrew.api.battles import engagement
from prizecrew.fullthrust.companion.corrections import group_marks, ship_marks
from prizecrew.fullthrust.game import snapshot
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Salvo
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.systems.emp import EMP
from prizecrew.fullthrust.systems.outfit import condition_of
from prizecrew.fullthrust.systems.plasma_bolt import PLASMA_BOLT

ENGAGED = engagement("ettin", "roma, keraph")
THINGS = {
    "battle": lambda battle: battle,
    "side": lambda battle: battle.sides[0],
    "ship": lambda battle: battle.ships[1],
    "armour": lambda battle: battle.ships[1].plating,
    "plate": lambda battle: battle.ships[2].plating.plates[0],
    "system": lambda battle: battle.ships[1].systems[0],
    "group": lambda battle: battle.groups[0],
    "progress": lambda battle: battle.progress,
}
# Every field that is not named below is copied, saved, and shown to the umpire.
NEVER_CHANGED = {
    "battle": "rules terms movement reach progress sides ships groups dice luck log heard",
    "side": "index name ships captain in_play mission",
    "ship": "blueprint index side name systems weapons bridge life_support power_core plating",
    "armour": "built layered plates",
    "plate": "plain regenerative",
    "system": "mount",
    "group": "fighters heavy number",
}
NOT_SAVED = {
    "battle": "salvos threats terrain",
    "side": "fights_on standing",
    # test_scenarios.py has the terrain and the objectives. A snapshot is taken between turns.
    "progress": "step first_side_from second_side_from last_side decision side subject orders firing morale_roll"
    " boardings jumps explosions",
    "plate": "listed",
    "ship": "moves_by drive thrust ftl screen shrouds fire_controls adfcs needs_repair armament guard",
    "system": "target pick parties",
    "group": "index side name ship target caught chasing kills_waiting chosen_foe just_launched",
}
NOT_ON_THE_SHEET = {
    "ship": "cause x y course velocity facing turned accelerated rows_checked failures_waiting emp_pooled"
    " core_explodes_on due_in_turn drag held rows_shot tests east north tied_to tied_in_turn casting_off load"
    " taken_away",
    "armour": "",
    "system": "waiting fresh fired_in_turn standard_salvos extended_salvos spent",
    "group": "x y bay landed_in_turn screening foes fought",
}


def copy(battle):
    return battle.with_captains(Captain(), Captain(), Log())


def fields(*unless):
    for kind, find in THINGS.items():
        thing = find(ENGAGED.mustered)
        names = set(getattr(thing, "__mypyc_attrs__", None) or vars(thing))
        excused = {name for table in unless for name in table.get(kind, "").split()}
        assert excused <= names
        yield from ((kind, name) for name in sorted(names - excused))


def changed(kind, name):
    battle = copy(ENGAGED.mustered)
    value = getattr(thing := THINGS[kind](battle), name)
    if name == "armament":
        other = thing.blueprint.armament(0)
    elif name in ("causes", "waiting") and kind == "system":
        other = (EMP,)
    elif isinstance(value, list | tuple):
        other = {"orders": [[Order(1)], []], "morale_roll": (6, 5, "MOR-1"), "foes": [0], "caught": [0]}.get(
            name, [(0, 1)]
        )
    elif name == "course":
        other = 1
    else:
        other = not value if isinstance(value, bool) else value + ("x" if isinstance(value, str) else 1)
    setattr(thing, name, other)
    return battle


@pytest.mark.parametrize(("kind", "name"), list(fields(NEVER_CHANGED, {"battle": NOT_SAVED["battle"]})))
def test_a_copy_has_every_field(kind, name):
    battle, reused = changed(kind, name), copy(ENGAGED.mustered)
    reused.copy_from(battle)
    for each in (copy(battle), reused):
        assert getattr(THINGS[kind](each), name) == getattr(THINGS[kind](battle), name)


def test_a_copy_of_a_missile_has_every_field():
    missile = Salvo(3, 1.0, 2.0, True)
    names = set(getattr(missile, "__mypyc_attrs__", None) or vars(missile)) - {"heavy", "munition", "caught"}
    missile.munition, missile.caught = PLASMA_BOLT, [1]
    for name in names - {"extended"}:
        setattr(missile, name, getattr(missile, name) + ("x" if name == "name" else 1))
    assert all(getattr(missile.copy(), name) == getattr(missile, name) for name in names | {"munition", "caught"})


@pytest.mark.parametrize(("kind", "name"), list(fields(NEVER_CHANGED, NOT_SAVED)))
def test_a_snapshot_has_every_field(kind, name):
    assert snapshot.to_record(changed(kind, name), ENGAGED) != snapshot.to_record(ENGAGED.mustered, ENGAGED)


def sheets(battle):
    return ship_marks(battle, battle.ships[1]), condition_of(battle.ships[1]), group_marks(battle.groups[0])


@pytest.mark.parametrize(
    ("kind", "name"),
    [each for each in fields(NEVER_CHANGED, NOT_SAVED, NOT_ON_THE_SHEET) if each[0] in NOT_ON_THE_SHEET],
)
def test_the_sheet_and_the_umpires_marks_have_every_field(kind, name):
    assert sheets(changed(kind, name)) != sheets(ENGAGED.mustered)
