"""Odds and fire where something comes between a ship and its target (TER-3, TER-8, DOCK-2)."""

import pytest
from table import BEAM_2, TORPEDO, Table, ship

import prizecrew
from prizecrew.errors import LimitError
from prizecrew.fullthrust.state.ship import DOCKED, INSIDE
from prizecrew.fullthrust.state.terrain import ASTEROID, DUST, Feature
from prizecrew.fullthrust.systems.lines import tie


def gunboat(*systems, **changes):
    return {"name": "Boat", "mass": 200, "hull": 80, "thrust": 2, "fire_controls": 2, "systems": [*systems]} | changes


@pytest.mark.parametrize(("screens", "mean"), [(0, 19 / 30), (1, 7 / 15), (2, 7 / 15)])
def test_ter_8_half_of_ex_28_at_the_next_level(screens, mean):
    odds = prizecrew.odds(gunboat("class 1 beam"), gunboat(screens=screens), range=6, dust=True)
    assert odds.mean_hull_lost == pytest.approx(mean / 2)
    assert "through dust" in repr(odds) and "locks on 50%" in repr(odds)


def test_what_screens_do_not_stop_needs_only_the_lock():
    clear = prizecrew.odds(gunboat(TORPEDO), gunboat(), range=6)
    assert clear.versus("dust").choices[1].mean_hull_lost == pytest.approx(clear.mean_hull_lost / 2)
    assert prizecrew.salvo_odds("roma", "troll", dust=True).hull_lost == prizecrew.salvo_odds("roma", "troll").hull_lost


def test_mx_10_with_the_tables_dice():
    pair = gunboat("class 3 beam (F)"), gunboat(screens=1, armour=9)
    volley = prizecrew.fire(*pair, range=6, dust=True, dice="4, 4 5 6, 4")
    assert (volley.locked_on, volley.armour_lost, volley.hull_lost) == (True, 2, 1)
    assert "no lock" in repr(prizecrew.fire(*pair, range=6, dust=True, dice="3"))


def test_too_many_locks_at_once_are_refused():
    with pytest.raises(LimitError, match="up to 6 ships firing at once through dust, not 7"):
        prizecrew.odds("7 goblin", "huron", range=6, dust=True, options="ship_fire=simultaneous")


def test_the_commands(cli):
    ships = "ogre", "huron", "--dust", "--json"
    assert not cli("fire", *ships, "--range", "6", "--dice", "2").json["locked_on"]
    odds = cli("odds", *ships, "--range", "12").json
    by_range = cli("odds", *ships, "--by-range").json
    assert odds["hull_lost"][0] > 0.5 and by_range["arcs"]["F"][0]["mean_hull_lost"] == odds["mean_hull_lost"]


@pytest.mark.parametrize(
    ("between", "mean"), [(None, 4 / 5), (DUST, 19 / 60), (ASTEROID, 0), ("docked", 7 / 15), ("inside", 0)]
)
def test_the_odds_of_a_real_position(between, mean):
    station = ship(at=(1, 20), thrust=0, ftl=False, screens=2)
    table = Table(ship(BEAM_2), [ship(at=(0, 20), mass=200, hull=80), station])
    battle = table.battle
    if isinstance(between, str):
        tie(battle, table.b, battle.ships[2], DOCKED if between == "docked" else INSIDE)
    elif between is not None:
        battle.terrain = [Feature(between, "it", 0.0, 10.0, 1.0, 0.0, 0.0)]
    table.a.weapons[0].aim(table.b, 0)
    odds = prizecrew.attack_odds(battle, table.a, table.b)
    assert (odds.mean_hull_lost, odds.no_screen) == pytest.approx((mean, 1))


def test_base_2_a_station_fires_aft():
    station = gunboat("class 1 beam", thrust=0, ftl=False)
    assert prizecrew.odds(station, gunboat(), range=6, arc="A").mean_hull_lost == pytest.approx(4 / 5)
