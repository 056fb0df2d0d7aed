"""What every page is made with: the visit that it answers, and the templates."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from prizecrew.app.kinds import Kind
from prizecrew.app.messages import Request, Response, content
from prizecrew.app.pages import PAGES
from prizecrew.app.store import Store

if TYPE_CHECKING:
    from prizecrew.app.app import App

# What a page may load: nothing from any other host.
POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline';"
    " base-uri 'none'; form-action 'self'; object-src 'none'"
)
_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True, undefined=StrictUndefined
)


@dataclass(frozen=True)
class Lan:
    """How other devices reach the server, and the key that each must show."""

    origin: str
    key: str

    @property
    def link(self) -> str:
        return f"{self.origin}/?key={self.key}"


@dataclass
class Visit:
    """One request. `id` is of the saved thing that its address names, and `seat` is a friend's token in it."""

    app: "App"
    request: Request
    store: Store
    id: str = ""
    seat: str | None = None

    def render(self, template: str, status: int = 200, **values: Any) -> Response:
        """A guest, who has one seat's link, is shown no way to the other pages."""
        section = self.request.path.lstrip("/").partition("/")[0]
        shell = {"pages": PAGES, "store": self.store, "section": section, "guest": section == "seat"}
        # On a device, every page is written into site/web/frame.html, wherever its host has put that.
        shell |= {"on_device": self.app.on_device, "static": "../../app/static" if self.app.on_device else "/static"}
        return content(_templates.get_template(template).render(shell | values), "text/html", status)


def start_page(kind: Kind, **values: Any) -> Callable[[Visit], Response]:
    """The form for a new one, above those that are saved."""
    return lambda visit: visit.render(f"{kind.name}.html", saved=visit.store.entries(kind.name), kind=kind, **values)


def tool_page(kind: Kind, **values: Any) -> Callable[[Visit], Response]:
    """The page of one that is saved, which its `script` fills."""
    return lambda visit: visit.render("tool.html", title=visit.store.entry(visit.id, kind.name).title, **values)


def qr_code(link: str) -> str:
    """For the `src` of an image."""
    import segno

    # Trying all eight masks would take a phone seconds, and a link's letters are as good as random.
    return segno.make(link, error="L", mask=2).svg_data_uri(scale=4, light="white")
