"""The bots do what their descriptions promise. How often each wins is measured in benchmarks/captains.py."""

from collections import Counter

import pytest

import prizecrew
from prizecrew.api.battles import engagement
from prizecrew.api.fire import face_off
from prizecrew.dice.source import SeededDice
from prizecrew.fullthrust.captains.admiral import Admiral
from prizecrew.fullthrust.captains.charger import Charger
from prizecrew.fullthrust.captains.pirate import Pirate
from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.fullthrust.game.snapshot import to_record
from prizecrew.fullthrust.movement.cinematic import end_point
from prizecrew.fullthrust.options import DEFAULTS
from prizecrew.fullthrust.state import events
from prizecrew.fullthrust.state.order import STRAIGHT_ON
from prizecrew.fullthrust.state.progress import ORDERS
from prizecrew.fullthrust.turn.phases import play_turn

ORC = "troll, fomor, 2 gargoyle, hobgoblin, gremlin"
ESU = "voroshilev, beijing-b, 2 tibet, volga, warsaw"


def facing(ours, *theirs, options=DEFAULTS):
    """Our ship at the origin on course 12, and the enemy's in line 10 mu ahead. Each is a class or (class, damage)."""
    ships = [(ship, None) if isinstance(ship, str) else ship for ship in (*theirs, ours)]
    battle = face_off(ships[:-1], ships[-1], options)
    for place, enemy in enumerate(battle.ships[:-1]):
        enemy.x, enemy.y = float(place), 10.0
    return battle, battle.ships[-1], battle.ships[:-1]


def aimed(ship, kind):
    return {weapon.target for weapon in ship.weapons if weapon.mount.kind == kind}


def told(accounts, kind):
    return [event for account in accounts for event in account.events if isinstance(event, kind)]


def test_the_veteran_aims_emp_at_a_ship_that_has_yet_to_fire():
    for fired in (0, 1):
        battle, ship, enemies = facing("gargoyle", "volga", "volga")
        enemies[fired].has_fired = True
        Veteran().aim(battle, ship)
        assert aimed(ship, "emp_battery") == {1 - fired}


def test_the_veteran_aims_emp_at_what_has_something_to_lose_and_beams_at_the_wounded():
    battle, ship, _ = facing("gargoyle", ("volga", "8 hull, 2 armour, no drive, ftl, fire control"), "volga")
    Veteran().aim(battle, ship)
    assert (aimed(ship, "beam"), aimed(ship, "emp_battery")) == ({0}, {1})


def test_emp_goes_to_a_battlecruiser_that_has_yet_to_fire_rather_than_to_a_scout():
    for shooter in ("gargoyle", "troll"):
        battle, ship, _ = facing(shooter, "falke", "richthofen")
        Veteran().aim(battle, ship)
        assert aimed(ship, "emp_battery") == {1}


def test_emp_goes_to_the_most_guns_when_a_house_rule_lets_it_short_them():
    options = prizecrew.rules({"emp_weapons": "vulnerable", "emp_fire_controls": "immune"})
    battle, ship, _ = facing("hobgoblin", "volga", "maria von burgund", options=options)
    for weapon in ship.weapons:
        weapon.hits = 0 if weapon.mount.emp else 1
    ship.take_stock()
    Veteran().aim(battle, ship)
    assert aimed(ship, "emp_battery") == {1}


def test_guns_that_a_dying_ship_does_not_need_go_elsewhere():
    battle, ship, _ = facing("maria von burgund", ("volga", "9 hull, 2 armour"), "petrograd")
    Veteran().aim(battle, ship)
    assert aimed(ship, "beam") == {0, 1}


def test_a_ship_with_no_shot_fires_last():
    battle, _, (near, far) = facing("volga", "gargoyle", "troll")
    near.head(6)
    far.y = 90.0
    assert Veteran().next_to_fire(battle, [far, near]) is near


def test_the_veteran_repairs_its_only_fire_control_before_a_gun():
    battle, ship, _ = facing(("volga", "fire control, class 2 beam, pds"), "gargoyle")
    Veteran().repair(battle, ship)
    assert {system.mount.kind: system.parties for system in ship.systems if system.parties} == {"fire_control": 2}


def test_the_charger_fires_everything_at_the_nearest():
    battle, ship, enemies = facing("troll", "volga", ("volga", "9 hull"))
    enemies[1].y = 11.0
    Charger().aim(battle, ship)
    assert {weapon.target for weapon in ship.weapons} == {0}


def test_the_pirate_shorts_out_a_merchant_without_holing_it():
    battle, ship, _ = facing("gargoyle", "medium freighter")
    Pirate().aim(battle, ship)
    assert (aimed(ship, "beam"), aimed(ship, "emp_battery")) == ({-1}, {0})


def test_the_pirate_spares_some_beams_to_thin_a_crew_as_strong_as_its_own():
    battle, ship, _ = facing("gargoyle", "heavy freighter")
    Pirate().aim(battle, ship)
    assert aimed(ship, "beam") == {-1, 0}


def test_the_pirate_holds_its_beams_from_a_cripple_that_a_veteran_would_shoot():
    for captain, target in ((Pirate, -1), (Veteran, 0)):
        battle, ship, _ = facing("ogre", ("markgraf", "no drive, ftl, 2 fire control"))
        captain().aim(battle, ship)
        assert aimed(ship, "beam") == {target}


def test_the_pirate_fights_in_earnest_when_a_prize_is_not_worth_the_risk():
    battle, ship, _ = facing("troll", "markgraf", "markgraf")
    Pirate().aim(battle, ship)
    assert -1 not in aimed(ship, "beam")


def test_the_pirate_spares_a_prize_from_damage_but_not_from_a_weapon_that_does_none():
    drag = {"category": "weapon", "mass": 1, "fires": {"dice": [2], "effects": [{"thrust": -1}]}}
    tug = {
        "name": "Tug",
        "mass": 100,
        "hull": 60,
        "thrust": 4,
        "fire_controls": 1,
        "systems": ["drag", "class 2 beam (all)"],
    }
    options = prizecrew.rules({"systems": {"drag": drag}})
    battle, ship, _ = facing((prizecrew.ship(tug, options), None), ("heavy freighter", "no drive"), options=options)
    Pirate().aim(battle, ship)
    assert (aimed(ship, "beam"), aimed(ship, "drag")) == ({-1}, {0})


def test_salvos_go_where_the_target_will_be():
    battle, ship, (enemy,) = facing("roma", "petrograd")
    enemy.y, enemy.velocity = 30.0, 12
    enemy.head(6)
    salvos = Veteran().launch_salvos(battle, ship, [STRAIGHT_ON] * 2)
    x, y = end_point(enemy, 0, enemy.velocity)
    assert len(salvos) == 2
    assert all(salvo.range_to(x, y) < 6 and salvo.range_to(enemy.x, enemy.y) > 6 for salvo in salvos)


@pytest.mark.slow
def test_the_veteran_stays_on_a_fixed_table():
    accounts = [prizecrew.battle(ORC, ESU, seed=seed, options="table_edge=leave") for seed in range(100)]
    left = [event for event in told(accounts, events.OutOfPlay) if event.status == "retreated"]
    assert len(left) < 12


@pytest.mark.slow
def test_fighters_strike_screen_and_go_home_to_re_arm():
    fleets = "ark royal (torpedo fighters), victoria", "konstantin, komarov"
    accounts = [prizecrew.battle(*fleets, seed=seed, options="fleet_morale=off") for seed in range(20)]
    # With no fighters to meet, interceptors stay with the fleet.
    accounts.append(prizecrew.battle("ark royal (interceptors), victoria", "komarov", seed=1))
    assert set(Counter(event.how for event in told(accounts, events.GroupFlew))) >= {"launched", "landed", "screened"}
    assert {event.at for event in told(accounts, events.GroupFired)} >= {"ship", "group"}


@pytest.mark.slow
def test_in_the_convoy_raid_pirates_take_prizes_and_merchants_run():
    results = [prizecrew.battle(scenario="convoy", seed=seed).result for seed in range(60)]
    assert sum(result["prizes"][0] > 0 for result in results) > 30
    assert sum(result["jumped"][1] for result in results) > 30


@pytest.mark.slow
@pytest.mark.parametrize(("better", "worse"), [("admiral", "veteran"), ("veteran", "charger"), ("charger", "random")])
def test_the_captains_are_in_order_of_strength(better, worse):
    fleet = "tibet, volga, 2 warsaw"
    wins = prizecrew.playtest(fleet, fleet, captains=(better, worse), battles=24, seed=1, workers=1).to_json()["wins"]
    assert wins[0] > wins[1]


@pytest.mark.slow
def test_the_admiral_reads_no_dice_and_leaves_the_battle_as_it_was():
    engaged, written = engagement(ORC, ESU), []
    for dice_seed in (1, 2):
        battle = engaged.start(7, 0, [Veteran(), Veteran()])
        play_turn(battle)
        battle.turn += 1
        battle.progress.at(ORDERS)
        battle.dice = SeededDice(dice_seed)
        before = to_record(battle, engaged)
        written.append(Admiral().write_orders(battle, 0))
        assert to_record(battle, engaged) == before
        assert battle.dice.word() == SeededDice(dice_seed).word()
    assert written[0] == written[1]
