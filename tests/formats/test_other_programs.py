"""Stat blocks, ftGameViewer's games and Fleet Manager's files. The samples are our own, in each one's shape."""

import json
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest
from on_disk import write

import prizecrew
from prizecrew.api import lookup, shipyard
from prizecrew.errors import InputError, LimitError
from prizecrew.formats.games import engagement_from_record, engagement_to_record
from prizecrew.fullthrust.designs.catalogue import catalogue, design_named
from prizecrew.fullthrust.designs.design import Layer
from prizecrew.fullthrust.designs.notation import fitting_name, write_fittings
from prizecrew.fullthrust.engagement import Engagement

pytestmark = pytest.mark.filterwarnings("ignore::prizecrew.formats.notices.ConversionNotice")

BLOCK = """PETREL class HEAVY CRUISER
TMF: 90   NPV: 302
TECHNICAL SPECIFICATIONS:
Classification: Heavy Cruiser
Displacement: 9,000 Tonnes [MASS Factor 90]
Hull Type: Average [Hull Integrity 24]
Crew: 12 officers, 78 ratings [Crew Factor 5]
Armament: 2 x Class 1, 1 x Class 2
  batteries, 1 Pulse Torpedo Launcher
  1 Salvo Missile Launcher
Magazine Capacity: 2 standard salvos
Defences: 2 Point Defence Systems, Level 1 Screens and Grade 3 Armour
Sensor Suite: Standard sensors, 2 Fire-control systems, 1 Area-Defence Fire Control
Drive Systems: Main Drive Rating 4, FTL (Jump) Drive
Hangar Bays: 1 bay holding 6 heavy fighters
Notes: she leaks
"""
FORWARD = ["FP", "F", "FS"]
TERN = {
    "schema_version": 2,
    "id": "a1",
    "ruleset": "fb",
    "race": "human",
    "name": "Tern",
    "type_label": "Carrier",
    "tmf": 100,
    "hull_boxes": 20,
    "hull_rows": 3,
    "armour": 2,
    "thrust": 2,
    "ftl": True,
    "streamlining": "none",
    "systems": [
        {"uid": "s1", "type": "emp", "class": 2, "arcs": ["F", "FP", "AP"]},
        {"uid": "s2", "type": "sm_launcher", "arcs": ["F"]},
        {"uid": "s3", "type": "sm_magazine", "capacity": 4, "feeds": []},
        {"uid": "s4", "type": "sm_magazine", "capacity": 5, "feeds": ["s2"]},
        {"uid": "s5", "type": "hangar", "bays": 2},
        {"uid": "s6", "type": "screen", "level": 2},
        {"uid": "s7", "type": "fire_control"},
        {"uid": "s8", "type": "graser", "class": 1, "arcs": FORWARD, "no_reroll": True},
        {"uid": "s9", "type": "sm_rack", "load": "er", "arcs": FORWARD},
        {"uid": "s10", "type": "hold", "kind": "troop", "mass": 4},
    ],
    "default_loadout": {
        "fighters": [{"hangar": "s5", "type": "long_range"}],
        "magazines": [{"magazine": "s3", "salvos": ["std", "std"]}, {"magazine": "s4", "salvos": ["std", "er"]}],
    },
}
FLEET = {
    "ruleset": "fb",
    "name": "Home",
    "ships": [
        {"name": "Ace", "design_id": "a1", "loadout": {"fighters": [{"hangar": "s5", "type": "heavy"}] * 2}},
        {"name": "Bee", "design_id": "fb:fb2:kv-do-san", "loadout": None, "damage": {"hull": 3}},
        {"name": "Lost", "design_id": "fb:fb1:fse-roma", "status": "destroyed"},
        {
            "design_id": "fb:fb2:ph-tyaph",
            "loadout": {"pulsers": [{"pulser": "s10", "mode": "C"}, {"pulser": "s9", "mode": "L"}]},
        },
        {"design_id": "fb:sr:rav-raider-type-ii-needle"},
    ],
}
EXPORT = {"schema_version": 2, "kind": "FTFleet", "fleet": FLEET, "designs": [TERN], "factions": []}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(given):
    notices = []
    text = given if isinstance(given, str) else json.dumps(given)
    return lookup.fleet_from_text(text, notify=notices.append), "\n".join(notices)


def game():
    def placed(name, owner):
        return {"id": name, "owner": owner, "object": json.loads(shipyard.export(name, "ftlibship"))}

    start = [placed("troll", "Ann") | {"objType": "ship", "dmgHull": 2}, {"objType": "terrain"}]
    placings = [placed(*each) | {"name": "placeShip"} for each in (("keraph", "Bo"), ("goblin", "Ann"))]
    return {"name": "Picket", "initialState": {"objects": start}, "commands": [*placings, {"name": "moveShip"}]}


def test_a_stat_block_is_read_whole():
    fleet, notices = read(BLOCK)
    (design,) = fleet.designs
    figures = (design.mass, design.hull, design.armour, design.thrust, design.ftl, design.screens, design.fire_controls)
    assert (design.name, design.type, figures) == ("PETREL", "Heavy Cruiser", (90, 24, 3, 4, True, 1, 2))
    assert write_fittings(design.systems) == [
        *("2 x class 1 beam (all)", "class 2 beam (FP F FS)", "pulse torpedo (F FS)", "salvo launcher (FP F FS)"),
        *("magazine 4", "2 x PDS", "ADFC", "fighter bay (heavy)"),
    ]
    assert "gives no arcs, so these were assumed" in notices and "under 'Notes'" in notices
    assert f"302 points in its block, and {design.points} as read" in notices


@pytest.mark.parametrize(
    "retyped",
    [
        str.upper,
        lambda text: text.replace("Factor 5]", "Factor 5] (too few,\nare they?)"),
        lambda text: text.replace(": ", ":").replace("\n", "\r\n\r\n"),
        lambda text: text.replace("[", "(").replace("]", ")"),
        lambda text: "".join(f"> {line}\n" for line in text.splitlines()),
        lambda text: text.replace("Armament:", "**Armament:**").replace("Defences:", "[b]Defenses:[/b]"),
    ],
)
def test_a_stat_block_as_people_post_it(retyped):
    assert read(retyped(BLOCK))[0].designs[0].systems == read(BLOCK)[0].designs[0].systems


def block_of(design, name):
    counted = Counter(fitting_name(each) for each in design.systems if not each.size)
    sized = [
        f"{'Magazine capacity' if each.kind == 'magazine' else fitting_name(each)} {each.size}"
        for each in design.systems
        if each.size
    ]
    return "\n".join(
        [
            f"Class Name: {name}",
            f"Displacement: {design.mass}00 Tonnes",
            f"Hull Type: [Hull Integrity {design.hull}, {design.hull_rows} rows]",
            f"Crew: [Crew Factor {design.crew}]",
            f"Armament: {', '.join([*(f'{count} x {line}' for line, count in counted.items()), *sized])}",
            f"Defences: Level {design.screens} screens, Grade {'/'.join(str(each.boxes) for each in design.shell) or 0}"
            " armour",
            f"Sensor Suite: {design.fire_controls} fire control systems",
            f"Drive Systems: Main Drive Rating {design.thrust}{'A' * (design.tech == 'kravak')}" + ", FTL" * design.ftl,
        ]
    )


def test_the_catalogue_as_stat_blocks_keeps_its_prices_and_under_its_own_names_its_arcs():
    for design in catalogue():
        known, other = (read(block_of(design, name))[0].designs[0] for name in (design.name, "Other"))
        assert (Counter(known.systems), known.crew, known.tech) == (Counter(design.systems), design.crew, design.tech)
        assert other.points == design.points, design.name


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Pulse Torpedo Launcher", "Photon Torpedo", "line 8: unknown system or figure 'photon torpedo"),
        ("Notes: she leaks", "Special: 2 phasers", "line 16: unknown system"),
        ("Notes: she leaks", "Hull Integrity: 25", "hull is given twice"),
        ("[Hull Integrity 24]", "", "needs its Hull Integrity"),
        ("6 heavy", "12 heavy", "1 cannot hold 12"),
        ("2 Point Defence Systems", "2 beams", "needs a class"),
        ("2 Point", "999 Point", "number of systems"),
        ("she leaks", "x" * 5000, "length of a stat block"),
    ],
)
def test_what_a_stat_block_cannot_mean_is_refused(old, new, message):
    with pytest.raises(InputError, match=message):
        read(BLOCK.replace(old, new))


def test_a_fleet_manager_design():
    fleet, notices = read({"schema_version": 2, "kind": "FTDesign", "design": TERN})
    (design,) = fleet.designs
    assert (design.mass, design.hull, design.hull_rows, design.screens, design.fire_controls) == (100, 20, 3, 2, 1)
    assert write_fittings(design.systems) == [
        *("class 2 EMP battery (AP FP F)", "salvo launcher (FP F FS, magazine 2)", "magazine 4"),
        *("magazine 5 (1 extended)", "fighter bay (long-range)", "fighter bay (empty)"),
        *("class 1 heavy graser (FP F FS)", "extended-range rack (FP F FS)", "troop space 4"),
    ]
    assert "arcs are F was given FP F FS" in notices and "a bay with no fighters" in notices
    assert lookup.fleet(f"2 {write('Tern.FTDesign', json.dumps(TERN))}").designs == [design] * 2


def test_a_fleet_manager_phalon():
    systems = [{"uid": uid, "type": "pulser", "arcs": ["F"]} for uid in "ab"]
    shell = {"race": "phalon", "armour": 5, "armour_layers": [3, 2, 0], "systems": systems}
    (design,) = read(TERN | shell | {"default_loadout": {"pulsers": [{"pulser": "b", "mode": "C"}]}})[0].designs
    assert (design.tech, design.shell, design.pulsers) == ("phalon", (Layer(3), Layer(2)), ["M", "C"])


def test_a_fleet_manager_fleet_and_campaign():
    fleet, notices = read(EXPORT)
    assert str(fleet) == "Ace (Tern) (heavy fighters), Bee (Do'San), Tyaph (pulsers L C), Ravager Raider Type II/Needle"
    assert "left out Lost" in notices and "damage is not read" in notices
    campaign = EXPORT | {"kind": "FTCampaign", "fleet": None, "fleets": [FLEET | {"name": "Away"}, FLEET]}
    with pytest.raises(InputError, match=r"1 'Away', 2 'Home'.*war\.FTCampaign#1"):
        lookup.fleet(write("war.FTCampaign", json.dumps(campaign)))
    assert lookup.fleet("war.FTCampaign#home") == fleet


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"ruleset": "ftcd"}, "Cross Dimensions"),
        ({"schema_version": 3}, "later Fleet Manager"),
        ({"systems": [{"type": "lrpt"}, {"type": "hdc"}], "default_loadout": None}, "long-range pulse torpedo, HDC"),
        ({"default_loadout": {"fighters": [{"hangar": "s5", "type": "fast"}] * 3}}, "more for the fighter bay 's5'"),
        ({"ships": [{"design_id": "fb:sr:unsc-gaia"}]}, "neither in the file nor in the catalogue"),
        ({"ships": [{"design_id": "fb:fb1:fse-roma"}] * 501}, "length of ships"),
        ({"systems": [{"type": "pds"}] * 501}, "number of systems"),
    ],
)
def test_what_fleet_manager_has_and_we_lack_is_refused(changes, message):
    with pytest.raises(InputError, match=message):
        read(TERN | changes)


def test_a_game_has_a_fleet_for_each_player():
    with pytest.raises(InputError, match="2 fleets: 1 'Ann', 2 'Bo'"):
        lookup.fleet(game())
    write("a.ftgame.json", json.dumps(game()))
    assert (str(lookup.fleet("a.ftgame.json#ann")), lookup.ship("a.ftgame.json#2").points) == ("Troll, Goblin", 398)
    assert "damage and positions are not read" in read(json.dumps(game()) + "\n#Ann")[1]
    with pytest.raises(InputError, match="no ship has been placed"):
        read({"initialState": {}, "commands": []})
    with pytest.raises(LimitError, match="length of commands"):
        read({"commands": [{}] * 100_001})


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list) and key != "object":
            yield from places(data[key])


@pytest.mark.parametrize("make", [partial(json.loads, json.dumps(EXPORT)), game])
def test_a_wrong_value_anywhere_gives_a_plain_error(make):
    data, refused = make(), 0
    for holder, key in list(places(data)):
        right = holder[key]
        for holder[key] in (None, "x", -1, [[]], {"a": 1}):
            try:
                lookup.fleet(data)
            except InputError:
                refused += 1
        holder[key] = right
    assert refused > 50


@pytest.mark.parametrize(
    "file", ["three-rows.toml", "graser.toml", "stat-block.txt", "fleetmanager-design.json", "whole-game.ftgame.json"]
)
def test_the_shared_inputs_fight(shared, file):
    assert prizecrew.battle(shared / "inputs" / file, "gremlin", seed=1).state.over


SHIP = {"name": "A", "mass": 200, "hull": 30, "thrust": 2}
THEIRS = {"name": "A", "mass": 200, "hull": {"points": 30}}


@pytest.mark.parametrize(
    ("named", "ours", "ftlibship", "manager"),
    [
        ("cloak", "cloak", "cloakField", "cloak"),
        ("cloak", "cloaking device", "cloakDevice", "cloak_device"),
        ("stealth", "stealth field", "stealthField", "stealth_field"),
        ("nova cannon", "nova cannon", "spinalNova", "nova_cannon"),
        ("wave gun", "wave gun", "spinalWave", "wave_gun"),
        ("reflex field", "reflex field", "reflex", "reflex_field"),
        ("mine", "2 x mines", "mineLayer", "minelayer"),
        ("boarding torpedo", "boarding torpedo", "boardingTorpedoLauncher", "boarding_torpedo"),
        ("gunboat", "gunboat rack", "gunboatRack", "gunboat_rack"),
        ("spinal mount", "spinal beam", "spinalBeam", "spinal_beam"),
        ("Sa'Vasku", "stinger", "stinger", "stinger"),
    ],
)
def test_what_is_not_played_is_refused_by_name_from_every_format(named, ours, ftlibship, manager):
    for given in (
        SHIP | {"systems": [ours]},
        THEIRS | {"systems": [{"name": ftlibship}]},
        TERN | {"systems": [{"type": manager}], "default_loadout": None},
        BLOCK.replace("90", "200").replace("Standard sensors", ours),
    ):
        for begin in (prizecrew.battle, prizecrew.game, prizecrew.companion, partial(prizecrew.playtest, battles=1)):
            with pytest.raises(InputError, match=f"not play.*{named}"):
                begin("goblin", given)


@pytest.mark.parametrize(
    ("given", "named"),
    [
        (SHIP | {"tech": "Sa'Vasku"}, "Sa'Vasku"),
        (SHIP | {"stealth": 1}, "stealth"),
        (TERN | {"race": "savasku"}, "Sa'Vasku"),
        (TERN | {"stealth_hull": 2}, "stealth"),
        (TERN | {"ships": [{"design_id": "fb:fb2:sv-sa-an-tha"}]}, "Sa'Vasku"),
        ("troll, 2 Shyy'Tha'Var", "Sa'Vasku"),
        ("sv:1000", "Sa'Vasku"),
    ],
)
def test_so_are_hulls_races_and_classes(given, named):
    with pytest.raises(InputError, match=f"not play.*{named}"):
        lookup.fleet(given)


@pytest.mark.parametrize("name", ["cloak", "nova cannon"])
def test_nor_can_a_search_be_asked_to_carry_one(name):
    with pytest.raises(InputError, match=f"not play the {name}"):
        prizecrew.ship_search(400, carry=name)


def test_a_ship_with_a_cloak_can_be_fired_on_and_its_saved_game_opens():
    shade = replace(design_named("goblin"), mass=40, systems=lookup.ship(SHIP | {"systems": ["cloak"]}).systems)
    assert prizecrew.odds("gargoyle", shade, range=9).warnings == ["No effect in play: Goblin's cloak."]
    saved = engagement_to_record(Engagement((lookup.fleet(shade), lookup.fleet("troll"))))
    assert len(engagement_from_record(saved).mustered.ships) == 2
