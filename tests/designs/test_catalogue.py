import csv
import json
from collections import Counter
from pathlib import Path

import pytest

from prizecrew.errors import MalformedError
from prizecrew.fullthrust.designs.catalogue import catalogue, find_design, our_designs
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.legality import faults, warnings
from prizecrew.fullthrust.designs.notation import plain
from prizecrew.fullthrust.designs.record import from_record, to_record

FACTION_SIZES = {"ORC": 9, "RAV": 8, "NAC": 14, "NSL": 14, "FSE": 14, "ESU": 15, "Merchant": 8, "KV": 16, "PH": 21}
# The book prints 671 for the Do'San, but its parts cost 691.
MISPRINTS = {"kv-dosan": 691}


@pytest.fixture(scope="module")
def printed(shared):
    files = (json.loads(file.read_text(encoding="utf-8")) for file in (shared / "ships").glob("published*.json"))
    return [ship for file in files for ship in file["ships"] if ship["faction"] != "SV"]


@pytest.fixture(scope="module")
def figures():
    """As the Fleet Books and the Star Ranger site print them. NOTICE has the credits."""
    with Path(__file__).with_name("printed.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    numbers = ("mass", "points", "crew_factors")
    return [
        row | {key: int(row[key]) for key in numbers} | {"hull_rows": [*map(int, row["hull_rows"].split())]}
        for row in rows
    ]


def test_the_table_of_printed_figures_agrees_with_the_reference(figures, printed):
    reference = {ship["id"]: {key: ship[key] for key in figures[0]} for ship in printed}
    assert {ship["id"]: ship for ship in figures} == reference


def test_every_published_design_costs_what_is_printed(figures):
    assert sorted(ship["id"] for ship in figures) == sorted(design.id for design in catalogue())
    for ship in figures:
        design = find_design(ship["id"])
        price = cost(design)
        assert (design.mass, price.mass) == (ship["mass"], ship["mass"]), ship["id"]
        assert price.points == MISPRINTS.get(ship["id"], ship["points"]), ship["id"]
        assert (list(design.rows), design.crew) == (ship["hull_rows"], ship["crew_factors"]), ship["id"]


def test_every_published_design_has_the_printed_systems(printed):
    for ship in printed:
        design = find_design(ship["id"])
        assert find_design(("Ravager " if ship["faction"] == "RAV" else "") + ship["name"]) is design
        figures = (
            [layer.plain for layer in design.shell],
            design.thrust,
            design.ftl,
            design.screens,
            design.fire_controls,
        )
        keys = ("thrust", "ftl", "screen_level", "fire_controls")
        assert figures == (ship["armour"], *(ship[key] for key in keys))
        wanted = [(each["type"], each.get("class", 0), frozenset(each.get("arcs", ())), 0) for each in ship["systems"]]
        wanted += [("fighter_bay", 0, frozenset(), 0)] * ship["fighter_bays"]
        wanted += [("magazine", 0, frozenset(), each["mass"]) for each in ship["magazines"]]
        wanted += [(each["type"], 0, frozenset(), each.get("carries_mass", each["mass"])) for each in ship["holds"]]
        fitted = [(each.kind, each.rating, frozenset(each.arcs), each.size) for each in design.systems]
        assert Counter(fitted) == Counter(wanted), ship["id"]


def test_the_catalogue_is_whole_legal_and_credited():
    assert Counter(design.faction for design in catalogue()) == FACTION_SIZES
    for design in catalogue() + our_designs():
        assert faults(design) == warnings(design) == [], design.name
        assert design.source
        assert from_record(to_record(design), "a copy") == design


def test_every_name_and_id_finds_its_own_design():
    designs = catalogue() + our_designs()
    assert len({plain(design.name) for design in designs}) == len(designs)
    for design in designs:
        assert find_design(design.name.upper()) is find_design(design.id) is design


def test_names_are_forgiving_and_slips_get_a_suggestion():
    assert find_design("gargoyles").name == "Gargoyle"
    assert find_design("szent istv\u00e1n").name == "Szent Istvan"
    with pytest.raises(MalformedError, match="did you mean 'Gargoyle'"):
        find_design("gargoil")


def test_ships_lists_published_designs_apart_from_ours(cli):
    listed = cli("ships", "--json").json
    assert len(listed["published"]) == 119
    assert [ship["name"] for ship in listed["ours"]] == [design.name for design in our_designs()]
    assert "Ground Zero Games" in listed["credit"]
    text = cli("ships").out
    assert text.index("Kra'Vak") < text.index("Prize Crew's own designs, not published") < text.index("Kobold")
    assert "Jon Tuffley" in text


@pytest.mark.parametrize("arguments", [["--faction", "kravak"], ["-f", "KV"], ["Kra'Vak"]])
def test_ships_filters_by_faction(cli, arguments):
    listed = cli("ships", *arguments, "--json").json
    assert (len(listed["published"]), listed["ours"]) == (16, [])


def test_ships_shows_several_in_full(cli):
    text = cli("ships", "gargoyle", "kobold").out
    assert "148 (CPV 123)" in text
    assert "class 2 EMP battery (AP FP F)" in text
    assert "Prize Crew's own design" in text


def test_ships_refuses_an_unknown_faction(cli):
    ran = cli("ships", "--faction", "orks")
    assert ran.code == 2
    assert "did you mean 'ORC'" in ran.err
