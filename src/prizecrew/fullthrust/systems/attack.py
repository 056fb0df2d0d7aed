"""One attack: everything that one ship fires at one target (TURN-5, TURN-10).

Compiled by mypyc.
"""

from typing import final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.designs.arcs import ARCS
from prizecrew.fullthrust.state.armour import ARMOUR_MODES
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import Mount
from prizecrew.fullthrust.state.effect import Effect, screen_level
from prizecrew.fullthrust.state.events import Attacked, Fired, LockedOn, Rolled
from prizecrew.fullthrust.state.geometry import arc_of
from prizecrew.fullthrust.state.ship import RIGGING, Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.systems.damage import inflict
from prizecrew.fullthrust.systems.emp import emp_attack_of, fire_batteries
from prizecrew.fullthrust.systems.lines import rigging_cut
from prizecrew.fullthrust.systems.shelter import LOCKS_ON, cover_of, in_dust, met_by


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Attack:
    """What an effect is applied to, and what a weapon's own `fire` is given."""

    def __init__(self, battle: Battle, ship: Ship, target: Ship) -> None:
        self.battle: Battle = battle
        self.ship = ship
        self.target = target
        self.range = ship.range_to(target)
        self.cover = cover_of(battle, target)
        self.dust = battle.reach.in_dust(battle, ship, target)
        self.screen = screen_level(in_dust(self.cover) if self.dust else self.cover)
        # The weapon now firing, and its pick (see `System.aim`).
        self.mount: Mount = ship.systems[0].mount
        self.pick: i64 = 0
        # Against layered armour, what each wave of its re-rolls scored.
        self.waves: list[int] | None = None

    @property
    def picked(self) -> System:
        return self.target.systems[self.pick]

    @property
    def name(self) -> str:
        """Of the weapon now firing, as its dice are asked for."""
        return self.mount.dice_name

    @property
    def rule(self) -> str:
        return self.mount.slot.kind.listing.rule or "house rule"

    def roll(self, what: str) -> i64:
        """One D6, rolled or typed like any other."""
        face = self.battle.dice.one("the {detail} die against {name}", self.target.name, what)
        if self.battle.heard:
            self.battle.tell(Rolled(self.ship.index, "house rule", what, face, ""))
        return face

    def hit(self, damage: i64, armour: str = "normal") -> None:
        """One hit, meeting armour in one of the modes of ARM-2."""
        inflict(self.battle, self.target, max(damage, i64(0)), ARMOUR_MODES.index(armour))

    def effect_of(self, weapon: System) -> Effect:
        return weapon.mount.table.effect(self.range, met_by(weapon.mount, self.cover, self.dust))

    def discharge(self, first: System, effect: Effect) -> i64:
        """Mark a weapon as fired, with the others that roll together with it, and give the dice that they roll."""
        battle, mount, pick = self.battle, first.mount, first.pick
        self.mount, self.pick = mount, pick
        labels = [each.mount.label for each in self.ship.weapons if each.rolls_with(first)] if battle.heard else None
        dice = effect.dice
        if mount.pooled:
            for other in self.ship.weapons:
                if other is not first and other.rolls_with(first):
                    dice += self.effect_of(other).dice
                    other.use(battle.turn)
        first.use(battle.turn)
        if mount.one_shot:
            self.ship.take_stock()
        # TURN-3: shots at a target that has died are wasted.
        if self.target.hull_left == 0:
            return 0
        if labels is not None and dice:
            battle.tell(Fired(self.ship.index, mount.kind, tuple(labels), dice, mount.emp, effect.worth, effect.house))
        return dice


def resolve_attack(battle: Battle, ship: Ship, target: Ship) -> None:
    """Fire every weapon aimed at the target. `ship.weapons` is already in the order of TURN-10."""
    attack = Attack(battle, ship, target)
    if attack.dust and target.hull_left and not _locks_on(battle, ship, target):
        return
    target.plating.brace()
    damage = target.damage
    if battle.heard and target.hull_left:
        arc = arc_of(ship.facing, target.x - ship.x, target.y - ship.y, attack.range)
        battle.tell(Attacked(ship.index, target.index, attack.range, ARCS[arc], attack.screen, attack.dust))
    for weapon in ship.weapons:
        if weapon.target != target.index:
            continue
        if weapon.mount.shorts:
            fire_batteries(attack, emp_attack_of(weapon))
            continue
        effect = attack.effect_of(weapon)
        dice = attack.discharge(weapon, effect)
        if dice:
            effect.apply(attack, dice)
    if ship.tie == RIGGING and ship.tied_to == target.index and target.damage > damage:
        rigging_cut(battle, ship)


def _locks_on(battle: Battle, ship: Ship, target: Ship) -> bool:
    """TER-8: without a lock the weapons have lost their turn, but one-shot weapons are not spent."""
    face = battle.dice.one("the die for {name} to lock on to {detail} through the dust", ship.name, target.name)
    if battle.heard:
        battle.tell(LockedOn(ship.index, target.index, face, face >= LOCKS_ON))
    for weapon in ship.weapons:
        if face < LOCKS_ON and weapon.target == target.index:
            weapon.fired_in_turn = battle.turn
            weapon.hold_fire()
    return face >= LOCKS_ON
