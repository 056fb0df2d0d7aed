"""What a reader passed over or assumed, gathered so that like things are said in one sentence."""

from collections.abc import Iterator

COMMENT = "passed over as a comment: {}"
HEADING = "passed over as a heading: {}"
MAX_SHOWN = 12
_LONGEST = 120


def shown(text: str) -> str:
    return repr(text if len(text) <= _LONGEST else text[: _LONGEST - 3] + "...")


class Remarks:
    def __init__(self) -> None:
        self._groups: dict[str, dict[str, None]] = {}
        self._sentences: dict[str, None] = {}

    def note(self, sentence: str, text: str) -> None:
        """`sentence` has {} where all the texts noted with it go."""
        self._groups.setdefault(sentence, {})[text] = None

    def say(self, sentence: str, place: str = "") -> None:
        self._sentences[f"{place}: {sentence}" if place else sentence] = None

    def __iter__(self) -> Iterator[str]:
        """What stands alone is the more likely to be a mistake, so it comes first, and is never cut short."""
        yield from self._sentences
        for sentence, texts in self._groups.items():
            more = f" and {len(texts) - MAX_SHOWN:,} more" if len(texts) > MAX_SHOWN else ""
            yield sentence.format(", ".join(map(shown, list(texts)[:MAX_SHOWN])) + more)
