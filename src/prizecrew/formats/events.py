"""The shape of Full Thrust's events in a saved game."""

from typing import Annotated, Any

from pydantic import AfterValidator

from prizecrew.errors import MalformedError, quoted
from prizecrew.fullthrust.state.events import EVENTS
from prizecrew.validation import checked


def _event(record: Any) -> Any:
    name = record.get("event") if isinstance(record, dict) else None
    if not isinstance(name, str) or name not in EVENTS:
        raise MalformedError(f"no event is called {quoted(name)}")
    return checked(EVENTS[name], record).to_record()


# Each is checked as the type that it names. A union of them all would be slow to build and to refuse.
Events = list[Annotated[Any, AfterValidator(_event)]]
