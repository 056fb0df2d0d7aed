"""Whatever goes wrong with a request, as a status and plain words.

Pages send a request again after a 503, so that is only for trouble that may pass.
"""

import logging
from contextlib import suppress

from prizecrew.api.pages.stored import MissingError, StaleError
from prizecrew.app.database import DamagedError, StoreError, UnavailableError
from prizecrew.app.messages import Response, as_json
from prizecrew.app.shell import Visit
from prizecrew.app.store import damaged
from prizecrew.errors import InputError

UNEXPECTED = "something went wrong inside Prize Crew. The details are in its terminal, or in the browser's console"
_STATUSES = {MissingError: 404, StaleError: 409, DamagedError: 500, UnavailableError: 503}


def failure(visit: Visit, status: int, message: str) -> Response:
    message = message.encode(errors="replace").decode()
    if visit.request.wants_page:
        return visit.render("error.html", status, message=message, failed=status >= 500)
    return as_json({"error": message}, status)


def explain(visit: Visit, error: Exception) -> Response:
    if status := _STATUSES.get(type(error)):
        return failure(visit, status, str(error))
    # A page that only asks to see something has given no input that could be at fault.
    if (visit.request.method == "GET" or not isinstance(error, InputError)) and (damage := _damage(visit)):
        return failure(visit, 500, str(damage))
    if isinstance(error, InputError):
        return failure(visit, 400, str(error))
    # Not the address, which may hold a seat's secret.
    logging.getLogger("prizecrew").error("A request failed", exc_info=error)
    return failure(visit, 500, UNEXPECTED)


def _damage(visit: Visit) -> DamagedError | None:
    """Of whatever saved thing the request was about."""
    from prizecrew.app.carriers import carriers

    with suppress(MissingError, StoreError, KeyError):
        entry = visit.store.entry(visit.id)
        if carriers(visit.store)[entry.kind].is_damaged(entry):
            return damaged(entry)
    return None
