"""Is an EMP battery worth a beam battery's points? This makes the figures and charts of docs/emp-study.md.

It takes about ten minutes on two cores. `--scale 0.1` gives a rough answer in a tenth of that.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import prizecrew
from prizecrew.formats.saving import require_writable, save
from prizecrew.views.charts import COLOURS, MUTED, new_chart, render
from prizecrew.views.lab.charts import Dot, Dots
from prizecrew.views.lab.price import curves, dot_charts

SEED = 1
ORC = "troll, fomor, 2 gargoyle, hobgoblin, gremlin"
# Battles for the main price, for each variation on it, and for each duel.
MAIN, VARIATION, DUEL, ADMIRALS_DUEL = 400_000, 48_000, 10_000, 800
LEAST_FOR_A_PRICE = 3_000
FILES = ("worth.svg", "dice.svg", "handicap.svg", "rulings.svg", "captains.svg", "figures.json")


def on_points(prizes):
    """The meeting engagement, won by the points of the ships destroyed and taken, whoever holds the field."""
    meeting = prizecrew.scenario()
    return replace(meeting, victory="points", sides=tuple(replace(side, prizes=prizes) for side in meeting.sides))


def options(*settings):
    return {setting: {"options": setting} for setting in settings}


VARIATIONS = {
    "": {"Default rules, veterans": {}},
    "Captains": {
        "pirate against veteran": {"captains": "pirate,veteran"},
        "chargers": {"captains": "charger"},
        "random captains": {"captains": "random"},
    },
    "Victory (SCEN-2) and cripples (SCEN-3)": {
        **options("cripples=escape", "fleet_morale=25", "fleet_morale=off", "table_edge=leave"),
        "won on points": {"scenario": on_points(1)},
        "on points, cripples=escape": {"scenario": on_points(1), "options": "cripples=escape"},
        "on points, prizes count double": {"scenario": on_points(2)},
        "prizes double, and a pirate": {"scenario": on_points(2), "captains": "pirate,veteran"},
    },
    "Open rulings on EMP": options("emp_grouping=per_firecon", "emp_grouping=per_turn", "emp_rerolls_screened=on"),
    "Other rulings": options(
        *("ship_fire=simultaneous", "aft_fire=always", "rerolls=off", "core_systems=off"),
        *("boarding_factors=hull", "boarding_range=3", "strike_colours=threshold"),
    ),
    "House rules": options("emp_cap=2", "emp_cap=4", "emp_cap=6", "helpless_surrender=on"),
    "Other fleets": {
        "four other navies, a third EMP": {"carriers": "nac,nsl,fse,esu"},
        "ORC, a tenth EMP": {"share": 0.1},
    },
}


def draw(chart, x):
    """One row for each estimate, with its figures beside it."""
    rows = [row for heading, dots in chart.groups.items() for row in [heading] * bool(heading) + dots]
    figure, axes = new_chart(chart.title, x=x, size=(8.5, 1.1 + 0.23 * len(rows)))
    axes.axvline(chart.mark, color="black", linewidth=1)
    for place, row in enumerate(rows):
        if isinstance(row, Dot):
            colour = MUTED if row.side is None else COLOURS[row.side]
            axes.plot(row.estimate.interval, [place] * 2, color=colour, linewidth=3, alpha=0.5)
            axes.plot(row.estimate.value, place, "o", color=colour, markersize=5)
            axes.text(1.02, place, chart.figure(row), transform=axes.get_yaxis_transform(), va="center", fontsize=9)
            print(f"  {row.label:<36}{chart.figure(row)}")
        else:
            print(row)
    axes.set_yticks(range(len(rows)), [row.label if isinstance(row, Dot) else row for row in rows], fontsize=9)
    for label, row in zip(axes.get_yticklabels(), rows, strict=True):
        label.set_fontweight("normal" if isinstance(row, Dot) else "bold")
    axes.set_xticks(chart.ticks, map(chart.tick, chart.ticks))
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y", visible=False)
    return render(figure, "svg")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "docs" / "emp-study")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--overwrite", action="store_true", help="replace the files if they exist")
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    try:
        require_writable(*(given.out / name for name in FILES), overwrite=given.overwrite)
    except prizecrew.InputError as error:
        parser.error(str(error))

    def write(name, content):
        save(given.out / name, content, overwrite=given.overwrite)

    def price(battles, **terms):
        battles = max(LEAST_FOR_A_PRICE, round(battles * given.scale))
        return prizecrew.price("emp_battery", battles=battles, seed=SEED, **terms)

    def scaled(battles):
        return {"battles": max(2, round(battles * given.scale)), "seed": SEED}

    print(overall := price(MAIN), flush=True)
    worth, dice = dot_charts(overall)
    write("worth.svg", draw(replace(worth, title="What an EMP battery is worth"), "Times its list price"))
    write("dice.svg", draw(replace(dice, title="What an EMP die is worth"), "Beam dice"))
    write("handicap.svg", curves(overall))

    prices = {
        heading: {label: price(VARIATION, **terms) for label, terms in rows.items()}
        for heading, rows in VARIATIONS.items()
    }
    dots = {
        heading: [
            Dot(label, each.overall.worth, None if each.overall.extrapolated else 0) for label, each in rows.items()
        ]
        for heading, rows in prices.items()
    }
    chart = Dots("An EMP battery's worth, changing one thing", dots, "z.2f", 1)
    write("rulings.svg", draw(chart, "Times its list price"))

    # A price would take admirals hours, so each captain also fights the plainest test: a fleet against its own refit.
    duels = {
        captain: prizecrew.playtest(
            ORC, prizecrew.refit(ORC), captains=captain, **scaled(ADMIRALS_DUEL if captain == "admiral" else DUEL)
        )
        for captain in ("admiral", "veteran", "pirate", "charger", "random")
    }
    scores = {"": [Dot(captain, duel.totals.score) for captain, duel in duels.items()]}
    chart = Dots("An ORC fleet against itself refitted with beams", scores, ".1%", 0.5, (0, 0.6))
    write("captains.svg", draw(chart, "Score of the fleet with EMP"))

    print(raid := prizecrew.compare(scenario="convoy", refit="emp:beam", **scaled(DUEL)))
    kept = ("worth", "interval", "beam_dice", "beam_dice_interval", "score_change", "battles")
    figures = {
        "overall": {key: overall.to_json()[key] for key in (*kept, "points", "emp_per_battle", "breakdown")},
        "variations": {
            label: {key: each.to_json()[key] for key in kept}
            for rows in prices.values()
            for label, each in rows.items()
        },
        "duels": {captain: duel.totals.score.to_json() for captain, duel in duels.items()},
        "convoy": {arm: raid.to_json()[arm]["per_battle"] for arm in ("before", "after")},
    }
    write("figures.json", json.dumps(figures, indent=1) + "\n")


if __name__ == "__main__":
    main()
