"""The Python that the site runs, as bytecode: compiling it in the browser would take seconds at every start."""

import io
import json
import marshal
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from sitebuild import pins

ROOT = Path(__file__).parents[1]
File = tuple[str, bytes]

# What a browser cannot use or is never asked for.
_NOT_OURS_TO_RUN = r"prizecrew/(cli|server|site/web|app/static)/"
_NOT_RUN = re.compile(
    rf"{_NOT_OURS_TO_RUN}|(.*/)?(tests?|__pycache__)/|bin/|.*\.(pyi|pxd|pyx|c|h|a|typed)$|.*-linux-gnu\.so$|.*-darwin\.so$"
    r"|.*_tests?\.[\w.-]*so$|numpy/(f2py|fft|random|testing|_pyinstaller)/|pydantic/(v1/|mypy\.py)|ziafont/(?!fonts/DejaVuSans\.ttf)"
    r"|.*\.dist-info/(RECORD|direct_url\.json|sboms/)"
)
_UNUSED_STANDARD = re.compile(
    r"(unittest|_pyrepl|xmlrpc|wsgiref|pydoc_data|dbm|concurrent/interpreters)/"
    r"|(pdb|bdb|doctest|pydoc|mailbox|imaplib|smtplib|ftplib|poplib|optparse|pickletools|_pydecimal|_pydatetime)\.py"
)


def _bytecode(files: Iterable[File]) -> Iterator[File]:
    for name, content in files:
        if name.endswith(".py"):
            code = compile(content, name, "exec", dont_inherit=True)
            # With no source beside it, the three words of the heading after the first are not read.
            yield f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        else:
            yield name, content


def files_in(folder: Path, under: str = "") -> list[File]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return [(under + path.relative_to(folder).as_posix(), path.read_bytes()) for path in paths]


def _packed(files: Iterable[File]) -> bytes:
    """As `python.js` unpacks it."""
    kept = list(_bytecode(file for file in files if not _NOT_RUN.match(file[0])))
    listing = json.dumps([[name, len(content)] for name, content in kept]).encode()
    return zlib.compress(b"".join([listing, b"\n", *(content for _, content in kept)]), 9)


def libraries(tools: Path) -> dict[str, bytes]:
    return {name: _packed(files_in(tools / "bundles" / name)) for name in pins.BUNDLES}


def packages_of(tools: Path, bundle: str) -> list[str]:
    return sorted(path.parent.name for path in (tools / "bundles" / bundle).glob("*/__init__.py"))


def prize_crew(engine: Path) -> bytes:
    compiled = files_in(engine)
    replaced = {name.partition(".")[0] + ".py" for name, _ in compiled}
    source = [file for file in files_in(ROOT / "src" / "prizecrew", "prizecrew/") if file[0] not in replaced]
    rules = [(f"prizecrew/manual/{page.name}", page.read_bytes()) for page in sorted(ROOT.glob("docs/*-rules.md"))]
    return _packed([*source, *compiled, *rules])


def standard_library(source: Path) -> bytes:
    with zipfile.ZipFile(source) as given, zipfile.ZipFile(made := io.BytesIO(), "w") as library:
        names = (name for name in given.namelist() if not (name.endswith("/") or _UNUSED_STANDARD.match(name)))
        for name, content in _bytecode((name, given.read(name)) for name in names):
            # A bare ZipInfo has no date, so the same library keeps the same address.
            library.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return made.getvalue()
