"""What every kind of game does to be kept in a file or a store, and opening any of them."""

import json
from functools import cached_property
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from prizecrew.errors import InputError, MalformedError, printable
from prizecrew.formats import files
from prizecrew.formats.parsing import CONTROL
from prizecrew.formats.saved import read_saved
from prizecrew.fullthrust.designs.place import at
from prizecrew.play.envelope import Format, Record, written
from prizecrew.play.history import History

# By a file's "format": the module of `api` and the class that opens it.
_OPENERS = {
    "prizecrew battle": ("games", "Game"),
    "prizecrew campaign": ("campaigns", "Campaign"),
    "prizecrew companion game": ("companion", "Companion"),
    "prizecrew tractor encounter": ("tractor", "Encounter"),
}


class Stored(NamedTuple):
    """The store's first `kept` parts stay as they are, and `parts` take the place of the rest."""

    head: Record
    kept: int
    parts: list[Record]


class SavedGame(History[Any, Any, Any]):
    """A game that can be saved, and that prints as its story so far."""

    FORMAT: ClassVar[Format]
    _indent: ClassVar[int | None] = None

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def status(self) -> str:
        """How it stands, in a few words."""
        raise NotImplementedError

    def text(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        """A file may hold characters that a terminal would obey."""
        return CONTROL.sub(lambda found: printable(found[0]), self.text())

    def to_json(self) -> Record:
        """The saved game, secrets and all."""
        return self._file(self.stages) | {"seed": self.seed}

    def export(self, side: int | None = None) -> Record:
        """The saved game as far as this side may know it. Whoever opens it gets new dice from there on."""
        return self._file(self.stages)

    @classmethod
    def from_json(cls, data: Any, place: str = "the saved game") -> Self:
        """From anyone's file."""
        with at(place):
            if not isinstance(data, dict) or data.get("format") != cls.FORMAT.name:
                raise MalformedError(f"not a saved {cls.FORMAT.noun}")
            try:
                game: Self = cls.FORMAT.open(cls, {"version": None} | data)
                cls.FORMAT.check(game)
                game._check_story()
            except InputError:
                raise
            except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
                raise MalformedError("it is damaged: its events or positions do not match its ships") from None
        game._saves.add(_digest(data))
        return game

    @classmethod
    def imported(cls, data: Record) -> Self:
        """Every die so far is stored as it fell, so the file's seed can be left behind."""
        return cls.from_json({key: value for key, value in data.items() if key != "seed"}, "that file")

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        """Without `overwrite`, it replaces only a save that it was loaded from or wrote, and that has not changed."""
        data = self.to_json()
        files.save(path, json.dumps(data, indent=self._indent) + "\n", overwrite=overwrite, own=self._wrote)
        self._saves.add(_digest(data))

    def to_stored(self) -> Stored:
        """Call `mark_stored` once it is written."""
        head = self.FORMAT.head(self, self._terms) | {"seed": self.seed}
        return Stored(head, self.unchanged, written(self.stages[self.unchanged :]))

    def mark_stored(self) -> None:
        self.unchanged = len(self.stages)

    @classmethod
    def from_stored(cls, head: Record, parts: list[Record]) -> Self:
        """From what this release or an earlier one stored. Keys of the store's own in the head are passed over."""
        game: Self = cls.FORMAT.open(cls, head, parts)
        return game

    def _check_story(self) -> None:
        """Events can have the right shape and still name what is not in the game."""
        self.text()

    def _file(self, stages: list[Any]) -> Record:
        return self.FORMAT.head(self, self._terms) | {self.FORMAT.stages_key: written(stages)}

    @cached_property
    def _terms(self) -> Record:
        return self.FORMAT.terms(self)

    @cached_property
    def _saves(self) -> set[bytes]:
        return set()

    def _wrote(self, path: Path) -> bool:
        try:
            return _digest(read_saved(path)) in self._saves
        except InputError:
            return False


def _digest(data: Any) -> bytes:
    """Of what a save says, however it is laid out."""
    return sha256(json.dumps(data, default=str).encode()).digest()


def load(path: str | Path) -> Any:
    """The game, ready to go on. It prints as its story so far, and its `summary()` is plain data."""
    data = read_saved(path)
    if not isinstance(data, dict) or str(data.get("format")) not in _OPENERS:
        raise MalformedError(f"{path}: not a game saved by Prize Crew; for a ship or a fleet, try `prizecrew sheet`")
    module, name = _OPENERS[data["format"]]
    return getattr(import_module(f"prizecrew.api.{module}"), name).from_json(data, str(path))
