"""A stored tractor encounter, and the questions that come before one."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field

from prizecrew.api import tractor
from prizecrew.api.pages.stored import Json, StoredGame
from prizecrew.api.tractor import Encounter, Scenario
from prizecrew.dice.typed import MAX_TYPED_DICE
from prizecrew.errors import InputError
from prizecrew.formats.tractor import text_fields
from prizecrew.tractor.hangar import Hangar
from prizecrew.tractor.notation import parse_beams
from prizecrew.views.pages import tractor as views
from prizecrew.views.pages.tractor_setup import choices as choices
from prizecrew.views.rule_text import rule_text

Faces = Annotated[list[int], Field(max_length=MAX_TYPED_DICE)]


class Setup(BaseModel):
    """An encounter's fields, or the `text` of its file."""

    scenario: dict[str, Any] = {}
    text: str | None = None

    def read(self, hangar: Hangar) -> Scenario:
        return Scenario.read(self.scenario if self.text is None else text_fields(self.text, "that file"), "", hangar)


class Asked(Setup):
    """Its odds."""

    rounds: int = 3
    bennies: str = "none"
    jokers: bool = False

    def odds(self, hangar: Hangar) -> Json:
        asked = tractor.scene_odds(self.read(hangar), rounds=self.rounds, bennies=self.bennies, jokers=self.jokers)
        return views.scene_view(asked)


class Wanted(BaseModel):
    """A ship, and the chance in a hundred of catching it."""

    ship: dict[str, Any]
    chance: str | float
    rounds: int = 3
    goal: str = "hold"
    gunner: str = ""
    range: str = "short"
    cannons: int | None = None
    options: dict[str, Any] = {}

    def fits(self, hangar: Hangar) -> Json:
        asked: Json = self.model_dump(exclude={"ship", "chance"}) | {"gunner": self.gunner or None}
        chance = f"{str(self.chance).strip().removesuffix('%')}%"
        return views.fits_view(tractor.prepare(self.ship, chance, hangar=hangar, **asked))


def rule(cited: str) -> Json:
    return rule_text("tractor-rules", cited)


def cards(source: Encounter | list[tractor.ShipLike] | None, paper: str) -> bytes:
    """With no source, just the rule's summary."""
    from prizecrew.api.tractor_cards import tractor_cards, tractor_summary

    if source is None:
        return tractor_summary(paper=paper).pdf()
    return tractor_cards(source, paper=paper, summary=isinstance(source, Encounter)).pdf()


class StoredEncounter(StoredGame[Encounter]):
    GAME = Encounter

    @classmethod
    def start(cls, setup: Setup, hangar: Hangar) -> Self:
        return cls(Encounter(setup.read(hangar)))

    def view(self, seat: str | None = None) -> Json:
        return views.game_view(self.game)

    def log(self) -> list[Json]:
        return list(map(views.event_view, self.game.events))

    def group(self, beams: str, target: str) -> Json:
        group, attacker, odds = parse_beams(beams), views.attacker_choosing(self.game), None
        # The view says what is wrong with the group itself.
        with suppress(InputError):
            odds = self.game.odds(attacker, target, plan=[group], rounds=1)
        return views.group_view(self.game, group, target, odds)

    def plans(self, target: str, goal: str, rounds: int) -> Json:
        odds = self.game.odds(views.attacker_choosing(self.game), target, goal=goal, rounds=rounds)
        return views.plans_view(odds, rounds)

    def odds(self, rounds: int = 3, bennies: str = "none", jokers: bool = False) -> Json:
        return views.scene_view(self.game.scene_odds(rounds=rounds, bennies=bennies, jokers=jokers))

    def next_die(self, faces: Sequence[int]) -> Json:
        return views.next_die(self.game, faces)
