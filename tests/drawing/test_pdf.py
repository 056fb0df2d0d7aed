"""PDFs and PNGs, as PDFium reads them."""

import zlib

import numpy as np
import pypdfium2
import pytest

from prizecrew.views.drawing.direction import from_left, levels
from prizecrew.views.drawing.fonts import set_line
from prizecrew.views.drawing.pdf import pdf
from prizecrew.views.drawing.png import png
from prizecrew.views.drawing.shapes import NONE, Circle, Drawing, Group, Poly, Rect, Text


def pixels(*shapes, width=72, height=72):
    """Read from the PNG by hand, so that its header and rows are checked too."""
    file = png(Drawing(width, height, shapes))
    across, down, length = (int.from_bytes(file[at : at + 4]) for at in (16, 20, 33))
    assert (file[:8], file[-12:]) == (b"\x89PNG\r\n\x1a\n", b"\0\0\0\0IEND\xaeB`\x82")
    rows = np.frombuffer(zlib.decompress(file[41 : 41 + length]), np.uint8).reshape(down, -1)
    return rows[:, 1:].reshape(down, across, 3)


def inked(*shapes, **size):
    """The left, top, right and bottom of what is drawn, in points."""
    ys, xs = np.nonzero(pixels(*shapes, **size).min(axis=2) < 128)
    return [at * 72 / 150 for at in (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1)]


@pytest.mark.parametrize(
    ("shape", "box"),
    [
        (Rect(10, 20, 30, 15, line=2), (9, 19, 41, 36)),
        (Rect(10, 20, 30, 15, 40, "#000000", NONE), (10, 20, 40, 35)),
        (Circle(30, 20, 10, "#000000", NONE), (20, 10, 40, 30)),
        (Poly([(10, 10), (50, 30)], line=4), (8, 8, 52, 32)),
        (Group([Circle(0, 0, 5, "#000000", NONE)], 30, 40, scale=2), (20, 30, 40, 50)),
    ],
)
def test_a_shape_stands_where_it_is_put(shape, box):
    assert inked(shape) == pytest.approx(box, abs=0.6)


def test_a_circle_is_round_and_a_faded_colour_is_paler():
    drawn = pixels(Group([Circle(36, 36, 30, "#ff0000", NONE)], opacity=0.6))
    assert drawn[75, 75].tolist() == [255, 102, 102]
    assert (drawn[:, :, 1] < 178).mean() == pytest.approx(np.pi * 30**2 / 72**2, rel=0.01)


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize(
    "text", ["The quick (brown) fox\\ jumps, 1234567890", "Éowyn's Œuvre €", "Слава Łódź", "الفاتح"]
)
def test_text_is_centred_and_squeezed_by_its_true_width(text, bold):
    # The bars at its ends have the same margins.
    left, _, right, _ = inked(Text(200, 40, f"|{text}|", 14, "middle", bold), width=400)
    assert (left + right) / 2 == pytest.approx(200, abs=1)
    left, _, right, _ = inked(Text(10, 40, text, 30, bold=bold, room=50))
    assert (left, right) == pytest.approx((10, 60), abs=2.5)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("אילת", "תליא"),
        ("אילת 12", "12 תליא"),
        ("אילת 1.5%!", "!1.5% תליא"),
        # The brackets are mirrored afterwards, when they are shaped.
        ("אילת (K-40) 12", "12 )K-40( תליא"),
        ("HMS אילת 2 (old)", "HMS 2 תליא (old)"),
        ("אילת firing at Troll", "תליא firing at Troll"),
        ("Troll (2), 50%", "Troll (2), 50%"),
    ],
)
def test_mixed_directions_are_put_in_order(text, shown):
    assert "".join(letter for _, letter in from_left(list(zip(levels(text), text, strict=True)))) == shown


def test_arabic_is_joined_and_brackets_are_mirrored():
    def glyphs(text):
        return [each.codes for each in set_line(text, False)]

    assert glyphs("ببب") == glyphs("\ufe90") + glyphs("\ufe92") + glyphs("\ufe91")
    assert glyphs("אב ببب")[:3] == glyphs("ببب")
    assert glyphs("א(ב)")[0] != glyphs("א)ב(")[0] == glyphs("א(ב)")[2]


def test_a_name_cannot_break_out_of_its_string():
    name = ") Tj <</JS (x)>> \\ % Ω"
    file = pdf([Drawing(300, 50, [Text(5, 20, name, 10)], name)])
    document = pypdfium2.PdfDocument(file)
    assert document[0].get_textpage().get_text_range() == document.get_metadata_dict()["Title"] == name
    assert file == pdf([Drawing(300, 50, [Text(5, 20, name, 10)], name)])
