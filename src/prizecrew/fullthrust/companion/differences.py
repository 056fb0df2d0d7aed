"""What a correction changed, and whether another sets it back."""

from collections.abc import Mapping
from typing import Any

from prizecrew.fullthrust.companion.actions import CorrectGame, CorrectGroup, Correction, CorrectShip, find
from prizecrew.fullthrust.companion.corrections import group_marks, ship_marks
from prizecrew.fullthrust.options import OPTION_TYPES, Options, label, value_label
from prizecrew.fullthrust.state.battle import Battle

# A field of a correction and, where that is a table, the entry.
Mark = tuple[str, str]
_WORDS = {"systems": "", "ftl": "FTL", "plain_boxes": "armour", "gone_boxes": "boxes gone for good"}


def _flat(fields: Mapping[str, Any]) -> dict[Mark, Any]:
    tables = {key: value if isinstance(value, dict) else {"": value} for key, value in fields.items()}
    return {(key, entry): value for key, table in tables.items() for entry, value in table.items()}


def _marks(battle: Battle, action: Correction) -> tuple[str, dict[Mark, Any]]:
    """The name of what the action corrects, and its marks in this battle."""
    if isinstance(action, CorrectShip):
        ship = find("ship", action.ship, battle.ships)
        aboard = sum(group.count for group in battle.groups if group.ship == ship.index and group.aboard)
        return ship.name, _flat(ship_marks(battle, ship) | {"fighters_aboard": aboard})
    if isinstance(action, CorrectGroup):
        group = find("fighter group", action.group, battle.groups)
        return group.name, _flat(group_marks(group))
    options = {name: getattr(battle.rules.options, name) for name in OPTION_TYPES}
    return "the game", _flat({"turn": battle.turn, "initiative": battle.initiative, "options": options})


def _given(action: Correction) -> dict[Mark, Any]:
    fields = action.model_dump(exclude_defaults=True, exclude={"ship", "group"})
    if isinstance(action, CorrectGame):
        fields["options"] = Options.parse(action.options).chosen
    return _flat(fields)


def reverses(action: Correction, earlier: Correction, then: Battle, now: Battle) -> bool:
    """Whether it sets back all that `earlier` set, and nothing else. `then` is the battle before that one."""
    (name, was), (earlier_name, marks) = _marks(then, action), _marks(now, earlier)
    given, set_earlier = _given(action), _given(earlier)
    if (type(action), name) != (type(earlier), earlier_name) or ("play_on", "") in set_earlier:
        return False
    # A timer that was not running has no value to be set back to.
    changed = {mark for mark in set_earlier if was.get(mark) not in (None, marks.get(mark))}
    return bool(changed) and changed <= given.keys() and all(was.get(mark) == given[mark] for mark in given)


def noted(action: Correction, old: Battle, new: Battle) -> str:
    """What the correction changed, if anything, for the log."""
    (name, before), (_, after) = _marks(old, action), _marks(new, action)
    changes = [
        f"{_mark_name(mark)} {_shown(new, mark, value)}"
        + ("" if before.get(mark) is None else f" (was {_shown(new, mark, before[mark])})")
        for mark, value in after.items()
        if value not in (None, before.get(mark))
    ]
    return f"The umpire corrects {name}: {', '.join(changes)}." if changes else ""


def _mark_name(mark: Mark) -> str:
    key, entry = mark
    if key == "options":
        return f"{label(entry)}:"
    return f"{entry} {_WORDS.get(key, key.replace('_', ' '))}".strip()


def _shown(battle: Battle, mark: Mark, value: Any) -> str:
    key, entry = mark
    if key == "options":
        return value_label(entry, value)
    if key == "initiative":
        return battle.sides[int(value)].name
    return "yes" if value is True else "no" if value is False else str(value)
