"""The `prizecrew` command. Only the module of the command asked for is imported, so that it starts at once."""

import os
import sys
from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from io import StringIO, TextIOWrapper

import typer

from prizecrew.cli.common import note, notice
from prizecrew.errors import InputError, MalformedError, quoted, unknown
from prizecrew.formats.notices import heard_by
from prizecrew.formats.parsing import CONTROL

# Each is a module of this package, holding a function `command` or, for a group, a Typer `app`.
COMMANDS = [
    "serve",
    "fire",
    "odds",
    "battle",
    "scenarios",
    "briefing",
    "playtest",
    "compare",
    "price",
    "balance",
    "even",
    "sweep",
    "ships",
    "ship",
    "sheet",
    "campaign",
    "tractor",
    "show",
]


def build(names: Sequence[str]) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

    @app.callback()
    def prizecrew() -> None:
        """A referee, odds calculator and playtest lab for tabletop starship combat."""

    for name in names:
        module = import_module(f"prizecrew.cli.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(module.command)
    return app


def prepare_streams() -> None:
    """Text that a console cannot show or send should not stop the battle, and nor should a closed stream."""
    sys.stdin, sys.stdout = sys.stdin or StringIO(), sys.stdout or StringIO()
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if isinstance(sys.stdout, TextIOWrapper):
        # Windows would write `> ship.toml` in its local code page, and the file could not be read back.
        encoding = None if sys.stdout.isatty() else "utf-8"
        # Line by line, a pipe that closes early is noticed while there is still time to stop quietly.
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace", line_buffering=True)


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    prepare_streams()
    # NumPy loads sooner without the threads that the odds would not use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    first = arguments[0] if arguments else "--help"
    try:
        if odd := next(filter(CONTROL.search, arguments), None):
            raise MalformedError(f"{quoted(odd)} has a control character, which cannot be printed")
        if first not in COMMANDS and not first.startswith("-"):
            raise unknown("command", first, COMMANDS)
        # A sweep reads the same fleet for every cell, and says so once.
        with heard_by(lru_cache(maxsize=4096)(note)):
            build([first] if first in COMMANDS else COMMANDS)(args=arguments, prog_name="prizecrew")
    except (InputError, OSError) as error:
        if isinstance(error, OSError):  # Such as a full disk: what could not be written must not be tried again.
            sys.stdout = StringIO()
        notice(f"error: {error}")
        sys.exit(2)
