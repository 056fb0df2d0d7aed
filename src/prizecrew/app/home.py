"""The home page, and what can be done with anything saved: name, export, import and delete."""

import asyncio
import io
import json
from dataclasses import asdict
from datetime import date
from typing import IO, Annotated, Any

from anyio import from_thread
from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

from prizecrew.app import transfer
from prizecrew.app.carriers import carriers
from prizecrew.app.guards import IMPORT_PATH
from prizecrew.app.shell import Action, Stored, attachment, download, qr_code, render
from prizecrew.app.store import Content, Document, MissingError, Store
from prizecrew.errors import IllegalError, InputError
from prizecrew.formats import everything

# An upload that stalls for this long is given up, so that the next can begin.
STALLED_SECONDS = 30

router = APIRouter()


class _Saved:
    def __init__(self, store: Stored, id: str) -> None:
        self.store = store
        self.entry = store.entry(id)
        self.carriers = carriers(store)
        if self.entry.kind not in self.carriers:
            raise MissingError("this release of Prize Crew does not know what is saved at this address")
        self.carrier = self.carriers[self.entry.kind]

    def dependants(self) -> list[tuple[Document, Content]]:
        try:
            return self.carrier.kind.dependants(self.store, self.entry.id)
        except Exception:
            # What follows a damaged design is left with its own last copy of it.
            if self.carrier.is_damaged(self.entry):
                return []
            raise


Saved = Annotated[_Saved, Depends()]


@router.get("/")
def home(request: Request, store: Stored) -> Response:
    kinds, lan = carriers(store), request.app.state.lan
    saved = [(entry, kinds[entry.kind]) for entry in store.entries() if entry.kind in kinds]
    return render(request, "home.html", saved=saved, qr=lan and qr_code(lan.link))


@router.get("/api/store")
def trouble(store: Stored) -> dict[str, str]:
    return {"trouble": store.trouble()}


@router.post("/api/store/dismiss")
def dismiss(store: Stored) -> dict[str, str]:
    store.dismiss_damage_note()
    return {}


class Name(BaseModel):
    name: str


@router.get("/api/saved/{id}/name")
def name(saved: Saved) -> dict[str, Any]:
    entry = saved.store.entry(saved.entry.id)
    return {"name": entry.name, "title": entry.title, "usual": entry.usual_title, "longest": transfer.MAX_NAME}


@router.post("/api/saved/{id}/name")
def rename(saved: Saved, given: Name) -> dict[str, Any]:
    if not saved.carrier.nameable:
        raise IllegalError(f"a {saved.carrier.kind.label.lower()} is renamed on its own page")
    saved.store.rename(saved.entry.id, transfer.checked_name(given.name))
    return name(saved)


@router.get("/api/saved/{id}/export")
def export(saved: Saved) -> Response:
    file = saved.carrier.checked_export(saved.entry)
    return download(json.dumps(file) + "\n", saved.entry.title, ".json", "application/json")


@router.get("/api/saved/{id}/dependants")
def dependants(saved: Saved) -> dict[str, list[str]]:
    return {"dependants": [document.title for document, _ in saved.dependants()]}


@router.post("/api/saved/{id}/delete")
def delete(saved: Saved, action: Action) -> dict[str, Any]:
    changes = [(other, saved.carriers[other.kind].kind.version, content) for other, content in saved.dependants()]
    saved.store.delete(saved.entry.id, action.revision, changes)
    return {}


@router.get("/api/everything")
def export_everything(store: Stored) -> Response:
    headers = attachment(f"prizecrew {date.today()}", everything.SUFFIX)
    lines = transfer.export_everything(store, carriers(store))
    return StreamingResponse(lines, media_type="application/jsonl", headers=headers)


@router.get("/api/everything/check")
def check_everything(store: Stored) -> dict[str, Any]:
    return _told(transfer.check_everything(store, carriers(store)))


@router.post(IMPORT_PATH)
async def upload(request: Request, store: Stored) -> dict[str, Any]:
    """The body is the file itself. One is read at a time, so that each sees what the last brought."""
    async with request.app.state.importing:
        return _told(await run_in_threadpool(_import, store, io.BufferedReader(_Upload(request))))


def _import(store: Store, file: IO[bytes]) -> transfer.Imported:
    try:
        return transfer.import_file(carriers(store), file, "that file")
    except InputError as error:
        # Its traceback would keep all that was parsed in memory, long after the answer.
        refusal = type(error)(str(error))
    raise refusal


def _told(report: transfer.Exported | transfer.Imported) -> dict[str, Any]:
    return asdict(report) | {"lines": report.lines()}


class _Upload(io.RawIOBase):
    """A request's body as a file for a worker thread to read, so that it is never all in memory or on disk."""

    def __init__(self, request: Request) -> None:
        self._chunks = request.stream()
        self._unread = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._unread = self._unread or memoryview(from_thread.run(self._next_chunk))
        size = min(len(buffer), len(self._unread))
        buffer[:size], self._unread = self._unread[:size], self._unread[size:]
        return size

    async def _next_chunk(self) -> bytes:
        try:
            return await asyncio.wait_for(anext(self._chunks, b""), STALLED_SECONDS)
        except TimeoutError:
            raise ClientDisconnect from None
