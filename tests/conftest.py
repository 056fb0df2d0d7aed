import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from prizecrew.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data beside the project, which a user's checkout does not have."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("no ../shared")
    return folder


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run the command in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Ran(stopped.value.code, *capsys.readouterr())

    return run


class LiveServer:
    """`prizecrew serve` in a process of its own, on a free port."""

    def __init__(self, data, *options):
        self.data, self.options, self.port = data, options, 0
        self.start()

    def start(self):
        """After `kill`, it comes back on the same port with the same data."""
        command = ["serve", "--no-browser", "--json", "--port", str(self.port), "--data", str(self.data), *self.options]
        self.process = subprocess.Popen([sys.executable, "-m", "prizecrew", *command], stdout=subprocess.PIPE)
        started = json.loads(b"".join(iter(self._line, b"}")) + b"}")
        self.link, self.port = started["url"], started["port"]
        self.url = f"http://127.0.0.1:{self.port}"

    def _line(self):
        line = self.process.stdout.readline()
        assert line, "the server did not start"
        return line.rstrip()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@pytest.fixture
def serve(tmp_path):
    """Start a server for this test alone, with any options of `prizecrew serve`."""
    started = []

    def start(*options):
        started.append(LiveServer(tmp_path / "data", *options))
        return started[-1]

    yield start
    for each in started:
        each.kill()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests that leave it running."""
    live = LiveServer(tmp_path_factory.mktemp("data"))
    yield live
    live.kill()


@pytest.fixture
def client(tmp_path):
    """The app in this process, with an empty store."""
    from starlette.testclient import TestClient

    from prizecrew.server.adapter import HttpApp
    from prizecrew.server.threads import SharedStore

    store = SharedStore(tmp_path / "data")
    with TestClient(HttpApp(store), base_url="http://127.0.0.1") as client:
        yield client
    store.close()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    # A busy machine is slow, not wrong.
    expect.set_options(timeout=30_000)
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.fail("the browser tests need chromium on PATH; check.py installs it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser):
    """Open a page as another person would, with cookies of its own. Any script error fails the test."""
    contexts, errors = [], []

    def open_page(phone=False, motion=False):
        """`phone` may be a width and a height."""
        width, height = {False: (1440, 900), True: (390, 844)}.get(phone, phone)
        size, phone = {"width": width, "height": height}, bool(phone)
        reduced = "no-preference" if motion else "reduce"
        contexts.append(browser.new_context(viewport=size, has_touch=phone, is_mobile=phone, reduced_motion=reduced))
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
