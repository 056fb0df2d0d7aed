"""The one way in to every page: `App.handle`."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import quote
from zlib import crc32

from prizecrew.api.pages.stored import MissingError
from prizecrew.app.database import Lock
from prizecrew.app.failures import explain, failure
from prizecrew.app.jobs import Lab
from prizecrew.app.kinds import KINDS
from prizecrew.app.live import KEPT_IN_MEMORY, Slot
from prizecrew.app.messages import Request, Response, as_json, content, redirect
from prizecrew.app.pages import routes_near
from prizecrew.app.routing import Route
from prizecrew.app.shell import Lan, Visit
from prizecrew.app.store import Store

NO_PAGE = "there is no such page"
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class App:
    """Whoever calls it from several threads gives it `lock`, which has a lock for any name.

    One that is `on_device` runs in its user's browser: no one else can reach it, and it does one thing at a time.
    """

    def __init__(
        self,
        store: Store,
        lab: Lab | None = None,
        lan: Lan | None = None,
        lock: Callable[[str], Lock] = nullcontext,
        *,
        on_device: bool = False,
    ) -> None:
        self.store, self.lab, self.lan, self.lock = store, lab, lan, lock
        self.on_device = on_device
        self.slot: Callable[[str], Slot] = lru_cache(KEPT_IN_MEMORY)(lambda id: Slot())

    def handle(self, request: Request) -> Response:
        """It never raises. A page that hears no answer sends its request again, with the same Idempotency-Key."""
        key = request.headers.get("idempotency-key", "")
        visit = Visit(self, request, self.store.keyed(key and f"{request.path} {key}"))
        try:
            # A repeat waits for the first to end.
            with self.lock(visit.store.key) if key else nullcontext():
                return self._route(visit)
        except Exception as error:
            return explain(visit, error)

    def _route(self, visit: Visit) -> Response:
        request = visit.request
        if request.path.startswith("/static/") and request.method in ("GET", "HEAD"):
            return _static(request)
        path = request.path.rstrip("/") or "/"
        routes = routes_near(path)
        fitting = [(route, found.groupdict()) for route in routes if (found := route.pattern.fullmatch(path))]
        if not fitting:
            raise MissingError(NO_PAGE)
        if path != request.path:
            return redirect(f"{quote(path)}?{request.query}".removesuffix("?"), 307)
        for route, parts in fitting:
            if route.method == request.method:
                visit.id, visit.seat = parts.get("id", ""), parts.get("seat")
                answer = _made_earlier(visit, route) or route.function(visit, **route.arguments(request, parts))
                return answer if isinstance(answer, Response) else as_json(answer)
        return failure(visit, 405, "that cannot be done at this address")


def _made_earlier(visit: Visit, route: Route) -> dict[str, str] | None:
    made = (id for id in (visit.store.done() if route.creates else ()) if id != visit.id)
    return next((KINDS[visit.store.entry(id).kind].link(id) for id in made), None)


@cache
def _static_files() -> dict[str, Path]:
    folder = Path(__file__).with_name("static")
    return {f"/{file.relative_to(folder.parent).as_posix()}": file for file in folder.rglob("*") if file.is_file()}


def _static(request: Request) -> Response:
    if not (file := _static_files().get(request.path)):
        raise MissingError(NO_PAGE)
    body = file.read_bytes()
    tag = f'"{crc32(body):x}-{len(body):x}"'
    unchanged = request.headers.get("if-none-match") == tag
    response = (
        Response(status=304) if unchanged else content(body, _MEDIA_TYPES.get(file.suffix, "application/octet-stream"))
    )
    response.headers["ETag"] = tag
    return response
