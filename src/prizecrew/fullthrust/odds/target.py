"""The chance of every state that a target can be in, carried from one barrage to the next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import groupby, product
from typing import NamedTuple

import numpy as np

from prizecrew.dice.rerolling import Chances
from prizecrew.errors import IllegalError, LimitError
from prizecrew.fullthrust.odds.barrage import D6, FACES, Barrage
from prizecrew.fullthrust.odds.blows import Blow, amounts, motion_of
from prizecrew.fullthrust.odds.boxes import all_hits, stacked, trimmed
from prizecrew.fullthrust.odds.damage import OneHit, Volley
from prizecrew.fullthrust.odds.layers import Layers, boxes_of
from prizecrew.fullthrust.odds.outcome import Odds, Spread, SystemOdds
from prizecrew.fullthrust.odds.placing import Placing
from prizecrew.fullthrust.odds.questions import Questions, racks_on
from prizecrew.fullthrust.odds.terms import Terms
from prizecrew.fullthrust.state.armour import BYPASS
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import DRIVE, FIRE_CONTROL, FTL
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.systems.blasts import RACK_RADIUS
from prizecrew.fullthrust.systems.emp import capped
from prizecrew.fullthrust.systems.morale import may_strike
from prizecrew.fullthrust.systems.on_hit import KnockOut
from prizecrew.fullthrust.systems.thresholds import strikes_on

MAX_HULL = 1000
MAX_ARMOUR = 100
MAX_STATES = 20_000_000
# Multiplications, in all: a few seconds' work, and more than twenty attackers on any published ship need.
MAX_WORK = 10**10
# Different ways for hits to be waiting, times the blows that can join them.
MAX_WAITING = 1500
MOST_PILED = 64

RACK_BLAST = OneHit.of(D6, BYPASS)  # LATE-7


class Standing(NamedTuple):
    """What is known for certain in one part of the chances."""

    # Hull rows checked, and antimatter racks that have not exploded.
    rows: int
    racks: int
    # EMP-13: hits that have yet to roll.
    pooled: int
    # LATE-10: the rows lost to ships' fire, tests held, and projectors' dice, which can be rolled as late as the tests.
    rows_shot: int
    tests: int
    dice: frozenset[tuple[Volley, int]] = frozenset()

    def holding(self, tests: int, volleys: Iterable[Volley]) -> "Standing":
        dice = Counter(dict(self.dice))
        for volley in volleys:
            dice[volley._replace(dice=1)] += volley.dice
        return self._replace(tests=self.tests + tests, dice=frozenset(dice.items()))

    def all_tests(self) -> Chances:
        pools = (all_hits(die._replace(dice=dice)) for die, dice in self.dice)
        scores = (np.bincount(np.add.outer(*map(np.arange, hits.shape)).ravel(), hits.ravel()) for hits in pools)
        return trimmed(reduce(np.convolve, scores, np.eye(1, self.tests + 1, self.tests)[0]))


Part = tuple[Standing, Terms]
Piles = defaultdict[Standing, list[Terms]]


@dataclass
class Tally:
    """Of the chances whose story is over."""

    boxes: Chances
    # The systems, for a ship that is afloat and for one that is destroyed.
    systems: Chances
    struck: float
    tests: Chances

    def copy(self) -> "Tally":
        return Tally(self.boxes.copy(), self.systems.copy(), self.struck, self.tests)


class TargetChances:
    """`barrages` are all that the target is going to suffer."""

    def __init__(self, battle: Battle, target: Ship, barrages: Sequence[Barrage], placing: Placing) -> None:
        if not target.hull_left:  # In simultaneous fire a wreck stays on the table until all have fired (TURN-9).
            raise IllegalError(f"{target.name} has no hull left, so there are no odds to give")
        rules = self.rules = battle.rules
        self.target, self.to_come = target, len(barrages)
        self.may_strike = rules.strike_colours and may_strike(battle, target)
        effects = [effect for barrage in barrages for effect in barrage.effects]
        test = rules.waiting_tests if target.tests or any(effect.waits for effect in effects) else None
        assert test is None or isinstance(test, KnockOut)
        emp_attacks = 1 if rules.emp_per_turn else max(sum(len(barrage.emp_attacks) for barrage in barrages), 1)
        motion = sorted({change[0].what for change in map(motion_of, effects) if change})
        self.questions = Questions(battle, target, rules.emp_cap * emp_attacks, motion, test, placing)
        systems = self.questions.at_first()
        _check_size(target, systems.size * (1 + rules.emp_cap * rules.emp_per_turn), len(barrages))
        _check_blast(battle, target, len(barrages) > 1 or self.may_strike)

        self.boxes = boxes_of(target, once=len(barrages) == 1)
        # By the hull boxes lost to this fire.
        self.rows = [target.blueprint.rows_completed(target.damage + lost) for lost in range(target.hull_left)]
        start = Standing(self.rows[0], racks_on(target), target.emp_pooled, target.rows_lost_to_fire, target.tests)
        # Each part's grids begin where its row does. A ship that is destroyed or has struck takes no more fire.
        self.fighting = Piles(list, {start: [Terms(systems[None], np.ones((1, 1, 1)))]})
        boxes = np.zeros((target.armour + 1, target.hull_left + 1))
        self.over = Tally(boxes, np.zeros((2, *systems.shape)), 0.0, np.zeros(1))

    def suffer(self, barrage: Barrage) -> None:
        """EMP-7: the whole barrage meets the screens as they stood."""
        layers = self.boxes if isinstance(self.boxes, Layers) else None
        work = layers.work if layers else 0
        before, hurt = {standing: Terms.joined(pile) for standing, pile in self.fighting.items()}, Piles(list)
        for cover in set(self.questions.covers.tolist()):
            parts = [(standing, terms.where(self.questions.covers == cover)) for standing, terms in before.items()]
            parts = [(standing, terms.fewer(bool(layers))) for standing, terms in parts if len(terms.systems)]
            for chance, fired in barrage.ways if parts else ():
                for standing, terms in self._meet(fired, cover, [(it, terms.times(chance)) for it, terms in parts]):
                    hurt[standing].append(terms)
                    if len(hurt[standing]) > MOST_PILED:
                        hurt[standing] = [Terms.joined(hurt[standing]).fewer()]
        self.fighting = Piles(list)
        for standing, pile in hurt.items():
            self._check(standing, Terms.joined(pile).fewer(), self.fighting, self.over, by_fire=True)
        self._explode(self.fighting, self.over)
        self.to_come -= 1
        if layers:
            layers.expect((layers.work - work) * self.to_come)

    def _meet(self, barrage: Barrage, cover: int, parts: list[Part]) -> Iterator[Part]:
        """All but the threshold check. EMP-16: failures add up in any order."""
        harm, volleys = barrage.harm(cover), [each.volley(cover) for each in barrage.projectors]
        if self.questions.test and len(parts) * len(harm) > MAX_WAITING:
            raise LimitError("hits that wait can add up in too many ways for exact odds; name fewer attackers")
        at_once = self.rules.simultaneous or barrage.ordnance is not None
        scores = list(barrage.emp_scores(cover, self.rules.emp_cap))
        for (standing, terms), (blow, damage) in product(parts, harm.items()):
            standing = standing.holding(amounts(blow, "tests").get(0, 0), volleys)
            hurt = Terms(terms.systems, self.boxes.suffer(terms.boxes, damage, self._start(standing)))
            after = self._tested_first(standing, hurt, blow) if at_once and self.questions.test else [(standing, hurt)]
            for held, (systems, boxes) in after:
                for pooled, blown in self._blown(systems, held.pooled, blow, scores, at_once).items():
                    yield held._replace(pooled=pooled), Terms(blown, boxes)

    def _tested_first(self, standing: Standing, terms: Terms, blow: Blow) -> Iterator[Part]:
        """TURN-9: in simultaneous fire, tests are placed before any failure is marked, but go by the rows lost."""
        for last_row, columns in self._by_row(standing, terms):
            part = Terms(terms.systems, np.zeros_like(terms.boxes))
            part.boxes[..., columns] = terms.boxes[..., columns]
            if last_row is not None:
                shot = standing._replace(rows_shot=standing.rows_shot + last_row - standing.rows)
                part = Terms(self._tested(shot, part, self.over, amounts(blow, "lost")), part.boxes)
            yield standing._replace(tests=0, dice=frozenset()), part

    def _blown(
        self, systems: Chances, pooled: int, blow: Blow, scores: list[Chances], at_once: bool
    ) -> Mapping[int, Chances]:
        """The systems after all but the damage, by the EMP hits that are then pooled (EMP-13)."""
        pools = {pooled: self.questions.after_blow(systems, blow)}
        for attack, score in enumerate(scores):
            before, pools = pools, {}
            for scored, chance in enumerate(score, amounts(blow, "emp").get(attack, 0)):
                for pooled, systems in before.items() if chance else ():
                    hits = capped(pooled + scored, self.rules.emp_cap) - pooled
                    rolled = 0 if self.rules.emp_per_turn else hits
                    after = chance * self.questions.after_emp(systems, rolled, hits)
                    pools[pooled + hits - rolled] = pools.get(pooled + hits - rolled, 0) + after
        if at_once:
            return {0: reduce(np.add, (self.questions.after_emp(each, hits, 0) for hits, each in pools.items()))}
        return pools

    def _tested(self, standing: Standing, terms: Terms, tally: Tally, doomed: Mapping[int, int]) -> Chances:
        tests = standing.all_tests()
        tally.tests = stacked([tally.tests, tests * (self._weights(terms) @ terms.boxes.sum(axis=(1, 2)))]).sum(axis=0)
        return self.questions.after_tests(terms.systems, tests, standing.rows_shot, doomed)

    def _start(self, standing: Standing) -> int:
        return self.rows.index(standing.rows)

    def _by_row(self, standing: Standing, terms: Terms) -> Iterator[tuple[int | None, slice]]:
        """The columns for each number of rows complete, with None for a kill."""
        start, low = self._start(standing), 0
        for last_row, run in groupby([*self.rows, None][start : start + terms.boxes.shape[-1]]):
            yield last_row, slice(low, low := low + len(list(run)))

    def _check(self, standing: Standing, terms: Terms, piles: Piles, tally: Tally, by_fire: bool) -> None:
        """THR-2: the check depends on the rows complete before the damage and after it. HULL-2: a kill has none."""
        for last_row, columns in self._by_row(standing, terms):
            systems, boxes = terms.systems, terms.boxes[..., columns]
            if last_row is None:
                self._count(tally, Terms(systems, boxes), self.boxes.hull)
                continue
            rows = last_row - standing.rows
            shot = rows if by_fire and self.questions.test else 0
            after = standing._replace(rows=last_row, rows_shot=standing.rows_shot + shot)
            if rows:
                systems = self.questions.after_check(systems, rows, last_row)
            if rows and self.may_strike:  # MOR-1
                strikes = sum(face >= strikes_on(self.rules, rows, last_row) for face in FACES) / len(FACES)
                tally.struck += self._count(tally, Terms(systems, strikes * boxes), self._start(after))
                boxes = (1 - strikes) * boxes
            piles[after].append(Terms(systems, boxes))

    def _explode(self, piles: Piles, tally: Tally) -> None:
        """LATE-7: each rack that has been knocked out is an attack of its own, whose check may set off more."""
        for racks in range(self.questions.racks[-1], 0, -1):
            for standing in [each for each in piles if each.racks == racks]:
                terms = Terms.joined(piles.pop(standing))
                if len((safe := terms.where(self.questions.racks == racks)).systems):
                    piles[standing].append(safe)
                if len((terms := terms.where(self.questions.racks < racks).fewer()).systems):
                    hurt = Terms(terms.systems, self.boxes.suffer(terms.boxes, RACK_BLAST, self._start(standing)))
                    self._check(standing._replace(racks=racks - 1), hurt, piles, tally, by_fire=False)

    def _weights(self, terms: Terms) -> Chances:
        """Any one question's chances add up to the whole; these are the EMP count's."""
        weights: Chances = terms.systems[..., : self.questions.counts].sum(axis=(1, 2))
        return weights

    def _count(self, tally: Tally, terms: Terms, start: int) -> float:
        boxes, systems = (each.reshape(len(each), -1) for each in (terms.boxes, terms.systems))
        grid = self.boxes.by_total((self._weights(terms) @ boxes).reshape(terms.boxes.shape[1:]))
        tally.boxes[: len(grid), start : start + grid.shape[1]] += grid
        tally.systems[int(start == self.boxes.hull)] += (boxes.sum(axis=1) @ systems).reshape(terms.systems.shape[1:])
        return float(grid.sum())

    def odds(self) -> Odds:
        """How things stand if nobody else fires, so that whatever waits is now rolled (LATE-10, EMP-13)."""
        tally, piles = self.over.copy(), Piles(list)
        for standing, pile in self.fighting.items():
            pile[:] = [terms := Terms.joined(pile)]
            systems = self._tested(standing, terms, tally, {}) if standing.tests or standing.dice else terms.systems
            done = Standing(standing.rows, standing.racks, 0, 0, 0)
            piles[done].append(Terms(self.questions.after_emp(systems, standing.pooled, 0), terms.boxes))
        self._explode(piles, tally)
        for standing, pile in piles.items():
            for terms in pile:
                self._count(tally, terms, self._start(standing))
        return self._report(tally)

    def _report(self, tally: Tally) -> Odds:
        questions, afloat = self.questions, tally.systems[0]
        hull, armour = tally.boxes.sum(axis=0), tally.boxes[:, :-1].sum(axis=1)
        armour[-1] += hull[-1]
        left = questions.left(afloat)
        by_role = {group.mount.role: spread for group, spread in left.items()}

        def none(role: int) -> float:
            return float(by_role[role][0] if role in by_role else hull[:-1].sum())

        two_steps = any(group.mount.steps > 1 and group.working for group in questions.groups)
        rows, checks = np.array(self.rows), range(1, len(self.target.blueprint.row_ends))
        return Odds(
            emp_hits=_spread(tally.systems[..., : questions.counts].sum(axis=(0, 1))),
            hull_lost=_spread(hull),
            armour_lost=_spread(armour),
            thresholds=tuple(float(hull[rows.searchsorted(n) :].sum()) if n > rows[0] else 0.0 for n in checks),
            threshold_check=float(hull[:-1][rows > rows[0]].sum()),
            struck=tally.struck,
            no_fire_control=none(FIRE_CONTROL),
            no_screen=questions.unscreened(afloat),
            no_ftl=none(FTL),
            half_thrust=float(by_role[DRIVE][1]) if two_steps else 0.0,
            no_thrust=none(DRIVE),
            crippled=questions.crippled(afloat),
            systems={each.name: SystemOdds(each.label, each.working, _spread(left[each])) for each in questions.groups},
            motion={name: _spread(afloat[:, place].sum(axis=0)) for name, place in questions.motion.items()},
            tests=(max(1 - float(tally.tests[1:].sum()), 0), *_spread(tally.tests[1:])),
        )


def _check_size(target: Ship, grids: int, barrages: int) -> None:
    cells = (target.armour + 1) * (target.hull_left + 1)
    if target.hull_left > MAX_HULL or target.armour > MAX_ARMOUR or grids * cells > MAX_STATES:
        raise LimitError(f"{target.name} is too large for exact odds; measure it with `playtest`")
    # The first barrage starts from one cell of each grid; a later one takes every cell to every other.
    if barrages > (most := 1 + MAX_WORK // (grids * cells * cells)):
        raise LimitError(
            f"{target.name} is too large for exact odds of {barrages} attackers in turn; the most is {most}"
        )


def _check_blast(battle: Battle, target: Ship, others_matter: bool) -> None:
    """Only the target's state is followed, so an exploding rack must hurt no ship that could then affect it."""
    for ship in battle.ships if racks_on(target) else ():
        near = ship is not target and ship.in_play and battle.reach.beside(target, ship, RACK_RADIUS)
        if near and (others_matter or racks_on(ship)):
            raise LimitError(
                f"{target.name}'s antimatter missiles could explode on {ship.name}, within {RACK_RADIUS:g} mu, and so "
                "change what happens next (LATE-7); exact odds need it further off"
            )


def _spread(chances: Chances) -> Spread:
    return tuple(np.minimum(chances, 1).tolist())
