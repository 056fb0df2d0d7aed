"""The site against the server, in one run: python benchmarks/no_install.py DIR

DIR is what build_site.py wrote. Times are taken inside the page, in Chromium with a profile on disk. To slow the CPU,
every process of the browser, and the server, is stopped for 3 ms in each 4: Chromium's own throttle leaves workers
at full speed. It needs Linux. Words after DIR pick the parts whose names have them.
"""

import gzip
import json
import mimetypes
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

LINE_BYTES_A_SECOND, ROUND_TRIP = 10e6 / 8, 0.05
MIXED = ["troll, gargoyle, hobgoblin, ettin, fomor, goblin", "roma, suffren, bonaparte, ibiza, tibet, gorshkov"]
GUNS = ["troll, fomor, 2 gargoyle, hobgoblin, gremlin", "voroshilev, beijing-b, 2 tibet, volga, warsaw"]
# In a process group of its own, so that it can be slowed.
APART = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "start_new_session": True}
TOOLS = ["companion", "campaign", "tractor", "shipyard", "scenarios", "lab", "battle"]

# For scripts that run in the tab, whichever way in it shows.
HELPERS = """
const inner = () => (window.shell ? frames[0] : window);
const $ = (css) => inner().document.querySelector(css);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const until = async (test) => { while (!test()) await pause(4); return performance.now() / 1000; };
const ask = async (url, data) => {
  const post = data && { method: "POST", body: JSON.stringify(data) };
  return (await (window.shell?.send ?? fetch)(url, post)).json();
};
"""
FIRST_SHOT = """
const home = await until(() => window.shell && $("#quick-start"));
$("#quick-start").click();
await until(() => $("#commit"));
while ($("#phases [aria-current]").textContent !== "Fire") {
  const { revision } = $("main").dataset;
  $("#commit").click();
  await until(() => $("main").dataset.revision !== revision);
}
return [home, performance.now() / 1000];
"""
TAPS = """
const seconds = [];
await until(() => $("#commit"));
while ($("#commit") && seconds.length < 40) {
  await pause(250);
  const [{ revision }, began] = [$("main").dataset, performance.now() / 1000];
  $("#commit").click();
  seconds.push((await until(() => $("main").dataset.revision !== revision)) - began);
}
return seconds;
"""
REQUESTS = """
const seconds = [];
let view = await ask(`${given}/view`);
while (view.question) {
  const began = performance.now();
  view = await ask(`${given}/answer`, { revision: view.revision, answer: view.question.suggestion });
  if (view.question) await ask(`${given}/preview`, { revision: view.revision, answer: view.question.suggestion });
  seconds.push((performance.now() - began) / 1000);
}
return seconds;
"""
PLAYTEST = """
const { id } = await ask("/api/lab", { run: "playtest", fleets: given, within: 0.01, seed: 1, checks: false });
while ((await ask(`/api/lab/${id}`)).progress) await pause(400);
return (await ask(`/api/saved/${id}/export`)).outcome.result;
"""


def run(page, script, given=None):
    return page.evaluate(f"async (given) => {{ {HELPERS} {script} }}", given)


class Host(BaseHTTPRequestHandler):
    """As GitHub Pages: gzip, and ten minutes in a browser's cache. All requests share one line."""

    protocol_version = "HTTP/1.1"
    folder, sent, limited, line = Path(), [], False, threading.Lock()

    def do_GET(self):
        file = self.folder / (self.path.partition("?")[0].removeprefix("/site/") or "index.html")
        if not file.is_file():
            return self.send_error(404)
        body, kind = _gzipped(file), mimetypes.guess_type(file)[0] or "application/octet-stream"
        self.sent.append((self.path, len(body)))
        time.sleep(ROUND_TRIP * self.limited)
        self.send_response(200)
        headers = {"Content-Type": kind, "Content-Length": len(body), "Content-Encoding": "gzip"}
        for header in (headers | {"Cache-Control": "max-age=600"}).items():
            self.send_header(*header)
        self.end_headers()
        for start in range(0, len(body), 16_384):
            piece = body[start : start + 16_384]
            with self.line:
                time.sleep(len(piece) / LINE_BYTES_A_SECOND * self.limited)
            with suppress(OSError):
                self.wfile.write(piece)

    def log_message(self, *_):
        pass


@cache
def _gzipped(file):
    return gzip.compress(file.read_bytes(), 6)


def megabytes():
    return sum(size for _, size in Host.sent) / 1e6


def chromium_processes(sort=""):
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "chromium" in process.name() and sort in " ".join(process.cmdline()):
                found.append(process)
    return found


@contextmanager
def slowed(times, *others):
    groups, going = {os.getpgid(process.pid) for process in (*chromium_processes(), *others)}, True

    def throttle():
        while going:
            for sent, seconds in ((signal.SIGSTOP, 0.001 * (times - 1)), (signal.SIGCONT, 0.001)):
                for group in groups:
                    os.killpg(group, sent)
                time.sleep(seconds)

    thread = threading.Thread(target=throttle if times > 1 else None)
    thread.start()
    try:
        yield
    finally:
        going = False
        thread.join()


@contextmanager
def peak_memory(what):
    """The tab's own, workers and all; and with Chromium's code, which every tab shares."""
    peak, whole, going = 0, 0, True

    def watch():
        nonlocal peak, whole
        while going:
            with suppress(psutil.Error):
                for used in (each.memory_info() for each in chromium_processes("--type=renderer")):
                    peak, whole = max(peak, used.rss - used.shared), max(whole, used.rss)
            time.sleep(0.05)

    (thread := threading.Thread(target=watch)).start()
    try:
        yield
    finally:
        going = False
        thread.join()
    print(f"  {what}: {peak / 1e6:.0f} MB ({whole / 1e6:.0f} MB with what is shared)")


class Bench:
    def __init__(self, playwright, home, work):
        self.playwright, self.home, self.work = playwright, home, work

    @contextmanager
    def tab(self, profile="kept", cores=1, **options):
        phone = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
        context = self.playwright.chromium.launch_persistent_context(
            self.work / profile, executable_path=shutil.which("chromium"), **phone, **options
        )
        context.add_init_script(f"Object.defineProperty(navigator, 'hardwareConcurrency', {{ value: {cores} }})")
        # A browser is busy for a while after it starts.
        time.sleep(1)
        try:
            yield context.pages[0]
        finally:
            context.close()

    def first_visit(self):
        for times in (1, 4):
            Host.sent.clear()
            Host.limited = True
            with self.tab(f"new {times}") as page, slowed(times):
                page.goto(self.home, wait_until="commit")
                home, shot = run(page, FIRST_SHOT)
                page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            Host.limited = False
            print(
                f"  CPU 1/{times}, 10 Mbit/s: home {home:.1f} s, first shot {shot:.1f} s, in all {megabytes():.1f} MB"
            )

    def what_a_tool_loads(self):
        for tool in ("", *TOOLS):
            Host.sent.clear()
            with self.tab(f"only {tool}", service_workers="block") as page:
                page.goto(f"{self.home}#/{tool}")
                run(page, "await shell.send(`/${given}`); await pause(1500)", tool)
            print(f"  {tool or 'home':10} {megabytes():.1f} MB")

    def later_visit(self):
        for times in (1, 4):
            found = []
            for _ in range(7 if times == 1 else 3):
                with self.tab() as page, slowed(times):
                    page.goto(self.home, wait_until="commit")
                    found.append(run(page, FIRST_SHOT))
                    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            # The very first is no later visit.
            home, shots = zip(*found[times == 1 :], strict=True)
            every = ", ".join(f"{shot:.1f}" for shot in shots)
            print(f"  CPU 1/{times}: home {median(home):.2f} s, first shot {median(shots):.1f} s ({every})")

    @contextmanager
    def server(self):
        command = [sys.executable, "-m", "prizecrew", "serve", "--no-browser", "--port", "0", "--data", self.work]
        with subprocess.Popen(command, text=True, **APART) as process:
            try:
                yield process, process.stdout.readline().split()[-1]
            finally:
                process.kill()

    def actions(self):
        def timed(page, address):
            page.goto(address)
            made = [
                run(page, "return ask('/api/battle', given)", {"fleets": MIXED, "seed": seed})["url"]
                for seed in (0, 1, 2)
            ]
            # The first battle warms both up.
            _, requests = (run(page, REQUESTS, f"/api{url}") for url in made[:2])
            page.goto(address.rstrip("/") + made[2])
            return {"requests": requests, "tap to screen": run(page, TAPS)}

        for times in (1, 4):
            with self.server() as (process, address), self.tab() as page, slowed(times, process):
                there, here = timed(page, address), timed(page, f"{self.home}#/")
            for name in here:
                means = [1000 * mean(each[name]) for each in (here, there)]
                slow = [1000 * quantiles(each[name], n=20)[-1] for each in (here, there)]
                told = (
                    f"{what} {a:.0f} ms against {b:.0f} ({a / b:.1f} times)"
                    for what, (a, b) in zip(("mean", "95%"), (means, slow), strict=True)
                )
                print(f"  CPU 1/{times}, {name}: {'; '.join(told)}")

    def playtest(self):
        """On one worker."""
        for times in (1, 4):
            with self.tab() as page, slowed(times):
                page.goto(self.home)
                here = run(page, PLAYTEST, GUNS)
            words = ["playtest", *GUNS, "--battles", str(here["battles"]), "--seed", "1", "--workers", "1"]
            command = [sys.executable, "-m", "prizecrew", *words, "--no-checks", "--json"]
            with (
                subprocess.Popen(
                    command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True
                ) as process,
                slowed(times, process),
            ):
                there = json.loads(process.stdout.read())
            assert here["wins"] == there["wins"]
            ratio = here["seconds"] / there["seconds"]
            print(f"  CPU 1/{times}: {here['seconds']:.1f} s against {there['seconds']:.1f} ({ratio:.1f} times)")
        with self.tab(cores=2) as page:
            page.goto(self.home)
            print(f"  two workers: {run(page, PLAYTEST, GUNS)['seconds']:.1f} s")

    def memory(self):
        with self.tab("memory", cores=4) as page:
            with peak_memory("a first visit, every tool, a battle and a PDF"):
                for tool in TOOLS[:-2]:
                    page.goto(f"{self.home}#/{tool}")
                    run(page, "await shell.send(`/${given}`); await pause(500)", tool)
                page.goto(f"{self.home}#{run(page, 'return ask(`/api/battle`, given)', {'fleets': MIXED})['url']}")
                run(page, TAPS)
                assert run(page, "return (await shell.send('/api/shipyard/export/orc-ogre?to=pdf')).ok")
            with peak_memory("and the lab, on four workers"):
                run(page, PLAYTEST, GUNS)


def main(folder, *words):
    Host.folder = Path(folder)
    for file in filter(Path.is_file, Host.folder.rglob("*")):
        _gzipped(file)
    host = ThreadingHTTPServer(("127.0.0.1", 0), Host)
    threading.Thread(target=host.serve_forever, daemon=True).start()
    with sync_playwright() as playwright, TemporaryDirectory() as work:
        bench = Bench(playwright, f"http://127.0.0.1:{host.server_port}/site/", Path(work))
        for part in ("first_visit", "what_a_tool_loads", "later_visit", "actions", "playtest", "memory"):
            if not words or any(word in part for word in words):
                print(part.replace("_", " ").capitalize(), flush=True)
                getattr(bench, part)()


if __name__ == "__main__":
    main(*sys.argv[1:])
