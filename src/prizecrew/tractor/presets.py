"""The published ships and the two worked examples, with what we filled in kept apart."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from prizecrew.tractor.notation import find

EXAMPLES: dict[str, dict[str, Any]] = {
    "ex-1": {"title": "The Jagged Thorn", "attacker": "star-crab", "target": "jagged-thorn"},
    "ex-2": {"title": "The Interdiction Vessel", "attacker": "interdiction-vessel", "target": "hypercruiser"},
}


@dataclass(frozen=True)
class Preset:
    id: str
    name: str
    side: str
    source: str
    published: dict[str, Any]
    filled: dict[str, Any]
    note: str = ""

    @property
    def fields(self) -> dict[str, Any]:
        return {"name": self.name, **self.published, **self.filled}


@cache
def ships() -> tuple[Preset, ...]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return tuple(Preset(id=key, **entry) for key, entry in entries.items())


def is_published(name: object) -> bool:
    """By its whole id or name."""
    return any(str(name).strip().casefold() in (preset.id, preset.name.casefold()) for preset in ships())


def ship(given: object, side: str) -> Preset:
    """The "attacker", the "target" or any "ship" with this id or name."""
    choices = [preset for preset in ships() if side in (preset.side, "ship")]
    named = [preset for preset in choices if preset.name.casefold() == str(given).strip().casefold()]
    return named[0] if named else choices[find(f"{side} preset", given, (preset.id for preset in choices))]
