"""Captains by name."""

from collections.abc import Callable

from prizecrew.errors import unknown
from prizecrew.fullthrust.captains.admiral import Admiral
from prizecrew.fullthrust.captains.charger import Charger
from prizecrew.fullthrust.captains.pirate import Pirate
from prizecrew.fullthrust.captains.random_captain import RandomCaptain
from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.fullthrust.state.captain import Captain

# A name, or a class (or `functools.partial` of one). Never an instance: one would not reach a worker whole.
CaptainLike = str | Callable[[], Captain]

CAPTAINS: dict[str, Callable[[], Captain]] = {
    "veteran": Veteran,
    "pirate": Pirate,
    "admiral": Admiral,
    "charger": Charger,
    "random": RandomCaptain,
}

# Other ways to fight, which a playtest tries for each side. Each phrase can follow "with the ORC".
DOCTRINES = {"charger": "charging the nearest ship", "pirate": "going for prizes"}


def appoint(captain: CaptainLike) -> Captain:
    if isinstance(captain, Captain):
        raise TypeError(f"give the captain's class, {type(captain).__name__}, rather than an instance of it")
    if not isinstance(captain, str):
        return captain()
    if captain.strip().casefold() not in CAPTAINS:
        raise unknown("captain", captain, CAPTAINS)
    return CAPTAINS[captain.strip().casefold()]()


def captain_name(captain: CaptainLike) -> str:
    return captain.strip().casefold() if isinstance(captain, str) else type(appoint(captain)).__name__
