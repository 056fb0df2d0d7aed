"""Headings, paragraphs and tables, set one under another in a column."""

from collections.abc import Sequence

from prizecrew.views.drawing.shapes import FAINT, INK, NONE, TINT, Drawing, Poly, Rect, Shape, Text, text_width, wrapped

SIZE, LEADING = 8, 9.8


class Column:
    def __init__(self, width: float) -> None:
        self.width = width
        self.y = 0.0
        self.shapes: list[Shape] = []

    def heading(self, title: str) -> None:
        self.shapes.append(Text(0, self.y + 9, title, 10, bold=True))
        self.shapes.append(Poly([(0, self.y + 12), (self.width, self.y + 12)], line=0.8))
        self.y += 15

    def _lines(self, text: str, x: float, y: float, room: float) -> float:
        lines = wrapped(text, SIZE, room)
        self.shapes += [Text(x, y + 7.5 + at * LEADING, line, SIZE, room=room) for at, line in enumerate(lines)]
        return len(lines) * LEADING

    def say(self, *sentences: str) -> None:
        """One paragraph. Empty sentences are those that the options leave out."""
        self.y += self._lines(" ".join(sentences), 0, self.y, self.width) + 2

    def items(self, items: Sequence[tuple[str, str]], indent: float) -> None:
        for label, text in items:
            own_line = text_width(label, SIZE) > 1.3 * indent
            room = self.width if own_line else indent - 3
            self.shapes.append(Text(0, self.y + 7.5, label, SIZE, bold=True, room=room))
            self.y += LEADING if own_line else 0
            self.y += self._lines(text, indent, self.y, self.width - indent) + 1
        self.y += 1

    def steps(self, *steps: str) -> None:
        self.items([(str(number), step) for number, step in enumerate(steps, 1)], 13)

    def table(self, *rows: Sequence[object], first: float = 80) -> None:
        """The first row is the head, and the first column holds labels."""
        each, high = (self.width - first) / (len(rows[0]) - 1), 11
        self.shapes.append(Rect(0, self.y, self.width, high, fill=TINT, stroke=NONE))
        for at, (label, *values) in enumerate(rows):
            y = self.y + 8.3
            self.shapes.append(Text(3, y, str(label), SIZE, bold=not at, room=first - 4))
            for place, value in enumerate(values):
                x = first + (place + 0.5) * each
                self.shapes.append(Text(x, y, str(value), SIZE, "middle", bold=not at, room=each - 2))
            self.y += high
            if at:
                self.shapes.append(Poly([(0, self.y), (self.width, self.y)], stroke=FAINT, line=0.4))
        self.y += 3

    def add(self, drawing: Drawing, gap: float = 3) -> None:
        self.shapes.append(drawing.at((self.width - drawing.width) / 2, self.y))
        self.y += drawing.height + gap

    def drawing(self) -> Drawing:
        return Drawing(self.width, self.y, self.shapes)


def boxed(drawing: Drawing, padding: float) -> Drawing:
    width, height = drawing.width + 2 * padding, drawing.height + 2 * padding - 3
    return Drawing(width, height, [Rect(0, 0, width, height, 5, stroke=INK, line=1.4), drawing.at(padding, padding)])
