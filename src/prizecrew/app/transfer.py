"""Saved things on their way out to files and back, singly or all at once."""

import hashlib
import json
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count as counting
from typing import IO, Any
from unicodedata import category

from prizecrew.api.pages import backups
from prizecrew.api.pages.backups import Exported, Imported, Item
from prizecrew.api.pages.stored import Content, Document, Entry, Json, MissingError
from prizecrew.app.database import DamagedError, StoreError, UnavailableError
from prizecrew.app.kinds import Kind
from prizecrew.app.store import Past, Store, damaged
from prizecrew.errors import InputError, LimitError, MalformedError, quoted

MAX_NAME = 80


def checked_name(name: object) -> str:
    """On one line, with nothing unprintable. No name at all gives a game its usual title back."""
    if not isinstance(name, str):
        raise MalformedError(f"a name must be text, not {quoted(name)}")
    name = " ".join(name.split())
    if len(name) > MAX_NAME:
        raise LimitError(f"a name has at most {MAX_NAME} characters, not {len(name):,}")
    if any(category(character) in ("Cc", "Cs") for character in name):
        raise MalformedError("a name cannot hold control characters")
    return name


def named(file: Json, entry: Entry) -> Json:
    return file | {"name": entry.name} if entry.name else file


@dataclass
class Carrier:
    """How one kind travels, for the length of one export or import. This one carries games."""

    # Whether a single file that is already here comes in again, so that a game can be tried a second way.
    copies = True

    kind: Kind
    store: Store

    def __post_init__(self) -> None:
        # The id here of each that has been imported, by its id in the file.
        self.arrived: dict[str, str] = {}
        # What this same request brought, if it is being repeated.
        self.brought = set(self.store.done())
        self._matched: set[str] = set()

    def claims(self, file: Json) -> bool:
        return self.kind.game is not None and file.get("format") == self.kind.game.GAME.FORMAT.name

    def to_file(self, document: Document) -> Json:
        return self.kind.game.reopened(document).exported() if self.kind.game else dict(document.body)

    def from_file(self, file: Json) -> Content:
        """From anyone's file, so it is checked."""
        assert self.kind.game
        return self.kind.game.imported(file).content()

    def version(self, file: Json) -> int:
        """Of the content that `from_file` gives."""
        return self.kind.version

    def essence(self, item: Item) -> Any:
        """What makes two the same. Each export has a new seed, and a renamed game is still that game."""
        return item.begun, {key: value for key, value in (item.file or {}).items() if key not in ("seed", "name")}

    def export(self, entry: Entry) -> Item:
        with _reading(entry):
            file = named(self.to_file(self.kind.get(self.store, entry.id)), entry)
            json.dumps(file, allow_nan=False)
        return Item(entry.kind, entry.title, entry.id, entry.begun, entry.changed, file)

    def checked_export(self, entry: Entry) -> Json:
        """Raises DamagedError unless it could be imported again."""
        file = self.export(entry).file
        assert file is not None
        with _reading(entry):
            self.from_file(file)
        return file

    def is_damaged(self, entry: Entry) -> bool:
        try:
            self.checked_export(entry)
        except DamagedError:
            return entry.version <= self.kind.version
        return False

    def twin(self, item: Item) -> str | None:
        """The id of one here that is the same, or was when it was imported. Each is the twin of one item only."""
        ids = self._unmatched[self._fingerprint(item)]
        if not ids and self.kind.game and item.file and item.file.get("version") != self.kind.version:
            # What is here is exported in today's format.
            today = self.kind.game.imported(item.file).game.to_json()
            ids = self._unmatched[self._fingerprint(replace(item, file=today))]
        while ids:
            if (id := ids.pop()) not in self._matched:
                self._matched.add(id)
                return id
        return None

    def add(self, item: Item, file: Json, content: Content, *, alone: bool) -> tuple[Entry, str]:
        """With the name that it came with."""
        if self.kind.nameable:
            given = checked_name(file.get("name", ""))
            name = self._free_name(given)
        else:
            given, name, content = content.title, "", self.freely_named(content)
        # Whoever imports one file again, after changing what it brought, wants the original back.
        source = "" if alone and (self.kind.nameable or given == content.title) else self._fingerprint(item)
        past = Past(name, item.begun, item.changed, source)
        return self.store.entry(self.store.create(self.kind.name, self.version(file), content, past)), given

    def freely_named(self, content: Content) -> Content:
        """For a kind whose name is in its content."""
        return content

    def _free_name(self, name: str, longest: int = MAX_NAME) -> str:
        numbered = (f"{name[: longest - 8].rstrip()} ({number})" for number in counting(2))
        if name and name.casefold() in self._names:
            name = next(each for each in numbered if each.casefold() not in self._names)
        self._names.add(name.casefold())
        return name

    def _fingerprint(self, item: Item) -> str:
        return hashlib.sha256(json.dumps(self.essence(item), sort_keys=True).encode()).hexdigest()

    @cached_property
    def _names(self) -> set[str]:
        return {
            (entry.name if self.kind.nameable else entry.title).casefold()
            for entry in self.store.entries(self.kind.name)
        }

    @cached_property
    def _unmatched(self) -> dict[str, list[str]]:
        """A damaged one is nothing's twin, so an import brings it back."""
        ids = defaultdict(list)
        for entry in self.store.entries(self.kind.name):
            with suppress(DamagedError, MissingError):
                for fingerprint in {self._fingerprint(self.export(entry)), entry.source}:
                    ids[fingerprint].append(entry.id)
        return ids


Carriers = Mapping[str, Carrier]


@contextmanager
def _reading(entry: Entry) -> Iterator[None]:
    """What is stored is trusted by the code that reads it, so damage can show itself as any error at all."""
    try:
        yield
    except (UnavailableError, MissingError):
        raise
    except Exception as error:
        raise damaged(entry) from error


@contextmanager
def _from_anyone() -> Iterator[None]:
    try:
        yield
    except (InputError, StoreError):
        raise
    except Exception as error:
        raise MalformedError("it is damaged") from error


def _entries(store: Store, carriers: Carriers) -> list[Entry]:
    """Kind by kind, so that designs come before their fleets, and each kind in the order of its numbers."""
    return [entry for kind in carriers for entry in sorted(store.entries(kind), key=lambda entry: entry.number)]


def export_everything(store: Store, carriers: Carriers) -> Iterator[bytes]:
    """One that cannot be read still has its line, so that an import can name it."""

    def item(entry: Entry) -> Item:
        with suppress(DamagedError, MissingError):
            return carriers[entry.kind].export(entry)
        return Item(entry.kind, entry.title)

    # A store that cannot be listed is refused now, before any file is begun.
    entries = _entries(store, carriers)
    return backups.lines(len(entries), map(item, entries))


def check_everything(store: Store, carriers: Carriers) -> Exported:
    report = Exported()
    for entry in _entries(store, carriers):
        label = carriers[entry.kind].kind.label
        try:
            carriers[entry.kind].checked_export(entry)
            report.exported[entry.kind] = report.exported.get(entry.kind, 0) + 1
        except DamagedError:
            number = f" {entry.number}" if carriers[entry.kind].kind.nameable else ""
            report.damaged.append(f"{label.lower()}{number}, {entry.title!r}")
        except MissingError:
            continue
    return report


def _carrier_of(carriers: Carriers, item: Item) -> Carrier:
    if not ((carrier := carriers.get(item.kind)) and carrier.claims(item.file or {})):
        raise MalformedError(f"this release cannot read it as a {quoted(item.kind)}")
    return carrier


def content_of(carriers: Carriers, item: Item) -> Content:
    """What it would be stored as."""
    with _from_anyone():
        return _carrier_of(carriers, item).from_file(item.file or {})


def take_item(carriers: Carriers, report: Imported, item: Item) -> None:
    carrier = _carrier_of(carriers, item)
    carrier.arrived[item.id] = _take(carrier, item, report)


def import_file(carriers: Carriers, file: IO[bytes], place: str, *, any_size: bool = False) -> Imported:
    """Anything that Prize Crew exports. It only ever adds."""
    report = Imported()
    take = partial(take_item, carriers, report)
    if (data := backups.read(file, place, take, report, any_size=any_size)) is None:
        return report
    for carrier in carriers.values():
        if carrier.claims(data):
            item = Item(carrier.kind.name, begun=time.time() if carrier.copies else None, file=data)
            report.id = _take(carrier, item, report, alone=True)
            return replace(report, url=carrier.kind.url.format(id=report.id))
    raise MalformedError(f"{place}: not a game exported from Prize Crew; other ships and fleets open in the Shipyard")


def _take(carrier: Carrier, item: Item, report: Imported, *, alone: bool = False) -> str:
    """Its id here."""
    assert item.file is not None
    with _from_anyone():
        content = carrier.from_file(item.file)
        id = next(iter(carrier.brought), None) if alone and carrier.copies else carrier.twin(item)
        if id and id not in carrier.brought:
            report.already_here += 1
            return id
        entry, given = (carrier.store.entry(id), "") if id else carrier.add(item, item.file, content, alone=alone)
    report.added[entry.kind] = report.added.get(entry.kind, 0) + 1
    if given and given != entry.title:
        report.renamed.append((given, entry.title))
    return entry.id
