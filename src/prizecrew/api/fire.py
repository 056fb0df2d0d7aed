"""One ship fires at another."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from prizecrew.api import lookup
from prizecrew.dice.source import SeededDice, fresh_seed
from prizecrew.dice.typed import Request, TypedDice, parse_faces
from prizecrew.errors import AmbiguousError
from prizecrew.fullthrust.designs.layout import Condition
from prizecrew.fullthrust.designs.marks import parse_damage
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.odds.outcome import name_of
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.fullthrust.referee import ThroughDust, needle_names_tests, place, placing_of, raise_shroud, take_aim
from prizecrew.fullthrust.scenario import MEETING
from prizecrew.fullthrust.state import events
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.log import Log, Story
from prizecrew.fullthrust.state.ship import DESTROYED, Ship
from prizecrew.fullthrust.systems.outfit import condition_of, mark
from prizecrew.fullthrust.turn.fire import end_fire, open_fire
from prizecrew.views.inert import inert_aboard
from prizecrew.views.narration import Cast, Line, as_text, narrate
from prizecrew.views.results import ship_record, ship_state
from prizecrew.views.words import capital, series

DamageLike = Condition | str | Iterable[str] | None


@dataclass(frozen=True, repr=False)
class Volley:
    """What one ship's fire did. `target` is the ship as it now stands; `seed` is None for typed dice."""

    attacker: Ship
    target: Ship
    events: tuple[events.Event, ...]
    lines: tuple[Line, ...]
    held: dict[str, str]
    options: Options
    seed: int | None
    # The target beforehand.
    before: Ship

    @property
    def emp_hits(self) -> int:
        return sum(event.hits for event in self.events if isinstance(event, events.EmpHits))

    @property
    def armour_lost(self) -> int:
        return self.before.armour - self.target.armour

    @property
    def layers_lost(self) -> list[int]:
        """From each layer of armour, outermost first."""
        return [before - now for before, now in zip(_layers(self.before), self.layers_left, strict=True)]

    @property
    def layers_left(self) -> list[int]:
        return _layers(self.target)

    @property
    def hull_lost(self) -> int:
        return self.target.damage - self.before.damage

    @property
    def knocked_out(self) -> list[str]:
        """Kinds, in the order rolled. "drive" is one step of either sort of main drive."""
        lost = [each for each in self.events if isinstance(each, events.SystemLost) and each.ship == self.target.index]
        return [name_of(self.target.systems[each.system].mount) for each in lost]

    @property
    def tests(self) -> int:
        """LATE-9: the hits of EMP projectors."""
        return max((event.total for event in self.events if isinstance(event, events.TestsHeld)), default=0)

    @property
    def locked_on(self) -> bool:
        """TER-8: false only if the dust hid the target, so that nothing was fired."""
        return all(event.locked for event in self.events if isinstance(event, events.LockedOn))

    @property
    def destroyed(self) -> bool:
        return self.target.status == DESTROYED

    @property
    def damage(self) -> Condition:
        """The target's sheet afterwards, to pass as `target_damage` for the next shot."""
        return condition_of(self.target)

    @property
    def warnings(self) -> list[str]:
        """What the ships carry that has no effect in play."""
        return inert_aboard((self.attacker, self.target), self.options.kinds)

    def to_json(self) -> dict[str, Any]:
        figures = ["emp_hits", "tests", "armour_lost", "layers_lost", "layers_left", "hull_lost", "knocked_out"]
        figures += ["destroyed", "locked_on", "held", "seed", "warnings"]
        return {name: getattr(self, name) for name in figures} | {
            "target": ship_record(self.target),
            "options": self.options.changes(),
            "events": [event.to_record() for event in self.events],
        }

    def __repr__(self) -> str:
        reasons: dict[str, list[str]] = {}
        for label, reason in self.held.items():
            reasons.setdefault(reason, []).append(label)
        story = as_text(self.lines, rules=True, outdent=1) or f"{self.attacker.name} has nothing that can fire."
        notes = [f"{capital(series(labels))} did not fire: {reason}." for reason, labels in reasons.items()]
        notes.append(f"{self.target.name} now: {ship_state(self.target)}.")
        # LATE-7: an exploding rack can reach it.
        if any(isinstance(each, events.Damaged) and each.ship == self.attacker.index for each in self.events):
            notes.append(f"{self.attacker.name} now: {ship_state(self.attacker)}.")
        notes += self.warnings
        if self.options.changes():
            notes.append(f"Options: {self.options}.")
        if self.seed is not None and self.events:
            notes.append(f"Seed {self.seed}.")
        return "\n".join([story, "", *notes])


def _layers(ship: Ship) -> list[int]:
    return [plate.left for plate in ship.plating.plates] or [ship.armour] * bool(ship.blueprint.armour)


def face_off(
    attackers: Sequence[tuple[lookup.ShipLike, DamageLike]],
    target: tuple[lookup.ShipLike, DamageLike],
    options: Options,
    log: Log | None = None,
    shroud: bool = False,
) -> Battle:
    """A battle in its first fire phase, with each ship's earlier damage marked. The target is the last ship."""
    first = lookup.fleet([lookup.fleet_ship(ship, options) for ship, _ in attackers], options)
    second = lookup.fleet(lookup.fleet_ship(target[0], options), options)
    fleets = Engagement((first, second), replace(MEETING, options=DEFAULTS), options).mustered
    battle = fleets.with_captains(Captain(), Captain(), log or Log())
    battle.turn = 1
    for ship, (_, damage) in zip(battle.ships, [*attackers, target], strict=True):
        if damage is not None:
            design = ship.blueprint.design
            mark(ship, damage if isinstance(damage, Condition) else parse_damage(damage, design, options.kinds))
    if shroud:
        raise_shroud(battle.ships[-1])
    return battle


def fire(
    attacker: lookup.ShipLike,
    target: lookup.ShipLike,
    *,
    range: float,
    arc: str = "F",
    dice: Iterable[int] | str | None = None,
    ask: Callable[[Request, int], Sequence[int]] | None = None,
    seed: int | None = None,
    weapons: str | Iterable[str] | None = None,
    needle: str | None = None,
    tests: str | Iterable[str] | None = None,
    attacker_damage: DamageLike = None,
    target_damage: DamageLike = None,
    shroud: bool = False,
    dust: bool = False,
    thrusting: bool = False,
    options: lookup.OptionsLike = None,
) -> Volley:
    """Fire every direct-fire weapon that bears, or the `weapons` named.

    `dice` are the table's, in the order of TURN-10; `ask` is called for any that are missing. With neither, dice
    are rolled from `seed`. `thrusting` says that the attacker used its drive this turn, for `aft_fire`, and `shroud`
    that the target's is up. With `dust` the line of fire touches a cloud, so the first die is for a lock (TER-8).
    `tests` are the systems that EMP projectors' hits are dealt round.
    """
    rules, story = lookup.rules(options), Story()
    battle = face_off([(attacker, attacker_damage)], (target, target_damage), rules, story, shroud)
    ship, victim = battle.ships
    ship.accelerated = int(thrusting)
    battle.reach = ThroughDust([ship] if dust else [])
    place(ship, victim, range, arc)
    if tests is None and needle_names_tests([ship]):
        tests, needle = needle, None
    battle.sides[ship.side].captain = placing_of(battle, [ship], victim, tests)
    before = victim.copy()
    held = take_aim(battle, ship, victim, weapons, needle)
    typed = None
    if dice is None and ask is None:
        battle.dice = SeededDice(seed := fresh_seed() if seed is None else seed)
    elif seed is not None:
        raise AmbiguousError("give the table's dice or a seed, not both")
    else:
        battle.dice = typed = TypedDice(parse_faces(dice) if isinstance(dice, str) else dice or (), ask)
    open_fire(battle, ship)
    end_fire(battle)
    if typed:
        _excuse_core_dice(typed, battle, story)
        typed.finish()
    lines = narrate(story.events, Cast.of(battle), die_by_die=True)
    return Volley(ship, victim, tuple(story.events), tuple(lines), held, rules, seed, before)


def _excuse_core_dice(typed: TypedDice, battle: Battle, story: Story) -> None:
    """CORE-1: core systems cannot fail at the first row alone, so a table may roll for them or not."""
    last = next((event for event in reversed(story.events) if not _part_of_check(event)), None)
    working = sum(not system.out for system in battle.ships[-1].systems if system.mount.core)
    rolled_last = isinstance(last, events.ThresholdCheck) and last.fails_on == 6 and not battle.rules.strike_colours
    if rolled_last and battle.rules.core_systems and len(typed.left) == working:
        typed.roll(working, 6, "the core systems' threshold rolls")


def _part_of_check(event: events.Event) -> bool:
    rolled = isinstance(event, events.SystemRoll) and event.check == "threshold"
    return rolled or isinstance(event, events.SystemLost | events.HoldLost | events.FightersLost)
