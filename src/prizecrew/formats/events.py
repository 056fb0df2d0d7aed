"""Full Thrust's events in a stranger's file."""

from prizecrew.errors import MalformedError, quoted
from prizecrew.fullthrust.state.events import EVENTS
from prizecrew.play.history import Stage
from prizecrew.validation import checked


def check_events(stage: Stage) -> None:
    """Each as the type that it names. A union of them all would be slow to build and to refuse."""
    for place, record in enumerate(stage.events):
        name = record.get("event") if isinstance(record, dict) else record
        if not isinstance(name, str) or name not in EVENTS:
            raise MalformedError(f"event {place + 1}: no event is called {quoted(name)}")
        stage.events[place] = checked(EVENTS[name].shape(), record, f"event {place + 1}").to_record()
