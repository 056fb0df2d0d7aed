"""A stored campaign, and the battles that go out from it and come back."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field

from prizecrew.api import battles, campaigns
from prizecrew.api.campaigns import Campaign
from prizecrew.api.companion import Companion
from prizecrew.api.games import Game
from prizecrew.api.pages.battle import StoredBattle, check_size
from prizecrew.api.pages.companion import StoredCompanion
from prizecrew.api.pages.stored import Action, Content, Json, Shelf, StoredGame
from prizecrew.api.pages.yard import house, rosters
from prizecrew.api.pages.yard.boxes import Box, Ref, Rules
from prizecrew.api.pages.yard.yard import DESIGN, YARD, Yard
from prizecrew.campaign import rim
from prizecrew.campaign.economy import shipped
from prizecrew.campaign.week import campaign_of
from prizecrew.errors import InputError, MalformedError
from prizecrew.fullthrust.designs.design import MAX_FLEET, MAX_NAME, Design
from prizecrew.fullthrust.designs.record import to_record
from prizecrew.views.campaign import HOUSE_RULE
from prizecrew.views.pages import campaign as views

Fought = Game | Companion
_Ships = Annotated[list[int], Field(min_length=1, max_length=MAX_FLEET)]


class Setup(BaseModel):
    club: bool = False
    name: Annotated[str, Field(max_length=MAX_NAME)] = ""
    fleet: Box = Box()
    difficulty: str = "normal"
    economy: str = ""
    rules: Rules = Rules()
    seed: Annotated[int, Field(ge=0, lt=2**128)] | None = None


class Joining(Action):
    ships: Box
    fleet: Annotated[str, Field(max_length=MAX_NAME)] = ""


class Sortie(Action):
    """On the Rim, the enemy is in sight, and only `where` is wanted."""

    where: Literal["map", "table", "captains"]
    sides: tuple[_Ships, _Ships] | None = None
    scenario: Ref = "meeting"


def choices() -> Json:
    economy = shipped("economy")
    return {"usual": economy["fleet"], "squadron": campaigns.SQUADRON, "weeks": economy["weeks"], "note": HOUSE_RULE}


class StoredCampaign(StoredGame[Campaign]):
    GAME = Campaign

    @classmethod
    def start(cls, shelf: Shelf, setup: Setup) -> Self:
        rules = setup.rules.read()
        economy = campaigns.economy_from_text(setup.economy, rules)
        if setup.club:
            return cls(campaigns.new_ledger(seed=setup.seed, economy=economy, options=rules))
        fleet = None if setup.fleet.empty else setup.fleet.to_play(Yard(shelf), rules).fleet
        fleet = campaigns.squadron(fleet, economy, rules)
        fleet = replace(fleet, name=setup.name.strip() or fleet.name)
        return cls(
            campaigns.new_campaign(fleet, seed=setup.seed, difficulty=setup.difficulty, economy=economy, options=rules)
        )

    def view(self, seat: str | None = None) -> Json:
        return views.game_view(self.game)

    def log(self, accounts: bool = False) -> list[Json]:
        return views.log_view(self.game, accounts=accounts)

    def ship(self, shelf: Shelf, id: int) -> Json:
        hull, yard, drawn_up = self.game.ship(id).design, Yard(shelf), list[tuple[str, Design]]()
        for entry in shelf.entries(DESIGN):
            # One that is damaged, or under other rules, must not stand in the way of the others.
            with suppress(InputError):
                if (design := yard.design(entry.id)).mass == hull.mass:
                    self.game.setting.of(design := house.under(design, ""))
                    drawn_up.append((YARD + entry.id, design))
        return views.ship_view(self.game, id, drawn_up)

    def drawing_of(self, shelf: Shelf, id: int) -> Content:
        """A copy of her design for the shipyard, to draw up a refit on."""
        return Yard(shelf).copy_of(self.game.ship(id).design)

    def order(self, shelf: Shelf, order: Json) -> None:
        """A refit's `design` may be the ref of one in the shipyard."""
        if order.get("do") == "refit" and isinstance(ref := order.get("design"), str):
            design = replace(Yard(shelf).ships(ref).designs[0], id="")
            order = order | {"design": to_record(design, self.game.setting.options.kinds)}
        self.game.answer(order)

    def join(self, shelf: Shelf, given: Joining) -> None:
        self.game.add(given.ships.to_play(Yard(shelf), self.game.setting.options).fleet, given.fleet.strip())

    def send_out(self, shelf: Shelf, given: Sortie) -> StoredBattle | StoredCompanion | None:
        """A battle to fight by hand. One that is left to the captains is written back at once."""
        game, options = self.game, self.game.setting.options
        if game.setting.difficulty:
            if given.where == "captains":
                raise MalformedError("on the Rim, give the captains an aim")
            fought: Fought = game.battle() if given.where == "map" else game.companion()
        elif not given.sides or set(given.sides[0]) & set(given.sides[1]):
            raise MalformedError("a battle needs ships on both sides, and none can be on both")
        else:
            first, second = (game.roster(ships=ids) for ids in given.sides)
            scenario = Yard(shelf).scenario(given.scenario)
            if given.where == "captains":
                game.report(battles.battle(first, second, seed=game.battle_seed, scenario=scenario, options=options))
                return None
            engaged = battles.engagement(first, second, scenario=scenario, options=options)
            fought = Game(engaged, [None, None]) if given.where == "map" else Companion((first, second), options)
        if isinstance(fought, Companion):
            return StoredCompanion(fought)
        check_size(fought.engagement)
        return StoredBattle(fought)

    @property
    def mark(self) -> str:
        """Every stored game that began from its rosters has this in its head."""
        return f"{self.game.setting.id}/"

    def may_await(self, head: Any) -> bool:
        """Whether a stored game's ships have fought no other since. Most can be passed over without being opened."""
        ours = {tag for tag in rosters.tags_in(head) if campaign_of(tag) == self.game.setting.id}
        return bool(ours) and ours <= set(map(self.game.now.tag, self.game.ships))

    def awaited(self, fought: Fought) -> Json | None:
        """How a game that has yet to be written back stands. On the Rim, only the battle in sight is awaited."""
        try:
            result, fault = self.game.result_of(fought), ""
        except InputError as error:
            result, fault = None, str(error)
        if self.game.setting.difficulty and not (result and rim.is_waiting(self.game.now, result)):
            return None
        agreed = isinstance(fought, Companion) and not (fought.over or fought.pending)
        sides = [side.name for side in fought.battle.sides] if agreed else None
        return {"over": fought.over, "sides": sides, "fault": fault}
