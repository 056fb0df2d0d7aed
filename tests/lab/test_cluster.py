"""Real Dask clusters on this machine, with each part in a process of its own."""

import importlib
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import prizecrew
from prizecrew.lab import cluster

pytestmark = pytest.mark.slow

FLEETS = ("gargoyle", "tibet")
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
PACKAGE = Path(prizecrew.__file__).parent
OURS = PACKAGE.parent


class Dask:
    """Its scheduler has no Prize Crew."""

    def __init__(self, folder):
        self.folder, self.processes, card = folder, [], folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", card, code=self.no_code())
        deadline = time.monotonic() + 60
        while not (card.exists() and card.read_text(encoding="utf-8").rstrip().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        self.address = json.loads(card.read_text(encoding="utf-8"))["address"]

    def _start(self, part, *arguments, code):
        command = [sys.executable, "-m", f"distributed.cli.dask_{part}", *LOOPBACK, *map(str, arguments)]
        settings = {"PYTHONPATH": str(code), "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "1"}
        self.processes.append(psutil.Popen(command, env=os.environ | settings, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def join(self, *codes):
        """A worker for each folder of code."""
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            before = len(client.nthreads())
            workers = [self._start("worker", self.address, "--no-nanny", "--nthreads", 1, code=each) for each in codes]
            client.wait_for_workers(before + len(codes), timeout=60)
        return workers

    def no_code(self):
        (folder := self.folder / "none").mkdir(exist_ok=True)
        (folder / "prizecrew.py").write_text("raise ModuleNotFoundError(name='prizecrew')", encoding="utf-8")
        return folder

    def source(self):
        """A copy of our own, without anything compiled."""
        copy = self.folder / f"copy{len(self.processes)}"
        shutil.copytree(PACKAGE, copy / "prizecrew", ignore=shutil.ignore_patterns("*.so", "*.pyd", "*.pyc", "static"))
        return copy

    def other_code(self):
        with ((copy := self.source()) / "prizecrew/fullthrust/systems/emp.py").open("a", encoding="utf-8") as file:
            file.write("CHANGED = True\n")
        return copy

    def old_code(self):
        ((copy := self.source()) / "prizecrew/lab/cluster.py").unlink()
        return copy

    def playtest(self, midway=None, battles=10**7, **terms):
        """`midway` is called once, when the battles are under way."""
        waiting = [midway] if midway else []

        def progress(done, _):
            if waiting and done > 50:
                waiting.pop()()

        return prizecrew.playtest(*FLEETS, battles=battles, seed=1, cluster=self.address, progress=progress, **terms)


@pytest.fixture
def dask(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster.Cluster, "batch_seconds", 0.02)
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 2)
    started = Dask(tmp_path)
    yield started
    for process in started.processes:
        if process.poll() is None:
            process.kill()
        process.wait()


def test_the_same_source_gives_the_same_on_any_build_though_a_worker_is_killed(dask):
    for file in (windows := dask.source()).rglob("*.*"):
        file.write_bytes(file.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    (windows / "prizecrew/dice/._source.py").write_bytes(b"left by a Mac")
    doomed, _ = dask.join(OURS, windows)
    shared = dask.playtest(doomed.kill, battles=600)
    assert doomed.wait(10) and shared.run.workers == 2
    assert shared.totals == prizecrew.playtest(*FLEETS, battles=600, seed=1, workers=1).totals


def test_a_search_finds_the_same_ships_on_a_cluster(dask):
    dask.join(OURS, OURS)
    asked = {"battles": 1000, "within": "15%", "seed": 1}
    shared, alone = (
        prizecrew.ship_search(162, "tibet", **asked, **on) for on in ({"cluster": dask.address}, {"workers": 1})
    )
    assert shared.run.workers == 2 and (shared.designs, shared.catalogue) == (alone.designs, alone.catalogue)


def test_a_search_finds_the_same_rules_on_a_cluster(dask):
    dask.join(OURS, OURS)
    asked = {"vary": "emp_weapons", "only": True, "fixes": 1, "battles": 1000, "within": 2, "seed": 1}
    shared, alone = (prizecrew.balance("emp", **asked, **on) for on in ({"cluster": dask.address}, {"workers": 1}))
    assert shared.run.workers == 2 and shared.to_json()["candidates"] == alone.to_json()["candidates"]


FAULTS = [
    ("other_code", "runs another version of Prize Crew"),
    ("old_code", "runs another version of Prize Crew"),
    ("no_code", "has no Prize Crew"),
]


@pytest.mark.parametrize(("code", "fault"), FAULTS)
def test_a_worker_with_other_code_is_named_when_it_joins_and_on_connecting(cli, dask, code, fault):
    dask.join(OURS)
    with pytest.raises(prizecrew.InputError, match=rf"worker at tcp://127\.0\.0\.1:\d+ {fault}"):
        dask.playtest(lambda: dask.join(getattr(dask, code)()))
    ran = cli("playtest", *FLEETS, "-n", 1, "--cluster", dask.address)
    assert (ran.code, ran.out) == (2, "") and fault in ran.err


def test_a_worker_that_was_upgraded_but_not_restarted_is_refused(dask):
    dask.join(code := dask.other_code())
    for _ in range(2):
        with pytest.raises(prizecrew.InputError, match="restart the worker"):
            dask.playtest(battles=1)
        shutil.copy(PACKAGE / "fullthrust/systems/emp.py", code / "prizecrew/fullthrust/rules")


def test_the_users_own_modules_must_match_too(dask, tmp_path, monkeypatch):
    text = "import prizecrew\nclass Mine(prizecrew.Veteran): pass\n"
    theirs = dask.source()
    for name, their_text in (("same", text), ("edited", text + "Mine.aim = print"), ("absent", None)):
        (tmp_path / f"{name}_captain.py").write_text(text, encoding="utf-8")
        if their_text:
            (theirs / f"{name}_captain.py").write_text(their_text, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    dask.join(theirs)
    assert dask.playtest(battles=4, captains=importlib.import_module("same_captain").Mine).battles == 4
    for name, fault in (("edited_captain", "another version of the"), ("absent_captain", "has no")):
        with pytest.raises(prizecrew.InputError, match=f"{fault} module '{name}'"):
            dask.playtest(battles=4, captains=importlib.import_module(name).Mine)


def test_a_captains_own_error_is_heard(dask):
    class Faulty(prizecrew.Veteran):
        def aim(self, battle, ship):
            raise TimeoutError("lost my head")

    dask.join(OURS)
    with pytest.raises(TimeoutError, match="lost my head"):
        dask.playtest(captains=Faulty)


def test_a_batch_that_kills_every_worker_that_tries_it(dask):
    class Doomed(prizecrew.Veteran):
        def aim(self, battle, ship):
            os._exit(1)

    dask.join(OURS, OURS)
    with pytest.raises(prizecrew.InputError, match="keep dying"):
        dask.playtest(captains=Doomed)


def test_no_workers_at_the_start_or_later(dask, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(prizecrew.InputError, match="has no workers"):
        patch.setattr(cluster, "CONNECT_SECONDS", 2)
        dask.playtest()
    (worker,) = dask.join(OURS)
    with pytest.raises(prizecrew.InputError, match="has no workers"):
        dask.playtest(worker.kill)


@pytest.mark.parametrize("end", ["kill", "terminate", "suspend"])
def test_a_scheduler_that_dies_or_freezes(dask, end, caplog):
    dask.join(OURS)
    with pytest.raises(prizecrew.InputError, match="lost contact"):
        dask.playtest(getattr(dask.scheduler, end))
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.parametrize(("scheme", "listens"), [("tcp", False), ("tcp", True), ("http", True)])
def test_an_address_with_no_scheduler(monkeypatch, scheme, listens):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listens:
            ours.listen()
        with pytest.raises(prizecrew.InputError, match="no Dask scheduler answers"):
            prizecrew.playtest(*FLEETS, cluster=f"{scheme}://127.0.0.1:{ours.getsockname()[1]}")
