"""What a weapon's outcome is made of: a die read on a table, a hit, and several of those in turn.

Compiled by mypyc.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Final, TypeAlias, final

from mypy_extensions import i64

from prizecrew.errors import MalformedError, quoted, unknown, whole
from prizecrew.fullthrust.state.armour import ARMOUR_MODES
from prizecrew.fullthrust.state.effect import Cause, Effect
from prizecrew.fullthrust.state.events import Event, Rolled
from prizecrew.fullthrust.state.munition import Faces
from prizecrew.fullthrust.state.weapon import Weapon
from prizecrew.fullthrust.systems.damage import inflict, roll_damage

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.rulings import Rulings
    from prizecrew.fullthrust.systems.attack import Attack

Outcome: TypeAlias = Effect | Sequence[Effect]


@final
class Hit(Effect):
    """One hit of `damage` plus `dice` D6, which meets armour in one of the modes of ARM-2."""

    def __init__(
        self, damage: object = 0, armour: str = "normal", dice: object = 0, told: bool = False, less: int = 0
    ) -> None:
        """A hit that is `told` reports its damage even if it rolls none. Each die counts so much `less` (LATE-11)."""
        super().__init__()
        if armour not in ARMOUR_MODES:
            raise unknown("armour mode", armour, ARMOUR_MODES)
        self.damage: i64 = whole("a hit's damage", damage, 0, 1000)
        self.damage_dice: i64 = whole("a hit's dice", dice, 0, 100)
        self.mode: i64 = ARMOUR_MODES.index(armour)
        self.scores: Faces = tuple([max(0, face - less) for face in range(1, 7)])
        self.told: bool = told or self.damage_dice > 0

    def apply(self, attack: Attack, dice: i64) -> None:
        damage = self.damage
        if self.told:
            damage = roll_damage(attack.battle, self.damage_dice, damage, attack.name, attack.target, self.scores)
        inflict(attack.battle, attack.target, damage, self.mode)

    def mean(self, rules: Rulings) -> float:
        return sum(self.scores) / 6 * float(self.damage_dice) + float(self.damage)

    def amount(self) -> str:
        parts = [f"{self.damage_dice}D6" if self.damage_dice else "", str(self.damage or "")]
        return f"{'+'.join(filter(None, parts)) or 'no'} damage"


@final
class Roll(Effect):
    """One D6. Each key of `table` is the least that it must show for that outcome, so {4: x} is "x on 4+".

    `prompt` asks for the die in words of its own, in which {detail} is the weapon, or the system that it names.
    `tell` makes its event from the attack and the face.
    """

    def __init__(
        self, table: Mapping[int, Outcome], prompt: str = "", tell: Callable[[Attack, int], Event] | None = None
    ) -> None:
        super().__init__()
        self.table = {whole("a die's face", face, 1, 6): as_effect(table[face]) for face in sorted(table)}
        self.prompt = prompt
        self.tell = tell
        self.faces: list[Effect] = []
        for face in range(1, 7):
            self.faces.append(self.table.get(face, self.faces[-1] if self.faces else NOTHING))

    def apply(self, attack: Attack, dice: i64) -> None:
        mount, target = attack.mount, attack.target
        detail = attack.picked.mount.label if mount.picks and self.prompt else mount.dice_name
        face = attack.battle.dice.one(self.prompt or "the {detail} die against {name}", target.name, detail)
        effect = self.faces[face - 1]
        if attack.battle.heard:
            plain = Rolled(attack.ship.index, attack.rule, mount.dice_name, face, "a hit" if effect.dice else "a miss")
            attack.battle.tell(self.tell(attack, face) if self.tell else plain)
        if effect.dice:
            effect.apply(attack, effect.dice)

    def mean(self, rules: Rulings) -> float:
        return sum([self.faces.count(each) * each.mean(rules) for each in dict.fromkeys(self.faces)]) / 6


@final
class Several(Effect):
    """Each in turn."""

    def __init__(self, effects: list[Effect]) -> None:
        super().__init__(max(len([each for each in effects if isinstance(each, Roll)]), 1 if effects else 0))
        self.effects = effects

    def apply(self, attack: Attack, dice: i64) -> None:
        for effect in self.effects:
            effect.apply(attack, effect.dice)

    def mean(self, rules: Rulings) -> float:
        return sum([effect.mean(rules) for effect in self.effects], 0.0)


NOTHING: Final = Several([])


@final
class KnockOut(Effect):
    """The system that the weapon names fails when the attack ends (TURN-5)."""

    def __init__(self, cause: Cause) -> None:
        super().__init__()
        self.cause = cause

    def apply(self, attack: Attack, dice: i64) -> None:
        attack.target.doom(attack.picked, self.cause)

    def mean(self, rules: Rulings) -> float:
        return 0.0


@final
class Scripted(Effect):
    """A weapon's own `fire`."""

    def __init__(self, weapon: Weapon) -> None:
        super().__init__()
        self.weapon = weapon

    def apply(self, attack: Attack, dice: i64) -> None:
        self.weapon.fire(attack, attack.mount.rating, dice)


def as_effect(outcome: object) -> Effect:
    if isinstance(outcome, Effect):
        return outcome
    if not isinstance(outcome, (list, tuple)):
        raise MalformedError(f"an outcome is a Roll, a Hit or a list of them ([] for nothing), not {quoted(outcome)}")
    effects = [as_effect(each) for each in outcome]
    return effects[0] if len(effects) == 1 else Several(effects)
