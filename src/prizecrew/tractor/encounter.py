"""A whole encounter: answer what it asks, rule as game master, undo, and read the log."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from prizecrew.dice.source import fresh_seed
from prizecrew.errors import IllegalError, whole
from prizecrew.play.history import History, Played, Stage
from prizecrew.play.questions import Answers, StandIn, Waiting
from prizecrew.tractor import edits, rules, table_rolls
from prizecrew.tractor.game_master import GameMaster
from prizecrew.tractor.hangar import Hangar
from prizecrew.tractor.model import field_name, tidy_keys
from prizecrew.tractor.notation import Beams
from prizecrew.tractor.questions import Prompt
from prizecrew.tractor.referee import Referee
from prizecrew.tractor.rulings import Ruling
from prizecrew.tractor.scenario import MAX_ROUND, Scenario
from prizecrew.tractor.ships import POSTS, Ship, with_crew
from prizecrew.tractor.state import Event, Progress, State, starting_state

MAX_SEED = 2**63 - 1


@dataclass(frozen=True)
class Round(Stage):
    start: State
    events: list[Event] = field(default_factory=list, kw_only=True)


def check_can_take_part(state: State, scenario: Scenario) -> None:
    """Refuse a plan that could never be fired, and a ship that has only beams, all too small for every enemy."""
    for name, ship in state.attackers.items():
        edits.check_ship(ship, scenario.options)
        targets = [target for aim, target in state.targets.items() if state.hostile(name, aim)]
        if targets and ship.power is None:
            for group in ship.plan or [ship.beams]:
                rules.check_size(group[0], min(targets, key=lambda target: target.hull))


class Encounter(History[Round, Prompt, Referee]):
    """`pending` is the question that play is waiting on, or None once it is over.

    Rulings can name the ships and crews of `hangar`.
    """

    NOTHING_WAITS = "the encounter is over; undo to go back into it"
    hangar = Hangar()

    def __init__(self, scenario: Scenario, seed: int | None = None, rounds: Sequence[Round] = ()) -> None:
        super().__init__(rounds or [Round(starting_state(scenario))])
        self.scenario = scenario
        self.seed = fresh_seed() if seed is None else whole("the seed", seed, -MAX_SEED, MAX_SEED)
        if not rounds:
            check_can_take_part(self.stages[0].start, scenario)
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
        """Step in as game master, at any question. docs/tractor-beams.md lists the rulings.

        "set" gives a ship's `setting`, such as "beams" or "pilot.wounds", a new `value`. "plant", "drain", "source",
        "wounds", "range" and "bennies" take a `value` too. "release" and "tow" are done `by` another ship.
        """
        question = self.question()
        ruling = str(ruling).strip().lower()
        if ruling == "add":
            value = Ship.read(ship if value is None else value, hangar=self.hangar).written()
        elif ruling == "set" and field_name(setting) in (*POSTS, "crew"):
            ruling, value, setting = "edit", {field_name(setting): value}, ""
            ship = ship or (self.state.attacker if "gunner" in value else self.state.target)().name
        elif ruling == "roll":
            key = f"{self.seed}/{self.state.round}/table/{len(self.stages[-1].answers)}"
            value = table_rolls.answer(setting, value, key)
        if ruling == "edit" and isinstance(value, Mapping):
            value = with_crew(tidy_keys(value), self.hangar)
        made = Ruling.read({"ruling": ruling, "ship": ship, "by": by, "setting": setting, "value": value})
        after = self.state.copy()
        made.apply(after, self.scenario.options)
        renamed = after.progress.left - self.state.progress.left and ruling != "remove"
        if renamed and question.kind in ("roll", "benny"):
            raise IllegalError("a ship is renamed between attacks and attempts: answer this question first")
        return self._told_by(self._with(question, made.model_dump(mode="json", exclude_defaults=True)))

    def add(self, ship: Ship | Mapping[str, Any] | str) -> list[Event]:
        """Bring in a ship, by its fields or by a saved or published name."""
        return self.rule("add", value=ship)

    def remove(self, ship: str) -> list[Event]:
        return self.rule("remove", ship)

    def edit(self, ship: str, /, **fields: Any) -> list[Event]:
        """Change any of a ship's fields, as in `edit("thorn", beams="medium", deflector=0)`."""
        return self.rule("edit", ship, fields)

    def note(self, text: str, ship: str | None = None) -> list[Event]:
        return self.rule("note", ship, text)

    def roll(self, trait: str, result: Any = None) -> list[Event]:
        """Any trait roll, such as "s8" or "d6 extra -2 Notice". `result` is the table's own total or faces."""
        return self.rule("roll", value=result, setting=trait)

    def play(self, rounds: int = 20, *, may_end: bool = True) -> list[Event]:
        """Roll every die and take every suggestion until the encounter ends or this many more rounds have.

        Without `may_end` it stops short of ending the encounter, so that a prize can still be towed or released.
        """
        # `self.state` stands still until play stops, so the ends of rounds are counted as they come.
        ends = whole("rounds", rounds, 1, MAX_ROUND) + self.state.progress.recovered

        def stand_in(question: Prompt) -> Any:
            nonlocal ends
            ends -= question.kind == "next"
            if question.kind == "next" and (not ends if question.suggested == "next" else not may_end):
                raise Waiting(question)
            return question.read(None)

        return self._told_by(self.stages[-1], stand_in)

    def ready(self, attacker: str, target: str) -> Beams:
        """The cannons that may yet fire on a target this turn, largest first."""
        return self.state.ready(attacker, target, self.state.fired(attacker))

    def _told_by(self, stage: Round, stand_in: StandIn | None = None) -> list[Event]:
        """Go on with this as the last round, and give what is new."""
        number, told = len(self.stages) - 1, len(self.stages[-1].events)
        self._go_on(stage, stand_in)
        return [event for played in self.stages[number:] for event in played.events][told:]

    def _play(self, number: int, stage: Round, answers: Answers) -> Played[Round, Referee]:
        gm = GameMaster(replace(stage.start, progress=Progress()).copy(), self.scenario.options, self.seed, answers)
        referee, following = Referee(gm), None
        if not stage.start.over:
            with answers.until_waiting():
                referee.play_round()
                following = Round(gm.state)
        return Played(replace(stage, events=gm.events), referee, following)
