"""What all decisions share, and the captain that takes each of them as a value."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import Field, ValidationError
from typing_extensions import TypedDict

from prizecrew.errors import IllegalError, InputError, MalformedError, quoted
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.captain import Captain
from prizecrew.fullthrust.state.craft import Group, Salvo
from prizecrew.fullthrust.state.progress import SHIPS_MOVE
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import System
from prizecrew.fullthrust.turn.phases import play_turn
from prizecrew.fullthrust.turn.rehearsal import Rehearsal
from prizecrew.play.questions import Question
from prizecrew.validation import adapter

Index = Annotated[int, Field(strict=True, ge=0, lt=1_000_000)]
Coordinate = Annotated[float, Field(strict=True, ge=-1e9, le=1e9)]
Thing = TypeVar("Thing", Ship, Group, Salvo, System)


class Point(TypedDict):
    x: Coordinate
    y: Coordinate


def among(things: Sequence[Thing], index: int, what: str) -> Thing:
    for thing in things:
        if (thing.mount.index if isinstance(thing, System) else thing.index) == index:
            return thing
    raise IllegalError(f"{index} is not {what}")


class Decider(Captain):
    """A captain with one method to override, `decide`. Each `Decision` points its methods of `Captain` at `settle`."""

    _has_aimed = False

    def decide(self, decision: "Decision") -> Any:
        """The answer, as a value."""
        return decision.ask(Captain())

    def checked(self, decision: "Decision") -> Any:
        return decision.read(self.decide(decision))

    def settle(self, battle: Battle) -> Any:
        # One answer says both which ship fires next and at what.
        if self._has_aimed:
            self._has_aimed = False
            return None
        decision = Decision.of(battle)
        chosen = decision.carry_out(self.checked(decision))
        self._has_aimed = battle.progress.decision == "next_to_fire" and chosen.may_fire
        # Compiled code refuses a value from a method that is to return none.
        return None if battle.progress.decision == "aim" else chosen


class _OneAnswer(Decider):
    """Gives its answer, and hands the side back to its captain."""

    def __init__(self, answer: Any, captain: Captain) -> None:
        self.answer = answer
        self.captain = captain

    def checked(self, decision: "Decision") -> Any:
        return self.answer

    def settle(self, battle: Battle) -> Any:
        chosen = super().settle(battle)
        if not self._has_aimed:
            battle.sides[battle.progress.side].captain = self.captain
        return chosen


_BY_METHOD: dict[str, type["Decision"]] = {}


class Decision(Question):
    """A subclass names the `methods` of `Captain` that it stands for. Saved games hold its `kind` and its answers."""

    side: int
    subject: int
    methods: ClassVar[tuple[str, ...]] = ()
    shape: ClassVar[Any]
    example: str
    # For people. `wording` may name the fields of `self`.
    wording: ClassVar[str]
    phase: ClassVar[str]
    advice: str = ""

    def __init_subclass__(cls) -> None:
        for method in cls.methods:
            _BY_METHOD[method] = cls
            setattr(Decider, method, lambda captain, battle, *_: captain.settle(battle))

    def __init__(self, battle: Battle, side: int, subject: int = 0) -> None:
        self.battle = battle
        self.side = side
        self.subject = subject
        self.what = self.wording.format(self=self)
        self.orders_are_secret = battle.progress.step < SHIPS_MOVE

    @staticmethod
    def of(battle: Battle) -> "Decision":
        """The one that a battle, or a copy of it, is at."""
        progress = battle.progress
        if not progress.decision:
            raise IllegalError("the battle is not at a decision")
        return _BY_METHOD[progress.decision](battle, progress.side, progress.subject)

    @property
    def side_name(self) -> str:
        return self.battle.sides[self.side].name

    def __repr__(self) -> str:
        return f"{self.side_name}: {self.what}"

    def read(self, given: object) -> Any:
        """The answer as plain data, if it has the right shape."""
        reader = adapter(self.shape)
        try:
            return reader.dump_python(reader.validate_python(given), mode="json")
        except ValidationError:
            raise MalformedError(
                f"{quoted(given)} does not answer {self.what!r}; write it like {self.example}"
            ) from None

    def fault(self, answer: object) -> str:
        """Why the rules would refuse the answer, or "" if they would not."""
        try:
            self.apply(answer, Rehearsal(self.battle, self.side, Captain(), Captain()).trial(0))
        except InputError as error:
            return str(error)
        return ""

    def apply(self, answer: object, table: Battle) -> None:
        """Give the answer on a copy that is at this decision, and let its captains play the rest of the turn."""
        side = table.sides[self.side]
        side.captain = _OneAnswer(self.read(answer), side.captain)
        play_turn(table)

    def no_choice(self) -> bool:
        """With nothing to decide, it passes by itself, as the do-nothing `Captain` would answer it."""
        return False

    def ask(self, captain: Captain) -> Any:
        """What a bot would answer. The battle is left as it was."""
        raise NotImplementedError

    def suggest(self, captain: Captain) -> Any:
        """What it would tell a person to answer."""
        return self.ask(captain)

    def carry_out(self, answer: Any) -> Any:
        """Make the marks, or give the value, that the engine expects of a captain."""
        return answer

    def put_to(self, captain: Captain, *given: Any, method: str = "", subject: int | None = None) -> Any:
        """Call the captain as the engine would, so that one that looks ahead finds the battle at this decision."""
        battle, method = self.battle, method or self.methods[0]
        pending = battle.progress.decision, battle.progress.side, battle.progress.subject
        battle.ask(method, self.side, self.subject if subject is None else subject)
        try:
            return getattr(captain, method)(battle, *given)
        finally:
            battle.ask(*pending)


class ShipDecision(Decision):
    @property
    def ship(self) -> Ship:
        return self.battle.ships[self.subject]


class MissileDecision(Decision):
    @property
    def missile(self) -> Salvo:
        return self.battle.salvos[self.subject]


class GroupDecision(Decision):
    @property
    def group(self) -> Group:
        return self.battle.groups[self.subject]
