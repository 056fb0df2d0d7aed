"""The sorts of thing that are saved."""

from dataclasses import dataclass
from typing import Any

from prizecrew.api.pages import tractor_hangar as hangar
from prizecrew.api.pages.battle import StoredBattle
from prizecrew.api.pages.campaign import StoredCampaign
from prizecrew.api.pages.companion import StoredCompanion
from prizecrew.api.pages.scenarios import editing
from prizecrew.api.pages.stored import Content, Document, Entry, StaleError, StoredGame
from prizecrew.api.pages.tractor import StoredEncounter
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
    # Of the stored body. Raise it when the body changes shape, and go on reading the old.
    version: int
    game: type[StoredGame[Any]] | None = None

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


BATTLE = Kind("battle", "Battle", "/battle/{id}", StoredBattle.GAME.FORMAT.version, StoredBattle)
COMPANION = Kind("companion", "Companion", "/companion/{id}", StoredCompanion.GAME.FORMAT.version, StoredCompanion)
CAMPAIGN = Kind(rosters.CAMPAIGN, "Campaign", "/campaign/{id}", StoredCampaign.GAME.FORMAT.version, StoredCampaign)
TRACTOR = Kind("tractor", "Tractor", "/tractor/{id}", StoredEncounter.GAME.FORMAT.version, StoredEncounter)
TRACTOR_SHIP = Kind(hangar.SHIP, "Tractor ship", "/tractor/saved/{id}", hangar.VERSION)
TRACTOR_CREW = Kind(hangar.CREW, "Tractor crew", "/tractor/saved/{id}", hangar.VERSION)
DESIGN = Kind(yard.DESIGN, "Design", "/shipyard/design/{id}", yard.VERSION)
FLEET = Kind(yard.FLEET, "Fleet", "/shipyard/fleet/{id}", yard.VERSION)
# The body is the editor's `draft`, and the `scenario` that it comes to, or null until it can be played.
SCENARIO = Kind(yard.SCENARIO, "Scenario", "/scenarios/{id}", editing.VERSION)
# The body is what was `asked` and its `outcome`, and the one part is the report. Version 1 has text in place of each
# box, and a design's name in place of its ref.
LAB_RUN = Kind("lab", "Lab run", "/lab/{id}", 2)
KINDS = {
    kind.name: kind
    for kind in (DESIGN, FLEET, SCENARIO, BATTLE, COMPANION, CAMPAIGN, TRACTOR, TRACTOR_SHIP, TRACTOR_CREW, LAB_RUN)
}
