"""`prizecrew battle`, `prizecrew scenarios`, their Python calls, and scenario files."""

import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prizecrew
from prizecrew.errors import InputError
from prizecrew.formats.scenarios import SHIPPED, scenario_from_record, scenario_to_record
from prizecrew.fullthrust.scenario import MEETING, Role
from prizecrew.fullthrust.state.events import Attacked, Moved, Placed

ORC = "troll, fomor, 2 gargoyle, hobgoblin, gremlin"
ESU = "voroshilev, beijing-b, 2 tibet, volga, warsaw"
SAMPLE = Path(__file__).parent / "samples" / "scenario-1.toml"
TEXT = SAMPLE.read_text(encoding="utf-8")


def test_a_battle_is_told_turn_by_turn(cli):
    text = cli("battle", ORC, ESU, "--seed", 1).out
    account = prizecrew.battle(ORC, ESU, seed=1)
    assert text == f"{account}\n"
    assert re.findall(r"^Turn (\d+)$", text, re.MULTILINE) == [str(n + 1) for n in range(account.result["turns"])]
    for words in ("holds the field wins", "Seed 1.", "Gargoyle 2 fires at", "EMP", "Threshold check", "points"):
        assert words in text
    assert ("draw" if account.winner is None else ("ORC", "ESU")[account.winner]) in text.split("\n\n")[-2]


def test_the_json_has_the_events_and_the_result(cli):
    ran = cli("battle", ORC, ESU, "--seed", 1, "--json")
    result, events = ran.json["result"], ran.json["events"]
    assert (ran.json["sides"], ran.json["captains"]) == (["ORC", "ESU"], ["veteran", "veteran"])
    assert [line.split(" '")[0] for line in ran.err.splitlines()] == ["note: read"] * 2
    assert (events[-1]["event"], events[-1]["winner"]) == ("ended", result["winner"])
    for side in (0, 1):
        enemies = [ship for ship in result["ships"] if ship["side"] != side]
        assert result["kills"][side] == sum(ship["status"] == "destroyed" for ship in enemies)
        assert result["prizes"][side] == sum(ship["status"] == "prize" for ship in enemies)
        lost = [ship["points"] for ship in enemies if ship["status"] in ("destroyed", "prize", "hulk")]
        assert result["points_lost"][1 - side] == sum(lost)


def test_a_seed_and_a_number_fix_the_battle(cli):
    first = cli("battle", "gargoyle", "tibet").out
    seed = re.search(r"Seed (\d+)", first)[1]
    assert cli("battle", "gargoyle", "tibet", "--seed", seed).out == first
    battles = [prizecrew.battle("gargoyle", "tibet", seed=seed, number=number) for seed in (1, 2) for number in (0, 1)]
    assert len({battle.events for battle in battles}) == 4


def test_die_by_die_names_the_rules(cli):
    assert "[BEAM-2]" in cli("battle", "ogre", "ogre", "--seed", 1, "--captains", "charger", "--die-by-die").out


def test_namesakes_can_be_told_apart():
    account = prizecrew.battle("2 gargoyle", "gargoyle", seed=1)
    assert [ship["name"] for ship in account.result["ships"]] == ["Gargoyle 1", "Gargoyle 2", "Gargoyle 3"]
    assert len(set(account.to_json()["sides"])) == 2


def test_a_captain_of_ones_own():
    class Circler(prizecrew.Captain):
        def order(self, battle, ship):
            return prizecrew.Order.parse("S1")

    account = prizecrew.battle("gargoyle", "gargoyle", seed=1, captains=(Circler, prizecrew.Captain))
    assert {(event.ship, event.order) for event in account.events if isinstance(event, Moved)} == {
        (0, "S1"),
        (1, "straight on"),
    }
    assert not any(isinstance(event, Attacked) for event in account.events)
    assert (account.winner, account.result["turns"], account.result["ship_turns"]) == (None, 20, 40)


def test_chosen_options_win_over_the_scenarios_and_are_named(cli):
    ran = cli("battle", "--scenario", "reaver", "--seed", 1, "-O", "table_edge=leave", "-O", "emp_cap=2", "--json")
    assert ran.json["options"] == {"emp_cap": 2, "fleet_morale": 0}


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ([], "needs two fleets"),
        (["troll"], "needs two fleets"),
        (["trol", "roma"], "'Troll'"),
        (["troll", "roma", "--captains", "vetran"], "did you mean 'veteran'"),
        (["troll", "roma", "--captains", "random,random,random"], "one captain or two"),
        (["troll", "roma", "--number", -1], "number must be from 0"),
        (["--scenario", "convo"], "did you mean 'convoy'"),
        (["--scenario", "missing.toml"], "missing.toml: cannot be read"),
    ],
)
def test_bad_input_names_its_cause(cli, arguments, says):
    ran = cli("battle", *arguments)
    assert (ran.code, ran.out) == (2, "")
    assert says in ran.err


def test_a_ship_with_a_system_that_is_not_played_is_refused_by_name(cli, tmp_path):
    file = tmp_path / "nova.toml"
    file.write_text('name = "Nova"\nmass = 60\nhull = 22\nthrust = 4\nsystems = ["nova cannon"]', encoding="utf-8")
    for command in (["battle", file, "roma"], ["fire", "roma", file, "--range", 5]):
        ran = cli(*command)
        assert ran.code == 2 and "Nova" in ran.err and "nova cannon" in ran.err


def test_the_scenarios_are_listed_with_their_victory_conditions(cli):
    text = cli("scenarios").out
    assert re.findall(r"^(\w+): ", text, re.MULTILINE) == list(cli("scenarios", "--json").json) == list(SHIPPED)
    assert text.count("wins") >= len(SHIPPED)
    assert prizecrew.scenario() == prizecrew.scenario("Meeting Engagement") == MEETING


@pytest.mark.parametrize("name", [*SHIPPED, str(SAMPLE)], ids=lambda name: Path(name).stem)
def test_a_printed_scenario_reads_back_the_same_and_can_be_fought(cli, tmp_path, name):
    file = tmp_path / "mine.toml"
    file.write_text(cli("scenarios", name).out, encoding="utf-8")
    assert prizecrew.scenario(file) == prizecrew.scenario(name)
    fleets = ["troll", "tibet"] * (name == "meeting")
    assert cli("battle", *fleets, "--scenario", file, "--seed", 1, "--json").json["result"]["turns"] > 0


def test_a_version_1_file_opens_whole():
    scenario = prizecrew.scenario(SAMPLE)
    assert (scenario.name, scenario.table, scenario.turns) == ("Ambush", (96, 60), 8)
    assert (scenario.victory, scenario.swap_sides) == ("points", True)
    assert scenario.options.changes() == {"table_edge": "may_return", "emp_cap": 4, "house_systems": ["emp_battery"]}
    assert scenario.sides[0] == Role(
        **tomllib.loads(TEXT)["side"][0] | {"x": (-30, -20), "y": (10, 10), "velocity": (6, 10)}
    )
    assert (scenario.sides[1].jump_line, scenario.sides[1].velocity) == (40, (4, 8))


def test_a_scenario_sets_the_fleets_captains_and_deployment():
    account = prizecrew.battle(scenario=SAMPLE, seed=1)
    assert (account.engagement.side_names, account.captains) == (("Raiders", "Traders"), ("pirate", "charger"))
    placed = [event for event in account.events if isinstance(event, Placed)]
    assert {(event.ship, event.x, abs(event.y)) for event in placed[:2]} == {(2, 0, 1.5), (3, 0, 1.5)}
    assert all(event.how != "deployed" for event in placed[2:])


def read(tmp_path, text):
    file = tmp_path / "ambush.toml"
    file.write_bytes(text.encode())
    return prizecrew.scenario(file)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        f"```toml\n{TEXT}```\n",
        TEXT.replace(" = ", "\xa0= "),
        TEXT.replace("[-30, -20]", '["-20", "-30"]').replace("turns = 8", 'Turns = "8"'),
        TEXT.replace("[[side]]", "[[Sides]]").replace("velocity", "speed").replace("may_return", "May return"),
    ],
    ids=["windows", "fenced", "hard spaces", "quoted numbers", "other words"],
)
def test_a_scenario_as_people_save_it(tmp_path, text):
    assert read(tmp_path, text) == prizecrew.scenario(SAMPLE)


@pytest.mark.parametrize(
    ("typed", "name"), [("", "ambush"), ("Cafe\u0301", "Caf\xe9"), ("\U0001f3f4\u200d\u2620", "\U0001f3f4\u200d\u2620")]
)
def test_a_scenarios_name(tmp_path, typed, name):
    assert read(tmp_path, TEXT.replace("Ambush", typed)).name == name


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("format = 1", "format = 2", "a later Prize Crew"),
        ("turns = 8", "turns = 0", "turns must be from 1"),
        ("turns = 8", "turns = 1", "side 1 arrives in turn 2, after the last"),
        ("turns = 8", "trns = 8", "did you mean 'turns'"),
        ("turns = 8", "turns = ", "not valid TOML"),
        ('"Ambush"', '"\\u001b[2J"', "name has a character that cannot be printed"),
        ("[96, 60]", "[40, 40]", "side 1 starts off the 40 by 40 table"),
        ("[96, 60]", "96", "table must be a list"),
        ("course = 3\n", "", "side 2: it needs course"),
        ("course = 4", "course = 13", "side 1: course must be from 1 to 12"),
        ("y = 10", "y = nan", "side 1: y must be from"),
        ('"pirate"', '"pirat"', "did you mean 'pirate'"),
        ("emp_cap = 4", "emp_cap = 9", "options: .*emp_cap. must be from 1 to 6"),
        ("escapes = 1", "escapes = 1\n[[side]]", "needs two sides"),
    ],
)
def test_a_bad_scenario_names_the_file_and_the_cause(tmp_path, old, new, says):
    with pytest.raises(InputError, match=rf"ambush\.toml: .*{says}"):
        read(tmp_path, TEXT.replace(old, new))


def test_damage_is_scored_by_a_scenario_or_by_an_option(cli, tmp_path):
    text = TEXT.replace('"points"', '"Damage"')
    assert read(tmp_path, text).options.damage_scoring
    for terms in (["--scenario", tmp_path / "ambush.toml"], ["troll", "tibet", "-O", "damage_scoring=on"]):
        assert re.search(r"(by|with) [\d,.]+ victory points", cli("battle", *terms).out)
        told = cli("playtest", *terms, "--battles", 4).out
        assert "Victory points a battle" in told and "a quarter for any other hull damage" in " ".join(told.split())
    assert not prizecrew.battle(scenario=tmp_path / "ambush.toml", options="damage_scoring=off").state.terms.on_points
    with pytest.raises(InputError, match="damage_scoring is off"):
        read(tmp_path, text.replace("emp_cap = 4", "damage_scoring = false"))


def test_a_bad_fleet_in_a_scenario_says_where_it_is(tmp_path):
    with pytest.raises(InputError, match=r"Ambush.*unknown ship 'tacoa'"):
        prizecrew.battle(scenario=read(tmp_path, TEXT.replace("tacoma", "tacoa")))


PLAIN = st.booleans() | st.integers(-3, 13) | st.floats() | st.text(max_size=5) | st.dates() | st.integers()
ANYTHING = PLAIN | st.lists(PLAIN, max_size=3) | st.dictionaries(st.text(max_size=3), PLAIN, max_size=2)
RECORD = tomllib.loads(TEXT)
KEYS = [(None, key) for key in RECORD] + [(0, key) for key in (*RECORD["side"][0], "jump_line")]


@settings(max_examples=300)
@given(st.sampled_from(KEYS), ANYTHING)
def test_any_value_gives_a_scenario_that_can_be_stored_and_fought_or_a_plain_error(where, value):
    record, (side, key) = tomllib.loads(TEXT), where
    (record if side is None else record["side"][side])[key] = value
    try:
        scenario = scenario_from_record(record)
    except InputError:
        return
    assert scenario_from_record(scenario_to_record(scenario)) == scenario
    assert prizecrew.battle("2 gremlin", "gremlin", scenario=scenario, seed=1, captains="charger").state.over
