"""The sorts of thing that are saved."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from prizecrew.app.database import UnavailableError
from prizecrew.app.schema import DAMAGED
from prizecrew.app.store import Content, Document, Entry, StaleError, Store
from prizecrew.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Kind:
    """A sort of thing that is saved. The home page lists each, and exports, imports and deletes it."""

    name: str
    label: str
    # Of the stored body. Raise it when the body changes shape, and go on reading the old.
    version: int
    # Where one is shown, such as "/battle/{id}".
    url: str
    # The "format" that its exported file names, and what to store for such a file once it has been checked.
    format: str = ""
    from_file: Callable[[Any], Content] | None = None
    to_file: Callable[[Document], Any] = lambda document: document.body
    # Its line in a list, for a kind whose stored summary can go out of date.
    summary: Callable[[Store, Entry], str] = lambda store, entry: entry.summary
    # What else follows the one with this id, each with the content that it must keep once that one is deleted.
    dependants: Callable[[Store, str], list[tuple[Document, Content]]] = lambda store, id: []

    def create(self, store: Store, content: Content) -> dict[str, str]:
        id = store.create(self.name, self.version, content)
        return {"id": id, "url": self.url.format(id=id)}

    def get(self, store: Store, id: str, revision: int | None = None) -> Document:
        """With a `revision`, only if the document is still at it."""
        document = store.get(id, self.name)
        if document.version > self.version:
            raise InputError(f"this {self.label.lower()} was saved by a later release of Prize Crew")
        if revision not in (None, document.revision):
            raise StaleError
        return document

    def update(self, store: Store, document: Document, content: Content) -> int:
        return store.update(document.id, document.revision, self.version, content)

    def summary_of(self, store: Store, entry: Entry) -> str:
        """Its `summary`, for a list that one damaged item must not spoil."""
        try:
            return self.summary(store, entry)
        except UnavailableError:
            raise
        except Exception:
            return DAMAGED
