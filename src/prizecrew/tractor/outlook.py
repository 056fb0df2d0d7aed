"""The chance that one ship is caught as the next round ends, from each position that it could be in now."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from prizecrew.tractor import tactics
from prizecrew.tractor.chain import Chain
from prizecrew.tractor.hits import Array, Shot, aimed
from prizecrew.tractor.options import Options
from prizecrew.tractor.rules import Attack
from prizecrew.tractor.ships import Ship
from prizecrew.tractor.state import Fired, Standing, State

# Sampled play weighs thousands of Bennies, so past these there is no outlook.
MOST_POWER, MOST_SHOTS = 200, 12
# What is left of a round: shots, and None for the ship's own turn.
Steps = tuple[Shot | None, ...]


@dataclass(frozen=True)
class Outlook:
    chain: Chain
    worth: Array
    now: Standing

    def _at(self, standing: Standing) -> float:
        return float(self.worth[self.chain.modes[self.chain.mode_of(standing)], standing.drain])

    @property
    def caught(self) -> float:
        return self._at(self.now)

    def if_loose(self) -> float:
        return self._at(replace(self.now, status="free"))

    def if_rerouted(self, action: bool) -> float:
        ends = self.chain.attempt(self.chain.mode_of(replace(self.now, rerouted=True)), action=action)
        return float(self.chain.worth_of(self.worth, ends)[self.now.drain])

    def after_damage(self, attack: Attack) -> Array:
        return self.chain.after_damage(self.worth, self.now, attack)


def outlook(state: State, options: Options, name: str, without: str, attack: Attack | None) -> Outlook | None:
    """`without` leaves out the rest of one ship's turn, and `attack` is one that is being rolled."""
    now, progress = state.standings[name], state.progress
    if now.power > MOST_POWER or options.deactivate_on == "round":
        return None
    foes = [foe for foe in state.enemies(name) if state.ships[foe].military and state.band(foe, name) != "beyond"]

    def shots(foe: str, fired: Fired) -> list[Shot]:
        attacks = tactics.still_to_fire(state, options, foe, name, (), fired)
        return [aimed(each, state.ships[foe], state.band(foe, name), options) for each in attacks]

    ahead: list[Shot] = []
    for foe in foes:
        if len(ahead := ahead + shots(foe, ())) > MOST_SHOTS:
            return None
    steps: list[Shot | None] = []
    for ship in progress.to_act:
        if ship != without and (ship, "helm" if ship == name else "guns") not in progress.done:
            steps += [None] if ship == name else shots(ship, state.fired(ship)) if ship in foes else []
    attacks = [shot.attack for shot in (*ahead, *steps) if shot] + ([attack] if attack else [])
    penalties = frozenset([*(each.grip.penalty for each in attacks), *(hold.grip.penalty for hold in now.holds)])
    chain = _chain(state.ships[name], options, now.power, penalties, tactics.flees(state, name))
    return Outlook(chain, _worth(chain, tuple(steps), tuple(ahead))[:, 0], now)


@lru_cache(64)
def _chain(target: Ship, options: Options, power: int, penalties: frozenset[int], flees: bool) -> Chain:
    return Chain(target if flees else target.but(drive=False), options, power, penalties, rerouted=False)


@lru_cache(1024)
def _worth(chain: Chain, steps: Steps, ahead: tuple[Shot, ...]) -> Array:
    if steps:
        worth, shot = _worth(chain, steps[1:], ahead), steps[0]
        return chain.fire(worth, [(shot, None)], back=True) if shot else chain.turn(worth, back=True)
    worth = np.zeros((len(chain.modes), 1, len(chain.drains)))
    worth[chain.rows("snared", "deactivated")] = 1
    return chain.recover(chain.play_round(worth, [(shot, None) for shot in ahead], 0.5, 0, back=True), back=True)


def share_of_power(power: int, available: int) -> Array:
    """For each amount of damage, half its share of what would deactivate the ship."""
    return np.minimum(1, np.arange(power + 2) / (available + 1)) / 2
