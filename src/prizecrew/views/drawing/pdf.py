"""Drawings as the pages of a PDF, by pydyf."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from io import BytesIO

from pydyf import PDF, Array, Dictionary, Stream, String

from prizecrew.views.drawing.fonts import BOLD_OUTLINE, DEJAVU, add_font, set_line
from prizecrew.views.drawing.shapes import NONE, Circle, Drawing, Group, Poly, Rect, Shape, Text, faded

# The share of a radius that lies between a corner and the control points of the curve that rounds it.
_CORNER = 0.4477
# The operators that paint a path, by whether it is filled and whether it is stroked.
_PAINT = {(True, True): "b", (True, False): "f", (False, True): "S", (False, False): "n"}
# For each font, the glyphs drawn in it.
Used = defaultdict[str, set[bytes]]


@cache
def _colour(colour: str, opacity: float) -> str:
    """Faded towards the white of the paper, which every printer manages, as not all do transparency."""
    return " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(faded(colour, opacity)[1:]))


def _text(text: Text, colour: str, used: Used) -> str:
    line = set_line(text.text, text.bold)
    width = text.size * sum(glyphs.advance for glyphs in line)
    squeeze = min(1, text.room / (width or 1))
    x, em = text.x - {"start": 0, "middle": 0.5, "end": 1}[text.anchor] * width * squeeze, text.size * squeeze
    steps = []
    for font, codes, advance, right, up in line:
        used[font].add(codes)
        outline = f"{colour} RG {BOLD_OUTLINE * text.size:.3f} w 2" if text.bold and font == DEJAVU else "0"
        place = f"{squeeze:.4f} 0 0 -1 {x + right * em:.2f} {text.y - up * text.size:.2f}"
        steps.append(f"/{font} {text.size:.2f} Tf {outline} Tr {place} Tm <{codes.hex()}> Tj")
        x += advance * em
    return f"{colour} rg BT {' '.join(steps)} ET"


def _rounded(left: float, top: float, width: float, height: float, radius: float) -> str:
    radius = min(radius, width / 2, height / 2)
    # Across and down: each edge, the control point beside it, and where the straight part starts.
    xs = (left, left + radius * _CORNER, left + radius, *(left + width - radius * n for n in (1, _CORNER, 0)))
    ys = (top, top + radius * _CORNER, top + radius, *(top + height - radius * n for n in (1, _CORNER, 0)))
    (x0, x1, x2, x3, x4, x5), (y0, y1, y2, y3, y4, y5) = ([f"{at:.2f}" for at in each] for each in (xs, ys))
    return (
        f"{x2} {y0} m {x3} {y0} l {x4} {y0} {x5} {y1} {x5} {y2} c {x5} {y3} l {x5} {y4} {x4} {y5} {x3} {y5} c "
        f"{x2} {y5} l {x1} {y5} {x0} {y4} {x0} {y3} c {x0} {y2} l {x0} {y1} {x1} {y0} {x2} {y0} c h"
    )


def _path(shape: Rect | Circle | Poly) -> str:
    match shape:
        case Rect(x, y, width, height, 0):
            return f"{x:.2f} {y:.2f} {width:.2f} {height:.2f} re"
        case Rect(x, y, width, height, radius):
            return _rounded(x, y, width, height, radius)
        case Circle(x, y, radius):
            return _rounded(x - radius, y - radius, 2 * radius, 2 * radius, radius)
        case Poly(points):
            return " ".join(f"{x:.2f} {y:.2f} {'l' if at else 'm'}" for at, (x, y) in enumerate(points))


def _drawn(shape: Shape, used: Used, opacity: float = 1) -> str:
    if isinstance(shape, Group):
        inner = "\n".join([_drawn(each, used, opacity * shape.opacity) for each in shape.shapes])
        return f"q {shape.scale:.5f} 0 0 {shape.scale:.5f} {shape.x:.2f} {shape.y:.2f} cm\n{inner}\nQ"
    if isinstance(shape, Text):
        return _text(shape, _colour(shape.fill, opacity), used)
    fill = "" if shape.fill == NONE else f"{_colour(shape.fill, opacity)} rg "
    stroke = "" if shape.stroke == NONE else f"{_colour(shape.stroke, opacity)} RG {shape.line:.2f} w "
    return f"{fill}{stroke}{_path(shape)} {_PAINT[bool(fill), bool(stroke)]}"


def pdf(pages: Sequence[Drawing]) -> bytes:
    document, fonts, used = PDF(), Dictionary(), Used(set)
    document.info.update(Title=String(pages[0].title), Creator=String("Prize Crew"))
    document.add_object(fonts)
    for page in pages:
        # The y axis is turned to point down, and lines have round joins and ends.
        content = Stream([f"1 0 0 -1 0 {page.height:.2f} cm 1 j 1 J", _drawn(page.at(0, 0), used)], compress=True)
        document.add_object(content)
        entry = Dictionary({"Type": "/Page", "Parent": document.pages.reference, "Contents": content.reference})
        entry.update(MediaBox=Array([0, 0, page.width, page.height]), Resources=Dictionary({"Font": fonts.reference}))
        document.add_page(entry)
    fonts.update({font: add_font(document, font, glyphs) for font, glyphs in used.items()})
    document.write(file := BytesIO())
    return file.getvalue()
