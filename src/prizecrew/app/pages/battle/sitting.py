"""A stored battle with the people at it: who sits where, and when an action comes too late."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any, Literal

from prizecrew.api.games import Game
from prizecrew.app.guards import same_secret
from prizecrew.app.shell import Kind
from prizecrew.app.store import Content, Document, MissingError, StaleError, Store
from prizecrew.errors import IllegalError, LimitError
from prizecrew.formats import games
from prizecrew.formats.engagements import engagement_from_record, engagement_to_record
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.game.chances import Chances

Mode = Literal["captain", "screen", "friend"]
MAX_SHIPS = 200
KEPT_IN_MEMORY = 16
NO_SEAT = "that link gives no seat; ask whoever invited you for a new one"


def check_size(engagement: Engagement) -> None:
    if (ships := sum(map(len, engagement.fleets))) > MAX_SHIPS:
        raise LimitError(f"a battle in the browser has at most {MAX_SHIPS} ships, not {ships:,}")


def new_token() -> str:
    return secrets.token_urlsafe(16)


@dataclass
class Seating:
    mode: Mode
    # The side of whoever runs the server.
    host: int = 0
    # A friend trades the invitation, which the host has seen, for a token that the host has not.
    invitation: str = ""
    token: str = ""
    # By side, the revision at which it was last asked something new.
    asked_at: list[int] = field(default_factory=lambda: [1, 1])
    wants_undo: int | None = None
    undos: int = 0
    rematch: str = ""

    def side_at_screen(self, game: Game) -> int:
        return game.questions[0].side if self.mode == "screen" and game.questions else self.host


def content(game: Game, seating: Seating, terms: dict[str, Any] | None = None) -> Content:
    """Finished turns are parts, so that an action writes only the turn that it is in."""
    names, turn = game.engagement.side_names, game.battle.turn
    if game.over:
        standing = f"{'A draw' if game.battle.winner < 0 else names[game.battle.winner] + ' won'} in turn {turn}"
    else:
        bot = game.captains[1 - seating.host]
        standing = f"Turn {turn}, " + {"screen": "at one screen", "friend": "with a friend"}.get(
            seating.mode, f"against the {bot}"
        )
    body = {
        **(terms or engagement_to_record(game.engagement)),
        "captains": game.captains,
        "seed": game.seed,
        "seating": asdict(seating),
        "turn": games.turn_to_record(game.turns[-1]),
    }
    parts = [games.turn_to_record(each) for each in game.turns[:-1]]
    return Content(f"{names[0]} against {names[1]}", f"{game.engagement.scenario.name}. {standing}", body, parts)


def _game(document: Document) -> Game:
    body = document.body
    turns = [games.turn_from_record(record) for record in (*document.parts, body["turn"])]
    return Game(engagement_from_record(body), body["captains"], body["seed"], turns)


def _from_file(data: Any) -> Content:
    game = Game.from_json(data, "that file")
    check_size(game.engagement)
    people = [side for side, captain in enumerate(game.captains) if captain is None]
    return content(game, Seating("screen" if len(people) == 2 else "captain", people[0] if people else 0))


def _to_file(document: Document) -> dict[str, Any]:
    game = _game(document)
    return games.to_json_for(game, Seating(**document.body["seating"]).side_at_screen(game))


KIND = Kind(
    name="battle",
    label="Battle",
    version=1,
    url="/battle/{id}",
    format=games.FORMAT,
    from_file=_from_file,
    to_file=_to_file,
)


class Sitting:
    """The stored battle, kept in memory between requests. Use it only inside `opened`."""

    def __init__(self, store: Store, id: str) -> None:
        self.store = store
        self.id = id
        self.lock = threading.Lock()
        self.revision = 0
        # By turn, with the snapshot that each was played out from.
        self.chances: dict[int, tuple[dict[str, Any], Chances]] = {}

    def refresh(self) -> None:
        if self.store.entry(self.id, KIND.name).revision != self.revision:
            document = KIND.get(self.store, self.id)
            self.game, self.seating = _game(document), Seating(**document.body["seating"])
            self._terms = engagement_to_record(self.game.engagement)
            self._written = self.game.turns[: len(document.parts)]
            self.revision = document.revision

    def side_of(self, token: str | None) -> int:
        """No token is the host, whom the guards have already let in."""
        if token is None:
            return self.seating.side_at_screen(self.game)
        if not (self.seating.token and same_secret(token, self.seating.token)):
            raise MissingError(NO_SEAT)
        return 1 - self.seating.host

    def require_current(self, side: int, revision: int) -> None:
        if not self.seating.asked_at[side] <= revision <= self.revision:
            raise StaleError

    def answer(self, side: int, answer: Any, *, delegate: bool = False) -> None:
        # A friend who is still writing orders is asked nothing new.
        still_writing = self.seating.mode == "friend" and len(self.game.questions) == 2
        if delegate:
            self.game.delegate(side)
        else:
            self.game.answer(answer, side)
        self._moved_on([side] if still_writing else [0, 1])

    def undo(self, side: int) -> None:
        """In a shared game it only asks; the other player's `agree` does it."""
        mine = None if self.seating.mode == "screen" else side
        if self.seating.mode != "friend":
            self._undo(mine)
        elif not self.game.can_undo(side):
            raise IllegalError("there is nothing to undo")
        else:
            self.seating.wants_undo = side
            self.commit()

    def agree(self, side: int, revision: int, agreed: bool) -> None:
        asker = self.seating.wants_undo
        if asker is None or revision != self.revision:
            raise StaleError
        if agreed and asker == side:
            raise IllegalError("undo in a shared game needs the other player's agreement")
        if agreed:
            self._undo(asker)
        else:
            self.seating.wants_undo = None
            self.commit()

    def invite(self, side: int) -> None:
        """Any old seat stops working, and whoever takes the new one does not learn its orders."""
        if self.seating.mode == "captain":
            raise IllegalError("this battle has no seat for a friend")
        if self.seating.mode == "screen":
            # The host may have chosen the seed, and would know the dice.
            self.seating.mode, self.seating.host, self.game.seed = "friend", 1 - side, games.secret_seed()
        self.game.withdraw_secrets(1 - self.seating.host)
        self.seating.invitation, self.seating.token = new_token(), ""
        self._moved_on([0, 1])

    def _undo(self, side: int | None) -> None:
        self.game.undo(side)
        self.seating.undos += 1
        self._moved_on([0, 1])

    def _moved_on(self, sides: list[int]) -> None:
        self.seating.wants_undo = None
        for side in sides:
            self.seating.asked_at[side] = self.revision + 1
        self.commit()

    def commit(self) -> None:
        finished = self.game.turns[:-1]
        kept = sum(was is now for was, now in zip(self._written, finished, strict=False))
        # Until the store has it, what is in memory is not to be trusted.
        revision, self.revision = self.revision, 0
        stored = content(self.game, self.seating, self._terms)
        self.revision = self.store.update(self.id, revision, KIND.version, stored, parts_kept=kept)
        self._written = finished


_sitting = lru_cache(KEPT_IN_MEMORY)(Sitting)


@contextmanager
def opened(store: Store, id: str) -> Iterator[Sitting]:
    """Should two copies ever be in memory, the store still lets only one of them change a revision."""
    store.entry(id, KIND.name)
    sitting = _sitting(store, id)
    with sitting.lock:
        sitting.refresh()
        yield sitting
