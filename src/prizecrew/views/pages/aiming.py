"""The form for a ship's fire: the action that it comes to, what bears, and the odds, before anything is committed."""

from contextlib import suppress
from typing import Any

from pydantic import Field

from prizecrew.errors import InputError
from prizecrew.fullthrust.captains.aiming import try_aim
from prizecrew.fullthrust.companion import actions, plays
from prizecrew.fullthrust.companion.game import Companion
from prizecrew.fullthrust.odds.gunfire import attack_odds
from prizecrew.fullthrust.odds.layers import hurried
from prizecrew.fullthrust.odds.outcome import mean
from prizecrew.fullthrust.referee import bearing_on, sight
from prizecrew.fullthrust.state.battle import Battle
from prizecrew.fullthrust.state.blueprint import FIRE_CONTROL
from prizecrew.fullthrust.state.ship import Ship
from prizecrew.fullthrust.state.system import NOBODY, System
from prizecrew.fullthrust.systems.fire_control import bears, pickable, why_not

Json = dict[str, Any]


class Form(actions.Fire):
    """`given` has the weapons that the player has tapped, each with its target or None to hold fire.

    They keep to that however the range and arc change, and stay silent while they do not bear. The rest fire at the
    first target that they can.
    """

    given: dict[str, int | None] = Field(default={}, max_length=actions.MAX_LISTED)


def aim_view(game: Companion, form: Form) -> Json:
    battle = game.settled.battle()
    ship = plays.measure(battle, form)
    targets = [actions.find("ship", shot.target, battle.ships) for shot in form.shots]
    shares = _shares(battle, ship, targets, form.given)
    shots = tuple(map(_named, form.shots, targets, shares))
    fire = actions.Fire(ship=form.ship, shots=shots, thrusting=form.thrusting)
    fault = _left_without(battle, ship, targets, shares, form)
    if not fault:
        try:
            for weapon in ship.weapons:
                weapon.hold_fire()
            plays.aim(battle, fire)
        except InputError as error:
            fault = str(error)
    return {
        "fire": fire.model_dump(mode="json", exclude_defaults=True),
        "fault": fault,
        "shots": [
            _shot(battle, ship, target, share, with_odds=not fault)
            for target, share in zip(targets, shares, strict=True)
        ],
    }


def _shares(battle: Battle, ship: Ship, targets: list[Ship], given: dict[str, int | None]) -> list[list[System]]:
    """Each target's weapons. One that was given is among them even with no fire control, so that the rules say so."""
    shares = [
        [weapon for weapon in bearing_on(battle, ship, target) if given.get(weapon.mount.label) == target.index]
        for target in targets
    ]
    for target, share in zip(targets, shares, strict=True):
        for weapon in share:
            try_aim(battle, ship, weapon, target, FIRE_CONTROL)
    for target, share in zip(targets, shares, strict=True):
        free = (
            each for each in bearing_on(battle, ship, target) if each.mount.label not in given and each.target == NOBODY
        )
        share += [weapon for weapon in free if try_aim(battle, ship, weapon, target, FIRE_CONTROL)]
    return shares


def _named(shot: actions.Shot, target: Ship, share: list[System]) -> actions.Shot:
    picks = [
        system.mount.label
        for each in share
        if each.mount.picks and (system := target.systems[each.pick]) in pickable(each, target)
    ]
    weapons = tuple(each.mount.label for each in share)
    return shot.model_copy(update={"weapons": weapons or None, "needle": (shot.needle or picks[0]) if picks else None})


def _left_without(battle: Battle, ship: Ship, targets: list[Ship], shares: list[list[System]], form: Form) -> str:
    """The fault of a target that has no weapon though one could be given to it. The rules explain any other."""
    taken = [weapon for share in shares for weapon in share]
    for target, share in zip(targets, shares, strict=True):
        elsewhere = (each in taken or each.mount.label in form.given for each in bearing_on(battle, ship, target))
        if not share and any(elsewhere):
            return f"no weapon is aimed at {target.name}; tap one to give it that target"
    return ""


def _shot(battle: Battle, ship: Ship, target: Ship, share: list[System], *, with_odds: bool) -> Json:
    arc, distance = sight(ship, target)
    weapons = [
        {
            "label": weapon.mount.label,
            "arcs": " ".join(weapon.mount.slot.fitting.arcs),
            "aimed": weapon in share,
            "dice": weapon.mount.dice(distance) if able else 0,
            "why_not": "" if able else why_not(battle, ship, weapon, arc, distance),
        }
        for weapon in ship.weapons
        for able in [bears(battle, ship, weapon, arc, distance)]
    ]
    needles = [
        each for each in ship.weapons if each.target == target.index and each.mount.picks and pickable(each, target)
    ]
    shot: Json = {"weapons": weapons, "odds": []}
    if needles:
        shot["needle"] = target.systems[needles[0].pick].mount.label
        shot["needle_picks"] = list(
            dict.fromkeys(each.mount.label for gun in needles for each in pickable(gun, target))
        )
    if with_odds:
        # Some ships are too large for exact odds, and the shot cannot be fired until this has answered.
        with suppress(InputError), hurried(patience=20):
            shot["odds"] = _odds(battle, ship, target)
    return shot


def _odds(battle: Battle, ship: Ship, target: Ship) -> list[Json]:
    odds = attack_odds(battle, ship, target)
    means = {"hull lost": odds.mean_hull_lost, "EMP hits": odds.mean_emp_hits}
    means |= {name.replace("_", " "): mean(spread) for name, spread in odds.motion.items()}
    chances = {
        "destroyed": odds.destroyed,
        "threshold": odds.threshold_check,
        "no fire control": odds.no_fire_control if target.fire_controls else 0,
    }
    return [{"label": label, "mean": value} for label, value in means.items() if value] + [
        {"label": label, "chance": chance} for label, chance in chances.items() if chance > 1e-4
    ]
