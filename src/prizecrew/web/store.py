"""Everything that the web app keeps, in one SQLite file. A change is on disk before its call returns."""

import json
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from prizecrew.errors import InputError

SCHEMA_VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS documents (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, version INTEGER NOT NULL, revision INTEGER NOT NULL,
    title TEXT NOT NULL, summary TEXT NOT NULL, changed REAL NOT NULL, body TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS parts (
    document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE, number INTEGER NOT NULL, body TEXT NOT NULL,
    PRIMARY KEY (document, number)
);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_ENTRY = "SELECT id, kind, version, revision, title, summary, changed FROM documents"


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
class Entry:
    id: str
    kind: str
    version: int
    revision: int
    title: str
    summary: str
    changed: float


@dataclass(frozen=True)
class Document(Entry):
    body: Any
    parts: list[Any]


def _packed(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"), allow_nan=False)


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "prizecrew.sqlite"
        self._lock = threading.Lock()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # It holds secret orders and links.
            self.path.touch(mode=0o600)
            self._db = sqlite3.connect(self.path, check_same_thread=False)
            if self._db.execute("PRAGMA user_version").fetchone()[0] > SCHEMA_VERSION:
                raise InputError(f"{self.path} was written by a later release of Prize Crew")
            self._db.executescript(
                f"PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; {_SCHEMA}"
            )
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"games cannot be kept in {self.path}: {error}") from None

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._db:
            yield self._db

    def entries(self, kind: str | None = None) -> list[Entry]:
        """The latest first."""
        with self._transaction() as db:
            rows = db.execute(f"{_ENTRY} WHERE ?1 IS NULL OR kind = ?1 ORDER BY changed DESC", (kind,))
            return [Entry(*row) for row in rows]

    def entry(self, id: str, kind: str | None = None) -> Entry:
        with self._transaction():
            return self._entry(id, kind)

    def _entry(self, id: str, kind: str | None) -> Entry:
        row = self._db.execute(f"{_ENTRY} WHERE id = ?", (id,)).fetchone()
        if row is None or kind not in (None, row[1]):
            raise MissingError("there is nothing saved at this address; it may have been deleted")
        return Entry(*row)

    def get(self, id: str, kind: str | None = None) -> Document:
        with self._transaction() as db:
            db.execute("BEGIN")
            entry = self._entry(id, kind)
            body = db.execute("SELECT body FROM documents WHERE id = ?", (id,)).fetchone()[0]
            parts = db.execute("SELECT body FROM parts WHERE document = ? ORDER BY number", (id,)).fetchall()
        return Document(**vars(entry), body=json.loads(body), parts=[json.loads(part) for (part,) in parts])

    def create(self, kind: str, version: int, content: Content) -> str:
        """Returns the new document's id. Its revision is 1."""
        id = secrets.token_hex(6)
        with self._transaction() as db:
            row = (id, kind, version, content.title, content.summary, time.time(), _packed(content.body))
            db.execute("INSERT INTO documents VALUES (?, ?, ?, 1, ?, ?, ?, ?)", row)
            self._write_parts(id, content.parts, 0)
        return id

    def update(self, id: str, revision: int, version: int, content: Content, *, parts_kept: int = 0) -> int:
        """Replace a document that is still at `revision`, and return the next. Its first `parts_kept` parts stay."""
        with self._transaction() as db:
            changed = db.execute(
                "UPDATE documents SET revision = revision + 1, version = ?, title = ?, summary = ?, changed = ?,"
                " body = ? WHERE id = ? AND revision = ?",
                (version, content.title, content.summary, time.time(), _packed(content.body), id, revision),
            )
            if not changed.rowcount:
                self._entry(id, None)
                raise StaleError
            self._write_parts(id, content.parts, parts_kept)
        return revision + 1

    def _write_parts(self, id: str, parts: Sequence[Any], kept: int) -> None:
        self._db.execute("DELETE FROM parts WHERE document = ? AND number >= ?", (id, kept))
        rows = [(id, number, _packed(parts[number])) for number in range(kept, len(parts))]
        self._db.executemany("INSERT INTO parts VALUES (?, ?, ?)", rows)

    def delete(self, id: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM documents WHERE id = ?", (id,))

    def secret(self, name: str) -> str:
        """An unguessable word that stays the same when the server starts again."""
        with self._transaction() as db:
            db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (name, secrets.token_urlsafe(16)))
            return str(db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()[0])
