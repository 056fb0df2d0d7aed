"""The store's file, kept usable: whole between actions, readable while it cannot be written, rebuilt if damaged."""

import errno
import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from pathlib import Path
from typing import TypeVar

from prizecrew.app import schema
from prizecrew.errors import InputError

SECONDS_TO_WAIT = 1
# It can be written again once there is room for an ordinary action.
ROOM_BYTES = 65_536
DAMAGE_NOTE = "damage note"
# A greater version number than this is no release's, but damage.
_LAST_VERSION = 1000
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)

Result = TypeVar("Result")
# One that its holder may take again.
Lock = AbstractContextManager[object]


class StoreError(sqlite3.Error):
    """Trouble with the store, in plain words."""


class UnavailableError(StoreError):
    """Trouble that may pass, such as a full disk."""


class DamagedError(StoreError, InputError):
    """What is stored cannot be understood."""


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_damage(error: Exception) -> bool:
    # SQLite's own complaint may quote the damage, and Python then cannot decode it.
    return isinstance(error, DamagedError | UnicodeError) or _code(error) in _DAMAGE


def _cause(error: Exception, folder: Path) -> str:
    code, number = _code(error), getattr(error, "errno", None)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return "another program is using the file of saved games"
    if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full"
    refused = code == sqlite3.SQLITE_READONLY or number in (errno.EACCES, errno.EPERM, errno.EROFS)
    if refused or not os.access(folder, os.W_OK):
        return "the folder of saved games, or its file, is read-only"
    return "the disk is full or failing"


def _connect(path: Path | str, shared: bool = False) -> sqlite3.Connection:
    db = sqlite3.connect(path, SECONDS_TO_WAIT, isolation_level=None, check_same_thread=not shared)
    db.text_factory = lambda stored: stored.decode(errors="replace")
    return db


class Database:
    """While the file cannot be opened, a copy in memory of what can be read stands in for it, and takes no changes."""

    def __init__(self, path: Path, lock: Lock | None) -> None:
        self.path = path
        self._lock, self._shared = lock or nullcontext(), lock is not None
        self._file: sqlite3.Connection | None = None
        self._stand_in: sqlite3.Connection | None = None
        self._trouble = ""
        self._open()

    def close(self) -> None:
        with self._lock:
            for db in filter(None, (self._file, self._stand_in)):
                db.close()
            self._file = self._stand_in = None

    def read(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        return self._run(work, writes=False)

    def write(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """All of it is in the file when this returns, or else none of it. Reads and writes in it are part of it."""
        return self._run(work, writes=True)

    def trouble(self, *, test: bool = False) -> str:
        """Why nothing can be saved, or "". It tries a write if the last one failed, or if told to `test`."""
        with self._lock, suppress(StoreError):
            if self._trouble or test:
                self.write(lambda db: db.execute("REPLACE INTO settings VALUES ('room', zeroblob(?))", (ROOM_BYTES,)))
                self.write(lambda db: db.execute("DELETE FROM settings WHERE name = 'room'"))
        return self._trouble

    def _run(self, work: Callable[[sqlite3.Connection], Result], *, writes: bool, again: bool = True) -> Result:
        with self._lock:
            if self._file and self._file.in_transaction:
                return work(self._file)
            if not self._file and (writes or not self._stand_in):
                self._open()
            if not (db := self._file if writes else self._file or self._stand_in):
                raise self._unavailable(writes)
            try:
                with db:
                    db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                    result = work(db)
            except (StoreError, sqlite3.IntegrityError, sqlite3.ProgrammingError):
                raise
            except sqlite3.Error as error:
                if again and _code(error) not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL):
                    # Opening it afresh mends damage, and finds a file that has been replaced or made writable.
                    self.close()
                    return self._run(work, writes=writes, again=False)
                if _is_damage(error):
                    raise DamagedError("the file of saved games is damaged; export everything, to be safe") from error
                self._trouble = _cause(error, self.path.parent)
                raise self._unavailable(writes) from error
            if writes:
                self._trouble = ""
            return result

    def _unavailable(self, writes: bool) -> UnavailableError:
        failed = "that could not be saved, so it was not done" if writes else "saved games cannot be read just now"
        return UnavailableError(f"{failed}: {self._trouble}")

    def _open(self) -> None:
        damaged = False
        try:
            try:
                file = self._checked()
            except (sqlite3.Error, UnicodeError) as error:
                if not (damaged := _is_damage(error)):
                    raise
                self._rebuild()
                file = self._checked()
        except (FileExistsError, NotADirectoryError):
            raise InputError(f"games cannot be kept in {self.path.parent}: it is not a folder") from None
        except (OSError, sqlite3.Error) as error:
            self._trouble = _cause(error, self.path.parent)
            if damaged:
                self._trouble += ". The file is also damaged, and what can be read of it is shown"
            with suppress(OSError):
                self._stand_in = self._stand_in or self._salvaged()[0]
        else:
            self.close()
            self._file = file

    def _checked(self) -> sqlite3.Connection:
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # It holds secret orders and links.
            self.path.touch(mode=0o600)
        if not self.path.stat().st_size and Path(f"{self.path}-wal").exists():
            # SQLite would delete the log, which may hold every game.
            raise DamagedError
        db = _connect(self.path, self._shared)
        try:
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if schema.VERSION < version <= _LAST_VERSION:
                raise InputError(f"{self.path} was written by a later release of Prize Crew")
            if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise DamagedError
            # With a write-ahead log, the latest changes would lie outside the file, and a copy of it would lack them.
            db.executescript("PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON")
            schema.prepare(db)
        except BaseException:
            db.close()
            raise
        return db

    def _salvaged(self) -> tuple[sqlite3.Connection, schema.Salvage]:
        db = _connect(":memory:", self._shared)
        return db, schema.salvage(self.path, db)

    def _rebuild(self) -> None:
        """The damaged file gets another name, once the one that takes its place is safely written."""
        stamp = time.strftime("%Y-%m-%d-%H%M%S")
        aside = self.path.with_name(f"{self.path.stem}-damaged-{stamp}-{os.urandom(2).hex()}{self.path.suffix}")
        draft = aside.with_suffix(".tmp")
        try:
            draft.touch(mode=0o600)
            rescued, found = self._salvaged()
            with closing(rescued), closing(_connect(draft)) as db:
                rescued.execute("REPLACE INTO settings VALUES (?, ?)", (DAMAGE_NOTE, _note(found, aside)))
                rescued.backup(db)
            for ending in ("-wal", "-shm", "-journal", ""):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{ending}").rename(f"{aside}{ending}")
            draft.rename(self.path)
        finally:
            with suppress(OSError):
                draft.unlink()


def _note(found: schema.Salvage, aside: Path) -> str:
    told = ["1 item recovered" if found.whole == 1 else f"{found.whole:,} items recovered"]
    if found.damaged:
        told.append(f"{found.damaged:,} listed as damaged")
    if found.lost:
        told.append(f"at least {found.lost:,} lost")
    return (
        f"The file of saved games was damaged, and has been rebuilt from what could be read: {', '.join(told)}."
        f" Some games may have lost their names, or have new numbers. The damaged file is kept as {aside}."
    )
