"""SM and PD: salvo missiles, and what shoots at them."""

import pytest
from table import BEAM_1, BEAM_2, LAUNCHER, RACK, Table, barge, boxes_lost, ship

from prizecrew.dice.source import SeededDice
from prizecrew.errors import IllegalError
from prizecrew.fullthrust.state.events import Killed, SalvoHomed, SalvoLaunched

FACES = range(1, 7)


def launch(table, *salvos, dice="", **plan):
    return table.turn(dice, salvos={table.a: list(salvos)}, **plan)


def alone(*systems, options=None, **state):
    return Table(ship(*systems, **state), barge(at=500), **options or {})


def test_sm_1_a_launcher_fires_once_a_turn_until_its_magazine_is_empty():
    table = alone(LAUNCHER, "magazine 4")
    assert [len(launch(table, ("launcher", 0, 9)).of(SalvoLaunched)) for _ in range(3)] == [1, 1, 0]
    with pytest.raises(IllegalError, match="SM-1"):
        launch(alone(LAUNCHER, "magazine 4"), ("launcher", 0, 9), ("launcher", 0, 9))


def test_sm_1_a_rack_fires_once():
    table = alone(RACK)
    assert [len(launch(table, ("rack", 0, 9)).of(SalvoLaunched)) for _ in range(2)] == [1, 0]


def test_sm_1_only_a_launcher_launches():
    with pytest.raises(IllegalError, match="SM-1"):
        launch(alone(RACK, BEAM_1), ("beam", 0, 9))


def test_sm_1_a_rack_takes_nothing_from_a_magazine():
    table = alone(RACK, "ER rack (FP F FS)", LAUNCHER, "magazine 5 (1 extended)")
    launch(table, ("rack", 0, 9), ("ER rack", 0, 9, True))
    magazine = table.system(table.a, "magazine")
    assert (magazine.standard_salvos, magazine.extended_salvos) == (1, 1)


def test_sm_1_a_launcher_draws_only_on_its_own_magazine():
    systems = f"2 {LAUNCHER}", "salvo launcher (FP F FS, magazine 2)", "magazine 4", "magazine 4"
    table = alone(*systems)
    launch(table, ("launcher #1", 0, 9), ("launcher #2", 0, 9))
    with pytest.raises(IllegalError, match="SM-1"):
        launch(table, ("launcher #1", 0, 9))
    with pytest.raises(IllegalError, match="SM-1"):
        launch(alone(*systems, damage="magazine #2"), ("launcher #3", 0, 9))


def test_sm_2_ex_19_a_mixed_magazine():
    table = alone(LAUNCHER, "magazine 8 (2 extended)")
    launch(table, ("launcher", 0, 9))
    launch(table, ("launcher", 0, 9, True))
    with pytest.raises(IllegalError, match="SM-1"):
        launch(table, ("launcher", 0, 9))
    assert [len(launch(table, ("launcher", 0, 9, True)).of(SalvoLaunched)) for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(("rack", "reach", "extended"), [(RACK, 24, False), ("ER rack (FP F FS)", 36, True)])
def test_sm_3_range_is_from_where_the_ship_was(rack, reach, extended):
    name = rack.partition(" (")[0]
    assert launch(alone(rack, velocity=50, at=(7, 5)), (name, 7, 5 + reach, extended)).of(SalvoLaunched)
    with pytest.raises(IllegalError, match="SM-3"):
        launch(alone(rack, velocity=10), (name, 0, reach + 0.01, extended))
    with pytest.raises(IllegalError, match="SM-1"):
        launch(alone(rack), (name, 0, 9, not extended))


def test_sm_3_within_its_arcs_and_not_aft():
    with pytest.raises(IllegalError, match="SM-3"):
        launch(alone(RACK), ("rack", 9, -1))
    astern = "salvo rack (AS A AP)"
    with pytest.raises(IllegalError, match="SM-3"):
        launch(alone(astern), ("rack", 0, -9))
    coasting = {"aft_fire": "when_not_thrusting"}
    assert launch(alone(astern, options=coasting), ("rack", 0, -9)).of(SalvoLaunched)
    with pytest.raises(IllegalError, match="SM-3"):
        table = alone(astern, options=coasting)
        launch(table, ("rack", 0, -9), orders={table.a: "+1"})


def test_fc_6_one_fire_control_launches_everything_and_is_still_free():
    table = Table(ship(f"2 {RACK}", BEAM_1), barge())
    turn = launch(table, ("rack #1", 0, 20), ("rack #2", 0, 20), dice="5", fire={table.a: table.b})
    assert (len(turn.of(SalvoLaunched)), table.b.damage) == (2, 1)
    assert not launch(alone(RACK, damage="fire control"), ("rack", 0, 9)).of(SalvoLaunched)


def test_sm_4_it_takes_the_nearest_enemy_after_movement():
    table = Table([ship(RACK), ship(at=20)], [barge(at=20, velocity=5), barge(at=10, velocity=6)])
    launch(table, ("rack", 0, 20), dice="1 | 1")
    assert [each.damage for each in table.ships] == [0, 0, 0, 1]


@pytest.mark.parametrize(("at", "dice", "target"), [(26, "1 | 1", 1), (26.01, "", None)])
def test_sm_4_with_no_enemy_within_6_it_is_lost(at, dice, target):
    table = Table(ship(RACK), barge(at=at))
    assert launch(table, ("rack", 0, 20), dice=dice).of(SalvoHomed)[0].target == target
    table.b.y = 20.0
    assert not table.turn().of(SalvoHomed)


def test_sm_4_the_last_enemy_may_have_gone():
    table = Table(ship(RACK), ship(velocity=15), table_edge="leave")
    assert launch(table, ("rack", 0, 24)).of(SalvoHomed)[0].target is None


def test_sm_4_ties_are_broken_at_random():
    targets = set()
    for seed in range(12):
        table = Table(ship(RACK), [barge(at=(-2, 20)), barge(at=(2, 20)), barge(at=23)])
        table.battle.luck = SeededDice(seed)
        targets.add(launch(table, ("rack", 0, 20), dice="1 | 1").of(SalvoHomed)[0].target)
    assert targets == {1, 2}


@pytest.mark.parametrize(("armour", "boxes"), [(4, (4, 9)), (10, (7, 6))])
def test_sm_5_sm_6_ex_18_defence_comes_before_the_count_of_missiles(armour, boxes):
    table = Table(ship(f"2 {RACK}"), barge("PDS", f"2 {BEAM_1}", armour=armour, screens=2))
    defend = {table.b: [("PDS", 0), ("beam", 1)]}
    launch(table, ("rack #1", 0, 10), ("rack #2", 0, 10), dice="6 1 | 4 6 2 | 2 | 5 | 3 1 3 6", defend=defend)
    assert boxes_lost(table.b) == boxes


def kills(weapon, dice, fighters="standard", **options):
    """What one weapon scores on a group that is then too small to matter."""
    table = Table(barge(weapon), barge(f"fighter bay ({fighters})"), **options)
    group = table.put_up(table.groups[0], count=1)
    plan = {"attack": {group: table.a}, "defend": {table.a: [(weapon, group)]}}
    try:
        return table.turn(dice, **plan).of(Killed)[0].kills
    except IllegalError as error:
        assert "1 fighter die" in str(error)
        return 0


@pytest.mark.parametrize(
    ("weapon", "rerolls", "ordinary", "heavy"),
    [
        ("PDS", True, [0, 0, 0, 1, 1, 2], [0, 0, 0, 0, 1, 2]),
        (BEAM_1, True, [0, 0, 0, 0, 1, 1], [0, 0, 0, 0, 1, 1]),
        ("class 1 K-gun", False, [0, 0, 0, 0, 1, 1], [0, 0, 0, 0, 1, 1]),
        ("scattergun", False, [1, 2, 3, 4, 5, 6], [1, 1, 2, 2, 3, 3]),
    ],
)
def test_pd_1_kills_for_each_die(weapon, rerolls, ordinary, heavy):
    dice = [f"{face}" + " 1" * (face == 6 and rerolls) for face in FACES]
    assert [kills(weapon, each) for each in dice] == ordinary
    assert [kills(weapon, each, "heavy") for each in dice] == heavy


def test_pd_2_rerolls_use_the_ordinary_scores():
    assert kills("PDS", "6 | 4", "heavy") == 3
    assert kills(BEAM_1, "6 | 6 | 4") == 2
    assert kills("PDS", "6", rerolls=False) == 2


def test_pd_2_six_kills_stop_a_whole_salvo():
    table = Table(ship(RACK), barge("scattergun"))
    launch(table, ("rack", 0, 10), dice="6 | 6", defend={table.b: [("scattergun", 0)]})
    assert table.b.damage == 0


def test_pd_2_no_cover_for_an_enemy():
    table = Table(ship(RACK, "scattergun"), ship(RACK, at=5, course=6))
    salvos = {table.a: [("rack", 0, 5)], table.b: [("rack", 0, 0)]}
    with pytest.raises(IllegalError, match="cannot defend B"):
        table.turn(salvos=salvos, defend={table.a: [("scattergun", 1)]})


def test_pd_2_surplus_kills_are_lost():
    table = Table(ship(f"2 {RACK}"), barge("2 PDS"))
    launch(table, ("rack #1", 0, 10), ("rack #2", 0, 10), dice="5 5 | 1 | 1 | 3", defend={table.b: [("PDS", 0)]})
    assert table.b.damage == 3


def test_pd_3_gen_6_a_beam_that_defends_cannot_fire_that_turn():
    table = Table(ship(RACK), ship(BEAM_1, course=6))
    with pytest.raises(IllegalError, match="GEN-6"):
        launch(table, ("rack", 0, 10), dice="5 | 1", defend={table.b: [("beam", 0)]}, fire={table.b: table.a})


def test_pd_3_larger_guns_are_no_point_defence():
    table = Table(ship(BEAM_2, "class 2 K-gun (F)", BEAM_1, "class 1 K-gun"))
    assert [mount.label for mount in table.a.blueprint.defences] == ["class 1 beam", "class 1 K-gun"]


def test_fc_5_point_defence_needs_no_fire_control_and_fires_aft():
    table = Table(ship(RACK), barge(BEAM_1))
    launch(table, ("rack", 0, 5), dice="5 | 1", defend={table.b: [("beam", 0)]})
    assert table.b.damage == 0


def escort(systems, defend, dice, apart=6, **state):
    """B3 covers B and B2, each under one salvo from the far side."""
    ships = [barge(at=(-apart, 10)), barge(at=(apart, 10)), barge(*systems, **state)]
    table = Table(ship(f"2 {RACK}"), ships)
    launch(table, ("rack #1", -11, 10), ("rack #2", 11, 10), dice=dice, defend={table.ships[3]: defend})
    return [each.damage for each in table.ships[1:3]]


def test_pd_4_each_adfc_lends_any_pds_to_one_ship_within_6():
    assert escort(["2 PDS", "ADFC"], [("PDS", 0)], "5 5 | 2 | 1 3") == [0, 3]
    assert escort(["2 PDS", "2 ADFC"], [("PDS #1", 0), ("PDS #2", 1)], "5 | 5 | 1 | 1") == [0, 0]


@pytest.mark.parametrize(
    ("systems", "defend", "state"),
    [
        (["PDS"], [("PDS", 0)], {}),
        (["PDS", "ADFC"], [("PDS", 0)], {"damage": "ADFC"}),
        (["PDS", "ADFC"], [("PDS", 0)], {"apart": 6.01}),
        (["2 PDS", "ADFC"], [("PDS #1", 0), ("PDS #2", 1)], {}),
        ([BEAM_1, "ADFC"], [("beam", 0)], {}),
        (["scattergun"], [("scattergun", 0)], {"apart": 6.01}),
    ],
)
def test_pd_4_cover_that_is_not_allowed(systems, defend, state):
    with pytest.raises(IllegalError, match="PD-4"):
        escort(systems, defend, "", **state)


def test_pd_4_an_adfc_is_not_a_fire_control():
    with pytest.raises(IllegalError, match="FC-1"):
        Table(barge(BEAM_1, "ADFC")).shoot("5")


def test_kv_4_a_scattergun_covers_others_without_an_adfc_but_a_1_hits_them():
    assert escort(["2 scattergun"], [("scattergun #1", 0), ("scattergun #2", 1)], "1 | 2 | 1 | 2") == [1, 0]
    table = Table(ship(RACK), barge("scattergun"))
    launch(table, ("rack", 0, 10), dice="1 | 1", defend={table.b: [("scattergun", 0)]})
    assert (table.b.damage, table.system(table.b, "scattergun").spent) == (0, True)


@pytest.mark.parametrize("dogfight", [False, True])
def test_pd_5_no_fire_at_fighters_that_are_not_attacking_a_ship(dogfight):
    table = Table(ship("PDS", "fighter bay"), ship("fighter bay", RACK, course=6))
    ours, theirs = (table.put_up(group, count=1) for group in table.groups)
    attack = {theirs: table.a, ours: theirs} if dogfight else {}
    with pytest.raises(IllegalError, match="PD-5"):
        table.turn("1 1", salvos={table.b: [("rack", 0, 0)]}, attack=attack, defend={table.a: [("PDS", theirs)]})
