"""Is an EMP battery worth a beam battery's points? This makes the figures and charts of docs/emp-study.md.

It fights about a million battles. `--scale 0.2` gives a rough answer in a fifth of the time. `--redraw` only draws the
charts again, from the figures that are there.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import prizecrew

SEED = 1
ORC = "troll, fomor, 2 gargoyle, hobgoblin, gremlin"
# Battles for the main price, for each variation on it, for each other owner, for each fix, and for each duel.
MAIN, VARIATION, OWNER, FIX, DUEL, ADMIRALS_DUEL = 160_000, 20_000, 30_000, 60_000, 6_000, 120
LEAST_FOR_A_PRICE = 3_000
FILES = ("fixes.svg", "dice.svg", "handicap.svg", "rulings.svg", "captains.svg", "figures.json")
KEPT = ("beam_dice", "beam_dice_interval", "beam_dice_extrapolated", "worth", "interval", "extrapolated", "judgement")
IN_FULL = ("score_change", "battles", "points", "matches", "emp_per_battle", "breakdown")
# The best fixes that `prizecrew balance` found: see search.py beside them.
FIXES = sorted((Path(__file__).parent / "fair-emp").glob("*.toml"))
BREAKDOWN = {
    "opponent": "By opponent",
    "screens": "By the screens on every enemy",
    "enemy_size": "By the mean mass of enemy ships",
    "own_size": "By the mean mass of its own ships",
    "navy": "By its own navy",
    "share": "By its share of the fleet's guns",
}


def on_points(prizes):
    """The meeting engagement, won by the points of the ships destroyed and taken, whoever holds the field."""
    meeting = prizecrew.scenario()
    return replace(meeting, victory="points", sides=tuple(replace(side, prizes=prizes) for side in meeting.sides))


def options(*settings):
    return {setting: {"options": setting} for setting in settings}


VARIATIONS = {
    "Captains": {
        "disabler against veteran": {"captains": "disabler,veteran"},
        "pirate against veteran": {"captains": "pirate,veteran"},
        "chargers": {"captains": "charger"},
    },
    "Repairs (CREW-3) and scoring (SCEN-4)": {
        **options("damage_control=off", "damage_scoring=on"),
        "no repairs, damage scored": {"options": ["damage_control=off", "damage_scoring=on"]},
        "no repairs, and a disabler": {"options": "damage_control=off", "captains": "disabler,veteran"},
    },
    "The table, and victory (SCEN-2)": {
        **options("fleet_morale=25", "fleet_morale=off", "table_edge=leave"),
        "won on points": {"scenario": on_points(1)},
        "on points, prizes count double": {"scenario": on_points(2)},
    },
    "Vector movement (VEC, VM)": {
        **options("movement=vector_fb1", "movement=vector_fb2"),
        "vector_fb2, no repairs": {"options": ["movement=vector_fb2", "damage_control=off"]},
    },
    "Open rulings on EMP": options("emp_grouping=per_firecon", "emp_grouping=per_turn", "emp_rerolls_screened=on"),
    "Other rulings": options(
        *("ship_fire=simultaneous", "aft_fire=always", "rerolls=off", "core_systems=off"),
        *("boarding_factors=hull", "strike_colours=threshold"),
    ),
    "House rules": options("emp_cap=2", "emp_cap=6", "emp_weapons=vulnerable", "helpless_surrender=on"),
}
# The Ravagers have batteries of their own. Other navies are given batteries, or Continuum's projectors, for some beams.
OWNERS = {
    f"{owner}{ruling}": {"kind": kind, "carriers": carriers, **rules}
    for owner, kind, carriers in (
        ("the Ravagers' batteries", "emp_battery", "rav"),
        ("batteries in four other navies", "emp_battery", "nac,nsl,fse,esu"),
        ("projectors in the same navies", "emp_projector", "nac,nsl,fse,esu"),
    )
    for ruling, rules in (("", {}), (", with no repairs", {"options": "damage_control=off"}))
}


def study(scale):
    def scaled(battles, least=2):
        return {"battles": max(least, round(battles * scale)), "seed": SEED}

    def price(battles, more=(), kind="emp_battery", **terms):
        found = prizecrew.price(kind, **scaled(battles, LEAST_FOR_A_PRICE), **terms).to_json()
        print(terms or "Default rules", found["verdict"], flush=True)
        return {key: found[key] for key in (*KEPT, *more)}

    def duel(captain):
        """A price would take admirals hours, so each captain also fights a fleet against its own refit."""
        battles = scaled(ADMIRALS_DUEL if captain == "admiral" else DUEL)
        result = prizecrew.playtest(ORC, prizecrew.refit(ORC), captains=captain, checks=False, **battles)
        return result.to_json()["score"]

    raid = prizecrew.compare(scenario="convoy", refit="emp:beam", **scaled(DUEL)).to_json()
    return {
        "overall": price(MAIN, (*IN_FULL, "handicaps")),
        "variations": {
            label: price(VARIATION, **terms) for rows in VARIATIONS.values() for label, terms in rows.items()
        },
        "owners": {label: price(OWNER, ("emp_per_battle",), **terms) for label, terms in OWNERS.items()},
        "fixes": {file.stem: price(FIX, IN_FULL, options=str(file)) for file in FIXES},
        "duels": {captain: duel(captain) for captain in ("admiral", "disabler", "veteran", "pirate", "charger")},
        "convoy": {arm: {key: raid[arm][key] for key in ("score", "per_battle")} for arm in ("before", "after")},
    }


def charts(figures):
    overall = figures["overall"]
    breakdown = {"": {"Overall": overall}} | {BREAKDOWN[key]: rows for key, rows in overall["breakdown"].items()}
    varied = {"": {"Default rules, veterans": overall}}
    varied |= {heading: {label: figures["variations"][label] for label in rows} for heading, rows in VARIATIONS.items()}
    varied["Other owners, and the projector"] = figures["owners"]
    fixes = {name: {"Overall": fix} | fix["breakdown"].get("opponent", {}) for name, fix in figures["fixes"].items()}

    def dots(title, groups, x="Times its list price", keys=("worth", "interval", "extrapolated")):
        value, interval, rough = keys
        rows = {
            heading: [(label, row[value], *row[interval], row[rough]) for label, row in group.items() if row[interval]]
            for heading, group in groups.items()
        }
        return prizecrew.dot_chart(title, rows, mark=1, x=x)

    curves = {
        label: [(band["ratio"], band[arm]["value"], *band[arm]["interval"]) for band in overall["handicaps"]]
        for arm, label in (("carrier", "with the EMP battery"), ("twin", "with beams"))
    }
    duels = [(captain, score["value"], *score["interval"], False) for captain, score in figures["duels"].items()]
    in_dice = ("beam_dice", "beam_dice_interval", "beam_dice_extrapolated")
    return {
        "fixes.svg": dots("An EMP battery's worth under each fix", fixes),
        "dice.svg": dots("What an EMP die is worth", breakdown, "Beam dice", in_dice),
        "handicap.svg": prizecrew.line_chart(
            "Score against the budget handicap",
            curves,
            x="Points, as a share of an even match",
            percent_x=True,
            level=0.5,
        ),
        "rulings.svg": dots("An EMP die's worth, changing one thing", varied, "Beam dice", in_dice),
        "captains.svg": prizecrew.dot_chart(
            "An ORC fleet against itself refitted with beams",
            {"": duels},
            mark=0.5,
            x="Score of the fleet with EMP",
            percent=True,
        ),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "docs" / "emp-study")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--redraw", action="store_true", help="draw the charts from the folder's figures.json")
    parser.add_argument("--overwrite", action="store_true", help="replace the files if they exist")
    given = parser.parse_args()
    stored = given.out / "figures.json"
    if given.redraw and not stored.exists():
        parser.error(f"there is no {stored} to draw from")
    for path in (given.out / name for name in FILES):
        if path.exists() and not given.overwrite and not (given.redraw and path == stored):
            parser.error(f"{path} exists; give --overwrite to replace it")
    given.out.mkdir(parents=True, exist_ok=True)
    if not given.redraw:
        stored.write_text(json.dumps(study(given.scale), indent=1) + "\n", encoding="utf-8")
    for name, chart in charts(json.loads(stored.read_text(encoding="utf-8"))).items():
        (given.out / name).write_text(chart.svg(), encoding="utf-8")


if __name__ == "__main__":
    main()
