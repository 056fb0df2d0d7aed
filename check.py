"""Install the test tools into .venv and run every check: python3 check.py"""

import os
import shutil
import subprocess
import sys

from run import BIN, ROOT, install

BIOME = "@biomejs/biome@2.6.12"


def step(title: str, *command: str, **environment: str) -> None:
    print(f"\n== {title}", flush=True)
    program = shutil.which(command[0], path=f"{BIN}{os.pathsep}{os.environ['PATH']}") or command[0]
    if subprocess.call([program, *command[1:]], cwd=ROOT, env=os.environ | environment):
        sys.exit(f"Failed: {title}")


def require(programs: list[str], packages: list[str]) -> None:
    """Have one of these programs on PATH, by installing Debian's packages if need be."""
    if any(map(shutil.which, programs)):
        return
    advice = f"The checks need `{programs[0]}` on PATH. Install it (Debian's package is {packages[0]}) and try again."
    if not shutil.which("apt-get") or (os.geteuid() and not shutil.which("sudo")):
        sys.exit(advice)
    print(f"\n== installing {packages[0]}", flush=True)
    apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    installing = [*apt, "install", "-y", "--no-install-recommends", *packages]
    if subprocess.call([*apt, "update"]) or subprocess.call(installing):
        sys.exit(advice)


if __name__ == "__main__":
    require(["chromium", "chromium-browser"], ["chromium", "fonts-dejavu-core", "fonts-liberation"])
    require(["firefox-esr", "firefox"], ["firefox-esr"])
    require(["npx"], ["npm"])
    install("[test]")
    source = str(ROOT / "src")
    step("lint", "ruff", "check")
    step("layout", "ruff", "format", "--check")
    step("JavaScript", "npx", "--yes", BIOME, "ci", "--error-on-warnings")
    step("types", "mypy")
    step("import layers", "lint-imports", PYTHONPATH=source)
    step("tests, interpreted", "pytest", "-q", "-n", "auto", "-m", "not slow", PYTHONPATH=source)
    site = str(ROOT / "build" / "site")
    step("the site", "python", "build_site.py", "-o", site)
    step("tests, compiled", "pytest", "-q", "-n", "auto", PRIZECREW_EXPECT_COMPILED="1", PRIZECREW_SITE=site)
