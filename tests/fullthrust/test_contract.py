"""What holds in every battle, whoever fights it and under whatever options."""

import math
import os
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from auditor import WatchedDice, audit
from random_battles import ANY_FLEETS, OFFICERS, VALUES, fingerprint, setting, start

from prizecrew.api.battles import account, engagement
from prizecrew.dice.source import SeededDice
from prizecrew.dice.typed import TypedDice
from prizecrew.fullthrust.captains.roster import appoint
from prizecrew.fullthrust.designs.catalogue import FACTIONS, catalogue, our_designs
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.designs.systems import PUBLISHED
from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Salvo
from prizecrew.fullthrust.state.log import Log, Story
from prizecrew.fullthrust.state.order import Order
from prizecrew.fullthrust.turn import phases as turn
from prizecrew.views.results import result_record

ROOT = Path(__file__).parents[2]
COMPILED = not turn.__file__.endswith(".py")
QUICK = 120


@pytest.mark.parametrize("number", range(QUICK))
def test_the_books_balance_after_every_event(number):
    assert isinstance(audit(number)[-1], e.Ended)


@pytest.mark.slow
def test_the_books_balance_in_many_more_battles_which_have_every_sort_of_event():
    seen = set()
    for number in range(QUICK, 4000):
        # A new option or captain changes every battle, so it goes on until the rarest events have come up.
        if number >= 400 and set(e.EVENTS) - seen == {"order_void"}:
            break
        try:
            seen |= {event.name() for event in audit(number)}
        except Exception as error:
            error.add_note(f"in random battle {number}")
            raise
    assert set(e.EVENTS) - seen == {"order_void"}


def test_the_quick_battles_have_every_faction_later_system_scenario_option_and_captain():
    engagements, captains = zip(*map(setting, range(QUICK)), strict=True)
    designs = [design for each in engagements for fleet in each.fleets for design in fleet.designs]
    assert {design.faction for design in designs} >= {*FACTIONS}
    drawn = {fitting.kind for design in designs for fitting in design.systems} | {design.screen for design in designs}
    assert drawn >= {name for name, kind in PUBLISHED.items() if kind.listing.supplement}
    assert {design.hull_rows for design in designs} == {3, 4, 5, 6}
    assert any(len(design.layers) > 1 and design.layers[0].regenerative for design in designs)
    assert len({each.scenario.name for each in engagements}) == len(ANY_FLEETS) + 1
    assert {name for pair in captains for name in pair} == set(OFFICERS)
    for name, values in VALUES.items():
        assert {getattr(each.rules, name) for each in engagements} >= set(values)


@pytest.mark.parametrize("number", range(12))
def test_a_battle_is_the_same_unheard_or_with_its_dice_typed_in(number):
    story, dice = Story(), WatchedDice(1, number)
    heard, unheard = start(number, story, dice), start(number)
    turn.fight(heard)
    turn.fight(unheard)
    assert result_record(heard) == result_record(unheard)
    retold, typed = Story(), TypedDice(dice.faces)
    turn.fight(start(number, retold, typed))
    typed.finish()
    assert retold.events == story.events


def test_seeded_dice_do_not_restart():
    story = account(engagement("ogre", "ogre"), ("charger", "charger"), 1, 0).events
    assert len({event.faces for event in story if isinstance(event, e.Initiative)}) > 1
    dice = SeededDice(1)
    streams = set()
    for key in product((1, 2, 3), (0, 1, 2), (0, 1, 5)):
        dice.open(*key)
        streams.add(tuple(dice.d6() for _ in range(12)))
    assert len(streams) == 27


def plain_fields(thing):
    values = {name: getattr(thing, name) for name in dir(thing) if not name.startswith("_")}
    return {name: value for name, value in values.items() if isinstance(value, int | float | str)}


def parts(battle):
    systems = [system for ship in battle.ships for system in ship.systems]
    return [battle, *battle.sides, *battle.ships, *systems, *battle.groups, *battle.salvos, battle.progress]


def test_a_copy_has_every_field_and_shares_none():
    mustered = engagement("ettin", "roma").mustered
    battle, other = (mustered.with_captains(Captain(), Captain(), Log()) for _ in range(2))
    for part in parts(battle):
        for name, value in plain_fields(part).items():
            fixed = name in ("index", "side", "name", "heard", "heavy")
            if not fixed and not isinstance(getattr(type(part), name, None), property):
                try:
                    setattr(part, name, not value if isinstance(value, bool) else value + type(value)(1))
                except AttributeError:
                    assert COMPILED, "only a compiled property cannot be told from a field"
    battle.groups[0].foes = [1]
    battle.sides[0].mission = battle.sides[1].mission
    battle.salvos = [Salvo(0, 0.0, 0.0)]
    other.copy_from(battle)
    for side in battle.sides:
        side.muster()
    for copy in (other, battle.with_captains(Captain(), Captain(), Log())):
        assert list(map(plain_fields, parts(copy))) == list(map(plain_fields, parts(battle)))
        assert not any(ours is theirs for ours, theirs in zip(parts(copy), parts(battle), strict=True))
        assert copy.groups[0].foes == [1] and copy.groups[0].foes is not battle.groups[0].foes
        assert (copy.sides[0].in_play, copy.sides[0].mission) == ([], battle.sides[1].mission)


class Swerver(Captain):
    def __init__(self, written):
        self.written = written

    def order(self, battle, ship):
        return Order.parse(self.written)


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("name", OFFICERS)
def test_turn_8_no_captain_depends_on_the_other_sides_orders(name, side):
    """Everything decided before ships move: orders, fighters' moves and salvo markers."""
    position = engagement("roma, ettin", "roma, ettin").start(3, 0, [Captain(), Captain()])
    for ship in position.ships:
        ship.x /= 3
    decisions = []
    for written in ("P2+2", "S2-2"):
        story, captains = Story(), [appoint(OFFICERS[name]), Swerver(written)]
        battle = position.with_captains(*captains[:: 1 - 2 * side], story)
        battle.dice, battle.luck = SeededDice(3), SeededDice(4)
        turn.play_turn(battle)
        moves = [event for event in story.events if isinstance(event, e.Moved)]
        assert {move.order for move in moves if battle.ships[move.ship].side != side} == {written}
        before = story.events[: story.events.index(moves[0])]
        decisions.append(before + [move for move in moves if battle.ships[move.ship].side == side])
    assert decisions[0] == decisions[1]


def test_the_build_is_compiled_where_that_is_expected():
    assert COMPILED or not os.environ.get("PRIZECREW_EXPECT_COMPILED")


@pytest.mark.skipif(not COMPILED, reason="this is the interpreted build")
def test_compiled_and_interpreted_battles_are_the_same():
    script = (
        "from random_battles import fingerprint; from prizecrew.fullthrust.turn import phases as turn\n"
        "print(turn.__file__, *map(fingerprint, range(60)), sep='\\n')"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(str(ROOT / folder) for folder in ("src", "tests"))}
    source, *prints = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True).splitlines()
    assert source.endswith(".py")
    assert prints == list(map(fingerprint, range(60)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fleet", "captain"),
    [
        ("troll, fomor, 2 gargoyle", "veteran"),
        ("troll, fomor, 2 gargoyle", "pirate"),
        ("roma, ettin", "veteran"),
        ("kv:700", "charger"),
    ],
)
def test_a_mirror_match_is_even(fleet, captain):
    engaged, wins = engagement(fleet, fleet), Counter()
    for number in range(3000):
        battle = engaged.start(1, number, [appoint(captain), appoint(captain)])
        turn.fight(battle)
        wins[battle.winner] += 1
    # Wider than 95%, so that a change to the bots does not fail it by chance.
    assert abs(wins[0] - wins[1]) <= 3.5 * math.sqrt(wins[0] + wins[1])
    assert wins[0] + wins[1] > 1500


def put_to_use(events, battle):
    """The kinds of system, and types of fighter, that did their job."""
    for event in events:
        match event:
            case e.Fired():
                yield event.kind
            case e.DefenceFired():
                ship = battle.ships[event.ship]
                kind = next(system.mount.kind for system in ship.systems if system.mount.label == event.weapons[0])
                yield from (f"{kind} in defence", *["adfc"] * (kind == "pds" and event.defending != event.ship))
            case e.GroupFired():
                yield battle.groups[event.group].fighters.name
            case e.GroupFlew() | e.OutOfPlay():
                yield event.how if isinstance(event, e.GroupFlew) else event.status
            case e.BeamDie() if event.stopped:
                yield "screen"
    for ship in battle.ships:
        yield from (each.mount.kind for each in ship.systems if each.mount.launches and each.fired_in_turn > 0)


@pytest.mark.slow
def test_every_design_fights_and_everything_that_it_carries_is_used():
    designs, used, stalled = catalogue() + our_designs(), set(), []
    fleets = [Fleet.of(design, design) for design in designs] + [f"ettin ({each} fighters)" for each in FIGHTER_TYPES]
    for number, fleet in enumerate(fleets):
        for enemy in ("roma, ettin", "2 gargoyle", "orc:300"):
            fought = account(engagement(fleet, enemy), ("veteran", "veteran"), 1, number)
            used.update(put_to_use(fought.events, fought.state))
            if fought.state.ending == "time ran out" and not any(ship.damage for ship in fought.state.ships):
                stalled.append(f"{fleet} against {enemy}, battle {number}")
    kinds = fought.engagement.rules.kinds
    carried = [kinds[fitting.kind] for design in designs for fitting in design.systems]
    wanted = {kind.name for kind in carried if kind.fires or kind.launches != "none"}
    wanted |= {f"{kind.name} in defence" for kind in carried if kind.point_defence != "none"}
    wanted |= {*FIGHTER_TYPES, "adfc", "screen", "jumped", "prize", "launched", "landed", "screened", "dashed"}
    assert wanted - used == set()
    assert stalled == []
