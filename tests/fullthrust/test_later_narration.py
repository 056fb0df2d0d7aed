"""How bolts, missiles, projectors, shells and other hulls are told."""

import pytest
from table import BEAM_1, RACK, Table, barge, ship

from prizecrew.fullthrust.designs.design import Layer
from prizecrew.fullthrust.state.craft import Salvo, craft_name
from prizecrew.fullthrust.systems.missiles import launch
from prizecrew.views.munitions import titles
from prizecrew.views.narration import Cast, as_text, narrate

BOLT = "class 2 plasma bolt launcher (FP F FS)"
HEAVY = "heavy missile (FP F FS)"
PROJECTOR = "class 4 EMP projector (F)"


def told(table, die_by_die=False):
    return as_text(narrate(table.story.events, Cast.of(table.battle), die_by_die=die_by_die), rules=True)


def test_salvos_are_numbered_among_their_turns_salvos_alone():
    table = Table(ship(HEAVY, RACK, RACK), barge(at=-20))
    table.turn(salvos={table.a: [("heavy missile", 0, 9), ("salvo rack #1", 0, 9)]})
    table.turn(salvos={table.a: [("salvo rack #2", 0, 9)]})
    assert (told(table).count("A launches salvo 1 at"), told(table).count("Salvo 1 finds nothing")) == (2, 2)

    table = Table(ship(BOLT, RACK, HEAVY, RACK))
    for mount in table.a.blueprint.launchers:
        launch(table.battle, table.a, Salvo(mount.index, 0.0, 9.0))
    salvos = [each.copy() for each in table.battle.salvos if each.munition.salvo]
    assert [(craft_name(each), *titles(each)) for each in salvos] == [("salvo 1", "1"), ("salvo 2", "2")]
    assert "A launches salvo 2 at" in told(table)


@pytest.mark.parametrize("die_by_die", [False, True])
def test_point_defence_takes_strength_off_a_bolt_and_stops_a_missile_with_no_talk_of_kills(die_by_die):
    table = Table(ship(HEAVY, BOLT), barge("scattergun", "PDS"))
    salvos = {table.a: [("heavy missile", 0, 5), ("plasma bolt launcher", 0, 15)]}
    table.turn("3 | 6 | 1", salvos=salvos, defend={table.b: [("scattergun", 0), ("PDS", 1)]})
    text = told(table, die_by_die)
    assert "1 hit, leaving strength 1" in text and "It is stopped.  [LATE-6]" in text and "kill" not in text


@pytest.mark.parametrize("dice", ["4 1 1 1 | 1 1 1 1 1 1 || 6", "4 4 4 1 | 4 4 4 1 1 1 | 1"], ids=["rolled", "certain"])
def test_a_loss_to_a_projectors_test_is_late_10s_even_if_it_needs_no_die(dice):
    table = Table(ship(PROJECTOR, "gatling (F)"), barge(hull=4, fire_controls=1), core_systems=False)
    table.shoot(dice)
    tests = told(table).partition("This turn's hits on B test its systems.")[2]
    assert "B loses fire control.  [LATE-10]" in tests


@pytest.mark.parametrize("die_by_die", [False, True])
def test_a_loss_to_an_emp_warhead_is_sys_5s(die_by_die):
    table = Table(ship("EMP warhead missile"), barge("PDS"), core_systems=False)
    table.turn("6 | 4", salvos={table.a: [("EMP warhead missile", 0, 10)]}, lock={0: table.b})
    text = told(table, die_by_die)
    assert "B loses PDS.  [SYS-5]" in text and "THR-1" not in text


@pytest.mark.parametrize(("layers", "words"), [(1, "past any armour"), (2, "a layer further in")])
def test_a_grasers_re_rolled_hits_pass_only_one_layer(layers, words):
    table = Table(ship("class 1 graser (all)"), barge(layers=(Layer(9),) * layers))
    table.shoot("6 | 4 || 5 1 | 3")
    assert f"1 from re-rolls, {words}:" in told(table)


def test_a_check_after_the_fourth_row_is_row_2s():
    table = Table(ship(BEAM_1), barge("PDS", hull=6, hull_rows=6, damage="3 hull"), core_systems=False)
    table.shoot("4 | 3")
    assert "systems fail on 3+.  [ROW-2]\n    B loses PDS.  [ROW-2]" in told(table)
