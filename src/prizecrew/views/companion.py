"""A companion game told from its stored events, die by die and with no word of a map."""

from typing import Any

from prizecrew.fullthrust.companion.game import Companion
from prizecrew.fullthrust.companion.position import Step
from prizecrew.fullthrust.companion.questions import Choices, Roll
from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.views.dice_log import beats
from prizecrew.views.inert import inert_warnings
from prizecrew.views.narration import Cast, Line, Narrator, as_text
from prizecrew.views.results import losses_report, running_score
from prizecrew.views.words import capital, on_points


class TableNarrator(Narrator):
    def placed(self, event: e.Placed) -> None:
        self.say(1, f"{self.ships[event.ship]} is back in play.")

    def moved(self, event: e.Moved) -> None:
        pass

    def salvo_launched(self, event: e.SalvoLaunched) -> None:
        self.say(1, f"{self.launches(event)}.", "SM-3")

    def munition_flew(self, event: e.MunitionFlew) -> None:
        if event.launcher is not None:
            strength = f" at strength {event.strength}" if event.strength else ""
            self.say(1, f"{event.munition} is launched{strength}.", event.rule)

    def group_flew(self, event: e.GroupFlew) -> None:
        if event.how == "dashed":
            self.say(1, f"{self.cast.groups[event.group]} spends endurance on a secondary move.", "FTR-5")
        elif event.how != "moved":
            super().group_flew(event)


def outcome(battle: Battle) -> str:
    if not battle.over:
        return f"Turn {battle.turn}"
    result = f"{battle.sides[battle.winner].name} wins" if battle.winner >= 0 else "A draw"
    return f"{result} {on_points(score)}" if (score := running_score(battle)) else result


def events_of(step: Step) -> list[e.Event]:
    return list(map(e.Event.from_record, step.events))


def step_beats(step: Step, cast: Cast) -> list[dict[str, Any]]:
    """For a page, as `dice_log` gives them."""
    note = {"lines": [{"text": step.note, "rule": "", "dice": [], "grave": False}]}
    told = beats(events_of(step), cast, TableNarrator)
    return ([note] if step.note else []) + [{"lines": beat["lines"]} for beat in told]


def step_lines(step: Step, cast: Cast) -> list[Line]:
    narrator = TableNarrator(cast, die_by_die=True)
    if step.note:
        narrator.say(1, step.note)
    for event in events_of(step):
        narrator.tell(event)
    return narrator.lines


def question_text(question: Roll | Choices) -> str:
    if isinstance(question, Roll):
        return f"Roll {question}."
    choices = (
        f"  {each.key}: {' / '.join(each.options)} ({each.note}{'; ' if each.note else ''}suggested: {each.suggested})"
        for each in question.choices
    )
    return "\n".join([capital(str(question)), *choices])


def log(game: Companion) -> str:
    heading = [f"{side.name}: {fleet}" for side, fleet in zip(game.battle.sides, game.fleets, strict=True)]
    heading += [f"Options: {game.options}.", *inert_warnings(game.fleets, game.options.kinds), *game.notices]
    cast = Cast.of(game.battle)
    lines = [Line(0, "Turn 1"), *(line for step in game.steps for line in step_lines(step, cast))]
    parts = ["\n".join(heading), as_text(lines, rules=True)]
    return "\n\n".join([*parts, losses_report(game.battle), *([question_text(game.pending)] if game.pending else [])])
