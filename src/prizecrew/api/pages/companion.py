"""A stored companion game."""

from typing import Self

from pydantic import BaseModel

from prizecrew.api.companion import Companion
from prizecrew.api.pages.stored import Json, Shelf, StoredGame
from prizecrew.api.pages.yard.boxes import Box, Rules, both_sides
from prizecrew.fullthrust.companion import actions
from prizecrew.views.pages import aiming
from prizecrew.views.pages import companion as views
from prizecrew.views.pages.choices import option_rows
from prizecrew.views.rulebook import ruling


class Setup(BaseModel):
    fleets: tuple[Box, Box]
    rules: Rules = Rules()


class StoredCompanion(StoredGame[Companion]):
    GAME = Companion

    @classmethod
    def start(cls, shelf: Shelf, setup: Setup) -> Self:
        rules = setup.rules.read()
        first, second = both_sides(shelf, setup.fleets, rules)
        return cls(Companion((first.fleet, second.fleet), rules))

    def view(self, seat: str | None = None) -> Json:
        shown = views.game_view(self.game)
        if shown["last"] and (index := shown["last"]["ship"]) is not None:
            shown["last"]["sheet"] = views.sheet_of(self.game, self.game.ship(index))
        return shown | {"from_campaign": any(ship.tag for fleet in self.game.fleets for ship in fleet.ships)}

    def ship(self, index: int) -> Json:
        return views.ship_view(self.game, self.game.ship(index))

    def log(self) -> list[Json]:
        return views.log_view(self.game)

    def options(self) -> list[Json]:
        return option_rows(self.game.options)

    def rule(self, cited: str) -> Json:
        return ruling(cited, self.game.options)

    def aim(self, form: aiming.Form) -> Json:
        return aiming.aim_view(self.game, form)

    def boarding(self, form: actions.Board) -> Json:
        boarders = [self.game.ship(who) for who in set(form.boarders)]
        return views.boarding_view(self.game.battle, boarders, self.game.ship(form.target))
