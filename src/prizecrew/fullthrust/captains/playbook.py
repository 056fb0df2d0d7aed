"""The fitted numbers that come with Prize Crew."""

import tomllib
from importlib.resources import files

from prizecrew.fullthrust.captains.doctrine import Playbook

Numbers = dict[str, dict[str, float]]


def _read(name: str) -> Numbers:
    return tomllib.loads((files(__package__) / name).read_text(encoding="utf-8"))


def amended(numbers: Numbers, changes: Numbers) -> Numbers:
    return {table: values | changes.get(table, {}) for table, values in numbers.items()}


NUMBERS = _read("playbook.toml") | _read("choice.toml") | _read("vector.toml") | _read("vector_choice.toml")
PLAYBOOK = Playbook(NUMBERS)
# Some of those fitted again, for fleets whose every ship has EMP.
DISABLERS_PLAYBOOK = Playbook(amended(NUMBERS, _read("disabler.toml")))
