"""What every kind of game does to keep itself in a file."""

import json
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, ClassVar, Self

from prizecrew.errors import InputError
from prizecrew.formats import saving
from prizecrew.formats.saved import read_saved


class Kept:
    _indent: ClassVar[int | None] = None

    def to_json(self) -> dict[str, Any]:
        raise NotImplementedError

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        """Without `overwrite`, it replaces only a save that it was loaded from or wrote, and that has not changed."""
        data = self.to_json()
        saving.save(path, json.dumps(data, indent=self._indent) + "\n", overwrite=overwrite, own=self._wrote)
        self._stored_as(data)

    @cached_property
    def _saves(self) -> set[bytes]:
        return set()

    def _stored_as(self, data: Any) -> Self:
        self._saves.add(_digest(data))
        return self

    def _wrote(self, path: Path) -> bool:
        try:
            return _digest(read_saved(path)) in self._saves
        except InputError:
            return False


def _digest(data: Any) -> bytes:
    """Of what a save says, however it is laid out."""
    return sha256(json.dumps(data, default=str).encode()).digest()
