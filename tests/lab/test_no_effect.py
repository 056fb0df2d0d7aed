"""What has no effect in play is never priced, and every report names it."""

import html

import pytest

import prizecrew

SHADE = """name = "Shade"
mass = 50
hull = 15
thrust = 4
fire_controls = 2
systems = ["minesweeper", "ECM", "class 2 EMP (all)"]"""
HOUSE = """[systems]
jammer = { category = "equipment", mass = 2, points = 9 }
grapple = { category = "weapon", mass = 2 }"""
WARNING = "No effect in play: Shade's minesweeper and ECM."


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shade.toml").write_text(SHADE, encoding="utf-8")
    (tmp_path / "house.toml").write_text(HOUSE, encoding="utf-8")
    study = 'battles = 2\nsecond = "tibet"\n[grid]\nfirst = ["gargoyle", "shade.toml"]'
    (tmp_path / "study.toml").write_text(study, encoding="utf-8")


@pytest.mark.parametrize(
    "command",
    [
        *(f"price {kind}" for kind in ("cloak", "ecm", "area_ecm", "superior_sensors", "ortillery", "cargo")),
        "price jammer --rules house.toml",
        "price grapple --rules house.toml",
        "price shade.toml",
        "price gargoyle --carriers shade.toml",
        "compare shade.toml tibet --refit ecm:beam",
        "compare troll tibet --refit emp:ecm",
        "compare troll tibet --refit emp:jammer --with-rules house.toml",
        "compare orc:500 esu:500 --with-price cloak=0.5",
    ],
)
def test_it_is_given_no_worth(cli, command):
    ran = cli(*command.split())
    assert (ran.code, ran.out) == (2, "") and "no effect in play" in ran.err


@pytest.mark.parametrize("axis", [{"refit": ["none", "emp:ecm"]}, {"price": ["none", "cloak=2"]}])
def test_nor_by_a_sweep(axis):
    with pytest.raises(prizecrew.InputError, match="no effect in play"):
        prizecrew.sweep({"first": "orc:500", "second": "esu:500", "battles": 1, "grid": axis})


@pytest.mark.parametrize(
    "command",
    [
        "battle tibet shade.toml",
        "playtest tibet shade.toml -n 2",
        "compare gargoyle tibet --with-fleet shade.toml -n 2",
        "compare shade.toml tibet --refit emp:beam -n 2",
        "sweep study.toml",
        pytest.param("price emp --opponents shade.toml -n 3000", marks=pytest.mark.slow),
    ],
)
def test_text_json_and_page_all_name_it(cli, tmp_path, command):
    assert WARNING in cli(*command.split(), "--report", "r.html").out
    assert WARNING in html.unescape((tmp_path / "r.html").read_text(encoding="utf-8"))
    assert WARNING in cli(*command.split(), "--json").json["warnings"]


def test_a_redrawn_budget_names_any_ship_that_it_could_buy():
    rules = {"systems": {"emp_battery": {"fires": "none", "point_defence": "none"}}}
    result = prizecrew.playtest("orc:100", "tibet", options=rules, redraw=True, battles=1)
    assert "No effect in play: Troll's EMP battery." in result.to_json()["warnings"]


def test_a_hold_is_no_cause_for_a_warning_and_may_be_swapped_for_guns():
    trader = {"name": "Trader", "mass": 40, "hull": 10, "thrust": 2, "fire_controls": 1, "systems": ["cargo 10"]}
    assert prizecrew.compare(trader, "gremlin", refit="cargo:beam", battles=2).to_json()["warnings"] == []
