"""The store's tables, and filling them from a file that will not open."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from prizecrew.app.salvage import PAGE, Wreck

VERSION = 1
DAMAGED = "Damaged: it cannot be opened"
# A label is what a player's actions leave alone. `source` is the fingerprint of the file that it was imported from,
# and `parts` is how many there should be. `requests` has the keys of the last few that changed each document, the
# latest first. Having no rowid, its rows are never taken for another table's in a salvage.
_TABLES = f"""
PRAGMA page_size = {PAGE};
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
CREATE TABLE IF NOT EXISTS labels (
    document TEXT PRIMARY KEY REFERENCES documents ON DELETE CASCADE, number INTEGER NOT NULL, name TEXT NOT NULL,
    begun REAL, source TEXT NOT NULL, parts INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS requests (document TEXT PRIMARY KEY, keys TEXT NOT NULL) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
COMMIT;
"""
_COLUMNS = {
    "documents": "id, kind, version, revision, title, summary, changed, body",
    "parts": "document, number, body",
    "settings": "name, value",
    "labels": "document, number, name, begun, source, parts",
    "requests": "document, keys",
}
# Tables and their indexes take pages in the order that they are made. Labels may have been added later, anywhere.
_DOCUMENTS, _DOCUMENT_KEYS, _PARTS, _PART_KEYS, _SETTINGS = range(2, 7)


def prepare(db: sqlite3.Connection) -> None:
    """It writes only to a store that is new or lacks the latest table, and raises if a table is not as it should be."""
    if not db.execute("PRAGMA table_info(requests)").fetchall():
        db.executescript(_TABLES)
    for table, columns in _COLUMNS.items():
        db.execute(f"SELECT {columns} FROM {table} LIMIT 0")
    unlabelled = "SELECT id, kind FROM documents WHERE id NOT IN (SELECT document FROM labels) ORDER BY rowid"
    with db:
        db.execute("BEGIN")
        for id, kind in db.execute(unlabelled).fetchall():
            label(db, id, kind)


def label(
    db: sqlite3.Connection, id: str, kind: str, name: str = "", begun: float | None = None, source: str = ""
) -> None:
    """It takes the next number of its kind."""
    db.execute(
        "INSERT INTO labels SELECT ?1, coalesce(max(number), 0) + 1, ?3, ?4, ?5,"
        " (SELECT count(*) FROM parts WHERE document = ?1) FROM labels JOIN documents ON id = document WHERE kind = ?2",
        (id, kind, name, begun, source),
    )


@dataclass(frozen=True)
class Salvage:
    """How many documents were found whole, were found with pieces missing, and are known to be gone."""

    whole: int
    damaged: int
    lost: int


def salvage(path: Path, db: sqlite3.Connection) -> Salvage:
    """Fill the empty `db` with what can be read at `path`. A document that lacks a piece is kept without its body."""
    with closing(Wreck(path)) as wreck:
        found = wreck.rows((str, str, int, int, str, str, int | float, str | None), _DOCUMENTS)
        # The latest revision of each, in the order that they were made, by which any without a label is numbered.
        documents = {row[0]: row for row in (*found, *sorted(found, key=lambda row: row[3]))}
        parts = {row[:2]: row for row in wreck.rows((str, int, str), _PARTS)}
        settings = wreck.rows((str, str), _SETTINGS)
        labels = {row[0]: row for row in wreck.rows((str, int, str, int | float | None, str, int))}
        known = {*labels, *(id for id, _ in wreck.keys(_DOCUMENT_KEYS)), *(id for id, _ in parts)}
        needed = defaultdict(int, {id: row[-1] for id, row in labels.items()})
        for id, number in (*wreck.keys(_PART_KEYS), *parts):
            if isinstance(number, int):
                needed[id] = max(needed[id], number + 1)
    damaged = {
        id for id, row in documents.items() if not row[-1] or any((id, n) not in parts for n in range(needed[id]))
    }
    db.executescript(_TABLES)
    with db:
        db.execute("BEGIN")
        for id, kind, version, revision, title, summary, changed, body in documents.values():
            if id in damaged:
                revision, summary, body = revision + 1, DAMAGED, ""
            row = (id, kind, version, revision, title, summary, changed, body)
            db.execute("INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        db.executemany("INSERT INTO parts VALUES (?, ?, ?)", (row for row in parts.values() if row[0] in documents))
        db.executemany("REPLACE INTO settings VALUES (?, ?)", settings)
        db.executemany("INSERT INTO labels VALUES (?, ?, ?, ?, ?, ?)", (labels[id] for id in labels if id in documents))
    prepare(db)
    return Salvage(len(documents) - len(damaged), len(damaged), len(known - set(documents)))
