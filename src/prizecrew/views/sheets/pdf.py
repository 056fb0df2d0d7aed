"""Drawings as the pages of a PDF, by ReportLab."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from itertools import groupby
from pathlib import Path

from reportlab.lib.colors import Color, HexColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from prizecrew.views.sheets.shapes import NONE, Circle, Drawing, Group, Poly, Rect, Shape, Text

# Fonts that PDF readers supply for Korean, Japanese and Chinese, each with the character set that it covers.
_EAST_ASIAN = (("HeiseiKakuGo-W5", "shift_jis"), ("STSong-Light", "gbk"), ("HYGothic-Medium", "cp949"))


@cache
def _dejavu(bold: bool) -> tuple[str, frozenset[int]]:
    """Matplotlib ships DejaVu. It is found by path because importing Matplotlib takes longer than the drawing."""
    from reportlab.pdfbase.ttfonts import TTFont

    spec, name = find_spec("matplotlib"), "DejaVuSans-Bold" if bold else "DejaVuSans"
    assert spec and spec.origin
    font = TTFont(name, Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / f"{name}.ttf")
    pdfmetrics.registerFont(font)
    return name, frozenset(font.face.charToGlyph or ())


@cache
def _font(letter: str, bold: bool) -> str | None:
    if letter.encode("cp1252", "ignore"):
        return "Helvetica-Bold" if bold else "Helvetica"
    name, letters = _dejavu(bold)
    if ord(letter) in letters:
        return name
    for name, encoding in _EAST_ASIAN:
        if letter.encode(encoding, "ignore"):
            from reportlab.pdfbase.cidfonts import UnicodeCIDFont

            pdfmetrics.registerFont(UnicodeCIDFont(name))
            return name
    return None


def unprintable(text: str) -> str:
    """The letters of a text that no font at hand has, which print as empty boxes."""
    return "".join(dict.fromkeys(letter for letter in text if not _font(letter, bold=True)))


def _as_printed(text: str) -> str:
    """A PDF holds glyphs from left to right, so Hebrew and Arabic are reordered, and Arabic is joined."""
    if not any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return unicodedata.normalize("NFC", text)
    from arabic_reshaper import reshape
    from bidi import get_display

    return str(get_display(reshape(text)))


def _text(canvas: Canvas, text: Text) -> None:
    fonts = groupby(_as_printed(text.text), lambda letter: _font(letter, text.bold) or _dejavu(text.bold)[0])
    runs = [(font, "".join(letters)) for font, letters in fonts]
    width = sum(pdfmetrics.stringWidth(run, font, text.size) for font, run in runs)
    squeeze = min(1, text.room / (width or 1))
    pen = canvas.beginText()
    left = text.x - {"start": 0, "middle": 0.5, "end": 1}[text.anchor] * width * squeeze
    pen.setTextTransform(squeeze, 0, 0, -1, left, text.y)
    for font, run in runs:
        pen.setFont(font, text.size)
        pen.textOut(run)
    canvas.drawText(pen)


@cache
def _colour(colour: str, opacity: float) -> Color:
    """Faded towards the white of the paper, which every printer manages, as not all do transparency."""
    return Color(*(1 - opacity * (1 - part) for part in HexColor(colour).rgb()))


def _draw(canvas: Canvas, shape: Shape, opacity: float = 1) -> None:
    if isinstance(shape, Group):
        canvas.saveState()
        canvas.transform(shape.scale, 0, 0, shape.scale, shape.x, shape.y)
        for inner in shape.shapes:
            _draw(canvas, inner, opacity * shape.opacity)
        canvas.restoreState()
        return
    if fill := shape.fill != NONE:
        canvas.setFillColor(_colour(shape.fill, opacity))
    if isinstance(shape, Text):
        _text(canvas, shape)
        return
    if stroke := shape.stroke != NONE:
        canvas.setStrokeColor(_colour(shape.stroke, opacity))
        canvas.setLineWidth(shape.line)
    match shape:
        case Rect(x, y, width, height, 0):
            canvas.rect(x, y, width, height, stroke, fill)
        case Rect(x, y, width, height, radius):
            canvas.roundRect(x, y, width, height, radius, stroke, fill)
        case Circle(x, y, radius):
            canvas.circle(x, y, radius, stroke, fill)
        case Poly(points):
            path = canvas.beginPath()
            path.moveTo(*points[0])
            for point in points[1:]:
                path.lineTo(*point)
            if fill:
                path.close()
            canvas.drawPath(path, stroke, fill)


def pdf(pages: Sequence[Drawing]) -> bytes:
    file = BytesIO()
    canvas = Canvas(file, invariant=True)
    canvas.setTitle(pages[0].title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Prize Crew")
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        canvas.transform(1, 0, 0, -1, 0, page.height)
        canvas.setLineJoin(1)
        canvas.setLineCap(1)
        _draw(canvas, Group(page.shapes))
        canvas.showPage()
    canvas.save()
    return file.getvalue()
