"""Tells whether two copies of the code would fight the same battles."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

# The source that decides how a battle goes and what is counted. A compiled build has it too.
SOURCES = ("dice/*.py", "play/*.py", "fullthrust/**/*.py", "fullthrust/**/*.toml", "campaign/*.*", "lab/**/*.py")


def of_files(files: Iterable[Path]) -> str:
    """Line endings make no difference."""
    return sha256(b"\0".join(file.read_bytes().replace(b"\r\n", b"\n") for file in files)).hexdigest()


def of_engine() -> str:
    package = Path(__file__).parents[1]
    names = (file.relative_to(package).as_posix() for pattern in SOURCES for file in package.glob(pattern))
    # Editors and file managers leave hidden copies. Names are sorted as text, since Windows orders paths otherwise.
    return of_files(package / name for name in sorted(names) if "/." not in name)
