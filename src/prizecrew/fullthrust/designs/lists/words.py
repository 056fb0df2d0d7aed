"""The words with which players describe a class, such as "ORC heavy cruiser", and whether they are true of it."""

import re

from prizecrew.fullthrust.designs.catalogue import FACTIONS, GIVING_WAY, Finder, catalogue
from prizecrew.fullthrust.designs.design import NUMBER_WORDS, Design
from prizecrew.fullthrust.designs.notation import MAX_LINE, plain, singulars

NUMBERS = {word: number for number, word in enumerate(NUMBER_WORDS, 1)}

_HULLS = "scout|courier|corvette|frigate|destroyer|cruiser|battleship|dreadnought|carrier|freighter|tender|transport"
_SIZES = "light|heavy|medium|escort|patrol|strike|attack|missile|fleet|super|battle|boat"
_FILLERS = ("class", "ship", "type")
_TYPE_WORD = re.compile("|".join((_HULLS, _SIZES, *_FILLERS)))
_SHORT = {
    "sc": "scout",
    "ct": "corvette",
    "ff": "frigate",
    "fh": "heavy frigate",
    "dd": "destroyer",
    "dh": "destroyer",
    "ddg": "missile destroyer",
    "ddm": "missile destroyer",
    "cl": "light cruiser",
    "ce": "escort cruiser",
    "ca": "heavy cruiser",
    "ch": "heavy cruiser",
    "bc": "battle cruiser",
    "bb": "battleship",
    "bdn": "battle dreadnought",
    "sdn": "super dreadnought",
    "cvl": "light carrier",
    **dict.fromkeys(("cv", "cva", "cve", "cvh"), "carrier"),
}
_FACTIONS = {plain(name): plain(code) for code, title in FACTIONS.items() for name in (code, title)}
_FACTIONS |= {"ravager": "rav", "phalon": "ph"}
_LONGEST_PHRASE = 6

_ONE_HULL = re.compile(rf"(?:{_HULLS}|scoutship)\b", re.IGNORECASE)
_FORMATION = r"fleet|force|squadron|flotilla|group|division|list|navy|armada|convoy|raiders|roster"
_TITLE = re.compile(rf"\b(?:task|battle)?(?:{_FORMATION})\b(?! (?:\w*carrier|tender|auxiliary))|patrol$", re.IGNORECASE)
_SECTION = re.compile(
    rf"(?:(?:{_SIZES}|{_HULLS}|capital|support|merchant|small|other|and) ?)*"
    rf"(?:(?:{_HULLS}|escort|capital|ship|vessel|merchant|reserve|reinforcement)s|auxiliaries|support)|fighters"
)


def words_of(text: str) -> list[str]:
    return [key for word in re.split(r"[^\w'\u2019]+", text) if (key := plain(word))]


def claims(text: str, design: Design | None = None) -> list[str] | None:
    """What a description says, word by word; None if any word is no part of one."""
    # "Gargoyle (Ravager)" is a name.
    others = {plain(code) for code in GIVING_WAY if not (design and design.faction == code)}
    phrases = {name: code for name, code in _FACTIONS.items() if code not in others}
    if design:
        own = (design.type, design.faction, *words_of(design.type))
        phrases = {plain(each): plain(each) for each in own if plain(each)} | phrases
    words, said = words_of(text), []
    while words:
        for length in range(min(len(words), _LONGEST_PHRASE), 0, -1):
            if (meant := _meant(" ".join(words[:length]), phrases, alone=length == 1)) is not None:
                said += meant
                words = words[length:]
                break
        else:
            return None
    return said


def _meant(phrase: str, phrases: dict[str, str], *, alone: bool) -> list[str] | None:
    for key in filter(None, singulars(phrase)):
        if key in phrases:
            return [phrases[key]]
        if alone and key in _SHORT:
            return _SHORT[key].split()
        if alone and "".join(parts := _TYPE_WORD.findall(key)) == key:
            return [part for part in parts if part not in _FILLERS]
    return None


def untrue(said: list[str], design: Design) -> list[str]:
    faction = plain(design.faction)
    labels = f"{plain(design.type)} {faction} {_FACTIONS.get(faction, '')} {plain(design.name)}"
    return [claim for claim in said if claim not in labels]


def variant(said: list[str], design: Design, find: Finder) -> Design | None:
    """The lettered variant that a description points to: a Waldburg missile destroyer is a Waldburg/M."""
    named = (find(each.name) for each in catalogue() if each.name.startswith(design.name + "/"))
    wrong = len(untrue(said, design))
    return next((each for each in named if each and len(untrue(said, each)) < wrong), None)


def without_type(text: str) -> str:
    """What is left to be a class in "ORC Gargoil light cruiser"."""
    kept = [word for word in text.replace("-class", " ").split() if claims(word) is None]
    return " ".join(kept) or text


def is_faction(text: str) -> bool:
    return plain(text[:MAX_LINE]) in _FACTIONS


def is_section(text: str) -> bool:
    """Such as "Escorts", "Capital ships" or a faction."""
    words = words_of(text[:MAX_LINE])
    return is_faction(text) or (len(words) <= _LONGEST_PHRASE and bool(_SECTION.fullmatch(" ".join(words))))


def names_a_formation(text: str) -> bool:
    return bool(_TITLE.search(text))


def names_a_hull(text: str) -> bool:
    return bool(_ONE_HULL.search(text)) or any(word in _SHORT for word in words_of(text))
