"""The veteran with, and against, the Phalons' weapons, the later missiles and the EMP projector."""

import statistics

import pytest
from table import BEAM_2, BEAM_3, RACK, Table, barge, ship

import prizecrew
from prizecrew.fullthrust.captains.pirate import Pirate
from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.fullthrust.state import events
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.order import STRAIGHT_ON
from prizecrew.fullthrust.turn.phases import play_turn

BOLT = "class 4 plasma bolt launcher (FP F FS)"


class Anchored(Veteran):
    def order(self, battle, ship):
        return STRAIGHT_ON


def told(ours, theirs, kind, *, turns=1, captains=(Anchored, Captain), seed=1, setup=lambda table: None):
    """Under seeded dice, from the places given."""
    table = Table(ours, theirs)
    setup(table)
    battle = table.battle
    battle.dice = table.engagement.start(seed, 0, [Captain(), Captain()]).dice
    for side, captain in zip(battle.sides, captains, strict=True):
        side.captain = captain()
    for _ in range(turns):
        if not battle.over:
            play_turn(battle)
    return [event for event in table.story.events if isinstance(event, kind)]


def test_a_bolt_is_laid_to_catch_several_ships():
    (burst,) = told(ship(BOLT), [barge(at=(-15, 20)), barge(at=(8, 22)), barge(at=(12, 20))], events.Burst)
    assert burst.caught == (2, 3)


def test_a_bolt_is_laid_clear_of_a_friend_that_is_alongside_its_target():
    (burst,) = told([ship(BOLT), barge(at=18)], barge(at=20), events.Burst)
    assert burst.caught == (2,)


def test_a_bolt_is_not_laid_where_it_can_catch_nobody():
    assert not told(ship(BOLT), barge(at=45), events.MunitionFlew)


@pytest.mark.parametrize("missile", ["MT missile", RACK])
@pytest.mark.parametrize("together", [True, False])
def test_a_fleet_does_not_burn_its_own_missiles_with_a_bolt(missile, together):
    fleets = [ship(BOLT, missile)] if together else [ship(BOLT), ship(missile, at=(2, 0))], barge(at=16)
    assert told(*fleets, (events.MunitionFlew, events.SalvoLaunched))
    assert not told(*fleets, events.MunitionLost)


def test_fighters_fly_out_of_a_blast():
    def launch(table):
        table.put_up(table.groups[0], (0, 20))

    class Carrier(Anchored):
        def fly(self, battle, group, orders):
            return Captain.fly(self, battle, group, orders)

    fleets = ship(BOLT), barge("fighter bay", at=20)
    assert told(*fleets, events.FightersLost, setup=launch)
    lost = told(*fleets, events.FightersLost, setup=launch, captains=(Anchored, Carrier))
    assert not [event for event in lost if "blast" in event.cause]


@pytest.mark.parametrize(("distance", "raised"), [(30, True), (8, False), (70, False)])
def test_a_shroud_goes_up_under_fire_that_cannot_be_answered(distance, raised):
    phalon = ship("2 close pulser (all)", "vapour shroud", thrust=0)
    shrouds = told(
        phalon, ship(f"2 {BEAM_3}", at=distance, course=6, thrust=0), events.Shrouded, captains=(Veteran, Captain)
    )
    assert bool(shrouds) == raised


def test_a_shroud_stays_down_when_point_defence_is_needed():
    phalon = ship("2 close pulser (all)", "vapour shroud", thrust=0)
    enemy = ship(BEAM_3, RACK, at=22, course=6, thrust=0)
    assert not told(phalon, enemy, events.Shrouded, captains=(Veteran, Captain))


@pytest.mark.parametrize(("distance", "defends"), [(20, True), (10, False)])
def test_a_close_pulser_fires_at_a_missile_unless_it_has_a_ship_in_range(distance, defends):
    fleets = ship("MT missile"), ship("close pulser (all)", at=distance, course=6, thrust=0)
    assert bool(told(*fleets, events.DefenceFired, captains=(Anchored, Anchored))) == defends


def test_an_ads_splits_its_dice_between_two_missiles():
    fleets = ship("2 heavy missile (FP F FS)"), barge("ADS (all)", at=20)
    assert {event.target for event in told(*fleets, events.DefenceFired, captains=(Anchored, Anchored))} == {0, 1}


@pytest.mark.parametrize("missile", ["MT missile", "needle missile", "MT EMP missile", "EMP missile"])
def test_a_more_thrust_missile_is_flown_to_a_ship_two_turns_away(missile):
    (struck,) = told(ship(missile), ship(BEAM_2, at=(10, 30), thrust=0), events.MunitionStruck, turns=2)
    assert struck.target == 1


def test_a_more_thrust_missile_is_kept_while_it_could_reach_nothing():
    assert not told(ship("MT missile"), barge(at=70), events.MunitionFlew)


def test_a_two_stage_missile_is_sent_at_a_ship_that_one_stage_cannot_reach():
    assert told(ship("two-stage missile (FP F FS)"), barge(at=44), events.MunitionStruck, turns=2)


def test_an_antimatter_missile_is_kept_from_a_ship_that_has_a_friend_alongside():
    rack = ship("antimatter missile (FP F FS)")
    assert told(rack, barge(at=15), events.MunitionFlew)
    assert not told([rack, barge(at=16)], barge(at=15), events.MunitionFlew)


@pytest.mark.parametrize(("captain", "first"), [(Veteran, "fire_control"), (Pirate, "drive")])
def test_projector_tests_go_first_to_what_the_captain_most_wants_out(captain, first):
    table = Table(ship(f"6 {BEAM_2}", "6 class 2 EMP (all)", mass=100, hull=200), ship(f"3 {BEAM_2}", hull=10))
    table.b.tests = 3
    placed = captain().place_tests(table.battle, table.b, table.b.systems[:3])
    assert len(placed) == 3
    assert placed[0].mount.kind == first


@pytest.mark.slow
def test_a_fleet_spreads_out_against_plasma_bolts_and_phalons_seldom_catch_their_own():
    accounts = [prizecrew.battle("2 keraph, tuuloth", "4 vandenburg", seed=seed) for seed in range(30)]
    bursts = [event.caught for account in accounts for event in account.events if isinstance(event, events.Burst)]
    assert len(bursts) > 60
    assert 0.7 < statistics.fmean(sum(ship >= 3 for ship in caught) for caught in bursts) < 2.5
    assert statistics.fmean(any(ship < 3 for ship in caught) for caught in bursts) < 0.1
