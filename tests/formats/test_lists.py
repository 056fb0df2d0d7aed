"""Every word and number of a list or a table is used, is said to be passed over, or is an error."""

from dataclasses import replace

import pytest
from written_fleets import check_clean, check_stray, read

from prizecrew.errors import InputError, LimitError
from prizecrew.formats.ships import parse_fleet
from prizecrew.fullthrust.designs.catalogue import design_named
from prizecrew.fullthrust.designs.design import Fitting
from prizecrew.fullthrust.designs.notation import plain

BUILDER = """++ Rim Raiders [766pts] ++

+ Cruisers [290pts] +
Troll [290pts]

+ Escorts [476pts] +
2x Gargoyle [296pts]
2x Goblin [180pts]

++ Total: [766pts] ++
"""
POST = """**Rim Raiders** (586 pts)
Faction: ORC
Player: Sam

Capital ships
* *Troll* (flagship)
Escorts (2)
* ~~Ogre~~
* 2 x Gargoyle @ 148 = 296  // still to paint
3 ships, 586 points
"""


def short(value):
    return str(value)[:40]


@pytest.mark.parametrize(
    ("text", "fleet"),
    [
        ("Ettin (3 torpedo fighters)", "Ettin (torpedo fighters)"),
        ("2 Ettin (3 x torpedo)", "2 Ettin (torpedo fighters)"),
        ("Ettin with 3 torpedo bombers", "Ettin (torpedo fighters)"),
        ("Ettin (2 torpedo, 1 heavy)", "Ettin (2 torpedo, 1 heavy fighters)"),
        ("Ettin [Interceptor x2, Attack x1] 493 pts", "Ettin (2 interceptor, 1 attack fighters)"),
        ("Ettin (fast, heavy, empty)", "Ettin (fighters: 1 fast, 1 heavy, 1 empty)"),
        ("Ettin (fighters: 1 fast, 2 empty)", "Ettin (fighters: 1 fast, 2 empty)"),
        ("Ark Royal (6 fighter groups)", "Ark Royal"),
        ("Ark Royal (Interceptors)\nEttin (heavy)", "Ark Royal (interceptor fighters), Ettin (heavy fighters)"),
        ("Troll (heavy)\nKonstantin attack carrier", "Troll, Konstantin"),
        ("2 Waldburg missile destroyers\nWaldburg (M)", "3 Waldburg/M"),
        ("Waldburg (missile), Waldburg DDM, Waldburg destroyer", "2 Waldburg/M, Waldburg"),
        ("Sha'Ken (Light Freighter), 2 Free Trader Free Trader", "Sha'Ken, 2 Free Trader"),
        ("Heavy Cruiser (Troll)", "Troll"),
        ("Hob (Goblin)", "Hob (Goblin)"),
        ("Troll Slayer (gargoyle)", "Troll Slayer (Gargoyle)"),
        ("Troll + 2 Goblin & a Gremlin", "Troll, 2 Goblin, Gremlin"),
        ('Troll "Reaver" (TMF 87, NPV 290)', "Reaver (Troll)"),
        ('2 Gargoyle "Reaver", "Raider"', "Reaver (Gargoyle), Raider (Gargoyle)"),
        ('"Troll", "Goblin"', "Troll, Goblin"),
        ("Goblin 2 x 90 pts", "2 Goblin"),
        ("Ettin 433 pts, Ettin 487 pts, Ettin 499 CPV", "3 Ettin"),
        ("Troll\n290 pts\nGoblin\n90 pts\nTotal 380", "Troll, Goblin"),
        ("Class,Fighters\nEttin,3 heavy", "Ettin (heavy fighters)"),
        ("Class,Interceptors,Heavy fighters\nEttin,2,1\nTroll,0,-", "Ettin (2 interceptor, 1 heavy fighters), Troll"),
        ("Class,No. of hulls\nTroll,2\nGoblin,3", "2 Troll, 3 Goblin"),
        ("Class,Total ships\nTroll,2\nGoblin,20", "2 Troll, 20 Goblin"),
        ("Class,Type,Qty\nWaldburg,Missile Destroyer,2", "2 Waldburg/M"),
        ("Class,Variant\nWaldburg,M\nWaldburg,", "Waldburg/M, Waldburg"),
        ("Class,Count\nGoblin,1.2E+01", "12 Goblin"),
        ("Ship,Class\nTroll,Goblin", "Troll (Goblin)"),
        ("Qty\tShip\tCost\n2\tGoblin\t180\nTotal\t\t180", "2 Goblin"),
    ],
    ids=short,
)
def test_what_is_all_used_needs_no_notice(text, fleet):
    found, notices = read(text)
    assert (str(found), notices) == (fleet, [])


@pytest.mark.parametrize(
    ("text", "fleet", "said"),
    [
        ("#1 Troll\n#2 Goblin\nGremlin", "Troll, Goblin, Gremlin", ["numbering, not counts: '#1', '#2'"]),
        ("1 Troll\n2 Goblin\n3 Gremlin", "Troll, 2 Goblin, 3 Gremlin", ["1 to 3 for counts"]),
        ("# 2 Troll\nGoblin", "Goblin", ["comment: '# 2 Troll'"]),
        ("Ettin (2 torpedo fighters)", "Ettin (2 torpedo, 1 standard fighters)", ["fills 2 of 3"]),
        ("Ettin\nHeavy fighters", "Ettin (heavy fighters)", ["'Heavy fighters' for the fighters of the Ettin"]),
        (
            "1x Ettin:\n - 2x Interceptors (36 pts)\n - 1x Attack fighter group (24 pts)",
            "Ettin (2 interceptor, 1 attack fighters)",
            ["2x Interceptors", "1x Attack"],
        ),
        ("Troll battleship", "Troll", ["'battleship': Troll is listed as ORC heavy cruiser"]),
        ("Troll (Flagship)", "Flagship (Troll)", ["name, which changes nothing about the ship: 'Flagship'"]),
        ("3 Musketeers (troll)", "3 Musketeers (Troll)", ["all 3 ships"]),
        ('2 "Fire & Ice" (Troll)', '2 "Fire & Ice" (Troll)', ["all 2 ships"]),
        ("2 Troll (Fire & Ice)", "Fire (Troll), Ice (Troll)", ["'Fire & Ice'"]),
        ("Ettin (Heavy Metal)", "Heavy Metal (Ettin)", ["'Heavy Metal'"]),
        (",Class\n0,Troll\n1,Goblin", "Troll, Goblin", ["want of a heading: '0', '1'"]),
        ("1. Troll, 2. Goblin; 3) Ogre, #4 Roma", "Troll, Goblin, Ogre, Roma", ["'1.', '2.', '3)', '#4'"]),
        ("Goblins", "Goblin", ["one ship, as it has no count"]),
        ("Goblin 270 pts", "Goblin", ["'270 pts' does not match Goblin, at 90 points; that is what 3 would"]),
        ("2 Goblin @ 180", "2 Goblin", ["'@ 180' does not match Goblin"]),
        ("Troll (mass 78)", "Troll", ["'mass 78' does not match Troll, at 87 mass"]),
        ("290 Troll", "290 Troll", ["also Troll's price"]),
        ("Troll 290", "Troll", ["for points, not for a count: '290'"]),
        ("Troll\nGoblin\nTotal: 3 ships, 470 pts", "Troll, Goblin", ["line 3: '3 ships'", "at 380 points"]),
        (BUILDER, "Troll, 2 Gargoyle, 2 Goblin", ["name: 'Rim Raiders", "heading: 'Cruisers [290pts]', 'Escorts"]),
        (
            POST,
            "Troll, 2 Gargoyle",
            ["'Rim Raiders", "'Player: Sam', '// still to paint'", "'Capital ships'", "'flagship'", "'~~Ogre~~'"],
        ),
        ("Class,Notes,Crew\nTroll,x2,5", "Troll", ["under 'Notes', 'Crew'"]),
        ("Class,Qty,Pts\nTroll,2,580\n,2,580", "2 Troll", ["row with no ship: '2', '580'"]),
        ("Class,Points\nTroll,580", "Troll", ["line 2: '580' does not match Troll"]),
        ("Class,Qty\nTroll,2\nOgre,0\nTotal,3", "2 Troll", ["line 4: '3' does not match", "count is 0: 'Ogre, 0'"]),
        ("Class,Fighters\nEttin,2", "Ettin", ["'2' under 'Fighters'"]),
        ('Class,Notes\nTroll,"big\nGoblin,small"\nOgre,', "Troll, Ogre", ["lines 2 to 3", "'Notes'"]),
        ('ships = ["troll 300 pts  # old price"]', "Troll", ["entry 1 of ships: '300 pts'", "'# old price'"]),
        ('ships = ["troll"]\n[[design]]\nname = "Imp"\nmass = 9\nhull = 2\nthrust = 2', "Troll", ["uses: 'Imp'"]),
    ],
    ids=short,
)
def test_what_is_passed_over_or_assumed_is_said(text, fleet, said):
    found, notices = read(text)
    assert str(found) == fleet
    assert len(notices) == len(said), notices
    for part, notice in zip(said, notices, strict=True):
        assert part in notice


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Marlinspike heavy cruiser 300 pts\nTibet 162 pts\nWarsaw 93 pts", "line 1: unknown ship 'Marlinspike'"),
        ("Iron Marlin 300 pts\nTibet 162 pts\nWarsaw 93 pts", "line 1: unknown ship 'Iron Marlin'"),
        ("Marlinspike fleet carrier\n\nTibet\nWarsaw", "line 1: unknown ship 'Marlinspike'"),
        ("Marlinspike\n\nTibet\n\nWarsaw", "line 1: unknown ship 'Marlinspike'"),
        ("Goblin squadron\nTroll", "line 1: unknown ship .* If it is a title"),
        ("Victoria (Marlinspike-class cruiser)", "unknown ship 'Marlinspike'"),
        ('Marlinspike - "Victoria"', "unknown ship 'Marlinspike'"),
        *((text, "unknown ship") for text in ("Valley Forge/S", "Falke/S", "Falke-S", "Tacoma/A", "Troll - Refit")),
        ('ships = [{ design = "Falke/S" }]', "unknown ship 'Falke/S'"),
        ("Ticonderoga missile destroyer", "no such variant"),
        ("Troll, light cruiser", "unknown ship"),
        ("Troll\n#2 Goblin", "a numbered ship or a comment"),
        ("Goblins:\n2 Goblin", "a ship or a heading"),
        ("2 Escorts: Troll, Fomor", "put the count next to the class"),
        ("Seven Sisters (troll)", "a name"),
        ("Seven (troll)", "a name"),
        ("pts " * 48 + "x", "unknown ship"),
        ("Troll (+ Goblin)", "cannot tell"),
        ("Radetzky - 195 x4 pts", "cannot tell"),
        ("3 torpedo fighters - Ettin", "after the class"),
        ("Goblin 20", "write '20 x Goblin'"),
        ("Troll, 2x\nGoblin", "unknown ship '2x'"),
        ("Troll (Reaver, Goblin", "not closed"),
        ("2 Ettin (6 torpedo fighters)", "room for 3 of the 6"),
        ("Ettin x3 torpedo fighters", "count ships or fighters"),
        ("Ark Royal (heavy, torpedo)", "say how many"),
        ("Ettin (heavy interceptors)", "unknown type of fighter"),
        ("Ettin (Intercepters)", "did you mean 'interceptor'"),
        ("Troll\n2 heavy fighters", "whose fighters"),
        ("Class,In service\nTroll,2\nGoblin,20", "is the column 'In service' a count"),
        ("Class,Hulls\nTroll,25", "is the column 'Hulls' a count"),
        ("Class,Total\nTroll,2", "is the column 'Total' a count"),
        ("Class,Name\nTroll,Reaver\n?,Raider", "line 3: unknown ship"),
        ("Class,Qty\nTroll,2\n,2\nOgre,1", "line 3: the class is missing"),
        ("Class,Qty,\nEttin,1,3 heavy", "a ship's fighters"),
        ("Class,Count,In service\nTroll,,2", "is the column 'In service' a count"),
        ("Class,Variant\nFalke,S", "unknown ship"),
        ("Name,Class\nVictoria,Marlinspike", "unknown ship 'Marlinspike'"),
        ("Class,Fighters\nEttin,lots", "unknown type of fighter"),
        ("Class,Notes\nTroll,\n,Goblin", "line 3: the class is missing"),
        ("2 Ogre\nClass,Qty\nTroll,1", "line 1: ships are listed above"),
        ('Class,Notes\nTroll,"big\nGoblin,small', "line 2: a quotation mark is never closed"),
        ("1,Troll\n2,Goblin\n3,Gremlin", "add a header row"),
        ('{"ships": ["troll"], "ships": ["ogre"]}', "'ships' is given twice"),
    ],
    ids=short,
)
def test_what_could_be_another_fleet_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("first_line", "name"),
    [
        ("Iron Fist\n", "Iron Fist"),
        ("Iron Fist\n=========", "Iron Fist"),
        ("Iron Fist 586 pts", "Iron Fist"),
        ("Iron Fist (1,000 points)", "Iron Fist"),
        ("Iron Fist 1200 pts", "Iron Fist"),
        ("Iron Fist 500 pts\n", "Iron Fist"),
        ("[b]Iron Fist[/b]", "Iron Fist"),
        ("Fleet: Iron Fist", "Iron Fist"),
        ("3rd Cruiser Squadron", "3rd Cruiser Squadron"),
        ("# Task Force Roma", "Task Force Roma"),
        ("Cruisers:", ""),
    ],
)
def test_a_title_is_said_to_be_one(first_line, name):
    fleet, notices = read(f"{first_line}\nTroll\n2 Gargoyle")
    assert (str(fleet), fleet.name) == ("Troll, 2 Gargoyle", name)
    assert name in notices[-1]


@pytest.mark.parametrize(
    "name",
    [
        "Troll - Refit",
        "Raider (Mk 2)",
        "Troll 2",
        "Troll, Improved",
        'Troll "B"',
        "Goblin x2",
        "Total",
        "Mass 30",
        "Point Defence Escort",
    ],
)
@pytest.mark.parametrize(
    "form", ["{}", "2 {}", "ogre, 2x {} (290 pts)", "- Fang ({})\n- ogre", "{} x3", "Class;Qty\n{};2", "ogre\n{}"]
)
def test_a_design_of_your_own_is_found_by_its_whole_name(name, form):
    own = replace(design_named("troll"), name=name, id="")
    fleet = parse_fleet(
        form.format(name), find=lambda text: own if plain(text) == plain(name) else design_named(text), notify=print
    )
    assert set(fleet.designs) - {design_named("ogre")} == {own}


def test_a_load_that_differs_from_the_class_is_shown_even_if_standard():
    own = replace(read("Ettin (heavy)")[0].designs[0], name="Hive")
    fleet = parse_fleet("Hive (standard fighters)", find=lambda text: own if text == "Hive" else None)
    assert str(fleet) == "Hive (standard fighters)"


def test_a_list_of_too_many_words_is_refused():
    with pytest.raises(LimitError, match="20,000 words"):
        read("\n".join(["troll" + ", 290 pts" * 5000] * 3))


def test_known_fleets_read_exactly_in_every_style():
    for seed in range(300):
        check_clean(seed)


def test_a_stray_token_never_gives_another_fleet_without_a_word():
    outcomes = {check_stray(seed) for seed in range(400)}
    assert outcomes == {"refused", "named in a notice", "shown in a name", "the same ships", "meant"}


@pytest.mark.parametrize("launcher", ["salvo_missile_rack", "extended_range_rack"])
def test_any_launcher_makes_a_missile_ship(launcher):
    archer = replace(design_named("goblin"), name="Archer", systems=(Fitting(launcher, arcs=("FP", "F", "FS")),))
    notices = []
    fleet = parse_fleet(
        "Archer missile frigate",
        find=lambda name: archer if plain(name) == "archer" else design_named(name),
        notify=notices.append,
    )
    assert list(fleet.designs) == [archer]
    assert any("passed over" in notice for notice in notices)
