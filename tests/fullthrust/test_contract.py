"""What holds in every battle, whoever fights it and under whatever options."""

import json
import math
import os
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from random_battles import OFFICERS, VALUES, fingerprint, setting, start

from prizecrew.api.battles import account, engagement
from prizecrew.dice.source import Dice, SeededDice
from prizecrew.dice.typed import TypedDice
from prizecrew.formats.scenarios import SHIPPED
from prizecrew.fullthrust.captains.roster import appoint
from prizecrew.fullthrust.designs.catalogue import FACTIONS, catalogue, our_designs
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.designs.fighters import FIGHTER_TYPES
from prizecrew.fullthrust.rules import events as e
from prizecrew.fullthrust.rules import turn
from prizecrew.fullthrust.rules.captain import Captain
from prizecrew.fullthrust.rules.craft import Salvo
from prizecrew.fullthrust.rules.log import Log, Story
from prizecrew.fullthrust.rules.order import Order
from prizecrew.fullthrust.rules.ship import STATUS_NAMES
from prizecrew.views.narration import Cast, as_text, narrate
from prizecrew.views.results import butchers_bill, result_record

ROOT = Path(__file__).parents[2]
COMPILED = not turn.__file__.endswith(".py")
QUICK = 120


class WatchedDice(Dice):
    """Seeded dice that hold the rules to their side of the bargain."""

    def __init__(self, seed, number):
        self.rolled = SeededDice(seed, number)
        self.opened = set()
        self.faces = []
        self.announced = []

    def open(self, turn, ship, purpose):
        assert (turn, ship, purpose) not in self.opened, "a stream opened twice gives the same dice twice"
        self.opened.add((turn, ship, purpose))
        self.rolled.open(turn, ship, purpose)

    def call(self, count, sides, what, name, detail):
        assert count > 0 and not self.announced
        self.announced = [sides] * count

    def face(self, sides):
        assert self.announced.pop() == sides
        self.faces.append(self.rolled.face(sides))
        return self.faces[-1]


class Auditor(Story):
    """Keeps its own books from the events alone, and compares the battle with them after each."""

    def __init__(self):
        super().__init__()
        self.hull, self.armour, self.hits, self.fighters, self.salvos = (Counter() for _ in range(5))
        self.places = {}
        self.afloat, self.lost, self.used, self.attacks = set(), set(), set(), set()

    def add(self, battle, event):
        assert not (self.events and isinstance(self.events[-1], e.Ended))
        self.events.append(event)
        getattr(self, event.name(), lambda *_: None)(battle, event)
        for ship in battle.ships:
            self.check_boxes(ship)
            self.check_systems(ship)
        for side in battle.sides if battle.turn else ():
            assert side.in_play == [ship for ship in side.ships if ship.index in self.afloat]
        for group in battle.groups:
            assert 0 <= group.count == 6 - self.fighters[group.index]
            assert 0 <= group.endurance <= group.fighters.endurance
            assert group.count or not group.flying
            assert all(group.index in battle.groups[foe].foes and battle.groups[foe].flying for foe in group.foes)

    def check_boxes(self, ship):
        design = ship.blueprint.design
        assert 0 <= ship.damage == self.hull[ship.index] <= design.hull
        assert 0 <= ship.armour == design.armour - self.armour[ship.index]
        assert ship.crew == sum(star > ship.damage for star in design.crew_stars)
        assert 1 <= ship.course <= 12 and ship.velocity >= 0 and math.isfinite(ship.x + ship.y)

    def check_systems(self, ship):
        working, thrust, salvos_gone = Counter(), 0, 0
        for system in ship.systems:
            mount, hits = system.mount, system.hits
            assert system.emp_hits >= 0 and system.needled >= 0 and system.emp_hits + system.needled <= hits
            assert hits <= mount.steps and (mount.checks or not hits)
            assert mount.emp_vulnerable or not system.emp_hits
            working[mount.kind] += not hits
            if mount.kind.endswith("drive"):
                thrust = (ship.blueprint.thrust, ship.blueprint.thrust // 2, 0)[hits]
            if mount.kind == "magazine":
                assert system.standard_salvos >= 0 and system.extended_salvos >= 0
                salvos_gone += mount.slot.fitting.standard - system.standard_salvos
                salvos_gone += mount.slot.fitting.extended - system.extended_salvos
            salvos_gone += system.spent and mount.slot.kind.launches != "none"
        assert (ship.thrust, ship.ftl, ship.screen) == (thrust, working["ftl"] > 0, min(working["screen"], 2))
        assert (ship.fire_controls, ship.adfcs) == (working["fire_control"], working["adfc"])
        assert salvos_gone == self.salvos[ship.index]

    def between_turns(self, battle):
        assert not battle.salvos and not battle.threats
        for ship in battle.ships:
            if not ship.in_play:
                continue
            assert ship.hull_left > 0 and (ship.x, ship.y) == self.places[ship.index]
            assert ship.rows_checked == sum(ship.damage >= sum(ship.blueprint.design.rows[:n]) for n in (1, 2, 3))
            assert battle.rules.floating or max(abs(ship.x) - 36, abs(ship.y) - 24) < 1e-5
            assert not ship.emp_pooled and not ship.failures_waiting
            for index, system in enumerate(ship.systems):
                assert system.hits == self.hits[ship.index, index]
                assert (system.target, system.parties, system.emp_waiting, system.needles_waiting) == (-1, 0, 0, 0)
            armament = ship.armament
            ship.take_stock()
            assert ship.armament.table == armament.table
        for group in battle.groups:
            carrier = battle.ships[group.ship]
            assert not group.aboard or not (carrier.lost or carrier.systems[group.bay].out)
            if group.screening >= 0:
                assert (group.x, group.y) == self.places[group.screening] and group.screening in self.afloat
        bays = [(group.ship, group.bay) for group in battle.groups if group.aboard]
        assert len(bays) == len(set(bays))

    def use(self, battle, ship, labels):
        """GEN-6, and one-shot weapons."""
        assert ship.index in self.afloat and ship.under_control
        by_label = {system.mount.label: system for system in ship.systems}
        for weapon in map(by_label.get, labels):
            key = (ship.index, weapon.mount.index, 0 if weapon.mount.one_shot else battle.turn)
            assert key not in self.used and not weapon.out
            self.used.add(key)

    def turn_began(self, battle, event):
        assert event.turn == battle.turn <= battle.terms.turns
        self.between_turns(battle)

    def ended(self, battle, event):
        assert battle.over
        self.between_turns(battle)

    def placed(self, battle, event):
        assert event.ship not in self.afloat | self.lost
        self.afloat.add(event.ship)
        self.places[event.ship] = event.x, event.y

    def moved(self, battle, event):
        assert event.ship in self.afloat
        legs = math.dist(self.places[event.ship], (event.via_x, event.via_y))
        legs += math.dist((event.via_x, event.via_y), (event.x, event.y))
        assert battle.ships[event.ship].jumping == 2 or legs == pytest.approx(event.velocity)
        self.places[event.ship] = event.x, event.y

    def order_void(self, battle, event):
        raise AssertionError(f"a bot wrote an impossible order: {event}")

    def out_of_play(self, battle, event):
        assert event.status == STATUS_NAMES[battle.ships[event.ship].status]
        assert event.ship not in self.lost or event.cause == "its power core exploded"
        self.afloat.discard(event.ship)
        if battle.ships[event.ship].lost:
            self.lost.add(event.ship)

    def attacked(self, battle, event):
        ship, target = battle.ships[event.ship], battle.ships[event.target]
        assert {event.ship, event.target} <= self.afloat and ship.side != target.side and not ship.jumping
        assert (battle.turn, event.ship, event.target) not in self.attacks
        self.attacks.add((battle.turn, event.ship, event.target))
        assert event.range == pytest.approx(math.dist(self.places[event.ship], self.places[event.target]))
        assert event.arc != "A" or battle.rules.options.aft_fire != "never"

    def fired(self, battle, event):
        ship = battle.ships[event.ship]
        assert ship.fire_controls or battle.rules.options.kinds[event.kind].fire_control == "none"
        self.use(battle, ship, event.weapons)

    def defence_fired(self, battle, event):
        self.use(battle, battle.ships[event.ship], event.weapons)

    def emp_hits(self, battle, event):
        assert 0 <= event.hits <= min(event.scored, battle.rules.options.emp_cap)

    def damaged(self, battle, event):
        assert event.ship in self.afloat and event.armour + event.hull > 0 and min(event.armour, event.hull) >= 0
        self.hull[event.ship] += event.hull
        self.armour[event.ship] += event.armour

    def system_lost(self, battle, event):
        assert event.ship in self.afloat
        self.hits[event.ship, event.system] += 1

    def repair_roll(self, battle, event):
        assert event.ship in self.afloat and 1 <= event.parties <= min(3, battle.ships[event.ship].crew)
        self.hits[event.ship, event.system] -= event.repaired

    def control_regained(self, battle, event):
        self.hits[event.ship, len(battle.ships[event.ship].systems) - 3] = 0

    def salvo_launched(self, battle, event):
        assert event.ship in self.afloat and battle.ships[event.ship].fire_controls
        self.salvos[event.ship] += 1

    def salvo_struck(self, battle, event):
        assert event.target in self.afloat and event.hits == max(0, event.on_target - event.kills)

    def group_fired(self, battle, event):
        assert battle.groups[event.group].flying and event.fighters == 6 - self.fighters[event.group]

    def fighters_lost(self, battle, event):
        self.fighters[event.group] += event.lost

    def boarded(self, battle, event):
        assert {event.target, *event.boarders} <= self.afloat and event.attackers > 0


def audit(number):
    auditor, dice = Auditor(), WatchedDice(1, number)
    battle = start(number, auditor, dice)
    turn.fight(battle)
    stored = json.loads(json.dumps([event.to_record() for event in auditor.events], allow_nan=False))
    assert list(map(e.Event.from_record, stored)) == auditor.events
    for die_by_die in (False, True):
        text = as_text(narrate(auditor.events, Cast.of(battle), die_by_die=die_by_die), rules=True)
        assert f"Turn {battle.turn}" in text and "None" not in text and "{" not in text
    assert all(ship.name in butchers_bill(battle) for ship in battle.ships)
    return auditor.events


@pytest.mark.parametrize("number", range(QUICK))
def test_the_books_balance_after_every_event(number):
    assert isinstance(audit(number)[-1], e.Ended)


@pytest.mark.slow
def test_the_books_balance_in_many_more_battles_which_have_every_sort_of_event():
    seen = set()
    for number in range(QUICK, 400):
        try:
            seen |= {event.name() for event in audit(number)}
        except Exception as error:
            error.add_note(f"in random battle {number}")
            raise
    assert set(e.EVENTS) - seen == {"order_void"}


def test_the_quick_battles_have_every_faction_scenario_option_and_captain():
    engagements, captains = zip(*map(setting, range(QUICK)), strict=True)
    assert {design.faction for each in engagements for fleet in each.fleets for design in fleet.designs} >= {*FACTIONS}
    assert len({each.scenario.name for each in engagements}) == len(SHIPPED)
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
    return [battle, *battle.sides, *battle.ships, *systems, *battle.groups]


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
    other.salvos = [Salvo(0, 0.0, 0.0)]
    other.copy_from(battle)
    for side in battle.sides:
        side.muster()
    for copy in (other, battle.with_captains(Captain(), Captain(), Log())):
        assert list(map(plain_fields, parts(copy))) == list(map(plain_fields, parts(battle)))
        assert not any(ours is theirs for ours, theirs in zip(parts(copy), parts(battle), strict=True))
        assert copy.groups[0].foes == [1] and copy.groups[0].foes is not battle.groups[0].foes
        assert (copy.salvos, copy.sides[0].in_play, copy.sides[0].mission) == ([], [], battle.sides[1].mission)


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
        "from random_battles import fingerprint; from prizecrew.fullthrust.rules import turn\n"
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
