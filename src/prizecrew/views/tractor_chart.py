"""The odds of each plan against the target's Power."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

from prizecrew.tractor.odds import Duel
from prizecrew.tractor.plans import Plan
from prizecrew.views.charts import MUTED, literal, new_chart, percent
from prizecrew.views.tractor import GOALS, options_lines


def power_chart(duel: Duel, powers: Sequence[int], curves: Mapping[Plan, Sequence[float]]) -> Figure:
    title = f"Chance that {duel.target.name} is {GOALS[duel.attacker.goal].format(duel.rounds)}"
    label = "\n".join([f"Maximum Power of a fresh {duel.target.size} target", *options_lines(duel.options)])
    figure, axes = new_chart(title, x=label, size=(8, 5.2))
    for plan, chances in curves.items():
        axes.plot(powers, chances, linewidth=2, label=f"{plan.groups}  ({plan})")
    axes.axvline(
        duel.start.power,
        color=MUTED,
        linestyle="--",
        linewidth=1,
        label=literal(f"This ship: {duel.start.power} Power"),
    )
    top = min(1.0, max(0.05, 1.2 * max(map(max, curves.values()))))
    axes.set(xlim=(powers[0], powers[-1]), ylim=(-0.01 * top, 1.02 * top))
    percent(axes.yaxis)
    wide = max(len(plan.groups) + len(str(plan)) for plan in curves) > 50
    figure.legend(loc="outside lower center", ncols=1 if wide else 2, frameon=False, fontsize="small")
    return figure
