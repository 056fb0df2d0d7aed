"""Docking and towing (DOCK-1, TOW-1, TOW-2). It is the players' word that two ships have matched."""

from collections.abc import Sequence

from prizecrew.errors import IllegalError, whole
from prizecrew.fullthrust.companion import actions
from prizecrew.fullthrust.companion.actions import find, in_play
from prizecrew.fullthrust.companion.word import PlayersWord
from prizecrew.fullthrust.movement.orders import order_fault
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.losses import untie
from prizecrew.fullthrust.state.order import CAST_OFF, DOCK, DOCK_INSIDE, LINE_WORDS, NO_LINES, TOW, Order
from prizecrew.fullthrust.state.ship import DOCKED, ENTERING, INSIDE, LOOSE, RIGGING, TIE_NAMES, TOWED, Ship
from prizecrew.fullthrust.systems.lines import make_fast, partners, room_inside, slip_lines, tie, tied_to, turns_to_rig

# A host's word that it has used its drive.
UNDER_WAY = "get under way"
MAKING_FAST = (TOW, DOCK, DOCK_INSIDE)


def ordered(battle: Battle, ship: Ship, earlier: Sequence[actions.Action]) -> int:
    """What its order says about lines, by this turn's actions so far."""
    orders = [each for each in earlier if isinstance(each, actions.Lines) and each.order != UNDER_WAY]
    own = (LINE_WORDS.index(each.order) for each in orders if find("ship", each.ship, battle.ships) is ship)
    return next(own, NO_LINES)


def fault(battle: Battle, ship: Ship, order: str) -> str:
    """Why it cannot give the order, whichever ship it means."""
    guests = [each.tie for each in tied_to(battle, ship)]
    if order == UNDER_WAY:
        if DOCKED not in guests:
            return "no ship is docked outside it (DOCK-1)"
        return "" if ship.steers else "a station writes no movement orders (BASE-2)"
    if ship.casting_off:
        return "it is already casting off (DOCK-1)"
    if LINE_WORDS.index(order) == TOW and RIGGING in guests:
        return "it rigs one tow at a time (TOW-1)"
    return order_fault(battle, ship, Order(lines=LINE_WORDS.index(order)))


def declare(battle: Battle, action: actions.Lines, earlier: Sequence[actions.Action]) -> str | None:
    ship = in_play(battle, action.ship)
    lines = NO_LINES if action.order == UNDER_WAY else LINE_WORDS.index(action.order)
    if (action.other is None) == (lines in MAKING_FAST):
        raise IllegalError(f"to {action.order}, name {'the' if action.other is None else 'no'} other ship")
    if lines and (given := ordered(battle, ship, earlier)):
        raise IllegalError(f"{ship.name}'s order for this turn was to {LINE_WORDS[given]}: undo to change it")
    if why := fault(battle, ship, action.order):
        raise IllegalError(f"{ship.name} cannot {action.order}: {why}")
    if action.other is None:
        slip_lines(battle, ship, Order(lines=lines) if lines else Order(accelerate=1))
        return f"{ship.name} spends the turn casting off." if lines == CAST_OFF else None
    other = find("ship", action.other, battle.ships)
    _check_partner(battle, ship, other, lines)
    battle.reach = PlayersWord(battle, [other])
    make_fast(battle, ship, lines)
    return None


def _check_partner(battle: Battle, ship: Ship, other: Ship, lines: int) -> None:
    if other in partners(battle, ship, lines):
        return
    free = "Neither can be jumping, or have lines in the way"
    if lines == TOW:
        whom = "a friend, a prize, a hulk or an enemy with no thrust, but no station"
        raise IllegalError(f"{ship.name} cannot tow {other.name}: it takes {whom}. {free} (TOW-1, BASE-2)")
    if lines == DOCK:
        raise IllegalError(f"{ship.name} cannot dock with {other.name}: it takes a friend or a prize. {free} (DOCK-1)")
    room = f"room in its bays for {ship.blueprint.mass} mass, and there is {max(room_inside(battle, other), 0)}"
    raise IllegalError(f"{ship.name} cannot dock inside {other.name}: it takes a friend with {room}. {free} (DOCK-2)")


def turns_of_rigging(battle: Battle, ship: Ship) -> int | None:
    """The whole turns that are left after this one, if a tow is being rigged on it."""
    if ship.tie != RIGGING:
        return None
    return max(ship.tied_in_turn + turns_to_rig(battle.ships[ship.tied_to]) - battle.turn, 0)


def line_marks(battle: Battle, ship: Ship) -> dict[str, str | int | None]:
    """In the terms of `CorrectShip`."""
    return {
        "lines": TIE_NAMES[ship.tie],
        "made_fast_to": None if ship.tie == LOOSE else battle.ships[ship.tied_to].name,
        "turns_of_rigging": turns_of_rigging(battle, ship),
        "casting_off": ship.casting_off if ship.tie >= DOCKED else None,
    }


def correct_lines(battle: Battle, ship: Ship, action: actions.CorrectShip) -> None:
    """The umpire needs no match and no time, but cannot join ships that the rules would not."""
    how = ship.tie if action.lines is None else TIE_NAMES.index(action.lines)
    if action.made_fast_to == "" and action.lines is None:
        how = LOOSE
    other = battle.ships[ship.tied_to] if ship.tie != LOOSE and how != LOOSE else None
    if action.made_fast_to is not None and action.made_fast_to != "":
        other = find("ship", action.made_fast_to, battle.ships)
    if (how == LOOSE) != (other is None):
        raise IllegalError(f"say both how {ship.name} is made fast, and to which ship")
    if how != ship.tie or (other and other.index != ship.tied_to):
        cut_loose(battle, ship)
        if other:
            _join(battle, ship, other, how)
    if action.turns_of_rigging is not None and other and how == RIGGING:
        turns = turns_to_rig(other)
        left = whole("the turns of rigging left", action.turns_of_rigging, max(turns - battle.turn, 0), turns)
        ship.tied_in_turn = battle.turn + left - turns
    if action.casting_off is not None and how >= DOCKED:
        ship.casting_off = action.casting_off


def cut_loose(battle: Battle, ship: Ship) -> None:
    ship.taken_away = False
    if ship.tie != LOOSE:
        untie(battle, ship, "")


def _join(battle: Battle, ship: Ship, other: Ship, how: int) -> None:
    if how in (RIGGING, TOWED):
        if why := fault(battle, in_play(battle, other.index), LINE_WORDS[TOW]):
            raise IllegalError(f"{other.name} cannot tow: {why}")
        _check_partner(battle, other, ship, TOW)
    else:
        if not in_play(battle, ship.index).steers:
            raise IllegalError(f"{ship.name} is a station, which cannot dock (BASE-2)")
        _check_partner(battle, ship, other, DOCK_INSIDE if how in (ENTERING, INSIDE) else DOCK)
    tie(battle, ship, other, how)
