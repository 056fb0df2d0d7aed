"""The drawings are measured from their SVG, with Helvetica's real widths and not the layout's estimates."""

import re
import subprocess
import sys
from dataclasses import replace
from itertools import combinations, groupby
from xml.etree import ElementTree

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_designs import random_design

from prizecrew.api.sheets import quick_reference, sheet
from prizecrew.errors import InputError
from prizecrew.fullthrust.designs.arcs import ARCS
from prizecrew.fullthrust.designs.catalogue import catalogue, find_design, our_designs
from prizecrew.fullthrust.designs.condition import Condition, LayerMarks
from prizecrew.fullthrust.designs.design import Design, Fitting, Fleet, FleetShip
from prizecrew.fullthrust.designs.kinds import SystemKind
from prizecrew.fullthrust.designs.layout import layout
from prizecrew.fullthrust.designs.marks import choose_systems
from prizecrew.fullthrust.designs.record import from_record
from prizecrew.fullthrust.options import OPTION_TYPES, Options
from prizecrew.fullthrust.systems.beam import BeamFire
from prizecrew.fullthrust.systems.projectile import ProjectileFire
from prizecrew.views.drawing.fonts import set_line
from prizecrew.views.sheets import ship_svg
from prizecrew.views.sheets.ship import draw_ship
from prizecrew.views.sheets.symbols import symbol

HOUSE = Options(
    systems=(
        SystemKind("ion", "ion lance", "weapon", mounts=((2, 2, 3),), fires=BeamFire(effect="emp", band=9)),
        SystemKind("rail", "railgun", "weapon", mounts=((0, 1, 3),), fires=ProjectileFire(to_hit=(3, 5), damage=2)),
        SystemKind("holo", "holofield <of> a very great length & no use", "equipment", mass=2),
        SystemKind("shielded", "shielded relay", "equipment", mass=1, emp="immune"),
    )
)
ZOO = from_record(
    {
        **{"name": "Zoo", "mass": 400, "hull": 130, "armour": 30, "thrust": 6, "screens": 3, "fire_controls": 3},
        "systems": [
            *("class 2 ion (F FS)", "rail (A)", "holo", "shielded", "needle (F)", "2 submunition (FP)", "cargo 10"),
            *("sml (FP F FS)", "sml (F FS AS, magazine 2)", "magazine 10 (2 extended)", "magazine 60", "magazine 36"),
            *("fighter bay (long-range)", "fighter bay (interceptor)", "fighter bay (empty)", "tug 40", "ortillery"),
        ],
    },
    "the test",
    HOUSE.kinds,
)
LATER = from_record(
    {
        **{"name": "Later", "mass": 420, "hull": 75, "hull_rows": 6, "thrust": 2, "fire_controls": 2},
        **{"armour": [8, 4, 0], "regenerative_armour": [4, 2, 3], "screens": 2, "advanced_screens": True},
        "systems": [
            *("graser 2 (FP F FS)", "heavy graser 2 (F)", "high intensity graser 1 (all)", "plasma cannon 3 (F FS)"),
            *("gatling (AP FP)", "particle (FS AS)", "meson (all)", "ADS (all)", "EMP projector 2 (FP F FS)"),
            *("pulser L (F)", "pulser (all)", "pulser C (FP F FS)", "pbl 4 (FP F FS)", "2 marines", "2 DCP"),
            *(f"{each} missile (FP F FS)" for each in ("heavy", "ER heavy", "two-stage", "antimatter")),
            *(f"{each} missile" for each in ("MT", "needle", "EMP warhead", "ORC EMP")),
        ],
    },
    "the test",
)
GIANT = Design(
    name="W" * 80,
    type="W" * 80,
    mass=10_000,
    hull=3000,
    armour=400,
    thrust=20,
    screens=20,
    fire_controls=100,
    systems=(Fitting("beam", 3, ("F",)), Fitting("pds")) * 220 + (Fitting("fighter_bay", fighters="heavy"),) * 60,
)
BARE = Design(name="Buoy", mass=1, hull=1, thrust=0, ftl=False)


def tag(element):
    return element.tag.split("}")[1]


def extent(element):
    number = {key: float(value) for key, value in element.items() if re.fullmatch(r"-?[\d.]+(e-?\d+)?", value)}
    match tag(element):
        case "rect":
            return number["x"], number["y"], number["x"] + number["width"], number["y"] + number["height"]
        case "circle":
            x, y, r = number["cx"], number["cy"], number["r"]
            return x - r, y - r, x + r, y + r
        case "text":
            size, line = number["font-size"], set_line(element.text or "", "font-weight" in element.attrib)
            width = number.get("textLength") or size * sum(glyphs.advance for glyphs in line)
            left = number["x"] - width * {"start": 0, "middle": 0.5, "end": 1}[element.get("text-anchor")]
            return left, number["y"] - 0.72 * size, left + width, number["y"] + 0.2 * size
    xs, ys = zip(*(map(float, point.split(",")) for point in element.get("points").split()), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def things(element, x=0, y=0, scale=1, whole=True):
    """The box of each shape, or with `whole`, of each system and damage box as one thing."""
    if tag(element) not in ("svg", "g", "title"):
        left, top, right, bottom = extent(element)
        return [(element, (x + left * scale, y + top * scale, x + right * scale, y + bottom * scale))]
    dx, dy, more, *_ = *map(float, re.findall(r"-?[\d.]+(?:e-?\d+)?", element.get("transform", "0 0"))), 1
    inner = [each for child in element for each in things(child, x + dx * scale, y + dy * scale, scale * more, whole)]
    if whole and any(key.startswith("data-") for key in element.attrib):
        lefts, tops, rights, bottoms = zip(*(box for _, box in inner), strict=True)
        return [(element, (min(lefts), min(tops), max(rights), max(bottoms)))]
    return inner


def overlap(one, other):
    return all(min(one[at + 2], other[at + 2]) - max(one[at], other[at]) > 0.05 for at in (0, 1))


def assert_tidy(svg, whole=True, margin=0):
    root = ElementTree.fromstring(svg)
    _, _, width, height = map(float, root.get("viewBox").split())
    _frame, *found = things(root, whole=whole)
    for element, (left, top, right, bottom) in found:
        inside = margin <= left and right <= width - margin and margin <= top and bottom <= height - margin
        assert inside, ElementTree.tostring(element)
    boxes = sorted((box, at) for at, (element, box) in enumerate(found) if tag(element) in ("g", "text"))
    for place, (box, at) in enumerate(boxes):
        for other, other_at in boxes[place + 1 :]:
            if other[0] >= box[2]:
                break
            assert not overlap(box, other), [ElementTree.tostring(found[each][0]) for each in (at, other_at)]


def groups(svg, name):
    found = ElementTree.fromstring(svg).iterfind(f".//*[@data-{name}]")
    return {int(group.get(f"data-{name}")): group for group in found}


def titles(svg):
    return {index: group[0].text for index, group in groups(svg, "slot").items()}


def words(svg):
    return " ".join(each.text or "" for each in ElementTree.fromstring(svg).iter() if tag(each) == "text")


def outline(group):
    """What is left of a group on a photocopy."""
    return [(tag(each), extent(each)) for each in group.iter() if tag(each) not in ("g", "title", "text")]


def wrecked(design, kinds=HOUSE.kinds):
    every = tuple(range(len(layout(design, kinds))))
    return Condition(design.hull, design.armour, every, every[::3], every[1::3], every)


@pytest.mark.parametrize("design", catalogue() + our_designs(), ids=lambda design: design.id)
def test_every_catalogue_ship_is_whole_and_nothing_overlaps(design):
    svg = draw_ship(design, turns=10).svg()
    assert_tidy(svg, margin=1)
    assert_tidy(ship_svg(design, condition=wrecked(design)), margin=1)
    slots = layout(design)
    assert sorted(titles(svg)) == [slot.index for slot in slots]
    assert {at for at, title in titles(svg).items() if "EMP-vulnerable" in title} == {
        slot.index for slot in slots if slot.kind.emp_vulnerable
    }
    assert list(groups(svg, "hull")) == list(range(1, design.hull + 1))
    assert list(groups(svg, "armour")) == list(range(1, design.armour + 1))


@pytest.mark.parametrize("design", [ZOO, LATER, GIANT, BARE], ids=["every kind", "later", "giant", "bare"])
def test_odd_designs_are_tidy(design):
    assert_tidy(draw_ship(design, "i" * 80, wrecked(design), HOUSE, turns=7).svg(), margin=1)
    assert_tidy(ship_svg(design, options=HOUSE.but(core_systems=False)), margin=1)


@settings(max_examples=25)
@given(
    st.builds(
        Design,
        name=st.just("Any"),
        mass=st.integers(1, 600),
        hull=st.integers(1, 200),
        hull_rows=st.integers(3, 6),
        layers=st.lists(st.tuples(st.integers(1, 40), st.integers(0, 5)), max_size=5).map(tuple),
        thrust=st.integers(0, 20),
        ftl=st.booleans(),
        screens=st.integers(0, 4),
        fire_controls=st.integers(0, 9),
        systems=st.lists(st.sampled_from(ZOO.systems + find_design("foch").systems + LATER.systems), max_size=25).map(
            tuple
        ),
    )
)
def test_any_design_is_tidy(design):
    assert_tidy(draw_ship(design, options=HOUSE, turns=10).svg(), margin=1)


def test_hull_rows_and_crew_stars_follow_ex_12_and_ex_14():
    svg = ship_svg(Design(name="Example", mass=90, hull=27, thrust=4))
    tops = [box[1] for element, box in things(ElementTree.fromstring(svg)) if element.get("data-hull")]
    assert [tops.count(top) for top in sorted(set(tops))] == [7, 7, 7, 6]
    assert [number for number, box in groups(svg, "hull").items() if len(outline(box)) > 1] == [6, 12, 18, 24, 27]


@pytest.mark.parametrize(
    ("arc", "side"), list(zip(ARCS, [(0, -1), (1, -1), (1, 1), (0, 1), (-1, 1), (-1, -1)], strict=True))
)
def test_an_arc_is_drawn_where_it_points(arc, side):
    svg = ship_svg(replace(BARE, systems=(Fitting("beam", 3, (arc,)),)))
    ((left, top, right, bottom),) = [box for shape, box in outline(groups(svg, "slot")[0]) if shape == "polygon"]
    assert tuple((middle > 1) - (middle < -1) for middle in (left + right, top + bottom)) == side


@pytest.mark.parametrize(("name", "rows"), [("troll", ["PS", "P--S"]), ("roma", ["P-S", "PS", "P--S"])])
def test_port_mounts_stand_to_port(name, rows):
    design, sides = find_design(name), {("AP", "FP", "F"): "P", ARCS: "-", ("F", "FS", "AS"): "S"}
    placed = sorted(
        (round(box[3]), box[0], sides[arcs])
        for each, box in things(ElementTree.fromstring(ship_svg(design)))
        if (at := each.get("data-slot")) and (arcs := layout(design)[int(at)].fitting.arcs)
    )
    found = ["".join(side for _, _, side in row) for _, row in groupby(placed, lambda mount: mount[0])]
    assert sorted(found) == sorted(rows)


def captions(svg):
    return {at: [each.text for each in group if tag(each) == "text"][-1] for at, group in groups(svg, "slot").items()}


def test_each_system_has_a_caption_of_its_own_with_the_class_and_number_of_its_label():
    for design in (*catalogue(), ZOO, *map(random_design, range(30))):
        shown = captions(ship_svg(design, options=HOUSE))
        assert len(set(shown.values())) == len(shown), design.name
        for slot in layout(design, HOUSE.kinds):
            assert re.findall(r"(?:class |#)\d+", shown[slot.index]) == re.findall(r"(?:class |#)\d+", slot.label)
            assert [each.index for each in choose_systems(slot.label, design, HOUSE.kinds)[0][1]] == [slot.index]
    assert {"class 3 beam #1", "class 2 beam #1"} < set(captions(ship_svg(find_design("troll"))).values())


def test_a_house_name_is_not_confused_with_a_short_one():
    options = Options(systems=(SystemKind("fish", "torpedo", "equipment", mass=1),))
    design = replace(BARE, systems=(Fitting("fish"), Fitting("pulse_torpedo", 0, ("F",))))
    assert {"torpedo", "pulse torpedo"} < set(captions(ship_svg(design, options=options)).values())


def test_fighter_groups_are_numbered_as_in_the_log_though_a_bay_is_empty():
    design = replace(BARE, systems=(Fitting("fighter_bay"), Fitting("fighter_bay", fighters="heavy")))
    assert "#1 heavy endurance" in words(draw_ship(design, turns=1).svg())


def test_nothing_on_a_page_is_cut_short_or_named_as_it_is_typed():
    name = "The very long and quite unreasonably glorious name of a ship that nobody can say"
    fleet = Fleet((FleetShip(replace(ZOO, hull=900, mass=3000), name),), name)
    for page in sheet(fleet, options=HOUSE.but(**OTHER_VALUES), reference=True).pages:
        assert_tidy(page.svg(), whole="quick" not in page.title, margin=26)
        text = words(page.svg())
        assert not re.search("[_=\u2026]", text)
        assert "Fire into the aft arc: when not thrusting." in text
        assert "House rules for: ion lance, railgun" in text
    assert name in words(ship_svg(BARE, name))


def test_each_state_has_its_own_shape_and_words():
    states = {
        "working, EMP-vulnerable": Condition(),
        "at half thrust, EMP-vulnerable": Condition(hit=(0,)),
        "at half thrust by EMP, EMP-vulnerable": Condition(hit=(0,), by_emp=(0,)),
        "knocked out": Condition(hit=(0, 0)),
        "knocked out by EMP": Condition(hit=(0, 0), by_emp=(0, 0)),
        "knocked out, needled beyond repair": Condition(hit=(0, 0), needled=(0, 0)),
    }
    drawn = {state: ship_svg(find_design("troll"), condition=condition) for state, condition in states.items()}
    for state, svg in drawn.items():
        assert titles(svg)[0] == f"main drive (thrust 4): {state}"
    for one, other in combinations(drawn.values(), 2):
        assert outline(groups(one, "slot")[0]) != outline(groups(other, "slot")[0])


def test_spent_weapons_salvos_and_lost_holds():
    at = {slot.label: slot.index for slot in layout(ZOO, HOUSE.kinds)}
    pack, magazine = at["submunition pack #1"], at["magazine #1"]
    spent = ship_svg(ZOO, "", Condition(hull_lost=33, spent=(pack, magazine, magazine)), HOUSE)
    assert titles(spent)[pack] == "submunition pack #1 (FP): spent"
    assert "2 of 4 salvos" in titles(spent)[magazine]
    assert "7 of 10 mass" in titles(spent)[at["cargo space"]]
    broken = ship_svg(ZOO, "", Condition(hit=(pack,)), HOUSE)
    assert outline(groups(spent, "slot")[pack]) != outline(groups(broken, "slot")[pack])


def test_lost_boxes_are_crossed_from_the_first():
    svg = ship_svg(find_design("troll"), condition=Condition(hull_lost=9, armour_lost=2))
    for name, lost in (("hull", 9), ("armour", 2)):
        crossed = [number for number, box in groups(svg, name).items() if "polyline" in dict(outline(box))]
        assert crossed == list(range(1, lost + 1))


@pytest.mark.parametrize(
    ("rows", "late_rows", "numbers"),
    [
        (3, "falling", "6 5+"),
        (5, "falling", "6 5+ 4+ 3+"),
        (6, "falling", "6 5+ 4+ 3+ 2+"),
        (6, "four_plus", "6 5+ 4+ 4+ 4+"),
    ],
)
def test_each_row_but_the_last_has_its_number_by_row_2(rows, late_rows, numbers):
    svg = ship_svg(replace(BARE, hull=27, hull_rows=rows), options=Options(late_rows=late_rows, core_systems=False))
    assert words(svg).endswith(f"mass 1 {numbers}")
    assert len({box[1] for element, box in things(ElementTree.fromstring(svg)) if element.get("data-hull")}) == rows


def armour_lines(condition):
    """From the top: o is plain and x lost; r is regenerative, R lost and # gone for good."""
    signs = {(1, 0, True): "o", (1, 2, False): "x", (2, 0, True): "r", (2, 2, False): "R", (1, 0, False): "#"}

    def sign(box):
        shapes = [tag(each) for each in box]
        return signs[shapes.count("circle"), shapes.count("polyline"), box[0].get("fill") == "#ffffff"]

    found = things(ElementTree.fromstring(ship_svg(LATER, condition=condition)))
    boxes = sorted(((box[1], box[0], sign(each)) for each, box in found if each.get("data-armour")))
    return ["".join(box[2] for box in line) for _, line in groupby(boxes, lambda box: box[0])]


def test_layers_stand_outermost_first_and_show_their_own_damage():
    assert "3 outer 2 mid 1 inner" in words(ship_svg(LATER))
    assert armour_lines(Condition()) == ["rrr", "rroooo", "rrrroooooooo"]
    assert armour_lines(Condition(armour_lost=6)) == ["RRR", "RRxooo", "rrrroooooooo"]
    marks = (LayerMarks(1, 2, 1), LayerMarks(), LayerMarks(0, 2, 2))
    assert armour_lines(Condition(armour_lost=5, layers=marks)) == ["##r", "rroooo", "#Rrrxooooooo"]
    assert "will not grow back" in words(sheet(LATER).pages[0].svg())
    assert "grow" not in words(sheet("keraph").pages[0].svg())


def test_no_two_kinds_share_a_symbol():
    kinds = [kind for kind in Options().kinds.values() if kind.symbol or kind.mounts or kind.category == "screen"]
    drawn = {repr(symbol(kind, Fitting(kind.name, 2, ("F",) if kind.mounts else ()))) for kind in kinds}
    assert len(drawn) == len(kinds) > 30


def test_names_stay_text_and_the_svg_stands_alone():
    name = '<script>&"\x00\ud800'
    svg = ship_svg(replace(ZOO, type="</text><style>"), name, options=HOUSE)
    root = ElementTree.fromstring(svg)
    assert '<script>&"' in words(svg)
    assert {tag(each) for each in root.iter()} == {"svg", "g", "title", "rect", "circle", "polygon", "polyline", "text"}
    assert not {"style", "href", "id"} & {key for each in root.iter() for key in each.attrib}
    assert root.get("width") is None


def test_a_design_with_an_illegal_mount_is_still_drawn():
    design = replace(BARE, systems=(Fitting("beam", 2, ("F",)),))
    assert "no legal price" in words(ship_svg(design))


def test_the_web_drawing_imports_nothing_heavy():
    code = "import sys, prizecrew.views.sheets; print({'pydyf', 'uharfbuzz', 'numpy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize("paper", ["A4", "letter"])
def test_pages_hold_every_ship_inside_the_margins(paper):
    fleet = Fleet.of(*catalogue("orc"), replace(ZOO, hull=900, mass=3000), *catalogue("fse")[-2:])
    pages = [page.svg() for page in sheet(fleet, options=HOUSE, paper=paper).pages]
    for page in pages:
        assert_tidy(page, margin=26)
    assert sum(page.count("data-hull=") for page in pages) == sum(design.hull for design in fleet.designs)


def printed(pdf):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))


@pytest.mark.parametrize(("paper", "size"), [("a4", (595.28, 841.89)), ("US Letter", (612, 792))])
def test_the_pdf_has_the_paper_size_and_the_ships(paper, size):
    pdf = sheet("troll, 2 gargoyle", paper=paper, reference=True).pdf()
    assert [page.get_size() for page in pypdfium2.PdfDocument(pdf)] == [pytest.approx(size)] * 2
    for text in ("Troll", "Gargoyle 1", "Gargoyle 2", "EMP batteries"):
        assert text in printed(pdf)


def test_other_scripts_print_or_are_reported(tmp_path):
    def saved(*names):
        return sheet(Fleet(tuple(FleetShip(BARE, name) for name in names))).save(tmp_path / "fleet.pdf", overwrite=True)

    result = saved("Слава", "Αβέρωφ", "大和", "辽宁", "이순신", "אילת", "الفاتح")
    assert not result.warnings
    assert all(font in result.path.read_bytes() for font in (b"DejaVuSans", b"Heisei", b"STSong", b"HYGothic"))
    assert all(name in printed(result.path.read_bytes()) for name in ("Слава", "Αβέρωφ"))
    assert "save as SVG" in saved("विक्रांत").warnings[0]


OTHER_VALUES = {
    "halted_pivot": "limited",
    "table_edge": "may_return",
    "aft_fire": "when_not_thrusting",
    "ship_fire": "simultaneous",
    "cripples": "escape",
    "emp_cap": 6,
    "emp_grouping": "per_firecon",
    "emp_fails_on": 2,
    "emp_repair": "from_next_turn",
    **dict.fromkeys(("emp_drives", "emp_screens", "emp_fire_controls", "emp_equipment"), "immune"),
    **dict.fromkeys(("emp_weapons", "emp_bays", "emp_core_systems"), "vulnerable"),
    "boarding_factors": "hull",
    "boarding_range": 3,
    "strike_colours": "core",
    "fleet_morale": 75,
    "late_rows": "four_plus",
    "pulser_pd_arcs": "all",
    "movement": "vector_fb1",
    "vector_radius": "full",
    "field_damage": "normal",
} | {name: not getattr(Options, name) for name, kind in OPTION_TYPES.items() if kind is bool}


def rules_text(options, fleet=None):
    shown = sheet(fleet, options=options, reference=True) if fleet else quick_reference(options=options)
    return words(shown.svg()).partition("EMP batteries")[2].partition(" Changed rules.")[0]


@pytest.mark.parametrize("name", sorted(set(OPTION_TYPES) - {"file_emp"}))
def test_every_option_changes_what_the_reference_says(name):
    fleet = {"late_rows": "rav-raider", "pulser_pd_arcs": "ph-phyaa"}.get(name)
    base = Options(movement="vector_fb2") if name == "vector_radius" else Options()
    changed, usual = (rules_text(each, fleet) for each in (base.but(**{name: OTHER_VALUES[name]}), base))
    assert changed.partition(" Unofficial")[0] != usual.partition(" Unofficial")[0]


def test_the_reference_gives_the_books_tables():
    text = rules_text(None).replace("\u2013", "-")
    assert "At most 3 count" in text
    assert "12 mu 24 mu 36 mu 48 mu Class 1 1 - - - Class 2 2 1 - - Class 3 3 2 1 -" in text  # BEAM-1
    assert "No screen - - - 1 1 2 Screen 1 - - - - 1 2 Screen 2 - - - - 1 1" in text  # BEAM-2
    assert "System fails on 6 5+ 4+ 4+ 3+ 2+ Core fails on never 6 5+ 5+ 4+ 3+" in text  # THR-2


def test_sheets_and_the_reference_follow_vector_movement():
    first, second = (
        words(sheet("troll", options={"movement": each}).pages[0].svg()) for each in ("vector_fb1", "vector_fb2")
    )
    assert "Thrust: main drive 4, thrusters 2. Halved: main drive 2, thrusters 1." in first
    assert "Thrust: 4 to burn and turn" in second and "vel dir face" in second and "crs" not in second
    text = words(sheet("keraph", options={"movement": "vector_fb2"}, reference=True).svg())
    assert all(said in text for said in ("MD4", "enemy within 3 mu", "ship only within 4 mu", "vectors within 1 mu"))
    assert "P2+4" not in text


def test_a_station_has_no_velocity_to_log_and_its_rules_in_the_reference():
    fort = {"name": "Fort", "mass": 100, "hull": 30, "thrust": 0, "ftl": False}
    page = words(sheet(fort).pages[0].svg())
    assert "no movement orders" in page and "facing" in page and "vel" not in page
    assert "cannot be towed" in later_rules(fort)


def later_rules(fleet):
    return rules_text(None, fleet).partition("For these ships")[2].replace("\u2013", "-")


def test_the_reference_adds_only_the_later_rules_that_the_fleet_needs():
    assert not later_rules(["troll", "roma", "kv:500"])
    ravagers, phalons = later_rules("rav-attacker, rav-raider"), later_rules("keraph")
    assert "Hulls of 3 and 6 rows" in ravagers
    assert "System fails on 6 5+ 4+ 3+ 2+" in ravagers  # ROW-2
    for text in ("Layers of armour", "1 beam die to 36 mu", "6 beam dice to 12 mu", "Vapour shroud", "within 30 mu"):
        assert (text in phalons, text in ravagers) == (True, False)
    assert "Screen 1 1 2 3 4 5 - Screen 2 1 2 3 4 - -" in phalons  # PH-6
    assert not re.search("Hulls|Regenerative|[Gg]raser|Advanced", phalons)


def test_every_later_kind_has_words_in_the_reference():
    text = later_rules(Fleet.of(LATER, find_design("keraph")))
    for kind in Options().kinds.values():
        assert not kind.listing.supplement or re.search(f"{kind.label} [^.]{{15}}", text, re.IGNORECASE), kind.name
    assert "No screen - - 5+ 5+ 4+ 4+ Screen 1 - - - 5+ 5+ 4+" in text  # MTM-3
    assert "No screen - 1 1 2 2 3" in text  # SYS-7


@pytest.mark.parametrize(("fleet", "count"), [("keraph", 1), (LATER, 2)], ids=["a few", "all"])
def test_later_rules_take_a_second_page_only_if_they_must(fleet, count):
    pages = [page for page in sheet(fleet, reference=True).pages if "quick" in page.title]
    assert len(pages) == count
    for page in pages:
        assert_tidy(page.svg(), whole=False, margin=26)


def test_the_reference_lists_house_rules():
    text = rules_text(HOUSE)
    assert "Railgun hits on 3+/5+ to 6/12 mu; 1D6+2 damage" in text
    vulnerable, _, immune = text.partition(" Immune ")
    assert "holofield" in vulnerable
    assert "shielded relay" in immune


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("options", [None, HOUSE.but(**OTHER_VALUES)], ids=["defaults", "all changed"])
def test_the_reference_is_one_tidy_page(paper, options):
    (page,) = quick_reference(options=options, paper=paper).pages
    assert_tidy(page.svg(), whole=False, margin=26)


def test_a_notebook_shows_the_damage():
    shown = sheet("troll", conditions=[Condition(hit=(1,), by_emp=(1,))])._repr_svg_()
    assert titles(shown)[1] == "FTL drive: knocked out by EMP"
    with pytest.raises(InputError, match="one condition for each ship"):
        sheet("2 troll", conditions=[Condition()])


def test_the_command_writes_a_pdf(cli, tmp_path):
    file = tmp_path / "fleet.PDF"
    result = cli("sheet", "troll, 2 gargoyle", "-o", file, "--paper", "letter", "-O", "emp_cap=2", "--json").json
    assert file.read_bytes().startswith(b"%PDF")
    assert result["ships"] == ["Troll", "Gargoyle 1", "Gargoyle 2"]
    assert (result["pages"], result["paper"], result["options"]) == (1, "Letter", {"emp_cap": 2})


def test_the_command_writes_svg_and_the_reference(cli, tmp_path):
    file = tmp_path / "out.svg"
    assert "sheets for 4 ships" in cli("sheet", "4 troll", "-o", file, "--reference", "-O", "core_systems=off").out
    assert_tidy(svg := file.read_text(encoding="utf-8"))
    assert "bridge" not in svg.casefold()
    assert cli("sheet", "--reference", "-o", file, "--overwrite", "--json").json["ships"] == []
    assert "EMP batteries" in words(file.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name a fleet"),
        (["trol"], "Troll"),
        (["troll", "--paper", "A3"], "Letter"),
        (["troll", "--turns", "999"], "turns must be from 0 to 60"),
        (["troll", "-o", "fleet.png"], ".pdf or .svg"),
        (["troll", "-o", "missing/fleet.pdf"], "cannot be written"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    ran = cli("sheet", *arguments)
    assert ran.code == 2
    assert message in ran.err
    assert not list(tmp_path.iterdir())
