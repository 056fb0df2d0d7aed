"""The rows that can still be read in an SQLite file that will not open. The file itself is only read.

The layout is that of https://www.sqlite.org/fileformat2.html. Python has no binding to SQLite's own recovery, so
this lends a copy of the file a sound first page, and has SQLite read each of the others as the root of a table.
"""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

PAGE = 4096
_MAGIC = b"SQLite format 3\0"
_TABLE_LEAF = 13
_WIDTH = 8
_COLUMNS = [f"c{number}" for number in range(_WIDTH)]

Row = tuple[Any, ...]
Shape = tuple[Any, ...]


def _image(path: Path) -> bytearray:
    """The file's pages, with those that its write-ahead log has committed."""
    image, log = bytearray(), b""
    with suppress(FileNotFoundError):
        image = bytearray(path.read_bytes())
    with suppress(FileNotFoundError):
        log = Path(f"{path}-wal").read_bytes()
    image += bytes(-len(image) % PAGE)
    most_pages, waiting = (len(image) + len(log)) // PAGE, {}
    for start in range(32, len(log) - 24 - PAGE + 1, 24 + PAGE):
        number, commits, salt = struct.unpack_from(">II8s", log, start)
        if salt != log[16:24]:
            break
        if 0 < number <= most_pages:
            waiting[number] = start + 24
        while commits and waiting:
            number, content = waiting.popitem()
            image += bytes(max(0, number * PAGE - len(image)))
            image[(number - 1) * PAGE : number * PAGE] = log[content : content + PAGE]
    return image or bytearray(PAGE)


def _free_pages(image: bytearray) -> set[int]:
    """They may still hold rows that were deleted."""
    free: set[int] = set()
    trunk = struct.unpack_from(">I", image, 32)[0] if image.startswith(_MAGIC) else 0
    while 0 < trunk <= len(image) // PAGE and trunk not in free:
        following, count, *leaves = struct.unpack_from(f">{PAGE // 4}I", image, (trunk - 1) * PAGE)
        if count > len(leaves):
            break
        free |= {trunk, *leaves[:count]}
        trunk = following
    return free


def _first_page(pages: int) -> bytes:
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(
            f"PRAGMA page_size = {PAGE}; CREATE TABLE found ({', '.join(_COLUMNS)});"
            " CREATE TABLE keys (c0, c1, PRIMARY KEY (c0, c1)) WITHOUT ROWID"
        )
        page = db.serialize()[:PAGE]
    return page[:28] + struct.pack(">I", pages) + page[32:]


def _text(stored: bytes) -> str | None:
    with suppress(UnicodeError):
        return stored.decode()
    return None


def _fits(row: Row, shape: Shape) -> bool:
    return all(map(isinstance, row, shape)) and all(value is None for value in row[len(shape) :])


class Wreck:
    def __init__(self, path: Path) -> None:
        image = _image(path)
        pages = len(image) // PAGE
        leaves = {number for number in range(2, pages + 1) if image[(number - 1) * PAGE] == _TABLE_LEAF}
        self._leaves = sorted(leaves - _free_pages(image))
        image[:PAGE] = _first_page(pages)
        self._db = sqlite3.connect(":memory:", isolation_level=None)
        self._db.deserialize(image)
        self._db.text_factory = _text
        self._db.execute("PRAGMA cell_size_check = ON")

    def close(self) -> None:
        self._db.close()

    def rows(self, shape: Shape, root: int | None = None) -> list[Row]:
        """Those whose columns are of these types, the oldest first. A last column that is lost is None.

        They come from the table at page `root` while that holds together, and otherwise from wherever they lie.
        """
        found: list[tuple[int, Row]] = []
        if root:
            with suppress(sqlite3.DatabaseError):
                found = list(self._table(root))
        return [row[: len(shape)] for _, row in found or self._loose_rows if _fits(row, shape)]

    def keys(self, root: int) -> Iterator[Row]:
        """The first two columns of the index at page `root`, as far as it can be read."""
        with suppress(sqlite3.DatabaseError):
            self._point("keys", root)
            yield from self._db.execute("SELECT * FROM keys")

    @cached_property
    def _loose_rows(self) -> list[tuple[int, Row]]:
        found: list[tuple[int, Row]] = []
        for leaf in self._leaves:
            with suppress(sqlite3.DatabaseError):
                found += self._table(leaf)
        return sorted(found, key=lambda each: each[0])

    def _point(self, table: str, root: int) -> None:
        self._db.execute("PRAGMA writable_schema = ON")
        # The other table is parked on the first page, since a root past the end of the file would spoil both.
        self._db.execute("UPDATE sqlite_master SET rootpage = iif(name = ?, ?, 1)", (table, root))
        self._db.executescript("PRAGMA writable_schema = RESET; PRAGMA writable_schema = ON")

    def _table(self, root: int) -> Iterator[tuple[int, Row]]:
        self._point("found", root)
        for (rowid,) in self._db.execute("SELECT rowid FROM found").fetchall():
            # A long last column runs on into other pages, which may be the damaged ones.
            for columns in (_COLUMNS, [*_COLUMNS[:-1], "NULL"]):
                with suppress(sqlite3.DatabaseError, MemoryError):
                    query = f"SELECT {', '.join(columns)} FROM found WHERE rowid = ?"
                    yield from ((rowid, row) for row in self._db.execute(query, (rowid,)).fetchall())
                    break
