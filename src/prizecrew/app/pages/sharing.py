"""Making a share link, and opening one. Whoever opens one is shown what it holds before any of it is kept."""

from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, Field

from prizecrew.api.pages import lab, sharing
from prizecrew.api.pages.backups import Imported, Item
from prizecrew.api.pages.sharing import Parcel
from prizecrew.api.pages.stored import Json
from prizecrew.api.pages.yard.boxes import Ref, Rules
from prizecrew.app import transfer
from prizecrew.app.carriers import carriers, with_refs_here
from prizecrew.app.kinds import KINDS, LAB_RUN
from prizecrew.app.routing import Router
from prizecrew.app.shell import Visit, qr_code
from prizecrew.errors import IllegalError, MalformedError

# A denser code than this cannot be read from another phone's screen.
MOST_LETTERS_IN_QR = 1800

router = Router()


class Offer(BaseModel):
    """One of: the id of something `saved`, `rules`, or what is `asked` of the lab. The link leads to `home`."""

    home: Annotated[str, Field(max_length=2000)]
    saved: Ref = ""
    rules: Rules | None = None
    asked: lab.Asked | None = None


class Link(BaseModel):
    link: str


def _item(visit: Visit, id: str) -> Item:
    entry = visit.store.entry(id)
    if entry.kind not in sharing.KINDS:
        raise IllegalError("a game is too large for a link; export it as a file")
    return Item(entry.kind, id=id, file=carriers(visit.store)[entry.kind].checked_export(entry))


def _parcel(visit: Visit, offer: Offer) -> Parcel:
    asked = offer.asked
    if offer.saved and visit.store.entry(offer.saved).kind == LAB_RUN.name:
        asked = lab.as_run(visit.store, LAB_RUN.get(visit.store, offer.saved))
    if asked:
        parcel, ids = sharing.question(visit.store, asked)
        parcel.items = [*(_item(visit, id) for id in ids), *parcel.items]
        return parcel
    parcel = Parcel(items=[_item(visit, offer.saved)]) if offer.saved else Parcel(rules=offer.rules)
    if not (parcel.items or parcel.rules_in_words()):
        raise IllegalError("these are the usual rules, so there is nothing to share")
    return parcel


@router.post("/api/share")
def share(visit: Visit, offer: Offer) -> Json:
    link = offer.home + _parcel(visit, offer).fragment()
    return {"link": link, "qr": qr_code(link) if len(link) <= MOST_LETTERS_IN_QR else None}


@router.post("/api/share/reading")
def reading(visit: Visit, given: Link) -> Json:
    parcel, kinds = sharing.opened(given.link), carriers(visit.store)
    contents = [(item.kind, transfer.content_of(kinds, item)) for item in parcel.items]
    rules = parcel.asked.rules if parcel.asked else parcel.rules
    return {
        "items": [{"kind": KINDS[kind].label, "title": it.title, "summary": it.summary} for kind, it in contents],
        "question": parcel.asked and parcel.asked.run,
        "rules": rules,
        "rules_in_words": parcel.rules_in_words(),
    }


@router.post("/api/share/keep")
def keep(visit: Visit, given: Link) -> Json:
    """What is here already does not come in again."""
    parcel, kinds, report = sharing.opened(given.link), carriers(visit.store), Imported()
    if not (parcel.items or parcel.asked):
        raise MalformedError("rules are not kept; use them in a game or in the lab")
    # Its sender's clock decides nothing here.
    items = [replace(item, begun=None, changed=None) for item in parcel.items]

    def take_all() -> None:
        for item in items:
            transfer.take_item(kinds, report, item)

    visit.store.together(take_all)
    if parcel.asked:
        return {"asked": with_refs_here(kinds.values(), parcel.asked.model_dump())}
    return KINDS[items[0].kind].link(kinds[items[0].kind].arrived[items[0].id])
