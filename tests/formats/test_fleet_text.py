"""Fleets as people type them, post them and save them."""

import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from random_designs import random_fleet

from prizecrew.api.lookup import fleet_from_text
from prizecrew.errors import InputError, LimitError
from prizecrew.formats.ships import fleet_toml
from prizecrew.fullthrust.designs.catalogue import catalogue, find_design, our_designs
from prizecrew.fullthrust.designs.design import Fleet, FleetShip
from prizecrew.fullthrust.designs.fleet_record import fleet_from_record, fleet_to_record

PLAIN = "Troll, 2 Gargoyle"
NAMED = "Reaver (Gargoyle), 2 Goblin"
POST = """[b]Rim Raiders - 1,000 points[/b]

Cruisers:
[list]
[*]1x Troll-class Heavy Cruiser (290 pts)
[*]2x ORC Gargoyle class CL @ 148 = 296
[/list]
Total: 586 points
"""
NAMES = st.text(st.characters(codec="utf-8"), min_size=1, max_size=20).filter(str.isprintable)


@pytest.mark.parametrize(
    ("text", "fleet"),
    [
        *[
            (text, PLAIN)
            for text in [
                "troll, 2 gargoyle",
                "TROLL;2xGargoyles;",
                "a troll and 2 gargoyles",
                "one troll, two gargoyles",
                "orc-troll,gargoyle,gargoyle",
                "Troll\r\n\r\nGargoyle x2\r\n",
                "\ufeff- Troll (290)\n- Gargoyle (x2) - 296",
                "1. Troll (Heavy Cruiser)\n2. Gargoyle\n3. Gargoyle",
                "# Raiders\n* **Troll** 290\n* 2 \u00d7 Gargoyle \u2014 148 pts each  # the EMP ships",
                "Troll\nEscorts: 2 Gargoyle",
                POST,
                "Class,Qty,Points\nTroll,1,290\n,,\nGargoyle,2,296\nTotal,3,586\n",
                "My fleet;;\n\n QUANTITY ; Ship ; Class \n1,0;Troll;Heavy Cruiser\n2;Gargoyle;Light Cruiser\n0;Ogre;\n",
                "| Ship | No. |\n|---|---|\n| Troll | 1 |\n| Gargoyle | 2 |\n| Ogre | 0 |",
                "Troll\t1\nGargoyle\t2\n",
                '"1","Troll"\n"2","Gargoyle"\n',
                "Class\nTroll\nGargoyle\nGargoyle",
                "sep=;\nTroll;1E+00\nGargoyle;\uff12\n",
                '```toml\nships\xa0= ["troll", { design = "gargoyle", count = "2" }]\n```',
                '["troll", "2 gargoyle"]',
                'Ships = ["troll", { design = "gargoyle", count = 2 }]',
            ]
        ],
        *[
            (text, NAMED)
            for text in [
                "Reaver (gargoyle), 2 goblin",
                'Gargoyle "Reaver", goblin, goblin',
                "Gargoyle (Reaver)\n2 Goblin",
                "Reaver - Gargoyle\n2 Goblin",
                "Reaver: Gargoyle class light cruiser\nGoblin x 2",
                "\u201cReaver\u201d gargoyle, 2 goblin",
                "Name,Class,Count\nReaver,Gargoyle,\n,Goblin,2",
                'ships = ["Reaver (gargoyle)", "2 goblin"]',
            ]
        ],
        ("2 gargoyle (Reaver, Raider)", "Reaver (Gargoyle), Raider (Gargoyle)"),
        ("Troll (gargoyle)", "Troll (Gargoyle)"),
        ("beijing-b, 2 Nanuchka II, waldburg/m", "Beijing/B, 2 Nanuchka II, Waldburg/M"),
    ],
)
def test_lists_tables_and_files(text, fleet):
    assert str(fleet_from_text(text)) == fleet


def test_a_title_names_the_fleet():
    assert fleet_from_text(POST).name == "Rim Raiders"


def test_a_list_can_choose_the_fighters():
    for text in ("Ettin (torpedo fighters)", "Class,Fighters\nEttin,Torpedo"):
        assert {each.fighters for each in fleet_from_text(text).designs[0].systems} == {"", "torpedo"}
    for text in ("2 Ettin (long-range fighters)", "Hive (Ettin) (no fighters)"):
        assert str(fleet_from_text(text)) == text


def test_names_that_look_alike_are_equal():
    assert fleet_from_text("E\u0301toile\xa0 Noire (troll)").ships[0].name == "\u00c9toile Noire"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("troll, 2 gargoil", "did you mean 'Gargoyle'"),
        ("Gargoyl\n\nTroll", "line 1: .* did you mean 'Gargoyle'"),
        ("Wyvern\nTroll", "line 1: unknown ship 'Wyvern'"),
        ("Troll\nWyvern\nGoblin", "line 2: unknown ship"),
        ("troll goblin", "unknown ship"),
        ("Troll - Goblin", "two classes"),
        ("Troll (Gargoyl)", "cannot tell"),
        ("Gargoyle (with more beams)", "cannot tell"),
        ("Gargoyle (refit with beams)", "unknown ship"),
        ("Goblin (2)", "write '2 x Goblin'"),
        ("2 goblin x3", "two counts"),
        ("0 goblin", "from 1 to 500"),
        ("300 goblin, 300 troll", "at most 500"),
        ("Troll (heavy fighters)", "no fighter bay"),
        ("", "no ships"),
        ("orcc:1000", "did you mean 'ORC'"),
        ("Class,Quantty\nTroll,2", "Quantty"),
        ("Class,#\nTroll,1\nGoblin,2", "is the column '#' a count"),
        ("Class,Count\nTroll,1.5", "line 2: the count must be a whole number"),
        ("Class,Count\nTroll,1\n,2", "line 3: the class is missing"),
        ("Troll,290\nGoblin,90", "add a header row"),
        ('name = "A"\nshpis = ["troll"]', "did you mean 'ships'"),
        ('name = "A"\nmass = 10\nhull = 3\nthrust = 2\narmuor = 1', "did you mean 'armour'"),
        ('name = "A"\nmass = 10\nhull = 30\nthrust = 2', "BUILD-1"),
        ('format = 2\nships = ["troll"]', "later Prize Crew"),
        ('{"ships": [7]}', "entry 1 of ships"),
        ('{"ships": ' + "[" * 100_000, "too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(InputError, match=message):
        fleet_from_text(text)


@pytest.mark.parametrize(("lines", "limit"), [(3000, "2,000 lines"), (400_000, "2,000,000 characters")])
def test_oversized_text_is_refused(lines, limit):
    with pytest.raises(LimitError, match=limit):
        fleet_from_text("# note\n" * lines + "troll")


def test_every_class_reads_back_from_a_list():
    fleet = Fleet.of(*(design for design in catalogue() + our_designs() for _ in range(2)))
    assert fleet_from_text(str(fleet)) == fleet


@given(
    st.lists(NAMES | st.sampled_from(["Two Moons", "X", "Total", "No. 2", "A, B", "and", "Mass 3", "orc"]), max_size=3)
)
@example(["`", "**[b]__"])
def test_any_name_reads_back_from_a_list(names):
    fleet = Fleet(tuple(FleetShip(find_design("goblin"), name) for name in names or [""]))
    assert fleet_from_text(str(fleet)) == fleet


@given(
    st.text(' \n\t,;|:()[]{}"#*x12=-') | st.lists(st.sampled_from([*' \n,;|:()"#x2', "troll", "class"])).map("".join)
)
def test_any_text_gives_a_fleet_or_a_plain_error(text):
    try:
        assert len(fleet_from_text(text)) >= 1
    except InputError as error:
        assert str(error)


@pytest.mark.parametrize("seed", range(5))
def test_fleets_survive_records_and_files(seed):
    first, second, third = random_fleet(seed).designs
    # Two different designs may share a name, and one may shadow the catalogue's.
    namesake = type(second)(**vars(second) | {"name": first.name if seed % 2 else "Troll"})
    ships = (FleetShip(first, 'A, "B"'), FleetShip(namesake), FleetShip(namesake), FleetShip(third), FleetShip(first))
    fleet = Fleet(ships, "Odd Lot")
    assert fleet_from_record(json.loads(json.dumps(fleet_to_record(fleet)))) == fleet
    assert fleet_from_text(fleet_toml(fleet)) == fleet


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Troll: 2", "write '2 x Troll'"),
        ("2 x 2 Goblin", "give one count"),
        ("Troll - Refit", "put that in quotes"),
        ("Ship,Number\nTroll,101\nGoblin,102", "is the column 'Number' a count"),
    ],
)
def test_a_refusal_says_what_to_write_instead(text, advice):
    with pytest.raises(InputError, match=advice):
        fleet_from_text(text)
