"""The Battle page: a whole game on a map, against a captain, at one screen, or with a friend on another device."""

from fastapi import APIRouter

from prizecrew.app.pages.battle import play, seats, setup
from prizecrew.app.pages.battle.sitting import KIND
from prizecrew.app.shell import Page

router = APIRouter()
router.include_router(setup.router)
router.include_router(seats.router)
router.include_router(play.router, prefix="/api/battle/{id}")
router.include_router(play.router, prefix="/seat/{id}/{token}")

PAGE = Page(
    name="battle",
    label="Battle",
    blurb="A whole game on the map, against a captain or a friend.",
    icon="M12 2l7 19-7-4-7 4zM12 2v15",
    router=router,
    kinds=(KIND,),
)
