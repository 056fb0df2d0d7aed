"""`--report`: the option, and the command line that a report gives for repeating it."""

import os
import shlex
from pathlib import Path
from subprocess import list2cmdline
from typing import TYPE_CHECKING, Annotated

import typer

from prizecrew.cli.common import notice
from prizecrew.errors import InputError

if TYPE_CHECKING:
    from prizecrew.api.battles import Account
    from prizecrew.api.results import Result

# These change where and how fast a result comes, and never what it is.
INCIDENTAL = ("report", "json", "workers", "cluster", "out", "fresh", "overwrite")


def _page(path: Path | None) -> Path | None:
    """The ending keeps a slip from putting a page over a fleet or a study, even with --overwrite."""
    if path is not None and path.suffix.casefold() not in (".html", ".htm"):
        raise InputError(f"{path}: a report is a web page, so give it a file name that ends in .html")
    return path


Report = Annotated[
    Path | None, typer.Option(metavar="FILE.html", help="Also write a page with charts and maps.", callback=_page)
]


def command_line(context: typer.Context, **changes: object) -> str:
    words, values = context.command_path.split(), context.params | changes
    for parameter in context.command.params:
        value = values.get(parameter.name or "")
        if parameter.name in INCIDENTAL or value is None or value == parameter.default:
            continue
        flag = parameter.opts[:1] if parameter.param_type_name == "option" else []
        for each in value if isinstance(value, list | tuple) else [value]:
            words += flag if each is True else [*flag, str(each)]
    # Windows' command prompt knows only double quotes.
    return list2cmdline(words) if os.name == "nt" else shlex.join(words)


def write_report(context: typer.Context, result: "Result | Account", **changes: object) -> None:
    if path := context.params["report"]:
        from prizecrew.api.results import report

        report(result, path, command_line(context, **changes), overwrite=context.params["overwrite"])
        notice(f"Wrote {path}")
