"""Install the test tools into .venv and run every check: python3 check.py"""

import os
import subprocess
import sys

from run import BIN, ROOT, install


def step(title: str, *command: str, **environment: str) -> None:
    print(f"\n== {title}", flush=True)
    if subprocess.call([BIN / command[0], *command[1:]], cwd=ROOT, env=os.environ | environment):
        sys.exit(f"Failed: {title}")


if __name__ == "__main__":
    install("[test]")
    source = str(ROOT / "src")
    step("lint", "ruff", "check")
    step("layout", "ruff", "format", "--check")
    step("types", "mypy")
    step("import layers", "lint-imports", PYTHONPATH=source)
    step("tests, interpreted", "pytest", "-q", "-n", "auto", "-m", "not slow", PYTHONPATH=source)
    step("tests, compiled", "pytest", "-q", "-n", "auto", PRIZECREW_EXPECT_COMPILED="1")
