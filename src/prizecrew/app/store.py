"""Everything that the web app keeps, in one SQLite file. A change is in that file before its call returns."""

import json
import secrets
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from prizecrew.api.pages.stored import Content, Document, Entry, MissingError, StaleError
from prizecrew.app import schema
from prizecrew.app.database import DAMAGE_NOTE, DamagedError, Database, Lock, Result, UnavailableError
from prizecrew.errors import quoted

FILE_NAME = "prizecrew.sqlite"
KEYS_KEPT, KEY_LENGTH = 16, 20
# The requests that deleted anything are kept as if for a document with this id.
DELETED = ""
# SQLite lets any column hold any type, so a damaged row could otherwise spoil every list.
_ENTRY = """
SELECT id, kind, CAST(version AS INTEGER), CAST(revision AS INTEGER),
    CAST(coalesce(nullif(name, ''), title) AS TEXT), CAST(summary AS TEXT), iif(changed BETWEEN 0 AND 3e10, changed, 0),
    CAST(title AS TEXT), CAST(coalesce(number, 0) AS INTEGER), CAST(coalesce(name, '') AS TEXT),
    iif(begun BETWEEN 0 AND 3e10, begun, NULL), coalesce(source, '')
FROM documents LEFT JOIN labels ON document = id
"""
_RECORD_KEY = (
    "INSERT INTO requests VALUES (?1, ?2) ON CONFLICT (document) DO UPDATE SET keys = substr(?2 || keys, 1, ?3)"
)


@dataclass(frozen=True)
class Past:
    """What an imported document brings with it. `source` is the fingerprint of the file that it came from."""

    name: str = ""
    begun: float | None = None
    changed: float | None = None
    source: str = ""


def damaged(entry: Entry) -> DamagedError:
    return DamagedError(f"{quoted(entry.title)} is damaged and cannot be opened. It can be deleted from the home page")


def _packed(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"), allow_nan=False)


def usual_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("prizecrew", appauthor=False)


class Store:
    """Threads may share it only if it is given a `lock`."""

    def __init__(self, folder: Path, lock: Lock | None = None) -> None:
        self.path = folder / FILE_NAME
        self.key = ""
        self._database = Database(self.path, lock)
        self.close = self._database.close
        self.trouble = self._database.trouble

    def keyed(self, key: str) -> Self:
        """The same store, for one request. Each change records the key with itself, so that a repeat is known."""
        store = copy(self)
        store.key = key and sha256(key.encode(errors="replace")).hexdigest()[:KEY_LENGTH]
        return store

    def done(self, id: str | None = None) -> list[str]:
        """The ids of what a request with this key has made or changed: among all, or just `id`."""
        if not self.key:
            return []
        query = "SELECT document FROM requests WHERE instr(keys, ?)"
        asked = (query, [self.key]) if id is None else (f"{query} AND document = ?", [self.key, id])
        return self._database.read(lambda db: [found for (found,) in db.execute(*asked)])

    def together(self, changes: Callable[[], Result]) -> Result:
        """All of them are made, or none."""
        return self._database.write(lambda db: changes())

    def _write(self, id: str, change: Callable[[sqlite3.Connection], object]) -> None:
        def with_key(db: sqlite3.Connection) -> None:
            change(db)
            if self.key:
                db.execute(_RECORD_KEY, (id, self.key, KEYS_KEPT * KEY_LENGTH))

        self._database.write(with_key)

    def entries(self, kind: str | None = None) -> list[Entry]:
        """The latest first."""
        query = f"{_ENTRY} WHERE ?1 IS NULL OR kind = ?1 ORDER BY changed DESC"
        return self._database.read(lambda db: [Entry(*row) for row in db.execute(query, (kind,))])

    def heads(self, kind: str, holding: str = "") -> list[tuple[Entry, Any]]:
        """The bodies that hold this text, without their parts, the latest first. A damaged one is passed over."""
        query = "SELECT id, CAST(body AS BLOB) FROM documents WHERE kind = ? AND instr(body, ?) ORDER BY changed DESC"
        rows = self._database.read(
            lambda db: [(_entry(db, id), body) for id, body in db.execute(query, (kind, holding)).fetchall()]
        )
        found = []
        for entry, body in rows:
            with suppress(ValueError, RecursionError):
                found.append((entry, json.loads(body)))
        return found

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
            raise damaged(entry) from None
        return Document(**vars(entry), body=body, parts=parts)

    def create(self, kind: str, version: int, content: Content, past: Past | None = None) -> str:
        """Returns the new document's id. Its revision is 1."""
        id, now = secrets.token_hex(6), time.time()
        past = past or Past(begun=now)

        def insert(db: sqlite3.Connection) -> None:
            row = (id, kind, version, content.title, content.summary, past.changed or now, _packed(content.body))
            db.execute("INSERT INTO documents VALUES (?, ?, ?, 1, ?, ?, ?, ?)", row)
            _write_parts(db, id, content)
            schema.label(db, id, kind, past.name, past.begun, past.source)

        self._write(id, insert)
        return id

    def update(self, id: str, revision: int, version: int, content: Content) -> int:
        """Replace a document that is still at `revision`, and return the next."""
        self._write(id, lambda db: _update(db, id, revision, version, content))
        return revision + 1

    def rename(self, id: str, name: str) -> None:
        """It is no action in the game, so the revision stays and no open page goes stale."""
        self._write(id, lambda db: db.execute("UPDATE labels SET name = ? WHERE document = ?", (name, id)))

    def delete(self, id: str, revision: int | None = None, changes: Sequence[tuple[Entry, int, Content]] = ()) -> None:
        """With a `revision`, only if it is still at it. Each change, to a version and content, is made with it."""

        def delete(db: sqlite3.Connection) -> None:
            if revision is not None and revision != _entry(db, id).revision:
                raise StaleError
            for other, version, content in changes:
                _update(db, other.id, other.revision, version, content)
            db.execute("DELETE FROM documents WHERE id = ?", (id,))
            db.execute("DELETE FROM requests WHERE document = ?", (id,))

        self._write(DELETED, delete)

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


def _update(db: sqlite3.Connection, id: str, revision: int, version: int, content: Content) -> None:
    if _entry(db, id).revision != revision:
        raise StaleError
    db.execute(
        "UPDATE documents SET revision = ?, version = ?, title = ?, summary = ?, changed = ?, body = ? WHERE id = ?",
        (revision + 1, version, content.title, content.summary, time.time(), _packed(content.body), id),
    )
    _write_parts(db, id, content)
    parts = content.kept + len(content.parts)
    db.execute("UPDATE labels SET parts = ?1 WHERE document = ?2 AND parts != ?1", (parts, id))


def _write_parts(db: sqlite3.Connection, id: str, content: Content) -> None:
    db.execute("DELETE FROM parts WHERE document = ? AND number >= ?", (id, content.kept))
    rows = [(id, number, _packed(part)) for number, part in enumerate(content.parts, content.kept)]
    db.executemany("INSERT INTO parts VALUES (?, ?, ?)", rows)
