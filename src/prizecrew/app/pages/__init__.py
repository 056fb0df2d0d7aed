"""A module for each page. Its `router` has the page's addresses, and it is imported when one is first asked for."""

from dataclasses import dataclass
from importlib import import_module

from prizecrew.app.routing import Route


@dataclass(frozen=True, kw_only=True)
class Page:
    """It is at /name, and its calls are under /api/name. `icon` is an SVG path in a square of 24."""

    name: str
    label: str
    blurb: str
    icon: str


# In the order of the navigation.
PAGES = (
    Page(
        name="battle",
        label="Battle",
        blurb="A whole game on the map, against a captain or a friend.",
        icon="M12 2l7 19-7-4-7 4zM12 2v15",
    ),
    Page(
        name="companion",
        label="Companion",
        blurb="For a game with real miniatures. Tap in the dice, and it keeps every ship's sheet.",
        icon="M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
    ),
    Page(
        name="campaign",
        label="Campaign",
        blurb="Ships keep their scars, and prizes join the fleet. Hold The Rim alone, or keep a club's ledger.",
        icon="M6 21V3M6 4h13l-3 4.5 3 4.5H6",
    ),
    Page(
        name="tractor",
        label="Tractor",
        blurb="Run a tractor-beam encounter: group the cannons, see the odds, and drain her Power.",
        icon="M3 12l17-7M3 12l17 7M9 9.5a7 7 0 0 1 0 5M14 7.5a12 12 0 0 1 0 9M20 10l2 2-2 2-2-2z",
    ),
    Page(
        name="shipyard",
        label="Shipyard",
        blurb="Browse the catalogue, build your own ships and fleets, and print their sheets.",
        icon="M12 2l5 8v8l-2 2H9l-2-2v-8zM7 12l-4 4v4l4-2M17 12l4 4v4l-4-2M12 9v4",
    ),
    Page(
        name="scenarios",
        label="Scenarios",
        blurb="Lay out groups, terrain and objectives on a map, and print the briefing.",
        icon="M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
    ),
    Page(
        name="lab",
        label="Lab",
        blurb="Is it fair? What should it cost? Thousands of battles between bots, with error bars.",
        icon="M9 3h6M10 3v6l-5 9a2 2 0 0 0 2 3h10a2 2 0 0 0 2-3l-5-9V3M7.5 15h9",
    ),
)
# By an address's first word. Any other is the home page's.
_MODULES = {page.name: page.name for page in PAGES} | {"seat": "battle", "share": "sharing", "import": "saved"}
_MODULES |= {"saved": "saved", "everything": "saved"}


def _routes_in(module: str) -> list[Route]:
    routes: list[Route] = import_module(f"{__name__}.{module}").router.routes
    return routes


def routes_near(path: str) -> list[Route]:
    return _routes_in(_MODULES.get(path.removeprefix("/api").strip("/").partition("/")[0], "home"))


def every_route() -> list[Route]:
    return [route for module in dict.fromkeys(("home", *_MODULES.values())) for route in _routes_in(module)]
