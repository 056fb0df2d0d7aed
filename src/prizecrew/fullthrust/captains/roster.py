"""Captains by name."""

from collections.abc import Callable
from functools import partial

from prizecrew.errors import unknown
from prizecrew.fullthrust.captains.admiral import Admiral
from prizecrew.fullthrust.captains.charger import Charger
from prizecrew.fullthrust.captains.pirate import Pirate
from prizecrew.fullthrust.captains.playbook import DISABLERS_PLAYBOOK
from prizecrew.fullthrust.captains.random_captain import RandomCaptain
from prizecrew.fullthrust.captains.staff import Staff
from prizecrew.fullthrust.captains.veteran import Veteran
from prizecrew.fullthrust.scenario import Role
from prizecrew.fullthrust.state.captain import Captain

# A name, or a class (or `functools.partial` of one). Never an instance: one would not reach a worker whole.
CaptainLike = str | Callable[[], Captain]

# Veterans who keep to one doctrine, whatever comes. Each phrase can follow "with the ORC".
_SET_IN_THEIR_WAYS = {
    "brawler": ("close", "closing steadily"),
    "hunter": ("run_down", "rushing the enemy"),
    "sentinel": ("stand_fast", "letting the enemy come on"),
    "sniper": ("stand_off", "holding the range"),
    "stalker": ("get_astern", "working round astern"),
    "jouster": ("keep_speed", "keeping its speed up"),
    "archer": ("bombard", "launching from a distance"),
    "runner": ("break_off", "refusing battle"),
}

CAPTAINS: dict[str, Callable[[], Captain]] = {
    "veteran": Veteran,
    "pirate": Pirate,
    "admiral": Admiral,
    "disabler": partial(Veteran, "", DISABLERS_PLAYBOOK),
    "charger": Charger,
    "random": RandomCaptain,
    **{name: partial(Veteran, doctrine) for name, (doctrine, _) in _SET_IN_THEIR_WAYS.items()},
}

# Other ways to fight, which a playtest tries for each side.
DOCTRINES = {name: phrase for name, (_, phrase) in _SET_IN_THEIR_WAYS.items()} | {"pirate": "going for prizes"}


def appoint(captain: CaptainLike) -> Captain:
    if isinstance(captain, Captain):
        raise TypeError(f"give the captain's class, {type(captain).__name__}, rather than an instance of it")
    if not isinstance(captain, str):
        return captain()
    if captain.strip().casefold() not in CAPTAINS:
        raise unknown("captain", captain, CAPTAINS)
    return CAPTAINS[captain.strip().casefold()]()


def in_command(captain: CaptainLike, role: Role) -> Captain:
    """Of a side. A group that the scenario gives a captain of its own keeps that one."""
    chief = appoint(captain)
    if not (role.others or role.officer):
        return chief
    officers = {group.officer: appoint(group.officer) for group in role.groups if group.officer}
    return Staff(chief, [officers.get(group.officer, chief) for group in role.groups]) if officers else chief


def captain_name(captain: CaptainLike) -> str:
    return captain.strip().casefold() if isinstance(captain, str) else type(appoint(captain)).__name__
