import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
import site_host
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


def pytest_generate_tests(metafunc):
    """Each test that drives the app in a browser runs against the server, and against the site."""
    needs = set(metafunc.fixturenames)
    if (
        "new_page" in needs
        and needs & {"server", "serve"}
        and not metafunc.definition.get_closest_marker("server_only")
    ):
        metafunc.parametrize("way_in", ["server", "site"])


@pytest.fixture
def way_in():
    return "server"


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory, worker_id):
    folder = tmp_path_factory.getbasetemp()
    return site_host.built(folder if worker_id == "master" else folder.parent)


@pytest.fixture(scope="session")
def plain_host(site_folder):
    host = site_host.PlainHost(site_folder)
    yield host
    host.close()


@pytest.fixture(scope="session")
def script_errors():
    return []


def _context(browser, errors, **options):
    context = browser.new_context(**options)
    context.on("weberror", lambda error: errors.append(error.error))
    return context


def _device(browser, host, errors):
    return site_host.Device(_context(browser, errors, has_touch=True, is_mobile=True), host.home)


@pytest.fixture(scope="session")
def two_devices(browser, plain_host, script_errors):
    """The first stands in for `server`, and the second for `serve`."""
    return [_device(browser, plain_host, script_errors) for _ in range(2)]


@pytest.fixture
def devices(two_devices, no_script_errors):
    """Those in use. A new page opens on the last."""
    yield two_devices[:1]
    for device in two_devices:
        device.tidy()


@pytest.fixture
def shared_device(devices):
    return devices[0]


@pytest.fixture
def no_script_errors(script_errors):
    script_errors.clear()
    yield
    assert script_errors == []


@pytest.fixture
def new_device(browser, plain_host, script_errors, no_script_errors):
    """A phone that has never seen the site."""
    made = []

    def start(host=plain_host):
        made.append(_device(browser, host, script_errors))
        return made[-1]

    yield start
    for device in made:
        device.context.close()


@pytest.fixture
def serve(request, tmp_path, way_in):
    """Start a server for this test alone, with any options of `prizecrew serve`. On the site it is an empty device."""
    started = []

    def start(*options):
        if way_in == "site":
            request.getfixturevalue("devices").append(device := request.getfixturevalue("two_devices")[1].emptied())
            return device
        started.append(LiveServer(tmp_path / "data", *options))
        return started[-1]

    yield start
    for each in started:
        each.kill()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """One server for all the tests that leave it running."""
    live = LiveServer(tmp_path_factory.mktemp("data"))
    yield live
    live.kill()


@pytest.fixture
def server(request, way_in):
    return request.getfixturevalue("shared_device" if way_in == "site" else "shared_server")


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
def playwright():
    from playwright.sync_api import expect, sync_playwright

    # A busy machine is slow, not wrong.
    expect.set_options(timeout=30_000)
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def chromium():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    return found or pytest.fail("the browser tests need chromium on PATH; check.py installs it")


@pytest.fixture(scope="session")
def browser(playwright, chromium):
    return playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(request, browser, way_in, script_errors, no_script_errors):
    """Open a page as another person would, with cookies of its own; on the site, it is another tab.

    Any script error fails the test.
    """
    contexts = []

    def open_page(phone=False, motion=False):
        """`phone` may be a width and a height."""
        width, height = {False: (1440, 900), True: (390, 844)}.get(phone, phone)
        size, phone = {"width": width, "height": height}, bool(phone)
        if way_in == "site":
            return request.getfixturevalue("devices")[-1].tab(size, motion)
        reduced = "no-preference" if motion else "reduce"
        looks = {"viewport": size, "has_touch": phone, "is_mobile": phone, "reduced_motion": reduced}
        contexts.append(_context(browser, script_errors, **looks))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
