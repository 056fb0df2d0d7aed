"""A sweep's result."""

import csv
from io import StringIO
from itertools import product, starmap
from statistics import fmean
from typing import Any

from prizecrew.fullthrust.options import written
from prizecrew.lab.redrawn import Redrawn
from prizecrew.lab.sweep import Cell, Grid
from prizecrew.lab.totals import Totals
from prizecrew.views.lab.charts import Chart, Dot, Dots, Heat
from prizecrew.views.lab.playtest import (
    EMP_SUMS,
    SIDE_MEANS,
    SIDES,
    WEAPON_SUMS,
    Owner,
    emp_tables,
    figures_json,
    fleets_of,
    owners_in,
    terms_of,
    used_emp,
    warnings_of,
)
from prizecrew.views.lab.summary import NO_BATTLES, SCORE, ResultTable, Summary, run_line, shown
from prizecrew.views.lab.wording import IN_WORDS, TYPED, Wording
from prizecrew.views.words import count, series

# A larger grid is shown by its highest and lowest cells.
MOST_ROWS = 48
PLACES = ("first", "second")
# What a spreadsheet takes for the start of a formula.
FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "\n")


def _fought(grid: Grid) -> list[Cell]:
    return [cell for cell in grid.cells if cell.totals.battles]


def _ranked(grid: Grid) -> list[Cell]:
    return sorted(_fought(grid), key=lambda cell: cell.totals.score.value)


def closest(grid: Grid) -> Cell | None:
    """The most even cell, other than a mirror match if there is a choice."""
    unlike = [cell for cell in _fought(grid) if len(set(fleets_of(cell.matchup))) > 1]
    return min(unlike or _fought(grid), key=lambda cell: abs(cell.totals.score.value - 0.5), default=None)


def _listed(grid: Grid) -> list[Cell]:
    ranked, half = _ranked(grid), MOST_ROWS // 2
    return _fought(grid) if len(ranked) <= MOST_ROWS else (ranked[:half] + ranked[-half:])[::-1]


def verdict(grid: Grid, wording: Wording = TYPED) -> str:
    if not (ranked := _ranked(grid)):
        return NO_BATTLES
    low, high = ranked[0].totals.score, ranked[-1].totals.score
    worst, best = wording.settings(ranked[0].settings), wording.settings(ranked[-1].settings)
    if len(ranked) == 1:
        return f"The first fleet scores {shown(low, '.1%')} with {worst}."
    if low.high >= high.low:
        return (
            f"A tie: in all {len(ranked):,} cells the first fleet scores {low.value:.1%} to {high.value:.1%}, "
            "and the best and worst intervals overlap."
        )
    return (
        f"Over {len(ranked):,} cells the first fleet's score runs from {low.value:.1%}, "
        f"with {worst}, to {high.value:.1%}, with {best}."
    )


def _findings(grid: Grid, wording: Wording) -> list[str]:
    if (left := grid.battles_each * len(grid.cells) - grid.battles) > 0:
        return [f"Not finished: run it again to fight the other {count(left, 'battle')}."]
    if len(grid.axes) == 1:
        return []
    reach = {}
    for key, values in grid.axes.items():
        means = [fmean(cell.totals.score.value for cell in grid.cells if cell.settings[key] == at) for at in values]
        reach[key] = max(means) - min(means)
    ranked = sorted(reach, key=reach.__getitem__, reverse=True)
    moves = series(f"{100 * reach[key]:.1f} for {wording.quoted(key)}" for key in ranked)
    return [f"Averaged over the other axes, each axis moves the score by so many percentage points: {moves}."]


def summary(grid: Grid, wording: Wording) -> Summary:
    def row(cell: Cell) -> list[str]:
        wins = (f"{cell.totals.per_battle('wins', side):.1%}" for side in SIDES)
        prizes = (f"{cell.totals.per_battle('prizes', side):.2f}" for side in SIDES)
        return [*starmap(wording.value, cell.settings.items()), shown(cell.totals.score, ".1%"), *wins, *prizes]

    rows, (first, *others) = [row(cell) for cell in _listed(grid)], map(wording.name, grid.axes)
    cut_short = len(rows) < len(_fought(grid))
    note = f"The {MOST_ROWS // 2} highest and lowest cells; the CSV has them all." if cut_short else ""
    tables = [ResultTable(first, [*others, "Score", "Wins", "Losses", "Prizes", "Taken"], rows, note, wide=True)]
    forgoes = all(each.forgoes for cell in grid.cells for each in owners_in(cell.matchup, cell.totals))
    owners = [Owner(f"As {PLACES[side]}", f"As {PLACES[1 - side]}", Totals(), side, forgoes) for side in SIDES]
    for owner, cell in product(owners, grid.cells):
        # Cells in which it has no EMP would water the figures down.
        if used_emp(cell.totals, owner.side):
            owner.totals.add(cell.totals)
    tables += emp_tables(owners)
    terms, findings = _terms(grid, wording), _findings(grid, wording)
    return Summary(grid.name, verdict(grid, wording), tables, terms, findings, _warnings(grid))


def _warnings(grid: Grid) -> list[str]:
    return warnings_of(*(cell.matchup for cell in grid.cells))


def _terms(grid: Grid, wording: Wording) -> list[str]:
    """What all the cells share. The rest follows from a cell's settings, and is in the JSON."""
    matchups = [cell.matchup for cell in grid.cells]
    each_cell = [terms_of(matchup, wording) for matchup in matchups]
    terms = [line for line in each_cell[0] if all(line in lines for lines in each_cell)]
    *line_up, options, victory = each_cell[0]
    if not set(line_up) <= set(terms):
        captains = dict.fromkeys(" against ".join(matchup.captain_names) for matchup in matchups)
        redrawn = any(isinstance(each, Redrawn) for each in matchups)
        bought = " A budget buys a new fleet for each battle." if redrawn else ""
        terms.append(f"Captains: {'; '.join(captains)}.{bought}")
    if victory not in terms:
        terms.append(f"The victory condition varies. With {wording.settings(grid.cells[0].settings)}: {victory}")
    if options not in terms:
        first, *others = (matchup.engagement.rules.changes() for matchup in matchups)
        shared = {
            key: written(key, value) for key, value in first.items() if all(each.get(key) == value for each in others)
        }
        terms.append(f"Options in every cell: {wording.settings(shared) or 'the defaults'}.")
    earlier = f" Earlier runs fought {grid.resumed:,} of the battles." if grid.resumed else ""
    return [*terms, f"{count(grid.battles_each, 'battle')} a cell. {SCORE}", run_line(grid.run, grid.battles) + earlier]


def charts(grid: Grid) -> list[Chart]:
    if not (listed := _listed(grid)):
        return []
    *down, across = grid.axes
    if not down:
        dots = [Dot(IN_WORDS.settings(cell.settings), cell.totals.score) for cell in listed]
        return [Dots("The first fleet's score", {"": dots}, ".1%", mark=0.5, note=SCORE)]
    corner = f"{'; '.join(map(IN_WORDS.name, down))} \\ {IN_WORDS.name(across)}"
    columns = tuple(IN_WORDS.value(across, value) for value in grid.axes[across])
    heat = Heat("The first fleet's score", corner, columns, {}, SCORE)
    for cell in grid.cells:
        row = "; ".join(IN_WORDS.value(key, cell.settings[key]) for key in down)
        heat.rows.setdefault(row, []).append(cell.totals.score if cell.totals.battles else None)
    return [heat]


def to_json(grid: Grid) -> dict[str, Any]:
    return {
        "verdict": verdict(grid),
        "name": grid.name,
        "warnings": _warnings(grid),
        "axes": grid.axes,
        "battles": grid.battles,
        "battles_each": grid.battles_each,
        "resumed": grid.resumed,
        "cells": [{"settings": cell.settings, **figures_json(cell.matchup, cell.totals)} for cell in grid.cells],
        **grid.run.to_json(),
    }


def _figures(totals: Totals) -> dict[str, float]:
    figures: dict[str, float] = {"draws": totals.draws}
    figures |= {f"{place}_wins": wins for place, wins in zip(PLACES, totals.pair("wins"), strict=True)}
    figures |= dict(zip(("score", "score_low", "score_high"), totals.score, strict=True))
    figures["turns"] = totals.mean("turns").value
    for side, place in enumerate(PLACES):
        figures |= {f"{place}_{name}": totals.mean(f"{name}{side}").value for name in SIDE_MEANS}
        figures |= {f"{place}_{name}": totals.per_battle(name, side) for name in (*EMP_SUMS, *WEAPON_SUMS)}
    return figures


def _no_formula(text: str) -> str:
    return "'" + text if text.startswith(FORMULA_SIGNS) else text


def to_csv(grid: Grid) -> str:
    """Battles, wins and draws are counts, and the rest are means for one battle."""
    writer = csv.writer(text := StringIO())
    writer.writerow([*grid.axes, "seed", "battles", *_figures(Totals())])
    for cell in grid.cells:
        figures = (round(figure, 6) if cell.totals.battles else "" for figure in _figures(cell.totals).values())
        writer.writerow([*map(_no_formula, cell.settings.values()), grid.run.seed, cell.totals.battles, *figures])
    return text.getvalue()
