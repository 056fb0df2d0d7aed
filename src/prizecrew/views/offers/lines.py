"""Towing and docking, as they bear on orders: the moves that would match, and what a drafted order would come to."""

from functools import cached_property
from math import dist
from typing import Any

from prizecrew.fullthrust.movement.orders import order_fault
from prizecrew.fullthrust.odds.moves import Ending, Moves, effort, spread_of_moves
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.log import Log
from prizecrew.fullthrust.state.movement import DOCKING_RANGE
from prizecrew.fullthrust.state.order import DOCK, DOCK_INSIDE, LET_GO, LINE_WORDS, NO_LINES, TOW, Order
from prizecrew.fullthrust.state.ship import LOOSE, RIGGING, Ship
from prizecrew.fullthrust.systems.lines import partner, partners, tied_to, turns_to_rig
from prizecrew.views.offers.choice import changed
from prizecrew.views.plot import spot, way_words
from prizecrew.views.words import capital

# A vector has to be matched to within 1 mu, so an enemy's coarse spread of moves would not do.
FINE = 0.25
MOST_MARKED = 6
MOST_OFFERED = 3
# How near a partner must be for a word on how to reach it.
NEARLY = {NO_LINES: 24, TOW: 24, DOCK: 9, DOCK_INSIDE: 9}
VERBS = {NO_LINES: "keep in step with", TOW: "tow", DOCK: "dock with", DOCK_INSIDE: "dock inside"}


def _worth_offering(ship: Ship, other: Ship, lines: int) -> bool:
    """Any friend in the line of battle could be towed or docked with, and that can still be typed."""
    if lines == TOW:
        return not (other.in_play and other.drive) or bool(ship.blueprint.tug and ship.ftl and not other.ftl)
    return lines == DOCK_INSIDE or other.blueprint.station


class Lines:
    """`ends` are a side's drafted orders, with all else holding its course."""

    def __init__(self, moves: Moves, ends: dict[Ship, Ending]) -> None:
        self.battle = moves.battle
        self.moves = moves
        self.ends = ends

    @cached_property
    def _table(self) -> Battle:
        table = self.battle.with_captains(Captain(), Captain(), Log())
        for ship, end in self.ends.items():
            end.put(table.ships[ship.index])
        return table

    def _rigged(self, ship: Ship) -> list[Ship]:
        return [other for other in tied_to(self.battle, ship) if other.tie == RIGGING] if self.battle.tied else []

    def _reached(self, end: Ending, lines: int) -> Ship | None:
        """Whom it would make fast to; or with no `lines`, the tow that it is rigging, if it stays in step."""
        table = self._table
        ship = end.put(table.ships[end.ship.index])
        if lines:
            found = partner(table, ship, lines)
        else:
            loads = (table.ships[each.index] for each in self._rigged(ship))
            found = next((load for load in loads if table.reach.in_step(table, ship, load)), None)
        self.ends[end.ship].put(ship)
        return found and self.battle.ships[found.index]

    def warnings(self, ship: Ship, slipped: Battle) -> list[str]:
        """`slipped` is the table once the drafted orders have let go of whatever they do."""
        end, said = self.ends[ship], []
        lines = end.order.lines
        if rigged := self._rigged(ship):
            if slipped.ships[rigged[0].index].tie == RIGGING and not self._reached(end, NO_LINES):
                said.append(f"falls out of step with {rigged[0].name}, and must rig the tow again")
        elif NO_LINES < lines < LET_GO and not self._reached(end, lines):
            said.append(f"matches nothing to {VERBS[lines]}")
        fast = tied_to(self.battle, ship) if self.battle.tied else []
        return said + [f"leaves {each.name} behind" for each in fast if slipped.ships[each.index].tie == LOOSE]

    def _wanted(self, ship: Ship, order: Order) -> list[tuple[int, Ship]]:
        if rigged := self._rigged(ship):
            return [] if order.lines == LET_GO else [(NO_LINES, load) for load in rigged]
        wanted = [
            (lines, other)
            for lines in (TOW, DOCK, DOCK_INSIDE)
            if not order_fault(self.battle, ship, Order(lines=lines))
            for other in partners(self.battle, ship, lines)
            if lines == order.lines or _worth_offering(ship, other, lines)
        ]
        return sorted(wanted, key=lambda each: ship.range_to(each[1]))

    def _matches(self, ship: Ship, lines: int, other: Ship) -> list[Ending]:
        """The drafted move first if it is one, and then the easiest."""
        battle, moves, there, drafted = self.battle, self.moves, self.ends[other].at, self.ends[ship].order
        if not moves.may_near(ship, there, DOCKING_RANGE):
            return []
        ends = [self.ends[ship], *(moves.ending(ship, order) for order in spread_of_moves(battle, ship, FINE))]
        near = [end for end in ends if dist(end.at, there) < DOCKING_RANGE + 1]
        near.sort(key=lambda end: (end.order is not drafted, effort(end.order)))
        orders = (
            changed(end.order, lines=lines, shroud=drafted.shroud) for end in near if self._reached(end, lines) is other
        )
        return [moves.ending(ship, order) for order in dict.fromkeys(orders) if not order_fault(battle, ship, order)]

    def notes(self, ship: Ship) -> tuple[dict[str, Any] | None, list[Ending]]:
        """For the ship in hand: what to say, and the moves to mark."""
        wanted = self._wanted(ship, self.ends[ship].order)
        found = [(*each, matches) for each in wanted if (matches := self._matches(ship, *each))][:MOST_OFFERED]
        if not wanted or not (found or ship.range_to(wanted[0][1]) <= NEARLY[wanted[0][0]]):
            return None, []
        lines, other = found[0][:2] if found else wanted[0]
        docks, end = lines in (DOCK, DOCK_INSIDE), self.ends[other]
        closely = "its course and velocity" if end.plot.velocity else "velocity 0"
        closely = "a vector within 1 mu of its own" if ship.moves_by or other.moves_by else closely
        going = way_words(other, end.plot) if end.plot.velocity else "halted"
        return {
            "best": [self._offer(ship, *each[:2], each[2][0]) for each in found],
            # Otherwise they would be in the way, near every station and every disabled enemy.
            "foremost": bool(found) and not docks and not (other.in_play and other.side != ship.side),
            "title": "How to dock" if docks else "How to tow",
            "missed": None if found else f"No move matches {other.name} ({going})",
            "rule": "DOCK-1" if docks else "TOW-1",
            "how": f"End the move within {DOCKING_RANGE:g} mu of it with {closely}, and add "
            f'"{LINE_WORDS[lines or TOW]}" to the order.{"" if docks else " Stay in step until the tow is rigged."}',
            "at": spot(*end.at),
            "range": DOCKING_RANGE,
        }, [end for _, _, matches in found for end in matches[:MOST_MARKED]]

    def _offer(self, ship: Ship, lines: int, other: Ship, end: Ending) -> dict[str, Any]:
        turn, pair = self.battle.turn, ship.copy()
        pair.load += other.blueprint.mass
        pair.take_stock()
        hauls = f"the pair will have thrust {pair.thrust}"
        then = {
            TOW: f"ready at the end of turn {turn + turns_to_rig(ship)}; {hauls}",
            DOCK: "from next turn it has the better screens of the two, and fires only in defence",
            DOCK_INSIDE: "from next turn it cannot be fired on",
        }.get(lines, hauls)
        return {"order": str(end.order), "words": capital(f"{VERBS[lines]} {other.name}"), "then": then}
