"""Options and output that every command shares."""

import json
import sys
from typing import Annotated, Any

import typer

from prizecrew.errors import printable

Json = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
Seed = Annotated[int | None, typer.Option(help="Repeat an earlier run. Without it a seed is picked and printed.")]


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


def show(result: Any, json: bool) -> None:
    if json:
        print_json(result.to_json())
    else:
        print(result)


def notice(text: str) -> None:
    """Tell the user something without disturbing standard output."""
    print(printable(text), file=sys.stderr)


def note(text: str) -> None:
    notice("note: " + text.replace("\n", "\n      "))
