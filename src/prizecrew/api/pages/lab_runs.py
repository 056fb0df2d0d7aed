"""One of the Lab page's runs, wherever it is fought."""

import time
from collections.abc import Callable
from typing import Any

import prizecrew
from prizecrew.lab.pool import Pool as Pool

PROGRESS_SECONDS = 0.2


def outcome(
    call: tuple[str, dict[str, Any]], workers: int | Pool, report: Callable[[int, int], bool]
) -> dict[str, Any]:
    """Now and then `report` is told the battles done and expected, and says whether to go on."""
    name, arguments = call
    progress, due = [0, 0], 0.0

    def hear(done: int, expected: int) -> None:
        progress[:] = done, expected

    def cancel() -> bool:
        nonlocal due
        if time.monotonic() < due:
            return False
        due = time.monotonic() + PROGRESS_SECONDS
        return not report(*progress)

    try:
        result = getattr(prizecrew, name)(**arguments, workers=workers, progress=hear, cancel=cancel)
    except prizecrew.InputError as error:
        return {"error": str(error)}
    told = {"verdict": result.in_words.verdict, "stopped": result.run.interrupted}
    return told | {"result": result.to_json(), "report": result.html()}
