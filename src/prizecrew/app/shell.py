"""What every page is made with: its place in the app, the kinds of thing that it saves, and the templates."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import segno
from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse, Response
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic import BaseModel, Field

from prizecrew.app.kinds import Kind as Kind
from prizecrew.app.store import Store

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True, undefined=StrictUndefined
)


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
    state = request.app.state
    shell = {"pages": state.pages, "store": state.store, "section": section, "guest": section == "seat"}
    return HTMLResponse(_templates.get_template(template).render(shell | values), status)


def download(content: str | bytes, name: str, suffix: str, media_type: str) -> Response:
    return Response(content, media_type=media_type, headers=attachment(name, suffix))


def attachment(name: str, suffix: str) -> dict[str, str]:
    """The headers that have a browser save an answer as a file."""
    file = (re.sub(r"\W+", "-", name).strip("-")[:80] or "prizecrew") + suffix
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file)}"}


def qr_code(link: str) -> str:
    """For the `src` of an image."""
    return segno.make(link).svg_data_uri(scale=4, light="white")
