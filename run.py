"""Install Prize Crew into .venv when it is missing or out of date, then run it: python3 run.py ships"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def fingerprint() -> str:
    sources = [*(ROOT / "src" / "prizecrew").rglob("*.*"), *(ROOT / "docs").glob("*-rules.md")]
    files = [ROOT / "pyproject.toml", ROOT / "setup.py", *sorted(sources)]
    digest = hashlib.sha256()
    for file in files:
        if file.is_file() and file.suffix != ".pyc":
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()


def install(extras: str = "") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python would run
        sys.exit("Prize Crew needs Python 3.11 or newer.")
    stamp, wanted = VENV / "installed.txt", fingerprint() + extras
    if stamp.exists() and stamp.read_text(encoding="utf-8").startswith(wanted):
        return
    print("Installing Prize Crew into .venv; compiling the engine takes a few minutes.", file=sys.stderr)
    if not (VENV / "pyvenv.cfg").exists():
        venv.create(VENV, with_pip=True)
    # setuptools would pack whatever an earlier build left here.
    shutil.rmtree(ROOT / "build", ignore_errors=True)
    pip = [BIN / "python", "-m", "pip", "install", "--quiet", f".{extras}"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The install failed: see pip's message above.")
    stamp.write_text(wanted, encoding="utf-8")


if __name__ == "__main__":
    install()
    # Ctrl-C is the program's to handle: a playtest answers it with the results so far.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call([BIN / "prizecrew", *sys.argv[1:]]))
