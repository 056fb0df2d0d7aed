"""Tractor beams from Python: `prizecrew.tractor_fire`, `tractor_odds` and `encounter`.

An attacker or a target is a preset's name, a dict of the fields in docs/tractor-beams.md, or an Attacker or Target.
"""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from prizecrew.api.saved import SavedGame
from prizecrew.dice.typed import TypedDice, parse_faces
from prizecrew.errors import IllegalError, MalformedError, quoted
from prizecrew.formats import files
from prizecrew.formats import tractor as formats
from prizecrew.formats.saved import read_saved
from prizecrew.tractor import encounter as engine
from prizecrew.tractor import presets, rules, tactics
from prizecrew.tractor.model import field_name
from prizecrew.tractor.notation import Size, beams_text
from prizecrew.tractor.options import Options
from prizecrew.tractor.plans import Plan
from prizecrew.tractor.questions import Prompt, faces_of
from prizecrew.tractor.referee import attack_text
from prizecrew.tractor.ships import Attacker, Crew, Scenario, Target
from prizecrew.tractor.state import Event, Status
from prizecrew.views import tractor as views

if TYPE_CHECKING:
    from prizecrew.tractor.odds import Duel, PlanOdds, Strategy
    from prizecrew.views.charts import Figure

__all__ = ["Attacker", "Crew", "Encounter", "Odds", "Options", "Scenario", "Shot", "Size", "Target", "presets"]
__all__ += ["encounter", "fire", "load", "odds", "scenario", "tractor_fire", "tractor_odds"]

Fields = Mapping[str, Any]
PLANS_SHOWN = 8
PLANS_CHARTED = 7


@dataclass(frozen=True, repr=False)
class Odds:
    """Exact odds. They print as tables."""

    duel: "Duel"

    @property
    def plans(self) -> "list[PlanOdds]":
        """Every plan, best first."""
        return self.duel.ranked

    @property
    def best(self) -> "PlanOdds":
        return self.plans[0]

    @property
    def strategy(self) -> "Strategy":
        """The best plan for each round, as the drain builds up."""
        return self.duel.strategy

    def chart(self, path: str | Path | None = None, *, overwrite: bool = False) -> "Figure":
        """The best plans' chances against the target's Power, saved if `path` (.png, .svg or .pdf) is given."""
        from prizecrew.views import charts, tractor_chart

        charts.chart_format(path or "png")
        files.require_writable(path or None, overwrite=overwrite)
        curves = self.duel.against_power([odds.plan for odds in self.plans[:PLANS_CHARTED]])
        figure = tractor_chart.power_chart(self.duel, *curves)
        if path:
            files.save(path, charts.render(figure, path), overwrite=overwrite)
        return figure

    def to_json(self) -> dict[str, Any]:
        duel = self.duel
        plans = [
            _plan_json(odds.plan)
            | {"chance": odds.chance, "snaring_hit": odds.snaring_hit}
            | {
                "rounds": [
                    {"round": number, **outcome._asdict()}
                    for number, outcome in enumerate(odds.rounds, duel.first_round)
                ]
            }
            for odds in self.plans
        ]
        advice = [
            {"round": each.round, **each.mode._asdict(), "power": [each.low, each.high], "reached": each.reached}
            | _plan_json(each.plan)
            for each in self.strategy.advice
        ]
        strategy = {"chance": self.strategy.chance, "advice": advice}
        return {"goal": duel.attacker.goal, "options": duel.options.changed(), "plans": plans, "strategy": strategy}

    def text(self, top: int | None = PLANS_SHOWN) -> str:
        return views.odds_text(self.duel, top)

    def __repr__(self) -> str:
        return self.text()


def _plan_json(plan: Plan) -> dict[str, Any]:
    return {
        "attacks": list(map(str, plan.attacks)),
        "groups": [beams_text(attack.beams) for attack in plan.attacks],
        "idle": list(map(str, plan.idle)),
        "mean_damage": plan.mean,
    }


class Encounter(engine.Encounter, SavedGame):
    FORMAT = formats.ENCOUNTER
    _indent = 1

    @property
    def title(self) -> str:
        return self.scenario.title

    @property
    def status(self) -> str:
        ships = ", ".join(f"{name} {standing.status}" for name, standing in self.state.standings.items())
        return f"{'Over' if self.over else f'Round {self.state.round}'}: {ships}"

    def odds(
        self,
        attacker: str | None = None,
        target: str | None = None,
        *,
        plan: object = (),
        goal: str | None = None,
        rounds: int = 3,
    ) -> Odds:
        """The odds from here, for every plan or just `plan`, such as "large+medium / large+medium"."""
        pending, referee, state = self.question(), self._now, self.state
        name = state.attacker(attacker or (pending.ship if pending.ship in state.attackers else None)).name
        aim = state.target(target).name
        if pending.kind in ("roll", "benny"):
            raise IllegalError("odds start between attacks and attempts: answer this question first, or undo")
        rules.check_military(state.attackers[name])
        turn = referee.turn_left(name, aim)
        fired = [] if turn == "target" else referee.fired[name]
        if not (beams := state.ready(name, aim, fired)):
            raise IllegalError(f"{name} has no cannon free for {aim}")
        rules.check_size(max(beams), state.targets[aim])
        duel = tactics.duel(state, self.scenario.options, name, aim, fired, turn)
        ship = duel.attacker.but(plan=plan, goal=goal or duel.attacker.goal)
        return Odds(replace(duel, attacker=ship, rounds=rounds, first_round=state.round + referee.recovered))

    def text(self) -> str:
        return views.log(self)

    def log(self) -> str:
        return repr(self)

    def summary(self) -> dict[str, Any]:
        """How things stand, what is asked and what has happened, as plain data for a program or a page."""
        targets = {
            name: {
                "state": standing.status,
                "power": standing.available,
                "max_power": standing.power,
                "rerouted": standing.rerouted,
                "held_by": [hold.attacker for hold in standing.holds],
                "towed_by": standing.towed_by,
            }
            for name, standing in self.state.standings.items()
        }
        return {
            "seed": self.seed,
            "options": self.scenario.options.changed(),
            "round": self.state.round,
            "over": self.state.over,
            "targets": targets,
            "cards": dict(self.state.cards),
            "bennies": dict(self.state.bennies),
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
        target = self.scenario.targets[0]
        lines = [views.target_line(target), *views.options_lines(self.scenario.options), ""]
        lines += [*map(views.event_line, self.events), ""]
        lines.append(
            f"{target.name} is {self.state}, with {self.power} Power. "
            f"Damage {self.damage}; Piloting against it {self.piloting_modifier:+}."
        )
        return "\n".join(lines if self.seed is None else [*lines, f"Seed {self.seed}"])


def scenario(source: Scenario | Fields | str | Path) -> Scenario:
    """Ships and options from a TOML file, a dict of the same shape, or the worked example "ex-1" or "ex-2"."""
    if not isinstance(source, str | Path):
        return Scenario.read(source)
    name = field_name(source).replace("_", "")
    examples = {key.replace("-", ""): fields for key, fields in presets.EXAMPLES.items()}
    return Scenario.read(examples[name]) if name in examples else formats.read_scenario(source)


def encounter(source: Scenario | Fields | str | Path, *, seed: int | None = None) -> Encounter:
    """Begin an encounter. `source` is anything that `scenario` takes."""
    return Encounter(scenario(source), seed)


def load(path: str | Path) -> Encounter:
    """Resume a saved encounter."""
    return Encounter.from_json(read_saved(path), str(path))


def odds(
    attacker: Attacker | Fields | str,
    target: Target | Fields | str,
    *,
    rounds: int = 3,
    goal: str | None = None,
    plan: object = None,
    attacker_first: float = 0.5,
    first_round: int | None = None,
    options: Options | Fields | None = None,
) -> Odds:
    """Exact odds of every plan, or just `plan`, ranked for a goal: "deactivate", "snare", "hold" or "stop-jump"."""
    from prizecrew.tractor.odds import Duel

    given = Scenario.read({"attacker": [attacker], "target": [target], "options": options or {}, "round": first_round})
    ship = given.attackers[0].but(
        **{key: value for key, value in (("goal", goal), ("plan", plan)) if value is not None}
    )
    duel = Duel(ship, given.targets[0], given.options, rounds, attacker_first, first_round=given.first_round)
    return Odds(duel if given.first_round == 1 else replace(duel, turn="cards"))


def fire(
    attacker: Attacker | Fields | str,
    target: Target | Fields | str,
    *,
    totals: Iterable[int] | str | None = None,
    dice: Iterable[int] | str | None = None,
    seed: int | None = None,
    options: Options | Fields | None = None,
) -> Shot:
    """Fire all the attacker's beams as one group, and play to the end of the round. No Bennies are spent.

    `totals` are final totals, and `dice` faces, in the order rolled: Gunnery (with a gunner), damage, Repair (if
    needed) and Piloting. With a `seed` as well, any that are missing are rolled.
    """
    if totals is not None and dice is not None:
        raise MalformedError("give totals or dice, not both")
    given = Scenario.read({"attacker": [attacker], "target": [target], "options": options or {}, "round": 1})
    ship, aim = given.attackers[0].but(plan=()), given.targets[0]
    rules.check_military(ship)
    attack = rules.build_attack(ship.beams, aim, given.options)
    if not aim.power:
        raise IllegalError(f"{aim.name} has no Power to drain; it can simply be towed (TB-41)")
    game = Encounter(given.but(attackers=[ship]), seed)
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
tractor_fire, tractor_odds = fire, odds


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
