"""Text for a PDF: the font of each letter, its glyph and place, and the fonts' own entries in the file."""

import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from importlib.resources import files
from itertools import groupby
from typing import Any, NamedTuple

from pydyf import PDF, Array, Dictionary, Stream, String

from prizecrew.views.drawing.direction import from_left, levels

DEJAVU = "DejaVuSans"
# DejaVu is made bold by an outline of this width, in ems.
BOLD_OUTLINE = 0.06
_HELVETICA_WIDTHS = tomllib.loads(files(__package__).joinpath("helvetica.toml").read_text(encoding="utf-8"))
# Fonts that PDF readers supply: the character set that each covers, its encoding, and Adobe's collection of its glyphs.
_EAST_ASIAN = {
    "HeiseiKakuGo-W5": ("shift_jis", "UniJIS-UCS2-H", "Japan1"),
    "STSong-Light": ("gbk", "UniGB-UCS2-H", "GB1"),
    "HYGothic-Medium": ("cp949", "UniKS-UCS2-H", "Korea1"),
}


class Glyphs(NamedTuple):
    """Glyphs of one font, as the file codes them. In ems: how far the pen moves on, and how far from it they stand."""

    font: str
    codes: bytes
    advance: float
    right: float = 0
    up: float = 0


@cache
def _harfbuzz() -> Any:
    """It is large, and Western names do without it."""
    return import_module("uharfbuzz")


@cache
def _dejavu() -> Any:
    return _harfbuzz().Font(_harfbuzz().Face(files("ziafont").joinpath("fonts", "DejaVuSans.ttf").read_bytes()))


def _font(letter: str, bold: bool) -> str | None:
    if letter.encode("cp1252", "ignore"):
        return "Helvetica-Bold" if bold else "Helvetica"
    if _dejavu().get_nominal_glyph(ord(letter)):
        return DEJAVU
    return next((name for name, (charset, *_) in _EAST_ASIAN.items() if letter.encode(charset, "ignore")), None)


def unprintable(text: str) -> str:
    """The letters of a text that no font at hand has, which print as empty boxes."""
    return "".join(dict.fromkeys(letter for letter in text if not _font(letter, bold=True)))


@lru_cache(maxsize=4096)
def set_line(text: str, bold: bool) -> list[Glyphs]:
    """A line's glyphs, from left to right."""
    text = unicodedata.normalize("NFC", text)

    def style(letter_at_level: tuple[str, int]) -> tuple[int, str, bool]:
        letter, level = letter_at_level
        font = _font(letter, bold) or DEJAVU
        # Only shaped text has its brackets mirrored, and Arabic is joined only in a run with no Hebrew.
        return level, DEJAVU if level % 2 and font in _HELVETICA_WIDTHS else font, "\u0590" <= letter <= "\u05ff"

    styled = groupby(zip(text, levels(text), strict=True), style)
    runs = [(level, (font, "".join(letter for letter, _ in run))) for (level, font, _), run in styled]
    return [glyphs for level, (font, run) in from_left(runs) for glyphs in _glyphs(run, font, level, bold)]


def _glyphs(text: str, font: str, level: int, bold: bool) -> Iterator[Glyphs]:
    if font in _HELVETICA_WIDTHS:
        codes = bytes(code for code in text.encode("cp1252") if code >= 32)
        yield Glyphs(font, codes, sum(_HELVETICA_WIDTHS[font][code - 32] for code in codes) / 1000)
    elif font in _EAST_ASIAN:
        for letter in text[::-1] if level % 2 else text:
            yield Glyphs(font, letter.encode("utf-16-be"), 0.5 if unicodedata.east_asian_width(letter) == "H" else 1)
    else:
        run, em = _harfbuzz().Buffer(), _dejavu().face.upem
        run.add_codepoints([*map(ord, text)])
        run.direction = "rtl" if level % 2 else "ltr"
        run.guess_segment_properties()
        _harfbuzz().shape(_dejavu(), run)
        for glyph, place in zip(run.glyph_infos, run.glyph_positions, strict=True):
            advance = place.x_advance / em + (BOLD_OUTLINE / 2 if bold and place.x_advance else 0)
            yield Glyphs(font, glyph.codepoint.to_bytes(2), advance, place.x_offset / em, place.y_offset / em)


def add_font(document: PDF, font: str, used: set[bytes]) -> Any:
    """Gives the reference by which pages name the font. Of DejaVu, the glyphs that were used are embedded."""

    def added(part: Dictionary | Stream) -> Any:
        document.add_object(part)
        return part.reference

    named = {"Type": "/Font", "BaseFont": f"/PRIZES+{font}" if font == DEJAVU else f"/{font}"}
    if font in _HELVETICA_WIDTHS:
        metrics = {"FirstChar": 32, "LastChar": 255, "Widths": Array(_HELVETICA_WIDTHS[font])}
        return added(Dictionary({**named, "Subtype": "/Type1", "Encoding": "/WinAnsiEncoding", **metrics}))
    description = Dictionary({"Type": "/FontDescriptor", "FontName": named["BaseFont"], "Flags": 4, "ItalicAngle": 0})
    description.update(FontBBox=Array([-100, -250, 1100, 930]), Ascent=760, Descent=-240, CapHeight=730, StemV=90)
    whole, inner = Dictionary(named), Dictionary(named)
    if font == DEJAVU:
        encoding, collection = "Identity-H", "Identity"
        glyphs, scale = sorted(map(int.from_bytes, used)), 1000 / _dejavu().face.upem
        widths = (f"{glyph} [{_dejavu().get_glyph_h_advance(glyph) * scale:.0f}]" for glyph in glyphs)
        inner.update(Subtype="/CIDFontType2", CIDToGIDMap="/Identity", W=Array(widths))
        description["FontFile2"] = added(_subset(glyphs))
        whole["ToUnicode"] = added(_letters_of(glyphs))
    else:
        _, encoding, collection = _EAST_ASIAN[font]
        # Japanese has half-width kana.
        inner.update(Subtype="/CIDFontType0", W=Array([231, 632, 500] if collection == "Japan1" else []))
    inner["CIDSystemInfo"] = Dictionary({"Registry": String("Adobe"), "Ordering": String(collection), "Supplement": 0})
    inner["FontDescriptor"] = added(description)
    whole.update(Subtype="/Type0", Encoding=f"/{encoding}", DescendantFonts=Array([added(inner)]))
    return added(whole)


def _subset(glyphs: list[int]) -> Stream:
    wanted = _harfbuzz().SubsetInput()
    wanted.glyph_set.update(glyphs)
    wanted.flags = _harfbuzz().SubsetFlags.RETAIN_GIDS | _harfbuzz().SubsetFlags.NOTDEF_OUTLINE
    data = _harfbuzz().subset(_dejavu().face, wanted).blob.data
    return Stream([data], {"Length1": len(data)}, compress=True)


def _letters_of(glyphs: list[int]) -> Stream:
    """The map by which a reader searches and copies the text."""
    letters = {_dejavu().get_nominal_glyph(code): chr(code) for code in _dejavu().face.unicodes}
    pairs = (f"<{glyph:04x}> <{letters.get(glyph, chr(0xFFFD)).encode('utf-16-be').hex()}>" for glyph in glyphs)
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Adobe-Identity-UCS def",
        "/CMapType 2 def 1 begincodespacerange <0000> <ffff> endcodespacerange",
        *(f"1 beginbfchar {pair} endbfchar" for pair in pairs),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
    return Stream(lines, compress=True)
