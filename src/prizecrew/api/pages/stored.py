"""Things as a store keeps them, and the one way in which the pages keep a game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar, cast

from pydantic import BaseModel, Field

from prizecrew.api.saved import SavedGame
from prizecrew.errors import InputError

Json = dict[str, Any]
G = TypeVar("G", bound=SavedGame)
TRACTOR_SHIP_KIND, TRACTOR_CREW_KIND = "tractor_ship", "tractor_crew"


class MissingError(InputError):
    """Nothing is stored under that id."""


class StaleError(InputError):
    """An action that was made against an earlier revision, as by a second click or an old tab."""

    def __init__(self, message: str = "that had already changed, so nothing was done; here is how it stands") -> None:
        super().__init__(message)


@dataclass(frozen=True)
class Content:
    """`title` and `summary` are for the home page. A long history is in `parts`, after the first `kept` that stay."""

    title: str
    summary: str
    body: Any
    parts: Sequence[Any] = ()
    kept: int = 0


@dataclass(frozen=True)
class Entry:
    """`title` is the `name` that a player gave it, or else its `usual_title`. Each kind is numbered from 1."""

    id: str
    kind: str
    version: int
    revision: int
    title: str
    summary: str
    changed: float
    usual_title: str
    number: int
    name: str
    begun: float | None
    source: str


@dataclass(frozen=True)
class Document(Entry):
    body: Any
    parts: list[Any]


class Action(BaseModel):
    """A change, with the revision that its page was showing."""

    revision: int = Field(ge=0, lt=2**62)


class Shelf(Protocol):
    """A store, for reading. What is not there is a MissingError."""

    def entries(self, kind: str) -> list[Entry]: ...

    def heads(self, kind: str, holding: str = "") -> list[tuple[Entry, Any]]: ...

    def entry(self, id: str) -> Entry: ...

    def get(self, id: str, kind: str) -> Document: ...


class StoredGame(ABC, Generic[G]):
    """A game with what its page needs of it. `revision` is the store's."""

    GAME: ClassVar[type[SavedGame]]
    revision = 0

    def __init__(self, game: G) -> None:
        self.game = game

    @classmethod
    def reopened(cls, document: Document) -> Self:
        stored = cls(cast(G, cls.GAME.from_stored(document.body, document.parts)))
        stored.revision = document.revision
        return stored

    @classmethod
    def imported(cls, file: Json) -> Self:
        return cls(cast(G, cls.GAME.imported(file)))

    def exported(self) -> Json:
        return self.game.export()

    def content(self) -> Content:
        head, kept, parts = self.game.to_stored()
        return Content(self.game.title, self.game.status, head, parts, kept)

    def stored_as(self, revision: int) -> None:
        self.revision = revision
        self.game.mark_stored()

    @abstractmethod
    def view(self, seat: str | None = None) -> Json:
        """What is shown to the host, or to whoever has the token `seat`."""

    def require_seat(self, seat: str | None) -> None:
        if seat is not None:
            raise MissingError("this game has no seats")

    def require_current(self, revision: int, seat: str | None = None) -> None:
        if revision != self.revision:
            raise StaleError
