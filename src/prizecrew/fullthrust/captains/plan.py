"""How a fleet means to fight this turn. It is drawn up afresh from the position, so a plan that is failing is dropped.

Compiled by mypyc.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.doctrine import BAND, Doctrine, Playbook
from prizecrew.fullthrust.captains.forecast import means_to_run
from prizecrew.fullthrust.captains.ground import masked
from prizecrew.fullthrust.captains.muster import SALVO_FIRE, Muster
from prizecrew.fullthrust.captains.signs import Signs
from prizecrew.fullthrust.state.armament import STEP, ramp, step_of
from prizecrew.fullthrust.state.battle import CAPTAINS_LUCK, Battle
from prizecrew.fullthrust.state.geometry import HEADINGS, length
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.missiles import STANDARD_RANGE
from prizecrew.fullthrust.systems.reach import HOMING_RANGE
from prizecrew.fullthrust.turn.victory import DRAW_MARGIN, points_fielded, share_lost, victory_points

CRAWL: Final = 2
# With this much more thrust, a fleet keeps whatever range it likes.
OUTPACED: Final = 4
# The share of a fleet's fire that, bearing only dead ahead, makes it worth guessing the enemy's move exactly.
NARROW: Final = 0.4


def edge_over(ours: float, theirs: float) -> float:
    """From -1 to 1."""
    return (ours - theirs) / (ours + theirs + 1e-6)


def keeps_the_line(battle: Battle, ship: Ship) -> bool:
    return ship.thrust > 0 and ship.may_attack and not ship.follows and not means_to_run(battle, ship)


def _guarded(fleet: Muster, against: Muster) -> float:
    threats = against.salvos + against.fighters
    return edge_over(2.0 * fleet.guard, threats) if threats else 0.0


def _cornered(battle: Battle, x: float, y: float) -> float:
    """By how far off the table a point two bands behind the fleet is."""
    return max(0.0, max(abs(x) - battle.terms.half_width, abs(y) - battle.terms.half_depth)) / (2.0 * BAND)


def _fire_at_step(ships: list[Ship], step: i64) -> float:
    fire = 0.0
    for ship in ships:
        if step < ship.armament.steps:
            fire += ship.armament.volleys[step].best
    return fire


def _outpaced(friends: list[Ship], enemies: list[Ship]) -> bool:
    """By design, and not just until a drive is mended."""
    fastest: i64 = 0
    for ship in friends:
        fastest = max(fastest, ship.blueprint.thrust)
    return all(ship.blueprint.thrust >= fastest + OUTPACED for ship in enemies)


def _parting_share(ships: list[Ship], step: i64) -> float:
    """Of their fire at this range, what bears over their quarters."""
    parting = fire = 0.0
    for ship in ships:
        if step < ship.armament.steps:
            volley = ship.armament.volleys[step]
            parting, fire = parting + volley.parting, fire + volley.best
    return parting / (fire + 1e-6)


@final
@mypyc_attr(acyclic=True)
class Plan:
    def __init__(self, book: Playbook, whims: bool = False) -> None:
        """With `whims` it leaves some choices to luck, so that it is hard to foretell."""
        self.book: Final = book
        self.whims: Final = whims and book.tactics.whim > 0.0
        # The whole fleet has the same, so that it stays together. Each is from -0.5 to 0.5.
        self.swerve = 0.0
        self.surge = 0.0
        # The same for whether it bluffs.
        self.lean = 0.0
        # Whether, in a melee, it steers by what a veteran would do in the enemy's place.
        self.guesses = False
        self.signs: Final = Signs()
        # Whether most of the fleet moves by vector, and the way that it is going.
        self.moves_by: i64 = 0
        self.way_east = 0.0
        self.way_north = 0.0
        self.doctrine = book.close
        # The far end of the band in which it would stand off, or 0 if its guns have none; and the range to hold.
        self.best_range = 0.0
        self.range = 0.0
        self.zoom = 1.0
        self.flagship = 1.0
        # What each of the enemy's launchers counts for, and the share of them that are for plasma bolts.
        self.salvo_fear = 0.0
        self.blasts = 0.0
        # Their salvos' share of their fire, and how far those reach.
        self.salvo_share = 0.0
        self.salvo_reach = 0.0
        # Whether there will be a fight without its seeking one.
        self.joined = False
        # What it has left to launch, in salvos.
        self.ordnance = 0.0
        # Whether the enemy has turned away while out of reach, with room to run; or is skulking behind a body.
        self.fleeing = False
        self.skulking = False
        # Whether it is being shot at from a range that it cannot answer, by ships that it can never catch.
        self.picked_off = False
        # 1 if it would pass with the enemy to starboard, and -1 if to port.
        self.hand = 1.0
        # The sum, by mass, of where the ships of the line are heading. Each order brings it up to date.
        self.mass = 0.0
        self.x = 0.0
        self.y = 0.0
        # The way to the enemy, and how far it is.
        self.east = 0.0
        self.north = 1.0
        self.distance = 0.0

    def draw_up(self, battle: Battle, side: i64, told: Doctrine | None) -> None:
        """With no doctrine that it is `told` to follow, it chooses one."""
        book, ours, theirs = self.book, Muster(battle, side), Muster(battle, 1 - side)
        if self.whims:
            battle.luck.open(battle.turn, side, CAPTAINS_LUCK + 1)
        self.swerve, self.surge, self.lean = self._whim(battle), self._whim(battle), self._whim(battle)
        chance = book.tactics.second_guessing * ramp(4.0 * (max(ours.narrow, theirs.narrow) - NARROW))
        if ours.moves_by:
            chance = book.tactics.under(ours.moves_by).second_guessing
        self.guesses = self.whims and self._whim(battle) + 0.5 < chance
        self.ordnance = ours.ordnance
        self.moves_by, self.way_east, self.way_north = ours.moves_by, ours.east, ours.north
        if told is None or told is book.stand_off:
            self._pick_range(battle, side, ours, theirs)
        self._read_approach(battle, ours, theirs)
        unanswered = battle.rules.floating and ours.reach < self.distance < theirs.reach + BAND
        self.picked_off = unanswered and _outpaced(battle.friends(side), battle.enemies(side))
        if told is None:
            self._read_signs(battle, side, ours, theirs)
        doctrine = self.doctrine = self._choose() if told is None else told
        self.range, self.zoom = BAND * doctrine.under(self.moves_by).range, 1.0
        if doctrine is book.stand_off:
            self.range += max(self.best_range, 2.0 * BAND)
            self.zoom = 1.0 / max(self.signs.long_fire, 0.2)
        elif doctrine is book.bombard:
            self.range += ours.salvo_reach
        elif doctrine is book.break_off:
            self.range += max(theirs.reach, STANDARD_RANGE + HOMING_RANGE if theirs.salvos > 0.0 else 0.0)
        self.salvo_fear = SALVO_FIRE / (ours.fire_at(theirs) + SALVO_FIRE) if theirs.salvos > 0.0 else 0.0
        self.blasts = theirs.bolts / theirs.salvos if theirs.bolts > 0.0 else 0.0
        if ours.moves_by:
            self.salvo_share, self.salvo_reach = theirs.salvos / theirs.fire_at(ours), theirs.salvo_reach
        self._form_up(battle, side, theirs)

    def _whim(self, battle: Battle) -> float:
        return battle.luck.fraction() - 0.5 if self.whims else 0.0

    def doctrine_for(self, ship: Ship, enemy: Ship) -> Doctrine:
        """Closing with care, a crawling ship could wait for ever: for the rest to move, or outside longer guns."""
        waiting = self.doctrine is self.book.close and self.signs.they_come < 0.25 and ship.velocity <= CRAWL
        return self.book.run_down if waiting and ship.range_to(enemy) > ship.armament.reach else self.doctrine

    def _pick_range(self, battle: Battle, side: i64, ours: Muster, theirs: Muster) -> None:
        signs, most, untouched = self.signs, -1e9, False
        friends, enemies = battle.friends(side), battle.enemies(side)
        best: i64 = 0
        worst: i64 = 0
        self.best_range = signs.outranges = signs.outranged = signs.long_fire = 0.0
        for step in range(i64(2), step_of(max(ours.reach, theirs.reach)) + 1):
            # The share of its close fire that each fleet keeps at this range.
            kept = _fire_at_step(friends, step) / (ours.punch + 0.1)
            their_kept = _fire_at_step(enemies, step) / (theirs.punch + 0.1)
            edge = edge_over(kept, their_kept)
            if (outranged := -edge * min(1.0, 10.0 * their_kept)) > signs.outranged:
                worst, signs.outranged = step, outranged
            if kept > 0.0 and (merit := edge + self.book.tactics.under(self.moves_by).impatience * kept) >= most:
                best, most, untouched = step, merit, their_kept == 0.0
                self.best_range = min(STEP * float(step + 1), ours.reach)
                signs.outranges = edge * min(1.0, 10.0 * kept)
                signs.long_fire = min(kept, 1.0)
        parting, their_parting = _parting_share(friends, best), _parting_share(enemies, worst)
        if ours.moves_by:
            # By vector, a ship can also run with its bow to the enemy, on the thrust that turning leaves it.
            parting = max(parting, ramp(0.5 * (ours.turning - theirs.thrust + 1.0)))
            their_parting = max(their_parting, ramp(0.5 * (theirs.turning - ours.thrust + 1.0)))
        signs.untouchable = ramp(ours.thrust - theirs.thrust - 1.0) * parting if untouched else 0.0
        signs.kites = max(0.0, signs.outranges) * parting
        signs.kited = signs.outranged * their_parting

    def _read_approach(self, battle: Battle, ours: Muster, theirs: Muster) -> None:
        signs, dx, dy = self.signs, theirs.x - ours.x, theirs.y - ours.y
        distance = length(dx, dy) + 0.1
        self.east, self.north, self.distance = dx / distance, dy / distance, distance
        signs.room = max(-1.0, min(1.0, (distance - max(self.best_range, 2.0 * BAND)) / (2.0 * BAND)))
        signs.they_come = max(-1.0, min(1.0, -(theirs.east * dx + theirs.north * dy) / (10.0 * distance)))
        signs.they_face = -(theirs.bow_east * dx + theirs.bow_north * dy) / distance
        self.joined = distance < BAND + 0.5 * ours.reach or signs.they_come > 0.25
        turned_away = signs.they_face < 0.3 and signs.they_come < 0.1
        self.fleeing = turned_away and battle.rules.floating and distance > max(ours.reach, 2.0 * BAND) + 0.5 * BAND
        self.skulking = signs.they_come < 0.25 and masked(battle, ours.x, ours.y, theirs.x, theirs.y)
        self.fleeing = self.fleeing or self.skulking

    def _read_signs(self, battle: Battle, side: i64, ours: Muster, theirs: Muster) -> None:
        signs, fire, their_fire = self.signs, ours.fire_at(theirs), theirs.fire_at(ours)
        signs.held_off = signs.outranged * (1.0 - max(0.0, signs.they_come))
        signs.stronger = edge_over(fire * ours.boxes, their_fire * theirs.boxes)
        signs.faster = max(-1.0, min(1.0, (ours.thrust - theirs.thrust) / 3.0))
        signs.nimbler = max(-1.0, min(1.0, (ours.turning - theirs.turning) / 3.0))
        signs.parting_fire = ours.parting
        signs.their_parting_fire = theirs.parting
        signs.salvos = ours.salvos / fire
        signs.their_salvos = theirs.salvos / their_fire
        signs.bolts = ours.bolts / fire
        signs.their_bolts = theirs.bolts / their_fire
        signs.fighters = ours.fighters / fire - theirs.fighters / their_fire
        signs.narrow, signs.their_narrow, signs.emp, signs.their_emp = ours.narrow, theirs.narrow, ours.emp, theirs.emp
        signs.guarded = _guarded(ours, theirs)
        signs.they_are_guarded = _guarded(theirs, ours)
        signs.numerous = edge_over(float(len(battle.friends(side))), float(len(battle.enemies(side))))
        self._read_places(battle, ours, theirs)
        signs.late = float(battle.turn) / float(battle.terms.turns)
        signs.lead = 0.0
        us, them = battle.sides[side], battle.sides[1 - side]
        if not battle.terms.on_points:
            signs.lead = (
                share_lost(battle, them) - share_lost(battle, us) if len(them.in_play) < len(them.ships) else 0.0
            )
        elif us.mission.escapes == 0.0 and them.mission.escapes == 0.0:
            signs.lead = (victory_points(battle, us) - victory_points(battle, them)) / points_fielded(battle, them)

    def _read_places(self, battle: Battle, ours: Muster, theirs: Muster) -> None:
        signs, dx, dy, distance = self.signs, self.east, self.north, self.distance
        signs.speed = min(1.5, 0.1 * length(ours.east, ours.north))
        signs.their_speed = min(1.5, 0.1 * length(theirs.east, theirs.north))
        signs.turning = min(1.5, 0.25 * ours.turning)
        signs.near = max(-1.0, 1.0 - distance / (3.0 * BAND))
        signs.under_guns = ramp((theirs.reach - distance) / BAND)
        signs.facing = ours.bow_east * dx + ours.bow_north * dy
        if ours.moves_by:
            signs.facing = max(-1.5, min(1.5, 0.1 * (ours.east * dx + ours.north * dy)))
        signs.walled = signs.cornered = signs.they_are_cornered = 0.0
        if not battle.rules.floating:
            signs.walled = 1.0
            signs.cornered = _cornered(battle, ours.x - 2.0 * BAND * dx, ours.y - 2.0 * BAND * dy)
            signs.they_are_cornered = _cornered(battle, theirs.x + 2.0 * BAND * dx, theirs.y + 2.0 * BAND * dy)

    def may_follow(self, doctrine: Doctrine) -> bool:
        """It gives battle, whatever the odds, and breaks off only to keep a lead that it might lose."""
        if doctrine is self.book.stand_fast:
            return self.joined
        if doctrine is self.book.stand_off:
            return self.best_range > 0.0
        if doctrine is self.book.bombard:
            return self.ordnance > 0.0 and self.signs.salvos > 0.15 and not self.fleeing
        if doctrine is self.book.break_off:
            return self.signs.lead > DRAW_MARGIN and self.signs.stronger < 0.3
        return doctrine is self.book.run_down or not self.fleeing

    def _choose(self) -> Doctrine:
        """Each merit is the gain expected over closing."""
        book, signs = self.book, self.signs
        if signs.untouchable > 0.6 and not signs.walled and not self.skulking:
            # Hits that cannot be answered are too rare in the fit for it to be trusted with them.
            return book.stand_off
        best, most = book.close, -1e9 if self.fleeing else 0.0
        felt = signs.feel(book.vector_hunches if self.moves_by else book.hunches)
        for place in range(i64(len(book.others))):
            doctrine = book.others[place]
            if self.may_follow(doctrine):
                merit = signs.weighed(doctrine.under(self.moves_by).signs)
                for feeling in felt:
                    merit += feeling.strength * feeling.hunch.speaks[place]
                if merit > most:
                    best, most = doctrine, merit
        return best

    def _form_up(self, battle: Battle, side: i64, theirs: Muster) -> None:
        self.mass = self.x = self.y = self.flagship = starboard = 0.0
        for ship in battle.friends(side):
            self.flagship = max(self.flagship, float(ship.blueprint.mass))
            if keeps_the_line(battle, ship):
                self.enlist(battle, ship, 1.0)
                bow, mass = HEADINGS[ship.course], float(ship.blueprint.mass)
                starboard += mass * ((theirs.x - ship.x) * bow.north - (theirs.y - ship.y) * bow.east)
        self.hand = 1.0 if starboard >= 0.0 else -1.0

    def station(self, battle: Battle, ship: Ship) -> tuple[float, float]:
        """With the rest of the line. Against plasma bolts they spread abreast, until they are at close quarters."""
        x, y = self.x / self.mass, self.y / self.mass
        if self.blasts == 0.0 or self.distance < BAND:
            return x, y
        berth = 0.0
        for friend in battle.friends(ship.side):
            abeam = (ship.x - friend.x) * self.north - (ship.y - friend.y) * self.east
            berth += 0.0 if friend is ship else 0.5 if abeam > 0.0 else -0.5
        berth *= 10.0 * self.book.tactics.under(ship.moves_by).scatter * self.blasts
        return x + berth * self.north, y - berth * self.east

    def enlist(self, battle: Battle, ship: Ship, count: float) -> None:
        """Count a ship in as drifting, or with -1 count it out."""
        x, y = battle.movement.drift(ship)
        self.add(count * float(ship.blueprint.mass), x, y)

    def add(self, mass: float, x: float, y: float) -> None:
        self.mass += mass
        self.x += mass * x
        self.y += mass * y
