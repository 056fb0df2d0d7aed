"""The sorts of thing that are saved."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from prizecrew.api.pages.stored import (
    TRACTOR_CREW_KIND,
    TRACTOR_SHIP_KIND,
    Content,
    Document,
    Entry,
    StaleError,
    StoredGame,
)
from prizecrew.api.pages.yard import rosters, yard
from prizecrew.app.database import UnavailableError
from prizecrew.app.schema import DAMAGED
from prizecrew.app.store import Store
from prizecrew.errors import InputError


@dataclass(frozen=True)
class Kind:
    """A sort of thing that is saved. The home page lists each, and exports, imports and deletes it."""

    name: str
    label: str
    # Where one is shown.
    url: str
    # The module of `api.pages` that keeps it, which is imported only when one is opened, and a game's class there.
    module: str
    game_class: str = ""

    @property
    def game(self) -> type[StoredGame[Any]] | None:
        return self._kept(self.game_class) if self.game_class else None

    @property
    def version(self) -> int:
        """Of the stored body. Raise it when the body changes shape, and go on reading the old."""
        return self.game.GAME.FORMAT.version if self.game else int(self._kept("VERSION"))

    @property
    def nameable(self) -> bool:
        """Whether it takes its name from the home page, rather than from its own content."""
        return bool(self.game_class) or self == LAB_RUN

    def _kept(self, name: str) -> Any:
        return getattr(import_module(f"prizecrew.api.pages.{self.module}"), name)

    def link(self, id: str) -> dict[str, str]:
        return {"id": id, "url": self.url.format(id=id)}

    def create(self, store: Store, content: Content) -> dict[str, str]:
        return self.link(store.create(self.name, self.version, content))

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
        """Its line in a list, which one damaged item must not spoil."""
        try:
            return yard.Yard(store).summary(entry) if self in (DESIGN, FLEET) else entry.summary
        except UnavailableError:
            raise
        except Exception:
            return DAMAGED


BATTLE = Kind("battle", "Battle", "/battle/{id}", "battle", "StoredBattle")
COMPANION = Kind("companion", "Companion", "/companion/{id}", "companion", "StoredCompanion")
CAMPAIGN = Kind(rosters.CAMPAIGN, "Campaign", "/campaign/{id}", "campaign", "StoredCampaign")
TRACTOR = Kind("tractor", "Tractor", "/tractor/{id}", "tractor", "StoredEncounter")
TRACTOR_SHIP = Kind(TRACTOR_SHIP_KIND, "Tractor ship", "/tractor/saved/{id}", "tractor_hangar")
TRACTOR_CREW = Kind(TRACTOR_CREW_KIND, "Tractor crew", "/tractor/saved/{id}", "tractor_hangar")
DESIGN = Kind(yard.DESIGN, "Design", "/shipyard/design/{id}", "yard.yard")
FLEET = Kind(yard.FLEET, "Fleet", "/shipyard/fleet/{id}", "yard.yard")
# The body is the editor's `draft`, and the `scenario` that it comes to, or null until it can be played.
SCENARIO = Kind(yard.SCENARIO, "Scenario", "/scenarios/{id}", "scenarios.editing")
# The body is what was `asked` and its `outcome`, and the one part is the report.
LAB_RUN = Kind("lab", "Lab run", "/lab/{id}", "lab")
KINDS = {
    kind.name: kind
    for kind in (DESIGN, FLEET, SCENARIO, BATTLE, COMPANION, CAMPAIGN, TRACTOR, TRACTOR_SHIP, TRACTOR_CREW, LAB_RUN)
}
