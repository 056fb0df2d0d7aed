"""Install the test tools into .venv and run every check: python3 check.py"""

import os
import shutil
import subprocess
import sys

from run import BIN, ROOT, install


def step(title: str, *command: str, **environment: str) -> None:
    print(f"\n== {title}", flush=True)
    if subprocess.call([BIN / command[0], *command[1:]], cwd=ROOT, env=os.environ | environment):
        sys.exit(f"Failed: {title}")


def install_chromium() -> None:
    """The pages are tested in a real browser."""
    if shutil.which("chromium") or shutil.which("chromium-browser"):
        return
    advice = "The browser tests need `chromium` on PATH. Install it (Debian: apt-get install chromium) and try again."
    if not shutil.which("apt-get") or (os.geteuid() and not shutil.which("sudo")):
        sys.exit(advice)
    print("\n== installing Chromium", flush=True)
    apt = ["sudo"] * bool(os.geteuid()) + ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    packages = ["--no-install-recommends", "chromium", "fonts-dejavu-core", "fonts-liberation"]
    if subprocess.call([*apt, "update"]) or subprocess.call([*apt, "install", "-y", *packages]):
        sys.exit(advice)


if __name__ == "__main__":
    install_chromium()
    install("[test]")
    source = str(ROOT / "src")
    step("lint", "ruff", "check")
    step("layout", "ruff", "format", "--check")
    step("types", "mypy")
    step("import layers", "lint-imports", PYTHONPATH=source)
    step("tests, interpreted", "pytest", "-q", "-n", "auto", "-m", "not slow", PYTHONPATH=source)
    step("tests, compiled", "pytest", "-q", "-n", "auto", PRIZECREW_EXPECT_COMPILED="1")
