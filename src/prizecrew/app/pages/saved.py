"""What can be done with anything saved: name, export, import and delete."""

import json
from dataclasses import asdict
from datetime import date
from io import BytesIO

from pydantic import BaseModel

from prizecrew.api.pages import backups
from prizecrew.api.pages.stored import Action, Content, Document, Entry, Json, MissingError
from prizecrew.api.pages.yard.yard import Yard
from prizecrew.app import transfer
from prizecrew.app.carriers import carriers
from prizecrew.app.kinds import DESIGN, FLEET, KINDS
from prizecrew.app.limits import IMPORT_PATH
from prizecrew.app.messages import Response, download
from prizecrew.app.routing import Router
from prizecrew.app.shell import Visit
from prizecrew.app.store import DELETED
from prizecrew.errors import IllegalError

router = Router()


def _saved(visit: Visit) -> tuple[Entry, transfer.Carrier]:
    entry = visit.store.entry(visit.id)
    if entry.kind not in KINDS:
        raise MissingError("this release of Prize Crew does not know what is saved at this address")
    return entry, carriers(visit.store)[entry.kind]


def _followers(visit: Visit) -> list[tuple[Document, Content]]:
    entry, carrier = _saved(visit)
    try:
        return Yard(visit.store).followers(entry.id) if carrier.kind == DESIGN else []
    except Exception:
        # What follows a damaged design is left with its own last copy of it.
        if carrier.is_damaged(entry):
            return []
        raise


class Name(BaseModel):
    name: str


@router.get("/api/saved/{id}/name")
def name(visit: Visit) -> Json:
    entry, _ = _saved(visit)
    return {"name": entry.name, "title": entry.title, "usual": entry.usual_title, "longest": transfer.MAX_NAME}


@router.post("/api/saved/{id}/name")
def rename(visit: Visit, given: Name) -> Json:
    _, carrier = _saved(visit)
    if not carrier.kind.nameable:
        raise IllegalError(f"a {carrier.kind.label.lower()} is renamed on its own page")
    if not visit.store.done(visit.id):
        visit.store.rename(visit.id, transfer.checked_name(given.name))
    return name(visit)


@router.get("/api/saved/{id}/export")
def export(visit: Visit) -> Response:
    entry, carrier = _saved(visit)
    return download(json.dumps(carrier.checked_export(entry)) + "\n", entry.title, ".json", "application/json")


@router.get("/api/saved/{id}/dependants")
def dependants(visit: Visit) -> Json:
    return {"dependants": [document.title for document, _ in _followers(visit)]}


@router.post("/api/saved/{id}/delete")
def delete(visit: Visit, action: Action) -> Json:
    if not visit.store.done(DELETED):
        changes = [(fleet, FLEET.version, kept) for fleet, kept in _followers(visit)]
        visit.store.delete(visit.id, action.revision, changes)
    return {}


@router.get("/api/everything")
def export_everything(visit: Visit) -> Response:
    lines = transfer.export_everything(visit.store, carriers(visit.store))
    return download(lines, f"prizecrew {date.today()}", backups.SUFFIX, "application/jsonl")


@router.get("/api/everything/check")
def check_everything(visit: Visit) -> Json:
    return _told(transfer.check_everything(visit.store, carriers(visit.store)))


@router.post(IMPORT_PATH)
def upload(visit: Visit) -> Json:
    """The body is the file itself."""
    body = visit.request.body
    file = BytesIO(body) if isinstance(body, bytes) else body
    return _told(transfer.import_file(carriers(visit.store), file, "that file"))


def _told(report: backups.Exported | backups.Imported) -> Json:
    return asdict(report) | {"lines": report.lines()}
