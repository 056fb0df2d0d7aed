"""A game in play, of any kind: opened once, kept in memory, and stored with each change before that is shown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps
from typing import Any, Generic, TypeVar

from prizecrew.api.pages.stored import Json, StoredGame
from prizecrew.app.kinds import Kind
from prizecrew.app.messages import Response
from prizecrew.app.shell import Visit

KEPT_IN_MEMORY = 16
Game = TypeVar("Game", bound=StoredGame[Any])


class Slot:
    game: StoredGame[Any] | None = None


class Live(Generic[Game]):
    def __init__(self, kind: Kind, game: type[Game]) -> None:
        self.kind, self.game = kind, game

    def create(self, visit: Visit, game: Game) -> dict[str, str]:
        return self.kind.create(visit.store, game.content())

    def copy(self, visit: Visit) -> Game:
        return self.game.reopened(self.kind.get(visit.store, visit.id))

    @contextmanager
    def opened(self, visit: Visit, revision: int | None = None) -> Iterator[Game]:
        """With a `revision`, only if nothing that bears on the visitor has happened since."""
        with visit.app.lock(f"game {visit.id}"):
            now, slot = visit.store.entry(visit.id, self.kind.name).revision, visit.app.slot(visit.id)
            if not (isinstance(game := slot.game, self.game) and game.revision == now):
                game = slot.game = self.copy(visit)
            game.require_seat(visit.seat)
            if revision is not None:
                game.require_current(revision, visit.seat)
            yield game

    def show(self, visit: Visit, unless: int = 0) -> Json | Response:
        """Nothing, while it is still at the revision `unless`."""
        with self.opened(visit) as game:
            if game.revision == unless:
                return Response(status=204)
            return game.view(visit.seat) | {"revision": game.revision, "notices": list(game.game.notices)}

    def reading(self, method: Callable[..., object], *, slow: bool = False) -> Callable[..., object]:
        """A page's function that answers with what a method of the game gives. The game waits for nothing `slow`."""

        @wraps(method)
        def read(visit: Visit, **arguments: Any) -> object:
            with nullcontext(self.copy(visit)) if slow else self.opened(visit) as game:
                return method(game, **arguments)

        return read

    def change(self, visit: Visit, revision: int | None, act: Callable[[Game], object]) -> None:
        """A repeat of a request that has been done does nothing."""
        if visit.store.done(visit.id):
            return
        with self.opened(visit, revision) as game:
            try:
                act(game)
                game.stored_as(visit.store.update(visit.id, game.revision, self.kind.version, game.content()))
            except BaseException:
                # What is in memory may be half changed.
                game.revision = 0
                raise

    def play(self, visit: Visit, revision: int, act: Callable[[Game], object]) -> Json | Response:
        """Make a change, and show how things then stand."""
        with visit.app.lock(f"game {visit.id}"):
            self.change(visit, revision, act)
            return self.show(visit)
