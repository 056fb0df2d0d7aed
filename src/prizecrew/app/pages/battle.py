"""The Battle page: a whole game on a map, against a captain, at one screen, or with a friend on another device."""

import json
from typing import Any, Literal

from prizecrew.api.pages import battle_setup, lesson
from prizecrew.api.pages.battle import NO_SEAT, StoredBattle, same_secret
from prizecrew.api.pages.stored import Action, Json, MissingError
from prizecrew.app.database import Lock
from prizecrew.app.kinds import BATTLE
from prizecrew.app.live import Live
from prizecrew.app.messages import Response, as_json, download, redirect
from prizecrew.app.routing import Router
from prizecrew.app.shell import Visit, qr_code
from prizecrew.app.transfer import named
from prizecrew.errors import IllegalError

NEEDS_SERVER = (
    "live play with a friend on another device needs a computer that runs “prizecrew serve --lan”."
    " Here you can share one screen, or export a battle and import it there"
)
router = Router()
# The same routes serve the host, and a friend under the seat's own link.
seated = Router("/api/battle/{id}", "/seat/{id}/{seat}")
live = Live(BATTLE, StoredBattle)
seated.add("GET", "/view", live.show)
seated.add("GET", "/turns/{number}", live.reading(StoredBattle.turn))
seated.add("GET", "/ships/{index}", live.reading(StoredBattle.ship))
seated.add("GET", "/rules/{cited}", live.reading(StoredBattle.rule))


class Answer(Action):
    answer: Any = None


class Draft(Answer):
    focus: int | None = None


class Agreement(Action):
    agreed: bool


class Inviting(Action):
    """`side` is the friend's, in a battle that has been at one screen until now."""

    side: Literal[0, 1] = 1


def _require_server(visit: Visit) -> None:
    if visit.app.on_device:
        raise IllegalError(NEEDS_SERVER)


@router.get("/battle")
def form(visit: Visit) -> Response:
    return visit.render("battle_setup.html", **battle_setup.choices(visit.store), lan=visit.app.lan, alone=NEEDS_SERVER)


@router.post("/api/battle/quick", creates=True)
def quick(visit: Visit) -> Json:
    return live.create(visit, battle_setup.quick())


@router.post("/api/battle/lesson", creates=True)
def first_game(visit: Visit) -> Json:
    return live.create(visit, StoredBattle(lesson.begin(0)))


@router.post("/api/battle", creates=True)
def start(visit: Visit, setup: battle_setup.Setup) -> Json:
    if setup.mode == "friend":
        _require_server(visit)
    return live.create(visit, battle_setup.start(visit.store, setup))


@router.get("/battle/{id}")
def table(visit: Visit) -> Response:
    title = visit.store.entry(visit.id, BATTLE.name).title
    return visit.render("battle.html", api=f"/api/battle/{visit.id}", title=title)


@router.get("/api/battle/{id}/invitation")
def invitation(visit: Visit) -> Json:
    _require_server(visit)
    with live.opened(visit) as battle:
        lan, code = visit.app.lan, battle.seating.invitation
    origin = lan.origin if lan else f"http://{visit.request.headers.get('host', '')}"
    link = code and f"{origin}/seat/{visit.id}/{code}"
    return {"link": link, "qr": qr_code(link) if link and lan else None}


@router.post("/api/battle/{id}/invitation")
def invite(visit: Visit, action: Inviting) -> Json:
    _require_server(visit)
    live.change(visit, action.revision, lambda battle: battle.invite(action.side))
    return invitation(visit)


@router.get("/seat/{id}/{code}")
def seat(visit: Visit, code: str) -> Response:
    """Merely opening an invitation does not use it up, since a chat program may do that for its preview."""
    with live.opened(visit) as battle:
        title, mine = visit.store.entry(visit.id).title, visit.request.cookie("seat")
        if battle.invites(code):
            fleet = battle.game.engagement.side_names[1 - battle.seating.host]
            return visit.render("battle_invitation.html", title=title, fleet=fleet)
        if mine != code and same_secret(mine, battle.seating.token):
            return redirect(f"/seat/{visit.id}/{mine}")
        battle.require_seat(code)
    return visit.render("battle.html", api=f"/seat/{visit.id}/{code}", title=title)


@router.post("/seat/{id}/{code}")
def take_seat(visit: Visit, code: str) -> Response:
    with live.opened(visit) as battle:
        live.change(visit, None, lambda battle: battle.take_seat(code, visit.store.key))
        # By the time of a repeat, the seat may have been given to someone else.
        if battle.seating.taken_by != visit.store.key:
            raise MissingError(NO_SEAT)
        mine = battle.seating.token
    # The cookie is so that scanning the same code again finds the seat.
    return as_json({"url": f"/seat/{visit.id}/{mine}"}).with_cookie("seat", mine, f"/seat/{visit.id}")


def _thinking(visit: Visit) -> Lock:
    """An answer waits for a bot that is thinking, rather than make it start again. Take this before the game's."""
    return visit.app.lock(f"thinking {visit.id}")


@seated.post("/think")
def think(visit: Visit, draft: Answer) -> Response:
    """The page asks for this while its player decides. It changes nothing, and tells nothing."""
    with _thinking(visit):
        with live.opened(visit, draft.revision) as battle:
            think_ahead = battle.think(visit.seat, draft.answer)
        think_ahead()
    return Response(status=204)


@seated.post("/answer")
def answer(visit: Visit, action: Answer) -> Json | Response:
    with _thinking(visit):
        return live.play(visit, action.revision, lambda battle: battle.answer(visit.seat, action.answer))


@seated.post("/delegate")
def delegate(visit: Visit, action: Action) -> Json | Response:
    with _thinking(visit):
        return live.play(visit, action.revision, lambda battle: battle.answer(visit.seat, None, delegate=True))


@seated.post("/undo")
def undo(visit: Visit, action: Action) -> Json | Response:
    return live.play(visit, action.revision, lambda battle: battle.undo(visit.seat))


@seated.post("/agree")
def agree(visit: Visit, action: Agreement) -> Json | Response:
    return live.play(visit, action.revision, lambda battle: battle.agree(visit.seat, action.revision, action.agreed))


@seated.post("/rematch")
def rematch(visit: Visit, action: Action) -> Json | Response:
    def begin(battle: StoredBattle) -> None:
        battle.seating.rematch = live.create(visit, battle.rematch())["id"]

    with live.opened(visit, action.revision) as battle:
        if not any(entry.id == battle.seating.rematch for entry in visit.store.entries(BATTLE.name)):
            visit.store.together(lambda: live.change(visit, action.revision, begin))
        return live.show(visit)


@seated.post("/preview")
def preview(visit: Visit, draft: Draft) -> Json:
    with live.opened(visit, draft.revision) as battle:
        return battle.preview(visit.seat, draft.answer, draft.focus)


@seated.post("/hint")
def hint(visit: Visit, action: Action) -> Json:
    with live.opened(visit, action.revision) as battle:
        suggest = battle.hint(visit.seat)
    return {"answer": suggest()}


@seated.get("/chances")
def chances(visit: Visit) -> list[Any]:
    """After each finished turn. Those that there was no time for are null: ask again."""
    with live.opened(visit) as battle:
        play_out = battle.chances(briefly=visit.app.on_device)
    return play_out()


@seated.get("/export")
def export(visit: Visit) -> Response:
    with live.opened(visit) as battle:
        entry = visit.store.entry(visit.id)
        text = json.dumps(named(battle.exported(visit.seat), entry))
    return download(text + "\n", entry.title, ".json", "application/json")


router.routes += seated.routes
