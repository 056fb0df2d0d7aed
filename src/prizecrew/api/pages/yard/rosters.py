"""A stored campaign's fleets, as things that a fleet box can pick, and the games that began from them."""

from contextlib import suppress
from typing import Any

from prizecrew.api.pages.stored import Json, MissingError, Shelf
from prizecrew.campaign.week import campaign_of
from prizecrew.formats.house_rules import options_from_record
from prizecrew.fullthrust.designs.design import Fleet
from prizecrew.fullthrust.designs.fleet_record import fleet_from_record

CAMPAIGN = "campaign"
# A ref is this, the campaign's id in the store, a dash, and the fleet's place among those that have ships.
ROSTER = "roster-"


def listed(store: Shelf) -> list[Json]:
    found = []
    for entry, head in store.heads(CAMPAIGN):
        with suppress(LookupError, TypeError):
            names = [f"{each['name']}, {entry.name or f'campaign {entry.number}'}" for each in head["fleets"]]
            found += [{"ref": f"{ROSTER}{entry.id}-{place}", "name": name} for place, name in enumerate(names)]
    return found


def roster(store: Shelf, ref: str) -> Fleet:
    id, _, place = ref.removeprefix(ROSTER).partition("-")
    head = store.get(id, CAMPAIGN).body
    if not (found := [each for at, each in enumerate(head["fleets"]) if str(at) == place]):
        raise MissingError("that campaign no longer has such a fleet")
    return fleet_from_record(found[0], "a roster", options_from_record(head["rules"], "its rules").kinds)


def tags_in(head: Any) -> set[str]:
    """Of the ships that a stored battle or companion game began with. A damaged one has none."""
    with suppress(LookupError, TypeError):
        return {str(ship["tag"]) for fleet in head["fleets"] for ship in fleet["ships"] if "tag" in ship}
    return set()


def campaign_behind(store: Shelf, head: Any) -> str:
    """Its id in the store. Of two copies, it is the one that was last played."""
    ids = set(map(campaign_of, tags_in(head)))
    for entry, each in store.heads(CAMPAIGN):
        if isinstance(each, dict) and str(each.get("id")) in ids:
            return entry.id
    raise MissingError(
        "the campaign that these ships belong to is not saved here; export this game, and import it there"
    )
