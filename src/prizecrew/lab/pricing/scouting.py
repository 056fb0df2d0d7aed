"""Finding break-even in a few battles, so that the rest are fought near it.

This goes by the margin of victory, which shows how far off break-even is even where one side wins every battle. The
price itself goes by who won: a weapon can widen a fleet's wins without making it win more often.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from prizecrew.lab.pricing.fit import Fit
from prizecrew.lab.pricing.trials import Aim, Row, Trials
from prizecrew.lab.workers import Task, Workers

SCOUTS = 36
ROUNDS = 4
# In logs of a budget: the most that one round moves the aim, and the limits of the aim and of its spread.
STRIDE = 0.6
FARTHEST = 1.6
SPREADS = (0.1, 0.5)
# The spread, in standard deviations of a fleet's margin. It trades knowing the gap for knowing what a point buys.
WIDTH = 0.75
# A navy is taken to have been seen to be average in this many fleets already.
SHRINKAGE = 12


def aimed(
    trials: Trials, workers: Workers, scouts: int = SCOUTS, count: Callable[[int], object] = lambda battles: None
) -> Trials:
    """The same trials, aimed at break-even by rounds of `scouts` short trials. `count` hears of the battles."""
    for attempt in range(ROUNDS):
        short, rows = replace(trials, series=1 + attempt, battles=2, silenced_battles=0), list[Row]()
        for _, (batch, _) in workers.run([Task(short, scouts)]):
            rows += batch
            count(len(batch) // 2 * short.battles_each)
        if workers.cancelled:
            break
        aim, miss = _next_aim(trials, Fit(rows))
        near = abs(miss) < trials.aim.spread and aim.spread < 2 * trials.aim.spread
        trials = replace(trials, aim=aim)
        if near:
            break
    return trials


def _next_aim(trials: Trials, fit: Fit) -> tuple[Aim, float]:
    """By a straight line through the margins. Also how far the last aim was from break-even, for fleet or twin."""
    column, last, sizes = fit.column, trials.aim, (len(trials.subject.navies), len(trials.opponents))
    groups = [column[name][:, None] == np.arange(size) for name, size in zip(("navy", "opponent"), sizes, strict=True)]
    terms = np.column_stack([fit.handicap, np.ones_like(fit.handicap), *groups])
    margins = (column["carrier_margin"] + column["twin_margin"]) / 2
    ridge = np.diag([1e-6, 0, *[SHRINKAGE] * sum(sizes)])
    weights = np.linalg.solve(terms.T @ terms + ridge, terms.T @ margins)
    noise = float((margins - terms @ weights).std())
    # Where points have not been seen to matter, this widens the search and does not let it run away.
    slope = max(float(weights[0]), WIDTH * noise / SPREADS[1], 1e-3)
    gap = float(np.clip((column["carrier_margin"] - column["twin_margin"]).mean() / slope, -FARTHEST, FARTHEST))
    miss = float(np.clip(last.gap / 2 - weights[1] / slope, -STRIDE, STRIDE))
    move = miss + (gap - last.gap) / 2
    navies = np.add(last.navies or 0, move - weights[2 : 2 + sizes[0]] / slope)
    opponents = np.add(last.opponents or 0, -weights[2 + sizes[0] :] / slope)
    # Rounded, so that no machine's last digit can change a fleet.
    offsets = (tuple(np.clip(each, -FARTHEST, FARTHEST).round(2).tolist()) for each in (navies, opponents))
    spread = float(np.clip(WIDTH * noise / slope, *SPREADS))
    return Aim(next(offsets), next(offsets), round(gap, 2), round(spread, 2)), max(abs(miss), abs(gap - last.gap) / 2)
