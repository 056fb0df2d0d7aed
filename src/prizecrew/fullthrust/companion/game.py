"""The game so far: how the sheets stand, each action with its dice and events, and the question that is waiting."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from itertools import takewhile
from typing import Any

from prizecrew.dice.answers import Answer, Request
from prizecrew.dice.source import fresh_seed
from prizecrew.errors import IllegalError, LimitError, whole
from prizecrew.fullthrust.companion import actions, corrections, differences
from prizecrew.fullthrust.companion.players import Players
from prizecrew.fullthrust.companion.plays import Umpire, gather
from prizecrew.fullthrust.companion.questions import Asked, Question, Table
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.game import snapshot
from prizecrew.fullthrust.options import DEFAULTS, Options
from prizecrew.fullthrust.scenario import MEETING
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.events import TurnBegan
from prizecrew.fullthrust.state.log import Log, Story

MAX_STEPS = 10_000
EVERY_ROLL = 1_000_000
TABLE = replace(MEETING, name="At the table", turns=actions.LAST_TURN, options=DEFAULTS)

Record = dict[str, Any]


@dataclass
class Step:
    """One action, as plain data. `inputs` are how many answers it had after each time that a player answered.

    `before` is None until it is finished, and then the parts of the position that it changed, as they were.
    `reverses` is the place among the steps of a correction that this one set back exactly.
    """

    do: str
    fields: Record
    turn: int
    answers: list[Record] = field(default_factory=list)
    inputs: list[int] = field(default_factory=list)
    note: str = ""
    events: list[Record] = field(default_factory=list)
    before: Record | None = None
    reverses: int | None = None

    def to_record(self) -> Record:
        return {key: value for key, value in vars(self).items() if (key, value) != ("reverses", None)}

    @property
    def action(self) -> actions.Action:
        return actions.read_action(self.do, self.fields)


@lru_cache(maxsize=16)
def _engagement(fleets: tuple[Fleet, Fleet], options: Options) -> Engagement:
    return Engagement(fleets, TABLE, options)


class Companion:
    """`battle` has the sheets as they stand, and `pending` the question that an unfinished action is waiting on.

    `position` is how they stood after the last finished action, with the options that the umpire has changed.
    `fighting_on` are the sides that withdrew and were told to play on. They ignore MOR-4 for as long as they fail it.
    """

    def __init__(
        self,
        fleets: tuple[Fleet, Fleet],
        options: Options = DEFAULTS,
        seed: int | None = None,
        position: Record | None = None,
        steps: Iterable[Step] = (),
    ) -> None:
        self.fleets = fleets
        self.starting_options = options
        self.seed = fresh_seed() if seed is None else seed
        self.steps = list(steps)
        self.pending: Question | None = None
        self.position = position or self._opening()
        self._resume()

    @property
    def options(self) -> Options:
        return self.battle.rules.options

    @property
    def fighting_on(self) -> set[int]:
        return set(self.position.get("fighting_on", ()))

    def do(self, action: str, /, **fields: Any) -> Step:
        """Begin one of `actions.ACTIONS`. Anything that is refused raises InputError and changes nothing."""
        if self.pending:
            raise IllegalError(f"first answer, or cancel, what is waiting: {self.pending}")
        read = actions.read_action(action, fields)
        if self.battle.over and not action.startswith("correct"):
            raise IllegalError("the game is over; undo, or have the umpire play on")
        if len(self.steps) >= MAX_STEPS:
            raise LimitError(f"a game holds at most {MAX_STEPS:,} actions")
        return self._play(Step(action, read.model_dump(mode="json", exclude_defaults=True), self.battle.turn))

    def answer(self, given: Any = None) -> Step:
        """Faces for dice, or a table of choices. None rolls the dice, or takes the suggestions."""
        question, step = self._waiting(), self.steps[-1]
        if question.is_dice and given is None:
            return self._answered(step.answers, rolls=1)
        answer = Answer(question.request, question.read({} if given is None else given))
        return self._answered([*step.answers, asdict(answer)])

    def roll(self) -> Step:
        """Roll every die up to the next decision, or the end of the action."""
        if not self._waiting().is_dice:
            raise IllegalError(f"this is not a roll: {self.pending}")
        return self._answered(self.steps[-1].answers, rolls=EVERY_ROLL)

    def cancel(self) -> None:
        """Take back the whole of the last action, finished or not."""
        self._rewind()
        self._resume()

    def undo(self) -> None:
        """Take back the last answer, or an action that has none. Rolled dice come up the same again."""
        step = self._rewind()
        if step.inputs:
            inputs = step.inputs[:-1]
            self.steps.append(replace(step, answers=step.answers[: max(inputs, default=0)], inputs=inputs, before=None))
        self._resume()

    def this_turn(self) -> list[Step]:
        """The actions finished in it so far."""
        return list(self._this_turn().values())

    def standing(self, log: Log | None = None, **options: Any) -> Battle:
        """A copy of the position, free to be changed."""
        return self._battle_at(self.position, log, **options)

    def _battle_at(self, position: Record, log: Log | None = None, **options: Any) -> Battle:
        record = dict(position)
        for side in record.pop("fighting_on", ()):
            whole("a side that fights on", side, 0, 1)
        rules = self.starting_options.but(**record.pop("options") | options)
        return snapshot.from_record(record, _engagement(self.fleets, rules), log)

    def _in_force(self) -> dict[int, Step]:
        """The finished steps by their places. A correction and its reverse count as neither having been made."""
        finished = {at: step for at, step in enumerate(self.steps) if step.before is not None}
        gone = {step.reverses for step in finished.values()}
        return {at: step for at, step in finished.items() if at not in gone and step.reverses is None}

    def _this_turn(self) -> dict[int, Step]:
        latest = takewhile(lambda each: each[1].turn == self.position["turn"], reversed(self._in_force().items()))
        return dict(reversed(list(latest)))

    def _reversal(self, action: actions.Correction) -> tuple[int, Record] | None:
        """The place of the correction that this one reverses, if any, and the position without either.

        The marks do not show all that a correction did, such as the dogfight that it broke up. So what the earlier one
        changed is put back whole, provided that nothing has touched it since.
        """
        now = self.standing()
        if isinstance(action, actions.CorrectShip):
            at = self._last_to_change("ships", actions.find("ship", action.ship, now.ships).index)
        elif isinstance(action, actions.CorrectGroup):
            at = self._last_to_change("groups", actions.find("fighter group", action.group, now.groups).index)
        else:
            at = max(self._in_force(), default=None)
        if at is None or not isinstance(earlier := self.steps[at].action, type(action)):
            return None
        patch = self.steps[at].before or {}
        if not isinstance(action, actions.CorrectGame):
            patch = self.position | {key: patch[key] for key in _LISTED}
        position = patched(self.position, patch)
        return (at, position) if differences.reverses(action, earlier, self._battle_at(position), now) else None

    def _last_to_change(self, key: str, index: int) -> int | None:
        """The place of this turn's last step to change a ship or group, if all that it changed is as it left it."""
        since: set[tuple[str, str]] = set()
        for at, step in reversed(self._this_turn().items()):
            changed = {(each, part) for each in _LISTED for part in (step.before or {})[each]}
            if (key, str(index)) in changed:
                return None if changed & since else at
            since |= changed
        return None

    def _opening(self) -> Record:
        engagement = _engagement(self.fleets, self.starting_options)
        return snapshot.to_record(engagement.mustered, engagement) | {"turn": 1, "options": {}}

    def _waiting(self) -> Question:
        if not self.pending:
            raise IllegalError("nothing is waiting for an answer")
        return self.pending

    def _rewind(self) -> Step:
        if not self.steps:
            raise IllegalError("there is nothing to undo")
        step = self.steps.pop()
        self.position = patched(self.position, step.before) if step.before else self.position
        return step

    def _resume(self) -> None:
        self.pending = None
        self.battle = self.standing()
        if self.steps and self.steps[-1].before is None:
            step = self.steps.pop()
            try:
                self._play(step)
            except IllegalError:
                # An action that is refused before any die could never have been finished, so the game goes without it.
                with suppress(IllegalError):
                    self._play(replace(step, answers=[], inputs=[]))
                if self.pending:
                    raise

    def _answered(self, answers: list[Record], rolls: int = 0) -> Step:
        step = self._play(replace(self.steps[-1], answers=answers), rolls)
        del self.steps[-2]
        step.inputs = [*step.inputs, len(step.answers)]
        return step

    def _play(self, step: Step, rolls: int = 0) -> Step:
        """Play an action from the position with its answers so far, and add it to the steps."""
        action, story, pending = step.action, Story(), None
        number = len(self.steps) - bool(self.pending)
        given = (Answer(Request(**each["request"]), each["value"]) for each in step.answers)
        players = Players(table := Table(given, f"{self.seed}/{number}", rolls))
        changed = Options.parse(action.options).chosen if isinstance(action, actions.CorrectGame) else {}
        reversal = self._reversal(action) if isinstance(action, actions.Correction) else None
        step.reverses, start = reversal or (None, self.position)
        battle, fighting_on = self._battle_at(start, story, **changed), self.fighting_on
        battle.dice = table
        for side in battle.sides:
            side.captain = players
        try:
            step.note = self._perform(step, battle, players, fighting_on) or ""
        except Asked as asked:
            pending, step.note = asked.question, ""
        step.answers = [asdict(answer) for answer in table.answers.used]
        step.events = [event.to_record() for event in story.events]
        if not pending:
            gather(battle, battle.ships, 0)
            position = snapshot.to_record(battle, _engagement(self.fleets, battle.rules.options))
            options = (start["options"] | changed).items()
            position["options"] = {name: now for name, now in options if now != getattr(self.starting_options, name)}
            position |= {"fighting_on": sorted(fighting_on)} if fighting_on else {}
            step.before, self.position = _patch(position, self.position), position
        self.battle, self.pending = battle, pending
        self.steps.append(step)
        return step

    def _perform(self, step: Step, battle: Battle, players: Players, fighting_on: set[int]) -> str | None:
        if isinstance(action := step.action, actions.Correction):
            if step.reverses is None:
                return self._correct(action, battle, fighting_on)
            if battle.turn != step.turn:
                battle.tell(TurnBegan(battle.turn))
            return differences.noted(action, self.standing(), battle)
        umpire = Umpire(battle, players, [each.action for each in self.this_turn() if each.do != "fire"], fighting_on)
        note: str | None = getattr(umpire, step.do)(action)
        return note

    def _correct(self, action: actions.Correction, battle: Battle, fighting_on: set[int]) -> str:
        past = [event for step in self._in_force().values() for event in step.events]
        old, said = self.standing(), ""
        if isinstance(action, actions.CorrectShip):
            corrections.correct_ship(battle, action, past)
        elif isinstance(action, actions.CorrectGroup):
            corrections.correct_group(battle, action)
        else:
            if action.play_on and battle.over:
                fighting_on |= {side.index for side in battle.sides if side.withdrawn}
                said = corrections.play_on(battle, past)
                old.turn = battle.turn
            corrections.correct_game(battle, action, old.rules.options)
        if not (said := f"{said} {differences.noted(action, old, battle)}".strip()):
            raise IllegalError("that correction changes nothing")
        return said


_LISTED = ("ships", "groups")


def _patch(old: Record, new: Record) -> Record:
    """What `patched` needs to turn one position into another: ships and groups only where they differ."""
    return new | {key: {str(at): each for at, each in enumerate(new[key]) if each != old[key][at]} for key in _LISTED}


def patched(position: Record, patch: Record) -> Record:
    return patch | {key: [patch[key].get(str(at), each) for at, each in enumerate(position[key])] for key in _LISTED}
