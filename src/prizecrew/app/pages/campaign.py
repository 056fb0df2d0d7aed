"""The Campaign page: The Rim, or a club's ledger."""

from contextlib import suppress
from typing import Any, Literal

from prizecrew.api.campaigns import economy_text
from prizecrew.api.pages import campaign
from prizecrew.api.pages.campaign import Fought, StoredCampaign
from prizecrew.api.pages.companion import StoredCompanion
from prizecrew.api.pages.stored import Action, Json, MissingError
from prizecrew.api.pages.yard import rosters
from prizecrew.app.database import DamagedError
from prizecrew.app.kinds import BATTLE, CAMPAIGN, COMPANION, DESIGN, KINDS
from prizecrew.app.live import Live
from prizecrew.app.messages import Response, download, redirect
from prizecrew.app.routing import Router
from prizecrew.app.shell import Visit, tool_page
from prizecrew.errors import InputError

router = Router()
live = Live(CAMPAIGN, StoredCampaign)
router.add("GET", "/campaign/{id}", tool_page(CAMPAIGN, script="campaign/game", look="console"))
router.add("GET", "/api/campaign/{id}", live.show)
router.add("GET", "/api/campaign/{id}/log", live.reading(StoredCampaign.log))


@router.get("/campaign")
def form(visit: Visit) -> Response:
    saved = visit.store.entries(CAMPAIGN.name)
    return visit.render("campaign.html", saved=saved, kind=CAMPAIGN, economy=economy_text(), **campaign.choices())


@router.post("/api/campaign", creates=True)
def start(visit: Visit, setup: campaign.Setup) -> Json:
    return live.create(visit, StoredCampaign.start(visit.store, setup))


@router.get("/campaign/behind/{game}")
def behind(visit: Visit, game: str) -> Response:
    """The way back from a battle."""
    return redirect(CAMPAIGN.url.format(id=rosters.campaign_behind(visit.store, visit.store.get(game).body)))


@router.get("/api/campaign/{id}/ship/{ship}")
def ship_view(visit: Visit, ship: int) -> Json:
    with live.opened(visit) as stored:
        return stored.ship(visit.store, ship)


@router.post("/api/campaign/{id}/ship/{ship}/drawing", creates=True)
def draw_up(visit: Visit, ship: int) -> Json:
    with live.opened(visit) as stored:
        return DESIGN.create(visit.store, stored.drawing_of(visit.store, ship))


@router.get("/api/campaign/{id}/sheets")
def sheets(visit: Visit, fleet: str = "") -> Response:
    pdf = live.copy(visit).game.sheets(fleet).pdf()
    return download(pdf, fleet or visit.store.entry(visit.id).title, ".pdf", "application/pdf")


@router.get("/api/campaign/{id}/story")
def story(visit: Visit, accounts: bool = False) -> Response:
    with live.opened(visit) as stored:
        text = stored.game.text(accounts=accounts)
    return download(text + "\n", visit.store.entry(visit.id).title, ".txt", "text/plain")


def _fought(visit: Visit, id: str) -> Fought:
    kind = KINDS.get(visit.store.entry(id).kind)
    if not (kind and kind.game and kind in (BATTLE, COMPANION)):
        raise MissingError("no battle or companion game is saved at that address")
    fought: Fought = kind.game.reopened(kind.get(visit.store, id)).game
    return fought


@router.get("/api/campaign/{id}/battles")
def awaited(visit: Visit) -> list[Json]:
    """A campaign keeps no list of its battles. They are known by their ships, wherever they were begun."""
    found = []
    with live.opened(visit) as stored:
        for kind in (BATTLE, COMPANION):
            for entry, head in visit.store.heads(kind.name, stored.mark):
                with suppress(InputError, DamagedError):
                    if stored.may_await(head) and (how := stored.awaited(_fought(visit, entry.id))):
                        found.append(kind.link(entry.id) | how | {"title": entry.title, "status": entry.summary})
    return found


@router.post("/api/campaign/{id}/battle")
def send_out(visit: Visit, given: campaign.Sortie) -> Json | Response:
    """With the `url` of any game that it begins."""

    def begin(stored: StoredCampaign) -> None:
        if game := stored.send_out(visit.store, given):
            (COMPANION if isinstance(game, StoredCompanion) else BATTLE).create(visit.store, game.content())

    with visit.app.lock(f"game {visit.id}"):
        visit.store.together(lambda: live.change(visit, given.revision, begin))
        shown = live.show(visit)
    made = [KINDS[visit.store.entry(id).kind].link(id) for id in visit.store.done() if id != visit.id]
    return shown | made[0] if made and isinstance(shown, dict) else shown


@router.post("/api/campaign/{id}/join")
def join(visit: Visit, given: campaign.Joining) -> Json | Response:
    return live.play(visit, given.revision, lambda stored: stored.join(visit.store, given))


class Report(Action):
    game: str
    winner: str | None = None


@router.post("/api/campaign/{id}/report")
def report(visit: Visit, given: Report) -> Json | Response:
    return live.play(visit, given.revision, lambda it: it.game.report(_fought(visit, given.game), given.winner))


class Change(Action):
    order: dict[str, Any] | None = None


@router.post("/api/campaign/{id}/{change}")
def make(visit: Visit, change: Literal["order", "auto", "undo"], given: Change) -> Json | Response:
    def act(stored: StoredCampaign) -> None:
        if change == "order":
            stored.order(visit.store, given.order or {})
        elif change == "auto":
            stored.game.auto(1)
        else:
            stored.game.undo()

    return live.play(visit, given.revision, act)
