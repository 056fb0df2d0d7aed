"""A stored battle with the people at it: who sits where, what each is shown, and when an action comes too late."""

import secrets
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, Self

from prizecrew.api.games import Game
from prizecrew.api.pages import lesson
from prizecrew.api.pages.stored import Content, Document, Json, MissingError, StaleError, StoredGame
from prizecrew.errors import IllegalError, LimitError
from prizecrew.fullthrust.engagement import Engagement
from prizecrew.fullthrust.game.chances import Chances, play_out
from prizecrew.lab.matchup import COMPILED
from prizecrew.views import offers
from prizecrew.views import seat as views
from prizecrew.views.lesson import coach
from prizecrew.views.rulebook import ruling

Mode = Literal["captain", "screen", "friend"]
MAX_SHIPS = 200
LEVELS = {"easy": "charger", "normal": "veteran", "hard": "admiral"}
# It gives the hints, and is slow enough that the page has it think ahead.
THINKER = LEVELS["hard"]
# In a larger battle, a hint that nobody may want would hold up the next action.
MOST_SHIPS_FOR_READY_HINTS = 24
PLAYOUTS = 400
PLAYOUT_SECONDS = 0.4
# Where a player's action cannot overtake the playouts, they go on for only this long at a stretch.
BRIEF_SECONDS = 0.01
NO_SEAT = "that link gives no seat; ask whoever invited you for a new one"


def check_size(engagement: Engagement) -> None:
    if (ships := sum(map(len, engagement.forces))) > MAX_SHIPS:
        raise LimitError(f"a battle in the browser has at most {MAX_SHIPS} ships, not {ships:,}")


def new_token() -> str:
    return secrets.token_urlsafe(16)


def same_secret(given: str, secret: str) -> bool:
    """Nothing matches a secret that has not been set."""
    return bool(secret) and secrets.compare_digest(given.encode(errors="replace"), secret.encode())


@dataclass
class Seating:
    mode: Mode
    # The side of whoever runs the server.
    host: int = 0
    # A friend trades the invitation, which the host has seen, for a token that the host has not.
    invitation: str = ""
    token: str = ""
    # The key of the request that made that trade, which alone may be told the token again.
    taken_by: str = ""
    # By side, the revision at which it was last asked something new.
    asked_at: list[int] = field(default_factory=lambda: [1, 1])
    wants_undo: int | None = None
    undos: int = 0
    rematch: str = ""


class StoredBattle(StoredGame[Game]):
    """A `seat` is a friend's token, or None for the host, whom the guards have already let in."""

    GAME = Game

    def __init__(self, game: Game, seating: Seating | None = None) -> None:
        """Without a `seating`, its people are at one screen."""
        super().__init__(game)
        people = [side for side, captain in enumerate(game.captains) if captain is None]
        self.seating = seating or Seating("screen" if len(people) == 2 else "captain", people[0] if people else 0)
        # By turn, with the snapshot that each was played out from.
        self._chances: dict[int, tuple[Json, Chances]] = {}

    @classmethod
    def reopened(cls, document: Document) -> Self:
        battle = super().reopened(document)
        battle.seating = Seating(**document.body["seating"])
        return battle

    @classmethod
    def imported(cls, file: Json) -> Self:
        battle = super().imported(file)
        check_size(battle.game.engagement)
        return battle

    def exported(self, seat: str | None = None) -> Json:
        return self.game.export(self.side_of(seat))

    def content(self) -> Content:
        stored, bot = super().content(), self.game.captains[1 - self.seating.host]
        company = {"screen": "at one screen", "friend": "with a friend"}.get(self.seating.mode, f"against the {bot}")
        summary = stored.summary if self.game.over else f"{stored.summary}, {company}"
        return replace(stored, summary=summary, body=stored.body | {"seating": asdict(self.seating)})

    def side_of(self, seat: str | None) -> int:
        """At one screen, the side changes with the question."""
        if seat is None:
            at_screen = self.seating.mode == "screen" and self.game.questions
            return self.game.questions[0].side if at_screen else self.seating.host
        if not same_secret(seat, self.seating.token):
            raise MissingError(NO_SEAT)
        return 1 - self.seating.host

    def require_seat(self, seat: str | None) -> None:
        self.side_of(seat)

    def require_current(self, revision: int, seat: str | None = None) -> None:
        if not self.seating.asked_at[self.side_of(seat)] <= revision <= self.revision:
            raise StaleError

    def view(self, seat: str | None = None) -> Json:
        seating, side = self.seating, self.side_of(seat)
        rematch = f"/battle/{seating.rematch}" if seat is None else f"/seat/{seating.rematch}/{seat}"
        return views.seat_view(self.game, side) | {
            "asked_at": seating.asked_at[side],
            "mode": seating.mode,
            "thinks_ahead": THINKER in self.game.captains,
            "hints_ahead": COMPILED and len(self.game.battle.ships) <= MOST_SHIPS_FOR_READY_HINTS,
            "host": seat is None,
            "seat_is_empty": bool(seating.invitation),
            "can_undo": self.game.can_undo(None if seating.mode == "screen" else side),
            "wants_undo": seating.wants_undo,
            "undos": seating.undos,
            "from_campaign": any(ship.tag for fleet in self.game.engagement.forces for ship in fleet.ships),
            "rematch": seating.rematch and rematch,
            "coach": coach(self.game, side) if lesson.is_lesson(self.game) else None,
        }

    def preview(self, seat: str | None, answer: Any, focus: int | None) -> Json:
        return offers.preview(self.game, self.side_of(seat), answer, focus)

    def hint(self, seat: str | None) -> Callable[[], Any]:
        return self.game.later_suggestion(self.side_of(seat), THINKER)

    def think(self, seat: str | None, draft: Any) -> Callable[[], None]:
        return self.game.forethought(draft, self.side_of(seat))

    def turn(self, number: int) -> Json:
        return views.turn_view(self.game, number)

    def ship(self, index: int, after: int | None = None) -> Json:
        return views.ship_view(self.game.battle if after is None else views.battle_after(self.game, after), index)

    def rule(self, cited: str) -> Json:
        return ruling(cited, self.game.engagement.rules)

    def chances(self, *, briefly: bool) -> Callable[[], list[Any]]:
        """Snapshots never change, so the game may go on while this is called. What it had no time for is None."""
        engagement, starts = self.game.engagement, [turn.start for turn in self.game.turns]

        def enough(found: Chances) -> bool:
            return found.battles >= PLAYOUTS or found.seconds >= PLAYOUT_SECONDS

        def after_each_turn() -> list[Any]:
            deadline, line = time.monotonic() + (BRIEF_SECONDS if briefly else PLAYOUT_SECONDS), list[Any]()
            for number, start in reversed(list(enumerate(starts))):
                played_from, found = self._chances.get(number, (None, Chances()))
                found = found if played_from is start else Chances()
                if not enough(found) and (left := deadline - time.monotonic()) > 0:
                    found = play_out(engagement, start, PLAYOUTS, min(left, PLAYOUT_SECONDS - found.seconds), found)
                    self._chances[number] = start, found
                line.insert(0, {"battles": found.battles, "wins": found.wins} if enough(found) else None)
            return line

        return after_each_turn

    def answer(self, seat: str | None, answer: Any, *, delegate: bool = False) -> None:
        side = self.side_of(seat)
        # A friend who is still writing orders is asked nothing new.
        still_writing = self.seating.mode == "friend" and len(self.game.questions) == 2
        if delegate:
            self.game.delegate(side)
        else:
            self.game.answer(answer, side)
        self._moved_on([side] if still_writing else [0, 1])

    def undo(self, seat: str | None) -> None:
        """In a shared game it only asks; the other player's `agree` does it."""
        side = self.side_of(seat)
        if self.seating.mode != "friend":
            self._undo(None if self.seating.mode == "screen" else side)
        elif not self.game.can_undo(side):
            raise IllegalError("there is nothing to undo")
        else:
            self.seating.wants_undo = side

    def agree(self, seat: str | None, revision: int, agreed: bool) -> None:
        asker = self.seating.wants_undo
        if asker is None or revision != self.revision:
            raise StaleError
        if agreed and asker == self.side_of(seat):
            raise IllegalError("undo in a shared game needs the other player's agreement")
        if agreed:
            self._undo(asker)
        else:
            self.seating.wants_undo = None

    def invite(self, side: int) -> None:
        """Any old seat stops working, and whoever takes the new one does not learn its orders."""
        if self.seating.mode == "captain":
            raise IllegalError("this battle has no seat for a friend")
        if self.seating.mode == "screen":
            # The host may have chosen the seed, and would know the dice.
            self.game.reseed()
            self.seating.mode, self.seating.host = "friend", 1 - side
        self.game.withdraw_secrets(1 - self.seating.host)
        self.seating.invitation, self.seating.token, self.seating.taken_by = new_token(), "", ""
        self._moved_on([0, 1])

    def invites(self, code: str) -> bool:
        return same_secret(code, self.seating.invitation)

    def take_seat(self, code: str, key: str) -> None:
        if not self.invites(code):
            raise MissingError(NO_SEAT)
        self.seating.invitation, self.seating.token, self.seating.taken_by = "", new_token(), key

    def rematch(self) -> "StoredBattle":
        if not self.game.over:
            raise IllegalError("the battle is not over yet")
        was = self.seating
        game = lesson.begin(1 - was.host) if lesson.is_lesson(self.game) else self.game.rematch()
        return StoredBattle(game, Seating(was.mode, 1 - was.host, was.invitation, was.token))

    def _undo(self, side: int | None) -> None:
        self.game.undo(side)
        self.seating.undos += 1
        self._moved_on([0, 1])

    def _moved_on(self, sides: list[int]) -> None:
        self.seating.wants_undo = None
        for side in sides:
            self.seating.asked_at[side] = self.revision + 1
