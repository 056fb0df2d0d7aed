"""Who may ask: the checks that every request passes before any page sees it."""

import ipaddress
import re
from urllib.parse import parse_qsl

from prizecrew.api.pages.battle import same_secret
from prizecrew.app.limits import refuse, too_large
from prizecrew.app.messages import Request, Response, redirect
from prizecrew.app.shell import POLICY, Lan

# A seat's link carries a secret of its own, which its page checks.
_NEEDS_NO_KEY = ("/static/", "/seat/")
_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def headers_for(request: Request) -> dict[str, str]:
    return _HEADERS | {"Cache-Control": "no-cache" if request.path.startswith("/static/") else "no-store"}


def refusal(request: Request, lan: Lan | None) -> Response | None:
    host, path = request.headers.get("host", ""), request.path
    if not _is_ours(host, lan):
        return refuse(request, 403, "Prize Crew answers only at the address that it printed when it started")
    if not _from_our_page(request, host):
        return refuse(request, 403, "another site's page may not use Prize Crew")
    if lan and not path.startswith(_NEEDS_NO_KEY) and (answer := _without_key(request, lan.key)):
        return answer
    # The server reads no more of a body than its stated length.
    if "transfer-encoding" in request.headers:
        return refuse(request, 411, "a request must state its length")
    return too_large(request, int(request.headers.get("content-length", 0)))


def _is_ours(host: str, lan: Lan | None) -> bool:
    """Never a name that someone else's DNS could point here."""
    name = re.sub(r":[0-9]+$", "", host).strip("[]").casefold()
    try:
        return ipaddress.ip_address(name).is_loopback or lan is not None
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
    if request.path == "/" and same_secret(dict(parse_qsl(request.query)).get("key", ""), key):
        return redirect("/").with_cookie(cookie, key)
    if same_secret(request.cookie(cookie), key):
        return None
    return refuse(request, 403, "this device needs the link or QR code that Prize Crew printed when it started")
