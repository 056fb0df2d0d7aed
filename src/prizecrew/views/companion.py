"""A companion game told from its stored events, die by die and with no word of a map."""

from typing import Any

from prizecrew.fullthrust.companion.game import Companion
from prizecrew.fullthrust.companion.lines import turns_of_rigging
from prizecrew.fullthrust.companion.position import Step
from prizecrew.fullthrust.companion.questions import Choices, Roll
from prizecrew.fullthrust.state import events as e
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.ship import LOOSE, MOVEMENT_NAMES, TIE_NAMES, Ship
from prizecrew.fullthrust.systems.lines import tied_to
from prizecrew.fullthrust.systems.shelter import cover_of
from prizecrew.views.dice_log import beats
from prizecrew.views.inert import inert_warnings
from prizecrew.views.narration import Cast, Line, Narrator, as_text
from prizecrew.views.results import losses_report, running_score
from prizecrew.views.sheets.digest import budget
from prizecrew.views.words import capital, count, on_points, series

# Of a ship, and of the one that it is made fast to.
_TIES = {
    "rigging": ("being rigged for a tow by", "rigging a tow on"),
    "docking": ("docking with", ""),
    "entering": ("docking inside", ""),
    "towed": ("towed by", "towing"),
    "docked": ("docked with", "host to"),
    "inside": ("docked inside", "carrying"),
}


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


def lines_words(battle: Battle, ship: Ship) -> list[str]:
    """What it is made fast to, and what is made fast to it."""
    if ship.taken_away:
        return [ship.cause]
    said = []
    if ship.tie != LOOSE:
        how = "casting off from" if ship.casting_off else _TIES[TIE_NAMES[ship.tie]][0]
        said.append(f"{how} {battle.ships[ship.tied_to].name}")
    for other in tied_to(battle, ship) if battle.tied else ():
        if how := _TIES[TIE_NAMES[other.tie]][1]:
            left = turns_of_rigging(battle, other)
            wait = "" if left is None else f", for {count(left, 'more turn')}" if left else ", until this turn ends"
            said.append(f"{how} {other.name}{wait}")
    return said


def lines_note(battle: Battle, ship: Ship) -> str:
    """For its sheet: its lines, and what they do to its thrust (TOW-2) and its screen (DOCK-2)."""
    said = [f"{capital(series(words))}."] if (words := lines_words(battle, ship)) else []
    if ship.in_play and ship.load:
        said.append(f"With {ship.load} mass in tow, its thrust of {ship.drive} makes {ship.thrust}.")
    if cover_of(battle, ship) != ship.cover:
        said.append(f"It has the station's level {battle.ships[ship.tied_to].screen} screen.")
    return " ".join(said)


def budget_note(ship: Ship) -> str:
    """VM-3, VM-4: at its present thrust."""
    if not (ship.moves_by and ship.in_play and ship.steers):
        return ""
    return f"Thrust now: {budget(ship.thrust, MOVEMENT_NAMES[ship.moves_by], advanced=ship.blueprint.kravak)}."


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
