"""Sharing out a side's objectives, the enemy's, and its groups' missions among its ships.

Like a plan, this is done afresh each turn. Ships that an objective needs are told off first, and the rest support them.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.doctrine import BAND, Doctrine, Playbook
from prizecrew.fullthrust.captains.errands import ROAM, STAY, VISIT, Errand
from prizecrew.fullthrust.captains.forecast import means_to_run
from prizecrew.fullthrust.captains.plunder import dares_match
from prizecrew.fullthrust.captains.priorities import boxes_left, threat_of
from prizecrew.fullthrust.captains.retreat import JUMP, beaten, course_is_clear, jump_point
from prizecrew.fullthrust.captains.stakes import (
    bound_away,
    has_work,
    hunts,
    is_a_journey,
    must_live,
    must_stay,
    names_some,
    open_aims,
    tower_of,
    whose,
)
from prizecrew.fullthrust.captains.voyages import (
    alongside,
    beside,
    evading,
    fire_upon,
    hurried,
    off_the_table,
    stay_near,
    taking_flight,
    to_spot,
    to_the_jump_line,
    turns_left,
)
from prizecrew.fullthrust.movement.orders import order_fault
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.geometry import length
from prizecrew.fullthrust.state.order import LET_GO, Order
from prizecrew.fullthrust.state.ship import LOOSE, RIGGING, TOWED, Ship
from prizecrew.fullthrust.state.terms import ATTACKS, ESCAPES, ESCORTS, GET_AWAY, HOLD, HOLDS, REACH, Aim
from prizecrew.fullthrust.systems.ftl import DANGER_RANGE
from prizecrew.fullthrust.systems.lines import may_tow, turns_to_rig
from prizecrew.fullthrust.turn.objectives import circle_of

# The urgency of staying on ground for the ship that holds it, and for the rest; how much further off those may be;
# and the same for an escort.
KEEPING: Final = 0.4
BACKING: Final = 0.3
BACKING_ROOM: Final = 3.0
GUARDING: Final = 0.45
GUARDING_ROOM: Final = 12.0
# The urgency of falling in step to tow, and of keeping up with a ship that runs.
MATCHING: Final = 4.0
CHASING: Final = 0.5
CHASING_ROOM: Final = 10.0
# The share of a ship that the enemy could take in a turn, at which one that must live turns away, and how many
# turns ahead it looks.
PERIL: Final = 0.3
WARNING: Final = 2.5
NO_SHIPS: Final[list[Ship]] = []
# `Task.party` for the main body. A ship on its own has its index, and a group with a mission comes after those.
MAIN_BODY: Final = -1


@final
@mypyc_attr(acyclic=True)
class Task:
    """One ship's part. It keeps station on those of the same `party`."""

    def __init__(self, party: i64, errand: Errand | None = None, doctrine: Doctrine | None = None) -> None:
        self.party: Final = party
        self.errand = errand
        # In place of the fleet's.
        self.doctrine: Final = doctrine
        # The enemies to steer by, and whether it has no time to spare for any others.
        self.quarry = NO_SHIPS
        self.pressing = False
        # An order that needs no helm; or a ship to make fast to, if the helm brings it in step.
        self.order: Order | None = None
        self.load: Ship | None = None
        # Whether it may run when it is beaten, or has nothing to fight with.
        self.may_run = False


def _strength(ships: list[Ship]) -> float:
    fire = boxes = 0.0
    for ship in ships:
        fire, boxes = fire + threat_of(ship), boxes + boxes_left(ship)
    return fire * boxes


def _thrust_towing(tower: Ship, load: Ship) -> i64:
    """TOW-2"""
    return tower.blueprint.mass * tower.drive // (tower.blueprint.mass + tower.load + load.blueprint.mass)


@final
class Tasks:
    """`of` has one for each of the side's ships that can be given orders."""

    def __init__(self, battle: Battle, side: i64, book: Playbook) -> None:
        self.battle: Final = battle
        self.side: Final = side
        self.book: Final = book
        self.of: Final[list[Task | None]] = [None] * len(battle.ships)
        self.ours: Final = open_aims(battle, side)
        self.theirs: Final = open_aims(battle, 1 - side)
        self.jumps: Final = [jump_point(ship) for ship in battle.friends(side) if ship.jumping]
        self.jumps_now: Final = len(self.jumps) > 0
        # The ships that the rest should stay near.
        self.wards: Final[list[Ship]] = []
        for aim in self.ours:
            if is_a_journey(aim):
                self._fetch(aim)
        for ship in self._free():
            self._haul(ship)
        for ship in self._free():
            self._follow_mission(ship)
        self._send_to_places()
        for ship in self._free():
            self._save(ship)
        self._support()
        self._stand_clear()

    def _free(self) -> list[Ship]:
        return [
            it for it in self.battle.friends(self.side) if it.steers and it.may_attack and self.of[it.index] is None
        ]

    def _send(self, ship: Ship, errand: Errand) -> Task:
        """On its own, with no thought of fighting but what its guns find on the way."""
        task = self.of[ship.index] = Task(ship.index, errand, self.book.passage)
        return task

    def _keep_clear(self, ship: Ship) -> None:
        self._send(ship, evading(self.battle, ship))

    def _fetch(self, aim: Aim) -> None:
        """A tower for each ship that has to go somewhere and cannot get there by itself."""
        battle, wanted = self.battle, aim.count
        loads: list[Ship] = []
        for index in aim.ships:
            load = battle.ships[index]
            tower = tower_of(battle, load)
            if tower is not None and tower.side == self.side:
                wanted -= 1
                if load.tie == RIGGING:
                    self._make_fast(tower, load)
            elif load.drifts or (load.in_play and (load.side != self.side or self._stranded(load, aim))):
                loads.append(load)
            elif load.taken_away or (load.side == self.side and not load.lost):
                wanted -= 1
        for load in sorted(loads, key=lambda each: (each.in_play, each.drive, each.blueprint.mass))[: max(wanted, 0)]:
            tower = self._best_tower(load, aim)
            if tower is None:
                continue
            if may_tow(battle, tower, load) and (
                load.drifts or load.side == self.side or dares_match(battle, tower, load)
            ):
                self._make_fast(tower, load)
            elif tower.blueprint.tug and not tower.load:
                # It waits at hand for others to stop the ship and deal with its crew.
                errand = beside(battle, tower, load, STAY, 2.5 * BAND if load.drive else BAND)
                self.of[tower.index] = Task(
                    tower.index, errand, self.book.break_off if load.drive else self.book.passage
                )

    def _stranded(self, ship: Ship, aim: Aim) -> bool:
        jumps = ship.ftl and aim.goal == GET_AWAY and not aim.edge
        return ship.drive == 0 and not (jumps and self.battle.sides[self.side].mission.may_jump_from(ship.x))

    def _best_tower(self, load: Ship, aim: Aim) -> Ship | None:
        """The one that would have it home soonest, of those that can be spared."""
        battle = self.battle
        best: Ship | None = None
        least = 1e300
        for ship in self._free():
            if ship is load or ship.tie != LOOSE or not ship.thrust or (ship.load and not ship.blueprint.tug):
                continue
            thrust = _thrust_towing(ship, load)
            if self._takes_through_ftl(ship, ship.load + load.blueprint.mass, aim):
                turns = 2.0
            elif thrust and (aim.goal == REACH or not battle.rules.floating):
                turns = 2.0 + 6.0 / float(thrust)
            else:
                continue
            turns += float(turns_to_rig(ship)) + alongside(battle, ship, load).turns_needed()
            turns += 2.0 if battle.terms.posts[ship.index].duty or ship.load else 0.0
            if turns < least:
                best, least = ship, turns
        return best

    def _takes_through_ftl(self, ship: Ship, mass: i64, aim: Aim) -> bool:
        return aim.goal == GET_AWAY and not aim.edge and ship.ftl and mass <= ship.blueprint.tug

    def _make_fast(self, tower: Ship, load: Ship) -> None:
        errand = alongside(self.battle, tower, load)
        errand.urgency = MATCHING
        self._send(tower, errand).load = None if load.tie == RIGGING else load
        self.wards.append(load)

    def _haul(self, ship: Ship) -> None:
        """To wherever an objective wants its load, or else home."""
        battle = self.battle
        loads = [each for each in battle.ships if each.tie == TOWED and each.tied_to == ship.index]
        if not loads:
            return
        load = loads[0]
        aims = [aim for aim in self.ours if is_a_journey(aim) and load.index in aim.ships]
        aim = min(aims, key=lambda each: each.goal == GET_AWAY) if aims else None
        if aim is not None and self._should_let_go(ship, load, aim):
            task = self.of[ship.index] = Task(ship.index)
            task.order = Order(lines=LET_GO)
        elif aim is not None and aim.goal == REACH:
            self._send(ship, hurried(battle, to_spot(battle, ship, aim.spot, VISIT, 0.0, load)))
            self.wards.append(ship)
        elif must_stay(battle, ship) or must_stay(battle, load):
            self._keep_clear(ship)
        else:
            self._leave(ship, "" if aim is None else aim.edge)

    def _should_let_go(self, ship: Ship, load: Ship, aim: Aim) -> bool:
        """The load would do better by itself; or the pair have no thrust, will be late, and another could tow it."""
        if load.in_play and load.side == self.side and load.drive > ship.thrust:
            return True
        if ship.thrust or self._takes_through_ftl(ship, ship.load, aim):
            return False
        battle = self.battle
        if ship.drive and aim.goal == GET_AWAY and not battle.rules.floating:
            out = off_the_table(battle, ship, aim.edge)
            run = float(ship.velocity) * turns_left(battle)
            if out.turns(ship.x + run * ship.east, ship.y + run * ship.north, 0.0, 0.0, ship.course) == 0.0:
                return False
        return self._best_tower(load, aim) is not None

    def _leave(self, ship: Ship, edge: str) -> None:
        """By that edge, or else by the quickest way."""
        battle = self.battle
        errand = None if battle.rules.floating or not ship.thrust else off_the_table(battle, ship, edge)
        if not edge and ship.ftl and ship.load <= ship.blueprint.tug:
            if not battle.sides[self.side].mission.may_jump_from(ship.x):
                line = to_the_jump_line(battle, ship)
                errand = line if errand is None or line.turns_needed() + 2.0 < errand.turns_needed() else errand
            elif (errand is None or errand.turns_needed() > 1.5) and self._may_jump(ship):
                task = self.of[ship.index] = Task(ship.index)
                task.order = JUMP
                self.jumps.append(jump_point(ship))
                return
            elif errand is None or errand.turns_needed() > 3.0:
                self._find_room(ship)
                return
        if errand is None:
            self._keep_clear(ship)
        else:
            self._send(ship, hurried(battle, errand))
        self.wards.append(ship)

    def _may_jump(self, ship: Ship) -> bool:
        """FTL-3. Friends that can move will stand clear. It risks the rest only when waiting is worse."""
        battle = self.battle
        if order_fault(battle, ship, JUMP):
            return False
        if turns_left(battle) <= 2.0 or fire_upon(battle, ship) > 0.5:
            return True
        x, y = jump_point(ship)
        if not course_is_clear(battle, ship):
            return False
        # It cannot steer this turn, so it must also be clear of a friend that is about to go.
        for at_x, at_y in [(x, y), battle.movement.drift(ship)] if self.jumps_now else [(x, y)]:
            if any(length(at_x - other_x, at_y - other_y) <= DANGER_RANGE for other_x, other_y in self.jumps):
                return False
        return not (ship.thrust and any(length(x - at_x, y - at_y) <= DANGER_RANGE for at_x, at_y in self._crowd(ship)))

    def _crowd(self, ship: Ship) -> list[tuple[float, float]]:
        """Where the ships that will not make way for it will be in two turns."""
        return [
            (other.x + 2.0 * float(other.velocity) * other.east, other.y + 2.0 * float(other.velocity) * other.north)
            for other in self.battle.in_play_from(0)
            if other is not ship and other.tied_to != ship.index and (other.side != self.side or other.thrust < 2)
        ]

    def _find_room(self, ship: Ship) -> None:
        errand = taking_flight(self.battle, ship)
        errand.jumps = self._crowd(ship)
        self._send(ship, errand)

    def _follow_mission(self, ship: Ship) -> None:
        """Once its targets are gone, a group goes back to its side's objectives."""
        battle = self.battle
        post = battle.terms.posts[ship.index]
        targets = [battle.ships[index] for index in post.targets if battle.ships[index].in_play]
        task = Task(len(battle.ships) + post.number)
        if post.duty == ESCAPES:
            edges = [aim.edge for aim in self.ours if aim.goal == GET_AWAY and ship.index in aim.ships]
            self._leave(ship, edges[0] if edges else "")
            return
        if post.duty == HOLDS:
            task.errand = to_spot(battle, ship, post.spot, STAY)
        elif post.duty == ATTACKS and targets:
            task.quarry, task.pressing = targets, True
            self._give_chase(ship, task)
        elif post.duty == ESCORTS and (wards := [each for each in targets if each is not ship]):
            self._guard(ship, task, wards, True)
        else:
            return
        task.may_run = post.duty != HOLDS and not must_stay(battle, ship)
        self.of[ship.index] = task

    def _give_chase(self, ship: Ship, task: Task) -> None:
        """To meet a runner head on is to get one volley at it, so it falls in beside the nearest."""
        runners = [each for each in task.quarry if each.thrust and bound_away(self.battle, each)]
        if runners:
            task.errand = beside(self.battle, ship, min(runners, key=ship.range_to), STAY, CHASING_ROOM)
            task.errand.urgency = CHASING

    def _guard(self, ship: Ship, task: Task, wards: list[Ship], ordered: bool) -> None:
        """Near the one in most danger, but it goes out to an enemy that can hit that ship from further off."""
        battle = self.battle
        ward = max(wards, key=lambda each: fire_upon(battle, each) - 1e-3 * each.range_to(ship))
        room = GUARDING_ROOM * (0.6 if ordered else 1.0)
        for enemy in battle.enemies(self.side):
            distance = enemy.range_to(ward)
            if distance < enemy.armament.reach or enemy.range_to(ship) < enemy.armament.reach:
                room = max(room, min(distance, enemy.armament.reach) - 0.5 * ship.armament.reach)
        task.errand = beside(battle, ship, ward, STAY, room)
        task.errand.urgency = GUARDING * (2.0 if ordered else 1.0)

    def _places(self) -> list[Aim]:
        """Those that it has to reach or hold, and those that it has to deny."""
        own = [aim for aim in self.ours if aim.goal in (REACH, HOLD) and whose(self.battle, aim) == self.side]
        return own + [aim for aim in self.theirs if aim.goal == HOLD]

    def _serves(self, ship: Ship, aim: Aim) -> bool:
        return ship.index in aim.ships or (whose(self.battle, aim) != self.side and ship.index != aim.spot.ship)

    def _send_to_places(self) -> None:
        """Whichever ship can be at one of them soonest goes, until each has all that it needs."""
        battle, places = self.battle, self._places()
        wanted = [self._still_needs(aim) for aim in places]
        while True:
            best: Errand | None = None
            chosen, least = 0, 1e300
            for place, aim in enumerate(places):
                for ship in self._free() if wanted[place] > 0 else NO_SHIPS:
                    if self._serves(ship, aim):
                        errand = to_spot(battle, ship, aim.spot, VISIT if aim.goal == REACH else STAY)
                        turns = errand.turns_needed() + 3.0 * min(1.0, fire_upon(battle, ship))
                        turns += (0.0 if aim.decisive else 3.0) + (6.0 if must_live(battle, ship) else 0.0)
                        if turns < least:
                            best, chosen, least = errand, place, turns
            if best is None:
                return
            wanted[chosen] -= 1
            self._take_ground(best, places[chosen], chosen)

    def _still_needs(self, aim: Aim) -> int:
        """A station will do, for as long as it is not about to be lost."""
        battle = self.battle
        ours = whose(battle, aim) == self.side
        if aim.goal == REACH and names_some(battle, aim):
            return len(aim.ships)
        x, y, radius = circle_of(battle, aim.spot)
        wanted = aim.count if ours else i64(1)
        for ship in battle.friends(self.side):
            there = ship.blueprint.station and length(ship.x - x, ship.y - y) <= radius
            wanted -= i64(there and self._serves(ship, aim) and fire_upon(battle, ship) < 0.5)
        return wanted

    def _take_ground(self, errand: Errand, aim: Aim, place: int) -> None:
        battle, ship = self.battle, errand.ship
        if aim.goal == REACH:
            self._send(ship, hurried(battle, errand))
            self.wards.append(ship)
            return
        owner = battle.sides[whose(battle, aim)]
        to_hold = float(aim.turns - owner.standing[owner.mission.aims.index(aim)])
        if owner.index == self.side:
            spare = turns_left(battle) - to_hold + 1.0 - errand.turns_needed()
            urgent = spare < 1.5 or to_hold < float(aim.turns)
        else:
            urgent = self._enemy_needs(aim) + to_hold - 1.0 - errand.turns_needed() < 1.5
        errand.urgency = KEEPING * (4.0 if urgent else 1.0)
        self.of[ship.index] = Task(ship.index if urgent else MAIN_BODY - place, errand)

    def _enemy_needs(self, aim: Aim) -> float:
        """The turns until it is first on that ground."""
        least = 99.0
        for enemy in self.battle.enemies(self.side):
            if enemy.index in aim.ships:
                least = min(least, max(1.0, to_spot(self.battle, enemy, aim.spot, VISIT).turns_needed()))
        return least

    def _save(self, ship: Ship) -> None:
        """One that has to get away, or to live, fights for as long as it is needed and can afford to."""
        battle = self.battle
        ways = [aim for aim in self.ours if aim.goal == GET_AWAY and ship.index in aim.ships]
        edge, stays = ways[0].edge if ways else "", must_stay(battle, ship)
        if not (ways or stays or must_live(battle, ship)):
            return
        others = [each for each in battle.friends(self.side) if each is not ship and threat_of(each) >= 1.0]
        in_peril = fire_upon(battle, ship, WARNING) > PERIL or beaten(battle, ship) or means_to_run(battle, ship)
        needed = has_work(battle, self.side, ship) and not others
        if ways and (bound_away(battle, ship) or self._last_chance(ship, edge)):
            self._leave(ship, edge)
        elif stays:
            weaker = _strength(battle.friends(self.side)) < 1.5 * _strength(battle.enemies(self.side))
            if weaker or (must_live(battle, ship) and in_peril):
                self._keep_clear(ship)
        elif in_peril and not needed:
            self._leave(ship, edge)
        elif not ways and 2.0 * threat_of(ship) < sum([threat_of(each) for each in others]):
            self.of[ship.index] = Task(ship.index, None, self.book.carrier)

    def _last_chance(self, ship: Ship, edge: str) -> bool:
        battle = self.battle
        jumps = not edge and ship.ftl and battle.sides[self.side].mission.may_jump_from(ship.x)
        turns = 1.5 if jumps or battle.rules.floating else off_the_table(battle, ship, edge).turns_needed() + 0.5
        return turns_left(battle) < turns + 1.0

    def _quarry(self) -> list[Ship]:
        """The enemies that an objective of either side names, and any that is making off with a ship."""
        battle, found = self.battle, []
        for enemy in battle.enemies(self.side):
            named = enemy.load > 0
            for owner in range(i64(2)):
                for aim in self.ours if owner == self.side else self.theirs:
                    named = named or (enemy.index in aim.ships and hunts(battle, aim, owner))
                    named = named or any(tower_of(battle, battle.ships[index]) is enemy for index in aim.ships)
            if named:
                found.append(enemy)
        return found

    def _short_of_time(self, quarry: list[Ship]) -> bool:
        """Whether it cannot afford to deal with the others first."""
        battle, fire, boxes = self.battle, 0.1, 0.0
        for ship in battle.friends(self.side):
            fire += 0.0 if ship.blueprint.station else threat_of(ship)
        for enemy in battle.enemies(self.side):
            boxes += boxes_left(enemy)
        return any(means_to_run(battle, each) for each in quarry) or 2.5 * boxes / fire + 3.0 > turns_left(battle)

    def _support(self) -> None:
        battle, quarry = self.battle, self._quarry()
        places = [aim for aim in self._places() if aim.goal == HOLD]
        pressing, sent = self._short_of_time(quarry), [0.0] * len(places)
        wards = self.wards or [each for each in battle.friends(self.side) if self._is_a_ward(each)]
        for ship in self._free():
            task = Task(MAIN_BODY)
            others = [each for each in wards if each is not ship]
            if quarry:
                task.quarry, task.pressing = quarry, pressing
                self._give_chase(ship, task)
            elif places:
                errands = [to_spot(battle, ship, aim.spot, STAY, BACKING_ROOM) for aim in places]
                costs = [errand.turns_needed() + sent[place] for place, errand in enumerate(errands)]
                place = costs.index(min(costs))
                sent[place] += 1.0
                errands[place].urgency = BACKING
                task = Task(MAIN_BODY - place, errands[place])
            elif others:
                self._guard(ship, task, others, False)
            elif not battle.enemies(self.side):
                task.errand = stay_near(battle, ship, ship.x, ship.y, BAND)
            task.may_run = not must_stay(battle, ship)
            self.of[ship.index] = task

    def _is_a_ward(self, ship: Ship) -> bool:
        """A friend that cannot keep out of the enemy's way, and that must live or has guns to fight beside."""
        return not ship.thrust and (must_live(self.battle, ship) or (ship.blueprint.station and threat_of(ship) >= 1.0))

    def _stand_clear(self) -> None:
        for index, task in enumerate(self.of):
            if task is not None and task.order is None and self.jumps:
                errand = task.errand or Errand(self.battle, self.battle.ships[index], ROAM, 0.0, 0.0, 0.0, 0.0, 0.0)
                errand.jumps, errand.jumps_now = errand.jumps + self.jumps, self.jumps_now
                task.errand = errand
