"""What text picks up on its way through a forum, a chat or a web page."""

import re

from prizecrew.errors import LimitError
from prizecrew.formats.files import MAX_FILE_BYTES

_FENCE = re.compile(r"^(```\w*|\[/?code\])[ \r]*$", re.MULTILINE | re.IGNORECASE)


def unpasted(text: str) -> str:
    """Without a byte-order mark, no-break spaces or code fences. Lines keep their numbers."""
    if len(text) > MAX_FILE_BYTES:
        raise LimitError(f"larger than the limit of {MAX_FILE_BYTES:,} characters")
    return _FENCE.sub("", text.removeprefix("\ufeff").replace("\xa0", " "))
