"""A whole encounter: answer what it asks, rule as game master, undo, and read the log."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from prizecrew.dice.source import fresh_seed
from prizecrew.errors import whole
from prizecrew.play.history import History, Played, Stage
from prizecrew.play.questions import Answers, StandIn, Waiting
from prizecrew.tractor import rules
from prizecrew.tractor.game_master import GameMaster
from prizecrew.tractor.notation import Beams
from prizecrew.tractor.questions import Prompt
from prizecrew.tractor.referee import Referee
from prizecrew.tractor.rulings import Ruling
from prizecrew.tractor.ships import MAX_ROUND, Scenario
from prizecrew.tractor.state import Event, State, starting_state

MAX_SEED = 2**63 - 1


@dataclass(frozen=True)
class Round(Stage):
    start: State
    events: list[Event] = field(default_factory=list, kw_only=True)


class Encounter(History[Round, Prompt, Referee]):
    """`pending` is the question that play is waiting on, or None once it is over."""

    NOTHING_WAITS = "the encounter is over; undo to go back into it"

    def __init__(self, scenario: Scenario, seed: int | None = None, rounds: Sequence[Round] = ()) -> None:
        super().__init__(rounds or [Round(starting_state(scenario))])
        self.scenario = scenario
        self.seed = fresh_seed() if seed is None else whole("the seed", seed, -MAX_SEED, MAX_SEED)
        for attacker in () if rounds else scenario.attackers:
            rules.check_can_take_part(attacker, scenario.targets)
        self._resume(len(self.stages) - 1, self.stages[-1])

    @property
    def state(self) -> State:
        return self._now.state

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def events(self) -> list[Event]:
        return [event for played in self.stages for event in played.events]

    def answer(self, given: Any = None) -> list[Event]:
        """Answer the pending question, and return what followed. Bad input raises InputError and changes nothing.

        None rolls the dice or takes the suggestion. A roll takes its final total or a list of faces, cards take
        text such as "KS 5H", and a decision takes a choice's id.
        """
        question = self.question()
        return self._told_by(self._with(question, question.read(given)))

    def rule(
        self, ruling: str, ship: str | None = None, value: Any = None, *, by: str | None = None, setting: str = ""
    ) -> list[Event]:
        """Step in as game master, at any question.

        "plant" sets a target's maximum Power to `value`, and "source" restarts it on a separate source of `value`.
        "release" and "tow" are done `by` an attacker. "set" gives a ship's `setting`, such as "recovery" or
        "pilot.wounds", a new `value`. "bennies" gives the person named by `ship` that many.
        """
        question = self.question()
        made = Ruling.read({"ruling": ruling, "ship": ship, "by": by, "setting": setting, "value": value})
        made.apply(self.state.copy(), self.scenario.options)
        return self._told_by(self._with(question, made.model_dump(exclude_defaults=True)))

    def play(self, rounds: int = 20, *, may_end: bool = True) -> list[Event]:
        """Roll every die and take every suggestion until the encounter ends or this many more rounds have.

        Without `may_end` it stops short of ending the encounter, so that a prize can still be towed or released.
        """
        last = self.state.round + whole("rounds", rounds, 1, MAX_ROUND) - (not self._now.recovered)

        def stand_in(question: Prompt) -> Any:
            if question.kind == "next" and (self.state.round >= last if question.suggested == "next" else not may_end):
                raise Waiting(question)
            return question.read(None)

        return self._told_by(self.stages[-1], stand_in)

    def ready(self, attacker: str, target: str) -> Beams:
        """The cannons that may yet fire on a target this turn, largest first."""
        return self.state.ready(attacker, target, self._now.fired[attacker])

    def _told_by(self, stage: Round, stand_in: StandIn | None = None) -> list[Event]:
        """Go on with this as the last round, and give what is new."""
        number, told = len(self.stages) - 1, len(self.stages[-1].events)
        self._go_on(stage, stand_in)
        return [event for played in self.stages[number:] for event in played.events][told:]

    def _play(self, number: int, stage: Round, answers: Answers) -> Played[Round, Referee]:
        gm = GameMaster(stage.start.copy(), self.scenario.options, self.seed, answers)
        referee, following = Referee(gm), None
        if not stage.start.over:
            with answers.until_waiting():
                referee.play_round()
                following = Round(gm.state)
        return Played(replace(stage, events=gm.events), referee, following)
