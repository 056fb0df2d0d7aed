"""Write Prize Crew as a folder that any plain web host can serve: python3 build_site.py -o DIR"""

import argparse
import os
import subprocess
import sys
import venv
from pathlib import Path

from sitebuild import MARK

ROOT = Path(__file__).resolve().parent
USUAL_TOOLS = ROOT / ".site-tools"
# conda's own installer, as a library. It fetches the compiler.
RATTLER = "py-rattler==0.30.2"


def run(lack: str, *command: object) -> None:
    if subprocess.call([str(part) for part in command], cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"The site was not built: {lack}")


def install(tools: Path) -> Path:
    """The Python that matches the browser's, with the compiler beside it."""
    starter, stamp = tools / "starter", tools / "installed.txt"
    wanted = f"{tools}\n{RATTLER}\n{(ROOT / 'sitebuild' / 'pins.py').read_text(encoding='utf-8')}"
    if not (stamp.exists() and stamp.read_text(encoding="utf-8") == wanted):
        print(f"Installing a WebAssembly compiler and Python 3.14 into {tools} (about 3 GB, once).", file=sys.stderr)
        venv.create(starter, with_pip=True)
        python = starter / "bin" / "python"
        run(f"pip could not install {RATTLER}; see above.", python, "-m", "pip", "install", "--quiet", RATTLER)
        run("its tools could not be installed; see above.", python, "-m", "sitebuild.tools", tools)
        stamp.write_text(wanted, encoding="utf-8")
    return tools / "env" / "bin" / "python"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="DIR", help="a new folder, or an earlier site"
    )
    parser.add_argument(
        "--tools",
        type=Path,
        default=os.environ.get("PRIZECREW_SITE_TOOLS", USUAL_TOOLS),
        metavar="DIR",
        help="where the compiler and the compiled engine are kept between builds (default: .site-tools)",
    )
    given = parser.parse_args()
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python would run
        sys.exit("The site was not built: it needs Python 3.11 or newer.")
    if os.name == "nt":
        sys.exit("The site was not built: it needs Linux or macOS. On Windows, run this in WSL.")
    output, tools = given.output.resolve(), given.tools.resolve()
    if output.exists() and not (output.is_dir() and ((output / MARK).exists() or not any(output.iterdir()))):
        sys.exit(f"The site was not built: {output} holds something else. Give a new folder, or an earlier site.")
    sys.exit(subprocess.call([install(tools), "-E", "-s", "-m", "sitebuild.folder", tools, output], cwd=ROOT))


if __name__ == "__main__":
    main()
