"""Everything that the web app keeps, in one SQLite file. A change is in that file before its call returns."""

import json
import secrets
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from prizecrew.app import schema
from prizecrew.app.database import DAMAGE_NOTE, DamagedError, Database, UnavailableError
from prizecrew.errors import InputError, quoted

FILE_NAME = "prizecrew.sqlite"
# SQLite lets any column hold any type, so a damaged row could otherwise spoil every list.
_ENTRY = """
SELECT id, kind, CAST(version AS INTEGER), CAST(revision AS INTEGER),
    CAST(coalesce(nullif(name, ''), title) AS TEXT), CAST(summary AS TEXT), iif(changed BETWEEN 0 AND 3e10, changed, 0),
    CAST(title AS TEXT), CAST(coalesce(number, 0) AS INTEGER), CAST(coalesce(name, '') AS TEXT),
    iif(begun BETWEEN 0 AND 3e10, begun, NULL), coalesce(source, '')
FROM documents LEFT JOIN labels ON document = id
"""


class MissingError(InputError):
    """Nothing is stored under that id."""


class StaleError(InputError):
    """An action that was made against an earlier revision, as by a second click or an old tab."""

    def __init__(self, message: str = "that had already changed, so nothing was done; here is how it stands") -> None:
        super().__init__(message)


@dataclass(frozen=True)
class Content:
    """`title` and `summary` are for the home page. `parts` hold a long history that need not be written again."""

    title: str
    summary: str
    body: Any
    parts: Sequence[Any] = ()


@dataclass(frozen=True)
class Past:
    """What an imported document brings with it. `source` is the fingerprint of the file that it came from."""

    name: str = ""
    begun: float | None = None
    changed: float | None = None
    source: str = ""


@dataclass(frozen=True)
class Entry:
    """`title` is the `name` that a player gave it, or else its `usual_title`. Each kind is numbered from 1."""

    id: str
    kind: str
    version: int
    revision: int
    title: str
    summary: str
    changed: float
    usual_title: str
    number: int
    name: str
    begun: float | None
    source: str

    def damaged(self) -> DamagedError:
        return DamagedError(
            f"{quoted(self.title)} is damaged and cannot be opened. It can be deleted from the home page"
        )


@dataclass(frozen=True)
class Document(Entry):
    body: Any
    parts: list[Any]


def _packed(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"), allow_nan=False)


def usual_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("prizecrew", appauthor=False)


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._database = Database(self.path)
        self.close = self._database.close
        self.trouble = self._database.trouble

    def entries(self, kind: str | None = None) -> list[Entry]:
        """The latest first."""
        query = f"{_ENTRY} WHERE ?1 IS NULL OR kind = ?1 ORDER BY changed DESC"
        return self._database.read(lambda db: [Entry(*row) for row in db.execute(query, (kind,))])

    def entry(self, id: str, kind: str | None = None) -> Entry:
        return self._database.read(lambda db: _entry(db, id, kind))

    def get(self, id: str, kind: str | None = None) -> Document:
        def read(db: sqlite3.Connection) -> tuple[Entry, list[tuple[bytes]]]:
            body = db.execute("SELECT CAST(body AS BLOB) FROM documents WHERE id = ?", (id,)).fetchall()
            parts = db.execute("SELECT CAST(body AS BLOB) FROM parts WHERE document = ? ORDER BY number", (id,))
            return _entry(db, id, kind), [*body, *parts]

        entry, rows = self._database.read(read)
        try:
            body, *parts = (json.loads(text.decode()) for (text,) in rows)
        except (ValueError, RecursionError):
            raise entry.damaged() from None
        return Document(**vars(entry), body=body, parts=parts)

    def create(self, kind: str, version: int, content: Content, past: Past | None = None) -> str:
        """Returns the new document's id. Its revision is 1."""
        id, now = secrets.token_hex(6), time.time()
        past = past or Past(begun=now)

        def insert(db: sqlite3.Connection) -> None:
            row = (id, kind, version, content.title, content.summary, past.changed or now, _packed(content.body))
            db.execute("INSERT INTO documents VALUES (?, ?, ?, 1, ?, ?, ?, ?)", row)
            _write_parts(db, id, content.parts, 0)
            schema.label(db, id, kind, past.name, past.begun, past.source)

        self._database.write(insert)
        return id

    def update(self, id: str, revision: int, version: int, content: Content, *, parts_kept: int = 0) -> int:
        """Replace a document that is still at `revision`, and return the next. Its first `parts_kept` parts stay."""
        self._database.write(lambda db: _update(db, id, revision, version, content, parts_kept))
        return revision + 1

    def rename(self, id: str, name: str) -> None:
        """It is no action in the game, so the revision stays and no open page goes stale."""
        self._database.write(lambda db: db.execute("UPDATE labels SET name = ? WHERE document = ?", (name, id)))

    def delete(self, id: str, revision: int | None = None, changes: Sequence[tuple[Entry, int, Content]] = ()) -> None:
        """With a `revision`, only if it is still at it. Each change, to a version and content, is made with it."""

        def delete(db: sqlite3.Connection) -> None:
            if revision is not None and revision != _entry(db, id).revision:
                raise StaleError
            for other, version, content in changes:
                _update(db, other.id, other.revision, version, content, 0)
            db.execute("DELETE FROM documents WHERE id = ?", (id,))

        self._database.write(delete)

    def secret(self, name: str) -> str:
        """An unguessable word. It stays the same when the server starts again, unless it could not be saved."""
        word = secrets.token_urlsafe(16)
        if not self._setting(name):
            with suppress(UnavailableError):
                self._database.write(
                    lambda db: db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (name, word))
                )
        return self._setting(name) or word

    def damage_note(self) -> str:
        """What became of a damaged file, until it is dismissed."""
        return self._setting(DAMAGE_NOTE)

    def dismiss_damage_note(self) -> None:
        self._database.write(lambda db: db.execute("DELETE FROM settings WHERE name = ?", (DAMAGE_NOTE,)))

    def _setting(self, name: str) -> str:
        with suppress(UnavailableError):
            for (value,) in self._database.read(
                lambda db: db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchall()
            ):
                return str(value)
        return ""


def _entry(db: sqlite3.Connection, id: str, kind: str | None = None) -> Entry:
    row = db.execute(f"{_ENTRY} WHERE id = ?", (id,)).fetchone()
    if row is None or kind not in (None, row[1]):
        raise MissingError("there is nothing saved at this address; it may have been deleted")
    return Entry(*row)


def _update(db: sqlite3.Connection, id: str, revision: int, version: int, content: Content, parts_kept: int) -> None:
    if _entry(db, id).revision != revision:
        raise StaleError
    db.execute(
        "UPDATE documents SET revision = ?, version = ?, title = ?, summary = ?, changed = ?, body = ? WHERE id = ?",
        (revision + 1, version, content.title, content.summary, time.time(), _packed(content.body), id),
    )
    _write_parts(db, id, content.parts, parts_kept)
    db.execute("UPDATE labels SET parts = ?1 WHERE document = ?2 AND parts != ?1", (len(content.parts), id))


def _write_parts(db: sqlite3.Connection, id: str, parts: Sequence[Any], kept: int) -> None:
    db.execute("DELETE FROM parts WHERE document = ? AND number >= ?", (id, kept))
    rows = [(id, number, _packed(parts[number])) for number in range(kept, len(parts))]
    db.executemany("INSERT INTO parts VALUES (?, ?, ?)", rows)
