"""The game master's rulings, as they are typed at the prompt."""

import re

from prizecrew.api.tractor import Encounter
from prizecrew.errors import MalformedError
from prizecrew.tractor.ships import POSTS

# Each with an example, which is shown if it cannot be read.
RULINGS = {
    "add": "add orca' or 'add Picket beams = 2 medium side = navy",
    "remove": "remove picket",
    "set": "set recovery = 50' or 'set thorn pilot.wounds = 1",
    "edit": "edit thorn beams = medium deflector = 0",
    "plant": "plant thorn 20",
    "drain": "drain thorn 6",
    "source": "source thorn 10",
    "wounds": "wounds thorn pilot 1",
    "shaken": "shaken thorn pilot",
    "unshaken": "unshaken thorn pilot",
    "range": "range thorn long",
    "tow": "",
    "release": "",
    "bennies": "bennies kira 3",
    "roll": "roll d8' or 'roll d6 extra -2 = 5",
    "note": "note The captain hails them",
}


def rule(game: Encounter, ruling: str, text: str) -> None:
    head, fields = _fields(text) if ruling in ("add", "set", "edit") else (text, {})
    if RULINGS[ruling] and not (fields if ruling in ("set", "edit") else text):
        raise MalformedError(f"type it like '{RULINGS[ruling]}'")
    who, _, last = text.rpartition(" ")
    match ruling:
        case "add":
            is_new = fields.keys() & {"beams", "size", "power", "preset", "saved"} and not game.hangar.has_ship(head)
            game.add(({"name" if is_new else "preset": head} if head else {}) | fields)
        case "set" | "edit" if len(fields) == 1:
            ((setting, value),) = fields.items()
            game.rule("set", head, value, setting=setting)
        case "set" | "edit":
            game.rule("edit", head, fields)
        case "remove":
            game.remove(text)
        case "plant" | "drain" | "source" | "bennies":
            game.rule(ruling, who, last)
        case "wounds" | "shaken" | "unshaken":
            who, count = (who, last) if ruling == "wounds" else (text, None)
            ship, _, post = who.rpartition(" ")
            aboard = post.lower() in POSTS
            game.rule(ruling, ship.removesuffix("'s") if aboard else who, count, setting=post if aboard else "")
        case "range":
            text, other = split(text, "from")
            who, _, band = re.sub(r"(?i)\bbeyond long\b", "beyond", text).rpartition(" ")
            game.rule(ruling, who, band, by=other)
        case "tow" | "release":
            ship, by = split(text, "by")
            game.rule(ruling, ship, by=by)
        case "roll":
            trait, _, result = text.partition("=")
            game.roll(trait.strip(), result.strip() or None)
        case "note":
            game.note(text)


def split(text: str, word: str) -> tuple[str, str | None]:
    before, *after = re.split(rf"(?:^| ){word} ", text, maxsplit=1, flags=re.IGNORECASE)
    return before, after[0] if after else None


def _fields(text: str) -> tuple[str, dict[str, str]]:
    """What comes first, and each FIELD = VALUE after it. A value runs to the next field."""
    head, *parts = re.split(r"(?:^|[ ,;:])([\w.-]+) ?=", text)
    values = (value.strip(" ,;").strip("'\"") for value in parts[1::2])
    return head.strip(" ,;:"), dict(zip(map(str.lower, parts[::2]), values, strict=True))
