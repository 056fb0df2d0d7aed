"""A request and its response, as plain values."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import IO
from urllib.parse import quote

from pydantic_core import to_json


@dataclass(frozen=True)
class Request:
    """`path` has been unquoted, and the names of `headers` are in lower case. Only an upload's body may be a file."""

    method: str
    path: str
    query: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes | IO[bytes] = b""

    @property
    def wants_page(self) -> bool:
        return "text/html" in self.headers.get("accept", "")

    def cookie(self, name: str) -> str:
        pairs = (each.strip().partition("=") for each in self.headers.get("cookie", "").split(";"))
        return next((value for key, _, value in pairs if key == name), "")


@dataclass(frozen=True)
class Response:
    """Only the export of everything comes in pieces."""

    body: bytes | Iterator[bytes] = b""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)

    def with_cookie(self, name: str, value: str, path: str = "/") -> "Response":
        self.headers["Set-Cookie"] = f"{name}={value}; HttpOnly; Max-Age={365 * 86400}; Path={path}; SameSite=lax"
        return self


def content(body: str | bytes | Iterator[bytes], media_type: str, status: int = 200) -> Response:
    charset = "; charset=utf-8" if media_type.startswith("text/") else ""
    return Response(body.encode() if isinstance(body, str) else body, status, {"Content-Type": media_type + charset})


def as_json(data: object, status: int = 200) -> Response:
    return content(to_json(data, inf_nan_mode="null"), "application/json", status)


def redirect(path: str, status: int = 303) -> Response:
    return Response(status=status, headers={"Location": path})


def download(body: str | bytes | Iterator[bytes], name: str, suffix: str, media_type: str) -> Response:
    """A browser saves it as a file."""
    file = (re.sub(r"\W+", "-", name).strip("-")[:80] or "prizecrew") + suffix
    response = content(body, media_type)
    response.headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(file)}"
    return response
