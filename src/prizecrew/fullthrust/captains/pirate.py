"""The ORC's doctrine: short it out, come alongside, and take it whole.

Compiled by mypyc.
"""

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.fullthrust.state.battle import Battle


@mypyc_attr(allow_interpreted_subclasses=True)
class Pirate(Veteran):
    """Fights for prizes, whether or not the scenario pays for them."""

    def raids(self, battle: Battle, side: i64) -> bool:
        return True
