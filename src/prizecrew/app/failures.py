"""Whatever goes wrong with a request, as a status and plain words.

Pages send a request again after a 503, so that is only for trouble that may pass.
"""

import logging
from contextlib import suppress

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from prizecrew.app.carriers import carriers
from prizecrew.app.database import DamagedError, StoreError, UnavailableError
from prizecrew.app.guards import wants_page
from prizecrew.app.shell import render
from prizecrew.app.store import MissingError, StaleError
from prizecrew.errors import InputError
from prizecrew.validation import in_words, path_in_words

UNREADABLE = "that request could not be read; reload the page and try again"
UNEXPECTED = "something went wrong inside Prize Crew. The terminal that it runs in has the details"
_STATUSES = {MissingError: 404, StaleError: 409, DamagedError: 500, UnavailableError: 503}
_HTTP_WORDS = {404: "there is no such page", 405: "that cannot be done at this address"}


class Failures:
    """It catches what no handler does. Starlette's own last resort would answer without the guards' headers."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        begun = False

        async def note(message: Message) -> None:
            nonlocal begun
            begun = True
            await send(message)

        try:
            await self.app(scope, receive, note)
        except Exception as error:
            if begun or scope["type"] != "http":
                raise
            response = await run_in_threadpool(explain, Request(scope), error)
            await response(scope, receive, send)


def explain(request: Request, error: Exception) -> Response:
    status, message = _in_words(request, error)
    message = message.encode(errors="replace").decode()
    if wants_page(request):
        return render(request, "error.html", status, message=message, failed=status >= 500)
    return JSONResponse({"error": message}, status)


def _in_words(request: Request, error: Exception) -> tuple[int, str]:
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        place = path_in_words(fault["loc"][1:]).replace("_", " ")
        return 400, str(in_words(fault, place)) if place and fault["type"] != "json_invalid" else UNREADABLE
    if isinstance(error, HTTPException):
        return error.status_code, _HTTP_WORDS.get(error.status_code, UNREADABLE)
    if isinstance(error, ClientDisconnect):
        return 400, "the upload broke off; try it again"
    if status := _STATUSES.get(type(error)):
        return status, str(error)
    # A page that only asks to see something has given no input that could be at fault.
    if (request.method == "GET" or not isinstance(error, InputError)) and (damage := _damage(request)):
        return 500, str(damage)
    if isinstance(error, InputError):
        return 400, str(error)
    # Not the address, which may hold a seat's secret.
    logging.getLogger("uvicorn.error").error("A request failed", exc_info=error)
    return 500, UNEXPECTED


def _damage(request: Request) -> DamagedError | None:
    """Of whatever saved thing the request was about."""
    store = request.app.state.store
    with suppress(MissingError, StoreError, KeyError):
        entry = store.entry(request.path_params["id"])
        if carriers(store)[entry.kind].is_damaged(entry):
            damage: DamagedError = entry.damaged()
            return damage
    return None
