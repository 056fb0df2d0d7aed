"""The files that the home page exports and imports, and what it says of them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import IO

from prizecrew.api.pages.stored import Json
from prizecrew.errors import InputError, MalformedError, quoted
from prizecrew.formats import everything
from prizecrew.formats.everything import Item as Item
from prizecrew.formats.everything import Unreadable
from prizecrew.formats.saved import MAX_SAVE_BYTES, parse_saved, too_large
from prizecrew.views.words import count, series

SUFFIX, lines = everything.SUFFIX, everything.lines
# A file with this many unreadable items is not read any further.
MOST_FAILURES = 1000


@dataclass
class Exported:
    """`exported` counts each kind by its label, and `damaged` names those that will not import."""

    exported: dict[str, int] = field(default_factory=dict)
    damaged: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        return [
            f"Exported {_counted(self.exported)}.",
            *(f"Damaged, and will not import: {it}." for it in self.damaged),
        ]


@dataclass
class Imported:
    """`added` counts each kind. `id` and `url` are given for a file that held a single thing."""

    added: dict[str, int] = field(default_factory=dict)
    already_here: int = 0
    renamed: list[tuple[str, str]] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    id: str | None = None
    url: str | None = None

    def lines(self) -> list[str]:
        told = [f"Imported {_counted(self.added)}."]
        if self.already_here:
            told.append(f"{count(self.already_here, 'item was', 'items were')} already here.")
        told += [f"The name {old!r} was taken, so that came in as {new!r}." for old, new in self.renamed]
        return told + [f"Not imported: {failure}." for failure in self.failed]


_NOUNS = {"companion": "companion game", "tractor": "tractor encounter", "lab": "lab run"}


def _counted(kinds: dict[str, int]) -> str:
    return (
        series(count(number, _NOUNS.get(kind, kind.replace("_", " "))) for kind, number in kinds.items()) or "nothing"
    )


def read(file: IO[bytes], place: str, take: Callable[[Item], None], report: Imported, *, any_size: bool) -> Json | None:
    """A single thing's file is returned. Each item in a file of everything is given to `take`, which may refuse it."""
    limit = None if any_size else MAX_SAVE_BYTES
    start = file.readline(everything.START_BYTES)
    if everything.is_everything(start):
        _read_everything(everything.promised(start, place), everything.items(file, limit), take, report)
        return None
    content = start + file.read(max(0, limit + 1 - len(start)) if limit else -1)
    if limit and len(content) > limit:
        raise too_large(place, limit)
    data: Json = parse_saved(content, place)
    return data


def _read_everything(
    promised: int, items: Iterator[Item | Unreadable], take: Callable[[Item], None], report: Imported
) -> None:
    found = 0
    for item in items:
        found += 1
        try:
            if isinstance(item, Unreadable):
                raise item.error
            if item.file is None:
                raise MalformedError("it was already damaged when it was exported")
            take(item)
        except InputError as error:
            report.failed.append(f"{quoted(item.title) if item.title else f'item {found:,}'} ({error})")
            if len(report.failed) >= MOST_FAILURES:
                report.failed.append(f"whatever follows, since {MOST_FAILURES:,} items could not be read")
                return
    if found < promised:
        report.failed.append(f"{count(promised - found, 'more item')} that the file should hold; it has been cut short")
