"""The engine, compiled to WebAssembly: the C that `setup.py` would compile, for a machine of 32 bits."""

import os
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from sitebuild import pins

ROOT = Path(__file__).parents[1]
SUFFIX = f".cpython-{pins.PYTHON.replace('.', '')}-wasm32-emscripten.so"
_FOUR_BYTES = r"(#define (?:SIZEOF|ALIGNOF)_(?:LONG|SIZE_T|UINTPTR_T|VOID_P|PTHREAD_T)) \d+"
_NOT_THERE = r"#define (HAVE_GCC_ASM_FOR_X64|HAVE_GCC_ASM_FOR_X87|HAVE_GCC_UINT128_T|PY_HAVE_PERF_TRAMPOLINE) .*"
_LINKING = ["--experimental-pic", "-shared", "--unresolved-symbols=import-dynamic", "--export-dynamic", "--strip-debug"]


def compiled(tools: Path) -> Path:
    """A folder of the extension modules, laid out as in the package. It is made again when its source changes."""
    marked = (path for path in sorted((ROOT / "src").rglob("*.py")) if b"\nCompiled by mypyc.\n" in path.read_bytes())
    sources = (*marked, ROOT / "setup.py", Path(__file__), Path(pins.__file__))
    folder = tools / "engines" / sha256(b"\0".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    if not folder.exists():
        print("Compiling the engine to WebAssembly, which takes a few minutes.", file=sys.stderr)
        shutil.rmtree(folder.parent, ignore_errors=True)
        folder.parent.mkdir()
        with TemporaryDirectory(dir=folder.parent) as work, chdir(work):
            _compile(tools / "env" / "bin", Path("made"))
            Path("made").rename(folder)
    return folder


def _compile(programs: Path, made: Path) -> None:
    shutil.copytree(ROOT / "src" / "prizecrew", "src/prizecrew", ignore=shutil.ignore_patterns("__pycache__"))
    # mypyc reads this as it loads, to size its integers.
    sysconfig.get_config_vars()["SIZEOF_SIZE_T"] = 4
    with patch("setuptools.setup") as setup:
        same_floats = runpy.run_path(str(ROOT / "setup.py"))["SAME_FLOATS"]
    headers = _headers()
    environment = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}

    def run(program: str, *arguments: object) -> None:
        if subprocess.call([programs / program, *map(str, arguments)], env=environment):
            sys.exit(f"The site was not built: {program} failed; see above.")

    def build(extension) -> None:
        includes = [f"-I{folder}" for folder in (headers, *extension.include_dirs)]
        objects = [f"{extension.name}.{number}.o" for number in range(len(extension.sources))]
        for source, each in zip(extension.sources, objects, strict=True):
            run("emcc", "-c", "-O3", "-w", "-fPIC", "-fvisibility=hidden", *same_floats, *includes, source, "-o", each)
        target = made / (extension.name.replace(".", "/") + SUFFIX)
        target.parent.mkdir(parents=True, exist_ok=True)
        # Linking through emcc would run a wasm-opt that is too old for this Clang.
        run("wasm-ld", *_LINKING, *objects, "-o", target)

    # Emscripten sets up its own headers when first run, which two runs at once would both try.
    run("emcc", "-E", "-x", "c", os.devnull, "-o", os.devnull)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(build, setup.call_args.kwargs["ext_modules"]))


def _headers() -> Path:
    folder = Path(shutil.copytree(sysconfig.get_path("include"), "python-headers"))
    config = (folder / "pyconfig.h").read_text(encoding="utf-8")
    config = re.sub(_NOT_THERE, "", re.sub(_FOUR_BYTES, r"\1 4", config))
    (folder / "pyconfig.h").write_text(re.sub(r"(#define ALIGNOF_MAX_ALIGN_T) \d+", r"\1 8", config), encoding="utf-8")
    return folder
