"""The invariants of a battle, checked against books kept from its events."""

import json
import math
from collections import Counter
from itertools import accumulate

import pytest
from random_battles import start

from prizecrew.dice.source import Dice, SeededDice
from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.state.log import Story
from prizecrew.fullthrust.state.ship import DOCKED, INSIDE, STATUS_NAMES, TOWED
from prizecrew.fullthrust.state.terrain import blocker, body_at
from prizecrew.fullthrust.systems.emp import EMP
from prizecrew.fullthrust.turn import phases as turn
from prizecrew.views.narration import Cast, as_text, narrate
from prizecrew.views.results import losses_report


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
        self.places, self.drag, self.velocities = {}, Counter(), {}
        self.afloat, self.lost, self.used, self.attacks = set(), set(), set(), set()

    def add(self, battle, event):
        assert not (self.events and isinstance(self.events[-1], e.Ended))
        for ship in () if self.events else battle.ships:
            # Starting damage.
            self.hull[ship.index], self.armour[ship.index] = ship.damage, ship.blueprint.armour - ship.armour
            self.hits.update({(ship.index, at): system.hits for at, system in enumerate(ship.systems) if system.hits})
        self.events.append(event)
        getattr(self, event.name(), lambda *_: None)(battle, event)
        for ship in battle.ships:
            self.check_boxes(ship)
            assert self.check_systems(ship) == self.salvos[ship.index]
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
        if plates := ship.plating.plates:
            assert ship.armour == sum(plate.left for plate in plates)
            assert all(0 <= plate.living <= plate.left <= plate.plain + plate.living for plate in plates)
            assert all(plate.regrowing >= 0 for plate in plates)
        assert ship.crew == sum(star > ship.damage for star in design.crew_stars)
        assert 1 <= ship.course <= 12 and ship.velocity >= 0 and math.isfinite(ship.x + ship.y)

    def check_systems(self, ship):
        """Returns how many salvos the ship has used."""
        working, thrust, salvos_gone = Counter(), 0, 0
        for system in ship.systems:
            mount, hits = system.mount, system.hits
            assert len(system.causes) <= hits
            assert hits <= mount.steps and (mount.checks or not hits)
            assert mount.emp_vulnerable or EMP not in system.causes
            working[mount.kind] += not hits
            if mount.kind.endswith("drive"):
                thrust = (ship.blueprint.thrust, ship.blueprint.thrust // 2, 0)[hits]
            if mount.kind == "magazine":
                assert system.standard_salvos >= 0 and system.extended_salvos >= 0
                salvos_gone += mount.slot.fitting.standard - system.standard_salvos
                salvos_gone += mount.slot.fitting.extended - system.extended_salvos
            salvos_gone += system.spent and mount.slot.kind.launches != "none"
        assert ship.thrust == ship.drive * ship.blueprint.mass // (ship.blueprint.mass + ship.load)
        assert (ship.drive, ship.ftl, ship.screen) == (
            max(thrust - ship.held, 0),
            working["ftl"] > 0,
            2 if ship.shrouded and working["vapour_shroud"] else min(working[ship.blueprint.design.screen], 2),
        )
        assert (ship.fire_controls, ship.adfcs) == (working["fire_control"], working["adfc"])
        return salvos_gone

    def between_turns(self, battle):
        assert not battle.threats and not battle.progress.explosions
        assert all(each.turns_left and each.count and each.target == -1 for each in battle.salvos)
        for ship in battle.ships:
            if not ship.in_play:
                continue
            assert ship.hull_left > 0 and (ship.x, ship.y) == self.places[ship.index]
            assert ship.rows_checked == sum(ship.damage >= end for end in accumulate(ship.blueprint.design.rows))
            past = max(abs(ship.x) - battle.terms.half_width, abs(ship.y) - battle.terms.half_depth)
            # A tow, or one that has been cut loose, may be past the edge until it next moves.
            assert battle.rules.floating or battle.tied or past < 1e-5
            assert body_at(battle.terrain, ship.x, ship.y) is None
            assert math.hypot(ship.east, ship.north) == pytest.approx(1)
            assert ship.moves_by or ship.facing == ship.course or ship.blueprint.station
            assert ship.load == sum(
                it.blueprint.mass for it in battle.ships if (it.tie, it.tied_to) == (TOWED, ship.index)
            )
            if ship.follows:
                leader = battle.ships[ship.tied_to]
                assert (leader.in_play or leader.drifts) and not ship.blueprint.station
            assert not ship.emp_pooled and not ship.failures_waiting
            assert not ship.tests and not ship.shrouded
            for index, system in enumerate(ship.systems):
                assert system.hits == self.hits[ship.index, index]
                assert (system.target, system.parties, system.waiting, system.fresh) == (-1, 0, (), 0)
            armament = ship.armament
            ship.take_stock()
            assert (ship.armament.damage, ship.armament.hits) == (armament.damage, armament.hits)
        for group in battle.groups:
            carrier = battle.ships[group.ship]
            assert not group.aboard or not (carrier.lost or carrier.systems[group.bay].out)
            if group.screening >= 0:
                apart = math.dist((group.x, group.y), self.places[group.screening])
                assert group.screening in self.afloat and apart <= 3.001 * (
                    not battle.ships[group.screening].steers or battle.tied
                )
        bays = [(group.ship, group.bay) for group in battle.groups if group.aboard]
        assert len(bays) == len(set(bays))

    def use(self, battle, ship, labels):
        """GEN-6, and one-shot weapons."""
        assert ship.index in self.afloat and ship.under_control and not ship.shrouded
        by_label = {system.mount.label: system for system in ship.systems}
        for weapon in map(by_label.get, labels):
            key = (ship.index, weapon.mount.index, 0 if weapon.mount.one_shot else battle.turn)
            key += ((*key, False) in self.used and weapon.mount.ads,)
            assert key not in self.used and not weapon.out
            self.used.add(key)

    def turn_began(self, battle, event):
        assert event.turn == battle.turn <= battle.terms.turns
        for ship in battle.ships:
            assert (ship.held, ship.drag, ship.rows_shot) == (self.drag[ship.index] * ship.in_play, 0, 0)
        self.drag.clear()
        self.between_turns(battle)

    def ended(self, battle, event):
        assert battle.over
        self.between_turns(battle)

    def placed(self, battle, event):
        assert event.ship not in self.afloat | self.lost
        self.afloat.add(event.ship)
        self.velocities[event.ship] = event.velocity
        self.places[event.ship] = event.x, event.y

    def moved(self, battle, event):
        ship, start = battle.ships[event.ship], self.places[event.ship]
        before, self.velocities[event.ship] = self.velocities[event.ship], event.velocity
        self.places[event.ship] = event.x, event.y
        if event.order in ("under tow", "docked", "sheers off"):
            assert ship.follows or event.order == "sheers off"
            return
        assert event.ship in self.afloat and not ship.follows
        legs = math.dist(start, (event.via_x, event.via_y)) + math.dist((event.via_x, event.via_y), (event.x, event.y))
        assert ship.jumping == 2 or legs == pytest.approx(event.velocity, abs=0.501 if ship.moves_by else 1e-6)
        if ship.moves_by:
            assert abs(event.velocity - before) <= 1.5 * ship.thrust + 2
        elif not battle.tied:
            assert event.velocity == before + ship.accelerated

    def tied(self, battle, event):
        for index in (event.ship, event.other)[: 1 + (event.other is not None)]:
            self.velocities[index] = battle.ships[index].velocity

    def order_void(self, battle, event):
        raise AssertionError(f"a bot wrote an impossible order: {event}")

    def out_of_play(self, battle, event):
        assert event.status == STATUS_NAMES[battle.ships[event.ship].status]
        assert event.ship not in self.lost or event.by is not None or event.cause.startswith(("its power", "the loss"))
        self.afloat.discard(event.ship)
        if battle.ships[event.ship].lost:
            self.lost.add(event.ship)

    def attacked(self, battle, event):
        ship, target = battle.ships[event.ship], battle.ships[event.target]
        assert {event.ship, event.target} <= self.afloat and ship.side != target.side and not ship.jumping
        assert (battle.turn, event.ship, event.target) not in self.attacks
        self.attacks.add((battle.turn, event.ship, event.target))
        assert event.range == pytest.approx(math.dist(self.places[event.ship], self.places[event.target]))
        assert event.arc != "A" or battle.rules.options.aft_fire != "never" or ship.blueprint.station
        assert (
            ship.tie < DOCKED
            and target.tie != INSIDE
            and not blocker(battle.terrain, ship.x, ship.y, target.x, target.y)
        )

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

    def hit_damage(self, battle, event):
        hits = event.hits + event.rerolled
        assert hits > 0 and len(event.faces) % hits == 0
        assert (
            hits * event.plus
            <= event.damage + event.stopped
            <= len(event.faces) * event.sides + hits * max(event.plus, 0)
        )

    def pushed(self, battle, event):
        self.velocities[event.ship] = max(0, self.velocities[event.ship] + event.change)
        assert event.ship in self.afloat and battle.ships[event.ship].velocity == self.velocities[event.ship]

    def dragged(self, battle, event):
        assert event.ship in self.afloat and event.thrust > 0
        self.drag[event.ship] += event.thrust

    def system_lost(self, battle, event):
        assert event.ship in self.afloat
        self.hits[event.ship, event.system] += 1

    def repair_roll(self, battle, event):
        assert battle.rules.damage_control
        assert event.ship in self.afloat and 1 <= event.parties <= min(3, battle.ships[event.ship].repair_parties)
        self.hits[event.ship, event.system] -= event.repaired

    def emp_wore_off(self, battle, event):
        assert event.ship in self.afloat and battle.rules.options.emp_repair == "wears_off"
        self.hits[event.ship, event.system] -= 1

    def control_regained(self, battle, event):
        self.hits[event.ship, len(battle.ships[event.ship].systems) - 3] = 0

    def salvo_launched(self, battle, event):
        assert event.ship in self.afloat and battle.ships[event.ship].fire_controls
        self.salvos[event.ship] += 1

    def munition_flew(self, battle, event):
        if event.launcher is not None:
            ship = battle.ships[event.ship]
            mount = ship.systems[event.launcher].mount
            assert ship.fire_controls or mount.slot.kind.fire_control == "none"
            assert (event.ship, event.launcher, battle.turn - 1, False) not in self.used
            self.use(battle, ship, [mount.label])
            self.salvos[event.ship] += mount.one_shot

    def burst(self, battle, event):
        assert set(event.caught) <= self.afloat
        if not event.strength:
            self.salvos[event.caught[0]] += 1

    def munition_struck(self, battle, event):
        assert event.target in self.afloat

    def regrew(self, battle, event):
        assert event.ship in self.afloat and event.restored == sum(face > 4 for face in event.faces)
        self.armour[event.ship] -= event.restored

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
    assert all(ship.name in losses_report(battle) for ship in battle.ships)
    return auditor.events
