"""Where the engine reports what happens.

Compiled by mypyc.
"""

from typing import TYPE_CHECKING

from mypy_extensions import i64, mypyc_attr

from prizecrew.fullthrust.state.events import Event

if TYPE_CHECKING:
    from prizecrew.fullthrust.state.battle import Battle
    from prizecrew.fullthrust.state.craft import Salvo
    from prizecrew.fullthrust.state.ship import Ship
    from prizecrew.fullthrust.state.system import System


@mypyc_attr(allow_interpreted_subclasses=True)
class Log:
    """Hears nothing, and so costs nothing.

    Events are built only for a log that `listens`. The `on_` hooks build nothing and are always called, so
    statistics can be kept at full speed.
    """

    def listens(self) -> bool:
        return False

    def add(self, battle: "Battle", event: Event) -> None:
        """Called once the event has taken effect."""

    def on_activation(self, battle: "Battle", ship: "Ship") -> None:
        """A ship's turn to fire has come, whether or not it can."""

    def on_emp(self, battle: "Battle", ship: "Ship", target: "Ship", dice: i64, scored: i64, hits: i64) -> None:
        """An EMP attack scored `scored`, of which `hits` got under the cap."""

    def on_tests(self, battle: "Battle", ship: "Ship", tests: i64) -> None:
        """The tests that were held for a ship have been rolled (LATE-10). Their failures are waiting."""

    def on_launch(self, battle: "Battle", salvo: "Salvo") -> None:
        """A salvo, missile or bolt left its ship."""

    def on_strike(self, battle: "Battle", salvo: "Salvo", target: "Ship") -> None:
        """It reached a ship, or caught one in its blast."""

    def on_damage(self, battle: "Battle", ship: "Ship", armour: i64, hull: i64) -> None:
        """A ship lost these boxes."""

    def on_system_lost(self, battle: "Battle", ship: "Ship", system: "System", by_emp: bool) -> None:
        """A system failed, or a drive lost a step."""

    def on_failed_jump(self, battle: "Battle", ship: "Ship") -> None:
        """A ship that had warmed up its FTL drive could not jump."""

    def on_turn_begin(self, battle: "Battle") -> None:
        """Orders are about to be written."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Story(Log):
    """Keeps every event."""

    def __init__(self) -> None:
        self.events: list[Event] = []

    def listens(self) -> bool:
        return True

    def add(self, battle: "Battle", event: Event) -> None:
        self.events.append(event)
