"""Peak memory and time to refuse 48 MB of junk, and to take a real game: python benchmarks/imports.py

Each file goes to a fresh server, and to `prizecrew show`. It needs Linux.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from pathlib import Path

SIZE = 48_000_000
TESTS = Path(__file__).parents[1] / "tests"
BATTLE, COMPANION, TRACTOR = (
    json.dumps(json.loads((TESTS / sample).read_bytes()), separators=(",", ":")).encode()
    for sample in ("game/samples/battle-1.json", "companion/samples/game-1.json", "tractor/samples/saved-v1.json")
)
EVERYTHING = b'{"format":"prizecrew everything","version":1,"items":1}\n'
PRIZECREW = [sys.executable, "-m", "prizecrew"]


def within(game, key, piece):
    before, found, after = game.partition(b'"%s":[' % key)
    return before + found, piece + b",", piece + (after if after.startswith(b"]") else b"," + after)


# Each is a start, a piece that is repeated, and an end.
FILES = {
    "random bytes": (b"", os.urandom(1000), b""),
    "empty lists": (b"[", b"[],", b"[]]"),
    "another program's JSON": (b'{"rows":[', b'{"a":1,"b":"two"},', b"{}]}"),
    "battle, empty tables": within(BATTLE, b"turns", b"{}"),
    "battle, zeros": within(BATTLE, b"turns", b"0"),
    "battle, words": within(BATTLE, b"events", b'"abc"'),
    "battle, false events": within(BATTLE, b"events", b'{"event":"abcdefghijklmnop"}'),
    "battle, false fleets": within(BATTLE, b"fleets", b'{"event":"abcdefghijklmnop"}'),
    "battle, false version": (b'{"format":"prizecrew battle","version":[', b"1000,", b"1]}"),
    "companion, false steps": within(COMPANION, b"steps", b'{"do":"abcdefghijklmnopqrs"}'),
    "tractor, false rounds": within(TRACTOR, b"rounds", b'{"start":"abcdefghijklmnop"}'),
    "tractor, false ships": within(TRACTOR, b"attackers", b'{"name":"abcdefghijklmnopq"}'),
    "everything, bad lines": (EVERYTHING, b"{\n", b""),
    "everything, one line": (EVERYTHING + b'{"kind":"lab","file":[', b"[],", b"[]]}"),
    "battle, real events": within(BATTLE, b"events", json.dumps(json.loads(BATTLE)["turns"][0]["events"][0]).encode()),
}


def peak(process):
    return os.wait4(process.pid, 0)[2].ru_maxrss / 1000


def imported(path, folder):
    command = [*PRIZECREW, "serve", "--no-browser", "--port", "0", "--data", folder]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    try:
        connection = HTTPConnection("127.0.0.1", int(server.stdout.readline().strip().rstrip("/").rpartition(":")[2]))
        began = time.perf_counter()
        with path.open("rb") as file:
            connection.request("POST", "/api/import", file, {"Content-Length": str(path.stat().st_size)})
        status, seconds = connection.getresponse().status, time.perf_counter() - began
    finally:
        server.kill()
    return status, seconds, peak(server)


def shown(path):
    began = time.perf_counter()
    memory = peak(subprocess.Popen([*PRIZECREW, "show", path], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
    return time.perf_counter() - began, memory


def main(names):
    print(f"{'':26}{'status':>6}{'server':>18}{'show':>18}")
    for name in names:
        start, piece, end = FILES[name]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "file.json")
            with path.open("wb") as file:
                file.writelines([start, *[piece * 1000] * (SIZE // len(piece) // 1000), end])
            status, *served = imported(path, folder)
            figures = "".join(f"{seconds:7.1f} s{memory:6.0f} MB" for seconds, memory in (served, shown(path)))
        print(f"{name:26}{status:6}{figures}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or FILES)
