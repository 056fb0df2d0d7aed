"""Asking for odds, from the command line and from Python."""

import pytest

import prizecrew
from prizecrew.errors import IllegalError, LimitError

SHOT = ("odds", "ogre", "huron", "--range", 12)


def test_the_fixed_keys(cli):
    odds = cli("odds", "Gargoyle", "HURON", "--range", 19, "--arc", "F", "--json").json
    assert odds["emp_hits"] == pytest.approx([4 / 9, 2 / 9, 5 / 36, 7 / 36])
    assert odds["mean_hull_lost"] == pytest.approx(2 * 19 / 30, abs=1e-4)
    assert 0 < odds["destroyed"] < 1e-4 < odds["no_fire_control"] < 0.1
    assert sum(odds["hull_lost"]) == pytest.approx(1)


def test_nothing_bears(cli):
    odds = cli(*SHOT, "--arc", "aft", "--json").json
    assert (odds["emp_hits"], odds["mean_hull_lost"], odds["no_fire_control"]) == ([1, 0, 0, 0], 0, 0)
    assert "no fire through the aft arc" in cli(*SHOT, "--arc", "A").out
    coasting = (*SHOT, "--arc", "A", "-O", "aft_fire=when_not_thrusting", "--json")
    assert cli(*coasting).json["mean_hull_lost"] > 0 == cli(*coasting, "--thrusting").json["mean_hull_lost"]


def test_the_report_tells_only_what_is_news(cli):
    told = cli(*SHOT, "--target-damage", "screen, 5 hull", "-O", "emp_cap=4").out
    assert "Completes row 2 (3 boxes)" in told
    assert "Options: emp_cap=4." in told
    assert "row 1" not in told
    assert "No screen" not in told


@pytest.mark.parametrize("attacker", ["ogre", "2 yu'kas", "gremlin"])
@pytest.mark.parametrize("target", ["lenov", "huron", "komarov"])
def test_printed_histograms_sum_to_100(attacker, target):
    tables = [part for part in repr(prizecrew.odds(attacker, target, range=6)).split("\n\n") if "at least" in part]
    assert tables
    for table in tables:
        shares = [float(line.split()[1].strip("<>%")) for line in table.splitlines()[1:] if line.split()[1] != "-"]
        assert sum(shares) == pytest.approx(100, abs=0.1)


def test_a_screen_lost_to_the_first_attacker_helps_the_second(cli):
    def hull(ships, *weapons):
        named = [word for names in weapons for word in ("--weapons", names)]
        return cli("odds", ships, "komarov", "--range", "6,6", *named, "--json").json["mean_hull_lost"]

    alone = prizecrew.odds("ogre", "komarov", range=6, weapons="beam").mean_hull_lost
    assert hull("ogre, troll", "beam", "emp") == pytest.approx(alone)
    assert hull("troll, ogre", "emp", "beam") > alone + 1


def test_each_attacker_has_its_own_place(cli):
    odds = cli("odds", "ogre, 2 gargoyle", "roma", "--range", "12,18,6", "--arc", "F,A,fs", "--json").json
    first, second, third = odds["attackers"]
    assert (third["name"], third["range"], third["arc"]) == ("Gargoyle 2", 6, "FS")
    assert first["after"] == pytest.approx(prizecrew.odds("ogre", "roma", range=12).figures())
    assert second["after"] == pytest.approx(first["after"])
    assert third["after"]["destroyed"] == odds["destroyed"]


def test_choices_change_one_thing_each(cli):
    choices = ["refit", "target=furious", "weapons=emp; emp_cap=4", "range=30; arc=AS"]
    command = (*SHOT, "--target-damage", "screen", *(word for choice in choices for word in ("--or", choice)))
    damaged = {"range": 12, "target_damage": "screen"}
    assert [choice["hull_lost"] + choice["emp_hits"] for choice in cli(*command, "--json").json["choices"]] == [
        [*odds.hull_lost, *odds.emp_hits]
        for odds in (
            prizecrew.odds("ogre", "huron", **damaged),
            prizecrew.odds(prizecrew.refit("ogre"), "huron", **damaged),
            prizecrew.odds("ogre", "furious", range=12),
            prizecrew.odds("ogre", "huron", weapons="emp", options="emp_cap=4", **damaged),
            prizecrew.odds("ogre", "huron", range=30, arc="AS", target_damage="screen"),
        )
    ]
    assert "B: refit" in cli(*command).out


@pytest.mark.parametrize("ship", ["troll", "furious", "trieste"])
def test_every_range_and_arc_is_as_asked_singly(ship):
    everywhere = prizecrew.odds_by_range(ship, "huron", target_damage="3 hull")
    for arc, by_band in everywhere.arcs.items():
        for far, odds in zip(everywhere.bands, by_band, strict=True):
            single = prizecrew.odds(ship, "huron", range=far - 5.9, arc=arc, target_damage="3 hull")
            assert odds.figures() == single.figures()


def test_named_weapons_fire_wherever_they_bear(cli):
    arcs = cli("odds", "troll", "goblin", "--by-range", "--weapons", "1 emp", "--json").json["arcs"]
    assert arcs["F"] == arcs["AP"] == arcs["AS"] != arcs["A"]


def test_the_chart_keeps_names_as_text(tmp_path):
    prizecrew.odds_by_range("$x^$ <b> (troll)", "huron").chart(tmp_path / "fire.svg")
    drawn = (tmp_path / "fire.svg").read_text(encoding="utf-8")
    assert "Mean EMP hits" in drawn
    assert "<b>" not in drawn


def test_point_defence_is_dealt_out_or_named(cli):
    def ask(*more):
        return cli("odds", "roma", "troll", "--missiles", *more, "--json").json

    assert ask()["defence"] == [["PDS", "PDS"], ["PDS"]]
    assert ask("--escort-pds", 1)["defence"] == [["PDS", "PDS"], ["PDS", "escort PDS"]]
    assert ask("--defence", "none", "--defence", "pds")["defence"] == [[], ["PDS"] * 3]
    assert ask("--target-damage", "no pds", "--salvos", 1)["mean_missile_hits"] == pytest.approx(3.5)
    assert "1 salvo on Troll, against 2 x PDS." in cli("odds", "roma", "troll", "--missiles").out


def test_a_shroud_is_a_choice_and_stays_with_its_ship(cli):
    shot = ("odds", "ogre", "keraph", "--range", 12)
    down, up = cli(*shot, "--or", "shroud", "--json").json["choices"]
    assert up["mean_armour_lost"] == cli(*shot, "--shroud", "--json").json["mean_armour_lost"]
    assert (
        up["mean_armour_lost"]
        == cli(*shot[:3], "--by-range", "--shroud", "--json").json["arcs"]["F"][0]["mean_armour_lost"]
    )
    assert up["mean_armour_lost"] < down["mean_armour_lost"]
    assert (
        "Keraph has hull 20/20, armour 12/12 (4, 8 from the outside); shroud up"
        in cli(*shot, "--shroud", "--or", "target=huron").out
    )


def test_pulsers_defend_where_they_bear_and_not_through_a_shroud(cli):
    def dice(*more):
        return [len(each) for each in cli("odds", "roma", "keraph", "--missiles", *more, "--json").json["defence"]]

    assert dice() == dice("--from", "A", "-O", "pulser_pd_arcs=all") == [3, 2]
    assert dice("--from", "A") == [1, 1]
    assert dice("--shroud") == [0, 0]


def test_launchers_are_chosen_and_each_threat_meets_what_can_harm_it():
    racks = ["2 x heavy missile (FP F FS)", "class 2 plasma bolt (FP F FS)"]
    ship = {"name": "Odd", "mass": 90, "hull": 9, "thrust": 2, "fire_controls": 1, "systems": racks}
    target = ship | {"systems": ["ADS (all)", "2 x class 1 beam"]}
    odds = prizecrew.salvo_odds(ship, target, weapons="plasma bolt, 1 heavy missile")
    assert odds.to_json()["launched"] == ["plasma bolt", "heavy missile"]
    assert odds.defence == (("ADS die",), ("ADS die", "class 1 beam", "class 1 beam"))
    assert "No missile lies in the blast" in repr(odds)


def test_the_placing_of_tests_is_stated_and_goes_by_kinds():
    ship = {"name": "Odd", "mass": 9, "hull": 3, "thrust": 2, "fire_controls": 1, "systems": ["class 1 EMP projector"]}
    for told in (prizecrew.odds(ship, "huron", range=6), prizecrew.odds_by_range(ship, "huron")):
        assert "one to each fire control" in repr(told)
    with pytest.raises(IllegalError, match="fire control #2 alone"):
        prizecrew.odds(ship, "huron", range=6, tests="fire control #2")


def test_boarding_by_ships_or_by_factors(cli):
    ships = cli("odds", "troll", "huron", "--board", "--attacker-damage", "6 hull", "--json").json
    assert ships == cli("odds", 4, 3, "--board", "--json").json
    assert "89.19%" in cli("odds", 4, 3, "--board").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("ogre huron", "--range 12"),
        ("ogr huron --range 6", "Ogre"),
        ("ogre huron --range far", "number of mu"),
        ("ogre huron --range nan", "number of mu"),
        ("ogre huron --range -1", "from 0 to"),
        ("ogre huron --range 7,5", "1 attacker but 2"),
        ("ogre huron --range 6 --arc up", "unknown arc"),
        ("ogre huron --range 6 --needle drive", "no needle"),
        ("ogre huron --range 6 --board", "does not go with"),
        ("ogre huron --by-range --arc F", "does not go with"),
        ("ogre huron --range 6 --or targt=roma", "did you mean 'target'"),
        ("ogre huron --range 6 --or roma", "target=huron"),
        ("huron ogre --range 6 --or refit", "no EMP battery"),
        ("ogre huron --chart fire.bmp", "chart format"),
        ("ogre huron --missiles", "no salvo"),
        ("roma troll --salvos 3", "2 salvos in a turn"),
        ("roma troll --missiles --defence beam", "no beam free"),
        ("roma keraph --missiles --shroud --defence pulser", "its shroud is up"),
        ("keraph roma --missiles --defence beam", "no beam free to fire at 1 plasma bolt"),
        ("keraph roma --missiles --weapons pulser", "launches nothing"),
        ("keraph roma --missiles --needle drive", "no needle missile"),
        ("keraph roma --missiles --from up", "unknown arc"),
        ("keraph roma --range 6 --from F", "does not go with"),
        ("keraph roma --range 6 --shroud", "no working vapour shroud"),
        ("keraph roma --range 6 --tests drive", "no EMP projector"),
        ("ogre 3 --board", "both"),
        ("0 3 --board", "from 1 to"),
        ("orc:9000 huron --range 6", "number of attackers"),
    ],
)
def test_bad_input_names_its_cause(cli, arguments, cause):
    ran = cli("odds", *arguments.split())
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err


class Mystery(prizecrew.Weapon):
    def reach(self, rating):
        return 12.0


def test_a_python_weapon_is_refused_by_name():
    rules = prizecrew.Options(systems=(prizecrew.SystemKind("ray", "death ray", "weapon", mass=1, fires=Mystery),))
    ship = {
        "name": "Odd",
        "mass": 20,
        "hull": 6,
        "thrust": 2,
        "fire_controls": 1,
        "systems": ["death ray", "class 1 beam"],
    }
    with pytest.raises(IllegalError, match=r"death ray .* Mystery"):
        prizecrew.odds(ship, "huron", range=6, options=rules)
    assert prizecrew.odds(ship, "huron", range=6, weapons="beam", options=rules).mean_hull_lost > 0


def test_a_vast_target_is_refused():
    with pytest.raises(LimitError, match="too large"):
        prizecrew.odds("ogre", {"name": "Moon", "mass": 10_000, "thrust": 0, "hull": 4000, "armour": 4000}, range=6)
