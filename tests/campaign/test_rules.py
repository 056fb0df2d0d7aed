"""What happens between battles, by rule id where a book has one."""

import json
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pytest

import prizecrew
from prizecrew import Condition, InputError
from prizecrew.campaign import prizes
from prizecrew.campaign.results import Fate, Result
from prizecrew.fullthrust.designs.marks import parse_damage
from prizecrew.fullthrust.designs.systems import PUBLISHED


def club(*fleets, seed=1, **economy):
    game = prizecrew.new_ledger(seed=seed, economy={"funds": 1000, "hands": 10} | economy)
    for name, ships in zip(("Us", "Them"), fleets, strict=False):
        game.add(ships, name)
    return game


def marks(design, words):
    return parse_damage(words, prizecrew.ship(design), PUBLISHED)


def shorted(design, words):
    return replace(found := marks(design, words), by_emp=found.hit)


def take(game, design, condition, end="taken"):
    """A battle in which all of ours come through whole, and take one ship."""
    ours = [Fate(ship.name, 0, id=ship.id, battles=ship.battles, condition=ship.condition) for ship in game.ships]
    prize = Fate("Prize", 1, end, condition=condition, design=prizecrew.ship(design))
    game.answer(game.question().written({"do": "report", "result": Result(("Us", "Them"), 5, (*ours, prize), 0, 0)}))


def test_camp_3_a_week_in_dock_mends_a_die_of_boxes_and_crew_return_with_them():
    mended = set()
    for seed in range(40):
        game = club("ogre", seed=seed)
        game.do("correct", "ogre", hull=4)
        game.do("end week")
        assert game.ship("ogre").hull_left == 4
        game.do("dock", "ogre")
        game.do("end week")
        mended.add(game.ship("ogre").hull_left - 4)
    assert mended == {1, 2, 3, 4, 5, 6}
    crew = game.ship("ogre").crew
    game.auto(40)
    assert (game.ship("ogre").condition, game.ship("ogre").docked) == (Condition(), False)
    assert crew < game.ship("ogre").crew == prizecrew.ship("ogre").crew


def test_camp_3_three_systems_a_week_mend_on_3_or_more_and_a_dead_drive_needs_two_weeks():
    mended = []
    for seed in range(150):
        game = club("ogre", seed=seed)
        game.do("correct", "ogre", "no drive, ftl, 3 fire control")
        game.do("end week")
        hits = game.ship("ogre").condition.hit
        assert any("drive" in fault and "FTL" not in fault for fault in game.summary()["ships"][0]["faults"])
        mended.append(6 - len(hits))
    assert max(mended) == 3 and fmean(mended) == pytest.approx(2, abs=0.2)


def test_camp_4_a_week_at_base_replaces_salvos_and_fighters():
    game = club("roma, bologna")
    game.report(prizecrew.battle(game.roster(ships=["roma"]), "gargoyle, goblin", seed=1))
    game.report(prizecrew.battle(game.roster(ships=["bologna"]), "troll", seed=1))
    assert game.ship("roma").condition.spent and game.ship("bologna").condition.fighters_lost
    game.do("end week")
    assert game.ship("roma").condition.spent, "she was at sea"
    game.do("end week")
    assert not any(ship.condition.spent or ship.condition.fighters_lost for ship in game.ships)


def test_camp_2_only_sizes_are_seen_and_a_fleet_that_withdraws_is_caught_on_a_6():
    game = prizecrew.new_campaign(seed=4)
    number = next(at for at, it in enumerate(game.books.contacts, 1) if it.kind == "picket")
    game.do("send", number)
    assert game.summary()["meeting"]["seen"] in ("an escort", "a cruiser")
    game.do("withdraw", die=5)
    assert not game.books.meeting
    game.undo()
    game.do("withdraw", die=6)
    assert "-class" in game.summary()["meeting"]["seen"]
    with pytest.raises(InputError, match="first fight"):
        game.do("end week")


def test_camp_1_a_ship_with_no_ftl_stays_at_home():
    game = prizecrew.new_campaign(seed=4)
    game.do("correct", "reaver", "ftl")
    with pytest.raises(InputError, match="CAMP-1"):
        game.do("send", 1, "reaver")


def test_a_prize_takes_her_crew_from_her_captors_and_comes_home_as_she_was_taken():
    game = club("ogre")
    take(game, "huron", replace(shorted("huron", "no drive, ftl"), hull_lost=3))
    before = game.ship("ogre").crew
    game.do("man", "prize")
    assert game.ship("ogre").crew + game.ship("prize").crew == before > game.ship("ogre").crew
    game.do("end week")
    prize = game.ship("prize")
    assert (prize.standing, prize.condition.hull_lost, prize.condition.hit) == ("laid up", 3, ())
    game.do("commission", "prize")
    assert [ship.name for ship in game.roster().ships] == ["Ogre", "Prize"]


def test_a_ship_taken_by_emp_is_worth_far_more_than_a_wreck():
    def worth(condition):
        take(game := club("ogre"), "huron", condition)
        return prizes.worth(game.now, game.ship("prize"))

    systems = "no drive, ftl, 2 fire control"
    assert worth(shorted("huron", systems)) == worth(Condition()) > 4 * worth(marks("huron", f"12 hull, {systems}"))


def test_a_lone_corvette_cannot_spare_a_prize_crew():
    take(game := club("gremlin"), "huron", Condition())
    with pytest.raises(InputError, match="can spare 0"):
        game.do("man", "prize")
    assert "stripped" in game.do("end week")


@pytest.mark.parametrize(("fleet", "comes"), [("ogre", False), ("ogre, boggart", True)])
def test_tow_3_a_hulk_needs_a_tug(fleet, comes):
    take(game := club(fleet), "huron", marks("huron", "no drive, ftl"), "hulk")
    assert ("towed in by Boggart" in game.do("end week")) == comes


@pytest.mark.parametrize(
    ("design", "to"), [("medium freighter", "armed merchantman"), ("heavy freighter", "tug"), ("arapaho", "raider")]
)
def test_a_refit_is_legal_takes_yard_time_and_keeps_her_wounds(design, to):
    game = club(design, hull_dice=0)
    game.do("correct", 1, hull=prizecrew.ship(design).hull - 1)
    game.do("refit", 1, to)
    with pytest.raises(InputError, match="no ship to send"):
        game.roster()
    game.auto(4)
    (ship,) = game.roster().ships
    assert (ship.design.type.lower(), ship.condition.hull_lost) == (to, 1)
    assert not prizecrew.check(ship.design).errors and game.books.bases["Us"].funds < 1000 + 4 * 40


def test_the_yard_begins_nothing_that_would_be_too_late():
    game = prizecrew.new_campaign(seed=1, economy={"weeks": 3, "funds": 900})
    game.do("build", "goblin")
    with pytest.raises(InputError, match="not be ready"):
        game.do("build", "troll")


def test_a_timer_comes_back_as_it_went_in():
    bridge = next(slot.index for slot in prizecrew.layout(prizecrew.ship("ogre")) if "bridge" in slot.label)
    game = club("ogre", "goblin")
    game.do("correct", "ogre", {"hit": [bridge], "out_of_control": 2})
    table = prizecrew.companion(game.roster("Us"), game.roster("Them"))
    game.report(table)
    assert game.ship("ogre").condition == Condition(hit=(bridge,), out_of_control=2)


def test_a_battle_is_written_back_once_and_only_from_where_it_began():
    game = club("troll, gargoyle", "voroshilev")
    first, second = (prizecrew.battle(game.roster("Us"), game.roster("Them"), seed=seed) for seed in (1, 2))
    game.report(first)
    for fought in (first, second):
        with pytest.raises(InputError, match="written back already"):
            game.report(fought)
    game.undo()
    game.report(second)
    assert game.books.battles == 1
    with pytest.raises(InputError, match="no ship in this battle"):
        game.report(prizecrew.battle("troll", "voroshilev", seed=1))


def test_a_battle_on_the_rim_is_fought_by_hand():
    game = prizecrew.new_campaign(seed=4)
    game.do("send", 1)
    battle = game.battle()
    with pytest.raises(InputError, match="not over"):
        game.report(battle)
    while not battle.over:
        battle.answer(battle.suggestion())
    game.report(battle)
    left = {ship.name: ship.hull_left for ship in battle.battle.sides[0].ships}
    assert all(ship.hull_left == left[ship.name] for ship in game.ships if ship.name in left)
    assert (game.books.battles, game.books.meeting) == (1, None)


def test_a_campaigns_file_is_a_fleet_and_its_sheets_show_the_damage(cli, tmp_path):
    game = club("troll", "voroshilev")
    whole = game.sheets("Us").pages[0].svg()
    game.do("correct", "troll", "29 hull, no drive")
    game.save(file := tmp_path / "club.json")
    assert game.sheets("Us").pages[0].svg() != whole
    assert prizecrew.fleet(f"{file}#Us").ships == game.roster("Us").ships
    assert cli("playtest", f"{file}#Us", f"{file}#Them", "--battles", 20, "--seed", 1, "--json").json["wins"][1] > 15
    assert "Them" in cli("playtest", file, "goblin").err


def test_the_commands(cli, tmp_path):
    def run(command, *words):
        return cli("campaign", command, file, *words, "--json").json

    file = tmp_path / "rim.json"
    begun = run("new", "--fleet", "troll, 2 gargoyle", "--seed", 3)
    assert (begun["week"], begun["over"], begun["battles"]) == (1, False, 0)
    assert next((it["hull_left"], it["hull"], it["prize"]) for it in begun["ships"]) == (30, 30, False)
    assert cli("campaign", "new", file).code == 2
    run("do", "send", 2)
    assert run("do", "fight", "aim=destroy")["battles"] == 1
    assert run("undo")["battles"] == 0
    assert run("auto", "--weeks", 3)["week"] == run("status")["week"] == 4
    assert "did you mean" in cli("campaign", "do", file, "dok", "troll").err
    assert run("auto")["over"] and "Week 15" in cli("campaign", "log", file).out


def test_a_clubs_commands(cli, tmp_path):
    file, fought = tmp_path / "club.json", tmp_path / "battle.json"
    cli("campaign", "new", file, "--club", "--fleet", "orc:600", "--fleet", "esu:600", "--seed", 1)
    first, second = (each["name"] for each in cli("campaign", "status", file, "--json").json["fleets"])
    cli("campaign", "battle", file, first, second, "--captains", "veteran,veteran", "--out", fought)
    assert cli("campaign", "report", file, fought, "--json").json["battles"] == 1
    assert "already" in cli("campaign", "report", file, fought).err


@pytest.mark.parametrize(
    ("text", "said"),
    [("weks = 3", "weeks"), ("sale = -1", "sale"), ("builds = ['gobbin']", "Goblin"), ("weeks = true", "weeks")],
)
def test_a_mistake_in_an_economy_is_named(tmp_path, text, said):
    (file := tmp_path / "economy.toml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=f"economy.toml.*{said}"):
        prizecrew.new_campaign(economy=file)


def test_a_campaign_of_the_first_format_opens_and_plays_on():
    path = Path(__file__).with_name("samples") / "rim-1.json"
    game = prizecrew.load(path)
    assert game.to_json() == json.loads(path.read_bytes())
    game.auto()
    assert game.over


def test_a_campaign_with_no_ships_has_no_sheets():
    with pytest.raises(InputError, match="the campaign has no ships to print"):
        prizecrew.new_ledger().sheets()
