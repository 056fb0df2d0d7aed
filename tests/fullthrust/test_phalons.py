"""Shells, pulsers as point defence, plasma bolts and shrouds."""

import pytest
from table import BEAM_1, BEAM_2, BEAM_3, EMP_2, NEEDLE, RACK, TORPEDO, Table, barge, out, ship

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.designs.catalogue import find_design
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import Design, Fitting, Layer
from prizecrew.fullthrust.designs.legality import faults
from prizecrew.fullthrust.state import events
from prizecrew.fullthrust.state.order import Order

BOLT_4 = "class 4 plasma bolt launcher (FP F FS)"
SHROUD = "vapour shroud"


def shell(*outermost_first):
    return tuple(Layer(boxes) for boxes in reversed(outermost_first))


def lost(target):
    """Each layer from the outside in, then the hull."""
    return (*(plate.plain + plate.regenerative - plate.left for plate in target.plating.plates), target.damage)


def bolt(table, x=0, y=20):
    return {table.a: [("plasma bolt launcher", x, y)]}


def test_ph_1_no_pds_or_screens():
    design = Design(name="A", tech="phalon", mass=60, hull=20, thrust=4, screens=1, systems=(Fitting("pds"),))
    assert faults(design) == [f"{label}: not fitted to Phalon ships (PH-1)" for label in ("screen", "PDS")]


def test_mx_24_a_keraph_part_by_part():
    price = cost(find_design("keraph"))

    def of(kind):
        return [(part.mass, part.points) for part in price.parts if part.kind == kind]

    assert (of("hull"), of("armour"), of("drive"), of("ftl")) == (
        [(20, 40)],
        [(8, 16), (4, 16)],
        [(21, 42)],
        [(10, 20)],
    )
    assert tuple(map(sum, zip(*of("pulser"), strict=True))) == (16, 80)
    assert (of("plasma_bolt_launcher"), of("vapour_shroud"), of("adfc")) == ([(15, 45)], [(5, 15)], [(2, 8)])
    assert (price.mass, price.points) == (104, 398)


def test_mx_13_ph_2_each_wave_of_re_rolls_starts_a_layer_further_in():
    table = Table(ship(BEAM_3), barge(layers=shell(9, 9), screens=1))
    table.shoot("4 5 6 | 6 | 6 | 4")
    assert lost(table.b) == (3, 2, 3)


@pytest.mark.parametrize(
    ("weapons", "dice", "expected"),
    [
        ((BEAM_3, BEAM_3, BEAM_1), "4 4 4 4 4 4 4", (4, 3, 0)),
        ((TORPEDO,), "6 5", (3, 2, 0)),
        (("class 3 K-gun (F)",), "6 1", (1, 1, 4)),
    ],
)
def test_mx_14_pha_8_a_keraphs_shell(weapons, dice, expected):
    table = Table(ship(*weapons), barge(layers=shell(4, 8)))
    table.shoot(dice)
    assert lost(table.b) == expected


def test_pha_8_the_layers_are_listed_when_the_attack_begins():
    """The beam strips the outer layer, and the torpedo's halves still start on it and on the next."""
    table = Table([ship(BEAM_1, TORPEDO, fire_controls=2), ship(TORPEDO)], barge(layers=shell(1, 20)))
    table.turn("4 | 6 6", fire={table.a: table.b})
    assert lost(table.b) == (1, 6, 0)
    table.turn("6 6", fire={table.ships[1]: table.b})
    assert lost(table.b) == (1, 9, 3)


def test_pha_8_a_piercing_hit_takes_a_box_from_each_layer_while_its_damage_lasts():
    table = Table(ship("MKP pack (F)"), barge(layers=shell(2, 1, 2, 2, 2)))
    table.shoot("6")
    assert lost(table.b) == (2, 1, 2, 2, 1, 0)


def test_ph_2_needles_pass_every_layer_and_fighters_re_rolls_do_not():
    table = Table(ship(NEEDLE, "fighter bay"), barge("PDS", layers=shell(9, 9)))
    group = table.put_up(table.groups[0], (0, 8))
    table.turn("6 1 1 1 1 1 | 4 | 5", attack={group: table.b}, fire={table.a: [("needle", table.b, "PDS")]})
    assert lost(table.b) == (2, 1, 1)


@pytest.mark.parametrize(("arcs", "option", "bears"), [("F", "mount", False), ("F", "all", True), ("A", "mount", True)])
def test_ph_4_pha_3_a_pulser_defends_as_one_pds_within_its_arcs(arcs, option, bears):
    table = Table(ship(RACK), ship(f"close pulser ({arcs})"), pulser_pd_arcs=option)
    plan = {"salvos": {table.a: [("salvo rack", 0, 7)]}, "defend": {table.b: [("close pulser", 0)]}}
    if bears:
        assert table.turn("6 4 | 3", **plan).of(events.SalvoStruck)[0].kills == 3
    else:
        with pytest.raises(IllegalError, match=r"does not bear on salvo 1 \(PHA-3\)"):
            table.turn(**plan)


def test_pha_3_a_pulser_that_defends_cannot_fire_and_an_adfc_lends_it():
    table = Table(ship(RACK), [ship("pulser (all)", "ADFC", at=(5, 10), course=6), barge()])
    plan = {"salvos": {table.a: [("salvo rack", 0, 10)]}, "defend": {table.b: [("pulser", 0)]}}
    with pytest.raises(IllegalError, match="GEN-6"):
        table.turn("4 | 1", fire={table.b: table.a}, **plan)


@pytest.mark.parametrize(("screens", "order", "damage"), [(0, "", 13), (1, "", 7), (0, "shroud", 2)])
def test_mx_15_ph_6_pha_5_pha_6_a_bolt_against_screens(screens, order, damage):
    guard = ship("3 x PDS", at=(2, 20), screens=2)
    table = Table(ship(BOLT_4), [barge(SHROUD, at=20, screens=screens), guard])
    turn = table.turn(
        "6 3 5 | 6 5 2 | 6 6 6", salvos=bolt(table), orders={table.b: order}, defend={table.ships[2]: [("PDS", 0)]}
    )
    assert turn.of(events.Burst)[0].strength == 3
    assert (table.b.damage, table.ships[2].damage) == (damage, 0)


def test_ph_5_a_bolt_hits_all_within_6_mu_and_burns_fighters_and_missiles():
    ours = [ship("class 1 plasma bolt launcher (FP F FS)", RACK, "fighter bay"), barge(at=14)]
    table = Table(ours, [barge(at=26, armour=9), barge(at=26.1)])
    group = table.put_up(table.groups[0], (0, 24))
    salvos = {table.a: [("plasma bolt launcher", 0, 20), ("salvo rack", 0, 24)]}
    table.turn("6 | 3", salvos=salvos, attack={group: table.b})
    assert [each.damage for each in table.ships] == [0, 3, 0, 0]
    assert (table.b.armour, group.count) == (3, 0)


def test_ph_6_an_adfc_ship_near_one_in_the_blast_may_fire_and_so_may_the_bolts_own_side():
    ours = [ship("class 2 plasma bolt launcher (FP F FS)"), barge("PDS", at=15)]
    table = Table(ours, [barge("PDS", "ADFC", at=31), barge(at=25)])
    turn = table.turn("6 | 6", salvos=bolt(table), defend={each: [("PDS", 0)] for each in (table.b, table.ships[1])})
    assert not turn.of(events.Burst) and not turn.of(events.Damaged)


def test_pha_4_a_launcher_reaches_30_mu_needs_a_fire_control_and_fires_every_other_turn():
    table = Table(ship(BOLT_4), barge(at=-20))
    with pytest.raises(IllegalError, match="reaches 30 mu"):
        table.turn(salvos=bolt(table, 0, 30.1))
    assert [bool(table.turn(salvos=bolt(table, 0, 30)).of(events.Burst)) for _ in range(4)] == [True, False] * 2
    blind = Table(ship(BOLT_4, fire_controls=0))
    assert blind.turn().who("salvos") == []


def test_pha_5_class_1_guns_cannot_try_and_a_scattergun_takes_up_to_2():
    table = Table(ship(BOLT_4), barge(BEAM_1, "scattergun", at=20))
    with pytest.raises(IllegalError, match=r"can do nothing to A's plasma bolt \(PHA-5\)"):
        table.turn(salvos=bolt(table), defend={table.b: [("beam", 0)]})
    table = Table(ship(BOLT_4), barge("scattergun", at=20))
    table.turn("6 | 1 1", salvos=bolt(table), defend={table.b: [("scattergun", 0)]})
    assert table.b.damage == 2


@pytest.mark.parametrize(("dice", "left"), [("6 6 6 6 5 5", 6), ("6 6 6 5 5 5", 0)])
def test_pha_5_fighters_roll_as_pds_with_no_re_rolls_bonus_or_risk(dice, left):
    table = Table(ship(BOLT_4), barge("fighter bay (interceptor)", at=(30, 0)))
    group = table.put_up(table.groups[0], (0, 25))
    table.turn(dice, salvos=bolt(table), attack={group: 0})
    assert (group.count, group.endurance) == (left, 5)


def test_ph_7_a_shroud_is_a_level_2_screen_for_the_turn_and_its_ship_fires_nothing():
    table = Table(ship(BEAM_3, TORPEDO, fire_controls=2), ship(SHROUD, BEAM_2, "PDS", BOLT_4, course=6))
    turn = table.shoot("4 5 6 | 1 | 6 2", orders={table.b: "shroud"})
    assert table.b.damage == 2 + 2
    assert "B" not in turn.who("fire") + turn.who("salvos")
    assert (table.b.screen, table.b.shrouded) == (0, False)


def test_ph_7_not_even_point_defence():
    table = Table(ship(RACK), barge(SHROUD, "PDS"))
    with pytest.raises(IllegalError, match="PH-7"):
        table.turn(orders={table.b: "shroud"}, salvos={table.a: [("rack", 0, 10)]}, defend={table.b: [("PDS", 0)]})


def test_pha_7_emp_22_vuln_2_a_shorted_shroud_protects_no_more_but_still_stops_the_fire():
    table = Table([ship(EMP_2, BEAM_1), ship(BEAM_1)], barge(SHROUD, BEAM_1, course=6, fire_controls=1))
    fire = dict.fromkeys(table.ships[:2], table.b)
    turn = table.turn("4 5 | 6 1 | 4 || 4", orders={table.b: "shroud"}, fire=fire)
    assert (turn.emp_hits, out(table.b), table.b.damage) == ([1], [SHROUD], 1)
    assert "B" not in turn.who("fire")
    assert "no working vapour shroud" in table.turn(orders={table.b: "shroud"}).void


def test_pha_7_a_shrouded_ship_moves_and_boards():
    table = Table(ship(SHROUD), barge(at=3, merchant=True))
    table.turn(orders={table.a: "shroud +1"}, board={table.a: table.b})
    assert (table.a.velocity, table.b.lost) == (1, True)
    assert str(Order.parse("Shroud, P1+2")) == "P1+2 shroud"


def test_pha_9_phalon_fighters_are_the_human_ones():
    assert cost(find_design("taanis")).fighter_points == 4 * 18


def test_mx_18_an_emp_attack_on_a_keraph_rolls_seven_dice():
    keraph = find_design("keraph")
    table = Table(ship(EMP_2), ship("ADFC", SHROUD, BOLT_4, "5 x pulser (F)", fire_controls=keraph.fire_controls))
    rolled = table.shoot("4 1 | 6 6 6 6 6 6 6").system_rolls("emp")
    assert [label.partition(" #")[0] for label in rolled] == [
        "main drive",
        "FTL drive",
        *["fire control"] * 3,
        "ADFC",
        SHROUD,
    ]
