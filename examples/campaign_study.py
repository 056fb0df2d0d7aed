"""Over a whole campaign, does a fleet do better with EMP or with beams? And is any one policy best?

This makes the campaign's figures and charts in docs/emp-study.md and docs/campaign.md.
"""

import argparse
import json
from pathlib import Path

import prizecrew

SEED = 1
FILES = ("campaign.json", "campaign.svg", "policies.svg")
BEAMS = {"beams": {"weapon": "beam"}}
VARIATIONS = {
    "As shipped": {},
    "Prizes sell for twice as much": {"economy": {"sale": 1.2, "cargo": 1.4}},
    "Prizes sell for half as much": {"economy": {"sale": 0.3, "cargo": 0.35}},
    "Commissioning is free": {"economy": {"commission": 0}},
    "Hull costs 4 times as much to mend": {"economy": {"box": 12}},
    "The yard mends 3 times as fast": {"economy": {"hull_dice": 3}},
    "A prize adrift is lost on 3+": {"economy": {"retaken_on": 3}},
    "New ships cost twice as much": {"economy": {"build": 3}},
    "Never boarding a warship": {"policy": "butcher"},
    "No damage control (CREW-3)": {"options": "damage_control=off"},
    "EMP under fix A": {"options": str(Path(__file__).parent / "fair-emp" / "fix-a.toml")},
}


def study(campaigns):
    def rows(**terms):
        found = prizecrew.playtest_campaign(campaigns=campaigns, seed=SEED, **terms).to_json()["rows"]
        print(terms, [row["won"]["value"] for row in found], flush=True)
        return found

    return {
        "campaigns": campaigns,
        "variations": {label: rows(against=BEAMS, **terms) for label, terms in VARIATIONS.items()},
        "policies": rows(policy="all"),
        "difficulties": {level: rows(difficulty=level)[0]["won"] for level in ("easy", "hard")},
    }


def charts(figures):
    def dot(label, row):
        return label, row["won"]["value"], *row["won"]["interval"], False

    pairs = {label: [dot("EMP", emp), dot("beams", beams)] for label, (emp, beams) in figures["variations"].items()}
    policies = [dot(row["label"], row) for row in sorted(figures["policies"], key=lambda row: -row["won"]["value"])]
    scale = {"mark": 0.5, "x": "Campaigns won", "percent": True}
    return {
        "campaign.svg": prizecrew.dot_chart("The Rim, with EMP and with beams", pairs, **scale),
        "policies.svg": prizecrew.dot_chart("The Rim, by the commodore's policy", {"": policies}, **scale),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "docs" / "emp-study")
    parser.add_argument("--campaigns", type=int, default=1000, help="for each row")
    parser.add_argument("--overwrite", action="store_true", help="replace the files if they exist")
    given = parser.parse_args()
    for path in (given.out / name for name in FILES):
        if path.exists() and not given.overwrite:
            parser.error(f"{path} exists; give --overwrite to replace it")
    given.out.mkdir(parents=True, exist_ok=True)
    figures = study(given.campaigns)
    (given.out / FILES[0]).write_text(json.dumps(figures) + "\n", encoding="utf-8")
    for name, chart in charts(figures).items():
        (given.out / name).write_text(chart.svg(), encoding="utf-8")


if __name__ == "__main__":
    main()
