"""The narration as data for a page: one beat for each thing done, with its dice as faces."""

from collections.abc import Iterable
from typing import Any

from prizecrew.fullthrust.state import events as e
from prizecrew.views.narration import Cast, Line, Narrator

# What a map can act out.
_STRIKES = (e.Attacked, e.SalvoStruck, e.MunitionStruck, e.GroupFired, e.Boarded)
_SEEN = (*_STRIKES, e.Fired, e.Damaged, e.SystemLost, e.OutOfPlay)


def beats(events: Iterable[e.Event], cast: Cast, voice: type[Narrator] = Narrator) -> list[dict[str, Any]]:
    """Each has `lines` of `text`, `rule` and `dice`, of which the first is its heading, and the `events` to act out."""
    narrator, causes = voice(cast, die_by_die=True), list[list[e.Event]]()
    for event in events:
        narrator.tell(event)
        causes += [[] for _ in range(len(narrator.lines) - len(causes))]
        if causes:
            causes[-1].append(event)
    told: list[dict[str, Any]] = []
    for line, cause in zip(narrator.lines, causes, strict=True):
        first = cause[0] if cause else None
        if isinstance(first, e.TurnBegan):
            continue
        routine = _is_routine(first)
        if not told or line.depth <= 1 or (told[-1]["routine"] and not routine):
            told.append({"lines": [], "events": [], "routine": routine})
        lines = told[-1]["lines"]
        if line.depth == 3 and lines:
            lines[-1]["dice"] += _explained_dice(line)
        else:
            grave = isinstance(first, e.OutOfPlay | e.Ended | e.Withdrew)
            lines.append({"text": line.text, "rule": line.rule, "dice": _plain_dice(first), "grave": grave})
        told[-1]["events"] += [event.to_record() for event in cause if isinstance(event, _SEEN)]
    return told


def _is_routine(event: e.Event | None) -> bool:
    match event:
        case e.Moved() | e.GroupFlew() | e.Placed() | e.MunitionFlew(launcher=None) | e.MunitionHomed(flies_on=True):
            return True
        case e.TerrainLies():
            return True
    return False


def _explained_dice(line: Line) -> list[dict[str, Any]]:
    """`note` is short enough to stand beside the face; `title` says it in full."""
    about = {"tone": line.tone, "title": line.meaning, "rule": line.rule, "note": ""}
    dice = [{"face": face, **about} for face in line.faces]
    if dice:
        dice[-1]["note"] = line.note
    return dice


def _plain_dice(event: e.Event | None) -> list[dict[str, Any]]:
    """Dice that the line's own words explain."""
    match event:
        case e.Initiative(faces=faces):
            return [{"face": face, "tone": "hit" if face == max(faces) else "miss"} for face in faces]
        case e.Rolled(face=face) | e.SalvoStruck(on_target=face):
            return [{"face": face, "tone": ""}]
        case e.Regrew(faces=faces):
            return [{"face": face, "tone": ""} for face in faces]
        case e.LockedOn(face=face, locked=made) | e.Dodged(face=face, dodged=made) if face:
            return [{"face": face, "tone": "hit" if made else "miss"}]
        case e.ArrivalRoll():
            return [{"face": event.face, "tone": "hit" if event.face >= event.needs else "miss"}]
        case e.RepairRoll():
            return [{"face": event.face, "tone": "hit" if event.repaired else "miss"}]
        case e.BoardingRound():
            dice: list[dict[str, Any]] = [{"face": face, "tone": "hit"} for face in event.attack]
            if dice:
                dice[-1]["note"] = "against"
            return dice + [{"face": face, "tone": ""} for face in event.defence]
    return []
