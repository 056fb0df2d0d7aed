"""`prizecrew serve`"""

import sys
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from threading import Thread
from typing import IO, Annotated

import typer

from prizecrew.cli.common import Json, notice, print_json
from prizecrew.cli.outputs import Overwrite
from prizecrew.errors import InputError


def command(
    port: Annotated[int | None, typer.Option(help="Without it: 8642, or any free port if that is taken.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Print the address without opening it.")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones and friends on your network in, by link.")] = False,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where games are kept. Without it: your data folder.")
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Start no server: write everything saved to this file.")
    ] = None,
    import_: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Start no server: add what this export holds.")
    ] = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Play in the browser."""
    if export or import_:
        return _transfer(data, export, import_, overwrite, json)

    import webbrowser

    import segno

    from prizecrew.server.listening import Server

    server = Server(port, data, lan=lan)
    if json:
        print_json({"url": server.link, "port": server.port, "data": str(server.store.path)})
    else:
        print(f"Prize Crew is at {server.link}")
        if lan:
            segno.make(server.link).terminal(compact=True)
            print("That link opens everything. To give a friend one seat only, invite them from the battle.")
    sys.stdout.flush()
    notice(f"Games are kept in {server.store.path}. Ctrl-C stops the server.")
    if trouble := server.store.trouble(test=True):
        notice(f"Nothing can be saved just now: {trouble}.")
    if note := server.store.damage_note():
        notice(note)
    if not no_browser:
        Thread(target=webbrowser.open, args=[server.link], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()


def _transfer(data: Path | None, export: Path | None, import_: Path | None, overwrite: bool, json: bool) -> None:
    from prizecrew.api.pages.backups import Exported, Imported
    from prizecrew.app import transfer
    from prizecrew.app.carriers import carriers
    from prizecrew.app.database import StoreError
    from prizecrew.app.store import FILE_NAME, Store, usual_folder
    from prizecrew.formats.files import save

    folder = data or usual_folder()
    if export and import_:
        raise InputError("give --export or --import, not both")
    if export and not (folder / FILE_NAME).exists():
        raise InputError(f"nothing is saved in {folder}; name the folder that holds {FILE_NAME} with --data")
    if export and export.exists() and export.samefile(folder / FILE_NAME):
        raise InputError(f"{export} is where the games are kept; export them to another file")
    report: Exported | Imported
    try:
        with closing(Store(folder)) as store:
            if note := store.damage_note():
                notice(note)
            if export:
                save(export, b"".join(transfer.export_everything(store, carriers(store))), overwrite=overwrite)
                report = transfer.check_everything(store, carriers(store))
            elif import_:
                with _opened(import_) as file:
                    report = transfer.import_file(carriers(store), file, str(import_), any_size=True)
    except StoreError as error:
        raise InputError(f"{folder}: {error}") from None
    if json:
        print_json(asdict(report))
    else:
        print(*report.lines(), sep="\n")
    if isinstance(report, Imported) and report.failed:
        raise InputError(f"{import_}: some of it could not be imported")


def _opened(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
