"""What a page writes beside each die."""

import prizecrew
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.systems.beam import BeamFire
from prizecrew.views.companion import step_beats
from prizecrew.views.dice_log import beats
from prizecrew.views.narration import Cast


def ship(name, *systems, **figures):
    return {"name": name, "mass": 100, "hull": 40, "thrust": 2, "fire_controls": 1, "systems": [*systems], **figures}


def shown(told, *keys):
    dice = (die for beat in told for line in beat["lines"] for die in line["dice"])
    return [tuple(die[key] for key in keys) for die in dice]


def strike(fighters, defender, *rolls):
    game = prizecrew.companion(ship("Hive", f"fighter bay ({fighters})"), defender)
    game.do("fly", group=0, move="launch")
    game.do("strike", fighters=[{"group": 0, "ship": 1}])
    for faces in rolls:
        game.answer(faces)
    return step_beats(game.steps[-1], Cast.of(game.battle))


def test_pd_1_a_class_1_beam_s_4_is_a_miss_and_only_a_ship_s_screen_screens():
    told = strike("standard", ship("Mark", "2 x class 1 beam", screens=1), None, [4, 5], [4, 1, 1, 1, 1])
    assert shown(told, "face", "title", "note", "rule")[:3] == [
        (4, "a miss", "", "PD-1"),
        (5, "1 kill", "+1", "PD-1"),
        (4, "stopped by the screen", "screened", "BEAM-2"),
    ]


def test_pd_1_a_4_misses_heavy_fighters():
    assert shown(strike("heavy", ship("Mark", "PDS"), None, 4), "title", "note") == [("a miss", "")]


def test_ftr_13_a_torpedo_fighter_s_low_die_is_a_miss():
    told = strike("torpedo", ship("Mark"), [3, 4, 1, 1, 1, 1])
    assert shown(told, "face", "tone", "title", "note")[:2] == [(3, "miss", "a miss", ""), (4, "hit", "4 DP", "+4")]


def test_thr_4_the_die_that_fails_a_drive_says_what_thrust_is_left():
    target = {"name": "B", "mass": 10, "hull": 4, "thrust": 4, "ftl": False}
    volley = prizecrew.fire(ship("A", "class 1 beam"), target, range=3, dice=[4, 6])
    told = beats(volley.events, Cast((), ("A", "B"), ()))
    assert shown(told, "title", "note")[-1] == ("main drive fails: thrust 2",) * 2


def test_a_house_beam_s_die_shows_the_damage_that_it_does():
    lance = SystemKind("lance", "lance", "weapon", mass=2, fires=BeamFire(dice=(1,), damage=3))
    options = prizecrew.Options(systems=(lance,))
    volley = prizecrew.fire(ship("A", "lance"), ship("B"), range=3, dice=[5], options=options)
    assert volley.hull_lost == 3
    assert shown(beats(volley.events, Cast((), ("A", "B"), ())), "title", "note") == [("3 DP", "+3")]
