"""The site as a test's host: a plain web server for its folder, and tabs that answer to a page's usual calls."""

import fcntl
import json
import os
import re
import subprocess
import sys
import threading
import time
from base64 import b64decode, b64encode
from fnmatch import fnmatch
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Error

ROOT = Path(__file__).parents[1]
SUB_PATH = "/some club/prize-crew/"
PATIENCE = 60
_SHOWN = """() => {
  const inner = document.querySelector("iframe")?.contentWindow;
  const waiting = inner?.document.querySelector("#saved[aria-busy], form[inert]");
  const whole = inner?.site && inner.document.readyState === "complete" && !waiting;
  return whole ? [inner.location.search, inner.site.here().href.slice(inner.site.here().origin.length)] : null;
}"""
_BLANK = """async () => {
  const frame = document.querySelector("iframe");
  history.pushState(null, "", "#/nowhere");
  frame.parentNode.insertBefore(frame, frame.nextSibling);
  dispatchEvent(new Event("hashchange"));
  while (frame.contentWindow.site?.here().pathname !== "/nowhere") await new Promise((wake) => setTimeout(wake, 10));
  sessionStorage.clear();
  localStorage.clear();
}"""
_ASK = """async ([address, method, headers, body]) => {
  const response = await shell.send(address, { method, headers, body: new Blob([Uint8Array.fromBase64(body)]) });
  return [response.status, Object.fromEntries(response.headers), (await response.bytes()).toBase64()];
}"""


def built(folder):
    """PRIZECREW_SITE names one that is built already. Otherwise the first of the test processes builds it."""
    if given := os.environ.get("PRIZECREW_SITE"):
        return Path(given)
    with (folder / "site.lock").open("w", encoding="utf-8") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "site").exists():
            subprocess.run([sys.executable, ROOT / "build_site.py", "-o", folder / "site"], check=True)
    return folder / "site"


class PlainHost:
    """It knows nothing of the app. `asked` has each path, and while it is `down` it answers nothing."""

    def __init__(self, folder, handler=SimpleHTTPRequestHandler):
        self.folder, self.asked, self.down = folder, [], False
        host = self

        class Handler(handler):
            def translate_path(self, path):
                self.directory = str(host.folder)
                inside = path.startswith(host.path)
                return super().translate_path(path.removeprefix(host.path) if inside else "/nothing")

            def send_head(self):
                host.asked.append(self.path)
                return None if host.down else super().send_head()

            def log_message(self, *_):
                pass

        self.path = SUB_PATH.replace(" ", "%20")
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.home = f"http://127.0.0.1:{self.server.server_port}{self.path}"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()


class Device:
    """One browser's storage, in place of a server. Its tabs are kept running from one test to the next."""

    def __init__(self, context, home):
        self.context, self.home, self.url = context, home, f"{home}#"
        self._idle, self._lent = [], []

    def tab(self, size=None, motion=False):
        tab = self._idle.pop() if self._idle else Tab(self.context.new_page(), self)
        tab.top.set_viewport_size(size or {"width": 390, "height": 844})
        tab.top.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        self._lent.append(tab)
        return tab

    def emptied(self):
        """As when its user clears the browser's data, with tabs still open."""
        wipe = """async () => {
          for (const { name } of await indexedDB.databases()) {
            const { result: db } = (await new Promise((resolve) => (indexedDB.open(name).onsuccess = resolve))).target;
            const clearing = db.transaction("file", "readwrite");
            clearing.objectStore("file").clear();
            await new Promise((resolve) => (clearing.oncomplete = resolve));
          }
        }"""
        for tab in [tab for tab in self._idle if tab.started][:1]:
            tab.top.evaluate(wipe)
        return self

    def tidy(self):
        while self._lent:
            if (tab := self._lent.pop()).leave():
                self._idle.append(tab)


class Tab:
    """What a page does to its document is done to the app's frame, and the rest to the tab."""

    _OF_THE_TAB = ("screenshot", "keyboard", "mouse", "touchscreen", "context", "set_viewport_size", "viewport_size")
    _EVENTS = ("expect_download", "expect_file_chooser", "close", "bring_to_front", "frames", "title")

    def __init__(self, top, device):
        self.top, self.device, self.request = top, device, Requests(self)
        self._scripts, self._listeners = set(), []

    def __getattr__(self, name):
        if name in self._OF_THE_TAB + self._EVENTS:
            return getattr(self.top, name)
        if name in ("locator", "frame_locator") or name.startswith("get_by_"):
            # These find the frame afresh, so they outlast a reload.
            return getattr(self.top.frame_locator("iframe"), name)
        return getattr(self.top.main_frame.child_frames[0], name)

    def on(self, event, listener):
        assert event not in ("request", "response"), "the site makes no requests; mark the test server_only"
        self._listeners.append((event, listener))
        self.top.on(event, listener)

    def add_init_script(self, script):
        if script not in self._scripts:
            self._scripts.add(script)
            self.top.add_init_script(script)

    def shown(self, wanted=lambda load, address: True):
        """Waits for a whole page. Gives what tells that load from others, and its address."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                if (now := self.top.evaluate(_SHOWN)) and wanted(*now):
                    return now
            except Error as error:
                if "context was destroyed" not in error.message:
                    raise
            self.top.wait_for_timeout(20)
        raise TimeoutError(f"the page did not come; the tab is at {self.top.url}")

    @property
    def started(self):
        return self.top.url.startswith(self.device.home)

    def _moving(self, move):
        before = self.shown()[0]
        move()
        self.shown(lambda load, _: load != before)

    def goto(self, url):
        if self.started:
            go = "(url) => { history.pushState(null, '', url); dispatchEvent(new Event('hashchange')); }"
            return self._moving(lambda: self.top.evaluate(go, url))
        self.top.goto(url)
        self.shown()

    def go_back(self):
        self._moving(lambda: self.top.evaluate("history.back()"))

    def reload(self):
        self.top.reload()
        self.shown()

    @property
    def url(self):
        return self.device.url + self.shown()[1]

    def wait_for_url(self, pattern):
        fits = partial(re.search, pattern) if isinstance(pattern, re.Pattern) else lambda url: fnmatch(url, pattern)
        self.shown(lambda _, address: fits(self.device.url + address))

    def leave(self):
        """Whether it is fit for another test."""
        # A run that is left going would slow every later test, and hold up the next in its tab.
        if any("lab-worker" in worker.url for worker in self.top.workers):
            self.top.close()
        if self.top.is_closed():
            return False
        for event, listener in self._listeners:
            self.top.remove_listener(event, listener)
        self._listeners.clear()
        if self.started:
            # The frame is replaced outright, so that a page with unsent work has no say.
            self.top.evaluate(_BLANK)
        return True


class Requests:
    """As `page.request`, to the app in the tab's own worker."""

    def __init__(self, tab):
        self.tab = tab

    def get(self, url, params=None):
        return self._ask("GET", f"{url}?{urlencode(params)}" if params else url, b"", {})

    def post(self, url, data=b"", headers=None):
        text = data if isinstance(data, str | bytes) else json.dumps(data)
        return self._ask("POST", url, text.encode() if isinstance(text, str) else text, headers or {})

    def _ask(self, method, url, body, headers):
        if not self.tab.started:
            self.tab.goto(f"{self.tab.device.url}/nowhere")
        address = url.removeprefix(self.tab.device.url)
        return Reply(*self.tab.top.evaluate(_ASK, [address, method, headers, b64encode(body).decode()]))


class Reply:
    def __init__(self, status, headers, body):
        self.status, self.ok, self.headers, self._body = status, status < 300, headers, b64decode(body)

    def body(self):
        return self._body

    def text(self):
        return self._body.decode()

    def json(self):
        return json.loads(self._body)
