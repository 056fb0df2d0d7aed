"""The process that runs the lab for the browser."""

import json
import pickle
import subprocess
import sys
from queue import Queue

from prizecrew.app.jobs import Job
from prizecrew.server.lab_runner import Runner

FLEETS = {"first": "gargoyle", "second": "tibet"}
PATIENCE = 120


def run(name, arguments, wanted=lambda: True):
    outcomes = Queue()
    Runner().add("run", Job((name, FLEETS | arguments), wanted, outcomes.put))
    return outcomes.get(timeout=PATIENCE)


def test_a_verdict_is_in_players_words():
    outcome = run("compare", {"with_options": "emp_cap=4", "battles": 4})
    assert "Most EMP hits in an attack: 4" in outcome["verdict"] and not outcome["stopped"]
    assert outcome["result"]["change"] == "emp_cap=4"


def test_a_run_that_is_no_longer_wanted_stops_with_its_battles_so_far():
    answers = [False, True, True]
    outcome = run("playtest", {"battles": 10**7}, lambda: answers and answers.pop())
    assert outcome["stopped"] and outcome["result"]["battles"] > 0


def test_it_loads_numpy_with_no_read_waiting_and_leaves_quietly_with_the_server():
    """On Windows, NumPy cannot load while another thread is reading standard input."""
    script = """if True:
        import sys, threading
        from prizecrew.server import lab_worker as worker
        sys.addaudithook(lambda event, what: event == "import" and what[0] == "numpy"
                         and print(threading.active_count(), "thread", file=sys.stderr))
        worker.main()
    """
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as worker:
        pickle.dump(("price", {"subject": "emp"}), worker.stdin)
        worker.stdin.flush()
        assert json.loads(worker.stdout.readline())["done"] == 0
        worker.stdout.close()
        worker.stdin.close()
        assert (worker.stderr.read().split(), worker.wait(PATIENCE)) == ([b"1", b"thread"], 0)
