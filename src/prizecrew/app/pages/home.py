"""The home page, and the state of the store."""

from prizecrew.api.pages.stored import Json
from prizecrew.app.kinds import KINDS
from prizecrew.app.messages import Response
from prizecrew.app.routing import Router
from prizecrew.app.shell import Visit, qr_code

router = Router()


@router.get("/")
def home(visit: Visit, unread: bool = False) -> Response:
    """One that leaves the store `unread` can be shown before there is an app to ask. It then asks for the rest."""
    saved, lan = [(entry, KINDS[entry.kind]) for entry in visit.store.entries() if entry.kind in KINDS], visit.app.lan
    return visit.render("home.html", saved=saved, unread=unread, qr=lan and qr_code(lan.link))


@router.get("/api/store")
def trouble(visit: Visit) -> Json:
    return {"trouble": visit.store.trouble()}


@router.post("/api/store/dismiss")
def dismiss(visit: Visit) -> Json:
    visit.store.dismiss_damage_note()
    return {}
