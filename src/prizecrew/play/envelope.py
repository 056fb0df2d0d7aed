"""How any kind of game is written down: a head that names its format and versions, and a record for each stage."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from pydantic import Field
from typing_extensions import TypedDict

from prizecrew.errors import MalformedError, quoted, whole
from prizecrew.play.history import Stage
from prizecrew.validation import adapter, checked

Record = dict[str, Any]
EARLIER_RULES = (
    "This game was saved under an earlier version of the rules. What was finished stands as it was played. "
    "The rest, and whatever is undone, goes by today's rules, with each stored answer that still fits."
)


@dataclass(frozen=True, kw_only=True)
class Format:
    """One kind's saved form. Add a migration when its `shape` changes, and raise `rules_version` when play does.

    A migration turns a head and stages, as yet unchecked, into the stages of the next version.
    `build` makes a game of a class from the checked shape. `check` refuses what only a stranger's file could hold.
    """

    name: str
    noun: str
    rules_version: int
    migrations: Sequence[Callable[[Record, list[Record]], list[Record]]]
    shape: Any
    stages_key: str
    most_stages: int
    # What a game began with, in full, so that no later catalogue or default changes it.
    terms: Callable[[Any], Record]
    # Whatever play changes that is in no stage.
    standing: Callable[[Any], Record] = lambda game: {}
    build: Callable[[Any, Record], Any]
    check: Callable[[Any], None] = lambda game: None

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def head(self, game: Any, terms: Record) -> Record:
        versions = {"format": self.name, "version": self.version, "rules_version": self.rules_version}
        return versions | terms | self.standing(game)

    def open(self, kind: Any, head: Record, parts: Sequence[Record] | None = None) -> Any:
        """A game from a file, or from a head and the parts that hold its stages. Finished ones are taken as told."""
        if (version := head.get("version", 1)) not in range(1, self.version + 1):
            raise MalformedError(f"has format version {quoted(version)}; this release reads up to {self.version}")
        if (rules := whole("its rules version", head.get("rules_version", 1), 0, 1_000_000)) > self.rules_version:
            raise MalformedError("it was saved under later rules than this release knows; upgrade Prize Crew")
        # Before any migration, so that junk is refused without being copied.
        key = self.stages_key
        stages = checked(_at_most(self.most_stages), {key: head.get(key, parts)})[key]
        for migrate in self.migrations[int(version) - 1 :]:
            stages = migrate(head, stages)
        game = self.build(kind, checked(self.shape, head | {key: stages}))
        if rules < self.rules_version:
            game.notices.insert(0, EARLIER_RULES)
        if parts and version == self.version:
            game.unchanged = len(parts) - 1
        return game


def written(stages: Iterable[Stage]) -> list[Record]:
    return [adapter(type(stage)).dump_python(stage, mode="json") for stage in stages]


@cache
def _at_most(count: int) -> Any:
    return dict[str, Annotated[list[Record], Field(max_length=count)]]


class _Worded(TypedDict):
    request: Record
    value: Any


def without_wording(head: Record, stages: list[Record]) -> list[Record]:
    """Version 1 kept each answer with its prompt. They are in the order asked, so each goes to the next of its kind."""
    for stage in stages:
        answers = checked(dict[str, list[_Worded]], {"answers": stage.get("answers", [])})["answers"]
        stage["answers"] = [{"to": each["request"].get("kind"), "value": each["value"]} for each in answers]
    return stages
