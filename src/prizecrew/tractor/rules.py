"""The tractor-beam rules. The encounter and the odds both call these, so they cannot disagree."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Literal, get_args

from prizecrew.errors import IllegalError
from prizecrew.tractor.notation import Beams, Size, beams_text, mark_text, signed
from prizecrew.tractor.options import DEFAULTS, Options
from prizecrew.tractor.rolls import DamageRoll, Modifier, TraitRoll, joker_modifiers, trait_roll
from prizecrew.tractor.ships import Ship

BEAM_DICE = dict(zip(Size, (2, 3, 5, 8, 12, 17), strict=True))  # TB-3
LEAD_DIE = {1: 6, 2: 8, 3: 10, 4: 12}  # TB-33
GROUP_LIMIT = 4  # TB-35
RANGE_PENALTY = {"short": 0, "medium": -2, "long": -4}  # TB-52
Band = Literal["short", "medium", "long", "beyond"]
BANDS: tuple[Band, ...] = get_args(Band)


@dataclass(frozen=True)
class Grip:
    """What a beam takes off the Piloting roll of the ship that it holds."""

    steps: int = 0
    group: int = 0

    @property
    def penalty(self) -> int:
        return self.steps + self.group


@dataclass(frozen=True)
class Attack:
    """One damage roll, from one cannon or one group. `beams` are the cannons that count."""

    beams: Beams
    wasted: Beams
    dice: int
    sides: int
    bonus: int
    grip: Grip
    aces: bool

    def __hash__(self) -> int:
        return hash(self.beams)

    @cached_property
    def leads(self) -> int:
        return self.beams.count(self.beams[0])

    @cached_property
    def mean(self) -> float:
        """TB-60."""
        die = (self.sides + 1) / 2
        return self.dice * (die * self.sides / (self.sides - 1) if self.aces else die) + self.bonus

    def __str__(self) -> str:
        return f"{self.dice}d{self.sides}{signed(self.bonus)}" if self.dice else "no effect"


def check_military(attacker: Ship) -> None:
    if not attacker.beams:
        raise IllegalError(f"{attacker.name} has no beams")
    if attacker.civilian:
        raise IllegalError(f"{attacker.name} has civilian beams, which tow but cannot drain (TB-2, TB-41)")


def check_size(lead: Size, target: Ship) -> None:
    """TB-4, TB-38: the lead cannon sets the size limit."""
    if lead < target.hull:
        raise IllegalError(
            f"a {lead} beam cannot target {target.name}, which is {target.hull}: "
            "a beam, or a group's lead, must be at least the target's size (TB-4, TB-38)"
        )


def check_group(cannons: Beams) -> None:
    if max(cannons) - min(cannons) > 1:
        raise IllegalError(f"{beams_text(cannons)} cannot be one group: sizes may be only one step apart (TB-32)")


@lru_cache(4096)
def build_attack(group: Beams, target: Ship, options: Options = DEFAULTS) -> Attack:
    """TB-44, steps 1 and 3."""
    cannons = tuple(sorted(group, reverse=True))
    lead = cannons[0]
    check_group(cannons)
    check_size(lead, target)
    beams, wasted = cannons[:GROUP_LIMIT], cannons[GROUP_LIMIT:]  # TB-35: leads count first
    leads = beams.count(lead)
    supports = len(beams) - leads
    dice = max(0, BEAM_DICE[lead] - target.deflector)  # TB-27, TB-29
    if not dice:  # TB-30
        return Attack(beams, wasted, 0, LEAD_DIE[leads], 0, Grip(lead - target.hull), options.aces)
    bonus = support_bonus(lead, supports, target.deflector, options)
    grip = Grip(lead - target.hull, group_penalty(leads, supports, options))  # TB-15, TB-38
    return Attack(beams, wasted, dice, LEAD_DIE[leads], bonus, grip, options.aces)


def power_to_fire(ship: Ship) -> int:
    """S-4: beams need this much available, and spend none of it (A-21)."""
    return ship.essential + ship.beam_draw


def support_bonus(lead: Size, supports: int, mark: int, options: Options) -> int:
    """TB-34, under each of the three readings of A-11."""
    if not supports:
        return 0
    support, further = Size(lead - 1), supports - 1
    if options.support_reading == 2:
        return max(0, BEAM_DICE[lead] - mark) + further
    if options.support_reading == 3:
        return supports * max(0, BEAM_DICE[support] - mark) + further
    return BEAM_DICE[support] + further * support


def group_penalty(leads: int, supports: int, options: Options) -> int:
    """TB-36, TB-37, A-12."""
    if options.group_penalty == "per-lead":
        return leads - 1
    return int(leads + (supports if options.group_penalty == "any" else 0) > 1)


def legal_groups(beams: Iterable[Size], target: Ship) -> Iterator[Beams]:
    """Every different group of these cannons that may fire on the target with none wasted, largest first."""
    have: Counter[int] = Counter(beams)
    for lead in sorted((size for size in have if size >= target.hull), reverse=True):
        for leads in range(min(have[lead], GROUP_LIMIT), 0, -1):
            for supports in range(min(have[lead - 1], GROUP_LIMIT - leads), -1, -1):
                yield tuple(map(Size, [lead] * leads + [lead - 1] * supports))


@lru_cache(1024)
def working(attack: Attack, target: Ship) -> list[tuple[str, str]]:
    """How an attack's dice come about: each step, with its rule."""
    lead, supports = attack.beams[0], attack.beams[attack.leads :]
    steps = [(f"A {lead} beam rolls {BEAM_DICE[lead]}d6.", "TB-3")]
    if target.deflector:
        left = f"{attack.dice}d6" if attack.dice else "no dice, so the attack has no effect"
        steps.append(
            (f"The {mark_text(target.deflector)} deflector leaves {left}.", "TB-27" if attack.dice else "TB-30")
        )
    if attack.dice and attack.leads > 1:
        steps.append((f"{attack.leads} {lead} beams step the die up: {attack.dice}d{attack.sides}.", "TB-33"))
    if attack.dice and supports:
        steps.append((f"Support from {beams_text(supports)} adds {attack.bonus}: {attack}.", "TB-34"))
    if attack.wasted:
        steps.append((f"A cannon beyond the fourth adds nothing: {beams_text(attack.wasted)} wasted.", "TB-35"))
    return steps


@lru_cache(1024)
def gunnery_roll(attacker: Ship, band: Band, options: Options, *, joker: bool = False) -> TraitRoll | None:
    """TB-52, A-17. None means a plain hit. A deflector does not touch this roll (TB-65)."""
    if attacker.gunner is None or options.to_hit == "always":
        return None
    distance = Modifier(f"{band} range", RANGE_PENALTY[band], "TB-52")
    return trait_roll("Shooting" if options.swade else "Gunnery", attacker.gunner, [distance], options, joker=joker)


def raise_adds_die(options: Options) -> bool:
    return options.to_hit == "gunner"


@lru_cache(1024)
def damage_roll(attack: Attack, options: Options, *, raised: bool = False, joker: bool = False) -> DamageRoll:
    bonus = (Modifier("supports", attack.bonus, "TB-34"),) if attack.bonus else ()
    modifiers = (*bonus, *joker_modifiers(joker, options))
    return DamageRoll("damage", modifiers, attack.dice, attack.sides, raised and raise_adds_die(options), attack.aces)


def least_to_snare(attack: Attack, power: int, drain: int, options: Options) -> int:
    """TB-9: one hit of more than half the ship's maximum Power (TB-6, A-1, A-2, A-13)."""
    yardstick = power if options.snare_against == "max" else power - drain
    return yardstick // 2 + 1 + (0 if options.bonus_snares else attack.bonus)


def least_to_deactivate(power: int, drain: int, this_round: int, options: Options) -> int:
    """TB-10: enough to take the drain past the ship's maximum Power (A-3, A-4)."""
    return power + 1 - {"drain": drain, "round": this_round, "attack": 0}[options.deactivate_on]


class PowerCheck(Enum):
    TOO_LOW = "too low"
    REROUTE = "reroute"
    ENOUGH = "enough"


def power_needed(target: Ship, *, jump: bool) -> int:
    """TB-17, TB-40."""
    return target.essential + (target.drive_draw if jump else 0)


def power_check(target: Ship, available: int, rerouted: bool, *, jump: bool = False) -> PowerCheck:
    """TB-19."""
    need = power_needed(target, jump=jump)
    if available < need:
        return PowerCheck.TOO_LOW
    if rerouted or available >= need + target.services_draw:
        return PowerCheck.ENOUGH
    return PowerCheck.REROUTE


@lru_cache(1024)
def repair_roll(target: Ship, options: Options, *, action: bool, joker: bool = False) -> TraitRoll:
    """TB-18. The beam's size does not touch it (TB-16)."""
    return trait_roll("Repair", target.engineer, [], options, joker=joker, action=action)


@lru_cache(1024)
def piloting_roll(target: Ship, grip: Grip, options: Options, *, action: bool, joker: bool = False) -> TraitRoll:
    """TB-14, TB-21."""
    modifiers = [
        Modifier("deflector", target.deflector, "TB-28"),
        Modifier("larger beam", -grip.steps, "TB-15"),
        Modifier("grouped cannons", -grip.group, "TB-36"),
        *_hull_modifiers(target),
    ]
    return trait_roll("Piloting", target.pilot, modifiers, options, joker=joker, action=action)


@lru_cache(1024)
def manoeuvre_roll(ship: Ship, options: Options, *, action: bool, joker: bool) -> TraitRoll:
    """S-11. No beam causes this roll, so a deflector adds nothing (TB-28)."""
    return trait_roll("Piloting", ship.pilot, _hull_modifiers(ship), options, joker=joker, action=action)


def _hull_modifiers(ship: Ship) -> list[Modifier]:
    return [Modifier("Handling", ship.handling, "A-23"), Modifier("ship's wounds", -ship.wounds, "S-10")]


@lru_cache(1024)
def attribute_roll(
    name: Literal["Agility", "Spirit"], ship: Ship, post: str, options: Options, joker: bool
) -> TraitRoll:
    """TB-55, S-9. It is no action, and takes no bonus that belongs to the post."""
    member = ship.member(post)
    member = member.but(die=ship.agility if name == "Agility" else member.spirit, modifier=0)
    return trait_roll(name, member, [], options, joker=joker, action=False)


def navigation_roll(target: Ship, options: Options, *, joker: bool = False) -> TraitRoll | None:
    """TB-40: needed only if the ship has a navigator."""
    skill = "Electronics or Science" if options.swade else "Knowledge (Astrogation)"
    return trait_roll(skill, target.navigator, [], options, joker=joker) if target.navigator else None


@lru_cache(1024)
def recovery(power: int, percent: float) -> int:
    """TB-24 to TB-26: rounded down, but at least 1 unless the rate is 0."""
    return max(1, power * Fraction(str(percent)) // 100) if percent else 0
