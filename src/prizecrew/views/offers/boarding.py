"""Boarding, as it bears on orders: how it is done, the moves that could board, and the orders that could be boarded."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import dist
from typing import Any

from prizecrew.fullthrust.movement.edges import on_table
from prizecrew.fullthrust.odds.barrage import FACES
from prizecrew.fullthrust.odds.boarding import MAX_FACTORS, boarding_odds
from prizecrew.fullthrust.odds.matching import Matching
from prizecrew.fullthrust.odds.moves import Ending, Moves, effort, jumps
from prizecrew.fullthrust.odds.perils import perils, wrecked
from prizecrew.fullthrust.options import Options
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.ship import MOVEMENT_NAMES, Ship
from prizecrew.fullthrust.systems.boarding import attack_factors, defence_factors, overwhelms
from prizecrew.views.plot import course_plot, spot, way_words
from prizecrew.views.results import boarding_reach
from prizecrew.views.words import count, series

BEST_OFFERED = 2
MOST_NAMED = 2
# Boarding is worth a word once a move can end within this many mu of an enemy, beyond the boarding range itself.
NEARLY = 6


def how_to_board(battle: Battle) -> str:
    options = battle.rules.options
    # VM-12 holds if either of the two moves by vector.
    reaches = dict.fromkeys(_reach(options, moves_by) for moves_by in sorted({ship.moves_by for ship in battle.ships}))
    return (
        f"To board, end the move {'; or if either moves by vector, '.join(reaches)}. "
        f"After firing, each side rolls dice for the {options.boarding_factors} it has left; ships can board together."
    )


@lru_cache(maxsize=64)
def _reach(options: Options, moves_by: int) -> str:
    return boarding_reach(options.but(movement=MOVEMENT_NAMES[moves_by]))


def chance_to_take(battle: Battle, boarders: Iterable[Ship], target: Ship) -> float | None:
    """As the ships stand now. None where there are too many factors for exact odds."""
    attackers = sum(attack_factors(battle.rules, ship) for ship in boarders)
    return _captured(attackers, defence_factors(battle.rules, target))


@lru_cache(maxsize=4096)
def _captured(attackers: int, defenders: int) -> float | None:
    if overwhelms(attackers * min(FACES), defenders * max(FACES)):
        return 1.0  # Whole fleets can pool, and their long fights need not be worked out.
    return boarding_odds(attackers, defenders).captured if max(attackers, defenders) <= MAX_FACTORS else None


def _names(ships: list[Ship]) -> str:
    named = ships if len(ships) <= MOST_NAMED + 1 else ships[:MOST_NAMED]
    rest = [count(len(ships) - len(named), "other")] if named != ships else []
    return series([*(ship.name for ship in named), *rest])


def _effort(end: Ending) -> int:
    return effort(end.order)


def _promise(match: dict[str, Any]) -> float:
    """For ranking only: it takes each of the enemy's moves to be as likely as any other."""
    return float((match["chance"] or 0) * match["caught"] / match["of"])


class BoardingChances:
    """What a side's draft of its orders could lead to."""

    def __init__(self, moves: Moves, side: int, ends: dict[Ship, Ending]) -> None:
        self.battle = moves.battle
        self.moves = moves
        self.matching = Matching(moves, side, ends)
        self.drafted = {ship: ends[ship] for ship in moves.battle.friends(side)}

    @cached_property
    def _boarders(self) -> dict[Ship, list[Ship]]:
        """By enemy, the ships whose drafted orders match it."""
        boarders: dict[Ship, list[Ship]] = {}
        for ship, end in self.drafted.items():
            for held in self.matching.targets(end):
                boarders.setdefault(held.ship, []).append(ship)
        return boarders

    def match(self, ours: Ending) -> dict[str, Any] | None:
        """The best of the enemies that the move could board if they hold their course."""
        best = max((self._match(ours, held) for held in self.matching.targets(ours)), key=_promise, default=None)
        return best and best | {"pooled": self._pooled(ours.ship, self.battle.ships[best["ship"]])}

    def beyond(self, ship: Ship, offered: dict[str, Ending]) -> list[Ending]:
        """For each enemy that no move on offer could board, the easiest of the ship's other moves that could."""
        matching = self.matching
        near = [held for held in matching.held if self.moves.may_near(ship, held.at, matching.reach)]
        found = {held.ship for end in offered.values() if near for held in matching.targets(end)}
        others: dict[Ship, Ending] = {}
        for end in reversed(self.moves.choices(ship)) if len(found) < len(near) else ():
            others |= {held.ship: end for held in matching.targets(end) if held.ship not in found}
        return list(others.values())

    def _pooled(self, ship: Ship, enemy: Ship) -> dict[str, Any] | None:
        friends = [other for other in self._boarders.get(enemy, []) if other is not ship]
        chance = chance_to_take(self.battle, [ship, *friends], enemy) if friends else None
        return None if chance is None else {"with": _names(friends), "chance": chance}

    def _match(self, ours: Ending, held: Ending) -> dict[str, Any]:
        enemy = held.ship
        caught, moves = len(self.matching.caught(ours, enemy)), len(self.moves.choices(enemy))
        if moves == 1:
            when = "it cannot change course or velocity"
        elif caught == moves:
            when = "whichever move it makes"
        else:
            when = f"if it holds course; matches {caught} of its {moves} moves"
        return {
            "ship": enemy.index,
            "at": spot(*held.at),
            "chance": chance_to_take(self.battle, [ours.ship], enemy),
            "caught": caught,
            "of": moves,
            "when": when,
        }

    def threat(self, ship: Ship) -> dict[str, Any] | None:
        """Who could board it after its drafted order. The chance is that of all of them together."""
        if not (threats := self.matching.threats(self.drafted[ship])):
            return None
        boarders = sorted(threats, key=lambda enemy: -attack_factors(self.battle.rules, enemy))
        first = boarders[0]
        if jumps(ship):
            when = "only if the jump fails"
        elif len(boarders) > 1:
            when = "if they all match and board together"
        elif not first.in_play:
            when = "if it arrives close by"
        elif (moves := len(self.moves.choices(first))) == 1:
            when = "its only move matches"
        else:
            when = f"with {len(threats[first])} of its {moves} moves"
        easiest = min(threats[first], key=_effort)
        return {
            "ships": [enemy.index for enemy in boarders],
            "by": _names(boarders),
            "when": when,
            "chance": chance_to_take(self.battle, boarders, ship),
            "path": course_plot(easiest)["path"] if first.in_play else None,
        }

    def notes(self, ship: Ship, moves: dict[Ending, dict[str, Any] | None]) -> dict[str, Any]:
        """For the ship in hand, given the `match` of each move on offer."""
        ends = sorted(moves, key=_effort)
        matches = [{"order": str(end.order), **match} for end in ends if (match := moves[end])]
        best: dict[int, dict[str, Any]] = {}
        for match in sorted(matches, key=_promise, reverse=True):
            best.setdefault(match["ship"], match)
        return {
            "ship": ship.index,
            "how": how_to_board(self.battle),
            "rule": "BOARD-1",
            "best": list(best.values())[:BEST_OFFERED],
            "missed": None if matches or not ends else self._missed(ship, ends),
            "escape": self._escape(ship, ends),
        }

    def _missed(self, ship: Ship, ends: list[Ending]) -> str | None:
        """Why it cannot board the enemy that it can come closest to, if any is near."""
        near = self.battle.rules.boarding_range + NEARLY
        gaps = {held.ship: min(dist(end.at, held.at) for end in ends) for held in self.matching.held}
        enemy = min(gaps, key=gaps.__getitem__, default=None)
        if enemy is None or gaps[enemy] > near:
            return None
        if not ship.may_attack or not attack_factors(self.battle.rules, ship):
            return f"{ship.name} cannot board this turn"
        return f"No move matches {enemy.name} ({way_words(enemy)})"

    def _escape(self, ship: Ship, ends: list[Ending]) -> str | None:
        """The move most like its drafted one that stays on the table, risks no crash and cannot be boarded."""
        drafted = self.drafted[ship]
        if self.matching.is_safe(drafted):
            return None
        staying = sorted((end for end in ends if on_table(self.battle, *end.at)), key=lambda end: _change(drafted, end))
        clear = (end for end in staying if not wrecked(perils(self.moves, end, ship)))
        return next((str(end.order) for end in clear if self.matching.is_safe(end)), None)


def _change(before: Ending, after: Ending) -> float:
    if after.ship.moves_by:
        return dist(before.at, after.at)
    return abs(int(after.order.turn - before.order.turn)) + abs(after.plot.velocity - before.plot.velocity)
