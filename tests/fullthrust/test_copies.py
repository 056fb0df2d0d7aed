"""A battle can be copied at any decision, and played on."""

import json
import runpy
from dataclasses import replace
from pathlib import Path

import pytest
from brawler import Brawler
from random_battles import OFFICERS, setting
from table import BEAM_2, Table, ship

import prizecrew
from prizecrew.api.battles import engagement
from prizecrew.dice.source import SeededDice
from prizecrew.errors import IllegalError
from prizecrew.fullthrust.captains.roster import appoint
from prizecrew.fullthrust.decisions import Decider, Decision
from prizecrew.fullthrust.scenario import MEETING
from prizecrew.fullthrust.state import progress
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.log import Story
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.state.ship import ARRIVING, WARMING_UP
from prizecrew.fullthrust.turn.phases import fight, play_turn
from prizecrew.fullthrust.turn.rehearsal import Rehearsal

METHODS = {name for name in vars(Captain) if not name.startswith("_")} - {"order"}


class Watched(Captain):
    """Calls `watch` before each of another captain's decisions."""

    def __init__(self, captain, watch):
        self.captain, self.watch = captain, watch


def passing_on(name):
    def decide(self, battle, *given):
        assert battle.progress.decision == name
        self.watch(battle)
        return getattr(self.captain, name)(battle, *given)

    return decide


for _name in METHODS:
    setattr(Watched, _name, passing_on(_name))


def check_copies(battle, captains, play=fight):
    """Returns the decisions that were met, each with its step."""
    story, copies = battle.log, []
    for side, captain in zip(battle.sides, captains, strict=True):
        side.captain = Watched(captain, lambda battle: copies.append((len(story.events), battle.copy(Story()))))
    play(battle)
    met = {(copy.progress.decision, copy.progress.step) for _, copy in copies}
    for told, copy in copies:
        for side, captain in zip(copy.sides, captains, strict=True):
            side.captain = captain
        play(copy)
        assert copy.log.events == story.events[told:]
        assert copy.ship_turns == battle.ship_turns
    return met


@pytest.mark.slow
def test_a_copy_made_at_any_decision_plays_on_to_the_same_end():
    met = set()
    for number in range(70):
        engaged, names = setting(number)
        if "admiral" not in names:
            engaged = replace(engaged, scenario=replace(engaged.scenario, turns=min(engaged.scenario.turns, 10)))
            captains = [appoint(OFFICERS[name]) for name in names]
            met |= check_copies(engaged.start(1, number, captains, Story()), captains)
    assert {decision for decision, _ in met} >= METHODS - {"dogfight_target", "come_back"}


def test_copies_of_ships_that_come_back():
    met = set()
    for seed in range(6):
        fleet = [ship(at=(x, 20), velocity=30) for x in range(3)]
        battle = Table(fleet, fleet, table_edge="may_return", scenario=replace(MEETING, turns=8)).battle
        battle.dice = SeededDice(seed)
        met |= check_copies(battle, [appoint("random"), appoint("random")])
    assert "come_back" in {decision for decision, _ in met}


@pytest.mark.parametrize("option", ["ship_fire=sequential", "ship_fire=simultaneous"])
def test_copies_in_a_melee_of_fighters_salvos_and_surrenders(option):
    options = f"{option},strike_colours=threshold,fighter_morale=true,fleet_morale=0"
    engaged, met = engagement("ettin, roma, 2 goblin", "ettin, roma, 2 goblin", options=options), set()
    after_fire = progress.FIRE_RESULTS if "simultaneous" in option else progress.SHIPS_FIRE
    wanted = {
        ("dogfight_target", progress.DOGFIGHTS),
        *(("accept_surrender", at) for at in (progress.STRIKES, after_fire)),
    }
    for number in range(80):
        if number > 8 and met >= wanted:
            break
        captains = [appoint("random" if number % 2 else "veteran"), appoint("veteran")] if number else [Brawler()] * 2
        battle = engaged.start(2, number, captains, Story())
        for each in battle.ships:
            each.x, each.velocity = each.x / 6, 0
        for _ in range(3):
            met |= check_copies(battle, captains, play_turn)
    assert met >= wanted


def test_copies_at_surrenders_in_ftl_accidents_and_of_helpless_ships():
    met = set()
    for seed in range(60):
        ours = [ship(BEAM_2, hull=12, at=(x, 0)) for x in range(3)]
        theirs = [ship(hull=12, at=(x, 3), damage="no drive, ftl, fire control") for x in range(3)]
        theirs[0] = ship(at=(2, 11), damage="no drive, ftl, fire control")
        battle = Table(ours, theirs, strike_colours="threshold", helpless_surrender=True).battle
        battle.ships[0].jumping = battle.ships[1].jumping = WARMING_UP
        battle.ships[4].status = battle.ships[5].status = ARRIVING
        battle.sides[1].muster()
        battle.dice = SeededDice(seed)
        met |= check_copies(battle, [appoint("random"), appoint("random")], play_turn)
    assert met >= {("accept_surrender", at) for at in (progress.JUMPS_OUT, progress.JUMPS_IN, progress.MORALE)}


class ByValue(Decider):
    """Decides as a bot does, and applies each answer to a copy as well."""

    def __init__(self, bot, copies):
        self.bot, self.copies = bot, copies

    def decide(self, decision):
        answer = json.loads(json.dumps(decision.ask(self.bot)))
        assert decision.fault(answer) == "" and decision.fault("nonsense")
        self.copies.append((len(decision.battle.log.events), decision.battle.copy(Story()), answer))
        return answer


@pytest.mark.parametrize("number", range(2, 22))
def test_an_answer_is_a_value_that_does_on_a_copy_what_the_bot_did(number):
    engaged, names = setting(number)
    bots, copies, story, by_value = [appoint(OFFICERS[name]) for name in names], [], Story(), Story()
    fight(engaged.start(1, number, bots, story))
    fight(engaged.start(1, number, [ByValue(bot, copies) for bot in bots], by_value))
    assert by_value.events == story.events
    for told, copy, answer in copies:
        copy.sides[0].captain, copy.sides[1].captain = bots
        Decision.of(copy).apply(answer, copy)
        assert copy.log.events == story.events[told : told + len(copy.log.events)]
        assert [side.captain for side in copy.sides] == bots and copy.progress.step == progress.BEGINNING


def test_the_answer_is_applied_in_place_of_the_captains_and_an_illegal_one_is_named():
    table = Table([ship(BEAM_2), ship(BEAM_2)], [ship(), ship(at=40)])
    table.battle.dice, seen = SeededDice(1), []
    table.battle.sides[0].captain = Watched(Captain(), lambda battle: seen.append(battle.copy(Story())))
    play_turn(table.battle)
    copy = next(each for each in seen if each.progress.decision == "next_to_fire")
    decision, beam = Decision.of(copy), table.system(table.a, "beam").mount.index
    assert (decision.kind, decision.side) == ("fire", 0)
    assert "its range is 24 mu" in decision.fault({"ship": 1, "aims": [{"weapon": beam, "target": 3}]})
    decision.apply({"ship": 1, "aims": [{"weapon": beam, "target": 2}]}, copy)
    assert [(each.ship, each.target) for each in copy.log.events if each.name() == "attacked"] == [(1, 2)]
    with pytest.raises(IllegalError, match="not at a decision"):
        Decision.of(copy)


def test_a_deciders_answer_of_the_wrong_shape_is_refused_with_an_example():
    class Muddled(Decider):
        def decide(self, decision):
            return "fire!" if decision.kind == "fire" else super().decide(decision)

    with pytest.raises(prizecrew.InputError, match="write it like"):
        prizecrew.battle("troll", "roma", captains=(Muddled, "veteran"), seed=1)


class Fixed(Captain):
    def __init__(self, written):
        self.written = written

    def order(self, battle, ship):
        return Order.parse(self.written)


def rehearsed(enemy_order, seed, trial):
    """What the second side's trials show, at each of its decisions before ships move."""
    battle = engagement("roma, ettin", "roma, ettin").start(3, 0, [Fixed(enemy_order), Captain()])
    battle.dice, battle.luck, seen = SeededDice(seed), SeededDice(f"{seed} luck"), []

    def watch(battle):
        if battle.progress.step < progress.SHIPS_MOVE:
            table = Rehearsal(battle, 1, appoint("veteran"), appoint("veteran")).trial(trial)
            table.initiative = 0  # It is rolled in the open.
            fight(table)
            seen.append((battle.progress.decision, [(each.x, each.y, each.damage) for each in table.ships]))

    battle.sides[1].captain = Watched(appoint("veteran"), watch)
    play_turn(battle)
    return seen


def test_turn_8_a_rehearsal_shows_neither_the_enemys_orders_nor_the_dice_to_come():
    seen = rehearsed("P1+1", seed=1, trial=0)
    assert {decision for decision, _ in seen} == {"write_orders", "fly", "launch_salvos"}
    assert seen == rehearsed("S1-1", seed=1, trial=0)
    assert seen[0] == rehearsed("P1+1", seed=2, trial=0)[0]
    assert seen[0] != rehearsed("P1+1", seed=1, trial=1)[0]


def test_rehearsing_leaves_the_battle_as_it_was():
    def watch(battle):
        rehearsal = Rehearsal(battle, battle.progress.side, appoint("charger"), appoint("random"))
        for number in range(2):
            play_turn(rehearsal.trial(number))

    stories = Story(), Story()
    for story, look in zip(stories, (watch, lambda battle: None), strict=True):
        fight(engagement("roma, ettin", "roma, ettin").start(1, 0, [Watched(appoint("veteran"), look)] * 2, story))
    assert stories[0].events == stories[1].events


def test_the_example_that_tries_each_volley_fights_a_battle_and_a_game():
    gunner = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "gunner.py"))["Gunner"]
    fleets = "troll, 2 gargoyle", "troll, 2 gargoyle"
    tried, plain = (prizecrew.battle(*fleets, captains=(each, "veteran"), seed=1) for each in (gunner, "veteran"))
    assert tried.events != plain.events
    game = prizecrew.game(*fleets, captains="person,veteran", seed=1)
    while game.question().kind != "fire":
        game.answer(game.suggestion())
    assert game.fault(game.suggestion(captain=gunner)) == ""
