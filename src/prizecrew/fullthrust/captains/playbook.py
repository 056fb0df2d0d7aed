"""The fitted numbers that come with Prize Crew."""

import tomllib
from importlib.resources import files

from prizecrew.fullthrust.captains.doctrine import Playbook


def _numbers(name: str) -> dict[str, dict[str, float]]:
    return tomllib.loads((files(__package__) / name).read_text(encoding="utf-8"))


_NUMBERS = _numbers("playbook.toml")
PLAYBOOK = Playbook(_NUMBERS)
# Some of its tables fitted again, for fleets whose every ship has EMP.
DISABLERS_PLAYBOOK = Playbook(_NUMBERS | _numbers("disabler.toml"))
