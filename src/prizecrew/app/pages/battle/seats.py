"""The way in to a battle: the host's page, and a friend's invitation and seat."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from prizecrew.app.guards import same_secret
from prizecrew.app.pages.battle.sitting import NO_SEAT, Sitting, new_token, opened
from prizecrew.app.shell import Action, Stored, qr_code, render
from prizecrew.app.store import MissingError

router = APIRouter()


class Inviting(Action):
    """`side` is the friend's, in a battle that has been at one screen until now."""

    side: Literal[0, 1] = 1


@router.get("/battle/{id}")
def table(request: Request, store: Stored, id: str) -> Response:
    return render(request, "battle.html", api=f"/api/battle/{id}", title=store.entry(id, "battle").title)


@router.get("/api/battle/{id}/invitation")
def invitation(request: Request, store: Stored, id: str) -> dict[str, object]:
    with opened(store, id) as sitting:
        return _invitation(request, sitting)


@router.post("/api/battle/{id}/invitation")
def invite(request: Request, store: Stored, id: str, action: Inviting) -> dict[str, object]:
    with opened(store, id) as sitting:
        sitting.require_current(sitting.side_of(None), action.revision)
        sitting.invite(action.side)
        return _invitation(request, sitting)


def _invitation(request: Request, sitting: Sitting) -> dict[str, object]:
    lan, code = request.app.state.lan, sitting.seating.invitation
    link = code and f"{lan.origin if lan else str(request.base_url).rstrip('/')}/seat/{sitting.id}/{code}"
    return {"link": link, "qr": qr_code(link) if link and lan else None}


def _invited(sitting: Sitting, token: str) -> bool:
    return bool(sitting.seating.invitation) and same_secret(token, sitting.seating.invitation)


@router.get("/seat/{id}/{token}")
def seat(request: Request, store: Stored, id: str, token: str) -> Response:
    """Merely opening an invitation does not use it up, since a chat program may do that for its preview."""
    with opened(store, id) as sitting:
        title, mine = store.entry(id).title, request.cookies.get("seat", "")
        if _invited(sitting, token):
            fleet = sitting.game.engagement.side_names[1 - sitting.seating.host]
            return render(request, "battle_invitation.html", title=title, fleet=fleet)
        if mine and mine != token and same_secret(mine, sitting.seating.token):
            return RedirectResponse(f"/seat/{id}/{mine}", 303)
        sitting.side_of(token)
    return render(request, "battle.html", api=f"/seat/{id}/{token}", title=title)


@router.post("/seat/{id}/{token}")
def take_seat(store: Stored, id: str, token: str) -> Response:
    with opened(store, id) as sitting:
        if not _invited(sitting, token):
            raise MissingError(NO_SEAT)
        mine = sitting.seating.token = new_token()
        sitting.seating.invitation = ""
        sitting.commit()
    response = JSONResponse({"url": f"/seat/{id}/{mine}"})
    # So that scanning the same code again finds the seat.
    response.set_cookie("seat", mine, max_age=365 * 86400, path=f"/seat/{id}", httponly=True, samesite="lax")
    return response
