"""A stored tractor encounter."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field

from prizecrew.api.pages.stored import Json, StoredGame
from prizecrew.api.tractor import Encounter, Scenario
from prizecrew.dice.typed import MAX_TYPED_DICE
from prizecrew.errors import InputError
from prizecrew.formats.parsing import parse_toml
from prizecrew.tractor.notation import parse_beams
from prizecrew.views.pages import tractor as views
from prizecrew.views.pages.tractor_setup import choices as choices
from prizecrew.views.rule_text import rule_text

Faces = Annotated[list[int], Field(max_length=MAX_TYPED_DICE)]


class Setup(BaseModel):
    """An encounter's fields, or the `text` of its file."""

    scenario: dict[str, Any] = {}
    text: str | None = None


def rule(cited: str) -> Json:
    return rule_text("tractor-rules", cited)


class StoredEncounter(StoredGame[Encounter]):
    GAME = Encounter

    @classmethod
    def start(cls, setup: Setup) -> Self:
        fields = setup.scenario if setup.text is None else parse_toml(setup.text, "that file")
        return cls(Encounter(Scenario.read(fields)))

    def view(self, seat: str | None = None) -> Json:
        return views.game_view(self.game)

    def log(self) -> list[Json]:
        return list(map(views.event_view, self.game.events))

    def group(self, beams: str, target: str) -> Json:
        group, attacker, odds = parse_beams(beams), views.attacker_choosing(self.game), None
        # Some encounters are past the limit of work.
        with suppress(InputError):
            odds = self.game.odds(attacker, target, plan=[group], rounds=1)
        return views.group_view(self.game, group, target, odds)

    def plans(self, target: str, goal: str, rounds: int) -> Json:
        odds = self.game.odds(views.attacker_choosing(self.game), target, goal=goal, rounds=rounds)
        return views.plans_view(odds, rounds)

    def next_die(self, faces: Sequence[int]) -> Json:
        return views.next_die(self.game, faces)
