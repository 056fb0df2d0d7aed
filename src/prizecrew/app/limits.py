"""How much one request may bring, by whichever way it comes."""

import re

from prizecrew.app.messages import Request, Response, as_json, content

# Its body is read a piece at a time, and has a limit for each item rather than for the whole.
IMPORT_PATH = "/api/import"
MAX_BODY_BYTES = 4_000_000
# pydantic may describe every value that is at fault, at some kilobytes each.
MAX_BODY_VALUES = 30_000
_JSON_TEXT = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def too_large(request: Request, length: int) -> Response | None:
    if request.path != IMPORT_PATH and length > MAX_BODY_BYTES:
        return refuse(request, 413, f"that is larger than the limit of {MAX_BODY_BYTES // 1_000_000} MB")
    return None


def too_many_values(request: Request, body: bytes) -> Response | None:
    if body.count(b",") > MAX_BODY_VALUES and _JSON_TEXT.sub(b"", body).count(b",") > MAX_BODY_VALUES:
        return refuse(request, 400, f"that holds more than the limit of {MAX_BODY_VALUES:,} values")
    return None


def refuse(request: Request, status: int, message: str) -> Response:
    return content(message, "text/plain", status) if request.wants_page else as_json({"error": message}, status)
