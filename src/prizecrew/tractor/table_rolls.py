"""Any trait roll that the game master wants in the log, such as "s8", "d6 extra -2" or "d10 Notice vs 6"."""

import re
from typing import Any

from prizecrew.dice.source import SeededDice
from prizecrew.errors import MalformedError, quoted, whole
from prizecrew.tractor.notation import parse_trait
from prizecrew.tractor.questions import faces_of, result_of, roll_answer
from prizecrew.tractor.rolls import RAISE, TARGET_NUMBER, WILD_DIE, Modifier, TraitRoll, described
from prizecrew.tractor.ships import note_text
from prizecrew.tractor.state import Event, State

# "s8w10" and "e6" are Savagebot's: a Wild Card with another Wild Die, and an Extra.
_PART = re.compile(
    r"(?<![\w'])(?:(?P<die>(?:1?d|s|e)\d+|untrained|unskilled)(?:w(?P<wild>\d+))?|(?P<sort>extra|wild ?card|wc)"
    r"|(?:vs\.?|tn|against) ?(?P<target>\d{1,3}))(?![\w'])|(?P<modifier>[+-] ?\d{1,3})(?!\w)",
    re.IGNORECASE,
)


def read(text: str) -> tuple[TraitRoll, int]:
    """The roll, named by any other words, and its target number."""
    text = note_text(text.replace("\N{MINUS SIGN}", "-"))
    parts = list(_PART.finditer(text))
    dice, sorts, targets, modifiers = (
        [part[name].lower() for part in parts if part[name]] for name in ("die", "sort", "target", "modifier")
    )
    name = " ".join(re.sub("[,:()]", " ", _PART.sub(" ", text)).split()).removeprefix("for ")
    if len(dice) != 1 or sorts[1:] or targets[1:] or re.search(r"(?<![^\W\d])\d", name):
        raise MalformedError(f"{quoted(text)} is not one trait roll; write it like d8, s8, 'd6 extra -2' or 'd8 vs 6'")
    wild = next((parse_trait(part["wild"]).sides for part in parts if part["wild"]), None)
    extra = dice[0].startswith("e") or sorts == ["extra"]
    if extra and (wild or dice[0].startswith("s") or sorts not in ([], ["extra"])):
        raise MalformedError(f"{quoted(text)} is both an Extra's roll and a Wild Card's; an Extra has no Wild Die")
    added = whole("the modifier", sum(int(each.replace(" ", "")) for each in modifiers), -99, 99)
    trait, given = parse_trait(re.sub("^[se]", "d", dice[0])), (Modifier("by the GM", added, "TB-47"),) if added else ()
    return TraitRoll(name or "a trait", given, trait, not extra, wild or WILD_DIE), int(
        targets[0] if targets else TARGET_NUMBER
    )


def answer(text: str, given: Any, key: str) -> dict[str, Any]:
    """The dice that were typed, or else the seeded dice of this key."""
    return faces_of(read(text)[0].throw(SeededDice(key))) if given in (None, "") else roll_answer(given)


def told(state: State, text: str, given: Any) -> Event:
    """TB-47 to TB-51."""
    (roll, target), typed = read(text), roll_answer(given)
    result = result_of(roll, typed)
    success = not result.critical and result.total >= target
    raises = (result.total - target) // RAISE if success else 0
    verdict = "a success" if success else "a critical failure" if result.critical else "a failure"
    verdict += " with a raise" if raises == 1 else f" with {raises} raises" if raises else ""
    against = "" if target == TARGET_NUMBER else f" against {target}"
    facts = {"roll": roll.name, "modifier": roll.modifier, "total": result.total, "success": success, "raises": raises}
    text = f"{described('The table', roll)}{against}: {result}, {verdict}."
    return Event(state.round, "table roll", None, text, "TB-47", facts | typed)
