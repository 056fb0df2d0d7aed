"""The example weapons and some others, which between them have every effect and key of the rules language."""

import tomllib
from pathlib import Path

TESTS = Path(__file__).parent
FILES = (TESTS.parent / "examples" / "weapons.toml", TESTS / "fullthrust" / "samples" / "later-weapons.toml")
WEAPONS = {name: kind for file in FILES for name, kind in tomllib.loads(file.read_text("utf-8"))["systems"].items()}


def mount(name):
    """As a ship file lists one that bears ahead."""
    label, kind = name.replace("_", " "), WEAPONS[name]
    if kind.get("like", "").endswith(("beam", "graser")):
        return f"class 2 {label} (FP F FS)"
    return f"{label} (F FS)" if "arcs" in kind else label
