"""The veteran's plans, each seen in play. The margins are wide, so that refitting the playbook does not break them."""

import statistics
from functools import partial

import pytest

import prizecrew
from prizecrew.api.battles import engagement
from prizecrew.formats.scenarios import scenario_from_record
from prizecrew.fullthrust.captains.doctrine import DOCTRINES, FLEET_DOCTRINES, Doctrine, Tactics
from prizecrew.fullthrust.captains.plan import Plan
from prizecrew.fullthrust.captains.playbook import NUMBERS, PLAYBOOK
from prizecrew.fullthrust.captains.signs import Signs
from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.fullthrust.state import events
from prizecrew.fullthrust.state.geometry import AFT
from prizecrew.fullthrust.turn.phases import play_turn

SNIPER = {"name": "Sniper", "mass": 60, "hull": 11, "thrust": 8, "fire_controls": 1, "systems": ["class 4 beam (all)"]}
SNIPERS = (prizecrew.ship(SNIPER),) * 4
MISSILE_SHIPS = "2 ypres, 2 suffren, san miguel, ibiza, mistral"
playtest = partial(prizecrew.playtest, battles=200, seed=1, workers=1, checks=False)


def opening(first, second):
    return engagement(first, second).start(1, 0, [Veteran(), Veteran()])


def plan_for(battle, side):
    plan = Plan(PLAYBOOK)
    plan.draw_up(battle, side, None)
    return plan


def told(kind, battles, *fleets, **terms):
    accounts = [prizecrew.battle(*fleets, seed=seed, **terms) for seed in range(battles)]
    return [(account, event) for account in accounts for event in account.events if isinstance(event, kind)]


def test_the_playbook_gives_every_number_and_no_other():
    def numbers(of):
        return {name for name in dir(of) if isinstance(getattr(of, name), float)}

    wanted = {"tactics": numbers(Tactics(None))} | dict.fromkeys(DOCTRINES, numbers(Doctrine("", None)))
    wanted |= {f"{name}_when": numbers(Signs()) for name in FLEET_DOCTRINES[1:]}
    wanted |= {name: numbers(Signs()) | set(FLEET_DOCTRINES[1:]) for name in NUMBERS if name.startswith("hunch")}
    # A pirate steers by its prey.
    wanted |= {name: wanted[name] - {"greed"} for name in ("raider", "corsair")}
    for table, values in NUMBERS.items():
        by_vector = table.startswith("vector_")
        own = wanted[table.removeprefix("vector_")]
        # A vector table has only the numbers that steer by vector, of which a few mean nothing to any other ship.
        assert set(values) <= own | {"greed"} if by_vector else set(values) == own - {"feint", "backs_off", "skirts"}
    assert set(wanted) <= set(NUMBERS)


def test_a_doctrine_that_does_not_exist_is_refused_by_name():
    with pytest.raises(prizecrew.InputError, match="stand_off"):
        Veteran("stand_of")


def test_a_fleet_that_outranges_and_outruns_its_enemy_stands_off_beyond_its_reach():
    plan = plan_for(opening(SNIPERS, "2 maria von burgund"), 0)
    assert plan.doctrine.name == "stand_off"
    assert 36 < plan.range <= 48


def test_it_stops_standing_off_when_its_drives_are_lost():
    battle = opening("2 maria von burgund", SNIPERS)
    assert plan_for(battle, 1).doctrine.name == "stand_off"
    for ship in battle.friends(1):
        ship.systems[0].hits = 2
        ship.take_stock()
    assert plan_for(battle, 1).signs.untouchable == 0


def test_it_does_not_wait_for_an_enemy_that_is_not_coming_nor_break_off_without_a_lead():
    battle = opening("goblin", "2 ogre")
    for enemy in battle.enemies(0):
        enemy.velocity = 0
    plan = plan_for(battle, 0)
    assert not plan.may_follow(PLAYBOOK.stand_fast)
    assert not plan.may_follow(PLAYBOOK.break_off)


def test_it_runs_down_an_enemy_that_has_turned_away():
    battle = opening("2 vandenburg", "markgraf")
    battle.ships[2].head(3)
    assert plan_for(battle, 0).doctrine.name == "run_down"


@pytest.mark.parametrize(
    ("more", "captain"), [({"prizes": 2}, "pirate"), ({}, "veteran"), ({"prizes": 2, "captain": "charger"}, "charger")]
)
def test_the_pirate_is_the_default_where_prizes_outscore_kills(more, captain):
    sides = [{"x": -30, "course": 3} | more, {"x": 30, "course": 9}]
    scenario = scenario_from_record({"victory": "points", "side": sides})
    assert [role.captain for role in scenario.sides] == [captain, "veteran"]


@pytest.mark.slow
def test_snipers_almost_never_lose():
    assert playtest(SNIPERS, "2 maria von burgund").wins[1] < 16


@pytest.mark.slow
def test_a_faster_fleet_runs_down_one_that_turns_tail():
    class Coward(prizecrew.Veteran):
        def order(self, battle, ship):
            away = 3 if ship.x > battle.enemies(ship.side)[0].x else 9
            turn = max(-2, min(2, (away - ship.course + 6) % 12 - 6)) if battle.turn < 5 and ship.thrust == 4 else 0
            return prizecrew.Order(turn, ship.thrust - abs(turn))

    assert playtest("2 vandenburg", "markgraf", captains=("veteran", Coward)).wins[0] > 150


@pytest.mark.slow
def test_some_salvos_miss_a_fleet_that_jinks_even_when_their_captain_knows_its_habits():
    homed = [
        event.target is not None
        for _, event in told(events.SalvoHomed, 40, "2 ogre, gargoyle, 2 goblin", MISSILE_SHIPS)
    ]
    assert len(homed) > 100
    assert statistics.fmean(homed) < 0.9


@pytest.mark.slow
def test_a_stalker_gets_astern_of_a_slow_ship():
    astern = turns = 0
    for number in range(40):
        battle = engagement("2 vandenburg", "maria von burgund").start(
            1, number, [Veteran("get_astern"), prizecrew.Captain()]
        )
        while not battle.over:
            play_turn(battle)
            slow = battle.ships[2]
            for ship in battle.friends(0) if battle.turn > 4 else ():
                turns += 1
                astern += slow.arc_to(ship.x, ship.y, slow.range_to(ship)) == AFT
    assert astern > turns / 3


@pytest.mark.slow
def test_pirates_take_a_lone_cruiser_for_less_than_it_is_worth():
    result = playtest("ogre, troll, 2 gargoyle", "markgraf", captains="pirate,veteran")
    assert result.prizes[0] > 140
    assert result.totals.sums["points_lost0"] < result.totals.sums["points_lost1"]


@pytest.mark.slow
def test_raiders_are_seldom_boarded_by_their_prey():
    taken = [event for _, event in told(events.OutOfPlay, 100, scenario="convoy") if event.status == "prize"]
    assert sum(event.ship < 2 for event in taken) < 35
    assert sum(event.ship >= 2 for event in taken) > 100


@pytest.mark.slow
def test_escorts_stay_with_their_convoy():
    gaps = []
    for number in range(30):
        battle = engagement(None, None, scenario="convoy").start(1, number, [prizecrew.Captain(), Veteran()])
        for _ in range(5):
            play_turn(battle)
        merchants = [ship for ship in battle.friends(1) if ship.blueprint.merchant]
        gaps += [min(map(ship.range_to, merchants)) for ship in battle.friends(1) if not ship.blueprint.merchant]
    assert statistics.median(gaps) < 12


@pytest.mark.slow
def test_fighters_do_not_pass_each_other_untouched():
    fired = told(events.GroupFired, 20, "ark royal", "konstantin")
    assert len({id(account) for account, event in fired if event.at in ("group", "groups")}) == 20


def test_a_ship_that_is_being_picked_off_jumps_at_half_hull_if_another_stays():
    def jumps(quarry, hurt):
        battle = engagement(SNIPERS, quarry).start(1, 0, [Veteran(), Veteran()])
        for ship in battle.ships:
            ship.x, ship.y = 44.0 * ship.side, 20.0 * (ship.index == 5)
        battle.ships[4].damage = round(hurt * battle.ships[4].blueprint.boxes)
        return Veteran().write_orders(battle, 1)[4].ftl

    assert jumps("2 maria von burgund", 0.6)
    assert not jumps("2 maria von burgund", 0.3)
    assert not jumps("maria von burgund", 0.6)
    assert not jumps("2 vandenburg", 0.6)
