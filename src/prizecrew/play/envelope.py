"""How any kind of game is written down: a head that names its format and versions, and a record for each stage."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import Field
from typing_extensions import TypedDict

from prizecrew.errors import InputError, MalformedError, quoted, whole
from prizecrew.play.history import History, Stage
from prizecrew.validation import checked

Record = dict[str, Any]
# From a head and stages of one version to those of the next. They have not been checked yet.
Migration = Callable[[Record, Sequence[Record]], tuple[Record, Sequence[Record]]]
G = TypeVar("G", bound=History[Any, Any, Any])

EARLIER_RULES = (
    "This game was saved under an earlier version of the rules. What was finished stands as it was played. "
    "The rest, and whatever is undone, goes by today's rules, with each stored answer that still fits."
)


class Format(Generic[G]):
    """One kind's saved form. Add a migration when its shape changes, and raise `rules_version` when play does."""

    name: ClassVar[str]
    noun: ClassVar[str]
    rules_version: ClassVar[int]
    migrations: ClassVar[Sequence[Migration]] = ()
    # The declared shape of a whole file, the key of its stages, and how many there can be.
    shape: ClassVar[Any]
    stages_key: ClassVar[str]
    most_stages: ClassVar[int]

    def terms(self, game: G) -> Record:
        """What the game began with, in full, so that no later catalogue or default changes it."""
        raise NotImplementedError

    def standing(self, game: G) -> Record:
        """Whatever play changes that is in no stage."""
        return {}

    def write(self, stage: Any) -> Record:
        return dict(vars(stage))

    def read(self, record: Record) -> Stage:
        raise NotImplementedError

    def build(self, kind: Any, head: Record, stages: Sequence[Any]) -> G:
        """With a new seed, if the head has none."""
        raise NotImplementedError

    def build_checked(self, kind: Any, head: Record, stages: Sequence[Any]) -> G:
        """From anyone's file, which has the right shape and may yet make no sense."""
        raise NotImplementedError

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def head(self, game: G, terms: Record) -> Record:
        versions = {"format": self.name, "version": self.version, "rules_version": self.rules_version}
        return versions | terms | self.standing(game)

    def from_stored(self, kind: Any, head: Record, parts: Sequence[Record]) -> G:
        """From what Prize Crew itself stored, which is trusted."""
        current = head.get("version") == self.version
        head, parts = self._migrated(head, head.get(self.stages_key, parts))
        game = self._noting_rules(self.build(kind, head, list(map(self.read, parts))), head)
        game.unchanged = max(0, min(len(parts), len(game.stages)) - 1) if current else 0
        return game

    def from_file(self, kind: Any, data: Any) -> G:
        """From anyone's file. Finished stages are taken as they are told."""
        if not isinstance(data, Mapping) or data.get("format") != self.name:
            raise MalformedError(f"not a saved {self.noun}")
        head = {"version": None, **data}
        self._check_versions(head)
        # Before any migration, so that junk is refused without being copied.
        stages = checked(_at_most(self.most_stages), data.get(self.stages_key), self.stages_key)
        head, stages = self._migrated(head, stages)
        saved = checked(self.shape, head | {self.stages_key: stages})
        return self._noting_rules(self.build_checked(kind, saved, saved[self.stages_key]), head)

    def _check_versions(self, head: Record) -> None:
        if (version := head.get("version", 1)) not in range(1, self.version + 1):
            raise MalformedError(f"has format version {quoted(version)}; this release reads up to {self.version}")
        if whole("its rules version", head.get("rules_version", 1), 0, 1_000_000) > self.rules_version:
            raise MalformedError("it was saved under later rules than this release knows; upgrade Prize Crew")

    def _migrated(self, head: Record, stages: Sequence[Record]) -> tuple[Record, Sequence[Record]]:
        self._check_versions(head)
        for migrate in self.migrations[int(head.get("version", 1)) - 1 :]:
            head, stages = migrate(head, stages)
        return head, stages

    def _noting_rules(self, game: G, head: Record) -> G:
        if head.get("rules_version", 1) < self.rules_version:
            game.notices.insert(0, EARLIER_RULES)
        return game


@contextmanager
def damage_refused() -> Iterator[None]:
    """A file of the right shape can still be wrong in ways that only using it shows."""
    try:
        yield
    except InputError:
        raise
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        raise MalformedError("it is damaged: its events or positions do not match its ships") from None


@cache
def _at_most(count: int) -> Any:
    return Annotated[list[dict[str, Any]], Field(max_length=count)]


class _Request(TypedDict):
    kind: str


class _Worded(TypedDict):
    request: _Request
    value: Any


def without_wording(stage: Record) -> Record:
    """Version 1 kept each answer with its prompt. They are in the order asked, so each goes to the next of its kind."""
    answers = checked(list[_Worded], stage.get("answers", []), "its answers")
    return stage | {"answers": [{"to": each["request"]["kind"], "value": each["value"]} for each in answers]}
