"""What every page is made with: its place in the app, the kinds of thing that it saves, and the templates."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import segno
from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse, Response
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic import BaseModel, Field

from prizecrew.errors import InputError
from prizecrew.web.store import Content, Document, Entry, StaleError, Store

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True, undefined=StrictUndefined
)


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


@dataclass(frozen=True, kw_only=True)
class Page:
    """It is at /name. `icon` is an SVG path in a square of 24."""

    name: str
    label: str
    blurb: str
    icon: str
    router: APIRouter
    kinds: tuple[Kind, ...] = ()


class Action(BaseModel):
    """A change, with the revision that its page was showing."""

    revision: int = Field(ge=0, lt=2**62)


async def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


Stored = Annotated[Store, Depends(_store)]


def render(request: Request, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    """A guest, who has one seat's link, is shown no way to the other pages."""
    section = request.url.path.split("/")[1]
    shell = {"pages": request.app.state.pages, "section": section, "guest": section == "seat"}
    return HTMLResponse(_templates.get_template(template).render(shell | values), status)


def download(content: str | bytes, name: str, suffix: str, media_type: str) -> Response:
    file = (re.sub(r"\W+", "-", name).strip("-")[:80] or "prizecrew") + suffix
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file)}"}
    return Response(content, media_type=media_type, headers=headers)


def qr_code(link: str) -> str:
    """For the `src` of an image."""
    return segno.make(link).svg_data_uri(scale=4, light="white")
