"""Saved ships and crews (S-14), and what is printed."""

import io
from pathlib import Path

import pypdfium2
import pytest

import prizecrew
from prizecrew.errors import AmbiguousError, InputError, MalformedError

RESCUE = Path(__file__).with_name("samples") / "rescue.toml"
OWN = """
[[crew]]
name = "Regulars"
pilot = { name = "Kira", die = "d10", player = true }
engineer = "d6"

[[ship]]
name = "Wayfarer"
party = true
size = "medium"
power = 28
crew = "regulars"
"""
SCENE = '[[attacker]]\nbeams = "huge"\n\n[[ship]]\nsaved = "wayfarer"\n'


@pytest.fixture
def data(tmp_path):
    (tmp_path / "own.toml").write_text(OWN, encoding="utf-8")
    (tmp_path / "scene.toml").write_text(SCENE, encoding="utf-8")
    prizecrew.tractor_hangar(tmp_path / "data").save_file(tmp_path / "own.toml")
    return tmp_path / "data"


@pytest.fixture
def hangar(data):
    return prizecrew.tractor_hangar(data)


def scene(hangar, ship):
    return prizecrew.encounter({"attacker": "star-crab", "ship": ship}, hangar=hangar)


@pytest.mark.parametrize("ship", ["Wayfarer", {"saved": "way"}, {"name": " WAYFARER"}, {"preset": "wayfarer"}])
def test_a_saved_ship_is_picked_by_name(hangar, ship):
    assert scene(hangar, ship).state.bennies["Kira"] == 3


@pytest.mark.parametrize("crew", [{"crew": "Regulars"}, {"pilot": "kira"}])
def test_a_saved_crew_or_one_of_its_people_can_fly_any_ship(hangar, crew):
    assert str(scene(hangar, {"preset": "orca"} | crew).state.ships["Orca"].pilot.die) == "d10"
    game = scene(hangar, "orca")
    game.edit("orca", **crew)
    game.add("wayfarer")
    assert str(type(game).from_json(game.to_json())) == str(game)


def test_a_name_that_is_not_saved_is_refused_and_makes_no_store(hangar, tmp_path):
    with pytest.raises(MalformedError, match="did you mean 'Wayfarer'"):
        scene(hangar, {"saved": "Wayfarr"})
    with pytest.raises(MalformedError, match="no saved ship"):
        scene(prizecrew.tractor_hangar(tmp_path / "none"), {"saved": "Wayfarer"})
    assert not (tmp_path / "none").exists()


def test_nothing_is_replaced_or_removed_unasked(hangar, data):
    with pytest.raises(AmbiguousError, match="already saved"):
        hangar.save_ship({"name": "WAYFARER", "beams": "large"})
    (data / "two.toml").write_text('ship = [{name = "New", beams = "large"}, "wayfarer"]', encoding="utf-8")
    with pytest.raises(AmbiguousError, match="already saved"):
        hangar.save_file(data / "two.toml")
    with pytest.raises(AmbiguousError, match="whole name"):
        hangar.remove("way")
    assert (list(hangar.ships), hangar.remove("wayfarer"), hangar.ships) == (["Wayfarer"], "Wayfarer", {})


def test_s_14_the_partys_ship_keeps_its_state_between_scenes(cli, data, monkeypatch):
    def run(*lines, options=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli("tractor", "run", data.parent / "scene.toml", "--data", data, "--json", *options).json

    run(options=["--auto"])
    assert run()["targets"]["Wayfarer"]["power"] == 28
    run("plant 24", "wounds kira 1", "wounds way 2", "huge", "15", "1", "yes", "9", "end", "")
    later = run()
    ship = later["ships"]["Wayfarer"]
    assert (later["round"], ship["power"], ship["max_power"], ship["wounds"]) == (1, 15, 24, 2)
    assert later["bennies"]["Kira"] == 2
    assert "Kira has 1 wound" in cli("tractor", "hangar", "list", "--data", data).out
    cli("tractor", "hangar", "mend", "way", "--data", data)
    assert (run()["targets"]["Wayfarer"]["power"], run()["bennies"]["Kira"]) == (28, 3)


def test_the_commands_know_saved_ships(cli, data):
    saved = cli("tractor", "odds", "--beams", "huge", "--target", "Wayfarer", "--data", data, "--json").json
    typed = cli("tractor", "odds", "--beams", "huge", "--size", "m", "--power", 28, "--pilot", "d10", "--json").json
    assert saved == typed
    fits = cli("tractor", "prepare", data.parent / "scene.toml", "--chance", "50%", "--data", data, "--json").json
    assert abs(fits["fits"][0]["chance"] - 0.5) < 0.2


def test_they_travel_in_an_export_of_everything(client, cli, hangar, tmp_path):
    assert client.app.store.path.parent == tmp_path / "data"
    ship = client.get("/api/tractor/choices").json()["ships"][0]
    (tmp_path / "all.jsonl").write_bytes(everything := client.get("/api/everything").content)
    assert (
        "1 tractor ship and 1 tractor crew"
        in cli("serve", "--import", tmp_path / "all.jsonl", "--data", tmp_path / "b").out
    )
    elsewhere = prizecrew.tractor_hangar(tmp_path / "b")
    assert (elsewhere.ships, elsewhere.crews) == (hangar.ships, hangar.crews)
    assert client.post("/api/import", content=everything).json()["already_here"] == 2
    other = client.get(f"/api/saved/{ship['id']}/export").json()
    other["fields"]["power"] = 9
    client.post("/api/import", json=other)
    assert list(hangar.ships) == ["Wayfarer", "Wayfarer (2)"]
    assert client.post("/api/import", json=other | {"fields": {"power": "lots"}}).status_code == 400
    assert "Tractor crew" in client.get("/").text


def test_an_edit_from_an_old_page_is_refused(client, hangar):
    url = "/api" + client.get("/api/tractor/choices").json()["ships"][0]["url"]
    shown = client.get(url).json()
    hangar.mend("wayfarer")
    assert client.post(url, json=shown).status_code == 409


def text_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def test_a_card_has_the_figures_of_the_first_example_and_the_summary_those_of_v_1():
    cards, summary = text_of(prizecrew.tractor_cards("ex-1", summary=True).pdf())
    assert all(
        words in cards
        for words in ("15+ in one hit 29+ in all 7 a round 5 Power 6 Power", "Piloting 0 -1 -2 -3 -4", "48%")
    )
    assert all(words in summary for words in ("Large 5d6 5d8 5d10 5d12", "Medium +3 +5 +7", "+12 +17 +22"))


def test_the_summary_follows_the_options_and_stays_on_one_page():
    options = {"A-1": "available", "A-3": "round", "edition": "swade", "range_rolls": True}
    (page,) = text_of(prizecrew.tractor_summary(options=options, paper="letter").pdf())
    assert all(words in page for words in ("this round's damage", "opposed Piloting", "Adventure Edition"))


def test_cards_show_a_scene_as_it_stands_and_users_text_stays_text():
    game = prizecrew.encounter(RESCUE)
    game.edit("wayfarer", name="<b>&", plant=20, drain=3)
    assert all(
        words in prizecrew.tractor_cards(game).svg() for words in ("&lt;b&gt;&amp;", "28 undamaged, 17 available")
    )
    with pytest.raises(InputError, match="paper"):
        prizecrew.tractor_cards(game, paper="A9")


def test_the_commands_print(cli, data, tmp_path):
    file = tmp_path / "a.pdf"
    assert cli("tractor", "cards", "wayfarer", "orca", "-o", file, "--data", data, "--json").json["ships"] == [
        "Wayfarer",
        "Orca",
    ]
    assert "already exists" in cli("tractor", "summary", "-o", file).err
    assert cli("tractor", "summary", "-o", file, "--overwrite", "--json").json["pages"] == 1
