"""The JSON of a saved game, of any kind."""

import json
from typing import Any

from prizecrew.formats.files import parsed


def parse_saved(text: str, place: str) -> Any:
    """A saved game is written back as it was read, so it may hold no NaN, half a character or deep nesting."""
    from pydantic_core import from_json

    def strictly(text: str) -> Any:
        data = from_json(text)
        json.dumps(data, allow_nan=False)
        return data

    return parsed(strictly, "JSON", text, place)
