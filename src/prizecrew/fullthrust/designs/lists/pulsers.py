"""How a ship's pulsers are set, as a list gives it: "long pulsers", "2 L and 3 C", "pulsers L L M C C" (PH-3)."""

import re
from dataclasses import replace

from prizecrew.errors import AmbiguousError
from prizecrew.fullthrust.designs.design import PULSER_KINDS, Design
from prizecrew.fullthrust.designs.lists.loads import Groups
from prizecrew.fullthrust.designs.lists.words import NUMBERS

_LETTERS = {"long": "L", "medium": "M", "close": "C", "short": "C"}
_FILLER = re.compile(r"\b(?:with|all|and|set|to|at|on|pulsers?|range|settings?)\b|[-,;:&+/]")
_SETTING = re.compile(rf" *(?:([0-9]{{1,3}}|{'|'.join(NUMBERS)}) ?[x\u00d7]? ?)?({'|'.join(_LETTERS)}|[lmc])\b *")


def read_settings(text: str, design: Design) -> list[Groups] | None:
    """None unless the whole text is settings. Only a Phalon's can go without the word "pulser"."""
    text = text.casefold()
    if not design.pulsers or ("pulser" not in text and design.tech != "phalon"):
        return None
    # "LLMCC" is five settings, but "CL" is a light cruiser.
    bare = re.sub(r"\b(?!cl\b)[lmc]{2,}\b", lambda run: " ".join(run[0]), _FILLER.sub(" ", text)).strip()
    at, settings = 0, []
    while found := _SETTING.match(bare, at):
        number = (NUMBERS.get(found[1]) or int(found[1])) if found[1] else None
        settings.append(Groups(number, _LETTERS.get(found[2], found[2].upper())))
        at = found.end()
    return settings if at == len(bare) and (settings or "pulser" in text) else None


def with_settings(design: Design, settings: list[Groups]) -> Design:
    """One setting with no number is for them all. Otherwise they are set in the order of the sheet."""
    pulsers = len(design.pulsers)
    alone = pulsers if len(settings) == 1 else 1
    letters = [str(letter) for number, letter in settings for _ in range(alone if number is None else number)]
    if len(letters) != pulsers:
        raise AmbiguousError(
            f"{design.name} has {pulsers} pulsers, not {len(letters)}; set each, as in '2 L, 1 C', or all, as in 'L'"
        )
    kinds = (PULSER_KINDS[letter] for letter in letters)
    systems = (
        replace(each, kind=next(kinds)) if each.kind in PULSER_KINDS.values() else each for each in design.systems
    )
    return replace(design, systems=tuple(systems))
