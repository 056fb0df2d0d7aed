"""Who may ask, and how much: the checks that every request passes before any page sees it."""

import ipaddress
import re
from dataclasses import dataclass
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from prizecrew.errors import LimitError

MAX_BODY_BYTES = 4_000_000
# FastAPI describes every value that is at fault, at some kilobytes each.
MAX_BODY_VALUES = 30_000
_JSON_TEXT = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
# An import is read a piece at a time, and has a limit for each item instead.
IMPORT_PATH = "/api/import"
# A seat's link carries a secret of its own, which its page checks.
_NEEDS_NO_KEY = ("/static/", "/seat/")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline';"
    " base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


@dataclass(frozen=True)
class Lan:
    """How other devices reach the server, and the key that each must show."""

    origin: str
    key: str

    @property
    def link(self) -> str:
        return f"{self.origin}/?key={self.key}"


def same_secret(given: str, secret: str) -> bool:
    return compare_digest(given.encode(errors="replace"), secret.encode())


class Guards:
    def __init__(self, app: ASGIApp, lan: Lan | None) -> None:
        self.app = app
        self.lan = lan

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                headers["Cache-Control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store"
            await send(message)

        answer = self._refusal(Request(scope)) if scope["type"] == "http" else None
        await (answer or self.app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        host, path = request.headers.get("host", ""), request.scope["path"]
        if not self._is_ours(host):
            return _refuse(request, 403, "Prize Crew answers only at the address that it printed when it started")
        if not _from_our_page(request, host):
            return _refuse(request, 403, "another site's page may not use Prize Crew")
        if self.lan and not path.startswith(_NEEDS_NO_KEY) and (refusal := _without_key(request, self.lan.key)):
            return refusal
        # The server reads no more of a body than its stated length.
        if "transfer-encoding" in request.headers:
            return _refuse(request, 411, "a request must state its length")
        if path != IMPORT_PATH and int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return _refuse(request, 413, f"that is larger than the limit of {MAX_BODY_BYTES // 1_000_000} MB")
        return None

    def _is_ours(self, host: str) -> bool:
        """Never a name that someone else's DNS could point here."""
        name = re.sub(r":[0-9]+$", "", host).strip("[]").casefold()
        try:
            return ipaddress.ip_address(name).is_loopback or self.lan is not None
        except ValueError:
            return name == "localhost"


def _from_our_page(request: Request, host: str) -> bool:
    """Another site may link to a page, and nothing more."""
    headers = request.headers
    if request.method == "GET" and headers.get("sec-fetch-mode") == "navigate":
        return True
    foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    return not foreign and headers.get("origin", f"http://{host}") == f"http://{host}"


def _without_key(request: Request, key: str) -> Response | None:
    # Browsers share cookies among the ports of one host.
    cookie = "prizecrew-" + "".join(re.findall(r":([0-9]+)$", request.headers["host"]))
    if request.scope["path"] == "/" and same_secret(request.query_params.get("key", ""), key):
        welcome = RedirectResponse("/", 303)
        welcome.set_cookie(cookie, key, max_age=365 * 86400, httponly=True, samesite="lax")
        return welcome
    if same_secret(request.cookies.get(cookie, ""), key):
        return None
    return _refuse(request, 403, "this device needs the link or QR code that Prize Crew printed when it started")


async def limit_values(request: Request) -> None:
    """Every route depends on it, so it comes before the body is checked."""
    if request.method == "POST" and request.scope["path"] != IMPORT_PATH:
        body = await request.body()
        if body.count(b",") > MAX_BODY_VALUES and _JSON_TEXT.sub(b"", body).count(b",") > MAX_BODY_VALUES:
            raise LimitError(f"that holds more than the limit of {MAX_BODY_VALUES:,} values")


def wants_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")


def _refuse(request: Request, status: int, message: str) -> Response:
    return PlainTextResponse(message, status) if wants_page(request) else JSONResponse({"error": message}, status)
