"""`prizecrew serve`"""

import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from prizecrew.cli.common import Json, notice, print_json


def command(
    port: Annotated[int | None, typer.Option(help="Without it: 8642, or any free port if that is taken.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Print the address without opening it.")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones and friends on your network in, by link.")] = False,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where games are kept. Without it: your data folder.")
    ] = None,
    json: Json = False,
) -> None:
    """Play in the browser."""
    import webbrowser

    import segno

    from prizecrew.web.server import Server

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
    if not no_browser:
        Thread(target=webbrowser.open, args=[server.link], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()
