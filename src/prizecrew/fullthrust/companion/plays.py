"""Each action played by the engine's own rules.

There is no map. Who is in reach is the players' word, and a ship's targets are laid out as they were measured.
"""

from collections.abc import Sequence
from itertools import compress

from prizecrew.errors import IllegalError
from prizecrew.fullthrust.companion import actions, lines, ordnance, terrain
from prizecrew.fullthrust.companion.actions import enemy_of, find, in_play, in_the_open
from prizecrew.fullthrust.companion.players import Players
from prizecrew.fullthrust.companion.turns import next_turn
from prizecrew.fullthrust.companion.word import PlayersWord
from prizecrew.fullthrust.movement.edges import leave_table
from prizecrew.fullthrust.movement.orders import order_fault
from prizecrew.fullthrust.referee import place, take_aim, why_none
from prizecrew.fullthrust.state.armour import ARMOUR_MODES
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.craft import Flight
from prizecrew.fullthrust.state.order import NO_LINES, STRAIGHT_ON, Order
from prizecrew.fullthrust.state.ship import DUE_TO_JUMP, WARMING_UP, Ship
from prizecrew.fullthrust.systems.boarding import board, may_send_boarders
from prizecrew.fullthrust.systems.damage import inflict
from prizecrew.fullthrust.systems.flight import fly, ready_to_launch, take_off
from prizecrew.fullthrust.systems.ftl import finish_jumps, jump_out, run_up_to_jump
from prizecrew.fullthrust.systems.lines import check_rigging, slip_lines
from prizecrew.fullthrust.systems.thresholds import end_attack
from prizecrew.fullthrust.turn.fire import end_fire, open_fire
from prizecrew.fullthrust.turn.phases import end_of_turn, raise_shroud, roll_initiative


def _clear_table(battle: Battle) -> None:
    """Places mean nothing outside one ship's fire."""
    for ship in battle.ships:
        ship.x = ship.y = 0.0


def measure(battle: Battle, fire: actions.Fire) -> Ship:
    """Lay out a ship's targets as they were measured."""
    ship = in_play(battle, fire.ship)
    if ship.has_fired:
        raise IllegalError(f"{ship.name} has already fired this turn (TURN-3)")
    _clear_table(battle)
    ship.accelerated = int(fire.thrusting)
    targets = [enemy_of(battle, ship, shot.target) for shot in fire.shots]
    if len({target.index for target in targets}) < len(targets):
        raise IllegalError("all that a ship fires at one target is one attack: name each target once (TURN-5)")
    battle.reach = PlayersWord(battle, [ship], compress(targets, (shot.dust for shot in fire.shots)))
    for shot, target in zip(fire.shots, targets, strict=True):
        place(ship, target, shot.range, shot.arc)
    return ship


def aim(battle: Battle, fire: actions.Fire) -> Ship:
    """Weapons that are named are aimed first, and each other shot takes what is left."""
    ship = measure(battle, fire)
    for shot in sorted(fire.shots, key=lambda shot: shot.weapons is None):
        target = find("ship", shot.target, battle.ships)
        if shot.weapons == ():
            raise IllegalError(f"no weapon is chosen to fire at {target.name}")
        for weapon in ship.weapons:
            if weapon.mount.emp:  # EMP-12: fire controls are spare only once every target has one.
                weapon.pick = 0
        take_aim(battle, ship, target, shot.weapons, shot.needle)
        if all(weapon.target != target.index for weapon in ship.weapons):
            raise IllegalError(f"nothing of {ship.name}'s can fire at {target.name}: {why_none(battle, ship, target)}")
    return ship


def shroud_fault(battle: Battle, ship: Ship) -> str:
    """The players may give the order late in the turn, as long as nothing has gone against it."""
    if ship.shrouded:
        return "it is already up"
    if fault := order_fault(battle, ship, Order(shroud=True)):
        return fault
    return "it has fired this turn (PH-7)" if any(each.fired_in_turn == battle.turn for each in ship.systems) else ""


class Umpire:
    """One method for each action, named for it. It returns what the engine's events leave unsaid, if anything."""

    def __init__(self, battle: Battle, players: Players, earlier: Sequence[actions.Action]) -> None:
        """`earlier` are this turn's actions so far."""
        self.battle = battle
        self.players = players
        battle.reach = PlayersWord(battle, battle.ships)
        self.earlier = earlier

    def initiative(self, action: actions.Action) -> None:
        roll_initiative(self.battle)

    def fire(self, action: actions.Fire) -> str | None:
        ship = aim(self.battle, action)
        ship.has_fired = True
        open_fire(self.battle, ship)
        _clear_table(self.battle)
        return None if action.shots else f"{ship.name} holds its fire."

    def end_fire(self, action: actions.Action) -> str | None:
        end_fire(self.battle)
        return "All ships have fired."

    def strike(self, action: actions.Strike) -> None:
        battle = self.battle
        if self._struck():
            raise IllegalError("a turn's salvos and fighters all attack together (TURN-6): undo to add to them")
        under_way = battle.salvos or any(group.foes for group in battle.groups)
        if not (action.salvos or action.missiles or action.fighters or under_way):
            raise IllegalError("name at least one salvo or fighter attack")
        ordnance.strike(battle, self.players, action)

    def _struck(self) -> bool:
        return any(isinstance(action, actions.Strike) for action in self.earlier)

    def shroud(self, action: actions.Shroud) -> None:
        battle = self.battle
        if not action.ships:
            raise IllegalError("name at least one ship to raise its shroud")
        for ship in (in_play(battle, who) for who in action.ships):
            if fault := shroud_fault(battle, ship):
                raise IllegalError(f"{ship.name} cannot raise a shroud: {fault}")
            raise_shroud(battle, ship)

    def fly(self, action: actions.Fly) -> str | None:
        battle, group = self.battle, find("fighter group", action.group, self.battle.groups)
        orders = [STRAIGHT_ON] * len(battle.ships)
        if action.move == "launch" and not ready_to_launch(battle, group):
            raise IllegalError(f"{group.name} is not aboard and ready to launch (FTR-4)")
        if action.move != "launch" and not (group.foes if action.move == "break off" else group.flying):
            raise IllegalError(f"{group.name} is not {'in a dogfight' if group.flying else 'flying'}")
        if action.move != "break off":
            order = Order(launch=1 << group.number) if action.move == "launch" else Order(recover=True)
            orders[group.ship] = self._obeyed(in_play(battle, group.ship), order)
        if action.move == "launch":
            take_off(battle, group)
        fly(battle, group, Flight(0.0, 0.0, land=action.move == "land"), orders)
        return f"{group.name} breaks off." if action.move == "break off" else None

    def _obeyed(self, ship: Ship, order: Order) -> Order:
        if fault := order_fault(self.battle, ship, order):
            raise IllegalError(f"{ship.name} cannot do that: {fault}")
        return order

    def board(self, action: actions.Board) -> str | None:
        """All is checked before any die is asked for, since fire that is still owed its results comes first."""
        battle = self.battle
        boarders = list({ship.index: ship for ship in (in_the_open(battle, who) for who in action.boarders)}.values())
        if not boarders:
            raise IllegalError("name at least one ship to send boarders")
        tried = self.boarded()
        for ship in boarders:
            target = enemy_of(battle, ship, action.target)
            if ship.index in tried:
                raise IllegalError(f"{ship.name} has made its one attempt this turn (BOARD-5)")
            if not may_send_boarders(battle.rules, ship):
                raise IllegalError(f"{ship.name} needs boarding factors, control and an idle FTL drive (BOARD-5)")
        self.end_fire(action)
        able = [ship for ship in boarders if ship.in_play and may_send_boarders(battle.rules, ship)]
        if able and target.in_play:
            board(battle, able, target)
            return None
        return f"The results of this turn's fire leave nobody to board {target.name}."

    def boarded(self) -> set[int]:
        """The ships that have sent boarders this turn."""
        attempts = (action for action in self.earlier if isinstance(action, actions.Board))
        return {find("ship", who, self.battle.ships).index for action in attempts for who in action.boarders}

    def terrain(self, action: actions.Passage) -> str:
        return terrain.cross(self.battle, action, self.earlier)

    def lines(self, action: actions.Lines) -> str | None:
        return lines.declare(self.battle, action, self.earlier)

    def warm_up(self, action: actions.ShipAction) -> str:
        ship = in_play(self.battle, action.ship)
        given = lines.ordered(self.battle, ship, self.earlier)
        order = self._obeyed(ship, Order(ftl=True, lines=given if given in lines.MAKING_FAST else NO_LINES))
        if ship.has_fired:
            raise IllegalError(f"{ship.name} has fired this turn, so it cannot be warming up its FTL drive (FTL-1)")
        ship.jumping = WARMING_UP
        slip_lines(self.battle, ship, order)
        return f"{ship.name} warms up its FTL drive, to jump next turn."

    def jump(self, action: actions.Jump) -> None:
        battle, ship = self.battle, in_play(self.battle, action.ship)
        if ship.jumping != DUE_TO_JUMP:
            raise IllegalError(f"{ship.name} can jump only in the turn after it warms up its FTL drive (FTL-1)")
        if any(
            isinstance(each, actions.Jump) and find("ship", each.ship, battle.ships) is ship for each in self.earlier
        ):
            raise IllegalError(f"{ship.name} has tried to jump this turn, and must start again (FTL-2)")
        battle.reach = PlayersWord(battle, (in_play(battle, who) for who in action.near))
        run_up_to_jump(battle, [ship])
        jump_out(battle)
        finish_jumps(battle)

    def leave(self, action: actions.ShipAction) -> None:
        if self.battle.rules.floating:
            raise IllegalError("a floating table has no edge to leave by (MOVE-12)")
        ship = in_play(self.battle, action.ship)
        if ship.follows:
            leader = self.battle.ships[ship.tied_to].name
            raise IllegalError(f"{ship.name} is made fast to {leader}, and leaves only if that does (TOW-2, DOCK-1)")
        leave_table(self.battle, ship)

    def damage(self, action: actions.Damage) -> str:
        battle, ship = self.battle, in_play(self.battle, action.ship)
        inflict(battle, ship, action.points, ARMOUR_MODES.index(action.armour))
        end_attack(battle, ship, "the umpire's ruling")
        return f"The umpire deals {ship.name} {action.points} DP."

    def end_turn(self, action: actions.Action) -> None:
        """Phase 10, after whatever of the earlier phases is still owed."""
        battle = self.battle
        check_rigging(battle)
        if not self._struck():
            # FTR-6, FTR-8, MTM-1: dogfights go on and cost endurance, and missiles use up a turn.
            ordnance.strike(battle, self.players, actions.Strike())
        self.end_fire(action)
        end_of_turn(battle)
        if not battle.over:
            next_turn(battle)
