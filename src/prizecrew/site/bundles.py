"""Large libraries are fetched when something first imports them."""

import sys
import zlib
from collections.abc import Callable, Iterator, Mapping
from importlib import invalidate_caches
from typing import Any

PIECE_BYTES = 1 << 18
Unpack = Callable[[Iterator[bytes]], None]


def _inflated(packed: bytes) -> Iterator[bytes]:
    """A piece at a time, since Python's memory in a browser never shrinks."""
    inflater = zlib.decompressobj()
    for start in range(0, len(packed), PIECE_BYTES):
        yield inflater.decompress(packed[start : start + PIECE_BYTES])


class OnDemand:
    """The last finder: it is asked only for what is not there yet."""

    def __init__(self, homes: Mapping[str, str], fetch: Callable[[str], Any], unpack: Unpack) -> None:
        """`homes` has each package's bundle."""
        self._homes, self._fetch, self._unpack = dict(homes), fetch, unpack

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if not (bundle := self._homes.get(name)):
            return None
        if (packed := self._fetch(bundle)) is None:
            from prizecrew.app.database import UnavailableError

            raise UnavailableError("a part of Prize Crew is not on this device yet, and needs the network once")
        self._unpack(_inflated(packed.to_bytes()))
        self._homes = {package: home for package, home in self._homes.items() if home != bundle}
        invalidate_caches()
        return next(filter(None, (finder.find_spec(name, None) for finder in sys.meta_path)))


def fetch_on_demand(homes: Any, fetch: Callable[[str], Any], unpack: Unpack) -> None:
    sys.meta_path.append(OnDemand(homes.to_py(), fetch, unpack))
