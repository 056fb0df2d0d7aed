"""Tractor beams from Python: `prizecrew.encounter`, `tractor_fire`, and the calls for odds.

A ship is a published or saved name, a dict of the fields in docs/tractor-ships.md, or a Ship. Saved names are looked
up in the `hangar` that is given.
"""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from prizecrew.api.saved import SavedGame
from prizecrew.api.tractor_odds import Fits, Odds, SceneOdds
from prizecrew.dice.typed import TypedDice, parse_faces
from prizecrew.errors import IllegalError, MalformedError, quoted, whole
from prizecrew.formats import tractor as formats
from prizecrew.formats.saved import read_saved
from prizecrew.tractor import encounter as engine
from prizecrew.tractor import presets, rules, tactics
from prizecrew.tractor.budget import SECONDS
from prizecrew.tractor.guns import attack_text
from prizecrew.tractor.hangar import Hangar
from prizecrew.tractor.model import field_name
from prizecrew.tractor.notation import Size, beams_text
from prizecrew.tractor.options import Options
from prizecrew.tractor.questions import Prompt, faces_of
from prizecrew.tractor.sampling import Policy
from prizecrew.tractor.scenario import ATTACKERS, TARGETS, Scenario, without_usual_side
from prizecrew.tractor.ships import Attacker, Crew, Ship, Target
from prizecrew.tractor.state import UNTOUCHED, Event, State, Status, named, starting_state
from prizecrew.views import tractor as views

if TYPE_CHECKING:
    from prizecrew.tractor.odds import Duel

__all__ = ["Attacker", "Crew", "Encounter", "Odds", "Options", "Scenario", "Ship", "Shot", "Size", "Target", "presets"]
__all__ += ["encounter", "fire", "load", "odds", "prepare", "scenario", "scene_odds"]
__all__ += ["tractor_fire", "tractor_odds", "tractor_prepare", "tractor_scene_odds"]

Fields = Mapping[str, Any]
ShipLike = Ship | Fields | str
Source = Scenario | Fields | str | Path


class Encounter(engine.Encounter, SavedGame):
    FORMAT = formats.ENCOUNTER
    _indent = 1

    @property
    def title(self) -> str:
        return self.scenario.title

    @property
    def status(self) -> str:
        ships = ", ".join(f"{name} {self.state.status(name)}" for name in self.state.targets)
        return f"{'Over' if self.over else f'Round {self.state.round}'}: {ships or 'no ship has Power'}"

    def odds(
        self,
        attacker: str | None = None,
        target: str | None = None,
        *,
        plan: object = (),
        goal: str | None = None,
        rounds: int = 3,
        seconds: float = SECONDS,
    ) -> Odds:
        """One attacker's odds from here, for every plan or just `plan`, such as "large+medium / large+medium"."""
        asked, state = self._between_rolls().ship, self.state
        aim = state.target(target).name if target else None
        able = [name for name in state.attackers if not aim or state.hostile(name, aim)]
        name = state.attacker(attacker or (asked if asked in able else named("attacker", None, able))).name
        aim = aim or named("target", None, (each for each in state.targets if state.hostile(name, each)))
        duel = tactics.duel(state, self.scenario.options, name, aim, tactics.turn_left(state, name, aim))
        ship = duel.attacker.but(plan=plan, goal=goal or duel.attacker.goal)
        return Odds(replace(duel, attacker=ship, rounds=rounds, seconds=seconds))

    def scene_odds(
        self, *, rounds: int = 3, bennies: str = "none", jokers: bool = False, seconds: float = SECONDS, seed: int = 0
    ) -> SceneOdds:
        """Every ship's odds from here. `bennies` is "none", "advised" or "always"."""
        self._between_rolls()
        return _scene_odds(self.state, self.scenario.options, rounds, bennies, jokers, seconds, seed)

    def _between_rolls(self) -> Prompt:
        if (pending := self.question()).kind in ("roll", "benny"):
            raise IllegalError("odds start between attacks and attempts: answer this question first, or undo")
        return pending

    def ship(self, name: str) -> Ship:
        """As it would come to its next scene: with its damage, drain, wounds and Bennies, and in no beam (S-14)."""
        ship = self.state.as_it_stands(self.state.ship(name).name)
        return without_usual_side(ship).but(range="short", rerouted=False)

    def text(self) -> str:
        return views.log(self)

    def log(self) -> str:
        return repr(self)

    def summary(self) -> dict[str, Any]:
        """How things stand, what is asked and what has happened, as plain data for a program or a page."""
        state = self.state
        targets = {
            name: {
                "state": standing.status,
                "power": standing.available,
                "max_power": standing.power,
                "rerouted": standing.rerouted,
                "held_by": [hold.attacker for hold in standing.holds],
                "towed_by": standing.towed_by,
            }
            for name, standing in state.standings.items()
            if name in state.targets
        }
        ships = {
            name: {
                "side": ship.side,
                "beams": beams_text(ship.beams),
                "wounds": ship.wounds,
                "ranges": {other: state.band(name, other) for other in state.present if state.hostile(name, other)},
                **targets.get(name, {}),
            }
            for name, ship in state.present.items()
        }
        return {
            "seed": self.seed,
            "options": self.scenario.options.changed(),
            "round": state.round,
            "over": state.over,
            "ships": ships,
            "targets": targets,
            "cards": dict(state.cards),
            "bennies": dict(state.bennies),
            "shaken": list(state.shaken),
            "notes": views.notes(self),
            "pending": self.pending and self.pending.to_json(),
            "can_undo": self.can_undo(),
            "warnings": self.notices,
            "events": list(map(asdict, self.events)),
        }


@dataclass(frozen=True, repr=False)
class Shot:
    """One group's fire and all that followed, to the end of the round. `power` is what is available after recovery."""

    damage: str
    piloting_modifier: int
    state: Status
    power: int
    wasted: list[str]
    seed: int | None
    events: list[Event]
    scenario: Scenario

    def to_json(self) -> dict[str, Any]:
        facts = {key: value for key, value in vars(self).items() if key != "scenario"}
        return facts | {"events": list(map(asdict, self.events)), "options": self.scenario.options.changed()}

    def __repr__(self) -> str:
        target = self.scenario.ships[1]
        lines = [views.ship_line(target), *views.options_lines(self.scenario.options), ""]
        lines += [*map(views.event_line, self.events), ""]
        lines.append(
            f"{target.name} is {self.state}, with {self.power} Power. "
            f"Damage {self.damage}; Piloting against it {self.piloting_modifier:+}."
        )
        return "\n".join(lines if self.seed is None else [*lines, f"Seed {self.seed}"])


def is_example(source: object) -> bool:
    return _example(source) is not None


def _example(source: object) -> Fields | None:
    name = field_name(source).replace("_", "")
    return next((fields for key, fields in presets.EXAMPLES.items() if key.replace("-", "") == name), None)


def scenario(source: Source, *, hangar: Hangar | None = None) -> Scenario:
    """Ships and options from a TOML file, a dict of the same shape, or the worked example "ex-1" or "ex-2"."""
    if not isinstance(source, str | Path):
        return Scenario.read(source, hangar=hangar)
    if example := _example(source):
        return Scenario.read(example)
    return Scenario.read(formats.read_fields(source), str(source), hangar)


def encounter(source: Source, *, seed: int | None = None, hangar: Hangar | None = None) -> Encounter:
    """Begin an encounter. `source` is anything that `scenario` takes."""
    game = Encounter(scenario(source, hangar=hangar), seed)
    game.hangar = hangar or game.hangar
    return game


def load(path: str | Path) -> Encounter:
    """Resume a saved encounter."""
    return Encounter.from_json(read_saved(path), str(path))


def _pair(
    attacker: ShipLike, target: ShipLike, options: Options | Fields | None, first: int | None, hangar: Hangar | None
) -> Scenario:
    """The two as enemies, whatever their sides."""
    given = Scenario.read({"attacker": [attacker], "target": [target], "options": options or {}}, hangar=hangar)
    ship, aim = given.ships
    ships = [ship.but(**UNTOUCHED, side=ATTACKERS), aim.but(side=TARGETS, snared_by=None)]
    return given.but(ships=ships, round=first, opens=ATTACKERS)


def _duel(given: Scenario, rounds: int, seconds: float, **orders: object) -> "Duel":
    (ship, aim), state = given.ships, starting_state(given)
    duel = tactics.duel(state, given.options, ship.name, aim.name, "attacker" if state.round == 1 else "cards")
    ship = ship.but(range=duel.attacker.range, **{key: value for key, value in orders.items() if value is not None})
    return replace(duel, attacker=ship, rounds=rounds, seconds=seconds)


def odds(
    attacker: ShipLike,
    target: ShipLike,
    *,
    rounds: int = 3,
    goal: str | None = None,
    plan: object = None,
    attacker_first: float = 0.5,
    first_round: int | None = None,
    options: Options | Fields | None = None,
    seconds: float = SECONDS,
    hangar: Hangar | None = None,
) -> Odds:
    """The odds of every plan, or just `plan`, ranked for a goal: "deactivate", "snare", "hold" or "stop-jump"."""
    duel = _duel(_pair(attacker, target, options, first_round, hangar), rounds, seconds, goal=goal, plan=plan)
    return Odds(replace(duel, attacker_first=attacker_first))


def scene_odds(
    source: Source,
    *,
    rounds: int = 3,
    bennies: str = "none",
    jokers: bool = False,
    seconds: float = SECONDS,
    seed: int = 0,
    hangar: Hangar | None = None,
) -> SceneOdds:
    """Every ship's odds in a whole scene. `bennies` is "none", "advised" or "always"."""
    given = scenario(source, hangar=hangar)
    engine.check_can_take_part(state := starting_state(given), given)
    return _scene_odds(state, given.options, rounds, bennies, jokers, seconds, seed)


def _scene_odds(
    state: State, options: Options, rounds: int, bennies: str, jokers: bool, seconds: float, seed: int
) -> SceneOdds:
    from prizecrew.tractor.joint import Scene

    policy, seed = (
        Policy.read({"bennies": bennies, "jokers": jokers}),
        whole("the seed", seed, -engine.MAX_SEED, engine.MAX_SEED),
    )
    return SceneOdds(Scene(state, options, rounds, policy, seconds, seed))


def prepare(
    ship: ShipLike,
    chance: float | str,
    *,
    rounds: int = 3,
    goal: str = "hold",
    gunner: Crew | Fields | str | None = None,
    range: str = "short",
    cannons: int | None = None,
    options: Options | Fields | None = None,
    seconds: float = SECONDS,
    hangar: Hangar | None = None,
) -> Fits:
    """The fits of up to this many `cannons` whose chance of catching the ship comes nearest to `chance`."""
    from prizecrew.tractor.fits import Search, checked_chance

    hunter = {"name": "The cannons", "beams": "colossal", "gunner": gunner, "range": range}
    duel = _duel(_pair(hunter, ship, options, None, hangar), rounds, seconds, goal=goal)
    return Fits(Search(duel, checked_chance(chance), cannons))


def fire(
    attacker: ShipLike,
    target: ShipLike,
    *,
    totals: Iterable[int] | str | None = None,
    dice: Iterable[int] | str | None = None,
    seed: int | None = None,
    options: Options | Fields | None = None,
    hangar: Hangar | None = None,
) -> Shot:
    """Fire all the attacker's beams as one group, and play to the end of the round. No Bennies are spent.

    `totals` are final totals, and `dice` faces, in the order rolled: Gunnery (with a gunner), damage, Repair (if
    needed) and Piloting. With a `seed` as well, any that are missing are rolled.
    """
    if totals is not None and dice is not None:
        raise MalformedError("give totals or dice, not both")
    given = _pair(attacker, target, options, 1, hangar)
    ship, aim = given.ships[0].but(plan=(), power=None), given.ships[1]
    rules.check_military(ship)
    attack = rules.build_attack(ship.beams, aim, given.options)
    if not aim.output:
        raise IllegalError(f"{aim.name} has no Power to drain; it can simply be towed (TB-41)")
    game = Encounter(given.but(ships=[ship, aim], options=given.options.but(range_rolls=False)), seed)
    typed = _TypedRolls(totals, dice, may_roll=seed is not None or (totals is None and dice is None))
    game.answer(attack_text(ship.beams, aim.name))
    while (question := game.pending) and question.kind != "next":
        game.answer("no" if question.kind == "benny" else typed.answer(question))
    typed.finish()
    standing = game.state.standings[aim.name]
    piloting = rules.piloting_roll(aim, standing.grip if standing.holds else attack.grip, given.options, action=False)
    wasted, used_seed = list(map(str, attack.wasted)), game.seed if typed.rolled else None
    return Shot(
        str(attack), piloting.modifier, standing.status, standing.available, wasted, used_seed, game.events, given
    )


# As `prizecrew` exports them, beside Full Thrust's `fire` and `odds`.
tractor_fire, tractor_odds, tractor_scene_odds, tractor_prepare = fire, odds, scene_odds, prepare


class _TypedRolls:
    """Shares one list of totals or faces out among the rolls, and refuses too few or too many."""

    def __init__(self, totals: Iterable[int] | str | None, dice: Iterable[int] | str | None, may_roll: bool) -> None:
        self.totals = deque(parse_faces(totals) if isinstance(totals, str) else totals or ())
        self.dice = TypedDice(parse_faces(dice) if isinstance(dice, str) else dice or ())
        self.by_faces, self.may_roll, self.rolled = dice is not None, may_roll, False
        self.names: list[str] = []

    def answer(self, question: Prompt) -> Any:
        assert question.roll
        self.names.append(question.roll.name)
        if self.totals:
            return {"total": self.totals.popleft()}
        if self.dice.left or (self.by_faces and not self.may_roll):
            return faces_of(question.roll.throw(self.dice))
        if not self.may_roll:
            raise IllegalError(f"too few totals: next, {question}. Add its total, or give a seed to roll the rest")
        self.rolled = True
        return None

    def finish(self) -> None:
        self.dice.finish()
        if self.totals:
            spare, needed = quoted(",".join(map(str, self.totals))), ", ".join(self.names) or "no roll"
            raise IllegalError(f"too many totals: {spare} left over, as this shot needed only: {needed}")
