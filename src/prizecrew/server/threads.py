"""What lets the app be called from several threads at once."""

import threading
from pathlib import Path
from weakref import WeakValueDictionary

from prizecrew.app.database import Lock
from prizecrew.app.store import Store


class SharedStore(Store):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, threading.RLock())


class Locks:
    """One for each name, for as long as anyone holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, Lock] = WeakValueDictionary()
        self._guard = threading.Lock()

    def __call__(self, name: str) -> Lock:
        with self._guard:
            return self._locks.setdefault(name, threading.RLock())
