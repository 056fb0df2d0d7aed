"""Playing from one seat. The same routes serve the host, and a friend under the seat's own link."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse

from prizecrew.api.games import Game
from prizecrew.app.pages.battle.sitting import KIND, Seating, Sitting, content, opened
from prizecrew.app.shell import Action, Stored, download
from prizecrew.errors import IllegalError
from prizecrew.formats import games
from prizecrew.fullthrust.game.chances import play_out
from prizecrew.fullthrust.game.play import Turn
from prizecrew.views import offers, seat
from prizecrew.views.rulebook import ruling

HINTS_FROM = "admiral"
PLAYOUTS = 400
PLAYOUT_SECONDS = 0.4

router = APIRouter()


class Answer(Action):
    answer: Any = None


class Draft(Answer):
    focus: int | None = None


class Agreement(Action):
    agreed: bool


class _Seat:
    def __init__(self, request: Request, store: Stored, id: str) -> None:
        self.store = store
        self.id = id
        self.token: str | None = request.path_params.get("token")

    @contextmanager
    def taken(self, action: Action | None = None) -> Iterator[tuple[Sitting, int]]:
        with opened(self.store, self.id) as sitting:
            side = sitting.side_of(self.token)
            if action:
                sitting.require_current(side, action.revision)
            yield sitting, side

    def view(self, sitting: Sitting) -> Response:
        """At one screen, the side changes with the question."""
        seating, side, host = sitting.seating, sitting.side_of(self.token), self.token is None
        rematch = KIND.url.format(id=seating.rematch) if host else f"/seat/{seating.rematch}/{self.token}"
        sitting_view = {
            "revision": sitting.revision,
            "asked_at": seating.asked_at[side],
            "mode": seating.mode,
            "host": host,
            "seat_is_empty": bool(seating.invitation),
            "can_undo": sitting.game.can_undo(None if seating.mode == "screen" else side),
            "wants_undo": seating.wants_undo,
            "undos": seating.undos,
            "rematch": seating.rematch and rematch,
        }
        return JSONResponse(seat.seat_view(sitting.game, side) | sitting_view)


Seat = Annotated[_Seat, Depends()]


@router.get("/view")
def view(at: Seat, unless: int = 0) -> Response:
    """Nothing, while it is still at the revision `unless`."""
    with at.taken() as (sitting, _):
        return Response(status_code=204) if sitting.revision == unless else at.view(sitting)


@router.post("/answer")
def answer(at: Seat, action: Answer) -> Response:
    with at.taken(action) as (sitting, side):
        sitting.answer(side, action.answer)
        return at.view(sitting)


@router.post("/delegate")
def delegate(at: Seat, action: Action) -> Response:
    with at.taken(action) as (sitting, side):
        sitting.answer(side, None, delegate=True)
        return at.view(sitting)


@router.post("/undo")
def undo(at: Seat, action: Action) -> Response:
    with at.taken(action) as (sitting, side):
        sitting.undo(side)
        return at.view(sitting)


@router.post("/agree")
def agree(at: Seat, action: Agreement) -> Response:
    with at.taken(action) as (sitting, side):
        sitting.agree(side, action.revision, action.agreed)
        return at.view(sitting)


@router.post("/rematch")
def rematch(at: Seat, action: Action) -> Response:
    """The same fleets from the same start, with the sides swapped and new dice."""
    with at.taken(action) as (sitting, _):
        game, seating = sitting.game, sitting.seating
        if not game.over:
            raise IllegalError("the battle is not over yet")
        if not (seating.rematch and any(entry.id == seating.rematch for entry in at.store.entries(KIND.name))):
            again = Game(game.engagement, game.captains[::-1], games.secret_seed(), [Turn(game.turns[0].start)])
            swapped = Seating(seating.mode, 1 - seating.host, seating.invitation, seating.token)
            seating.rematch = KIND.create(at.store, content(again, swapped))["id"]
            sitting.commit()
        return at.view(sitting)


@router.post("/preview")
def preview(at: Seat, draft: Draft) -> Response:
    with at.taken(draft) as (sitting, side):
        return JSONResponse(offers.preview(sitting.game, side, draft.answer, draft.focus))


@router.post("/hint")
def hint(at: Seat, action: Action) -> Response:
    with at.taken(action) as (sitting, side):
        return JSONResponse({"answer": sitting.game.suggestion(side, HINTS_FROM)})


@router.get("/turns/{number}")
def turn(at: Seat, number: int) -> Response:
    with at.taken() as (sitting, _):
        return JSONResponse(seat.turn_view(sitting.game, number))


@router.get("/ships/{index}")
def ship(at: Seat, index: int, after: int | None = None) -> Response:
    with at.taken() as (sitting, _):
        battle = sitting.game.battle if after is None else seat.battle_after(sitting.game, after)
        return JSONResponse(seat.ship_view(battle, index))


@router.get("/rules/{rule}")
def rule(at: Seat, rule: str) -> Response:
    with at.taken() as (sitting, _):
        return JSONResponse(ruling(rule, sitting.game.engagement.rules))


@router.get("/chances")
def chances(at: Seat) -> Response:
    """After each finished turn, the latest first. Those that there was no time for are null: ask again."""
    with at.taken() as (sitting, _):
        engagement, starts = sitting.game.engagement, [turn.start for turn in sitting.game.turns]
    # Snapshots never change, so the game need not wait for this.
    deadline, line = time.monotonic() + PLAYOUT_SECONDS, list[Any]()
    for number, start in reversed(list(enumerate(starts))):
        played_from, found = sitting.chances.get(number, (None, None))
        if played_from is not start:
            found = play_out(engagement, start, PLAYOUTS, PLAYOUT_SECONDS) if time.monotonic() < deadline else None
        if found:
            sitting.chances[number] = start, found
        line.insert(0, found and vars(found))
    return JSONResponse(line)


@router.get("/export")
def export(at: Seat) -> Response:
    with at.taken() as (sitting, side):
        record = games.to_json_for(sitting.game, side)
    return download(json.dumps(record) + "\n", at.store.entry(at.id).title, ".json", "application/json")
