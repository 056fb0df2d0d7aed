"""The home page, and what can be done with anything saved: export, import and delete."""

import json
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from prizecrew.errors import MalformedError
from prizecrew.formats.saved import parse_saved
from prizecrew.web.guards import IMPORT_PATH
from prizecrew.web.shell import Action, Kind, Stored, download, qr_code, render
from prizecrew.web.store import Store

router = APIRouter()


def _kinds(request: Request) -> dict[str, Kind]:
    return {kind.name: kind for page in request.app.state.pages for kind in page.kinds}


@router.get("/")
def home(request: Request, store: Stored) -> Response:
    kinds, lan = _kinds(request), request.app.state.lan
    saved = [(entry, kinds[entry.kind]) for entry in store.entries() if entry.kind in kinds]
    return render(request, "home.html", saved=saved, qr=lan and qr_code(lan.link))


@router.get("/api/saved/{id}/export")
def export(request: Request, store: Stored, id: str) -> Response:
    kind = _kinds(request)[store.entry(id).kind]
    document = kind.get(store, id)
    return download(json.dumps(kind.to_file(document)) + "\n", document.title, ".json", "application/json")


@router.post("/api/saved/{id}/delete")
def delete(request: Request, store: Stored, id: str, action: Action) -> dict[str, Any]:
    store.delete(_kinds(request)[store.entry(id).kind].get(store, id, action.revision).id)
    return {}


@router.post(IMPORT_PATH)
async def upload(request: Request, store: Stored) -> dict[str, str]:
    """The body is the file itself."""
    return await run_in_threadpool(_import, store, _kinds(request), await request.body())


def _import(store: Store, kinds: dict[str, Kind], file: bytes) -> dict[str, str]:
    data = parse_saved(file.decode("utf-8-sig", errors="replace"), "that file")
    for kind in kinds.values():
        if kind.from_file and isinstance(data, dict) and data.get("format") == kind.format:
            return kind.create(store, kind.from_file(data))
    raise MalformedError("that file is not a game exported from Prize Crew; ships and fleets open in the Shipyard")
