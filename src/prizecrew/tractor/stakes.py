"""How far a Benny would move the chance that a ship is caught: snared or deactivated as the next round ends (S-13).

Every enemy that can reach the ship is taken to fire on it, by its own plan or else for the most drain.
"""

from typing import TYPE_CHECKING

from prizecrew.tractor.options import Options
from prizecrew.tractor.rolls import DamageRoll, Result, TraitRoll
from prizecrew.tractor.rules import Attack, raise_adds_die
from prizecrew.tractor.state import State

if TYPE_CHECKING:
    from prizecrew.tractor.outlook import Outlook


def _outlook(
    state: State, options: Options, name: str, without: str = "", attack: Attack | None = None
) -> "Outlook | None":
    # Only a Benny that is weighed has any need of NumPy.
    from prizecrew.tractor.outlook import outlook

    return outlook(state, options, name, without, attack)


def of_shot(
    state: State, options: Options, aim: str, attack: Attack, roll: TraitRoll | DamageRoll, best: Result
) -> float:
    """Of rolling Gunnery or damage again, and keeping the better."""
    from prizecrew.tractor.hits import chance_of, damage_chances
    from prizecrew.tractor.outlook import share_of_power

    now = state.standings[aim]
    # With no outlook, damage is worth the share of the available Power that it takes.
    ahead = _outlook(state, options, aim, attack=attack)
    after = ahead.after_damage(attack) if ahead else share_of_power(now.power, now.available)
    if isinstance(roll, DamageRoll):
        chances, kept = damage_chances(attack, roll.raised, now.power, roll.modifier), min(best.total, now.power + 1)
        return float(chances[kept:] @ (after[kept:] - after[kept]))
    hit, raised = (float(damage_chances(attack, more, now.power) @ after) for more in (False, raise_adds_die(options)))
    to_hit = 0 if best.success else chance_of(roll, options) * (hit - float(after[0]))
    return to_hit + chance_of(roll, options, 1) * (raised - hit)


def of_attempt(state: State, options: Options, name: str, roll: TraitRoll, action: bool) -> float:
    """Of rolling again after a failure to reroute, to break out or to plot a jump."""
    from prizecrew.tractor.hits import chance_of

    if not (ahead := _outlook(state, options, name, without=name if action else "")):
        return chance_of(roll, options) / 2
    succeeded = (
        ahead.if_rerouted(action) if roll.name == "Repair" else ahead.if_loose() if roll.name == "Piloting" else 0
    )
    return chance_of(roll, options) * (ahead.caught - succeeded)


def of_acting(state: State, options: Options, name: str, who: str) -> float:
    """Of someone who is Shaken taking this turn after all."""
    ship = state.ships[name]
    names = state.in_reach(name) if who == ship.who("gunner") else []
    if name in state.standings and state.running(name) and who == ship.who("pilot"):
        names.append(name)
    pairs = ((_outlook(state, options, each), _outlook(state, options, each, without=name)) for each in names)
    return max((abs(acts.caught - idle.caught) for acts, idle in pairs if acts and idle), default=0)
