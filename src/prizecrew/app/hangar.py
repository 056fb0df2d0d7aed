"""The tractor ships and crews in the store, which the browser, the commands and the library all share."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from prizecrew.api.pages import tractor_hangar as saved
from prizecrew.api.pages.stored import Content, Entry, Json
from prizecrew.api.pages.tractor_hangar import CREW, NOUNS, SHIP, VERSION, plain_name
from prizecrew.api.tractor import Encounter, ShipLike
from prizecrew.app.database import StoreError
from prizecrew.app.store import FILE_NAME, Store, usual_folder
from prizecrew.errors import AmbiguousError, InputError, MalformedError, quoted


class StoredHangar(saved.Hangar):
    """Given a folder, it opens the store there only when a name is wanted, and makes one only to save something."""

    def __init__(self, where: Store | Path | None) -> None:
        self._where = where

    @contextmanager
    def _opened(self) -> Iterator[Store]:
        if isinstance(self._where, Store):
            yield self._where
            return
        try:
            with closing(Store(self._where or usual_folder())) as store:
                yield store
        except StoreError as error:
            raise InputError(f"{self._where or usual_folder()}: {error}") from None

    def entries(self, kind: str) -> list[Entry]:
        if not isinstance(self._where, Store) and not ((self._where or usual_folder()) / FILE_NAME).exists():
            return []
        with self._opened() as store:
            return sorted(store.entries(kind), key=lambda entry: entry.title.casefold())

    def _fields(self, kind: str) -> dict[str, Json]:
        """One that is damaged must not stand in the way of the others."""
        found: dict[str, Json] = {}
        if entries := self.entries(kind):
            with self._opened() as store:
                for entry in entries:
                    with suppress(InputError, AttributeError):
                        found[entry.title] = saved.imported(kind, store.get(entry.id).body).body["fields"]
        return found

    @property
    def ships(self) -> Mapping[str, Json]:
        return {name: {"name": name} | fields for name, fields in self._fields(SHIP).items()}

    @property
    def crews(self) -> Mapping[str, Json]:
        return self._fields(CREW)

    def put(self, kind: str, content: Content, *, overwrite: bool = False, entry: Entry | None = None) -> str:
        """In the place of `entry`, or else under its own name. Gives its id."""
        with self._opened() as store:

            def write() -> str:
                named = next(
                    (it for it in store.entries(kind) if plain_name(it.title) == plain_name(content.title)), None
                )
                if named and (named.id != entry.id if entry else not overwrite):
                    raise AmbiguousError(f"a {NOUNS[kind]} named {quoted(named.title)} is already saved")
                if not (old := entry or named):
                    return store.create(kind, VERSION, content)
                store.update(old.id, old.revision, VERSION, content)
                return old.id

            return store.together(write)

    def save_ship(self, ship: ShipLike, *, overwrite: bool = False) -> None:
        self.put(SHIP, saved.content(SHIP, ship, self), overwrite=overwrite)

    def save_crew(self, name: str, *, overwrite: bool = False, **posts: Any) -> None:
        """As in `save_crew("Regulars", pilot={"name": "Kira", "die": "d10"}, engineer="d8")`."""
        self.put(CREW, saved.content(CREW, {"name": name} | posts, self), overwrite=overwrite)

    def save_file(self, path: str | Path, *, overwrite: bool = False) -> list[str]:
        """Every ship and crew of a TOML file, or none of them. Gives their names."""
        found = saved.in_file(path, self)
        with self._opened() as store:
            store.together(lambda: [StoredHangar(store).put(*each, overwrite=overwrite) for each in found])
        return [content.title for _, content in found]

    def keep(self, game: Encounter, ship: str | None = None) -> list[str]:
        """S-14: save one ship as it stands, or else each that is the party's. Gives their names."""
        ships = [game.ship(name) for name in ([ship] if ship else game.state.present)]
        kept = [each for each in ships if ship or each.party]
        for each in kept:
            self.save_ship(each, overwrite=True)
        return [each.name for each in kept]

    def _named(self, name: str) -> Entry:
        entries = self.entries(SHIP) + self.entries(CREW)
        if not entries:
            raise MalformedError(f"nothing is saved as {quoted(name)}, or as anything else")
        titles = [entry.title for entry in entries]
        # A crew may have its ship's name.
        labels = [f"{it.title} ({NOUNS[it.kind]})" if titles.count(it.title) > 1 else it.title for it in entries]
        return entries[saved.find("saved ship or crew", name, labels)]

    def mend(self, name: str) -> str:
        """Put right its Power, its plant, all wounds, and its people's Bennies. Gives its whole name."""
        entry = self._named(name)
        fields = {"name": entry.title} | (self.ship(entry.title) if entry.kind == SHIP else self.crew(entry.title))
        self.put(entry.kind, saved.content(entry.kind, saved.mended(entry.kind, fields)), entry=entry)
        return entry.title

    def remove(self, name: str) -> str:
        """It takes the whole name."""
        entry = self._named(name)
        if plain_name(name) not in map(plain_name, (entry.title, f"{entry.title} ({NOUNS[entry.kind]})")):
            raise AmbiguousError(f"to remove {quoted(entry.title)} for good, give its whole name")
        with self._opened() as store:
            store.delete(entry.id, entry.revision)
        return entry.title

    def __repr__(self) -> str:
        entries = self.entries(SHIP) + self.entries(CREW)
        return "\n".join(f"{it.title} ({NOUNS[it.kind]}): {it.summary}" for it in entries) or "Nothing is saved yet."


def tractor_hangar(folder: str | Path | None = None) -> StoredHangar:
    """The ships and crews that are saved in this data folder, or in the one that `prizecrew serve` uses."""
    return StoredHangar(Path(folder) if folder else None)
