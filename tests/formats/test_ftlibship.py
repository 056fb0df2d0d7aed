import json
import warnings
from collections import Counter
from dataclasses import replace
from urllib.parse import quote

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_designs import random_design

from prizecrew.api import lookup, shipyard
from prizecrew.errors import IllegalError, InputError, LimitError
from prizecrew.formats.ftlibship import links
from prizecrew.formats.ftlibship.read import read_fleet
from prizecrew.formats.ftlibship.write import write_fleet
from prizecrew.formats.notices import ConversionNotice
from prizecrew.fullthrust.designs.arcs import run_of
from prizecrew.fullthrust.designs.catalogue import catalogue, design_named
from prizecrew.fullthrust.designs.construction import cost
from prizecrew.fullthrust.designs.design import Design, Fitting, Fleet
from prizecrew.fullthrust.designs.legality import faults
from prizecrew.fullthrust.designs.notation import write_fittings
from prizecrew.fullthrust.designs.systems import BUILT_IN_NAMES, PUBLISHED
from prizecrew.fullthrust.options import DEFAULTS, Options

PROJECTOR = Options(file_emp="projector")
MORE_THRUST = ("mt_missile", "mt_needle_missile", "mt_emp_missile", "emp_missile")
HULL = {"points": 30, "rows": 4, "stealth": "0", "streamlining": "none"}


@pytest.fixture(autouse=True)
def quiet(request):
    if "cli" not in request.fixturenames:
        warnings.simplefilter("ignore", ConversionNotice)


@pytest.fixture(scope="module")
def samples(shared):
    return shared / "formats" / "ftlibship"


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def ship(**entries):
    return {"name": "Test", "mass": 100, "hull": HULL, "orientation": "alpha"} | entries


def lines(**entries):
    return write_fittings(read_fleet(ship(**entries)).designs[0].systems)


def essence(design):
    """What the format can say of a design: not the order of its systems, nor where it was printed."""
    systems = Counter()
    for fitting in design.systems:
        kind = "cargo" if fitting.kind == "science" else fitting.kind
        merged = kind in ("cargo", "passengers", "troops", "tug")
        systems[kind if merged else fitting] += fitting.size if merged else 1
    return replace(design, systems=(), id="", source=""), systems


def test_every_sample_has_the_library_s_mass_and_points(samples):
    seen = 0
    for file, expected in load(samples / "expected.json").items():
        fleet = lookup.fleet(samples / file)
        for design, wanted in zip(fleet.designs, expected.get("ships", [expected]), strict=True):
            price, theirs = cost(design), wanted["5.0.0"]
            # The To'Rok's preset has a free boat bay where the book charges 18 points.
            boat = 18 * (design.name == "To'Rok")
            assert (design.name, price.mass) == (wanted["name"], theirs["mass_used"]), file
            assert price.fleet_points == theirs["points"] + boat, file
            assert price.cpv + price.fighter_cpv == theirs["cpv"], file
            seen += 1
        assert read_fleet(write_fleet(fleet)).ships == fleet.ships, file
    assert seen > 200


def test_samples_have_the_arcs_of_the_published_designs(samples):
    def mounts(design):
        return Counter(fitting for fitting in design.systems if fitting.arcs)

    designs = [
        lookup.ship(path) for path in samples.glob("**/*-*.json") if path.parent.name in ("ships", "constructed")
    ]
    differing = {design.name for design in designs if mounts(design) != mounts(design_named(design.name))}
    assert len(designs) > 100
    # The two transcriptions are known to differ here: the preset's class 3 beams face aft.
    assert differing == {"Der Theuerdank"}


def test_phalon_samples_are_phalons_with_their_shells(samples):
    designs = [design for path in samples.glob("*/*/phalon*.json") for design in lookup.fleet(path).designs]
    assert len(designs) == 28
    for design in designs:
        assert (design.tech, design.shell) == ("phalon", design_named(design.name).shell)


def test_every_later_kind_that_the_format_has_is_written_and_read_back():
    names = {name for name, kind in PUBLISHED.items() if kind.listing.supplement and name not in BUILT_IN_NAMES}
    bare = Design(name="A", mass=100, hull=10, thrust=2)
    for name in names - {*MORE_THRUST}:
        for rating, arcs, _ in [each for each in PUBLISHED[name].mounts if each[0] <= 6] or [(0, 0, 0)]:
            design = replace(bare, systems=(Fitting(name, rating, run_of("FS", arcs)),))
            assert read_fleet(write_fleet(Fleet.of(design)), options=PROJECTOR).designs == [design]
    for name in MORE_THRUST:
        with pytest.raises(IllegalError, match=f"cannot hold this: A has {PUBLISHED[name].label}"):
            write_fleet(Fleet.of(replace(bare, systems=(Fitting(name),))))


def test_exports_pass_the_schema(samples):
    schema = jsonschema.Draft7Validator(load(samples / "ship.schema.json"))
    for exported in write_fleet(Fleet.of(*catalogue(), *writable_random_designs()))["ships"]:
        assert [error.message for error in schema.iter_errors(exported)] == []


def writable_random_designs():
    for seed in range(80):
        design = random_design(seed)
        try:
            write_fleet(Fleet.of(design))
        except IllegalError:
            continue
        yield design


def test_designs_survive_a_round_trip():
    designs = [*catalogue(), *writable_random_designs()]
    assert len(designs) > 120
    for design in designs:
        if design.count("emp_projector") and design.count("emp_battery"):
            continue
        options = PROJECTOR if design.count("emp_projector") else DEFAULTS
        (copy,) = read_fleet(write_fleet(Fleet.of(design)), options=options).designs
        assert (essence(copy), faults(copy)) == (essence(design), [])


def test_named_ships_survive_a_round_trip():
    fleet = lookup.fleet_from_text(shipyard.export("Reaver (gargoyle), 2 goblin", "ftlibship"))
    assert (str(fleet), fleet.designs[0].type) == ("Reaver (Gargoyle), 2 Goblin", "Light Cruiser")


def test_share_links_match_the_builder_s_both_ways(samples):
    for link in load(samples / "share-links.json"):
        data, query = load(samples / link["file"]), link["query"]
        assert links.write_link(data) == query
        forms = [query, query[6:], f"https://example.org/b/{query}&x=1#top", query.replace("+", " ")]
        forms += ["?ship=" + quote(query[6:]), query[:70] + "\n" + query[70:] + "\n"]
        assert {lookup.ship(form) for form in forms} == {lookup.ship(samples / link["file"])}


@given(st.text() | st.text("ab"))
def test_any_text_packs_and_unpacks(text):
    assert links.unpack(links.pack(text)) == text


def test_damaged_and_oversized_links_are_refused(monkeypatch):
    link = shipyard.export("troll", "link").strip()
    for damaged in (link[:-30], link[:90] + "!" + link[91:], "?ship="):
        with pytest.raises(InputError, match="share link"):
            lookup.ship_from_text(damaged)
    monkeypatch.setattr(links, "MAX_FILE_BYTES", 1000)
    with pytest.raises(LimitError, match="unpacks to more"):
        links.unpack(links.pack("a" * 2000))


def test_emp_is_read_as_the_orc_battery_and_says_so(cli, tmp_path):
    file = tmp_path / "SSD.json"
    assert "EMP projector" in cli("ship", "export", "gargoyle", "-o", file).err
    ran = cli("ship", "check", file, "--json")
    assert ran.json["points"] == 148
    assert ran.err.startswith("note: ")
    assert ran.err.count("read as the ORC's EMP battery") == 1
    with pytest.warns(ConversionNotice, match="ORC"):
        assert lookup.ship(file).count("emp_battery") == 2


@pytest.mark.parametrize(
    ("name", "rating", "first", "count", "line"),
    [
        ("beam", 2, "AP", 3, "class 2 beam (AP FP F)"),
        ("beam", 2, "F", 3, "class 2 beam (F FS AS)"),
        ("beam", 2, "FP", 5, "class 2 beam (FP F FS)"),
        ("beam", 1, "FS", 1, "class 1 beam (all)"),
        ("emp", 3, "AP", 5, "class 3 EMP battery (AP FP F FS AS)"),
        ("graser", 1, "FP", 4, "class 1 graser (all)"),
        ("graser", 2, "FP", 5, "class 2 graser (FP F FS)"),
        ("plasmaCannon", 1, "FP", 4, "class 1 plasma cannon (FP F FS)"),
        ("gatling", 1, "F", 2, "gatling battery (AP FP)"),
        ("meson", 1, "F", 2, "meson projector (F)"),
        ("pulser", 1, "F", 2, "pulser (F FS AS)"),
        ("pbl", 2, "FP", 6, "class 2 plasma bolt launcher (FP F FS)"),
        ("kgun", 3, "F", 3, "class 3 K-gun (F)"),
        ("needle", 1, "FP", 2, "needle beam (F)"),
        ("submunition", 1, "FP", 3, "submunition pack (F)"),
    ],
)
def test_arcs_run_clockwise_from_the_left_one(name, rating, first, count, line):
    assert lines(weapons=[{"name": name, "class": rating, "leftArc": first, "numArcs": count}]) == [line]


def test_screens_magazines_and_bays():
    screens = [[{"name": "screen"}] * 2, [{"name": "screen", "level": 2}]]
    assert [read_fleet(ship(systems=each)).designs[0].screens for each in screens] == [2, 2]
    magazines = [{"name": "magazine", "id": "a", "capacity": 3}, {"name": "magazine", "id": "b", "modifier": "er"}]
    launcher = {"name": "salvoLauncher", "leftArc": "FP", "numArcs": 3, "magazine": "b"}
    assert lines(systems=magazines, ordnance=[launcher]) == [
        "salvo launcher (FP F FS, magazine 2)",
        "magazine 6",
        "magazine 6 (2 extended)",
    ]
    bays = [{"name": "bay", "type": load, "capacity": 12} for load in ("boat", "passenger", "troop", "cargo", "cargo")]
    assert lines(systems=bays) == ["small craft bay 12", "passenger space 3", "troop space 4", "cargo space 24"]
    assert lines(systems=[bays[1] | {"ratio": 0.5}]) == ["passenger space 6"]


@pytest.mark.parametrize(("mass", "told"), [(66, True), (80, False)])
def test_a_level_2_screen_that_rounds_otherwise_is_pointed_out(mass, told):
    notices = []
    read_fleet(ship(mass=mass, systems=[{"name": "screen", "level": 2}]), notices.append)
    assert any("level 2 screen" in notice for notice in notices) is told


def test_older_files():
    old = ship(armour=[3.0], ordnance=[{"name": "salvo"}], invaders=[], extras={}, points=1)
    old["systems"] = [{"name": "bay", "type": "troop", "capacity": 12}]
    del old["orientation"]
    notices = []
    design = lookup.ship_from_text(json.dumps(old), notify=notices.append)
    assert (design.armour, write_fittings(design.systems)) == (3, ["salvo rack (FP F FS)", "troop space 12"])
    assert ["early file" in notices[0], "by the Fleet Books" in notices[1]] == [True, True]
    assert lookup.ship({"object": old, "dmgHull": 2}) == design
    old["systems"] = [{"name": "bay", "type": "tender", "capacity": 6}]
    assert write_fittings(lookup.ship(old).systems)[-1] == "small craft bay 4"


def test_everything_unplayed_is_named_at_once():
    data = ship(
        hull=HULL | {"stealth": "1"},
        orientation="beta",
        systems=[{"name": "screen", "advanced": True}, {"name": "screen"}, {"name": "hangar", "id": "h"}],
        weapons=[{"name": "phaser"}, {"name": "phaser"}, {"name": "beam", "class": 2, "leftArc": "FS", "numArcs": 2}],
        fighters=[{"type": "attack", "mods": ["heavy"], "hangar": "h"}],
    )
    with pytest.raises(IllegalError) as refused:
        read_fleet(data)
    named = ["stealth", "beta", "ordinary and advanced screens", "2 x phaser", "broadside", "heavy attack fighters"]
    assert [name for name in named if name not in str(refused.value)] == []


@pytest.mark.parametrize(
    "command", ["ship check {}", "ships {}", "ship export {} --to toml", "battle {} goblin", "sheet {} -o a.svg"]
)
def test_file_emp_says_which_weapon_is_meant(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    cli("ship", "export", "gargoyle", "-o", "a.json")
    (tmp_path / "list.txt").write_text("a.json")
    for source in ("a.json", "list.txt"):
        (tmp_path / "a.svg").unlink(missing_ok=True)
        ran = cli(*command.format(source).split(), "--option", "file_emp=projector")
        assert (ran.code, ran.err.count("read as Continuum's EMP projector")) == (0, 1)
        assert "EMP battery (" not in ran.out


def test_file_emp_holds_for_data_links_and_games():
    data = json.loads(shipyard.export("gargoyle", "ftlibship"))
    game = {"commands": [{"name": "placeShip", "object": data}]}
    for source in (data, json.dumps(data), links.write_link(data), game):
        assert [lookup.ship(source, each).count("emp_projector") for each in (PROJECTOR, None)] == [2, 0]
    notices = []
    shipyard.export(lookup.ship(data, PROJECTOR), "ftlibship", notify=notices.append)
    assert "file_emp=projector" in notices[0]


def test_what_the_format_cannot_hold_is_named():
    systems = ["class 5 beam (F)", "salvo launcher (FP F FS)", "magazine 5 (1 extended)"]
    with pytest.raises(IllegalError, match=r"class 5 beam \(F\), magazine 5 \(1 extended\)"):
        shipyard.export({"name": "Big", "mass": 100, "hull": 30, "thrust": 2, "systems": systems}, "ftlibship")


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def test_a_wrong_value_anywhere_gives_a_plain_error():
    data = json.loads(shipyard.export("bonaparte", "ftlibship"))
    refused = 0
    for holder, key in list(places(data)):
        right = holder[key]
        for holder[key] in (None, "x", -1, 1e400, [[]], {"a": 1}, True):
            try:
                lookup.ship(data)
            except InputError:
                refused += 1
        holder[key] = right
    assert refused > 200
