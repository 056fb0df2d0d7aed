"""What the lab's commands share: their options, the progress bar, Ctrl-C and the way they end."""

import signal
import sys
import threading
import time
from collections.abc import Callable
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, Protocol, Self, TypeVar

import typer

from prizecrew.api.lab_options import LabOptions, build_warning
from prizecrew.api.results import Result
from prizecrew.cli.common import Json, Seed, note, notice, show
from prizecrew.cli.outputs import Overwrite
from prizecrew.cli.reports import Report, write_report
from prizecrew.cli.rulings import Option, RulesFile, chosen_options
from prizecrew.cli.tables import Captains, ScenarioOption
from prizecrew.formats.files import require_writable
from prizecrew.views.words import series

Redraw = Annotated[bool, typer.Option("--redraw", help="Buy a new fleet from a budget for each battle.")]
CLUSTER_HELP = "Fight on the Dask cluster with this scheduler."
TERMS = ("captains", "scenario", "option", "rules")

# The shell's code for a command that Ctrl-C ended.
INTERRUPTED = 130
# A job that is over sooner than this shows no bar. Where standard error is a log, it gets a line now and then.
BAR_AFTER_SECONDS = 0.3
LINE_EVERY_SECONDS = 10


class Watch:
    """Shows progress on standard error. The first Ctrl-C asks for the results so far; a second ends the command."""

    def __init__(self, things: str = "battles") -> None:
        self._things = things
        self._stop = threading.Event()
        self.cancel = self._stop.is_set
        self._bar: Any = None
        self._shown = time.monotonic()

    def __enter__(self) -> Self:
        if warning := build_warning():
            note(warning)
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
                self._bar = _bar(done, expected, self._things)
            else:
                notice(f"{done:,} of {expected:,} {self._things}")


def _bar(done: int, expected: int, things: str) -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    columns = (BarColumn(), "{task.completed:,} of {task.total:,} " + things, TimeRemainingColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5, redirect_stdout=False)
    bar.add_task("", completed=done, total=expected)
    bar.start()
    return bar


class _Saves(Protocol):
    def save(self, name: str | Path, *, overwrite: bool = False) -> list[Path]: ...


S = TypeVar("S", bound=_Saves)


def saved(search: Callable[[], S], out: str | None, files: Callable[[str], list[Path]], overwrite: bool) -> S:
    """Run a search and write its `files` for --out, having checked first that it may."""
    if out is None:
        return search()
    require_writable(*files(out), overwrite=overwrite)
    result = search()
    notice(f"Wrote {series(map(str, result.save(out, overwrite=overwrite)))}")
    return result


def lab_command(
    precision: str,
    within_help: str,
    battles_help: str = "Fight this many battles.",
    *,
    repeat: str = "battles",
    study: bool = False,
) -> Callable[[Callable[..., Result]], Callable[..., None]]:
    """Make a command of `ask`, which declares its own options and takes the rest as the library's keywords.

    `repeat` is the figure of the result that, as --battles, repeats a run that was cut short. A search or a study has
    none. A `study` names its own terms, and checks its report together with its other files. An `ask` that writes files
    takes the keyword `overwrite`.
    """

    def decorate(ask: Callable[..., Result]) -> Callable[..., None]:
        def command(
            context: typer.Context,
            battles: Annotated[int | None, typer.Option("--battles", "-n", help=battles_help)] = None,
            within: Annotated[str | None, typer.Option(metavar=precision, help=within_help)] = None,
            seed: Seed = None,
            captains: Captains = None,
            scenario: ScenarioOption = None,
            option: Option = None,
            rules: RulesFile = None,
            report: Report = None,
            overwrite: Overwrite = False,
            workers: Annotated[int | None, typer.Option(help="How many processes fight. Default: one a core.")] = None,
            cluster: Annotated[str | None, typer.Option(metavar="ADDRESS", help=CLUSTER_HELP)] = None,
            json: Json = False,
            **own: Any,
        ) -> None:
            given = LabOptions(battles=battles, within=within, seed=seed, workers=workers, cluster=cluster)
            if "overwrite" in signature(ask).parameters:
                own["overwrite"] = overwrite
            if not study:
                require_writable(report, overwrite=overwrite)
                given |= {"captains": captains, "scenario": scenario, "options": chosen_options(option, rules)}
            else:
                own["report"] = report
            with Watch() as watch:
                result = ask(**own, **given | {"progress": watch.progress, "cancel": watch.cancel})
            show(result, json)
            so_far = {"battles": getattr(result, repeat), "within": None} if repeat and result.run.interrupted else {}
            write_report(context, result, seed=result.run.seed, **so_far)
            if result.run.interrupted:
                raise typer.Exit(INTERRUPTED)

        declared = [each for each in signature(ask).parameters.values() if each.kind is each.POSITIONAL_OR_KEYWORD]
        *shared, _ = (each for name, each in signature(command).parameters.items() if not (study and name in TERMS))
        # Typer reads a command's options from its signature.
        listed = Signature([each.replace(kind=Parameter.KEYWORD_ONLY) for each in (*declared, *shared)])
        vars(command).update(__signature__=listed)
        command.__doc__ = ask.__doc__
        return command

    return decorate
