"""A study file, run over its grid."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from prizecrew.api import lookup, matchups
from prizecrew.api.battles import scenario
from prizecrew.api.effects import require_measurable
from prizecrew.api.lab_options import Effort, require_known, workers_for
from prizecrew.api.results import REFOUGHT, Result, typical_battles
from prizecrew.formats.files import read_text
from prizecrew.formats.house_rules import amended
from prizecrew.formats.notices import warn
from prizecrew.formats.parsing import parse_toml, unpasted
from prizecrew.formats.resume import Checkpoint
from prizecrew.formats.study import HOUSE, Study, house_rules
from prizecrew.formats.sweep_files import SweepFiles
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.place import at
from prizecrew.fullthrust.options import OPTION_TYPES, Options
from prizecrew.lab.matchup import Matchup
from prizecrew.lab.redrawn import Redrawn
from prizecrew.lab.run import Run
from prizecrew.lab.sweep import Cell, Grid, fill
from prizecrew.lab.workers import unheard
from prizecrew.views.lab import sweep as view
from prizecrew.views.lab.wording import IN_WORDS, TYPED

if TYPE_CHECKING:
    from prizecrew.views.lab.replay import Replay

BATTLES = 2_000
# On an axis of refits, prices or rules files, these stand for leaving things as they are.
NOTHING = ("", "none")
# The house-rule keys that change what a budget buys.
PRICES, MASSES = ("points", "pointspermass", "pricemultiple"), ("mass", "percent", "minimum", "sizepercent", "mounts")


class Sweep(Grid, Result):
    _view = view

    def to_csv(self) -> str:
        """A row for each cell. No text in it is taken for a formula by a spreadsheet."""
        return view.to_csv(self)

    def _replays(self) -> "list[Replay]":
        if not (cell := view.closest(self)):
            return []
        sample = cell.matchup(0, min(REFOUGHT, cell.totals.battles))
        return typical_battles(cell.matchup, sample, f", with {IN_WORDS.settings(cell.settings)}")


def sweep(
    study: str | Path | Mapping[str, Any],
    *,
    out: str | Path | None = None,
    fresh: bool = False,
    overwrite: bool = False,
    **given: Unpack[Effort],
) -> Sweep:
    """Fight every cell of a study file, or of a table of the same shape, going on from where an earlier run stopped.

    Results go to OUT.results.csv and OUT.results.json, where `out` is the study file's name unless given; a table with
    no `out` writes nothing. `fresh` forgets earlier runs. `battles`, `within` and `seed` override the study's.
    Without `overwrite`, only this study's own results are replaced, and only if they are unchanged.
    """
    require_known("sweep", given, Effort)
    if isinstance(study, Mapping):
        place, folder, plan = "study", Path(), Study.read(study, "study")
    else:
        place, folder = str(study), Path(study).parent
        plan = Study.read(parse_toml(unpasted(read_text(study)), place), place)
    writes = out is not None or not isinstance(study, Mapping)
    files = SweepFiles(place, out, fresh=fresh, overwrite=overwrite) if writes else None
    if files:
        files.require_writable()
    earlier = files.earlier if files else None
    seeds = (given.get("seed"), plan.seed, earlier.seed if earlier else None)
    kept = Checkpoint(matchups.seed_for(next((each for each in seeds if each is not None), None)), {})
    with at(place):
        each = matchups.how_many(plan.battles, plan.within, BATTLES)
        cells = _cells(plan, folder, kept.seed)
    each = matchups.how_many(given.get("battles"), given.get("within"), each)

    kept.totals = earlier.totals if earlier else {}
    for cell in cells:
        # Totals cannot be cut back, so a cell with too many battles starts again.
        if (stored := kept.totals.get(cell.key)) and stored.battles <= each:
            cell.totals = stored
    resumed = sum(cell.totals.battles for cell in cells)
    if kept.totals and not resumed:
        warn("starting afresh: the earlier battles were too many, or of other ships, rules, dice or code")

    def keep() -> None:
        for cell in cells:
            if cell.totals.battles > (kept.totals[cell.key].battles if cell.key in kept.totals else 0):
                kept.totals[cell.key] = cell.totals
        if files:
            files.keep(kept)

    with workers_for(given) as crew:
        # A folder that cannot be written is found before any battle.
        keep()
        fill(cells, each, crew, given.get("progress") or unheard, keep)
    result = Sweep(plan.name or Path(place).stem, plan.grid, cells, each, resumed, Run.of(crew, kept.seed))
    if files:
        files.finish(kept, result.to_csv(), json.dumps(result.to_json(), indent=2) + "\n")
    return result


def _cells(plan: Study, folder: Path, seed: int) -> list[Cell]:
    find_scenario, find_rules = cache(scenario), cache(lookup.rules)
    # A study's files are looked for beside it first.
    folders = (folder, Path())
    varied = {plain(key.rpartition(".")[2]) for key in plan.grid if key.startswith(HOUSE)}

    def build(settings: dict[str, str]) -> Matchup:
        given = {key: value for key, value in settings.items() if value.casefold() not in NOTHING}
        given |= {key: lookup.located(given[key], folders) for key in ("rules", "scenario") if key in given}
        first, second = (lookup.Beside(given[key], folders) if key in given else None for key in ("first", "second"))
        chosen = Options.parse({key: value for key, value in settings.items() if key in OPTION_TYPES})
        rules = chosen.over(find_rules(given.get("rules")))
        terms = find_scenario(given.get("scenario"))
        if house := house_rules(settings):
            rules = amended(rules.over(terms.options), house)
        made = matchups.matchup(
            first,
            second,
            seed=seed,
            captains=given.get("captains"),
            scenario=terms,
            options=matchups.repriced(rules, given["price"]) if "price" in given else rules,
            refit=given.get("refit"),
            # One list of ships at each price would differ mostly by chance.
            redraw=plan.redraw or "price" in settings or not varied.isdisjoint(PRICES + MASSES),
        )
        require_measurable(given.get("refit"), given.get("price"), made.engagement.rules)
        if "price" in given:
            matchups.require_redrawn(made)
        return made

    cells = []
    for settings in plan.cells():
        with at(f"with {TYPED.settings(settings)}"):
            cells.append(Cell(settings, build(plan.fixed | settings)))
    if plan.redraw:
        matchups.require_redrawn(*(cell.matchup for cell in cells))
    if varied.intersection(PRICES) and not any(isinstance(cell.matchup, Redrawn) for cell in cells):
        warn("these fleets are the same at every price; to have a price change a fleet, give a budget such as orc:1000")
    for refit in {(plan.fixed | cell.settings).get("refit", "") for cell in cells}:
        if refit.casefold() not in NOTHING:
            matchups.require_refittable(refit, (build(plan.fixed | cell.settings | {"refit": ""}) for cell in cells))
    return cells
