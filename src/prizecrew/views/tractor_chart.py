"""The odds of each plan against the target's Power."""

from collections.abc import Mapping, Sequence

from prizecrew.tractor.odds import Duel
from prizecrew.tractor.plans import Plan
from prizecrew.views.charts import Figure, line_chart
from prizecrew.views.tractor import GOALS, options_lines


def power_chart(duel: Duel, powers: Sequence[int], curves: Mapping[Plan, Sequence[float]], samples: int) -> Figure:
    sampled = [f"Sampled: each point is within {100 / samples**0.5:.0f} points, 19 times in 20."] if samples else []
    return line_chart(
        f"Chance that {duel.target.name} is {GOALS[duel.attacker.goal].format(duel.rounds)}",
        {f"{plan.groups} ({plan})": list(zip(powers, chances, strict=True)) for plan, chances in curves.items()},
        x=f"Maximum Power of a fresh {duel.target.size} target",
        mark=(f"This ship: {duel.start.power} Power", duel.start.power),
        note=" ".join(options_lines(duel.options) + sampled),
    )
