"""What the lab's commands share: their options, the progress bar, Ctrl-C and the way they end."""

import signal
import sys
import threading
import time
from typing import Annotated, Any, Self

import typer

from prizecrew.api.results import Result
from prizecrew.cli.common import notice, print_json
from prizecrew.cli.reports import write_report
from prizecrew.lab.matchup import COMPILED
from prizecrew.views.lab.summary import SLOW_BUILD

Battles = Annotated[int | None, typer.Option("--battles", "-n", help="Fight this many battles.")]
WorkerCount = Annotated[int | None, typer.Option("--workers", help="How many processes fight. Default: one a core.")]
Redraw = Annotated[bool, typer.Option("--redraw", help="Buy a new fleet from a budget for each battle.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Fight on the Dask cluster with this scheduler.")]

# The shell's code for a command that Ctrl-C ended.
INTERRUPTED = 130
# A job that is over sooner than this shows no bar. Where standard error is a log, it gets a line now and then.
BAR_AFTER_SECONDS = 0.3
LINE_EVERY_SECONDS = 10


class Watch:
    """Shows progress on standard error. The first Ctrl-C asks for the results so far; a second ends the command."""

    def __init__(self) -> None:
        self._stop = threading.Event()
        self.cancel = self._stop.is_set
        self._bar: Any = None
        self._shown = time.monotonic()

    def __enter__(self) -> Self:
        if not COMPILED:
            notice(f"note: {SLOW_BUILD}")
        self._handler = signal.signal(signal.SIGINT, self._interrupt)
        return self

    def __exit__(self, *_: object) -> None:
        signal.signal(signal.SIGINT, self._handler)
        if self._bar:
            self._bar.stop()

    def _interrupt(self, *_: object) -> None:
        if self._stop.is_set():
            raise KeyboardInterrupt
        self._stop.set()

    def progress(self, done: int, expected: int) -> None:
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done, total=expected)
        elif time.monotonic() - self._shown > (BAR_AFTER_SECONDS if sys.stderr.isatty() else LINE_EVERY_SECONDS):
            self._shown = time.monotonic()
            if sys.stderr.isatty():
                self._bar = _bar(done, expected)
            else:
                notice(f"{done:,} of {expected:,} battles")


def _bar(done: int, expected: int) -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    columns = (BarColumn(), "{task.completed:,} of {task.total:,} battles", TimeRemainingColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5, redirect_stdout=False)
    bar.add_task("", completed=done, total=expected)
    bar.start()
    return bar


def conclude(context: typer.Context, result: Result, **repeat: object) -> None:
    """Print the result, write its report if one was asked for, and say by the exit code if it was cut short.

    `repeat` are the options that would repeat a run that was cut short.
    """
    if context.params["json"]:
        print_json(result.to_json())
    else:
        print(result)
    write_report(context, result, seed=result.run.seed, **repeat if result.run.interrupted else {})
    if result.run.interrupted:
        raise typer.Exit(INTERRUPTED)
