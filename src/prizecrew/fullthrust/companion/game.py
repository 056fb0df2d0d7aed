"""The game so far: each action with its dice and events, how the sheets stand, and the question that is waiting."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from prizecrew.dice.source import fresh_seed
from prizecrew.errors import IllegalError, LimitError
from prizecrew.fullthrust.companion import actions, corrections, differences
from prizecrew.fullthrust.companion.players import Players
from prizecrew.fullthrust.companion.plays import Umpire
from prizecrew.fullthrust.companion.position import Position, Record, Step, opening
from prizecrew.fullthrust.companion.questions import AskedDice, Choices, Roll
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.events import TurnBegan
from prizecrew.fullthrust.state.log import Story
from prizecrew.play.history import History, Played
from prizecrew.play.questions import Answer, Answers, wait

MAX_STEPS = 10_000


class Companion(History[Step, Roll | Choices, tuple[Battle, Position]]):
    """`pending` is the question that an unfinished action is waiting on."""

    def __init__(
        self,
        fleets: tuple[Fleet, Fleet],
        options: Options = DEFAULTS,
        seed: int | None = None,
        position: Record | None = None,
        steps: Iterable[Step] = (),
    ) -> None:
        super().__init__(steps)
        self.fleets = fleets
        self.starting_options = options
        self.seed = fresh_seed() if seed is None else seed
        unfinished = self.stages.pop() if self.stages and self.stages[-1].before is None else None
        self._rest(Position(fleets, options, position or opening(fleets, options), self.stages, len(self.stages)))
        if unfinished:
            self._resume(len(self.stages), unfinished)

    @property
    def steps(self) -> Sequence[Step]:
        return self.stages

    @property
    def battle(self) -> Battle:
        """The sheets as they stand, perhaps in the middle of an action."""
        return self._now[0]

    @property
    def settled(self) -> Position:
        """How they stood after the last finished action."""
        return self._now[1]

    @property
    def position(self) -> Record:
        return self.settled.record

    @property
    def options(self) -> Options:
        return self.battle.rules.options

    @property
    def over(self) -> bool:
        return self.battle.over

    def do(self, action: str, /, **fields: Any) -> Step:
        """Begin one of `actions.ACTIONS`."""
        if self.pending:
            raise IllegalError(f"first answer, or cancel, what is waiting: {self.pending}")
        read = actions.read_action(action, fields)
        if self.over and not isinstance(read, actions.Correction):
            raise IllegalError("the game is over; undo, or have the umpire play on")
        if len(self.steps) >= MAX_STEPS:
            raise LimitError(f"a game holds at most {MAX_STEPS:,} actions")
        step = Step(action, read.model_dump(mode="json", exclude_defaults=True), self.battle.turn)
        self._advance(len(self.steps), step, Answers())
        return self.steps[-1]

    def answer(self, given: Any = None) -> Step:
        """Faces for dice, or a table of choices. None rolls the dice, or takes the suggestions."""
        self._answer(given)
        return self.steps[-1]

    def roll(self) -> Step:
        """Roll every die up to the next decision, or the end of the action."""
        if not self.question().is_dice:
            raise IllegalError(f"this is not a roll: {self.pending}")
        self._answer(None, stand_in=lambda question: question.read(None) if question.is_dice else wait(question))
        return self.steps[-1]

    def cancel(self) -> None:
        """Take back the whole of the last action, finished or not."""
        if not self.steps:
            raise IllegalError("there is nothing to undo")
        self._rest(self.settled.earlier(len(self.steps) - 1))

    def can_undo(self, side: int | None = None) -> bool:
        return bool(self.steps)

    def undo(self, side: int | None = None) -> None:
        """Take back the last answer, or an action that has none."""
        if self.steps and self.steps[-1].answers:
            super().undo()
        else:
            self.cancel()

    def this_turn(self) -> list[Step]:
        """The actions finished in it so far."""
        return [step for _, step in self.settled.this_turn()][::-1]

    def _rest(self, position: Position) -> None:
        self._settle(position.count, [], (position.battle(), position))

    def _resume(self, number: int, stage: Step) -> None:
        try:
            super()._resume(number, stage)
        except IllegalError as error:
            # An action that is refused before any die could never be finished.
            self._rest(self.settled.earlier(number))
            self.notices = [f"The last action is refused, so the game goes on without it: {error}."]

    def _can_take_back(self, answer: Answer, side: int | None) -> bool:
        """All the dice of one `roll` go back together."""
        return not answer.get("unasked")

    def _play(self, number: int, stage: Step, answers: Answers) -> Played[Step, tuple[Battle, Position]]:
        action, story, position = stage.action, Story(), self.settled.earlier(number)
        reverses, start = position.reversal(action)
        changed = Options.parse(action.options).chosen if isinstance(action, actions.CorrectGame) else {}
        battle = start.battle(story, **changed)
        battle.dice, players = AskedDice(answers, f"{self.seed}/{number}"), Players(answers)
        for side in battle.sides:
            side.captain = players
        note, before = None, None
        with answers.until_waiting():
            if not isinstance(action, actions.Correction):
                earlier = [step.action for _, step in position.this_turn() if step.do != "fire"][::-1]
                note = getattr(Umpire(battle, players, earlier), stage.do)(action)
            elif reverses is None:
                note = _correct(action, position, battle)
            else:
                if battle.turn != stage.turn:
                    battle.tell(TurnBegan(battle.turn))
                note = differences.noted(action, position.battle(), battle)
            position, before = position.followed_by(battle, start.record["options"] | changed)
        events = [event.to_record() for event in story.events]
        step = replace(stage, events=events, note=note or "", before=before, reverses=reverses)
        return Played(step, (battle, position))


def _correct(action: actions.Correction, position: Position, battle: Battle) -> str:
    past = [event for _, step in position.in_force() for event in reversed(step.events)]
    old, said = position.battle(), ""
    if isinstance(action, actions.CorrectShip):
        corrections.correct_ship(battle, action, past)
    elif isinstance(action, actions.CorrectGroup):
        corrections.correct_group(battle, action)
    else:
        if action.play_on and battle.over:
            for side in battle.sides:
                side.fights_on |= side.withdrawn
            said = corrections.play_on(battle, past)
            old.turn = battle.turn
        corrections.correct_game(battle, action, old.rules.options)
    if not (said := f"{said} {differences.noted(action, old, battle)}".strip()):
        raise IllegalError("that correction changes nothing")
    return said
