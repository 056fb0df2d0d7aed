"""Puts the site together. Every file but the three at the top has its content's hash in its address."""

import json
import shutil
import sys
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Template

from sitebuild import MARK, bundles, engine, pins

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "prizecrew"
WEB = PACKAGE / "site" / "web"
# From a script in site/web/ to the top of the site.
TOP = "../../../"
SHELL_SCRIPTS = [
    *(f"site/web/{name}.js" for name in ("engine", "lab", "offline")),
    "app/static/files.js",
    "app/static/place.js",
]

Files = dict[str, bytes]


def _digest(files: Files) -> str:
    return sha256(b"".join(name.encode() + sha256(files[name]).digest() for name in sorted(files))).hexdigest()[:12]


def _add(site: Files, name: str, files: Files) -> str:
    folder = f"{name}-{_digest(files)}"
    site |= {f"{folder}/{path}": content for path, content in files.items()}
    return folder


def _runtime(package: Path) -> Files:
    """Not every host knows that .mjs is a script."""
    lock = json.loads((package / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return {
        "pyodide.js": (package / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (package / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (package / "pyodide.asm.wasm").read_bytes(),
        "lock.js": f"export default {json.dumps(lock)};".encode(),
        "library.zip": bundles.standard_library(package / "python_stdlib.zip"),
    }


def _from_the_app() -> dict[str, str]:
    sys.path.insert(0, str(PACKAGE.parent))
    from prizecrew.app.app import App
    from prizecrew.app.messages import Request
    from prizecrew.app.shell import POLICY
    from prizecrew.app.store import Store

    with TemporaryDirectory() as folder:
        home = App(Store(Path(folder)), on_device=True).handle(Request("GET", "/", "unread=true"))
    assert home.status == 200, home.body
    return {"home": home.body.decode(), "policy": POLICY}


def _manifest(app: str) -> bytes:
    icons = [
        {"src": f"{app}/site/web/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    looks = {"display": "standalone", "background_color": "#0a0f1c", "theme_color": "#0a0f1c", "icons": icons}
    return json.dumps({"name": "Prize Crew", "start_url": "./", "scope": "./"} | looks).encode()


def assemble(tools: Path) -> Files:
    site: Files = {}
    runtime = TOP + _add(site, "pyodide", _runtime(tools / "pyodide" / "package"))
    packed = {"prizecrew": bundles.prize_crew(engine.compiled(tools))} | bundles.libraries(tools)
    at = {name: f"{TOP}{_add(site, name, {'bundle.bin': content})}/bundle.bin" for name, content in packed.items()}
    first, *later = pins.BUNDLES
    on_demand = {package: at[name] for name in later for package in bundles.packages_of(tools, name)}
    parts = {"runtime": runtime, "atOnce": [at["prizecrew"], at[first]], "onDemand": on_demand}

    pages = dict(bundles.files_in(WEB, "site/web/") + bundles.files_in(PACKAGE / "app" / "static", "app/static/"))
    template, worker = (pages.pop(f"site/web/{name}").decode() for name in ("index.html", "sw.js"))
    app, release = _add(site, "pages", pages), {"parts": parts} | _from_the_app()
    shown = {"app": app, "release": release, "policy": release["policy"], "scripts": SHELL_SCRIPTS}
    top = {"index.html": Template(template, autoescape=True).render(shown).encode(), "app.webmanifest": _manifest(app)}
    # A host may serve an old index.html beside a new sw.js for a while, so the service worker keeps these copies.
    copies = _add(site, "top", {f"{name}.txt": content for name, content in top.items()})

    # Some hosts rewrite HTML as they serve it.
    checks = {name: "" if name.endswith(".html") else _integrity(content) for name, content in site.items()}
    listing = {"version": _digest(site | {"sw.js": worker.encode()}), "top": copies, "files": checks}
    return (
        site
        | top
        | {
            "sw.js": f"const RELEASE = {json.dumps(listing)};\n{worker}".encode(),
            # GitHub Pages would otherwise run Jekyll over it.
            ".nojekyll": b"",
            "LICENSE.txt": (ROOT / "LICENSE").read_bytes(),
            "NOTICE.txt": (ROOT / "NOTICE").read_bytes(),
        }
    )


def _integrity(content: bytes) -> str:
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"


def write(site: Files, output: Path) -> None:
    """An earlier site's own files go, once the new ones are there. Anything else in the folder stays."""
    listed = output / MARK
    earlier = json.loads(listed.read_bytes())["folders"] if listed.exists() else []
    folders = sorted({name.partition("/")[0] for name in site if "/" in name})
    site = site | {MARK: json.dumps({"folders": folders}).encode()}
    # Whatever the top files name is written before them.
    for name in sorted(site, key=lambda name: "/" not in name):
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        (output / name).write_bytes(site[name])
    for folder in output.iterdir():
        if folder.name in earlier and folder.name not in folders:
            shutil.rmtree(folder)


if __name__ == "__main__":
    made, target = assemble(Path(sys.argv[1])), Path(sys.argv[2])
    try:
        write(made, target)
    except OSError as error:
        sys.exit(f"The site was not built: {error.filename} cannot be written: {error.strerror}")
    print(f"The site is in {target}: {len(made)} files, {sum(map(len, made.values())) / 1e6:.0f} MB.")
