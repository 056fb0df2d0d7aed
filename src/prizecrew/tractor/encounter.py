"""A whole encounter: answer what it asks, rule as game master, undo, and read the log."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from prizecrew.dice.answers import Answer, Answers
from prizecrew.dice.source import fresh_seed
from prizecrew.errors import IllegalError, whole
from prizecrew.tractor import rules, tactics
from prizecrew.tractor.notation import Beams
from prizecrew.tractor.questions import Asked, Question
from prizecrew.tractor.referee import Referee
from prizecrew.tractor.rulings import Ruling
from prizecrew.tractor.ships import MAX_ROUND, Scenario
from prizecrew.tractor.state import Event, State, starting_state
from prizecrew.tractor.table import Decide, Table, ask_a_person

if TYPE_CHECKING:
    from prizecrew.tractor.odds import Duel

MAX_SEED = 2**63 - 1


@dataclass
class Round:
    """The snapshot that a round began with, its answers so far, and what they led to."""

    start: State
    answers: list[Answer] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)


class Encounter:
    """`pending` is the question that play is waiting on, or None once it is over. `state` is how things stand."""

    def __init__(self, scenario: Scenario, seed: int | None = None, rounds: list[Round] | None = None) -> None:
        self.scenario = scenario
        self.seed = fresh_seed() if seed is None else whole("the seed", seed, -MAX_SEED, MAX_SEED)
        for attacker in () if rounds else scenario.attackers:
            rules.check_can_take_part(attacker, scenario.targets)
        self.rounds = rounds or [Round(starting_state(scenario))]
        self.pending: Question | None = None
        self._play()

    @property
    def events(self) -> list[Event]:
        return [event for played in self.rounds for event in played.events]

    @property
    def can_undo(self) -> bool:
        return any(played.answers for played in self.rounds)

    def answer(self, given: Any = None) -> list[Event]:
        """Answer the pending question, and return what followed. Bad input raises InputError and changes nothing.

        None rolls the dice or takes the suggestion. A roll takes its final total or a list of faces, cards take
        text such as "KS 5H", and a decision takes a choice's id.
        """
        return self._add(self._waiting().accept(given))

    def rule(
        self, ruling: str, ship: str | None = None, value: Any = None, *, by: str | None = None, setting: str = ""
    ) -> list[Event]:
        """Step in as game master, at any question.

        "plant" sets a target's maximum Power to `value`, and "source" restarts it on a separate source of `value`.
        "release" and "tow" are done `by` an attacker. "set" gives a ship's `setting`, such as "recovery" or
        "pilot.wounds", a new `value`. "bennies" gives the person named by `ship` that many.
        """
        self._waiting()
        made = Ruling.read({"ruling": ruling, "ship": ship, "by": by, "setting": setting, "value": value})
        made.apply(self.state.copy(), self.scenario.options)
        return self._add(made.model_dump(exclude_defaults=True))

    def play(self, rounds: int = 20, *, may_end: bool = True) -> list[Event]:
        """Roll every die and take every suggestion until the encounter ends or this many more rounds have.

        Without `may_end` it stops short of ending the encounter, so that a prize can still be towed or released.
        """
        last = self.state.round + whole("rounds", rounds, 1, MAX_ROUND) - (not self._referee.recovered)
        told = len(self.events)

        def decide(question: Question) -> None:
            if question.kind == "next" and (self.state.round >= last if question.suggested == "next" else not may_end):
                raise Asked(question)

        self._play(decide)
        return self.events[told:]

    def undo(self) -> None:
        """Take back the last answer or ruling, into earlier rounds if need be."""
        if not self.can_undo:
            raise IllegalError("there is nothing to undo")
        while not self.rounds[-1].answers:
            self.rounds.pop()
        self.rounds[-1].answers.pop()
        self._play()

    def duel(
        self,
        attacker: str | None = None,
        target: str | None = None,
        *,
        plan: object = (),
        goal: str | None = None,
        rounds: int = 3,
    ) -> "Duel":
        """The odds from here, for every plan or just `plan`, such as "large+medium / large+medium"."""
        pending, referee, state = self._waiting(), self._referee, self.state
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
        return replace(duel, attacker=ship, rounds=rounds, first_round=state.round + referee.recovered)

    def ready(self, attacker: str, target: str) -> Beams:
        """The cannons that may yet fire on a target this turn, largest first."""
        return tuple(sorted(self.state.ready(attacker, target, self._referee.fired[attacker]), reverse=True))

    def _waiting(self) -> Question:
        if not self.pending:
            raise IllegalError("the encounter is over; undo to go back into it")
        return self.pending

    def _add(self, value: Any) -> list[Event]:
        told = len(self.events)
        self.rounds[-1].answers.append(Answer(self._waiting().request, value))
        self._play()
        return self.events[told:]

    def _play(self, decide: Decide = ask_a_person) -> None:
        """Play the last round again from its snapshot, and on until a question has no answer."""
        self.pending = None
        while True:
            current = self.rounds[-1]
            self.state = current.start.copy()
            table = Table(self.state, self.scenario.options, self.seed, Answers(current.answers), decide)
            self._referee = Referee(table)
            if self.state.over:
                return
            try:
                self._referee.play_round()
            except Asked as asked:
                self.pending = asked.question
            current.answers, current.events = table.answers.used, table.events
            if self.pending:
                return
            self.rounds.append(Round(self.state))
