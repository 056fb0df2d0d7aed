import json
import os
import signal
import subprocess
import sys
import textwrap
import threading
import time
from collections import Counter

import psutil
import pytest
from later_fleets import BOWMEN, PHALONS

import prizecrew
from prizecrew.fullthrust.state import events as e
from prizecrew.lab import workers
from prizecrew.lab.matchup import COMPILED

FLEETS = ("gargoyle, hobgoblin", "tibet, novgorod")


def figures(result):
    return {key: value for key, value in result.to_json().items() if key not in ("seconds", "workers")}


def test_totals_are_those_of_the_battles_fought_one_by_one():
    result = prizecrew.playtest(*FLEETS, battles=30, seed=4)
    battles = [prizecrew.battle(*FLEETS, seed=4, number=number).result for number in range(30)]
    winners = [battle["winner"] for battle in battles]
    assert (*result.wins, result.draws) == (winners.count(0), winners.count(1), winners.count(None))
    record = result.to_json()
    assert record["ship_turns"] == sum(battle["ship_turns"] for battle in battles)
    for side in (0, 1):
        assert result.prizes[side] == sum(battle["prizes"][side] for battle in battles)
        assert result.kills[side] == sum(battle["kills"][side] for battle in battles)
        lost = sum(battle["points_lost"][side] for battle in battles) / 30
        assert record["per_battle"]["points_lost"][side]["value"] == pytest.approx(lost)
    assert sum(record["lengths"].values()) == sum(record["endings"].values()) == 30


def test_what_emp_did_agrees_with_the_events():
    emp = prizecrew.playtest(*FLEETS, battles=20, seed=2).to_json()["emp"]
    events = [event for n in range(20) for event in prizecrew.battle(*FLEETS, seed=2, number=n).to_json()["events"]]
    hits = [event for event in events if event["event"] == "emp_hits"]
    assert emp["emp_scored"] == (sum(event["scored"] for event in hits), 0)
    assert emp["emp_hits"] == (sum(event["hits"] for event in hits), 0)
    shorted = [event["kind"] for event in events if event["event"] == "system_lost" and event["cause"] == "emp"]
    assert emp["fire_controls_shorted"][0] == shorted.count("fire_control") > 0
    assert emp["drives_shorted"][0] == shorted.count("drive") > 0


def test_the_same_on_any_number_of_workers(sharing):
    alone, shared = (prizecrew.playtest(*FLEETS, battles=80, seed=1, workers=count) for count in (1, 2))
    assert (alone.run.workers, shared.run.workers) == (1, 2)
    assert figures(alone) == figures(shared)
    assert alone.totals.sample == shared.totals.sample


def test_a_captain_remembers_nothing_of_earlier_battles():
    class Counting(prizecrew.Veteran):
        turns = 0

        def write_orders(self, battle, side):
            self.turns += 1
            assert self.turns == battle.turn
            return super().write_orders(battle, side)

    assert prizecrew.playtest(*FLEETS, battles=8, captains=Counting, workers=1).battles == 8


@pytest.mark.slow
def test_a_mirror_match_is_even():
    result = prizecrew.playtest(FLEETS[0], FLEETS[0], battles=6000, seed=1, workers=1)
    # Three standard errors, so that one change to the engine in twenty does not fail it by chance.
    assert result.totals.score.value == pytest.approx(0.5, abs=1.5 * result.totals.score.margin)


def test_a_lead_within_the_noise_names_no_favourite():
    assert str(prizecrew.playtest("gargoyle", "gargoyle", battles=2, seed=1)).startswith("Too close to call")
    assert prizecrew.playtest("gremlin", "troll", battles=20, seed=1).favourite == 1


def test_a_budget_can_buy_a_new_fleet_for_each_battle():
    result = prizecrew.playtest("orc:400", "tibet, tibet", battles=6, seed=1, redraw=True)
    fleets = [result.matchup.single(number).engagement.fleets for number in range(6)]
    assert len({ours for ours, _ in fleets}) > 2
    assert len({theirs for _, theirs in fleets}) == 1
    assert result.to_json()["fleets"] == ["orc:400", "2 Tibet"]


def test_cancelling_gives_the_first_battles(sharing):
    stop = threading.Event()
    result = prizecrew.playtest(
        *FLEETS, battles=10**6, seed=3, workers=2, progress=lambda done, _: done > 5 and stop.set(), cancel=stop.is_set
    )
    assert result.run.interrupted
    assert result.totals == prizecrew.playtest(*FLEETS, battles=result.battles, seed=3, workers=1).totals


def test_cancelling_before_any_battle():
    result = prizecrew.playtest(*FLEETS, cancel=lambda: True)
    assert json.loads(json.dumps(result.to_json(), allow_nan=False))["battles"] == 0
    assert "No battle was finished" in result.html()


def test_batches_shrink_for_slow_battles_and_grow_for_quick_ones():
    for pace, size in ((1.0, 1), (0.001, 100)):
        task = workers.Task(None, 10_000)
        assert task.take(0.1) == (0, 1)
        task.finish(1, pace)
        assert task.take(0.1) == (1, 1 + size)


def python(script):
    ran = subprocess.run([sys.executable, "-c", textwrap.dedent(script)], capture_output=True, text=True, timeout=100)
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout.split()


def test_a_small_job_starts_no_workers_and_loads_nothing_heavy():
    loaded = python("""
        import sys, prizecrew
        str(prizecrew.playtest("gargoyle", "tibet", battles=20))
        print(*sys.modules)
    """)
    assert not {"loky", "numpy", "pydyf", "jinja2"} & set(loaded)


def test_classes_from_a_script_reach_workers():
    assert python("""
        import functools, prizecrew
        from prizecrew.lab import workers
        workers.WORTH_SHARING_SECONDS = workers.LOCAL_BATCH_SECONDS = 0

        class Timid(prizecrew.Veteran):
            def __init__(self, until):
                super().__init__()
                self.until = until
            def aim(self, battle, ship):
                if battle.turn > self.until:
                    super().aim(battle, ship)

        class Hammer(prizecrew.Weapon):
            def reach(self, rating):
                return 30.0
            def fire(self, attack, rating, dice):
                attack.hit(9)

        kind = prizecrew.SystemKind("hammer", "hammer", "weapon", mass=2, fires=Hammer)
        rules = prizecrew.Options(systems=(kind,))
        fleet = prizecrew.refit("gargoyle", "emp", "hammer", rules)
        captains = ("veteran", functools.partial(Timid, 4))
        one, two = (
            prizecrew.playtest(fleet, "tibet", battles=30, seed=1, captains=captains, options=rules, workers=n)
            for n in (1, 2)
        )
        print(one.totals == two.totals, two.run.workers, two.wins[0] > 25)
    """) == ["True", "2", "True"]


def test_a_captain_that_fails_in_a_worker_is_heard(sharing):
    class Faulty(prizecrew.Veteran):
        parent = os.getpid()

        def aim(self, battle, ship):
            if os.getpid() != self.parent:
                raise TimeoutError("lost my head")

    with pytest.raises(TimeoutError, match="lost my head"):
        prizecrew.playtest(*FLEETS, battles=50, captains=Faulty, workers=2)


def test_a_worker_that_is_killed_is_reported_plainly(sharing):
    class Doomed(prizecrew.Veteran):
        parent = os.getpid()

        def aim(self, battle, ship):
            if os.getpid() != self.parent:
                os._exit(1)

    with pytest.raises(prizecrew.InputError, match="a worker process died"):
        prizecrew.playtest(*FLEETS, battles=50, captains=Doomed, workers=2)


@pytest.mark.skipif(os.name != "posix", reason="sends signals to a process group")
@pytest.mark.parametrize(("how", "after"), [("ctrl-c", 0), ("ctrl-c", 0.1), ("ctrl-c", 1.5), ("kill", 1.5)])
def test_no_worker_outlives_the_command(how, after):
    """For the first tenths of a second the workers are still starting."""
    arguments = [sys.executable, "-m", "prizecrew", "playtest", *FLEETS, "-n", "9999999", "--workers", "2", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(arguments, text=True, start_new_session=True, **pipes) as command:
        try:
            deadline = time.monotonic() + 60
            while len(children := psutil.Process(command.pid).children()) < 4:
                assert time.monotonic() < deadline
                time.sleep(0.01)
            time.sleep(after)
            os.killpg(command.pid, signal.SIGINT) if how == "ctrl-c" else command.kill()
            # The workers hold the pipes too, so this also waits for them.
            out, err = command.communicate(timeout=30)
        finally:
            command.kill()
    if how == "ctrl-c":
        assert command.returncode == 130
        assert "Traceback" not in err and "Warning" not in err
        assert json.loads(out)["interrupted"] and json.loads(out)["battles"] > 0
    alive = psutil.wait_procs(children, timeout=0.5)[1]
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in alive)


def test_the_command(cli):
    arguments = ("playtest", *FLEETS, "--battles", 12, "--seed", 1, "--captains", "pirate,charger", "-O", "emp_cap=4")
    record = cli(*arguments, "--workers", 2, "--json").json
    assert sum(record["wins"]) + record["draws"] == record["battles"] == 12
    assert len(record["prizes"]) == 2 and record["ship_turns"] > 0 and record["seconds"] > 0
    assert (record["compiled"], record["captains"]) == (COMPILED, ["pirate", "charger"])
    ran = cli(*arguments)
    assert "emp_cap=4" in ran.out and "holds the field" in ran.out and "Hits lost to the cap" in ran.out
    assert ("slow build" in ran.err) != COMPILED
    assert "Victory points" in cli("playtest", "--scenario", "convoy", "-n", 2).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-n", 0], "number of battles must be from 1"),
        (["--workers", 0], "number of workers"),
        (["--within", "1"], "precision must be from"),
        (["--within", "nan"], "precision must be from"),
        (["--within", "close"], "1% or 0.01"),
        (["--within", "1%", "-n", 5], "not both"),
        (["--captains", "vetran"], "did you mean 'veteran'"),
        (["--redraw"], "only from a budget"),
        (["--cluster", " "], "address is empty"),
        (["--report", "fleet.toml"], "ends in .html"),
        (["--report", "no/such/page.html"], "no folder"),
    ],
)
def test_bad_input(cli, arguments, message):
    ran = cli("playtest", *FLEETS, *arguments)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize(
    "command",
    ["fire troll roma --range 9", "odds troll roma --range 9", "playtest troll roma -n 2 --workers 1"],
)
def test_the_everyday_commands_do_not_load_pydantic(command):
    code = "import sys, atexit, prizecrew.cli.main as it; atexit.register(lambda: print(*sys.modules)); it.main()"
    printed = subprocess.check_output([sys.executable, "-c", code, *command.split(), "--json"], text=True)
    assert "typer" in printed.split() and "pydantic" not in printed.split()


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(TypeError, match="'batles'"):
        prizecrew.playtest("troll", "roma", batles=2)
    with pytest.raises(TypeError, match="'captains'"):
        prizecrew.sweep({}, captains="pirate")


@pytest.mark.parametrize(
    ("house", "first", "forgone"),
    [
        ({}, "gargoyle", True),
        ({"lance": {"like": "beam", "fires": {"effects": [{"emp": 1}, {"damage": 1}]}}}, "orc:300", True),
        ({"emp_battery": {"fires": {"effects": [{"emp": 1}, {"damage": 1}]}}}, "gargoyle", False),
        ({"emp_battery": {"fires": {"damage": 2}}}, "orc:300", False),
    ],
)
def test_damage_is_forgone_only_where_a_hit_stands_for_a_point_of_it(house, first, forgone):
    told = str(prizecrew.playtest(first, "tibet", options={"systems": house}, redraw=":" in first, battles=6, seed=1))
    assert ("Damage forgone" in told, "EMP hits scored" in told) == (forgone, not forgone)


@pytest.mark.parametrize("navy", ["rav", "ph"])
def test_the_ravagers_and_phalons_are_bought_and_fought(navy):
    result = prizecrew.playtest(f"{navy}:600", "esu:600", redraw=True, battles=10, seed=1)
    assert min(result.totals.pair("damage")) > 0 and not result.to_json()["warnings"]
    assert ("EMP's victim" in str(result)) == (navy == "rav")


def test_ordnance_and_tests_are_counted_as_the_events_tell_them():
    terms = {"first": BOWMEN, "second": f"{PHALONS}, jerez", "captains": ("random", "random"), "seed": 1}
    result, told = prizecrew.playtest(**terms, battles=12), Counter()
    for number in range(12):
        for event in prizecrew.battle(**terms, number=number).events:
            flew = isinstance(event, e.MunitionFlew) and event.launcher is not None
            told["launched"] += flew or isinstance(event, e.SalvoLaunched)
            told["struck"] += isinstance(event, e.SalvoStruck | e.MunitionStruck)
            told["failed"] += isinstance(event, e.Rolled) and event.rule == "LATE-10" and "it fails" in str(event)
            told["hits"] += event.hits if isinstance(event, e.TestsHeld) else 0
    found = {name: sum(pair) for name, pair in result.to_json()["weapons"].items()}
    assert found["salvos"] + found["missiles"] + found["bolts"] == told["launched"] > found["missiles"] > 0
    assert sum(count for name, count in found.items() if name.endswith("_strikes")) == told["struck"] > 0
    assert sum(count for name, count in found.items() if name.endswith("_out")) == told["failed"] > 0
    assert told["failed"] < found["tests"] <= told["hits"] and "Plasma bolts launched" in str(result)
