"""Files that are offered as ships and are something else. Each is refused as what it is."""

from collections.abc import Mapping
from typing import Any

from prizecrew.errors import MalformedError, nearest
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.record import FLEET_KEYS, KEYS

FORMATS = (
    "Prize Crew's ship and fleet files (TOML or JSON), lists of ships, spreadsheets saved as CSV, "
    "Fleet Book stat blocks, ftLibShip's JSON and share links, ftGameViewer's games, "
    "and Full Thrust Fleet Manager's designs and fleets"
)
_OURS = [plain(key) for key in (*KEYS, *FLEET_KEYS, "count", "class", "armor", "firecons")]
_NO_SHIPS = {
    "side": "a scenario; give it with --scenario",
    "sides": "a scenario; give it with --scenario",
    "grid": "a study; run it with `sweep`",
    "options": "house rules; give them with --rules",
}


def is_saved_game(record: Mapping[Any, Any]) -> bool:
    return str(record.get("format")).startswith("prizecrew ")


def refuse_foreign_record(record: Mapping[Any, Any]) -> None:
    """One or two strange keys among ours are slips, and are left to be named as such."""
    if is_saved_game(record):
        raise MalformedError("that is a saved game, not a ship or a fleet; import it on the home page, or `show` it")
    keys = [plain(str(key)) for key in list(record)[:100]]
    if key := next((key for key in keys if key in _NO_SHIPS), None):
        raise MalformedError(f"that is not a ship or a fleet but {_NO_SHIPS[key]}")
    strange = [key for key in keys if key not in _OURS and not _is_slip(key)]
    if keys and 2 * len(strange) >= len(keys) and "ships" not in keys:
        raise MalformedError(f"that is in no format that Prize Crew reads. Those are: {FORMATS}")


def _is_slip(key: str) -> bool:
    return nearest(key, [each for each in _OURS if abs(len(each) - len(key)) <= 2]) is not None


def refuse_foreign_text(text: str) -> None:
    if text.lstrip().startswith("<?xml"):
        raise MalformedError(f"that is XML, which is no format that Prize Crew reads. Those are: {FORMATS}")
