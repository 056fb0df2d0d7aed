"""Battles with people in command, and the files that keep them."""

import json
from collections.abc import Sequence
from random import SystemRandom
from typing import Any, Self

from prizecrew.api import lookup
from prizecrew.api.battles import ScenarioLike, engagement
from prizecrew.api.saved import SavedGame
from prizecrew.errors import MalformedError, quoted
from prizecrew.formats.games import BATTLE
from prizecrew.fullthrust.captains.roster import captain_name
from prizecrew.fullthrust.game import play
from prizecrew.fullthrust.game.arrivals import picked_again
from prizecrew.fullthrust.state.events import Event
from prizecrew.views.dice_log import beats
from prizecrew.views.inert import inert_warnings
from prizecrew.views.narration import Cast, as_text, narrate
from prizecrew.views.results import line_up, losses_report, result_record

PERSON = "person"


class Game(play.Game, SavedGame):
    FORMAT = BATTLE

    @property
    def title(self) -> str:
        return " against ".join(self.engagement.side_names)

    @property
    def status(self) -> str:
        battle, scenario = self.battle, self.engagement.scenario.name
        if not self.over:
            return f"{scenario}. Turn {battle.turn}"
        outcome = "A draw" if battle.winner < 0 else f"{self.engagement.side_names[battle.winner]} won"
        return f"{scenario}. {outcome} in turn {battle.turn}"

    @property
    def warnings(self) -> list[str]:
        """What the ships carry that has no effect in play."""
        return inert_warnings(self.engagement.forces, self.engagement.rules.kinds)

    def story(self) -> list[Event]:
        return [Event.from_record(record) for turn in self.turns for record in turn.events] + self.events

    def text(self, *, die_by_die: bool = False) -> str:
        first, second = (captain or PERSON for captain in self.captains)
        parts = [
            "\n".join([*line_up(self.engagement, (first, second)), *self.warnings, *self.notices]),
            as_text(narrate(self.story(), Cast.of(self.battle), die_by_die=die_by_die), rules=die_by_die),
            losses_report(self.battle),
            "\n".join(f"Waiting for {question}" for question in self.questions),
        ]
        return "\n\n".join(filter(None, parts))

    def summary(self) -> dict[str, Any]:
        """How things stand, as plain data."""
        return {
            "scenario": self.engagement.scenario.name,
            "options": self.engagement.rules.changes(),
            "warnings": self.warnings + self.notices,
            "sides": self.engagement.side_names,
            "captains": [captain or PERSON for captain in self.captains],
            "over": self.over,
            "waiting_for": [{"side": each.side, "kind": each.kind, "what": each.what} for each in self.questions],
            "result": result_record(self.battle),
            "events": [event.to_record() for event in self.story()],
        }

    def export(self, side: int | None = None) -> dict[str, Any]:
        due = picked_again(self.battle, SystemRandom(), under_way=not self.over)
        *past, now = (self._arriving(turn, due) for turn in self.turns)
        return self._file([*past, now.only(side) if self.orders_are_secret else now])

    @classmethod
    def imported(cls, data: dict[str, Any]) -> Self:
        """It keeps any seed, until a friend is invited."""
        return cls.from_json(data, "that file")

    def _check_story(self) -> None:
        json.dumps(beats(self.story(), Cast.of(self.battle)), allow_nan=False)


def game(
    first: lookup.FleetLike | None = None,
    second: lookup.FleetLike | None = None,
    *,
    captains: str | Sequence[str] | None = None,
    seed: int | None = None,
    scenario: ScenarioLike = None,
    options: lookup.OptionsLike = None,
) -> Game:
    """Start a battle. A captain is "person" or a bot's name; without any, you command the first fleet."""
    engaged = engagement(first, second, scenario=scenario, options=options)
    named = (
        captains.split(",") if isinstance(captains, str) else captains or (PERSON, engaged.scenario.sides[1].captain)
    )
    if len(named) != 2:
        raise MalformedError(f"give two captains, such as person,veteran, not {quoted(captains)}")
    bots = [None if name == PERSON else name for name in map(captain_name, named)]
    return Game(engaged, bots, seed)
