"""One attack: everything that one ship fires at one target (TURN-5, TURN-10).

Compiled by mypyc.
"""

from typing import final

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.designs.arcs import ARCS
from prizecrew.fullthrust.designs.kinds import BeamFire
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.events import Attacked, Fired, Rolled
from prizecrew.fullthrust.state.geometry import arc_of
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.systems.damage import ARMOUR_MODES, offered_to_armour, take_damage
from prizecrew.fullthrust.systems.emp import emp_attack


@final
@mypyc_attr(acyclic=True)
class Attack:
    """What a weapon's `fire` is given. `roll` and `hit` are all that most house weapons need."""

    def __init__(self, battle: Battle, ship: Ship, target: Ship) -> None:
        self.battle = battle
        self.ship = ship
        self.target = target
        self.range = ship.range_to(target)
        self.screen = target.screen
        # The system that the weapon now firing named, if it is a needle beam.
        self.pick: i64 = 0
        # EMP dice and their score so far, which every kind of EMP battery in the attack adds to (EMP-3).
        self.emp_dice: i64 = 0
        self.emp_score: i64 = 0

    def roll(self, what: str) -> i64:
        """One D6, rolled or typed like any other."""
        face = self.battle.dice.one("the {detail} die against {name}", self.target.name, what)
        if self.battle.heard:
            self.battle.tell(Rolled(self.ship.index, "house rule", what, face, ""))
        return face

    def hit(self, damage: i64, armour: str = "normal") -> None:
        """One hit, meeting armour in one of the modes of ARM-2."""
        damage = max(damage, i64(0))
        take_damage(self.battle, self.target, damage, offered_to_armour(ARMOUR_MODES.index(armour), damage, 1))


def resolve_attack(battle: Battle, ship: Ship, target: Ship) -> None:
    """Fire every weapon aimed at the target. `ship.weapons` is already in the order of TURN-10."""
    attack = Attack(battle, ship, target)
    if battle.heard and target.hull_left:
        arc = arc_of(ship.facing, target.x - ship.x, target.y - ship.y, attack.range)
        battle.tell(Attacked(ship.index, target.index, attack.range, ARCS[arc], attack.screen))
    for weapon in ship.weapons:
        if weapon.target != target.index:
            continue
        if weapon.mount.emp:
            _fire_emp(attack, weapon.pick)
        else:
            _fire(attack, weapon)


def _fire_emp(attack: Attack, pick: i64) -> None:
    attack.emp_dice = 0
    attack.emp_score = 0
    for weapon in attack.ship.weapons:
        if weapon.mount.emp and weapon.target == attack.target.index and weapon.pick == pick:
            _fire(attack, weapon)
    if attack.emp_dice:
        emp_attack(attack.battle, attack.ship, attack.target, attack.emp_dice, attack.emp_score)


def _fire(attack: Attack, first: System) -> None:
    """Fire one weapon, with the others of its kind if they roll together."""
    battle, mount, target, pick = attack.battle, first.mount, first.target, first.pick
    weapon = mount.weapon
    labels = _labels(attack.ship, first) if battle.heard else None
    dice = weapon.dice(mount.rating, attack.range)
    first.use(battle.turn)
    if mount.pooled:
        for other in attack.ship.weapons:
            if other.target == target and other.mount.weapon is weapon and other.pick == pick:
                dice += weapon.dice(other.mount.rating, attack.range)
                other.use(battle.turn)
    if mount.one_shot:
        attack.ship.take_stock()
    # TURN-3: shots at a target that has died are wasted.
    if attack.target.hull_left == 0 or dice <= 0:
        return
    if labels is not None:
        fire = weapon.kind.fires
        damage = fire.damage if isinstance(fire, BeamFire) else 1
        battle.tell(Fired(attack.ship.index, mount.kind, tuple(labels), dice, mount.emp, damage))
    attack.pick = pick
    weapon.fire(attack, mount.rating, dice)


def _labels(ship: Ship, first: System) -> list[str]:
    if not first.mount.pooled:
        return [first.mount.label]
    return [
        other.mount.label
        for other in ship.weapons
        if other.target == first.target and other.mount.weapon is first.mount.weapon and other.pick == first.pick
    ]
