"""A briefing set out on pages, as one picture, or as text."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from prizecrew.views.briefing.chart import chart
from prizecrew.views.briefing.words import Brief, Item
from prizecrew.views.drawing.shapes import Drawing, Group, Shape, side_by_side
from prizecrew.views.results import how_to_win
from prizecrew.views.sheets.pages import Paper, page
from prizecrew.views.sheets.typeset import Column
from prizecrew.views.situation import arrival_words
from prizecrew.views.words import count

# Its type is this much larger than a ship sheet's.
SCALE = 1.15
# The map takes at most this share of a page's height, and a paragraph this many letters of one.
MAP_SHARE, LONGEST = 0.5, 2500
WIDTH = 100


def _set(width: float, item: Item, heading: str = "") -> Drawing:
    column, (label, text) = Column(width), item
    if heading:
        column.y += 4
        column.heading(heading)
    if label:
        column.items([item], 20 if len(label) < 4 else 62)
        column.y -= 1
    else:
        column.say(text)
    return column.drawing()


def _blocks(brief: Brief, width: float, height: float) -> Iterator[Drawing]:
    """What must not be broken by the end of a page."""
    if about := brief.engagement.scenario.about:
        yield _set(width, ("", about))
    drawn = chart(brief, width, MAP_SHARE * height)
    yield Drawing(width, drawn.height, [drawn.at((width - drawn.width) / 2, 0)])
    for heading, items in brief.sections:
        parts = [(label, part) for label, text in items for part in textwrap.wrap(text, LONGEST)]
        yield _set(width, parts[0], heading)
        # Terrain, which is numbered, goes in two columns.
        for numbered, run in groupby(parts[1:], lambda item: item[0].lstrip("P").isdigit()):
            alike = list(run)
            for at in range(0, len(alike), 1 + numbered):
                row = alike[at : at + 1 + numbered]
                yield side_by_side([_set(width / 2 - 4 if numbered else width, item) for item in row], 8)


def _page(brief: Brief, paper: Paper, body: list[Shape], note: str = "") -> Drawing:
    terms = brief.engagement.scenario
    return page(paper, terms.name, count(terms.turns, "turn") + note, [Group(body, scale=SCALE)], [])


def pages(brief: Brief, paper: Paper) -> list[Drawing]:
    width, height = (each / SCALE for each in paper.room)
    bodies: list[list[Shape]] = [[]]
    y = 0.0
    for block in _blocks(brief, width, height):
        if y + block.height > height:
            bodies.append([])
            y = 0
        bodies[-1].append(block.at(0, y))
        y += block.height
    notes = [f" \u00b7 page {at + 1} of {len(bodies)}" * (len(bodies) > 1) for at in range(len(bodies))]
    return [_page(brief, paper, body, note) for body, note in zip(bodies, notes, strict=True)]


def picture(brief: Brief, paper: Paper) -> Drawing:
    """As wide as the paper, and as long as it takes."""
    column = Column(paper.room[0] / SCALE)
    for block in _blocks(brief, column.width, paper.room[1] / SCALE):
        column.shapes.append(block.at(0, column.y))
        column.y += block.height
    return _page(brief, replace(paper, height=round(paper.height - paper.room[1] + SCALE * column.y)), column.shapes)


def filled(text: str, label: str = "") -> str:
    lead = f"  {label}{':' * (len(label) > 3)} " if label else "  "
    return textwrap.fill(
        text, WIDTH, initial_indent=lead, subsequent_indent="     " if label else "  ", break_on_hyphens=False
    )


def text(brief: Brief) -> str:
    terms = brief.engagement.scenario
    opening = [f"{terms.name}, {count(terms.turns, 'turn')}", *([filled(terms.about)] if terms.about else [])]
    sections = ([heading, *(filled(told, label) for label, told in items)] for heading, items in brief.sections)
    return "\n\n".join(map("\n".join, [opening, *sections]))


def in_short(brief: Brief) -> str:
    """For a list of scenarios."""
    engagement, lines = brief.engagement, [brief.engagement.scenario.about]
    for side, name in enumerate(engagement.side_names):
        forces = [force for force in brief.forces if force.side == side and not force.open]
        arrivals = (arrival_words(force.group) for force in forces)
        told = (
            f"{force.fleet} ({when})" if when else force.fleet for force, when in zip(forces, arrivals, strict=True)
        )
        lines.append(f"{name}: {'; '.join(told)}" if forces else "")
    lines += [brief.terrain_summary and f"Terrain: {brief.terrain_summary}.", how_to_win(engagement)]
    return "\n".join([engagement.scenario.name, *map(filled, filter(None, lines))])
