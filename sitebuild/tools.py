"""Fetches all that a build needs into one folder: python -m sitebuild.tools DIR"""

import asyncio
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import rattler

from sitebuild import pins


async def compiler(tools: Path) -> None:
    try:
        packages = await rattler.solve(
            ["conda-forge"],
            pins.FROM_CONDA_FORGE,
            gateway=rattler.Gateway(cache_dir=tools / "downloads"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(packages, tools / "env", tools / "downloads", show_progress=False)
    except Exception as error:
        sys.exit(f"conda-forge could not supply {', '.join(pins.FROM_CONDA_FORGE)} for this machine: {error}")


def fetch(tools: Path, what: str, program: str, *arguments: object) -> None:
    programs = tools / "env" / "bin"
    path = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    if subprocess.call([programs / program, *map(str, arguments)], cwd=tools, env=os.environ | path):
        sys.exit(f"{what} could not be fetched.")


def libraries(tools: Path) -> None:
    pip = ["python", "-E", "-s", "-m", "pip", "install", "--quiet", "--no-compile", "--root-user-action=ignore"]
    everything = [pin for bundle in pins.BUNDLES.values() for pin in bundle]
    # The build draws the home page, so it needs them for this machine too.
    fetch(tools, "The Python packages", *pip, *pins.COMPILERS, *everything)
    shutil.rmtree(tools / "bundles", ignore_errors=True)
    for name, wanted in pins.BUNDLES.items():
        into = [*pip, "--no-deps", "--only-binary=:all:", "--upgrade", "--target", tools / "bundles" / name]
        own = [pin for pin in wanted if pin not in pins.ANY_WHEEL]
        fetch(tools, f"The wheels for {pins.WHEELS}", *into, "--platform", pins.WHEELS, *own)
        for pin in set(wanted) & set(pins.ANY_WHEEL):
            fetch(tools, pin, *into, pin)


def pyodide(tools: Path) -> None:
    fetch(tools, "The npm package pyodide", "npm", "pack", "--silent", f"pyodide@{pins.PYODIDE}")
    shutil.rmtree(tools / "pyodide", ignore_errors=True)
    with tarfile.open(tools / f"pyodide-{pins.PYODIDE}.tgz") as package:
        package.extractall(tools / "pyodide", filter="data")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    asyncio.run(compiler(folder))
    libraries(folder)
    pyodide(folder)
