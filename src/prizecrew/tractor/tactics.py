"""The attack that the encounter suggests."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from prizecrew.tractor import rules
from prizecrew.tractor.notation import Beams
from prizecrew.tractor.options import Options
from prizecrew.tractor.plans import MAX_PLANNED_CANNONS, firing_order, plan_of
from prizecrew.tractor.rules import Attack
from prizecrew.tractor.state import State, Turn

if TYPE_CHECKING:
    from prizecrew.tractor.odds import Duel

Fired = list[tuple[Beams, str]]
# Suggestions must not keep the table waiting. The attackers share this much work; past it, mean damage decides.
QUICK_WORK = 4_000_000_000


def duel(state: State, options: Options, attacker: str, target: str, fired: Fired, turn: Turn) -> "Duel":
    """The question of odds for the cannons that have yet to fire, from the present position."""
    from prizecrew.tractor.odds import Duel

    ship, aim = state.attackers[attacker], state.targets[target]
    goal = "deactivate" if ship.goal == "stop-jump" and not aim.drive else ship.goal
    attacks = (rules.build_attack(group, aim, options) for group, at in fired if at == target)
    return Duel(
        ship.but(beams=state.ready(attacker, target, fired), plan=(), goal=goal),
        aim,
        options,
        standing=state.standings[target],
        turn=turn,
        first_round=state.round,
        fired=plan_of(attacks, ()).attacks,
    )


@lru_cache(4096)
def _best_group(duel: "Duel", work: int) -> Beams | None:
    if len(duel.attacker.beams) > MAX_PLANNED_CANNONS:
        return None
    if rounds := min(duel.rounds, work * duel.rounds // duel.work):
        return replace(duel, rounds=rounds, only=tuple(duel.plans)).ranked[0].plan.attacks[0].beams
    # A snare takes one heavy hit; the other goals take the most drain in all.
    return None if duel.attacker.goal == "snare" else max(duel.plans, key=lambda plan: plan.mean).attacks[0].beams


def worth_firing(state: State, options: Options, attacker: str, fired: Fired) -> tuple[list[Attack], str] | None:
    """The target that the ship is advised to fire on, and the attacks that could harm it.

    It keeps to the target that it has begun on, and otherwise takes free ships first, then the weakest.
    """
    ship = state.attackers[attacker]
    stop_at = ("free",) if ship.goal == "snare" else ("free", "snared")
    targets = [name for name, standing in state.standings.items() if standing.status in stop_at]
    begun = {at for _, at in fired}
    targets.sort(
        key=lambda name: (name not in begun, state.standings[name].status != "free", state.standings[name].available)
    )
    for name in targets:
        target, ready = state.targets[name], state.ready(attacker, name, fired)
        if ship.plan:
            left = Counter(ship.plan) - Counter(group for group, _ in fired)
            groups = [group for group in left if group[0] >= target.size and Counter(group) <= Counter(ready)]
        else:
            groups = list(rules.legal_groups(ready, target))
        attacks = [attack for group in groups if (attack := rules.build_attack(group, target, options)).dice]
        if attacks and not target.unresisting:
            return attacks, name
    return None


def suggest(
    state: State, options: Options, attacker: str, fired: Fired, turn_against: Callable[[str], Turn]
) -> tuple[Beams, str] | None:
    """The next attack of the ship's own plan, or else of the best plan for its goal."""
    if not (found := worth_firing(state, options, attacker, fired)):
        return None
    attacks, name = found
    heaviest = min(attacks, key=firing_order)
    if state.attackers[attacker].plan or len(attacks) == 1:
        return heaviest.beams + heaviest.wasted, name
    question = duel(state, options, attacker, name, fired, turn_against(name))
    return _best_group(question, QUICK_WORK // len(state.attackers)) or heaviest.beams, name
