"""What surrounds the ships on a line of a post: markup, bullets, numbering and comments; and lines of totals."""

import re
from dataclasses import dataclass

from prizecrew.fullthrust.designs.lists.figures import Figure, unit_of
from prizecrew.fullthrust.designs.lists.tokens import QUOTED, scan, tidied
from prizecrew.fullthrust.designs.notation import MAX_LINE

_TAGS = "b|i|u|h[1-6]|list|li|ul|ol|code|quote|size|color|font|center|indent|spoiler"
_MARKUP = re.compile(rf"\[/?(?:{_TAGS}|\*)(?:=[^\]]{{0,40}})?\]|</?(?:{_TAGS}|p|br|em|strong) ?/?>|\*\*|__|`", re.I)
_ITALIC = re.compile(r"(?<![\w*])\*(?=\w)([^*]{1,200})(?<=\S)\*(?![\w*])")
_STRUCK = re.compile(r"~~[^~]{1,400}~~|\[(s|strike)\][^\[]{1,400}\[/\1\]|<(s|del)>[^<]{1,400}</\2>", re.I)
_BOLD = re.compile(r"(?:\*\*|__|\[(?:b|u|h[1-6]|size|center)\b|<(?:b|h[1-6])>).*(?:\*\*|__|\[/\w+\]|</\w+>)", re.I)
_RULED = re.compile(r"(={2,}|\+{1,2} |-{2,}).*[=+-]")
_BULLET = re.compile(r"(?:[-*+>.\u2022\u00b7\u25e6\u25aa\u2013\u2014](?![./\\]) ?)*+")
_NUMBERING = re.compile(r"(?:#[0-9]{1,3}[.):]? (?!\()|[0-9]{1,3}[.)](?: |(?=[^\W\d])(?!toml|json))|[a-z]\) )(?:- )?")
_COMMENT = re.compile(r"(?:^| )(?:#(?![0-9])|//)|^#")
_TOTAL_WORDS = re.compile(
    r"(?:(?:grand|sub|fleet|total|sum|points?|pts?|npv|cpv|mass|tmf|ship|hull|cost|value|limit|spent|used|of|in|all)s?"
    r"\b\W*|subtotal\W*)*+"
)


@dataclass
class Line:
    """`text` is what is left when the rest has been taken off."""

    number: int
    text: str
    bulleted: bool = False
    numbering: str = ""
    comment: str = ""
    struck: tuple[str, ...] = ()
    bold: bool = False
    ruled: bool = False

    @property
    def filled(self) -> bool:
        return any(map(str.isalnum, self.text))


def read_line(number: int, raw: str) -> Line:
    raw = tidied(raw)
    line = Line(number, "", bulleted="[*]" in raw or "<li>" in raw)
    line.bold, line.ruled = (len(raw) <= MAX_LINE and bool(each.fullmatch(raw)) for each in (_BOLD, _RULED))
    struck = [found.span() for found in _STRUCK.finditer(_outside_quotes(raw))]
    line.struck = tuple(raw[start:end] for start, end in struck)
    edges = [0, *(edge for span in struck for edge in span), len(raw)]
    raw = "".join(raw[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    # Odd parts are in quotes, and are names whatever they say.
    parts = re.split(f"({QUOTED})", raw)
    parts[::2] = [_ITALIC.sub(r"\1", _MARKUP.sub("", part)) for part in parts[::2]]
    text = "".join(parts).strip()
    if not text.startswith("//") and (bullet := _BULLET.match(text)):
        line.bulleted, text = line.bulleted or bool(bullet[0]), text[bullet.end() :]
    if numbering := _NUMBERING.match(text):
        line.bulleted, line.numbering, text = True, numbering[0].strip(" -"), text[numbering.end() :]
    if comment := _COMMENT.search(_outside_quotes(text)):
        line.comment, text = text[comment.start() :].strip(), text[: comment.start()]
    line.text = text.strip()
    return line


def _outside_quotes(text: str) -> str:
    """The same length, with what is in quotes blanked."""
    return re.sub(QUOTED, lambda found: "_" * len(found[0]), text)


def figures_in(text: str) -> list[Figure]:
    """Those that say what they measure."""
    tokens = scan(text[:MAX_LINE])
    measured = (each for each in tokens if each.kind == "figure" or (each.kind == "count" and unit_of(each.text)))
    return list(map(Figure.of, measured))


def without_figures(text: str) -> str:
    for figure in figures_in(text):
        text = text.replace(figure.text, "", 1)
    return re.sub(r"\(\W*\)|\[\W*\]", "", text[: 2 * MAX_LINE]).strip("#/=*+:,;-\u2013\u2014 ")


def total_in(text: str) -> list[Figure] | None:
    """The figures of a line such as "Total: 3 ships, 586 points"; None for any other line."""
    if len(text) > MAX_LINE:
        return None
    tokens = scan(text)
    words = " ".join(each.text for each in tokens if each.kind in ("word", "quoted", "file")).casefold()
    counts = [each for each in tokens if each.kind == "count"]
    if not _TOTAL_WORDS.fullmatch(words) or not all(unit_of(each.text) for each in counts):
        return None
    figures = [Figure.of(each) for each in tokens if each.kind in ("figure", "count", "number")]
    if not (re.search("total|sum", words) or any(each.unit or unit_of(words) for each in figures)):
        return None
    return [each._replace(unit=each.unit or unit_of(words)) for each in figures]
